core_headers += include/sprq/tiles.h include/sprq/colours.h include/sprq/maps.h
core_sources += lib/codec/colours.c lib/codec/colours.h lib/codec/maps.c lib/codec/nes_palette.h \
	lib/codec/tile_runs.c lib/codec/tile_runs.h lib/codec/tiles.c
EXTRA_DIST += build-aux/nes_palette.py

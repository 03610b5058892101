core_headers += include/sprq/colours.h include/sprq/formats.h include/sprq/maps.h \
	include/sprq/texture.h include/sprq/tiles.h
core_sources += lib/codec/colours.c lib/codec/colours.h lib/codec/formats.c lib/codec/layouts.h \
	lib/codec/maps.c lib/codec/nes_palette.h lib/codec/spread.h lib/codec/systems.h \
	lib/codec/texels.c lib/codec/texels.h lib/codec/texels.inc lib/codec/texture_decode.c \
	lib/codec/texture_encode.c lib/codec/texture_layouts.h lib/codec/tile_grid.h \
	lib/codec/tile_kernels.inc lib/codec/tile_pictures.c lib/codec/tile_plan.h \
	lib/codec/tile_runs.c lib/codec/tile_runs.h lib/codec/tile_scalar.h lib/codec/tiles.c \
	lib/codec/words.h

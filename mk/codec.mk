core_headers += include/sprq/tiles.h include/sprq/colours.h include/sprq/maps.h
core_sources += lib/codec/colours.c lib/codec/colours.h lib/codec/maps.c lib/codec/nes_palette.h \
	lib/codec/tile_grid.h lib/codec/tile_kernels.inc lib/codec/tile_pictures.c \
	lib/codec/tile_runs.c lib/codec/tile_runs.h lib/codec/tile_scalar.h \
	lib/codec/tile_vectors.inc lib/codec/tiles.c lib/codec/spread.h lib/codec/words.h
command_sources += tools/commands/tiles.c
core_tests += tests/core/colours.c tests/core/maps.c tests/core/tiles.c
bench_sources += bench/tiles.c
EXTRA_DIST += build-aux/nes_palette.py

io_headers += include/sprq/io/palette.h
io_sources += lib/io/palette/binary.c lib/io/palette/formats.h lib/io/palette/palette.c \
	lib/io/palette/swatches.c lib/io/palette/text.c
command_sources += tools/commands/palette.c tools/commands/palette_options.h
io_tests += tests/io/palettes.c

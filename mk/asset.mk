core_headers += include/sprq/convert.h
core_sources += lib/asset/art.c lib/asset/art.h lib/asset/map_block.c lib/asset/map_block.h \
	lib/asset/catalogue.c lib/asset/catalogue.h lib/asset/colour_set.h lib/asset/conversion.h \
	lib/asset/convert.c lib/asset/entries.c lib/asset/faults.c lib/asset/faults.h lib/asset/form.c \
	lib/asset/form.h lib/asset/matching.c lib/asset/pack_exhaust.c lib/asset/pack_search.h \
	lib/asset/pack_walk.c lib/asset/packer.c lib/asset/packer.h lib/asset/palettes.c \
	lib/asset/pixel_codes.h lib/asset/placing.c lib/asset/reduction.c lib/asset/revert.c \
	lib/asset/given_palettes.c lib/asset/sets.c \
	lib/asset/scan.c lib/asset/targets.h lib/asset/tileset.c lib/asset/tileset.h

io_headers += include/sprq/io/output.h include/sprq/io/art.h
io_sources += lib/io/asset/art_files.c lib/io/asset/output.c lib/io/asset/source.c \
	lib/io/asset/source.h

command_sources += tools/commands/art_form.c tools/commands/art_form.h tools/commands/convert.c \
	tools/commands/art_options.h tools/commands/revert.c

core_tests += tests/core/convert.c tests/core/convert_consoles.c tests/core/convert_support.h
bench_sources += bench/convert.c
EXTRA_DIST += tests/support/pictures.h
bench_scripts += bench/convert.py bench/pictures.py

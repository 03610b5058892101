core_headers += include/sprq/convert.h include/sprq/reduce.h include/sprq/sheet.h
core_sources += lib/asset/catalogue.c lib/asset/catalogue.h lib/asset/colour_set.h \
	lib/asset/kept_indices.h lib/asset/pixel_codes.h lib/asset/snapshot.c lib/asset/snapshot.h
core_sources += lib/asset/convert/art.c lib/asset/convert/art.h lib/asset/convert/bitmap.c \
	lib/asset/convert/conversion.h lib/asset/convert/convert.c lib/asset/convert/entries.c \
	lib/asset/convert/faults.c lib/asset/convert/faults.h lib/asset/convert/fewer_colours.c \
	lib/asset/convert/fewer_tiles.c lib/asset/convert/form.c lib/asset/convert/form.h \
	lib/asset/convert/given_palettes.c lib/asset/convert/map_block.c \
	lib/asset/convert/map_block.h lib/asset/convert/matching.c lib/asset/convert/palettes.c \
	lib/asset/convert/placing.c lib/asset/convert/revert.c lib/asset/convert/scan.c \
	lib/asset/convert/sets.c lib/asset/convert/tileset.c lib/asset/convert/tileset.h
core_sources += lib/asset/pack/exhaust.c lib/asset/pack/packer.c lib/asset/pack/packer.h \
	lib/asset/pack/search.h lib/asset/pack/walk.c
core_sources += lib/asset/reduce/colours.c lib/asset/reduce/fit.c lib/asset/reduce/fit.h \
	lib/asset/reduce/groups.c lib/asset/reduce/groups.h lib/asset/reduce/merge.c \
	lib/asset/reduce/merge.h lib/asset/reduce/neighbours.c lib/asset/reduce/neighbours.h \
	lib/asset/reduce/options.h
core_sources += lib/asset/sheet/animations.c lib/asset/sheet/cover.c \
	lib/asset/sheet/cover.h lib/asset/sheet/cut.c lib/asset/sheet/cutting.h \
	lib/asset/sheet/draw.c lib/asset/sheet/figure.c lib/asset/sheet/figure.h \
	lib/asset/sheet/frames.c lib/asset/sheet/loads.c lib/asset/sheet/options.c \
	lib/asset/sheet/palettes.c lib/asset/sheet/parts.c lib/asset/sheet/read.c \
	lib/asset/sheet/refine.c lib/asset/sheet/reuse.c lib/asset/sheet/sheet.h \
	lib/asset/sheet/table_entry.h lib/asset/sheet/tables.c lib/asset/sheet/tiles.c

command_sources += tools/commands/art_form.c tools/commands/art_form.h tools/commands/convert.c \
	tools/commands/art_options.h tools/commands/revert.c tools/commands/sheet.c

core_tests += tests/core/convert.c tests/core/convert_consoles.c tests/core/convert_support.h \
	tests/core/convert_fit.c tests/core/reduce.c tests/core/sheet.c \
	tests/core/sheet_cuts.c tests/core/convert_reduce.c
bench_sources += bench/convert.c bench/reduce_and_sheet.c
EXTRA_DIST += tests/support/pictures.h
bench_scripts += bench/convert.py bench/pictures.py

io_sources += lib/io/sheet/gif.c lib/io/sheet/load.c
command_sources += tools/commands/sheet_preview.h

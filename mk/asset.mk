core_headers += include/sprq/convert.h include/sprq/reduce.h include/sprq/sheet.h \
	include/sprq/sonic_sheet.h include/sprq/toolchain.h
core_sources += lib/asset/catalogue.c lib/asset/catalogue.h lib/asset/colour_set.h \
	lib/asset/kept_indices.h lib/asset/pixel_codes.h lib/asset/snapshot.c lib/asset/snapshot.h \
	lib/asset/toolchains.c lib/asset/toolchains.h
core_sources += lib/asset/convert/art.c lib/asset/convert/art.h lib/asset/convert/bitmap.c \
	lib/asset/convert/conversion.h lib/asset/convert/convert.c lib/asset/convert/entries.c \
	lib/asset/convert/faults.c lib/asset/convert/faults.h lib/asset/convert/fewer_colours.c \
	lib/asset/convert/fewer_tiles.c lib/asset/convert/form.c lib/asset/convert/form.h \
	lib/asset/convert/given_palettes.c lib/asset/convert/map_block.c lib/asset/convert/map_block.h \
	lib/asset/convert/matching.c lib/asset/convert/palettes.c lib/asset/convert/placing.c \
	lib/asset/convert/revert.c lib/asset/convert/scan.c lib/asset/convert/sets.c \
	lib/asset/convert/tileset.c lib/asset/convert/tileset.h
core_sources += lib/asset/pack/exhaust.c lib/asset/pack/job.h lib/asset/pack/packer.c \
	lib/asset/pack/packer.h lib/asset/pack/search.h lib/asset/pack/walk.c
core_sources += lib/asset/reduce/colours.c lib/asset/reduce/dither.c lib/asset/reduce/dither.h \
	lib/asset/reduce/fit.c lib/asset/reduce/fit.h lib/asset/reduce/groups.c \
	lib/asset/reduce/groups.h lib/asset/reduce/merge.c lib/asset/reduce/merge.h \
	lib/asset/reduce/merge_job.h lib/asset/reduce/neighbours.c lib/asset/reduce/neighbours.h \
	lib/asset/reduce/options.h
core_sources += lib/asset/sheet/animations.c lib/asset/sheet/colours.c lib/asset/sheet/colours.h \
	lib/asset/sheet/cover.c lib/asset/sheet/cover.h lib/asset/sheet/cut.c \
	lib/asset/sheet/cutting.h lib/asset/sheet/draw.c lib/asset/sheet/figure.c \
	lib/asset/sheet/figure.h lib/asset/sheet/frames.c lib/asset/sheet/limits.c \
	lib/asset/sheet/loads.c lib/asset/sheet/options.c lib/asset/sheet/palettes.c \
	lib/asset/sheet/parts.c lib/asset/sheet/read.c lib/asset/sheet/refine.c \
	lib/asset/sheet/reuse.c lib/asset/sheet/sheet.h lib/asset/sheet/table_entry.h \
	lib/asset/sheet/tables.c lib/asset/sheet/tiles.c
core_sources += lib/asset/sonic/colours.c lib/asset/sonic/drafts.c lib/asset/sonic/draw.c \
	lib/asset/sonic/object.c lib/asset/sonic/object.h lib/asset/sonic/patch.c \
	lib/asset/sonic/placing.c

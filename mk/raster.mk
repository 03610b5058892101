core_sources += lib/raster/affine.c lib/raster/affine.h lib/raster/affine.inc lib/raster/cells.c \
	lib/raster/cells.h lib/raster/compare.c lib/raster/compare.h lib/raster/compare.inc \
	lib/raster/decode.h lib/raster/decode.inc lib/raster/enlarge.c lib/raster/enlarge.h \
	lib/raster/enlarge.inc lib/raster/fetch.c lib/raster/fetch.h lib/raster/fetch.inc \
	lib/raster/fetch_band.inc lib/raster/lookup.h lib/raster/lookup.inc lib/raster/merge.c \
	lib/raster/merge.h lib/raster/merge.inc lib/raster/mix.c lib/raster/mix.h lib/raster/mix.inc \
	lib/raster/output.c lib/raster/output.h lib/raster/output.inc lib/raster/palette.h \
	lib/raster/sprites.c lib/raster/sprites.h lib/raster/sprites.inc lib/raster/sprites_band.inc \
	lib/raster/strip.h lib/raster/tiles.h lib/raster/tiles.inc lib/raster/tiles_vector.h

core_sources += lib/paint/atlas.h lib/paint/blend.inc lib/paint/blending.c lib/paint/grid.c \
	lib/paint/grid.h lib/paint/index.inc lib/paint/kernels.c lib/paint/kernels.h \
	lib/paint/locate.inc lib/paint/paint.c lib/paint/paint.h lib/paint/walk.c

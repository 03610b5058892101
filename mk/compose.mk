core_sources += lib/compose/blend.c lib/compose/blend.h lib/compose/compositor.c \
	lib/compose/compositor.h lib/compose/layer.h lib/compose/plan.c lib/compose/plan.h \
	lib/compose/sharp.c lib/compose/sharp.h lib/compose/show.c lib/compose/show.h \
	lib/compose/sprites.c lib/compose/sprites.h

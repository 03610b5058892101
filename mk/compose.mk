core_headers += include/sprq/console.h include/sprq/md.h include/sprq/nes.h include/sprq/gb.h \
	include/sprq/jcap.h
core_sources += lib/raster/enlarge.c lib/raster/enlarge.h lib/raster/enlarge.inc \
	lib/raster/output.c lib/raster/output.h lib/raster/output.inc lib/raster/palette.h
core_sources += lib/compose/compositor.c lib/compose/compositor.h lib/compose/description.c \
	lib/compose/description.h lib/compose/expand.c lib/compose/expand.h lib/compose/expand.inc \
	lib/compose/merge.c lib/compose/merge.h lib/compose/merge.inc lib/compose/plan.c \
	lib/compose/plan.h lib/compose/rows.h \
	lib/compose/sprites.h lib/compose/sprites_packed.c lib/compose/sprites_packed.inc \
	lib/compose/sprites_planar.c lib/compose/sprites_planar.inc \
	lib/compose/strips.c lib/compose/strips.h \
	lib/console/console.c lib/console/front_end.h lib/console/gb.c lib/console/jcap.c \
	lib/console/md.c lib/console/nes.c lib/console/state.c

io_headers += include/sprq/io/scene.h
io_sources += lib/io/scene/gb.c lib/io/scene/jcap.c lib/io/scene/md.c lib/io/scene/nes.c \
	lib/io/scene/folder.c lib/io/scene/scene.c lib/io/scene/scene.h

command_sources += tools/commands/render.c
io_tests += tests/io/scenes.c
EXTRA_DIST += tests/data/scenes
bench_sources += bench/scenes.c bench/scenes.h
core_tests += tests/core/console_rig.c tests/core/console_rig.h tests/core/consoles.c

EXTRA_PROGRAMS += demo
examples += demo$(EXEEXT)
demo_SOURCES = examples/demo/art.c examples/demo/art.h examples/demo/main.c
demo_LDADD = libsprq-io.la libsprq.la -lm
demo_LDFLAGS = -static
EXTRA_DIST += bench/chart.py examples/minimal.c

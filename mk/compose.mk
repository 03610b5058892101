core_sources += lib/raster/affine.c lib/raster/affine.h lib/raster/affine.inc lib/raster/cells.c \
	lib/raster/cells.h lib/raster/compare.c lib/raster/compare.h \
	lib/raster/compare.inc lib/raster/decode.h lib/raster/decode.inc \
	lib/raster/enlarge.c lib/raster/enlarge.h lib/raster/enlarge.inc \
	lib/raster/fetch.c lib/raster/fetch.h lib/raster/fetch.inc \
	lib/raster/fetch_band.inc lib/raster/lookup.h lib/raster/lookup.inc \
	lib/raster/merge.c lib/raster/merge.h lib/raster/merge.inc lib/raster/mix.c \
	lib/raster/mix.h lib/raster/mix.inc lib/raster/output.c lib/raster/output.h \
	lib/raster/output.inc lib/raster/palette.h lib/raster/sprites.c \
	lib/raster/sprites.h lib/raster/sprites.inc lib/raster/sprites_band.inc lib/raster/strip.h lib/raster/tiles.h \
	lib/raster/tiles.inc lib/raster/tiles_vector.h

core_sources += lib/compose/blend.c lib/compose/blend.h lib/compose/compositor.c \
	lib/compose/compositor.h lib/compose/layer.h lib/compose/plan.c \
	lib/compose/plan.h lib/compose/sharp.c lib/compose/sharp.h lib/compose/show.c \
	lib/compose/show.h lib/compose/sprites.c lib/compose/sprites.h

core_headers += include/sprq/console.h include/sprq/md.h include/sprq/nes.h include/sprq/gb.h \
	include/sprq/sms.h include/sprq/pce.h include/sprq/snes.h include/sprq/gba.h \
	include/sprq/jcap.h
core_sources += lib/console/console.c lib/console/draw.c lib/console/front_end.h lib/console/gb.c \
	lib/console/gba/gba.c lib/console/gba/layers.c lib/console/gba/objects.c \
	lib/console/gba/state.h lib/console/jcap.c lib/console/md/lighting.c \
	lib/console/md/lighting.h lib/console/md/lighting.inc lib/console/md/md.c \
	lib/console/md/planes.c lib/console/md/state.h lib/console/nes/background.c \
	lib/console/nes/fetches.c lib/console/nes/mapping.c lib/console/nes/nes.c lib/console/nes/ports.c \
	lib/console/nes/state.h lib/console/pce.c lib/console/sms/mode4.c \
	lib/console/sms/mode4.h lib/console/sms/sms.c lib/console/snes/layers.c \
	lib/console/snes/ports.c lib/console/snes/snes.c lib/console/snes/sprites.c \
	lib/console/snes/state.h lib/console/snes/windows.c lib/console/state.c

io_headers += include/sprq/io/scene.h
io_sources += lib/io/scene/folder.c lib/io/scene/gb.c lib/io/scene/gba.c lib/io/scene/jcap.c \
	lib/io/scene/md.c lib/io/scene/nes.c lib/io/scene/pce.c lib/io/scene/play.c \
	lib/io/scene/scene.c lib/io/scene/scene.h lib/io/scene/sms.c lib/io/scene/snes.c

command_sources += tools/commands/render.c
kernel_trials = tests/support/kernel_trials.c tests/support/kernel_trials.h
io_tests += tests/io/kernels.c tests/io/scenes.c $(kernel_trials)
EXTRA_DIST += tests/data/scenes
bench_sources += bench/kernels.c bench/scenes.c bench/scenes.h $(kernel_trials)
core_tests += tests/core/console_rig.c tests/core/console_rig.h tests/core/consoles.c \
	tests/core/console_options.c tests/core/round_trips.c

EXTRA_PROGRAMS += demo
examples += demo$(EXEEXT)
demo_SOURCES = examples/demo/art.c examples/demo/art.h examples/demo/main.c
demo_LDADD = libsprq-io.la libsprq.la -lm
demo_LDFLAGS = -static
EXTRA_DIST += bench/chart.py examples/minimal.c

core_headers += include/sprq/stage.h
core_sources += lib/paint/atlas.h lib/paint/blend.inc lib/paint/grid.c lib/paint/grid.h \
	lib/paint/index.inc lib/paint/kernels.c lib/paint/kernels.h lib/paint/locate.inc \
	lib/paint/paint.c lib/paint/paint.h lib/paint/blending.c lib/paint/walk.c
core_sources += lib/stage/cells.c lib/stage/collide.c lib/stage/compounds.c lib/stage/describe.c \
	lib/stage/draw.c lib/stage/fonts.c lib/stage/geometry.c lib/stage/items.c lib/stage/layers.c \
	lib/stage/own_palettes.c lib/stage/palettes.c lib/stage/pictures.c lib/stage/reclaim.c \
	lib/stage/sprites.c lib/stage/stage.c lib/stage/stage.h lib/stage/surfaces.c lib/stage/text.c \
	lib/stage/callback.c lib/stage/flipbooks.c lib/stage/state.h
io_headers += include/sprq/io/stage.h
io_sources += lib/io/stage/load.c

stage_model = tests/core/stage_model.c tests/core/stage_model.h tests/core/stage_scenes.c
core_tests += tests/core/stage.c tests/core/stage_errors.c tests/core/stage_random.c \
	tests/core/stage_colours.c tests/core/stage_removal.c tests/core/stage_text.c \
	tests/core/paint_kernels.c tests/core/stage_rig.h $(stage_model)
io_tests += tests/io/stage_loading.c tests/io/stage_threads.c $(stage_model)

bench_sources += bench/stage.c bench/stage_scene.c bench/stage_scene.h
if WITH_SDL2
bench_sources += bench/stage_sdl.c
bench_cflags += -DBENCH_SDL2 $(SDL2_CFLAGS)
bench_libs += $(SDL2_LIBS)
endif
if WITH_PIXMAN
bench_sources += bench/stage_pixman.c
bench_cflags += -DBENCH_PIXMAN $(PIXMAN_CFLAGS)
bench_libs += $(PIXMAN_LIBS)
endif

EXTRA_DIST += $(call tree,examples/love/*)

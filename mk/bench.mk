# Benchmarks call the shared library, as most programs do. It hides the kernels that they time alone.

bench_sources = bench/convert.c bench/gb.c bench/gba.c bench/harness.c bench/harness.h \
	bench/kernels.c bench/mgba_peer.h bench/mod.c bench/nes.c bench/queue.c \
	bench/reduce_and_sheet.c bench/scenes.c bench/scenes.h bench/sonic_baseline.c \
	bench/sonic_baseline.h bench/sprite_baselines.c bench/sprite_baselines.h bench/sprite_lists.c \
	bench/sprites.c bench/stage.c bench/stage_scene.c bench/stage_scene.h bench/tiles.c \
	bench/yardstick.c $(kernel_trials)
bench_scripts = bench/command.py \
	bench/compression.py bench/convert.py bench/growth.py bench/header.py \
	bench/lua.lua bench/n64.py bench/picture_files.py bench/pictures.py bench/python.py
bench_cflags =
bench_libs =
EXTRA_DIST += $(call tree,bench/*.py bench/*.lua) bench/lua_baseline.c bench/python_baseline.c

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
if WITH_MGBA
bench_cflags += -DWITH_MGBA
bench_libs += -lmgba
if WITH_SDL2
bench_programs += mgba-player$(EXEEXT)
bench_scripts += bench/mgba.py
endif
endif

EXTRA_PROGRAMS += sprq-bench
EXTRA_LTLIBRARIES += libkernels.la
libkernels_la_SOURCES =
libkernels_la_LIBADD = $(filter lib/raster/% lib/compose/%,$(libsprq_la_OBJECTS))
libkernels_la_DEPENDENCIES = $(libkernels_la_LIBADD)
sprq_bench_SOURCES = $(bench_sources)
sprq_bench_CFLAGS = $(AM_CFLAGS) $(bench_cflags)
sprq_bench_LDADD = libfiles.la libkernels.la libbase.la libsprq-io.la libsprq.la $(IO_LIBS) \
	$(bench_libs) -lm
sprq_bench_LDFLAGS = -no-install

# The benchmarks on the single header, for bench/header.py.

header_benches = bench-header-gcc bench-header-clang
CLEANFILES += $(header_benches)

$(header_benches): bench-header-%: header-%.o sprq-bench$(EXEEXT)
	$(AM_V_CCLD)$(CC) $< $(sprq_bench_OBJECTS) .libs/libfiles.a .libs/libkernels.a \
		.libs/libsprq-io.a $(IO_LIBS) $(bench_libs) -lm -o $@

# The hand-written bindings that ours are timed against.

python/baseline.so: bench/python_baseline.c python/sprq/_core.so
	$(AM_V_CCLD)$(python_compile) -fvisibility=default $< $(abs_builddir)/python/sprq/_core.so -o $@

lua_baselines = lua/5.1/baseline.so lua/5.4/baseline.so
$(lua_baselines): lua/%/baseline.so: bench/lua_baseline.c bench/yardstick.c lua-%
	$(AM_V_CCLD)$(CC) $(AM_CPPFLAGS) -I"$(lua_include)" $(CFLAGS) -fPIC $(lua_link) \
		$(filter %.c,$^) $(lua_libraries) -o $@

bench_programs += python python/baseline.so $(lua_baselines)

# test-core needs only libsprq, and test-io needs libsprq-io too.

stage_model = tests/core/stage_model.c tests/core/stage_model.h tests/core/stage_scenes.c
kernel_trials = tests/support/kernel_trials.c tests/support/kernel_trials.h
core_tests = tests/core/base.c tests/core/budget.c tests/core/colours.c tests/core/compression.c \
	tests/core/compression_sizes.c tests/core/console_options.c tests/core/console_rig.c \
	tests/core/console_rig.h tests/core/consoles.c tests/core/convert.c \
	tests/core/convert_consoles.c tests/core/convert_fit.c tests/core/convert_reduce.c \
	tests/core/convert_support.h tests/core/lz.c tests/core/mappings.c tests/core/maps.c \
	tests/core/md.c tests/core/mod_saves.c tests/core/mod_text.c tests/core/mod_tiles.c \
	tests/core/n64.c tests/core/nes_fetches.c tests/core/nes_model.c tests/core/nes_model.h \
	tests/core/nes_timing.c tests/core/oam.c tests/core/paint_kernels.c tests/core/queue.c \
	tests/core/reduce.c tests/core/round_trips.c tests/core/sat.c tests/core/sheet.c \
	tests/core/sheet_cuts.c tests/core/sonic.c tests/core/sonic_assembly.c tests/core/stage.c \
	tests/core/stage_colours.c tests/core/stage_errors.c tests/core/stage_random.c \
	tests/core/stage_removal.c tests/core/stage_rig.h tests/core/stage_text.c tests/core/texture.c \
	tests/core/tiles.c tests/support/compressing.h $(stage_model)
io_tests = tests/io/course.c tests/io/files.c tests/io/kernels.c tests/io/limits.c tests/io/mods.c \
	tests/io/palettes.c tests/io/scenes.c tests/io/sonic_vectors.c tests/io/stage_loading.c \
	tests/io/stage_threads.c tests/io/tiled_drawing.c tests/io/tiled_reading.c \
	tests/io/tiled_support.c tests/io/tiled_support.h $(kernel_trials) $(stage_model)
EXTRA_DIST += tests/data tests/support/pictures.h tests/support/trip_write.c \
	$(call tree,tests/*.py tests/*/*.py tests/lua/*.lua)

test_support = tests/support/random.h tests/support/test.c tests/support/test.h
test_runner = tests/support/runner.c $(test_support)
test_files = tests/support/files.c tests/support/files.h
source_dir_flag = -DSOURCE_DIR='"$(abs_srcdir)"'
AM_CPPFLAGS += $(CHECK_CFLAGS)

if WITH_CHECK
# test-single-header is test-core again, on the single header instead of the library.
check_PROGRAMS = test-core test-single-header
test_core_SOURCES = $(test_runner) $(core_tests)
test_core_LDADD = libsprq.la $(CHECK_LIBS)
test_core_LDFLAGS = -no-install
test_single_header_SOURCES = $(test_core_SOURCES)
nodist_test_single_header_SOURCES = single-header.c
test_single_header_LDADD = $(CHECK_LIBS)
if WITH_IO
check_PROGRAMS += test-io
test_io_SOURCES = $(test_runner) $(io_tests)
test_io_LDADD = libfiles.la $(sprq_LDADD) $(CHECK_LIBS)
test_io_DEPENDENCIES = libfiles.la $(lib_LTLIBRARIES)
endif
TESTS = $(check_PROGRAMS)
else
check-local:
	@echo "The tests need Check (Debian: check)." >&2; exit 1
endif

EXTRA_LTLIBRARIES = libfiles.la
libfiles_la_SOURCES = $(test_files)
libfiles_la_CPPFLAGS = $(AM_CPPFLAGS) $(source_dir_flag)
CLEANFILES += $(EXTRA_LTLIBRARIES)

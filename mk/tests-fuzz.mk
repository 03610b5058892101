# The targets of tests/fuzz, and the three programs that drive them.

target_sources = tests/fuzz/target.c tests/fuzz/target.h tests/fuzz/targets/assembly.c \
	tests/fuzz/targets/codecs.c tests/fuzz/targets/compression.c tests/fuzz/targets/consoles.c \
	tests/fuzz/targets/converter.c tests/fuzz/targets/course.c tests/fuzz/targets/course_rom.c \
	tests/fuzz/targets/flipbooks.c tests/fuzz/targets/mod_files.c tests/fuzz/targets/mod_memory.c \
	tests/fuzz/targets/pictures.c tests/fuzz/targets/pipeline.c tests/fuzz/targets/rom.c \
	tests/fuzz/targets/scenes.c tests/fuzz/targets/sonic.c tests/fuzz/targets/sprites.c \
	tests/fuzz/targets/stage.c tests/fuzz/targets/stored_art.c tests/fuzz/targets/tiled.c

EXTRA_PROGRAMS += sprq-fuzz test-starve
sprq_fuzz_SOURCES = tests/fuzz/fuzzer.c $(target_sources)
sprq_fuzz_LDADD = libsprq-io.la libsprq.la $(IO_LIBS)
sprq_fuzz_LDFLAGS = -static -fsanitize=fuzzer

# The sanitizer's allocator finds leaks and double frees without a second build of the libraries.
test_starve_SOURCES = tests/fuzz/starve.c $(target_sources)
test_starve_LDADD = $(sprq_fuzz_LDADD)
test_starve_LDFLAGS = -static -fsanitize=address

# ThreadSanitizer has to see all the code, so this compiles it again, as quickly as can be.
thread_sources = $(filter %.c,$(base_sources) $(io_sources) $(nodist_libsprq_io_la_SOURCES) \
	$(target_sources))
test-threads: tests/fuzz/threads.c single-header.c $(thread_sources) $(BUILT_SOURCES)
	$(AM_V_CCLD)clang -fsanitize=thread -gline-tables-only $(AM_CPPFLAGS) $(filter %.c,$^) \
		$(IO_LIBS) -o $@
CLEANFILES += test-threads

test_programs += test-starve test-threads
EXTRA_DIST += tests/fuzz/README.md tests/fuzz/bulk.txt tests/fuzz/maps tests/fuzz/run.sh \
	tests/fuzz/threads.c

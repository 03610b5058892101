# The core's tests on the single header, as other compilers and other machines build it.

EXTRA_DIST += tests/portable/check.h tests/portable/runner.c
strict_flags = -Wall -Wextra -Wpedantic -Werror

header_compilers = gcc clang g++ clang++
header_objects = $(header_compilers:%=header-%.o)
header_tests = $(header_compilers:%=test-header-%)
CLEANFILES += $(header_objects) $(header_tests)

# Each compiler makes a release build as C, and a debug build as C++.
$(header_objects): header-%.o: single-header.c
	$(AM_V_CC)$* $(if $(findstring ++,$*),-std=c++17 -x c++,-std=c11 -O2) $(strict_flags) -c $< -o $@
$(header_tests): test-header-%: header-%.o $(test_core_OBJECTS)
	$(AM_V_CCLD)$* $^ $(CHECK_LIBS) -o $@

.PHONY: header-tests
header-tests: $(header_tests)

# test-io, built and run on the libraries that build-aux/newest-libraries.sh has put in newest/.

multiarch = $(shell $(CC) -print-multiarch)
newest_lib = newest/usr/lib/$(multiarch)

.PHONY: check-newest
check-newest: $(filter %.c,$(io_sources) $(nodist_libsprq_io_la_SOURCES) $(test_io_SOURCES) \
		$(test_files))
	$(AM_V_CCLD)$(CC) -Inewest/usr/include -Inewest/usr/include/$(multiarch) $(AM_CPPFLAGS) \
		$(AM_CFLAGS) $(source_dir_flag) -Werror $^ .libs/libsprq.a $(CHECK_LIBS) \
		-L$(newest_lib) $(IO_LIBS) -Wl,--allow-shlib-undefined -o newest/test-io
	$(firstword $(wildcard $(newest_lib)/ld-linux*)) --library-path $(newest_lib) newest/test-io
	@echo $(words $^) files compile against $$(cat newest/versions)

# make test-cross-NAME CROSS_CC=...

cross_sources = tests/portable/runner.c $(test_support) $(core_tests)
CLEANFILES += test-cross-* cross-*.o

test-cross-%: single-header.c $(cross_sources) tests/portable/check.h
	$(AM_V_CC)$(CROSS_CC) -std=c11 -O2 $(strict_flags) -c $< -o cross-$*.o
	$(AM_V_CCLD)$(CROSS_CC) -std=c11 -O1 -I$(srcdir)/tests/portable $(project_includes) cross-$*.o \
		$(addprefix $(srcdir)/,$(filter %.c,$(cross_sources))) $(CROSS_LDFLAGS) -o $@

# Each subject lists its files in mk/. This file says what is built from them.
# The other builds read those lists too, so each path under lib/ and include/ is spelled out there.
ACLOCAL_AMFLAGS = -I build-aux/m4

project_includes = -I$(srcdir)/include -Iinclude -I$(srcdir)/lib -I$(srcdir)/tools \
	-I$(srcdir)/tests -I$(srcdir)/bench
AM_CPPFLAGS = $(project_includes) -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE $(IO_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla $(TIER_FLAGS) $(DIRECT_CALL_CFLAGS)

# The files that match some patterns, from the top of the sources.
tree = $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,$(1))))

core_headers =
core_sources =
io_headers =
io_sources =
command_sources =
core_tests =
io_tests =
bench_sources =
bench_cflags =
bench_libs =
bench_programs =
bench_scripts =
test_programs =
examples =
EXTRA_PROGRAMS =
EXTRA_DIST = LICENSE run $(bench_scripts)
CLEANFILES = $(EXTRA_PROGRAMS)

include mk/base.mk
include mk/codec.mk
include mk/compress.mk
include mk/sprite.mk
include mk/compose.mk
include mk/emulators.mk
include mk/mgba.mk
include mk/stage.mk
include mk/picture.mk
include mk/tiled.mk
include mk/asset.mk
include mk/toolchain.mk
include mk/mod.mk
include mk/n64.mk
include mk/harden.mk
include mk/bindings.mk
include mk/lua.mk
include mk/install.mk
include mk/abi.mk
include mk/portable.mk

# Libraries. The hidden helpers in libbase are linked into both.

library_flags = -no-undefined -version-info 2:0:0
if WITH_SYMBOL_MAPS
library_flags += -Wl,--version-script=$(srcdir)/build-aux/abi/$(@:.la=.map) -Wl,-Bsymbolic-functions
endif

noinst_LTLIBRARIES = libbase.la
libbase_la_SOURCES = $(base_sources)

lib_LTLIBRARIES = libsprq.la
libsprq_la_SOURCES = $(core_sources)
libsprq_la_LIBADD = libbase.la
libsprq_la_LDFLAGS = $(library_flags)
EXTRA_libsprq_la_DEPENDENCIES = build-aux/abi/libsprq.map

sprqincludedir = $(includedir)/sprq
sprqinclude_HEADERS = $(core_headers)
nodist_sprqinclude_HEADERS = include/sprq/sprq.h
pkgconfig_DATA = sprq.pc

if WITH_IO
lib_LTLIBRARIES += libsprq-io.la
libsprq_io_la_SOURCES = $(io_sources)
libsprq_io_la_LIBADD = libbase.la libsprq.la $(IO_LIBS)
libsprq_io_la_LDFLAGS = $(library_flags)
EXTRA_libsprq_io_la_DEPENDENCIES = build-aux/abi/libsprq-io.map

sprqioincludedir = $(includedir)/sprq/io
sprqioinclude_HEADERS = $(io_headers)
nodist_sprqinclude_HEADERS += include/sprq/io.h
pkgconfig_DATA += sprq-io.pc

# The command calls private functions, so it takes the libraries' objects, which exist even with
# --disable-static. That also makes it a real executable and not Libtool's script.
bin_PROGRAMS = sprq
sprq_SOURCES = $(command_sources)
sprq_LDADD = $(libsprq_io_la_OBJECTS) $(libsprq_la_OBJECTS) libbase.la $(IO_LIBS)
sprq_DEPENDENCIES = $(lib_LTLIBRARIES)
endif

# Generated headers: two that gather the public ones, and the single header.

BUILT_SOURCES = include/sprq/sprq.h include/sprq/io.h
gather = $(MKDIR_P) include/sprq && printf '\#include "%s"\n'

include/sprq/sprq.h: Makefile
	$(AM_V_GEN)$(gather) $(core_headers:include/%=%) > $@
include/sprq/io.h: Makefile
	$(AM_V_GEN)$(gather) sprq/sprq.h $(io_headers:include/%=%) > $@

nodist_include_HEADERS = sprq.h
noinst_DATA = single-header.c
sprq.h: $(core_headers) $(base_sources) $(core_sources) build-aux/amalgamate.awk Makefile
	$(AM_V_GEN)AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/single-header > $@.tmp && mv $@.tmp $@
dist-hook: sprq.h
	$(MKDIR_P) $(distdir)/single-header && cp sprq.h $(distdir)/single-header/
single-header.c: sprq.h
	$(AM_V_GEN)printf '#define SPRQ_IMPLEMENTATION\n#include "sprq.h"\n' > $@
CLEANFILES += $(BUILT_SOURCES) sprq.h single-header.c

# Tests. test-single-header is test-core again, on the single header instead of the library.

test_support = tests/support/random.h tests/support/test.c tests/support/test.h
test_runner = tests/support/runner.c $(test_support)
test_files = tests/support/files.c tests/support/files.h
source_dir_flag = -DSOURCE_DIR='"$(abs_srcdir)"'
AM_CPPFLAGS += $(CHECK_CFLAGS)

if WITH_CHECK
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

# Benchmarks call the shared library, as most programs do. It hides the kernels that they time alone.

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

.PHONY: examples test-programs bench-programs list-bench-scripts
examples: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) all $(examples)
test-programs: $(examples) $(test_programs)
bench-programs: $(bench_programs)
list-bench-scripts:
	@echo $(bench_scripts)

# Each folder of the sources has a fragment in mk/. This file builds the libraries and the command.
# The other builds read the fragments too, so each path under lib/ and include/ is spelled out there.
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
bench_programs =
test_programs =
examples =
EXTRA_PROGRAMS =
EXTRA_DIST =
CLEANFILES = $(EXTRA_PROGRAMS)

# The folders of lib/, from the lowest layer up.
include mk/base.mk
include mk/simd.mk
include mk/codec.mk
include mk/compress.mk
include mk/sprite.mk
include mk/raster.mk
include mk/compose.mk
include mk/paint.mk
include mk/console.mk
include mk/stage.mk
include mk/asset.mk
include mk/mod.mk
include mk/n64.mk
include mk/io.mk

include mk/tools.mk
include mk/bindings-python.mk
include mk/bindings-lua.mk
include mk/examples.mk
include mk/tests.mk
include mk/tests-fuzz.mk
include mk/tests-portable.mk
include mk/bench.mk
include mk/abi.mk
include mk/install.mk

# Libraries. Left to itself, Libtool would compile each file again for the static ones.

LTCOMPILE = $(LIBTOOL) $(AM_V_lt) --tag=CC $(COMPILE_ONCE) --mode=compile $(COMPILE)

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
sprq_LDADD = $(libsprq_io_la_OBJECTS) $(libsprq_la_OBJECTS) libbase.la $(IO_LIBS) $(COMMAND_LIBS)
sprq_LDFLAGS = $(COMMAND_LDFLAGS)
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

.PHONY: examples test-programs bench-programs list-bench-scripts
examples: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) all $(examples)
test-programs: $(examples) $(test_programs)
bench-programs: $(bench_programs)
list-bench-scripts:
	@echo $(bench_scripts)

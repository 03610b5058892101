# Builds sprq/core.so in the current folder, for the rockspec and for mk/bindings-lua.mk:
#   make -f TOP/bindings/lua/module.mk top=TOP LUA_INCDIR=...
# It compiles the library too, unless `library` names libraries that are built already.

CFLAGS = -O2
LIBFLAG = -shared
PKG_CONFIG = pkg-config
PYTHON = python3
SWIG = swig

ask_io = CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh $(top)/build-aux/io-flags.sh
io_libs := $(shell $(ask_io) --libs)
listed := $(sort $(filter lib/%.c,$(shell cat $(top)/mk/*.mk)))
core_files := $(addprefix $(top)/,$(filter-out lib/io/%,$(listed)))
io_files := $(addprefix $(top)/,$(filter lib/io/%,$(listed)))

ifneq ($(io_libs),)
io_flags := $(shell $(ask_io) --cflags)
library = core.o course-profiles.o $(io_files:$(top)/lib/%.c=%.o)
else
without_io = --no-io
library = core.o
endif

# With SPRQ_API empty nothing of the library is exported, so it cannot meet another copy.
compile = $(CC) -std=c11 -fPIC -fvisibility=hidden -DSPRQ_API= -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
	-I$(top)/include -I$(top)/lib $(CFLAGS)
interface := $(wildcard $(addprefix $(top)/,bindings/*.* bindings/lua/*.[ch] include/sprq/*.h include/sprq/io/*.h))

sprq/core.so: wrapper.o $(library)
	mkdir -p sprq
	$(CC) $(CFLAGS) $(LIBFLAG) $^ $(io_libs) -lm -o $@

wrapper.o: $(interface)
	SWIG='$(SWIG)' $(PYTHON) -B $(top)/bindings/describe.py lua $(without_io)
	$(compile) -I. -I$(top)/bindings -I'$(LUA_INCDIR)' -c $(top)/bindings/lua/module.c -o $@

# As one file, the core reads the compiler's vector headers once.
core.c: $(core_files)
	printf '#include "%s"\n' $^ > $@

course-profiles.c:
	sh $(top)/build-aux/embed-profiles.sh > $@

vpath %.c $(top)/lib
%.o: %.c
	mkdir -p $(@D)
	$(compile) $(io_flags) -c $< -o $@

# Builds sprq/core.so in the current folder, for the rockspec and for mk/lua.mk:
#   make -f TOP/bindings/lua/module.mk top=TOP LUA_INCDIR=...
# It compiles the library too, unless `library` names libraries that are built already.

CFLAGS = -O2
LIBFLAG = -shared
PKG_CONFIG = pkg-config
PYTHON = python3
SWIG = swig

io_packages := $(shell cat $(top)/build-aux/io-packages.txt)
io_libs := $(shell $(PKG_CONFIG) --libs $(io_packages) 2>/dev/null && echo -lgif)
listed := $(sort $(filter lib/%.c,$(shell cat $(top)/mk/*.mk)))
core_files := $(addprefix $(top)/,$(filter-out lib/io/%,$(listed)))
io_files := $(addprefix $(top)/,$(filter lib/io/%,$(listed)))
io_declarations := $(wildcard $(top)/include/sprq/io/*.h)

ifneq ($(io_libs),)
parts = -DSPRQB_CORE -DSPRQB_IO
io_flags := $(shell $(PKG_CONFIG) --cflags $(io_packages))
library = core.o course-profiles.o $(io_files:$(top)/lib/%.c=%.o)
else
parts = -DSPRQB_CORE
missing := $(shell sed -n 's/^SPRQ_API .*\(sprq_[a-z0-9_]*\)[^a-z0-9_ ].*/\1/p' $(io_declarations))
library = core.o
endif

# With SPRQ_API empty nothing of the library is exported, so it cannot meet another copy.
compile = $(CC) -std=c11 -fPIC -fvisibility=hidden -DSPRQ_API= -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
	-I$(top)/include -I$(top)/lib $(CFLAGS)
interface_paths = -I. -I$(top)/include -I$(top)/bindings
interface := $(wildcard $(top)/bindings/*.* $(top)/bindings/lua/*.* $(top)/include/sprq/*.h) \
	$(io_declarations)

sprq/core.so: wrapper.o $(library)
	mkdir -p sprq
	$(CC) $(CFLAGS) $(LIBFLAG) $^ $(io_libs) -lm -o $@

wrapper.o: $(interface)
	$(PYTHON) $(top)/bindings/describe.py .
	$(SWIG) -lua -nomoduleglobal -module sprq_core $(parts) $(interface_paths) -o wrapper.c \
		$(top)/bindings/sprq.i
	$(compile) $(parts) $(interface_paths) -I'$(LUA_INCDIR)' -DSPRQ_LUA_MISSING='"$(missing)"' \
		-c wrapper.c -o $@

# As one file, the core reads the compiler's vector headers once.
core.c: $(core_files)
	printf '#include "%s"\n' $^ > $@

course-profiles.c:
	sh $(top)/build-aux/embed-profiles.sh > $@

vpath %.c $(top)/lib
%.o: %.c
	mkdir -p $(@D)
	$(compile) $(io_flags) -c $< -o $@

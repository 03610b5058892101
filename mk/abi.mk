# The record of the ABI, which tests/install/test_abi.py holds the libraries to.

ABI_DIR = $(srcdir)/build-aux/abi
abidw = abidw --exported-interfaces-only --drop-undefined-syms --no-architecture --no-corpus-path \
	--no-comp-dir-path --no-elf-needed --no-show-locs --no-parameter-names --short-locs \
	--type-id-style hash
public_only = --suppressions $(srcdir)/build-aux/abi/private.suppr

.PHONY: record-abi
record-abi: libsprq.la libsprq-io.la headers.so
	$(abidw) $(public_only) --out-file $(ABI_DIR)/libsprq.abi .libs/libsprq.so
	$(abidw) $(public_only) --out-file $(ABI_DIR)/libsprq-io.abi .libs/libsprq-io.so
	$(abidw) --out-file $(ABI_DIR)/headers.abi headers.so

# Programs also compile in what no exported function mentions: flags, constants, and the structs of
# inline functions. This library has a variable for each. Limits are left out, since they may rise.
headers.c: build-aux/abi/inline.c $(core_headers) $(io_headers)
	$(AM_V_GEN){ cat $<; sed -n -e '/_MAX_/d' \
		-e 's/^} \(sprq_[a-z0-9_]*\);/\1 *type_\1;/p' \
		-e 's/^#define \(SPRQ_[A-Z0-9_]*\) [0-9].*/enum \1_ { \1_value = \1 } constant_\1;/p' \
		$(filter %.h,$^); } > $@
headers.so: headers.c $(BUILT_SOURCES) $(filter %/queue.h,$(core_sources))
	$(AM_V_CCLD)$(CC) $(project_includes) -g -shared -fPIC $< -o $@
CLEANFILES += headers.c headers.so

# `make python` builds the package in python/sprq, on the libraries here, for tests and benchmarks.
# Users install it with pip, through setup.py.

PYTHON = python3
python_glue = $(call tree,bindings/*.* bindings/python/*.*)
python_package = $(call tree,bindings/python/sprq/*.*)
EXTRA_DIST += $(python_glue) $(python_package) build-aux/io-flags.sh MANIFEST.in \
	pyproject.toml setup.py

python_compile = $(CC) -shared -fPIC -fvisibility=hidden $(CFLAGS) -DNDEBUG -Ipython/wrappers \
	-I$(srcdir)/include -I$(srcdir)/lib -I$(srcdir)/bindings $(LDFLAGS) \
	-I"$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')"

python/sprq/_api.py: $(python_glue) $(python_package) $(core_headers) $(io_headers)
	$(AM_V_at)rm -rf python/sprq
	$(AM_V_GEN)PYTHONPATH=$(srcdir)/bindings $(PYTHON) -B $(srcdir)/bindings/python/layer.py \
		python/wrappers python/sprq
	$(AM_V_at)cp -f $(python_package:%=$(srcdir)/%) python/sprq && ln -s ../../sprq python/sprq
python/sprq/_core.so: python/sprq/_api.py libsprq.la libsprq-io.la
	$(AM_V_CCLD)$(python_compile) -c $(srcdir)/bindings/python/module.c -o python/wrappers/module.o
	$(AM_V_at)$(python_compile) python/wrappers/module.o .libs/libsprq-io.a .libs/libsprq.a \
		$(IO_LIBS) -lm -o $@

.PHONY: python
python: python/sprq/_core.so
CLEANFILES += python/*.so python/*/*.* python/sprq/sprq python/sprq/__pycache__/*

test_programs += python

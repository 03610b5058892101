# `make python` builds the package in python/sprq, on the libraries here, for tests and benchmarks.
# Users install it with pip, through setup.py.

PYTHON = python3
interface = bindings/binding.h bindings/declarations.py bindings/describe.py bindings/headers.py \
	bindings/sprq.i bindings/typemaps.i
python_glue = bindings/python/call.h bindings/python/callbacks.h bindings/python/direct.h \
	bindings/python/generate.py bindings/python/give.h bindings/python/hints.py bindings/python/layer.py \
	bindings/python/module.h bindings/python/names.py bindings/python/objects.h bindings/python/python.i \
	bindings/python/take.h bindings/python/take_memory.h
python_package = bindings/python/sprq/__init__.py bindings/python/sprq/_arrays.py \
	bindings/python/sprq/_classes.py bindings/python/sprq/_codecs.py \
	bindings/python/sprq/_core.pyi bindings/python/sprq/_errors.py \
	bindings/python/sprq/_handles.py bindings/python/sprq/_image.py bindings/python/sprq/_record_arrays.py \
	bindings/python/sprq/_support.py bindings/python/sprq/_types.py \
	bindings/python/sprq/py.typed bindings/python/sprq/share_functions.py
EXTRA_DIST += $(interface) $(python_glue) $(python_package) MANIFEST.in pyproject.toml setup.py \
	bench/python_baseline.c bench/python_pygame.py bench/timing.py examples/python/edit_rom.py \
	examples/python/pipeline.py

python_compile = $(CC) -shared -fPIC -fvisibility=hidden $(CFLAGS) -DNDEBUG -Ipython/wrappers \
	-I$(srcdir)/include -I$(srcdir)/lib -I$(srcdir)/bindings $(LDFLAGS) \
	-I"$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')"

python/sprq/_api.py: $(interface) $(python_glue) $(python_package) $(core_headers) $(io_headers)
	$(AM_V_GEN)PYTHONPATH=$(srcdir)/bindings $(PYTHON) -B $(srcdir)/bindings/python/generate.py \
		python/wrappers python/sprq
	$(AM_V_at)cp -f $(python_package:%=$(srcdir)/%) python/sprq
python/sprq/_core.so: python/sprq/_api.py libsprq.la
	$(AM_V_CCLD)$(python_compile) -DSPRQB_CORE python/wrappers/core.c .libs/libsprq.a -o $@
python/sprq/_io.so: python/sprq/_api.py libsprq.la libsprq-io.la
	$(AM_V_CCLD)$(python_compile) -DSPRQB_IO python/wrappers/io.c .libs/libsprq-io.a \
		.libs/libsprq.a $(IO_LIBS) -o $@

python/baseline.so: bench/python_baseline.c python/sprq/_io.so
	$(AM_V_CCLD)$(python_compile) -fvisibility=default $< $(abs_builddir)/python/sprq/_io.so -o $@

.PHONY: python
python: python/sprq/_core.so python/sprq/_io.so
CLEANFILES += python/baseline.so python/*/*.* python/sprq/__pycache__/*

test_programs += python
bench_programs += python python/baseline.so
bench_scripts += bench/python.py

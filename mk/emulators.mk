core_headers += include/sprq/oam.h
core_sources += lib/console/oam.c
core_tests += tests/core/md.c tests/core/oam.c
EXTRA_DIST += tests/data/emulator_guide.c

bench_sources += bench/gb.c
if WITH_MGBA
bench_cflags += -DWITH_MGBA
bench_libs += -lmgba
endif

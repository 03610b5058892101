bench_sources += bench/gb.c
if WITH_MGBA
bench_cflags += -DWITH_MGBA
bench_libs += -lmgba
endif

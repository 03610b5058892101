# The mGBA player, and the GBA's benchmarks.
bench_sources += bench/gba.c bench/mgba_peer.h
EXTRA_DIST += bench/mgba.py tests/data/mgba_front_end.c examples/mgba/README.md \
	$(call tree,examples/mgba/demo/* examples/mgba/demo/.clang-tidy)
if WITH_MGBA
if WITH_SDL2
examples += mgba-player$(EXEEXT)
bench_programs += mgba-player$(EXEEXT)
bench_scripts += bench/mgba.py
endif
endif

EXTRA_PROGRAMS += mgba-player
mgba_player_SOURCES = examples/mgba/adapter.c examples/mgba/adapter.h examples/mgba/compare.c \
	examples/mgba/main.c examples/mgba/player.c examples/mgba/player.h examples/mgba/timing.c \
	examples/mgba/window.c
mgba_player_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
mgba_player_LDADD = libsprq-io.la libsprq.la -lmgba $(SDL2_LIBS)
mgba_player_LDFLAGS = -static

EXTRA_DIST += examples/minimal.c $(call tree,examples/*/*.lua examples/*/*.md examples/*/*.py \
	examples/love/*.aseprite examples/love/*.png examples/mgba/demo/* \
	examples/mgba/demo/.clang-tidy)

EXTRA_PROGRAMS += demo
examples += demo$(EXEEXT)
demo_SOURCES = examples/demo/art.c examples/demo/art.h examples/demo/main.c
demo_LDADD = libsprq-io.la libsprq.la -lm
demo_LDFLAGS = -static

EXTRA_PROGRAMS += sprites-example
examples += sprites-example$(EXEEXT)
sprites_example_SOURCES = examples/sprites.c
sprites_example_LDADD = libsprq.la
sprites_example_LDFLAGS = -static

# The NES player, and the demo as two kinds of cartridge.
EXTRA_PROGRAMS += nes-player
examples += nes-player$(EXEEXT)
nes_player_SOURCES = examples/nes/cartridge.c examples/nes/cartridge.h examples/nes/cpu.c \
	examples/nes/cpu.h examples/nes/fail.h examples/nes/machine.c examples/nes/machine.h \
	examples/nes/main.c examples/nes/mapper.c examples/nes/mapper.h \
	examples/nes/player.c examples/nes/player.h examples/nes/ppu.c \
	examples/nes/ppu.h examples/nes/script.c
nes_player_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
nes_player_LDADD = libsprq-io.la libsprq.la $(SDL2_LIBS)
nes_player_LDFLAGS = -static
if WITH_SDL2
nes_player_SOURCES += examples/nes/window.c
else
nes_player_SOURCES += examples/nes/no_window.c
endif

nes_demo = examples/nes/demo
nes_demo_sources = $(nes_demo)/demo.s $(nes_demo)/art.inc $(nes_demo)/demo.cfg
EXTRA_DIST += $(nes_demo_sources)
CLEANFILES += demo.nes demo.nes.o demo-nrom.nes demo-nrom.nes.o
if WITH_CC65
examples += demo.nes demo-nrom.nes
endif

demo.nes demo-nrom.nes: $(nes_demo_sources)
	$(AM_V_GEN)$(CL65) -t none -c $(if $(findstring nrom,$@),--asm-define NROM) -o $@.o \
		$(srcdir)/$(nes_demo)/demo.s && $(CL65) -t none -C $(srcdir)/$(nes_demo)/demo.cfg -o $@ $@.o

if WITH_MGBA
if WITH_SDL2
examples += mgba-player$(EXEEXT)
endif
endif
EXTRA_PROGRAMS += mgba-player
mgba_player_SOURCES = examples/mgba/adapter.c examples/mgba/adapter.h examples/mgba/compare.c \
	examples/mgba/main.c examples/mgba/player.c examples/mgba/player.h examples/mgba/timing.c \
	examples/mgba/window.c
mgba_player_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
mgba_player_LDADD = libsprq-io.la libsprq.la -lmgba $(SDL2_LIBS)
mgba_player_LDFLAGS = -static

if WITH_SDL2
EXTRA_PROGRAMS += platformer mode7 cycling
examples += platformer$(EXEEXT) mode7$(EXEEXT) cycling$(EXEEXT)

stage_example_sources = examples/stage/paint.c examples/stage/paint.h examples/stage/window.c \
	examples/stage/window.h
stage_example_libs = libsprq-io.la libsprq.la $(SDL2_LIBS) -lm

platformer_SOURCES = $(stage_example_sources) examples/stage/platformer.c \
	examples/stage/platformer_art.c examples/stage/platformer_art.h
platformer_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
platformer_LDADD = $(stage_example_libs)
platformer_LDFLAGS = -static

mode7_SOURCES = $(stage_example_sources) examples/stage/mode7.c
mode7_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
mode7_LDADD = $(stage_example_libs)
mode7_LDFLAGS = -static

cycling_SOURCES = $(stage_example_sources) examples/stage/cycling.c
cycling_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
cycling_LDADD = $(stage_example_libs)
cycling_LDFLAGS = -static
endif

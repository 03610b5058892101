core_headers += include/sprq/oam.h
core_sources += lib/console/oam.c
core_tests += tests/core/md.c tests/core/nes_fetches.c tests/core/nes_model.c \
	tests/core/nes_model.h tests/core/nes_timing.c tests/core/oam.c
EXTRA_DIST += tests/data/emulator_guide.c tests/data/nes_mappers.cfg tests/data/nes_mappers.s

bench_sources += bench/gb.c bench/nes.c
if WITH_MGBA
bench_cflags += -DWITH_MGBA
bench_libs += -lmgba
endif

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
EXTRA_DIST += $(nes_demo_sources) examples/nes/README.md
CLEANFILES += demo.nes demo.nes.o demo-nrom.nes demo-nrom.nes.o
if WITH_CC65
examples += demo.nes demo-nrom.nes
endif

demo.nes demo-nrom.nes: $(nes_demo_sources)
	$(AM_V_GEN)$(CL65) -t none -c $(if $(findstring nrom,$@),--asm-define NROM) -o $@.o \
		$(srcdir)/$(nes_demo)/demo.s && $(CL65) -t none -C $(srcdir)/$(nes_demo)/demo.cfg -o $@ $@.o

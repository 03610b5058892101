core_headers += include/sprq/mod_tiles.h include/sprq/mod_text.h include/sprq/mod_saves.h \
	include/sprq/mod_functions.h
core_sources += lib/mod/chr.h lib/mod/chr_index.c lib/mod/chr_log.c lib/mod/chr_tracker.c \
	lib/mod/encoding.c lib/mod/encoding.h lib/mod/functions.c lib/mod/lines.h lib/mod/saves.c \
	lib/mod/text.c lib/mod/trace.c

io_headers += include/sprq/io/mod.h
io_sources += lib/io/mod/check.c lib/io/mod/dump.c lib/io/mod/dump.h lib/io/mod/flags.c \
	lib/io/mod/folder.c lib/io/mod/folder.h lib/io/mod/functions.c lib/io/mod/manifest.c \
	lib/io/mod/manifest.h lib/io/mod/mods.c lib/io/mod/pack.c lib/io/mod/pack.h \
	lib/io/mod/pictures.c lib/io/mod/pictures.h lib/io/mod/script.c lib/io/mod/state.c \
	lib/io/mod/watch.c lib/io/mod/watch.h

command_sources += tools/commands/mod.c
EXTRA_DIST += bindings/python/sprq/share_functions.py

core_tests += tests/core/mod_saves.c tests/core/mod_text.c tests/core/mod_tiles.c
io_tests += tests/io/mods.c
bench_sources += bench/mod.c

# The NES by the dot, its player, and the demo as two kinds of cartridge.

core_sources += lib/console/nes_ports.c lib/console/nes_state.h
core_tests += tests/core/nes_timing.c

EXTRA_PROGRAMS += nes-player
examples += nes-player$(EXEEXT)
nes_player_SOURCES = examples/nes/cartridge.c examples/nes/cartridge.h examples/nes/cpu.c \
	examples/nes/cpu.h examples/nes/fail.h examples/nes/machine.c examples/nes/machine.h \
	examples/nes/main.c examples/nes/player.c examples/nes/player.h examples/nes/ppu.c \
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

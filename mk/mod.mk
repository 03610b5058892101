core_headers += include/sprq/mod_tiles.h include/sprq/mod_text.h include/sprq/mod_saves.h \
	include/sprq/mod_functions.h
core_sources += lib/mod/chr.h lib/mod/chr_index.c lib/mod/chr_log.c lib/mod/chr_tracker.c \
	lib/mod/crc.h lib/mod/encoding.c lib/mod/encoding.h lib/mod/saves.c lib/mod/sharing.c \
	lib/mod/sharing.h lib/mod/sharing_output.c lib/mod/text.c lib/mod/text.h lib/mod/text_patch.c \
	lib/mod/text_scan.c lib/mod/trace.c

io_headers += include/sprq/io/mod.h
io_sources += lib/io/mod/cache.c lib/io/mod/check.c lib/io/mod/dump.c lib/io/mod/dump.h \
	lib/io/mod/flags.c lib/io/mod/folder.c lib/io/mod/folder.h lib/io/mod/manifest.c \
	lib/io/mod/manifest.h lib/io/mod/mods.c lib/io/mod/pack.c lib/io/mod/pack.h \
	lib/io/mod/pictures.c lib/io/mod/pictures.h lib/io/mod/script.c lib/io/mod/sharing.c \
	lib/io/mod/state.c lib/io/mod/watch.c lib/io/mod/watch.h

command_sources += tools/commands/mod.c

core_tests += tests/core/mod_saves.c tests/core/mod_text.c tests/core/mod_tiles.c
io_tests += tests/io/mods.c
bench_sources += bench/mod.c

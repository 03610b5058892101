core_headers += include/sprq/queue.h include/sprq/sat.h include/sprq/metasprite.h \
	include/sprq/mappings.h include/sprq/sonic.h include/sprq/budget.h
core_sources += lib/sprite/queue.c lib/sprite/queue.h lib/sprite/metasprite.c \
	lib/sprite/metasprite.inc lib/sprite/sat_pack.inc \
	lib/sprite/sat_pack.c lib/sprite/sat_unpack.c lib/sprite/sat_quirks.h \
	lib/sprite/sat_layouts.h lib/sprite/sat_rules.c lib/sprite/sat_rules.h \
	lib/sprite/budget.c lib/sprite/budget_picture.c lib/sprite/flicker.c \
	lib/sprite/frames.c lib/sprite/frames.h lib/sprite/pieces.h lib/sprite/mappings.c \
	lib/sprite/dplc.c lib/sprite/sonic.c lib/sprite/sonic.h lib/sprite/sonic_build.c \
	lib/sprite/sonic_build.inc lib/sprite/sonic_frames.c lib/sprite/sonic_ram.c \
	lib/sprite/assembly/assembly.h lib/sprite/assembly/parse.c lib/sprite/assembly/assemble.c \
	lib/sprite/assembly/document.c lib/sprite/assembly/print.c lib/sprite/assembly/edit.c

core_headers += include/sprq/sonic_sheet.h
core_sources += lib/asset/sonic/object.h lib/asset/sonic/object.c lib/asset/sonic/colours.c \
	lib/asset/sonic/drafts.c lib/asset/sonic/placing.c lib/asset/sonic/patch.c

io_headers += include/sprq/io/sonic.h
io_sources += lib/io/sonic/sheet_files.c lib/io/sonic/project.c lib/io/sonic/project.h \
	lib/io/sonic/level.c lib/io/sonic/level.h lib/io/sonic/level_stage.c
command_sources += tools/commands/sonic.c

io_headers += include/sprq/io/sprites.h
io_sources += lib/io/sprites/report.c lib/io/sprites/sonic_scene.c lib/io/sprites/table.c
command_sources += tools/commands/mappings.c tools/commands/sprites.c

core_tests += tests/core/queue.c tests/core/sat.c tests/core/mappings.c tests/core/sonic.c \
	tests/core/budget.c tests/core/sonic_assembly.c
io_tests += tests/io/sonic_vectors.c
EXTRA_DIST += tests/data/sonic tests/data/sonic_asm docs/sprites.md docs/sonic.md
bench_sources += bench/queue.c bench/sprites.c bench/sonic_baseline.c bench/sonic_baseline.h \
	bench/sprite_lists.c bench/sprite_baselines.c bench/sprite_baselines.h

EXTRA_PROGRAMS += sprites-example
examples += sprites-example$(EXEEXT)
sprites_example_SOURCES = examples/sprites.c
sprites_example_LDADD = libsprq.la
sprites_example_LDFLAGS = -static

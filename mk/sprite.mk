core_headers += include/sprq/budget.h include/sprq/mappings.h include/sprq/metasprite.h \
	include/sprq/queue.h include/sprq/sat.h include/sprq/sonic.h
core_sources += lib/sprite/budget.c lib/sprite/budget_picture.c lib/sprite/dplc.c \
	lib/sprite/flicker.c lib/sprite/frames.c lib/sprite/frames.h lib/sprite/lines.c \
	lib/sprite/lines.h lib/sprite/mappings.c lib/sprite/metasprite.c lib/sprite/metasprite.inc \
	lib/sprite/pieces.h lib/sprite/queue.c lib/sprite/queue.h lib/sprite/sat_layouts.h \
	lib/sprite/sat_pack.c lib/sprite/sat_pack.inc lib/sprite/sat_quirks.h lib/sprite/sat_rules.c \
	lib/sprite/sat_rules.h lib/sprite/sat_unpack.c lib/sprite/sonic.c lib/sprite/sonic.h \
	lib/sprite/sonic_build.c lib/sprite/sonic_build.inc lib/sprite/sonic_frames.c \
	lib/sprite/sonic_ram.c
core_sources += lib/sprite/assembly/assemble.c lib/sprite/assembly/assembly.h \
	lib/sprite/assembly/document.c lib/sprite/assembly/edit.c lib/sprite/assembly/parse.c \
	lib/sprite/assembly/print.c

core_headers += include/sprq/mips.h include/sprq/rom.h include/sprq/segments.h
core_sources += lib/n64/f3dex.c lib/n64/f3dex_opcodes.h lib/n64/f3dex_state.c \
	lib/n64/f3dex_state.h lib/n64/mips.c lib/n64/mips_reach.h lib/n64/rom.c lib/n64/segments.c \
	lib/n64/segments.h

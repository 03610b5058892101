core_headers += include/sprq/mod_functions.h include/sprq/mod_saves.h include/sprq/mod_text.h \
	include/sprq/mod_tiles.h
core_sources += lib/mod/chr.h lib/mod/chr_index.c lib/mod/chr_log.c lib/mod/chr_tracker.c \
	lib/mod/crc.h lib/mod/encoding.c lib/mod/encoding.h lib/mod/saves.c lib/mod/sharing.c \
	lib/mod/sharing.h lib/mod/sharing_output.c lib/mod/text.c lib/mod/text.h lib/mod/text_patch.c \
	lib/mod/text_scan.c lib/mod/trace.c

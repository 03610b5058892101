core_sources += lib/compose/output.c lib/compose/output.h lib/compose/output.inc \
	lib/compose/palette.h

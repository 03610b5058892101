io_headers += include/sprq/io/art.h include/sprq/io/output.h include/sprq/io/sheet.h
io_sources += lib/io/asset/arrays.c lib/io/asset/art_files.c lib/io/asset/format.h \
	lib/io/asset/formats.c lib/io/asset/make_rule.c lib/io/asset/make_rule.h lib/io/asset/parts.c \
	lib/io/asset/parts.h lib/io/asset/revert_files.c lib/io/asset/sheet_files.c \
	lib/io/asset/symbols.c lib/io/asset/writer.c lib/io/asset/writer.h

core_headers += include/sprq/toolchain.h
core_sources += lib/asset/toolchains.c lib/asset/toolchains.h

io_headers += include/sprq/io/art.h include/sprq/io/output.h include/sprq/io/sheet.h
io_sources += lib/io/asset/animations.c lib/io/asset/animations.h lib/io/asset/arrays.c \
	lib/io/asset/art_files.c lib/io/asset/format.h lib/io/asset/formats.c lib/io/asset/make_rule.c \
	lib/io/asset/make_rule.h lib/io/asset/parts.c lib/io/asset/parts.h lib/io/asset/revert_files.c \
	lib/io/asset/sheet_files.c lib/io/asset/symbols.c lib/io/asset/writer.c lib/io/asset/writer.h
io_sources += lib/io/toolchain/devkitsms.c lib/io/toolchain/gbdk.c lib/io/toolchain/neslib.c \
	lib/io/toolchain/pvsneslib.c lib/io/toolchain/sgdk.c lib/io/toolchain/sgdk_map.c \
	lib/io/toolchain/sgdk_sprite.c lib/io/toolchain/structures.c lib/io/toolchain/tonc.c \
	lib/io/toolchain/toolchains.h

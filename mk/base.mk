base_sources = lib/base/bytes.h lib/base/compiler.h lib/base/error.c lib/base/error.h \
	lib/base/memory.c lib/base/memory.h lib/base/names.c lib/base/names.h lib/base/pixels.h \
	lib/base/progress.h lib/base/span.h

core_headers += include/sprq/base.h include/sprq/image.h include/sprq/formats.h \
	include/sprq/flipbook.h
core_sources += lib/base/base.c lib/base/image.c lib/base/tier.c lib/base/tier.h \
	lib/simd/each_tier.inc lib/simd/neon.inc lib/simd/vector.h lib/simd/x86.inc \
	lib/codec/formats.c lib/codec/layouts.h lib/codec/systems.h lib/sprite/lines.c lib/sprite/lines.h

io_headers += include/sprq/io/file.h include/sprq/io/png.h
io_sources += lib/io/file/path.c lib/io/file/path.h lib/io/file/read.c lib/io/file/write.c \
	lib/io/file/record.c lib/io/file/record.h \
	lib/io/json/json.c lib/io/json/json.h lib/io/png/read.c lib/io/png/session.h \
	lib/io/png/comment.h lib/io/png/sheet.c lib/io/png/decoded.h lib/io/png/write.c

command_sources += tools/choices.c tools/choices.h tools/cli.h tools/help.c tools/help.h \
	tools/main.c tools/options.c tools/progress.c tools/progress.h \
	tools/commands/tiers.c

core_tests += tests/core/base.c
io_tests += tests/io/files.c
bench_sources += bench/harness.c bench/harness.h bench/yardstick.c

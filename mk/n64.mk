core_headers += include/sprq/lz.h include/sprq/texture.h
core_sources += lib/codec/lz.h lib/codec/lz_decode.c lib/codec/lz_encode.c lib/codec/lz_match.c \
	lib/codec/lz_match.h lib/codec/lz_match.inc lib/codec/texels.c lib/codec/texels.h \
	lib/codec/texels.inc lib/codec/texture_decode.c lib/codec/texture_encode.c \
	lib/codec/texture_layouts.h

command_sources += tools/commands/compress.c tools/commands/n64_input.h tools/commands/texture.c

core_tests += tests/core/lz.c tests/core/texture.c

core_headers += include/sprq/lz.h
core_sources += lib/compress/aplib.c lib/compress/bits.h lib/compress/copy.h lib/compress/costs.h \
	lib/compress/decoder.c lib/compress/decoder.h lib/compress/encoder.h lib/compress/enigma.h \
	lib/compress/enigma_decode.c lib/compress/enigma_encode.c lib/compress/formats.c \
	lib/compress/formats.h lib/compress/gba.h lib/compress/gba_rle.c lib/compress/gbdk.c \
	lib/compress/huffman.h lib/compress/huffman_decode.c lib/compress/huffman_encode.c \
	lib/compress/kosinski.c lib/compress/lz4w.c lib/compress/lzss.h lib/compress/lzss_decode.c \
	lib/compress/lzss_encode.c lib/compress/match.c lib/compress/match.h lib/compress/match.inc \
	lib/compress/nemesis.h lib/compress/nemesis_decode.c lib/compress/nemesis_encode.c \
	lib/compress/neslib_rle.c lib/compress/parse.c lib/compress/parse.h \
	lib/compress/parse_lazily.c lib/compress/parse_lazily.h lib/compress/parse_lazily.inc \
	lib/compress/parse_repeats.c lib/compress/parser.h lib/compress/zx0.c

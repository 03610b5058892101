io_headers += include/sprq/io/picture.h
io_sources += lib/io/picture/aseprite.c lib/io/picture/aseprite.h lib/io/picture/aseprite_blend.c \
	lib/io/picture/aseprite_draw.c lib/io/picture/aseprite_notes.c lib/io/picture/aseprite_json.c \
	lib/io/picture/bmp.c lib/io/picture/flipbook.c lib/io/picture/gif.c lib/io/picture/kind.c \
	lib/io/picture/kind.h lib/io/picture/layers.c lib/io/picture/layers.h \
	lib/io/picture/load.c lib/io/picture/readers.h
command_sources += tools/commands/picture_options.c tools/commands/picture_options.h
bench_scripts += bench/picture_files.py

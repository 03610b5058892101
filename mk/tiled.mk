io_headers += include/sprq/io/tiled.h
io_sources += lib/io/tiled/cells.c lib/io/tiled/fields.c lib/io/tiled/files.c \
	lib/io/tiled/images.c lib/io/tiled/map.c lib/io/tiled/model.h lib/io/tiled/objects.c \
	lib/io/tiled/properties.c lib/io/tiled/queries.c lib/io/tiled/reader.h lib/io/tiled/sprites.c \
	lib/io/tiled/sprites.h lib/io/tiled/stage.c lib/io/tiled/tilesets.c lib/io/tiled/xml.c \
	lib/io/tiled/xml.h
IO_LIBS += -lm

io_tests += tests/io/tiled_drawing.c tests/io/tiled_reading.c tests/io/tiled_support.c \
	tests/io/tiled_support.h

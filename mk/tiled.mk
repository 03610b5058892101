io_headers += include/sprq/io/level.h include/sprq/io/tiled.h
io_sources += lib/io/tiled/cells.c lib/io/tiled/fields.c lib/io/tiled/files.c \
	lib/io/tiled/images.c lib/io/tiled/map.c lib/io/tiled/model.h lib/io/tiled/objects.c \
	lib/io/tiled/properties.c lib/io/tiled/queries.c lib/io/tiled/reader.h lib/io/tiled/sprites.c \
	lib/io/tiled/sprites.h lib/io/tiled/stage.c lib/io/tiled/tilesets.c lib/io/tiled/xml.c \
	lib/io/tiled/xml.h lib/io/tiled/old_json.c lib/io/tiled/picture.h lib/io/tiled/plane.c \
	lib/io/tiled/plane.h lib/io/tiled/level.c lib/io/tiled/level.h lib/io/tiled/level_collision.c \
	lib/io/tiled/level_objects.c lib/io/tiled/level_property.c
command_sources += tools/commands/level_options.c tools/commands/level_options.h
IO_LIBS += -lm

io_tests += tests/io/tiled_drawing.c tests/io/tiled_reading.c tests/io/tiled_support.c \
	tests/io/tiled_support.h

EXTRA_DIST += examples/stage/make_gallery.py

if WITH_SDL2
EXTRA_PROGRAMS += platformer mode7 cycling
examples += platformer$(EXEEXT) mode7$(EXEEXT) cycling$(EXEEXT)

stage_example_sources = examples/stage/paint.c examples/stage/paint.h examples/stage/window.c \
	examples/stage/window.h
stage_example_libs = libsprq-io.la libsprq.la $(SDL2_LIBS) -lm

platformer_SOURCES = $(stage_example_sources) examples/stage/platformer.c \
	examples/stage/platformer_art.c examples/stage/platformer_art.h
platformer_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
platformer_LDADD = $(stage_example_libs)
platformer_LDFLAGS = -static

mode7_SOURCES = $(stage_example_sources) examples/stage/mode7.c
mode7_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
mode7_LDADD = $(stage_example_libs)
mode7_LDFLAGS = -static

cycling_SOURCES = $(stage_example_sources) examples/stage/cycling.c
cycling_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
cycling_LDADD = $(stage_example_libs)
cycling_LDFLAGS = -static
endif

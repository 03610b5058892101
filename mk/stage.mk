core_headers += include/sprq/stage.h
core_sources += lib/stage/callback.c lib/stage/cells.c lib/stage/collide.c lib/stage/compounds.c \
	lib/stage/describe.c lib/stage/draw.c lib/stage/flipbooks.c lib/stage/fonts.c \
	lib/stage/geometry.c lib/stage/items.c lib/stage/layers.c lib/stage/numbering.c \
	lib/stage/own_palettes.c lib/stage/palettes.c lib/stage/pictures.c lib/stage/reclaim.c \
	lib/stage/sprites.c lib/stage/stage.c lib/stage/stage.h lib/stage/state.h lib/stage/surfaces.c \
	lib/stage/text.c lib/stage/window.h

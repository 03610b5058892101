core_headers += include/sprq/queue.h include/sprq/sat.h include/sprq/metasprite.h \
	include/sprq/mappings.h
core_sources += lib/sprite/queue.c lib/sprite/queue.h lib/sprite/sat_layouts.h

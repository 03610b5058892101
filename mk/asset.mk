core_sources += lib/asset/colour_set.h lib/asset/pack_exhaust.c lib/asset/pack_search.h \
	lib/asset/pack_walk.c lib/asset/packer.c lib/asset/packer.h

io_headers += include/sprq/io/output.h
io_sources += lib/io/asset/output.c lib/io/asset/source.c lib/io/asset/source.h

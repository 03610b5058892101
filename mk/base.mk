core_headers += include/sprq/base.h include/sprq/flipbook.h include/sprq/image.h
core_sources += lib/base/base.c lib/base/image.c lib/base/tier.c lib/base/tier.h

# These helpers are private, so each of the two libraries links its own copy.
base_sources = lib/base/bytes.h lib/base/compiler.h lib/base/error.c lib/base/error.h \
	lib/base/image.h lib/base/list.h lib/base/memory.c lib/base/memory.h lib/base/names.c \
	lib/base/names.h lib/base/numbers.h lib/base/pixels.h lib/base/progress.h lib/base/span.h

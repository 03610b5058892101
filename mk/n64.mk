core_headers += include/sprq/texture.h include/sprq/rom.h include/sprq/mips.h \
	include/sprq/segments.h
core_sources += lib/codec/texels.c \
	lib/codec/texels.h lib/codec/texels.inc lib/codec/texture_decode.c lib/codec/texture_encode.c \
	lib/codec/texture_layouts.h lib/n64/f3dex.c lib/n64/f3dex.h lib/n64/f3dex_state.c \
	lib/n64/f3dex_state.h lib/n64/mips.c lib/n64/rom.c lib/n64/segments.c lib/n64/segments.h

io_headers += include/sprq/io/course.h
io_sources += lib/io/course/build.c lib/io/course/bytecode.c lib/io/course/course.c \
	lib/io/course/course.h lib/io/course/extract.c lib/io/course/fingerprint.c \
	lib/io/course/game.c lib/io/course/game.h lib/io/course/gltf.c lib/io/course/lists.c \
	lib/io/course/map.c lib/io/course/patch.c lib/io/course/profile.c lib/io/course/profile.h \
	lib/io/course/scenery.c lib/io/course/sites.c lib/io/course/surfaces.h \
	lib/io/course/textures.c

course_profiles = $(call tree,data/courses/*.json)
EXTRA_DIST += build-aux/embed-profiles.sh $(course_profiles)
nodist_libsprq_io_la_SOURCES = course-profiles.c
CLEANFILES += course-profiles.c
course-profiles.c: build-aux/embed-profiles.sh $(course_profiles)
	$(AM_V_GEN)$(SHELL) $< > $@.tmp && mv $@.tmp $@

command_sources += tools/commands/course.c \
	tools/commands/n64_input.c tools/commands/n64_input.h tools/commands/rom.c \
	tools/commands/texture.c

core_tests += tests/core/n64.c tests/core/texture.c
io_tests += tests/io/course.c
bench_scripts += bench/n64.py

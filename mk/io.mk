io_headers += include/sprq/io/art.h include/sprq/io/course.h include/sprq/io/file.h \
	include/sprq/io/level.h include/sprq/io/mod.h include/sprq/io/output.h \
	include/sprq/io/palette.h include/sprq/io/picture.h include/sprq/io/png.h \
	include/sprq/io/scene.h include/sprq/io/sheet.h include/sprq/io/sonic.h \
	include/sprq/io/sprites.h include/sprq/io/stage.h include/sprq/io/tiled.h

io_sources += lib/io/asset/animations.c lib/io/asset/animations.h lib/io/asset/arrays.c \
	lib/io/asset/art_files.c lib/io/asset/commit.c lib/io/asset/format.h lib/io/asset/formats.c \
	lib/io/asset/make_rule.c lib/io/asset/make_rule.h lib/io/asset/parts.c lib/io/asset/parts.h \
	lib/io/asset/revert_files.c lib/io/asset/sheet_files.c lib/io/asset/symbols.c \
	lib/io/asset/writer.c lib/io/asset/writer.h
io_sources += lib/io/course/build.c lib/io/course/bytecode.c lib/io/course/course.c \
	lib/io/course/course.h lib/io/course/extract.c lib/io/course/fingerprint.c \
	lib/io/course/game.c lib/io/course/game.h lib/io/course/gltf.c lib/io/course/lists.c \
	lib/io/course/map.c lib/io/course/patch.c lib/io/course/profile.c lib/io/course/profile.h \
	lib/io/course/scenery.c lib/io/course/sites.c lib/io/course/surfaces.h \
	lib/io/course/textures.c
io_sources += lib/io/file/path.c lib/io/file/path.h lib/io/file/read.c lib/io/file/record.c \
	lib/io/file/record.h lib/io/file/write.c
io_sources += lib/io/json/json.c lib/io/json/json.h
io_sources += lib/io/mod/cache.c lib/io/mod/check.c lib/io/mod/dump.c lib/io/mod/dump.h \
	lib/io/mod/flags.c lib/io/mod/folder.c lib/io/mod/folder.h lib/io/mod/manifest.c \
	lib/io/mod/manifest.h lib/io/mod/mods.c lib/io/mod/pack.c lib/io/mod/pack.h \
	lib/io/mod/pictures.c lib/io/mod/pictures.h lib/io/mod/script.c lib/io/mod/sharing.c \
	lib/io/mod/state.c lib/io/mod/watch.c lib/io/mod/watch.h
io_sources += lib/io/palette/binary.c lib/io/palette/formats.h lib/io/palette/palette.c \
	lib/io/palette/swatches.c lib/io/palette/text.c
io_sources += lib/io/picture/aseprite.c lib/io/picture/aseprite.h lib/io/picture/aseprite_blend.c \
	lib/io/picture/aseprite_draw.c lib/io/picture/aseprite_json.c lib/io/picture/aseprite_notes.c \
	lib/io/picture/bmp.c lib/io/picture/flipbook.c lib/io/picture/gif.c lib/io/picture/kind.c \
	lib/io/picture/kind.h lib/io/picture/layers.c lib/io/picture/layers.h lib/io/picture/load.c \
	lib/io/picture/readers.h
io_sources += lib/io/png/chunk.h lib/io/png/comment.h lib/io/png/decoded.c lib/io/png/decoded.h \
	lib/io/png/read.c lib/io/png/rows.c lib/io/png/rows.h lib/io/png/session.h lib/io/png/sheet.c \
	lib/io/png/write.c
io_sources += lib/io/scene/folder.c lib/io/scene/gb.c lib/io/scene/gba.c lib/io/scene/jcap.c \
	lib/io/scene/md.c lib/io/scene/nes.c lib/io/scene/pce.c lib/io/scene/play.c \
	lib/io/scene/scene.c lib/io/scene/scene.h lib/io/scene/sms.c lib/io/scene/snes.c
io_sources += lib/io/sheet/gif.c lib/io/sheet/load.c lib/io/sheet/summary.c
io_sources += lib/io/sonic/layout.c lib/io/sonic/layout.h lib/io/sonic/level.c \
	lib/io/sonic/level.h lib/io/sonic/level_data.h lib/io/sonic/level_stage.c \
	lib/io/sonic/project.c lib/io/sonic/project.h lib/io/sonic/reader.c lib/io/sonic/reader.h \
	lib/io/sonic/sheet_files.c
io_sources += lib/io/sprites/report.c lib/io/sprites/sonic_scene.c lib/io/sprites/table.c
io_sources += lib/io/stage/load.c
io_sources += lib/io/tiled/cells.c lib/io/tiled/fields.c lib/io/tiled/files.c \
	lib/io/tiled/images.c lib/io/tiled/layers.c lib/io/tiled/level.c lib/io/tiled/level.h \
	lib/io/tiled/level_collision.c lib/io/tiled/level_objects.c lib/io/tiled/level_property.c \
	lib/io/tiled/map.c lib/io/tiled/model.h lib/io/tiled/objects.c lib/io/tiled/old_json.c \
	lib/io/tiled/picture.h lib/io/tiled/plane.c lib/io/tiled/plane.h lib/io/tiled/properties.c \
	lib/io/tiled/queries.c lib/io/tiled/reader.h lib/io/tiled/sprites.c lib/io/tiled/sprites.h \
	lib/io/tiled/stage.c lib/io/tiled/tilesets.c lib/io/tiled/xml.c lib/io/tiled/xml.h
io_sources += lib/io/toolchain/devkitsms.c lib/io/toolchain/gbdk.c lib/io/toolchain/neslib.c \
	lib/io/toolchain/pvsneslib.c lib/io/toolchain/sgdk.c lib/io/toolchain/sgdk_map.c \
	lib/io/toolchain/sgdk_sprite.c lib/io/toolchain/structures.c lib/io/toolchain/tonc.c \
	lib/io/toolchain/toolchains.h
IO_LIBS += -lm

course_profiles = $(call tree,data/courses/*.json)
EXTRA_DIST += build-aux/embed-profiles.sh $(course_profiles)
nodist_libsprq_io_la_SOURCES = course-profiles.c
CLEANFILES += course-profiles.c
course-profiles.c: build-aux/embed-profiles.sh $(course_profiles)
	$(AM_V_GEN)$(SHELL) $< > $@.tmp && mv $@.tmp $@

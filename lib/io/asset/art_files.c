/* Saving converted art. */
#include "sprq/io/art.h"

#include "asset/convert/art.h"
#include "io/asset/parts.h"
#include "io/asset/writer.h"

#include <stdio.h>

typedef struct picture_name {
    char text[201];
} picture_name;

typedef struct part_list {
    sprqi_part *parts;
    size_t count;
    picture_name *names;
} part_list;

static void add_part(part_list *list, sprqi_part part) {
    if (part.content.size > 0)
        list->parts[list->count++] = part;
}

/* A file's name without its folder and extension; failing that, the picture's number. */
static picture_name name_picture(const char *path, int picture) {
    picture_name name;
    sprqi_path_copy_stem(path, name.text, sizeof name.text);
    if (!*name.text)
        snprintf(name.text, sizeof name.text, "%d", picture);
    return name;
}

static int count_entries(sprq_mode mode, int tiles, int metatile_side, int unit_side) {
    int side = metatile_side ? metatile_side : unit_side ? unit_side : 8;
    return 8 * tiles / (mode == SPRQ_MODE_BITMAP ? 1 : side);
}

static void list_picture(const sprq_art *art, int picture, part_list *list) {
    const sprq_convert_desc *form = &art->desc;
    sprq_art_picture about;
    sprq_art_get_picture(art, picture, &about, NULL);
    list->names[picture] = name_picture(about.name, picture);
    const char *owner = art->info.picture_count > 1 ? list->names[picture].text : NULL;
    add_part(list, (sprqi_part){.role = SPRQI_ROLE_MAP,
                                .owner = owner,
                                .name = "map",
                                .content = sprq_art_map(art, picture),
                                .columns = count_entries(form->mode, about.width,
                                                         form->metatile_width, form->unit_width),
                                .rows = count_entries(form->mode, about.height,
                                                      form->metatile_height, form->unit_height),
                                .picture = picture});
    if (art->info.metatiles == 0)
        add_part(list, (sprqi_part){.role = SPRQI_ROLE_ATTRIBUTES,
                                    .owner = owner,
                                    .name = "attr",
                                    .content = sprq_art_attributes(art, picture),
                                    .picture = picture});
}

/* Release the list even on failure. */
static sprq_status list_parts(const sprq_art *art, sprq_art_info *info, part_list *list,
                              sprq_error *error) {
    SPRQI_TRY(sprq_art_get_info(art, info, error));
    size_t pictures = (size_t)info->picture_count;
    *list = (part_list){.parts = SPRQI_NEW(sprqi_part, 4 + 2 * pictures),
                        .names = SPRQI_NEW(picture_name, pictures)};
    if (!list->parts || !list->names)
        return SPRQI_NO_MEMORY(error);
    add_part(list, (sprqi_part){
                       .role = SPRQI_ROLE_TILES, .name = "tiles", .content = sprq_art_tiles(art)});
    add_part(list, (sprqi_part){.role = SPRQI_ROLE_PALETTES,
                                .name = "pal",
                                .content = sprq_art_palettes(art)});
    add_part(list, (sprqi_part){.role = SPRQI_ROLE_METATILES,
                                .name = "meta",
                                .content = sprq_art_metatiles(art)});
    if (info->metatiles > 0)
        add_part(list, (sprqi_part){.role = SPRQI_ROLE_ATTRIBUTES,
                                    .name = "attr",
                                    .content = sprq_art_attributes(art, 0)});
    for (int i = 0; i < info->picture_count; i++)
        list_picture(art, i, list);
    return SPRQ_OK;
}

static void release_parts(part_list *list) {
    sprqi_free(list->parts);
    sprqi_free(list->names);
}

static sprq_status write_art(const sprq_art *art, const sprq_art_info *info, const part_list *list,
                             const sprq_output_desc *output, sprq_error *error) {
    sprq_art_picture first;
    SPRQI_TRY(sprq_art_get_picture(art, 0, &first, error));
    sprqi_asset asset = {.system = info->system,
                         .toolchain = art->desc.toolchain,
                         .width = 8 * first.width,
                         .height = 8 * first.height,
                         .art = art,
                         .form = art->desc,
                         .tiles = info->tiles,
                         .palettes = info->palettes,
                         .tile_base = info->tile_base,
                         .palette_base = info->palette_base};
    sprqi_writer writer;
    SPRQI_TRY(sprqi_writer_begin(&writer, output, &asset, error));
    if (info->metatiles > 0)
        sprqi_write_constant(&writer, NULL, "metatile.count", info->metatiles);
    for (size_t i = 0; i < list->count; i++)
        sprqi_write_part(&writer, list->parts[i]);
    if (writer.desc.format == SPRQ_OUTPUT_BIN && info->transparent &&
        info->system != SPRQ_SYSTEM_CGB)
        sprqi_write_part(&writer,
                         (sprqi_part){.name = "clear",
                                      .content = {SPRQI_CLEAR_NOTE "\n", sizeof SPRQI_CLEAR_NOTE}});
    return sprqi_writer_finish(&writer);
}

sprq_status sprq_art_save(const sprq_art *art, const sprq_output_desc *output, sprq_error *error) {
    sprq_art_info info;
    part_list list = {0};
    sprq_status status = list_parts(art, &info, &list, error);
    if (status == SPRQ_OK)
        status = write_art(art, &info, &list, output, error);
    release_parts(&list);
    return status;
}

static sprq_status summarise(const sprq_art *art, const sprq_art_info *info, const part_list *list,
                             sprq_blob *json, sprq_error *error) {
    json_t *pictures = json_array(), *sizes = json_object();
    json_t *root = json_pack(
        "{s:s, s:s, s:i, s:i, s:i, s:i, s:b, s:i, s:b, s:b, s:i, s:I, s:I, s:i, s:f, s:f, s:o, "
        "s:o}",
        "sprq", sprq_version(), "system", sprq_system_name(info->system), "tiles", info->tiles,
        "tile_budget", info->tile_budget, "palettes", info->palettes, "palette_budget",
        info->palette_budget, "palettes_minimal", info->palettes_minimal, "colours", info->colours,
        "colours_merged", info->colours_merged, "transparent", info->transparent, "metatiles",
        info->metatiles, "video_bytes", (json_int_t)info->video_bytes, "video_budget",
        (json_int_t)info->video_budget, "tiles_before_merging", info->tiles_before_merging,
        "changed", info->changed, "mean_error", info->mean_error, "pictures", pictures, "bytes",
        sizes);
    sprq_status status = root ? SPRQ_OK : SPRQI_NO_MEMORY(error);
    for (int i = 0; i < info->picture_count && status == SPRQ_OK; i++) {
        sprq_art_picture about;
        sprq_art_get_picture(art, i, &about, NULL);
        json_error_t cause;
        json_t *picture = json_pack_ex(&cause, 0, "{s:s, s:i, s:i}", "name", about.name, "width",
                                       about.width, "height", about.height);
        if (!picture && json_error_code(&cause) == json_error_invalid_utf8)
            status = SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "cannot put the name %s in JSON: %s",
                                about.name, cause.text);
        else if (json_array_append_new(pictures, picture) != 0)
            status = SPRQI_NO_MEMORY(error);
    }
    for (size_t i = 0; i < list->count && status == SPRQ_OK; i++)
        if (json_object_set_new(sizes, sprqi_part_ending(&list->parts[i]).text + 1,
                                json_integer((json_int_t)list->parts[i].content.size)) != 0)
            status = SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK)
        status = sprqi_json_format(root, json, error);
    json_decref(root);
    return status;
}

sprq_status sprq_art_summarise(const sprq_art *art, sprq_blob *json, sprq_error *error) {
    SPRQI_REQUIRE(json, error);
    *json = (sprq_blob){0};
    sprq_art_info info;
    part_list list = {0};
    sprq_status status = list_parts(art, &info, &list, error);
    if (status == SPRQ_OK)
        status = summarise(art, &info, &list, json, error);
    release_parts(&list);
    return status;
}

#include "sprq/io/art.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct part_name {
    char text[256];
} part_name;

typedef struct part_list {
    sprq_output_part *parts;
    part_name *names;
    size_t count;
} part_list;

static void add_part(part_list *list, const char *stem, const char *ending, sprq_bytes content) {
    if (content.size == 0)
        return;
    char *name = list->names[list->count].text;
    snprintf(name, sizeof(part_name), "%.200s%s%s", stem, *stem ? "." : "", ending);
    list->parts[list->count++] = (sprq_output_part){name, content};
}

/* A file's name without its folder and extension; failing that, the picture's number. */
static part_name picture_stem(const sprq_art *art, int picture) {
    sprq_art_picture about;
    sprq_art_get_picture(art, picture, &about, NULL);
    const char *slash = strrchr(about.name, '/'), *start = slash ? slash + 1 : about.name;
    const char *dot = strrchr(start, '.');
    part_name stem;
    if (snprintf(stem.text, sizeof stem.text, "%.*s", dot ? (int)(dot - start) : 200, start) == 0)
        snprintf(stem.text, sizeof stem.text, "%d", picture);
    return stem;
}

/* Release the list even on failure. */
static sprq_status list_parts(const sprq_art *art, sprq_art_info *info, part_list *list,
                              sprq_error *error) {
    SPRQI_TRY(sprq_art_get_info(art, info, error));
    size_t most = 5 + 2 * (size_t)info->picture_count;
    *list = (part_list){SPRQI_NEW(sprq_output_part, most), SPRQI_NEW(part_name, most), 0};
    if (!list->parts || !list->names)
        return SPRQI_NO_MEMORY(error);
    add_part(list, "", "tiles", sprq_art_tiles(art));
    add_part(list, "", "pal", sprq_art_palettes(art));
    add_part(list, "", "meta", sprq_art_metatiles(art));
    if (info->metatiles > 0)
        add_part(list, "", "attr", sprq_art_attributes(art, 0));
    for (int i = 0; i < info->picture_count; i++) {
        part_name stem = info->picture_count > 1 ? picture_stem(art, i) : (part_name){""};
        add_part(list, stem.text, "map", sprq_art_map(art, i));
        if (info->metatiles == 0)
            add_part(list, stem.text, "attr", sprq_art_attributes(art, i));
    }
    return SPRQ_OK;
}

static void release_parts(part_list *list) {
    sprqi_free(list->parts);
    sprqi_free(list->names);
}

/* Only the CGB's palettes have a spare bit that programs are known to ignore. For the others, a
 * note beside the binary files tells transparent pixels from those of the backdrop's colour. */
static const char clear_note[] = "Entry 0 of each palette stands for transparent pixels.\n";

static sprq_status name_clear_note(const char *prefix, sprqi_path *path, sprq_error *error) {
    return sprqi_path_format(path, error, "%s.clear", prefix);
}

/* The line may end in any way. */
static sprq_status find_clear_note(sprqi_file_role role, const char *path, bool *found,
                                   sprq_error *error) {
    size_t length = strcspn(clear_note, "\n");
    sprq_blob file = {0};
    if (access(path, F_OK) == 0)
        SPRQI_TRY(sprqi_file_read_as(role, path, 0, &file, error));
    *found = file.data && file.size >= length && memcmp(file.data, clear_note, length) == 0;
    sprq_blob_free(&file);
    return SPRQ_OK;
}

static sprq_status write_parts(const sprq_art_info *info, part_list *list,
                               const sprq_output_desc *desc, sprq_error *error) {
    sprq_output_desc output;
    SPRQI_TRY(sprqi_read_desc(&output, sizeof output, desc, error));
    SPRQI_REQUIRE(output.prefix, error);
    sprqi_path note;
    bool stale = false;
    SPRQI_TRY(name_clear_note(output.prefix, &note, error));
    if (output.format == SPRQ_OUTPUT_BIN && info->transparent && info->system != SPRQ_SYSTEM_CGB)
        add_part(list, "", "clear", (sprq_bytes){clear_note, strlen(clear_note)});
    else if (output.format == SPRQ_OUTPUT_BIN)
        SPRQI_TRY(find_clear_note(SPRQI_FILE_UPKEEP, note.text, &stale, error));
    SPRQI_TRY(sprq_output_write(desc, list->parts, list->count, error));
    return stale && remove(note.text) != 0 ? sprqi_path_fail("remove", note.text, error) : SPRQ_OK;
}

sprq_status sprq_art_save(const sprq_art *art, const sprq_output_desc *output, sprq_error *error) {
    sprq_art_info info;
    part_list list = {0};
    sprq_status status = list_parts(art, &info, &list, error);
    if (status == SPRQ_OK)
        status = write_parts(&info, &list, output, error);
    release_parts(&list);
    return status;
}

static sprq_status summarise(const sprq_art *art, const sprq_art_info *info, const part_list *list,
                             sprq_blob *json, sprq_error *error) {
    json_t *pictures = json_array(), *sizes = json_object();
    json_t *root = json_pack(
        "{s:s, s:s, s:i, s:i, s:i, s:i, s:b, s:i, s:b, s:b, s:i, s:I, s:I, s:o, s:o}", "sprq",
        sprq_version(), "system", sprq_system_name(info->system), "tiles", info->tiles,
        "tile_budget", info->tile_budget, "palettes", info->palettes, "palette_budget",
        info->palette_budget, "palettes_minimal", info->palettes_minimal, "colours", info->colours,
        "colours_merged", info->colours_merged, "transparent", info->transparent, "metatiles",
        info->metatiles, "video_bytes", (json_int_t)info->video_bytes, "video_budget",
        (json_int_t)info->video_budget, "pictures", pictures, "bytes", sizes);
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
        if (json_object_set_new(sizes, list->parts[i].name,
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

typedef struct part_files {
    const char *prefix;
    sprq_blob contents[5];
    size_t count;
} part_files;

static sprq_status read_part(part_files *files, const char *picture, const char *ending,
                             sprq_bytes *part, sprq_error *error) {
    sprqi_path path;
    sprq_blob *content = &files->contents[files->count++];
    SPRQI_TRY(sprqi_path_format(&path, error, "%s.%s%s%s", files->prefix, picture ? picture : "",
                                picture ? "." : "", ending));
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_OUTPUT, path.text, 0, content, error));
    *part = (sprq_bytes){content->data, content->size};
    return SPRQ_OK;
}

static sprq_status read_parts(part_files *files, const char *picture, const sprq_convert_desc *desc,
                              sprq_native_picture *native, sprq_error *error) {
    bool has_metatiles = desc->metatile_width != 0 || desc->metatile_height != 0;
    SPRQI_TRY(read_part(files, NULL, "tiles", &native->tiles, error));
    SPRQI_TRY(read_part(files, NULL, "pal", &native->palettes, error));
    if (desc->no_map)
        return SPRQ_OK;
    if (has_metatiles)
        SPRQI_TRY(read_part(files, NULL, "meta", &native->metatiles, error));
    SPRQI_TRY(read_part(files, picture, "map", &native->map, error));
    if (desc->system != SPRQ_SYSTEM_NES && desc->system != SPRQ_SYSTEM_CGB)
        return SPRQ_OK;
    return read_part(files, has_metatiles ? NULL : picture, "attr", &native->attributes, error);
}

sprq_status sprq_revert_files(const char *prefix, const sprq_convert_desc *desc,
                              const char *picture, int width, bool clear_zero, sprq_image *image,
                              sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    SPRQI_REQUIRE(prefix, error);
    SPRQI_REQUIRE(desc, error);
    sprq_convert_desc form;
    SPRQI_TRY(sprqi_read_desc(&form, sizeof form, desc, error));
    form.struct_size = sizeof form;
    sprqi_path note;
    bool noted;
    SPRQI_TRY(name_clear_note(prefix, &note, error));
    SPRQI_TRY(find_clear_note(SPRQI_FILE_OUTPUT, note.text, &noted, error));
    part_files files = {.prefix = prefix};
    sprq_native_picture native = {.width = width, .clear_zero = clear_zero || noted};
    sprq_status status = read_parts(&files, picture, &form, &native, error);
    if (status == SPRQ_OK)
        status = sprqi_error_at(error, sprq_revert(&form, &native, image, error), "%s", prefix);
    for (size_t i = 0; i < files.count; i++)
        sprq_blob_free(&files.contents[i]);
    return status;
}

/* Reading the parts of a level that a SonLVL project lists. */
#include "io/sonic/level.h"

#include "base/bytes.h"
#include "base/names.h"
#include "sprq/colours.h"

#include <stdio.h>

enum { UNCOMPRESSED = SPRQ_LZ_FORMAT_COUNT };

typedef struct level_reader {
    sonic_project project;
    sonic_level *level;
    sonic_engine engine;
    sprqi_builder layout;
    sprq_error *error;
} level_reader;

typedef struct named_value {
    const char *name;
    int value;
} named_value;

static const named_value engines[] = {{"S1", SONIC_S1}, {"S2", SONIC_S2}, {"S3K", SONIC_S3K}};
static const named_value codecs[] = {{"Uncompressed", UNCOMPRESSED},
                                     {"Kosinski", SPRQ_LZ_KOSINSKI},
                                     {"KosinskiM", SPRQ_LZ_KOSINSKI_M},
                                     {"Nemesis", SPRQ_LZ_NEMESIS},
                                     {"Enigma", SPRQ_LZ_ENIGMA}};

static sprq_status fail_in(const level_reader *reader, const sonic_setting *setting,
                           sprq_status status) {
    if (status == SPRQ_ERROR_ARGUMENT)
        status = sprqi_error_in_data(reader->error);
    return sprqi_error_at(reader->error, status, "line %d: %s", setting->line, setting->name);
}

/* Finds the setting `part` + `suffix`, such as "tilecmp". Without it, `value` is left alone. */
static sprq_status read_choice(const level_reader *reader, const char *part, const char *suffix,
                               sprqi_names choices, int *value) {
    char name[32];
    int row;
    snprintf(name, sizeof name, "%s%s", part, suffix);
    const sonic_setting *setting = sprqi_project_find(&reader->project, name);
    if (!setting)
        return SPRQ_OK;
    SPRQI_TRY(fail_in(reader, setting,
                      sprqi_name_find(choices, "value", setting->value, &row, reader->error)));
    *value = ((const named_value *)choices.rows)[row].value;
    return SPRQ_OK;
}

static sprq_status read_engine(const level_reader *reader, const char *part, sonic_engine *engine) {
    int value = (int)reader->engine;
    SPRQI_TRY(read_choice(reader, part, "fmt", SPRQI_NAMES(engines), &value));
    *engine = (sonic_engine)value;
    return SPRQ_OK;
}

static sprq_status require(const level_reader *reader, const char *name,
                           const sonic_setting **setting) {
    *setting = sprqi_project_find(&reader->project, name);
    return *setting ? SPRQ_OK
                    : SPRQI_FAIL(reader->error, SPRQ_ERROR_DATA, "the level has no setting \"%s\"",
                                 name);
}

/* Joining files */

/* Writes over a part from `offset` on, and lengthens it with zeros if need be. */
static sprq_status overlay(sprqi_builder *part, size_t offset, const uint8_t *bytes, size_t size,
                           sprq_error *error) {
    if (offset + size > SPRQ_SONIC_LEVEL_MAX_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu bytes are past the limit of %d",
                          offset + size, SPRQ_SONIC_LEVEL_MAX_SIZE);
    size_t added = offset + size > part->size ? offset + size - part->size : 0;
    uint8_t *room = sprqi_builder_extend(part, added);
    if (!room)
        return SPRQI_NO_MEMORY(error);
    memset(room, 0, added);
    memcpy(part->data + offset, bytes, size);
    return SPRQ_OK;
}

/* Puts one file of a setting into a part. */
typedef sprq_status member_user(sprqi_builder *part, const sonic_member *member, sprq_error *error);

static sprq_status place_at_offset(sprqi_builder *part, const sonic_member *member,
                                   sprq_error *error) {
    return overlay(part, member->number_count ? (size_t)member->numbers[0] : part->size,
                   member->content.data, member->content.size, error);
}

/* The numbers are the first item in the file, where it goes, and how many there are. */
static sprq_status place_items(sprqi_builder *part, const sonic_member *member, size_t item_size,
                               sprq_error *error) {
    size_t from = (size_t)member->numbers[0] * item_size,
           size = (size_t)member->numbers[2] * item_size;
    if (member->number_count != 3)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it must be followed by :source:destination:count");
    if (from + size > member->content.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has %zu bytes, but %zu are needed",
                          member->content.size, from + size);
    return overlay(part, (size_t)member->numbers[1] * item_size, member->content.data + from, size,
                   error);
}

static sprq_status place_colours(sprqi_builder *part, const sonic_member *member,
                                 sprq_error *error) {
    if (member->numbers[1] + member->numbers[2] > SONIC_COLOURS)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "its colours go past the console's %d",
                          SONIC_COLOURS);
    return place_items(part, member, 2, error);
}

static sprq_status place_animated_tiles(sprqi_builder *part, const sonic_member *member,
                                        sprq_error *error) {
    return place_items(part, member, SONIC_TILE_SIZE, error);
}

/* A word of where they go, a word that counts the rest less one, and then the blocks. */
static sprq_status place_animated_blocks(sprqi_builder *part, const sonic_member *member,
                                         sprq_error *error) {
    const uint8_t *bytes = member->content.data;
    size_t size = member->content.size >= 4 ? (sprqi_load_be16(bytes + 2) + (size_t)1) * 2 : 0;
    if (member->content.size < 4 + size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has %zu bytes, but %zu are needed",
                          member->content.size, 4 + size);
    return overlay(part, sprqi_load_be16(bytes), bytes + 4, size, error);
}

static sprq_status use_member(sonic_member *member, int codec, member_user *use,
                              sprqi_builder *part, sprq_error *error) {
    if (codec != UNCOMPRESSED) {
        sprq_lz_desc desc = {
            .struct_size = sizeof desc, .format = codec, .max_size = SPRQ_SONIC_LEVEL_MAX_SIZE};
        sprq_blob plain;
        SPRQI_TRY(sprq_lz_decode(&desc, sprqi_bytes(member->content.data, member->content.size),
                                 &plain, NULL, error));
        sprq_blob_free(&member->content);
        member->content = plain;
    }
    return use(part, member, error);
}

/* `list` is the setting's value, or the end of it. */
static sprq_status read_members(level_reader *reader, const sonic_setting *setting,
                                const char *list, int codec, member_user *use,
                                sprqi_builder *part) {
    sprq_error *error = reader->error;
    sprq_status status = SPRQ_OK;
    for (int count = 0; list && status == SPRQ_OK; count++) {
        sonic_member member = {0};
        status = count < SPRQ_SONIC_LEVEL_MAX_FILES
                     ? sprqi_project_take_member(&reader->project, &list, &member, error)
                     : SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "it joins over %d files",
                                  SPRQ_SONIC_LEVEL_MAX_FILES);
        if (status == SPRQ_OK)
            status = sprqi_error_at(error, use_member(&member, codec, use, part, error), "%s",
                                    member.name);
        sprq_blob_free(&member.content);
    }
    return fail_in(reader, setting, status);
}

/* The setting `stem` + "cmp" overrides the codec. */
static sprq_status read_part(level_reader *reader, const char *name, const char *stem, int codec,
                             sprqi_builder *part) {
    const sonic_setting *setting;
    SPRQI_TRY(require(reader, name, &setting));
    SPRQI_TRY(read_choice(reader, stem, "cmp", SPRQI_NAMES(codecs), &codec));
    return read_members(reader, setting, setting->value, codec, place_at_offset, part);
}

/* Layouts */

static sprq_status make_plane(const level_reader *reader, sonic_plane *plane, int width,
                              int height) {
    int64_t side = 2 * (int64_t)reader->level->chunk_blocks;
    if (width * side * height * side > SPRQ_SONIC_LEVEL_MAX_CELLS)
        return SPRQI_FAIL(reader->error, SPRQ_ERROR_LIMIT,
                          "a layout of %dx%d chunks is past the limit of %d cells of 8x8", width,
                          height, SPRQ_SONIC_LEVEL_MAX_CELLS);
    /* A plane that a level does not use has one empty chunk. */
    *plane = (sonic_plane){.width = SPRQI_MAX(width, 1), .height = SPRQI_MAX(height, 1)};
    size_t count = (size_t)plane->width * (size_t)plane->height;
    plane->chunks = SPRQI_NEW(int16_t, count);
    if (!plane->chunks)
        return SPRQI_NO_MEMORY(reader->error);
    memset(plane->chunks, 0xFF, count * sizeof *plane->chunks);
    return SPRQ_OK;
}

static sprq_status fail_short_layout(const level_reader *reader, size_t needed) {
    return SPRQI_FAIL(reader->error, SPRQ_ERROR_DATA, "the layout has %zu bytes, but needs %zu",
                      reader->layout.size, needed);
}

static sprq_status read_row(const level_reader *reader, sonic_plane *plane, int row, int width,
                            size_t offset) {
    if (offset + (size_t)width > reader->layout.size)
        return fail_short_layout(reader, offset + (size_t)width);
    for (int x = 0; x < width; x++)
        plane->chunks[row * plane->width + x] = reader->layout.data[offset + (size_t)x];
    return SPRQ_OK;
}

/* The width and height less one, and then the rows, which in the ending stop early. */
static sprq_status read_s1_plane(level_reader *reader, const char *name, int codec,
                                 sonic_plane *plane) {
    reader->layout.size = 0;
    SPRQI_TRY(read_part(reader, name, name, codec, &reader->layout));
    const uint8_t *bytes = reader->layout.data;
    if (reader->layout.size < 2)
        return fail_short_layout(reader, 2);
    SPRQI_TRY(make_plane(reader, plane, bytes[0] + 1, bytes[1] + 1));
    for (size_t row = 0, at = 2; row < (size_t)plane->height && at < reader->layout.size;
         row++, at += (size_t)plane->width)
        SPRQI_TRY(read_row(reader, plane, (int)row, plane->width, at));
    for (int i = 0; i < plane->width * plane->height; i++) /* 0 is empty, and bit 7 marks a loop */
        if (plane->chunks[i] >= 0)
            plane->chunks[i] = (int16_t)((plane->chunks[i] & 0x7F) - 1);
    return SPRQ_OK;
}

/* Sixteen rows, each of the foreground and then the background. */
static sprq_status read_s2_plane(const level_reader *reader, size_t place, sonic_plane *plane) {
    enum { WIDTH = 128, HEIGHT = 16 };
    SPRQI_TRY(make_plane(reader, plane, WIDTH, HEIGHT));
    for (int row = 0; row < HEIGHT; row++)
        SPRQI_TRY(read_row(reader, plane, row, WIDTH, (2 * (size_t)row + place) * WIDTH));
    return SPRQ_OK;
}

/* Both widths, both heights, and both pointers for each of 32 rows. The file is at $8000 in RAM. */
static sprq_status read_s3k_plane(const level_reader *reader, size_t place, sonic_plane *plane) {
    enum { ROWS = 32, HEADER_SIZE = 8 + 4 * ROWS, ADDRESS = 0x8000 };
    if (reader->layout.size < HEADER_SIZE)
        return fail_short_layout(reader, HEADER_SIZE);
    const uint8_t *words = reader->layout.data + 2 * place;
    int width = sprqi_load_be16(words), height = sprqi_load_be16(words + 4);
    if (height > ROWS)
        return SPRQI_FAIL(reader->error, SPRQ_ERROR_DATA,
                          "the layout has %d rows, but room for only %d", height, ROWS);
    SPRQI_TRY(make_plane(reader, plane, width, SPRQI_MAX(height, 1)));
    for (int row = 0; row < height; row++) {
        unsigned pointer = sprqi_load_be16(words + 8 + 4 * (size_t)row);
        if (pointer != 0)
            SPRQI_TRY(read_row(reader, plane, row, width, pointer ^ ADDRESS));
    }
    return SPRQ_OK;
}

static sprq_status read_layout(level_reader *reader) {
    sonic_plane *planes = reader->level->planes;
    sonic_engine engine;
    SPRQI_TRY(read_engine(reader, "layout", &engine));
    int codec = engine == SONIC_S2 ? SPRQ_LZ_KOSINSKI : UNCOMPRESSED;
    if (engine == SONIC_S1) {
        SPRQI_TRY(read_choice(reader, "layout", "cmp", SPRQI_NAMES(codecs), &codec));
        SPRQI_TRY(read_s1_plane(reader, "fglayout", codec, &planes[SONIC_FOREGROUND]));
        return read_s1_plane(reader, "bglayout", codec, &planes[SONIC_BACKGROUND]);
    }
    SPRQI_TRY(read_part(reader, "layout", "layout", codec, &reader->layout));
    for (size_t place = 0; place < SONIC_PLANES; place++)
        SPRQI_TRY((engine == SONIC_S2 ? read_s2_plane : read_s3k_plane)(
            reader, place, &planes[place ? SONIC_BACKGROUND : SONIC_FOREGROUND]));
    return SPRQ_OK;
}

/* The rest */

/* The setting `stem` with a number after it, or NULL. */
static const sonic_setting *find_numbered(const level_reader *reader, const char *stem,
                                          int number) {
    char name[32];
    snprintf(name, sizeof name, "%s%d", stem, number);
    return number <= SPRQ_SONIC_LEVEL_MAX_FILES ? sprqi_project_find(&reader->project, name) : NULL;
}

/* Palettes after the first are "palette2=Name|files", and so on. */
static sprq_status choose_palette(const level_reader *reader, const sonic_setting **setting,
                                  const char **list) {
    const char *wanted = reader->level->desc.palette;
    char names[SPRQ_SONIC_LEVEL_MAX_FILES][64] = {"Normal"};
    const char *choices[SPRQ_SONIC_LEVEL_MAX_FILES] = {names[0]};
    int count = 1, row = 0;
    for (const sonic_setting *other;
         wanted && (other = find_numbered(reader, "palette", count + 1)); count++) {
        snprintf(names[count], sizeof *names, "%.*s", (int)strcspn(other->value, "|"),
                 other->value);
        choices[count] = names[count];
    }
    if (wanted)
        SPRQI_TRY(sprqi_name_find((sprqi_names){choices, (size_t)count, sizeof *choices}, "palette",
                                  wanted, &row, reader->error));
    if (row == 0)
        SPRQI_TRY(require(reader, "palette", setting));
    else
        *setting = find_numbered(reader, "palette", row + 1);
    const char *bar = strchr((*setting)->value, '|');
    *list = row > 0 && bar ? bar + 1 : (*setting)->value;
    return SPRQ_OK;
}

static sprq_status read_colours(level_reader *reader) {
    static const uint8_t black[2 * SONIC_COLOURS];
    const sonic_setting *setting;
    const char *list;
    sprqi_builder stored = {0};
    SPRQI_TRY(choose_palette(reader, &setting, &list));
    sprq_status status = overlay(&stored, 0, black, sizeof black, reader->error);
    if (status == SPRQ_OK)
        status = read_members(reader, setting, list, UNCOMPRESSED, place_colours, &stored);
    if (status == SPRQ_OK)
        status = sprq_colours_decode(SPRQ_COLOURS_MD, (sprq_bytes){0},
                                     sprqi_bytes(stored.data, stored.size), reader->level->colours,
                                     SONIC_COLOURS, reader->error);
    sprqi_free(stored.data);
    return status;
}

static sprq_status read_chunk_size(const level_reader *reader) {
    static const named_value sides[] = {{"128", 8}, {"256", 16}};
    int width = reader->level->chunk_engine == SONIC_S1 ? 16 : 8;
    SPRQI_TRY(read_choice(reader, "chunk", "size", SPRQI_NAMES(sides), &width));
    int height = width;
    SPRQI_TRY(read_choice(reader, "chunk", "width", SPRQI_NAMES(sides), &width));
    SPRQI_TRY(read_choice(reader, "chunk", "height", SPRQI_NAMES(sides), &height));
    if (width != height)
        return SPRQI_FAIL(reader->error, SPRQ_ERROR_UNSUPPORTED, "its chunks are not square");
    reader->level->chunk_blocks = width;
    return SPRQ_OK;
}

static sprq_status read_parts(level_reader *reader) {
    static const int tile_codecs[] = {[SONIC_S1] = SPRQ_LZ_NEMESIS,
                                      [SONIC_S2] = SPRQ_LZ_KOSINSKI,
                                      [SONIC_S3K] = SPRQ_LZ_KOSINSKI_M};
    sonic_level *level = reader->level;
    sonic_engine tiles, blocks, colours;
    int version = SONIC_S1;
    SPRQI_TRY(read_choice(reader, "version", "", SPRQI_NAMES(engines), &version));
    reader->engine = (sonic_engine)version;
    SPRQI_TRY(read_engine(reader, "tile", &tiles));
    SPRQI_TRY(read_engine(reader, "block", &blocks));
    SPRQI_TRY(read_engine(reader, "chunk", &level->chunk_engine));
    SPRQI_TRY(read_engine(reader, "palette", &colours)); /* to refuse those of other machines */
    SPRQI_TRY(read_chunk_size(reader));
    SPRQI_TRY(read_part(reader, "tiles", "tile", tile_codecs[tiles], &level->tiles));
    SPRQI_TRY(read_part(reader, "blocks", "block",
                        blocks == SONIC_S1 ? SPRQ_LZ_ENIGMA : SPRQ_LZ_KOSINSKI, &level->blocks));
    SPRQI_TRY(read_part(reader, "chunks", "chunk", SPRQ_LZ_KOSINSKI, &level->chunks));
    const sonic_setting *setting;
    for (int number = 1; (setting = find_numbered(reader, "animtiles", number)); number++)
        SPRQI_TRY(read_members(reader, setting, setting->value, UNCOMPRESSED, place_animated_tiles,
                               &level->tiles));
    setting = sprqi_project_find(&reader->project, "animblocks");
    if (setting)
        SPRQI_TRY(read_members(reader, setting, setting->value, UNCOMPRESSED, place_animated_blocks,
                               &level->blocks));
    SPRQI_TRY(read_layout(reader));
    return read_colours(reader);
}

sprq_status sprqi_sonic_level_read(sonic_level *level, const char *path, const char *name,
                                   const sprq_sonic_level_desc *desc, sprq_error *error) {
    *level = (sonic_level){0};
    SPRQI_TRY(sprqi_read_desc(&level->desc, sizeof level->desc, desc, error));
    level_reader reader = {.level = level, .error = error};
    sprq_status status = sprqi_project_read(&reader.project, path, error);
    if (status == SPRQ_OK)
        status = sprqi_project_choose_level(&reader.project, name, error);
    if (status == SPRQ_OK)
        status = sprqi_error_at(error, read_parts(&reader), "%s: %s", path, name);
    sprqi_project_free(&reader.project);
    sprqi_free(reader.layout.data);
    return status;
}

void sprqi_sonic_level_free(sonic_level *level) {
    sprqi_free(level->tiles.data);
    sprqi_free(level->blocks.data);
    sprqi_free(level->chunks.data);
    for (int i = 0; i < SONIC_PLANES; i++)
        sprqi_free(level->planes[i].chunks);
}

#include "io/sonic/level.h"

#include "base/bytes.h"
#include "io/sonic/layout.h"
#include "sprq/colours.h"

#include <stdio.h>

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
    return sprqi_sonic_overlay(part, (size_t)member->numbers[1] * item_size,
                               member->content.data + from, size, error);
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
    return sprqi_sonic_overlay(part, sprqi_load_be16(bytes), bytes + 4, size, error);
}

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
        SPRQI_TRY(sprqi_sonic_require(reader, "palette", setting));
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
    sprq_status status = sprqi_sonic_overlay(&stored, 0, black, sizeof black, reader->error);
    if (status == SPRQ_OK)
        status =
            sprqi_sonic_read_members(reader, setting, list, UNCOMPRESSED, place_colours, &stored);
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
    SPRQI_TRY(sprqi_sonic_read_choice(reader, "chunk", "size", SPRQI_NAMES(sides), &width));
    int height = width;
    SPRQI_TRY(sprqi_sonic_read_choice(reader, "chunk", "width", SPRQI_NAMES(sides), &width));
    SPRQI_TRY(sprqi_sonic_read_choice(reader, "chunk", "height", SPRQI_NAMES(sides), &height));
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
    SPRQI_TRY(sprqi_sonic_read_version(reader));
    SPRQI_TRY(sprqi_sonic_read_engine(reader, "tile", &tiles));
    SPRQI_TRY(sprqi_sonic_read_engine(reader, "block", &blocks));
    SPRQI_TRY(sprqi_sonic_read_engine(reader, "chunk", &level->chunk_engine));
    SPRQI_TRY(sprqi_sonic_read_engine(reader, "palette",
                                      &colours)); /* to refuse those of other machines */
    SPRQI_TRY(read_chunk_size(reader));
    SPRQI_TRY(sprqi_sonic_read_part(reader, "tiles", "tile", tile_codecs[tiles], &level->tiles));
    SPRQI_TRY(sprqi_sonic_read_part(reader, "blocks", "block",
                                    blocks == SONIC_S1 ? SPRQ_LZ_ENIGMA : SPRQ_LZ_KOSINSKI,
                                    &level->blocks));
    SPRQI_TRY(sprqi_sonic_read_part(reader, "chunks", "chunk", SPRQ_LZ_KOSINSKI, &level->chunks));
    const sonic_setting *setting;
    for (int number = 1; (setting = find_numbered(reader, "animtiles", number)); number++)
        SPRQI_TRY(sprqi_sonic_read_members(reader, setting, setting->value, UNCOMPRESSED,
                                           place_animated_tiles, &level->tiles));
    setting = sprqi_project_find(&reader->project, "animblocks");
    if (setting)
        SPRQI_TRY(sprqi_sonic_read_members(reader, setting, setting->value, UNCOMPRESSED,
                                           place_animated_blocks, &level->blocks));
    SPRQI_TRY(sprqi_sonic_read_layout(reader));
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

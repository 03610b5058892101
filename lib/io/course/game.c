#include "io/course/game.h"

#include "base/names.h"
#include "sprq/lz.h"

static const char *const course_names[SPRQ_COURSE_COUNT] = {
    "mario_raceway", "choco_mountain",  "bowsers_castle",     "banshee_boardwalk",
    "yoshi_valley",  "frappe_snowland", "koopa_troopa_beach", "royal_raceway",
    "luigi_raceway", "moo_moo_farm",    "toads_turnpike",     "kalimari_desert",
    "sherbet_land",  "rainbow_road",    "wario_stadium",      "block_fort",
    "skyscraper",    "double_deck",     "dks_jungle_parkway", "big_donut"};

const char *sprq_course_name(int number) {
    return sprqi_name_at(SPRQI_NAMES(course_names), number);
}

sprq_status sprqi_course_number(const char *name, int *number, sprq_error *error) {
    return sprqi_name_find(SPRQI_NAMES(course_names), "course", name, number, error);
}

static sprq_status decompress(sprq_bytes stream, sprqi_builder *output, sprq_error *error) {
    size_t size;
    if (stream.size < 4 || memcmp(stream.data, "MIO0", 4) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "there is no MIO0 stream");
    SPRQI_TRY(sprq_lz_decoded_size(stream, &size, error));
    if (output->size + size > GAME_MAX_SEGMENT)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu bytes are past a segment's limit of %d",
                          output->size + size, GAME_MAX_SEGMENT);
    uint8_t *room = sprqi_builder_extend(output, size);
    return room ? sprq_lz_decompress_into(stream, sprqi_buffer(room, size), error)
                : SPRQI_NO_MEMORY(error);
}

sprq_status sprqi_game_decompress(const course_game *game, size_t start, size_t end,
                                  sprqi_builder *output, sprq_error *error) {
    end = SPRQI_MIN(end, game->rom.size);
    size_t from = SPRQI_MIN(start, end);
    sprq_status status = decompress(sprqi_bytes(game->rom.data + from, end - from), output, error);
    return sprqi_error_at(error, status, "ROM offset 0x%zX", start);
}

static sprq_status check_block(const course_game *game, int field, sprq_error *error) {
    uint32_t start = game_field(game, field), end = game_field(game, field + 4);
    if (start >= GAME_TABLE + SPRQ_COURSE_COUNT * GAME_ENTRY_SIZE && start < end &&
        end <= game->rom.size && end - start <= GAME_MAX_SEGMENT)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "the course table has the wild block 0x%X-0x%X at ROM offset 0x%X; is this "
                      "the US Mario Kart 64?",
                      start, end, GAME_TABLE + game->number * GAME_ENTRY_SIZE + field);
}

/* The ROM offset that a field's address has in a block which is loaded as `segment`. */
static sprq_status locate(const course_game *game, int field, int block, uint32_t segment,
                          size_t *offset, sprq_error *error) {
    uint32_t address = game_field(game, field);
    *offset = (size_t)game_field(game, block) + offset_of(address);
    if (segment_of(address) != segment || *offset >= game_field(game, block + 4))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the course table has the wild address 0x%08X at ROM offset 0x%X",
                          address, GAME_TABLE + game->number * GAME_ENTRY_SIZE + field);
    return SPRQ_OK;
}

/* A packed vertex has no alpha, and keeps its flags in the two low bits of its red and its green.
 */
static sprq_status unpack_vertices(const sprqi_builder *packed, size_t count,
                                   sprqi_builder *vertices, sprq_error *error) {
    enum { PACKED_SIZE = 14, SIZE = 16 };
    if (count > packed->size / PACKED_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the table counts %zu, but the stream holds %zu",
                          count, packed->size / PACKED_SIZE);
    uint8_t *to = sprqi_builder_extend(vertices, count * SIZE);
    for (size_t i = 0; to && i < count; i++, to += SIZE) {
        const uint8_t *from = packed->data + i * PACKED_SIZE, *colour = from + 10;
        memcpy(to, from, 6);
        sprqi_store_be16(to + 6, (colour[0] & 3) | (colour[1] & 3) << 2);
        memcpy(to + 8, from + 6, 4);
        memcpy(to + 12, (uint8_t[]){colour[0] & 0xFC, colour[1] & 0xFC, colour[2], 0xFF}, 4);
    }
    return SPRQ_OK;
}

static sprq_status load_vertices(course_game *game, sprq_error *error) {
    size_t start;
    SPRQI_TRY(locate(game, ENTRY_VERTICES, ENTRY_GEOMETRY, SEGMENT_ROM, &start, error));
    sprqi_builder packed = {0};
    sprq_status status =
        sprqi_game_decompress(game, start, game_field(game, ENTRY_GEOMETRY + 4), &packed, error);
    if (status == SPRQ_OK)
        status = unpack_vertices(&packed, game_field(game, ENTRY_VERTEX_COUNT),
                                 &game->segments[SEGMENT_VERTICES], error);
    sprqi_free(packed.data);
    return sprqi_error_at(error, status, "the vertices");
}

static sprq_status load_geometry(course_game *game, sprq_error *error) {
    size_t start, end = game_field(game, ENTRY_GEOMETRY + 4);
    SPRQI_TRY(locate(game, ENTRY_BYTECODE, ENTRY_GEOMETRY, SEGMENT_ROM, &start, error));
    sprq_status status = sprqi_bytecode_unpack(sprqi_bytes(game->rom.data + start, end - start),
                                               &game->segments[SEGMENT_GEOMETRY], error);
    return sprqi_error_at(error, status, "the bytecode from ROM offset 0x%zX", start);
}

static sprq_status load_texture(course_game *game, const uint8_t *row, sprq_error *error) {
    sprqi_builder *textures = &game->segments[SEGMENT_TEXTURES];
    uint32_t pointer = sprqi_load_be32(row), size = sprqi_load_be32(row + 8);
    size_t before = textures->size;
    if (segment_of(pointer) != SEGMENT_ROM)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "its pointer, 0x%08X, is wild", pointer);
    SPRQI_TRY(
        sprqi_game_decompress(game, GAME_TEXTURES + offset_of(pointer), SIZE_MAX, textures, error));
    /* The game places it by the list's size, whatever its stream holds. */
    if (size == 0 || size % 64 != 0 || size > textures->size - before)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it is listed with 0x%X bytes, and has 0x%zX",
                          size, textures->size - before);
    textures->size = before + size;
    return SPRQ_OK;
}

static sprq_status load_textures(course_game *game, sprq_error *error) {
    size_t start, end = game_field(game, ENTRY_TABLES + 4);
    SPRQI_TRY(locate(game, ENTRY_TEXTURE_LIST, ENTRY_TABLES, SEGMENT_TABLES, &start, error));
    for (size_t at = start; at + GAME_TEXTURE_ROW_SIZE <= end; at += GAME_TEXTURE_ROW_SIZE) {
        if (sprqi_load_be32(game->rom.data + at) == 0)
            return SPRQ_OK;
        if (game->texture_count == GAME_MOST_TEXTURES)
            break;
        SPRQI_TRY(sprqi_error_at(error, load_texture(game, game->rom.data + at, error),
                                 "the texture listed at ROM offset 0x%zX", at));
        game->texture_count++;
    }
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "the texture list at ROM offset 0x%zX does not end within its block, or "
                      "within %d rows",
                      start, GAME_MOST_TEXTURES);
}

bool sprqi_game_has_stream(const course_game *game, size_t offset) {
    return offset + 4 <= game->rom.size && memcmp(game->rom.data + offset, "MIO0", 4) == 0;
}

static sprq_status load_segments(course_game *game, sprq_error *error) {
    for (int field = ENTRY_DATA; field <= ENTRY_TABLES; field += 8)
        SPRQI_TRY(check_block(game, field, error));
    SPRQI_TRY(sprqi_game_decompress(game, game_field(game, ENTRY_DATA),
                                    game_field(game, ENTRY_DATA + 4), &game->segments[SEGMENT_DATA],
                                    error));
    uint32_t tables = game_field(game, ENTRY_TABLES);
    sprqi_builder_append(&game->segments[SEGMENT_TABLES], game->rom.data + tables,
                         game_field(game, ENTRY_TABLES + 4) - tables);
    SPRQI_TRY(load_vertices(game, error));
    SPRQI_TRY(load_geometry(game, error));
    SPRQI_TRY(load_textures(game, error));
    /* No table points to this one, so a hack may have moved it. Only one palette comes from it. */
    if (sprqi_game_has_stream(game, GAME_CODE_END))
        SPRQI_TRY(sprqi_game_decompress(game, GAME_CODE_END, SIZE_MAX,
                                        &game->segments[SEGMENT_COMMON], error));
    SPRQI_TRY(sprq_segments_create(&game->original, error));
    for (int number = 0; number < (int)SPRQI_COUNT(game->segments); number++) {
        const sprqi_builder *segment = &game->segments[number];
        if (segment->failed)
            return SPRQI_NO_MEMORY(error);
        if (segment->data)
            SPRQI_TRY(sprq_segments_set(game->original, number,
                                        sprqi_bytes(segment->data, segment->size), error));
    }
    return SPRQ_OK;
}

sprq_status sprqi_game_load(course_game *game, sprq_bytes rom, int number, sprq_error *error) {
    game->number = number;
    SPRQI_TRY(sprq_rom_inspect(rom, &game->info, error));
    if (strncmp(game->info.code, "NKT", 3) == 0 && game->info.code[3] != 'E')
        return SPRQI_FAIL(
            error, SPRQ_ERROR_UNSUPPORTED,
            "this is release %s of Mario Kart 64, and only the US one, NKTE, is known",
            game->info.code);
    if (rom.size < GAME_CODE_END)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the ROM ends at 0x%zX, too soon to be Mario Kart 64", rom.size);
    sprqi_builder_append(&game->rom, rom.data, rom.size);
    if (game->rom.failed)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprq_rom_reorder(sprqi_buffer(game->rom.data, rom.size), SPRQ_ROM_Z64, error));
    return sprqi_error_at(error, load_segments(game, error), "%s", course_names[number]);
}

void sprqi_game_release(course_game *game) {
    sprqi_free(game->rom.data);
    for (size_t number = 0; number < SPRQI_COUNT(game->segments); number++)
        sprqi_free(game->segments[number].data);
    sprq_segments_destroy(game->original);
}

sprq_status sprq_course_segments(sprq_bytes rom, const char *course, sprq_segments **segments,
                                 sprq_error *error) {
    SPRQI_REQUIRE(segments, error);
    *segments = NULL;
    int number;
    SPRQI_TRY(sprqi_course_number(course, &number, error));
    course_game game = {0};
    sprq_status status = sprqi_game_load(&game, rom, number, error);
    if (status == SPRQ_OK) {
        *segments = game.original;
        game.original = NULL;
    }
    sprqi_game_release(&game);
    return status;
}

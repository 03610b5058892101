/* The constants in the game's code that a profile names. */
#include "io/course/profile.h"

static sprq_bytes code_of(const course_game *game) {
    return sprqi_bytes(game->rom.data, GAME_CODE_END);
}

static sprq_status read_site(const course_game *game, const profile_site *site,
                             sprq_mips_constant *found, sprq_error *error) {
    const sprq_mips_constant *expected = &site->expected;
    if (site->is_word) {
        /* Where a table is not as documented, the list can still be edited in its usual place. */
        uint32_t word = sprqi_load_be32(game->rom.data + expected->high);
        *found = *expected;
        if (segment_of(word) == segment_of(expected->value))
            found->value = word;
        return SPRQ_OK;
    }
    SPRQI_TRY(sprq_mips_read(code_of(game), expected->high, expected->low, found, error));
    if (found->kind != expected->kind || found->target != expected->target)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "0x%zX,0x%zX hold %s for register %d, not %s for register %d",
                          found->high, found->low, sprq_mips_kind_name(found->kind), found->target,
                          sprq_mips_kind_name(expected->kind), expected->target);
    if (!site->may_vary && found->value != expected->value)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "0x%zX,0x%zX hold 0x%08X, not 0x%08X",
                          found->high, found->low, found->value, expected->value);
    return SPRQ_OK;
}

sprq_status sprqi_site_read(const course_game *game, const profile_site *site,
                            sprq_mips_constant *found, sprq_error *error) {
    return sprqi_error_at(error, read_site(game, site, found, error), "the site \"%s\" at 0x%zX",
                          site->name, site->expected.high);
}

sprq_status sprqi_site_skip_used(const course_game *game, size_t *offset, sprq_error *error) {
    enum { MOST_TRIES = 256 };
    for (size_t users, tries = 0; tries < MOST_TRIES; tries++, *offset += 8) {
        uint32_t address = address_in(SEGMENT_DATA, *offset);
        SPRQI_TRY(sprq_mips_find(code_of(game), address, address, NULL, 0, &users, error));
        if (users == 0)
            return SPRQ_OK;
    }
    return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "code points to every place that it could move to");
}

/* Every pair of instructions that points into one segment. */
typedef struct site_pairs {
    sprq_mips_constant *items;
    size_t count;
} site_pairs;

static sprq_status find_pairs(const course_game *game, uint32_t segment, site_pairs *pairs,
                              sprq_error *error) {
    enum { USUAL_COUNT = 512 }; /* the code is scanned again only if it has more */
    uint32_t least = address_in(segment, 0), most = address_in(segment, 0xFFFFFF);
    for (size_t room = USUAL_COUNT;; room = pairs->count) {
        pairs->items = SPRQI_NEW(sprq_mips_constant, room + 1);
        if (!pairs->items)
            return SPRQI_NO_MEMORY(error);
        sprq_mips_find(code_of(game), least, most, pairs->items, room, &pairs->count, NULL);
        if (pairs->count <= room)
            return SPRQ_OK;
        sprqi_free(pairs->items);
    }
}

/* Gives the value `moved` to the pair at `site` if there is one, and to any that hold `old` if
 * `all`. The list of pairs, which has room for one more, is used up. */
static sprq_status repoint_pairs(course_game *game, site_pairs pairs,
                                 const sprq_mips_constant *site, bool all, uint32_t old,
                                 uint32_t moved, sprq_error *error) {
    size_t count = 0;
    for (size_t i = 0; all && i < pairs.count; i++)
        if (pairs.items[i].value == old)
            pairs.items[count++] = pairs.items[i];
    if (site)
        pairs.items[count++] = *site;
    for (size_t i = 0; i < count; i++)
        pairs.items[i].value = moved;
    sprq_buffer code = {game->rom.data, GAME_CODE_END};
    return sprqi_error_at(error, sprq_mips_write_all(code, pairs.items, count, error),
                          "it has grown, and cannot be moved");
}

sprq_status sprqi_site_repoint(course_game *game, const profile_list *list, uint32_t address,
                               sprq_error *error) {
    sprq_mips_constant old;
    SPRQI_TRY(sprqi_site_read(game, list->site, &old, error));
    if (list->site->is_word) {
        uint32_t word = sprqi_load_be32(game->rom.data + old.high);
        if (word != old.value)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "it has grown, but the site \"%s\" at 0x%zX holds 0x%08X, not 0x%08X",
                              list->site->name, old.high, word, old.value);
        sprqi_store_be32(game->rom.data + old.high, address);
    }
    site_pairs pairs;
    SPRQI_TRY(find_pairs(game, SEGMENT_DATA, &pairs, error));
    sprq_status status = repoint_pairs(game, pairs, list->site->is_word ? NULL : &old, list->scan,
                                       old.value, address, error);
    sprqi_free(pairs.items);
    return status;
}

static size_t find_texture(const course_game *game, site_pairs pairs, uint32_t pointer) {
    uint8_t header[MOVED_TEXTURE_HEADER];
    moved_texture_header(pointer, header);
    size_t usual = GAME_TEXTURES + offset_of(pointer);
    size_t stream = sprqi_game_has_stream(game, usual) ? usual : 0;
    for (size_t i = 0; i < pairs.count; i++) {
        size_t target = GAME_TEXTURES + offset_of(pairs.items[i].value);
        bool moved = sprqi_game_has_stream(game, target) &&
                     memcmp(game->rom.data + target - sizeof header, header, sizeof header) == 0;
        if (moved || target == usual)
            stream = target;
    }
    return stream;
}

sprq_status sprqi_site_find_textures(const course_game *game, const course_profile *profile,
                                     size_t *streams, sprq_error *error) {
    site_pairs pairs = {0};
    if (profile->texture_count > 0)
        SPRQI_TRY(find_pairs(game, SEGMENT_ROM, &pairs, error));
    for (size_t i = 0; i < profile->texture_count; i++)
        streams[i] = find_texture(game, pairs, profile->textures[i].pointer);
    sprqi_free(pairs.items);
    return SPRQ_OK;
}

/* The loader takes the pointer in a0 and the size in a1. This finds the `addiu a1, zero, size` of
 * the call for which `pair` makes the pointer: it lies after the delay slot of the call before. */
static uint8_t *find_size(const course_game *game, const sprq_mips_constant *pair) {
    enum { JAL = 3, SET_A1 = 0x2405, REACH = 8 * 4 };
    uint8_t *code = game->rom.data;
    size_t call = pair->low - 4, end = SPRQI_MIN(pair->low + REACH, (size_t)GAME_CODE_END - 4);
    while (call < end && code[call] >> 2 != JAL)
        call += 4;
    for (size_t at = call + 4; call < end && at + REACH > call && at >= 4; at -= 4) {
        if (at <= call && code[at - 4] >> 2 == JAL)
            break;
        if (sprqi_load_be16(code + at) == SET_A1)
            return code + at + 2;
    }
    return NULL;
}

static sprq_status resize_loads(course_game *game, site_pairs pairs, uint32_t old, size_t size,
                                sprq_error *error) {
    size_t calls = 0;
    for (const sprq_mips_constant *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        if (pair->value != old)
            continue;
        uint8_t *immediate = find_size(game, pair);
        if (!immediate || size > INT16_MAX)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "it has grown, but the code at 0x%zX that loads it cannot be given a "
                              "new size",
                              pair->low);
        sprqi_store_be16(immediate, (unsigned)size);
        calls++;
    }
    return calls > 0 ? SPRQ_OK
                     : SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                  "it has grown, but no code has its pointer, 0x%08X", old);
}

sprq_status sprqi_site_repoint_texture(course_game *game, uint32_t old, uint32_t pointer,
                                       size_t size, sprq_error *error) {
    site_pairs pairs;
    SPRQI_TRY(find_pairs(game, SEGMENT_ROM, &pairs, error));
    sprq_status status = resize_loads(game, pairs, old, size, error);
    if (status == SPRQ_OK)
        status = repoint_pairs(game, pairs, NULL, true, old, pointer, error);
    sprqi_free(pairs.items);
    return status;
}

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

size_t sprqi_site_unused_offset(const course_game *game, size_t offset) {
    for (size_t users;; offset += 8) {
        uint32_t address = address_in(SEGMENT_DATA, offset);
        sprq_mips_find(code_of(game), address, address, NULL, 0, &users, NULL);
        if (users == 0)
            return offset;
    }
}

/* `pairs` are all the pointers into the segment, so that it shows if another one's lui changes. */
static sprq_status repoint_pairs(course_game *game, const sprq_mips_constant *old, uint32_t address,
                                 const sprq_mips_constant *pairs, size_t count, sprq_error *error) {
    sprq_buffer code = {game->rom.data, GAME_CODE_END};
    SPRQI_TRY(sprq_mips_write(code, old->high, old->low, address, error));
    for (const sprq_mips_constant *pair = pairs; pair < pairs + count; pair++)
        if (pair->value == old->value)
            SPRQI_TRY(sprq_mips_write(code, pair->high, pair->low, address, error));
    for (const sprq_mips_constant *pair = pairs; pair < pairs + count; pair++) {
        sprq_mips_constant now;
        SPRQI_TRY(sprq_mips_read(code_of(game), pair->high, pair->low, &now, error));
        if (now.value != (pair->value == old->value ? address : pair->value))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the lui at 0x%zX also serves another pointer, at 0x%zX", pair->high,
                              pair->low);
    }
    return SPRQ_OK;
}

sprq_status sprqi_site_repoint(course_game *game, const profile_site *site, uint32_t address,
                               sprq_error *error) {
    sprq_mips_constant old;
    SPRQI_TRY(sprqi_site_read(game, site, &old, error));
    if (site->is_word) {
        uint32_t word = sprqi_load_be32(game->rom.data + old.high);
        if (word != old.value)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "it has grown, but the site \"%s\" at 0x%zX holds 0x%08X, not 0x%08X",
                              site->name, old.high, word, old.value);
        sprqi_store_be32(game->rom.data + old.high, address);
        return SPRQ_OK;
    }
    uint32_t least = address_in(SEGMENT_DATA, 0), most = address_in(SEGMENT_DATA, 0xFFFFFF);
    size_t count;
    SPRQI_TRY(sprq_mips_find(code_of(game), least, most, NULL, 0, &count, error));
    sprq_mips_constant *pairs = SPRQI_NEW(sprq_mips_constant, count);
    sprq_status status =
        pairs ? sprq_mips_find(code_of(game), least, most, pairs, count, &count, error)
              : SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK)
        status = repoint_pairs(game, &old, address, pairs, count, error);
    sprqi_free(pairs);
    return status;
}

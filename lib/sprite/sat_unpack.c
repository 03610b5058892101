/* From a console's table to a list of sprites. */
#include "base/error.h"
#include "sprite/sat_quirks.h"

/* A sprite is written as two 64-bit words and its object, which is three stores and not eleven.
 * This gives a member's value in its place in one of those words. */
#define SAT_MEMBER(member, value)                                                                  \
    sat_in_word(offsetof(sprq_sprite, member) % 8, sizeof(((sprq_sprite *)0)->member), value)

SPRQI_INLINE uint64_t sat_in_word(size_t offset, size_t size, int value) {
    uint64_t bits = size == 1 ? (uint8_t)value : (uint16_t)value;
    return bits << 8 * (sprqi_host_is_big_endian() ? 8 - offset - size : offset);
}

static_assert(offsetof(sprq_sprite, tile) == 8 && offsetof(sprq_sprite, object) == 16,
              "a sprite's second word starts with its tile");

SPRQI_INLINE int sat_decode_x(sprq_system system, const sprqi_sat_rules *rules,
                              const sprqi_sat_entry *entry) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int x = sprqi_sat_get(entry, layout->x_high) << 8 | sprqi_sat_get(entry, layout->x);
    if (sprqi_sat_wraps_x(system))
        return x - 2 * (x & 256);
    return x - (sprqi_sat_is_sms(system) ? rules->x_bias : layout->x_bias);
}

/* A sprite that passes line 255 shows at the top. The SNES alone shows it at the bottom too. */
SPRQI_INLINE int sat_decode_y(sprq_system system, const sprqi_sat_rules *rules,
                              const sprqi_sat_entry *entry, int rows) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int y = sprqi_sat_get(entry, layout->y) - layout->y_bias;
    bool at_top = y >= rules->height || (system == SPRQ_SYSTEM_GBA && y + rows > 256);
    return sprqi_sat_wraps_y(system) && at_top ? y - 256 : y;
}

/* Writes all but the object, if the entry is on a line of the screen, and says whether it is. */
SPRQI_INLINE bool sat_decode(sprq_system system, const sprqi_sat_rules *rules,
                             const sprqi_sat_entry *entry, sprq_sprite *sprite) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int cells = sprqi_sat_cells(layout, entry, rules->size_mode);
    int width = (cells >> 4) * 8, height = (cells & 15) * 8, columns = width, rows = height;
    int flags = sprqi_sat_flips(layout, entry), matrix = 0;
    if (system == SPRQ_SYSTEM_GBA) {
        flags |= sprqi_sat_get(entry, sprqi_sat_gba_flags) << SPRQI_SAT_GBA_FIRST_FLAG;
        if (cells == 0 || (flags & (SPRQ_SPRITE_AFFINE | SPRQ_SPRITE_DOUBLE)) == SPRQ_SPRITE_DOUBLE)
            return false; /* a shape that is not defined, or SPRQI_SAT_GBA_HIDDEN */
        if (SPRQI_UNLIKELY(flags & SPRQ_SPRITE_AFFINE)) {
            flags &= ~SPRQI_SAT_FLIPS;
            matrix = sprqi_sat_get(entry, sprqi_sat_gba_matrix);
            if (flags & SPRQ_SPRITE_DOUBLE)
                columns *= 2, rows *= 2;
        }
    }
    int x = sat_decode_x(system, rules, entry), y = sat_decode_y(system, rules, entry, rows);
    if (sprqi_sat_is_on_no_line(rules, y, y + rows))
        return false;
    if (SPRQI_UNLIKELY(
            sprqi_sat_is_beside(rules, x, x + columns) ||
            (system == SPRQ_SYSTEM_SNES && sprqi_sat_is_past_y_range(rules, y, y + rows))))
        flags |= SPRQ_SPRITE_KEEP;
    if (sprqi_sat_flips_halves(system, width, height, flags))
        flags |= SPRQ_SPRITE_FLIP_HALVES;

    uint64_t box =
        SAT_MEMBER(x, x) | SAT_MEMBER(y, y) | SAT_MEMBER(width, width) | SAT_MEMBER(height, height);
    uint64_t attributes = SAT_MEMBER(tile, sprqi_sat_tile(system, rules->size_mode, entry)) |
                          SAT_MEMBER(flags, flags) | SAT_MEMBER(matrix, matrix) |
                          SAT_MEMBER(palette, sprqi_sat_get(entry, layout->palette)) |
                          SAT_MEMBER(priority, sprqi_sat_get(entry, layout->priority));
    memcpy(sprite, &box, sizeof box);
    memcpy((uint8_t *)sprite + sizeof box, &attributes, sizeof attributes);
    return true;
}

#undef SAT_MEMBER

SPRQI_INLINE size_t sat_unpack(sprq_system system, sprqi_sat_rules rules, const uint8_t *table,
                               sprq_sprite *sprites) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    sprq_sprite *sprite = sprites;
    for (int step = 0, link = 0; step < rules.entries; step++) {
        int index = system == SPRQ_SYSTEM_JCAP ? rules.entries - 1 - step
                    : layout->link.bits        ? link
                                               : step;
        sprqi_sat_entry entry = sprqi_sat_load(layout, table, index);
        if (sprqi_sat_has_terminator(system, &rules) &&
            sprqi_sat_get(&entry, layout->y) == SPRQI_SAT_SMS_END)
            break;
        if (sat_decode(system, &rules, &entry, sprite))
            sprite++->object = (uint32_t)index;
        link = sprqi_sat_get(&entry, layout->link);
        if (layout->link.bits && (link == 0 || link >= rules.entries))
            break;
    }
    return (size_t)(sprite - sprites);
}

static size_t sat_unpack_any(const sprqi_sat_rules *rules, const uint8_t *table,
                             sprq_sprite *sprites) {
    SPRQI_SAT_RETURN_FOR(rules->system, sat_unpack, *rules, table, sprites);
}

sprq_status sprq_sat_unpack(const sprq_sat_desc *desc, sprq_bytes table, sprq_sprite *sprites,
                            size_t capacity, size_t *count, sprq_error *error) {
    sprqi_sat_rules rules;
    sprq_sprite found[SPRQ_SAT_MAX_SPRITES];
    SPRQI_REQUIRE(sprites, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, rules.size, error));
    bool surely_fits = capacity >= (size_t)rules.entries;
    size_t total =
        sat_unpack_any(&rules, (const uint8_t *)table.data, surely_fits ? sprites : found);
    *count = SPRQI_MIN(total, capacity);
    if (!surely_fits)
        memcpy(sprites, found, *count * sizeof *found);
    if (total > capacity)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the table holds %zu sprites, but the capacity is %zu", total, capacity);
    return SPRQ_OK;
}

/* From a console's table to a list of sprites. */
#include "base/error.h"
#include "sprite/sat_quirks.h"

/* A sprite is written as two 64-bit words and its object, which is three stores and not eleven.
 * This puts a value, which must fit, in a member's place in one of those words. */
#define SAT_MEMBER(member, value)                                                                  \
    sat_in_word(offsetof(sprq_sprite, member) % 8, sizeof(((sprq_sprite *)0)->member), value)

SPRQI_INLINE uint64_t sat_in_word(size_t offset, size_t size, int value) {
    return (uint64_t)(unsigned)value
           << 8 * (sprqi_host_is_big_endian() ? 8 - offset - size : offset);
}

static_assert(offsetof(sprq_sprite, tile) == 8 && offsetof(sprq_sprite, object) == 16,
              "a sprite's second word starts with its tile");

/* A field in a member's place. This takes one shift, where getting it first would take two. */
#define SAT_FIELD(member, field)                                                                   \
    sat_move_field(entry, layout->field, sprqi_lowest_bit(SAT_MEMBER(member, 1)))

SPRQI_INLINE uint64_t sat_move_field(const sprqi_sat_entry *entry, sprqi_sat_field field, int to) {
    uint64_t bits = entry->units[field.unit] & ((1U << field.bits) - 1) << field.shift;
    return to >= field.shift ? bits << (to - field.shift) : bits >> (field.shift - to);
}

/* Writes all but the object, if the entry is on a line of the screen, and says whether it is. A
 * sprite whose corner is on the screen passes with one test each way. */
SPRQI_INLINE bool sat_decode(sprq_system system, const sprqi_sat_rules *rules,
                             const sprqi_sat_entry *entry, int cells, uint64_t box,
                             sprq_sprite *sprite) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int width = (cells >> 4) * 8, height = (cells & 15) * 8, scale = 1;
    int flags = sprqi_sat_flips(layout, entry);
    uint64_t attributes = 0;
    if (system == SPRQ_SYSTEM_GBA) {
        flags |= sprqi_sat_get(entry, sprqi_sat_gba_flags) << SPRQI_SAT_GBA_FIRST_FLAG;
        if (cells == 0)
            return false;
        if (SPRQI_UNLIKELY(flags & (SPRQ_SPRITE_AFFINE | SPRQ_SPRITE_DOUBLE))) {
            if (!(flags & SPRQ_SPRITE_AFFINE)) /* SPRQI_SAT_GBA_HIDDEN */
                return false;
            flags &= ~SPRQI_SAT_FLIPS;
            attributes = SAT_MEMBER(matrix, sprqi_sat_get(entry, sprqi_sat_gba_matrix));
            scale = flags & SPRQ_SPRITE_DOUBLE ? 2 : 1;
        }
    }
    if (SPRQI_UNLIKELY(sprqi_sat_flips_halves(system, width, height, flags)))
        flags |= SPRQ_SPRITE_FLIP_HALVES;

    int y = sprqi_sat_get(entry, layout->y) - layout->y_bias, rows = height * scale;
    if (SPRQI_UNLIKELY((unsigned)y >= (unsigned)rules->height ||
                       (sprqi_sat_wraps_x(system) && y + rows > 256))) {
        /* Rows past line 255 show at the top. The SNES alone shows the others at the bottom too. */
        if (sprqi_sat_wraps_y(system) && (y >= rules->height || system == SPRQ_SYSTEM_GBA))
            y -= 256;
        if (sprqi_sat_is_on_no_line(rules, y, y + rows))
            return false;
        if (sprqi_sat_is_past_y_range(rules, y, y + rows))
            flags |= SPRQ_SPRITE_KEEP;
        y &= 0xFFFF;
    }

    int x = sprqi_sat_get(entry, layout->x_high) << 8 | sprqi_sat_get(entry, layout->x);
    x -= sprqi_sat_is_sms(system) ? rules->x_bias : layout->x_bias;
    if (SPRQI_UNLIKELY((unsigned)x >= (unsigned)rules->width)) {
        if (sprqi_sat_wraps_x(system) && x >= 256)
            x -= 512;
        if (sprqi_sat_is_beside(rules, x, x + width * scale))
            flags |= SPRQ_SPRITE_KEEP;
        x &= 0xFFFF;
    }

    box |= SAT_MEMBER(x, x) | SAT_MEMBER(y, y);
    attributes |= SAT_MEMBER(tile, sprqi_sat_tile(system, rules->size_mode, entry)) |
                  SAT_MEMBER(flags, flags) | SAT_FIELD(palette, palette) |
                  SAT_FIELD(priority, priority);
    memcpy(sprite, &box, sizeof box);
    memcpy((uint8_t *)sprite + sizeof box, &attributes, sizeof attributes);
    return true;
}

/* How many entries come before the one that ends a Master System's list. */
SPRQI_INLINE size_t sat_list_length(sprq_system system, const sprqi_sat_rules *rules,
                                    const uint8_t *table) {
    size_t entries = (size_t)rules->entries;
    const void *end =
        sprqi_sat_has_terminator(system, rules) ? memchr(table, SPRQI_SAT_SMS_END, entries) : NULL;
    return end ? (size_t)((const uint8_t *)end - table) : entries;
}

SPRQI_INLINE size_t sat_unpack_in_mode(sprq_system system, sprqi_sat_rules rules, int size_mode,
                                       const uint8_t *table, sprq_sprite *sprites) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    sprq_sprite *sprite = sprites;
    rules.size_mode = size_mode;
    size_t codes = (size_t)1 << (layout->width.bits + layout->height.bits);
    const uint8_t *sizes = layout->sizes + (size_t)size_mode * codes;
    uint64_t boxes[SPRQI_COUNT(layout->sizes)]; /* a sprite's first word, but for its position */
    SPRQI_UNROLL
    for (size_t code = 0; code < codes; code++)
        boxes[code] =
            SAT_MEMBER(width, (sizes[code] >> 4) * 8) | SAT_MEMBER(height, (sizes[code] & 15) * 8);
    size_t length = sat_list_length(system, &rules, table);
    for (size_t step = 0, link = 0; step < length; step++) {
        size_t index = system == SPRQ_SYSTEM_JCAP ? length - 1 - step
                       : layout->link.bits        ? link
                                                  : step;
        sprqi_sat_entry entry = sprqi_sat_load(layout, table, index);
        size_t code = (size_t)sprqi_sat_size_code(layout, &entry);
        if (sat_decode(system, &rules, &entry, sizes[code], boxes[code], sprite))
            sprite++->object = (uint32_t)index;
        link = (size_t)sprqi_sat_get(&entry, layout->link);
        if (layout->link.bits && (link == 0 || link >= length))
            break;
    }
    return (size_t)(sprite - sprites);
}

#undef SAT_FIELD
#undef SAT_MEMBER

/* The two usual size modes get loops of their own, in which the sizes are constants. */
SPRQI_INLINE sprq_status sat_unpack(sprq_system system, const sprq_sat_desc *desc, sprq_bytes table,
                                    sprq_sprite *sprites, size_t *count, sprq_error *error) {
    sprqi_sat_rules rules;
    sprqi_sat_rules_set(system, desc, &rules);
    const uint8_t *bytes = (const uint8_t *)table.data;
    int last_mode = sprqi_systems[system].sprites.last_size_mode;
    if (!bytes || table.size < rules.size)
        return sprqi_check_size("table", bytes, table.size, rules.size, error);
    if (last_mode == 0 || rules.size_mode == 0)
        *count = sat_unpack_in_mode(system, rules, 0, bytes, sprites);
    else if (last_mode == 1 || rules.size_mode == 1)
        *count = sat_unpack_in_mode(system, rules, 1, bytes, sprites);
    else
        *count = sat_unpack_in_mode(system, rules, rules.size_mode, bytes, sprites);
    return SPRQ_OK;
}

/* `sprites` has room for every entry. */
static sprq_status sat_unpack_any(const sprq_sat_desc *desc, sprq_bytes table, sprq_sprite *sprites,
                                  size_t *count, sprq_error *error) {
    SPRQI_SAT_RETURN_FOR(desc->system, sat_unpack, desc, table, sprites, count, error);
}

sprq_status sprq_sat_unpack(const sprq_sat_desc *desc, sprq_bytes table, sprq_sprite *sprites,
                            size_t capacity, size_t *count, sprq_error *error) {
    sprq_sat_desc room;
    SPRQI_REQUIRE(sprites, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_sat_desc_check(&desc, &room, error));
    if (capacity >= sprqi_systems[desc->system].sat.entries)
        return sat_unpack_any(desc, table, sprites, count, error);

    sprq_sprite found[SPRQ_SAT_MAX_SPRITES];
    size_t total = 0;
    SPRQI_TRY(sat_unpack_any(desc, table, found, &total, error));
    *count = SPRQI_MIN(total, capacity);
    memcpy(sprites, found, *count * sizeof *found);
    if (total > capacity)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the table holds %zu sprites, but the capacity is %zu", total, capacity);
    return SPRQ_OK;
}

/* From a console's table to a list of sprites. */
#include "base/error.h"
#include "sprite/sat_quirks.h"

SPRQI_INLINE void sat_decode_position(sprq_system system, const sprqi_sat_rules *rules,
                                      const sprqi_sat_entry *entry, sprq_sprite *sprite) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int x = (sprqi_sat_get(entry, layout->x_high) << 8 | sprqi_sat_get(entry, layout->x));
    int y = sprqi_sat_get(entry, layout->y) - layout->y_bias;
    if (sprqi_sat_wraps_x(system) && x >= 256)
        x -= 512;
    /* The SNES alone shows a sprite at both the bottom and the top. */
    bool past_end = y + sprqi_sat_extent(system, sprite, sprite->height) > 256;
    if (sprqi_sat_wraps_y(system) &&
        (y >= rules->height || (past_end && system != SPRQ_SYSTEM_SNES)))
        y -= 256;
    sprite->x = (int16_t)(x - rules->x_bias);
    sprite->y = (int16_t)y;
}

/* Says whether the entry is on a line of the screen. */
SPRQI_INLINE bool sat_decode(sprq_system system, const sprqi_sat_rules *rules,
                             const sprqi_sat_entry *entry, sprq_sprite *sprite) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int cells = sprqi_sat_cells(layout, entry, rules->size_mode);
    int flags = sprqi_sat_flips(layout, entry);
    memset(sprite, 0, sizeof *sprite);
    if (system == SPRQ_SYSTEM_GBA) {
        flags |= sprqi_sat_get(entry, sprqi_sat_gba_flags) << SPRQI_SAT_GBA_FIRST_FLAG;
        if (flags & SPRQ_SPRITE_AFFINE) {
            flags &= ~SPRQI_SAT_FLIPS;
            sprite->matrix = (uint8_t)sprqi_sat_get(entry, sprqi_sat_gba_matrix);
        } else if (entry->units[0] & SPRQI_SAT_GBA_HIDDEN)
            return false;
    }
    sprite->width = (uint16_t)((cells >> 4) * 8);
    sprite->height = (uint16_t)((cells & 15) * 8);
    sprite->tile = (uint16_t)sprqi_sat_tile(system, rules->size_mode, entry);
    sprite->flags = (uint16_t)flags;
    if (sprqi_sat_flips_halves(system, sprite))
        sprite->flags |= SPRQ_SPRITE_FLIP_HALVES;
    sprite->palette = (uint8_t)sprqi_sat_get(entry, layout->palette);
    sprite->priority = (uint8_t)sprqi_sat_get(entry, layout->priority);
    sat_decode_position(system, rules, entry, sprite);
    if (sprqi_sat_place_of(system, rules, sprite) == SPRQI_SAT_SHOWN)
        return cells != 0;
    sprite->flags |= SPRQ_SPRITE_KEEP;
    return cells != 0 && sprqi_sat_place_of(system, rules, sprite) == SPRQI_SAT_SHOWN;
}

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
    size_t total = sat_unpack_any(&rules, (const uint8_t *)table.data, found);
    *count = SPRQI_MIN(total, capacity);
    memcpy(sprites, found, *count * sizeof *found);
    if (total > capacity)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the table holds %zu sprites, but the capacity is %zu", total, capacity);
    return SPRQ_OK;
}

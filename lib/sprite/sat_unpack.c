/* From a console's table to a list of sprites. */
#include "base/error.h"
#include "sprite/sat_quirks.h"

static void sat_decode_position(const sprqi_sat_rules *rules, const sprqi_sat_entry *entry,
                                sprq_sprite *sprite) {
    sprq_system system = rules->system;
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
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
static bool sat_decode(const sprqi_sat_rules *rules, const sprqi_sat_entry *entry,
                       sprq_sprite *sprite) {
    sprq_system system = rules->system;
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    int cells = sprqi_sat_cells(layout, entry, rules->size_mode);
    int tile = sprqi_sat_get(entry, layout->bank) << 8 | sprqi_sat_get(entry, layout->tile);
    int flags = sprqi_sat_get(entry, layout->flip_y) << 1 | sprqi_sat_get(entry, layout->flip_x);
    memset(sprite, 0, sizeof *sprite);
    if (sprqi_sat_is_tall_nes(system, rules->size_mode))
        tile |= (tile & 1) << 8;
    if (system == SPRQ_SYSTEM_GBA) {
        flags |= (int)(entry->units[0] >> SPRQI_SAT_GBA_FLAG_SHIFT & SPRQI_SAT_GBA_FLAGS);
        if (flags & SPRQ_SPRITE_AFFINE) {
            flags &= ~SPRQI_SAT_FLIPS;
            sprite->matrix = (uint8_t)sprqi_sat_get(entry, sprqi_sat_gba_matrix);
        } else if (entry->units[0] & SPRQI_SAT_GBA_HIDDEN)
            return false;
    }
    sprite->width = (uint16_t)((cells >> 4) * 8);
    sprite->height = (uint16_t)((cells & 15) * 8);
    sprite->tile = (uint16_t)(tile & ~sprqi_sat_ignored_tile_bits(system, rules->size_mode, cells));
    sprite->flags = (uint16_t)flags;
    sprite->palette = (uint8_t)sprqi_sat_get(entry, layout->palette);
    sprite->priority = (uint8_t)sprqi_sat_get(entry, layout->priority);
    sat_decode_position(rules, entry, sprite);
    if (sprqi_sat_place_of(system, rules, sprite) != SPRQI_SAT_SHOWN)
        sprite->flags |= SPRQ_SPRITE_KEEP;
    return cells != 0 && sprqi_sat_place_of(system, rules, sprite) == SPRQI_SAT_SHOWN;
}

sprq_status sprq_sat_unpack(const sprq_sat_desc *desc, sprq_bytes table, sprq_sprite *sprites,
                            size_t capacity, size_t *count, sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(sprites, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, rules.size, error));

    const sprqi_sat_layout *layout = &sprqi_sat_layouts[rules.system];
    *count = 0;
    for (int step = 0, link = 0; step < rules.entries; step++) {
        int index = rules.system == SPRQ_SYSTEM_JCAP ? rules.entries - 1 - step
                    : layout->link.bits              ? link
                                                     : step;
        sprqi_sat_entry entry = sprqi_sat_load(layout, (const uint8_t *)table.data, index);
        if (sprqi_sat_has_terminator(&rules) &&
            sprqi_sat_get(&entry, layout->y) == SPRQI_SAT_SMS_END)
            break;
        sprq_sprite sprite;
        if (sat_decode(&rules, &entry, &sprite)) {
            if (*count == capacity)
                return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                                  "the table holds more than %zu sprites, the capacity", capacity);
            sprite.object = (uint32_t)index;
            sprites[(*count)++] = sprite;
        }
        link = sprqi_sat_get(&entry, layout->link);
        if (layout->link.bits && (link == 0 || link >= rules.entries))
            break;
    }
    return SPRQ_OK;
}

/* From a list of sprites to a console's table. */
#include "base/error.h"
#include "sprite/sat_quirks.h"

enum { SAT_LARGEST_CELLS = 0x88 };

typedef struct sat_packer {
    sprqi_sat_rules rules;
    uint8_t size_codes[SAT_LARGEST_CELLS + 1]; /* by cells; one more than the code, or 0 */
    const sprq_sprite *shown[SPRQ_SAT_MAX_SPRITES];
    sprq_sat_counts counts;
} sat_packer;

SPRQI_INLINE int sat_sprite_cells(const sprq_sprite *sprite) {
    return sprite->width << 1 | sprite->height >> 3;
}

SPRQI_INLINE bool sat_flags_fit(sprq_system system, int flags) {
    int allowed = SPRQ_SPRITE_PINNED | SPRQ_SPRITE_KEEP;
    if (system == SPRQ_SYSTEM_GBA && flags & SPRQ_SPRITE_AFFINE)
        allowed |= SPRQI_SAT_GBA_FLAGS;
    else if (system == SPRQ_SYSTEM_GBA)
        allowed |= SPRQI_SAT_FLIPS | (SPRQI_SAT_GBA_FLAGS & ~SPRQ_SPRITE_DOUBLE);
    else if (sprqi_sat_layouts[system].flip_x.bits)
        allowed |= SPRQI_SAT_FLIPS;
    return !(flags & ~allowed);
}

static sprq_status sat_refuse(sprq_system system, const char *field, int value, int most,
                              sprq_error *error) {
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is %d, but %s has none above %d", field, value,
                      sprq_system_name(system), most);
}

SPRQI_INLINE sprq_status sat_check_bits(sprq_system system, const char *field, int value, int bits,
                                        sprq_error *error) {
    return value >> bits ? sat_refuse(system, field, value, (1 << bits) - 1, error) : SPRQ_OK;
}

SPRQI_INLINE sprq_status sat_check_sprite(sprq_system system, const sat_packer *packer,
                                          const sprq_sprite *sprite, sprq_error *error) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    int cells = sat_sprite_cells(sprite), size_mode = packer->rules.size_mode;
    if ((sprite->width | sprite->height) & ~0x78 || cells > SAT_LARGEST_CELLS ||
        !packer->size_codes[cells])
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "size is %dx%d, which %s lacks in size mode %d",
                          sprite->width, sprite->height, sprq_system_name(system), size_mode);
    int ignored = sprqi_sat_ignored_tile_bits(system, size_mode, cells);
    if (sprite->tile & ignored)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "tile is %d, but at %dx%d %s ignores the bits $%X of a tile number",
                          sprite->tile, sprite->width, sprite->height, sprq_system_name(system),
                          ignored);
    if (!sat_flags_fit(system, sprite->flags))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "flags are $%X, which %s cannot show",
                          sprite->flags, sprq_system_name(system));
    int tile_bits =
        layout->tile.bits + layout->bank.bits + sprqi_sat_is_tall_nes(system, size_mode);
    SPRQI_TRY(sat_check_bits(system, "tile", sprite->tile, tile_bits, error));
    SPRQI_TRY(sat_check_bits(system, "palette", sprite->palette, layout->palette.bits, error));
    if (system == SPRQ_SYSTEM_GBA)
        SPRQI_TRY(
            sat_check_bits(system, "matrix", sprite->matrix, sprqi_sat_gba_matrix.bits, error));
    return sat_check_bits(system, "priority", sprite->priority, layout->priority.bits, error);
}

SPRQI_INLINE sprqi_sat_entry sat_encode(sprq_system system, const sat_packer *packer,
                                        const sprq_sprite *sprite, int link) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    sprqi_sat_entry entry = {{0, 0, 0, 0, 0}};
    int x = sprite->x + packer->rules.x_bias, tile = sprite->tile;
    int size_code = packer->size_codes[sat_sprite_cells(sprite)] - 1;
    if (sprqi_sat_is_tall_nes(system, packer->rules.size_mode))
        tile |= tile >> 8;
    sprqi_sat_put(&entry, layout->x, x);
    sprqi_sat_put(&entry, layout->x_high, x & 256 ? 1 : 0);
    sprqi_sat_put(&entry, layout->y, sprite->y + layout->y_bias);
    sprqi_sat_put(&entry, layout->tile, tile);
    sprqi_sat_put(&entry, layout->bank, tile >> layout->tile.bits);
    sprqi_sat_put(&entry, layout->palette, sprite->palette);
    sprqi_sat_put(&entry, layout->flip_x, sprite->flags);
    sprqi_sat_put(&entry, layout->flip_y, sprite->flags >> 1);
    sprqi_sat_put(&entry, layout->priority, sprite->priority);
    sprqi_sat_put(&entry, layout->width, size_code >> layout->height.bits);
    sprqi_sat_put(&entry, layout->height, size_code);
    sprqi_sat_put(&entry, layout->link, link);
    if (system == SPRQ_SYSTEM_GBA) {
        entry.units[0] |= (uint32_t)(sprite->flags & SPRQI_SAT_GBA_FLAGS)
                          << SPRQI_SAT_GBA_FLAG_SHIFT;
        if (sprite->flags & SPRQ_SPRITE_AFFINE)
            sprqi_sat_put(&entry, sprqi_sat_gba_matrix, sprite->matrix);
    }
    return entry;
}

SPRQI_INLINE sprqi_sat_entry sat_hidden_entry(sprq_system system, const sprqi_sat_rules *rules) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    sprqi_sat_entry entry = {{0, 0, 0, 0, 0}};
    if (system == SPRQ_SYSTEM_NES) {
        sprqi_sat_put(&entry, layout->y, 0xFF);
    } else if (sprqi_sat_is_sms(system)) {
        sprqi_sat_put(&entry, layout->y, sprqi_sat_has_terminator(rules) ? SPRQI_SAT_SMS_END : 223);
    } else if (system == SPRQ_SYSTEM_GBA) {
        entry.units[0] = SPRQI_SAT_GBA_HIDDEN;
    } else if (system == SPRQ_SYSTEM_SNES) {
        /* One that would wrap to the top also goes to X = -255; X = -256 would count. */
        bool wraps =
            rules->height + (sprqi_sat_cells(layout, &entry, rules->size_mode) & 15) * 8 > 256;
        sprqi_sat_put(&entry, layout->y, rules->height);
        sprqi_sat_put(&entry, layout->x, wraps);
        sprqi_sat_put(&entry, layout->x_high, wraps);
    }
    return entry;
}

/* Entries must be stored in rising order, for the high table. */
SPRQI_INLINE void sat_store(sprq_system system, uint8_t *table, int index, sprqi_sat_entry entry) {
    sprqi_sat_storage storage = sprqi_sat_layouts[system].storage;
    const uint32_t *units = entry.units;
    if (storage == SPRQI_SAT_BE_WORDS || storage == SPRQI_SAT_LE_WORDS) {
        int words = system == SPRQ_SYSTEM_GBA ? 3 : 4; /* its fourth belongs to the matrices */
        SPRQI_UNROLL
        for (int word = 0; word < words; word++)
            sprqi_store16(table + 8 * index + 2 * word, units[word], storage == SPRQI_SAT_BE_WORDS);
    } else if (storage == SPRQI_SAT_LE_LONG) {
        sprqi_store_le32(table + 4 * index, units[0]);
    } else if (storage == SPRQI_SAT_SPLIT) {
        table[index] = (uint8_t)units[0];
        sprqi_store_le16(table + 128 + 2 * index, units[2] << 8 | units[1]);
    } else {
        sprqi_store_le32(table + 4 * index,
                         units[3] << 24 | units[2] << 16 | units[1] << 8 | units[0]);
    }
    if (storage == SPRQI_SAT_HIGH_TABLE) {
        uint8_t *high = table + 512 + index / 4;
        *high = (uint8_t)((index % 4 ? *high : 0) | units[4] << index % 4 * 2);
    }
}

/* Checks every sprite, and picks those that get an entry. */
SPRQI_INLINE sprq_status sat_select(sprq_system system, sat_packer *packer,
                                    const sprq_sprite *sprites, size_t count, sprq_error *error) {
    sprq_sat_counts counts = {0, 0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        sprq_status status = sat_check_sprite(system, packer, &sprites[i], error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "sprite %zu (object %u)", i, sprites[i].object);
        sprqi_sat_place place = sprqi_sat_place_of(system, &packer->rules, &sprites[i]);
        if (place == SPRQI_SAT_OFF_SCREEN)
            counts.off_screen++;
        else if (place == SPRQI_SAT_AT_EDGE)
            counts.at_edge++;
        else if (counts.packed == (size_t)packer->rules.entries)
            counts.overflow++;
        else
            packer->shown[counts.packed++] = &sprites[i];
    }
    packer->counts = counts;
    return SPRQ_OK;
}

SPRQI_INLINE sprq_status sat_pack(sprq_system system, sat_packer *packer,
                                  const sprq_sprite *sprites, size_t count, uint8_t *table,
                                  sprq_error *error) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    int code_bits = layout->width.bits + layout->height.bits;
    memset(packer->size_codes, 0, sizeof packer->size_codes);
    for (int code = 0; code < 1 << code_bits; code++)
        packer->size_codes[layout->sizes[packer->rules.size_mode << code_bits | code]] =
            (uint8_t)(code + 1);
    packer->size_codes[0] = 0;
    SPRQI_TRY(sat_select(system, packer, sprites, count, error));

    int packed = (int)packer->counts.packed, entries = packer->rules.entries;
    for (int i = 0; i < packed; i++) {
        const sprq_sprite *sprite = packer->shown[system == SPRQ_SYSTEM_JCAP ? packed - 1 - i : i];
        sat_store(system, table, i, sat_encode(system, packer, sprite, i + 1 < packed ? i + 1 : 0));
    }
    sprqi_sat_entry hidden = sat_hidden_entry(system, &packer->rules);
    for (int i = packed; i < entries; i++)
        sat_store(system, table, i, hidden);
    return SPRQ_OK;
}

sprq_status sprq_sat_pack(const sprq_sat_desc *desc, const sprq_sprite *sprites, size_t count,
                          sprq_buffer table, sprq_sat_counts *counts, sprq_error *error) {
    sat_packer packer;
    SPRQI_TRY(sprqi_sat_rules_read(desc, &packer.rules, error));
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, packer.rules.size, error));
    if (count > 0)
        SPRQI_REQUIRE(sprites, error);

    switch (packer.rules.system) {
#define SAT_PACK_AS(system)                                                                        \
    case system:                                                                                   \
        SPRQI_TRY(sat_pack(system, &packer, sprites, count, (uint8_t *)table.data, error));        \
        break
        SAT_PACK_AS(SPRQ_SYSTEM_NES);
        SAT_PACK_AS(SPRQ_SYSTEM_GB);
        SAT_PACK_AS(SPRQ_SYSTEM_CGB);
        SAT_PACK_AS(SPRQ_SYSTEM_SMS);
        SAT_PACK_AS(SPRQ_SYSTEM_GG);
        SAT_PACK_AS(SPRQ_SYSTEM_MD);
        SAT_PACK_AS(SPRQ_SYSTEM_SNES);
        SAT_PACK_AS(SPRQ_SYSTEM_GBA);
        SAT_PACK_AS(SPRQ_SYSTEM_PCE);
    default:
        SAT_PACK_AS(SPRQ_SYSTEM_JCAP);
#undef SAT_PACK_AS
    }
    if (counts)
        *counts = packer.counts;
    return SPRQ_OK;
}

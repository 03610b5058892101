/* From a list of sprites to a console's table. */
#include "base/error.h"
#include "simd/vector.h"
#include "sprite/sat_quirks.h"

enum {
    SAT_BATCH = 64,
    SAT_SIDE_BITS = 0x38, /* that a width or height may have, less 8 */
    /* What is known of a size: its code, the bits of a tile number that it ignores, and this. */
    SAT_SIZE_EXISTS = 0x80,
    SAT_SIZE_IGNORED_SHIFT = 4
};

/* An entry's units, in the console's byte order but not yet in their places in the table. */
typedef struct sat_bytes {
    uint8_t bytes[8];
} sat_bytes;

/* The sprites of a batch, a bit each. Those in no set get an entry if there is room. */
typedef struct sat_batch {
    uint64_t off_screen, at_edge;
    uint64_t undecided; /* left to sat_decide */
} sat_batch;

typedef struct sat_packer {
    uint8_t sizes[64]; /* by sat_size_index */
    sprqi_sat_rules rules;
    sprq_sat_counts counts;
    sat_bytes entries[SPRQ_SAT_MAX_SPRITES + SAT_BATCH];
} sat_packer;

SPRQI_INLINE int sat_size_index(int width, int height) {
    return (width - 8) | (height - 8) >> 3;
}

SPRQI_INLINE void sat_list_sizes(sprq_system system, sat_packer *packer) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int code_bits = layout->width.bits + layout->height.bits;
    int codes = 1 << code_bits;
    int size_mode = system == SPRQ_SYSTEM_SNES || !code_bits ? packer->rules.size_mode : 0;
    memset(packer->sizes, 0, sizeof packer->sizes);
    SPRQI_UNROLL
    for (int code = 0; code < codes; code++) {
        int cells = layout->sizes[size_mode * codes + code];
        int ignored = sprqi_sat_ignored_tile_bits(system, size_mode, cells);
        if (cells != 0)
            packer->sizes[sat_size_index((cells >> 4) * 8, (cells & 15) * 8)] =
                (uint8_t)(SAT_SIZE_EXISTS | ignored << SAT_SIZE_IGNORED_SHIFT | code);
    }
}

SPRQI_INLINE int sat_size_of(const sat_packer *packer, const sprq_sprite *sprite) {
    bool listed = !(((sprite->width - 8) | (sprite->height - 8)) & ~SAT_SIDE_BITS);
    return listed ? packer->sizes[sat_size_index(sprite->width, sprite->height)] : 0;
}

SPRQI_INLINE int sat_allowed_flags(sprq_system system, bool affine) {
    int flags = SPRQ_SPRITE_PINNED | SPRQ_SPRITE_KEEP;
    if (system == SPRQ_SYSTEM_GBA)
        flags |= affine ? (int)SPRQI_SAT_GBA_FLAGS
                        : SPRQI_SAT_FLIPS |
                              (SPRQI_SAT_GBA_FLAGS & ~(SPRQ_SPRITE_AFFINE | SPRQ_SPRITE_DOUBLE));
    else if (sprqi_systems[system].sat.flip_x.bits)
        flags |= SPRQI_SAT_FLIPS;
    return system == SPRQ_SYSTEM_SNES ? flags | SPRQ_SPRITE_FLIP_HALVES : flags;
}

SPRQI_INLINE int sat_tile_bits(sprq_system system, int size_mode) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    return layout->tile.bits + layout->bank.bits + sprqi_sat_is_tall_nes(system, size_mode);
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
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int size = sat_size_of(packer, sprite), size_mode = packer->rules.size_mode;
    if (!size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "size is %dx%d, which %s lacks in size mode %d",
                          sprite->width, sprite->height, sprq_system_name(system), size_mode);
    int ignored = size >> SAT_SIZE_IGNORED_SHIFT & 7;
    if (sprite->tile & ignored)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "tile is %d, but at %dx%d %s ignores the bits $%X of a tile number",
                          sprite->tile, sprite->width, sprite->height, sprq_system_name(system),
                          ignored);
    if (sprite->flags & ~sat_allowed_flags(system, sprite->flags & SPRQ_SPRITE_AFFINE))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "flags are $%X, which %s cannot show",
                          sprite->flags, sprq_system_name(system));
    if (sprqi_sat_flips_halves(system, sprite) && !(sprite->flags & SPRQ_SPRITE_FLIP_HALVES))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "snes cannot flip a sprite of %dx%d vertically, but only each square "
                          "half in place; use square sprites, or a frame drawn upside down",
                          sprite->width, sprite->height);
    SPRQI_TRY(
        sat_check_bits(system, "tile", sprite->tile, sat_tile_bits(system, size_mode), error));
    SPRQI_TRY(sat_check_bits(system, "palette", sprite->palette, layout->palette.bits, error));
    if (system == SPRQ_SYSTEM_GBA)
        SPRQI_TRY(
            sat_check_bits(system, "matrix", sprite->matrix, sprqi_sat_gba_matrix.bits, error));
    return sat_check_bits(system, "priority", sprite->priority, layout->priority.bits, error);
}

SPRQI_INLINE sprqi_sat_entry sat_encode(sprq_system system, const sat_packer *packer,
                                        const sprq_sprite *sprite) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    sprqi_sat_entry entry = {{0, 0, 0, 0, 0}};
    int x = sprite->x + packer->rules.x_bias, tile = sprite->tile;
    int size_code = sat_size_of(packer, sprite);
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
    if (system == SPRQ_SYSTEM_GBA) {
        entry.units[0] |= (uint32_t)(sprite->flags & SPRQI_SAT_GBA_FLAGS)
                          << SPRQI_SAT_GBA_FLAG_SHIFT;
        if (sprite->flags & SPRQ_SPRITE_AFFINE)
            sprqi_sat_put(&entry, sprqi_sat_gba_matrix, sprite->matrix);
    }
    return entry;
}

SPRQI_INLINE sprqi_sat_entry sat_hidden_entry(sprq_system system, const sprqi_sat_rules *rules) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    sprqi_sat_entry entry = {{0, 0, 0, 0, 0}};
    if (system == SPRQ_SYSTEM_NES) {
        sprqi_sat_put(&entry, layout->y, 0xFF);
    } else if (sprqi_sat_is_sms(system)) {
        sprqi_sat_put(&entry, layout->y,
                      sprqi_sat_has_terminator(system, rules) ? SPRQI_SAT_SMS_END : 223);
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

SPRQI_INLINE bool sat_has_words(const sprqi_sat_layout *layout) {
    return layout->storage == SPRQI_SAT_BE_WORDS || layout->storage == SPRQI_SAT_LE_WORDS;
}

SPRQI_INLINE void sat_order_bytes(sprq_system system, sprqi_sat_entry entry, sat_bytes *ordered) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    const uint32_t *units = entry.units;
    if (sat_has_words(layout)) {
        SPRQI_UNROLL
        for (int word = 0; word < 4; word++)
            sprqi_store16(ordered->bytes + 2 * word, units[word],
                          layout->storage == SPRQI_SAT_BE_WORDS);
    } else {
        sprqi_store_le32(ordered->bytes,
                         units[3] << 24 | units[2] << 16 | units[1] << 8 | units[0]);
        sprqi_store_le32(ordered->bytes + 4, units[4]);
    }
}

/* Entries must be stored in rising order, for the high table. */
SPRQI_INLINE void sat_store(sprq_system system, uint8_t *table, size_t index,
                            const sat_bytes *entry) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    if (sat_has_words(layout)) {
        /* The GBA's fourth word belongs to the matrices. */
        memcpy(table + 8 * index, entry, system == SPRQ_SYSTEM_GBA ? 6 : 8);
    } else if (layout->storage == SPRQI_SAT_SPLIT) {
        table[index] = entry->bytes[0];
        memcpy(table + 128 + 2 * index, entry->bytes + 1, 2);
    } else {
        memcpy(table + 4 * index, entry, 4);
    }
    if (layout->storage == SPRQI_SAT_HIGH_TABLE) {
        uint8_t *high = table + 512 + index / 4;
        *high = (uint8_t)(*high >> 2 | entry->bytes[4] << 6);
    }
}

SPRQI_INLINE void sat_write_table(sprq_system system, const sat_packer *packer, uint8_t *table) {
    enum { MD_LINK = 3 };
    size_t packed = packer->counts.packed;
    for (size_t i = 0; i < packed; i++) {
        sat_store(system, table, i,
                  &packer->entries[system == SPRQ_SYSTEM_JCAP ? packed - 1 - i : i]);
        if (system == SPRQ_SYSTEM_MD)
            table[8 * i + MD_LINK] = (uint8_t)(i + 1);
    }
    if (system == SPRQ_SYSTEM_MD && packed > 0)
        table[8 * (packed - 1) + MD_LINK] = 0;
    sat_bytes hidden;
    sat_order_bytes(system, sat_hidden_entry(system, &packer->rules), &hidden);
    for (size_t i = packed, end = (size_t)packer->rules.entries; i < end; i++)
        sat_store(system, table, i, &hidden);
}

/* A tier checks, places and encodes what it can of up to SAT_BATCH sprites. */
static sat_batch sat_encode_batch_scalar(const sat_packer *packer, const sprq_sprite *sprites,
                                         size_t count, sat_bytes *entries) {
    (void)packer, (void)sprites, (void)count, (void)entries;
    sat_batch batch = {0, 0, UINT64_MAX};
    return batch;
}

#define SPRQI_KERNELS "sprite/sat_pack.inc"
#include "simd/each_tier.inc"

/* Does the same for one sprite, whatever it is, and explains any failure. */
SPRQI_INLINE sprq_status sat_decide(sprq_system system, const sat_packer *packer,
                                    const sprq_sprite *sprite, uint64_t bit, sat_batch *batch,
                                    sat_bytes *entry, sprq_error *error) {
    SPRQI_TRY(sat_check_sprite(system, packer, sprite, error));
    sprqi_sat_place place = sprqi_sat_place_of(system, &packer->rules, sprite);
    if (place == SPRQI_SAT_SHOWN)
        sat_order_bytes(system, sat_encode(system, packer, sprite), entry);
    else if (place == SPRQI_SAT_OFF_SCREEN)
        batch->off_screen |= bit;
    else
        batch->at_edge |= bit;
    return SPRQ_OK;
}

/* Counts a batch, and closes up its entries behind those already packed. */
static void sat_keep_shown(sat_packer *packer, sat_batch batch, uint64_t all, size_t count) {
    sprq_sat_counts *counts = &packer->counts;
    sat_bytes *entries = packer->entries + counts->packed;
    uint64_t shown = all & ~(batch.off_screen | batch.at_edge);
    if (shown != all) {
        counts->off_screen += (size_t)sprqi_count_bits(batch.off_screen & all);
        counts->at_edge += (size_t)sprqi_count_bits(batch.at_edge & all);
        for (count = 0; shown; shown &= shown - 1)
            entries[count++] = entries[sprqi_lowest_bit(shown)];
    }
    size_t kept = SPRQI_MIN(count, (size_t)packer->rules.entries - counts->packed);
    counts->packed += kept;
    counts->overflow += count - kept;
}

SPRQI_INLINE sprq_status sat_pack(sprq_system system, sat_packer *packer,
                                  const sprq_sprite *sprites, size_t count, uint8_t *table,
                                  sprq_error *error) {
    static sat_batch (*const tiers[SPRQ_TIER_COUNT])(const sat_packer *, const sprq_sprite *,
                                                     size_t, sat_bytes *) =
        SPRQI_BY_TIER(sat_encode_batch);
    sat_list_sizes(system, packer);
    for (size_t first = 0; first < count; first += SAT_BATCH) {
        size_t length = SPRQI_MIN(count - first, (size_t)SAT_BATCH);
        uint64_t all = UINT64_MAX >> (SAT_BATCH - length);
        sat_bytes *entries = packer->entries + packer->counts.packed;
        sat_batch batch = tiers[packer->rules.tier](packer, sprites + first, length, entries);
        for (uint64_t left = batch.undecided & all; left; left &= left - 1) {
            size_t i = (size_t)sprqi_lowest_bit(left);
            const sprq_sprite *sprite = &sprites[first + i];
            sprq_status status =
                sat_decide(system, packer, sprite, (uint64_t)1 << i, &batch, &entries[i], error);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "sprite %zu (object %u)", first + i,
                                      sprite->object);
        }
        sat_keep_shown(packer, batch, all, length);
    }
    sat_write_table(system, packer, table);
    return SPRQ_OK;
}

static sprq_status sat_pack_any(sat_packer *packer, const sprq_sprite *sprites, size_t count,
                                uint8_t *table, sprq_error *error) {
    SPRQI_SAT_RETURN_FOR(packer->rules.system, sat_pack, packer, sprites, count, table, error);
}

sprq_status sprq_sat_pack(const sprq_sat_desc *desc, const sprq_sprite *sprites, size_t count,
                          sprq_buffer table, sprq_sat_counts *counts, sprq_error *error) {
    sat_packer packer;
    SPRQI_TRY(sprqi_sat_rules_read(desc, &packer.rules, error));
    SPRQI_TRY(sprqi_tier_resolve(&packer.rules.tier, error));
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, packer.rules.size, error));
    if (count > 0)
        SPRQI_REQUIRE(sprites, error);
    memset(&packer.counts, 0, sizeof packer.counts);
    SPRQI_TRY(sat_pack_any(&packer, sprites, count, (uint8_t *)table.data, error));
    if (counts)
        *counts = packer.counts;
    return SPRQ_OK;
}

/* From a list of sprites to a console's table. The same code serves every console, led by its
 * layout, so that a program that packs for one console does not compile a packer for each. */
#include "base/error.h"
#include "simd/vector.h"
#include "sprite/sat_quirks.h"

enum {
    SAT_BATCH = 64,
    SAT_SIDE_BITS = 0x38, /* the bits that a width or height may have, once 8 is taken from it */
    /* A size is described by a byte: its height and width fields, the bits of a tile number that
     * it ignores, and a bit to say that the console has it. */
    SAT_SIZE_WIDTH_SHIFT = 2,
    SAT_SIZE_IGNORED_SHIFT = 4,
    SAT_SIZE_EXISTS = 0x80
};

/* The values that an entry is made of. */
enum { SAT_X, SAT_Y, SAT_TILE, SAT_FLAGS, SAT_PALETTE, SAT_PRIORITY, SAT_SIZE, SAT_VALUES };

/* An entry in the making is 64 bits: its units side by side, with the first lowest. A move puts
 * `(values[value] >> from & mask) << to` into it, and stays within one 16-bit word. */
typedef struct sat_move {
    uint16_t mask;
    uint8_t value, from, to;
} sat_move;

/* The sprites of a batch, a bit each. Those in no set get an entry if there is room. */
typedef struct sat_batch {
    uint64_t off_screen, at_edge;
    uint64_t undecided; /* left to sat_decide */
} sat_batch;

typedef struct sat_packer {
    uint8_t sizes[64]; /* by sat_size_index */
    const sprqi_sat_rules *rules;
    const sprqi_sat_layout *layout;
    int tile_bits;
    int flags; /* those that a sprite may have, unless it is affine */
    int move_count;
    sat_move moves[16];
    sprq_sat_counts counts;
    uint64_t entries[SPRQ_SAT_MAX_SPRITES + SAT_BATCH];
} sat_packer;

SPRQI_INLINE int sat_size_index(int width, int height) {
    return (width - 8) | (height - 8) >> 3;
}

static void sat_list_sizes(sat_packer *packer) {
    const sprqi_sat_layout *layout = packer->layout;
    int size_mode = packer->rules->size_mode, height_bits = layout->height.bits;
    int codes = 1 << (layout->width.bits + height_bits);
    memset(packer->sizes, 0, sizeof packer->sizes);
    for (int code = 0; code < codes; code++) {
        int cells = layout->sizes[size_mode * codes + code];
        int ignored = sprqi_sat_ignored_tile_bits(packer->rules->system, size_mode, cells);
        int width = code >> height_bits, height = code - (width << height_bits);
        if (cells != 0)
            packer->sizes[sat_size_index((cells >> 4) * 8, (cells & 15) * 8)] =
                (uint8_t)(SAT_SIZE_EXISTS | ignored << SAT_SIZE_IGNORED_SHIFT |
                          width << SAT_SIZE_WIDTH_SHIFT | height);
    }
}

static void sat_start(sat_packer *packer, const sprqi_sat_rules *rules) {
    const sprqi_sat_layout *layout = &sprqi_systems[rules->system].sat;
    packer->rules = rules;
    packer->layout = layout;
    packer->tile_bits = layout->tile.bits + layout->bank.bits +
                        sprqi_sat_is_tall_nes(rules->system, rules->size_mode);
    packer->flags = SPRQ_SPRITE_PINNED | SPRQ_SPRITE_KEEP;
    if (layout->flip_x.bits)
        packer->flags |= SPRQI_SAT_FLIPS;
    if (rules->system == SPRQ_SYSTEM_SNES)
        packer->flags |= SPRQ_SPRITE_FLIP_HALVES;
    if (rules->system == SPRQ_SYSTEM_GBA)
        packer->flags |= SPRQI_SAT_GBA_FLAGS & ~(SPRQ_SPRITE_AFFINE | SPRQ_SPRITE_DOUBLE);
    packer->move_count = 0;
    memset(&packer->counts, 0, sizeof packer->counts);
    sat_list_sizes(packer);
}

/* The bit of an entry at which a field starts. */
SPRQI_INLINE int sat_position(const sprqi_sat_layout *layout, sprqi_sat_field field) {
    bool words = layout->storage == SPRQI_SAT_BE_WORDS || layout->storage == SPRQI_SAT_LE_WORDS;
    return (field.unit << (words ? 4 : 3)) + field.shift;
}

SPRQI_INLINE sat_move *sat_add_move(sat_move *move, int value, int from, int to, int bits) {
    move->mask = (uint16_t)((1 << bits) - 1);
    move->value = (uint8_t)value;
    move->from = (uint8_t)from;
    move->to = (uint8_t)to;
    return move + 1;
}

static void sat_list_moves(sat_packer *packer) {
    static const struct {
        uint8_t field, value, from;
    } sources[] = {
        {.field = offsetof(sprqi_sat_layout, x), .value = SAT_X},
        {.field = offsetof(sprqi_sat_layout, x_high), .value = SAT_X, .from = 8},
        {.field = offsetof(sprqi_sat_layout, y), .value = SAT_Y},
        {.field = offsetof(sprqi_sat_layout, tile), .value = SAT_TILE},
        {.field = offsetof(sprqi_sat_layout, bank), .value = SAT_TILE, .from = 8},
        {.field = offsetof(sprqi_sat_layout, palette), .value = SAT_PALETTE},
        {.field = offsetof(sprqi_sat_layout, flip_x), .value = SAT_FLAGS},
        {.field = offsetof(sprqi_sat_layout, flip_y), .value = SAT_FLAGS, .from = 1},
        {.field = offsetof(sprqi_sat_layout, priority), .value = SAT_PRIORITY},
        {.field = offsetof(sprqi_sat_layout, height), .value = SAT_SIZE},
        {.field = offsetof(sprqi_sat_layout, width),
         .value = SAT_SIZE,
         .from = SAT_SIZE_WIDTH_SHIFT},
    };
    const sprqi_sat_layout *layout = packer->layout;
    sat_move *move = packer->moves;
    for (size_t i = 0; i < SPRQI_COUNT(sources); i++) {
        sprqi_sat_field field = *(const sprqi_sat_field *)((const char *)layout + sources[i].field);
        if (field.bits == 0)
            continue;
        int to = sat_position(layout, field), value = sources[i].value, from = sources[i].from;
        int room = 16 - to % 16;
        move = sat_add_move(move, value, from, to, SPRQI_MIN((int)field.bits, room));
        if (field.bits > room)
            move = sat_add_move(move, value, from + room, to + room, field.bits - room);
    }
    if (sprqi_sat_is_tall_nes(packer->rules->system, packer->rules->size_mode))
        move = sat_add_move(move, SAT_TILE, 8, sat_position(layout, layout->tile), 1);
    if (packer->rules->system == SPRQ_SYSTEM_GBA)
        move = sat_add_move(move, SAT_FLAGS, SPRQI_SAT_GBA_FIRST_FLAG,
                            sat_position(layout, sprqi_sat_gba_flags), sprqi_sat_gba_flags.bits);
    packer->move_count = (int)(move - packer->moves);
}

SPRQI_INLINE int sat_size_of(const sat_packer *packer, const sprq_sprite *sprite) {
    bool listed = !(((sprite->width - 8) | (sprite->height - 8)) & ~SAT_SIDE_BITS);
    return listed ? packer->sizes[sat_size_index(sprite->width, sprite->height)] : 0;
}

static SPRQI_NOINLINE sprq_status sat_refuse(sprq_system system, const char *field, int value,
                                             int bits, sprq_error *error) {
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is %d, but %s has none above %d", field, value,
                      sprq_system_name(system), (1 << bits) - 1);
}

static sprq_status sat_check_sprite(const sat_packer *packer, const sprq_sprite *sprite, int size,
                                    sprq_error *error) {
    const sprqi_sat_layout *layout = packer->layout;
    sprq_system system = packer->rules->system;
    if (!size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "size is %dx%d, which %s lacks in size mode %d",
                          sprite->width, sprite->height, sprq_system_name(system),
                          packer->rules->size_mode);
    int ignored = size >> SAT_SIZE_IGNORED_SHIFT & 7;
    if (sprite->tile & ignored)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "tile is %d, but at %dx%d %s ignores the bits $%X of a tile number",
                          sprite->tile, sprite->width, sprite->height, sprq_system_name(system),
                          ignored);
    int flags = packer->flags;
    if (system == SPRQ_SYSTEM_GBA && sprite->flags & SPRQ_SPRITE_AFFINE)
        flags = (flags | SPRQI_SAT_GBA_FLAGS) & ~SPRQI_SAT_FLIPS; /* the matrix takes their bits */
    if (sprite->flags & ~flags)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "flags are $%X, which %s cannot show",
                          sprite->flags, sprq_system_name(system));
    if (sprqi_sat_flips_halves(system, sprite->width, sprite->height, sprite->flags) &&
        !(sprite->flags & SPRQ_SPRITE_FLIP_HALVES))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "snes cannot flip a sprite of %dx%d vertically, but only each square "
                          "half in place; use square sprites, or a frame drawn upside down",
                          sprite->width, sprite->height);
    if (sprite->tile >> packer->tile_bits)
        return sat_refuse(system, "tile", sprite->tile, packer->tile_bits, error);
    if (sprite->palette >> layout->palette.bits)
        return sat_refuse(system, "palette", sprite->palette, layout->palette.bits, error);
    if (system == SPRQ_SYSTEM_GBA && sprite->matrix >> sprqi_sat_gba_matrix.bits)
        return sat_refuse(system, "matrix", sprite->matrix, sprqi_sat_gba_matrix.bits, error);
    if (sprite->priority >> layout->priority.bits)
        return sat_refuse(system, "priority", sprite->priority, layout->priority.bits, error);
    return SPRQ_OK;
}

static uint64_t sat_encode(const sat_packer *packer, const sprq_sprite *sprite, int size) {
    unsigned values[SAT_VALUES];
    values[SAT_X] = (unsigned)(sprite->x + packer->rules->x_bias);
    values[SAT_Y] = (unsigned)(sprite->y + packer->layout->y_bias);
    values[SAT_TILE] = sprite->tile;
    values[SAT_FLAGS] = sprite->flags;
    values[SAT_PALETTE] = sprite->palette;
    values[SAT_PRIORITY] = sprite->priority;
    values[SAT_SIZE] = (unsigned)size;
    uint64_t entry = 0;
    for (const sat_move *move = packer->moves; move < packer->moves + packer->move_count; move++)
        entry |= (uint64_t)(values[move->value] >> move->from & move->mask) << move->to;
    if (sprite->flags & SPRQ_SPRITE_AFFINE)
        entry |= (uint64_t)sprite->matrix << sat_position(packer->layout, sprqi_sat_gba_matrix);
    return entry;
}

/* A tier checks, places and encodes what it can of up to SAT_BATCH sprites, after the entries that
 * are packed already. */
static sat_batch sat_encode_batch_scalar(sat_packer *packer, const sprq_sprite *sprites,
                                         size_t count) {
    (void)packer, (void)sprites, (void)count;
    sat_batch batch = {.undecided = UINT64_MAX};
    return batch;
}

#define SPRQI_KERNELS "sprite/sat_pack.inc"
#include "simd/each_tier.inc"

/* Does the same for one sprite, whatever it is, and explains any failure. */
static sprq_status sat_decide(const sat_packer *packer, const sprq_sprite *sprite, uint64_t bit,
                              sat_batch *batch, uint64_t *entry, sprq_error *error) {
    int size = sat_size_of(packer, sprite);
    SPRQI_TRY(sat_check_sprite(packer, sprite, size, error));
    sprqi_sat_place place = sprqi_sat_place_of(packer->rules->system, packer->rules, sprite);
    if (place == SPRQI_SAT_SHOWN)
        *entry = sat_encode(packer, sprite, size);
    else if (place == SPRQI_SAT_OFF_SCREEN)
        batch->off_screen |= bit;
    else
        batch->at_edge |= bit;
    return SPRQ_OK;
}

/* Counts a batch, and closes up its entries behind those already packed. */
static void sat_keep_shown(sat_packer *packer, sat_batch batch, uint64_t all, size_t count) {
    sprq_sat_counts *counts = &packer->counts;
    uint64_t *entries = packer->entries + counts->packed;
    uint64_t shown = all & ~(batch.off_screen | batch.at_edge);
    if (shown != all) {
        counts->off_screen += (size_t)sprqi_count_bits(batch.off_screen & all);
        counts->at_edge += (size_t)sprqi_count_bits(batch.at_edge & all);
        uint64_t *next = entries;
        for (size_t i = 0; i < count; i++, shown >>= 1) {
            *next = entries[i];
            next += shown & 1;
        }
        count = (size_t)(next - entries);
    }
    size_t kept = SPRQI_MIN(count, (size_t)packer->rules->entries - counts->packed);
    counts->packed += kept;
    counts->overflow += count - kept;
}

static sprq_status sat_encode_list(sat_packer *packer, const sprq_sprite *sprites, size_t count,
                                   sprq_error *error) {
    static sat_batch (*const tiers[SPRQ_TIER_COUNT])(sat_packer *, const sprq_sprite *, size_t) =
        SPRQI_BY_TIER(sat_encode_batch);
    sprq_tier tier = packer->rules->tier;
    SPRQI_TRY(sprqi_tier_resolve(&tier, error));
    if (count > 0)
        SPRQI_REQUIRE(sprites, error);
    for (size_t first = 0; first < count; first += SAT_BATCH) {
        size_t length = SPRQI_MIN(count - first, (size_t)SAT_BATCH);
        uint64_t all = UINT64_MAX >> (SAT_BATCH - length);
        uint64_t *entries = packer->entries + packer->counts.packed;
        sat_batch batch = tiers[tier](packer, sprites + first, length);
        for (uint64_t left = batch.undecided & all; left; left &= left - 1) {
            size_t i = (size_t)sprqi_lowest_bit(left);
            const sprq_sprite *sprite = &sprites[first + i];
            sprq_status status =
                sat_decide(packer, sprite, (uint64_t)1 << i, &batch, &entries[i], error);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "sprite %zu (object %u)", first + i,
                                      sprite->object);
        }
        sat_keep_shown(packer, batch, all, length);
    }
    return SPRQ_OK;
}

/* An entry that shows nothing and counts towards no limit. On most consoles 0 is above the screen.
 */
static uint64_t sat_hidden_entry(const sprqi_sat_layout *layout, const sprqi_sat_rules *rules) {
    uint64_t entry = 0, y = 0;
    if (rules->system == SPRQ_SYSTEM_NES) {
        y = 0xFF;
    } else if (sprqi_sat_is_sms(rules->system)) {
        y = sprqi_sat_has_terminator(rules->system, rules) ? SPRQI_SAT_SMS_END : rules->height - 1;
    } else if (rules->system == SPRQ_SYSTEM_GBA) {
        entry = SPRQI_SAT_GBA_HIDDEN;
    } else if (rules->system == SPRQ_SYSTEM_SNES) {
        y = (uint64_t)rules->height;
        /* One that would wrap to the top also goes to X = -255; X = -256 would count. */
        if (rules->height + (layout->sizes[2 * rules->size_mode] & 15) * 8 > 256)
            entry = (uint64_t)1 << sat_position(layout, layout->x_high) | 1;
    }
    return entry | y << sat_position(layout, layout->y);
}

SPRQI_INLINE void sat_store_le64(uint8_t *bytes, uint64_t value) {
    if (sprqi_host_is_big_endian()) {
        sprqi_store_le32(bytes, (uint32_t)value);
        sprqi_store_le32(bytes + 4, (uint32_t)(value >> 32));
    } else {
        memcpy(bytes, &value, sizeof value);
    }
}

/* Each of the Mega Drive's entries links to the next, and a link of 0 ends the list. */
static void sat_store_linked(const uint64_t *entries, size_t count, size_t packed, uint8_t *table) {
    enum { LINK_BYTE = 3 };
    const uint64_t low_bytes = 0x00FF00FF00FF00FFU;
    for (size_t i = 0; i < packed; i++) {
        uint64_t swapped = (entries[i] & low_bytes) << 8 | (entries[i] >> 8 & low_bytes);
        swapped |= (uint64_t)(i + 1) << 8 * LINK_BYTE;
        sat_store_le64(table + 8 * i, swapped);
    }
    if (packed > 0)
        table[8 * (packed - 1) + LINK_BYTE] = 0;
    memset(table + 8 * packed, 0, 8 * (count - packed));
}

static void sat_store_table(sat_packer *packer, uint8_t *table) {
    sprq_system system = packer->rules->system;
    sprqi_sat_storage storage = packer->layout->storage;
    size_t count = (size_t)packer->rules->entries, packed = packer->counts.packed;
    uint64_t *entries = packer->entries, hidden = sat_hidden_entry(packer->layout, packer->rules);
    for (size_t i = packed; i < count; i++)
        entries[i] = hidden;
    for (size_t i = 0; system == SPRQ_SYSTEM_JCAP && i < packed / 2; i++) {
        uint64_t front = entries[i]; /* JCAP draws later entries in front */
        entries[i] = entries[packed - 1 - i];
        entries[packed - 1 - i] = front;
    }

    if (storage == SPRQI_SAT_BE_WORDS) {
        sat_store_linked(entries, count, packed, table);
    } else if (system == SPRQ_SYSTEM_GBA) { /* whose fourth word belongs to the matrices */
        for (size_t i = 0; i < count; i++) {
            uint64_t entry = entries[i];
            sprqi_store_le32(table + 8 * i, (uint32_t)entry);
            sprqi_store_le16(table + 8 * i + 4, (unsigned)(entry >> 32));
        }
    } else if (storage == SPRQI_SAT_LE_WORDS) {
        for (size_t i = 0; i < count; i++)
            sat_store_le64(table + 8 * i, entries[i]);
    } else if (storage == SPRQI_SAT_SPLIT) {
        for (size_t i = 0; i < count; i++) {
            uint64_t entry = entries[i];
            table[i] = (uint8_t)entry;
            sprqi_store_le16(table + 128 + 2 * i, (unsigned)(entry >> 8));
        }
    } else {
        for (size_t i = 0; i < count; i += 4, entries += 4) {
            SPRQI_UNROLL
            for (size_t j = 0; j < 4; j++)
                sprqi_store_le32(table + 4 * (i + j), (uint32_t)entries[j]);
            if (storage == SPRQI_SAT_HIGH_TABLE)
                table[512 + i / 4] = (uint8_t)(entries[0] >> 32 | entries[1] >> 32 << 2 |
                                               entries[2] >> 32 << 4 | entries[3] >> 32 << 6);
        }
    }
}

sprq_status sprqi_sat_check(const sprqi_sat_rules *rules, const sprq_sprite *sprites, size_t count,
                            sprq_error *error) {
    sat_packer packer;
    sat_start(&packer, rules);
    return sat_encode_list(&packer, sprites, count, error);
}

sprq_status sprq_sat_pack(const sprq_sat_desc *desc, const sprq_sprite *sprites, size_t count,
                          sprq_buffer table, sprq_sat_counts *counts, sprq_error *error) {
    sprqi_sat_rules rules;
    sat_packer packer;
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, rules.size, error));
    sat_start(&packer, &rules);
    sat_list_moves(&packer);
    SPRQI_TRY(sat_encode_list(&packer, sprites, count, error));
    sat_store_table(&packer, (uint8_t *)table.data);
    if (counts)
        *counts = packer.counts;
    return SPRQ_OK;
}

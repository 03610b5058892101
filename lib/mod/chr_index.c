/* Finding the first override that fits a transfer, as quickly among many as among few. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "mod/chr.h"

enum { CHR_ANY_LENGTH = 1, CHR_ANY_CRC = 2 };

typedef struct sprqi_chr_slot {
    uint64_t key;
    uint32_t offset; /* of the replacement; these rise, so they also give the overrides' order */
    uint32_t size;   /* 0 in a free slot */
} sprqi_chr_slot;

/* The slot that holds `key`, or the free one where it belongs. */
static sprqi_chr_slot *chr_probe(const sprqi_chr_index *index, uint64_t key) {
    uint64_t at = sprqi_hash(key, 64 - index->shift);
    while (index->slots[at].size != 0 && index->slots[at].key != key)
        at = (at + 1) & (UINT64_MAX >> index->shift);
    return &index->slots[at];
}

static sprq_status chr_check_override(const sprq_tile_override *entry, sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("address", entry->address, 0, CHR_SIZE - 1, error));
    SPRQI_TRY(sprqi_check_range("length", entry->length, 0, CHR_SIZE, error));
    return sprqi_check_size("replacement", entry->replacement.data, entry->replacement.size, 1,
                            error);
}

static uint32_t chr_kept_size(const sprq_tile_override *entry) {
    return (uint32_t)SPRQI_MIN(entry->replacement.size, (size_t)CHR_SIZE);
}

sprq_status sprqi_chr_index_build(const sprq_tile_override *overrides, size_t count,
                                  sprqi_chr_index *index, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("overrides", overrides, count, 0, error));
    if (count > SPRQ_TILE_MODS_MAX_OVERRIDES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu overrides are past the limit of %d", count,
                          SPRQ_TILE_MODS_MAX_OVERRIDES);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        SPRQI_TRY(
            sprqi_error_at(error, chr_check_override(&overrides[i], error), "overrides[%zu]", i));
        total += chr_kept_size(&overrides[i]);
    }
    int bits = 4;
    while (((size_t)1 << bits) < 4 * count)
        bits++;
    index->shift = 64 - bits;
    index->kinds = 0;
    index->slots = SPRQI_NEW(sprqi_chr_slot, (size_t)1 << bits);
    index->bytes = SPRQI_NEW(uint8_t, total);
    if (!index->slots || !index->bytes) {
        sprqi_chr_index_free(index);
        return SPRQI_NO_MEMORY(error);
    }
    uint32_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        const sprq_tile_override *entry = &overrides[i];
        sprqi_chr_slot made = {.key = sprqi_chr_identity(entry->address, entry->length, entry->crc),
                               .offset = offset,
                               .size = chr_kept_size(entry)};
        sprqi_chr_slot *slot = chr_probe(index, made.key);
        if (slot->size != 0)
            continue;
        *slot = made;
        memcpy(index->bytes + offset, entry->replacement.data, made.size);
        offset += made.size;
        index->kinds |=
            1U << ((entry->length ? 0 : CHR_ANY_LENGTH) | (entry->crc ? 0 : CHR_ANY_CRC));
    }
    return SPRQ_OK;
}

void sprqi_chr_index_free(sprqi_chr_index *index) {
    sprqi_free(index->slots);
    sprqi_free(index->bytes);
    memset(index, 0, sizeof *index);
}

sprq_bytes sprqi_chr_index_find(const sprqi_chr_index *index, sprqi_transfer transfer) {
    const sprqi_chr_slot *first = NULL;
    for (unsigned kinds = index->kinds; kinds != 0; kinds &= kinds - 1) {
        int kind = sprqi_lowest_bit(kinds);
        uint64_t ignored = sprqi_chr_identity(0, kind & CHR_ANY_LENGTH ? UINT16_MAX : 0,
                                              kind & CHR_ANY_CRC ? UINT32_MAX : 0);
        const sprqi_chr_slot *slot = chr_probe(index, transfer.identity & ~ignored);
        if (slot->size != 0 && (!first || slot->offset < first->offset))
            first = slot;
    }
    if (!first)
        return sprqi_bytes(NULL, 0);
    uint32_t room = ((CHR_SIZE - 1U - transfer.first) >> sprqi_lowest_bit(transfer.step)) + 1;
    return sprqi_bytes(index->bytes + first->offset, SPRQI_MIN(first->size, room));
}

/* Replacing text in a game's ring of PPU writes. */
#include "base/error.h"
#include "base/memory.h"
#include "mod/text.h"

#include <string.h>

enum { TEXT_RING_SIZE = 256 };

sprq_status sprq_text_mods_add_pattern(sprq_text_mods *mods, sprq_bytes pattern,
                                       sprq_bytes replacement, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("pattern", pattern.data, pattern.size, 1, error));
    SPRQI_TRY(sprqi_check_size("replacement", replacement.data, replacement.size, 1, error));
    SPRQI_TRY(sprqi_check_range("the pattern's size", (long long)pattern.size, 1,
                                SPRQ_TEXT_MAX_PATTERN, error));
    if (!sprqi_reserve(&mods->patterns, &mods->pattern_capacity, mods->pattern_count + 1,
                       sizeof(text_pattern)))
        return SPRQI_NO_MEMORY(error);
    text_pattern *added = &mods->patterns[mods->pattern_count++];
    added->size = pattern.size;
    memcpy(added->wanted, pattern.data, pattern.size);
    memset(added->replacement, ' ', pattern.size);
    memcpy(added->replacement, replacement.data, SPRQI_MIN(replacement.size, pattern.size));
    return SPRQ_OK;
}

static void text_scan_tiles(const sprq_text_mods *mods, uint8_t *ring, size_t start, size_t count) {
    uint8_t tiles[SPRQ_TEXT_MAX_PATTERN];
    for (size_t i = 0; i < count; i++)
        tiles[i] = ring[(start + i) % TEXT_RING_SIZE];
    for (size_t i = 0; i < mods->pattern_count; i++) {
        const text_pattern *pattern = &mods->patterns[i];
        for (size_t at = 0; at + pattern->size <= count; at++)
            if (memcmp(tiles + at, pattern->wanted, pattern->size) == 0)
                memcpy(tiles + at, pattern->replacement, pattern->size);
    }
    for (size_t i = 0; i < count; i++)
        ring[(start + i) % TEXT_RING_SIZE] = tiles[i];
}

sprq_status sprq_text_mods_scan(const sprq_text_mods *mods, sprq_buffer ring, int read_index,
                                int write_index, sprq_error *error) {
    /* A packet is a count, a PPU address and that many tiles. The count's top bit is not part of
     * it, and the highest values are commands, which have no tiles. */
    enum { HEADER = 3, FIRST_COMMAND = 0xFA, MOST_PACKETS = 256 };
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("ring", ring.data, ring.size, TEXT_RING_SIZE, error));
    uint8_t *packets = (uint8_t *)ring.data, at = (uint8_t)read_index;
    for (int seen = 0; at != (uint8_t)write_index && seen < MOST_PACKETS; seen++) {
        size_t count = packets[at] >= FIRST_COMMAND ? 0 : packets[at] & 0x7F;
        text_scan_tiles(mods, packets, (size_t)at + HEADER, count);
        at = (uint8_t)(at + HEADER + count);
    }
    return SPRQ_OK;
}

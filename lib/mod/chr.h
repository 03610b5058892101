/* The parts of tile overriding: finding an override, and remembering what the game uploaded. */
#ifndef SPRQI_CHR_H
#define SPRQI_CHR_H

#include "base/memory.h"
#include "sprq/mod_tiles.h"

enum { CHR_SIZE = SPRQ_TILE_MODS_CHR_SIZE, CHR_LOG_CAPACITY = 3 * CHR_SIZE };

/* The PPU's address has 14 bits. */
enum { CHR_ADDRESS_MASK = 0x3FFF };

/* Bit 2 of PPUCTRL makes each access move down a row of the nametable, not along it. */
SPRQI_INLINE int sprqi_chr_step(int ppuctrl) {
    return ppuctrl & 4 ? 32 : 1;
}

/* What tells one transfer from another, as a single key. */
SPRQI_INLINE uint64_t sprqi_chr_identity(unsigned address, unsigned length, uint32_t crc) {
    return (uint64_t)crc << 32 | length << 16 | address;
}

/* A transfer, whose byte i went to first + i * step. `first` is past the identity's address if the
 * game read $2007 before writing. */
typedef struct sprqi_transfer {
    uint64_t identity;
    uint32_t first, step;
} sprqi_transfer;

/* Overrides, hashed by address, length and CRC. All zeros is the empty set. */
typedef struct sprqi_chr_index {
    struct sprqi_chr_slot *slots;
    uint8_t *bytes;
    int shift;
    unsigned kinds; /* a bit for each combination of wildcards in use */
} sprqi_chr_index;

SPRQI_PRIVATE sprq_status sprqi_chr_index_build(const sprq_tile_override *overrides, size_t count,
                                                sprqi_chr_index *index, sprq_error *error);
SPRQI_PRIVATE void sprqi_chr_index_free(sprqi_chr_index *index);

/* The first replacement that fits, cut to what lands in pattern memory, or no bytes. */
SPRQI_PRIVATE sprq_bytes sprqi_chr_index_find(const sprqi_chr_index *index,
                                              sprqi_transfer transfer);

/* Enough of the past to redo pattern memory with other overrides. Transfers are numbered from 1, in
 * order, and are dropped once nothing that they brought is left. */
typedef struct sprqi_chr_log {
    size_t count;
    uint8_t original[CHR_SIZE];
    uint16_t written_by[CHR_SIZE], overridden_by[CHR_SIZE];
    sprqi_transfer transfers[CHR_LOG_CAPACITY + 1];
    uint16_t renumbered[CHR_LOG_CAPACITY + 1];
} sprqi_chr_log;

/* Records a finished transfer, and overrides it in `chr`. */
SPRQI_PRIVATE void sprqi_chr_log_add(sprqi_chr_log *log, sprqi_transfer transfer, sprq_bytes bytes,
                                     const sprqi_chr_index *index, uint8_t *chr);

/* Fills `chr` as if these overrides had been there all along. */
SPRQI_PRIVATE void sprqi_chr_log_redo(sprqi_chr_log *log, const sprqi_chr_index *index,
                                      uint8_t *chr);

/* Forgets the past, and takes `chr` for the game's own bytes. */
SPRQI_PRIVATE void sprqi_chr_log_reset(sprqi_chr_log *log, const uint8_t *chr);

SPRQI_PRIVATE void sprqi_chr_log_save(sprqi_chr_log *log, sprqi_builder *state);

/* Leaves the log alone and returns false if the bytes are not a saved log. */
SPRQI_PRIVATE bool sprqi_chr_log_restore(sprqi_chr_log *log, const uint8_t *saved, size_t size);

#endif

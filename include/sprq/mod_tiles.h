/** Tile overrides: replacing the graphics that a NES game uploads to CHR RAM.
 *
 * The host, which is the emulator or recompiled game, reports writes to $2006 and $2007 and the end
 * of each frame. A run of consecutive writes is called a transfer, and is identified by its
 * address, length and CRC-32. When a transfer ends, the first override that matches it is copied
 * over the game's bytes. The game's own bytes are remembered, so a change of overrides shows at
 * once.
 *
 * The functions that report writes cannot fail, and do nothing if the handle is NULL. sprq/io/mod.h
 * loads overrides from tile packs, and dumps transfers as pictures.
 */
#ifndef SPRQ_MOD_TILES_H
#define SPRQ_MOD_TILES_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The bytes of pattern memory, and the most overrides in one set. */
#define SPRQ_TILE_MODS_CHR_SIZE 8192
#define SPRQ_TILE_MODS_MAX_OVERRIDES 100000

/** A tracker of a game's transfers, and the overrides for them. */
typedef struct sprq_tile_mods sprq_tile_mods;

/** The first fields of every sprq_tile_mods. They are only for the inline sprq_tile_mods_write. */
typedef struct sprq_tile_mods_cursor {
    uint8_t *chr;
    int expected, step;
} sprq_tile_mods_cursor;

/** A finished transfer, as the game wrote it. */
typedef struct sprq_tile_transfer {
    int address;
    uint32_t crc;     /**< The CRC-32 of the bytes, as zlib computes it. */
    sprq_bytes bytes; /**< Valid until the observer returns. */
} sprq_tile_transfer;

/** Receives each transfer before it is overridden. It must not use the handle that called it. */
typedef void (*sprq_tile_observer)(const sprq_tile_transfer *transfer, void *user);

/** New bytes for the transfers that have this address, length and CRC. */
typedef struct sprq_tile_override {
    int address;
    int length;   /**< 0 matches any length. */
    uint32_t crc; /**< 0 matches any CRC. */
    /** Byte i goes where the game's byte i went. A short replacement leaves the rest of the
     * transfer unchanged. A long one runs on past the transfer, at most to the end of pattern
     * memory. */
    sprq_bytes replacement;
} sprq_tile_override;

/** Which pattern memory to track. */
typedef struct sprq_tile_mods_desc {
    size_t struct_size;
    sprq_buffer chr; /**< The 8 KiB that the host draws from. It must outlive the handle. */
    sprq_tile_observer observer; /**< Optional. */
    void *user;
} sprq_tile_mods_desc;

/** Starts tracking, with no overrides. What `chr` holds now counts as the game's own bytes. */
SPRQ_API sprq_status sprq_tile_mods_create(const sprq_tile_mods_desc *desc, sprq_tile_mods **mods,
                                           sprq_error *error) SPRQ_KEEPS;

/** Releases the handle and leaves pattern memory as it is. */
SPRQ_API void sprq_tile_mods_destroy(sprq_tile_mods *mods);

/** Replaces the overrides with a copy of these, and applies them to pattern memory at once.
 *
 * A count of 0 restores the game's own tiles. A failure keeps the old overrides.
 */
SPRQ_API sprq_status sprq_tile_mods_set(sprq_tile_mods *mods, const sprq_tile_override *overrides,
                                        size_t count, sprq_error *error);

/** Reports that the second write to $2006 has set `address`. `ppuctrl` is the value of PPUCTRL. */
SPRQ_API void sprq_tile_mods_seek(sprq_tile_mods *mods, int address, int ppuctrl);

/** Reports writes to $2007, and stores the bytes in pattern memory. Returns the next address.
 *
 * The address advances as `ppuctrl` tells the PPU to. Writes to addresses from $2000 up are
 * ignored.
 */
SPRQ_API int sprq_tile_mods_write_bytes(sprq_tile_mods *mods, int address, sprq_bytes bytes,
                                        int ppuctrl);

/** Reports one $2007 write, as sprq_tile_mods_write_bytes does. */
static inline void sprq_tile_mods_write(sprq_tile_mods *mods, int address, uint8_t value,
                                        int ppuctrl) {
    sprq_tile_mods_cursor *cursor = (sprq_tile_mods_cursor *)(void *)mods;
    if (cursor && (unsigned)address < SPRQ_TILE_MODS_CHR_SIZE && address == cursor->expected) {
        cursor->expected = address + cursor->step;
        cursor->chr[address] = value;
    } else {
        uint8_t byte = value;
        sprq_bytes one = {&byte, 1};
        sprq_tile_mods_write_bytes(mods, address, one, ppuctrl);
    }
}

/** Ends the transfer in progress, if there is one.
 *
 * Call it once a frame, after the NMI handler. An emulator should skip the call while rendering is
 * off, so that an upload which takes several frames stays one transfer.
 */
SPRQ_API void sprq_tile_mods_flush(sprq_tile_mods *mods);

/** Reports a switch of CHR ROM banks. `bank` is the 8 KiB that are now mapped, which are stored as
 * one finished transfer. */
SPRQ_API sprq_status sprq_tile_mods_map_bank(sprq_tile_mods *mods, sprq_bytes bank,
                                             sprq_error *error);

/** Replays a trace, which is a text that lists PPU accesses. A faulty trace changes nothing.
 *
 * Each line is `addr AAAA`, `data HH...`, `read`, `ctrl HH` or `frame`, and `#` starts a comment.
 * The address and PPUCTRL both start at 0.
 */
SPRQ_API sprq_status sprq_tile_mods_replay(sprq_tile_mods *mods, sprq_bytes trace,
                                           sprq_error *error) SPRQ_SLOW;

/** Saves the game's own tiles and the transfers that wrote them, for a save state. Release the
 * state with sprq_blob_free. */
SPRQ_API sprq_status sprq_tile_mods_save_state(sprq_tile_mods *mods, sprq_blob *state,
                                               sprq_error *error);

/** Fills pattern memory from a saved state and the current overrides. A failure changes nothing.
 *
 * Pass an empty state if the host has filled pattern memory itself, as it would from an older save.
 * Those bytes then count as the game's own, and earlier transfers are forgotten.
 */
SPRQ_API sprq_status sprq_tile_mods_load_state(sprq_tile_mods *mods, sprq_bytes state,
                                               sprq_error *error);

SPRQ_END_DECLS

#endif

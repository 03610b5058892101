/** Text overrides: replacing a NES game's strings in its PRG, and in its PPU write buffer.
 *
 * Overrides are staged one by one, each checked against the untouched PRG, and then committed
 * together in place of the set before. All text is UTF-8. sprq/io/mod.h loads overrides from JSON.
 */
#ifndef SPRQ_MOD_TEXT_H
#define SPRQ_MOD_TEXT_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** What an encoder returns for a character that the game cannot show. */
#define SPRQ_TEXT_CANNOT_ENCODE 0xFF

/** The most encodings of one handle, and the longest pattern: the tiles of one packet. */
#define SPRQ_TEXT_MAX_ENCODINGS 256
#define SPRQ_TEXT_MAX_PATTERN 127

/** A game's encodings, and the overrides of its text. */
typedef struct sprq_text_mods sprq_text_mods;

/** Returns the byte for a Unicode character, or SPRQ_TEXT_CANNOT_ENCODE. */
typedef int (*sprq_text_encoder)(uint32_t character SPRQ_HOLDS(char), void *user)
    SPRQ_DEFAULT(0xFF);

/** New text for the string at one place. */
typedef struct sprq_text_override {
    int bank;    /**< Of 16 KiB, from 0. */
    int address; /**< From 0x8000 to 0xBFFF, in the fixed bank too. */
    const char *encoding;
    /** The original, a part of it, or NULL. A space or newline stands for any one code, and
     * "..." at the end for the rest. Text that the encoding cannot express is not compared. */
    const char *source;
    const char *replacement; /**< "" leaves the original. */
    bool allow_longer;       /**< Lets the text run past the original's terminator. */
} sprq_text_override;

/** Which PRG to patch. */
typedef struct sprq_text_mods_desc {
    size_t struct_size;
    /** Without an iNES header; may be empty. Kept until the handle is destroyed. */
    sprq_buffer prg;
} sprq_text_mods_desc;

/** Remembers the PRG as it is now. The encoding "ASCII" exists already: 20 to 7E, ended by 00. */
SPRQ_API sprq_status sprq_text_mods_create(const sprq_text_mods_desc *desc, sprq_text_mods **mods,
                                           sprq_error *error) SPRQ_KEEPS;

/** Releases the handle and leaves the PRG as it is. */
SPRQ_API void sprq_text_mods_destroy(sprq_text_mods *mods);

/** Registers a function as the encoding `name`, in place of any with exactly that name. */
SPRQ_API sprq_status sprq_text_mods_add_encoding(sprq_text_mods *mods, const char *name,
                                                 int terminator, sprq_text_encoder encoder,
                                                 void *user, sprq_error *error) SPRQ_KEEPS;

/** Registers the text of a .tbl file in the same way.
 *
 * Lines are `HEX=text`, `*HEX` for a newline and `/HEX` for the terminator, which is otherwise 00.
 * Either side may be several bytes long, and the longest text that matches is used.
 */
SPRQ_API sprq_status sprq_text_mods_add_table(sprq_text_mods *mods, const char *name,
                                              sprq_bytes table, sprq_error *error);

/** Says whether an encoding is registered. */
SPRQ_API bool sprq_text_mods_has_encoding(const sprq_text_mods *mods, const char *name);

/** Encodes text, without a terminator. */
SPRQ_API sprq_status sprq_text_mods_encode(const sprq_text_mods *mods, const char *encoding,
                                           const char *text, sprq_blob *bytes, sprq_error *error);

/** Adds an override to the next commit, or refuses it and says why.
 *
 * It is refused if the text cannot be encoded, would leave the bank, or is longer than the original
 * without `allow_longer`. A `source` that is not there fails with SPRQ_ERROR_DATA if the PRG has it
 * elsewhere, and otherwise with SPRQ_ERROR_UNSUPPORTED, for it may be only a note.
 */
SPRQ_API sprq_status sprq_text_mods_stage(sprq_text_mods *mods, const sprq_text_override *entry,
                                          sprq_error *error);

/** Forgets what was staged. */
SPRQ_API void sprq_text_mods_discard(sprq_text_mods *mods);

/** Undoes the last commit, then patches the PRG with what was staged, in order.
 *
 * Returns the number of strings patched. With nothing staged, the PRG is as it was at first.
 */
SPRQ_API size_t sprq_text_mods_commit(sprq_text_mods *mods);

/** Adds a pair for sprq_text_mods_scan. The replacement is cut to the pattern's length, or padded
 * to it with 0x20. */
SPRQ_API sprq_status sprq_text_mods_add_pattern(sprq_text_mods *mods, sprq_bytes pattern,
                                                sprq_bytes replacement, sprq_error *error);

/** Replaces patterns in the packets that wait in a game's 256-byte ring of PPU writes.
 *
 * Call it before the NMI, with the ring's indices from the game's RAM. A packet is a byte from FA
 * to FF and two more, or a count, an address of two bytes and `count & 0x7F` tiles.
 */
SPRQ_API sprq_status sprq_text_mods_scan(const sprq_text_mods *mods, sprq_buffer ring,
                                         int read_index, int write_index, sprq_error *error);

SPRQ_END_DECLS

#endif

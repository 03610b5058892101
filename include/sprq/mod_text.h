/** Text overrides: replacing a NES game's strings in its program ROM (PRG) and its PPU write
 * buffer.
 *
 * First stage the overrides one by one, which checks each against the original PRG. Then commit
 * them together, which replaces the previous set. An encoding maps characters to the game's own
 * bytes. All text is UTF-8. sprq/io/mod.h loads overrides from JSON.
 */
#ifndef SPRQ_MOD_TEXT_H
#define SPRQ_MOD_TEXT_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** What an encoder returns for a character that the game cannot show. */
#define SPRQ_TEXT_CANNOT_ENCODE 0xFF

/** The most encodings in one handle, and the longest pattern, which fills one packet of PPU
 * writes. */
#define SPRQ_TEXT_MAX_ENCODINGS 256
#define SPRQ_TEXT_MAX_PATTERN 127

/** A game's encodings, and the overrides of its text. */
typedef struct sprq_text_mods sprq_text_mods;

/** Returns the byte for a Unicode character, or SPRQ_TEXT_CANNOT_ENCODE. */
typedef int (*sprq_text_encoder)(uint32_t character SPRQ_HOLDS(char), void *user)
    SPRQ_DEFAULT(0xFF);

/** New text for the string at one place. */
typedef struct sprq_text_override {
    int bank;    /**< The number of a 16 KiB bank, from 0. */
    int address; /**< From 0x8000 to 0xBFFF, even in the fixed bank. */
    const char *encoding;
    /** The original text or a part of it, to check the address against; or NULL. A space or newline
     * matches any one code, and "..." at the end matches the rest. Text that the encoding cannot
     * express is not compared. */
    const char *source;
    const char *replacement; /**< The new text. An empty string leaves the original. */
    bool allow_longer;       /**< Lets the text run past the original's terminator. */
} sprq_text_override;

/** Which PRG to patch. */
typedef struct sprq_text_mods_desc {
    size_t struct_size;
    /** The PRG, without an iNES header. It may be empty, and must outlive the handle. */
    sprq_buffer prg;
} sprq_text_mods_desc;

/** Creates a handle, which remembers the PRG's present content as the original.
 *
 * The encoding "ASCII" is already registered. It has the bytes 20 to 7E, and the terminator 00.
 */
SPRQ_API sprq_status sprq_text_mods_create(const sprq_text_mods_desc *desc, sprq_text_mods **mods,
                                           sprq_error *error) SPRQ_KEEPS;

/** Releases the handle and leaves the PRG as it is. */
SPRQ_API void sprq_text_mods_destroy(sprq_text_mods *mods);

/** Registers a function as the encoding `name`, whose strings end with the byte `terminator`. It
 * replaces any encoding with exactly that name. */
SPRQ_API sprq_status sprq_text_mods_add_encoding(sprq_text_mods *mods, const char *name,
                                                 int terminator, sprq_text_encoder encoder,
                                                 void *user, sprq_error *error) SPRQ_KEEPS;

/** Registers the content of a .tbl file as the encoding `name`, replacing any with that name.
 *
 * Each line is `HEX=text`, or `*HEX` for the newline, or `/HEX` for the terminator, which is 00 by
 * default. Both the code and the text may be several bytes long. Encoding uses the longest text
 * that matches.
 */
SPRQ_API sprq_status sprq_text_mods_add_table(sprq_text_mods *mods, const char *name,
                                              sprq_bytes table, sprq_error *error);

/** Says whether an encoding is registered. */
SPRQ_API bool sprq_text_mods_has_encoding(const sprq_text_mods *mods, const char *name);

/** Encodes text, without a terminator. A character that the encoding lacks is an error. */
SPRQ_API sprq_status sprq_text_mods_encode(const sprq_text_mods *mods, const char *encoding,
                                           const char *text, sprq_blob *bytes, sprq_error *error);

/** Checks an override, and adds it to the next commit.
 *
 * It is refused if its text cannot be encoded, would run past the end of the bank, or is longer
 * than the original without `allow_longer`. It is also refused if its `source` is not at the
 * address. The status is then SPRQ_ERROR_DATA if the PRG has that text elsewhere. Otherwise it is
 * SPRQ_ERROR_UNSUPPORTED, since the source may be only a note.
 */
SPRQ_API sprq_status sprq_text_mods_stage(sprq_text_mods *mods, const sprq_text_override *entry,
                                          sprq_error *error);

/** Discards the overrides that are staged but not yet committed. */
SPRQ_API void sprq_text_mods_discard(sprq_text_mods *mods);

/** Undoes the previous commit, and then patches the PRG with the staged overrides, in order.
 *
 * Returns the number of strings patched. If nothing was staged, the PRG returns to the original.
 */
SPRQ_API size_t sprq_text_mods_commit(sprq_text_mods *mods);

/** Adds a pattern for sprq_text_mods_scan to look for, and its replacement.
 *
 * Neither may be empty, and the pattern may have up to SPRQ_TEXT_MAX_PATTERN bytes. The replacement
 * is cut to the pattern's length, or padded to it with 0x20.
 */
SPRQ_API sprq_status sprq_text_mods_add_pattern(sprq_text_mods *mods, sprq_bytes pattern,
                                                sprq_bytes replacement, sprq_error *error);

/** Replaces patterns in the packets that are waiting in a game's 256-byte ring of PPU writes.
 *
 * Call it before the NMI, with the ring's read and write indices from the game's RAM. A packet has
 * one of two forms. It is either a byte from FA to FF followed by two more, or a count followed by
 * a two-byte address and `count & 0x7F` tiles.
 */
SPRQ_API sprq_status sprq_text_mods_scan(const sprq_text_mods *mods, sprq_buffer ring,
                                         int read_index, int write_index, sprq_error *error);

SPRQ_END_DECLS

#endif

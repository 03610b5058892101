/** Compressing and decoding the formats that consoles and their toolchains use.
 *
 * Any bytes are safe to decode. A damaged stream fails, and the error gives the offset of the
 * fault.
 *
 * MIO0, Yay0 and Yaz0 streams start with a signature, so the functions that take no descriptor
 * recognise those three. For any other format, use sprq_lz_decode and name the format.
 */
#ifndef SPRQ_LZ_H
#define SPRQ_LZ_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The most bytes that a stream may hold once decoded. */
#define SPRQ_LZ_MAX_SIZE (1 << 30)

/** For the formats other than MIO0, Yay0 and Yaz0: the largest input to compress, and the default
 * limit on decoded bytes. */
#define SPRQ_LZ_CONSOLE_MAX_SIZE 0xFFFFFF

/** A compression format. */
typedef enum sprq_lz_format {
    SPRQ_LZ_MIO0,
    SPRQ_LZ_YAY0,
    SPRQ_LZ_YAZ0,
    SPRQ_LZ_NEMESIS,    /**< Sega's, for whole Mega Drive tiles. */
    SPRQ_LZ_KOSINSKI,   /**< Sega's, for any data. */
    SPRQ_LZ_KOSINSKI_M, /**< Kosinski in modules of 4,096 bytes. */
    SPRQ_LZ_ENIGMA,     /**< Sega's, for Mega Drive map entries. */
    SPRQ_LZ_GBA_LZ77,   /**< The GBA BIOS's type 0x10, which PVSnesLib also uses. */
    SPRQ_LZ_GBA_RLE,    /**< The GBA BIOS's type 0x30. */
    /** The GBA BIOS's types 0x24 and 0x28. Compressing picks whichever is smaller. */
    SPRQ_LZ_GBA_HUFFMAN,
    SPRQ_LZ_ZX0,         /**< ZX0 version 2. */
    SPRQ_LZ_ZX0_CLASSIC, /**< ZX0 version 1, which HuCC needs. */
    SPRQ_LZ_APLIB,       /**< A bare aPLib stream, as SGDK and devkitSMS use it. */
    SPRQ_LZ_LZ4W,        /**< SGDK's fast format. */
    SPRQ_LZ_NESLIB_RLE,  /**< What neslib's vram_unrle reads. */
    SPRQ_LZ_GBDK,        /**< What GBDK's gb_decompress reads. */
    SPRQ_LZ_FORMAT_COUNT
} sprq_lz_format;

/** How to compress or decode.
 *
 * By default, MIO0, Yay0 and Yaz0 are compressed to the exact bytes that decompilation projects
 * expect. Every other format is compressed to the smallest stream that the library can find.
 */
typedef struct sprq_lz_desc {
    size_t struct_size;
    sprq_lz_format format;
    sprq_tier tier;
    /** Makes MIO0, Yay0 or Yaz0 as small as possible. This is slower, and never larger. */
    bool optimal;
    /** GBA LZ77: the stream will be decoded to work RAM, so it need not be safe for VRAM. */
    bool wram;
    /** The farthest back that a match may reach, in bytes. The default is the format's own
     * limit. */
    int window;
    /** Decoding fails with SPRQ_ERROR_LIMIT if the output would be larger than this. */
    size_t max_size;
    sprq_progress progress; /**< Receives the progress of compression. */
    void *user;
} sprq_lz_desc;

/** The place and size of a valid MIO0, Yay0 or Yaz0 stream. */
typedef struct sprq_lz_stream {
    size_t offset;
    size_t size; /**< From its header to the last byte that decoding reads. */
    size_t decoded_size;
    sprq_lz_format format;
} sprq_lz_stream;

/** Returns a format's name, such as "mio0", or NULL for an unknown value. */
SPRQ_API const char *sprq_lz_format_name(sprq_lz_format format);

/** Finds a format by name, in any letter case. */
SPRQ_API sprq_status sprq_lz_format_from_name(const char *name, sprq_lz_format *format,
                                              sprq_error *error);

/** Compresses `input`. Release the stream with sprq_blob_free.
 *
 * The stream always decodes to exactly the input. Input that the format cannot hold, or that the
 * console's own routine would misread, is refused.
 */
SPRQ_API sprq_status sprq_lz_compress(const sprq_lz_desc *desc, sprq_bytes input, sprq_blob *stream,
                                      sprq_error *error) SPRQ_SLOW;

/** Decodes a stream of the descriptor's format. Other bytes may follow the stream.
 *
 * Sets `bytes_read` to the length of the stream, without any padding after it. `bytes_read` may be
 * NULL. Release the output with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_lz_decode(const sprq_lz_desc *desc, sprq_bytes stream, sprq_blob *output,
                                    size_t *bytes_read, sprq_error *error) SPRQ_SLOW;

/** Decodes the MIO0, Yay0 or Yaz0 stream that `stream` starts with; other bytes may follow it.
 *
 * Release the output with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_lz_decompress(sprq_bytes stream, sprq_blob *output, sprq_error *error)
    SPRQ_SLOW;

/** Reads the decoded size from the header of a MIO0, Yay0 or Yaz0 stream. A size that so short a
 * stream could not decode to is an error. */
SPRQ_API sprq_status sprq_lz_decoded_size(sprq_bytes stream, size_t *size, sprq_error *error);

/** Decodes a MIO0, Yay0 or Yaz0 stream into the start of `output`, which needs at least
 * sprq_lz_decoded_size bytes. The two must not overlap. */
SPRQ_API sprq_status sprq_lz_decompress_into(sprq_bytes stream, sprq_buffer output,
                                             sprq_error *error) SPRQ_SLOW;

/** Checks and measures the MIO0, Yay0 or Yaz0 stream at the start of `stream`, without decoding
 * it. */
SPRQ_API sprq_status sprq_lz_measure(sprq_bytes stream, sprq_lz_stream *measured, sprq_error *error)
    SPRQ_SLOW;

/** Finds every valid MIO0, Yay0 and Yaz0 stream in `data`, such as a big-endian ROM.
 *
 * Streams are found at any alignment, and listed in order. The first `capacity` of them are stored,
 * and `count` receives how many there are in all. If checking false headers costs as much as
 * reading the data sixteen times, the call fails with SPRQ_ERROR_LIMIT.
 */
SPRQ_API sprq_status sprq_lz_find(sprq_bytes data, sprq_lz_stream *streams, size_t capacity,
                                  size_t *count, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif

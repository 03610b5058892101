/** Nintendo 64 textures and their palettes (TLUTs), to and from images.
 *
 * By default both directions give the same bytes as n64graphics.
 */
#ifndef SPRQ_TEXTURE_H
#define SPRQ_TEXTURE_H

#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** How a texel is stored. The number is its bits. */
typedef enum sprq_texture_format {
    SPRQ_TEXTURE_RGBA16,
    SPRQ_TEXTURE_RGBA32,
    SPRQ_TEXTURE_CI4, /**< An index into a TLUT of up to 16 big-endian words. */
    SPRQ_TEXTURE_CI8, /**< The same, with up to 256. */
    SPRQ_TEXTURE_IA4,
    SPRQ_TEXTURE_IA8,
    SPRQ_TEXTURE_IA16,
    SPRQ_TEXTURE_I4,
    SPRQ_TEXTURE_I8,
    SPRQ_TEXTURE_FORMAT_COUNT
} sprq_texture_format;

/** A texture, and how it relates to its image. */
typedef struct sprq_texture_desc {
    size_t struct_size;
    sprq_texture_format format;
    int width, height;               /**< As stored. When encoding, 0 takes them from the image. */
    sprq_texture_format tlut_format; /**< SPRQ_TEXTURE_RGBA16 or SPRQ_TEXTURE_IA16. */
    sprq_tier tier;
    bool mirror_x; /**< The image is twice as wide: the texture, then its reflection. */
    bool mirror_y; /**< The same downwards. */
    bool hardware; /**< Decode as the console does: repeat bits, and give I4 and I8 an alpha. */
    bool indexed;  /**< The image of a CI texture is SPRQ_PIXEL_INDEX8; its palette is the TLUT. */
} sprq_texture_desc;

/** Returns a texture format's name, such as "rgba16", or NULL if it is not one. */
SPRQ_API const char *sprq_texture_format_name(sprq_texture_format format);

/** Finds a texture format by name, in any letter case. */
SPRQ_API sprq_status sprq_texture_format_from_name(const char *name, sprq_texture_format *format,
                                                   sprq_error *error);

/** Returns the bytes in a texture, or 0 if there can be no such texture. */
SPRQ_API size_t sprq_texture_size(sprq_texture_format format, int width, int height);

/** Decodes the texture that `texels` starts with, as SPRQ_PIXEL_RGBA32 unless it is `indexed`.
 *
 * Only CI formats read `tlut`, which must reach every index that is used. Release the image with
 * sprq_image_free.
 */
SPRQ_API sprq_status sprq_texture_decode(const sprq_texture_desc *desc, sprq_bytes texels,
                                         sprq_bytes tlut SPRQ_OPTIONAL, sprq_image *image,
                                         sprq_error *error) SPRQ_SLOW;

/** Encodes an image in SPRQ_PIXEL_RGBA32, or in SPRQ_PIXEL_INDEX8 with a palette.
 *
 * A CI format gets a full TLUT with the colours in order of first appearance or, if `indexed`, in
 * the palette's order; other formats get an empty one. Too many colours are refused, and so is a
 * mirrored image whose halves differ. Release both results with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_texture_encode(const sprq_texture_desc *desc, const sprq_image *image,
                                         sprq_blob *texels, sprq_blob *tlut, sprq_error *error)
    SPRQ_SLOW;

/** Encodes a CI texture for a TLUT that must not change, refusing a colour that it lacks.
 *
 * Where entries repeat, a pixel keeps its own index if it has one that fits. Any transparent entry
 * serves for a fully transparent pixel. If `indexed`, a pixel whose index does not fit is refused.
 */
SPRQ_API sprq_status sprq_texture_encode_for_tlut(const sprq_texture_desc *desc,
                                                  const sprq_image *image,
                                                  sprq_bytes tlut SPRQ_OPTIONAL, sprq_blob *texels,
                                                  sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif

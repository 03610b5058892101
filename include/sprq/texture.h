/** Converting Nintendo 64 textures and their palettes (TLUTs) to and from images.
 *
 * By default, both directions give the same bytes as the n64graphics tool.
 */
#ifndef SPRQ_TEXTURE_H
#define SPRQ_TEXTURE_H

#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** How a texel is stored. The number in each name is the bits in a texel. CI means colour index, I
 * means intensity, and IA means intensity and alpha. */
typedef enum sprq_texture_format {
    SPRQ_TEXTURE_RGBA16,
    SPRQ_TEXTURE_RGBA32,
    SPRQ_TEXTURE_CI4, /**< An index into a TLUT of up to 16 big-endian words. */
    SPRQ_TEXTURE_CI8, /**< An index into a TLUT of up to 256 such words. */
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
    int width, height; /**< The stored size. When encoding, 0 takes it from the image. */
    sprq_texture_format tlut_format; /**< SPRQ_TEXTURE_RGBA16 or SPRQ_TEXTURE_IA16. */
    sprq_tier tier;
    bool mirror_x; /**< The image is twice as wide: the texture, then its reflection. */
    bool mirror_y; /**< The image is twice as high, in the same way. */
    /** Decodes as the console does: channels are widened by repeating their bits, and I4 and I8 use
     * the intensity as alpha too. */
    bool hardware;
    bool indexed; /**< The image of a CI texture is SPRQ_PIXEL_INDEX8; its palette is the TLUT. */
} sprq_texture_desc;

/** Returns a texture format's name, such as "rgba16", or NULL for an unknown value. */
SPRQ_API const char *sprq_texture_format_name(sprq_texture_format format);

/** Finds a texture format by name, in any letter case. */
SPRQ_API sprq_status sprq_texture_format_from_name(const char *name, sprq_texture_format *format,
                                                   sprq_error *error);

/** Returns the size of a stored texture in bytes, or 0 if the format or the dimensions are
 * invalid. */
SPRQ_API size_t sprq_texture_size(sprq_texture_format format, int width, int height);

/** Decodes the texture at the start of `texels`. Release the image with sprq_image_free.
 *
 * The image is SPRQ_PIXEL_RGBA32 unless `indexed` is set. Only the CI formats read `tlut`, which
 * must have an entry for every index that the texture uses.
 */
SPRQ_API sprq_status sprq_texture_decode(const sprq_texture_desc *desc, sprq_bytes texels,
                                         sprq_bytes tlut SPRQ_OPTIONAL, sprq_image *image,
                                         sprq_error *error) SPRQ_SLOW;

/** Encodes an image, which must be SPRQ_PIXEL_RGBA32, or SPRQ_PIXEL_INDEX8 with a palette.
 *
 * For a CI format, `tlut` receives a full TLUT. Its colours are in order of first appearance or, if
 * `indexed` is set, in the palette's order. For other formats it is empty. The call fails if there
 * are too many colours, or if the halves of a mirrored image differ. Release both results with
 * sprq_blob_free.
 */
SPRQ_API sprq_status sprq_texture_encode(const sprq_texture_desc *desc, const sprq_image *image,
                                         sprq_blob *texels, sprq_blob *tlut, sprq_error *error)
    SPRQ_SLOW;

/** Encodes a CI texture with an existing TLUT. A colour that the TLUT lacks is an error.
 *
 * If several entries have a pixel's colour, a pixel of an indexed image keeps its own index when
 * that is one of them. A fully transparent pixel may take any transparent entry. If `indexed` is
 * set, a pixel whose own index does not have its colour in the TLUT is an error.
 */
SPRQ_API sprq_status sprq_texture_encode_for_tlut(const sprq_texture_desc *desc,
                                                  const sprq_image *image,
                                                  sprq_bytes tlut SPRQ_OPTIONAL, sprq_blob *texels,
                                                  sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif

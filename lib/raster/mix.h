/* Colour maths on 15-bit colours, and turning those into the caller's pixels.
 *
 * A code is a little-endian word with red in bits 0-4, green in 5-9 and blue in 10-14.
 */
#ifndef SPRQI_MIX_H
#define SPRQI_MIX_H

#include "raster/output.h"
#include "raster/strip.h"

/* The bits of a pixel's case, which picks its weights. The front pixel's rank gives FIRST and
 * FORCED, the rank of the one behind it SECOND, and the line's mask FORCED and ALLOWED. */
enum { SPRQI_MIX_FIRST = 1, SPRQI_MIX_SECOND = 2, SPRQI_MIX_FORCED = 4, SPRQI_MIX_ALLOWED = 8 };
enum { SPRQI_MASK_FORCED = SPRQI_MIX_FORCED << 3, SPRQI_MASK_ALLOWED = SPRQI_MIX_ALLOWED << 3 };

/* Each channel is (front * its weight + back * its weight + rounding) / 16, within its range. */
typedef struct sprqi_mix_rules {
    uint8_t front_weights[16], back_weights[16]; /* by case, up to 16 */
    uint8_t takes_fixed[16];                     /* 255 where `fixed` stands for the back colour */
    uint16_t fixed;
    uint8_t rounding;   /* below 16 */
    bool subtracts;     /* the back's weight is negative */
    bool six_bit_green; /* bit 15 is a further, low bit of green, which the result loses */
} sprqi_mix_rules;

enum { SPRQI_FULL_GAIN = 2048 };

/* What each level of red, green and blue becomes. Only 32 count; vectors may read them all. */
typedef struct sprqi_curves {
    uint8_t channels[3][64];
} sprqi_curves;

typedef struct sprqi_code_output {
    sprq_pixel_format format;   /* of colours, and of 16 bits or more */
    unsigned gain;              /* first dims each channel, to the nearest level */
    const sprqi_rgb *colours;   /* if given, the colour of each code */
    const sprqi_curves *curves; /* if given, a quicker way to the same colours */
} sprqi_code_output;

typedef struct sprqi_mix_kernels {
    /* Finds each pixel's case, and says whether any is changed by its weights. It may run on to the
     * end of a chunk, but only `width`, a multiple of 16, counts. */
    bool (*classify)(const sprqi_mix_rules *rules, const uint8_t *front_ranks,
                     const uint8_t *back_ranks, const uint8_t *mask, int width, uint8_t *cases);
    /* Looks entries up in a palette of 768 codes, and mixes them. It may run on likewise. */
    void (*mix)(const sprqi_mix_rules *rules, const uint16_t *palette, const uint16_t *front,
                const uint16_t *back, const uint8_t *cases, int width, uint16_t *codes);
    /* One row. A pixel_size of 4 with a 16-bit format gives sprqi_pixel values. */
    void (*encode)(const sprqi_code_output *encoding, const uint16_t *codes,
                   const sprqi_output *output);
    /* Only looks entries up, and may run on likewise. It is NULL where that and `encode` take
     * longer than looking pixels up. */
    void (*codes_of)(const uint16_t *palette, const uint16_t *entries, int width, uint16_t *codes);
} sprqi_mix_kernels;

SPRQI_PRIVATE const sprqi_mix_kernels *sprqi_mix_kernels_for(sprq_tier tier);

SPRQI_INLINE unsigned sprqi_code_at(const uint16_t *codes, size_t index) {
    return sprqi_load_le16((const uint8_t *)(codes + index));
}

SPRQI_INLINE void sprqi_code_put(uint16_t *codes, size_t index, unsigned code) {
    sprqi_store_le16((uint8_t *)(codes + index), code);
}

#endif

/* Drawing one line of a set of sprites into a strip. */
#ifndef SPRQI_SPRITES_H
#define SPRQI_SPRITES_H

#include "base/tier.h"
#include "raster/tiles.h"
#include "sprite/lines.h"

/* Sprites hang over the screen's edges into a margin this wide, so they need no clipping. */
enum { SPRQI_MARGIN = 64, SPRQI_MAX_SPRITE_WIDTH = 128 };

/* In a wide strip, sprites leave their ranks in a third plane, since a line's registers decide how
 * those meet the layers'. */
enum { SPRQI_CLASS_PLANE = 2 * SPRQI_STRIP_PITCH };

typedef enum sprqi_sprite_kind {
    SPRQI_SPRITE_TILED,  /* in the kernel's own layout */
    SPRQI_SPRITE_DEEP,   /* in SPRQI_PACKED_8; this and the next are for SPRQI_SPRITES_BY_RANK */
    SPRQI_SPRITE_SAMPLED /* `memory` is this line's values, readable to a multiple of 32 */
} sprqi_sprite_kind;

/* On line y a sprite shows its row r = ((y - top) & 255) ^ row_flip. That row of a column lies at
 * (column + r * the layout's step + r / 8 * gap) & the job's wrap. Offsets count bytes of `memory`
 * in planar layouts, and fours of bytes in packed ones. SPRQI_PLANAR_4_APART has r / 16. The narrow
 * kernels have no gap: their tiles follow each other down. */
typedef struct sprqi_sprite {
    const uint8_t *memory;
    uint64_t columns[2]; /* four offsets of 16 bits each, from the screen's left and the low bits */
    int16_t x;
    uint16_t gap;
    uint8_t top, row_flip;
    uint8_t width; /* the pixels that are drawn, from the left */
    uint8_t flip_x;
    uint8_t tag;  /* what a value is ORed with */
    uint8_t rank; /* for a wide strip, below 32 */
    uint8_t kind;
    bool clear_only; /* by rank: its opaque pixels do nothing */
} sprqi_sprite;

/* Later sprites go behind earlier ones, except that by rank they take their turns from the first.
 * Then a pixel counts where its rank & SPRQI_RANK_ORDER is above the strip's, and a clear one still
 * replaces the bits of SPRQI_RANK_LIFTED. */
typedef enum sprqi_sprite_drawing {
    SPRQI_SPRITES_PACKED_4,
    SPRQI_SPRITES_PLANAR_2, /* this and the next three are one cell wide, and among the first 64 */
    SPRQI_SPRITES_PLANAR_2_APART,
    SPRQI_SPRITES_PLANAR_4,         /* this and the next do not flip */
    SPRQI_SPRITES_PLANAR_4_DOUBLED, /* each pixel and row twice */
    SPRQI_SPRITES_WIDE_PACKED_4,
    SPRQI_SPRITES_WIDE_PLANAR_4_PAIRED,
    SPRQI_SPRITES_WIDE_PLANAR_4_APART,
    SPRQI_SPRITES_BY_RANK /* wide, and in SPRQI_PACKED_4 */
} sprqi_sprite_drawing;

enum { SPRQI_RANK_ORDER = 0x1C, SPRQI_RANK_LIFTED = 0x0D };

typedef struct sprqi_sprite_drawer sprqi_sprite_drawer;

typedef struct sprqi_sprite_job {
    /* For tiled and deep sprites, by flip_x: for each of 32 pixels, the gathered byte that it is
     * from if its place is even, and then the same if it is odd. */
    SPRQI_ALIGNED(32) uint8_t sources[2][2][2][32];
    /* From SPRQI_MAX_SPRITE_WIDTH - width on: the bits of each pixel that count within that width.
     */
    uint8_t within[SPRQI_MAX_SPRITE_WIDTH + 32];
    uint8_t on_screen[SPRQI_STRIP_PITCH]; /* from the margin: 255 on the screen, and 0 beside it */
    const sprqi_sprite *sprites;
    uint64_t wrap;      /* a mask, four times */
    uint64_t each_word; /* as a variable, so that compilers multiply by it in one step */
    /* For SPRQI_PLANAR_4_APART: a sprite with two planes has 0 here, and one with four 64. */
    size_t upper_planes;
    unsigned pixel_order; /* as in sprqi_row_values */
    const sprqi_sprite_drawer *drawer;
} sprqi_sprite_job;

SPRQI_PRIVATE void sprqi_sprite_job_init(sprqi_sprite_job *job, const sprqi_sprite_drawer *drawer,
                                         unsigned pixel_order, unsigned wrap);

/* A sprite of one cell has no use for columns, and keeps its tag for each pixel there. */
SPRQI_INLINE void sprqi_sprite_tag_cell(sprqi_sprite *sprite, unsigned tag) {
    sprite->columns[0] = tag * SPRQI_EACH_BYTE;
}

#define SPRQI_EACH_WORD UINT64_C(0x0001000100010001)

/* With `watch`, says whether an opaque pixel on the screen met one that was there. */
typedef bool sprqi_sprite_kernel(const sprqi_sprite_job *job, sprqi_set set, unsigned y, bool watch,
                                 uint8_t *strip);

/* Draws up to eight lines from `y` of sprites with two planes, into strips that follow each other.
 * A sprite's `gap` is the offset of its lower tile, or 0 if it has only one. */
typedef void sprqi_sprite_band_kernel(const sprqi_sprite_job *job, const sprqi_set *sets,
                                      unsigned y, int lines, uint8_t *strip);

/* Each tier's kernels for one way of drawing. */
struct sprqi_sprite_drawer {
    sprqi_sprite_drawing drawing;
    sprqi_sprite_kernel *line[SPRQ_TIER_COUNT];
    sprqi_sprite_band_kernel *band[SPRQ_TIER_COUNT]; /* NULL where single lines are as fast */
};

/* These are functions and not a table, so that a program compiles only those that it reaches. */
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_packed_4(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_planar_2(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_planar_2_apart(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_planar_4(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_planar_4_doubled(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_wide_packed_4(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_wide_planar_4_paired(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_wide_planar_4_apart(void);
SPRQI_PRIVATE const sprqi_sprite_drawer *sprqi_sprites_by_rank(void);

#endif

/* The tile codecs in plain C. They are compiled for each format, so that its layout folds away. */
#ifndef SPRQI_TILE_SCALAR_H
#define SPRQI_TILE_SCALAR_H

#include "codec/spread.h"
#include "codec/tile_plan.h"
#include "codec/words.h"

/* Eight pixels of a planar row are the bytes of a word, with the left one lowest. Multiplying by
 * the diagonal gathers the bottom bit of each of those into the top byte. */
#define TILE_DIAGONAL UINT64_C(0x8040201008040201)

/* The byte that holds a plane of the eight pixels from (x, y). */
SPRQI_INLINE size_t tile_plane_byte(const sprqi_tile_layout *layout, size_t x, size_t y,
                                    int plane) {
    return layout->plane_start[plane] + y * layout->row_step[plane] + (x ^ layout->pixel_order) / 8;
}

SPRQI_INLINE void tile_decode_planar(const sprqi_tile_layout *layout, const uint8_t *tile,
                                     uint8_t *pixels, size_t pitch) {
    for (size_t x = 0; x < layout->side; x += 8) {
        SPRQI_UNROLL
        for (size_t y = 0; y < layout->side; y++) {
            uint64_t row = 0;
            SPRQI_UNROLL
            for (int plane = layout->bits - 1; plane >= 0; plane--)
                row =
                    2 * row + sprqi_load_le64(
                                  sprqi_spread_bits[0][tile[tile_plane_byte(layout, x, y, plane)]]);
            sprqi_store_le64(pixels + y * pitch + x, row);
        }
    }
}

/* Encoders return every bit that is set in some pixel, in any of the word's bytes. */
SPRQI_INLINE uint64_t tile_encode_planar(const sprqi_tile_layout *layout, const uint8_t *pixels,
                                         size_t pitch, uint8_t *tile) {
    uint64_t used = 0;
    for (size_t x = 0; x < layout->side; x += 8) {
        SPRQI_UNROLL
        for (size_t y = 0; y < layout->side; y++) {
            uint64_t row = sprqi_load_le64(pixels + y * pitch + x);
            SPRQI_UNROLL
            for (int plane = 0; plane < layout->bits; plane++)
                tile[tile_plane_byte(layout, x, y, plane)] =
                    (uint8_t)((row >> plane & SPRQI_EACH_BYTE) * TILE_DIAGONAL >> 56);
            used |= row;
        }
    }
    return used;
}

/* The high bits of `pixel_order` reorder a row's bytes, and the low ones a byte's fields. Pixels go
 * through `square`, which compilers know to overlap nothing, so that they vectorise the loop. */
SPRQI_INLINE void tile_decode_packed(const sprqi_tile_layout *layout, const uint8_t *tile,
                                     uint8_t *pixels, size_t pitch) {
    size_t bits = layout->bits, in_byte = 8 / bits, order = layout->pixel_order;
    uint8_t square[64];
    for (size_t byte = 0; byte < 8 * bits; byte++) {
        SPRQI_UNROLL
        for (size_t x = 0; x < in_byte; x++)
            square[byte * in_byte + x] =
                (uint8_t)(tile[byte ^ order / in_byte] << (x ^ order % in_byte) * bits) >>
                (8 - bits);
    }
    sprqi_copy_square(8, pixels, pitch, square, 8);
}

SPRQI_INLINE uint64_t tile_encode_packed(const sprqi_tile_layout *layout, const uint8_t *pixels,
                                         size_t pitch, uint8_t *tile) {
    size_t bits = layout->bits, in_byte = 8 / bits, order = layout->pixel_order;
    uint8_t gathered[64], packed[32];
    uint64_t used = 0;
    SPRQI_UNROLL
    for (size_t y = 0; y < 8; y++)
        used |= sprqi_load_le64(pixels + y * pitch);
    if (pitch != 8) {
        sprqi_copy_square(8, gathered, 8, pixels, pitch);
        pixels = gathered;
    }
    for (size_t byte = 0; byte < 8 * bits; byte++) {
        uint8_t fields = 0;
        SPRQI_UNROLL
        for (size_t field = 0; field < in_byte; field++)
            fields = (uint8_t)(fields << bits | pixels[byte * in_byte + (field ^ order % in_byte)]);
        packed[byte ^ order / in_byte] = fields;
    }
    memcpy(tile, packed, 8 * bits);
    return used;
}

SPRQI_INLINE bool tile_convert_as(sprq_tile_format format, bool encoding, sprqi_tile_run run) {
    const sprqi_tile_layout *layout = &sprqi_tile_layouts[format];
    uint64_t used = 0;
    for (size_t t = 0; t < run.count; t++) {
        uint8_t *tile = run.tiles + t * sprqi_tile_bytes(layout);
        uint8_t *pixels = run.pixels + t * run.step;
        if (encoding)
            used |= layout->planar ? tile_encode_planar(layout, pixels, run.pitch, tile)
                                   : tile_encode_packed(layout, pixels, run.pitch, tile);
        else if (layout->planar)
            tile_decode_planar(layout, tile, pixels, run.pitch);
        else
            tile_decode_packed(layout, tile, pixels, run.pitch);
    }
    return (used & ~(SPRQI_EACH_BYTE * ((1U << layout->bits) - 1))) == 0;
}

SPRQI_INLINE bool tile_convert_scalar(sprq_tile_format format, bool encoding, sprqi_tile_run run) {
#define TILE_CASE(name)                                                                            \
    case SPRQ_TILES_##name:                                                                        \
        return tile_convert_as(SPRQ_TILES_##name, encoding, run)
    switch (format) {
        TILE_CASE(1BPP);
        TILE_CASE(NES);
        TILE_CASE(GB);
        TILE_CASE(SNES3);
        TILE_CASE(SNES4);
        TILE_CASE(SNES8);
        TILE_CASE(SMS);
        TILE_CASE(PCE_SPRITE);
        TILE_CASE(MD);
        TILE_CASE(GBA4);
        TILE_CASE(VB);
        TILE_CASE(NGP);
        TILE_CASE(JCAP);
    case SPRQ_TILES_GBA8: /* only ever copied */
    case SPRQ_TILE_FORMAT_COUNT:
        break;
    }
    return false;
#undef TILE_CASE
}

static void tile_decode_scalar(const sprqi_tile_plan *plan, const sprqi_tile_run *run) {
    tile_convert_scalar(plan->format, false, *run);
}

static bool tile_encode_scalar(const sprqi_tile_plan *plan, const sprqi_tile_run *run) {
    return tile_convert_scalar(plan->format, true, *run);
}

#endif

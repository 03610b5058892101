#include "codec/tile_runs.h"

/* Where a plane of a pixel is kept, counting bits from the top of the tile's first byte. */
SPRQI_INLINE int tile_bit(const sprqi_tile_layout *layout, int x, int y, int plane) {
    x ^= layout->pixel_order;
    if (layout->planar)
        return (layout->plane_start[plane] + y * layout->row_step[plane]) * 8 + x;
    return (y * layout->side + x + 1) * layout->bits - 1 - plane;
}

void sprqi_tile_run_decode(sprq_tier tier, sprqi_tile_run run) {
    (void)tier;
    for (size_t t = 0; t < run.count; t++, run.tiles += sprqi_tile_bytes(run.layout))
        for (int y = 0; y < run.layout->side; y++)
            for (int x = 0; x < run.layout->side; x++) {
                int index = 0;
                for (int plane = 0; plane < run.layout->bits; plane++) {
                    int bit = tile_bit(run.layout, x, y, plane);
                    index |= (run.tiles[bit / 8] >> (7 - bit % 8) & 1) << plane;
                }
                run.pixels[t * run.step + y * run.pitch + x] = (uint8_t)index;
            }
}

bool sprqi_tile_run_encode(sprq_tier tier, sprqi_tile_run run) {
    (void)tier;
    int used = 0;
    memset(run.tiles, 0, run.count * sprqi_tile_bytes(run.layout));
    for (size_t t = 0; t < run.count; t++, run.tiles += sprqi_tile_bytes(run.layout))
        for (int y = 0; y < run.layout->side; y++)
            for (int x = 0; x < run.layout->side; x++) {
                int index = run.pixels[t * run.step + y * run.pitch + x];
                used |= index;
                for (int plane = 0; plane < run.layout->bits; plane++) {
                    int bit = tile_bit(run.layout, x, y, plane);
                    run.tiles[bit / 8] |= (uint8_t)((index >> plane & 1) << (7 - bit % 8));
                }
            }
    return used >> run.layout->bits == 0;
}

#ifndef GENESIS_H
#define GENESIS_H

#include <stdbool.h>
#include <stddef.h>

typedef signed char s8;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;

typedef struct {
    u16 length, *data;
} Palette;

typedef struct {
    u16 compression, numTile;
    u32 *tiles;
} TileSet;

typedef struct {
    u16 compression, w, h, *tilemap;
} TileMap;

typedef struct {
    Palette *palette;
    TileSet *tileset;
    TileMap *tilemap;
} Image;

typedef struct {
    u16 w, h, hp, compression, numMetaTile, numBlock, *metaTiles;
    void *blocks, *blockIndexes;
    u16 *blockRowOffsets;
} MapDefinition;

typedef struct {
    u8 offsetY, offsetYFlip, size, offsetX, offsetXFlip, numTile;
} FrameVDPSprite;

typedef struct {
    s8 numSprite;
    u8 timer;
    TileSet *tileset;
    void *collision;
    FrameVDPSprite frameVDPSprites[];
} AnimationFrame;

typedef struct {
    u8 numFrame, loop;
    AnimationFrame **frames;
} Animation;

typedef struct {
    u16 w, h;
    Palette *palette;
    u16 numAnimation;
    Animation **animations;
    u16 maxNumTile, maxNumSprite;
} SpriteDefinition;

typedef struct Sprite Sprite;

enum { FALSE, TRUE, DMA, PAL0 = 0, PAL3 = 3, BG_B = 0xE000, TILE_USER_INDEX = 16 };
#define TILE_ATTR(palette, priority, flip_y, flip_x)                                               \
    ((priority) << 15 | (palette) << 13 | (flip_y) << 12 | (flip_x) << 11)
#define TILE_ATTR_FULL(palette, priority, flip_y, flip_x, tile)                                    \
    (TILE_ATTR(palette, priority, flip_y, flip_x) | (tile))
#define PAL_setPalette(palette, colours, method) PAL_setColors(16 * (palette), colours, 16, method)

void PAL_setColors(u16 first, const u16 *colours, u16 count, int method);
void VDP_drawImageEx(u16 plane, const Image *image, u16 base, u16 x, u16 y, bool palette, bool dma);
void SPR_init(void);
Sprite *SPR_addSprite(const SpriteDefinition *definition, int x, int y, u16 attributes);
void SPR_setAnim(Sprite *sprite, int animation);
void SPR_update(void);
void SYS_doVBlankProcess(void);

#endif

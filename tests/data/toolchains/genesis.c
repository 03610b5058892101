#include "genesis.h"

#define VDP_DATA (*(volatile u16 *)0xC00000)
#define VDP_CONTROL (*(volatile u16 *)0xC00004)
enum { SPRITE_TABLE = 0xF000, SPRITE_TILES = 1024, IN_VBLANK = 8 };

static struct Sprite {
    const SpriteDefinition *definition;
    const Animation *animation;
    int x, y, frame, shown;
    u16 attributes;
} only;

static void seek(u16 command, u16 address) {
    VDP_CONTROL = command | (address & 0x3FFF);
    VDP_CONTROL = address >> 14;
}

static void load_tiles(const TileSet *tileset, u16 first) {
    seek(0x4000, first * 32);
    for (int i = 0; i < tileset->numTile * 8; i++)
        *(volatile u32 *)&VDP_DATA = tileset->tiles[i];
}

void PAL_setColors(u16 first, const u16 *colours, u16 count, int method) {
    static const u16 registers[] = {0x8004, 0x8104, 0x8230, 0x8407, 0x8578,
                                    0x8C81, 0x8D3F, 0x8F02, 0x9001};
    for (size_t i = 0; i < sizeof registers / sizeof *registers; i++)
        VDP_CONTROL = registers[i];
    seek(0xC000, first * 2);
    while (count-- > 0)
        VDP_DATA = *colours++;
}

void VDP_drawImageEx(u16 plane, const Image *image, u16 base, u16 x, u16 y, bool palette,
                     bool dma) {
    const u16 *cell = image->tilemap->tilemap;
    load_tiles(image->tileset, base & 0x7FF);
    for (int row = 0; row < image->tilemap->h; row++) {
        seek(0x4000, plane + 128 * (y + row) + 2 * x);
        for (int column = 0; column < image->tilemap->w; column++)
            VDP_DATA = base + *cell++;
    }
}

void SPR_init(void) {
    VDP_CONTROL = 0x8144;
}

Sprite *SPR_addSprite(const SpriteDefinition *definition, int x, int y, u16 attributes) {
    only.definition = definition;
    only.x = x;
    only.y = y;
    only.attributes = attributes;
    return &only;
}

void SPR_setAnim(Sprite *sprite, int animation) {
    sprite->animation = sprite->definition->animations[animation];
    sprite->frame = sprite->shown = 0;
}

void SPR_update(void) {
    if (only.shown++ < only.animation->frames[only.frame]->timer)
        return;
    only.shown = 1;
    only.frame = only.frame + 1 < only.animation->numFrame ? only.frame + 1 : only.animation->loop;
}

void SYS_doVBlankProcess(void) {
    while (VDP_CONTROL & IN_VBLANK) {
    }
    while (!(VDP_CONTROL & IN_VBLANK)) {
    }
    const AnimationFrame *frame = only.animation->frames[only.frame];
    int count = frame->numSprite & 0x7F, tile = SPRITE_TILES;
    load_tiles(frame->tileset, SPRITE_TILES);
    seek(0x4000, SPRITE_TABLE);
    for (int i = 0; i < count; i++) {
        const FrameVDPSprite *piece = &frame->frameVDPSprites[i];
        VDP_DATA = 128 + only.y + piece->offsetY;
        VDP_DATA = piece->size << 8 | (i + 1 < count ? i + 1 : 0);
        VDP_DATA = only.attributes | tile;
        VDP_DATA = 128 + only.x + piece->offsetX;
        tile += piece->numTile;
    }
}

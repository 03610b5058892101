__sfr __at(0xBE) vdp_data;
__sfr __at(0xBF) vdp_control;

enum { NAME_TABLE = 0x3800, SPRITE_TABLE = 0x3F00, END_OF_SPRITES = 0xD0 };

static unsigned char sprite_ys[64], sprite_rest[128], sprite_count;

static void send_command(unsigned command) {
    vdp_control = command;
    vdp_control = command >> 8;
}

static void send(unsigned command, const void *data, unsigned size) {
    send_command(command);
    for (const unsigned char *byte = data; size > 0; size--)
        vdp_data = *byte++;
}

#define SMS_EMBED_SEGA_ROM_HEADER(product, revision) extern int no_header
#define SMS_mapROMBank(bank) (*(volatile unsigned char *)0xFFFF = (bank))
#define SMS_loadTiles(tiles, first, size) send(0x4000 + 32 * (first), tiles, size)
#define SMS_loadTileMap(x, y, map, size) send(0x4000 + NAME_TABLE + 64 * (y) + 2 * (x), map, size)
#define SMS_loadBGPalette(colours) (send_command(0x8004), send(0xC000, colours, 16))
#define SMS_loadSpritePalette(colours) send(0xC010, colours, 16)
#define SMS_initSprites() (sprite_count = 0)

static void SMS_displayOn(void) {
    static const unsigned registers[] = {0x82FF, 0x85FF, 0x86FF, 0x8800, 0x8900, 0x8140};
    for (unsigned char i = 0; i < sizeof registers / sizeof *registers; i++)
        send_command(registers[i]);
}

static void SMS_addMetaSprite(unsigned char x, unsigned char y, const unsigned char *item) {
    for (; item[0] != 0x80; item += 3, sprite_count++) {
        sprite_ys[sprite_count] = y + item[1] - 1;
        sprite_rest[2 * sprite_count] = x + item[0];
        sprite_rest[2 * sprite_count + 1] = item[2];
    }
}

static void SMS_waitForVBlank(void) {
    while (!(vdp_control & 0x80)) {
    }
}

static void SMS_copySpritestoSAT(void) {
    sprite_ys[sprite_count] = END_OF_SPRITES;
    send(0x4000 + SPRITE_TABLE, sprite_ys, sprite_count + 1);
    send(0x4000 + SPRITE_TABLE + 128, sprite_rest, 2 * sprite_count);
}

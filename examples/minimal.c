/* cc -O2 -Ibuild examples/minimal.c -o minimal && ./minimal > picture.ppm */
#define SPRQ_IMPLEMENTATION
#define SPRQ_STATIC /* only this file uses the library, so compile only what it calls */
#include "sprq.h"
#include <stdio.h>

static uint8_t vram[65536], vsram[80], cram[128] = {0x06, 0x20, 0x00, 0xCE}; /* navy and gold */
static uint8_t registers[24] = {[1] = 0x44, [2] = 0x30, [4] = 0x06, [5] = 0x70, [12] = 0x81};
static sprq_rgba pixels[224 * 320];

int main(void) {
    memset(vram + 32, 0x11, 16 * 32); /* tiles 1 to 16, in colour 1 */
    sprq_sprite square = {.x = 144, .y = 96, .width = 32, .height = 32, .tile = 1};
    sprq_sat_desc table = {sizeof table, .system = SPRQ_SYSTEM_MD};
    sprq_md_desc memory = {sizeof memory, .vram = SPRQ_BYTES(vram), .cram = SPRQ_BYTES(cram),
                           .vsram = SPRQ_BYTES(vsram), .registers = SPRQ_BYTES(registers)};
    sprq_image image = {SPRQ_BUFFER(pixels), .width = 320, .height = 224};
    sprq_console *md;
    sprq_error error;
    if (sprq_sat_pack(&table, &square, 1, (sprq_buffer){vram + 0xE000, 640}, NULL, &error) ||
        sprq_md_create(&memory, &md, &error) || sprq_console_draw_frame(md, &image, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("P6 320 224 255\n");
    for (int i = 0; i < 224 * 320; i++)
        fwrite(&pixels[i], 3, 1, stdout);
    sprq_console_destroy(md);
}

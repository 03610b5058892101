/* What the NES's mappers cost, beside a plain frame of the same random memory. */
#include "sprq/nes.h"
#include "harness.h"
#include "support/random.h"

typedef enum board { PLAIN, LATCHES, SPRITE_BANKS, ATTRIBUTES, BOARDS } board;
enum { TABLE = 4 * SPRQ_NES_PAGE_SIZE };

static struct {
    uint8_t chr[64 * TABLE], names[2 * SPRQ_NES_PAGE_SIZE], attributes[SPRQ_NES_PAGE_SIZE];
    uint8_t palette[SPRQ_NES_PALETTE_SIZE], oam[SPRQ_NES_OAM_SIZE];
} memory;
static SPRQI_ALIGNED(64) uint32_t pixels[240][256];
static const sprq_image screen = {
    .pixels = {pixels, sizeof pixels}, .width = 256, .height = 240, .format = SPRQ_PIXEL_BGRA32};

static sprq_bytes table(int bank) {
    return (sprq_bytes){memory.chr + bank * TABLE, TABLE};
}

static sprq_console *create(board kind) {
    sprq_console *nes;
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .chr = SPRQ_BYTES(memory.chr),
                          .nametables = SPRQ_BYTES(memory.names),
                          .palette = SPRQ_BYTES(memory.palette),
                          .oam = SPRQ_BYTES(memory.oam),
                          .mirroring = SPRQ_MIRRORING_VERTICAL};
    bench_check(sprq_nes_create(&desc, &nes, &bench_error));
    for (int i = 0; i < 2; i++) {
        if (kind == LATCHES)
            bench_check(
                sprq_nes_map_latched_chr(nes, i, table(i), table(2 + i), i == 0, &bench_error));
        else if (kind != PLAIN)
            bench_check(sprq_nes_map_chr(nes, 8 + 4 * i, table(2 + i), &bench_error));
    }
    if (kind == ATTRIBUTES)
        bench_check(sprq_nes_map_attributes(nes, SPRQ_BYTES(memory.attributes),
                                            SPRQ_BYTES(memory.chr), &bench_error));
    sprq_nes_set_registers(
        nes, (sprq_nes_registers){.control = 0x10, .mask = 0x1E, .t = 5, .fine_x = 3});
    return nes;
}

static void draw_whole(void *nes) {
    sprq_console_draw_frame(nes, &screen, NULL);
}

static void draw_by_line(void *nes) {
    for (int line = 0; line < 240; line++)
        sprq_console_draw_lines(nes, &screen, line, 1, NULL);
}

BENCH_GROUP(nes_mappers) {
    static const char *const names[] = {"plain", "MMC2 latches", "MMC5 sprite banks",
                                        "MMC5 attributes"};
    uint64_t seed = 1;
    random_fill(&seed, &memory, sizeof memory);
    /* Every row switches a latch four times, and so does one sprite in eight. */
    for (size_t i = 0; i < sizeof memory.names; i += 8)
        memory.names[i] = (uint8_t)(0xFD + i / 8 % 2);
    for (int slot = 0; slot < 64; slot += 8)
        memory.oam[4 * slot + 1] = (uint8_t)(0xFD + slot / 8 % 2);

    for (int by_line = 0; by_line < 2; by_line++) {
        sprq_console *consoles[BOARDS];
        for (board kind = PLAIN; kind < BOARDS; kind++) {
            consoles[kind] = create(kind);
            bench_add(by_line ? draw_by_line : draw_whole, consoles[kind], "%s", names[kind]);
        }
        bench_compare(1, "NES mappers, %s", by_line ? "by line" : "whole frame");
        for (board kind = PLAIN; kind < BOARDS; kind++)
            sprq_console_destroy(consoles[kind]);
    }
}

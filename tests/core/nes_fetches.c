/* NES cartridges that switch banks or watch fetches, beside a model that makes every fetch. */
#include "nes_model.h"
#include "support/random.h"
#include "support/test.h"

typedef enum board { PLAIN, MMC2, MMC4, SPRITE_BANKS, ATTRIBUTES, BOARDS } board;
enum { PAGE = SPRQ_NES_PAGE_SIZE, TABLE = 4 * PAGE, TABLES = 12, SHOW_ALL = 0x1E, FRAMES = 3 };

static uint8_t chr[TABLES * TABLE], names[4 * PAGE], attributes[PAGE], palette[32], oam[256];
static uint8_t pixels[240][256];
static const sprq_image screen = {
    .pixels = {pixels, sizeof pixels}, .width = 256, .height = 240, .format = SPRQ_PIXEL_INDEX8};
static nes_model model;
static sprq_console *nes;
static uint64_t seed = 1;

static unsigned below(unsigned limit) {
    return random_next(&seed) % limit;
}

/* One byte in `rarity` names a tile that moves a latch. */
static void scramble(uint8_t *bytes, size_t size, unsigned rarity) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(below(rarity) ? below(256) : 0xFC + below(4));
}

/* Chooses some of the model's banks afresh. */
static void switch_banks(board kind) {
    unsigned page = below(kind == SPRITE_BANKS ? 16 : 8);
    if (kind == MMC2 || kind == MMC4)
        model.latched[page / 4][page % 2] = chr + TABLE * below(TABLES);
    else
        model.pages[page] = model.pages[page | 8] = chr + PAGE * below(4 * TABLES);
    model.nametables[below(4)] = names + PAGE * below(4);
}

static void map_as_the_model(void) {
    for (int page = 0; page < 16 && !model.latched[0][0]; page++)
        ASSERT_OK(sprq_nes_map_chr(nes, page, (sprq_bytes){model.pages[page], PAGE}, &test_error));
    for (int table = 0; table < 2 && model.latched[0][0]; table++)
        ASSERT_OK(sprq_nes_map_latched_chr(nes, table, (sprq_bytes){model.latched[table][1], TABLE},
                                           (sprq_bytes){model.latched[table][0], TABLE},
                                           model.top_row_only[table], &test_error));
    for (int table = 0; table < 4; table++)
        ASSERT_OK(sprq_nes_map_nametable(nes, table, (sprq_bytes){model.nametables[table], PAGE},
                                         &test_error));
    if (model.attributes)
        ASSERT_OK(
            sprq_nes_map_attributes(nes, SPRQ_BYTES(attributes), SPRQ_BYTES(chr), &test_error));
}

static void create_console(sprq_tier tier) {
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .chr = SPRQ_BYTES(chr),
                          .nametables = SPRQ_BYTES(names),
                          .palette = SPRQ_BYTES(palette),
                          .oam = SPRQ_BYTES(oam)};
    ASSERT_OK(sprq_nes_create(&desc, &nes, &test_error));
    ASSERT_OK(sprq_console_set_tier(nes, tier, &test_error));
}

static void power_on(board kind, sprq_tier tier) {
    random_fill(&seed, chr, sizeof chr);
    model = (nes_model){.oam = oam,
                        .attributes = kind == ATTRIBUTES ? attributes : NULL,
                        .attribute_chr = SPRQ_BYTES(chr),
                        .top_row_only = {kind == MMC2, false}};
    for (int i = 0; i < 16; i++) {
        model.pages[i] = chr + PAGE * (kind == SPRITE_BANKS ? i : i % 8);
        model.nametables[i % 4] = names + PAGE * (i % 4);
        model.latched[i % 2][i / 8] = kind == MMC2 || kind == MMC4 ? chr + TABLE * (i % 12) : NULL;
    }
    create_console(tier);
}

static void start_frame(board kind) {
    scramble(names, sizeof names, 12);
    random_fill(&seed, attributes, sizeof attributes);
    random_fill(&seed, oam, sizeof oam);
    for (int slot = 0; slot < 64; slot++)
        scramble(&oam[4 * slot + 1], 1, 3);
    oam[0] = 239; /* it is fetched, but never seen */
    switch_banks(kind);
    map_as_the_model();
    model.registers = (sprq_nes_registers){.control = (uint8_t)(below(8) << 3),
                                           .mask = SHOW_ALL,
                                           .v = (uint16_t)below(0x8000),
                                           .t = (uint16_t)below(0x8000),
                                           .fine_x = (uint8_t)below(8)};
    model.line = -1, model.dot = 0;
    sprq_nes_set_registers(nes, model.registers);
}

static void check_frame(board kind) {
    nes_model_run_until(&model, 239, 340);
    for (int at = 0; at < 256 * 240; at++)
        if (pixels[at / 256][at % 256] != model.pixels[at / 256][at % 256])
            ck_abort_msg("board %d differs at x %d of line %d", kind, at % 256, at / 256);
}

static void compare_frames(void (*draw)(board kind, sprq_tier tier)) {
    FOR_EACH_TIER (tier) {
        for (board kind = PLAIN; kind < BOARDS; kind++) {
            power_on(kind, tier);
            for (int frame = 0; frame < FRAMES; frame++) {
                start_frame(kind);
                draw(kind, tier);
                check_frame(kind);
            }
            sprq_console_destroy(nes);
        }
    }
}

static void draw_whole(board kind, sprq_tier tier) {
    (void)kind, (void)tier;
    ASSERT_OK(sprq_console_draw_frame(nes, &screen, &test_error));
}

/* Names and attributes change under the row of tiles that the library has ready. */
static void draw_by_line(board kind, sprq_tier tier) {
    (void)kind, (void)tier;
    for (int line = 0; line < 240; line++) {
        ASSERT_OK(sprq_console_draw_lines(nes, &screen, line, 1, &test_error));
        nes_model_run_until(&model, line, 257);
        if (line < 239)
            scramble((below(2) ? names : attributes) + (model.registers.v & 0x3E0), 32, 12);
    }
}

static void draw_in_parts(board kind, sprq_tier tier) {
    (void)kind, (void)tier;
    sprq_console_begin_frame(nes);
    for (int at = 0; at < 256 * 242; at += (int)below(400))
        ASSERT_OK(sprq_console_draw_until(nes, &screen, at / 256, at % 256, &test_error));
}

static void draw_across_saves(board kind, sprq_tier tier) {
    uint8_t state[512];
    (void)kind;
    sprq_console_begin_frame(nes);
    for (int at = 0; at < 256 * 280; at += (int)below(256 * 40)) {
        ASSERT_OK(sprq_console_draw_until(nes, &screen, at / 256, at % 256, &test_error));
        ASSERT_OK(sprq_console_save_state(nes, SPRQ_BUFFER(state), &test_error));
        sprq_console_destroy(nes);
        create_console(tier);
        ASSERT_OK(sprq_console_load_state(nes, SPRQ_BYTES(state), &test_error));
        map_as_the_model();
    }
}

static void write_at_random(board kind) {
    sprq_nes_registers *registers = &model.registers;
    unsigned choice = below(4), value = below(256);
    if (choice == 0) {
        sprq_nes_write(nes, SPRQ_PPUCTRL, (uint8_t)value);
        registers->control = (uint8_t)value;
        registers->t = (uint16_t)((registers->t & ~0xC00U) | (value & 3) << 10);
    } else if (choice == 1) {
        registers->v = registers->t = (uint16_t)below(0x4000);
        sprq_nes_write(nes, SPRQ_PPUADDR, (uint8_t)(registers->v >> 8));
        sprq_nes_write(nes, SPRQ_PPUADDR, (uint8_t)registers->v);
    } else {
        switch_banks(kind);
        map_as_the_model();
    }
}

static void draw_with_writes(board kind, sprq_tier tier) {
    (void)tier;
    ASSERT_OK(sprq_nes_catch_up(nes, &screen, -1, 1, &test_error));
    for (int at = 320; at < 341 * 240; at += (int)below(below(2) ? 30 : 900)) {
        ASSERT_OK(sprq_nes_catch_up(nes, &screen, at / 341 - 1, at % 341, &test_error));
        nes_model_run_until(&model, at / 341 - 1, at % 341);
        write_at_random(kind);
    }
    ASSERT_OK(sprq_nes_catch_up(nes, &screen, 240, 0, &test_error));
}

TEST(whole_frames_follow_the_fetches) {
    compare_frames(draw_whole);
}

TEST(lines_follow_the_fetches) {
    compare_frames(draw_by_line);
}

TEST(parts_of_lines_follow_the_fetches) {
    compare_frames(draw_in_parts);
}

TEST(a_saved_state_holds_the_latches) {
    compare_frames(draw_across_saves);
}

TEST(a_write_on_any_dot_changes_only_later_fetches) {
    compare_frames(draw_with_writes);
}

TEST(a_read_through_the_port_sees_the_banks_and_moves_the_latches) {
    power_on(MMC2, SPRQ_TIER_SCALAR);
    start_frame(MMC2);
    static const struct {
        unsigned address;
        bool saw_fd; /* before the read */
    } reads[] = {{0x0FD0, false}, {0x0FD9, false}, {0x0FD8, false}, {0x0123, true},
                 {0x1FDB, false}, {0x1FEF, true},  {0x1456, false}, {0x0456, true}};
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++) {
        unsigned address = reads[i].address;
        ck_assert_int_eq(sprq_nes_read_memory(nes, address),
                         model.latched[address / TABLE][reads[i].saw_fd][address % TABLE]);
    }
    ck_assert_int_eq(sprq_nes_read_memory(nes, 0x3F05), model.nametables[3][0x305]);
    sprq_console_destroy(nes);
}

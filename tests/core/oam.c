#include "sprq/oam.h"
#include "sprq/gb.h"
#include "sprq/md.h"
#include "sprq/sat.h"
#include "support/random.h"
#include "support/test.h"

enum { UNTOUCHED = 0x55 };

static uint8_t table[1024], bus[0x10000];

static uint8_t read_bus(unsigned address, void *memory) {
    return ((const uint8_t *)memory)[address];
}

static sprq_oam *create_with(sprq_oam_desc desc) {
    uint64_t seed = 1;
    random_fill(&seed, bus, sizeof bus);
    memset(table, UNTOUCHED, sizeof table);
    desc.struct_size = sizeof desc;
    desc.table = SPRQ_BUFFER(table);
    desc.user = bus;
    sprq_oam *oam;
    ASSERT_OK(sprq_oam_create(&desc, &oam, &test_error));
    return oam;
}

static sprq_oam *create(sprq_system system) {
    return create_with((sprq_oam_desc){.system = system, .read = read_bus});
}

static bool untouched_from(size_t first) {
    while (first < sizeof table && table[first] == UNTOUCHED)
        first++;
    return first == sizeof table;
}

static size_t visible_sprites(const sprq_sat_desc *sat, const void *data, size_t size) {
    sprq_sprite sprites[SPRQ_SAT_MAX_SPRITES];
    size_t count;
    ASSERT_OK(sprq_sat_unpack(sat, (sprq_bytes){data, size}, sprites, SPRQ_SAT_MAX_SPRITES, &count,
                              &test_error));
    return count;
}

TEST(each_table_is_built_in_the_shadow_then_committed_or_reset) {
    static const struct {
        sprq_system system;
        int width;
        size_t size;
    } cases[] = {{SPRQ_SYSTEM_GB, 0, 160},
                 {SPRQ_SYSTEM_CGB, 0, 160},
                 {SPRQ_SYSTEM_NES, 0, 256},
                 {SPRQ_SYSTEM_MD, 0, 640},
                 {SPRQ_SYSTEM_MD, 256, 512}};
    const sprq_sprite sprite = {.x = 20, .y = 30, .width = 8, .height = 8, .tile = 5};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sprq_sat_desc sat = {sizeof sat, cases[i].system, .width = cases[i].width};
        sprq_oam *oam = create_with((sprq_oam_desc){.system = sat.system, .width = sat.width});
        sprq_buffer shadow = sprq_oam_shadow(oam);
        ck_assert_uint_eq(shadow.size, cases[i].size);
        ck_assert_uint_eq((uintptr_t)shadow.data % 256, 0);
        ck_assert_uint_eq(visible_sprites(&sat, shadow.data, shadow.size), 0);

        ASSERT_OK(sprq_sat_pack(&sat, &sprite, 1, shadow, NULL, &test_error));
        ck_assert(untouched_from(0));
        ASSERT_OK(sprq_oam_commit(oam, &test_error));
        ck_assert_mem_eq(table, shadow.data, shadow.size);

        sprq_oam_reset_shadow(oam);
        ck_assert_uint_eq(visible_sprites(&sat, shadow.data, shadow.size), 0);
        ck_assert_uint_eq(visible_sprites(&sat, table, shadow.size), 1);
        ASSERT_OK(sprq_oam_reset(oam, &test_error));
        ck_assert_uint_eq(visible_sprites(&sat, table, shadow.size), 0);
        ck_assert(untouched_from(shadow.size));
        sprq_oam_destroy(oam);
    }
}

static void assert_refuses_writes(sprq_oam *oam, const char *words) {
    uint8_t before[sizeof table];
    memcpy(before, table, sizeof table);
    ASSERT_FAILS(sprq_oam_commit(oam, &test_error), SPRQ_ERROR_ARGUMENT, words);
    ASSERT_FAILS(sprq_oam_reset(oam, &test_error), SPRQ_ERROR_ARGUMENT, words);
    ASSERT_FAILS(sprq_oam_write(oam, 3, 1, &test_error), SPRQ_ERROR_ARGUMENT, words);
    ck_assert_mem_eq(table, before, sizeof table);
}

TEST(writes_are_refused_while_drawing_and_during_dma) {
    sprq_oam *oam = create(SPRQ_SYSTEM_GB);
    sprq_oam_set_drawing(oam, true);
    assert_refuses_writes(oam, "being drawn");
    sprq_oam_set_drawing(oam, false);
    ASSERT_OK(sprq_oam_start_dma(oam, 0xC0, 0, &test_error));
    sprq_oam_run_dma(oam, 100);
    assert_refuses_writes(oam, "60 more cycles");
    sprq_oam_run_dma(oam, 60);
    ASSERT_OK(sprq_oam_write(oam, 159, 7, &test_error));
    ck_assert_int_eq(table[159], 7);
    sprq_oam_destroy(oam);
}

TEST(a_console_in_mid_frame_locks_its_table) {
    static uint8_t registers[SPRQ_GB_REGISTER_COUNT], pixels[144][160];
    sprq_gb_desc desc = {.struct_size = sizeof desc,
                         .vram = SPRQ_BYTES(bus),
                         .oam = SPRQ_BYTES(table),
                         .registers = SPRQ_BYTES(registers)};
    sprq_image image = {SPRQ_BUFFER(pixels), 160, 144, .format = SPRQ_PIXEL_NATIVE8};
    sprq_console *console;
    ASSERT_OK(sprq_gb_create(&desc, &console, &test_error));
    sprq_oam *oam = create_with((sprq_oam_desc){.system = SPRQ_SYSTEM_GB, .console = console});
    ASSERT_OK(sprq_oam_commit(oam, &test_error));
    static const int places[][2] = {{0, 1}, {1, 0}, {143, 0}, {143, 159}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        ASSERT_OK(
            sprq_console_draw_until(console, &image, places[i][0], places[i][1], &test_error));
        assert_refuses_writes(oam, "being drawn");
    }
    ASSERT_OK(sprq_console_draw_until(console, &image, 144, 0, &test_error));
    ASSERT_OK(sprq_oam_commit(oam, &test_error));
    sprq_oam_destroy(oam);
    sprq_console_destroy(console);
}

TEST(the_last_line_of_either_interlaced_field_unlocks_the_table) {
    static uint8_t registers[SPRQ_MD_REGISTER_COUNT] = {[1] = 0x44, [12] = 0x87}, pixels[3][320];
    sprq_md_desc desc = {sizeof desc, SPRQ_BYTES(bus), SPRQ_BYTES(bus), SPRQ_BYTES(bus),
                         .registers = SPRQ_BYTES(registers)};
    sprq_image image = {SPRQ_BUFFER(pixels), 320, 3, SPRQ_PIXEL_INDEX8, .top = 445};
    sprq_console *console;
    ASSERT_OK(sprq_md_create(&desc, &console, &test_error));
    sprq_oam *oam = create_with((sprq_oam_desc){.system = SPRQ_SYSTEM_MD, .console = console});
    for (int line = 445; line < 448; line++) {
        ASSERT_OK(sprq_console_draw_lines(console, &image, line, 1, &test_error));
        ck_assert_int_eq(sprq_oam_commit(oam, NULL) == SPRQ_OK, line >= 446);
    }
    sprq_oam_destroy(oam);
    sprq_console_destroy(console);
}

TEST(game_boy_dma_moves_a_byte_a_cycle_and_holds_the_bus_for_160) {
    sprq_oam *oam = create(SPRQ_SYSTEM_GB);
    ck_assert(!sprq_oam_bus_blocked(oam));
    ASSERT_OK(sprq_oam_start_dma(oam, 0xC1, 0, &test_error));
    for (size_t done = 0; done < 160; done++) {
        ck_assert(sprq_oam_bus_blocked(oam));
        ck_assert(untouched_from(done));
        bus[0xC100 + done] = (uint8_t)~done; /* each byte is read only when its turn comes */
        ck_assert_int_eq(sprq_oam_run_dma(oam, 1), 0);
    }
    ck_assert(!sprq_oam_bus_blocked(oam));
    sprq_oam_run_dma(oam, 1000);
    ck_assert_mem_eq(table, bus + 0xC100, 160);
    ck_assert(untouched_from(160));
    sprq_oam_destroy(oam);
}

TEST(dma_restarts_and_reports_the_bytes_that_land_while_drawing) {
    sprq_oam *oam = create(SPRQ_SYSTEM_GB);
    ASSERT_OK(sprq_oam_start_dma(oam, 0x40, 0, &test_error));
    sprq_oam_run_dma(oam, 90);
    ASSERT_OK(sprq_oam_start_dma(oam, 0x80, 0, &test_error));
    ck_assert_int_eq(sprq_oam_run_dma(oam, 150), 0);
    sprq_oam_set_drawing(oam, true);
    ck_assert_int_eq(sprq_oam_run_dma(oam, -5), 0);
    ck_assert_int_eq(sprq_oam_run_dma(oam, INT32_MAX), 10);
    ck_assert_mem_eq(table, bus + 0x8000, 160);
    sprq_oam_destroy(oam);
}

static void run_whole_dma(sprq_oam *oam, uint8_t page) {
    ASSERT_OK(sprq_oam_start_dma(oam, page, 0, &test_error));
    sprq_oam_run_dma(oam, 1000);
}

TEST(pages_past_work_ram_depend_on_the_console) {
    sprq_oam *oam = create(SPRQ_SYSTEM_GB);
    run_whole_dma(oam, 0xFE);
    ck_assert_mem_eq(table, bus + 0xDE00, 160);
    sprq_oam_destroy(oam);

    oam = create(SPRQ_SYSTEM_CGB);
    run_whole_dma(oam, 0xDF);
    ck_assert_mem_eq(table, bus + 0xDF00, 160);
    run_whole_dma(oam, 0xE0);
    for (int i = 0; i < 160; i++)
        ck_assert_int_eq(table[i], 0xFF);
    sprq_oam_destroy(oam);
}

TEST(without_a_bus_the_dma_reads_the_shadow) {
    sprq_oam *oam = create_with((sprq_oam_desc){.system = SPRQ_SYSTEM_GB});
    memcpy(sprq_oam_shadow(oam).data, bus + 77, 160);
    run_whole_dma(oam, 0xC0);
    ck_assert_mem_eq(table, bus + 77, 160);
    sprq_oam_destroy(oam);
}

TEST(nes_dma_takes_512_cycles_wraps_from_oamaddr_and_survives_a_save) {
    sprq_oam *first = create(SPRQ_SYSTEM_NES), *second = create(SPRQ_SYSTEM_NES);
    uint8_t state[SPRQ_OAM_STATE_SIZE];
    ASSERT_OK(sprq_oam_start_dma(first, 0xE2, 16, &test_error));
    sprq_oam_run_dma(first, 21);
    ck_assert(untouched_from(16 + 10));
    sprq_oam_set_drawing(first, true);
    ASSERT_OK(sprq_oam_save_state(first, SPRQ_BUFFER(state), &test_error));
    ASSERT_OK(sprq_oam_load_state(second, SPRQ_BYTES(state), &test_error));
    ck_assert_int_eq(sprq_oam_run_dma(second, 490), 245);
    ck_assert(sprq_oam_bus_blocked(second));
    sprq_oam_run_dma(second, 1);
    ck_assert(!sprq_oam_bus_blocked(second));
    ck_assert_mem_eq(table + 16, bus + 0xE200, 240);
    ck_assert_mem_eq(table, bus + 0xE200 + 240, 16);
    ck_assert(untouched_from(256));
    sprq_oam_destroy(first);
    sprq_oam_destroy(second);
}

TEST(a_damaged_state_is_refused_or_harmless) {
    sprq_oam *oam = create(SPRQ_SYSTEM_GB), *nes = create(SPRQ_SYSTEM_NES);
    uint8_t state[SPRQ_OAM_STATE_SIZE];
    ASSERT_OK(sprq_oam_start_dma(oam, 0xC0, 0, &test_error));
    ASSERT_OK(sprq_oam_save_state(oam, SPRQ_BUFFER(state), &test_error));
    ASSERT_FAILS(sprq_oam_load_state(nes, SPRQ_BYTES(state), &test_error), SPRQ_ERROR_DATA, "nes");
    ASSERT_FAILS(sprq_oam_load_state(oam, (sprq_bytes){state, 11}, &test_error), SPRQ_ERROR_DATA,
                 "not a saved");
    for (size_t bit = 0; bit < 8 * sizeof state; bit++) {
        state[bit / 8] ^= 1 << bit % 8;
        if (sprq_oam_load_state(oam, SPRQ_BYTES(state), NULL) == SPRQ_OK)
            sprq_oam_run_dma(oam, 160);
        ck_assert(untouched_from(160));
        state[bit / 8] ^= 1 << bit % 8;
    }
    sprq_oam_destroy(oam);
    sprq_oam_destroy(nes);
}

TEST(wrong_calls_name_the_argument) {
    sprq_oam_desc desc = {sizeof desc, SPRQ_SYSTEM_SNES, .table = {table, 159}};
    sprq_oam *oam;
    ASSERT_FAILS(sprq_oam_create(&desc, &oam, &test_error), SPRQ_ERROR_ARGUMENT, "system");
    desc.system = SPRQ_SYSTEM_GB;
    ASSERT_FAILS(sprq_oam_create(&desc, &oam, &test_error), SPRQ_ERROR_ARGUMENT, "table");
    ASSERT_FAILS(sprq_oam_commit(NULL, &test_error), SPRQ_ERROR_ARGUMENT, "oam");
    ck_assert_int_eq(sprq_oam_run_dma(NULL, 1), 0);

    oam = create(SPRQ_SYSTEM_GB);
    ASSERT_FAILS(sprq_oam_write(oam, 160, 0, &test_error), SPRQ_ERROR_ARGUMENT, "offset");
    ASSERT_FAILS(sprq_oam_start_dma(oam, 0, 1, &test_error), SPRQ_ERROR_ARGUMENT, "offset");
    sprq_oam_destroy(oam);
    oam = create(SPRQ_SYSTEM_MD);
    ASSERT_FAILS(sprq_oam_start_dma(oam, 0, 0, &test_error), SPRQ_ERROR_UNSUPPORTED, "commit");
    sprq_oam_destroy(oam);
}

/* What a scene cannot show: the status flags, the sprite cache and the ways of storing words. The
 * flags expected here are those that Genesis Plus GX and BlastEm both give. */
#include "sprq/md.h"
#include "support/random.h"
#include "support/test.h"

enum { SAT = 0xF000, OTHER_SAT = 0xF800, SOLID = 1, STRIPED = 9, OVERFLOW = 1, COLLISION = 2 };

static struct {
    uint8_t vram[SPRQ_MD_VRAM_SIZE], cram[SPRQ_MD_CRAM_SIZE], vsram[SPRQ_MD_VSRAM_SIZE];
    uint8_t registers[SPRQ_MD_REGISTER_COUNT];
} md;
static int sprite_count;
static uint16_t expected[480][320], drawn[480][320];

static sprq_console *create(sprq_md_desc desc) {
    desc.struct_size = sizeof desc;
    desc.vram = SPRQ_BYTES(md.vram);
    desc.cram = SPRQ_BYTES(md.cram);
    desc.vsram = SPRQ_BYTES(md.vsram);
    desc.registers = SPRQ_BYTES(md.registers);
    sprq_console *console;
    ASSERT_OK(sprq_md_create(&desc, &console, &test_error));
    return console;
}

static void draw(sprq_console *console, uint16_t (*pixels)[320]) {
    sprq_image image = {{pixels, sizeof drawn}, 320, 480, .format = SPRQ_PIXEL_NATIVE16};
    memset(pixels, 0, sizeof drawn);
    ASSERT_OK(sprq_console_draw_frame(console, &image, &test_error));
}

static void start_empty(int width) {
    memset(&md, 0, sizeof md);
    memset(md.vram + 32 * SOLID, 0xFF, 4 * 32);
    memset(md.vram + 32 * STRIPED, 0x10, 32);
    md.registers[1] = 0x44;
    md.registers[2] = 0x30;
    md.registers[4] = 6;
    md.registers[5] = SAT >> 9;
    md.registers[12] = width == 320 ? 0x81 : 0;
    sprite_count = 0;
}

/* Adds `count` sprites side by side, each 8 lines high. */
static void add(int count, int x, int y, int cells, int attribute) {
    for (; count > 0; count--, x += 8 * cells) {
        uint8_t *entry = md.vram + SAT + 8 * sprite_count;
        const int words[4] = {y + 128, (cells - 1) << 10, attribute, x + 128};
        for (int i = 0; i < 8; i++)
            entry[i] = (uint8_t)(words[i / 2] >> (i % 2 ? 0 : 8));
        if (sprite_count++ > 0)
            entry[3 - 8] = (uint8_t)(sprite_count - 1);
    }
}

static int flags_of(const sprq_console *console) {
    sprq_console_flags flags = sprq_console_get_flags(console);
    return flags.overflow * OVERFLOW | flags.collision * COLLISION;
}

/* Neither the tier nor lifting the limits may change them. */
static int frame_flags(void) {
    sprq_console *console = create((sprq_md_desc){0});
    draw(console, drawn);
    int flags = flags_of(console);
    FOR_EACH_TIER (tier) {
        ASSERT_OK(sprq_console_set_tier(console, tier, &test_error));
        for (int lifted = 0; lifted < 2; lifted++) {
            sprq_console_lift_limits(console, lifted);
            sprq_console_clear_flags(console);
            draw(console, drawn);
            ck_assert_int_eq(flags_of(console), flags);
        }
    }
    sprq_console_destroy(console);
    return flags;
}

TEST(one_sprite_too_many_overflows_but_one_cell_too_many_does_not) {
    for (int width = 256; width <= 320; width += 64) {
        start_empty(width);
        add(width / 16, 0, 20, 1, SOLID);
        ck_assert_int_eq(frame_flags(), 0);
        add(1, 0, 20, 1, SOLID); /* dropped, so it meets nothing */
        ck_assert_int_eq(frame_flags(), OVERFLOW);
        md.registers[1] = 0x04;
        ck_assert_int_eq(frame_flags(), 0);

        start_empty(width);
        add(1, -100, 20, 1, SOLID);
        add(width / 32, 0, 20, 4, SOLID);
        ck_assert_int_eq(frame_flags(), 0);
    }
    start_empty(320);
    add(21, 0, -8, 1, SOLID);
    ck_assert_int_eq(frame_flags(), 0);
}

TEST(only_opaque_pixels_on_the_screen_collide) {
    static const struct {
        int x, y, dx, dy, tile, flags;
    } pairs[] = {{10, 10, 7, 7, SOLID, COLLISION}, {10, 10, 8, 0, SOLID, 0},
                 {10, 10, 1, 0, STRIPED, 0},       {-8, 10, 0, 0, SOLID, 0},
                 {-7, 10, 0, 0, SOLID, COLLISION}, {319, 10, 0, 0, SOLID, COLLISION},
                 {320, 10, 0, 0, SOLID, 0},        {10, -8, 0, 0, SOLID, 0}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        start_empty(320);
        add(1, pairs[i].x, pairs[i].y, 1, pairs[i].tile);
        add(1, pairs[i].x + pairs[i].dx, pairs[i].y + pairs[i].dy, 1, pairs[i].tile);
        ck_assert_msg(frame_flags() == pairs[i].flags, "pair %d", (int)i);
    }
}

TEST(blanked_pixels_and_shadows_collide_but_masked_sprites_do_not) {
    start_empty(320);
    add(1, 0, 10, 1, 0x6000 | SOLID);
    add(1, 0, 10, 1, 0x6000 | SOLID);
    md.registers[12] |= 0x08;
    ck_assert_int_eq(frame_flags(), COLLISION);
    md.registers[12] ^= 0x08;
    md.registers[0] = 0x20;
    ck_assert_int_eq(frame_flags(), COLLISION);

    start_empty(320);
    add(1, 10, 10, 1, SOLID);
    add(1, -128, 10, 1, SOLID);
    add(1, 10, 10, 1, SOLID);
    ck_assert_int_eq(frame_flags(), 0);
}

TEST(flags_last_across_frames_until_they_are_cleared) {
    start_empty(320);
    add(1, 0, 20, 1, SOLID);
    add(20, 0, 20, 1, SOLID);
    sprq_console *console = create((sprq_md_desc){0});
    draw(console, drawn);
    memset(md.vram + SAT, 0, 8);
    draw(console, drawn);
    ck_assert_int_eq(flags_of(console), OVERFLOW | COLLISION);
    sprq_console_clear_flags(console);
    draw(console, drawn);
    ck_assert_int_eq(flags_of(console), 0);
    sprq_console_destroy(console);
}

/* Noise everywhere, with the display on and every sprite linked. */
static void start_random(uint64_t seed) {
    random_fill(&seed, &md, sizeof md);
    md.registers[1] |= 0x40;
    md.registers[5] = SAT >> 9;
    for (int slot = 0; slot < 80; slot++)
        md.vram[SAT + 8 * slot + 3] = (uint8_t)(slot + 1);
}

static void draw_expected(void) {
    sprq_console *console = create((sprq_md_desc){0});
    draw(console, expected);
    sprq_console_destroy(console);
}

static void assert_draws_expected(sprq_md_desc desc) {
    sprq_console *console = create(desc);
    FOR_EACH_TIER (tier) {
        ASSERT_OK(sprq_console_set_tier(console, tier, &test_error));
        draw(console, drawn);
        ck_assert_msg(memcmp(drawn, expected, sizeof drawn) == 0, "%s", sprq_tier_name(tier));
    }
    sprq_console_destroy(console);
}

static void to_host_order(uint8_t *bytes, size_t size, bool pack_colours) {
    for (size_t i = 0; i < size; i += 2) {
        uint16_t word = (uint16_t)(bytes[i] << 8 | bytes[i + 1]);
        if (pack_colours)
            word = (uint16_t)((word >> 9 & 7) << 6 | (word >> 5 & 7) << 3 | (word >> 1 & 7));
        memcpy(bytes + i, &word, 2);
    }
}

TEST(host_order_words_and_packed_colours_give_the_same_picture) {
    for (int seed = 0; seed < 8; seed++) {
        sprq_md_desc desc = {
            .vram_host_order = seed % 4 != 0, .cram_host_order = true, .cram_packed = seed % 2};
        start_random(seed);
        draw_expected();
        to_host_order(md.vram, desc.vram_host_order ? sizeof md.vram : 0, false);
        to_host_order(md.cram, sizeof md.cram, desc.cram_packed);
        to_host_order(md.vsram, sizeof md.vsram, false);
        assert_draws_expected(desc);
    }
}

/* Moving the table does not reload the cache, so each sprite is then half old and half new. */
TEST(the_cache_gives_y_size_and_link_and_vram_gives_the_rest) {
    for (int seed = 0; seed < 4; seed++) {
        int stride = seed % 2 ? 4 : 8;
        uint8_t cache[640] = {0};
        start_random(seed);
        md.registers[2] = md.registers[3] = md.registers[4] = md.registers[13] = 0;
        for (int i = 0; i < 0x2000; i += 2) /* no plane shows the tables as tiles */
            md.vram[i] &= 0xF9;
        for (int slot = 0; slot < 80; slot++) {
            md.vram[SAT + 8 * slot + 4] &= 0xF9;
            memcpy(cache + stride * slot, md.vram + SAT + 8 * slot, 4);
            memcpy(md.vram + OTHER_SAT + 8 * slot + 4, md.vram + SAT + 8 * slot + 4, 4);
        }
        draw_expected();
        md.registers[5] = OTHER_SAT >> 9;
        assert_draws_expected((sprq_md_desc){.sprite_cache = {cache, (size_t)stride * 80},
                                             .sprite_cache_stride = stride});
    }
}

TEST(a_change_to_the_cache_alone_is_seen) {
    uint8_t cache[640] = {0};
    start_empty(320);
    add(1, 10, 10, 1, SOLID);
    md.cram[2 * 15 + 1] = 0x0E;
    sprq_console *console = create((sprq_md_desc){.sprite_cache = SPRQ_BYTES(cache)});
    for (int y = 50; y < 100; y += 20) {
        cache[1] = (uint8_t)(128 + y);
        draw(console, drawn);
        ck_assert(drawn[y][10] == 14 && drawn[y - 1][10] == 0 && drawn[10][10] == 0);
    }
    sprq_console_destroy(console);
}

TEST(each_interlaced_field_drawn_alone_is_half_of_the_woven_frame) {
    start_random(9);
    md.registers[12] = 0x87;
    draw_expected();
    sprq_console *console = create((sprq_md_desc){0});
    for (int field = 0; field < 2; field++) {
        for (int line = field; line < sprq_console_size(console).height; line += 2) {
            sprq_image row = {SPRQ_BUFFER(drawn[0]), 320, 1, SPRQ_PIXEL_NATIVE16, .top = line};
            ASSERT_OK(sprq_console_draw_lines(console, &row, line, 1, &test_error));
            ck_assert_mem_eq(drawn[0], expected[line], sizeof drawn[0]);
        }
    }
    sprq_console_destroy(console);
}

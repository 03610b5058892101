/* What holds for every console, on random memory. */
#include "console_rig.h"
#include "sprq/sprq.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

enum { LARGEST_STATE = 2048 };

static sprq_pixel_format any_format(rig *machine) {
    sprq_pixel_format format =
        (sprq_pixel_format)(random_next(&machine->seed) % SPRQ_PIXEL_FORMAT_COUNT);
    if (format == SPRQ_PIXEL_NATIVE8 && machine->kind != RIG_NES && machine->kind != RIG_SMS)
        format = SPRQ_PIXEL_INDEX8;
    bool has_512_entries = machine->kind == RIG_PCE || machine->kind == RIG_GBA;
    return format == SPRQ_PIXEL_INDEX8 && has_512_entries ? SPRQ_PIXEL_INDEX16 : format;
}

static void assert_same_state(const sprq_console *a, const sprq_console *b) {
    uint8_t states[2][LARGEST_STATE];
    ASSERT_OK(sprq_console_save_state(a, SPRQ_BUFFER(states[0]), &test_error));
    ASSERT_OK(sprq_console_save_state(b, SPRQ_BUFFER(states[1]), &test_error));
    ck_assert_mem_eq(states[0], states[1], sprq_console_state_size(a));
}

static void forget_all_but_the_state(sprq_console *console) {
    uint8_t state[LARGEST_STATE];
    ASSERT_OK(sprq_console_save_state(console, SPRQ_BUFFER(state), &test_error));
    sprq_console_reset(console);
    ASSERT_OK(sprq_console_load_state(console, SPRQ_BYTES(state), &test_error));
}

static bool hide_some(int slot, int x, int y, void *user) {
    (void)user;
    return (slot + x + y) % 3 == 0;
}

/* The plain C console starts each step with nothing remembered, so it cannot have stale data. */
static void compare_tiers_while_memory_changes(rig *machine) {
    sprq_console *consoles[SPRQ_TIER_COUNT];
    sprq_image images[SPRQ_TIER_COUNT];
    sprq_pixel_format format = any_format(machine);
    int count = 0;
    FOR_EACH_TIER (tier) {
        for (int copies = tier == SPRQ_TIER_SCALAR ? 2 : 1; copies > 0; copies--, count++) {
            consoles[count] = rig_console(machine, tier);
            images[count] = rig_image(consoles[count], format, 1);
            sprq_console_lift_limits(consoles[count], machine->options >> 28 == 1);
            sprq_console_filter_sprites(consoles[count],
                                        machine->options >> 28 == 2 ? hide_some : NULL, NULL);
        }
    }
    /* Single lines share a row of the map, so they get enough changes to hit it. */
    bool by_line =
        machine->kind != RIG_MD && machine->kind != RIG_JCAP && machine->options % 8 == 0;
    for (int line = 0; line < images[0].height;) {
        line += by_line
                    ? 1
                    : random_between(&machine->seed, 0, 1 << random_between(&machine->seed, 0, 5));
        int x = random_next(&machine->seed) % 3
                    ? 0
                    : random_between(&machine->seed, 0, images[0].width);
        forget_all_but_the_state(consoles[0]);
        for (int i = 0; i < count; i++) {
            ASSERT_OK(sprq_console_draw_until(consoles[i], &images[i], line, x, &test_error));
            assert_same_state(consoles[0], consoles[i]);
        }
        if (by_line && line % 2)
            rig_scatter(machine, 60);
        else
            rig_disturb(machine, consoles, count);
    }
    for (int i = count - 1; i >= 0; i--) {
        ck_assert_msg(same_pixels(&images[0], &images[i]), "kind %d, options %X, console %d",
                      (int)machine->kind, (unsigned)machine->options, i);
        sprq_image_free(&images[i]);
        sprq_console_destroy(consoles[i]);
    }
}

TEST(every_tier_draws_memory_as_it_is_at_each_call) {
    for_each_rig(20, compare_tiers_while_memory_changes);
}

static void compare_frame_lines_and_parts(rig *machine) {
    sprq_console *whole = rig_console(machine, SPRQ_TIER_BEST),
                 *pieces = rig_console(machine, SPRQ_TIER_BEST);
    sprq_image frame = rig_frame(whole, any_format(machine), 1);
    size_t row_size = frame.pitch;
    sprq_image row = {.pixels = {malloc(row_size), row_size},
                      .width = frame.width,
                      .height = 1,
                      .format = frame.format};
    for (; row.top < frame.height; row.top++) {
        int cut = random_between(&machine->seed, 0, frame.width);
        if (row.top % 2) {
            ASSERT_OK(sprq_console_draw_lines(pieces, &row, row.top, 1, &test_error));
        } else {
            ASSERT_OK(sprq_console_draw_part(pieces, &row, row.top, 0, cut, &test_error));
            ASSERT_OK(sprq_console_draw_part(pieces, &row, row.top, cut, frame.width, &test_error));
        }
        ck_assert_mem_eq(row.pixels.data, (uint8_t *)frame.pixels.data + row.top * row_size,
                         row_size);
    }
    assert_same_state(whole, pieces);
    free(row.pixels.data);
    sprq_image_free(&frame);
    sprq_console_destroy(whole);
    sprq_console_destroy(pieces);
}

TEST(frames_lines_and_parts_give_the_same_pixels) {
    for_each_rig(5, compare_frame_lines_and_parts);
}

static void compare_formats(rig *machine) {
    sprq_console *console = rig_console(machine, SPRQ_TIER_BEST);
    sprq_image rgba = rig_frame(console, SPRQ_PIXEL_RGBA32, 1),
               bgra = rig_frame(console, SPRQ_PIXEL_BGRA32, 1);
    sprq_image packed = rig_frame(console, SPRQ_PIXEL_RGB565, 1);
    int wrong = 0;
    for (int i = 0; i < rgba.width * rgba.height; i++) {
        sprq_rgba colour = ((sprq_rgba *)rgba.pixels.data)[i];
        const uint8_t swapped[4] = {colour.b, colour.g, colour.r, 255};
        wrong += colour.a != 255 || memcmp((uint8_t *)bgra.pixels.data + 4 * i, swapped, 4) != 0 ||
                 ((uint16_t *)packed.pixels.data)[i] !=
                     (colour.r / 8 << 11 | colour.g / 4 << 5 | colour.b / 8);
    }
    ck_assert_int_eq(wrong, 0);
    sprq_image_free(&rgba);
    sprq_image_free(&bgra);
    sprq_image_free(&packed);
    sprq_console_destroy(console);
}

TEST(the_rgb_formats_agree) {
    for_each_rig(1, compare_formats);
}

/* The image is unaligned and has gaps between its rows, which must stay as they were. */
static void compare_scales(rig *machine) {
    enum { GAP = 5, UNTOUCHED = 0xA5 };
    FOR_EACH_TIER (tier) {
        sprq_console *console = rig_console(machine, tier);
        sprq_image small = rig_frame(console, any_format(machine), 1);
        int scale = machine->options % 2 ? 2 : random_between(&machine->seed, 3, 7),
            size = sprq_pixel_size(small.format), wrong = 0;
        sprq_image large = {.width = small.width * scale,
                            .height = 9 * scale,
                            .format = small.format,
                            .pitch = small.pitch * scale + GAP};
        large.pixels.size = large.pitch * large.height;
        uint8_t *memory = memset(malloc(large.pixels.size + 1), UNTOUCHED, large.pixels.size + 1);
        large.pixels.data = memory + 1;
        ASSERT_OK(sprq_console_set_scale(console, scale, &test_error));
        ASSERT_OK(sprq_console_draw_lines(console, &large, 0, 9, &test_error));
        for (size_t at = 0; at < large.pixels.size; at++) {
            size_t y = at / large.pitch, byte = at % large.pitch;
            const uint8_t *row = (uint8_t *)small.pixels.data + y / scale * small.pitch;
            wrong += memory[at + 1] != (byte < large.pitch - GAP
                                            ? row[byte / size / scale * size + byte % size]
                                            : UNTOUCHED);
        }
        ck_assert_int_eq(wrong, 0);
        free(memory);
        sprq_image_free(&small);
        sprq_console_destroy(console);
    }
}

TEST(a_scale_repeats_pixels_within_any_pitch) {
    for_each_rig(3, compare_scales);
}

static int pictures_changed;

static bool hide_all(int slot, int x, int y, void *times_asked) {
    (void)x, (void)y;
    return ++((int *)times_asked)[slot];
}

static void compare_flags_with_options(rig *machine) {
    sprq_console *plain = rig_console(machine, SPRQ_TIER_BEST);
    sprq_image expected = rig_frame(plain, SPRQ_PIXEL_NATIVE16, 1);
    for (int lifted = 0; lifted < 2; lifted++) {
        int times_asked[SPRQ_SAT_MAX_SPRITES] = {0};
        sprq_console *altered = rig_console(machine, SPRQ_TIER_BEST);
        sprq_image image = rig_image(altered, SPRQ_PIXEL_NATIVE16, 1);
        sprq_console_lift_limits(altered, lifted);
        sprq_console_filter_sprites(altered, lifted ? NULL : hide_all, times_asked);
        for (int line = 0; line < image.height; line++)
            ASSERT_OK(sprq_console_draw_lines(altered, &image, line, 1, &test_error));
        assert_same_state(plain, altered);
        for (int slot = 0; slot < 64 && machine->kind != RIG_MD; slot++) /* its links may loop */
            ck_assert_msg(times_asked[slot] <= 1, "kind %d, slot %d", (int)machine->kind, slot);
        pictures_changed |= !same_pixels(&expected, &image) << (2 * machine->kind + lifted);
        sprq_image_free(&image);
        sprq_console_destroy(altered);
    }
    sprq_image_free(&expected);
    sprq_console_destroy(plain);
}

TEST(hiding_sprites_and_lifting_limits_change_pixels_but_not_flags) {
    for_each_rig(6, compare_flags_with_options);
    for (rig_kind kind = RIG_MD; kind < RIG_KINDS; kind++)
        ck_assert_int_eq(pictures_changed >> 2 * kind & 3, kind == RIG_JCAP ? 1 : 3);
}

TEST(a_wrong_call_is_named) {
    rig machine = rig_create(RIG_CGB, 1), other = rig_create(RIG_NES, 1);
    sprq_console *console = rig_console(&machine, SPRQ_TIER_BEST),
                 *nes = rig_console(&other, SPRQ_TIER_BEST), *none;
    sprq_image image = rig_image(console, SPRQ_PIXEL_NATIVE8, 1);
    ASSERT_FAILS(sprq_console_draw_frame(console, &image, &test_error), SPRQ_ERROR_ARGUMENT,
                 "do not fit native8");
    image.format = SPRQ_PIXEL_INDEX8;
    ASSERT_FAILS(sprq_console_draw_lines(console, &image, 140, 5, &test_error), SPRQ_ERROR_ARGUMENT,
                 "line 140");
    ASSERT_FAILS(sprq_console_draw_part(console, &image, 0, 9, 161, &test_error),
                 SPRQ_ERROR_ARGUMENT, "x_end");
    ASSERT_FAILS(sprq_console_draw_frame(nes, &image, &test_error), SPRQ_ERROR_ARGUMENT,
                 "must hold 256x240");
    sprq_md_desc desc = {.struct_size = sizeof desc, .vram = {image.pixels.data, 100}};
    ASSERT_FAILS(sprq_md_create(&desc, &none, &test_error), SPRQ_ERROR_ARGUMENT,
                 "vram has 100 bytes");
    desc.struct_size = 0;
    ASSERT_FAILS(sprq_md_create(&desc, &none, &test_error), SPRQ_ERROR_ARGUMENT, "struct_size");
    uint8_t state[SPRQ_CONSOLE_STATE_SIZE];
    ASSERT_OK(sprq_console_save_state(nes, SPRQ_BUFFER(state), &test_error));
    ASSERT_FAILS(sprq_console_load_state(console, SPRQ_BYTES(state), &test_error), SPRQ_ERROR_DATA,
                 "cgb");
    sprq_image_free(&image);
    sprq_console_destroy(console);
    sprq_console_destroy(nes);
    rig_destroy(&machine);
    rig_destroy(&other);
}

/* The consoles of 1.0.0 have a hash of their own, which is that version's. */
static uint32_t frame_hashes[2];

static void hash_frame(rig *machine) {
    sprq_console *console = rig_console(machine, SPRQ_TIER_BEST);
    sprq_image image = rig_frame(console, SPRQ_PIXEL_NATIVE16, 1);
    uint32_t *hash = &frame_hashes[machine->kind > RIG_JCAP];
    for (int i = 0; i < image.width * image.height; i++)
        *hash = (*hash ^ ((uint16_t *)image.pixels.data)[i]) * 16777619;
    sprq_image_free(&image);
    sprq_console_destroy(console);
}

/* Scene folders need libsprq-io, so other processors and byte orders are held to the pixels of a
 * machine that matches them. */
TEST(every_machine_draws_the_same_frames) {
    for_each_rig(2, hash_frame);
    ck_assert_uint_eq(frame_hashes[0], 2288834665U);
    ck_assert_uint_eq(frame_hashes[1], 1893572896U);
}

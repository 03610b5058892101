#include "sprq/sheet.h"

#include "core/convert_support.h"
#include "sprq/colours.h"
#include "sprq/console.h"
#include "sprq/md.h"
#include "sprq/tiles.h"
#include "support/random.h"
#include "support/test.h"

enum { WIDE = 40, HIGH = 48, FRAMES = 4, PIVOT_X = 17, PIVOT_Y = 40 };

static const struct {
    sprq_tile_format tiles;
    sprq_colour_format colours;
    int size_modes, palettes;
} systems[SPRQ_SYSTEM_COUNT] = {
    {SPRQ_TILES_NES, SPRQ_COLOURS_NES, 2, 2},        {SPRQ_TILES_GB, SPRQ_COLOURS_GB, 2, 1},
    {SPRQ_TILES_GB, SPRQ_COLOURS_BGR555, 2, 2},      {SPRQ_TILES_SMS, SPRQ_COLOURS_SMS, 2, 1},
    {SPRQ_TILES_SMS, SPRQ_COLOURS_GG, 2, 1},         {SPRQ_TILES_MD, SPRQ_COLOURS_MD, 1, 2},
    {SPRQ_TILES_SNES4, SPRQ_COLOURS_BGR555, 8, 2},   {SPRQ_TILES_GBA4, SPRQ_COLOURS_BGR555, 1, 2},
    {SPRQ_TILES_PCE_SPRITE, SPRQ_COLOURS_PCE, 1, 2}, {SPRQ_TILES_JCAP, SPRQ_COLOURS_JCAP, 1, 2},
};

static sprq_rgba pixels[80][FRAMES * WIDE];
static sprq_image picture = {.pixels = {pixels, sizeof pixels},
                             .width = FRAMES * WIDE,
                             .height = HIGH,
                             .pitch = sizeof *pixels};

static sprq_status cut(sprq_sheet_desc desc, sprq_sheet **sheet) {
    desc.struct_size = sizeof desc;
    return sprq_sheet_cut(&desc, &picture, sheet, &test_error);
}

static sprq_sheet_info cut_for_info(sprq_sheet_desc desc) {
    sprq_sheet *sheet;
    sprq_sheet_info info;
    ASSERT_OK(cut(desc, &sheet));
    ASSERT_OK(sprq_sheet_get_info(sheet, &info, &test_error));
    sprq_sheet_destroy(sheet);
    return info;
}

static void clear(int width, int height) {
    memset(pixels, 0, sizeof pixels);
    picture.width = width, picture.height = height;
}

static void fill(int left, int top, int width, int height, uint64_t *seed) {
    for (int i = 0; i < width * height; i++)
        pixels[top + i / width][left + i % width] =
            (sprq_rgba){255, (uint8_t)(85 * random_between(seed, 0, 2)), 0, 255};
}

/* Frame 0 is a figure, 1 is empty, 2 is frame 0 upside down and mirrored, and 3 is another figure.
 * Their colours are ones that the console has. */
static void paint_figures(sprq_system system, uint64_t *seed) {
    uint8_t codes[64];
    sprq_rgba colours[32];
    int count = systems[system].palettes * ((1 << sprq_tile_bits(systems[system].tiles)) - 1);
    for (size_t i = 0; i < sizeof codes; i++)
        codes[i] = system == SPRQ_SYSTEM_GB ? 0xE4 : (uint8_t)(0x11 + i);
    ASSERT_OK(sprq_colours_decode(systems[system].colours, (sprq_bytes){0}, SPRQ_BYTES(codes),
                                  colours, 32, &test_error));
    clear(FRAMES * WIDE, HIGH);
    for (int blob = 0; blob < 8; blob++) {
        int centre_x = random_between(seed, 7, WIDE - 8),
            centre_y = random_between(seed, 7, HIGH - 8);
        for (int i = 0; i < 15 * 15; i++) {
            int dx = i % 15 - 7, dy = i / 15 - 7, x = centre_x + dx, y = centre_y + dy;
            if (dx * dx + dy * dy > 30 + 3 * blob)
                continue;
            sprq_rgba colour = colours[random_between(seed, 0, blob % 4 ? 2 : count - 1)];
            if (blob < 4)
                pixels[y][x] = pixels[HIGH - 1 - y][3 * WIDE - 1 - x] = colour;
            else
                pixels[y][3 * WIDE + x] = colour;
        }
    }
}

/* The entry that a piece shows at (x, y) within it, by each console's own rule for finding tiles.
 */
static int entry_at(sprq_system system, sprq_piece piece, const uint8_t *decoded, int x, int y) {
    int side = sprq_tile_side(systems[system].tiles);
    x = piece.flags & SPRQ_SPRITE_FLIP_X ? piece.width - 1 - x : x;
    y = piece.flags & SPRQ_SPRITE_FLIP_Y ? piece.height - 1 - y : y;
    int column = x / side, row = y / side, tile = piece.tile + row * (piece.width / 8) + column;
    if (system == SPRQ_SYSTEM_MD)
        tile = piece.tile + column * (piece.height / 8) + row;
    else if (system == SPRQ_SYSTEM_SNES || system == SPRQ_SYSTEM_JCAP)
        tile = (piece.tile / 16 + row) * 16 + (piece.tile + column) % 16;
    else if (system == SPRQ_SYSTEM_PCE)
        tile = piece.tile | 2 * row | column;
    return decoded[(tile * side + y % side) * side + x % side];
}

/* Fills video memory with what a frame needs: all the tiles, or the runs that it loads. */
static void load_tiles(sprq_system system, const sprq_sheet *sheet, int frame, uint8_t *decoded,
                       size_t size) {
    const sprq_dplc *dplc = sprq_sheet_dplc(sheet);
    sprq_bytes all = sprq_sheet_tiles(sheet);
    size_t tile_size = (size_t)sprq_tile_size(systems[system].tiles), used = 0;
    static uint8_t vram[1 << 16];
    for (uint32_t i = 0; dplc->frame_count > 0 && i < dplc->frames[frame].count; i++) {
        sprq_tile_run run = dplc->runs[dplc->frames[frame].first + i];
        ck_assert_uint_le((run.first + run.count) * tile_size, all.size);
        memcpy(vram + used, (const uint8_t *)all.data + run.first * tile_size,
               run.count * tile_size);
        used += run.count * tile_size;
    }
    memset(decoded, 1, size);
    ASSERT_OK(sprq_tiles_decode(systems[system].tiles, SPRQ_TIER_BEST,
                                dplc->frame_count > 0 ? (sprq_bytes){vram, used} : all,
                                (sprq_buffer){decoded, size}, &test_error));
}

static void assert_draws_itself(const sprq_sheet *sheet) {
    sprq_image drawn;
    ASSERT_OK(sprq_sheet_to_image(sheet, &drawn, &test_error));
    assert_shows(&drawn, &picture, 0xFF);
    sprq_image_free(&drawn);
}

static void assert_redraws(sprq_system system, const sprq_sheet *sheet) {
    static uint8_t decoded[1024 * 64];
    static sprq_rgba drawn[80][FRAMES * WIDE];
    sprq_rgba colours[256];
    sprq_sheet_info info;
    int size = 1 << sprq_tile_bits(systems[system].tiles);
    ASSERT_OK(sprq_sheet_get_info(sheet, &info, &test_error));
    ASSERT_OK(sprq_colours_decode(systems[system].colours, (sprq_bytes){0},
                                  sprq_sheet_palettes(sheet), colours, (size_t)info.palettes * size,
                                  &test_error));
    memset(drawn, 0, sizeof drawn);
    const sprq_mappings *mappings = sprq_sheet_mappings(sheet);
    ck_assert_int_eq(mappings->frame_count, FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        load_tiles(system, sheet, frame, decoded, sizeof decoded);
        for (uint32_t p = 0; p < mappings->frames[frame].count; p++) {
            sprq_piece piece = mappings->pieces[mappings->frames[frame].first + p];
            for (int i = 0; i < piece.width * piece.height; i++) {
                int x = i % piece.width, y = i / piece.width,
                    entry = entry_at(system, piece, decoded, x, y);
                if (entry != 0)
                    drawn[PIVOT_Y + piece.y + y][frame * WIDE + PIVOT_X + piece.x + x] =
                        colours[piece.palette * size + entry];
            }
        }
    }
    assert_draws_itself(sheet);
    ck_assert_msg(memcmp(drawn, pixels, sizeof drawn) == 0, "%s", sprq_system_name(system));
}

static void assert_reads_back(const sprq_sheet *sheet) {
    sprq_blob frames, loads;
    sprq_sheet_info info;
    sprq_sheet *again;
    ASSERT_OK(sprq_sheet_get_info(sheet, &info, &test_error));
    ASSERT_OK(sprq_sheet_write_frames(sheet, &frames, &test_error));
    ASSERT_OK(sprq_sheet_write_loads(sheet, &loads, &test_error));
    sprq_sheet_desc desc = {.struct_size = sizeof desc,
                            .system = info.system,
                            .size_mode = info.size_mode,
                            .frame_width = WIDE,
                            .frame_height = HIGH,
                            .pivot_x = PIVOT_X,
                            .pivot_y = PIVOT_Y};
    sprq_native_sheet native = {.tiles = sprq_sheet_tiles(sheet),
                                .palettes = sprq_sheet_palettes(sheet),
                                .frames = {frames.data, frames.size},
                                .loads = {loads.data, loads.size}};
    ASSERT_OK(sprq_sheet_read(&desc, &native, &again, &test_error));
    assert_redraws(info.system, again);
    sprq_sheet_destroy(again);
    native.frames.size--;
    ASSERT_FAILS(sprq_sheet_read(&desc, &native, &again, &test_error), SPRQ_ERROR_DATA, "frame 3");
    sprq_blob_free(&frames);
    sprq_blob_free(&loads);
}

TEST(every_console_and_size_redraws_the_sheet) {
    uint64_t seed = 1;
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++)
        for (int i = 0; i < 2 * systems[system].size_modes + 2; i++) {
            sprq_sheet *sheet;
            paint_figures(system, &seed);
            ASSERT_OK(cut((sprq_sheet_desc){.system = system,
                                            .size_mode = i % systems[system].size_modes,
                                            .frame_width = WIDE,
                                            .pivot_x = PIVOT_X,
                                            .pivot_y = PIVOT_Y,
                                            .dplc = i > systems[system].size_modes,
                                            .grid = i == 1 && system >= SPRQ_SYSTEM_SMS,
                                            .fewest_tiles = i == 0},
                          &sheet));
            assert_redraws(system, sheet);
            assert_reads_back(sheet);
            sprq_sheet_destroy(sheet);
        }
}

TEST(the_mega_drive_draws_each_frame_from_its_dplc) {
    enum { SAT = 0xF000, FIRST_TILE = 5, LEFT = 100, TOP = 60 };
    static uint8_t vram[1 << 16], cram[128], vsram[80];
    static uint8_t registers[24] = {4, 0x44, 0x30, 0, 6, SAT >> 9, [12] = 0x81, 0x3F};
    static uint16_t screen[224][320];
    uint64_t seed = 2;
    sprq_sheet *sheet;
    sprq_console *console;
    sprq_md_desc md = {.struct_size = sizeof md,
                       .vram = SPRQ_BYTES(vram),
                       .cram = SPRQ_BYTES(cram),
                       .vsram = SPRQ_BYTES(vsram),
                       .registers = SPRQ_BYTES(registers)};
    ASSERT_OK(sprq_md_create(&md, &console, &test_error));
    paint_figures(SPRQ_SYSTEM_MD, &seed);
    ASSERT_OK(cut((sprq_sheet_desc){.system = SPRQ_SYSTEM_MD,
                                    .frame_width = WIDE,
                                    .dplc = true,
                                    .has_pivot = true,
                                    .tile_base = FIRST_TILE,
                                    .palette_base = 1},
                  &sheet));
    memcpy(cram + 32, sprq_sheet_palettes(sheet).data, sprq_sheet_palettes(sheet).size);
    const sprq_mappings *mappings = sprq_sheet_mappings(sheet);
    for (int frame = 0; frame < FRAMES; frame++) {
        sprq_tile_copy copies[80];
        sprq_sprite sprites[80];
        size_t count;
        ASSERT_OK(sprq_dplc_copies(sprq_sheet_dplc(sheet), frame, 32 * FIRST_TILE, copies, 80,
                                   &count, &test_error));
        for (size_t i = 0; i < count; i++)
            memcpy(vram + copies[i].destination,
                   (const uint8_t *)sprq_sheet_tiles(sheet).data + copies[i].source,
                   copies[i].size);
        for (count = 0; count < mappings->frames[frame].count; count++) {
            sprq_piece p = mappings->pieces[mappings->frames[frame].first + count];
            sprites[count] = (sprq_sprite){.x = (int16_t)(LEFT + p.x),
                                           .y = (int16_t)(TOP + p.y),
                                           .width = p.width,
                                           .height = p.height,
                                           .tile = p.tile,
                                           .flags = p.flags,
                                           .palette = p.palette};
        }
        sprq_sat_desc sat = {.struct_size = sizeof sat, .system = SPRQ_SYSTEM_MD};
        sprq_image image = {.pixels = SPRQ_BUFFER(screen),
                            .width = 320,
                            .height = 224,
                            .format = SPRQ_PIXEL_NATIVE16};
        ASSERT_OK(
            sprq_sat_pack(&sat, sprites, count, (sprq_buffer){vram + SAT, 640}, NULL, &test_error));
        ASSERT_OK(sprq_console_draw_frame(console, &image, &test_error));
        for (int i = 0; i < WIDE * HIGH; i++) {
            sprq_rgba wanted = pixels[i / WIDE][frame * WIDE + i % WIDE];
            if ((screen[TOP + i / WIDE][LEFT + i % WIDE] & 0xEEE) !=
                (wanted.b >> 5 << 9 | wanted.g >> 5 << 5 | wanted.r >> 5 << 1))
                ck_abort_msg("frame %d, pixel (%d, %d)", frame, i % WIDE, i / WIDE);
        }
    }
    sprq_sheet_destroy(sheet);
    sprq_console_destroy(console);
}

TEST(reducing_gives_each_frame_a_palette_near_its_colours) {
    uint64_t seed = 1;
    clear(32, 16);
    for (int i = 0; i < 32 * 16; i++) {
        uint8_t level = (uint8_t)random_between(&seed, 128, 255), tint = (uint8_t)(i / 8 % 64);
        pixels[i / 32][i % 32] =
            i % 32 < 16 ? (sprq_rgba){level, tint, 0, 200} : (sprq_rgba){0, tint, level, 255};
    }
    sprq_sheet_desc desc = {.system = SPRQ_SYSTEM_GBA, .frame_width = 16, .max_palettes = 2};
    sprq_sheet *sheet;
    ASSERT_FAILS(cut(desc, &sheet), SPRQ_ERROR_DATA, "alpha 200");
    desc.reduce = true;
    ASSERT_OK(cut(desc, &sheet));
    sprq_rgba colours[32];
    ASSERT_OK(sprq_colours_decode(SPRQ_COLOURS_BGR555, (sprq_bytes){0}, sprq_sheet_palettes(sheet),
                                  colours, 32, &test_error));
    const sprq_mappings *mappings = sprq_sheet_mappings(sheet);
    ck_assert_int_eq(mappings->piece_count, 2);
    sprq_rgba left = colours[16 * mappings->pieces[0].palette + 1],
              right = colours[16 * mappings->pieces[1].palette + 1];
    ck_assert(left.r >= 128 && left.b == 0 && right.b >= 128 && right.r == 0);
    sprq_sheet_destroy(sheet);
}

TEST(sprites_leave_the_grid_to_be_fewer) {
    uint64_t seed = 3;
    clear(80, 80);
    for (int i = 0; i < 9; i++)
        fill(3 + 5 * i, 1 + 8 * i, 8, 8, &seed);
    ck_assert_int_eq(cut_for_info((sprq_sheet_desc){.system = SPRQ_SYSTEM_NES}).sprites, 9);
    sprq_sheet_info few_sprites = cut_for_info((sprq_sheet_desc){.system = SPRQ_SYSTEM_MD});
    ck_assert(few_sprites.sprites == 3 && few_sprites.tiles <= 27);
    ck_assert_int_eq(
        cut_for_info((sprq_sheet_desc){.system = SPRQ_SYSTEM_MD, .fewest_tiles = true}).tiles, 9);
}

TEST(an_irregular_figure_is_cut_within_the_bound) {
    uint64_t seed = 4;
    clear(80, 80);
    for (int i = 0; i < 60; i++)
        fill(random_between(&seed, 0, 74), random_between(&seed, 0, 74), 6, 3, &seed);
    ck_assert_int_le(
        cut_for_info((sprq_sheet_desc){.system = SPRQ_SYSTEM_MD, .fewest_tiles = true}).tiles, 60);
}

TEST(a_mirrored_frame_costs_no_tiles_where_sprites_flip) {
    uint64_t seed = 5;
    for (sprq_system system = SPRQ_SYSTEM_SMS; system <= SPRQ_SYSTEM_MD; system += 2) {
        paint_figures(system, &seed);
        sprq_sheet_desc desc = {.system = system, .frame_width = WIDE, .frame_count = 1};
        int one = cut_for_info(desc).tiles;
        desc.frame_count = 3;
        ck_assert_int_eq(cut_for_info(desc).tiles == one, system == SPRQ_SYSTEM_MD);
    }
}

TEST(the_table_of_frames_has_known_bytes) {
    uint64_t seed = 6;
    sprq_sheet *sheet;
    sprq_blob table;
    clear(16, 16);
    fill(0, 2, 16, 8, &seed);
    ASSERT_OK(cut(
        (sprq_sheet_desc){
            .system = SPRQ_SYSTEM_MD, .pivot_x = 8, .tile_base = 2, .palette_base = 1},
        &sheet));
    ASSERT_OK(sprq_sheet_write_frames(sheet, &table, &test_error));
    ck_assert(table.size == 10 && memcmp(table.data, "\0\2\0\1\xF8\2\4\0\x20\2", 10) == 0);
    sprq_blob_free(&table);
    sprq_sheet_destroy(sheet);
    picture.width = 8;
    ASSERT_OK(cut((sprq_sheet_desc){.system = SPRQ_SYSTEM_NES,
                                    .size_mode = 1,
                                    .has_pivot = true,
                                    .tile_base = 258,
                                    .palette_base = 3},
                  &sheet));
    ASSERT_OK(sprq_sheet_write_frames(sheet, &table, &test_error));
    ck_assert(table.size == 8 && memcmp(table.data, "\2\0\1\0\0", 5) == 0 &&
              memcmp(table.data + 6, "\3\3", 2) == 0);
    sprq_blob_free(&table);
    sprq_sheet_destroy(sheet);
}

TEST(what_the_console_cannot_show_is_named) {
    uint64_t seed = 7;
    sprq_sheet *sheet;
    clear(160, 80);
    ASSERT_FAILS(cut((sprq_sheet_desc){0}, &sheet), SPRQ_ERROR_DATA, "every pixel is transparent");
    fill(80, 0, 80, 80, &seed);
    ASSERT_FAILS(cut((sprq_sheet_desc){.frame_width = 80}, &sheet), SPRQ_ERROR_DATA,
                 "frame 1 at pixel (80, 0): it takes 100 sprites, but nes has 64");
    ASSERT_FAILS(cut((sprq_sheet_desc){.frame_width = 48}, &sheet), SPRQ_ERROR_DATA,
                 "not whole frames of 48x80");
    ASSERT_FAILS(cut((sprq_sheet_desc){.system = SPRQ_SYSTEM_MD, .tile_base = 2000}, &sheet),
                 SPRQ_ERROR_DATA, "100 tiles in video memory, but room for 48");
    pixels[79][159] = (sprq_rgba){1, 2, 200, 255};
    ASSERT_FAILS(cut((sprq_sheet_desc){.max_palettes = 1}, &sheet), SPRQ_ERROR_DATA,
                 "pixel (159, 79): #0102c8 is colour number 4");
    pixels[3][4].a = 128;
    ASSERT_FAILS(cut((sprq_sheet_desc){0}, &sheet), SPRQ_ERROR_DATA, "pixel (4, 3): alpha 128");
    ck_assert_ptr_null(sheet);
}

TEST(sparing_tiles_stops_at_the_size_of_the_sprite_table) {
    uint64_t seed = 8;
    clear(160, 80);
    for (int i = 0; i < 13 * 7; i++)
        fill(i % 13 * 12, i / 13 * 12, 1, 1, &seed);
    sprq_sheet_info info =
        cut_for_info((sprq_sheet_desc){.system = SPRQ_SYSTEM_JCAP, .fewest_tiles = true});
    ck_assert_int_le(info.sprites, 64);
}

TEST(a_snes_sprite_stays_within_a_page_of_tiles) {
    uint64_t seed = 9;
    sprq_sheet *sheet;
    clear(32, 32);
    fill(0, 0, 32, 32, &seed);
    ASSERT_OK(cut((sprq_sheet_desc){.system = SPRQ_SYSTEM_SNES, .size_mode = 1, .tile_base = 224},
                  &sheet));
    ck_assert_int_eq(sprq_sheet_mappings(sheet)->pieces[0].tile, 256);
    sprq_sheet_destroy(sheet);
}

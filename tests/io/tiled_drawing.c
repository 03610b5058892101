#include "sprq/io/png.h"
#include "tiled_support.h"

#include <stdlib.h>

/* `reds` has a digit for each pixel. */
static void assert_shows(const sprq_image *image, const char *reds) {
    char shown[256] = "";
    ck_assert_int_lt(image->width * image->height, sizeof shown);
    for (int i = 0; i < image->width * image->height; i++)
        shown[i] = (char)('0' + red_at(image, i % image->width, i / image->width));
    ck_assert_str_eq(shown, reds);
}

static void assert_draws_with(const char *text, sprq_tiled_render_desc desc, const char *reds) {
    sprq_tiled *map = load_map(text);
    sprq_image image;
    desc.struct_size = sizeof desc;
    ASSERT_OK(sprq_tiled_render(map, &desc, &image, &test_error));
    sprq_tiled_destroy(map);
    assert_shows(&image, reds);
    sprq_image_free(&image);
}

static void assert_draws(const char *text, const char *reds) {
    assert_draws_with(text, (sprq_tiled_render_desc){0}, reds);
}

static int largest_difference(const sprq_image *a, const sprq_image *b) {
    const uint8_t *ours = a->pixels.data, *theirs = b->pixels.data;
    int largest = 0;
    for (size_t i = 0; i < a->pixels.size; i++)
        if (i % 4 == 3 || theirs[i | 3] != 0)
            largest = SPRQI_MAX(largest, abs(ours[i] - theirs[i]));
    return largest;
}

static void assert_matches(const char *name, const char *form, int tolerance) {
    sprq_tiled *map;
    sprq_image expected, image;
    ASSERT_OK(sprq_tiled_load(data_path("tiled/%s/map.%s", name, form), &map, &test_error));
    ASSERT_OK(sprq_png_load(data_path("tiled/%s/frame.png", name), SPRQ_PNG_RGBA, &expected,
                            &test_error));
    sprq_tiled_info info;
    ASSERT_OK(sprq_tiled_get_info(map, &info, &test_error));
    ck_assert(info.width == expected.width && info.height == expected.height);
    FOR_EACH_TIER (tier) {
        sprq_stage *stage;
        sprq_stage_desc desc = {.struct_size = sizeof desc, .tier = tier};
        ASSERT_OK(sprq_tiled_create_stage(map, &desc, &stage, &test_error));
        ASSERT_OK(sprq_image_create(expected.width, expected.height, SPRQ_PIXEL_RGBA32,
                                    (sprq_bytes){0}, &image, &test_error));
        ASSERT_OK(sprq_stage_draw(stage, &image, &test_error));
        int difference = largest_difference(&image, &expected);
        ck_assert_msg(difference <= tolerance, "%s.%s on %s is off by %d", name, form,
                      sprq_tier_name(tier), difference);
        sprq_image_free(&image);
        sprq_stage_destroy(stage);
    }
    sprq_image_free(&expected);
    sprq_tiled_destroy(map);
}

TEST(maps_look_as_tiled_draws_them) {
    const char *const names[] = {"compression", "flips",    "groups",     "infinite",
                                 "objects",     "odd_size", "tall_tiles", "tilesets"};
    for (size_t i = 0; i < SPRQI_COUNT(names); i++) {
        int tolerance = strcmp(names[i], "groups") == 0 ? 2 : 0; /* it blends */
        assert_matches(names[i], "tmx", tolerance);
        assert_matches(names[i], "tmj", tolerance);
    }
}

TEST(every_encoding_gives_the_same_map) {
    const char *const maps[] = {
        MAP(LAYER("1,2,3,4")),
        "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n" MAP(
            LAYER("\r\n1, 2,\r\n\r\n3,\t4,\r\n")),
        MAP(LAYER_WITH("", "<data><tile gid='1'/><tile gid='2'/> <tile gid='3'/><tile gid='4'/>"
                           "</data>")),
        PACKED("", "\n AQAAAAIAAAAD\r\nAAAABAAAAA==\n"),
        PACKED("zlib", "eJxjZGBgYAJiZiBmAWIAAGAACw=="),
        PACKED("gzip", "H4sIAAAAAAACA2NkYGBgAmJmIGYBYgDv1AWvEAAAAA=="),
        PACKED("ZSTD", "KLUv/SAQgQAAAQAAAAIAAAADAAAABAAAAA==")};
    for (size_t i = 0; i < SPRQI_COUNT(maps); i++)
        assert_draws(maps[i], "1122112233443344");
}

TEST(flip_bits_are_not_part_of_the_number) {
    assert_draws(MAP(LAYER("2147483649,268435458,2147483648,4026531844")), "1122112200440044");
    assert_draws(MAP("<objectgroup><object gid='2147483649' x='1' y='3'/></objectgroup>"),
                 "0000011001100000");
}

TEST(objects_can_be_left_out) {
    const char *map =
        MAP(LAYER("1,0,0,0") "<objectgroup offsetx='1'><object gid='2' y='4'/></objectgroup>");
    assert_draws(map, "1100110002200220");
    assert_draws_with(map, (sprq_tiled_render_desc){.without_objects = true}, "1100110000000000");
}

TEST(a_gid_belongs_to_the_last_tileset_not_above_it) {
    assert_draws(MAP(TILESET(5, "") LAYER("1,4,5,8")), "1144114411441144");
    assert_draws(MAP(TILESET(3, "") LAYER("1,2,3,4")), "1122112211221122");
}

TEST(a_tile_can_be_part_of_an_image) {
    assert_draws(MAP_WITH("", "<tileset firstgid='1' objectalignment='topright'><tile id='7' x='3' "
                              "width='2' height='1'>" SHEET "</tile></tileset><objectgroup>"
                              "<object gid='8' x='4' y='1'/></objectgroup>"),
                 "0000002300000000");
}

TEST(an_embedded_image_is_drawn) {
    assert_draws(MAP("<imagelayer repeatx='1'><image format='png'><data encoding='base64'>iVBORw0K"
                     "GgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVR4nGPkZGBgYGBgYmBgYGBgAAAAnwAN"
                     "EqPUxQAAAABJRU5ErkJggg==</data></image></imagelayer>"),
                 "9999999900000000");
}

#define GRID_MAP(fill)                                                                             \
    "<map width='2' height='1' tilewidth='3' tileheight='2'><tileset firstgid='1' tilewidth='1' "  \
    "tileheight='2' tilerendersize='grid' fillmode='" fill "'>" SHEET                              \
    "</tileset>" LAYER("1,7,0,0") "</map>"

TEST(tiles_can_be_stretched_to_the_grid) {
    assert_draws(GRID_MAP("stretch"), "111444111444");
    assert_draws(GRID_MAP("preserve-aspect-fit"), "010040010040");
}

TEST(layers_add_and_multiply) {
    assert_draws(MAP(LAYER("1,2,3,4") LAYER_WITH("mode='add'", CSV("4,0,1,1"))),
                 "5522552244554455");
    assert_draws(MAP(LAYER("1,2,3,4") LAYER_WITH("mode='multiply'", CSV("4,0,0,0"))),
                 "0022002233443344");
}

#define FRAME(tile, duration) "<frame tileid='" #tile "' duration='" #duration "'/>"
#define ANIMATED(id, frames) "<tile id='" #id "'><animation>" frames "</animation></tile>"

TEST(animations_follow_the_clock) {
    const char *map =
        MAP_WITH("", TILESET(1, ANIMATED(0, FRAME(0, 100) FRAME(2, 50)) ANIMATED(
                                    1, FRAME(3, 100) FRAME(1, 0) FRAME(0, 9))) LAYER("1,2,0,0"));
    assert_draws_with(map, (sprq_tiled_render_desc){.time = 99}, "1144114400000000");
    assert_draws_with(map, (sprq_tiled_render_desc){.time = 100}, "3322332200000000");
    assert_draws_with(map, (sprq_tiled_render_desc){.time = 150150}, "1122112200000000");
}

TEST(a_tile_stretched_to_the_grid_keeps_its_animation_and_offset) {
    const char *map = MAP_WITH(
        "", "<tileset firstgid='1' tilewidth='1' tileheight='1' tilerendersize='grid'>" SHEET
            "<tileoffset x='1'/>" ANIMATED(0, FRAME(0, 9) FRAME(4, 9)) "</tileset>" LAYER(
                "1,0,0,0") "<objectgroup><object gid='1' y='4'/></objectgroup>");
    assert_draws_with(map, (sprq_tiled_render_desc){.time = 9}, "0033003300000300");
}

TEST(a_frame_takes_the_size_of_its_animated_tile) {
    assert_draws(MAP_WITH("", "<tileset firstgid='1'><tile id='0' width='4'>" SHEET
                              "<animation>" FRAME(1, 5) "</animation></tile><tile id='1'>" SHEET
                                                        "</tile></tileset>" LAYER("1,0,0,0")),
                 "1234123400000000");
}

TEST(parallax_is_measured_from_the_middle_of_the_screen) {
    sprq_tiled *map = load_map(MAP_WITH("parallaxoriginx='4'",
                                        "<group parallaxx='0.25'><imagelayer parallaxx='2'>" SHEET
                                        "</imagelayer></group>"));
    sprq_stage *stage;
    sprq_stage_desc desc = {.struct_size = sizeof desc, .width = 4, .height = 1};
    ASSERT_OK(sprq_tiled_create_stage(map, &desc, &stage, &test_error));
    sprq_tiled_destroy(map);
    uint32_t pixels[4];
    sprq_image screen = {.pixels = SPRQ_BUFFER(pixels), .width = 4, .height = 1};
    const struct {
        int camera;
        const char *reds;
    } views[] = {{2, "2233"}, {6, "3344"}, {-4, "0112"}};
    for (size_t i = 0; i < SPRQI_COUNT(views); i++) {
        ASSERT_OK(sprq_stage_set_camera(stage, views[i].camera, 0, &test_error));
        ASSERT_OK(sprq_stage_draw(stage, &screen, &test_error));
        assert_shows(&screen, views[i].reds);
    }
    sprq_stage_destroy(stage);
}

TEST(sprites_stand_between_the_layers_of_a_map) {
    sprq_tiled *map = load_map(MAP(LAYER("1,1,1,1") LAYER("2,0,0,0")));
    sprq_stage *stage;
    sprq_tiled_tile tile;
    ASSERT_OK(sprq_tiled_create_stage(map, NULL, &stage, &test_error));
    ASSERT_OK(sprq_tiled_get_tile(map, 4, &tile, &test_error));
    sprq_stage_sprite sprite = {.cell = tile.picture, .x = 1, .y = 1, .z = 0};
    ASSERT_OK(sprq_stage_push_sprites(stage, &sprite, 1, &test_error));
    uint32_t pixels[16];
    sprq_image screen = {.pixels = SPRQ_BUFFER(pixels), .width = 4, .height = 4};
    ASSERT_OK(sprq_stage_draw(stage, &screen, &test_error));
    assert_shows(&screen, "2211224114411111");
    sprq_stage_destroy(stage);
    sprq_tiled_destroy(map);
}

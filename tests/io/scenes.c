#include "sprq/io/png.h"
#include "sprq/io/scene.h"
#include "support/files.h"
#include "support/test.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>

static void assert_same_codes(const sprq_image *drawn, const sprq_image *expected,
                              const char *folder, sprq_tier tier, bool by_line) {
    const uint16_t *got = drawn->pixels.data, *wanted = expected->pixels.data;
    for (int i = 0; i < expected->width * expected->height; i++)
        if (got[i] != wanted[i])
            ck_abort_msg("%s on %s%s: pixel (%d, %d) is %X, not %X", folder, sprq_tier_name(tier),
                         by_line ? " by line" : "", i % expected->width, i / expected->width,
                         got[i], wanted[i]);
}

static void check_scene(const char *json_path) {
    char picture_path[4096];
    snprintf(picture_path, sizeof picture_path, "%.*sframe.png",
             (int)(strlen(json_path) - strlen("scene.json")), json_path);
    sprq_image expected, drawn;
    ASSERT_OK(sprq_png_load(picture_path, SPRQ_PNG_CODES, &expected, &test_error));
    ASSERT_OK(sprq_image_create(expected.width, expected.height, SPRQ_PIXEL_NATIVE16,
                                (sprq_bytes){0}, &drawn, &test_error));
    json_t *description = json_load_file(json_path, 0, NULL);
    const json_t *status = json_object_get(description, "status");
    FOR_EACH_TIER (tier) {
        sprq_scene_desc desc = {.struct_size = sizeof desc, .tier = tier};
        sprq_scene *scene;
        ASSERT_OK(sprq_scene_load(json_path, &desc, &scene, &test_error));
        ck_assert_int_eq(sprq_scene_size(scene).width, expected.width);
        ck_assert_int_eq(sprq_scene_size(scene).height, expected.height);
        for (int by_line = 0; by_line < 2; by_line++) {
            memset(drawn.pixels.data, 0xFF, drawn.pixels.size);
            ASSERT_OK(sprq_scene_draw(scene, &drawn, by_line, &test_error));
            assert_same_codes(&drawn, &expected, json_path, tier, by_line);
            ck_assert_msg(!status ||
                              sprq_scene_get_flags(scene).status == json_integer_value(status),
                          "%s: the status is %u", json_path, sprq_scene_get_flags(scene).status);
        }
        sprq_scene_destroy(scene);
    }
    json_decref(description);
    sprq_image_free(&drawn);
    sprq_image_free(&expected);
}

static void check_scenes_under(const char *folder) {
    static const char *const systems[] = {"md",  "nes",  "dmg", "cgb",  "sms",  "gg",
                                          "pce", "snes", "gba", "jcap", "bench"};
    for (size_t i = 0; i < SPRQI_COUNT(systems); i++) {
        char pattern[4096];
        glob_t found;
        snprintf(pattern, sizeof pattern, "%s/%s/*/scene.json", folder, systems[i]);
        ck_assert_msg(glob(pattern, 0, NULL, &found) == 0, "nothing matches %s", pattern);
        for (size_t j = 0; j < found.gl_pathc; j++)
            check_scene(found.gl_pathv[j]);
        globfree(&found);
    }
}

TEST(our_scenes_match_the_emulators_on_every_tier) {
    check_scenes_under(data_path("scenes"));
}

SHARED_TEST(the_shared_scenes_match_the_emulators_on_every_tier, "vectors") {
    check_scenes_under(shared_path("vectors"));
}

#include "sprq/formats.h"
#include "sprq/image.h"
#include "support/test.h"

TEST(the_best_tier_is_available) {
    ck_assert(sprq_tier_available(sprq_tier_best()));
    ck_assert(sprq_tier_available(SPRQ_TIER_SCALAR));
    ck_assert(!sprq_tier_available(SPRQ_TIER_COUNT));
    ck_assert_ptr_null(sprq_tier_name(SPRQ_TIER_COUNT));
}

TEST(names_match_in_any_case) {
    sprq_tier tier;
    ASSERT_OK(sprq_tier_from_name("AVX2", &tier, &test_error));
    ck_assert_int_eq(tier, SPRQ_TIER_AVX2);
    ck_assert_str_eq(sprq_system_name(SPRQ_SYSTEM_JCAP), "jcap");
}

TEST(an_unknown_name_gets_a_suggestion_or_the_list) {
    sprq_tier tier;
    ASSERT_FAILS(sprq_tier_from_name("sse3", &tier, &test_error), SPRQ_ERROR_ARGUMENT,
                 "did you mean \"ssse3\"");
    sprq_system system;
    ASSERT_FAILS(sprq_system_from_name("CBG", &system, &test_error), SPRQ_ERROR_ARGUMENT,
                 "did you mean \"cgb\"");
    ASSERT_FAILS(sprq_tier_from_name("quantum", &tier, &test_error), SPRQ_ERROR_ARGUMENT,
                 "choose from best, scalar");
    sprq_tile_format format;
    ASSERT_FAILS(sprq_tile_format_from_name("snes", &format, &test_error), SPRQ_ERROR_ARGUMENT,
                 "choose from");
    ASSERT_FAILS(sprq_tile_format_from_name("2bpp", &format, &test_error), SPRQ_ERROR_ARGUMENT,
                 "choose from");
}

TEST(an_image_must_fit_its_buffer) {
    uint8_t pixels[10 * 2 + 8];
    sprq_image image = {.pixels = SPRQ_BUFFER(pixels), .width = 2, .height = 3, .pitch = 10};
    ASSERT_OK(sprq_image_check(&image, &test_error));
    image.pixels.size--;
    ASSERT_FAILS(sprq_image_check(&image, &test_error), SPRQ_ERROR_ARGUMENT, "need 28");
    image.pitch = 7;
    ASSERT_FAILS(sprq_image_check(&image, &test_error), SPRQ_ERROR_ARGUMENT, "pitch is 7");
}

TEST(an_oversized_image_is_refused) {
    sprq_image image;
    ASSERT_FAILS(
        sprq_image_create(60000, 60000, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &image, &test_error),
        SPRQ_ERROR_LIMIT, "60000x60000");
}

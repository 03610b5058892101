#include "support/files.h"
#include "sprq/io/file.h"
#include "sprq/io/output.h"
#include "sprq/io/palette.h"
#include "sprq/io/png.h"
#include "support/random.h"
#include "support/test.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text) {
    sprq_blob content;
    ASSERT_OK(sprq_file_read(path, 0, &content, &test_error));
    ck_assert_str_eq((char *)content.data, text);
    sprq_blob_free(&content);
}

TEST(one_failed_write_leaves_every_file_alone) {
    ASSERT_OK(sprq_file_write(scratch_path("a"), (sprq_bytes){"old", 3}, &test_error));
    sprq_file files[] = {{scratch_path("a"), {"new", 3}}, {scratch_path("none/b"), {"new", 3}}};
    ASSERT_FAILS(sprq_files_write(files, 2, &test_error), SPRQ_ERROR_FILE, "none/b");
    assert_holds(scratch_path("a"), "old");
    glob_t left;
    glob(scratch_path("*"), 0, NULL, &left);
    ck_assert_int_eq(left.gl_pathc, 1);
    globfree(&left);
}

TEST(writing_keeps_links_and_permissions) {
    ASSERT_OK(sprq_file_write(scratch_path("real"), (sprq_bytes){"old", 3}, &test_error));
    ck_assert_int_eq(chmod(scratch_path("real"), 0660), 0);
    ck_assert_int_eq(symlink("real", scratch_path("link")), 0);
    ASSERT_OK(sprq_file_write(scratch_path("link"), (sprq_bytes){"new", 3}, &test_error));
    assert_holds(scratch_path("real"), "new");
    struct stat about;
    stat(scratch_path("real"), &about);
    ck_assert_int_eq(about.st_mode & 0777, 0660);
}

static sprq_status save_title(const char *content) {
    sprq_output_desc desc = {.struct_size = sizeof desc,
                             .prefix = scratch_path("title"),
                             .dependencies = scratch_path("title.d")};
    sprq_output_part part = {.name = "pal", .content = {content, strlen(content)}};
    return sprq_output_write(&desc, &part, 1, &test_error);
}

TEST(an_output_replaces_a_file_that_was_read_only_once_it_is_released) {
    ASSERT_OK(sprq_file_write(scratch_path("title.pal"), (sprq_bytes){"mine", 4}, &test_error));
    assert_holds(scratch_path("title.pal"), "mine");
    ASSERT_FAILS(save_title("first"), SPRQ_ERROR_ARGUMENT, "would replace the input");
    sprq_file_release(scratch_path("title.pal"));
    ASSERT_OK(save_title("first"));
    assert_holds(scratch_path("title.pal"), "first");
    ASSERT_OK(save_title("its own work"));
    ASSERT_OK(sprq_file_write(scratch_path("title.pal"), (sprq_bytes){"edited", 6}, &test_error));
    ASSERT_FAILS(save_title("third"), SPRQ_ERROR_ARGUMENT, "would replace the input");
}

TEST(a_file_may_be_saved_as_what_it_was_loaded_as) {
    sprq_palette_desc desc = {.struct_size = sizeof desc};
    sprq_blob colours;
    sprq_image image;
    ASSERT_OK(sprq_file_write(scratch_path("a.hex"), (sprq_bytes){"ff0000\n", 7}, &test_error));
    ASSERT_OK(sprq_palette_load(scratch_path("a.hex"), &desc, &colours, &test_error));
    ASSERT_OK(sprq_image_create(1, 1, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &image, &test_error));
    ASSERT_FAILS(sprq_png_save(scratch_path("a.hex"), &image, &test_error), SPRQ_ERROR_ARGUMENT,
                 "would replace the input");
    ASSERT_OK(sprq_palette_save(scratch_path("a.hex"), &desc, (sprq_bytes){colours.data, 4},
                                &test_error));
    sprq_image_free(&image);
    sprq_blob_free(&colours);
}

TEST(an_endless_file_is_refused) {
    sprq_blob content;
    ASSERT_FAILS(sprq_file_read("/dev/zero", 100000, &content, &test_error), SPRQ_ERROR_LIMIT,
                 "100000");
}

TEST(png_keeps_pixels_and_refuses_every_truncation) {
    const sprq_pixel_format formats[] = {SPRQ_PIXEL_RGBA32, SPRQ_PIXEL_INDEX8, SPRQ_PIXEL_NATIVE16};
    uint64_t seed = 1;
    for (sprq_png_mode mode = SPRQ_PNG_RGBA; mode <= SPRQ_PNG_CODES; mode++) {
        sprq_rgba palette[256];
        sprq_image image, back;
        sprq_blob png;
        random_fill(&seed, palette, sizeof palette);
        ASSERT_OK(sprq_image_create(7, 5, formats[mode], SPRQ_BYTES(palette), &image, &test_error));
        random_fill(&seed, image.pixels.data, image.pixels.size);
        ASSERT_OK(sprq_png_encode(&image, &png, &test_error));
        ASSERT_OK(sprq_png_decode((sprq_bytes){png.data, png.size}, mode, &back, &test_error));
        ck_assert_mem_eq(back.pixels.data, image.pixels.data, image.pixels.size);
        if (mode == SPRQ_PNG_INDEXED)
            ck_assert_mem_eq(back.palette.data, palette, sizeof palette);
        sprq_image_free(&back);
        for (size_t size = 0; size < png.size; size++)
            ASSERT_FAILS(sprq_png_decode((sprq_bytes){png.data, size}, mode, &back, &test_error),
                         SPRQ_ERROR_DATA, "PNG");
        sprq_blob_free(&png);
        sprq_image_free(&image);
    }
}

/* Noise does not compress, so the file has several chunks of pixels. */
TEST(png_keeps_large_bgra_pictures_with_and_without_alpha) {
    uint64_t seed = 1;
    for (int is_opaque = 0; is_opaque <= 1; is_opaque++) {
        sprq_image image, back;
        sprq_blob png;
        ASSERT_OK(
            sprq_image_create(701, 600, SPRQ_PIXEL_BGRA32, (sprq_bytes){0}, &image, &test_error));
        uint8_t *pixels = image.pixels.data;
        random_fill(&seed, pixels, image.pixels.size);
        for (size_t at = 3; is_opaque && at < image.pixels.size; at += 4)
            pixels[at] = 255;
        ASSERT_OK(sprq_png_encode(&image, &png, &test_error));
        ASSERT_OK(
            sprq_png_decode((sprq_bytes){png.data, png.size}, SPRQ_PNG_RGBA, &back, &test_error));
        for (size_t at = 0; at < image.pixels.size; at += 4) {
            uint8_t blue = pixels[at];
            pixels[at] = pixels[at + 2];
            pixels[at + 2] = blue;
        }
        ck_assert(memcmp(back.pixels.data, pixels, image.pixels.size) == 0);
        sprq_blob_free(&png);
        sprq_image_free(&back);
        sprq_image_free(&image);
    }
}

TEST(png_packs_indices_and_refuses_one_past_the_palette) {
    enum { DEPTH_OFFSET = 24, WIDTH = 131 };
    static const int depths[][2] = {{1, 1}, {2, 1}, {3, 2}, {4, 2}, {5, 4}, {16, 4}, {17, 8}};
    const sprq_rgba palette[17] = {{0}};
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof depths / sizeof *depths; i++) {
        int count = depths[i][0];
        sprq_image image, back;
        sprq_blob png;
        ASSERT_OK(sprq_image_create(WIDTH, 3, SPRQ_PIXEL_INDEX8,
                                    (sprq_bytes){palette, count * sizeof *palette}, &image,
                                    &test_error));
        uint8_t *indices = image.pixels.data;
        for (size_t at = 0; at < image.pixels.size; at++)
            indices[at] = (uint8_t)random_between(&seed, 0, count - 1);
        ASSERT_OK(sprq_png_encode(&image, &png, &test_error));
        ck_assert_int_eq(png.data[DEPTH_OFFSET], depths[i][1]);
        ASSERT_OK(sprq_png_decode((sprq_bytes){png.data, png.size}, SPRQ_PNG_INDEXED, &back,
                                  &test_error));
        ck_assert_mem_eq(back.pixels.data, indices, image.pixels.size);
        sprq_blob_free(&png);
        indices[2 * WIDTH + 5] = (uint8_t)count;
        ASSERT_FAILS(sprq_png_encode(&image, &png, &test_error), SPRQ_ERROR_DATA, "pixel (5, 2)");
        sprq_image_free(&back);
        sprq_image_free(&image);
    }
}

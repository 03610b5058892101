#include "sprq/io/file.h"
#include "sprq/io/palette.h"
#include "sprq/io/png.h"
#include "support/files.h"
#include "support/test.h"

#define TEXT(literal) ((sprq_bytes){literal, sizeof(literal) - 1})

static const sprq_rgba colours[] = {
    {255, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {8, 16, 255, 255}};

static void assert_reads(sprq_bytes content, const sprq_palette_desc *desc, sprq_bytes expected) {
    sprq_blob got;
    ASSERT_OK(sprq_palette_decode(desc, content, &got, &test_error));
    ck_assert_uint_eq(got.size, expected.size);
    ck_assert_mem_eq(got.data, expected.data, got.size);
    sprq_blob_free(&got);
}

static sprq_status decode(sprq_bytes content, sprq_colour_format format) {
    sprq_blob got;
    sprq_palette_desc desc = {.struct_size = sizeof desc,
                              .format = format ? SPRQ_PALETTE_NATIVE : SPRQ_PALETTE_AUTO,
                              .colour_format = format};
    sprq_status status = sprq_palette_decode(&desc, content, &got, &test_error);
    sprq_blob_free(&got);
    return status;
}

TEST(every_format_keeps_order_and_repeats) {
    for (sprq_palette_format format = 1; format < SPRQ_PALETTE_FORMAT_COUNT; format++) {
        sprq_palette_desc desc = {.struct_size = sizeof desc, .format = format};
        sprq_blob file;
        ASSERT_OK(sprq_palette_encode(&desc, SPRQ_BYTES(colours), &file, &test_error));
        bool is_signed = format != SPRQ_PALETTE_ACT && format != SPRQ_PALETTE_NATIVE;
        assert_reads((sprq_bytes){file.data, file.size}, is_signed ? NULL : &desc,
                     SPRQ_BYTES(colours));
        sprq_blob_free(&file);
    }
}

TEST(text_reads_the_same_however_it_was_saved) {
    const sprq_bytes files[] = {
        TEXT("\xEF\xBB\xBFGIMP Palette\r\nName: x\r\nColumns: 4\r\n# note\r\n\r\n255 0 0 Red 1\r\n "
             " 0\t0\t0\r\n0 0 0\r\n  8  16 255"),
        TEXT("GIMP Palette\nChannels: RGBA\n255 0 0 255 a\n0 0 0 255\n0 0 0 255\n8 16 255 255\n"),
        TEXT("\njasc-pal\r0100\r4\r255 0 0 \r0 0 0\r0 0 0 255\r8 16 255\r\r"),
        TEXT("\xEF\xBB\xBF"
             "FF0000\r\n\r\n#000000\n 000000\n0810ff"),
        TEXT("RIFF\x20\0\0\0PAL data\x14\0\0\0\0\3\4\0\xFF\0\0\0\0\0\0\0\0\0\0\0\x08\x10\xFF\0"),
    };
    for (size_t i = 0; i < SPRQI_COUNT(files); i++)
        assert_reads(files[i], NULL, SPRQ_BYTES(colours));
}

TEST(bad_files_name_the_cause) {
    static const uint8_t zeros[768], master[192] = {0x62};
    ASSERT_FAILS(decode(TEXT("GIMP Palette\r\n\r\n1 2 256\r\n"), 0), SPRQ_ERROR_DATA,
                 "line 3: expected three numbers");
    ASSERT_FAILS(decode(TEXT("GIMP Palette\n1 2 3.5\n"), 0), SPRQ_ERROR_DATA, "line 2");
    ASSERT_FAILS(decode(TEXT("GIMP Palette\n"), 0), SPRQ_ERROR_DATA, "no colours");
    ASSERT_FAILS(decode(TEXT("JASC-PAL\n0100\n2\n1 2 3\n"), 0), SPRQ_ERROR_DATA,
                 "states 2 colours, but has 1");
    ASSERT_FAILS(decode(TEXT("112233\n12345\n"), 0), SPRQ_ERROR_DATA, "line 2");
    ASSERT_FAILS(decode(TEXT("\xFF\xFEJ\0A\0S\0C\0"), 0), SPRQ_ERROR_UNSUPPORTED, "UTF-16");
    ASSERT_FAILS(decode(TEXT("\1\2\3"), SPRQ_COLOURS_MD), SPRQ_ERROR_DATA, "not whole md");
    ASSERT_FAILS(decode(TEXT("RIFF\x20\0\0\0PAL data\x14\0\0\0\0\3\4\0"), 0), SPRQ_ERROR_DATA,
                 "ends before");
    ASSERT_FAILS(decode(SPRQ_BYTES(zeros), 0), SPRQ_ERROR_DATA, "give the format");
    ASSERT_FAILS(decode(SPRQ_BYTES(master), SPRQ_COLOURS_NES), SPRQ_ERROR_DATA, "master palette");
    ASSERT_FAILS(decode((sprq_bytes){0}, 0), SPRQ_ERROR_DATA, "no colours");
    ASSERT_FAILS(sprq_palette_save(scratch_path("a.pal"), NULL, SPRQ_BYTES(colours), &test_error),
                 SPRQ_ERROR_ARGUMENT, "give the format");
}

TEST(the_name_settles_an_act_file_without_a_count) {
    uint8_t table[768] = {[765] = 9};
    sprq_blob got;
    ASSERT_OK(sprq_file_write(scratch_path("A.ACT"), SPRQ_BYTES(table), &test_error));
    ASSERT_OK(sprq_palette_load(scratch_path("A.ACT"), NULL, &got, &test_error));
    ck_assert(got.size == 1024 && got.data[1020] == 9);
    sprq_blob_free(&got);
}

TEST(an_indexed_png_gives_its_own_palette_unless_swatches_are_asked_for) {
    uint8_t pixels[18][18] = {{0}};
    sprq_image image = {.pixels = SPRQ_BUFFER(pixels),
                        .width = 18,
                        .height = 18,
                        .format = SPRQ_PIXEL_INDEX8,
                        .palette = SPRQ_BYTES(colours)};
    sprq_palette_desc swatches = {.struct_size = sizeof swatches, .format = SPRQ_PALETTE_SWATCHES};
    const sprq_rgba reds[] = {colours[0], colours[0], colours[0], colours[0]};
    sprq_blob png;
    ASSERT_OK(sprq_png_encode(&image, &png, &test_error));
    assert_reads((sprq_bytes){png.data, png.size}, NULL, SPRQ_BYTES(colours));
    assert_reads((sprq_bytes){png.data, png.size}, &swatches, (sprq_bytes){reds, 4});
    swatches.columns = 2;
    assert_reads((sprq_bytes){png.data, png.size}, &swatches, SPRQ_BYTES(reds));
    sprq_blob_free(&png);
    pixels[5][7] = 3;
    ASSERT_OK(sprq_png_encode(&image, &png, &test_error));
    assert_reads((sprq_bytes){png.data, png.size}, NULL, SPRQ_BYTES(colours));
    sprq_blob_free(&png);
}

/* Mappings and DPLCs as assembly, and sheets patched into them, on seeded random sets. */
#include "sprq/sonic_sheet.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FRAMES = 6, MOST_ITEMS = 4, ART_TILES = 96 };

#define BYTES_OF(blob) ((sprq_bytes){(blob).data, (blob).size})
#define STRING(text) ((sprq_bytes){text, strlen(text)})

typedef struct random_object {
    sprq_frame frames[MOST_FRAMES];
    sprq_piece pieces[MOST_FRAMES * MOST_ITEMS];
    sprq_tile_run runs[MOST_FRAMES * MOST_ITEMS];
    sprq_mappings mappings;
    sprq_dplc dplc;
} random_object;

/* Some frames are empty, and some share a body. With DPLCs, each piece has the run beside it. */
static void make_object(random_object *object, bool with_dplc, uint64_t *seed) {
    int frame_count = random_between(seed, 1, MOST_FRAMES);
    uint32_t count = 0;
    memset(object, 0, sizeof *object);
    for (int i = 0; i < frame_count; i++) {
        sprq_frame *frame = &object->frames[i];
        if (i > 0 && random_between(seed, 0, 3) == 0) {
            *frame = object->frames[random_between(seed, 0, i - 1)];
            continue;
        }
        *frame = (sprq_frame){.first = count,
                              .count = (uint32_t)random_between(seed, i == 0, MOST_ITEMS)};
        for (int loaded = 0; count < frame->first + frame->count; count++) {
            sprq_piece *piece = &object->pieces[count];
            int tile = random_between(seed, 0, ART_TILES - 16);
            piece->x = (int16_t)random_between(seed, -24, 0);
            piece->y = (int16_t)random_between(seed, -24, 0);
            piece->width = (uint16_t)(8 * random_between(seed, 1, 3));
            piece->height = (uint16_t)(8 * random_between(seed, 1, 3));
            piece->tile = (uint16_t)(with_dplc ? loaded : tile);
            piece->flags = (uint16_t)random_between(seed, 0, 3);
            piece->palette = (uint8_t)random_between(seed, 0, 3);
            piece->priority = (uint8_t)random_between(seed, 0, 1);
            object->runs[count] =
                (sprq_tile_run){(uint16_t)tile, (uint16_t)(piece->width * piece->height / 64)};
            loaded += object->runs[count].count;
        }
    }
    object->mappings = (sprq_mappings){object->frames, (size_t)frame_count, object->pieces, count};
    object->dplc = (sprq_dplc){object->frames, (size_t)frame_count, object->runs, count};
}

static void assert_same(sprq_blob a, sprq_blob b) {
    ck_assert_uint_eq(a.size, b.size);
    ck_assert_int_eq(memcmp(a.data, b.data, a.size), 0);
}

/* Converts a file in place. */
static void convert(bool is_dplc, int from, int to, int dialect, sprq_blob *file) {
    sprq_frames_desc desc = {.struct_size = sizeof desc, .dialect = dialect};
    sprq_blob converted;
    ASSERT_OK(
        is_dplc ? sprq_dplc_convert(from, BYTES_OF(*file), to, &desc, &converted, &test_error)
                : sprq_mappings_convert(from, BYTES_OF(*file), to, &desc, &converted, &test_error));
    sprq_blob_free(file);
    *file = converted;
}

static sprq_blob write_set(bool is_dplc, int format, const random_object *object) {
    sprq_blob file;
    ASSERT_OK(is_dplc ? sprq_dplc_write(format, &object->dplc, &file, &test_error)
                      : sprq_mappings_write(format, &object->mappings, &file, &test_error));
    return file;
}

TEST(any_way_through_the_dialects_and_games_gives_the_same_bytes) {
    uint64_t seed = 19;
    for (int round = 0; round < 400; round++) {
        random_object object;
        bool is_dplc = round % 2;
        int last = is_dplc ? SPRQ_DPLC_S2 : SPRQ_MAPPINGS_S3K; /* s3k_object fills empty frames */
        int format = random_between(&seed, 0, last), end = random_between(&seed, 0, 2);
        make_object(&object, true, &seed);
        sprq_blob file = write_set(is_dplc, format, &object),
                  expected = write_set(is_dplc, end, &object);
        for (int step = 0; step < 4; step++) {
            int next = step == 3 ? end : random_between(&seed, 0, last);
            convert(is_dplc, format, next,
                    random_between(&seed, SPRQ_DIALECT_MACROS, SPRQ_DIALECT_PLAIN), &file);
            format = next;
        }
        convert(is_dplc, end, end, SPRQ_DIALECT_BYTES, &file);
        assert_same(file, expected);
        sprq_blob_free(&file);
        sprq_blob_free(&expected);
    }
}

TEST(faults_in_assembly_give_their_line) {
    static const struct {
        const char *body, *message;
    } cases[] = {
        {"F:\tinclude \"x\"\n", "line 3: cannot read \"include\""},
        {"F:\tdc.l 0\n", "line 3: cannot read \"dc.l\""},
        {"G:\tdc.w 0\n", "line 2: the label F is not defined"},
        {"F:\nF:\tdc.w 0\n", "line 4: the label F is already on line 3"},
        {"F:\tdc.w 2*3\n", "line 3: expected +, - or a comma"},
        {"F:\tdc.w 0,\n", "line 3: expected a number or a label"},
        {"F:\tdc.w $10000\n", "line 3: a word"},
        {"F:\tdc.w 99999999999\n", "line 3: a number is too large"},
        {"F:\tdc.b 0, 256\n", "line 3: a byte"},
        {"F:\ndc.w 0\n", "line 4: dc.w is in the labels' column"},
        {"F:\tdc.w 9\n", "line 2: offset 2: frame 0's body runs past"},
        {"F:\tdc.w 0\n\tdc.w F-T\n", "line 4: this entry does not follow"},
        {"F:\n", "line 2: this entry points outside"},
        {"F:\tspriteHeader\n", "line 3: the label F_End must follow"},
        {"F:\tspriteHeader\n\tdc.w 0\nF_End\n", "line 3: the 2 bytes up to F_End"},
        {"F:\tspriteHeader\n\tspritePiece 0,0,1,1\nF_End\n", "line 4: spritePiece takes 9"},
        {"F:\tspriteHeader\n\tspritePiece 0,0,5,1,0,0,0,0,0\nF_End\n", "line 4: the width"},
        {"F:\tdplcHeader\nF_End\n", "line 3: dplcHeader is for DPLCs"},
        {"F:\tdc.w 1\n\tdc.b 0,0,0,0,0,0,0,0\n", "but as s2 mappings 1 do"},
        {"F:\tdc.w 0\n\tdc.w $1234\n", "but as s3k_object DPLCs 1 do"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        sprq_mappings mappings;
        snprintf(text, sizeof text, "T:\n\tdc.w F-T\n%s", cases[i].body);
        ASSERT_FAILS(
            sprq_mappings_read(SPRQ_MAPPINGS_S3K, STRING(text), 0, 0, &mappings, &test_error),
            SPRQ_ERROR_DATA, cases[i].message);
    }
}

TEST(assembly_past_a_limit_is_refused) {
    char *text = malloc(SPRQ_MAPPINGS_MAX_TEXT + 1), *end = text;
    sprq_mappings mappings;
    memset(text, ' ', SPRQ_MAPPINGS_MAX_TEXT + 1);
    ASSERT_FAILS(sprq_mappings_read(SPRQ_MAPPINGS_S2,
                                    ((sprq_bytes){text, SPRQ_MAPPINGS_MAX_TEXT + 1}), 0, 0,
                                    &mappings, &test_error),
                 SPRQ_ERROR_LIMIT, "past the limit");
    for (int i = 0; i <= SPRQ_MAPPINGS_MAX_TABLES; i++)
        end += snprintf(end, 64, "T%d: dc.w .f-T%d\n.f: dc.w 0\n", i, i);
    ASSERT_FAILS(sprq_mappings_read(SPRQ_MAPPINGS_S2, STRING(text), 0, 0, &mappings, &test_error),
                 SPRQ_ERROR_LIMIT, "over 1024 tables");
    memset(text, 'a', 256);
    ASSERT_FAILS(sprq_mappings_read(SPRQ_MAPPINGS_S2, STRING(text), 0, 0, &mappings, &test_error),
                 SPRQ_ERROR_LIMIT, "over 255 characters");
    free(text);
}

TEST(a_first_frame_may_be_its_own_table) {
    sprq_frames_desc desc = {
        .struct_size = sizeof desc, .dialect = SPRQ_DIALECT_PLAIN, .label = "U"};
    const char *text = "T: dc.w T-T, F-T\nF: dc.w 0\n";
    sprq_blob plain;
    ASSERT_OK(sprq_mappings_convert(SPRQ_MAPPINGS_S2, STRING(text), SPRQ_MAPPINGS_S3K, &desc,
                                    &plain, &test_error));
    ck_assert_str_eq((char *)plain.data, "U:\n\t\tdc.w U-U\n\t\tdc.w F-U\nF:\tdc.w 0\n");
    sprq_blob_free(&plain);
}

/* Dabs a square on a frame, which for one past the last is a new frame. */
static void dab(const sprq_image *sheet, int frame, uint64_t *seed) {
    int side = sheet->width / SPRQ_SONIC_SHEET_COLUMNS, size = random_between(seed, 1, 12);
    int left = frame * side + random_between(seed, 0, side - size),
        top = random_between(seed, 0, side - size);
    int index = random_between(seed, 0, 63);
    for (int y = top; y < top + size; y++)
        memset((uint8_t *)sheet->pixels.data + (size_t)y * sheet->width + left,
               index % 16 ? index : 0, (size_t)size);
}

static void assert_frame_kept(const sprq_mappings *old, const sprq_mappings *patched, int frame) {
    ck_assert_uint_eq(patched->frames[frame].count, old->frames[frame].count);
    ck_assert_int_eq(memcmp(patched->pieces + patched->frames[frame].first,
                            old->pieces + old->frames[frame].first,
                            old->frames[frame].count * sizeof(sprq_piece)),
                     0);
}

TEST(a_patched_object_shows_its_sheet_and_keeps_its_other_frames) {
    uint64_t seed = 2;
    for (int round = 0; round < 150; round++) {
        random_object object;
        uint8_t art[ART_TILES * 32];
        bool with_dplc = round % 2;
        int format = random_between(&seed, 0, 2), dialect = random_between(&seed, 0, 2);
        sprq_sonic_sheet_desc desc = {.struct_size = sizeof desc,
                                      .format = format,
                                      .has_format = true,
                                      .dplc_format = format,
                                      .has_dplc_format = true,
                                      .cell_size = 48,
                                      .palette_line = round % 4,
                                      .append = round % 5 == 0};
        make_object(&object, with_dplc, &seed);
        random_fill(&seed, art, sizeof art);
        sprq_blob mappings = write_set(false, format, &object), dplc = {0}, made[3];
        convert(false, format, format, dialect, &mappings);
        if (with_dplc) {
            dplc = write_set(true, format, &object);
            convert(true, format, format, dialect, &dplc);
        }
        sprq_image sheet, again;
        ASSERT_OK(sprq_sonic_sheet_draw(&desc, SPRQ_BYTES(art), BYTES_OF(mappings), BYTES_OF(dplc),
                                        &sheet, NULL, &test_error));
        int frames = (int)object.mappings.frame_count;
        int first = random_between(&seed, 0, frames + 1),
            second = random_between(&seed, 0, frames - 1);
        dab(&sheet, first, &seed);
        dab(&sheet, second, &seed);
        ASSERT_OK(sprq_sonic_sheet_patch(&desc, &sheet, SPRQ_BYTES(art), BYTES_OF(mappings),
                                         BYTES_OF(dplc), &made[0], &made[1], &made[2], NULL,
                                         &test_error));
        desc.cell_size = 128;
        ASSERT_OK(sprq_sonic_sheet_draw(&desc, BYTES_OF(made[0]), BYTES_OF(made[1]),
                                        BYTES_OF(made[2]), &again, NULL, &test_error));
        sprq_mappings patched;
        ASSERT_OK(sprq_mappings_read(format, BYTES_OF(made[1]), 0, 0, &patched, &test_error));
        for (int frame = 0; frame < frames + 2; frame++) {
            for (size_t y = 0; y < 48; y++)
                ck_assert_int_eq(
                    memcmp((uint8_t *)sheet.pixels.data + y * sheet.width + (size_t)frame * 48,
                           (uint8_t *)again.pixels.data + (y + 40) * again.width +
                               (size_t)frame * 128 + 40,
                           48),
                    0);
            if (frame < frames && frame != first && frame != second)
                assert_frame_kept(&object.mappings, &patched, frame);
        }
        ck_assert(!desc.append || memcmp(made[0].data, art, sizeof art) == 0);
        sprq_mappings_free(&patched);
        sprq_image_free(&sheet);
        sprq_image_free(&again);
        sprq_blob_free(&mappings);
        sprq_blob_free(&dplc);
        for (int i = 0; i < 3; i++)
            sprq_blob_free(&made[i]);
    }
}

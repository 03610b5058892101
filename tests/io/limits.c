/* The limits of docs/limits.md that no command reaches. tests/cli/test_limits.py has the others. */
#include "sprq/io.h"
#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>

static uint8_t chr[SPRQ_TILE_MODS_CHR_SIZE];

/* Each test has a process of its own. AddressSanitizer cannot work under a cap on memory. */
static void cap_time_and_memory(void) {
    ck_assert_int_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){3, 3}), 0);
#if !defined __SANITIZE_ADDRESS__ && !defined __clang__
    ck_assert_int_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){256 << 20, 256 << 20}), 0);
#endif
}

/* They take no memory, since they are only read. */
static sprq_bytes zeros(size_t size) {
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, open("/dev/zero", O_RDONLY), 0);
    ck_assert(data != MAP_FAILED);
    return (sprq_bytes){data, size};
}

#define REFUSED(words, call)                                                                       \
    ck_assert_msg((call) != SPRQ_OK && test_error.status != SPRQ_ERROR_MEMORY &&                   \
                      strstr(test_error.message, words),                                           \
                  "expected \"%s\", but the last message is \"%s\"", words, test_error.message)
#define QUEUE(...) (&(sprq_queue_desc){sizeof(sprq_queue_desc), __VA_ARGS__})
#define STAGE(...) (&(sprq_stage_desc){sizeof(sprq_stage_desc), __VA_ARGS__})
#define SPRITE(...) (&(sprq_stage_sprite){__VA_ARGS__})

TEST(queues_and_sprites) {
    enum { TOO_MANY = SPRQ_BUDGET_MAX_SPRITES + 1 };
    sprq_sat_desc table = {.struct_size = sizeof table};
    sprq_queue *queue;
    sprq_budget budget;
    sprq_flicker *flicker;
    cap_time_and_memory();
    REFUSED("to 256", sprq_queue_create(QUEUE(.levels = 257), &queue, &test_error));
    REFUSED("to 67108864",
            sprq_queue_create(QUEUE(1, .capacity = (1 << 26) + 1), &queue, &test_error));
    REFUSED("to 1048576", sprq_budget_report(&table, zeros(TOO_MANY * sizeof(sprq_sprite)).data,
                                             TOO_MANY, &budget, &test_error));
    REFUSED("to 1048576", sprq_flicker_create(&table, TOO_MANY, &flicker, &test_error));
}

TEST(making_a_stage) {
    sprq_stage *stage;
    cap_time_and_memory();
    REFUSED("to 65536", sprq_stage_create(STAGE(.width = 65537, .height = 1), &stage, &test_error));
    REFUSED("to 256", sprq_stage_create(STAGE(1, 1, .z_levels = 257), &stage, &test_error));
    REFUSED("to 256", sprq_stage_create(STAGE(1, 1, .workers = 257), &stage, &test_error));
}

/* Its picture 1 is a dot, and it has one layer. */
static sprq_stage *small_stage(void) {
    sprq_stage *stage;
    uint32_t first;
    sprq_image dot = {SPRQ_BUFFER((uint8_t[]){1}), 1, 1, .format = SPRQ_PIXEL_INDEX8};
    cap_time_and_memory();
    ASSERT_OK(sprq_stage_create(STAGE(.width = 8, .height = 8), &stage, &test_error));
    ASSERT_OK(sprq_stage_add_sheet(stage, &dot, NULL, &first, NULL, &test_error));
    ASSERT_OK(sprq_stage_add_layer(stage, NULL, NULL, &test_error));
    return stage;
}

TEST(the_art_and_layers_of_a_stage) {
    enum { TOO_MANY = SPRQ_STAGE_MAX_CELLS + 1 };
    sprq_stage *stage = small_stage();
    const uint32_t *cells = zeros(TOO_MANY * sizeof *cells).data;
    sprq_image sheet = {{(void *)cells, 1 << 20}, 1024, 1024, .format = SPRQ_PIXEL_INDEX8};
    sprq_stage_sheet dots = {sizeof dots, .tile_width = 1, .tile_height = 1};
    uint32_t first;
    REFUSED("to 65536",
            sprq_stage_set_colours(stage, 0, zeros(65537 * sizeof(sprq_rgba)), &test_error));
    REFUSED("limit of 1048575",
            sprq_stage_add_sheet(stage, &sheet, &dots, &first, NULL, &test_error));
    REFUSED("to 65536", sprq_stage_set_map(stage, 0, 65537, 1, 1, cells, 1, &test_error));
    REFUSED("limit of 67108864",
            sprq_stage_set_map(stage, 0, 1, 1, 1, cells, TOO_MANY, &test_error));
    REFUSED("to 1024", sprq_stage_set_map(stage, 0, 65536, 1, 1025, cells, 1025, &test_error));
    sprq_stage_destroy(stage);
}

TEST(the_pixels_and_text_of_a_stage) {
    static char text[2 * SPRQ_IMAGE_MAX_SIDE];
    sprq_stage *stage = small_stage();
    sprq_image sheet = {.pixels = {(void *)zeros(1 << 28).data, 1 << 28},
                        .width = 16384,
                        .height = 16384,
                        .format = SPRQ_PIXEL_INDEX8};
    sprq_stage_font font = {.struct_size = sizeof font, .characters = "a"};
    sprq_stage_rect rects[8];
    uint32_t made;
    for (size_t i = 0; i < SPRQI_COUNT(rects); i++)
        rects[i] = (sprq_stage_rect){.width = sheet.width, .height = sheet.height};
    REFUSED("2 GiB", sprq_stage_add_atlas(stage, &sheet, 0, rects, 8, &made, &test_error));
    ASSERT_OK(sprq_stage_add_font(stage, 1, 1, &font, &made, &test_error));
    memset(text, 'a', sizeof text - 1);
    REFUSED("65536 pixels",
            sprq_stage_push_text(stage, SPRITE(.cell = made), text, NULL, &test_error));
    sprq_stage_destroy(stage);
}

TEST(the_sprites_of_a_stage) {
    enum { PIECES = 8193 };
    static sprq_stage_piece pieces[PIECES];
    static sprq_stage_sprite crowd[PIECES];
    sprq_stage *stage = small_stage();
    sprq_image block = {SPRQ_BUFFER((uint8_t[9]){0}), 3, 3, .format = SPRQ_PIXEL_INDEX8};
    uint32_t figure;
    size_t hits;
    REFUSED("67108864",
            sprq_stage_push_sprites(stage, SPRITE(1, .x = (1 << 26) + 1), 1, &test_error));
    REFUSED("4096", sprq_stage_push_sprites(stage, SPRITE(1, .scale_x = 4097), 1, &test_error));
    REFUSED("4096", sprq_stage_push_sprites(stage, SPRITE(1, .scale_y = -4097), 1, &test_error));
    REFUSED("16384",
            sprq_stage_push_sprites(stage, zeros(16385 * sizeof *crowd).data, 16385, &test_error));
    for (int i = 0; i < PIECES; i++)
        pieces[i].cell = 1;
    ASSERT_OK(sprq_stage_add_metasprite(stage, pieces, PIECES, &figure, &test_error));
    for (int i = 0; i < PIECES; i++)
        crowd[i].cell = figure;
    REFUSED("67108864 pieces", sprq_stage_push_sprites(stage, crowd, PIECES, &test_error));
    ASSERT_OK(sprq_stage_add_sheet(stage, &block, NULL, &figure, NULL, &test_error));
    crowd[0] = crowd[1] = *SPRITE(figure, .scale_x = 4096, .scale_y = 4096, .groups = 1);
    ASSERT_OK(sprq_stage_push_sprites(stage, crowd, 2, &test_error));
    REFUSED("67108864 pixels", sprq_stage_collide(stage, 1, 1, NULL, 0, &hits, &test_error));
    sprq_stage_destroy(stage);
}

static int get_nothing(sprq_buffer record, void *user) {
    (void)record, (void)user;
    return 0;
}

static bool set_nothing(sprq_bytes record, void *user) {
    (void)record, (void)user;
    return true;
}

static sprq_status add_hook(sprq_mods *mods, int digits, int number) {
    char id[128];
    snprintf(id, sizeof id, "%0*d", digits, number);
    return sprq_save_hooks_add(sprq_mods_hooks(mods), id, get_nothing, set_nothing, NULL,
                               &test_error);
}

TEST(patterns_hooks_and_saves) {
    sprq_mods *mods;
    sprq_mods_desc desc = {.struct_size = sizeof desc, .chr = SPRQ_BUFFER(chr)};
    cap_time_and_memory();
    ASSERT_OK(sprq_mods_create(&desc, &mods, &test_error));
    REFUSED("to 127",
            sprq_text_mods_add_pattern(sprq_mods_text(mods), zeros(128), zeros(1), &test_error));
    REFUSED("to 63", add_hook(mods, 64, 0));
    for (int i = 0; i < 256; i++)
        ASSERT_OK(add_hook(mods, 63, i));
    REFUSED("256 hooks", add_hook(mods, 63, 256));
    REFUSED("536870912",
            sprq_mods_save_state(mods, scratch_path("save"), zeros((1 << 29) + 1), &test_error));
    sprq_mods_destroy(mods);
}

TEST(a_mods_record) {
    enum { COUNT_SIZE = 2, ID_SIZE = 64 };
    uint8_t section[COUNT_SIZE + ID_SIZE + 2 + 513] = {1, 0, 'a', [COUNT_SIZE + ID_SIZE] = 1, 2};
    cap_time_and_memory();
    REFUSED("513 bytes, more than 512", sprq_save_section_check(SPRQ_BYTES(section), &test_error));
}

/* The first command of segment 6 leads to itself, as a call or as a jump. */
TEST(display_lists) {
    static const uint8_t call[] = {6, 0, 0, 0, 6, 0, 0, 0}, jump[] = {6, 1, 0, 0, 6, 0, 0, 0};
    const uint32_t list = 0x06000000;
    sprq_segments *segments;
    size_t count;
    cap_time_and_memory();
    ASSERT_OK(sprq_segments_create(&segments, &test_error));
    ASSERT_OK(sprq_segments_set(segments, 6, SPRQ_BYTES(call), &test_error));
    REFUSED("18 deep", sprq_segments_draw(segments, &list, 1, NULL, 0, &count, &test_error));
    ASSERT_OK(sprq_segments_set(segments, 6, SPRQ_BYTES(jump), &test_error));
    REFUSED("4194304 commands",
            sprq_segments_draw(segments, &list, 1, NULL, 0, &count, &test_error));
    sprq_segments_destroy(segments);
}

/* The oldest is forgotten, so a make rule would lack it. */
TEST(the_record_of_files_read) {
    sprq_output_desc desc = {.struct_size = sizeof desc};
    sprq_output_part part = {.name = "pal", .content = zeros(2)};
    cap_time_and_memory();
    ASSERT_OK(sprq_file_write(scratch_path("0"), zeros(1), &test_error));
    for (int i = 1; i <= SPRQ_FILE_MAX_RECORDED + 1; i++) {
        ck_assert_int_eq(rename(scratch_path("%d", i - 1), scratch_path("%d", i)), 0);
        ASSERT_OK(sprq_file_protect(scratch_path("%d", i), &test_error));
    }
    desc.prefix = scratch_path("art");
    desc.dependencies = scratch_path("art.d");
    REFUSED("more than 16384 files", sprq_output_write(&desc, &part, 1, &test_error));
    sprq_file_release(NULL);
    ASSERT_OK(sprq_output_write(&desc, &part, 1, &test_error));
}

TEST(a_segment) {
    sprq_segments *segments;
    cap_time_and_memory();
    ASSERT_OK(sprq_segments_create(&segments, &test_error));
    REFUSED("limit of 16777216", sprq_segments_set(segments, 6, zeros((1 << 24) + 1), &test_error));
    sprq_segments_destroy(segments);
}

#include "base/names.h"
#include "sprite/assembly/assembly.h"

enum { DPLC_LONGEST_RUN = 16, DPLC_TILE_SIZE = 32 };

typedef struct dplc_layout {
    sprqi_frames_layout frames; /* first, so that a pointer to it leads here */
    sprqi_field first, count_less_one;
} dplc_layout;

/* Where `first` has 11 bits, the game loses the twelfth. */
static const dplc_layout dplc_layouts[SPRQ_DPLC_FORMAT_COUNT] = {
    {.frames = {.name = "s1", .count_size = 1, .item_size = 2},
     .first = {.shift = 0, .bits = 11},
     .count_less_one = {.shift = 12, .bits = 4}},
    {.frames = {.name = "s2", .count_size = 2, .item_size = 2},
     .first = {.shift = 0, .bits = 12},
     .count_less_one = {.shift = 12, .bits = 4}},
    {.frames = {.name = "s3k_object", .count_size = 2, .item_size = 2, .count_bias = 1},
     .first = {.shift = 4, .bits = 11},
     .count_less_one = {.shift = 0, .bits = 4}},
};

SPRQI_DEFINE_NAMES(sprq_dplc_format, format, dplc_layouts, "DPLC format")

static sprq_tile_run dplc_decode(const sprqi_frames_layout *frames, const uint8_t *stored) {
    const dplc_layout *layout = (const dplc_layout *)frames;
    uint32_t entry = sprqi_load_be16(stored);
    sprq_tile_run run = {.first = (uint16_t)sprqi_field_get(layout->first, entry),
                         .count = (uint16_t)(sprqi_field_get(layout->count_less_one, entry) + 1)};
    return run;
}

static sprq_status dplc_read_run(const sprqi_frames_layout *frames, const uint8_t *stored,
                                 void *run, sprq_error *error) {
    (void)error;
    *(sprq_tile_run *)run = dplc_decode(frames, stored);
    return SPRQ_OK;
}

sprq_status sprq_dplc_read(sprq_dplc_format format, sprq_bytes data, size_t offset, size_t frames,
                           sprq_dplc *dplc, sprq_error *error) {
    SPRQI_REQUIRE(dplc, error);
    memset(dplc, 0, sizeof *dplc);
    sprqi_frames_read_set set;
    SPRQI_TRY(sprqi_document_read(sprqi_dplc_kind(), format, data, offset, frames, &set, error));
    sprq_dplc read = {.frames = set.frames,
                      .frame_count = set.frame_count,
                      .runs = (sprq_tile_run *)set.items,
                      .run_count = set.item_count};
    *dplc = read;
    return SPRQ_OK;
}

void sprq_dplc_free(sprq_dplc *dplc) {
    if (!dplc)
        return;
    sprqi_free((void *)dplc->frames);
    sprqi_free((void *)dplc->runs);
    memset(dplc, 0, sizeof *dplc);
}

static sprq_status dplc_store_run(const sprqi_frames_layout *frames, const void *runs, size_t index,
                                  sprqi_builder *data, sprq_error *error) {
    const dplc_layout *layout = (const dplc_layout *)frames;
    sprq_tile_run run = ((const sprq_tile_run *)runs)[index];
    for (uint32_t done = 0; done < run.count; done += DPLC_LONGEST_RUN) {
        uint32_t first = run.first + done;
        uint32_t count = SPRQI_MIN(run.count - done, (uint32_t)DPLC_LONGEST_RUN);
        if (first > sprqi_field_max(layout->first))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the first tile is %u, but %s DPLCs hold 0 to %u", first,
                              frames->name, sprqi_field_max(layout->first));
        uint8_t stored[2];
        sprqi_store_be16(stored, sprqi_field_put(layout->first, first) |
                                     sprqi_field_put(layout->count_less_one, count - 1));
        sprqi_builder_append(data, stored, sizeof stored);
    }
    return SPRQ_OK;
}

static void dplc_print_run(const sprqi_frames_layout *frames, const uint8_t *stored,
                           sprqi_builder *text) {
    sprq_tile_run run = dplc_decode(frames, stored);
    sprqi_builder_printf(text, "\tdplcEntry\t%d, $%X\n", run.count, run.first);
}

/* The macro stores 12 bits of the first tile, even for a game that reads 11. */
static sprq_status dplc_expand_run(const sprqi_frames_layout *frames, const int32_t *operands,
                                   int count, uint8_t *stored, sprq_error *error) {
    const dplc_layout *layout = (const dplc_layout *)frames;
    (void)count;
    SPRQI_TRY(sprqi_check_range("the number of tiles", operands[0], 1, DPLC_LONGEST_RUN, error));
    SPRQI_TRY(sprqi_check_range("the first tile", operands[1], 0, 0xFFF, error));
    sprqi_store_be16(stored,
                     (uint32_t)operands[1] << layout->first.shift |
                         sprqi_field_put(layout->count_less_one, (uint32_t)operands[0] - 1));
    return SPRQ_OK;
}

const sprqi_frames_kind *sprqi_dplc_kind(void) {
    static const sprqi_frames_kind kind = {
        .name = "DPLCs",
        .item_name = "run",
        .usual_label = "DPLC",
        .version_symbol = "SonicDplcVer",
        .header_macro = "dplcHeader",
        .item_macros = {{.name = "dplcEntry", .operands = 2}},
        .layouts = {&dplc_layouts[0].frames, &dplc_layouts[1].frames, &dplc_layouts[2].frames},
        .item_size = sizeof(sprq_tile_run),
        .read = dplc_read_run,
        .store = dplc_store_run,
        .print = dplc_print_run,
        .expand = dplc_expand_run};
    return &kind;
}

static sprqi_frames_source dplc_source(sprq_dplc_format format, const sprq_dplc *dplc) {
    sprqi_frames_source source = {.kind = sprqi_dplc_kind(),
                                  .format = (int)format,
                                  .frames = dplc->frames,
                                  .items = dplc->runs,
                                  .frame_count = dplc->frame_count,
                                  .item_count = dplc->run_count};
    return source;
}

sprq_status sprq_dplc_write(sprq_dplc_format format, const sprq_dplc *dplc, sprq_blob *data,
                            sprq_error *error) {
    SPRQI_REQUIRE(dplc, error);
    sprqi_frames_source source = dplc_source(format, dplc);
    return sprqi_frames_write(&source, data, error);
}

sprq_status sprq_dplc_write_asm(sprq_dplc_format format, const sprq_dplc *dplc, const char *label,
                                sprq_blob *text, sprq_error *error) {
    SPRQI_REQUIRE(dplc, error);
    sprqi_frames_source source = dplc_source(format, dplc);
    return sprqi_assembly_write(&source, SPRQ_DIALECT_MACROS, label, text, error);
}

sprq_status sprq_dplc_convert(sprq_dplc_format format, sprq_bytes data, sprq_dplc_format new_format,
                              const sprq_frames_desc *desc, sprq_blob *converted,
                              sprq_error *error) {
    return sprqi_document_convert(sprqi_dplc_kind(), format, new_format, desc, data, converted,
                                  error);
}

sprq_status sprq_dplc_copies(const sprq_dplc *dplc, size_t frame, uint32_t destination,
                             sprq_tile_copy *copies, size_t capacity, size_t *count,
                             sprq_error *error) {
    sprq_frame frame_runs;
    SPRQI_REQUIRE(dplc, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_check_size("copies", copies, capacity, 0, error));
    SPRQI_TRY(sprqi_check_size("frames", dplc->frames, dplc->frame_count, 0, error));
    SPRQI_TRY(sprqi_check_size("runs", dplc->runs, dplc->run_count, 0, error));
    SPRQI_TRY(sprqi_frame_get(dplc->frames, dplc->frame_count, dplc->run_count, frame, &frame_runs,
                              error));

    sprq_tile_copy *last = NULL;
    *count = 0;
    for (size_t i = 0; i < frame_runs.count; i++) {
        sprq_tile_run run = dplc->runs[frame_runs.first + i];
        sprq_tile_copy copy = {.source = run.first * (uint32_t)DPLC_TILE_SIZE,
                               .destination = destination,
                               .size = run.count * (uint32_t)DPLC_TILE_SIZE};
        destination += copy.size;
        if (last && last->source + last->size == copy.source)
            last->size += copy.size;
        else if (*count < capacity)
            *(last = &copies[(*count)++]) = copy;
        else
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "frame %zu needs more than %zu copies, the capacity", frame,
                              capacity);
    }
    return SPRQ_OK;
}

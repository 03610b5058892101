/* BMP, GIF and Aseprite files and exported sheets, on to the sheet cutter and the stage. */
#include "fuzz/target.h"

static void keep_flipbook(trial *t, sprq_flipbook *flipbook) {
    const sprq_image *image = &flipbook->image;
    size_t room = (size_t)(image->width / flipbook->frame_width) *
                  (size_t)(image->height / flipbook->frame_height);
    REQUIRE(flipbook->frame_count <= room);
    for (size_t i = 0; image->format == SPRQ_PIXEL_INDEX8 && i < image->pixels.size; i++)
        REQUIRE(((const uint8_t *)image->pixels.data)[i] < image->palette.size / sizeof(sprq_rgba));
    for (size_t i = 0; i < flipbook->animation_count; i++) {
        const sprq_animation *animation = &flipbook->animations[i];
        keep_text(t, animation->name);
        REQUIRE(animation->step_count > 0);
        for (size_t step = 0; step < animation->step_count; step++)
            REQUIRE((size_t)animation->steps[step].frame < flipbook->frame_count);
    }
    keep_image(t, &flipbook->image);
    sprq_flipbook_free(flipbook);
}

static void cut(trial *t, const sprq_flipbook *flipbook, sprq_system system,
                const sprq_output_desc *output) {
    sprq_sheet_desc desc = {
        .struct_size = sizeof desc, .system = system, .toolchain = toolchain_of(output)};
    sprq_sheet *sheet;
    sprq_blob gif;
    if (!ok(t, sprq_sheet_cut_flipbook(&desc, flipbook, &sheet, &t->error)))
        return;
    ok(t, sprq_sheet_save(sheet, output, NULL, NULL, &t->error));
    const sprq_animation *first = flipbook->animations;
    if (flipbook->animation_count > 0 && first->step_count <= 64 &&
        ok(t, sprq_sheet_to_gif(sheet, first->name, &gif, &t->error)))
        keep_blob(t, &gif);
    sprq_sheet_destroy(sheet);
}

static void add_to_stage(trial *t, const sprq_flipbook *flipbook) {
    sprq_stage_desc desc = {.struct_size = sizeof desc, .width = 8, .height = 8, .sprites = 1};
    sprq_stage *stage;
    sprq_stage_loaded loaded;
    if (!ok(t, sprq_stage_create(&desc, &stage, &t->error)))
        return;
    if (ok(t, sprq_stage_add_flipbook(stage, flipbook, NULL, &loaded, &t->error))) {
        REQUIRE(loaded.animation_count == flipbook->animation_count);
        ok(t, sprq_stage_remove_pictures(stage, loaded.first, loaded.count, &t->error));
        sprq_stage_loaded_free(&loaded);
    }
    sprq_stage_destroy(stage);
}

static void use_flipbook(trial *t, const sprq_load_desc *desc) {
    sprq_system system = take_byte(t) % SPRQ_SYSTEM_COUNT;
    trial_path prefix = path_of(t, "sheet");
    sprq_output_desc output = take_output(t, &prefix);
    sprq_flipbook flipbook;
    if (!ok(t, sprq_flipbook_load(take_folder(t).text, desc, &flipbook, &t->error)))
        return;
    add_to_stage(t, &flipbook);
    cut(t, &flipbook, system, &output);
    keep_flipbook(t, &flipbook);
}

void fuzz_flipbooks(trial *t) {
    static const char *const layers[] = {"a", "g"};
    unsigned options = take_byte(t);
    sprq_load_desc desc = {.struct_size = sizeof desc,
                           .true_colour = options & 1,
                           .has_frame = options & 2,
                           .frame = (int)(options >> 2 & 3),
                           .layers = layers,
                           .layer_count = (options >> 4) % 3,
                           .max_pixels = MOST_PIXELS / 16};
    if (!desc.has_frame) {
        use_flipbook(t, &desc);
        return;
    }
    sprq_buffer file = take_rest(t);
    sprq_image image;
    if (ok(t, sprq_image_decode(BYTES(file), &desc, &image, &t->error)))
        keep_image(t, &image);
    free(file.data);
}

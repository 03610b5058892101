/* BMP, GIF and Aseprite files. */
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
    sprq_buffer file = take_rest(t);
    sprq_flipbook flipbook;
    sprq_image image;
    if (desc.has_frame) {
        if (ok(t, sprq_image_decode(BYTES(file), &desc, &image, &t->error)))
            keep_image(t, &image);
    } else {
        put_file(t, "art", BYTES(file));
        if (ok(t, sprq_flipbook_load(path_of(t, "art").text, &desc, &flipbook, &t->error)))
            keep_flipbook(t, &flipbook);
    }
    free(file.data);
}

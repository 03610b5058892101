/* Scene folders. */
#include "fuzz/target.h"

void fuzz_scenes(trial *t) {
    unsigned options = take_byte(t);
    sprq_scene_desc desc = {sizeof desc, .lift_limits = options & 2, .lcd_colours = options & 4};
    sprq_scene *scene;
    sprq_image image;
    take_folder(t);
    if (!ok(t, sprq_scene_load(t->folder.text, &desc, &scene, &t->error)))
        return;
    sprq_size size = sprq_scene_size(scene);
    if (ok(t, sprq_image_create(size.width, size.height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &image,
                                &t->error))) {
        ok(t, sprq_scene_draw(scene, &image, options & 1, &t->error));
        keep_image(t, &image);
    }
    sprq_scene_destroy(scene);
}

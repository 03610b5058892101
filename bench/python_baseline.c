/* The frames of bench/python.py, drawn from C. It loads this with ctypes, and it calls the very
 * copy of the library that the extension holds. */
#include "sprq/io/scene.h"

sprq_status baseline_draw(sprq_scene *scene, void *pixels, int frames);

sprq_status baseline_draw(sprq_scene *scene, void *pixels, int frames) {
    sprq_size size = sprq_scene_size(scene);
    sprq_image image = {.pixels = {pixels, (size_t)size.width * size.height * 4},
                        .width = size.width,
                        .height = size.height};
    sprq_status status = SPRQ_OK;
    for (int i = 0; i < frames && status == SPRQ_OK; i++)
        status = sprq_scene_draw(scene, &image, false, NULL);
    return status;
}

/* Timing scenes on every tier. */
#ifndef SPRQ_BENCH_SCENES_H
#define SPRQ_BENCH_SCENES_H

#include "sprq/io/scene.h"

/* Adds a scene on each tier, whole and by line, and a memset of its output, to the ways already
 * added; then compares them all. */
void bench_scene(const char *name, sprq_pixel_format format, int scale);

/* A file of a scene of the tests' or else of the public samples, or NULL if there is none. */
const char *bench_scene_file(const char *name, const char *file);

#endif

/* Timing scenes on every tier. */
#ifndef SPRQ_BENCH_SCENES_H
#define SPRQ_BENCH_SCENES_H

#include "sprq/io/scene.h"

/* Adds a scene under tests/data/scenes on each tier, whole and by line, and a memset of its output,
 * to the ways already added; then compares them all. */
void bench_scene(const char *name, sprq_pixel_format format, int scale);

#endif

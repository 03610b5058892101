/* A sheet's animations, as a console counts time. */
#ifndef SPRQI_ANIMATIONS_H
#define SPRQI_ANIMATIONS_H

#include "io/asset/writer.h"

/* A duration in sixtieths of a second: at least 1, unless there is none. `behind` starts each
 * animation at 0, and carries what rounding leaves over to the next step. */
long long sprqi_ticks(int milliseconds, long long *behind);

/* Writes a constant for each animation's name and, unless the format has its own, their tables. */
void sprqi_write_animations(sprqi_writer *writer);

#endif

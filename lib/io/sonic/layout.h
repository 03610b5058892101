/* Reading which chunk is where in a level's two planes, as each game stores that. */
#ifndef SPRQI_SONIC_LAYOUT_H
#define SPRQI_SONIC_LAYOUT_H

#include "io/sonic/reader.h"

sprq_status sprqi_sonic_read_layout(level_reader *reader);

#endif

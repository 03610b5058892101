/* Reading the parts of a level that a SonLVL project lists. */
#ifndef SPRQI_SONIC_LEVEL_H
#define SPRQI_SONIC_LEVEL_H

#include "io/sonic/level_data.h"

/* Free the level even if this fails. */
sprq_status sprqi_sonic_level_read(sonic_level *level, const char *path, const char *name,
                                   const sprq_sonic_level_desc *desc, sprq_error *error);
void sprqi_sonic_level_free(sonic_level *level);

#endif

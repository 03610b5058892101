/* Showing how far a long job is. */
#ifndef SPRQ_PROGRESS_H
#define SPRQ_PROGRESS_H

#include "sprq/base.h"

/* Gives the `progress` for a descriptor, which after a second shows a percentage on standard error,
 * or NULL if that is not a terminal. Print nothing until progress_end has wiped the line. */
sprq_progress progress_begin(const char *job);
void progress_end(void);

#endif

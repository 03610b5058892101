/* Where tests and benchmarks find their files. Each path lasts for the next seven calls. */
#ifndef SPRQ_FILES_H
#define SPRQ_FILES_H

#include "base/compiler.h"

/* A path under tests/data. */
const char *data_path(const char *format, ...) SPRQI_PRINTF(1);

/* A path under the folder of public samples, or NULL if there is no such file. The folder is
 * $SPRQ_SHARED, or "shared" beside the source tree. */
const char *shared_path(const char *format, ...) SPRQI_PRINTF(1);

/* A path in an empty folder that is removed when the process ends. */
const char *scratch_path(const char *format, ...) SPRQI_PRINTF(1);

#endif

#include "base/memory.h"
#include "base/names.h"

const char *sprq_version(void) {
    return SPRQ_VERSION;
}

const char *sprq_status_name(sprq_status status) {
    static const char *const names[] = {"ok",    "argument", "data", "unsupported",
                                        "limit", "memory",   "file", "cancelled"};
    return sprqi_name_at(SPRQI_NAMES(names), (int)status);
}

void sprq_blob_free(sprq_blob *blob) {
    if (!blob)
        return;
    sprqi_free(blob->data);
    blob->data = NULL;
    blob->size = 0;
}

#include "base/error.h"
#include "sprq/io/picture.h"
#include "sprq/io/stage.h"

sprq_status sprq_stage_load(sprq_stage *stage, const char *path, const sprq_stage_sheet *sheet,
                            sprq_stage_loaded *loaded, sprq_error *error) {
    SPRQI_REQUIRE(loaded, error);
    *loaded = (sprq_stage_loaded){0};
    SPRQI_REQUIRE(stage, error);
    sprq_stage_sheet read;
    SPRQI_TRY(sprqi_read_desc(&read, sizeof read, sheet, error));
    read.struct_size = sizeof read;
    read.opaque = true;
    sprq_flipbook flipbook;
    SPRQI_TRY(sprq_flipbook_load(path, NULL, &flipbook, error));
    sprq_status status = sprq_stage_add_flipbook(stage, &flipbook, &read, loaded, error);
    sprq_flipbook_free(&flipbook);
    return sprqi_error_at(error, status, "%s", path);
}

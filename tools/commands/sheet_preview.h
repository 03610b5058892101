/* Drawing a sheet back, for sheet and revert. */
#ifndef SPRQ_SHEET_PREVIEW_H
#define SPRQ_SHEET_PREVIEW_H

#include "cli.h"
#include "sprq/io/png.h"
#include "sprq/io/sheet.h"

/* Makes the file for `path`: a GIF of the animation if the name says so, and otherwise a PNG. */
static inline sprq_status sheet_preview_make(const sprq_sheet *sheet, const char *path,
                                             const char *animation, sprq_blob *file,
                                             sprq_error *error) {
    if (sprqi_ends_with(path, ".gif"))
        return sprq_sheet_to_gif(sheet, animation, file, error);
    sprq_image image;
    SPRQI_TRY(sprq_sheet_to_image(sheet, &image, error));
    sprq_status status = sprq_png_encode(&image, file, error);
    sprq_image_free(&image);
    return status;
}

#endif

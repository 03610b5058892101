/* Finding a file's reader, and giving its result in the form that was asked for. */
#include "io/file/record.h"
#include "io/picture/kind.h"
#include "io/picture/layers.h"
#include "io/picture/readers.h"
#include "io/png/chunk.h"
#include "io/png/decoded.h"
#include "io/tiled/picture.h"
#include "sprq/io/png.h"

/* libpng reads only the first frame of an APNG, whose control chunk precedes the pixels. */
static bool png_is_animated(sprq_bytes file) {
    sprqi_png_chunk chunk;
    size_t start = SPRQI_MIN(file.size, (size_t)SPRQI_PNG_SIGNATURE);
    sprq_bytes rest = sprqi_bytes((const uint8_t *)file.data + start, file.size - start);
    while (sprqi_png_take_chunk(&rest, &chunk) && !sprqi_png_chunk_is(&chunk, "IDAT"))
        if (sprqi_png_chunk_is(&chunk, "acTL"))
            return chunk.data.size >= 4 && sprqi_load_be32(chunk.data.data) > 1;
    return false;
}

static sprq_status read_png(sprqi_picture_job *job, sprq_bytes file) {
    enum { HEADER = 12, WIDTH = 16, HEIGHT = 20, END = 24 };
    const uint8_t *data = file.data;
    if (png_is_animated(file) && (!job->desc.has_frame || job->desc.frame > 0))
        return SPRQI_FAIL(job->error, SPRQ_ERROR_UNSUPPORTED,
                          "an animated PNG is not supported, but for frame 0; save it as a GIF");
    /* Without a header, libpng has the better words for what is wrong. */
    bool has_header = file.size >= END && memcmp(data + HEADER, "IHDR", 4) == 0;
    SPRQI_TRY(sprqi_flipbook_plan(job, has_header ? sprqi_load_be32(data + WIDTH) : 1,
                                  has_header ? sprqi_load_be32(data + HEIGHT) : 1, 1));
    return sprqi_png_decode(file, job->desc.index_greys ? SPRQ_PNG_COMPACT : SPRQ_PNG_INDEXED,
                            &job->flipbook->image, job->comment, job->error);
}

static sprq_status read_content(sprqi_picture_job *job, sprq_bytes file) {
    sprqi_picture_kind kind = sprqi_picture_kind_of(file);
    if (kind == SPRQI_NO_PICTURE)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "not a PNG, BMP, GIF or Aseprite file, or a Tiled map");
    if (kind == SPRQI_PICTURE_FOREIGN || kind == SPRQI_PICTURE_TILED)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_UNSUPPORTED,
                          "it is a %s file, and only PNG, BMP, GIF and Aseprite are supported here",
                          kind == SPRQI_PICTURE_TILED ? "Tiled" : sprqi_foreign_picture_name(file));
    if (kind == SPRQI_PICTURE_ASEPRITE_JSON)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_UNSUPPORTED,
                          "it is a sheet's JSON, which can be read only from its path");
    if (kind == SPRQI_PICTURE_ASEPRITE)
        return sprqi_aseprite_read(job, file);
    if (job->desc.layer_count > 0)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "it has no layers; only Aseprite files and Tiled maps do");
    return kind == SPRQI_PICTURE_PNG   ? read_png(job, file)
           : kind == SPRQI_PICTURE_BMP ? sprqi_bmp_read(job, file)
                                       : sprqi_gif_read(job, file);
}

static sprq_status draw_map(sprqi_picture_job *job, const sprq_tiled *map) {
    sprq_size size = sprqi_tiled_level_size(map);
    SPRQI_TRY(sprqi_flipbook_plan(job, size.width, size.height, 1));
    return sprqi_tiled_draw_layers(map, job->desc.layers, job->desc.layer_count,
                                   &job->flipbook->image, job->error);
}

static sprq_status read_file(sprqi_picture_job *job, const char *path) {
    SPRQI_REQUIRE(path, job->error);
    sprq_blob file;
    sprq_status status;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_PICTURE, path, 0, &file, job->error));
    sprq_bytes content = sprqi_bytes(file.data, file.size);
    sprqi_picture_kind kind = sprqi_picture_kind_of(content);
    if (kind == SPRQI_PICTURE_TILED) {
        sprq_tiled *map;
        SPRQI_TRY(sprqi_tiled_load_content(path, file, &map, job->error));
        status = draw_map(job, map);
        sprq_tiled_destroy(map);
    } else {
        status = kind == SPRQI_PICTURE_ASEPRITE_JSON ? sprqi_aseprite_json_read(job, path, content)
                                                     : read_content(job, content);
        sprq_blob_free(&file);
    }
    return sprqi_error_at(job->error, status, "%s", path);
}

static sprq_status job_begin(sprqi_picture_job *job, const sprq_load_desc *desc) {
    sprq_load_desc *given = &job->desc;
    SPRQI_TRY(sprqi_read_desc(given, sizeof *given, desc, job->error));
    given->has_frame |= given->frame != 0;
    if (given->max_pixels == 0 || given->max_pixels > SPRQ_IMAGE_MAX_PIXELS)
        given->max_pixels = SPRQ_IMAGE_MAX_PIXELS;
    SPRQI_TRY(sprqi_check_names("layers", given->layers, given->layer_count, job->error));
    return sprqi_check_range("frame", given->frame, 0, INT32_MAX, job->error);
}

static sprq_status job_end(sprqi_picture_job *job, sprq_status status) {
    sprq_image *image = &job->flipbook->image;
    if (status == SPRQ_OK && job->desc.true_colour && image->format == SPRQ_PIXEL_INDEX8)
        status = sprqi_replace_with_colours(image, job->error);
    if (status != SPRQ_OK)
        sprq_flipbook_free(job->flipbook);
    return status;
}

static sprq_status job_end_with_image(sprqi_picture_job *job, sprq_status status,
                                      sprq_image *image) {
    SPRQI_TRY(job_end(job, status));
    *image = job->flipbook->image;
    job->flipbook->image = (sprq_image){0};
    sprq_flipbook_free(job->flipbook);
    return SPRQ_OK;
}

sprq_status sprqi_image_load_commented(const char *path, const sprq_load_desc *desc,
                                       sprq_image *image, sprqi_png_comment *comment,
                                       sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    sprq_flipbook still = {0};
    sprqi_picture_job job = {
        .wants_still = true, .comment = comment, .flipbook = &still, .error = error};
    SPRQI_TRY(job_begin(&job, desc));
    return job_end_with_image(&job, read_file(&job, path), image);
}

sprq_status sprq_image_load(const char *path, const sprq_load_desc *desc, sprq_image *image,
                            sprq_error *error) {
    return sprqi_image_load_commented(path, desc, image, NULL, error);
}

sprq_status sprq_image_decode(sprq_bytes file, const sprq_load_desc *desc, sprq_image *image,
                              sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    SPRQI_TRY(sprqi_check_size("file", file.data, file.size, 0, error));
    sprq_flipbook still = {0};
    sprqi_picture_job job = {.wants_still = true, .flipbook = &still, .error = error};
    SPRQI_TRY(job_begin(&job, desc));
    return job_end_with_image(&job, read_content(&job, file), image);
}

sprq_status sprq_flipbook_load(const char *path, const sprq_load_desc *desc,
                               sprq_flipbook *flipbook, sprq_error *error) {
    SPRQI_REQUIRE(flipbook, error);
    *flipbook = (sprq_flipbook){0};
    sprqi_picture_job job = {.flipbook = flipbook, .error = error};
    SPRQI_TRY(job_begin(&job, desc));
    return job_end(&job, read_file(&job, path));
}

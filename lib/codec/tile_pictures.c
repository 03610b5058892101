/* Tiles as pictures for people to edit, and back. */
#include "base/memory.h"
#include "codec/colours.h"
#include "codec/tile_grid.h"

/* No console widens a channel to 254. */
static const sprq_rgba tiles_padding_colour = {255, 0, 254, 255};

typedef struct tiles_picture {
    sprqi_tile_grid grid;
    sprq_rgba palette[257]; /* for each index, and then for padding */
    int colours;
    size_t tile_size;
} tiles_picture;

static sprq_status tiles_picture_start(const sprq_tiles_desc *desc, tiles_picture *job,
                                       sprq_error *error) {
    SPRQI_TRY(sprqi_tile_grid_read(desc, &job->grid, error));
    desc = &job->grid.desc;
    int indices = 1 << sprq_tile_bits(desc->format);
    size_t given = SPRQI_MIN(desc->palette.size / sizeof(sprq_rgba), (size_t)indices);
    for (int i = 0; i < indices; i++) {
        uint8_t level =
            (uint8_t)((desc->format == SPRQ_TILES_GB ? 3 - i : i) * 255 / (indices - 1));
        sprq_rgba grey = {level, level, level, 255};
        job->palette[i] = (size_t)i < given ? ((const sprq_rgba *)desc->palette.data)[i] : grey;
    }
    job->palette[indices] = tiles_padding_colour;
    job->colours = indices;
    job->tile_size = (size_t)sprq_tile_size(desc->format);
    return SPRQ_OK;
}

/* About 16 tiles, or more if the picture would be too tall. With 256 colours there is none to spare
 * for padding, so the blocks must fill their rows. */
static size_t tiles_picture_blocks_across(const tiles_picture *job, size_t blocks) {
    const sprq_tiles_desc *desc = &job->grid.desc;
    size_t most_rows = (size_t)(SPRQ_IMAGE_MAX_SIDE / job->grid.side / desc->block_height);
    size_t across = SPRQI_MAX(SPRQI_MIN(blocks, 16 / (size_t)desc->block_width), 1);
    while (across * most_rows < blocks)
        across *= 2;
    while (job->colours == 256 && across > 1 && blocks % across != 0 &&
           (across - 1) * most_rows >= blocks)
        across--;
    return across;
}

sprq_status sprq_tiles_to_image(const sprq_tiles_desc *desc, sprq_bytes tiles, sprq_image *image,
                                sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    memset(image, 0, sizeof *image);
    tiles_picture job;
    SPRQI_TRY(tiles_picture_start(desc, &job, error));
    desc = &job.grid.desc;
    size_t side = (size_t)job.grid.side, count = tiles.size / job.tile_size;
    size_t block_size = (size_t)desc->block_width * desc->block_height;
    size_t blocks = (count + block_size - 1) / block_size;
    if (count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%zu bytes are less than one tile of %zu",
                          tiles.size, job.tile_size);
    if (count > SPRQ_IMAGE_MAX_PIXELS / (side * side))
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu tiles are past the limit of %d pixels",
                          count, SPRQ_IMAGE_MAX_PIXELS);
    if (desc->columns % desc->block_width != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%d columns are not whole blocks of %d",
                          desc->columns, desc->block_width);
    size_t across = desc->columns ? (size_t)(desc->columns / desc->block_width)
                                  : tiles_picture_blocks_across(&job, blocks);
    size_t rows = (blocks - 1) / SPRQI_MAX(across, 1) + 1;
    bool padded = rows * across * block_size > count;
    if (padded && job.colours == 256)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "%zu tiles do not fill whole rows, and 256 colours leave none to mark the gap", count);
    SPRQI_TRY(sprq_image_create(
        (int)(across * desc->block_width * side), (int)(rows * desc->block_height * side),
        SPRQ_PIXEL_INDEX8, sprqi_bytes(job.palette, (job.colours + padded) * sizeof(sprq_rgba)),
        image, error));
    if (padded)
        memset(image->pixels.data, job.colours, image->pixels.size);
    sprq_status status = sprq_tiles_decode_sheet(desc, tiles, image, error);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    return status;
}

static bool tiles_picture_is_padding(const tiles_picture *job, const sprq_image *picture,
                                     size_t tile) {
    int left, top, side = job->grid.side;
    sprqi_tile_grid_place(&job->grid, tile, &left, &top);
    for (int i = 0; i < side * side; i++)
        if (!sprqi_colour_same(sprqi_image_colour(picture, left + i % side, top + i / side),
                               tiles_padding_colour))
            return false;
    return true;
}

enum { TILES_HINT_BITS = 12 };

SPRQI_INLINE uint32_t tiles_word(const sprq_rgba *colour) {
    return sprqi_load_le32((const uint8_t *)colour);
}

SPRQI_INLINE bool tiles_entry_is(const tiles_picture *job, int index, uint32_t colour) {
    return (tiles_word(&job->palette[index]) ^ colour) << 8 == 0; /* whatever the alpha */
}

/* The first index that has a colour, or -1. The hints remember, by hash, what was last found. */
SPRQI_INLINE int tiles_picture_find(const tiles_picture *job, uint8_t *hints, uint32_t colour) {
    uint8_t *hint = &hints[sprqi_hash(colour, TILES_HINT_BITS)];
    if (tiles_entry_is(job, *hint, colour))
        return *hint;
    for (int i = 0; i < job->colours; i++)
        if (tiles_entry_is(job, i, colour))
            return *hint = (uint8_t)i;
    return -1;
}

/* The index that shows a pixel, or -1. Among repeats its own comes first, then the old one. */
SPRQI_INLINE int tiles_picture_match(const tiles_picture *job, uint8_t *hints, sprq_rgba pixel,
                                     int own, int old) {
    uint32_t colour = tiles_word(&pixel);
    if (own < job->colours && tiles_word(&job->palette[own]) == colour)
        return own;
    if (pixel.a == 0)
        return job->palette[old].a == 0 ? old : 0;
    return tiles_entry_is(job, old, colour) ? old : tiles_picture_find(job, hints, colour);
}

/* Brings the indices of a sheet in line with the picture's colours. The images are passed by value,
 * so that storing an index does not make the compiler read them again. */
static sprq_status tiles_picture_index(const tiles_picture *job, sprq_image picture,
                                       sprq_image sheet, sprq_error *error) {
    uint8_t hints[1 << TILES_HINT_BITS] = {0};
    int side = job->grid.side;
    for (size_t tile = 0; tile < job->grid.count; tile++) {
        int left, top;
        sprqi_tile_grid_place(&job->grid, tile, &left, &top);
        for (int y = top; y < top + side; y++)
            for (int x = left; x < left + side; x++) {
                sprq_rgba colour = sprqi_image_colour(&picture, x, y);
                uint8_t *index = sprqi_image_row(&sheet, y) + x;
                int own =
                    picture.format == SPRQ_PIXEL_INDEX8 ? sprqi_image_row(&picture, y)[x] : 256;
                int found = tiles_picture_match(job, hints, colour, own, *index);
                *index = (uint8_t)found;
                if (found < 0)
                    return SPRQI_FAIL(
                        error, SPRQ_ERROR_DATA,
                        "pixel (%d, %d) is #%02X%02X%02X, which is not one of the %d %s", x, y,
                        colour.r, colour.g, colour.b, job->colours,
                        job->grid.desc.palette.size
                            ? "colours of the palette"
                            : "default greys; give a palette, or an indexed picture");
            }
    }
    return SPRQ_OK;
}

/* `old` is empty, or the tiles that are being replaced. */
static sprq_status tiles_picture_encode(const tiles_picture *job, const sprq_image *picture,
                                        sprq_bytes old, sprq_buffer tiles, sprq_error *error) {
    const sprq_tiles_desc *desc = &job->grid.desc;
    if (picture->format == SPRQ_PIXEL_INDEX8 && desc->palette.size == 0)
        return sprq_tiles_encode_sheet(desc, picture, tiles, error);
    sprq_image sheet;
    SPRQI_TRY(sprq_image_create(picture->width, picture->height, SPRQ_PIXEL_INDEX8,
                                sprqi_bytes(NULL, 0), &sheet, error));
    sprq_status status = sprq_tiles_decode_sheet(desc, old, &sheet, error);
    if (status == SPRQ_OK)
        status = tiles_picture_index(job, *picture, sheet, error);
    if (status == SPRQ_OK)
        status = sprq_tiles_encode_sheet(desc, &sheet, tiles, error);
    sprq_image_free(&sheet);
    return status;
}

static sprq_status tiles_picture_read(const sprq_tiles_desc *desc, const sprq_image *picture,
                                      const sprq_buffer *old, sprq_blob *tiles, sprq_error *error) {
    tiles_picture job;
    SPRQI_TRY(tiles_picture_start(desc, &job, error));
    SPRQI_REQUIRE(picture, error);
    bool by_index = picture->format == SPRQ_PIXEL_INDEX8 && job.grid.desc.palette.size == 0;
    SPRQI_TRY(by_index ? sprq_image_check(picture, error)
                       : sprqi_image_check_coloured(picture, error));
    SPRQI_TRY(sprqi_tile_grid_lay(&job.grid, picture, error));
    while (job.grid.count > 1 && tiles_picture_is_padding(&job, picture, job.grid.count - 1))
        job.grid.count--;
    size_t size = job.grid.count * job.tile_size;
    if (old && old->size < size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the picture has %zu tiles, but there is room for %zu", job.grid.count,
                          old->size / job.tile_size);
    sprq_blob encoded = {SPRQI_NEW(uint8_t, size + 1), size};
    if (!encoded.data)
        return SPRQI_NO_MEMORY(error);
    sprq_status status =
        tiles_picture_encode(&job, picture, sprqi_bytes(old ? old->data : NULL, old ? size : 0),
                             sprqi_buffer(encoded.data, size), error);
    if (status == SPRQ_OK)
        *tiles = encoded;
    else
        sprq_blob_free(&encoded);
    return status;
}

sprq_status sprq_tiles_from_image(const sprq_tiles_desc *desc, const sprq_image *image,
                                  sprq_blob *tiles, sprq_error *error) {
    SPRQI_REQUIRE(tiles, error);
    memset(tiles, 0, sizeof *tiles);
    return tiles_picture_read(desc, image, NULL, tiles, error);
}

static size_t tiles_count_changes(sprq_buffer old, sprq_blob tiles, size_t tile_size) {
    size_t count = 0;
    for (size_t at = 0; at < tiles.size; at += tile_size)
        count += memcmp((const uint8_t *)old.data + at, tiles.data + at, tile_size) != 0;
    return count;
}

/* An editor has renumbered the greys if more tiles are unchanged by colour than by index. */
static sprq_status tiles_undo_renumbering(const tiles_picture *job, const sprq_image *picture,
                                          sprq_buffer old, sprq_blob *tiles, sprq_error *error) {
    sprq_tiles_desc desc = job->grid.desc;
    sprq_blob by_colour = {NULL, 0};
    desc.palette = sprqi_bytes(job->palette, job->colours * sizeof(sprq_rgba));
    if (picture->palette.size >= desc.palette.size &&
        memcmp(picture->palette.data, desc.palette.data, desc.palette.size) == 0)
        return SPRQ_OK;
    if (tiles_picture_read(&desc, picture, &old, &by_colour, NULL) == SPRQ_ERROR_MEMORY)
        return SPRQI_NO_MEMORY(error);
    if (by_colour.data && tiles_count_changes(old, by_colour, job->tile_size) <
                              tiles_count_changes(old, *tiles, job->tile_size))
        memcpy(tiles->data, by_colour.data, tiles->size);
    sprq_blob_free(&by_colour);
    return SPRQ_OK;
}

sprq_status sprq_tiles_patch(const sprq_tiles_desc *desc, const sprq_image *image,
                             sprq_buffer tiles, size_t *changed, sprq_error *error) {
    tiles_picture job;
    sprq_blob encoded;
    SPRQI_REQUIRE(tiles.data, error);
    SPRQI_TRY(tiles_picture_start(desc, &job, error));
    SPRQI_TRY(tiles_picture_read(desc, image, &tiles, &encoded, error));
    sprq_status status = SPRQ_OK;
    if (image->format == SPRQ_PIXEL_INDEX8 && job.grid.desc.palette.size == 0)
        status = tiles_undo_renumbering(&job, image, tiles, &encoded, error);
    if (status == SPRQ_OK && changed)
        *changed = tiles_count_changes(tiles, encoded, job.tile_size);
    if (status == SPRQ_OK)
        memcpy(tiles.data, encoded.data, encoded.size);
    sprq_blob_free(&encoded);
    return status;
}

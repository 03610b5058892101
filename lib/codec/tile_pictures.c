/* Tiles as pictures for people to edit, and back. */
#include "base/memory.h"
#include "codec/colours.h"
#include "codec/tile_grid.h"

/* No console widens a channel to 254. */
static const sprq_rgba tiles_padding_colour = {.r = 255, .b = 254, .a = 255};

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
        sprq_rgba grey = {.r = level, .g = level, .b = level, .a = 255};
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

/* Whether entries 0 to `last` go from black to white in even steps. So they may from white to
 * black, unless that is all the default greys in reverse. */
static bool tiles_picture_is_ramp(const tiles_picture *job, sprq_bytes palette, int last) {
    const sprq_rgba *entries = (const sprq_rgba *)palette.data;
    int count = (int)(palette.size / sizeof *entries), first = entries[0].r, end = 1;
    while (end < count && entries[end].r != 255 - first)
        end++;
    if ((first != 0 && first != 255) || end == count || end < last)
        return last == 0 && (first == 0 || first == 255);
    for (int i = 0; i <= end; i++)
        if (entries[i].r != (first == 0 ? i : end - i) * 255 / end)
            return false;
    return first == 0 || end + 1 < job->colours;
}

/* Indices and colours may tell two stories: the default greys, but under other numbers. That is
 * what an editor makes of a sheet, and nothing tells it from art that is numbered so on purpose. */
static sprq_status tiles_picture_check_numbering(const tiles_picture *job,
                                                 const sprq_image *picture, sprq_error *error) {
    const sprq_rgba *entries = (const sprq_rgba *)picture->palette.data;
    int count = (int)(picture->palette.size / sizeof *entries), meant[256], greys = 0;
    uint8_t hints[1 << TILES_HINT_BITS] = {0};
    bool used[256] = {false}, present[256] = {false}, any_moved = false;
    for (int i = 0; i < count; i++) {
        int grey = entries[i].a ? tiles_picture_find(job, hints, tiles_word(&entries[i])) : -1;
        meant[i] = grey >= 0 && !present[grey] ? grey : -1;
        if (meant[i] >= 0) {
            present[grey] = true;
            greys++;
            any_moved |= grey != i;
        }
    }
    if (!any_moved)
        return SPRQ_OK;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            used[sprqi_image_row(picture, y)[x]] = true;
    int moved = -1, last = 0;
    bool only_greys = true;
    for (int i = count; i-- > 0;) {
        if (!used[i] || entries[i].a == 0 || sprqi_colour_same(entries[i], tiles_padding_colour))
            continue;
        last = SPRQI_MAX(last, i);
        only_greys &= meant[i] >= 0;
        moved = meant[i] >= 0 && meant[i] != i ? i : moved;
    }
    bool is_sheet = only_greys || (greys == job->colours && greys > 2);
    if (moved < 0 || !is_sheet || tiles_picture_is_ramp(job, picture->palette, last))
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "index %d has the grey of index %d, so the colours may have been reordered "
                      "or renumbered; to keep the indices, give the picture as its own palette "
                      "(--palette), and to go by the greys, save it as RGB",
                      moved, meant[moved]);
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
    if (by_index)
        SPRQI_TRY(tiles_picture_check_numbering(&job, picture, error));
    while (job.grid.count > 1 && tiles_picture_is_padding(&job, picture, job.grid.count - 1))
        job.grid.count--;
    size_t size = job.grid.count * job.tile_size;
    if (old && old->size < size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the picture has %zu tiles, but there is room for %zu", job.grid.count,
                          old->size / job.tile_size);
    sprq_blob encoded = {.data = SPRQI_NEW(uint8_t, size + 1), .size = size};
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

sprq_status sprq_tiles_patch(const sprq_tiles_desc *desc, const sprq_image *image,
                             sprq_buffer tiles, size_t *changed, sprq_error *error) {
    tiles_picture job;
    sprq_blob encoded;
    SPRQI_REQUIRE(tiles.data, error);
    SPRQI_TRY(tiles_picture_start(desc, &job, error));
    SPRQI_TRY(tiles_picture_read(desc, image, &tiles, &encoded, error));
    if (changed)
        *changed = tiles_count_changes(tiles, encoded, job.tile_size);
    memcpy(tiles.data, encoded.data, encoded.size);
    sprq_blob_free(&encoded);
    return SPRQ_OK;
}

/* Images as the stage draws them fastest: indexed without loss, in as few palettes as will do.
 * One with partly clear pixels, or more colours than a palette holds, stays in true colour. */
#include "base/bytes.h"
#include "base/pixels.h"
#include "io/tiled/reader.h"

#include <string.h>

enum { PALETTE_SIZE = 256, PALETTE_SLOT_BITS = 10, PALETTE_SLOTS = 1 << PALETTE_SLOT_BITS };

/* Entry 0 is clear. */
typedef struct palette {
    sprq_rgba colours[PALETTE_SIZE];
    int count;
    uint8_t slots[PALETTE_SLOTS]; /* a hash table of entries */
} palette;

static bool same_colour(sprq_rgba a, sprq_rgba b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Finds a colour or adds it; -1 if it cannot be held. */
static int palette_entry(palette *held, sprq_rgba colour) {
    if (colour.a < 255)
        return colour.a == 0 ? 0 : -1;
    uint64_t slot = sprqi_hash(colour.r << 16 | colour.g << 8 | colour.b, PALETTE_SLOT_BITS);
    for (; held->slots[slot]; slot = (slot + 1) % PALETTE_SLOTS)
        if (same_colour(held->colours[held->slots[slot]], colour))
            return held->slots[slot];
    if (held->count == PALETTE_SIZE)
        return -1;
    held->colours[held->count] = colour;
    held->slots[slot] = (uint8_t)held->count;
    return held->count++;
}

static bool palette_index(palette *held, const sprq_rgba *colours, size_t count, uint8_t *entries) {
    for (size_t i = 0; i < count; i++) {
        int entry = palette_entry(held, colours[i]);
        if (entry < 0)
            return false;
        entries[i] = (uint8_t)entry;
    }
    return true;
}

/* Indexes colours in the map's last palette, or else in a new one. Returns it, or -1. */
static int colours_index(tiled_reader *reader, const sprq_rgba *colours, size_t count,
                         uint8_t *entries) {
    sprq_tiled *map = reader->map;
    size_t last = map->colours.count ? (map->colours.count - 1) / PALETTE_SIZE * PALETTE_SIZE : 0;
    for (size_t first = last; first <= last + PALETTE_SIZE; first += PALETTE_SIZE) {
        palette held = {.count = 1};
        for (size_t i = first; i < map->colours.count; i++)
            palette_entry(&held, map->colours.items[i]);
        if (first == SPRQ_STAGE_MAX_COLOURS || !palette_index(&held, colours, count, entries))
            continue;
        for (size_t i = map->colours.count; i < first + held.count; i++) {
            sprq_rgba colour = i < first ? (sprq_rgba){0} : held.colours[i - first];
            if (!TILED_ADD(reader, colours, SPRQ_STAGE_MAX_COLOURS, colour))
                return -1;
        }
        return (int)(first / PALETTE_SIZE);
    }
    return -1;
}

static void colours_clear_key(sprq_rgba *colours, size_t count, sprq_rgba key) {
    for (size_t i = 0; key.a != 0 && i < count; i++)
        if (same_colour(colours[i], key))
            colours[i] = (sprq_rgba){0};
}

static bool image_create_like(tiled_reader *reader, const sprq_image *model,
                              sprq_pixel_format format, sprq_image *image) {
    return TILED_TRY(reader, sprq_image_create(model->width, model->height, format, (sprq_bytes){0},
                                               image, reader->error));
}

static void image_index_true_colour(tiled_reader *reader, tiled_image *image, sprq_rgba key) {
    size_t count = (size_t)image->pixels.width * image->pixels.height;
    sprq_rgba *colours = image->pixels.pixels.data;
    colours_clear_key(colours, count, key);
    sprq_image indexed;
    if (!image_create_like(reader, &image->pixels, SPRQ_PIXEL_INDEX8, &indexed))
        return;
    int number = colours_index(reader, colours, count, indexed.pixels.data);
    sprq_image_free(number < 0 ? &indexed : &image->pixels);
    if (number >= 0)
        *image = (tiled_image){indexed, number};
}

/* Takes the colours in use in the order of the file's palette, so that a ramp stays one. */
static void image_index_again(tiled_reader *reader, tiled_image *image, sprq_rgba key) {
    size_t count = (size_t)image->pixels.width * image->pixels.height;
    uint8_t *pixels = image->pixels.pixels.data, entries[PALETTE_SIZE];
    sprq_rgba own[PALETTE_SIZE] = {0}, used[PALETTE_SIZE] = {0};
    memcpy(own, image->pixels.palette.data, image->pixels.palette.size);
    colours_clear_key(own, PALETTE_SIZE, key);
    for (size_t i = 0; i < count; i++)
        used[pixels[i]] = own[pixels[i]];
    int number = colours_index(reader, used, PALETTE_SIZE, entries);
    sprq_image expanded;
    if (number >= 0) {
        for (size_t i = 0; i < count; i++)
            pixels[i] = entries[pixels[i]];
        image->palette = number;
    } else if (image_create_like(reader, &image->pixels, SPRQ_PIXEL_RGBA32, &expanded)) {
        for (size_t i = 0; i < count; i++)
            ((sprq_rgba *)expanded.pixels.data)[i] = used[pixels[i]];
        sprq_image_free(&image->pixels);
        image->pixels = expanded;
    }
}

bool sprqi_tiled_allow_pixels(tiled_reader *reader, uint64_t count) {
    if (count > (uint64_t)(SPRQ_IMAGE_MAX_PIXELS - reader->pixels))
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "the map's images have more than %d pixels in all",
                   SPRQ_IMAGE_MAX_PIXELS);
    else
        reader->pixels += (int64_t)count;
    return !TILED_FAILED(reader);
}

static int image_keep(tiled_reader *reader, tiled_image image) {
    if (TILED_ADD(reader, images, SPRQ_TILED_MAX_ITEMS, image))
        return (int)reader->map->images.count - 1;
    sprq_image_free(&image.pixels);
    return -1;
}

int sprqi_tiled_add_image(tiled_reader *reader, sprq_image pixels, sprq_rgba key) {
    int index = image_keep(reader, (tiled_image){pixels, 0});
    if (index >= 0 && pixels.format == SPRQ_PIXEL_INDEX8)
        image_index_again(reader, &reader->map->images.items[index], key);
    else if (index >= 0)
        image_index_true_colour(reader, &reader->map->images.items[index], key);
    return index;
}

/* The tile's pixel under the middle of one of the copy's, or -1 beyond the tile. */
static int stretch_source(int place, int size, double scale, int tile_size) {
    double source = (place + .5 - size / 2.0) / scale + tile_size / 2.0;
    return source >= 0 && source < tile_size ? (int)source : -1;
}

int sprqi_tiled_stretch_tile(tiled_reader *reader, const tiled_tile *tile, tiled_scale scale,
                             int width, int height) {
    const tiled_image *from = &reader->map->images.items[tile->image];
    tiled_image to = {.palette = from->palette};
    if (!sprqi_tiled_allow_pixels(reader, (uint64_t)width * (uint64_t)height) ||
        !TILED_TRY(reader, sprq_image_create(width, height, from->pixels.format, (sprq_bytes){0},
                                             &to.pixels, reader->error)))
        return -1;
    size_t size = (size_t)sprqi_pixel_size(from->pixels.format);
    for (int y = 0; y < height; y++) {
        int from_y = stretch_source(y, height, scale.y, tile->about.height);
        for (int x = 0; from_y >= 0 && x < width; x++) {
            int from_x = stretch_source(x, width, scale.x, tile->about.width);
            if (from_x >= 0)
                memcpy(sprqi_pixel_at(&to.pixels, x, y),
                       sprqi_pixel_at(&from->pixels, tile->x + from_x, tile->y + from_y), size);
        }
    }
    return image_keep(reader, to);
}

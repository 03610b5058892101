#include "sprq/colours.h"

#include "codec/colours.h"

sprq_status sprqi_image_check_coloured(const sprq_image *image, sprq_error *error) {
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format == SPRQ_PIXEL_INDEX8 ? image->palette.size == 0
                                           : sprqi_pixel_size(image->format) != 4)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the picture must be rgba32, bgra32, or index8 with a palette");
    return SPRQ_OK;
}

/* A colour's brightness, and its place on a wheel whose radius levels off with saturation. */
typedef struct colours_luma_chroma {
    int brightness, x, y;
} colours_luma_chroma;

SPRQI_INLINE colours_luma_chroma colours_to_luma_chroma(sprq_rgba colour) {
    enum { HALFWAY_CHROMA = 64, UNIT = 1024, ROOT_THREE = 1774 };
    int r = colour.r, g = colour.g, b = colour.b;
    int chroma = SPRQI_MAX(SPRQI_MAX(r, g), b) - SPRQI_MIN(SPRQI_MIN(r, g), b);
    colours_luma_chroma converted = {.brightness = (int)sprqi_colour_brightness(colour) / 16,
                                     .x = (2 * r - g - b) * UNIT / (chroma + HALFWAY_CHROMA),
                                     .y = (g - b) * ROOT_THREE / (chroma + HALFWAY_CHROMA)};
    return converted;
}

uint32_t sprqi_nes_distance(sprq_rgba a, sprq_rgba b) {
    colours_luma_chroma from = colours_to_luma_chroma(a), to = colours_to_luma_chroma(b);
    int brightness = from.brightness - to.brightness, x = from.x - to.x, y = from.y - to.y;
    return (uint32_t)(brightness * brightness + x * x + y * y) + 8 * sprqi_colour_distance(a, b);
}

unsigned sprqi_nes_nearest(sprq_bytes master, sprq_rgba colour, sprqi_measure *measure) {
    enum { BLACK = 0x0F, WHITE = 0x30, OTHER_WHITE = 0x20 };
    unsigned nearest = BLACK;
    uint32_t least = measure(colour, sprqi_nes_colour(master, BLACK));
    for (unsigned code = 0; code < SPRQI_NES_COLOURS; code++) {
        uint32_t distance = measure(colour, sprqi_nes_colour(master, code));
        bool usual_twin = code == WHITE && nearest == OTHER_WHITE && distance == least;
        if (sprqi_nes_is_offered(code) && (distance < least || usual_twin))
            nearest = code, least = distance;
    }
    return nearest;
}

size_t sprq_colours_size(sprq_colour_format format, size_t count) {
    if ((unsigned)format >= SPRQ_COLOUR_FORMAT_COUNT)
        return 0;
    const sprqi_colour_layout *layout = &sprqi_colour_layouts[format];
    return (count / layout->per_unit + (count % layout->per_unit != 0)) * layout->bytes;
}

static sprq_status colours_check(sprq_colour_format format, sprq_bytes nes_master,
                                 const sprq_rgba *colours, size_t count, sprq_bytes stored,
                                 sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("format", format, 0, SPRQ_COLOUR_FORMAT_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, INT32_MAX, error));
    SPRQI_TRY(sprqi_check_size("colours", colours, count, 0, error));
    if (format == SPRQ_COLOURS_NES)
        SPRQI_TRY(sprqi_nes_palette_check(nes_master, error));
    return sprqi_check_size("stored", stored.data, stored.size, sprq_colours_size(format, count),
                            error);
}

sprq_status sprq_colours_decode(sprq_colour_format format, sprq_bytes nes_master, sprq_bytes stored,
                                sprq_rgba *colours, size_t count, sprq_error *error) {
    SPRQI_TRY(colours_check(format, nes_master, colours, count, stored, error));
    const sprqi_colour_layout *layout = &sprqi_colour_layouts[format];
    for (size_t i = 0; i < count; i++)
        colours[i] = sprqi_colour_from_code(
            format, nes_master, sprqi_colour_load(layout, (const uint8_t *)stored.data, i));
    return SPRQ_OK;
}

sprq_status sprq_colours_encode(sprq_colour_format format, sprq_bytes nes_master,
                                const sprq_rgba *colours, size_t count, sprq_buffer stored,
                                sprq_error *error) {
    SPRQI_TRY(colours_check(format, nes_master, colours, count,
                            sprqi_bytes(stored.data, stored.size), error));
    for (size_t i = 0; i < count; i++)
        sprqi_colour_store(&sprqi_colour_layouts[format], (uint8_t *)stored.data, i,
                           sprqi_colour_to_code(format, nes_master, colours[i]));
    return SPRQ_OK;
}

sprq_status sprq_nes_colours(sprq_bytes nes_master, sprq_rgba *colours, size_t count,
                             sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, SPRQI_NES_CODES, error));
    SPRQI_TRY(sprqi_check_size("colours", colours, count, 0, error));
    SPRQI_TRY(sprqi_nes_palette_check(nes_master, error));
    for (unsigned code = 0; code < count; code++)
        colours[code] = sprqi_nes_colour(nes_master, code);
    return SPRQ_OK;
}

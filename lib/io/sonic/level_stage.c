/* A decoded level as layers of a stage, and as a picture. */
#include "base/bytes.h"
#include "io/sonic/level.h"
#include "sprq/tiles.h"

enum {
    TILES = 2048,
    LINES = 4,
    BACKDROP = 32, /* all three games show colour 0 of line 2 behind the planes */
    PRIORITY_LIFT = 2
};

/* Each tile that blocks use becomes a picture for each line that they use it in, so that a pixel is
 * its colour's number on the console. */
typedef struct level_builder {
    const sonic_level *level;
    sprq_stage *stage;
    uint16_t numbers[LINES][TILES]; /* among the level's pictures, from 1; or 0 */
    sprq_sonic_level_info info;
    int layers[SONIC_PLANES], layer_count;
} level_builder;

/* An entry of a block is a word of a Mega Drive map: priority, palette line, two flips and tile. */
static int entry_line(unsigned entry) {
    return (int)(entry >> 13 & 3);
}

static int entry_tile(unsigned entry) {
    return (int)(entry % TILES);
}

static sprq_status add_pictures(level_builder *builder, sprq_error *error) {
    const sonic_level *level = builder->level;
    sprqi_builder pixels = {0};
    int count = 0;
    sprq_status status = SPRQ_OK;
    for (size_t at = 0; at + 2 <= level->blocks.size && status == SPRQ_OK; at += 2) {
        unsigned entry = sprqi_load_be16(level->blocks.data + at);
        size_t offset = (size_t)entry_tile(entry) * SONIC_TILE_SIZE;
        uint16_t *number = &builder->numbers[entry_line(entry)][entry_tile(entry)];
        if (*number != 0 || offset + SONIC_TILE_SIZE > level->tiles.size)
            continue;
        *number = (uint16_t)++count;
        uint8_t *tile = sprqi_builder_extend(&pixels, 64);
        status = tile ? sprq_tiles_decode(SPRQ_TILES_MD, SPRQ_TIER_BEST,
                                          sprqi_bytes(level->tiles.data + offset, SONIC_TILE_SIZE),
                                          sprqi_buffer(tile, 64), error)
                      : SPRQI_NO_MEMORY(error);
        for (int i = 0; i < 64 && status == SPRQ_OK; i++)
            tile[i] = (uint8_t)(tile[i] ? tile[i] + 16 * entry_line(entry) : 0);
    }
    sprq_image image = {.pixels = sprqi_buffer(pixels.data, pixels.size),
                        .width = 8,
                        .height = 8 * count,
                        .format = SPRQ_PIXEL_INDEX8};
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet, .tile_height = 8};
    if (status == SPRQ_OK && count > 0)
        status = sprq_stage_add_sheet(builder->stage, &image, &sheet, &builder->info.first,
                                      &builder->info.count, error);
    sprqi_free(pixels.data);
    return status;
}

/* The cell at a place in a chunk. It is empty if the files lack its chunk, block or tile, as they
 * do those that the game loads later. */
static uint32_t chunk_cell(const level_builder *builder, int chunk, int x, int y) {
    const sonic_level *level = builder->level;
    size_t side = (size_t)level->chunk_blocks;
    size_t at = 2 * (((size_t)chunk * side + (size_t)y / 2) * side + (size_t)x / 2);
    if (at + 2 > level->chunks.size)
        return 0;
    /* A word of a chunk has a block's number in ten bits, and two flips; Sonic 1 skips a bit. */
    unsigned block = sprqi_load_be16(level->chunks.data + at);
    unsigned flips = block >> (level->chunk_engine == SONIC_S1 ? 11 : 10) & 3;
    at = (size_t)(block & 0x3FF) * SONIC_BLOCK_SIZE +
         2 * (size_t)((unsigned)(y % 2 * 2 + x % 2) ^ flips);
    if (at + 2 > level->blocks.size)
        return 0;
    unsigned entry = sprqi_load_be16(level->blocks.data + at);
    uint32_t number = builder->numbers[entry_line(entry)][entry_tile(entry)];
    flips ^= entry >> 11 & 3;
    return number == 0
               ? 0
               : (builder->info.first + number - 1) | (flips & 1 ? SPRQ_CELL_FLIP_X : 0) |
                     (flips & 2 ? SPRQ_CELL_FLIP_Y : 0) | (entry >> 15 ? SPRQ_CELL_PRIORITY : 0);
}

/* Each chunk is worked out where it first appears, and copied from there. */
static void fill_cells(const level_builder *builder, const sonic_plane *plane, uint32_t *cells) {
    int side = 2 * builder->level->chunk_blocks;
    size_t pitch = (size_t)plane->width * (size_t)side;
    const uint32_t *firsts[256] = {NULL};
    for (int i = 0; i < plane->width * plane->height; i++) {
        int chunk = plane->chunks[i];
        uint32_t *corner =
            cells +
            ((size_t)(i / plane->width) * pitch + (size_t)(i % plane->width)) * (size_t)side;
        for (int y = 0; y < side && chunk >= 0; y++) {
            uint32_t *row = corner + (size_t)y * pitch;
            if (firsts[chunk])
                memcpy(row, firsts[chunk] + (size_t)y * pitch, (size_t)side * sizeof *row);
            for (int x = 0; x < side && !firsts[chunk]; x++)
                row[x] = chunk_cell(builder, chunk, x, y);
        }
        if (chunk >= 0 && !firsts[chunk])
            firsts[chunk] = corner;
    }
}

static int pixels_in(const sonic_level *level, int chunks) {
    return chunks * level->chunk_blocks * 16;
}

static sprq_status add_plane(level_builder *builder, int number, sprq_error *error) {
    const sonic_plane *plane = &builder->level->planes[number];
    bool behind = number == SONIC_BACKGROUND;
    sprq_stage_layer settings = {.struct_size = sizeof settings,
                                 .z = number,
                                 .priority_lift = PRIORITY_LIFT,
                                 .parallax_x = behind ? 0.5 : 1,
                                 .parallax_y = behind ? 0 : 1,
                                 .wrap_x = behind,
                                 .wrap_y = behind};
    int *layer = &builder->layers[builder->layer_count],
        columns = pixels_in(builder->level, plane->width) / 8;
    SPRQI_TRY(sprq_stage_add_layer(builder->stage, &settings, layer, error));
    builder->layer_count++;
    size_t count = (size_t)columns * (size_t)(pixels_in(builder->level, plane->height) / 8);
    uint32_t *cells = SPRQI_NEW(uint32_t, count);
    if (!cells)
        return SPRQI_NO_MEMORY(error);
    fill_cells(builder, plane, cells);
    sprq_status status =
        sprq_stage_set_map(builder->stage, *layer, 8, 8, columns, cells, count, error);
    sprqi_free(cells);
    return status;
}

static void show_backdrop(sonic_level *level) {
    level->colours[0] = level->colours[BACKDROP];
    level->colours[0].a = level->desc.transparent ? 0 : 255;
}

/* Adds the planes from `first` to `last`, or on failure takes away what it added. */
static sprq_status add_level(const sonic_level *level, sprq_stage *stage, int first, int last,
                             sprq_sonic_level_info *info, sprq_error *error) {
    level_builder builder = {.level = level, .stage = stage};
    sprq_status status = add_pictures(&builder, error);
    for (int plane = first; plane <= last && status == SPRQ_OK; plane++)
        status = add_plane(&builder, plane, error);
    if (status == SPRQ_OK)
        status = sprq_stage_set_colours(stage, 0, SPRQ_BYTES(level->colours), error);
    if (status != SPRQ_OK) {
        while (builder.layer_count > 0)
            sprq_stage_remove_layer(stage, builder.layers[--builder.layer_count], NULL);
        if (builder.info.count > 0)
            sprq_stage_remove_pictures(stage, builder.info.first, builder.info.count, NULL);
    } else if (info) {
        *info = builder.info;
        info->background = builder.layers[SONIC_BACKGROUND];
        info->foreground = builder.layers[SONIC_FOREGROUND];
        info->width = pixels_in(level, level->planes[SONIC_FOREGROUND].width);
        info->height = pixels_in(level, level->planes[SONIC_FOREGROUND].height);
        info->background_width = pixels_in(level, level->planes[SONIC_BACKGROUND].width);
        info->background_height = pixels_in(level, level->planes[SONIC_BACKGROUND].height);
    }
    return status;
}

sprq_status sprq_stage_load_sonic_level(sprq_stage *stage, const char *path, const char *level,
                                        const sprq_sonic_level_desc *desc,
                                        sprq_sonic_level_info *info, sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    sonic_level read;
    sprq_status status = sprqi_sonic_level_read(&read, path, level, desc, error);
    show_backdrop(&read);
    if (status == SPRQ_OK)
        status = add_level(&read, stage, SONIC_BACKGROUND, SONIC_FOREGROUND, info, error);
    sprqi_sonic_level_free(&read);
    return status;
}

static sprq_status draw_plane(const sonic_level *level, sprq_image *image, sprq_error *error) {
    int number = level->desc.background ? SONIC_BACKGROUND : SONIC_FOREGROUND;
    sprq_stage_desc desc = {.struct_size = sizeof desc,
                            .width = pixels_in(level, level->planes[number].width),
                            .height = pixels_in(level, level->planes[number].height),
                            .sprites = 1};
    if (SPRQI_MAX(desc.width, desc.height) > SPRQ_IMAGE_MAX_SIDE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "a picture of %dx%d is past the limit of %d pixels a side", desc.width,
                          desc.height, SPRQ_IMAGE_MAX_SIDE);
    SPRQI_TRY(sprq_image_create(desc.width, desc.height, SPRQ_PIXEL_INDEX8,
                                SPRQ_BYTES(level->colours), image, error));
    sprq_stage *stage;
    SPRQI_TRY(sprq_stage_create(&desc, &stage, error));
    sprq_status status = add_level(level, stage, number, number, NULL, error);
    if (status == SPRQ_OK)
        status = sprq_stage_draw(stage, image, error);
    sprq_stage_destroy(stage);
    return status;
}

sprq_status sprq_sonic_level_draw(const char *path, const char *level,
                                  const sprq_sonic_level_desc *desc, sprq_image *image,
                                  sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    sonic_level read;
    sprq_status status = sprqi_sonic_level_read(&read, path, level, desc, error);
    show_backdrop(&read);
    if (status == SPRQ_OK)
        status = draw_plane(&read, image, error);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    sprqi_sonic_level_free(&read);
    return status;
}

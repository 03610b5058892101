/* A stage that shows a map. */
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "base/progress.h"
#include "io/tiled/picture.h"
#include "io/tiled/plane.h"
#include "io/tiled/sprites.h"

enum { STAGE_TOP_Z = 255, STAGE_SPARE_Z = 8 };

/* What a stage is built from. Parallax needs a screen to be measured from the middle of. */
typedef struct stage_plan {
    const sprq_tiled *map;
    sprq_stage_desc desc;
    tiled_box area;
    bool has_parallax, hides_objects;
    const uint8_t *roles; /* if given, the layers with `role` are shown, visible or not */
    unsigned role;
} stage_plan;

static bool layer_is_shown(const stage_plan *plan, int index) {
    const sprq_tiled_layer *layer = &plan->map->layers.items[index].about;
    if (plan->roles)
        return plan->roles[index] & plan->role;
    return layer->visible && !(plan->hides_objects && layer->kind == SPRQ_TILED_OBJECTS);
}

static sprq_status add_tile(const sprq_tiled *map, const tiled_tile *tile, sprq_stage *stage,
                            sprq_error *error) {
    const tiled_image *image = &map->images.items[tile->image];
    sprq_image part =
        sprqi_image_view(&image->pixels, tile->x, tile->y, tile->about.width, tile->about.height);
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet,
                              .offset_x = tile->offset_x,
                              .offset_y = tile->offset_y,
                              .palette = image->palette,
                              .stage_colours = true};
    uint32_t picture;
    return sprq_stage_add_sheet(stage, &part, &sheet, &picture, NULL, error);
}

/* As in Tiled, an animation stops at a frame of no duration. */
static sprq_status add_animation(const sprq_tiled *map, const tiled_tile *tile, sprq_stage *stage,
                                 sprq_error *error) {
    sprq_stage_frame *frames = SPRQI_NEW(sprq_stage_frame, tile->about.frame_count);
    if (!frames)
        return SPRQI_NO_MEMORY(error);
    size_t count = 0;
    bool loops = true;
    for (; loops && count < (size_t)tile->about.frame_count; count++) {
        tiled_frame frame = map->frames.items[tile->first_frame + count];
        frames[count] = (sprq_stage_frame){frame.tile + 1, SPRQI_MAX(frame.duration, 1)};
        loops = frame.duration > 0;
    }
    uint32_t picture;
    sprq_status status = sprq_stage_add_animation(stage, frames, count, loops, &picture, error);
    sprqi_free(frames);
    return status;
}

static sprq_status add_pictures(const sprq_tiled *map, sprq_stage *stage, sprq_error *error) {
    const sprq_rgba backdrop[1] = {{0}};
    SPRQI_TRY(sprq_stage_set_colours(
        stage, 0, map->colours.count ? map->about.colours : SPRQ_BYTES(backdrop), error));
    for (size_t i = 0; i < map->tiles.count; i++)
        SPRQI_TRY(add_tile(map, &map->tiles.items[i], stage, error));
    for (size_t i = 0; i < map->tiles.count; i++)
        if (map->tiles.items[i].about.frame_count > 0)
            SPRQI_TRY(add_animation(map, &map->tiles.items[i], stage, error));
    return SPRQ_OK;
}

static sprq_status set_cells(const sprq_tiled *map, int index, sprq_stage *stage,
                             sprq_error *error) {
    const tiled_layer *layer = &map->layers.items[index];
    size_t count = (size_t)layer->about.columns * layer->about.rows;
    uint32_t *cells = SPRQI_NEW(uint32_t, count);
    if (!cells)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = layer->cells[i];
        if (gid != 0)
            cells[i] = map->tiles.items[sprqi_tiled_tile_by_gid(map, gid)].about.cell_picture |
                       (gid & TILED_FLIPS);
    }
    sprq_status status =
        sprq_stage_set_map(stage, index, map->about.tile_width, map->about.tile_height,
                           layer->about.columns, cells, count, error);
    sprqi_free(cells);
    return status;
}

/* `pictures` has each image's picture in the stage, or 0 until a layer first shows it. */
static sprq_status set_image(const sprq_tiled *map, int index, uint32_t *pictures,
                             sprq_stage *stage, sprq_error *error) {
    int number = map->layers.items[index].image;
    const tiled_image *image = &map->images.items[number];
    sprq_stage_sheet sheet = {
        .struct_size = sizeof sheet, .palette = image->palette, .stage_colours = true};
    if (pictures[number] == 0)
        SPRQI_TRY(
            sprq_stage_add_sheet(stage, &image->pixels, &sheet, &pictures[number], NULL, error));
    return sprq_stage_set_bitmap(stage, index, pictures[number], error);
}

/* A layer is at its offset when the middle of the screen is at the parallax origin. */
static int32_t scroll_for(double offset, double parallax, int screen, double origin) {
    double place = offset + (screen / 2.0 - origin) * (1 - parallax);
    return -tiled_round(place);
}

static sprq_stage_layer layer_settings(const stage_plan *plan, int index) {
    const sprq_tiled *map = plan->map;
    const tiled_layer *layer = &map->layers.items[index];
    const sprq_tiled_layer *about = &layer->about;
    sprq_stage_layer settings = {.struct_size = sizeof settings,
                                 .parallax_x = plan->has_parallax ? about->parallax_x : 1,
                                 .parallax_y = plan->has_parallax ? about->parallax_y : 1,
                                 .wrap_x = layer->repeats_x,
                                 .wrap_y = layer->repeats_y,
                                 .hidden = !layer_is_shown(plan, index) || about->tint.a == 0,
                                 .leftward = map->draws_leftwards,
                                 .upward = map->draws_upwards,
                                 .z = SPRQI_MIN(index, STAGE_TOP_Z),
                                 .blend = layer->blend,
                                 .transparency = tiled_transparency(about->opacity),
                                 .scale_x = 1,
                                 .scale_y = 1,
                                 .zero_hides = true};
    if (about->tint.a != 0 &&
        (about->tint.r & about->tint.g & about->tint.b & about->tint.a) != 255)
        settings.tint = about->tint;
    settings.scroll_x = scroll_for(about->offset_x + (double)about->column * map->about.tile_width,
                                   settings.parallax_x, plan->desc.width, map->parallax_origin_x);
    settings.scroll_y = scroll_for(about->offset_y + (double)about->row * map->about.tile_height,
                                   settings.parallax_y, plan->desc.height, map->parallax_origin_y);
    return settings;
}

static sprq_status add_layer(const stage_plan *plan, int index, uint32_t *pictures,
                             sprq_stage *stage, sprq_error *error) {
    const tiled_layer *layer = &plan->map->layers.items[index];
    sprq_stage_layer settings = layer_settings(plan, index);
    SPRQI_TRY(sprq_stage_add_layer(stage, &settings, NULL, error));
    if (plan->roles && settings.hidden)
        return SPRQ_OK;
    if (layer->fault && !settings.hidden)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s", layer->fault);
    if (layer->image >= 0)
        return set_image(plan->map, index, pictures, stage, error);
    if (layer->about.objects.count > 0)
        return sprqi_tiled_set_sprites(plan->map, index, stage, error);
    return layer->about.cells.size > 0 ? set_cells(plan->map, index, stage, error) : SPRQ_OK;
}

static sprq_status fill_stage(const stage_plan *plan, sprq_stage *stage, sprq_error *error) {
    const sprq_tiled *map = plan->map;
    SPRQI_TRY(sprq_stage_set_camera(stage, plan->area.x, plan->area.y, error));
    SPRQI_TRY(add_pictures(map, stage, error));
    uint32_t *pictures = SPRQI_NEW(uint32_t, map->images.count);
    sprq_status status = pictures ? SPRQ_OK : SPRQI_NO_MEMORY(error);
    for (int i = 0; i < map->about.layer_count && status == SPRQ_OK; i++)
        status = sprqi_error_at(error, add_layer(plan, i, pictures, stage, error),
                                "layer \"%.100s\"", map->layers.items[i].about.name);
    sprqi_free(pictures);
    return status;
}

static sprq_status plan_screen(stage_plan *plan, const sprq_stage_desc *desc, sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(&plan->desc, sizeof plan->desc, desc, error));
    plan->desc.struct_size = sizeof plan->desc;
    if (plan->desc.palette_size != 0)
        SPRQI_TRY(sprqi_check_range("palette_size", plan->desc.palette_size, 256, 256, error));
    if (plan->desc.z_levels == 0)
        plan->desc.z_levels =
            SPRQI_MIN(plan->map->about.layer_count + STAGE_SPARE_Z, STAGE_TOP_Z + 1);
    plan->has_parallax = plan->desc.width != 0 || plan->desc.height != 0;
    if (plan->has_parallax)
        return SPRQ_OK;
    int width = plan->desc.width = plan->area.width, height = plan->desc.height = plan->area.height;
    if (SPRQI_MAX(width, height) > SPRQ_IMAGE_MAX_SIDE ||
        (int64_t)width * height > SPRQ_IMAGE_MAX_PIXELS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the map is %dx%d pixels, but one picture holds %d a side and %d in all",
                          width, height, SPRQ_IMAGE_MAX_SIDE, SPRQ_IMAGE_MAX_PIXELS);
    return SPRQ_OK;
}

static sprq_status build_stage(stage_plan plan, const sprq_stage_desc *desc, sprq_stage **stage,
                               sprq_error *error) {
    SPRQI_TRY(plan_screen(&plan, desc, error));
    SPRQI_TRY(sprq_stage_create(&plan.desc, stage, error));
    sprq_status status = fill_stage(&plan, *stage, error);
    if (status == SPRQ_OK)
        return SPRQ_OK;
    sprq_stage_destroy(*stage);
    *stage = NULL;
    /* A value that the stage refuses came from the map, not from our caller. */
    if (status == SPRQ_ERROR_ARGUMENT)
        status = SPRQ_ERROR_LIMIT;
    return sprqi_error_at(error, status, "the map cannot be drawn");
}

sprq_status sprq_tiled_create_stage(const sprq_tiled *map, const sprq_stage_desc *desc,
                                    sprq_stage **stage, sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    *stage = NULL;
    SPRQI_REQUIRE(map, error);
    return build_stage((stage_plan){.map = map, .area = map->area}, desc, stage, error);
}

static sprq_status draw_in_bands(sprq_stage *stage, const sprq_image *image,
                                 sprqi_progress progress, sprq_error *error) {
    enum { BAND_ROWS = 256 };
    size_t pitch = (size_t)image->width * sizeof(sprq_rgba);
    for (sprq_image band = *image; band.top < image->height; band.top += band.height) {
        band.height = SPRQI_MIN(image->height - band.top, BAND_ROWS);
        band.pixels = (sprq_buffer){(uint8_t *)image->pixels.data + (size_t)band.top * pitch,
                                    (size_t)band.height * pitch};
        if (!sprqi_progress_step(&progress, (size_t)band.top, (size_t)image->height))
            break;
        SPRQI_TRY(sprq_stage_draw(stage, &band, error));
    }
    return sprqi_progress_status(&progress, error);
}

static sprq_status draw_plan(stage_plan plan, sprq_tiled_render_desc desc, sprq_image *image,
                             sprq_error *error) {
    sprq_stage *stage;
    SPRQI_TRY(build_stage(plan, NULL, &stage, error));
    sprq_status status = sprq_stage_set_time(stage, desc.time, error);
    if (status == SPRQ_OK)
        status = sprq_image_create(plan.area.width, plan.area.height, SPRQ_PIXEL_RGBA32,
                                   (sprq_bytes){0}, image, error);
    if (status == SPRQ_OK)
        status = draw_in_bands(stage, image, sprqi_progress_begin(desc.progress, desc.user), error);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    sprq_stage_destroy(stage);
    return status;
}

sprq_status sprq_tiled_render(const sprq_tiled *map, const sprq_tiled_render_desc *desc,
                              sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    SPRQI_REQUIRE(map, error);
    sprq_tiled_render_desc wanted;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    stage_plan plan = {.map = map, .area = map->area, .hides_objects = wanted.without_objects};
    return draw_plan(plan, wanted, image, error);
}

sprq_status sprqi_tiled_plane_draw(const tiled_plane *plane, unsigned role, sprq_image *image,
                                   sprq_error *error) {
    const sprq_tiled *map = plane->map;
    sprq_size size = sprqi_tiled_level_size(map);
    stage_plan plan = {.map = map,
                       .area = {.x = map->cells.x * map->about.tile_width,
                                .y = map->cells.y * map->about.tile_height,
                                .width = size.width,
                                .height = size.height},
                       .roles = plane->roles,
                       .role = role};
    return draw_plan(plan, (sprq_tiled_render_desc){0}, image, error);
}

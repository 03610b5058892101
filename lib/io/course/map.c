/* A course from above, with x to the right and z downwards. */
#include "base/pixels.h"
#include "io/course/course.h"
#include "io/course/surfaces.h"
#include "sprq/io/png.h"

#include <stdlib.h>

enum { MAP_SIDE = 1024, MAP_MARGIN = 12, MAP_MOST_COVERAGE = 256 * MAP_SIDE * MAP_SIDE };
enum {
    RGB_BACKGROUND = 0x181820,
    RGB_UNKNOWN = 0xFF00FF,
    RGB_PATH = 0xFFFFFF,
    RGB_SIGN = 0x4080FF
};
static const uint32_t object_colours[] = {0xFFE020, 0xFF3030, 0x106018, 0x30E0E0, 0xC060FF};

typedef struct course_map {
    const course_data *course;
    const course_list *surfaces; /* or NULL, and then the scenery is shaded by its height */
    course_triangles ground;
    int least[3], most[3];
    int span; /* the units of the world along the longer side */
    sprq_image image;
    float *heights;
    size_t coverage; /* pixels visited, to bound the time */
} course_map;

typedef struct map_point {
    int x, y;
    float height;
} map_point;

static map_point project(const course_map *map, int x, int y, int z) {
    const int side = MAP_SIDE - 1 - 2 * MAP_MARGIN;
    return (map_point){.x = MAP_MARGIN + (x - map->least[0]) * side / map->span,
                       .y = MAP_MARGIN + (z - map->least[2]) * side / map->span,
                       .height = (float)y};
}

static void plot(course_map *map, int x, int y, uint32_t rgb) {
    if (x >= 0 && y >= 0 && x < map->image.width && y < map->image.height)
        sprqi_store_be32(sprqi_image_row(&map->image, y) + 4 * x, rgb << 8 | 0xFF);
}

static void draw_line(course_map *map, map_point from, map_point to, uint32_t rgb) {
    int steps = SPRQI_MAX(SPRQI_MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int i = 0; i <= steps; i++)
        plot(map, from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps, rgb);
}

/* A disc with a black outline. */
static void draw_dot(course_map *map, map_point centre, uint32_t rgb) {
    for (int y = -5; y <= 5; y++)
        for (int x = -5; x <= 5; x++)
            if (x * x + y * y <= 26)
                plot(map, centre.x + x, centre.y + y, x * x + y * y <= 16 ? rgb : 0);
}

/* Twice the signed area. */
static int area(map_point a, map_point b, int x, int y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static uint32_t colour_of(const course_map *map, const sprq_f3dex_triangle *triangle,
                          float height) {
    if (!map->surfaces) {
        float share = (height - (float)map->least[1]) / (float)(map->most[1] - map->least[1] + 1);
        return 0x010101 * (uint32_t)(72 + 168 * share);
    }
    const uint8_t *records = course_records(&map->course->game, map->surfaces).data;
    const course_surface *surface =
        course_surface_of(records[triangle->root * map->surfaces->record_size + 4]);
    return surface ? surface->rgb : RGB_UNKNOWN;
}

/* Returns twice the signed area that the corners enclose. */
static int project_triangle(const course_map *map, const sprq_f3dex_triangle *triangle,
                            map_point p[3]) {
    for (size_t i = 0; i < 3; i++) {
        const sprq_f3dex_vertex *vertex = course_corner(triangle, i);
        p[i] = project(map, vertex->x, vertex->y, vertex->z);
    }
    return area(p[0], p[1], p[2].x, p[2].y);
}

/* A wall has no area from above, so it is drawn as its edges. */
static void draw_if_wall(course_map *map, const sprq_f3dex_triangle *triangle) {
    map_point p[3];
    if (project_triangle(map, triangle, p) != 0)
        return;
    for (int i = 0; i < 3; i++)
        draw_line(map, p[i], p[(i + 1) % 3], colour_of(map, triangle, p[i].height));
}

/* The highest surface shows. */
static void draw_if_floor(course_map *map, const sprq_f3dex_triangle *triangle) {
    map_point p[3];
    int whole = project_triangle(map, triangle, p), sign = whole < 0 ? -1 : 1;
    if (whole == 0)
        return;
    int left = SPRQI_MIN(p[0].x, SPRQI_MIN(p[1].x, p[2].x));
    int right = SPRQI_MAX(p[0].x, SPRQI_MAX(p[1].x, p[2].x));
    int bottom = SPRQI_MAX(p[0].y, SPRQI_MAX(p[1].y, p[2].y));
    for (int y = SPRQI_MIN(p[0].y, SPRQI_MIN(p[1].y, p[2].y)); y <= bottom; y++)
        for (int x = left; x <= right; x++, map->coverage++) {
            int a = sign * area(p[1], p[2], x, y), b = sign * area(p[2], p[0], x, y);
            int c = sign * whole - a - b;
            if ((a | b | c) < 0)
                continue;
            float height =
                ((float)a * p[0].height + (float)b * p[1].height + (float)c * p[2].height) /
                (float)(sign * whole);
            float *highest = &map->heights[y * map->image.width + x];
            if (height >= *highest) {
                *highest = height;
                plot(map, x, y, colour_of(map, triangle, height));
            }
        }
}

static map_point project_record(const course_map *map, const course_list *list, size_t record) {
    const course_game *game = &map->course->game;
    return project(map, course_coordinate(game, list, record, 0), 0,
                   course_coordinate(game, list, record, 2));
}

static void draw_marks(course_map *map) {
    const course_data *course = map->course;
    const course_list *end = course->lists + course->profile.list_count;
    size_t colour = 0;
    for (const course_list *list = course->lists; list < end; list++)
        for (size_t i = 0; list->profile->kind == LIST_PATH && i < list->count; i++)
            draw_line(map, project_record(map, list, i),
                      project_record(map, list, (i + 1) % list->count), RGB_PATH);
    for (const course_list *list = course->lists; list < end; colour += course_has_objects(list++))
        for (size_t i = 0; course_has_objects(list) && i < list->count; i++)
            draw_dot(map, project_record(map, list, i),
                     object_colours[colour % SPRQI_COUNT(object_colours)]);
    for (size_t i = 0; i < course->profile.sign_count; i++) {
        const float *position = course->signs[i].position;
        draw_dot(map, project(map, (int)position[0], 0, (int)position[2]), RGB_SIGN);
    }
}

static void include(course_map *map, int x, int y, int z) {
    const int position[] = {x, y, z};
    for (int axis = 0; axis < 3; axis++) {
        map->least[axis] = SPRQI_MIN(map->least[axis], position[axis]);
        map->most[axis] = SPRQI_MAX(map->most[axis], position[axis]);
    }
}

/* Takes in the origin, the ground, and all that is marked on it. */
static void measure(course_map *map, const course_triangles *ground) {
    const course_data *course = map->course;
    for (size_t i = 0; i < 3 * ground->count; i++) {
        const sprq_f3dex_vertex *vertex = course_corner(&ground->items[i / 3], i % 3);
        include(map, vertex->x, vertex->y, vertex->z);
    }
    for (size_t i = 0; i < course->profile.list_count; i++) {
        const course_list *list = &course->lists[i];
        for (size_t n = 0; list->profile->kind <= LIST_PATH && n < list->count; n++)
            include(map, course_coordinate(&course->game, list, n, 0), 0,
                    course_coordinate(&course->game, list, n, 2));
    }
    for (size_t i = 0; i < course->profile.sign_count; i++)
        include(map, (int)course->signs[i].position[0], 0, (int)course->signs[i].position[2]);
    map->span = SPRQI_MAX(map->most[0] - map->least[0], map->most[2] - map->least[2]) + 1;
}

static sprq_status draw_map(course_map *map, sprq_error *error) {
    const course_game *game = &map->course->game;
    if (map->surfaces)
        SPRQI_TRY(sprqi_list_draw(game, map->surfaces, course_records(game, map->surfaces),
                                  &map->ground, error));
    const course_triangles *ground = map->surfaces ? &map->ground : &map->course->scenery;
    measure(map, ground);
    map_point corner = project(map, map->most[0], 0, map->most[2]);
    int width = corner.x + MAP_MARGIN + 1, height = corner.y + MAP_MARGIN + 1;
    SPRQI_TRY(
        sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &map->image, error));
    map->heights = SPRQI_NEW(float, (size_t)width *height);
    if (!map->heights)
        return SPRQI_NO_MEMORY(error);
    for (int at = 0; at < width * height; at++) {
        map->heights[at] = 2.0F * INT16_MIN;
        plot(map, at % width, at / width, RGB_BACKGROUND);
    }
    for (size_t i = 0; i < ground->count; i++) {
        draw_if_floor(map, &ground->items[i]);
        if (map->coverage > MAP_MOST_COVERAGE)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_LIMIT,
                "the triangles up to display list 0x%08X cover the map 256 times over",
                ground->items[i].list);
    }
    for (size_t i = 0; i < ground->count; i++)
        draw_if_wall(map, &ground->items[i]);
    draw_marks(map);
    return SPRQ_OK;
}

sprq_status sprqi_course_map(const course_data *course, sprq_blob *png, sprq_error *error) {
    course_map map = {.course = course};
    for (size_t i = 0; i < course->profile.list_count; i++)
        if (course->lists[i].profile->kind == LIST_SURFACES && !map.surfaces)
            map.surfaces = &course->lists[i];
    sprq_status status = draw_map(&map, error);
    if (status == SPRQ_OK)
        status = sprq_png_encode(&map.image, png, error);
    sprq_image_free(&map.image);
    sprqi_free(map.heights);
    sprqi_free(map.ground.items);
    return status;
}

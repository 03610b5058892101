/* Which sprites meet: a sweep from left to right over their boxes, and then their pixels. */
#include "stage/stage.h"

#include <stdlib.h>

enum { COLLIDE_MAX_OVERLAP = 1 << 26 };

typedef struct collide_body {
    sprqi_area box; /* around all its pieces */
    const sprqi_item *pieces;
    uint32_t piece_count, number;
    bool in_a, in_b;
    uint32_t to_next[2]; /* how far right the next body in groups a is, and in groups b */
} collide_body;

typedef struct collide_search {
    const sprq_stage *stage;
    sprq_stage_hit *hits;
    size_t capacity, count;
} collide_search;

static int collide_leftmost_first(const void *first, const void *second) {
    const collide_body *a = (const collide_body *)first, *b = (const collide_body *)second;
    if (a->box.left != b->box.left)
        return a->box.left < b->box.left ? -1 : 1;
    return a->number < b->number ? -1 : a->number > b->number;
}

/* A piece's pixels, as the bytes that are 0 where it is clear. */
typedef struct collide_shape {
    sprqi_piece_view view;
    const uint8_t *bytes;
    size_t pixel_size;
} collide_shape;

static void collide_shape_of(const sprq_stage *stage, const sprqi_item *piece,
                             collide_shape *shape) {
    sprqi_view_piece(stage, piece, &shape->view);
    shape->pixel_size = shape->view.grid.traits.true_colour ? 4 : 1;
    shape->bytes =
        stage->atlas.pixels + stage->atlas.offsets[piece->surface] + shape->pixel_size - 1;
}

SPRQI_INLINE bool collide_is_solid(const collide_shape *shape, const sprqi_walk *walk, int x) {
    uint64_t width = (uint64_t)shape->view.grid.cell_width,
             height = (uint64_t)shape->view.grid.cell_height;
    uint64_t across = (uint64_t)((walk->x + walk->step_x * x) >> 16),
             down = (uint64_t)((walk->y + walk->step_y * x) >> 16);
    return across < width && down < height &&
           shape->bytes[(down * width + across) * shape->pixel_size] != 0;
}

static bool collide_pixels(const sprq_stage *stage, const sprqi_item *a, const sprqi_item *b,
                           sprqi_area both, sprq_stage_hit *hit) {
    collide_shape shape_a, shape_b;
    collide_shape_of(stage, a, &shape_a);
    collide_shape_of(stage, b, &shape_b);
    for (int y = both.top; y < both.bottom; y++) {
        sprqi_walk walk_a = sprqi_piece_walk(&shape_a.view, y),
                   walk_b = sprqi_piece_walk(&shape_b.view, y);
        for (int x = both.left; x < both.right; x++) {
            if (collide_is_solid(&shape_a, &walk_a, x) && collide_is_solid(&shape_b, &walk_b, x)) {
                hit->x = x;
                hit->y = y;
                return true;
            }
        }
    }
    return false;
}

static sprq_status collide_pair(collide_search *search, const collide_body *a,
                                const collide_body *b, sprq_error *error) {
    sprq_stage_hit hit;
    hit.a = a->number;
    hit.b = b->number;
    hit.id_a = a->pieces->sprite->id;
    hit.id_b = b->pieces->sprite->id;
    for (uint32_t i = 0; i < a->piece_count; i++) {
        for (uint32_t j = 0; j < b->piece_count; j++) {
            sprqi_area both = sprqi_area_overlap(a->pieces[i].box, b->pieces[j].box);
            if (sprqi_area_is_empty(both))
                continue;
            if (((int64_t)both.right - both.left) * ((int64_t)both.bottom - both.top) >
                COLLIDE_MAX_OVERLAP)
                return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                                  "sprites %lu and %lu overlap in more than %d pixels",
                                  (unsigned long)hit.a, (unsigned long)hit.b, COLLIDE_MAX_OVERLAP);
            if (!collide_pixels(search->stage, &a->pieces[i], &b->pieces[j], both, &hit))
                continue;
            if (search->count < search->capacity)
                search->hits[search->count] = hit;
            search->count++;
            return SPRQ_OK;
        }
    }
    return SPRQ_OK;
}

/* Steps past the bodies that `left` cannot meet, so that one sprite against many is linear. */
static const collide_body *collide_next(const collide_body *left, const collide_body *right) {
    return right + (left->in_a && left->in_b ? 1 : right->to_next[left->in_a]);
}

static sprq_status collide_sweep(collide_search *search, collide_body *bodies, size_t count,
                                 sprq_error *error) {
    qsort(bodies, count, sizeof *bodies, collide_leftmost_first);
    for (size_t i = count; i > 1; i--) {
        const collide_body *next = &bodies[i - 1];
        bodies[i - 2].to_next[0] = 1 + (next->in_a ? 0 : next->to_next[0]);
        bodies[i - 2].to_next[1] = 1 + (next->in_b ? 0 : next->to_next[1]);
    }
    for (const collide_body *left = bodies; left < bodies + count; left++) {
        for (const collide_body *right = collide_next(left, left);
             right < bodies + count && right->box.left < left->box.right;
             right = collide_next(left, right)) {
            if ((right->box.top >= left->box.bottom) | (left->box.top >= right->box.bottom))
                continue;
            const collide_body *earlier = left->number < right->number ? left : right,
                               *later = earlier == left ? right : left;
            if (earlier->in_a && later->in_b)
                SPRQI_TRY(collide_pair(search, earlier, later, error));
            else if (later->in_a && earlier->in_b)
                SPRQI_TRY(collide_pair(search, later, earlier, error));
        }
    }
    return SPRQ_OK;
}

static size_t collide_list_bodies(const sprq_stage *stage, uint32_t groups_a, uint32_t groups_b,
                                  sprqi_item *pieces, collide_body *bodies) {
    size_t count = 0;
    for (size_t number = 0; number < stage->sprites.count; number++) {
        const sprq_stage_sprite *sprite = &stage->sprites.items[number];
        int32_t x = sprite->in_world ? stage->camera_x : 0,
                y = sprite->in_world ? stage->camera_y : 0;
        size_t placed = sprite->groups & (groups_a | groups_b)
                            ? sprqi_stage_place(stage, sprite, x, y, pieces)
                            : 0;
        if (placed == 0)
            continue;
        collide_body body = {.box = pieces->box,
                             .pieces = pieces,
                             .piece_count = (uint32_t)placed,
                             .number = (uint32_t)number,
                             .in_a = (sprite->groups & groups_a) != 0,
                             .in_b = (sprite->groups & groups_b) != 0,
                             .to_next = {1, 1}};
        for (; placed > 0; placed--, pieces++)
            body.box = sprqi_area_union(body.box, pieces->box);
        bodies[count++] = body;
    }
    return count;
}

sprq_status sprq_stage_collide(sprq_stage *stage, uint32_t groups_a, uint32_t groups_b,
                               sprq_stage_hit *hits, size_t capacity, size_t *count,
                               sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_check_size("hits", hits, capacity, 0, error));
    collide_search search = {.stage = stage, .hits = hits, .capacity = capacity, .count = 0};
    sprqi_item *pieces = SPRQI_NEW(sprqi_item, stage->sprite_pieces);
    collide_body *bodies = SPRQI_NEW(collide_body, stage->sprites.count);
    sprq_status status =
        pieces && bodies
            ? collide_sweep(&search, bodies,
                            collide_list_bodies(stage, groups_a, groups_b, pieces, bodies), error)
            : SPRQI_NO_MEMORY(error);
    sprqi_free(pieces);
    sprqi_free(bodies);
    *count = search.count;
    return status;
}

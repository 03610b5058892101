/* Sprites wait in one line. After each frame those that were shown go to the back, in the order
 * they had, so any that compete are served round robin whatever the others do. */
#include "base/error.h"
#include "base/memory.h"
#include "sprite/sat_rules.h"
#include "sprq/budget.h"

enum { FLICKER_CLASSES = 1 + 256 }; /* the pinned, then each level */

/* What a sprite is known by. */
typedef struct flicker_name {
    uint32_t object, ordinal;
} flicker_name;

typedef struct flicker_sprite {
    flicker_name name;
    uint32_t siblings; /* in an object's first sprite: how many it has so far */
    bool in_line, shown;
} flicker_sprite;

struct sprq_flicker {
    sprqi_sat_rules rules;
    size_t capacity, waiting_count;
    flicker_name *waiting;
    /* The rest lasts for one frame. */
    flicker_sprite *sprites;
    uint32_t *slots; /* a hash table of one more than each sprite's index */
    size_t slot_count;
    uint32_t *line, *served; /* indices, before and after sorting by class */
    sprq_line_load loads[SPRQI_SAT_LINES];
};

sprq_status sprq_flicker_create(const sprq_sat_desc *desc, size_t capacity, sprq_flicker **flicker,
                                sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(flicker, error);
    *flicker = NULL;
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    SPRQI_TRY(
        sprqi_check_range("capacity", (long long)capacity, 1, SPRQ_BUDGET_MAX_SPRITES, error));
    sprq_flicker *made = SPRQI_NEW(sprq_flicker, 1);
    if (!made)
        return SPRQI_NO_MEMORY(error);
    made->rules = rules;
    made->capacity = capacity;
    made->waiting = SPRQI_NEW(flicker_name, capacity);
    made->sprites = SPRQI_NEW(flicker_sprite, capacity);
    made->line = SPRQI_NEW(uint32_t, 4 * capacity + 1);
    if (!made->waiting || !made->sprites || !made->line) {
        sprq_flicker_destroy(made);
        return SPRQI_NO_MEMORY(error);
    }
    made->served = made->line + capacity;
    made->slots = made->served + capacity;
    *flicker = made;
    return SPRQ_OK;
}

void sprq_flicker_destroy(sprq_flicker *flicker) {
    if (flicker) {
        sprqi_free(flicker->waiting);
        sprqi_free(flicker->sprites);
        sprqi_free(flicker->line);
    }
    sprqi_free(flicker);
}

/* The slot of the sprite with that name, or the free one where it belongs. */
static uint32_t *flicker_find(const sprq_flicker *flicker, flicker_name name) {
    uint64_t hash = sprqi_hash((uint64_t)name.object << 20 ^ name.ordinal, 32);
    size_t slot = (size_t)(hash * flicker->slot_count >> 32);
    while (flicker->slots[slot] &&
           memcmp(&flicker->sprites[flicker->slots[slot] - 1].name, &name, sizeof name) != 0)
        slot = slot + 1 < flicker->slot_count ? slot + 1 : 0;
    return &flicker->slots[slot];
}

static void flicker_name_sprites(sprq_flicker *flicker, const sprq_sprite *sprites, size_t count) {
    flicker->slot_count = 2 * count + 1;
    memset(flicker->slots, 0, flicker->slot_count * sizeof *flicker->slots);
    for (uint32_t i = 0; i < count; i++) {
        flicker_sprite named = {{sprites[i].object, 0}, 1, false, false};
        uint32_t first = *flicker_find(flicker, named.name);
        if (first)
            named.name.ordinal = flicker->sprites[first - 1].siblings++;
        flicker->sprites[i] = named;
        *flicker_find(flicker, named.name) = i + 1;
    }
}

static int flicker_class(const sprq_sprite *sprite) {
    return sprite->flags & SPRQ_SPRITE_PINNED ? 0 : 1 + sprite->level;
}

/* Newcomers join at the back. So do the pinned, which keeps them in the list's order. */
static void flicker_line_up(sprq_flicker *flicker, const sprq_sprite *sprites, size_t count) {
    size_t length = 0;
    for (size_t i = 0; i < flicker->waiting_count; i++) {
        uint32_t found = *flicker_find(flicker, flicker->waiting[i]);
        if (found && flicker_class(&sprites[found - 1]) > 0) {
            flicker->line[length++] = found - 1;
            flicker->sprites[found - 1].in_line = true;
        }
    }
    uint32_t starts[FLICKER_CLASSES + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!flicker->sprites[i].in_line)
            flicker->line[length++] = i;
        starts[flicker_class(&sprites[i]) + 1]++;
    }
    for (int later = 1; later < FLICKER_CLASSES; later++)
        starts[later] += starts[later - 1];
    for (size_t i = 0; i < count; i++)
        flicker->served[starts[flicker_class(&sprites[flicker->line[i]])]++] = flicker->line[i];
}

static bool flicker_has_room(const sprqi_line_rules *rules, sprq_line_load load, int cost) {
    return (rules->sprites == 0 || load.sprites < rules->sprites) &&
           (rules->budget == 0 || load.cost + cost <= rules->budget);
}

/* Takes a sprite on if each of its lines has room for all of it. */
static bool flicker_admit(sprq_flicker *flicker, const sprq_sprite *sprite) {
    sprqi_sat_demand demand = sprqi_sat_demand_of(&flicker->rules, sprite);
    for (int row = 0; row < demand.rows; row++) {
        int line = sprqi_sat_line(demand, row);
        if (line < flicker->rules.height &&
            !flicker_has_room(&flicker->rules.line, flicker->loads[line], demand.cost))
            return false;
    }
    for (int row = 0; row < demand.rows; row++) {
        sprq_line_load *load = &flicker->loads[sprqi_sat_line(demand, row)];
        load->sprites++;
        load->cost += demand.cost;
    }
    return true;
}

sprq_status sprq_flicker_schedule(sprq_flicker *flicker, sprq_sprite *sprites, size_t count,
                                  size_t *kept, sprq_error *error) {
    SPRQI_REQUIRE(flicker, error);
    SPRQI_REQUIRE(kept, error);
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, (long long)flicker->capacity, error));
    if (count > 0)
        SPRQI_REQUIRE(sprites, error);
    flicker_name_sprites(flicker, sprites, count);
    flicker_line_up(flicker, sprites, count);

    const sprqi_sat_rules *rules = &flicker->rules;
    memset(flicker->loads, 0, sizeof flicker->loads);
    int entry = 0;
    for (size_t i = 0; i < count && entry < rules->entries; i++) {
        const sprq_sprite *sprite = &sprites[flicker->served[i]];
        if (sprqi_sat_place_of(rules->system, rules, sprite) == SPRQI_SAT_SHOWN &&
            flicker_admit(flicker, sprite)) {
            flicker->sprites[flicker->served[i]].shown = true;
            entry++;
        }
    }

    size_t unshown = 0, shown = count - (size_t)entry;
    flicker->waiting_count = count;
    *kept = 0;
    for (size_t i = 0; i < count; i++) {
        const flicker_sprite *waiter = &flicker->sprites[flicker->line[i]];
        flicker->waiting[waiter->shown ? shown++ : unshown++] = waiter->name;
        if (flicker->sprites[i].shown)
            sprites[(*kept)++] = sprites[i];
    }
    return SPRQ_OK;
}

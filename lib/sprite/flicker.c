/* Sprites wait in one line. After each frame those that were shown go to the back, in the order
 * they had, so any that compete are served round robin whatever the others do. */
#include "base/error.h"
#include "base/memory.h"
#include "sprite/sat_rules.h"
#include "sprq/budget.h"

enum {
    FLICKER_CLASSES = 1 + 256, /* the pinned, then each level */
    FLICKER_BAND = 8           /* lines that are looked at together, so that compilers vectorise */
};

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
    int slot_bits;
    uint32_t *line, *served; /* indices, before and after sorting by class */
    int16_t line_sprites[SPRQI_SAT_LINES], line_costs[SPRQI_SAT_LINES];
};

/* At most a quarter of the slots are taken, so that searches seldom branch. */
static int flicker_slot_bits(size_t count) {
    return sprqi_highest_bit(8 * count + 2);
}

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
    made->line = SPRQI_NEW(uint32_t, 2 * capacity + ((size_t)1 << flicker_slot_bits(capacity)));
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
SPRQI_INLINE uint32_t *flicker_find(const sprq_flicker *flicker, flicker_name name) {
    size_t slot =
        (size_t)sprqi_hash((uint64_t)name.ordinal << 32 | name.object, flicker->slot_bits);
    while (flicker->slots[slot] &&
           memcmp(&flicker->sprites[flicker->slots[slot] - 1].name, &name, sizeof name) != 0)
        slot = (slot + 1) & (((size_t)1 << flicker->slot_bits) - 1);
    return &flicker->slots[slot];
}

static void flicker_name_sprites(sprq_flicker *flicker, const sprq_sprite *sprites, size_t count) {
    flicker->slot_bits = flicker_slot_bits(count);
    memset(flicker->slots, 0, sizeof *flicker->slots << flicker->slot_bits);
    for (uint32_t i = 0; i < count; i++) {
        flicker_sprite named = {{sprites[i].object, 0}, 1, false, false};
        uint32_t *slot = flicker_find(flicker, named.name);
        if (*slot) {
            named.name.ordinal = flicker->sprites[*slot - 1].siblings++;
            slot = flicker_find(flicker, named.name);
        }
        flicker->sprites[i] = named;
        *slot = i + 1;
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
    for (int later = 1; starts[later - 1] < count; later++)
        starts[later] += starts[later - 1];
    for (size_t i = 0; i < count; i++)
        flicker->served[starts[flicker_class(&sprites[flicker->line[i]])]++] = flicker->line[i];
}

/* All ones if a sprite has this row. */
SPRQI_INLINE int16_t flicker_row_mask(sprqi_sat_demand demand, int row) {
    return (uint16_t)row < (uint16_t)demand.rows ? -1 : 0;
}

SPRQI_INLINE int flicker_most(const int16_t *band) {
    int16_t most = 0;
    for (int i = 0; i < FLICKER_BAND; i++)
        most = SPRQI_MAX(most, band[i]);
    return most;
}

/* Takes a sprite on if the fullest of its lines has room for all of it. */
static bool flicker_admit(sprq_flicker *flicker, const sprq_sprite *sprite) {
    sprqi_sat_demand demand = sprqi_sat_demand_of(&flicker->rules, sprite);
    int first_row = -(demand.top & (FLICKER_BAND - 1));
    int16_t most_sprites[FLICKER_BAND] = {0}, most_costs[FLICKER_BAND] = {0};
    for (int row = first_row; row < demand.rows; row += FLICKER_BAND) {
        size_t line = (size_t)sprqi_sat_line(demand, row);
        for (int i = 0; i < FLICKER_BAND; i++) {
            int16_t sprites = flicker->line_sprites[line + i] & flicker_row_mask(demand, row + i);
            int16_t cost = flicker->line_costs[line + i] & flicker_row_mask(demand, row + i);
            most_sprites[i] = SPRQI_MAX(most_sprites[i], sprites);
            most_costs[i] = SPRQI_MAX(most_costs[i], cost);
        }
    }
    if (!sprqi_line_holds(&flicker->rules.line, flicker_most(most_sprites) + 1,
                          flicker_most(most_costs) + demand.cost))
        return false;
    for (int row = first_row; row < demand.rows; row += FLICKER_BAND) {
        size_t line = (size_t)sprqi_sat_line(demand, row);
        for (int i = 0; i < FLICKER_BAND; i++) {
            flicker->line_sprites[line + i] += 1 & flicker_row_mask(demand, row + i);
            flicker->line_costs[line + i] += demand.cost & flicker_row_mask(demand, row + i);
        }
    }
    return true;
}

/* Lines below the screen, which SNES sprites cross as they wrap, never fill up. */
static void flicker_empty_lines(sprq_flicker *flicker) {
    memset(flicker->line_sprites, 0, sizeof flicker->line_sprites);
    memset(flicker->line_costs, 0, sizeof flicker->line_costs);
    for (int line = flicker->rules.height; line < SPRQI_SAT_LINES; line++)
        flicker->line_sprites[line] = flicker->line_costs[line] = INT16_MIN;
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
    flicker_empty_lines(flicker);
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
    *kept = (size_t)entry;
    for (size_t i = 0, next = 0; i < count; i++) {
        const flicker_sprite *waiter = &flicker->sprites[flicker->line[i]];
        flicker->waiting[waiter->shown ? shown++ : unshown++] = waiter->name;
        if (flicker->sprites[i].shown)
            sprites[next++] = sprites[i];
    }
    return SPRQ_OK;
}

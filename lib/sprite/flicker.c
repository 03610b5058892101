/* Sprites wait in one queue. After each frame those that were shown go to the back, in the order
 * they had, so any that compete are served round robin whatever the others do. */
#include "base/error.h"
#include "base/memory.h"
#include "sprite/sat_rules.h"
#include "sprq/budget.h"

enum {
    FLICKER_CLASSES = 1 + 256, /* the pinned, then each level */
    FLICKER_BAND = 8,          /* lines that are loaded together, so that compilers vectorise */
    FLICKER_TOO_MANY = 0x8000,
    FLICKER_NONE = INT32_MAX /* in place of a sprite's index */
};

/* An object of the new list, in a hash table. */
typedef struct flicker_slot {
    uint32_t object;
    uint32_t next; /* one more than its first sprite that is not yet matched; 0 in a free slot */
} flicker_slot;

/* A line's load is 16 bits, with the cost below the count of sprites. Each starts so that passing
 * its limit carries into the bit above it. */
typedef struct flicker_limits {
    uint16_t empty_load, one_sprite, most_cost;
    /* Those two bits, by line. SNES sprites wrap through lines below the screen, which have none.
     */
    uint16_t overloads[SPRQI_SAT_LINES];
} flicker_limits;

struct sprq_flicker {
    sprqi_sat_rules rules;
    flicker_limits limits;
    size_t capacity, count;
    uint32_t *objects; /* of the last list */
    uint32_t *waiting; /* indices into that list, from the front of the queue */
    /* The rest lasts for one frame. */
    uint32_t *scratch, *matches;
    bool *marks; /* by index: first whether it was in the last list, and then whether it is shown */
    flicker_slot *slots;
    SPRQI_ALIGNED(16) uint16_t loads[SPRQI_SAT_LINES];
};

/* At most half of the slots are taken. */
static int flicker_slot_bits(size_t count) {
    return sprqi_highest_bit(4 * count + 2);
}

static void flicker_set_limits(flicker_limits *limits, const sprqi_sat_rules *rules) {
    int budget = rules->line.budget, sprites = rules->line.sprites;
    int over_budget = 2 << sprqi_highest_bit((uint64_t)budget | 1);
    limits->one_sprite = (uint16_t)(sprites ? 2 * over_budget : 0);
    limits->most_cost = (uint16_t)(budget ? budget + 1 : 0);
    limits->empty_load = (uint16_t)(over_budget - 1 - budget);
    if (sprites)
        limits->empty_load += (uint16_t)(FLICKER_TOO_MANY - (sprites + 1) * limits->one_sprite);
    for (int line = 0; line < rules->height; line++)
        limits->overloads[line] = (uint16_t)(FLICKER_TOO_MANY | over_budget);
}

sprq_status sprq_flicker_create(const sprq_sat_desc *desc, size_t capacity, sprq_flicker **flicker,
                                sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(flicker, error);
    *flicker = NULL;
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    SPRQI_TRY(
        sprqi_check_range("capacity", (long long)capacity, 1, SPRQ_BUDGET_MAX_SPRITES, error));
    size_t slots = (size_t)1 << flicker_slot_bits(capacity);
    sprq_flicker *made =
        (sprq_flicker *)sprqi_alloc_aligned(sizeof *made + slots * sizeof(flicker_slot) +
                                            capacity * (4 * sizeof(uint32_t) + sizeof(bool)));
    if (!made)
        return SPRQI_NO_MEMORY(error);
    made->rules = rules;
    made->capacity = capacity;
    made->slots = (flicker_slot *)(void *)(made + 1);
    made->objects = (uint32_t *)(void *)(made->slots + slots);
    made->waiting = made->objects + capacity;
    made->scratch = made->waiting + capacity;
    made->matches = made->scratch + capacity;
    made->marks = (bool *)(made->matches + capacity);
    flicker_set_limits(&made->limits, &rules);
    *flicker = made;
    return SPRQ_OK;
}

void sprq_flicker_destroy(sprq_flicker *flicker) {
    sprqi_free_aligned(flicker);
}

/* The slot of an object, or the free one where it belongs. */
SPRQI_INLINE flicker_slot *flicker_find(flicker_slot *slots, int bits, uint32_t object) {
    size_t at = (size_t)sprqi_hash(object, bits);
    while (SPRQI_UNLIKELY((slots[at].next != 0) & (slots[at].object != object)))
        at = (at + 1) & (((size_t)1 << bits) - 1);
    return &slots[at];
}

/* Finds each sprite of the last list in the new one. An object's sprites are matched in order. */
static void flicker_match(sprq_flicker *flicker, const sprq_sprite *sprites, size_t count) {
    flicker_slot *slots = flicker->slots;
    uint32_t *siblings = flicker->scratch; /* what a slot's `next` becomes after each sprite */
    int bits = flicker_slot_bits(count);
    memset(slots, 0, sizeof *slots << bits);
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        flicker_slot *slot = flicker_find(slots, bits, sprites[i].object);
        siblings[i] = slot->next ? slot->next : FLICKER_NONE + 1U;
        slot->object = sprites[i].object;
        slot->next = i + 1;
    }
    for (size_t i = 0; i < flicker->count; i++) {
        flicker_slot *slot = flicker_find(slots, bits, flicker->objects[i]);
        flicker->matches[i] = slot->next - 1;
        if (slot->next - 1 < count)
            slot->next = siblings[slot->next - 1];
    }
}

/* Sprites that are gone leave the queue, and newcomers join at the back. */
static void flicker_take_new_list(sprq_flicker *flicker, const sprq_sprite *sprites, size_t count) {
    uint32_t *waiting = flicker->waiting, *objects = flicker->objects;
    bool *queued = flicker->marks;
    size_t length = 0;
    flicker_match(flicker, sprites, count);
    memset(queued, 0, count * sizeof *queued);
    for (size_t i = 0, last_count = flicker->count; i < last_count; i++) {
        uint32_t match = flicker->matches[waiting[i]];
        if (match < count) {
            waiting[length++] = match;
            queued[match] = true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = sprites[i].object;
        if (!queued[i])
            waiting[length++] = i;
    }
    flicker->count = count;
}

SPRQI_INLINE int flicker_class(const sprq_sprite *sprite) {
    return sprite->flags & SPRQ_SPRITE_PINNED ? 0 : 1 + sprite->level;
}

/* Sorts the queue by class, into the scratch array. The pinned keep the order of the list. */
static void flicker_sort(sprq_flicker *flicker, const sprq_sprite *sprites, size_t count) {
    uint32_t starts[FLICKER_CLASSES] = {0}, *sorted = flicker->scratch, total = 0;
    for (uint32_t i = 0; i < count; i++) {
        int class_number = flicker_class(&sprites[i]);
        if (class_number == 0)
            sorted[total++] = i;
        else
            starts[class_number]++;
    }
    for (int class_number = 1; total < count; class_number++) {
        uint32_t members = starts[class_number];
        starts[class_number] = total;
        total += members;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = flicker->waiting[i];
        int class_number = flicker_class(&sprites[index]);
        if (class_number != 0)
            sorted[starts[class_number]++] = index;
    }
}

/* Brings the queue up to date, and returns the order in which the sprites are served. */
static const uint32_t *flicker_line_up(sprq_flicker *flicker, const sprq_sprite *sprites,
                                       size_t count) {
    uint32_t other_objects = count != flicker->count, other_levels = 0, flags = 0;
    for (size_t i = 0; i < count; i++) {
        other_objects |= sprites[i].object ^ flicker->objects[i];
        other_levels |= sprites[i].level ^ sprites[0].level;
        flags |= sprites[i].flags;
    }
    if (other_objects)
        flicker_take_new_list(flicker, sprites, count);
    if (!other_levels && !(flags & SPRQ_SPRITE_PINNED))
        return flicker->waiting;
    flicker_sort(flicker, sprites, count);
    return flicker->scratch;
}

/* Adds to the load of each line of a span, and says whether that overloads any. The number of bands
 * depends only on the height, so that the loop's branch is predictable. */
SPRQI_INLINE bool flicker_add_load(sprq_flicker *flicker, sprqi_sat_span span, uint16_t load) {
    uint16_t rows[FLICKER_BAND] = {0, 1, 2, 3, 4, 5, 6, 7}, overloads[FLICKER_BAND] = {0};
    int above = span.top & (FLICKER_BAND - 1); /* lines of the first band */
    size_t line = (size_t)sprqi_sat_line(span, -above);
    for (int i = 0; i < FLICKER_BAND; i++)
        rows[i] -= (uint16_t)above;
    for (int left = span.rows + FLICKER_BAND - 1; left > 0; left -= FLICKER_BAND) {
        for (int i = 0; i < FLICKER_BAND; i++) {
            flicker->loads[line + i] += rows[i] < (uint16_t)span.rows ? load : 0;
            overloads[i] |= flicker->loads[line + i] & flicker->limits.overloads[line + i];
            rows[i] += FLICKER_BAND;
        }
        line = (line + FLICKER_BAND) % SPRQI_SAT_LINES;
    }
    uint64_t halves[2];
    memcpy(halves, overloads, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

/* Marks the sprites for which the table and all their lines have room, and counts them. */
static size_t flicker_serve(sprq_flicker *flicker, const sprq_sprite *sprites,
                            const uint32_t *order, size_t count) {
    const sprqi_sat_rules rules = flicker->rules;
    const uint16_t empty_load = flicker->limits.empty_load;
    const int one_sprite = flicker->limits.one_sprite, most_cost = flicker->limits.most_cost;
    bool *shown = flicker->marks;
    for (int line = 0; line < SPRQI_SAT_LINES; line++)
        flicker->loads[line] = empty_load;
    memset(shown, 0, count * sizeof *shown);
    int served = 0, refusals = 0;
    for (const uint32_t *end = order + count; order < end && served < rules.entries; order++) {
        const sprq_sprite *sprite = &sprites[*order];
        if (sprqi_sat_place_of(rules.system, &rules, sprite) != SPRQI_SAT_SHOWN)
            continue;
        sprqi_sat_span span = sprqi_sat_span_of(&rules, sprite);
        int load = one_sprite + SPRQI_MIN(span.cost, most_cost);
        bool refused = flicker_add_load(flicker, span, (uint16_t)load);
        /* Once one is refused, taking back nothing costs less than guessing which will be. */
        refusals += refused;
        if (refusals > 0)
            flicker_add_load(flicker, span, (uint16_t)(-load & -(int)refused));
        shown[*order] = !refused;
        served += !refused;
    }
    return (size_t)served;
}

/* Sends the sprites that are shown to the back of the queue, and takes the others off the list. */
static void flicker_rotate(sprq_flicker *flicker, sprq_sprite *sprites, size_t count, size_t kept) {
    const bool *shown = flicker->marks;
    uint32_t *before = flicker->waiting, *after = flicker->scratch;
    for (size_t i = 0, front = 0, back = count - kept, next = 0; i < count; i++) {
        size_t was_shown = shown[before[i]];
        after[was_shown ? back : front] = before[i];
        back += was_shown;
        front += 1 - was_shown;
        sprites[next] = sprites[i];
        next += shown[i];
    }
    flicker->waiting = after;
    flicker->scratch = before;
}

sprq_status sprq_flicker_schedule(sprq_flicker *flicker, sprq_sprite *sprites, size_t count,
                                  size_t *kept, sprq_error *error) {
    SPRQI_REQUIRE(flicker, error);
    SPRQI_REQUIRE(kept, error);
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, (long long)flicker->capacity, error));
    if (count > 0)
        SPRQI_REQUIRE(sprites, error);
    *kept = flicker_serve(flicker, sprites, flicker_line_up(flicker, sprites, count), count);
    if (*kept < count)
        flicker_rotate(flicker, sprites, count, *kept);
    return SPRQ_OK;
}

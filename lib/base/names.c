#include "base/names.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { NAME_LONGEST = 40 };

static int name_fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sprqi_same_name(const char *a, const char *b) {
    while (*a && name_fold(*a) == name_fold(*b))
        a++, b++;
    return *a == *b;
}

const char *sprqi_name_at(sprqi_names names, int row) {
    const char *name = NULL;
    if (row >= 0 && (size_t)row < names.count)
        memcpy(&name, (const uint8_t *)names.rows + (size_t)row * names.row_size, sizeof name);
    return name;
}

/* The fewest letters to insert, delete or replace to turn `typed` into `known`. */
static size_t name_distance(const char *typed, const char *known) {
    size_t length = SPRQI_MIN(strlen(known), (size_t)NAME_LONGEST), costs[NAME_LONGEST + 1];
    for (size_t i = 0; i <= length; i++)
        costs[i] = i;
    for (; *typed; typed++) {
        size_t diagonal = costs[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (name_fold(*typed) != name_fold(known[i - 1]));
            diagonal = costs[i];
            costs[i] = SPRQI_MIN(replaced, SPRQI_MIN(costs[i], costs[i - 1]) + 1);
        }
    }
    return costs[length];
}

/* Whether two names differ only in the order of their letters, as "cbg" and "cgb" do. */
static bool name_is_jumbled(const char *typed, const char *known) {
    static const uint8_t none[256] = {0};
    uint8_t excess[256] = {0};
    for (; *typed && *known; typed++, known++) {
        excess[(uint8_t)name_fold(*typed)]++;
        excess[(uint8_t)name_fold(*known)]--;
    }
    return *typed == *known && memcmp(excess, none, sizeof none) == 0;
}

/* Another digit names another thing, so "1bpp" is no guess at "2bpp". */
static bool name_is_renumbered(const char *typed, const char *known) {
    const char *digit = strpbrk(typed, "0123456789"), *other = strpbrk(known, "0123456789");
    return digit && other && *digit != *other;
}

static sprq_status name_unknown(sprqi_names names, const char *kind, const char *name,
                                sprq_error *error) {
    const char *nearest = NULL;
    size_t least = SPRQI_MIN(strlen(name) / 2, (size_t)2) + 1, used = 0, begun = 0;
    char list[sizeof error->message / 2] = "";
    for (int row = 0; (size_t)row < names.count; row++) {
        const char *known = sprqi_name_at(names, row);
        size_t distance = name_is_jumbled(name, known) ? 0 : name_distance(name, known);
        begun += strncmp(known, name, strlen(name)) == 0;
        if (distance < least && !name_is_renumbered(name, known))
            least = distance, nearest = known;
        if (used < sizeof list)
            used += (size_t)snprintf(list + used, sizeof list - used, row ? ", %s" : "%s", known);
    }
    if (nearest && begun < 2) /* "snes" starts three names, so "nes" would be a poor guess */
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "unknown %s \"%.80s\"; did you mean \"%s\"?",
                          kind, name, nearest);
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "unknown %s \"%.80s\"; choose from %s", kind,
                      name, list);
}

sprq_status sprqi_name_find(sprqi_names names, const char *kind, const char *name, int *row,
                            sprq_error *error) {
    SPRQI_REQUIRE(name, error);
    for (*row = 0; (size_t)*row < names.count; ++*row)
        if (sprqi_same_name(name, sprqi_name_at(names, *row)))
            return SPRQ_OK;
    return name_unknown(names, kind, name, error);
}

#include "sprite/lines.h"

sprqi_set sprqi_line_unpicked(const sprqi_demand *demands, sprqi_set present, int most) {
    uint8_t by_turn[SPRQI_MAX_SPRITES];
    int count = 0;
    while (!sprqi_set_is_empty(present)) {
        int sprite = sprqi_set_take(&present), at = count++;
        for (; at > 0 && demands[by_turn[at - 1]].turn > demands[sprite].turn; at--)
            by_turn[at] = by_turn[at - 1];
        by_turn[at] = (uint8_t)sprite;
    }
    sprqi_set unpicked = {{0, 0}};
    for (int at = SPRQI_MAX(most, 0); at < count; at++)
        sprqi_set_add(&unpicked, by_turn[at]);
    return unpicked;
}

/* On the Mega Drive a sprite at X = 0 masks only once the line has had one that is elsewhere. */
sprqi_set sprqi_line_masked(const sprqi_demand *demands, sprqi_set present, bool armed) {
    while (!sprqi_set_is_empty(present)) {
        if (!demands[sprqi_set_take(&present)].masks)
            armed = true;
        else if (armed)
            break;
    }
    return present;
}

/* Timing the whole emulator with each renderer. Every way plays the same frames from the same saved
 * state, taking turns, and each frame counts with the least CPU time of its rounds. */
#include "player.h"

#include <time.h>

enum { ROUNDS = 5, FRAMES_A_TURN = 10, MOST_WAYS = 3 + SPRQ_TIER_COUNT };

typedef struct way {
    char name[32];
    player_desc desc;
    player player;
    double *least; /* for each frame, in microseconds */
} way;

static double cpu_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static way *add_way(way *next, const player_desc *desc, const char *name, const char *remark) {
    snprintf(next->name, sizeof next->name, "%s%s", name, remark);
    next->desc = *desc;
    return next + 1;
}

/* The plain C tier is left out where there is a better one. */
static int list_ways(player_desc desc, way *ways) {
    desc.renderer = RENDERER_MGBA;
    way *next = add_way(ways, &desc, "mGBA", "");
    desc.renderer = RENDERER_NONE;
    next = add_way(next, &desc, "none", "");
    desc.renderer = RENDERER_SPRQ;
    desc.adapter.by_line = false;
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++) {
        desc.adapter.tier = tier;
        if (sprq_tier_available(tier) && (tier > SPRQ_TIER_SCALAR || tier == sprq_tier_best()))
            next = add_way(next, &desc, sprq_tier_name(tier), "");
    }
    desc.adapter.tier = sprq_tier_best();
    desc.adapter.by_line = true;
    return (int)(add_way(next, &desc, sprq_tier_name(desc.adapter.tier), ", by line") - ways);
}

static void take_turn(way *w, int first, int end) {
    for (int frame = first; frame < end; frame++) {
        double start = cpu_microseconds();
        player_run_frame(&w->player, 0);
        double taken = cpu_microseconds() - start;
        if (w->least[frame] == 0 || taken < w->least[frame])
            w->least[frame] = taken;
    }
}

static sprq_status run_round(way *ways, int count, const void *state, int frames, int round,
                             sprq_error *error) {
    sprq_status status = SPRQ_OK;
    for (way *w = ways; w < ways + count && status == SPRQ_OK; w++) {
        status = player_open(&w->player, &w->desc, error);
        if (status == SPRQ_OK && !w->player.core->loadState(w->player.core, state))
            status = FAIL(error, SPRQ_ERROR_DATA, "mGBA cannot load its own saved state");
    }
    /* A turn starts with cold caches, so each round's turns start on other frames. */
    for (int first = 0, end = 1 + 2 * round; first < frames && status == SPRQ_OK;
         first = end, end += FRAMES_A_TURN)
        for (int i = 0; i < count; i++)
            take_turn(&ways[i], first, end < frames ? end : frames);
    for (int i = 0; i < count; i++)
        player_close(&ways[i].player);
    return status;
}

sprq_status time_renderers(const player *start, int frames, sprq_error *error) {
    static way ways[MOST_WAYS];
    int count = list_ways(start->desc, ways);
    double *times = calloc((size_t)frames, MOST_WAYS * sizeof *times);
    void *state = calloc(1, start->core->stateSize(start->core));
    sprq_status status = SPRQ_OK;
    if (!times || !state || !start->core->saveState(start->core, state))
        status = FAIL(error, SPRQ_ERROR_MEMORY, "no memory to time %d frames", frames);
    for (int i = 0; i < count && status == SPRQ_OK; i++)
        ways[i].least = times + (size_t)i * (size_t)frames;
    for (int round = 0; round < ROUNDS && status == SPRQ_OK; round++)
        status = run_round(ways, count, state, frames, round, error);
    for (int i = 0; i < count && status == SPRQ_OK; i++) {
        double sum = 0;
        for (int frame = 0; frame < frames; frame++)
            sum += ways[i].least[frame];
        printf("%s: %.2f us\n", ways[i].name, sum / frames);
    }
    free(state);
    free(times);
    return status;
}

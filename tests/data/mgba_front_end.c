/* What a front end does to a core besides running it. Each step prints a comparison. */
#include "player.h"

static player both[2];

static void run(int frames) {
    for (int i = 0; i < 2 * frames; i++)
        player_run_frame(&both[i % 2], 0);
}

#define ON_BOTH(function, ...)                                                                     \
    for (player *p = both; p < both + 2; p++)                                                      \
    p->core->function(__VA_ARGS__)

int main(int argc, char **argv) {
    sprq_error error;
    for (int i = 0; i < 2; i++) {
        player_desc desc = {.rom = argv[argc - 1], .renderer = i ? RENDERER_MGBA : RENDERER_SPRQ};
        if (player_open(&both[i], &desc, &error) != SPRQ_OK)
            return 1;
    }
    void *state = calloc(1, both->core->stateSize(both->core));
    run(30);
    both->core->saveState(both->core, state);
    run(80);
    ON_BOTH(loadState, p->core, state);
    compare_players(&both[0], &both[1], 40);
    run(40);
    ON_BOTH(reset, p->core);
    run(20);
    compare_players(&both[0], &both[1], 40);
    ON_BOTH(enableVideoLayer, p->core, 0, false);
    run(1);
    compare_players(&both[0], &both[1], 40);
    free(state);
    player_close(&both[0]);
    player_close(&both[1]);
    return 0;
}

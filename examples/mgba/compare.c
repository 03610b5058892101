/* Reporting the frames on which two renderers differ. */
#include "player.h"

typedef struct difference {
    int rounded, wrong; /* pixels that are one step of 31 apart, and further */
    int first_line, last_line;
} difference;

static int steps_apart(uint8_t a, uint8_t b) {
    return abs((a >> 3) - (b >> 3));
}

/* mGBA works out the GBA's effects in 8 bits a channel, where the console has 5. */
static difference compare_pictures(const player *ours, const player *theirs) {
    const sprq_rgba *a = ours->screen.pixels.data, *b = theirs->screen.pixels.data;
    bool has_effects = ours->core->platform(ours->core) == mPLATFORM_GBA;
    difference found = {0};
    for (int y = 0; y < ours->screen.height; y++) {
        for (int x = 0; x < ours->screen.width; x++, a++, b++) {
            if (a->r == b->r && a->g == b->g && a->b == b->b)
                continue;
            if (has_effects && steps_apart(a->r, b->r) <= 1 && steps_apart(a->g, b->g) <= 1 &&
                steps_apart(a->b, b->b) <= 1) {
                found.rounded++;
                continue;
            }
            if (found.wrong++ == 0)
                found.first_line = y;
            found.last_line = y;
        }
    }
    return found;
}

int compare_players(player *ours, player *theirs, int frames) {
    static sprq_rgba previous[240 * 160];
    sprq_buffer screen = ours->screen.pixels;
    int changing = 0, rounded = 0, differing = 0;
    for (int frame = 1; frame <= frames; frame++) {
        memcpy(previous, screen.data, screen.size);
        player_run_frame(ours, 0);
        player_run_frame(theirs, 0);
        changing += memcmp(previous, screen.data, screen.size) != 0;
        difference found = compare_pictures(ours, theirs);
        if (found.wrong > 0) {
            printf("frame %u: %d pixels differ, on lines %d to %d\n",
                   ours->core->frameCounter(ours->core), found.wrong, found.first_line,
                   found.last_line);
            differing++;
        } else if (found.rounded > 0) {
            rounded++;
        }
    }
    printf("%d frames, %d of them changing: %d identical, %d differ only in rounding, %d differ\n",
           frames, changing, frames - rounded - differing, rounded, differing);
    return differing;
}

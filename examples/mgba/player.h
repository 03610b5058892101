/* An mGBA core with one of three renderers, and the ways to drive it. */
#ifndef PLAYER_H
#define PLAYER_H

#include "adapter.h"

#include <mgba/flags.h> /* first, since it decides the layout of mGBA's structs */

#include <mgba/core/core.h>

#define FAIL(error, kind, ...)                                                                     \
    (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (error)->status = (kind))

enum { SAMPLES_A_SECOND = 48000, MOST_SAMPLES = 2048 };

typedef enum renderer { RENDERER_SPRQ, RENDERER_MGBA, RENDERER_NONE } renderer;

typedef struct player_desc {
    const char *rom;
    renderer renderer;
    adapter_desc adapter; /* but for its screen */
    bool autoplay;        /* press buttons in a fixed pattern */
    bool is_live; /* use the game's save file and the real clock; other runs repeat exactly */
} player_desc;

typedef struct player {
    player_desc desc;
    struct mCore *core;
    adapter *adapter;
    sprq_image screen; /* RGBA32, though mGBA's renderer leaves other things in the alpha */
    int16_t sound[MOST_SAMPLES][2];
    int samples; /* of the last frame */
} player;

/* Close the player even if this fails. */
sprq_status player_open(player *p, const player_desc *desc, sprq_error *error);
void player_close(player *p);

/* `buttons` has a bit for each of mGBA's keys. */
void player_run_frame(player *p, unsigned buttons);
sprq_status player_save_picture(const player *p, const char *path, sprq_error *error);

/* Plays in a window until it is closed. */
sprq_status window_play(player *p, sprq_error *error);

/* Runs two players side by side and prints each frame that differs. Returns how many differ by more
 * than rounding. */
int compare_players(player *ours, player *theirs, int frames);

/* Prints the time of a frame with each renderer, over `frames` frames from where `start` is. */
sprq_status time_renderers(const player *start, int frames, sprq_error *error);

#endif

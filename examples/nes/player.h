/* A machine with its mods, and the two ways to drive it. */
#ifndef PLAYER_H
#define PLAYER_H

#include "machine.h"
#include "sprq/io/mod.h"

typedef struct player {
    machine nes;
    sprq_mods *mods;
    const char *encoding;                 /* of the text in player_add_swap */
    unsigned ring, ring_read, ring_write; /* the write buffer and its indices, in the game's RAM */
    uint8_t hidden[8];                    /* a bit for each sprite */
} player;

/* Loads the game, but not yet its mods: tables and swaps may be added first. */
sprq_status player_open(player *p, const char *rom, sprq_mods_desc mods, sprq_error *error);
sprq_status player_start(player *p, sprq_pixel_format format, sprq_bytes colours,
                         sprq_error *error);
void player_close(player *p);

/* Each takes its text as the user types it: NAME=FILE, OLD=NEW, "500,1F,20" and "1-4,9". */
sprq_status player_add_table(player *p, char *text, sprq_error *error);
sprq_status player_add_swap(player *p, char *text, sprq_error *error);
sprq_status player_set_ring(player *p, const char *text, sprq_error *error);
sprq_status player_hide_sprites(player *p, const char *text, sprq_error *error);

sprq_status player_run_frame(player *p, sprq_error *error);
sprq_status player_save(player *p, const char *path, sprq_error *error);
sprq_status player_load(player *p, const char *path, sprq_error *error);

/* Plays in a window until it is closed. F5 and F7 use `save_path`. */
sprq_status window_play(player *p, const char *save_path, sprq_error *error);

/* Obeys the commands in a file or pipe, and prints each when it is done. */
sprq_status script_play(player *p, const char *path, sprq_error *error);

/* Runs as many frames as `count` says. */
sprq_status script_run(player *p, const char *count, sprq_error *error);

#endif

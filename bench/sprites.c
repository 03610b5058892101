/* From objects to a Mega Drive sprite table: push, build and pack. */
#include "harness.h"
#include "sonic_baseline.h"
#include "sprq/budget.h"
#include "sprq/mappings.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SETS = 8, FRAMES_A_SET = 6, FRAMES = SETS * FRAMES_A_SET, MOST_OBJECTS = 500, SHOTS = 256 };

/* Frames of a game, one after another. With one shot the processor learns every branch. */
typedef struct film {
    int objects, shots;
    sprq_sonic_object *sonic_objects; /* shot by shot */
    sprq_object *plain_objects;
    uint16_t *levels;
} film;

typedef struct player {
    const film *film;
    unsigned tick;
    int camera_x;
    sprq_sonic *sonic;
    baseline_level queue[8];
    uint8_t table[SPRQ_SAT_MAX_SIZE];
    sprq_sprite sprites[4 * MOST_OBJECTS];
} player;

static sprq_piece pieces[4 * FRAMES];
static sprq_frame frames[FRAMES];
static uint8_t rom[8192];
static uint32_t set_offsets[SETS];

/* Frames of one to four pieces, two on average. */
static void make_mappings(uint64_t *seed) {
    static const uint32_t counts[] = {1, 1, 1, 2, 2, 2, 3, 4};
    for (size_t i = 0; i < SPRQI_COUNT(pieces); i++)
        pieces[i] = (sprq_piece){random_between(seed, -24, 8), random_between(seed, -24, 8),
                                 8 * random_between(seed, 1, 4), 8 * random_between(seed, 1, 4),
                                 .tile = random_between(seed, 0, 63)};
    for (int i = 0; i < FRAMES; i++)
        frames[i] = (sprq_frame){4 * i, counts[random_next(seed) % 8]};
    for (uint32_t set = 0, size = 0; set < SETS; set++) {
        sprq_mappings mappings = {frames + set * FRAMES_A_SET, FRAMES_A_SET, pieces,
                                  SPRQI_COUNT(pieces)};
        sprq_blob stored;
        bench_check(sprq_mappings_write(SPRQ_MAPPINGS_S2, &mappings, &stored, &bench_error));
        memcpy(rom + size, stored.data, stored.size);
        set_offsets[set] = size;
        size += stored.size;
        sprq_blob_free(&stored);
    }
}

/* Objects drift through an area a little larger than the screen, and animate. */
static film make_film(int objects, int shots, uint64_t seed) {
    size_t total = (size_t)objects * shots;
    film made = {objects, shots, calloc(total, sizeof(sprq_sonic_object)),
                 calloc(total, sizeof(sprq_object)), calloc(objects, sizeof(uint16_t))};
    if (!made.sonic_objects || !made.plain_objects || !made.levels)
        abort();
    for (int i = 0; i < objects; i++) {
        int x = random_between(&seed, 2000, 2999), x_speed = random_between(&seed, -3, 3);
        int y = random_between(&seed, 2000, 2999), y_speed = random_between(&seed, -2, 2);
        int set = random_between(&seed, 0, SETS - 1), pace = random_between(&seed, 3, 9);
        int flags = (x_speed < 0) | (i % 11 == 0) << 1, art_tile = random_between(&seed, 0, 1900);
        made.levels[i] = random_between(&seed, 0, 7);
        for (int shot = 0; shot < shots; shot++) {
            int now_x = (x + x_speed * shot) % 440 + 940, now_y = (y + y_speed * shot) % 320 + 452;
            int frame = (i + shot / pace) % FRAMES_A_SET;
            made.sonic_objects[shot * objects + i] =
                (sprq_sonic_object){now_x,
                                    now_y,
                                    24,
                                    24,
                                    flags | SPRQ_SONIC_WORLD | (i % 3 ? 0 : SPRQ_SONIC_OWN_HEIGHT),
                                    frame,
                                    art_tile,
                                    made.levels[i],
                                    .mappings = set_offsets[set]};
            made.plain_objects[shot * objects + i] =
                (sprq_object){now_x, now_y, set * FRAMES_A_SET + frame, art_tile, .flags = flags};
        }
    }
    return made;
}

/* The camera sways from one showing to the next, so objects cross the edges at new moments. */
static size_t next_shot(player *playing) {
    int shots = playing->film->shots;
    playing->tick++;
    playing->camera_x = 1000 + (shots > 1 ? playing->tick / SHOTS * 3 % 8 : 0);
    return (size_t)(playing->tick & (shots - 1)) * playing->film->objects;
}

static void run_baseline(void *context) {
    player *playing = context;
    sprq_sonic_object *objects = playing->film->sonic_objects + next_shot(playing);
    for (int i = 0, count = playing->film->objects; i < count; i++)
        baseline_display(playing->queue, &objects[i]);
    baseline_build(playing->queue, rom, playing->camera_x, 500, playing->table);
}

static void run_batched(void *context) {
    player *playing = context;
    sprq_sonic_object *objects = playing->film->sonic_objects + next_shot(playing);
    sprq_sonic_view view = {.camera_x = playing->camera_x, .camera_y = 500};
    bench_check(sprq_sonic_build_all(playing->sonic, view, objects, playing->film->objects, NULL, 0,
                                     SPRQ_BUFFER(playing->table), NULL, &bench_error));
}

static void run_one_by_one(void *context) {
    player *playing = context;
    sprq_sonic_object *objects = playing->film->sonic_objects + next_shot(playing);
    sprq_sonic_view view = {.camera_x = playing->camera_x, .camera_y = 500};
    sprq_queue *queue = sprq_sonic_queue(playing->sonic);
    for (int i = 0, count = playing->film->objects; i < count; i++)
        sprq_queue_push_byte(queue, objects[i].priority, i, NULL);
    bench_check(sprq_sonic_build(playing->sonic, view, objects, playing->film->objects, NULL, 0,
                                 SPRQ_BUFFER(playing->table), NULL, &bench_error));
}

static void run_engine(void *context) {
    static const sprq_mappings mappings = {frames, FRAMES, pieces, SPRQI_COUNT(pieces)};
    static const sprq_sat_desc md = {sizeof md, .system = SPRQ_SYSTEM_MD};
    player *playing = context;
    const film *shown = playing->film;
    sprq_queue *queue = sprq_sonic_queue(playing->sonic);
    const sprq_object *objects = shown->plain_objects + next_shot(playing);
    size_t count;
    bench_check(sprq_queue_push_all(queue, SPRQ_PRIORITY_LEVEL, shown->levels, shown->objects, 0,
                                    &bench_error));
    bench_check(sprq_sprites_build(
        queue, objects, shown->objects, &mappings, (sprq_camera){playing->camera_x, 500, 320, 224},
        playing->sprites, SPRQI_COUNT(playing->sprites), &count, &bench_error));
    bench_check(sprq_sat_pack(&md, playing->sprites, count, SPRQ_BUFFER(playing->table), NULL,
                              &bench_error));
}

static player *start(player *playing, const film *shown, sprq_tier tier) {
    sprq_sonic_destroy(playing->sonic);
    *playing = (player){.film = shown};
    sprq_sonic_desc desc = {sizeof desc, SPRQ_SONIC_S2, tier, .mappings = SPRQ_BYTES(rom)};
    bench_check(sprq_sonic_create(&desc, &playing->sonic, &bench_error));
    return playing;
}

static void check_same_tables(player *baseline, player *ours) {
    for (int shot = 0; shot < ours->film->shots; shot++) {
        run_baseline(baseline);
        run_batched(ours);
        if (memcmp(baseline->table, ours->table, SPRQ_SONIC_TABLE_SIZE) != 0) {
            fprintf(stderr, "sprq-bench: the baseline builds a different table\n");
            exit(EXIT_FAILURE);
        }
    }
}

static void compare(int objects, int shots) {
    static player baseline, one_by_one, engine, tiers[SPRQ_TIER_COUNT];
    film shown = make_film(objects, shots, objects);
    bench_add(run_baseline, &baseline, "straightforward C");
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++) {
        if (!sprq_tier_available(tier))
            continue;
        check_same_tables(start(&baseline, &shown, tier), start(&tiers[tier], &shown, tier));
        bench_add(run_batched, &tiers[tier], "sprq_sonic_build_all, %s", sprq_tier_name(tier));
    }
    bench_add(run_one_by_one, start(&one_by_one, &shown, SPRQ_TIER_BEST),
              "inline pushes, then sprq_sonic_build");
    bench_add(run_engine, start(&engine, &shown, SPRQ_TIER_BEST),
              "engine metasprites, through a sprite list");
    bench_compare(1, "push, build and pack %d objects, %s", objects,
                  shots > 1 ? "moving" : "one frame repeated");
    free(shown.sonic_objects);
    free(shown.plain_objects);
    free(shown.levels);
}

typedef struct crowd {
    sprq_sat_desc desc;
    sprq_sprite sprites[96], picked[96];
    sprq_flicker *flicker;
    uint8_t table[SPRQ_SAT_MAX_SIZE];
} crowd;

static void run_pack(void *context) {
    crowd *c = context;
    bench_check(sprq_sat_pack(&c->desc, c->sprites, 96, SPRQ_BUFFER(c->table), NULL, &bench_error));
}

static void run_unpack(void *context) {
    crowd *c = context;
    size_t count;
    bench_check(
        sprq_sat_unpack(&c->desc, SPRQ_BYTES(c->table), c->picked, 96, &count, &bench_error));
}

static void run_flicker(void *context) {
    crowd *c = context;
    size_t kept;
    memcpy(c->picked, c->sprites, sizeof c->sprites);
    bench_check(sprq_flicker_schedule(c->flicker, c->picked, 96, &kept, &bench_error));
}

static void run_report(void *context) {
    crowd *c = context;
    sprq_budget budget;
    bench_check(sprq_budget_report(&c->desc, c->sprites, 96, &budget, &bench_error));
    sprq_budget_free(&budget);
}

static void compare_list_operations(uint64_t *seed, sprq_system system, int side) {
    crowd c = {.desc = {sizeof c.desc, .system = system}};
    for (uint32_t i = 0; i < 96; i++)
        c.sprites[i] = (sprq_sprite){random_between(seed, 0, 240), random_between(seed, 1, 120),
                                     side, side, .object = i};
    bench_check(sprq_flicker_create(&c.desc, 96, &c.flicker, &bench_error));
    bench_add(run_pack, &c, "pack");
    bench_add(run_unpack, &c, "unpack");
    bench_add(run_flicker, &c, "flicker schedule");
    bench_add(run_report, &c, "budget report");
    bench_compare(1, "a crowded list of 96 sprites, %s", sprq_system_name(system));
    sprq_flicker_destroy(c.flicker);
}

BENCH_GROUP(sprites) {
    uint64_t seed = 1;
    make_mappings(&seed);
    compare(45, SHOTS);
    compare(45, 1);
    compare(MOST_OBJECTS, SHOTS);
    compare(MOST_OBJECTS, 1);
    compare_list_operations(&seed, SPRQ_SYSTEM_NES, 8);
    compare_list_operations(&seed, SPRQ_SYSTEM_MD, 24);
}

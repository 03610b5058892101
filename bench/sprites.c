/* From objects to a Mega Drive sprite table: push, build and pack. */
#include "harness.h"
#include "sonic_baseline.h"
#include "sprite_baselines.h"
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
    sprq_tier tier;
    sprq_sonic *sonic;
    baseline_level queue[8];
    baseline_numbers numbers[8];
    uint8_t table[SPRQ_SAT_MAX_SIZE];
    sprq_sprite sprites[4 * MOST_OBJECTS];
} player;

static player tiers[SPRQ_TIER_COUNT];
static sprq_piece pieces[4 * FRAMES];
static sprq_frame frames[FRAMES];
static const sprq_mappings engine_mappings = {frames, FRAMES, pieces, SPRQI_COUNT(pieces)};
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

static void run_plain_engine(void *context) {
    player *playing = context;
    const film *shown = playing->film;
    const sprq_object *objects = shown->plain_objects + next_shot(playing);
    for (int i = 0, count = shown->objects; i < count; i++)
        baseline_push(&playing->numbers[shown->levels[i]], i);
    size_t count = baseline_list(playing->numbers, objects, &engine_mappings,
                                 (sprq_camera){playing->camera_x, 500, 320, 224}, playing->sprites);
    baseline_pack(SPRQ_SYSTEM_MD, playing->sprites, count, playing->table);
}

static size_t list_sprites(player *playing) {
    const film *shown = playing->film;
    sprq_queue *queue = sprq_sonic_queue(playing->sonic);
    const sprq_object *objects = shown->plain_objects + next_shot(playing);
    size_t count;
    bench_check(sprq_queue_push_all(queue, SPRQ_PRIORITY_LEVEL, shown->levels, shown->objects, 0,
                                    &bench_error));
    bench_check(sprq_sprites_build(queue, objects, shown->objects, &engine_mappings,
                                   (sprq_camera){playing->camera_x, 500, 320, 224},
                                   playing->sprites, SPRQI_COUNT(playing->sprites), &count,
                                   &bench_error));
    return count;
}

static void run_listing(void *context) {
    list_sprites(context);
}

static void run_engine(void *context) {
    player *playing = context;
    sprq_sat_desc md = {sizeof md, .system = SPRQ_SYSTEM_MD, .tier = playing->tier};
    size_t count = list_sprites(playing);
    bench_check(sprq_sat_pack(&md, playing->sprites, count, SPRQ_BUFFER(playing->table), NULL,
                              &bench_error));
}

static player *start(player *playing, const film *shown, sprq_tier tier) {
    sprq_sonic_destroy(playing->sonic);
    *playing = (player){.film = shown, .tier = tier};
    sprq_sonic_desc desc = {sizeof desc, SPRQ_SONIC_S2, tier, .mappings = SPRQ_BYTES(rom)};
    bench_check(sprq_sonic_create(&desc, &playing->sonic, &bench_error));
    return playing;
}

static void check_same_tables(void (*run_theirs)(void *), player *baseline,
                              void (*run_ours)(void *), player *ours) {
    for (int shot = 0; shot < ours->film->shots; shot++) {
        run_theirs(baseline);
        run_ours(ours);
        if (memcmp(baseline->table, ours->table, SPRQ_SONIC_TABLE_SIZE) != 0) {
            fprintf(stderr, "sprq-bench: the baseline builds a different table\n");
            exit(EXIT_FAILURE);
        }
    }
}

/* Adds a way for each tier, once it is seen to build what its baseline does. */
static void add_tiers(const film *shown, void (*run_theirs)(void *), void (*run_ours)(void *),
                      const char *name) {
    static player checker;
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++) {
        if (!sprq_tier_available(tier))
            continue;
        check_same_tables(run_theirs, start(&checker, shown, tier), run_ours,
                          start(&tiers[tier], shown, tier));
        bench_add(run_ours, &tiers[tier], "%s, %s", name, sprq_tier_name(tier));
    }
}

static void compare(int objects, int shots) {
    static player baseline, other;
    const char *motion = shots > 1 ? "moving" : "one frame repeated";
    film shown = make_film(objects, shots, objects);
    check_same_tables(run_baseline, start(&baseline, &shown, SPRQ_TIER_BEST), run_one_by_one,
                      start(&other, &shown, SPRQ_TIER_BEST));
    bench_add(run_baseline, &baseline, "straightforward C");
    add_tiers(&shown, run_baseline, run_batched, "sprq_sonic_build_all");
    bench_add(run_one_by_one, &other, "inline pushes, then sprq_sonic_build");
    bench_compare(1, "push, build and pack %d objects, %s", objects, motion);

    bench_add(run_plain_engine, &other, "straightforward C");
    add_tiers(&shown, run_plain_engine, run_engine, "sprq_sprites_build and sprq_sat_pack");
    bench_add(run_baseline, &baseline, "Sonic 2's routine, which keeps no list");
    bench_compare(1, "push, list and pack %d metasprites, %s", objects, motion);

    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++)
        if (sprq_tier_available(tier))
            bench_add(run_listing, &tiers[tier], "%s", sprq_tier_name(tier));
    bench_compare(1, "push and list %d metasprites by tier, %s", objects, motion);
    free(shown.sonic_objects);
    free(shown.plain_objects);
    free(shown.levels);
}

BENCH_GROUP(sprites) {
    uint64_t seed = 1;
    make_mappings(&seed);
    compare(45, SHOTS);
    compare(45, 1);
    compare(MOST_OBJECTS, SHOTS);
    compare(MOST_OBJECTS, 1);
}

/* What is done with a list of sprites: packing, unpacking, flicker and the budget report. */
#include "harness.h"
#include "sprite_baselines.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = SPRQ_SAT_MAX_SPRITES, SHOTS = 64 };

/* The shots are played in turn, so that the processor cannot learn the branches of one. */
static struct {
    sprq_sat_desc desc;
    sprq_sat_info info;
    sprq_flicker *flicker;
    size_t count, tick;
    sprq_sprite shots[SHOTS][MOST];
    uint8_t tables[SHOTS][SPRQ_SAT_MAX_SIZE];
} film;

/* Where each way leaves its result. */
static struct output {
    size_t count;
    uint8_t table[SPRQ_SAT_MAX_SIZE];
    sprq_sprite sprites[MOST];
    sprq_drop drops[MOST * 32];
} ours, theirs;

/* Sprites drift within the top `lines` of the screen. One in `hidden` is off it. */
static void make_film(sprq_system system, size_t count, int lines, size_t hidden) {
    static const int sides[SPRQ_SYSTEM_COUNT][2] = {{8, 8},   {8, 8},  {8, 8},   {8, 8},   {8, 8},
                                                    {16, 32}, {8, 16}, {16, 32}, {16, 32}, {8, 16}};
    uint64_t seed = count;
    film.desc = (sprq_sat_desc){sizeof film.desc, .system = system};
    film.count = count;
    bench_check(sprq_sat_describe(&film.desc, &film.info, &bench_error));
    bool plain = system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG;
    for (uint32_t i = 0; i < count; i++) {
        int side = sides[system][random_next(&seed) % 2], speed = random_between(&seed, -2, 2);
        int x = random_between(&seed, 0, 999), y = random_between(&seed, 200, 999);
        for (int shot = 0; shot < SHOTS; shot++)
            film.shots[shot][i] =
                (sprq_sprite){(x + shot) % (film.info.width - side) +
                                  ((i + shot / 8) % hidden == hidden - 1 ? 400 : 0),
                              1 + (y + speed * shot) % (lines - side),
                              side,
                              side,
                              8 * (i % 32),
                              plain ? 0 : x % 4,
                              plain ? 0 : i % 2,
                              .object = i / 2};
    }
    for (int shot = 0; shot < SHOTS; shot++)
        baseline_pack(system, film.shots[shot], count, film.tables[shot]);
}

static size_t next_shot(void) {
    return film.tick++ % SHOTS;
}

static void plain_pack(void *unused) {
    (void)unused;
    baseline_pack(film.desc.system, film.shots[next_shot()], film.count, theirs.table);
}

static void pack_by(const sprq_sat_desc *desc) {
    bench_check(sprq_sat_pack(desc, film.shots[next_shot()], film.count, SPRQ_BUFFER(ours.table),
                              NULL, &bench_error));
}

static void library_pack(void *unused) {
    (void)unused;
    pack_by(&film.desc);
}

static void tier_pack(void *desc) {
    pack_by(desc);
}

static void plain_unpack(void *unused) {
    (void)unused;
    theirs.count = baseline_unpack(film.desc.system, film.tables[next_shot()], theirs.sprites);
}

static void library_unpack(void *unused) {
    (void)unused;
    const uint8_t *table = film.tables[next_shot()];
    bench_check(sprq_sat_unpack(&film.desc, (sprq_bytes){table, SPRQ_SAT_MAX_SIZE}, ours.sprites,
                                MOST, &ours.count, &bench_error));
}

static void plain_flicker(void *unused) {
    (void)unused;
    memcpy(theirs.sprites, film.shots[next_shot()], film.count * sizeof(sprq_sprite));
    theirs.count =
        baseline_flicker(&film.info, (film.tick - 1) * 7 % film.count, theirs.sprites, film.count);
}

static void library_flicker(void *unused) {
    (void)unused;
    memcpy(ours.sprites, film.shots[next_shot()], film.count * sizeof(sprq_sprite));
    bench_check(
        sprq_flicker_schedule(film.flicker, ours.sprites, film.count, &ours.count, &bench_error));
}

static void plain_report(void *unused) {
    sprq_line_load lines[240];
    (void)unused;
    theirs.count =
        baseline_report(&film.info, film.shots[next_shot()], film.count, lines, theirs.drops);
}

/* Only the check before timing wants a copy. */
static void library_report(void *copy) {
    sprq_budget budget;
    bench_check(
        sprq_budget_report(&film.desc, film.shots[next_shot()], film.count, &budget, &bench_error));
    ours.count = budget.drop_count;
    if (copy && budget.drop_count > 0)
        memcpy(ours.drops, budget.drops, budget.drop_count * sizeof *budget.drops);
    sprq_budget_free(&budget);
}

static void compare(const char *job, void (*plain)(void *), void (*library)(void *)) {
    memset(&ours, 0, sizeof ours), memset(&theirs, 0, sizeof theirs);
    film.tick = 0, plain(NULL);
    film.tick = 0, library(&ours);
    if (ours.count != theirs.count || memcmp(ours.table, theirs.table, sizeof ours.table) != 0 ||
        memcmp(ours.drops, theirs.drops, sizeof ours.drops) != 0 ||
        memcmp(ours.sprites, theirs.sprites, SPRQI_MIN(ours.count, MOST) * sizeof(sprq_sprite)) !=
            0) {
        fprintf(stderr, "sprq-bench: the baseline differs in: %s\n", job);
        exit(EXIT_FAILURE);
    }
    bench_add(plain, NULL, "hand-written");
    bench_add(library, NULL, "libsprq");
    bench_compare(1, "%s %zu sprites, %s", job, film.count, sprq_system_name(film.desc.system));
}

static void compare_limits(sprq_system system, size_t count, int lines, const char *flicker,
                           const char *report) {
    make_film(system, count, lines, SIZE_MAX);
    bench_check(sprq_flicker_create(&film.desc, count, &film.flicker, &bench_error));
    compare(flicker, plain_flicker, library_flicker);
    compare(report, plain_report, library_report);
    sprq_flicker_destroy(film.flicker);
}

static void compare_packing_tiers(void) {
    sprq_sat_desc descs[SPRQ_TIER_COUNT];
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++) {
        descs[tier] = film.desc;
        descs[tier].tier = tier;
        if (sprq_tier_available(tier))
            bench_add(tier_pack, &descs[tier], "%s", sprq_tier_name(tier));
    }
    bench_compare(1, "pack %zu sprites by tier, %s", film.count,
                  sprq_system_name(film.desc.system));
}

/* The scheduler's worst case: eight levels, and an object comes and another goes in every shot. */
static void compare_changing_flicker(sprq_system system, size_t count, int lines) {
    make_film(system, count, lines, SIZE_MAX);
    for (uint32_t shot = 0; shot < SHOTS; shot++)
        for (size_t i = 0; i < count; i++) {
            film.shots[shot][i].object += shot;
            film.shots[shot][i].level = 8 * i / count;
        }
    bench_check(sprq_flicker_create(&film.desc, count, &film.flicker, &bench_error));
    compare("flicker on a crowded and changing", plain_flicker, library_flicker);
    sprq_flicker_destroy(film.flicker);
}

BENCH_GROUP(sprite_lists) {
    static const size_t counts[SPRQ_SYSTEM_COUNT] = {60, 38, 38, 60, 60, 75, 120, 120, 60, 60};
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        make_film(system, counts[system], 144, 10);
        compare("pack", plain_pack, library_pack);
        compare("unpack", plain_unpack, library_unpack);
        if (system == SPRQ_SYSTEM_NES || system == SPRQ_SYSTEM_MD)
            compare_packing_tiers();
    }
    compare_limits(SPRQ_SYSTEM_NES, 60, 224, "flicker on a calm", "report on a calm");
    compare_limits(SPRQ_SYSTEM_NES, 60, 64, "flicker on a crowded", "report on a crowded");
    compare_limits(SPRQ_SYSTEM_MD, 75, 224, "flicker on a calm", "report on a calm");
    compare_limits(SPRQ_SYSTEM_MD, 75, 128, "flicker on a crowded", "report on a crowded");
    compare_changing_flicker(SPRQ_SYSTEM_NES, 60, 64);
    compare_changing_flicker(SPRQ_SYSTEM_MD, 75, 128);
}

/* What modding costs a host: tracking each byte, matching each transfer, polling each frame, and
 * reloading what was edited. */
#include "sprq/io/mod.h"
#include "harness.h"
#include "sprq/io/png.h"
#include "support/files.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { SIZE = SPRQ_TILE_MODS_CHR_SIZE, TILE = 16, FEW = 10, MANY = 10000, LARGE_PACK = 2000 };

static uint8_t chr[SIZE], art[SIZE], prg[0x4000];

typedef struct upload {
    sprq_tile_mods *mods;
    int length;
} upload;

static void store_untracked(void *unused) {
    (void)unused;
    for (int at = 0; at < SIZE; at++)
        ((volatile uint8_t *)chr)[at] = art[at];
}

static void upload_by_byte(void *context) {
    const upload job = *(upload *)context;
    for (int start = 0; start < SIZE; start += job.length) {
        sprq_tile_mods_seek(job.mods, start, 0);
        for (int at = start; at < start + job.length; at++)
            sprq_tile_mods_write(job.mods, at, art[at], 0);
    }
    sprq_tile_mods_flush(job.mods);
}

static void upload_in_batches(void *context) {
    const upload job = *(upload *)context;
    for (int start = 0; start < SIZE; start += job.length) {
        sprq_tile_mods_seek(job.mods, start, 0);
        sprq_tile_mods_write_bytes(job.mods, start, (sprq_bytes){art + start, job.length}, 0);
    }
    sprq_tile_mods_flush(job.mods);
}

/* Whatever the count, the last ten entries fit ten of the game's tiles, and the others none. */
static sprq_tile_mods *track_with(int count) {
    static sprq_tile_override entries[MANY];
    sprq_tile_mods *mods;
    sprq_tile_mods_desc desc = {.struct_size = sizeof desc, .chr = SPRQ_BUFFER(chr)};
    for (int i = 0; i < count; i++) {
        int address = i * TILE % SIZE;
        uint32_t crc = (uint32_t)crc32(i < count - FEW ? i + 1 : 0, art + address, TILE);
        entries[i] = (sprq_tile_override){address, TILE, crc, {art, TILE}};
    }
    bench_check(sprq_tile_mods_create(&desc, &mods, &bench_error));
    bench_check(sprq_tile_mods_set(mods, entries, count, &bench_error));
    return mods;
}

static void time_tracking_and_matching(void) {
    upload few = {track_with(FEW), TILE}, many = {track_with(MANY), TILE};
    for (int length = TILE; length <= 4096; length *= 16) {
        upload job = {few.mods, length};
        bench_add(store_untracked, NULL, "untracked store");
        bench_add(upload_by_byte, &job, "sprq, a call a byte");
        bench_add(upload_in_batches, &job, "sprq, a call a transfer");
        bench_compare(SIZE, "a byte of CHR RAM, in transfers of %d", length);
    }
    bench_add(upload_in_batches, &few, "%d overrides", FEW);
    bench_add(upload_in_batches, &many, "%d overrides", MANY);
    bench_compare((double)SIZE / TILE, "tracking and matching a transfer of one tile");
    sprq_tile_mods_destroy(few.mods);
    sprq_tile_mods_destroy(many.mods);
}

static void write_script(int count, int version) {
    FILE *script = fopen(scratch_path("text.json"), "w");
    if (!script)
        abort();
    for (int i = 0; i < count; i++)
        fprintf(
            script,
            "%s{\"bank\": 0, \"addr\": \"%X\", \"encoding\": \"ASCII\", \"replacement\": \"%d\", "
            "\"allow_longer\": true}",
            i ? "," : "[", 0x8000 + 2 * i, version);
    fputs("]", script);
    fclose(script);
}

static sprq_mods *load_pack_of(int count) {
    const sprq_image picture = {SPRQ_BUFFER(art), 128, 8, .format = SPRQ_PIXEL_INDEX8};
    FILE *manifest = fopen(scratch_path("manifest.json"), "w");
    if (!manifest)
        abort();
    for (int i = 0; i < count; i++) {
        fprintf(manifest, "%s{\"crc\": %d, \"file\": \"%d.png\"}", i ? "," : "{\"overrides\": [", i,
                i);
        bench_check(sprq_png_save(scratch_path("%d.png", i), &picture, &bench_error));
    }
    fputs("]}", manifest);
    fclose(manifest);
    sprq_mods *mods;
    sprq_mods_desc desc = {sizeof desc, SPRQ_BUFFER(chr), SPRQ_BUFFER(prg),
                           .tiles = scratch_path("."), .text_overrides = scratch_path("text.json")};
    write_script(count, 0);
    sleep(3); /* files saved a moment ago are read once more, which is not the steady state */
    bench_check(sprq_mods_create(&desc, &mods, &bench_error));
    bench_check(sprq_mods_load(mods, &bench_error));
    return mods;
}

static void run_a_second(void *mods) {
    for (int frame = 0; frame < 60; frame++)
        sprq_mods_poll(mods);
}

/* A modder who saves one file again and again, each time just after the host has looked. */
typedef struct editor {
    sprq_mods *mods;
    int count, version;
} editor;

/* Polls until `shown` changes, without a frame's wait between polls. Returns the frames. */
static int wait_for(const editor *user, const uint8_t *shown) {
    int frames = 0;
    for (uint8_t before = *shown; *shown == before; sprq_mods_poll(user->mods))
        if (++frames > 600)
            abort();
    return frames;
}

static int edit_picture(editor *user) {
    uint8_t pixels[64] = {chr[0] & 0x80 ? 0 : 0xFF};
    const sprq_image tile = {SPRQ_BUFFER(pixels), 8, 8, .format = SPRQ_PIXEL_INDEX8};
    bench_check(sprq_png_save(scratch_path("0.png"), &tile, &bench_error));
    return wait_for(user, chr);
}

static int edit_text(editor *user) {
    write_script(user->count, user->version ^= 1);
    return wait_for(user, prg);
}

static void time_picture(void *user) {
    edit_picture(user);
}

static void time_text(void *user) {
    edit_text(user);
}

/* The delay that a player sees is that many frames, and this time. */
static void time_hot_reload(editor user) {
    sprq_tile_mods_write_bytes(sprq_mods_tiles(user.mods), 0, (sprq_bytes){art, TILE}, 0);
    sprq_tile_mods_flush(sprq_mods_tiles(user.mods));
    edit_picture(&user);
    bench_add(time_picture, &user, "sprq");
    bench_compare(1, "saving 1 of %d pictures until it shows, besides %d frames", user.count,
                  edit_picture(&user));
    bench_add(time_text, &user, "sprq");
    bench_compare(1, "saving %d strings until they show, besides %d frames", user.count,
                  edit_text(&user));
}

BENCH_GROUP(mod) {
    uint64_t seed = 1;
    random_fill(&seed, art, sizeof art);
    time_tracking_and_matching();
    for (int count = FEW; count <= LARGE_PACK; count *= LARGE_PACK / FEW) {
        sprq_mods *mods = load_pack_of(count);
        bench_add(run_a_second, mods, "sprq");
        bench_compare(60, "a frame of polling %d unchanged files", count);
        time_hot_reload((editor){mods, count, 0});
        sprq_mods_destroy(mods);
    }
}

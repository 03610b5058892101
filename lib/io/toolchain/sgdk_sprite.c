/* SGDK's SpriteDefinition: animations of frames, each with the tiles of its sprites in order. */
#include "base/bytes.h"
#include "io/asset/animations.h"
#include "io/toolchain/toolchains.h"

#include <stdio.h>

enum { TILE_SIZE = 32, FILLS_FRAME = -127 };

typedef struct sprite_job {
    sprqi_writer *writer;
    sprqi_builder *source;
    const sprq_mappings *mappings;
    sprqi_numbering tilesets;
    sprqi_numbering frames; /* each is a frame of the sheet and its timer */
    int most_tiles;
} sprite_job;

/* The symbol of the `number`th of a kind, which only the source file knows. */
static sprqi_symbol name_local(sprite_job *job, const char *kind, size_t number, bool is_new) {
    char name[48];
    snprintf(name, sizeof name, "%s%zu", kind, number);
    return (is_new ? sprqi_writer_define : sprqi_writer_symbol)(job->writer, NULL, name);
}

static void define_tileset(sprite_job *job, size_t number, sprq_bytes tiles) {
    char name[48];
    snprintf(name, sizeof name, "tiles%zu", number);
    sprqi_write_array(
        job->writer,
        (sprqi_part){.role = SPRQI_ROLE_TILES, .name = name, .content = tiles, .unit = 4});
    sprqi_builder_printf(job->source, "\nstatic const TileSet %s = {%d, %zu, (u32 *)%s};\n",
                         name_local(job, "tileset", number, true).text,
                         tiles.size ? sprqi_sgdk_compression(job->writer, SPRQI_ROLE_TILES) : 0,
                         tiles.size / TILE_SIZE, name_local(job, "tiles", number, false).text);
}

static size_t find_tileset(sprite_job *job, int frame) {
    const sprq_sheet *sheet = job->writer->asset.sheet;
    const sprq_dplc *dplc = sprq_sheet_dplc(sheet);
    const uint8_t *stored = sprq_sheet_tiles(sheet).data;
    sprqi_builder tiles = {0};
    for (uint32_t i = 0; i < dplc->frames[frame].count; i++) {
        sprq_tile_run run = dplc->runs[dplc->frames[frame].first + i];
        sprqi_builder_append(&tiles, stored + (size_t)run.first * TILE_SIZE,
                             (size_t)run.count * TILE_SIZE);
    }
    if (tiles.failed)
        sprqi_writer_check(job->writer, SPRQI_NO_MEMORY(job->writer->error));
    job->most_tiles = SPRQI_MAX(job->most_tiles, (int)(tiles.size / TILE_SIZE));
    size_t known = job->tilesets.count;
    size_t number =
        sprqi_number_item(job->writer, &job->tilesets, sprqi_bytes(tiles.data, tiles.size));
    if (number == known)
        define_tileset(job, number, sprqi_bytes(tiles.data, tiles.size));
    sprqi_free(tiles.data);
    return number;
}

static void define_frame(sprite_job *job, size_t number, int frame, int timer) {
    const sprqi_asset *asset = &job->writer->asset;
    sprq_frame share = job->mappings->frames[frame];
    const sprq_piece *pieces = job->mappings->pieces;
    bool fills = share.count == 1 && pieces[share.first].width == asset->width &&
                 pieces[share.first].height == asset->height;
    sprqi_symbol tileset = name_local(job, "tileset", find_tileset(job, frame), false);
    sprqi_builder_printf(job->source,
                         "\nstatic const AnimationFrame %s = {%d, %d, (TileSet *)&%s, NULL, {",
                         name_local(job, "frame", number, true).text,
                         fills ? FILLS_FRAME : (int)share.count, timer, tileset.text);
    for (uint32_t i = share.first; i < share.first + share.count; i++) {
        int x = pieces[i].x + asset->cut.pivot_x, across = pieces[i].width / 8;
        int y = pieces[i].y + asset->cut.pivot_y, down = pieces[i].height / 8;
        sprqi_builder_printf(job->source, "\n    {%d, %d, %d, %d, %d, %d},", y,
                             asset->height - y - 8 * down, (across - 1) * 4 + down - 1, x,
                             asset->width - x - 8 * across, across * down);
    }
    sprqi_builder_printf(job->source, "\n}};\n");
}

static size_t find_frame(sprite_job *job, int frame, int timer) {
    int key[] = {frame, timer};
    size_t known = job->frames.count;
    size_t number = sprqi_number_item(job->writer, &job->frames, sprqi_bytes(key, sizeof key));
    if (number == known)
        define_frame(job, number, frame, timer);
    return number;
}

/* A timer is a byte, so a long step becomes several. An animation that does not loop goes back to
 * its last frame. */
static void define_animation(sprite_job *job, int number) {
    sprq_animation animation;
    sprq_sheet_get_animation(job->writer->asset.sheet, number, &animation, NULL);
    size_t frames[UINT8_MAX], count = 0;
    long long behind = 0;
    for (size_t i = 0; i < animation.step_count; i++) {
        long long ticks = sprqi_ticks(animation.steps[i].duration, &behind);
        do {
            if (count == SPRQI_COUNT(frames)) {
                SPRQI_WRITER_FAIL(job->writer, SPRQ_ERROR_DATA,
                                  "animation %d has more than the 255 frames that sgdk allows",
                                  number);
                return;
            }
            int timer = (int)SPRQI_MIN(ticks, UINT8_MAX);
            frames[count++] = find_frame(job, animation.steps[i].frame, timer);
            ticks -= timer;
        } while (ticks > 0);
    }
    sprqi_symbol list = name_local(job, "frames", (size_t)number, true);
    sprqi_builder_printf(job->source, "\nstatic const AnimationFrame *const %s[] = {", list.text);
    for (size_t i = 0; i < count; i++)
        sprqi_builder_printf(job->source, "\n    &%s,",
                             name_local(job, "frame", frames[i], false).text);
    sprqi_builder_printf(job->source,
                         "\n};\n\nstatic const Animation %s = {%zu, %zu, (AnimationFrame **)%s};\n",
                         name_local(job, "animation", (size_t)number, true).text, count,
                         animation.loops || count == 0 ? 0 : count - 1, list.text);
}

void sprqi_sgdk_write_sprite(sprqi_writer *writer, sprqi_part frames) {
    (void)frames;
    const sprqi_asset *asset = &writer->asset;
    sprite_job job = {.writer = writer,
                      .source = &writer->texts[SPRQI_SOURCE],
                      .mappings = sprq_sheet_mappings(asset->sheet)};
    for (int i = 0; i < asset->cut.animations && writer->status == SPRQ_OK; i++)
        define_animation(&job, i);
    sprqi_symbol list = sprqi_writer_define(writer, NULL, "animations");
    sprqi_builder_printf(job.source, "\nstatic const Animation *const %s[] = {", list.text);
    for (int i = 0; i < asset->cut.animations; i++)
        sprqi_builder_printf(job.source, "\n    &%s,",
                             name_local(&job, "animation", (size_t)i, false).text);
    sprqi_builder_printf(job.source, "\n};\n");
    sprqi_write_definition(writer, "SpriteDefinition", NULL, NULL, 0);
    sprqi_builder_printf(job.source,
                         "%d, %d, (Palette *)&%s_palette, %d, (Animation **)%s, %d, %d};\n",
                         asset->width, asset->height, writer->stem.text, asset->cut.animations,
                         list.text, job.most_tiles, asset->cut.sprites);
    sprqi_numbering_release(&job.tilesets);
    sprqi_numbering_release(&job.frames);
}

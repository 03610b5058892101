/* The stage's colours: as set, and as cycles and changes down the screen show them. */
#include "stage/stage.h"

void sprqi_stage_forget_colours(sprq_stage *stage) {
    for (int i = 0; i < stage->desc.workers; i++)
        stage->workers[i].colour_count = 0;
}

/* A callback may set a few colours on every line, so workers load only those again. */
void sprqi_stage_colours_changed(sprq_stage *stage, int first, int count) {
    if (stage->cycles.count > 0 || stage->line_colours.count > 0)
        sprqi_stage_forget_colours(stage);
    for (int i = 0; i < stage->desc.workers; i++) {
        sprqi_worker *worker = &stage->workers[i];
        worker->stale_first = worker->stale_end ? SPRQI_MIN(worker->stale_first, first) : first;
        worker->stale_end = SPRQI_MAX(worker->stale_end, first + count);
    }
}

static sprq_status stage_check_colour_range(int first, long long count, sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("first", first, 0, SPRQ_STAGE_MAX_COLOURS - 1, error));
    return sprqi_check_range("the count of colours", count, 0, SPRQ_STAGE_MAX_COLOURS - first,
                             error);
}

static sprq_status stage_check_colour_bytes(sprq_bytes colours, size_t least, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("colours", colours.data, colours.size, least, error));
    if (colours.size % sizeof(sprq_rgba) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "colours has %zu bytes, but a colour is 4: R, G, B and A", colours.size);
    return SPRQ_OK;
}

sprq_status sprq_stage_set_colours(sprq_stage *stage, int first, sprq_bytes colours,
                                   sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    size_t count = colours.size / sizeof(sprq_rgba);
    SPRQI_TRY(stage_check_colour_bytes(colours, 0, error));
    SPRQI_TRY(stage_check_colour_range(first, (long long)count, error));
    if (stage->pending)
        sprqi_stage_before_colours(stage, first, count);
    if (count > 0)
        memcpy(stage->colours + first, colours.data, colours.size);
    sprqi_stage_colours_changed(stage, first, (int)count);
    stage->colours_set = SPRQI_MAX(stage->colours_set, first + (int)count);
    if (first < stage->desc.palette_size)
        sprqi_stage_share_own_palettes(stage);
    return SPRQ_OK;
}

static sprq_rgba stage_blend_colour(sprq_rgba front, sprq_rgba back, sprq_blend blend,
                                    const uint8_t *table, unsigned amount) {
    back.r = sprqi_mix(sprqi_combine(blend, table, front.r, back.r), back.r, amount);
    back.g = sprqi_mix(sprqi_combine(blend, table, front.g, back.g), back.g, amount);
    back.b = sprqi_mix(sprqi_combine(blend, table, front.b, back.b), back.b, amount);
    return back;
}

sprq_status sprq_stage_blend_colours(sprq_stage *stage, int first, int count, sprq_bytes colours,
                                     sprq_blend blend, int amount, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(stage_check_colour_bytes(colours, sizeof(sprq_rgba), error));
    SPRQI_TRY(stage_check_colour_range(first, count, error));
    SPRQI_TRY(sprqi_check_range("blend", blend, 0, SPRQ_BLEND_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_range("amount", amount, 0, 255, error));
    const sprq_rgba *front = (const sprq_rgba *)colours.data;
    sprq_rgba *back = stage->colours + first;
    for (int i = 0; i < count; i++)
        back[i] = stage_blend_colour(front[i % (colours.size / sizeof *front)], back[i], blend,
                                     stage->blend_table.items, amount);
    sprqi_stage_colours_changed(stage, first, count);
    return SPRQ_OK;
}

static sprq_status stage_check_cycle(const sprq_stage_cycle *cycle, sprq_error *error) {
    SPRQI_TRY(stage_check_colour_range(cycle->first, cycle->count, error));
    return sprqi_check_range("duration", cycle->duration, 1, UINT32_MAX, error);
}

sprq_status sprq_stage_set_cycles(sprq_stage *stage, const sprq_stage_cycle *cycles, size_t count,
                                  sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_check_size("cycles", cycles, count, 0, error));
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(sprqi_error_at(error, stage_check_cycle(&cycles[i], error), "cycle %zu", i));
    sprqi_stage_forget_colours(stage);
    return SPRQI_LIST_COPY(stage->cycles, cycles, count, error);
}

sprq_status sprq_stage_set_line_colours(sprq_stage *stage, const sprq_stage_line_colour *changes,
                                        size_t count, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_check_size("changes", changes, count, 0, error));
    for (size_t i = 0; i < count; i++) {
        sprq_status status =
            sprqi_check_range("number", changes[i].number, 0, SPRQ_STAGE_MAX_COLOURS - 1, error);
        if (i > 0 && changes[i].line < changes[i - 1].line)
            status =
                SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "line %d is out of order, after line %d",
                           changes[i].line, changes[i - 1].line);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "change %zu", i);
    }
    sprqi_stage_forget_colours(stage);
    return SPRQI_LIST_COPY(stage->line_colours, changes, count, error);
}

sprq_status sprq_stage_set_blend_table(sprq_stage *stage, sprq_bytes table, sprq_error *error) {
    enum { SIZE = 256 * 256 };
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, SIZE, error));
    sprqi_stage_forget_colours(stage); /* and the blends made of them */
    return SPRQI_LIST_COPY(stage->blend_table, table.data, SIZE, error);
}

static void stage_load_cycle(const sprq_stage *stage, const sprq_stage_cycle *cycle, int count,
                             sprqi_painter *painter) {
    const sprq_rgba *ring = stage->colours + cycle->first;
    int64_t direction = cycle->backward ? 1 : -1, steps = stage->time / cycle->duration;
    uint64_t elapsed = cycle->smooth ? stage->time % cycle->duration : 0;
    unsigned amount = (unsigned)(elapsed * 255 / cycle->duration);
    for (int i = 0; i < cycle->count && cycle->first + i < count; i++) {
        int64_t now = sprqi_wrap(i + direction * steps, cycle->count);
        sprq_rgba shown = stage_blend_colour(ring[sprqi_wrap(now + direction, cycle->count)],
                                             ring[now], SPRQ_BLEND_MIX, NULL, amount);
        /* Only the backdrop has an alpha, and it stays there. */
        shown.a = ring[i].a;
        sprqi_paint_set_colours(painter, cycle->first + i, &shown, 1);
    }
}

int sprqi_stage_load_colours(const sprq_stage *stage, sprqi_worker *worker,
                             sprq_pixel_format format, int count, int line) {
    sprqi_painter *painter = worker->painter;
    const sprq_stage_line_colour *changes = stage->line_colours.items;
    size_t done = worker->line_colours_done;
    int next =
        stage->pending ? sprqi_stage_replay_colours(stage->pending, line) : stage->desc.height;
    if (count != worker->colour_count || format != painter->format ||
        (done > 0 && changes[done - 1].line > line)) {
        sprqi_paint_use(painter, format,
                        sprqi_stage_place_own_palettes(stage, count, painter->own_bases));
        sprqi_stage_load_own_palettes(stage, painter);
        sprqi_paint_set_colours(painter, 0, stage->colours, count);
        for (size_t i = 0; i < stage->cycles.count; i++)
            stage_load_cycle(stage, &stage->cycles.items[i], count, painter);
        done = 0;
    } else if (worker->stale_end > 0) {
        sprqi_paint_set_colours(painter, worker->stale_first, stage->colours + worker->stale_first,
                                SPRQI_MIN(worker->stale_end, count) - worker->stale_first);
    }
    for (; done < stage->line_colours.count && changes[done].line <= line; done++)
        if (changes[done].number < count)
            sprqi_paint_set_colours(painter, changes[done].number, &changes[done].colour, 1);
    worker->colour_count = count;
    worker->stale_end = 0;
    worker->line_colours_done = done;
    return done < stage->line_colours.count ? SPRQI_MIN(changes[done].line, next) : next;
}

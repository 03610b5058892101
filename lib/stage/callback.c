/* Drawing with a callback before each line.
 *
 * A band costs far less than its lines would one by one, so lines wait until something changes.
 * Scrolls and colours, the usual raster effects, need not end the wait: their old values are noted,
 * and played back as the band is drawn. */
#include "stage/stage.h"

static void callback_swap_colour(sprq_stage *stage, sprq_stage_line_colour *change) {
    sprq_rgba held = stage->colours[change->number];
    stage->colours[change->number] = change->colour;
    change->colour = held;
}

int sprqi_stage_replay_colours(sprqi_pending *pending, int line) {
    for (; pending->changes_applied < pending->change_count; pending->changes_applied++) {
        sprq_stage_line_colour *change = &pending->changes[pending->changes_applied];
        if (change->line > line)
            return change->line;
        callback_swap_colour(pending->stage, change);
        sprqi_stage_colours_changed(pending->stage, change->number, 1);
    }
    return pending->stage->desc.height;
}

static void callback_attach(sprq_stage *stage, sprqi_scroll_history *history) {
    sprqi_stage_layer *layer = &stage->layers.items[history->layer];
    int64_t x, y;
    sprqi_stage_scroll(stage, layer, &x, &y);
    for (int line = 0; line < history->lines; line++) {
        history->scrolls[SPRQ_TABLE_LINE_X][line] -= x;
        history->scrolls[SPRQ_TABLE_LINE_Y][line] -= y;
    }
    layer->history = history;
    layer->history_top = stage->pending->top;
}

void sprqi_stage_draw_pending(sprq_stage *stage) {
    sprqi_pending *pending = stage->pending;
    if (pending->top == pending->bottom)
        return;
    for (size_t i = pending->change_count; i > 0; i--)
        callback_swap_colour(stage, &pending->changes[i - 1]);
    for (size_t i = 0; i < pending->history_count; i++)
        callback_attach(stage, &pending->histories[i]);
    if (pending->status == SPRQ_OK)
        pending->status = sprqi_stage_draw_rows(stage, stage->workers, pending->image, pending->top,
                                                pending->bottom, pending->error);
    sprqi_stage_replay_colours(pending, pending->bottom);
    for (size_t i = 0; i < pending->history_count; i++)
        stage->layers.items[pending->histories[i].layer].history = NULL;
    pending->history_count = pending->change_count = pending->changes_applied = 0;
    pending->top = pending->bottom;
}

/* Says whether lines are waiting, but not yet a whole band of them. */
static bool callback_can_wait(const sprq_stage *stage) {
    int lines = stage->pending->bottom - stage->pending->top;
    return lines > 0 && lines < SPRQI_MIN(stage->workers->painter->most_rows, SPRQI_HISTORY_LINES);
}

void sprqi_stage_before_scroll(sprq_stage *stage, int layer) {
    sprqi_pending *pending = stage->pending;
    const sprqi_stage_layer *moved = &stage->layers.items[layer];
    size_t i = 0;
    while (i < pending->history_count && pending->histories[i].layer != layer)
        i++;
    /* A history acts as a line table, which objects ignore and a mosaic reads once a block. */
    if (!callback_can_wait(stage) || i == SPRQI_COUNT(pending->histories) ||
        moved->objects.count > 0 || moved->settings.mosaic_height > 1) {
        sprqi_stage_draw_pending(stage);
        return;
    }
    sprqi_scroll_history *history = &pending->histories[i];
    if (i == pending->history_count) {
        pending->history_count++;
        history->layer = layer;
        history->lines = 0;
    }
    int64_t x, y;
    sprqi_stage_scroll(stage, moved, &x, &y);
    for (; history->lines < pending->bottom - pending->top; history->lines++) {
        history->scrolls[SPRQ_TABLE_LINE_X][history->lines] = x;
        history->scrolls[SPRQ_TABLE_LINE_Y][history->lines] = y;
    }
}

void sprqi_stage_before_camera(sprq_stage *stage) {
    if (stage->sprites_in_world)
        sprqi_stage_draw_pending(stage);
    for (size_t i = 0; i < stage->layers.count; i++) {
        const sprq_stage_layer *settings = &stage->layers.items[i].settings;
        if (settings->parallax_x != 0 || settings->parallax_y != 0)
            sprqi_stage_before_scroll(stage, (int)i);
    }
}

void sprqi_stage_before_colours(sprq_stage *stage, int first, size_t count) {
    sprqi_pending *pending = stage->pending;
    if (!callback_can_wait(stage) ||
        count > SPRQI_COUNT(pending->changes) - pending->change_count) {
        sprqi_stage_draw_pending(stage);
        return;
    }
    for (int number = first; number < first + (int)count; number++) {
        sprq_stage_line_colour change = {
            .line = pending->bottom, .number = number, .colour = stage->colours[number]};
        pending->changes[pending->change_count++] = change;
    }
}

sprq_status sprq_stage_draw_lines(sprq_stage *stage, const sprq_image *image,
                                  sprq_stage_callback callback, void *user, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_target(stage, image, error));
    SPRQI_REQUIRE(callback, error);
    const sprq_image target = *image;
    sprqi_pending pending;
    pending.stage = stage;
    pending.image = &target;
    pending.top = pending.bottom = target.top;
    pending.status = SPRQ_OK;
    pending.error = error;
    pending.history_count = pending.change_count = pending.changes_applied = 0;
    stage->pending = &pending;
    for (; pending.bottom < target.top + target.height && pending.status == SPRQ_OK;
         pending.bottom++)
        callback(stage, pending.bottom, user);
    sprqi_stage_draw_pending(stage);
    stage->pending = NULL;
    return pending.status;
}

/* Improves a cover by local search. Each try takes a few neighbouring pieces away, covers the gap
 * at random, and is kept if it is no worse. The first pass relieves the busiest lines, and the
 * second saves sprites and tiles. */
#include "asset/sheet/cover.h"

enum {
    /* Tries for each piece that needs new tiles. Rows and columns of one shape leave the search
       little to find. */
    REFINE_TRIES = 300,
    REFINE_ONE_SHAPE_TRIES = 4,
    REFINE_LINE_TRIES = 4,
    REFINE_OVERLAY_FACTOR = 16, /* they leave more where palettes lie over each other */
    REFINE_RESCUE_TRIES = 4000, /* while the cover breaks a limit */
    REFINE_MOST_TAKEN = 4
};

typedef struct refine_state {
    sprqi_cover_job *job;
    uint64_t seed;
    int factor;  /* for the tries that rows and columns leave few of */
    int taken_y; /* of a piece that was just taken away */
    sprqi_cover trial;
} refine_state;

static int refine_random(refine_state *state, int bound) {
    /* Knuth's linear congruential generator, so that every machine cuts alike. */
    state->seed = state->seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((state->seed >> 32) * (uint64_t)bound >> 32);
}

/* Finds the first uncovered pixel in reading order, or the last, among the rows of a box. */
static bool refine_find_uncovered(const sprqi_figure *figure, sprqi_box gap, bool last, int *x,
                                  int *y) {
    size_t first = SPRQI_MAX(gap.top, figure->box.top) * figure->stride;
    size_t end = SPRQI_MAX(SPRQI_MIN(gap.bottom, figure->box.bottom), 0) * figure->stride;
    for (size_t i = first; i < end; i++) {
        size_t at = last ? end - 1 - (i - first) : i;
        uint64_t word = figure->uncovered[at];
        if (word == 0)
            continue;
        *x = (int)(at % figure->stride) * 64 +
             (last ? sprqi_highest_bit(word) : sprqi_lowest_bit(word));
        *y = (int)(at / figure->stride);
        return true;
    }
    return false;
}

/* Moves a piece to a place where it covers the pixel (x, y) with no new tiles, if there is one. */
static bool refine_pick_stored(refine_state *state, int x, int y, sprqi_cover_piece *piece) {
    const sprqi_figure *figure = &state->job->figure;
    int left = SPRQI_MAX(x + 1 - piece->width, 0), first = refine_random(state, piece->height);
    for (int i = 0; i < piece->height; i++) {
        piece->y = (int16_t)(y - (first + i) % piece->height);
        uint64_t places = sprqi_figure_stored(figure, *piece, left, x);
        if (places) {
            piece->x = (int16_t)(left + (refine_random(state, 2) ? sprqi_highest_bit(places)
                                                                 : sprqi_lowest_bit(places)));
            return true;
        }
    }
    return false;
}

/* A piece that covers the uncovered pixel (x, y), which is at the top or the bottom of those left.
 */
static sprqi_cover_piece refine_pick_piece(refine_state *state, int x, int y, bool upward) {
    const sprqi_cover_job *job = state->job;
    const sprqi_figure *figure = &job->figure;
    int shapes = job->rules.shape_count;
    bool any_shape = job->aims.fewest_tiles || refine_random(state, 3) == 0;
    sprqi_cover_piece piece =
        job->rules.shapes[any_shape ? refine_random(state, shapes) : shapes - 1];
    do
        piece.palette = figure->palettes[refine_random(state, figure->palette_count)];
    while (!sprqi_figure_bits(figure, figure->shown_by[piece.palette], x, y, 1));
    if (figure->has_stored && refine_random(state, 2) && refine_pick_stored(state, x, y, &piece))
        return piece;
    /* In the rows of a piece that has gone, it crowds no line more than that did. */
    bool same_rows =
        state->taken_y <= y && y < state->taken_y + piece.height && refine_random(state, 3) == 0;
    piece.y = (int16_t)(same_rows ? state->taken_y : upward ? y + 1 - piece.height : y);
    /* It reaches as far left as is of use, or as far right, or anywhere between. */
    int side = refine_random(state, 3);
    int left = x - (side == 0   ? piece.width - 1
                    : side == 1 ? 0
                                : refine_random(state, piece.width));
    piece.x = (int16_t)SPRQI_MAX(left, 0);
    sprqi_box reach = sprqi_figure_reach(figure, piece);
    piece.x = (int16_t)(side == 1 ? SPRQI_MAX(reach.right - piece.width, 0) : reach.left);
    return piece;
}

static int refine_nearest_piece(const sprqi_cover *cover, int x, int y) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < cover->count; i++) {
        const sprqi_cover_piece *piece = &cover->pieces[i];
        int across = piece->x + piece->width / 2 - x, down = piece->y + piece->height / 2 - y;
        if (across * across + down * down < least) {
            nearest = i;
            least = across * across + down * down;
        }
    }
    return nearest;
}

/* Takes away the pieces nearest to a random point of one of them, and returns their box. */
static sprqi_box refine_take_away(refine_state *state) {
    sprqi_figure *figure = &state->job->figure;
    sprqi_cover *cover = &state->trial;
    sprqi_cover_piece chosen = cover->pieces[refine_random(state, cover->count)];
    int x = chosen.x + refine_random(state, chosen.width);
    int y = chosen.y + refine_random(state, chosen.height);
    sprqi_box gap = {.left = x, .top = y, .right = x, .bottom = y};
    sprqi_figure_reset(figure, false);
    for (int more = refine_random(state, REFINE_MOST_TAKEN); more >= 0 && cover->count > 0;
         more--) {
        sprqi_cover_piece *taken = &cover->pieces[refine_nearest_piece(cover, x, y)];
        sprqi_figure_lift(figure, *taken);
        gap.left = SPRQI_MIN(gap.left, taken->x);
        gap.top = SPRQI_MIN(gap.top, taken->y);
        gap.right = SPRQI_MAX(gap.right, taken->x + taken->width);
        gap.bottom = SPRQI_MAX(gap.bottom, taken->y + taken->height);
        state->taken_y = taken->y;
        *taken = cover->pieces[--cover->count];
    }
    for (int i = 0; i < cover->count; i++) {
        sprqi_cover_piece piece = cover->pieces[i];
        if (piece.x < gap.right && piece.x + piece.width > gap.left && piece.y < gap.bottom &&
            piece.y + piece.height > gap.top)
            sprqi_figure_lay(figure, piece);
    }
    return gap;
}

/* Makes the trial a neighbour of a cover. Gives up once its size cost passes the limit. */
static bool refine_try(refine_state *state, const sprqi_cover *cover, int64_t limit) {
    sprqi_cover_job *job = state->job;
    sprqi_cover_copy(&state->trial, cover);
    sprqi_box gap = refine_take_away(state);
    int x, y;
    for (bool upward = refine_random(state, 2);
         refine_find_uncovered(&job->figure, gap, upward, &x, &y);
         upward = refine_random(state, 2)) {
        sprqi_cover_piece piece = refine_pick_piece(state, x, y, upward);
        if (!sprqi_cover_add(job, piece, refine_random(state, 2), upward, &state->trial) ||
            sprqi_cover_size_cost(job, &state->trial) > limit)
            return false;
    }
    return true;
}

static bool refine_may_continue(const refine_state *state, int64_t tries) {
    return tries % 1024 != 1023 || sprqi_progress_step(state->job->progress, 0, 1);
}

/* Lowers the cover's line cost if it can, and otherwise leaves it alone. */
static void refine_lines(refine_state *state, sprqi_cover *cover) {
    sprqi_cover_job *job = state->job;
    const sprqi_cover_rules *rules = &job->rules;
    int least = sprqi_figure_widest_row(&job->figure, rules->shapes[rules->shape_count - 1].width);
    sprqi_cover_lines lines = sprqi_cover_measure(job, cover);
    sprqi_cover current;
    sprqi_cover_copy(&current, cover);
    int64_t pieces = (int64_t)cover->count * rules->effort;
    bool hopeless = least > rules->line_sprites || cover->count > 2 * rules->sprites;
    for (int64_t i = 0; !hopeless && refine_may_continue(state, i); i++) {
        if (lines.excess > 0 ? i >= REFINE_RESCUE_TRIES * pieces
                             : i >= REFINE_LINE_TRIES * pieces * state->factor ||
                                   lines.sprites <= SPRQI_MAX(least, job->aims.line_sprites))
            return;
        if (!refine_try(state, &current, INT64_MAX))
            continue;
        sprqi_cover_lines tried = sprqi_cover_measure(job, &state->trial);
        int64_t gain = sprqi_cover_line_cost(job, lines) - sprqi_cover_line_cost(job, tried);
        if (gain < 0 || (gain == 0 && tried.excess == 0 && tried.busiest > lines.busiest))
            continue;
        sprqi_cover_copy(&current, &state->trial);
        lines = tried;
        if (gain > 0)
            sprqi_cover_copy(cover, &current);
    }
}

static int refine_count_new(const sprqi_cover *cover) {
    int count = 0;
    for (int i = 0; i < cover->count; i++)
        count += !cover->pieces[i].stored;
    return count;
}

static void refine_size(refine_state *state, sprqi_cover *cover) {
    sprqi_cover_job *job = state->job;
    sprqi_box box = job->figure.box;
    bool one_shape = job->rules.shape_count == 1;
    int squares = (box.right - box.left + 15) / 16 * ((box.bottom - box.top + 15) / 16);
    int pieces = SPRQI_MAX(refine_count_new(cover),
                           job->aims.fewest_tiles && !one_shape ? SPRQI_MIN(squares, 64) : 0);
    int64_t tries = (int64_t)(one_shape ? REFINE_ONE_SHAPE_TRIES * state->factor : REFINE_TRIES) *
                    pieces * job->rules.effort;
    int64_t line_cost = sprqi_cover_line_cost(job, sprqi_cover_measure(job, cover));
    int64_t size_cost = sprqi_cover_size_cost(job, cover);
    for (int64_t i = 0; i < tries && refine_may_continue(state, i); i++) {
        /* With shapes to choose from, the second aim is left out at first, to let it wander. */
        int64_t slack = i < tries / 2 && !one_shape ? UINT32_MAX : 0;
        if (!refine_try(state, cover, size_cost | slack))
            continue;
        int64_t tried = sprqi_cover_line_cost(job, sprqi_cover_measure(job, &state->trial));
        if (tried <= line_cost) {
            sprqi_cover_copy(cover, &state->trial);
            line_cost = tried;
            size_cost = sprqi_cover_size_cost(job, cover);
        }
    }
}

void sprqi_cover_refine(sprqi_cover_job *job, sprqi_cover *cover) {
    if (cover->count == 1 && (!job->aims.fewest_tiles || job->rules.shape_count == 1))
        return;
    refine_state state;
    state.job = job;
    state.factor = job->figure.palette_count > 1 ? REFINE_OVERLAY_FACTOR : 1;
    state.seed = 1;
    state.taken_y = 0;
    refine_lines(&state, cover);
    refine_size(&state, cover);
}

/* Starts from a grid, and then again and again takes a few neighbouring pieces away and covers the
 * gap at random, keeping whatever is no worse. */
#include "asset/sheet/cover.h"

#include "base/bytes.h"

enum { COVER_TRIES_A_PIECE = 300, COVER_MOST_TAKEN = 4, COVER_RANK = 1 << 16 };

static int cover_random(uint64_t *seed, int bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 32) * (uint64_t)bound >> 32);
}

/* The 64 bits of a row from column x on. */
SPRQI_INLINE uint64_t cover_window(const uint64_t *row, unsigned x) {
    return row[x / 64] >> x % 64 | row[x / 64 + 1] << 1 << (63 - x % 64);
}

/* The columns of a piece in which it would cover bare pixels, and the first and last such row. */
static uint64_t cover_survey(const sprqi_cover_job *job, sprqi_cover_piece piece, int *top,
                             int *bottom) {
    uint64_t columns = 0, within = UINT64_MAX >> (64 - piece.width);
    for (int y = piece.y; y < SPRQI_MIN(piece.y + piece.height, job->height); y++) {
        uint64_t row =
            cover_window(job->bare + y * job->stride, (unsigned)piece.x) & within &
            cover_window(job->shown_by[piece.palette] + y * job->stride, (unsigned)piece.x);
        *top = columns ? *top : y;
        *bottom = row ? y : *bottom;
        columns |= row;
    }
    return columns;
}

static void cover_lay(sprqi_cover_job *job, sprqi_cover_piece piece) {
    uint64_t within = UINT64_MAX >> (64 - piece.width);
    unsigned shift = (unsigned)piece.x % 64;
    uint64_t first = within << shift, second = within >> 1 >> (63 - shift);
    const uint64_t *shown = job->shown_by[piece.palette];
    size_t stride = job->stride, end = SPRQI_MIN(piece.y + piece.height, job->height) * stride;
    for (size_t at = piece.y * stride + (unsigned)piece.x / 64; at < end; at += stride) {
        job->bare[at] &= ~(first & shown[at]);
        job->bare[at + 1] &= ~(second & shown[at + 1]);
    }
}

/* Moves a piece's edge so that it lies within the figure, as far as it can. */
static int16_t cover_clamp(int edge, int size, int figure_size) {
    return (int16_t)SPRQI_MAX(SPRQI_MIN(edge, figure_size - size), 0);
}

/* Lays the smallest shape that covers what this piece would, if anything. It has its spare room on
 * the right and at the bottom, unless told otherwise. */
static bool cover_add(sprqi_cover_job *job, sprqi_cover_piece piece, bool leftward, bool upward,
                      sprqi_cover *cover) {
    int top = 0, bottom = 0;
    uint64_t columns = cover_survey(job, piece, &top, &bottom);
    if (columns == 0 || cover->count == SPRQI_COVER_PIECES)
        return columns == 0;
    int left = piece.x + sprqi_lowest_bit(columns), right = piece.x + sprqi_highest_bit(columns);
    const sprqi_cover_piece *shape = job->shapes;
    while (shape->width <= right - left || shape->height <= bottom - top)
        shape++;
    piece.width = shape->width;
    piece.height = shape->height;
    piece.x = cover_clamp(leftward ? right + 1 - piece.width : left, piece.width, job->width);
    piece.y = cover_clamp(upward ? bottom + 1 - piece.height : top, piece.height, job->height);
    cover_lay(job, piece);
    cover->pieces[cover->count++] = piece;
    return true;
}

/* Finds the first bare pixel in reading order, or the last. */
static bool cover_find_bare(const sprqi_cover_job *job, bool last, int *x, int *y) {
    size_t words = job->height * job->stride;
    for (size_t i = 0; i < words; i++) {
        size_t at = last ? words - 1 - i : i;
        if (job->bare[at] == 0)
            continue;
        *x = (int)(at % job->stride) * 64 +
             (last ? sprqi_highest_bit(job->bare[at]) : sprqi_lowest_bit(job->bare[at]));
        *y = (int)(at / job->stride);
        return true;
    }
    return false;
}

/* A piece that covers the bare pixel (x, y), which is at the top or the bottom of those left. */
static sprqi_cover_piece cover_pick_piece(const sprqi_cover_job *job, int x, int y, bool upward,
                                          uint64_t *seed) {
    bool any_shape = job->fewest_tiles || cover_random(seed, 3) == 0;
    sprqi_cover_piece piece =
        job->shapes[any_shape ? cover_random(seed, job->shape_count) : job->shape_count - 1];
    do
        piece.palette = (uint8_t)cover_random(seed, job->palette_count);
    while (!(cover_window(job->shown_by[piece.palette] + y * job->stride, (unsigned)x) & 1));
    piece.y = cover_clamp(upward ? y + 1 - piece.height : y, piece.height, job->height);
    /* It reaches as far left as is of use, or as far right, or anywhere between. */
    int side = cover_random(seed, 3);
    piece.x = cover_clamp(x - (side == 0   ? piece.width - 1
                               : side == 1 ? 0
                                           : cover_random(seed, piece.width)),
                          piece.width, job->width);
    int top = 0, bottom = 0;
    uint64_t columns = cover_survey(job, piece, &top, &bottom);
    int edge = side == 1 ? sprqi_highest_bit(columns) + 1 - piece.width : sprqi_lowest_bit(columns);
    piece.x = cover_clamp(piece.x + edge, piece.width, job->width);
    return piece;
}

/* Fitting the sprite table comes before either aim. The second aim is left out at first, so that
 * the search can wander. */
static int64_t cover_cost(const sprqi_cover_job *job, const sprqi_cover *cover, bool both_aims) {
    int tiles = 0;
    for (int i = 0; i < cover->count; i++)
        tiles += cover->pieces[i].width * cover->pieces[i].height / 64;
    int first = job->fewest_tiles ? tiles : cover->count;
    int second = job->fewest_tiles ? cover->count : tiles;
    int64_t excess = SPRQI_MAX(cover->count - job->most_pieces, 0);
    return (excess * COVER_RANK + first) * COVER_RANK + (both_aims ? second : 0);
}

/* Takes away the pieces nearest to a random point of one of them, and leaves their pixels bare. */
static void cover_take_away(sprqi_cover_job *job, sprqi_cover *cover, uint64_t *seed) {
    sprqi_cover_piece chosen = cover->pieces[cover_random(seed, cover->count)];
    int x = chosen.x + cover_random(seed, chosen.width);
    int y = chosen.y + cover_random(seed, chosen.height);
    for (int taken = cover_random(seed, COVER_MOST_TAKEN); taken >= 0 && cover->count > 0;
         taken--) {
        int nearest = 0, least = INT32_MAX;
        for (int i = 0; i < cover->count; i++) {
            const sprqi_cover_piece *piece = &cover->pieces[i];
            int across = piece->x + piece->width / 2 - x, down = piece->y + piece->height / 2 - y;
            if (across * across + down * down < least) {
                nearest = i;
                least = across * across + down * down;
            }
        }
        cover->pieces[nearest] = cover->pieces[--cover->count];
    }
    memcpy(job->bare, job->whole, job->height * job->stride * sizeof *job->bare);
    for (int i = 0; i < cover->count; i++)
        cover_lay(job, cover->pieces[i]);
}

static void cover_copy(sprqi_cover *to, const sprqi_cover *from) {
    to->count = from->count;
    memcpy(to->pieces, from->pieces, from->count * sizeof *from->pieces);
}

static void cover_try(sprqi_cover_job *job, bool both_aims, uint64_t *seed, sprqi_cover *best) {
    sprqi_cover trial;
    cover_copy(&trial, best);
    cover_take_away(job, &trial, seed);
    int64_t limit = cover_cost(job, best, both_aims);
    int x, y;
    for (bool upward = cover_random(seed, 2); cover_find_bare(job, upward, &x, &y);
         upward = cover_random(seed, 2)) {
        sprqi_cover_piece piece = cover_pick_piece(job, x, y, upward, seed);
        if (!cover_add(job, piece, cover_random(seed, 2), upward, &trial) ||
            cover_cost(job, &trial, both_aims) > limit)
            return;
    }
    cover_copy(best, &trial);
}

static void cover_make_masks(sprqi_cover_job *job, const uint8_t *pixels, const uint16_t *holders) {
    size_t size = job->height * job->stride * sizeof(uint64_t);
    memset(job->whole, 0, size);
    for (int palette = 0; palette < job->palette_count; palette++)
        memset(job->shown_by[palette], 0, size);
    for (int y = 0; y < job->height; y++)
        for (int x = 0; x < job->width; x++)
            for (unsigned rest = holders[*pixels++]; rest; rest &= rest - 1) {
                job->shown_by[sprqi_lowest_bit(rest)][y * job->stride + x / 64] |= (uint64_t)1
                                                                                   << x % 64;
                job->whole[y * job->stride + x / 64] |= (uint64_t)1 << x % 64;
            }
    memcpy(job->bare, job->whole, size);
}

bool sprqi_cover_find(sprqi_cover_job *job, const uint8_t *pixels, int width, int height,
                      const uint16_t *holders, sprqi_cover *cover) {
    job->width = width;
    job->height = height;
    job->stride = (size_t)(width + 63) / 64 + 1;
    cover_make_masks(job, pixels, holders);
    cover->count = 0;
    sprqi_cover_piece piece = job->shapes[job->shape_count - 1];
    for (piece.palette = 0; piece.palette < job->palette_count; piece.palette++)
        for (piece.y = 0; piece.y < height; piece.y = (int16_t)(piece.y + piece.height))
            for (piece.x = 0; piece.x < width; piece.x = (int16_t)(piece.x + piece.width))
                if (!cover_add(job, piece, false, false, cover))
                    return false;
    if (cover->count == 1 && !job->fewest_tiles)
        return true;
    int pieces = job->fewest_tiles ? SPRQI_MIN((width + 15) / 16 * ((height + 15) / 16), 64) : 0;
    int tries = COVER_TRIES_A_PIECE * SPRQI_MAX(pieces, cover->count) * job->effort;
    uint64_t seed = 1;
    for (int i = 0; i < tries; i++)
        cover_try(job, i >= tries / 2, &seed, cover);
    return true;
}

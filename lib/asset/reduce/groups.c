#include "asset/reduce/groups.h"

#include "base/memory.h"

enum {
    GROUPS_MOST_LANES = 16,
    GROUPS_ERROR_SHIFT = 5,
    GROUPS_WORST_ERROR = SPRQI_COLOUR_DISTANCE(255, 255, 255) >> GROUPS_ERROR_SHIFT
};

static bool groups_sum_colours(const sprqi_grouping *grouping) {
    return grouping->job->palette_size > GROUPS_MOST_LANES;
}

static void groups_fill_row(const sprqi_grouping *grouping, const sprq_rgba *palette, int entry,
                            int32_t *row) {
    sprq_rgba colour = palette[entry];
    if (groups_sum_colours(grouping)) {
        int opaque = colour.a != 0;
        row[0] = opaque * colour.r, row[1] = opaque * colour.g, row[2] = opaque * colour.b;
        row[3] = opaque * 255;
        return;
    }
    for (int other = 0; other < grouping->lanes; other++) {
        uint32_t distance = sprqi_colour_distance(colour, palette[other]) >> GROUPS_ERROR_SHIFT;
        row[other] = colour.a && palette[other].a ? (int32_t)SPRQI_MAX(distance, 1)
                                                  : (int32_t)GROUPS_WORST_ERROR;
    }
    row[entry] = 0;
}

sprq_status sprqi_grouping_open(sprqi_grouping *grouping, const sprqi_merge_job *job,
                                sprq_error *error) {
    int count = job->tile_count + 1, entries = job->palette_count * job->palette_size;
    grouping->job = job;
    grouping->pixels = job->width * job->height;
    grouping->lanes = groups_sum_colours(grouping) ? 4 : job->palette_size;
    size_t table_size = (size_t)grouping->pixels * grouping->lanes;
    grouping->groups = SPRQI_NEW(sprqi_group, count);
    grouping->tables = SPRQI_NEW(int32_t, table_size *count);
    grouping->tiles = SPRQI_NEW(uint8_t, (size_t)grouping->pixels *count);
    grouping->errors = SPRQI_NEW(int32_t, (size_t)entries * grouping->lanes);
    grouping->flipped = SPRQI_NEW(uint16_t, (size_t)grouping->pixels *SPRQI_FLIPS);
    if (!grouping->groups || !grouping->tables || !grouping->tiles || !grouping->errors ||
        !grouping->flipped)
        return SPRQI_NO_MEMORY(error);
    for (int i = 0; i < count; i++) {
        grouping->groups[i].table = grouping->tables + i * table_size;
        grouping->groups[i].tile = grouping->tiles + (size_t)i * grouping->pixels;
        grouping->groups[i].parent = i;
    }
    for (int i = 0; i < entries; i++)
        groups_fill_row(grouping, job->colours + (i - i % job->palette_size), i % job->palette_size,
                        grouping->errors + i * grouping->lanes);
    for (int i = 0; i < grouping->pixels * SPRQI_FLIPS; i++) {
        int flips = i / grouping->pixels, x = i % job->width, y = i / job->width % job->height;
        grouping->flipped[i] =
            (uint16_t)((flips & SPRQI_FLIP_Y ? job->height - 1 - y : y) * job->width +
                       (flips & SPRQI_FLIP_X ? job->width - 1 - x : x));
    }
    return SPRQ_OK;
}

void sprqi_grouping_close(sprqi_grouping *grouping) {
    sprqi_free(grouping->groups);
    sprqi_free(grouping->tables);
    sprqi_free(grouping->tiles);
    sprqi_free(grouping->errors);
    sprqi_free(grouping->flipped);
}

/* The functions named _as take constants, so that compilers turn their loops into vectors. */
SPRQI_INLINE int64_t groups_least_errors_as(const sprqi_grouping *grouping, const int32_t *table,
                                            const int32_t *other, int flips, int sign, int lanes) {
    const uint16_t *from = grouping->flipped + flips * grouping->pixels;
    int64_t sum = 0;
    for (int pixel = 0; pixel < grouping->pixels; pixel++, table += lanes) {
        const int32_t *added = other + from[pixel] * lanes;
        int32_t least = INT32_MAX;
        for (int i = 0; i < lanes; i++) {
            int32_t both = table[i] + sign * added[i];
            least = SPRQI_MIN(least, both);
        }
        sum += least;
    }
    return sum;
}

/* The squared error about the mean colour, less the sum of squares, which no grouping changes. */
static int64_t groups_spread(const sprqi_grouping *grouping, const int32_t *table,
                             const int32_t *other, int flips, int sign, int32_t weight) {
    const uint16_t *from = grouping->flipped + flips * grouping->pixels;
    int64_t sum = 0;
    for (int first = 0; weight > 0 && first < grouping->pixels; first += 64) {
        int64_t squares = 0;
        for (int pixel = first; pixel < first + 64; pixel++, table += 4) {
            const int32_t *added = other + from[pixel] * 4;
            int64_t red = table[0] + sign * added[0], green = table[1] + sign * added[1];
            int64_t blue = table[2] + sign * added[2], alpha = table[3] + sign * added[3];
            squares += SPRQI_COLOUR_DISTANCE(red, green, blue) + 9 * alpha * alpha;
        }
        sum -= squares / weight;
    }
    return sum;
}

int64_t sprqi_group_error_with(const sprqi_grouping *grouping, const sprqi_group *group,
                               const sprqi_group *other, int flips, int sign) {
    const int32_t *table = group->table, *added = other->table;
    if (groups_sum_colours(grouping))
        return groups_spread(grouping, table, added, flips, sign,
                             group->weight + sign * other->weight);
    if (sign != 1)
        return groups_least_errors_as(grouping, table, added, flips, sign, grouping->lanes);
    return grouping->lanes == 4 ? groups_least_errors_as(grouping, table, added, flips, 1, 4)
                                : groups_least_errors_as(grouping, table, added, flips, 1, 16);
}

void sprqi_group_add(const sprqi_grouping *grouping, sprqi_group *group, const sprqi_group *other,
                     int flips, int sign) {
    const uint16_t *from = grouping->flipped + flips * grouping->pixels;
    int lanes = grouping->lanes;
    if (group->weight == 0) {
        memset(group->table, 0, sizeof(int32_t) * grouping->pixels * lanes);
        group->palette = other->palette;
    }
    group->error = sprqi_group_error_with(grouping, group, other, flips, sign);
    for (int pixel = 0; pixel < grouping->pixels; pixel++)
        for (int i = 0; i < lanes; i++)
            group->table[pixel * lanes + i] += sign * other->table[from[pixel] * lanes + i];
    group->weight += sign * other->weight;
    group->version++;
}

void sprqi_group_set(const sprqi_grouping *grouping, sprqi_group *group, int cell) {
    const sprqi_merge_job *job = grouping->job;
    const uint8_t *pixels = job->pixels + (size_t)cell * grouping->pixels;
    int lanes = grouping->lanes;
    int32_t weight = group->weight = job->cells[cell].weight, *table = group->table;
    group->palette = job->cells[cell].palette;
    const int32_t *rows = grouping->errors + group->palette * job->palette_size * lanes;
    for (int pixel = 0; pixel < grouping->pixels; pixel++, table += lanes)
        for (int first = 0; first < lanes; first += 4) {
            int32_t four[4];
            for (int i = 0; i < 4; i++)
                four[i] = weight * rows[pixels[pixel] * lanes + first + i];
            memcpy(table + first, four, sizeof four);
        }
    group->error =
        groups_sum_colours(grouping) ? sprqi_group_error_with(grouping, group, group, 0, 0) : 0;
    group->version++;
}

static int groups_best_entry(const int32_t *errors, int lanes) {
    int64_t best = INT64_MAX;
    for (int i = 0; i < lanes; i++) {
        int64_t ranked = (int64_t)errors[i] * GROUPS_MOST_LANES + i;
        best = SPRQI_MIN(best, ranked);
    }
    return (int)(best % GROUPS_MOST_LANES);
}

static sprq_rgba groups_mean_colour(const int32_t *sums, int32_t weight) {
    int32_t opaque = sums[3] / 255;
    sprq_rgba mean = {0, 0, 0, 0};
    if (2 * opaque >= weight) {
        mean.r = (uint8_t)((sums[0] + opaque / 2) / opaque);
        mean.g = (uint8_t)((sums[1] + opaque / 2) / opaque);
        mean.b = (uint8_t)((sums[2] + opaque / 2) / opaque);
        mean.a = 255;
    }
    return mean;
}

static int groups_nearest_entry(const sprqi_merge_job *job, sprq_rgba colour) {
    uint32_t best = UINT32_MAX << 8; /* entry 0 */
    for (int i = 0; colour.a != 0 && i < job->palette_size; i++) {
        uint32_t ranked = sprqi_colour_distance(colour, job->colours[i]) << 8 | (uint32_t)i;
        best = job->colours[i].a != 0 ? SPRQI_MIN(best, ranked) : best;
    }
    return (int)(best & 255);
}

void sprqi_group_tile(const sprqi_grouping *grouping, const sprqi_group *group, uint8_t *tile) {
    for (int pixel = 0; pixel < grouping->pixels; pixel++) {
        const int32_t *sums = group->table + pixel * grouping->lanes;
        tile[pixel] = (uint8_t)(groups_sum_colours(grouping)
                                    ? groups_nearest_entry(grouping->job,
                                                           groups_mean_colour(sums, group->weight))
                                    : groups_best_entry(sums, grouping->lanes));
    }
}

void sprqi_group_colours(const sprqi_grouping *grouping, sprqi_group *group, int palette,
                         sprq_rgba *colours) {
    const sprq_rgba *entries = grouping->job->colours + palette * grouping->job->palette_size;
    bool means = groups_sum_colours(grouping);
    if (!means && group->tile_version != group->version)
        sprqi_group_tile(grouping, group, group->tile);
    group->tile_version = group->version;
    for (int pixel = 0; pixel < grouping->pixels; pixel++)
        colours[pixel] = means ? groups_mean_colour(group->table + 4 * pixel, group->weight)
                               : entries[group->tile[pixel]];
}

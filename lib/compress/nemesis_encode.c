/* Choosing Nemesis's code table, and writing tiles with it.
 *
 * The table and the runs depend on each other: a table entry costs two bytes and some of the space
 * of codes, so a rare run is better escaped, or split into runs that have codes. With a price on
 * that space, each pixel value can choose its codes by itself. The space is then shared out exactly
 * among the runs that those choices use. */
#include "compress/nemesis.h"

#include "compress/bits.h"
#include "compress/formats.h"

enum {
    NEMESIS_PIXELS = 16,
    NEMESIS_LONGEST_COUNTED = 2 * NEMESIS_LONGEST_RUN, /* longer stretches first lose whole runs */
    NEMESIS_ENTRY_BITS = 16,
    NEMESIS_SELECT_BITS = 8,
    NEMESIS_SPACE = NEMESIS_ESCAPE /* in 8-bit codes */
};

/* How many stretches of one pixel value there are of each length. */
typedef uint32_t nemesis_counts[NEMESIS_LONGEST_COUNTED + 1];

/* The bits of one pixel value's runs, by length; NEMESIS_ESCAPE_BITS for those without a code. */
typedef uint8_t nemesis_lengths[NEMESIS_LONGEST_RUN + 1];

typedef struct nemesis_table {
    nemesis_lengths bits[NEMESIS_PIXELS];
    uint64_t total; /* the bits of the table and the tiles */
} nemesis_table;

/* Hands out the input as stretches of one pixel value. */
typedef struct nemesis_reader {
    const uint8_t *rows;
    size_t at, end; /* in pixels */
} nemesis_reader;

/* `rows` has eight bytes to spare. Returns the stretch's length. */
SPRQI_INLINE size_t nemesis_next_stretch(nemesis_reader *reader, unsigned *pixel) {
    uint64_t pixels = sprqi_load_be64(reader->rows + reader->at / 2) << reader->at % 2 * 4;
    *pixel = (unsigned)(pixels >> 60);
    uint64_t others = pixels ^ *pixel * UINT64_C(0x1111111111111111);
    size_t length = (size_t)(63 - sprqi_highest_bit(others | 1)) / 4;
    length = SPRQI_MIN(length, reader->end - reader->at);
    if (length == 15) /* it may go on, so leave enough of it to split well */
        length = NEMESIS_LONGEST_RUN;
    reader->at += length;
    return length;
}

/* Finds the first run of the cheapest way to write each stretch. Returns the bits of them all. */
static uint64_t nemesis_split(const nemesis_counts counts, const nemesis_lengths bits,
                              uint8_t *first_run) {
    unsigned fewest[NEMESIS_LONGEST_COUNTED + 1] = {0};
    uint64_t total = 0;
    for (unsigned length = 1; length <= counts[0]; length++) {
        unsigned best = UINT32_MAX; /* the bits, above the run */
        for (unsigned run = 1; run <= SPRQI_MIN(length, (unsigned)NEMESIS_LONGEST_RUN); run++)
            best = SPRQI_MIN(best, (fewest[length - run] + bits[run]) << 4 | run);
        fewest[length] = best >> 4;
        first_run[length] = best & 15;
        total += (uint64_t)counts[length] * fewest[length];
    }
    return total;
}

static unsigned nemesis_space(unsigned bits) {
    return bits <= NEMESIS_LONGEST_CODE ? 1U << (NEMESIS_LONGEST_CODE - bits) : 0;
}

/* The bits that one pixel value takes, with `price` for each 256th of the space that it uses. */
static uint64_t nemesis_cost(const nemesis_counts counts, const nemesis_lengths bits,
                             uint64_t price) {
    uint8_t first_run[NEMESIS_LONGEST_COUNTED + 1];
    uint64_t table = 0;
    for (int run = 1; run <= NEMESIS_LONGEST_RUN; run++)
        if (bits[run] != NEMESIS_ESCAPE_BITS)
            table += NEMESIS_ENTRY_BITS + price * nemesis_space(bits[run]) / 16;
    return nemesis_split(counts, bits, first_run) + table + (table ? NEMESIS_SELECT_BITS : 0);
}

/* Changes one code at a time, for as long as that lowers the cost. The codes may grow by `spare`
 * space, and what is then spare is returned. */
static int nemesis_improve(const nemesis_counts counts, nemesis_lengths bits, uint64_t price,
                           int spare) {
    uint64_t least = nemesis_cost(counts, bits, price);
    for (uint64_t before = UINT64_MAX; least < before;) {
        before = least;
        for (unsigned run = SPRQI_MIN(counts[0], (unsigned)NEMESIS_LONGEST_RUN); run > 0; run--) {
            const unsigned now = bits[run];
            const unsigned changes[] = {now - 1, now + 1, NEMESIS_ESCAPE_BITS},
                           new_codes[] = {8, 6, 4};
            for (size_t i = 0; i < SPRQI_COUNT(changes); i++) {
                unsigned kept = bits[run],
                         tried = now == NEMESIS_ESCAPE_BITS ? new_codes[i] : changes[i];
                int growth = (int)nemesis_space(tried) - (int)nemesis_space(kept);
                if (tried == 0 || tried == NEMESIS_LONGEST_CODE + 1 || growth > spare)
                    continue;
                bits[run] = (uint8_t)tried;
                uint64_t cost = nemesis_cost(counts, bits, price);
                if (cost < least) {
                    least = cost;
                    spare -= growth;
                } else {
                    bits[run] = (uint8_t)kept;
                }
            }
        }
    }
    return spare;
}

/* How often each run is written when stretches are split for these codes. */
static void nemesis_count_runs(const nemesis_counts counts, const nemesis_lengths bits,
                               uint32_t *uses) {
    uint8_t first_run[NEMESIS_LONGEST_COUNTED + 1];
    nemesis_split(counts, bits, first_run);
    for (unsigned length = 1; length <= counts[0]; length++)
        for (unsigned rest = length; rest > 0; rest -= first_run[rest])
            uses[first_run[rest]] += counts[length];
}

/* Row n + 1 has the most bits that codes for the first n + 1 runs can save, in each amount of
 * space. Every row starts with impossible amounts, so that one loop of a fixed length serves all
 * codes. */
typedef struct nemesis_knapsack {
    int32_t saved[NEMESIS_PIXELS * NEMESIS_LONGEST_RUN + 1][128 + 256];
    uint8_t *bits[NEMESIS_PIXELS * NEMESIS_LONGEST_RUN];
    int32_t uses[NEMESIS_PIXELS * NEMESIS_LONGEST_RUN];
} nemesis_knapsack;

static int32_t nemesis_saving(int32_t uses, unsigned bits) {
    return uses * (int32_t)(NEMESIS_ESCAPE_BITS - bits) - NEMESIS_ENTRY_BITS;
}

static void nemesis_fill_row(int32_t *row, const int32_t *above, int32_t uses) {
    int32_t best[256];
    memcpy(best, above + 128, sizeof best);
    for (unsigned bits = 1; bits <= NEMESIS_LONGEST_CODE; bits++) {
        const int32_t *without = above + 128 - nemesis_space(bits);
        const int32_t saving = nemesis_saving(uses, bits);
        for (int space = 0; space < 256; space++)
            best[space] = SPRQI_MAX(best[space], without[space] + saving);
    }
    memcpy(row, above, 128 * sizeof *row);
    memcpy(row + 128, best, sizeof best);
}

/* Gives the runs that the table's codes lead to the best codes that fit in the space, and returns
 * what is left of it. */
static int nemesis_share_space(const nemesis_counts *counts, nemesis_table *table,
                               nemesis_knapsack *knapsack) {
    int count = 0, spare = NEMESIS_SPACE;
    for (int space = 0; space < 128 + 256; space++)
        knapsack->saved[0][space] = space < 128 ? INT32_MIN / 2 : 0;
    for (int pixel = 0; pixel < NEMESIS_PIXELS; pixel++) {
        uint32_t uses[NEMESIS_LONGEST_RUN + 1] = {0};
        nemesis_count_runs(counts[pixel], table->bits[pixel], uses);
        for (int run = 1; run <= NEMESIS_LONGEST_RUN; run++) {
            table->bits[pixel][run] = NEMESIS_ESCAPE_BITS;
            if (uses[run] < 2)
                continue;
            knapsack->bits[count] = &table->bits[pixel][run];
            knapsack->uses[count] = (int32_t)uses[run];
            nemesis_fill_row(knapsack->saved[count + 1], knapsack->saved[count],
                             (int32_t)uses[run]);
            count++;
        }
    }
    while (count-- > 0) {
        const unsigned column = 128 + (unsigned)spare;
        const int32_t *above = knapsack->saved[count], saved = knapsack->saved[count + 1][column];
        if (above[column] == saved)
            continue;
        unsigned bits = NEMESIS_LONGEST_CODE;
        while (above[column - nemesis_space(bits)] + nemesis_saving(knapsack->uses[count], bits) !=
               saved)
            bits--;
        *knapsack->bits[count] = (uint8_t)bits;
        spare -= (int)nemesis_space(bits);
    }
    return spare;
}

/* Sharing the space knows nothing of the byte that selects a pixel value, or of other ways to
 * split, so single changes may still gain. */
static void nemesis_settle(const nemesis_counts *counts, nemesis_table *table,
                           nemesis_knapsack *knapsack) {
    int spare = nemesis_share_space(counts, table, knapsack);
    table->total = 0;
    for (int pixel = 0; pixel < NEMESIS_PIXELS; pixel++) {
        spare = nemesis_improve(counts[pixel], table->bits[pixel], 0, spare);
        table->total += nemesis_cost(counts[pixel], table->bits[pixel], 0);
    }
}

/* The input in one of the two modes. */
typedef struct nemesis_mode {
    const uint8_t *rows;
    nemesis_counts counts[NEMESIS_PIXELS]; /* element 0 has the longest stretch */
    size_t stretches;
    nemesis_table table;
} nemesis_mode;

static void nemesis_plan_mode(nemesis_mode *mode, size_t size, nemesis_knapsack *knapsack) {
    nemesis_reader reader = {.rows = mode->rows, .end = 2 * size};
    memset(mode->counts, 0, sizeof mode->counts);
    for (mode->stretches = 0; reader.at < reader.end; mode->stretches++) {
        unsigned pixel;
        size_t length = nemesis_next_stretch(&reader, &pixel);
        mode->counts[pixel][length]++;
    }
    for (int pixel = 0; pixel < NEMESIS_PIXELS; pixel++)
        for (unsigned length = 1; length <= NEMESIS_LONGEST_COUNTED; length++)
            if (mode->counts[pixel][length] > 0)
                mode->counts[pixel][0] = length;
    memset(mode->table.bits, NEMESIS_ESCAPE_BITS, sizeof mode->table.bits);
    nemesis_settle((const nemesis_counts *)mode->counts, &mode->table, knapsack);
}

/* In an ideal code for n runs, a 256th of the space is worth n / (256 ln 2) bits. */
static void nemesis_refine(nemesis_mode *mode, nemesis_knapsack *knapsack) {
    static const unsigned percentages[] = {100, 140, 70, 120, 50};
    const nemesis_counts *counts = (const nemesis_counts *)mode->counts;
    for (size_t i = 0; i < SPRQI_COUNT(percentages); i++) {
        nemesis_table table = mode->table;
        uint64_t price = (uint64_t)mode->stretches * percentages[i] * 16 / 17745;
        for (int pixel = 0; pixel < NEMESIS_PIXELS; pixel++)
            nemesis_improve(counts[pixel], table.bits[pixel], price, 2 * NEMESIS_SPACE);
        nemesis_settle(counts, &table, knapsack);
        if (table.total < mode->table.total)
            mode->table = table;
    }
}

/* Gives out codes from the shortest, upwards from zero, which leaves the escape's space free. */
static void nemesis_assign_codes(const nemesis_table *table,
                                 uint16_t codes[][NEMESIS_LONGEST_RUN + 1]) {
    unsigned space = 0;
    for (unsigned bits = 1; bits <= NEMESIS_ESCAPE_BITS; bits++)
        for (unsigned pixel = 0; pixel < NEMESIS_PIXELS; pixel++)
            for (unsigned run = 1; run <= NEMESIS_LONGEST_RUN; run++) {
                if (table->bits[pixel][run] != bits)
                    continue;
                codes[pixel][run] = (uint16_t)(bits == NEMESIS_ESCAPE_BITS
                                                   ? NEMESIS_ESCAPE << 5 | (run - 1) << 4 | pixel
                                                   : space / nemesis_space(bits));
                space += nemesis_space(bits);
            }
}

static sprq_status nemesis_write(sprqi_compression *job, const nemesis_mode *mode,
                                 unsigned header) {
    const nemesis_table *table = &mode->table;
    uint16_t codes[NEMESIS_PIXELS][NEMESIS_LONGEST_RUN + 1];
    uint8_t first_run[NEMESIS_PIXELS][NEMESIS_LONGEST_COUNTED + 1];
    nemesis_assign_codes(table, codes);
    sprqi_bit_writer writer = {.to = NULL};
    SPRQI_TRY(sprqi_compression_open(job, (size_t)(table->total / 8) + 16, &writer.to));
    sprqi_bits_put(&writer, header, 16);
    for (unsigned pixel = 0; pixel < NEMESIS_PIXELS; pixel++) {
        nemesis_split(mode->counts[pixel], table->bits[pixel], first_run[pixel]);
        for (unsigned run = 1, entries = 0; run <= NEMESIS_LONGEST_RUN; run++) {
            if (table->bits[pixel][run] == NEMESIS_ESCAPE_BITS)
                continue;
            if (entries++ == 0)
                sprqi_bits_put(&writer, NEMESIS_SELECT | pixel, 8);
            sprqi_bits_put(&writer, (run - 1) << 4 | table->bits[pixel][run], 8);
            sprqi_bits_put(&writer, codes[pixel][run], 8);
        }
    }
    sprqi_bits_put(&writer, NEMESIS_TABLE_END, 8);
    for (nemesis_reader reader = {.rows = mode->rows, .end = 2 * job->size};
         reader.at < reader.end;) {
        unsigned pixel;
        for (size_t rest = nemesis_next_stretch(&reader, &pixel), run; rest > 0; rest -= run) {
            run = first_run[pixel][rest];
            sprqi_bits_put(&writer, codes[pixel][run], table->bits[pixel][run]);
        }
    }
    sprqi_compression_close(job, sprqi_bits_end(&writer));
    return SPRQ_OK;
}

sprq_status sprqi_nemesis_encode(sprqi_compression *job) {
    const size_t size = job->size, padded = size + 8;
    nemesis_knapsack *knapsack =
        (nemesis_knapsack *)sprqi_compression_scratch(job, sizeof *knapsack + 2 * padded);
    if (!knapsack)
        return SPRQI_NO_MEMORY(job->error);
    uint8_t *plain_rows = (uint8_t *)(knapsack + 1), *xor_rows = plain_rows + padded;
    memset(plain_rows, 0, 2 * padded);
    memcpy(plain_rows, job->input, size);
    for (size_t at = 0; at < size; at++)
        xor_rows[at] = plain_rows[at] ^ (at >= 4 ? plain_rows[at - 4] : 0);

    nemesis_mode modes[2] = {{.rows = plain_rows}, {.rows = xor_rows}};
    nemesis_plan_mode(&modes[0], size, knapsack);
    nemesis_plan_mode(&modes[1], size, knapsack);
    uint64_t fewest = SPRQI_MIN(modes[0].table.total, modes[1].table.total);
    for (int i = 0; i < 2; i++)
        if (modes[i].table.total <= fewest + fewest / 8) /* refining gains less than that */
            nemesis_refine(&modes[i], knapsack);
    bool uses_xor = modes[1].table.total < modes[0].table.total;
    return nemesis_write(job, &modes[uses_xor],
                         (unsigned)(size / NEMESIS_TILE_SIZE) | (uses_xor ? NEMESIS_XOR : 0));
}

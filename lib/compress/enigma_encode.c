/* Choosing Enigma's header, and the cheapest items under it. */
#include "compress/enigma.h"

#include "compress/bits.h"
#include "compress/formats.h"

enum { ENIGMA_VALUES = 0x10000, ENIGMA_PROGRESS_INTERVAL = 8192 };

typedef struct enigma_header {
    unsigned value_bits, mask;
    uint16_t counter, common;
} enigma_header;

/* The last item of a path. */
typedef struct enigma_arrival {
    uint32_t bits; /* of the whole path */
    uint16_t counter;
    uint8_t count;
    uint8_t mode_and_track; /* the track is the one that it came from, in bit 0 */
} enigma_arrival;

/* What a path costs later depends on its counter, so each position keeps two. Track 0 has used the
 * counter at every chance, and track 1 is the cheapest that has not. */
typedef struct enigma_position {
    enigma_arrival tracks[2];
    uint16_t entry, eager_counter;
} enigma_position;

static unsigned enigma_item_bits(enigma_mode mode) {
    return mode < ENIGMA_SAME ? 6 : 7;
}

/* Offers an item of each count that fits, for entries that go from `first` in steps. */
SPRQI_INLINE void enigma_offer(enigma_position *from, size_t most, int track, enigma_mode mode,
                               unsigned first, unsigned step, unsigned inline_bits) {
    enigma_arrival arrival = from->tracks[track];
    arrival.bits += enigma_item_bits(mode);
    arrival.mode_and_track = (uint8_t)(mode << 1 | track);
    for (arrival.count = 1; arrival.count <= most; arrival.count++, first += step) {
        if (mode != ENIGMA_INLINE && from[arrival.count - 1].entry != (uint16_t)first)
            return;
        arrival.bits += mode == ENIGMA_INLINE || arrival.count == 1 ? inline_bits : 0;
        arrival.counter = (uint16_t)(arrival.counter + (mode == ENIGMA_COUNTER));
        enigma_position *to = from + arrival.count;
        enigma_arrival *best = &to->tracks[arrival.counter != to->eager_counter];
        if (arrival.bits < best->bits)
            *best = arrival;
    }
}

/* Finds the cheapest path, and returns the track on which it ends. */
static int enigma_search(sprqi_compression *job, enigma_position *positions, enigma_header header) {
    const size_t count = job->size / 2;
    const unsigned bits = header.value_bits + (unsigned)sprqi_count_bits(header.mask);
    uint16_t counter = header.counter;
    for (enigma_position *at = positions; at <= positions + count; at++) {
        at->tracks[0].bits = at->tracks[1].bits = UINT32_MAX;
        at->eager_counter = counter;
        counter = (uint16_t)(counter + (at->entry == counter));
    }
    const enigma_arrival start = {.bits = 0, .counter = header.counter};
    positions->tracks[0] = start;
    for (size_t done = 0; done < count; done++) {
        if (done % ENIGMA_PROGRESS_INTERVAL == 0 &&
            !sprqi_progress_step(&job->progress, done, count))
            break;
        enigma_position *at = positions + done;
        size_t most = SPRQI_MIN(count - done, (size_t)ENIGMA_LONGEST);
        for (int track = 0; track < 2; track++) {
            if (at->tracks[track].bits == UINT32_MAX)
                continue;
            enigma_offer(at, most, track, ENIGMA_COUNTER, at->tracks[track].counter, 1, 0);
            enigma_offer(at, most, track, ENIGMA_COMMON, header.common, 0, 0);
            enigma_offer(at, most, track, ENIGMA_SAME, at->entry, 0, bits);
            enigma_offer(at, most, track, ENIGMA_RISING, at->entry, 1, bits);
            enigma_offer(at, most, track, ENIGMA_FALLING, at->entry, 0xFFFF, bits);
            enigma_offer(at, SPRQI_MIN(most, (size_t)ENIGMA_LONGEST - 1), track, ENIGMA_INLINE, 0,
                         0, bits);
        }
    }
    return positions[count].tracks[1].bits < positions[count].tracks[0].bits;
}

static void enigma_put_item(sprqi_bit_writer *writer, enigma_mode mode, size_t count) {
    unsigned bits = enigma_item_bits(mode);
    sprqi_bits_put(writer, (unsigned)mode << (bits - 3) | (count - 1), bits);
}

static void enigma_put_inline(sprqi_bit_writer *writer, enigma_header header, unsigned entry) {
    for (int flag = ENIGMA_FLAGS; flag-- > 0;)
        if (header.mask >> flag & 1)
            sprqi_bits_put(writer, entry >> (ENIGMA_FLAG_SHIFT + flag) & 1, 1);
    sprqi_bits_put(writer, entry % (1 << ENIGMA_FLAG_SHIFT), header.value_bits);
}

/* Writes the path that ends on `track` in place of the job's stream. */
static sprq_status enigma_write(sprqi_compression *job, enigma_position *positions,
                                enigma_header header, int track) {
    enigma_position *end = positions + job->size / 2, *at = end;
    enigma_arrival arrival = end->tracks[track];
    sprqi_bit_writer writer = {.to = NULL};
    job->stream.size = 0;
    SPRQI_TRY(sprqi_compression_open(job, ENIGMA_HEADER_SIZE + arrival.bits / 8 + 16, &writer.to));
    while (at > positions) { /* each item moves to where it starts */
        at -= arrival.count;
        enigma_arrival before = at->tracks[arrival.mode_and_track & 1];
        at->tracks[0] = arrival;
        arrival = before;
    }
    sprqi_bits_put(&writer, header.value_bits << 8 | header.mask, 16);
    sprqi_bits_put(&writer, (uint32_t)header.counter << 16 | header.common, 32);
    for (; at < end; at += at->tracks[0].count) {
        enigma_mode mode = (enigma_mode)(at->tracks[0].mode_and_track >> 1);
        enigma_put_item(&writer, mode, at->tracks[0].count);
        for (int i = 0; i < (mode == ENIGMA_INLINE ? at->tracks[0].count : mode >= ENIGMA_SAME);
             i++)
            enigma_put_inline(&writer, header, at[i].entry);
    }
    enigma_put_item(&writer, ENIGMA_INLINE, ENIGMA_LONGEST);
    sprqi_compression_close(job, sprqi_bits_end(&writer));
    return SPRQ_OK;
}

typedef enum enigma_merit {
    ENIGMA_LONGEST_CLIMB, /* the counter could go up from it the most times */
    ENIGMA_MOST_ENTRIES,
    ENIGMA_MOST_RUNS
} enigma_merit;

/* The entry with the most merit, and the least among equals. `scores` start and end as zeros. */
static uint16_t enigma_best_entry(const enigma_position *positions, size_t count, uint32_t *scores,
                                  enigma_merit merit) {
    uint16_t best = 0;
    for (size_t at = count, run = 0; at-- > 0;) {
        uint16_t entry = positions[at].entry;
        run = entry == positions[at + 1].entry && at + 1 < count ? run + 1 : 0;
        if (merit == ENIGMA_LONGEST_CLIMB)
            scores[entry] = scores[(uint16_t)(entry + 1)] + 1;
        else
            scores[entry] += merit == ENIGMA_MOST_ENTRIES || run % ENIGMA_LONGEST == 0;
        if (scores[entry] + (entry < best) > scores[best])
            best = entry;
    }
    for (size_t at = 0; at < count; at++)
        scores[positions[at].entry] = 0;
    return best;
}

sprq_status sprqi_enigma_encode(sprqi_compression *job) {
    const size_t count = job->size / 2;
    enigma_position *positions =
        (enigma_position *)sprqi_compression_scratch(job, (count + 1) * sizeof *positions);
    uint32_t *scores = positions ? SPRQI_NEW(uint32_t, ENIGMA_VALUES) : NULL;
    if (!scores)
        return SPRQI_NO_MEMORY(job->error);
    unsigned used = 1; /* the game cannot read a value of no bits */
    for (size_t at = 0; at <= count; at++)
        used |= positions[at].entry = at < count ? sprqi_load_be16(job->input + 2 * at) : 0;
    enigma_header header = {
        .value_bits = (unsigned)sprqi_highest_bit(used % (1 << ENIGMA_FLAG_SHIFT)) + 1,
        .mask = used >> ENIGMA_FLAG_SHIFT,
        .counter = enigma_best_entry(positions, count, scores, ENIGMA_LONGEST_CLIMB)};
    const uint16_t commons[] = {enigma_best_entry(positions, count, scores, ENIGMA_MOST_ENTRIES),
                                enigma_best_entry(positions, count, scores, ENIGMA_MOST_RUNS)};
    sprqi_free(scores);

    uint32_t fewest = UINT32_MAX;
    for (int i = 0, tries = commons[0] == commons[1] ? 1 : 2; i < tries; i++) {
        header.common = commons[i];
        sprqi_progress_stage(&job->progress, (i + 1.0) / tries);
        int track = enigma_search(job, positions, header);
        SPRQI_TRY(sprqi_progress_status(&job->progress, job->error));
        if (positions[count].tracks[track].bits < fewest) {
            fewest = positions[count].tracks[track].bits;
            SPRQI_TRY(enigma_write(job, positions, header, track));
        }
    }
    return SPRQ_OK;
}

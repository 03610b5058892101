/* The cheapest-path parser that every LZ format shares. A format describes what its items cost, and
 * writes the items that the parser chooses. */
#ifndef SPRQI_COMPRESS_PARSE_H
#define SPRQI_COMPRESS_PARSE_H

#include "compress/costs.h"
#include "compress/encoder.h"

/* Parses `size` bytes of the job's input from `start` into its items, whose positions count from
 * there. Then opens the stream with room for them, if `to` is not NULL. */
SPRQI_PRIVATE sprq_status sprqi_lz_parse(sprqi_compression *job, const sprqi_lz_costs *costs,
                                         size_t start, size_t size, uint8_t **to);

/* The bits of an Elias gamma code for a number from 1. */
SPRQI_INLINE int sprqi_gamma_bits(size_t number) {
    return 2 * sprqi_highest_bit(number) + 1;
}

#endif

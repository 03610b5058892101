/* The bits of a plane, spread over the bytes of a word. */
#ifndef SPRQI_SPREAD_H
#define SPRQI_SPREAD_H

#include <stdint.h>

#define SPRQI_EACH_BYTE UINT64_C(0x0101010101010101)

/* The eight bits of every byte, one to a byte: from the top, and flipped. */
#define SPREAD_1(n, flip)                                                                          \
    {(n) >> (7 ^ (flip)) & 1, (n) >> (6 ^ (flip)) & 1, (n) >> (5 ^ (flip)) & 1,                    \
     (n) >> (4 ^ (flip)) & 1, (n) >> (3 ^ (flip)) & 1, (n) >> (2 ^ (flip)) & 1,                    \
     (n) >> (1 ^ (flip)) & 1, (n) >> (flip) & 1}
#define SPREAD_4(n, flip)                                                                          \
    SPREAD_1(n, flip), SPREAD_1((n) + 1, flip), SPREAD_1((n) + 2, flip), SPREAD_1((n) + 3, flip)
#define SPREAD_16(n, flip)                                                                         \
    SPREAD_4(n, flip), SPREAD_4((n) + 4, flip), SPREAD_4((n) + 8, flip), SPREAD_4((n) + 12, flip)
#define SPREAD_64(n, flip)                                                                         \
    SPREAD_16(n, flip), SPREAD_16((n) + 16, flip), SPREAD_16((n) + 32, flip),                      \
        SPREAD_16((n) + 48, flip)
#define SPREAD_256(flip)                                                                           \
    {SPREAD_64(0, flip), SPREAD_64(64, flip), SPREAD_64(128, flip), SPREAD_64(192, flip)}
static const uint8_t sprqi_spread_bits[2][256][8] = {SPREAD_256(0), SPREAD_256(7)};

#endif

/* The bits of a plane, spread over the bytes of a word. */
#ifndef SPRQI_SPREAD_H
#define SPRQI_SPREAD_H

#include <stdint.h>

#define SPRQI_EACH_BYTE UINT64_C(0x0101010101010101)

/* Each macro doubles the rows by adding a bit. Rows of plain digits compile much sooner than rows
 * of shifts. */
#define SPREAD_AFTER(bit, ...) __VA_ARGS__, bit
#define SPREAD_BEFORE(bit, ...) bit, __VA_ARGS__
#define SPREAD_1(...) {__VA_ARGS__}
#define SPREAD_2(add, ...) SPREAD_1(add(0, __VA_ARGS__)), SPREAD_1(add(1, __VA_ARGS__))
#define SPREAD_4(add, ...) SPREAD_2(add, add(0, __VA_ARGS__)), SPREAD_2(add, add(1, __VA_ARGS__))
#define SPREAD_8(add, ...) SPREAD_4(add, add(0, __VA_ARGS__)), SPREAD_4(add, add(1, __VA_ARGS__))
#define SPREAD_16(add, ...) SPREAD_8(add, add(0, __VA_ARGS__)), SPREAD_8(add, add(1, __VA_ARGS__))
#define SPREAD_32(add, ...) SPREAD_16(add, add(0, __VA_ARGS__)), SPREAD_16(add, add(1, __VA_ARGS__))
#define SPREAD_64(add, ...) SPREAD_32(add, add(0, __VA_ARGS__)), SPREAD_32(add, add(1, __VA_ARGS__))
#define SPREAD_128(add, ...)                                                                       \
    SPREAD_64(add, add(0, __VA_ARGS__)), SPREAD_64(add, add(1, __VA_ARGS__))

/* The eight bits of every byte, one to a byte: from the top, and flipped. */
static const uint8_t sprqi_spread_bits[2][256][8] = {
    {SPREAD_128(SPREAD_AFTER, 0), SPREAD_128(SPREAD_AFTER, 1)},
    {SPREAD_128(SPREAD_BEFORE, 0), SPREAD_128(SPREAD_BEFORE, 1)}};

#endif

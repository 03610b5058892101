/* Seeded random numbers for tests and benchmarks: the same on every machine. */
#ifndef SPRQ_RANDOM_H
#define SPRQ_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* SplitMix64; any seed will do. */
static inline uint32_t random_next(uint64_t *seed) {
    uint64_t mixed = *seed += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(mixed >> 32);
}

static inline int random_between(uint64_t *seed, int least, int most) {
    return least + (int)(random_next(seed) % (uint32_t)(most - least + 1));
}

static inline void random_fill(uint64_t *seed, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(seed);
}

#endif

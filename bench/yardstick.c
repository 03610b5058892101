#include "harness.h"
#include "support/random.h"

#if defined(__clang__)
#define NOT_VECTORISED
#else
#define NOT_VECTORISED __attribute__((optimize("O2", "no-tree-vectorize", "align-loops=32")))
#endif

NOT_VECTORISED void bench_yardstick(void *unused) {
    enum { PIXELS = 320 * 224 };
    static uint8_t indices[PIXELS];
    static uint32_t palette[256], colours[PIXELS];
    static uint64_t seed;
    (void)unused;
    if (seed == 0) {
        random_fill(&seed, indices, sizeof indices);
        random_fill(&seed, palette, sizeof palette);
    }
#if defined(__clang__)
#pragma clang loop vectorize(disable) unroll(disable)
#endif
    for (int i = 0; i < PIXELS; i++)
        colours[i] = palette[indices[i]];
    bench_keep(colours);
}

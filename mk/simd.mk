core_sources += lib/simd/each_tier.inc lib/simd/neon.inc lib/simd/vector.h lib/simd/x86.inc

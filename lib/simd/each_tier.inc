/* Includes the file named by SPRQI_KERNELS once for each vector tier of this build. */
#if SPRQI_HAS_X86
#define TIER ssse3
#include SPRQI_KERNELS
#undef TIER
#define TIER avx2
#include SPRQI_KERNELS
#undef TIER
#endif

#if SPRQI_HAS_AVX512
#define TIER avx512
#include SPRQI_KERNELS
#undef TIER
#endif

#if SPRQI_HAS_NEON && !defined(SPRQI_SKIP_NEON)
#define TIER neon
#include SPRQI_KERNELS
#undef TIER
#endif

#if SPRQI_HAS_SIMDE
#define TIER simde
#include SPRQI_KERNELS
#undef TIER
#endif

#undef SPRQI_KERNELS

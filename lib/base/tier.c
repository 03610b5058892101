#include "base/tier.h"

#include "base/error.h"
#include "base/names.h"

static const char *const tier_names[] = {"best",   "scalar", "ssse3", "avx2",
                                         "avx512", "neon",   "simde"};

SPRQI_DEFINE_NAMES(sprq_tier, tier, tier_names, "tier")

/* The widest x86 tier that the CPU and the operating system both support. */
static sprq_tier tier_ask_x86(void) {
#if SPRQI_HAS_X86 && !defined(_MSC_VER)
    __builtin_cpu_init();
    bool ssse3 = __builtin_cpu_supports("ssse3");
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vbmi");
#elif SPRQI_HAS_X86
    enum { EAX, EBX, ECX, EDX };
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    uint64_t saved_registers = basic[ECX] >> 27 & 1 ? _xgetbv(0) : 0;
    bool ssse3 = basic[ECX] >> 9 & 1;
    bool avx2 = (saved_registers & 0x06) == 0x06 && (extended[EBX] & 0x128) == 0x128;
    bool avx512 = (saved_registers & 0xE6) == 0xE6 && (unsigned)extended[EBX] >> 30 == 3 &&
                  (extended[ECX] >> 1 & 1);
#else
    bool ssse3 = false, avx2 = false, avx512 = false;
#endif
#if defined(__SANITIZE_ADDRESS__) && __GNUC__ >= 13 && __GNUC__ <= 15
    avx512 = false; /* these AddressSanitizers misalign 64-byte vectors on the stack, and crash */
#endif
    if (avx2)
        return avx512 ? SPRQ_TIER_AVX512 : SPRQ_TIER_AVX2;
    return ssse3 ? SPRQ_TIER_SSSE3 : SPRQ_TIER_SCALAR;
}

static sprq_tier tier_widest_x86(void) {
#if SPRQI_HAS_X86 && defined(_MSC_VER)
    /* CPUID takes microseconds under a hypervisor, so keep its answer, as gcc's runtime does. */
    static volatile sprq_tier known;
    if (known == SPRQ_TIER_BEST)
        known = tier_ask_x86();
    return known;
#else
    return tier_ask_x86();
#endif
}

bool sprq_tier_available(sprq_tier tier) {
    if (tier == SPRQ_TIER_NEON)
        return SPRQI_HAS_NEON;
    if (tier == SPRQ_TIER_SIMDE)
        return SPRQI_HAS_SIMDE;
    if (SPRQI_EMULATED && tier == SPRQ_TIER_AVX512)
        return true;
    return (unsigned)tier <= (unsigned)tier_widest_x86();
}

sprq_tier sprq_tier_best(void) {
    /* SIMDe beats plain C only where the processor has a byte shuffle for it to use. */
#if SPRQI_HAS_SIMDE && (defined(__wasm_simd128__) || defined(__ALTIVEC__) || defined(__ARM_NEON))
    const sprq_tier elsewhere = SPRQ_TIER_SIMDE;
#else
    const sprq_tier elsewhere = SPRQ_TIER_SCALAR;
#endif
    return SPRQI_HAS_X86 ? tier_widest_x86() : SPRQI_NATIVE_NEON ? SPRQ_TIER_NEON : elsewhere;
}

sprq_status sprqi_tier_resolve(sprq_tier *tier, sprq_error *error) {
    if (*tier == SPRQ_TIER_BEST)
        *tier = sprq_tier_best();
    else if (!sprq_tier_name(*tier))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%d is not a tier", (int)*tier);
    else if (!sprq_tier_available(*tier))
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "this machine cannot run the %s tier; its best is %s",
                          sprq_tier_name(*tier), sprq_tier_name(sprq_tier_best()));
    return SPRQ_OK;
}

/* One set of vector operations for every tier, so that a kernel is written once.
 *
 * A kernel file is included once a tier by each_tier.inc, with TIER set. There, each name below
 * stands for that tier's version. A vector is VEC_BYTES long and made of 16-byte lanes; shuffles,
 * zips and packs stay within a lane. Elements wider than a byte are little-endian, so vector tiers
 * exist only on little-endian hosts.
 *
 * A function that is named from outside its kernel file is written TIERED(name). Any other gets a
 * `#define name TIERED(name)` at the top of the file, and is then written plainly.
 */
#ifndef SPRQI_VECTOR_H
#define SPRQI_VECTOR_H

#include "base/bytes.h"
#include "base/tier.h"

#include <string.h>

#define SPRQI_JOIN_NOW(a, b) a##_##b
#define SPRQI_JOIN(a, b) SPRQI_JOIN_NOW(a, b)
#define TIERED(name) SPRQI_JOIN(name, TIER)

#define VEC_BYTES TIERED(VEC_BYTES)
#define VEC_BYTES_ssse3 16
#define VEC_BYTES_avx2 32
#define VEC_BYTES_avx512 64
#define VEC_BYTES_neon 16
#define VEC_BYTES_simde 16
#define VEC_LANES (VEC_BYTES / 16)

/* Target attributes, not compiler flags, so that one file can hold every tier. */
#if SPRQI_GNU_C
#define VEC_ATTRIBUTE(features) __attribute__((target(features)))
#else
#define VEC_ATTRIBUTE(features)
#endif
#define VEC_TARGET_ssse3 VEC_ATTRIBUTE("ssse3")
#define VEC_TARGET_avx2 VEC_ATTRIBUTE("avx2,bmi,bmi2")
#define VEC_TARGET_neon
#define VEC_TARGET_simde

/* Intrinsics are spelled through VEC_NATIVE, which puts SIMDe's prefix on emulated tiers. */
#define VEC_NATIVE(name) TIERED(VEC_NATIVE)(name)
#define VEC_NATIVE_ssse3(name) name
#define VEC_NATIVE_avx2(name) name
#define VEC_NATIVE_simde(name) simde##name
#define VEC_OP_ssse3 SPRQI_INLINE
#define VEC_OP_avx2 SPRQI_INLINE
#define VEC_OP_simde SPRQI_INLINE
#if SPRQI_EMULATED
#define VEC_TARGET_avx512
#define VEC_NATIVE_avx512(name) simde##name
#define VEC_NATIVE_neon(name) simde_##name
/* Inlining emulated operations would take minutes to compile. */
#define VEC_OP_avx512 static __attribute__((noinline, unused))
#define VEC_OP_neon static __attribute__((noinline, unused))
#else
#define VEC_TARGET_avx512 VEC_ATTRIBUTE("avx2,bmi,bmi2,avx512f,avx512bw,avx512vl,avx512vbmi")
#define VEC_NATIVE_avx512(name) name
#define VEC_NATIVE_neon(name) name
#define VEC_OP_avx512 SPRQI_INLINE
#define VEC_OP_neon SPRQI_INLINE
#endif

/* An x86 intrinsic of the tier's width: X86(add_epi8), and X86_SI(and) for and_si128 and so on. */
#define VEC_NATIVE_OF(name) VEC_NATIVE(name)
#define X86(name) VEC_NATIVE_OF(SPRQI_JOIN(SPRQI_JOIN(X86_PREFIX, VEC_BYTES), name))
#define X86_SI(name) X86(SPRQI_JOIN(name, SPRQI_JOIN(X86_SUFFIX, VEC_BYTES)))
#define X86_PREFIX_16 _mm
#define X86_PREFIX_32 _mm256
#define X86_PREFIX_64 _mm512
#define X86_SUFFIX_16 si128
#define X86_SUFFIX_32 si256
#define X86_SUFFIX_64 si512

/* Every function that touches a vector is declared with one of these. */
#define KERNEL static TIERED(VEC_TARGET)
#define KERNEL_INLINE SPRQI_INLINE TIERED(VEC_TARGET)
#define VECTOR_OP TIERED(VEC_OP) TIERED(VEC_TARGET)

#define vec TIERED(vec)
#define vmask TIERED(vmask)   /* true or false for each byte */
#define vtable TIERED(vtable) /* up to 256 bytes to look up */

#define v_load TIERED(v_load)                   /* (address), unaligned */
#define v_load_lane TIERED(v_load_lane)         /* (address): the same 16 bytes in every lane */
#define v_load_lanes TIERED(v_load_lanes)       /* (addresses): 16 bytes from each */
#define v_gather TIERED(v_gather)               /* (addresses): 4 bytes from each */
#define v_gather_lane TIERED(v_gather_lane)     /* the same from four, in every lane */
#define v_gather16 TIERED(v_gather16)           /* (addresses): 2 bytes from each */
#define v_gather16_lane TIERED(v_gather16_lane) /* the same from eight, in every lane */
#define v_gather8_lane TIERED(v_gather8_lane)   /* a byte from each of sixteen, in every lane */
#define v_store TIERED(v_store)                 /* (address, a), unaligned */
#define v_store_lanes TIERED(v_store_lanes) /* (address, stride, a): lanes `stride` bytes apart */
#define v_splat8 TIERED(v_splat8)
#define v_splat16 TIERED(v_splat16)
#define v_splat32 TIERED(v_splat32)
#define v_set32 TIERED(v_set32) /* (a, b, c, d): these four words in every lane */

#define v_and TIERED(v_and)
#define v_or TIERED(v_or)
#define v_xor TIERED(v_xor)
#define v_clear TIERED(v_clear) /* (a, b): a & ~b */

#define v_add8 TIERED(v_add8)
#define v_add8_saturated TIERED(v_add8_saturated) /* unsigned, like all arithmetic here */
#define v_sub8_saturated TIERED(v_sub8_saturated)
#define v_min8 TIERED(v_min8)
#define v_max8 TIERED(v_max8)
/* (a, b, weights): each two bytes times their weights, summed to a byte; a's then b's in each lane.
 * The sums must fit, and the weights be below 128. */
#define v_dot8 TIERED(v_dot8)
#define v_add16 TIERED(v_add16)
#define v_sub16 TIERED(v_sub16)
#define v_sub16_saturated TIERED(v_sub16_saturated)
#define v_min16 TIERED(v_min16) /* of words below 32768 */
#define v_mul16 TIERED(v_mul16)
#define v_add32 TIERED(v_add32)
#define v_mul16_high TIERED(v_mul16_high) /* (a, b): the top half of each product */
#define v_dot16                                                                                    \
    TIERED(v_dot16) /* (a, b): in each long, the sum of two products of words below 32768 */
#define v_signs32 TIERED(v_signs32) /* all ones in each negative long */
#define v_wrap32 TIERED(v_wrap32)   /* (a, size): adds `size` to longs from -size to -1 */
#define v_tops16 TIERED(v_tops16)   /* (a, b): in each long, the top word of a's and then of b's */
#define v_mix8 TIERED(v_mix8)   /* (a, b, amount): `amount` 255ths of a, the rest of b, rounded */
#define v_shl16 TIERED(v_shl16) /* (a, bits) */
#define v_shr16 TIERED(v_shr16)
#define v_shl32 TIERED(v_shl32)
#define v_shr32 TIERED(v_shr32)
#define v_shl64 TIERED(v_shl64)
#define v_shr64 TIERED(v_shr64)

#define v_shuffle TIERED(v_shuffle)     /* (a, picks): a pick is 0-15, or 128 and up for zero */
#define v_zip8_low TIERED(v_zip8_low)   /* (a, b): a0 b0 a1 b1 ... from each lane's low half */
#define v_zip8_high TIERED(v_zip8_high) /* the same from the high half */
#define v_zip16_low TIERED(v_zip16_low)
#define v_zip16_high TIERED(v_zip16_high)
#define v_zip32_low TIERED(v_zip32_low)
#define v_zip32_high TIERED(v_zip32_high)
#define v_zip64_low TIERED(v_zip64_low)
#define v_zip64_high TIERED(v_zip64_high)
#define v_pack16 TIERED(v_pack16) /* (a, b): words of 0-255 to bytes, a's then b's in each lane */
#define v_pack32_signed TIERED(v_pack32_signed) /* the same from signed longs to words, clamped */

/* These cross lanes, so that work within lanes keeps a run of elements in order. */
#define v_before_zip TIERED(v_before_zip)   /* low zips then hold the first half, high the second */
#define v_before_zips TIERED(v_before_zips) /* the same for two rounds of zips, and quarters */
#define v_after_pack TIERED(v_after_pack)   /* undoes v_before_zip */
/* (vectors): among VEC_LANES of them, lane i of vector j trades places with lane j of vector i. */
#define v_transpose_lanes TIERED(v_transpose_lanes)
/* The 32-bit word that v_before_zip puts at place i. */
#define VEC_BEFORE_ZIP(i) ((i) / 4 * 2 + ((i) & 2) * VEC_LANES + ((i) & 1))

#define m_equal TIERED(m_equal)
#define m_at_least TIERED(m_at_least) /* (a, b): a >= b */
#define m_greater TIERED(m_greater)   /* (a, b): a > b, for bytes below 128 */
#define m_none TIERED(m_none)         /* (a, bits): a has none of the bits */
#define m_and TIERED(m_and)
#define m_or TIERED(m_or)
#define m_clear TIERED(m_clear)   /* (m, n): m and not n */
#define m_bits TIERED(m_bits)     /* (m): bit i is byte i */
#define v_select TIERED(v_select) /* (m, a, b): a where m is true, else b */
#define v_keep TIERED(v_keep)     /* (m, a): a where m is true, else 0 */
#define v_drop TIERED(v_drop)     /* (m, a): 0 where m is true, else a */

/* `entries` is a constant multiple of 16; the bytes are readable up to the next multiple of 64. */
#define v_table_load TIERED(v_table_load) /* (table, bytes, entries) */
#define v_lookup16 TIERED(v_lookup16)     /* only for 64 bytes: (words, indices), below 768 */
#define v_lookup TIERED(v_lookup)         /* (table, entries, indices), each below `entries` */

#if SPRQI_HAS_X86
#include <immintrin.h>
#if defined(_MSC_VER) && defined(__clang__)
/* For this target, an older clang leaves out what no compiler flag asks for. Order matters. */
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <bmi2intrin.h>
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512vlbwintrin.h>
#include <avx512vbmiintrin.h>
#include <avx512vbmivlintrin.h>
/* clang-format on */
#endif
#endif
#if SPRQI_EMULATED
/* The instructions wrap, and SIMDe stands in for them with signed arithmetic. */
#include <simde/simde-common.h>
#undef SIMDE_FUNCTION_ATTRIBUTES
#define SIMDE_FUNCTION_ATTRIBUTES                                                                  \
    static inline __attribute__((no_sanitize("signed-integer-overflow")))
#include <simde/arm/neon.h>
#include <simde/x86/avx512.h>
#elif SPRQI_HAS_NEON
#include <arm_neon.h>
#endif
#if SPRQI_HAS_SIMDE
#include <simde/x86/ssse3.h>
#endif

#define SPRQI_KERNELS "simd/x86.inc"
#define SPRQI_SKIP_NEON
#include "simd/each_tier.inc"
#undef SPRQI_SKIP_NEON

#if SPRQI_HAS_NEON
#define TIER neon
#include "simd/neon.inc"
#undef TIER
#endif

/* Initialises an array, indexed by sprq_tier, with the address of each tier's `name`: name_scalar,
 * which is written in plain C, and the TIERED(name) of the kernel file. */
#if SPRQI_HAS_X86
#define SPRQI_ON_X86(name) &name##_ssse3, &name##_avx2
#else
#define SPRQI_ON_X86(name) NULL, NULL
#endif
#if SPRQI_HAS_AVX512
#define SPRQI_ON_AVX512(name) &name##_avx512
#else
#define SPRQI_ON_AVX512(name) NULL
#endif
#if SPRQI_HAS_NEON
#define SPRQI_ON_NEON(name) &name##_neon
#else
#define SPRQI_ON_NEON(name) NULL
#endif
#if SPRQI_HAS_SIMDE
#define SPRQI_ON_SIMDE(name) &name##_simde
#else
#define SPRQI_ON_SIMDE(name) NULL
#endif
#define SPRQI_TIERS(name, scalar, avx512)                                                          \
    {NULL, scalar, SPRQI_ON_X86(name), avx512, SPRQI_ON_NEON(name), SPRQI_ON_SIMDE(name)}
#define SPRQI_BY_TIER(name) SPRQI_TIERS(name, &name##_scalar, SPRQI_ON_AVX512(name))

/* The same for a kernel that would gain nothing in plain C, where it is NULL. */
#define SPRQI_BY_VECTOR_TIER(name) SPRQI_TIERS(name, NULL, SPRQI_ON_AVX512(name))

/* Kernels that wait on single loads gain nothing from 64-byte vectors, so they have no version for
 * avx512, which takes a narrower one. */
#if SPRQI_EMULATED
#define SPRQI_BELOW_AVX512(name) &name##_simde
#elif SPRQI_HAS_AVX512
#define SPRQI_BELOW_AVX512(name) &name##_avx2
#else
#define SPRQI_BELOW_AVX512(name) NULL
#endif
#define SPRQI_BY_TIER_UP_TO_32_BYTES(name)                                                         \
    SPRQI_TIERS(name, &name##_scalar, SPRQI_BELOW_AVX512(name))

/* The same for one function of plain C that no tier improves on. */
#define SPRQI_ON_EVERY_TIER(name) {NULL, name, name, name, name, name, name}

/* The row that each of a tile's 64 pixels is in. */
#define VEC_EIGHT(n) n, n, n, n, n, n, n, n
SPRQI_INLINE const uint8_t *sprqi_row_of_pixel(void) {
    static const uint8_t rows[64] = {VEC_EIGHT(0), VEC_EIGHT(1), VEC_EIGHT(2), VEC_EIGHT(3),
                                     VEC_EIGHT(4), VEC_EIGHT(5), VEC_EIGHT(6), VEC_EIGHT(7)};
    return rows;
}

#endif

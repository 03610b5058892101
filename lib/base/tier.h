/* Which tiers this build has, and choosing among them. */
#ifndef SPRQI_TIER_H
#define SPRQI_TIER_H

#include "base/compiler.h"
#include "sprq/base.h"

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64)
#define SPRQI_HAS_X86 1
#else
#define SPRQI_HAS_X86 0
#endif

#if (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define SPRQI_NATIVE_NEON 1
#else
#define SPRQI_NATIVE_NEON 0
#endif

/* SPRQ_EMULATE_TIERS builds avx512 and neon on SIMDe, so that any machine can test them. */
#ifdef SPRQ_EMULATE_TIERS
#define SPRQI_EMULATED 1
#else
#define SPRQI_EMULATED 0
#endif

#define SPRQI_HAS_AVX512 (SPRQI_HAS_X86 || SPRQI_EMULATED)
#define SPRQI_HAS_NEON (SPRQI_NATIVE_NEON || SPRQI_EMULATED)

#if (defined(SPRQ_USE_SIMDE) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) || SPRQI_EMULATED
#define SPRQI_HAS_SIMDE 1
#else
#define SPRQI_HAS_SIMDE 0
#endif

/* Turns SPRQ_TIER_BEST into a real tier, and refuses one that is not available. */
SPRQI_PRIVATE sprq_status sprqi_tier_resolve(sprq_tier *tier, sprq_error *error);

#endif

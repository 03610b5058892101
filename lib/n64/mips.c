#include "sprq/mips.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/names.h"
#include "n64/mips_reach.h"

enum { MIPS_JAL = 0x03, MIPS_ADDIU = 0x09, MIPS_ORI = 0x0D, MIPS_LUI = 0x0F, MIPS_LW = 0x23 };
enum { MIPS_REACH = SPRQI_MIPS_REACH * 4 }; /* in bytes */

static const sprqi_field mips_opcode = {26, 6}, mips_source = {21, 5}, mips_target = {16, 5},
                         mips_destination = {11, 5};

static const struct {
    const char *name;
    uint64_t opcodes; /* a bit for each opcode that completes a constant in this way */
    uint32_t sign;    /* the bit of the low half that counts as negative, if any */
} mips_kinds[] = {
    {.name = "lone"},
    {.name = "ori", .opcodes = 1ULL << MIPS_ORI},
    {.name = "addiu", .opcodes = 1ULL << MIPS_ADDIU, .sign = 0x8000},
    {.name = "lw", .opcodes = 1ULL << MIPS_LW, .sign = 0x8000},
    /* Every other load and store, with those of the floating-point unit. */
    {.name = "access", .opcodes = 0xB3B37FF70C000000, .sign = 0x8000},
};

SPRQI_DEFINE_NAMES(sprq_mips_kind, kind, mips_kinds, "kind of constant")

static uint32_t mips_lui(uint32_t target, uint32_t upper) {
    return sprqi_field_put(mips_opcode, MIPS_LUI) | sprqi_field_put(mips_target, target) | upper;
}

static bool mips_is_lui(uint32_t word) {
    return word >> mips_source.shift == (uint32_t)MIPS_LUI << mips_source.bits;
}

/* The kind of pair that `word` would complete, or SPRQ_MIPS_LONE if none. */
static sprq_mips_kind mips_kind_of(uint32_t word) {
    uint32_t opcode = sprqi_field_get(mips_opcode, word);
    int kind = SPRQ_MIPS_KIND_COUNT - 1;
    while (kind > SPRQ_MIPS_LONE && !(mips_kinds[kind].opcodes >> opcode & 1))
        kind--;
    return (sprq_mips_kind)kind;
}

static sprq_mips_constant mips_join(const uint8_t *code, size_t high, size_t low) {
    uint32_t first = sprqi_load_be32(code + high), second = sprqi_load_be32(code + low);
    sprq_mips_constant constant = {.high = high,
                                   .low = low,
                                   .value = first << 16,
                                   .kind = SPRQ_MIPS_LONE,
                                   .target = (int)sprqi_field_get(mips_target, first)};
    if (low != high) {
        constant.kind = mips_kind_of(second);
        constant.value += (second & 0xFFFF) - 2 * (second & mips_kinds[constant.kind].sign);
    }
    memcpy(&constant.as_float, &constant.value, sizeof constant.as_float);
    return constant;
}

sprq_status sprq_mips_read(sprq_bytes code, size_t high, size_t low, sprq_mips_constant *constant,
                           sprq_error *error) {
    SPRQI_REQUIRE(constant, error);
    SPRQI_TRY(sprqi_check_size("the code", code.data, code.size, 0, error));
    const size_t offsets[] = {high, low};
    for (int i = 0; i < 2; i++)
        if (offsets[i] % 4 != 0 || offsets[i] / 4 >= code.size / 4)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "no instruction starts at 0x%zX", offsets[i]);
    const uint8_t *bytes = (const uint8_t *)code.data;
    uint32_t first = sprqi_load_be32(bytes + high), second = sprqi_load_be32(bytes + low);
    bool lone_zero = low == high && (first & ~sprqi_field_mask(mips_target)) ==
                                        sprqi_field_put(mips_opcode, MIPS_ADDIU);
    if (!mips_is_lui(first) && !lone_zero)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "0x%zX holds %08X, which is not a lui", high,
                          (unsigned)first);
    *constant = mips_join(bytes, high, low);
    if (low != high && (constant->kind == SPRQ_MIPS_LONE ||
                        (int)sprqi_field_get(mips_source, second) != constant->target))
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "0x%zX holds %08X, which is not an ori, addiu, load or store on register %d", low,
            (unsigned)second, constant->target);
    return SPRQ_OK;
}

/* The general register that an instruction sets, or 0. */
static uint32_t mips_register_set(uint32_t word) {
    /* By opcode: arithmetic with an immediate, loads, and conditional stores. */
    const uint64_t sets_target = 0x119100FF0F00FF00;
    uint32_t opcode = sprqi_field_get(mips_opcode, word);
    bool moves_from_coprocessor = opcode / 4 == 4 && sprqi_field_get(mips_source, word) <= 2;
    if (opcode == 0)
        return sprqi_field_get(mips_destination, word);
    return sets_target >> opcode & 1 || moves_from_coprocessor ? sprqi_field_get(mips_target, word)
                                                               : 0;
}

/* A pass through the code from `at` to `end`, for pairs whose value is from `least` to `most`. */
typedef struct mips_scan {
    const uint8_t *code;
    size_t at, end;
    uint32_t least, most;
    size_t branched_to;    /* the furthest that a branch leads */
    size_t busy_until;     /* from here on, no lui that could give such a value is in reach */
    size_t live_until[32]; /* the end of the reach of each register's lui */
} mips_scan;

static bool mips_branches_forwards(uint32_t word) {
    const uint64_t on_registers = 0x00F000F2; /* by opcode: beq, bne, blez, bgtz and the like */
    const uint32_t on_floats = 0x45000000;    /* bc1f and bc1t */
    return !(word & 0x8000) && (on_registers >> sprqi_field_get(mips_opcode, word) & 1 ||
                                word >> mips_source.shift == on_floats >> mips_source.shift);
}

/* Takes a jump or branch, once the instruction in its delay slot has been passed. */
static void mips_take_jump(mips_scan *scan, uint32_t word) {
    const uint32_t lost_in_call =
        0x8300FFFE; /* by register: at, v0, v1, a0 to a3, t0 to t9, and ra */
    const uint32_t jr_ra = 0x03E00008;
    if (mips_branches_forwards(word))
        scan->branched_to =
            SPRQI_MAX(scan->branched_to, scan->at - 4 + 4 * (size_t)(word & 0xFFFF));
    bool leaves = word == jr_ra || sprqi_field_get(mips_opcode, word) == MIPS_JAL;
    for (int i = 0; leaves && scan->branched_to < scan->at && i < 32; i++)
        if (word == jr_ra || lost_in_call >> i & 1)
            scan->live_until[i] = 0;
}

/* Whether `word` is a lui that some low half, signed or not, would turn into a wanted value. */
static bool mips_may_start_pair(const mips_scan *scan, uint32_t word) {
    uint32_t highest = word << 16 | 0xFFFF;
    return mips_is_lui(word) &&
           (uint32_t)(highest - scan->least) <= (uint64_t)(scan->most - scan->least) + 0x17FFF;
}

/* While no such lui is in reach, only the next one and the branches before it matter. */
static void mips_skip_idle_code(mips_scan *scan) {
    size_t at = scan->at;
    for (; at + 8 <= scan->end; at += 4) {
        uint32_t word = sprqi_load_be32(scan->code + at);
        if (mips_may_start_pair(scan, word) || mips_branches_forwards(word))
            break;
    }
    scan->at = at;
}

static bool mips_next_pair(mips_scan *scan, sprq_mips_constant *pair) {
    bool found = false;
    while (!found && scan->at + 4 <= scan->end) {
        if (scan->at >= scan->busy_until)
            mips_skip_idle_code(scan);
        size_t at = scan->at;
        uint32_t word = sprqi_load_be32(scan->code + at),
                 source = sprqi_field_get(mips_source, word);
        if (at < scan->live_until[source] && source != 0 && mips_kind_of(word) != SPRQ_MIPS_LONE) {
            *pair = mips_join(scan->code, scan->live_until[source] - MIPS_REACH - 1, at);
            found = pair->value >= scan->least && pair->value <= scan->most;
        }
        scan->live_until[mips_register_set(word)] = mips_is_lui(word) ? at + MIPS_REACH + 1 : 0;
        if (mips_may_start_pair(scan, word))
            scan->busy_until = at + MIPS_REACH + 1;
        else if (mips_branches_forwards(word)) /* it is taken after its delay slot */
            scan->busy_until = SPRQI_MAX(scan->busy_until, at + 8);
        scan->at += 4;
        if (at > 0)
            mips_take_jump(scan, sprqi_load_be32(scan->code + at - 4));
    }
    return found;
}

sprq_status sprq_mips_find(sprq_bytes code, uint32_t least, uint32_t most,
                           sprq_mips_constant *constants, size_t capacity, size_t *count,
                           sprq_error *error) {
    SPRQI_REQUIRE(count, error);
    *count = 0;
    SPRQI_TRY(sprqi_check_size("the code", code.data, code.size, 0, error));
    SPRQI_TRY(sprqi_check_size("constants", constants, capacity, 0, error));
    mips_scan scan = {
        .code = (const uint8_t *)code.data, .end = code.size, .least = least, .most = most};
    for (sprq_mips_constant found; mips_next_pair(&scan, &found);)
        if (++*count <= capacity)
            constants[*count - 1] = found;
    return SPRQ_OK;
}

/* The upper half that a lui needs for `wanted`, which has been read already. */
static uint32_t mips_upper(const uint8_t *code, const sprq_mips_constant *wanted) {
    return (wanted->value + mips_kinds[mips_join(code, wanted->high, wanted->low).kind].sign) >> 16;
}

/* Fails if the lui at `high` serves a constant that is not among those given. */
static sprq_status mips_check_sharers(sprq_bytes code, size_t high, const sprq_mips_constant *given,
                                      size_t count, sprq_error *error) {
    mips_scan scan = {.code = (const uint8_t *)code.data,
                      .at = high,
                      .end = SPRQI_MIN(code.size, high + MIPS_REACH + 4),
                      .most = UINT32_MAX};
    for (sprq_mips_constant pair; mips_next_pair(&scan, &pair);) {
        bool would_break = pair.high == high;
        for (size_t i = 0; i < count && would_break; i++)
            would_break = given[i].high != high || given[i].low != pair.low;
        if (would_break)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the lui at 0x%zX also serves 0x%zX, whose 0x%08X would change too",
                              high, pair.low, (unsigned)pair.value);
    }
    return SPRQ_OK;
}

/* Checks one of the constants, once those before it have passed. */
static sprq_status mips_check_write(sprq_bytes code, const sprq_mips_constant *all, size_t count,
                                    const sprq_mips_constant *wanted, sprq_error *error) {
    sprq_mips_constant old;
    SPRQI_TRY(sprq_mips_read(code, wanted->high, wanted->low, &old, error));
    if (old.kind == SPRQ_MIPS_LONE && wanted->value % 0x10000 != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the lone instruction at 0x%zX has no room for the low half of 0x%08X",
                          old.high, (unsigned)wanted->value);
    const uint8_t *bytes = (const uint8_t *)code.data;
    const sprq_mips_constant *first = all;
    while (first->high != wanted->high)
        first++;
    uint32_t upper = mips_upper(bytes, wanted);
    if (upper != mips_upper(bytes, first))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the lui at 0x%zX cannot serve both 0x%08X and 0x%08X", old.high,
                          (unsigned)first->value, (unsigned)wanted->value);
    bool changes = first == wanted && upper != mips_upper(bytes, &old);
    return changes ? mips_check_sharers(code, old.high, all, count, error) : SPRQ_OK;
}

sprq_status sprq_mips_write_all(sprq_buffer code, const sprq_mips_constant *constants, size_t count,
                                sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("constants", constants, count, 0, error));
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(mips_check_write(sprqi_bytes(code.data, code.size), constants, count,
                                   &constants[i], error));
    uint8_t *bytes = (uint8_t *)code.data;
    for (size_t i = 0; i < count; i++) {
        const sprq_mips_constant *wanted = &constants[i];
        uint32_t first = sprqi_load_be32(bytes + wanted->high), upper = mips_upper(bytes, wanted);
        sprqi_store_be16(bytes + wanted->low + 2, wanted->value & 0xFFFF);
        if (mips_is_lui(first) || upper != 0)
            sprqi_store_be32(bytes + wanted->high,
                             mips_lui(sprqi_field_get(mips_target, first), upper));
    }
    return SPRQ_OK;
}

sprq_status sprq_mips_write(sprq_buffer code, size_t high, size_t low, uint32_t value,
                            sprq_error *error) {
    const sprq_mips_constant wanted = {.high = high, .low = low, .value = value};
    return sprq_mips_write_all(code, &wanted, 1, error);
}

sprq_status sprq_mips_write_float(sprq_buffer code, size_t high, size_t low, float value,
                                  sprq_error *error) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 23 & 0xFF) == 0xFF) /* the exponent of infinities and NaNs */
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the float is not finite");
    if (low != high || bits % 0x10000 == 0)
        return sprq_mips_write(code, high, low, bits, error);
    const uint32_t near_bits[] = {bits & 0xFFFF0000, (bits | 0xFFFF) + 1};
    float nearest[2];
    memcpy(nearest, near_bits, sizeof nearest);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "the lone instruction at 0x%zX cannot hold %g; the nearest it can are %.9g "
                      "and %.9g",
                      high, value, nearest[0], nearest[1]);
}

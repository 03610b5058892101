#include "sprq/mips.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/names.h"

enum { MIPS_LUI = 0x0F, MIPS_ADDIU = 0x09, MIPS_REACH = 1024 * 4 };

static const sprqi_field mips_opcode = {26, 6}, mips_source = {21, 5}, mips_target = {16, 5},
                         mips_destination = {11, 5};

/* `sign` is the bit of the low half that counts as negative. */
static const struct {
    const char *name;
    uint32_t opcode, sign;
} mips_kinds[] = {
    {"lone", MIPS_LUI, 0}, {"ori", 0x0D, 0}, {"addiu", MIPS_ADDIU, 0x8000}, {"lw", 0x23, 0x8000}};

SPRQI_DEFINE_NAMES(sprq_mips_kind, kind, mips_kinds, "kind of constant")

static uint32_t mips_lui(uint32_t target, uint32_t value) {
    return sprqi_field_put(mips_opcode, MIPS_LUI) | sprqi_field_put(mips_target, target) |
           value >> 16;
}

static bool mips_is_lui(uint32_t word) {
    return word >> mips_source.shift == (uint32_t)MIPS_LUI << mips_source.bits;
}

/* The kind of pair that `word` would complete, or SPRQ_MIPS_LONE if none. */
static sprq_mips_kind mips_kind_of(uint32_t word) {
    int kind = SPRQ_MIPS_LW;
    while (kind > SPRQ_MIPS_LONE && mips_kinds[kind].opcode != sprqi_field_get(mips_opcode, word))
        kind--;
    return (sprq_mips_kind)kind;
}

static sprq_mips_constant mips_join(const uint8_t *code, size_t high, size_t low) {
    uint32_t first = sprqi_load_be32(code + high), second = sprqi_load_be32(code + low);
    sprq_mips_constant constant = {high, low, first << 16, 0, SPRQ_MIPS_LONE, 0};
    constant.target = (int)sprqi_field_get(mips_target, first);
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
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "0x%zX holds %08X, which is not an ori, addiu or lw from register %d",
                          low, (unsigned)second, constant->target);
    return SPRQ_OK;
}

sprq_status sprq_mips_write(sprq_buffer code, size_t high, size_t low, uint32_t value,
                            sprq_error *error) {
    sprq_mips_constant old;
    SPRQI_TRY(sprq_mips_read(sprqi_bytes(code.data, code.size), high, low, &old, error));
    if (old.kind == SPRQ_MIPS_LONE && value % 0x10000 != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the lone instruction at 0x%zX has no room for the low half of 0x%08X",
                          high, (unsigned)value);
    if (value == old.value)
        return SPRQ_OK;
    uint8_t *bytes = (uint8_t *)code.data;
    sprqi_store_be16(bytes + low + 2, value & 0xFFFF);
    sprqi_store_be32(bytes + high,
                     mips_lui((uint32_t)old.target, value + mips_kinds[old.kind].sign));
    return SPRQ_OK;
}

sprq_status sprq_mips_write_float(sprq_buffer code, size_t high, size_t low, float value,
                                  sprq_error *error) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 23 & 0xFF) == 0xFF)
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

sprq_status sprq_mips_find(sprq_bytes code, uint32_t least, uint32_t most,
                           sprq_mips_constant *constants, size_t capacity, size_t *count,
                           sprq_error *error) {
    SPRQI_REQUIRE(count, error);
    *count = 0;
    SPRQI_TRY(sprqi_check_size("the code", code.data, code.size, 0, error));
    SPRQI_TRY(sprqi_check_size("constants", constants, capacity, 0, error));
    const uint8_t *bytes = (const uint8_t *)code.data;
    size_t live_until[32] = {0}; /* the end of the reach of each register's lui */
    for (size_t at = 0; at + 4 <= code.size; at += 4) {
        uint32_t word = sprqi_load_be32(bytes + at), source = sprqi_field_get(mips_source, word);
        if (at < live_until[source] && source != 0 && mips_kind_of(word) != SPRQ_MIPS_LONE) {
            sprq_mips_constant found = mips_join(bytes, live_until[source] - MIPS_REACH - 1, at);
            if (found.value >= least && found.value <= most && ++*count <= capacity)
                constants[*count - 1] = found;
        }
        live_until[mips_register_set(word)] = mips_is_lui(word) ? at + MIPS_REACH + 1 : 0;
    }
    return SPRQ_OK;
}

/* The bytecode in which the game packs segment 7's display lists. */
#include "io/course/game.h"
#include "n64/f3dex_opcodes.h"

enum {
    OP_LAST_LIGHTS = 0x14,
    OP_FIRST_TILE = 0x1A,
    OP_LAST_TILE = 0x1F,
    OP_FIRST_LOAD = 0x20,
    OP_LAST_LOAD = 0x25,
    OP_VERTICES = 0x28,
    OP_TRIANGLE = 0x29,
    OP_CALL = 0x2B,
    OP_UPPER_TILE = 0x2C,
    OP_QUAD = 0x30,
    OP_1_VERTEX = 0x33,
    OP_32_VERTICES = 0x52,
    OP_TWO_TRIANGLES = 0x58,
    OP_END = 0xFF
};

/* Opcodes without arguments that stand for one command. */
/* clang-format off */
static const uint32_t constant_commands[][2] = {
    [0x15] = {0xFC121824, 0xFF33FFFF}, /* texture times shade */
    [0x16] = {0xFC127E24, 0xFFFFF3F9}, /* the same, with the texture's alpha */
    [0x2E] = {0xFC127E24, 0xFFFFF3F9},
    [0x17] = {0xFCFFFFFF, 0xFFFE793C}, /* shade alone */
    [0x53] = {0xFCFFFFFF, 0xFFFCF279}, /* texture alone */
    [0x18] = {0xB900031D, 0x00552078}, /* opaque */
    [0x19] = {0xB900031D, 0x00553078}, /* cut-out */
    [0x2F] = {0xB900031D, 0x005049D8}, /* translucent */
    [0x54] = {0xB900031D, 0x00442D58}, /* opaque decal */
    [0x55] = {0xB900031D, 0x00404DD8}, /* translucent decal */
    [0x26] = {0xBB000001, 0xFFFFFFFF}, /* texturing on */
    [0x27] = {0xBB000000, 0x00010001}, /* and off */
    [0x2A] = {0xB8000000, 0x00000000}, /* return */
    [0x2D] = {0xBE000000, 0x00000140}, /* cull the list */
    [0x56] = {0xB7000000, 0x00002000}, /* cull back faces */
    [0x57] = {0xB6000000, 0x00002000}, /* draw both faces */
};
/* clang-format on */

enum { FORMAT_RGBA = 0, FORMAT_IA = 3, DEPTH_16 = 2 };

/* Each run of six texture opcodes has these in order. All have 16 bits to a texel. */
static const struct shape {
    uint32_t format, width, height;
} shapes[] = {
    {.format = FORMAT_RGBA, .width = 32, .height = 32},
    {.format = FORMAT_RGBA, .width = 64, .height = 32},
    {.format = FORMAT_RGBA, .width = 32, .height = 64},
    {.format = FORMAT_IA, .width = 32, .height = 32},
    {.format = FORMAT_IA, .width = 64, .height = 32},
    {.format = FORMAT_IA, .width = 32, .height = 64},
};

/* The first word of a command, before its fields are added. */
#define COMMAND(name) ((uint32_t)F3DEX_##name << 24)

static void emit(sprqi_builder *commands, uint32_t w0, uint32_t w1) {
    uint8_t words[8];
    sprqi_store_be32(words, w0);
    sprqi_store_be32(words + 4, w1);
    sprqi_builder_append(commands, words, sizeof words);
}

static uint32_t texel_type(struct shape shape) {
    return shape.format << 21 | DEPTH_16 << 19;
}

/* An argument for each axis has its wrapping mode in the low half, and its mask in the high half.
 */
static void emit_tile(sprqi_builder *commands, struct shape shape, uint32_t memory,
                      const uint8_t *arguments) {
    uint32_t s = (arguments[0] & 15) << 8 | (arguments[0] & 0xF0);
    uint32_t t = (arguments[1] & 15) << 8 | (arguments[1] & 0xF0);
    emit(commands, COMMAND(TILE_SYNC), 0);
    emit(commands, COMMAND(TILE) | texel_type(shape) | shape.width / 4 << 9 | memory, t << 10 | s);
    emit(commands, COMMAND(TILE_SIZE), (shape.width - 1) * 4 << 12 | (shape.height - 1) * 4);
}

/* The arguments are the texture's place in segment 5 in units of 2 KiB, an unused byte, and the
 * tile and its place in texture memory, in a half each. */
static void emit_load(sprqi_builder *commands, struct shape shape, const uint8_t *arguments) {
    uint32_t tile = (uint32_t)(arguments[2] >> 4) << 24;
    emit(commands, COMMAND(TEXTURE_SOURCE) | texel_type(shape),
         address_in(SEGMENT_TEXTURES, (size_t)arguments[0] * 0x800));
    emit(commands, COMMAND(TILE_SYNC), 0);
    emit(commands, COMMAND(TILE) | texel_type(shape) | (arguments[2] & 15), tile);
    emit(commands, COMMAND(LOAD_SYNC), 0);
    emit(commands, COMMAND(LOAD_BLOCK),
         tile | (shape.width * shape.height - 1) << 12 | 8192 / shape.width);
}

static void emit_vertices(sprqi_builder *commands, uint32_t first, uint32_t count, uint32_t slot) {
    emit(commands, COMMAND(VERTICES) | slot * 2 << 16 | ((count << 10) + 16 * count - 1) % 0x10000,
         address_in(SEGMENT_VERTICES, 16 * (size_t)first));
}

/* Turns three slot numbers of five bits into F3DEX's bytes, which hold twice the number. */
static uint32_t corners(uint32_t slots) {
    return (slots & 31) << 17 | (slots >> 5 & 31) << 9 | (slots >> 10 & 31) << 1;
}

/* Segment 9 starts with the sets of lights, of 24 bytes each. */
static void emit_lights(sprqi_builder *commands, uint32_t number) {
    emit(commands, 0xBC000002, 0x80000040);               /* one light */
    emit(commands, 0x03860010, 0x09000008 + 24 * number); /* its colour and direction */
    emit(commands, 0x03880010, 0x09000000 + 24 * number); /* the ambient colour */
}

/* Returns how many of the four bytes at `arguments` the opcode takes, or -1 if it is unknown. */
static int unpack_one(unsigned opcode, const uint8_t *arguments, sprqi_builder *commands) {
    uint32_t word = sprqi_load_le32(arguments), low = word & 0xFFFF;
    int taken = 2;
    if (opcode < SPRQI_COUNT(constant_commands) && constant_commands[opcode][0]) {
        emit(commands, constant_commands[opcode][0], constant_commands[opcode][1]);
        taken = 0;
    } else if (opcode <= OP_LAST_LIGHTS) {
        emit_lights(commands, opcode);
        taken = 0;
    } else if (opcode >= OP_FIRST_TILE && opcode <= OP_LAST_TILE) {
        emit_tile(commands, shapes[opcode - OP_FIRST_TILE], 0, arguments);
    } else if (opcode == OP_UPPER_TILE) {
        emit_tile(commands, shapes[0], 0x100, arguments);
    } else if (opcode >= OP_FIRST_LOAD && opcode <= OP_LAST_LOAD) {
        emit_load(commands, shapes[opcode - OP_FIRST_LOAD], arguments);
        taken = 3;
    } else if (opcode >= OP_1_VERTEX && opcode <= OP_32_VERTICES) {
        emit_vertices(commands, low, opcode - OP_1_VERTEX + 1, 0);
    } else if (opcode == OP_VERTICES) {
        emit_vertices(commands, low, arguments[2] & 0x3F, arguments[3] & 0x3F);
        taken = 4;
    } else if (opcode == OP_CALL) {
        emit(commands, COMMAND(LIST), address_in(SEGMENT_GEOMETRY, 8 * (size_t)low));
    } else if (opcode == OP_TRIANGLE) {
        emit(commands, COMMAND(TRIANGLE), corners(low));
    } else if (opcode == OP_TWO_TRIANGLES) {
        emit(commands, COMMAND(TWO_TRIANGLES) | corners(low), corners(word >> 16));
        taken = 4;
    } else if (opcode == OP_QUAD) {
        emit(commands, COMMAND(QUAD), (word >> 15 & 31) << 25 | corners(low));
        taken = 3;
    } else {
        taken = -1;
    }
    return taken;
}

sprq_status sprqi_bytecode_unpack(sprq_bytes bytecode, sprqi_builder *commands, sprq_error *error) {
    const uint8_t *bytes = bytecode.data;
    for (size_t at = 0; at < bytecode.size && commands->size <= GAME_MAX_SEGMENT;) {
        if (bytes[at] == OP_END)
            return SPRQ_OK;
        uint8_t arguments[4] = {0};
        memcpy(arguments, bytes + at + 1, SPRQI_MIN(bytecode.size - at - 1, sizeof arguments));
        int taken = unpack_one(bytes[at], arguments, commands);
        if (taken < 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "offset 0x%zX has the unknown opcode %02X",
                              at, bytes[at]);
        at += 1 + (size_t)taken;
    }
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "it does not end within its block, or within %d bytes of commands",
                      GAME_MAX_SEGMENT);
}

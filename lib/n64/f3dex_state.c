#include "n64/f3dex_state.h"

#include "codec/texture_layouts.h"
#include "n64/f3dex_opcodes.h"

enum { F3DEX_LIGHTING = 0x20000, F3DEX_TLUT_IA16 = 0xC000 };
enum { F3DEX_INPUT_TEXEL = 1, F3DEX_INPUT_SHADE = 4 };

/* The fields of a tile's descriptor. Those of one axis are for s, and lie ten bits higher for t. */
static const sprqi_field f3dex_kind = {21, 3}, f3dex_depth = {19, 2}, f3dex_row_length = {9, 9},
                         f3dex_memory_start = {0, 9}, f3dex_tile_number = {24, 3};
static const sprqi_field f3dex_clamps = {9, 1}, f3dex_mirrors = {8, 1}, f3dex_mask = {4, 4},
                         f3dex_shift = {0, 4};
enum { F3DEX_T_AXIS = 10 };

/* The fields of a tile's size, which count quarters of a texel, and then those of a load and of the
 * texturing command. */
static const sprqi_field f3dex_corner_s = {12, 12}, f3dex_corner_t = {0, 12},
                         f3dex_whole_t = {2, 10};
static const sprqi_field f3dex_last_texel = {12, 12};
static const sprqi_field f3dex_texturing_tile = {8, 3}, f3dex_texturing_on = {0, 8};

void sprqi_f3dex_reset(f3dex_state *state) {
    const f3dex_command texturing_on = {0xBB000001, 0xFFFFFFFF};
    const f3dex_command texel_times_shade = {0xFC121824, 0xFF33FFFF};
    memset(state, 0, sizeof *state);
    state->texturing = texturing_on;
    state->combiner = texel_times_shade;
}

/* Whether the combiner's first cycle, (a - b) * c + d, reads an input. */
static bool f3dex_combines(f3dex_command combiner, uint32_t input) {
    const sprqi_field a = {20, 4}, b = {28, 4}, c = {15, 5}, d = {15, 3};
    return sprqi_field_get(a, combiner.w0) == input || sprqi_field_get(b, combiner.w1) == input ||
           sprqi_field_get(c, combiner.w0) == input || sprqi_field_get(d, combiner.w1) == input;
}

static uint32_t f3dex_drawing_tile(const f3dex_state *state) {
    return sprqi_field_get(f3dex_texturing_tile, state->texturing.w0);
}

static sprq_f3dex_wrap f3dex_wrap(uint32_t axis) {
    if (sprqi_field_get(f3dex_clamps, axis) || sprqi_field_get(f3dex_mask, axis) == 0)
        return SPRQ_F3DEX_CLAMP;
    return sprqi_field_get(f3dex_mirrors, axis) ? SPRQ_F3DEX_MIRROR : SPRQ_F3DEX_REPEAT;
}

static bool f3dex_format(f3dex_command tile, sprq_texture_format *format) {
    for (int row = 0; row < SPRQ_TEXTURE_FORMAT_COUNT; row++)
        if ((uint32_t)sprqi_texture_layouts[row].kind == sprqi_field_get(f3dex_kind, tile.w0) &&
            sprqi_texture_layouts[row].bits == 4 << sprqi_field_get(f3dex_depth, tile.w0)) {
            *format = (sprq_texture_format)row;
            return true;
        }
    return false;
}

sprq_f3dex_texture sprqi_f3dex_texture(const f3dex_state *state) {
    sprq_f3dex_texture texture = {0};
    f3dex_command tile = state->tiles[f3dex_drawing_tile(state)];
    f3dex_command size = state->tile_sizes[f3dex_drawing_tile(state)];
    uint32_t row = sprqi_field_get(f3dex_row_length, tile.w0),
             start = sprqi_field_get(f3dex_memory_start, tile.w0);
    if (sprqi_field_get(f3dex_texturing_on, state->texturing.w0) == 0 ||
        !f3dex_combines(state->combiner, F3DEX_INPUT_TEXEL) || row == 0 ||
        !f3dex_format(tile, &texture.format))
        return texture;
    if (texture.format == SPRQ_TEXTURE_RGBA32) /* it is split between two halves of memory */
        row *= 2;
    texture.width = (int)(row * 64 / sprqi_texture_layouts[texture.format].bits);
    texture.height = (int)(sprqi_field_get(f3dex_whole_t, size.w1 - size.w0) + 1);
    texture.wrap_s = f3dex_wrap(tile.w1);
    texture.wrap_t = f3dex_wrap(tile.w1 >> F3DEX_T_AXIS);
    if (sprqi_texture_has_tlut(texture.format)) {
        texture.tlut = state->tlut;
        texture.tlut_format =
            state->tlut_type == F3DEX_TLUT_IA16 ? SPRQ_TEXTURE_IA16 : SPRQ_TEXTURE_RGBA16;
    }
    for (const f3dex_load *load = state->loads; load < state->loads + F3DEX_LOADS; load++)
        if (start >= load->start && start + row <= load->start + load->size) {
            texture.address = load->address + 8 * (start - load->start);
            texture.height =
                SPRQI_MIN(texture.height, (int)((load->start + load->size - start) / row));
            break;
        }
    return texture;
}

/* A stored coordinate, in 32nds of a texel, through the scale and the tile's shift and origin. */
static float f3dex_coordinate(const uint8_t *stored, uint32_t scale, uint32_t axis,
                              uint32_t origin) {
    uint32_t shift = sprqi_field_get(f3dex_shift, axis);
    float texels = (float)(int16_t)sprqi_load_be16(stored) / 32;
    if (scale != 0xFFFF) /* the nearest that lists can come to 1 */
        texels *= (float)scale / 0x10000;
    /* Shifts of 11 to 15 go left, by 5 down to 1. */
    texels = shift <= 10 ? texels / (float)(1 << shift) : texels * (float)(1 << (16 - shift));
    return texels - (float)origin / 4;
}

sprq_f3dex_vertex sprqi_f3dex_vertex(const f3dex_state *state, const uint8_t *stored) {
    uint32_t axes = state->tiles[f3dex_drawing_tile(state)].w1, scales = state->texturing.w1;
    uint32_t origin = state->tile_sizes[f3dex_drawing_tile(state)].w0;
    sprq_f3dex_vertex vertex = {.x = (int16_t)sprqi_load_be16(stored),
                                .y = (int16_t)sprqi_load_be16(stored + 2),
                                .z = (int16_t)sprqi_load_be16(stored + 4),
                                .flag = sprqi_load_be16(stored + 6),
                                .s = f3dex_coordinate(stored + 8, scales >> 16, axes,
                                                      sprqi_field_get(f3dex_corner_s, origin)),
                                .t = f3dex_coordinate(stored + 10, scales % 0x10000,
                                                      axes >> F3DEX_T_AXIS,
                                                      sprqi_field_get(f3dex_corner_t, origin)),
                                .colour = {255, 255, 255, 255}};
    if (f3dex_combines(state->combiner, F3DEX_INPUT_SHADE) &&
        !(state->geometry_mode & F3DEX_LIGHTING))
        memcpy(&vertex.colour, stored + 12, sizeof vertex.colour);
    return vertex;
}

static void f3dex_load_block(f3dex_state *state, f3dex_command command) {
    uint32_t texels = sprqi_field_get(f3dex_last_texel, command.w1) + 1;
    f3dex_command tile = state->tiles[sprqi_field_get(f3dex_tile_number, command.w1)];
    f3dex_load load = {.address = state->source.w1,
                       .start = sprqi_field_get(f3dex_memory_start, tile.w0),
                       .size = (texels << sprqi_field_get(f3dex_depth, state->source.w0)) / 16};
    memmove(state->loads + 1, state->loads, sizeof state->loads - sizeof load);
    state->loads[0] = load;
}

bool sprqi_f3dex_set_state(f3dex_state *state, f3dex_command command) {
    const uint32_t set_render_mode = 0xB900031D, set_tlut_type = 0xBA000E02;
    uint32_t opcode = command.w0 >> 24;
    switch (opcode) {
    case F3DEX_CLEAR_GEOMETRY:
        state->geometry_mode &= ~command.w1;
        break;
    case F3DEX_SET_GEOMETRY:
        state->geometry_mode |= command.w1;
        break;
    case F3DEX_MODES_LOW:
        if (command.w0 == set_render_mode)
            state->render_mode = command.w1;
        break;
    case F3DEX_MODES_HIGH:
        if (command.w0 == set_tlut_type)
            state->tlut_type = command.w1;
        break;
    case F3DEX_TEXTURING:
        state->texturing = command;
        break;
    case F3DEX_LOAD_TLUT:
        state->tlut = state->source.w1;
        break;
    case F3DEX_TILE_SIZE:
        state->tile_sizes[sprqi_field_get(f3dex_tile_number, command.w1)] = command;
        break;
    case F3DEX_LOAD_BLOCK:
        f3dex_load_block(state, command);
        break;
    case F3DEX_TILE:
        state->tiles[sprqi_field_get(f3dex_tile_number, command.w1)] = command;
        break;
    case F3DEX_COMBINER:
        state->combiner = command;
        break;
    case F3DEX_TEXTURE_SOURCE:
        state->source = command;
        break;
    default: /* the other commands that exist do not change how a triangle is textured */
        return opcode <= F3DEX_MOVE_MEMORY || opcode >= F3DEX_FIRST_RASTER ||
               (opcode >= F3DEX_FIRST_IMMEDIATE && opcode <= F3DEX_NOTHING);
    }
    return true;
}

/* Running display lists for the triangles that they draw. */
#include "n64/f3dex.h"

#include "base/error.h"
#include "base/memory.h"
#include "codec/texture_layouts.h"
#include "n64/segments.h"

enum { F3DEX_SLOTS = 32, F3DEX_TILES = 8, F3DEX_LOADS = 8, F3DEX_LIGHTING = 0x20000 };

/* Commands are kept whole, and their fields read when a triangle needs them. */
typedef struct f3dex_command {
    uint32_t w0, w1;
} f3dex_command;

/* A block of texture memory, in units of 8 bytes, and where it came from. */
typedef struct f3dex_load {
    uint32_t address, start, size;
} f3dex_load;

typedef struct f3dex_state {
    const uint8_t *slots[F3DEX_SLOTS];
    f3dex_command texturing, combiner, source, tiles[F3DEX_TILES], tile_sizes[F3DEX_TILES];
    f3dex_load loads[F3DEX_LOADS]; /* the latest first */
    uint32_t geometry_mode, render_mode, tlut, tlut_type;
} f3dex_state;

typedef struct f3dex_run {
    const sprq_segments *segments;
    uint8_t *drawn[SEGMENTS_COUNT]; /* a flag for each command */
    uint32_t root, list, commands;
    f3dex_state state;
    sprq_f3dex_triangle *triangles;
    size_t capacity, count;
} f3dex_run;

static uint32_t f3dex_bits(uint32_t word, int shift, int bits) {
    return word >> shift & ((1U << bits) - 1);
}

/* Whether the combiner's first cycle reads an input: 1 is the texel and 4 the shade. */
static bool f3dex_combines(f3dex_command combiner, uint32_t input) {
    return f3dex_bits(combiner.w0, 20, 4) == input || f3dex_bits(combiner.w1, 28, 4) == input ||
           f3dex_bits(combiner.w0, 15, 5) == input || f3dex_bits(combiner.w1, 15, 3) == input;
}

static uint32_t f3dex_drawing_tile(const f3dex_state *state) {
    return f3dex_bits(state->texturing.w0, 8, 3);
}

/* `axis` has the mode, mask and shift of one axis in its low ten bits. */
static sprq_f3dex_wrap f3dex_wrap(uint32_t axis) {
    if (f3dex_bits(axis, 9, 1) || f3dex_bits(axis, 4, 4) == 0)
        return SPRQ_F3DEX_CLAMP;
    return f3dex_bits(axis, 8, 1) ? SPRQ_F3DEX_MIRROR : SPRQ_F3DEX_REPEAT;
}

static bool f3dex_format(f3dex_command tile, sprq_texture_format *format) {
    for (int row = 0; row < SPRQ_TEXTURE_FORMAT_COUNT; row++)
        if ((uint32_t)sprqi_texture_layouts[row].kind == f3dex_bits(tile.w0, 21, 3) &&
            sprqi_texture_layouts[row].bits == 4 << f3dex_bits(tile.w0, 19, 2)) {
            *format = (sprq_texture_format)row;
            return true;
        }
    return false;
}

static sprq_f3dex_texture f3dex_texture(const f3dex_state *state) {
    sprq_f3dex_texture texture;
    memset(&texture, 0, sizeof texture);
    f3dex_command tile = state->tiles[f3dex_drawing_tile(state)];
    f3dex_command size = state->tile_sizes[f3dex_drawing_tile(state)];
    uint32_t row = f3dex_bits(tile.w0, 9, 9), start = f3dex_bits(tile.w0, 0, 9);
    if (f3dex_bits(state->texturing.w0, 0, 8) == 0 || !f3dex_combines(state->combiner, 1) ||
        row == 0 || !f3dex_format(tile, &texture.format))
        return texture;
    if (texture.format == SPRQ_TEXTURE_RGBA32) /* it is split between two halves of memory */
        row *= 2;
    texture.width = (int)(row * 64 / sprqi_texture_layouts[texture.format].bits);
    texture.height = (int)(f3dex_bits(size.w1 - size.w0, 2, 10) + 1);
    texture.wrap_s = f3dex_wrap(tile.w1);
    texture.wrap_t = f3dex_wrap(tile.w1 >> 10);
    if (sprqi_texture_has_tlut(texture.format)) {
        texture.tlut = state->tlut;
        texture.tlut_format = state->tlut_type == 0xC000 ? SPRQ_TEXTURE_IA16 : SPRQ_TEXTURE_RGBA16;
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
static float f3dex_coordinate(const uint8_t *stored, uint32_t scale, uint32_t shift,
                              uint32_t origin) {
    float texels = (float)(int16_t)sprqi_load_be16(stored) / 32;
    if (scale != 0xFFFF) /* the nearest that lists can come to 1 */
        texels *= (float)scale / 0x10000;
    texels = shift <= 10 ? texels / (float)(1 << shift) : texels * (float)(1 << (16 - shift));
    return texels - (float)origin / 4;
}

static sprq_f3dex_vertex f3dex_vertex(const f3dex_state *state, const uint8_t *stored) {
    uint32_t shifts = state->tiles[f3dex_drawing_tile(state)].w1, scales = state->texturing.w1;
    uint32_t origin = state->tile_sizes[f3dex_drawing_tile(state)].w0;
    sprq_f3dex_vertex vertex = {
        (int16_t)sprqi_load_be16(stored),
        (int16_t)sprqi_load_be16(stored + 2),
        (int16_t)sprqi_load_be16(stored + 4),
        sprqi_load_be16(stored + 6),
        f3dex_coordinate(stored + 8, scales >> 16, shifts % 16, f3dex_bits(origin, 12, 12)),
        f3dex_coordinate(stored + 10, scales % 0x10000, f3dex_bits(shifts, 10, 4), origin % 0x1000),
        {255, 255, 255, 255}};
    if (f3dex_combines(state->combiner, 4) && !(state->geometry_mode & F3DEX_LIGHTING))
        memcpy(&vertex.colour, stored + 12, sizeof vertex.colour);
    return vertex;
}

/* `slots` has twice the number of each corner's slot in its three low bytes. */
static sprq_status f3dex_add_triangle(f3dex_run *run, uint32_t slots, sprq_error *error) {
    const uint8_t *corners[3];
    for (int i = 0; i < 3; i++) {
        unsigned slot = f3dex_bits(slots, 17 - 8 * i, 7);
        corners[i] = slot < F3DEX_SLOTS ? run->state.slots[slot] : NULL;
        if (!corners[i])
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "no vertex has been loaded into slot %u",
                              slot);
    }
    if (run->count++ >= run->capacity)
        return SPRQ_OK;
    const f3dex_state *state = &run->state;
    const sprq_f3dex_triangle triangle = {f3dex_vertex(state, corners[0]),
                                          f3dex_vertex(state, corners[1]),
                                          f3dex_vertex(state, corners[2]),
                                          f3dex_texture(state),
                                          run->root,
                                          run->list,
                                          state->render_mode};
    run->triangles[run->count - 1] = triangle;
    return SPRQ_OK;
}

static sprq_status f3dex_draw(f3dex_run *run, uint32_t address, f3dex_command command,
                              sprq_error *error) {
    size_t number = address / SEGMENTS_MAX_SIZE;
    if (!run->drawn[number])
        run->drawn[number] =
            SPRQI_NEW(uint8_t, run->segments->contents[number].size / F3DEX_COMMAND_SIZE);
    if (!run->drawn[number])
        return SPRQI_NO_MEMORY(error);
    uint8_t *drawn = &run->drawn[number][address % SEGMENTS_MAX_SIZE / F3DEX_COMMAND_SIZE];
    if (*drawn)
        return SPRQ_OK;
    *drawn = true;
    if (command.w0 >> 24 == F3DEX_QUAD) {
        SPRQI_TRY(f3dex_add_triangle(run, command.w1, error));
        uint32_t other = (command.w1 & 0xFF0000) | (command.w1 & 0xFF) << 8 | command.w1 >> 24;
        return f3dex_add_triangle(run, other, error);
    }
    if (command.w0 >> 24 == F3DEX_TWO_TRIANGLES)
        SPRQI_TRY(f3dex_add_triangle(run, command.w0, error));
    return f3dex_add_triangle(run, command.w1, error);
}

static sprq_status f3dex_load_vertices(f3dex_run *run, f3dex_command command, sprq_error *error) {
    unsigned first = f3dex_bits(command.w0, 17, 7), count = f3dex_bits(command.w0, 10, 6);
    const uint8_t *stored;
    if (first + count > F3DEX_SLOTS)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%u vertices do not fit from slot %u", count,
                          first);
    SPRQI_TRY(sprqi_segments_find(run->segments, command.w1, (size_t)count * F3DEX_VERTEX_SIZE,
                                  &stored, error));
    for (unsigned i = 0; i < count; i++)
        run->state.slots[first + i] = stored + i * F3DEX_VERTEX_SIZE;
    return SPRQ_OK;
}

static void f3dex_load_block(f3dex_state *state, f3dex_command command) {
    uint32_t texels = f3dex_bits(command.w1, 12, 12) + 1;
    f3dex_load load = {state->source.w1, f3dex_bits(state->tiles[command.w1 >> 24 & 7].w0, 0, 9),
                       (texels << f3dex_bits(state->source.w0, 19, 2)) / 16};
    memmove(state->loads + 1, state->loads, sizeof state->loads - sizeof load);
    state->loads[0] = load;
}

/* Returns false if there is no such command. */
static bool f3dex_set_state(f3dex_state *state, f3dex_command command) {
    uint32_t opcode = command.w0 >> 24;
    switch (opcode) {
    case F3DEX_CLEAR_GEOMETRY:
        state->geometry_mode &= ~command.w1;
        break;
    case F3DEX_SET_GEOMETRY:
        state->geometry_mode |= command.w1;
        break;
    case F3DEX_MODES_LOW:
        state->render_mode = command.w0 == 0xB900031D ? command.w1 : state->render_mode;
        break;
    case F3DEX_MODES_HIGH:
        state->tlut_type = command.w0 == 0xBA000E02 ? command.w1 : state->tlut_type;
        break;
    case F3DEX_TEXTURING:
        state->texturing = command;
        break;
    case F3DEX_LOAD_TLUT:
        state->tlut = state->source.w1;
        break;
    case F3DEX_TILE_SIZE:
        state->tile_sizes[command.w1 >> 24 & 7] = command;
        break;
    case F3DEX_LOAD_BLOCK:
        f3dex_load_block(state, command);
        break;
    case F3DEX_TILE:
        state->tiles[command.w1 >> 24 & 7] = command;
        break;
    case F3DEX_COMBINER:
        state->combiner = command;
        break;
    case F3DEX_TEXTURE_SOURCE:
        state->source = command;
        break;
    default:
        return opcode <= F3DEX_MOVE_MEMORY || opcode >= F3DEX_FIRST_RASTER ||
               (opcode >= F3DEX_FIRST_IMMEDIATE && opcode <= F3DEX_NOTHING);
    }
    return true;
}

/* Does any command but a call or a return. */
static sprq_status f3dex_do(f3dex_run *run, uint32_t address, f3dex_command command,
                            sprq_error *error) {
    unsigned opcode = command.w0 >> 24;
    if (opcode == F3DEX_VERTICES)
        return f3dex_load_vertices(run, command, error);
    if (opcode == F3DEX_TRIANGLE || opcode == F3DEX_TWO_TRIANGLES || opcode == F3DEX_QUAD)
        return f3dex_draw(run, address, command, error);
    if (!f3dex_set_state(&run->state, command))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%02X is not an F3DEX opcode", opcode);
    return SPRQ_OK;
}

static sprq_status f3dex_fetch(const f3dex_run *run, uint32_t address, f3dex_command *command,
                               sprq_error *error) {
    const uint8_t *bytes;
    SPRQI_TRY(sprqi_segments_find(run->segments, address, F3DEX_COMMAND_SIZE, &bytes, error));
    if (address % F3DEX_COMMAND_SIZE != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "address 0x%08X is not a multiple of 8",
                          (unsigned)address);
    command->w0 = sprqi_load_be32(bytes);
    command->w1 = sprqi_load_be32(bytes + 4);
    return SPRQ_OK;
}

/* On failure, `at` is the last command that was reached. */
static sprq_status f3dex_run_list(f3dex_run *run, uint32_t *at, sprq_error *error) {
    struct {
        uint32_t list, next;
    } stack[SPRQ_F3DEX_MAX_DEPTH + 1] = {{*at, *at}};
    for (int depth = 0; depth >= 0;) {
        f3dex_command command;
        SPRQI_TRY(f3dex_fetch(run, stack[depth].next, &command, error));
        *at = stack[depth].next;
        stack[depth].next += F3DEX_COMMAND_SIZE;
        run->list = stack[depth].list;
        if (++run->commands > SPRQ_F3DEX_MAX_COMMANDS)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the lists loop, or run past %d commands",
                              SPRQ_F3DEX_MAX_COMMANDS);
        if (command.w0 >> 24 == F3DEX_RETURN) {
            depth--;
        } else if (command.w0 >> 24 == F3DEX_LIST) {
            depth += !f3dex_bits(command.w0, 16, 1);
            if (depth > SPRQ_F3DEX_MAX_DEPTH)
                return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                                  "the lists loop, or nest more than %d deep",
                                  SPRQ_F3DEX_MAX_DEPTH);
            stack[depth].list = stack[depth].next = command.w1;
        } else {
            SPRQI_TRY(f3dex_do(run, *at, command, error));
        }
    }
    return SPRQ_OK;
}

sprq_status sprq_segments_draw(const sprq_segments *segments, const uint32_t *lists,
                               size_t list_count, sprq_f3dex_triangle *triangles, size_t capacity,
                               size_t *count, sprq_error *error) {
    const f3dex_command texturing_on = {0xBB000001, 0xFFFFFFFF};
    const f3dex_command texel_times_shade = {0xFC121824, 0xFF33FFFF};
    SPRQI_REQUIRE(segments, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_check_size("lists", lists, list_count, 0, error));
    SPRQI_TRY(sprqi_check_size("triangles", triangles, capacity, 0, error));
    f3dex_run run;
    memset(&run, 0, sizeof run);
    run.segments = segments;
    run.triangles = triangles;
    run.capacity = capacity;
    sprq_status status = SPRQ_OK;
    for (; run.root < list_count && status == SPRQ_OK; run.root++) {
        uint32_t at = lists[run.root];
        memset(&run.state, 0, sizeof run.state);
        run.state.texturing = texturing_on;
        run.state.combiner = texel_times_shade;
        status = f3dex_run_list(&run, &at, error);
        sprqi_error_at(error, status, "display list 0x%08X, at 0x%08X", (unsigned)lists[run.root],
                       (unsigned)at);
    }
    for (int number = 0; number < SEGMENTS_COUNT; number++)
        sprqi_free(run.drawn[number]);
    *count = status == SPRQ_OK ? run.count : 0;
    return status;
}

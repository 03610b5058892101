/* Running display lists for the triangles that they draw. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "n64/f3dex_opcodes.h"
#include "n64/f3dex_state.h"
#include "n64/segments.h"

static const sprqi_field f3dex_first_slot = {17, 7}, f3dex_vertex_count = {10, 6},
                         f3dex_jumps = {16, 1};

typedef struct f3dex_run {
    const sprq_segments *segments;
    uint8_t *drawn[SEGMENTS_COUNT]; /* a flag for each command */
    uint32_t root, list, commands;
    f3dex_state state;
    sprq_f3dex_triangle *triangles;
    size_t capacity, count;
} f3dex_run;

/* `slots` has twice the number of each corner's slot in its three low bytes. */
static sprq_status f3dex_add_triangle(f3dex_run *run, uint32_t slots, sprq_error *error) {
    const uint8_t *corners[3];
    for (int i = 0; i < 3; i++) {
        unsigned slot = (slots >> 8 * (2 - i) & 0xFF) / 2;
        corners[i] = slot < F3DEX_SLOTS ? run->state.slots[slot] : NULL;
        if (!corners[i])
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "no vertex has been loaded into slot %u",
                              slot);
    }
    if (run->count++ >= run->capacity)
        return SPRQ_OK;
    const f3dex_state *state = &run->state;
    const sprq_f3dex_triangle triangle = {.a = sprqi_f3dex_vertex(state, corners[0]),
                                          .b = sprqi_f3dex_vertex(state, corners[1]),
                                          .c = sprqi_f3dex_vertex(state, corners[2]),
                                          .texture = sprqi_f3dex_texture(state),
                                          .root = run->root,
                                          .list = run->list,
                                          .render_mode = state->render_mode};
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
        /* The second triangle has the first and third corners, and the one in the top byte. */
        uint32_t other = (command.w1 & 0xFF0000) | (command.w1 & 0xFF) << 8 | command.w1 >> 24;
        return f3dex_add_triangle(run, other, error);
    }
    if (command.w0 >> 24 == F3DEX_TWO_TRIANGLES)
        SPRQI_TRY(f3dex_add_triangle(run, command.w0, error));
    return f3dex_add_triangle(run, command.w1, error);
}

static sprq_status f3dex_load_vertices(f3dex_run *run, f3dex_command command, sprq_error *error) {
    unsigned first = sprqi_field_get(f3dex_first_slot, command.w0);
    unsigned count = sprqi_field_get(f3dex_vertex_count, command.w0);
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

/* Does any command but a call or a return. */
static sprq_status f3dex_do(f3dex_run *run, uint32_t address, f3dex_command command,
                            sprq_error *error) {
    unsigned opcode = command.w0 >> 24;
    if (opcode == F3DEX_VERTICES)
        return f3dex_load_vertices(run, command, error);
    if (opcode == F3DEX_TRIANGLE || opcode == F3DEX_TWO_TRIANGLES || opcode == F3DEX_QUAD)
        return f3dex_draw(run, address, command, error);
    if (!sprqi_f3dex_set_state(&run->state, command))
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
            depth += !sprqi_field_get(f3dex_jumps, command.w0);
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
    SPRQI_REQUIRE(segments, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_check_size("lists", lists, list_count, 0, error));
    SPRQI_TRY(sprqi_check_size("triangles", triangles, capacity, 0, error));
    f3dex_run run = {.segments = segments, .triangles = triangles, .capacity = capacity};
    sprq_status status = SPRQ_OK;
    for (; run.root < list_count && status == SPRQ_OK; run.root++) {
        uint32_t at = lists[run.root];
        sprqi_f3dex_reset(&run.state);
        status = f3dex_run_list(&run, &at, error);
        sprqi_error_at(error, status, "display list 0x%08X, at 0x%08X", (unsigned)lists[run.root],
                       (unsigned)at);
    }
    for (int number = 0; number < SEGMENTS_COUNT; number++)
        sprqi_free(run.drawn[number]);
    *count = status == SPRQ_OK ? run.count : 0;
    return status;
}

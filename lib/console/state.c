/* A console's saved state: "sprq", a version byte, the system, flags, and a byte that says which of
 * the optional parts follow. Then come little-endian words: the next line and x, the hit's line and
 * x, and the front end's latches. The optional parts are its further latches and its copy of the
 * sprite table. */
#include "console/front_end.h"

enum { STATE_VERSION = 1, STATE_LATCHES_AT = 16 };
enum { STATE_OVERFLOW = 1, STATE_COLLISION = 2, STATE_HIT = 4, STATE_OVER_BUDGET = 8 };
enum { STATE_HAS_FURTHER_LATCHES = 1, STATE_HAS_TABLE = 2 };

static size_t state_latch_count(const sprq_console *console, bool whole) {
    const sprqi_front_end *front_end = console->front_end;
    return (size_t)(SPRQI_MAX(front_end->latches, 8) + (whole ? front_end->further_latches : 0));
}

static size_t state_least_size(const sprq_console *console) {
    return STATE_LATCHES_AT + 2 * state_latch_count(console, false);
}

size_t sprq_console_state_size(const sprq_console *console) {
    if (!console)
        return 0;
    return STATE_LATCHES_AT + 2 * state_latch_count(console, true) + console->latched_table.size;
}

sprq_status sprq_console_save_state(const sprq_console *console, sprq_buffer state,
                                    sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    SPRQI_TRY(sprqi_check_size("state", state.data, state.size, state_least_size(console), error));
    sprq_console_flags flags = sprq_console_get_flags(console);
    const int places[4] = {console->next_line, console->next_x, flags.hit_line, flags.hit_x};
    bool whole = state.size >= sprq_console_state_size(console);
    size_t latch_count = state_latch_count(console, whole);
    uint8_t *bytes = (uint8_t *)state.data;
    memset(bytes, 0, whole ? sprq_console_state_size(console) : state_least_size(console));
    memcpy(bytes, "sprq", sizeof "sprq");
    bytes[4] = STATE_VERSION;
    bytes[5] = (uint8_t)console->front_end->system;
    bytes[6] = (uint8_t)(flags.overflow * STATE_OVERFLOW | flags.collision * STATE_COLLISION |
                         flags.hit * STATE_HIT | console->over_budget * STATE_OVER_BUDGET);
    for (size_t i = 0; i < 4 + latch_count; i++)
        sprqi_store_le16(bytes + 8 + 2 * i, i < 4 ? (unsigned)places[i] : console->latches[i - 4]);
    if (whole && console->front_end->further_latches > 0)
        bytes[7] |= STATE_HAS_FURTHER_LATCHES;
    if (whole && console->latched_table.data && !(console->stale & SPRQI_STALE_TABLE)) {
        bytes[7] |= STATE_HAS_TABLE;
        memcpy(bytes + STATE_LATCHES_AT + 2 * latch_count, console->latched_table.data,
               console->latched_table.size);
    }
    return SPRQ_OK;
}

static sprq_status state_check(const sprq_console *console, sprq_bytes state, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("state", state.data, state.size, 0, error));
    const uint8_t *bytes = (const uint8_t *)state.data;
    if (state.size < SPRQ_CONSOLE_STATE_SIZE || memcmp(bytes, "sprq", 4) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "these bytes are not a saved console state");
    if (bytes[4] != STATE_VERSION)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "the state has version %d, but this library reads %d", bytes[4],
                          STATE_VERSION);
    if (bytes[5] != console->front_end->system)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the state is not that of a %s console",
                          sprq_system_name(console->front_end->system));
    if (state.size < state_least_size(console))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the state is cut short at %zu bytes of %zu",
                          state.size, state_least_size(console));
    return SPRQ_OK;
}

sprq_status sprq_console_load_state(sprq_console *console, sprq_bytes state, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    SPRQI_TRY(state_check(console, state, error));
    const uint8_t *bytes = (const uint8_t *)state.data;
    unsigned parts = state.size >= sprq_console_state_size(console) ? bytes[7] : 0;
    sprq_console_reset(console);
    console->overflow = bytes[6] & STATE_OVERFLOW;
    console->collision = bytes[6] & STATE_COLLISION;
    console->over_budget = bytes[6] & STATE_OVER_BUDGET;
    console->next_line = sprqi_load_le16(bytes + 8);
    console->next_x = sprqi_load_le16(bytes + 10);
    console->hit_line = bytes[6] & STATE_HIT ? sprqi_load_le16(bytes + 12) : -1;
    console->hit_x = sprqi_load_le16(bytes + 14);
    bytes += STATE_LATCHES_AT;
    for (size_t i = 0; i < state_latch_count(console, parts & STATE_HAS_FURTHER_LATCHES); i++)
        console->latches[i] = sprqi_load_le16(bytes + 2 * i);
    if ((parts & STATE_HAS_TABLE) && console->latched_table.data) {
        memcpy(console->latched_table.data, bytes + 2 * state_latch_count(console, true),
               console->latched_table.size);
        console->stale &= ~(unsigned)SPRQI_STALE_TABLE;
    }
    return SPRQ_OK;
}

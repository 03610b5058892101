/* A console's saved state: "sprq", a version byte, the system, flags, a spare byte, then twelve
 * little-endian words: the next line and x, the hit's line and x, and the front end's latches. */
#include "console/front_end.h"

enum { STATE_VERSION = 1, STATE_OVERFLOW = 1, STATE_COLLISION = 2, STATE_HIT = 4 };

sprq_status sprq_console_save_state(const sprq_console *console, sprq_buffer state,
                                    sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    SPRQI_TRY(sprqi_check_size("state", state.data, state.size, SPRQ_CONSOLE_STATE_SIZE, error));
    sprq_console_flags flags = sprq_console_get_flags(console);
    const int places[4] = {console->next_line, console->next_x, flags.hit_line, flags.hit_x};
    uint8_t *bytes = (uint8_t *)state.data;
    memcpy(bytes, "sprq\0\0\0", 8);
    bytes[4] = STATE_VERSION;
    bytes[5] = (uint8_t)console->front_end->system;
    bytes[6] = (uint8_t)(flags.overflow * STATE_OVERFLOW | flags.collision * STATE_COLLISION |
                         flags.hit * STATE_HIT);
    for (int i = 0; i < 12; i++)
        sprqi_store_le16(bytes + 8 + 2 * i, i < 4 ? (unsigned)places[i] : console->latches[i - 4]);
    return SPRQ_OK;
}

sprq_status sprq_console_load_state(sprq_console *console, sprq_bytes state, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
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
    console->overflow = bytes[6] & STATE_OVERFLOW;
    console->compositor.sprites_met = bytes[6] & STATE_COLLISION;
    console->next_line = sprqi_load_le16(bytes + 8);
    console->next_x = sprqi_load_le16(bytes + 10);
    console->compositor.hit_line = bytes[6] & STATE_HIT ? sprqi_load_le16(bytes + 12) : -1;
    console->compositor.hit_x = sprqi_load_le16(bytes + 14);
    for (int i = 0; i < 8; i++)
        console->latches[i] = sprqi_load_le16(bytes + 16 + 2 * i);
    console->filter_is_due = true;
    return SPRQ_OK;
}

/* A shadow sprite table, and the ways in which bytes reach the real one. */
#include "sprq/oam.h"

#include "base/memory.h"
#include "console/front_end.h"
#include "sprq/sat.h"

enum { OAM_LARGEST_TABLE = 640, OAM_ECHO_PAGE = 0xE0, OAM_ECHO_DISTANCE = 0x2000 };

/* A saved state is "sprD", then these bytes. The cycles are a little-endian word. */
enum oam_state_byte {
    OAM_AT_VERSION = 4,
    OAM_AT_SYSTEM,
    OAM_AT_DRAWING,
    OAM_AT_PAGE,
    OAM_AT_OFFSET,
    OAM_AT_CYCLES = 10
};
enum { OAM_STATE_VERSION = 1 };

struct sprq_oam {
    sprq_oam_desc desc;
    sprq_sat_desc sat;
    uint8_t *table, *shadow;
    int size;
    bool drawing;
    uint8_t dma_page, dma_offset;
    int dma_cycles_left;
    uint8_t room[SPRQ_OAM_ALIGNMENT + OAM_LARGEST_TABLE];
};

static sprq_status oam_check_system(sprq_system system, sprq_error *error) {
    if (system == SPRQ_SYSTEM_GB || system == SPRQ_SYSTEM_CGB || system == SPRQ_SYSTEM_NES ||
        system == SPRQ_SYSTEM_MD)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "system must be gb, cgb, nes or md");
}

sprq_status sprq_oam_create(const sprq_oam_desc *desc, sprq_oam **oam, sprq_error *error) {
    sprq_oam_desc given;
    SPRQI_REQUIRE(oam, error);
    *oam = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_TRY(oam_check_system(given.system, error));
    sprq_sat_desc sat = {.struct_size = sizeof sat, .system = given.system, .width = given.width};
    sprq_sat_info info;
    SPRQI_TRY(sprq_sat_describe(&sat, &info, error));
    SPRQI_REQUIRE_MEMORY(given, table, info.size, error);

    sprq_oam *made = SPRQI_NEW(sprq_oam, 1);
    if (!made)
        return SPRQI_NO_MEMORY(error);
    made->desc = given;
    made->sat = sat;
    made->size = (int)info.size;
    made->table = (uint8_t *)given.table.data;
    made->shadow = made->room + (0 - (uintptr_t)made->room) % SPRQ_OAM_ALIGNMENT;
    sprq_oam_reset_shadow(made);
    *oam = made;
    return SPRQ_OK;
}

void sprq_oam_destroy(sprq_oam *oam) {
    sprqi_free(oam);
}

sprq_buffer sprq_oam_shadow(sprq_oam *oam) {
    sprq_buffer shadow = {oam ? oam->shadow : NULL, oam ? (size_t)oam->size : 0};
    return shadow;
}

/* Packing cannot fail: creation checked the descriptor and the size. */
static void oam_hide_all(const sprq_oam *oam, void *table) {
    sprq_buffer buffer = {table, (size_t)oam->size};
    (void)sprq_sat_pack(&oam->sat, NULL, 0, buffer, NULL, NULL);
}

void sprq_oam_reset_shadow(sprq_oam *oam) {
    if (oam)
        oam_hide_all(oam, oam->shadow);
}

void sprq_oam_set_drawing(sprq_oam *oam, bool drawing) {
    if (oam)
        oam->drawing = drawing;
}

static bool oam_is_drawing(const sprq_oam *oam) {
    const sprq_console *console = oam->desc.console;
    if (oam->drawing || !console)
        return oam->drawing;
    /* The first field of an interlaced frame ends one line short. */
    int last_start = sprq_console_size(console).height - console->fields;
    return console->next_x > 0 || (console->next_line > 0 && console->next_line <= last_start);
}

static sprq_status oam_check_free(const sprq_oam *oam, sprq_error *error) {
    SPRQI_REQUIRE(oam, error);
    if (oam_is_drawing(oam))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the sprite table cannot be written while the picture is being drawn");
    if (oam->dma_cycles_left > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the sprite table cannot be written for %d more cycles of DMA",
                          oam->dma_cycles_left);
    return SPRQ_OK;
}

sprq_status sprq_oam_commit(sprq_oam *oam, sprq_error *error) {
    SPRQI_TRY(oam_check_free(oam, error));
    memcpy(oam->table, oam->shadow, (size_t)oam->size);
    return SPRQ_OK;
}

sprq_status sprq_oam_reset(sprq_oam *oam, sprq_error *error) {
    SPRQI_TRY(oam_check_free(oam, error));
    oam_hide_all(oam, oam->table);
    return SPRQ_OK;
}

sprq_status sprq_oam_write(sprq_oam *oam, int offset, uint8_t value, sprq_error *error) {
    SPRQI_TRY(oam_check_free(oam, error));
    SPRQI_TRY(sprqi_check_range("offset", offset, 0, oam->size - 1, error));
    oam->table[offset] = value;
    return SPRQ_OK;
}

/* The NES reads on one cycle and writes on the next. */
static int oam_cycles_a_byte(const sprq_oam *oam) {
    return oam->desc.system == SPRQ_SYSTEM_NES ? 2 : 1;
}

static int oam_dma_cycles(const sprq_oam *oam) {
    return oam->desc.system == SPRQ_SYSTEM_MD ? 0 : oam->size * oam_cycles_a_byte(oam);
}

static int oam_last_dma_offset(const sprq_oam *oam) {
    return oam->desc.system == SPRQ_SYSTEM_NES ? oam->size - 1 : 0;
}

sprq_status sprq_oam_start_dma(sprq_oam *oam, uint8_t page, int offset, sprq_error *error) {
    SPRQI_REQUIRE(oam, error);
    if (oam_dma_cycles(oam) == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "the Mega Drive has no DMA just for sprites; use sprq_oam_commit");
    SPRQI_TRY(sprqi_check_range("offset", offset, 0, oam_last_dma_offset(oam), error));
    oam->dma_page = page;
    oam->dma_offset = (uint8_t)offset;
    oam->dma_cycles_left = oam_dma_cycles(oam);
    return SPRQ_OK;
}

static uint8_t oam_dma_byte(const sprq_oam *oam, int index) {
    unsigned address = (unsigned)(oam->dma_page << 8 | index);
    bool past_ram = oam->dma_page >= OAM_ECHO_PAGE;
    if (!oam->desc.read)
        return oam->shadow[index];
    if (past_ram && oam->desc.system == SPRQ_SYSTEM_CGB)
        return 0xFF;
    if (past_ram && oam->desc.system == SPRQ_SYSTEM_GB)
        address -= OAM_ECHO_DISTANCE;
    return oam->desc.read(address, oam->desc.user);
}

static int oam_dma_bytes_done(const sprq_oam *oam) {
    return (oam_dma_cycles(oam) - oam->dma_cycles_left) / oam_cycles_a_byte(oam);
}

int sprq_oam_run_dma(sprq_oam *oam, int cycles) {
    if (!sprq_oam_bus_blocked(oam) || cycles <= 0)
        return 0;
    int first = oam_dma_bytes_done(oam);
    oam->dma_cycles_left -= SPRQI_MIN(cycles, oam->dma_cycles_left);
    int end = oam_dma_bytes_done(oam);
    for (int index = first; index < end; index++)
        oam->table[(oam->dma_offset + index) & 0xFF] = oam_dma_byte(oam, index);
    return oam_is_drawing(oam) ? end - first : 0;
}

bool sprq_oam_bus_blocked(const sprq_oam *oam) {
    return oam && oam->dma_cycles_left > 0;
}

sprq_status sprq_oam_save_state(const sprq_oam *oam, sprq_buffer state, sprq_error *error) {
    SPRQI_REQUIRE(oam, error);
    SPRQI_TRY(sprqi_check_size("state", state.data, state.size, SPRQ_OAM_STATE_SIZE, error));
    uint8_t bytes[SPRQ_OAM_STATE_SIZE] = {'s', 'p', 'r', 'D', OAM_STATE_VERSION};
    bytes[OAM_AT_SYSTEM] = (uint8_t)oam->desc.system;
    bytes[OAM_AT_DRAWING] = oam->drawing;
    bytes[OAM_AT_PAGE] = oam->dma_page;
    bytes[OAM_AT_OFFSET] = oam->dma_offset;
    sprqi_store_le16(bytes + OAM_AT_CYCLES, (unsigned)oam->dma_cycles_left);
    memcpy(state.data, bytes, sizeof bytes);
    return SPRQ_OK;
}

sprq_status sprq_oam_load_state(sprq_oam *oam, sprq_bytes state, sprq_error *error) {
    SPRQI_REQUIRE(oam, error);
    SPRQI_TRY(sprqi_check_size("state", state.data, state.size, 0, error));
    const uint8_t *bytes = (const uint8_t *)state.data;
    if (state.size < SPRQ_OAM_STATE_SIZE || memcmp(bytes, "sprD", 4) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "these bytes are not a saved DMA state");
    if (bytes[OAM_AT_VERSION] != OAM_STATE_VERSION)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "the state has version %d, but this library reads %d",
                          bytes[OAM_AT_VERSION], OAM_STATE_VERSION);
    int cycles_left = sprqi_load_le16(bytes + OAM_AT_CYCLES);
    if (bytes[OAM_AT_SYSTEM] != oam->desc.system || cycles_left > oam_dma_cycles(oam) ||
        bytes[OAM_AT_OFFSET] > oam_last_dma_offset(oam))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the state is not that of a %s DMA",
                          sprq_system_name(oam->desc.system));
    oam->drawing = bytes[OAM_AT_DRAWING] != 0;
    oam->dma_page = bytes[OAM_AT_PAGE];
    oam->dma_offset = bytes[OAM_AT_OFFSET];
    oam->dma_cycles_left = cycles_left;
    return SPRQ_OK;
}

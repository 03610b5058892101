/* Cutting the game's PPU writes into transfers. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "mod/chr.h"
#include "mod/crc.h"

enum { CHR_NOWHERE = -1 };

/* A saved state: the version, the open transfer's step, address, first place, length and bytes, and
 * then the log. */
enum { CHR_STATE_VERSION = 1, CHR_STATE_HEADER = 8 };

/* The open transfer's bytes are in pattern memory, from `first` up to `cursor.expected`. With none
 * open, all three addresses are CHR_NOWHERE. */
struct sprq_tile_mods {
    sprq_tile_mods_cursor cursor;
    int address, first;
    sprq_tile_observer observer;
    void *user;
    sprqi_chr_index index;
    uint8_t gathered[CHR_SIZE];
    sprqi_crc_table crc_table;
    sprqi_chr_log log;
};

static void chr_close(sprq_tile_mods *mods) {
    mods->address = mods->first = mods->cursor.expected = CHR_NOWHERE;
}

/* Copies the open transfer's bytes to `gathered`, and returns their number. */
static size_t chr_gather(sprq_tile_mods *mods) {
    size_t length = 0;
    for (int at = mods->first; at < mods->cursor.expected; at += mods->cursor.step)
        mods->gathered[length++] = mods->cursor.chr[at];
    return length;
}

/* The open transfer is not in the log yet, so its bytes go on top. */
static void chr_redo(sprq_tile_mods *mods, const uint8_t *open_bytes, size_t length) {
    sprqi_chr_log_redo(&mods->log, &mods->index, mods->cursor.chr);
    for (size_t i = 0; i < length; i++)
        mods->cursor.chr[mods->first + i * mods->cursor.step] = open_bytes[i];
}

sprq_status sprq_tile_mods_create(const sprq_tile_mods_desc *desc, sprq_tile_mods **mods,
                                  sprq_error *error) {
    sprq_tile_mods_desc wanted;
    SPRQI_REQUIRE(mods, error);
    *mods = NULL;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    SPRQI_TRY(sprqi_check_size("chr", wanted.chr.data, wanted.chr.size, CHR_SIZE, error));
    sprq_tile_mods *made = SPRQI_NEW(sprq_tile_mods, 1);
    if (!made)
        return SPRQI_NO_MEMORY(error);
    made->cursor.chr = (uint8_t *)wanted.chr.data;
    made->observer = wanted.observer;
    made->user = wanted.user;
    chr_close(made);
    sprqi_crc_table_fill(&made->crc_table);
    sprqi_chr_log_reset(&made->log, made->cursor.chr);
    *mods = made;
    return SPRQ_OK;
}

void sprq_tile_mods_destroy(sprq_tile_mods *mods) {
    if (mods)
        sprqi_chr_index_free(&mods->index);
    sprqi_free(mods);
}

sprq_status sprq_tile_mods_set(sprq_tile_mods *mods, const sprq_tile_override *overrides,
                               size_t count, sprq_error *error) {
    sprqi_chr_index index;
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_chr_index_build(overrides, count, &index, error));
    sprqi_chr_index_free(&mods->index);
    mods->index = index;
    chr_redo(mods, mods->gathered, chr_gather(mods));
    return SPRQ_OK;
}

static void chr_finish(sprq_tile_mods *mods) {
    const uint8_t *bytes = mods->cursor.chr + mods->first;
    size_t length = (size_t)(mods->cursor.expected - mods->first);
    if (mods->cursor.step != 1) {
        length = chr_gather(mods);
        bytes = mods->gathered;
    }
    uint32_t crc = sprqi_crc_of(&mods->crc_table, bytes, length);
    if (mods->observer) {
        sprq_tile_transfer seen = {.address = mods->address, .crc = crc, .bytes = {bytes, length}};
        mods->observer(&seen, mods->user);
    }
    sprqi_transfer transfer = {
        .identity = sprqi_chr_identity((unsigned)mods->address, (unsigned)length, crc),
        .first = (uint32_t)mods->first,
        .step = (uint32_t)mods->cursor.step};
    sprqi_chr_log_add(&mods->log, transfer, sprqi_bytes(bytes, length), &mods->index,
                      mods->cursor.chr);
}

static void chr_flush(sprq_tile_mods *mods) {
    if (mods->cursor.expected != mods->first)
        chr_finish(mods);
    chr_close(mods);
}

static void chr_open(sprq_tile_mods *mods, int address, int ppuctrl) {
    chr_flush(mods);
    if (address < CHR_SIZE)
        mods->address = mods->first = mods->cursor.expected = address;
    mods->cursor.step = sprqi_chr_step(ppuctrl);
}

void sprq_tile_mods_flush(sprq_tile_mods *mods) {
    if (mods)
        chr_flush(mods);
}

void sprq_tile_mods_seek(sprq_tile_mods *mods, int address, int ppuctrl) {
    if (mods)
        chr_open(mods, address & CHR_ADDRESS_MASK, ppuctrl);
}

/* A transfer that has no bytes yet keeps its address, wherever the first one goes. */
static void chr_expect(sprq_tile_mods *mods, int address, int ppuctrl) {
    if (mods->address != CHR_NOWHERE && mods->cursor.expected == mods->first)
        mods->first = mods->cursor.expected = address;
    else if (address != mods->cursor.expected)
        chr_open(mods, address, ppuctrl);
}

int sprq_tile_mods_write_bytes(sprq_tile_mods *mods, int address, sprq_bytes bytes, int ppuctrl) {
    const uint8_t *values = (const uint8_t *)bytes.data;
    int step = sprqi_chr_step(ppuctrl);
    address &= CHR_ADDRESS_MASK;
    for (size_t done = 0, run; mods && values && done < bytes.size; done += run) {
        run = 1;
        if (address < CHR_SIZE) {
            chr_expect(mods, address, ppuctrl);
            if (step == 1 && mods->cursor.step == 1)
                run = SPRQI_MIN(bytes.size - done, (size_t)(CHR_SIZE - address));
            memmove(mods->cursor.chr + address, values + done, run);
            mods->cursor.expected += (int)run * mods->cursor.step;
        }
        address = (address + (int)run * step) & CHR_ADDRESS_MASK;
    }
    return address;
}

sprq_status sprq_tile_mods_map_bank(sprq_tile_mods *mods, sprq_bytes bank, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("bank", bank.data, bank.size, CHR_SIZE, error));
    chr_open(mods, 0, 0);
    sprq_tile_mods_write_bytes(mods, 0, sprqi_bytes(bank.data, CHR_SIZE), 0);
    chr_flush(mods);
    return SPRQ_OK;
}

sprq_status sprq_tile_mods_save_state(sprq_tile_mods *mods, sprq_blob *state, sprq_error *error) {
    SPRQI_REQUIRE(state, error);
    memset(state, 0, sizeof *state);
    SPRQI_REQUIRE(mods, error);
    sprqi_builder builder = {0};
    size_t length = chr_gather(mods);
    uint8_t header[CHR_STATE_HEADER] = {CHR_STATE_VERSION, (uint8_t)mods->cursor.step};
    sprqi_store_le16(header + 2, (unsigned)mods->address);
    sprqi_store_le16(header + 4, (unsigned)mods->first);
    sprqi_store_le16(header + 6, (unsigned)length);
    sprqi_builder_append(&builder, header, sizeof header);
    sprqi_builder_append(&builder, mods->gathered, length);
    sprqi_chr_log_save(&mods->log, &builder);
    return sprqi_builder_finish(&builder, state, error);
}

static bool chr_restore(sprq_tile_mods *mods, const uint8_t *saved, size_t size) {
    if (size < CHR_STATE_HEADER || saved[0] != CHR_STATE_VERSION)
        return false;
    int step = saved[1], address = sprqi_load_le16(saved + 2), first = sprqi_load_le16(saved + 4);
    int length = sprqi_load_le16(saved + 6);
    size_t used = CHR_STATE_HEADER + (size_t)length;
    bool open = address < CHR_SIZE;
    bool fits = (step == 1 || step == 32) && first + SPRQI_MAX(length - 1, 0) * step < CHR_SIZE;
    if ((open ? !fits : length > 0) || size < used ||
        !sprqi_chr_log_restore(&mods->log, saved + used, size - used))
        return false;
    chr_close(mods);
    if (open) {
        mods->address = address;
        mods->first = first;
        mods->cursor.step = step;
        mods->cursor.expected = first + length * step;
    }
    chr_redo(mods, saved + CHR_STATE_HEADER, (size_t)length);
    return true;
}

sprq_status sprq_tile_mods_load_state(sprq_tile_mods *mods, sprq_bytes state, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("state", state.data, state.size, 0, error));
    if (state.size == 0) {
        sprqi_chr_log_reset(&mods->log, mods->cursor.chr);
        chr_close(mods);
    } else if (!chr_restore(mods, (const uint8_t *)state.data, state.size)) {
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the saved tile transfers are damaged, or from a later version");
    }
    return SPRQ_OK;
}

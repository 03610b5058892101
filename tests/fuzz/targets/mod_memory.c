/* Tables, traces, write buffers, save sections and the tile tracker's saved state. */
#include "fuzz/target.h"

static void read_table(trial *t, sprq_bytes table, const char *text) {
    sprq_buffer prg = spare(16384), ring = spare(256);
    sprq_text_mods_desc desc = {sizeof desc, prg};
    sprq_text_override entry = {0, 0xBF00, "table", NULL, text, true};
    sprq_text_mods *mods;
    sprq_blob encoded;
    memcpy(ring.data, table.data, SPRQI_MIN(table.size, ring.size));
    if (ok(t, sprq_text_mods_create(&desc, &mods, &t->error))) {
        if (ok(t, sprq_text_mods_add_table(mods, "table", table, &t->error)) &&
            ok(t, sprq_text_mods_encode(mods, "table", text, &encoded, &t->error))) {
            keep_blob(t, &encoded);
            ok(t, sprq_text_mods_stage(mods, &entry, &t->error));
            sprq_text_mods_commit(mods);
        }
        if (ok(t, sprq_text_mods_add_pattern(mods, (sprq_bytes){text, strlen(text)},
                                             (sprq_bytes){"new", 3}, &t->error)))
            ok(t, sprq_text_mods_scan(mods, ring, (uint8_t)text[0], table.size % 256, &t->error));
        keep(t, prg.data, prg.size);
        sprq_text_mods_destroy(mods);
    }
    free(prg.data);
    free(ring.data);
}

/* Plays a trace, then restores the state that it led to, with some of the last bytes changed. */
static void read_trace(trial *t, sprq_bytes trace, sprq_bytes changes) {
    sprq_buffer chr = spare(SPRQ_TILE_MODS_CHR_SIZE);
    sprq_tile_mods_desc desc = {sizeof desc, .chr = chr};
    sprq_tile_override overrides[] = {{0, .replacement = trace}, {0x1FF0, .replacement = trace}};
    sprq_tile_mods *mods;
    sprq_blob state;
    if (ok(t, sprq_tile_mods_create(&desc, &mods, &t->error))) {
        ok(t, sprq_tile_mods_replay(mods, trace, &t->error));
        if (ok(t, sprq_tile_mods_save_state(mods, &state, &t->error))) {
            const uint8_t *change = changes.data;
            for (size_t i = 0; i + 3 <= changes.size; i += 3)
                state.data[(size_t)(change[i] << 8 | change[i + 1]) % state.size] ^= change[i + 2];
            ok(t, sprq_tile_mods_load_state(mods, BYTES(state), &t->error));
            keep_blob(t, &state);
        }
        ok(t, sprq_tile_mods_set(mods, overrides, 2, &t->error));
        ok(t, sprq_tile_mods_replay(mods, trace, &t->error));
        sprq_buffer bank = spare(chr.size);
        memcpy(bank.data, trace.data, SPRQI_MIN(trace.size, bank.size));
        ok(t, sprq_tile_mods_map_bank(mods, BYTES(bank), &t->error));
        free(bank.data);
        keep(t, chr.data, chr.size);
        sprq_tile_mods_destroy(mods);
    }
    free(chr.data);
}

static int get_record(sprq_buffer record, void *user) {
    (void)user;
    memset(record.data, 1, record.size);
    return 3;
}

static bool set_record(sprq_bytes record, void *user) {
    keep(user, record.data, record.size);
    return record.size % 2;
}

static void read_section(trial *t, sprq_bytes section) {
    sprq_save_hooks *hooks;
    sprq_blob again;
    if (!ok(t, sprq_save_hooks_create(NULL, &hooks, &t->error)))
        return;
    if (ok(t, sprq_save_hooks_add(hooks, "score", get_record, set_record, t, &t->error)) &&
        ok(t, sprq_save_hooks_load(hooks, section, &t->error)) &&
        ok(t, sprq_save_hooks_save(hooks, &again, &t->error))) {
        REQUIRE(sprq_save_section_check(BYTES(again), NULL) == SPRQ_OK);
        keep_blob(t, &again);
    }
    sprq_save_hooks_destroy(hooks);
}

void fuzz_mod_memory(trial *t) {
    unsigned kind = take_byte(t) % 3;
    sprq_buffer extra = take_block(t), data = take_rest(t), text = spare(extra.size + 1);
    memcpy(text.data, extra.data, extra.size);
    if (kind == 0)
        read_table(t, BYTES(data), text.data);
    else if (kind == 1)
        read_trace(t, BYTES(data), BYTES(extra));
    else
        read_section(t, BYTES(data));
    free(extra.data);
    free(data.data);
    free(text.data);
}

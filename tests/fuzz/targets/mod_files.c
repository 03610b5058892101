/* Tile packs, text overrides, save files, shared functions and a host's flags. */
#include "base/bytes.h"
#include "fuzz/target.h"

#include <zlib.h>

enum { PACK, CHECK, DUMP, SAVE, FUNCTIONS, FLAGS, KINDS };

/* A fault that is worked round counts as a failure too. */
static void report(sprq_status status, const char *message, void *user) {
    trial *t = user;
    sprq_error pending = t->error;
    t->error.status = status;
    strncpy(t->error.message, message, sizeof t->error.message - 1);
    ok(t, status);
    t->error = pending;
}

static sprq_status restore(sprq_bytes machine, void *user, sprq_error *error) {
    (void)error;
    keep(user, machine.data, machine.size);
    return SPRQ_OK;
}

/* Saves, lays `changes` over the file at an offset, mends its CRC, and loads it. */
static void load_changed_save(trial *t, sprq_mods *mods, size_t offset, sprq_bytes changes) {
    trial_path path = path_of(t, "save");
    sprq_blob save;
    if (!ok(t, sprq_mods_save_state(mods, path.text, (sprq_bytes){"machine", 7}, &t->error)) ||
        !ok(t, sprq_file_read(path.text, 0, &save, &t->error)))
        return;
    offset %= save.size;
    memcpy(save.data + offset, changes.data, SPRQI_MIN(changes.size, save.size - offset));
    sprqi_store_le32(save.data + 12, (uint32_t)crc32_z(0, save.data + 16, save.size - 16));
    put_file(t, "save", BYTES(save));
    keep_blob(t, &save);
    ok(t, sprq_mods_load_state(mods, path.text, restore, t, &t->error));
}

static void play(trial *t, unsigned kind, size_t offset, sprq_bytes extra) {
    sprq_buffer chr = spare(SPRQ_TILE_MODS_CHR_SIZE), prg = spare(32768);
    trial_path text = path_of(t, "text_overrides.json");
    sprq_mods_desc desc = {sizeof desc,
                           chr,
                           prg,
                           .tiles = kind == PACK ? t->folder.text : NULL,
                           .tile_dump = kind == DUMP ? t->folder.text : NULL,
                           .text_overrides = kind == PACK ? text.text : NULL,
                           .report = report,
                           .user = t};
    sprq_mods *mods;
    memcpy(prg.data, "HELLO", 5);
    if (ok(t, sprq_mods_create(&desc, &mods, &t->error))) {
        ok(t, sprq_mods_load(mods, &t->error));
        sprq_tile_mods_write_bytes(sprq_mods_tiles(mods), offset % 0x2000, extra, 0);
        sprq_tile_mods_flush(sprq_mods_tiles(mods));
        if (kind == SAVE)
            load_changed_save(t, mods, offset, extra);
        for (int frame = 0; frame < SPRQ_MODS_POLL_FRAMES; frame++)
            sprq_mods_poll(mods);
        sprq_mods_destroy(mods);
    }
    keep(t, chr.data, chr.size);
    keep(t, prg.data, prg.size);
    free(chr.data);
    free(prg.data);
}

static void take_flags(trial *t, sprq_bytes line) {
    enum { MOST_WORDS = 16 };
    sprq_mods_desc desc = {.struct_size = sizeof desc};
    char *text = spare(line.size + 1).data, *words[MOST_WORDS], *rest;
    int count = 0;
    memcpy(text, line.data, line.size);
    while (count < MOST_WORDS && (words[count] = strtok_r(count ? NULL : text, " ", &rest)))
        count++;
    if (ok(t, sprq_mods_take_flags(&desc, &count, words, &t->error)))
        for (int i = 0; i < count; i++)
            keep_text(t, words[i]);
    free(text);
}

void fuzz_mod_files(trial *t) {
    unsigned kind = take_byte(t) % KINDS;
    size_t offset = take_word(t), count;
    sprq_buffer extra = take_block(t);
    trial_path first = take_folder(t);
    if (kind == FUNCTIONS) {
        ok(t,
           sprq_functions_share_files(first.text, BYTES(extra), t->folder.text, "game", &t->error));
    } else if (kind == FLAGS) {
        take_flags(t, BYTES(extra));
    } else if (kind == CHECK) {
        ok(t, sprq_mods_check(t->folder.text, BYTES(extra), report, t, &t->error));
        ok(t, sprq_mods_compile(t->folder.text, report, t, &count, &t->error));
    } else {
        play(t, kind, offset, BYTES(extra));
    }
    free(extra.data);
}

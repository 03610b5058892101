/* Everything that a host does to offer mods, apart from the tile tracking in ppu.c. */
#include "player.h"

#include "fail.h"
#include "sprq/io/file.h"

#include <stdlib.h>
#include <string.h>

enum { SPRITES = 64, RING_SIZE = 256 };

/* Hiding sprites is a small mod of the player's own, whose state goes into saves. */
static bool is_hidden(int slot, int x, int y, void *user) {
    (void)x, (void)y;
    return ((player *)user)->hidden[slot / 8] >> slot % 8 & 1;
}

static int save_hidden(sprq_buffer record, void *user) {
    player *p = user;
    memcpy(record.data, p->hidden, sizeof p->hidden);
    return sizeof p->hidden;
}

static bool load_hidden(sprq_bytes record, void *user) {
    player *p = user;
    if (record.size != sizeof p->hidden)
        return false;
    memcpy(p->hidden, record.data, record.size);
    return true;
}

sprq_status player_open(player *p, const char *rom, sprq_mods_desc mods, sprq_error *error) {
    *p = (player){.encoding = "ASCII", .ring = 0x500, .ring_read = 0x1F, .ring_write = 0x20};
    TRY(cartridge_load(rom, &p->nes.game, error));
    if (cartridge_has_many_tiles(&p->nes.game) && (mods.tiles || mods.tile_dump))
        return FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                    "%s has %zu KiB of CHR ROM; tile packs need CHR RAM or 8 KiB of ROM", rom,
                    p->nes.game.chr.size / 1024);
    mods.chr = SPRQ_BUFFER(p->nes.chr);
    mods.prg = p->nes.game.prg;
    TRY(sprq_mods_create(&mods, &p->mods, error));
    p->nes.tiles = sprq_mods_tiles(p->mods);
    return sprq_save_hooks_add(sprq_mods_hooks(p->mods), "player.hidden-sprites", save_hidden,
                               load_hidden, p, error);
}

sprq_status player_start(player *p, sprq_pixel_format format, sprq_bytes colours,
                         sprq_error *error) {
    TRY(sprq_mods_load(p->mods, error));
    TRY(sprq_image_create(SCREEN_WIDTH, SCREEN_HEIGHT, format, (sprq_bytes){0}, &p->nes.screen,
                          error));
    TRY(machine_power_on(&p->nes, colours, error));
    sprq_console_filter_sprites(p->nes.ppu, is_hidden, p);
    return SPRQ_OK;
}

void player_close(player *p) {
    sprq_console_destroy(p->nes.ppu);
    sprq_mods_destroy(p->mods);
    sprq_image_free(&p->nes.screen);
    sprq_blob_free(&p->nes.game.file);
}

static sprq_status split_pair(char *text, char **second, sprq_error *error) {
    if (!(*second = strchr(text, '=')))
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "\"%s\" has no =", text);
    *(*second)++ = 0;
    return SPRQ_OK;
}

sprq_status player_add_table(player *p, char *text, sprq_error *error) {
    char *path;
    sprq_blob table;
    sprq_error fault;
    TRY(split_pair(text, &path, error));
    TRY(sprq_file_read(path, 0, &table, error));
    sprq_status status = sprq_text_mods_add_table(sprq_mods_text(p->mods), text,
                                                  (sprq_bytes){table.data, table.size}, &fault);
    sprq_blob_free(&table);
    p->encoding = text;
    return status == SPRQ_OK ? status : FAIL(error, status, "%.500s: %.500s", path, fault.message);
}

sprq_status player_add_swap(player *p, char *text, sprq_error *error) {
    sprq_text_mods *mods = sprq_mods_text(p->mods);
    sprq_blob old, new;
    char *new_text;
    TRY(split_pair(text, &new_text, error));
    TRY(sprq_text_mods_encode(mods, p->encoding, text, &old, error));
    sprq_status status = sprq_text_mods_encode(mods, p->encoding, new_text, &new, error);
    if (status == SPRQ_OK)
        status = sprq_text_mods_add_pattern(mods, (sprq_bytes){old.data, old.size},
                                            (sprq_bytes){new.data, new.size}, error);
    sprq_blob_free(&old);
    sprq_blob_free(&new);
    return status;
}

sprq_status player_set_ring(player *p, const char *text, sprq_error *error) {
    char extra;
    /* NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): four digits always fit */
    if (sscanf(text, "%4x,%4x,%4x%c", &p->ring, &p->ring_read, &p->ring_write, &extra) != 3 ||
        p->ring > RAM_SIZE - RING_SIZE || p->ring_read >= RAM_SIZE || p->ring_write >= RAM_SIZE)
        return FAIL(error, SPRQ_ERROR_ARGUMENT,
                    "\"%s\" is not three RAM addresses, as in 500,1F,20", text);
    return SPRQ_OK;
}

sprq_status player_hide_sprites(player *p, const char *text, sprq_error *error) {
    memset(p->hidden, 0, sizeof p->hidden);
    for (const char *at = text; *at;) {
        char *end;
        long first = strtol(at, &end, 10), last = *end == '-' ? strtol(end + 1, &end, 10) : first;
        if (end == at || first < 0 || last < first || last >= SPRITES)
            return FAIL(error, SPRQ_ERROR_ARGUMENT,
                        "\"%s\" is not sprites from 0 to 63, as in 1-4,9", text);
        for (long slot = first; slot <= last; slot++)
            p->hidden[slot / 8] |= 1 << slot % 8;
        at = end + (*end == ',');
    }
    return SPRQ_OK;
}

/* A frame starts just before the NMI, which is when the write buffer is full. */
sprq_status player_run_frame(player *p, sprq_error *error) {
    uint8_t *ram = p->nes.state.ram;
    TRY(sprq_text_mods_scan(sprq_mods_text(p->mods), (sprq_buffer){ram + p->ring, RING_SIZE},
                            ram[p->ring_read], ram[p->ring_write], error));
    TRY(machine_run_frame(&p->nes, error));
    sprq_mods_poll(p->mods);
    return SPRQ_OK;
}

sprq_status player_save(player *p, const char *path, sprq_error *error) {
    return sprq_mods_save_state(p->mods, path, machine_save(&p->nes), error);
}

sprq_status player_load(player *p, const char *path, sprq_error *error) {
    return sprq_mods_load_state(p->mods, path, machine_restore, &p->nes, error);
}

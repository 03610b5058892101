/* An iNES file with one of five mappers. */
#ifndef CARTRIDGE_H
#define CARTRIDGE_H

#include "sprq/nes.h"

enum { PRG_BANK_SIZE = 0x4000 };

typedef enum mapper_kind { NROM = 0, MMC1 = 1, UXROM = 2, MMC3 = 4, MMC2 = 9 } mapper_kind;

typedef struct cartridge {
    sprq_blob file;
    sprq_buffer prg;
    sprq_bytes chr; /* empty if the cartridge has CHR RAM */
    sprq_mirroring mirroring;
    mapper_kind mapper;
    uint32_t
        checksum; /* of the file as it is on the disk, to tell one game's saves from another's */
} cartridge;

/* Tile mods track 8 KiB, so a larger CHR ROM is drawn from the file. */
static inline bool cartridge_has_many_tiles(const cartridge *game) {
    return game->chr.size > SPRQ_NES_CHR_SIZE;
}

/* Release `game->file` afterwards, even after a failure. */
sprq_status cartridge_load(const char *path, cartridge *game, sprq_error *error);

#endif

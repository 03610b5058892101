/* An iNES file with mapper 0 (NROM) or 2 (UxROM). */
#ifndef CARTRIDGE_H
#define CARTRIDGE_H

#include "sprq/nes.h"

enum { PRG_BANK_SIZE = 0x4000 };

typedef struct cartridge {
    sprq_blob file;
    sprq_buffer prg;
    sprq_bytes chr; /* empty if the cartridge has CHR RAM */
    sprq_mirroring mirroring;
    bool switches_banks;
    uint32_t
        checksum; /* of the file as it is on the disk, to tell one game's saves from another's */
} cartridge;

/* Release `game->file` afterwards, even after a failure. */
sprq_status cartridge_load(const char *path, cartridge *game, sprq_error *error);

#endif

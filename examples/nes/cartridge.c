#include "cartridge.h"

#include "fail.h"
#include "sprq/io/file.h"

#include <string.h>

enum { HEADER_SIZE = 16, TRAINER_SIZE = 512, LARGEST_FILE = 8 << 20 };
enum { VERTICAL = 1, HAS_TRAINER = 4, FOUR_SCREEN = 8 };

sprq_status cartridge_load(const char *path, cartridge *game, sprq_error *error) {
    TRY(sprq_file_read(path, LARGEST_FILE, &game->file, error));
    uint8_t *header = game->file.data;
    if (game->file.size < HEADER_SIZE || memcmp(header, "NES\x1A", 4) != 0 || header[4] == 0)
        return FAIL(error, SPRQ_ERROR_DATA, "%s is not an iNES file", path);
    /* Old tools signed their names over the end of the header. */
    bool signed_over = (header[7] & 0x0C) != 0x08 && header[15] != 0;
    int flags = header[6], mapper = flags >> 4 | (signed_over ? 0 : header[7] & 0xF0);
    if (mapper != NROM && mapper != MMC1 && mapper != UXROM && mapper != MMC3 && mapper != MMC2)
        return FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                    "%s needs mapper %d; the player has 0 (NROM), 1 (MMC1), 2 (UxROM), "
                    "4 (MMC3) and 9 (MMC2)",
                    path, mapper);
    size_t start = HEADER_SIZE + (flags & HAS_TRAINER ? TRAINER_SIZE : 0);
    size_t prg_size = (size_t)header[4] * PRG_BANK_SIZE,
           chr_size = (size_t)header[5] * SPRQ_NES_CHR_SIZE;
    if (mapper == NROM || mapper == UXROM) /* they reach only the first bank */
        chr_size = chr_size ? SPRQ_NES_CHR_SIZE : 0;
    if (game->file.size < start + prg_size + chr_size)
        return FAIL(error, SPRQ_ERROR_DATA, "%s is shorter than its header says", path);
    game->prg = (sprq_buffer){header + start, prg_size};
    game->chr = (sprq_bytes){header + start + prg_size, chr_size};
    game->mapper = (mapper_kind)mapper;
    game->mirroring = flags & FOUR_SCREEN ? SPRQ_MIRRORING_FOUR_SCREEN
                      : flags & VERTICAL  ? SPRQ_MIRRORING_VERTICAL
                                          : SPRQ_MIRRORING_HORIZONTAL;
    for (size_t i = 0; i < game->file.size; i++)
        game->checksum = game->checksum * 31 + header[i];
    return SPRQ_OK;
}

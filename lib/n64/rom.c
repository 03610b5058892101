#include "sprq/rom.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/names.h"

/* Offsets in a ROM. The checksum covers the first mebibyte of the game. */
enum {
    ROM_CHECKSUM = 0x10,
    ROM_NAME = 0x20,
    ROM_CODE = 0x3B,
    ROM_REVISION = 0x3F,
    ROM_BOOT = 0x40,
    ROM_GAME = 0x1000,
    ROM_SUMMED_END = 0x101000
};

/* Big-endian byte n is stored at n ^ swizzle. */
static const struct {
    const char *name;
    unsigned swizzle;
} rom_orders[] = {{"z64", 0}, {"v64", 1}, {"n64", 3}};

SPRQI_DEFINE_NAMES(sprq_rom_order, order, rom_orders, "byte order")

typedef struct rom_chip {
    int number;
    uint32_t boot_crc, seed;
} rom_chip;

/* 6102 comes before 6101, which has the same sum and is far rarer. */
static const rom_chip rom_chips[] = {
    {.number = 6102, .boot_crc = 0x90BB6CB5, .seed = 0xF8CA4DDC},
    {.number = 6101, .boot_crc = 0x6170A4A1, .seed = 0xF8CA4DDC},
    {.number = 6103, .boot_crc = 0x0B050EE0, .seed = 0xA3886759},
    {.number = 6105, .boot_crc = 0x98BC2C86, .seed = 0xDF26F436},
    {.number = 6106, .boot_crc = 0xACC8580A, .seed = 0x1FEA617A},
};

typedef struct rom_view {
    const uint8_t *bytes;
    sprq_rom_order order;
    unsigned swizzle;
} rom_view;

/* Turns a word as stored in one order into another, and back. */
SPRQI_INLINE uint32_t rom_swizzle(uint32_t word, unsigned swizzle) {
    if (swizzle & 1)
        word = (word & 0x00FF00FF) << 8 | (word >> 8 & 0x00FF00FF);
    return swizzle & 2 ? word << 16 | word >> 16 : word;
}

SPRQI_INLINE uint32_t rom_word(rom_view rom, size_t offset) {
    return rom_swizzle(sprqi_load_be32(rom.bytes + offset), rom.swizzle);
}

static sprq_status rom_open(const void *data, size_t size, rom_view *rom, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("the ROM", data, size, 0, error));
    rom->bytes = (const uint8_t *)data;
    for (int order = 0; order < SPRQ_ROM_ORDER_COUNT && size >= 4; order++) {
        rom->order = (sprq_rom_order)order;
        rom->swizzle = rom_orders[order].swizzle;
        if (rom_word(*rom, 0) != 0x80371240)
            continue;
        if (size < ROM_GAME || (size % 4 != 0 && order != SPRQ_ROM_Z64))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the ROM is cut short, at 0x%zX", size);
        return SPRQ_OK;
    }
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "not a Nintendo 64 ROM: it does not start with 80 37 12 40 in any order");
}

/* The six running sums that the boot code makes. The 6105's also mixes in 256 bytes of itself, and
 * the 6103's and 6106's fold the sums in ways of their own. */
static uint64_t rom_checksum(rom_view rom, const rom_chip *chip) {
    uint32_t a = chip->seed, b = a, c = a, d = a, e = a, f = a;
    for (size_t offset = ROM_GAME; offset < ROM_SUMMED_END; offset += 4) {
        uint32_t word = rom_word(rom, offset),
                 rotated = word << word % 32 | word >> (0 - word) % 32;
        a += word;
        b += a < word;
        c ^= word;
        d += rotated;
        e ^= e < word ? a ^ word : rotated;
        f += word ^ (chip->number == 6105 ? rom_word(rom, 0x750 + offset % 256) : d);
    }
    if (chip->number == 6103)
        return (uint64_t)((a ^ b) + c) << 32 | ((d ^ e) + f);
    if (chip->number == 6106)
        return (uint64_t)(a * b + c) << 32 | (d * e + f);
    return (uint64_t)(a ^ b ^ c) << 32 | (d ^ e ^ f);
}

static uint64_t rom_stored_checksum(rom_view rom) {
    return (uint64_t)rom_word(rom, ROM_CHECKSUM) << 32 | rom_word(rom, ROM_CHECKSUM + 4);
}

/* Identifies the chip by its boot code or, failing that, by the stored checksum. Also gives the
 * checksum that it expects. */
static const rom_chip *rom_identify_chip(rom_view rom, uint64_t *expected) {
    uint32_t crc = 0xFFFFFFFF;
    for (size_t offset = ROM_BOOT; offset < ROM_GAME; offset++)
        crc = sprqi_crc32_add(crc, rom.bytes[offset ^ rom.swizzle]);
    for (size_t i = 0; i < SPRQI_COUNT(rom_chips); i++)
        if (rom_chips[i].boot_crc == ~crc) {
            *expected = rom_checksum(rom, &rom_chips[i]);
            return &rom_chips[i];
        }
    for (size_t i = 0; i < SPRQI_COUNT(rom_chips); i++)
        if (rom_checksum(rom, &rom_chips[i]) == rom_stored_checksum(rom)) {
            *expected = rom_stored_checksum(rom);
            return &rom_chips[i];
        }
    return NULL;
}

/* Drops the padding. `text` starts as zeros. */
static void rom_read_text(rom_view rom, size_t offset, size_t length, char *text) {
    while (length > 0 && (rom.bytes[(offset + length - 1) ^ rom.swizzle] | ' ') == ' ')
        length--;
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = rom.bytes[(offset + i) ^ rom.swizzle];
        text[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
}

sprq_status sprq_rom_inspect(sprq_bytes rom, sprq_rom_info *info, sprq_error *error) {
    rom_view view;
    SPRQI_REQUIRE(info, error);
    memset(info, 0, sizeof *info);
    SPRQI_TRY(rom_open(rom.data, rom.size, &view, error));
    info->order = view.order;
    rom_read_text(view, ROM_NAME, sizeof info->name - 1, info->name);
    rom_read_text(view, ROM_CODE, sizeof info->code - 1, info->code);
    info->revision = view.bytes[ROM_REVISION ^ view.swizzle];
    info->checksum = rom_stored_checksum(view);
    const rom_chip *chip =
        rom.size >= ROM_SUMMED_END ? rom_identify_chip(view, &info->expected) : NULL;
    info->chip = chip ? chip->number : 0;
    return SPRQ_OK;
}

sprq_status sprq_rom_reorder(sprq_buffer rom, sprq_rom_order order, sprq_error *error) {
    rom_view view;
    SPRQI_TRY(sprqi_check_range("the order", order, 0, SPRQ_ROM_ORDER_COUNT - 1, error));
    SPRQI_TRY(rom_open(rom.data, rom.size, &view, error));
    unsigned swizzle = view.swizzle ^ rom_orders[order].swizzle;
    if (swizzle != 0 && rom.size % 4 != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the ROM ends within a word, at 0x%zX", rom.size);
    for (size_t offset = 0; swizzle != 0 && offset < rom.size; offset += 4) {
        uint32_t word; /* either swap is the same on a host of either order */
        memcpy(&word, view.bytes + offset, 4);
        word = rom_swizzle(word, swizzle);
        memcpy((uint8_t *)rom.data + offset, &word, 4);
    }
    return SPRQ_OK;
}

sprq_status sprq_rom_fix_checksum(sprq_buffer rom, int chip, sprq_error *error) {
    rom_view view;
    SPRQI_TRY(rom_open(rom.data, rom.size, &view, error));
    if (rom.size < ROM_SUMMED_END)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the ROM ends at 0x%zX, but the checksum covers it up to 0x%X", rom.size,
                          ROM_SUMMED_END);
    uint64_t sum = 0;
    const rom_chip *found = chip == 0 ? rom_identify_chip(view, &sum) : NULL;
    for (size_t i = 0; i < SPRQI_COUNT(rom_chips); i++)
        if (rom_chips[i].number == chip) {
            found = &rom_chips[i];
            sum = rom_checksum(view, found);
        }
    if (!found && chip == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "the boot code is not a known one, so name the chip");
    if (!found)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the chip is %d, but must be 6101, 6102, 6103, 6105 or 6106", chip);
    uint8_t *stored = (uint8_t *)rom.data + ROM_CHECKSUM;
    sprqi_store_be32(stored, rom_swizzle((uint32_t)(sum >> 32), view.swizzle));
    sprqi_store_be32(stored + 4, rom_swizzle((uint32_t)sum, view.swizzle));
    return SPRQ_OK;
}

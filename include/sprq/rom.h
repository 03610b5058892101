/** Nintendo 64 ROM images: byte orders, the header, and its checksum. */
#ifndef SPRQ_ROM_H
#define SPRQ_ROM_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** A byte order, named after the usual ending of its files. A ROM's first four bytes show its
 * order. */
typedef enum sprq_rom_order {
    SPRQ_ROM_Z64, /**< Big-endian, as the console and the rest of this library read it. */
    SPRQ_ROM_V64, /**< The bytes of each pair are swapped. */
    SPRQ_ROM_N64, /**< Each group of four bytes is reversed. */
    SPRQ_ROM_ORDER_COUNT
} sprq_rom_order;

/** What a ROM's header says. Unprintable characters are given as question marks. */
typedef struct sprq_rom_info {
    sprq_rom_order order;
    char name[21];
    char code[5]; /**< The game's code, such as "NKTE". */
    uint8_t revision;
    int chip;          /**< The boot chip (CIC), such as 6102, or 0 if it is not recognised. */
    uint64_t checksum; /**< The stored checksum, with its first word in the high half. */
    uint64_t expected; /**< The checksum that the chip computes, or 0 if the chip is unknown. */
} sprq_rom_info;

/** Returns a byte order's name, such as "z64", or NULL for an unknown value. */
SPRQ_API const char *sprq_rom_order_name(sprq_rom_order order);

/** Finds a byte order by name, in any letter case. */
SPRQ_API sprq_status sprq_rom_order_from_name(const char *name, sprq_rom_order *order,
                                              sprq_error *error);

/** Describes a ROM in any byte order.
 *
 * The boot chip is recognised by the boot code or, failing that, by which chip's checksum matches
 * the header. The checksum covers the ROM up to 0x101000, so a shorter ROM is given no chip.
 */
SPRQ_API sprq_status sprq_rom_inspect(sprq_bytes rom, sprq_rom_info *info, sprq_error *error)
    SPRQ_SLOW;

/** Rearranges a ROM into `order`, in place. */
SPRQ_API sprq_status sprq_rom_reorder(sprq_buffer rom, sprq_rom_order order, sprq_error *error)
    SPRQ_SLOW;

/** Rewrites the checksum of a ROM in any byte order, which must be done after patching it.
 *
 * `chip` is 6101, 6102, 6103, 6105 or 6106, or 0 for the one that sprq_rom_inspect finds. If that
 * finds none, the call fails with SPRQ_ERROR_UNSUPPORTED. A ROM that ends before 0x101000 fails
 * with SPRQ_ERROR_DATA.
 */
SPRQ_API sprq_status sprq_rom_fix_checksum(sprq_buffer rom, int chip SPRQ_OPTIONAL,
                                           sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif

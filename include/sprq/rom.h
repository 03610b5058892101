/** Nintendo 64 ROM images: byte orders, the header, and its checksum. */
#ifndef SPRQ_ROM_H
#define SPRQ_ROM_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** A byte order, named after its usual suffix. A ROM's first four bytes say which it has. */
typedef enum sprq_rom_order {
    SPRQ_ROM_Z64, /**< Big-endian, as the console and the rest of this library read it. */
    SPRQ_ROM_V64, /**< Each two bytes swapped. */
    SPRQ_ROM_N64, /**< Each four bytes reversed. */
    SPRQ_ROM_ORDER_COUNT
} sprq_rom_order;

/** What a ROM's header says. Unprintable characters are given as question marks. */
typedef struct sprq_rom_info {
    sprq_rom_order order;
    char name[21];
    char code[5]; /**< Such as "NKTE". */
    uint8_t revision;
    int chip;          /**< The boot chip, such as 6102, or 0 if it cannot be told. */
    uint64_t checksum; /**< As stored: the first word is the high half. */
    uint64_t expected; /**< As that chip computes it, or 0 without a chip. */
} sprq_rom_info;

/** Returns a byte order's name, such as "z64", or NULL if it is not one. */
SPRQ_API const char *sprq_rom_order_name(sprq_rom_order order);

/** Finds a byte order by name, in any letter case. */
SPRQ_API sprq_status sprq_rom_order_from_name(const char *name, sprq_rom_order *order,
                                              sprq_error *error);

/** Describes a ROM in any byte order.
 *
 * The chip is told from the boot code or, failing that, from which chip's checksum the header
 * holds. A ROM that ends before the checksummed part does, at 0x101000, has none.
 */
SPRQ_API sprq_status sprq_rom_inspect(sprq_bytes rom, sprq_rom_info *info, sprq_error *error)
    SPRQ_SLOW;

/** Rearranges a ROM into `order`, in place. */
SPRQ_API sprq_status sprq_rom_reorder(sprq_buffer rom, sprq_rom_order order, sprq_error *error)
    SPRQ_SLOW;

/** Rewrites the checksum of a ROM in any byte order, as must be done after patching it.
 *
 * `chip` is 6101, 6102, 6103, 6105 or 6106, or 0 for the one that sprq_rom_inspect finds.
 */
SPRQ_API sprq_status sprq_rom_fix_checksum(sprq_buffer rom, int chip SPRQ_OPTIONAL,
                                           sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif

/** The video chip of the Master System and the Game Gear, in mode 4.
 *
 * The Master System's picture is 256 pixels wide and 192, 224 or 240 lines high. The Game Gear
 * shows the middle 160x144 of that, and its line 0 is the first line that it shows. The vertical
 * scroll is read when a frame's first line is drawn. Layer 1 is the background.
 *
 * A native code is the colour as CRAM holds it: the bits BBGGRR, or BBBBGGGGRRRR on the Game Gear.
 * An index is the CRAM entry, from 0 to 31.
 */
#ifndef SPRQ_SMS_H
#define SPRQ_SMS_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. The Game Gear's colours are little-endian words. */
#define SPRQ_SMS_VRAM_SIZE 16384
#define SPRQ_SMS_CRAM_SIZE 32
#define SPRQ_GG_CRAM_SIZE 64
#define SPRQ_SMS_REGISTER_COUNT 11

/** Where a Master System's or a Game Gear's memories are. */
typedef struct sprq_sms_desc {
    size_t struct_size;
    bool game_gear;
    bool uncropped; /**< Game Gear: draws the chip's whole frame, and not just the middle. */
    sprq_bytes vram, cram, registers;
} sprq_sms_desc;

/** Creates a Master System or Game Gear that draws from the memories in `desc`, which must outlive
 * it. A memory that is missing or too short is an error. Release the console with
 * sprq_console_destroy. */
SPRQ_API sprq_status sprq_sms_create(const sprq_sms_desc *desc, sprq_console **console,
                                     sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif

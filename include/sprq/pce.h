/** The PC Engine's video chips, the HuC6270 and the HuC6260.
 *
 * Registers 11 and 13 set the picture's size, up to 640x480. A write to BYR restarts the
 * background's row counter, so report those writes with sprq_console_note_write. Layer 1 is the
 * background.
 *
 * A native code is the colour bits GGGRRRBBB, plus 512 while the picture is in greyscale. An index
 * is the palette entry. Indices run from 0 to 511, so they need SPRQ_PIXEL_INDEX16.
 */
#ifndef SPRQ_PCE_H
#define SPRQ_PCE_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. */
#define SPRQ_PCE_VRAM_SIZE 65536
#define SPRQ_PCE_SAT_SIZE 512
#define SPRQ_PCE_PALETTE_SIZE 1024
#define SPRQ_PCE_REGISTERS_SIZE 40

/** The numbers of the registers that affect the picture. */
typedef enum sprq_pce_register {
    SPRQ_PCE_CR = 5,
    SPRQ_PCE_BXR = 7,
    SPRQ_PCE_BYR = 8,
    SPRQ_PCE_MWR = 9,
    SPRQ_PCE_HDR = 11,
    SPRQ_PCE_VDW = 13
} sprq_pce_register;

/** Where a PC Engine's memories are. All but `vce_control` hold little-endian words. */
typedef struct sprq_pce_desc {
    size_t struct_size;
    sprq_bytes vram;
    sprq_bytes sat; /**< The chip's own sprite table, which its DMA fills from VRAM. */
    sprq_bytes palette;
    sprq_bytes registers;   /**< Registers 0 to 19 of the HuC6270. */
    sprq_bytes vce_control; /**< The low byte of the HuC6260's control register. It may be empty. */
} sprq_pce_desc;

/** Creates a PC Engine that draws from the memories in `desc`, which must outlive it. A memory that
 * is missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_pce_create(const sprq_pce_desc *desc, sprq_console **console,
                                     sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif

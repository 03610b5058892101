/** Converting colours between a console's palette memory and RGB.
 *
 * The NES makes a television signal, so its colours have no fixed RGB values. These functions
 * therefore take a master palette, `nes_master`: the content of a .pal file of 192 bytes, or of
 * 1536 bytes with emphasis. If it is empty, the library uses its own, which is decoded from the
 * console's NTSC signal. The other formats ignore it.
 */
#ifndef SPRQ_COLOURS_H
#define SPRQ_COLOURS_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** Returns the bytes that `count` stored colours take, or 0 for an unknown format. */
SPRQ_API size_t sprq_colours_size(sprq_colour_format format, size_t count);

/** Converts `count` stored colours to opaque RGB, widening each channel by repeating its bits.
 * `stored` must have at least sprq_colours_size bytes. */
SPRQ_API sprq_status sprq_colours_decode(sprq_colour_format format,
                                         sprq_bytes nes_master SPRQ_OPTIONAL, sprq_bytes stored,
                                         sprq_rgba *colours, size_t count, sprq_error *error);

/** Stores colours in a console's format by dropping the low bits of each channel.
 *
 * `stored` must have at least sprq_colours_size bytes. Alpha is ignored. A grey format takes each
 * colour's brightness. The NES format takes the nearest colour; it uses 0F for black, and never 0D.
 */
SPRQ_API sprq_status sprq_colours_encode(sprq_colour_format format,
                                         sprq_bytes nes_master SPRQ_OPTIONAL,
                                         const sprq_rgba *colours, size_t count, sprq_buffer stored,
                                         sprq_error *error);

/** Gives the RGB of the first `count` NES colour codes, of which there are 512.
 *
 * A code is the colour number plus 64 times the three emphasis bits of PPUMASK. If the master
 * palette has only 192 bytes, emphasis is made by dimming channels.
 */
SPRQ_API sprq_status sprq_nes_colours(sprq_bytes nes_master SPRQ_OPTIONAL, sprq_rgba *colours,
                                      size_t count, sprq_error *error);

SPRQ_END_DECLS

#endif

/** Colours, between a console's palette memory and RGB.
 *
 * The NES has no one RGB for each colour, so these calls take a master palette: the content of a
 * .pal file of 192 bytes, or of 1536 with emphasis. An empty one means the library's own, which is
 * decoded from the console's NTSC signal. Other formats ignore it.
 */
#ifndef SPRQ_COLOURS_H
#define SPRQ_COLOURS_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** Returns the bytes that `count` stored colours take, or 0 if the format is not one. */
SPRQ_API size_t sprq_colours_size(sprq_colour_format format, size_t count);

/** Reads `count` stored colours as opaque RGB, widening each channel by repeating its bits. */
SPRQ_API sprq_status sprq_colours_decode(sprq_colour_format format,
                                         sprq_bytes nes_master SPRQ_OPTIONAL, sprq_bytes stored,
                                         sprq_rgba *colours, size_t count, sprq_error *error);

/** Stores colours by dropping the low bits of each channel; alpha is ignored.
 *
 * Grey formats go by brightness. The NES gets its nearest colour: 0F for black, and never 0D.
 */
SPRQ_API sprq_status sprq_colours_encode(sprq_colour_format format,
                                         sprq_bytes nes_master SPRQ_OPTIONAL,
                                         const sprq_rgba *colours, size_t count, sprq_buffer stored,
                                         sprq_error *error);

/** Gives the RGB of the first `count` NES codes, up to 512: the colour, plus 64 times the three
 * emphasis bits of PPUMASK. A master palette of 192 bytes gets emphasis by dimming channels. */
SPRQ_API sprq_status sprq_nes_colours(sprq_bytes nes_master SPRQ_OPTIONAL, sprq_rgba *colours,
                                      size_t count, sprq_error *error);

SPRQ_END_DECLS

#endif

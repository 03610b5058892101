/* A reader and a writer for each kind of palette file. */
#ifndef SPRQI_PALETTE_FORMATS_H
#define SPRQI_PALETTE_FORMATS_H

#include "base/error.h"
#include "base/memory.h"
#include "sprq/io/palette.h"

/* Both add to `out`. The caller counts the colours, and notices a lack of memory. */
typedef sprq_status sprqi_palette_reader(sprq_bytes content, const sprq_palette_desc *desc,
                                         sprqi_builder *out, sprq_error *error);
typedef sprq_status sprqi_palette_writer(const sprq_rgba *colours, size_t count,
                                         const sprq_palette_desc *desc, sprqi_builder *out,
                                         sprq_error *error);

sprqi_palette_reader sprqi_palette_read_text, sprqi_palette_read_act, sprqi_palette_read_riff,
    sprqi_palette_read_native, sprqi_palette_read_png;
sprqi_palette_writer sprqi_palette_write_text, sprqi_palette_write_act, sprqi_palette_write_riff,
    sprqi_palette_write_native, sprqi_palette_write_png;

/* Whether it is lines of printable text, which palette memory is not. */
bool sprqi_palette_is_text(sprq_bytes content);

/* GPL, JASC or HEX by its first line, or else AUTO. */
sprq_palette_format sprqi_palette_text_format(sprq_bytes content);

#endif

/* Adobe, Microsoft and native palettes. */
#include "base/bytes.h"
#include "io/palette/formats.h"
#include "sprq/colours.h"

enum { ACT_COLOURS = 256, ACT_TABLE = 3 * ACT_COLOURS, RIFF_HEADER = 24 };

static void add_rgb(sprqi_builder *out, const uint8_t *rgb, size_t count, size_t step) {
    for (; count > 0; count--, rgb += step)
        sprqi_builder_append(out, &(sprq_rgba){.r = rgb[0], .g = rgb[1], .b = rgb[2], .a = 255},
                             sizeof(sprq_rgba));
}

sprq_status sprqi_palette_read_act(sprq_bytes content, const sprq_palette_desc *desc,
                                   sprqi_builder *out, sprq_error *error) {
    const uint8_t *bytes = content.data;
    (void)desc;
    if (content.size != ACT_TABLE && content.size != ACT_TABLE + 4)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "an ACT file has 768 or 772 bytes, not %zu",
                          content.size);
    size_t count = content.size == ACT_TABLE ? ACT_COLOURS : sprqi_load_be16(bytes + ACT_TABLE);
    if (count > ACT_COLOURS)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the ACT file states %zu colours, but holds 256",
                          count);
    add_rgb(out, bytes, count, 3);
    return SPRQ_OK;
}

sprq_status sprqi_palette_write_act(const sprq_rgba *colours, size_t count,
                                    const sprq_palette_desc *desc, sprqi_builder *out,
                                    sprq_error *error) {
    uint8_t file[ACT_TABLE + 4] = {[ACT_TABLE + 2] = 0xFF, 0xFF}; /* no transparent index */
    (void)desc;
    if (count > ACT_COLOURS)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "an ACT file holds 256 colours, not %zu", count);
    for (size_t i = 0; i < count; i++)
        memcpy(file + 3 * i, &colours[i], 3);
    sprqi_store_be16(file + ACT_TABLE, (unsigned)count);
    sprqi_builder_append(out, file, sizeof file);
    return SPRQ_OK;
}

sprq_status sprqi_palette_read_riff(sprq_bytes content, const sprq_palette_desc *desc,
                                    sprqi_builder *out, sprq_error *error) {
    const uint8_t *bytes = content.data;
    (void)desc;
    if (content.size < RIFF_HEADER || memcmp(bytes + 8, "PAL data", 8) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "not a RIFF file that starts with a palette");
    size_t count = sprqi_load_le16(bytes + 22);
    if (content.size < RIFF_HEADER + 4 * count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the file ends before its %zu colours do", count);
    add_rgb(out, bytes + RIFF_HEADER, count, 4);
    return SPRQ_OK;
}

sprq_status sprqi_palette_write_riff(const sprq_rgba *colours, size_t count,
                                     const sprq_palette_desc *desc, sprqi_builder *out,
                                     sprq_error *error) {
    uint8_t header[] = "RIFF....PAL data....\0\3..";
    (void)desc, (void)error;
    sprqi_store_le32(header + 4, (uint32_t)(16 + 4 * count));
    sprqi_store_le32(header + 16, (uint32_t)(4 + 4 * count));
    sprqi_store_le16(header + 22, (unsigned)count);
    sprqi_builder_append(out, header, RIFF_HEADER);
    for (size_t i = 0; i < count; i++)
        sprqi_builder_append(out, (uint8_t[]){colours[i].r, colours[i].g, colours[i].b, 0}, 4);
    return SPRQ_OK;
}

sprq_status sprqi_palette_read_native(sprq_bytes content, const sprq_palette_desc *desc,
                                      sprqi_builder *out, sprq_error *error) {
    const uint8_t *bytes = content.data;
    size_t count = content.size * 4 / sprq_colours_size(desc->colour_format, 4);
    if (sprq_colours_size(desc->colour_format, count) != content.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%zu bytes are not whole %s colours",
                          content.size, sprq_colour_format_name(desc->colour_format));
    for (size_t i = 0; desc->colour_format == SPRQ_COLOURS_NES && i < count; i++)
        if (bytes[i] > 0x3F)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "byte %zu is $%02X, but NES colours end at $3F%s", i, bytes[i],
                              count == 192 || count == 1536 ? "; this looks like a master palette"
                                                            : "");
    sprq_rgba *colours = (sprq_rgba *)sprqi_builder_extend(out, count * sizeof *colours);
    return colours ? sprq_colours_decode(desc->colour_format, desc->nes_master, content, colours,
                                         count, error)
                   : SPRQ_OK;
}

sprq_status sprqi_palette_write_native(const sprq_rgba *colours, size_t count,
                                       const sprq_palette_desc *desc, sprqi_builder *out,
                                       sprq_error *error) {
    size_t size = sprq_colours_size(desc->colour_format, count);
    sprq_buffer stored = sprqi_buffer(sprqi_builder_extend(out, size), size);
    return stored.data ? sprq_colours_encode(desc->colour_format, desc->nes_master, colours, count,
                                             stored, error)
                       : SPRQ_OK;
}

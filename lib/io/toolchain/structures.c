/* The C that several toolchains have in common. */
#include "base/bytes.h"
#include "io/toolchain/toolchains.h"

#include <stdio.h>

static sprqi_symbol define_in(sprqi_writer *writer, sprqi_builder *text, const char *type,
                              const char *owner, const char *name, size_t length) {
    sprqi_symbol symbol = sprqi_writer_define(writer, owner, name);
    char bounds[32] = "";
    if (length > 0)
        snprintf(bounds, sizeof bounds, "[%zu]", length);
    const char *before = strchr(type, '*') ? "" : "const ", *after = *before ? "" : "const";
    if (text == &writer->texts[SPRQI_SOURCE])
        sprqi_builder_printf(&writer->texts[SPRQI_HEADER], "extern %s%s%s %s%s;\n\n", before, type,
                             after, symbol.text, bounds);
    sprqi_builder_printf(text, "\n%s%s%s %s%s = {", before, type, after, symbol.text, bounds);
    return symbol;
}

sprqi_symbol sprqi_write_definition(sprqi_writer *writer, const char *type, const char *owner,
                                    const char *name, size_t length) {
    return define_in(writer, &writer->texts[SPRQI_SOURCE], type, owner, name, length);
}

void sprqi_write_every_palette(sprqi_writer *writer, sprqi_part part, int count, uint8_t fill) {
    uint8_t all[512];
    size_t each = part.content.size / (size_t)SPRQI_MAX(writer->asset.palettes, 1);
    size_t start = each * (size_t)writer->asset.palette_base;
    size_t size = SPRQI_MIN(each * (size_t)count, sizeof all);
    memset(all, fill, size);
    if (part.content.size > 0)
        memcpy(all + start, part.content.data, part.content.size);
    part.content = sprqi_bytes(all, size);
    sprqi_write_array(writer, part);
}

/* A tall sprite of the NES has its pattern table in the lowest bit. */
int sprqi_tile_byte(const sprqi_writer *writer, sprq_piece piece) {
    bool has_table = writer->asset.system == SPRQ_SYSTEM_NES && piece.height == 16;
    return (piece.tile & 0xFF) | (has_table ? piece.tile >> 8 : 0);
}

static void put_frame(sprqi_writer *writer, sprqi_builder *text,
                      const sprqi_metasprite_syntax *syntax, size_t number) {
    const sprq_mappings *mappings = sprq_sheet_mappings(writer->asset.sheet);
    const char *toolchain = sprq_toolchain_name(writer->format->toolchain);
    sprq_frame frame = mappings->frames[number];
    if (syntax->most_sprites && frame.count > syntax->most_sprites)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_DATA, "frame %zu has %u sprites, but %s draws %u",
                          number, frame.count, toolchain, syntax->most_sprites);
    for (uint32_t i = frame.first; i < frame.first + frame.count; i++) {
        sprq_piece piece = mappings->pieces[i];
        if (syntax->relative && i > frame.first) {
            piece.x = (int16_t)(piece.x - mappings->pieces[i - 1].x);
            piece.y = (int16_t)(piece.y - mappings->pieces[i - 1].y);
        }
        if (syntax->from_corner) {
            piece.x = (int16_t)(piece.x + writer->asset.cut.pivot_x);
            piece.y = (int16_t)(piece.y + writer->asset.cut.pivot_y);
        }
        bool fits =
            syntax->from_corner || (piece.x == (int8_t)piece.x && piece.y == (int8_t)piece.y);
        if (!fits || (syntax->y_first ? piece.y : piece.x) == INT8_MIN)
            SPRQI_WRITER_FAIL(
                writer, SPRQ_ERROR_DATA,
                "frame %zu: %s cannot hold a sprite at (%d, %d) from the %s; move the "
                "pivot, or use smaller frames",
                number, toolchain, piece.x, piece.y,
                syntax->relative && i > frame.first ? "one before" : "pivot");
        sprqi_builder_append(text, "\n    ", 5);
        syntax->put_item(writer, text, piece);
        sprqi_builder_append(text, ",", 1);
    }
    sprqi_builder_printf(text, "\n    %s\n};\n", syntax->terminator);
}

static sprqi_symbol name_of_frame(size_t frame) {
    sprqi_symbol name;
    snprintf(name.text, sizeof name.text, "metasprite%zu", frame);
    return name;
}

void sprqi_write_metasprites(sprqi_writer *writer, const sprqi_metasprite_syntax *syntax) {
    const sprq_mappings *mappings = sprq_sheet_mappings(writer->asset.sheet);
    size_t size = 0;
    for (size_t i = 0; i < mappings->frame_count; i++)
        size += sizeof(uint16_t) + (mappings->frames[i].count + 1) * syntax->item_size;
    sprqi_writer_reserve(writer, &(sprqi_part){.name = "metasprites"}, size);

    sprqi_builder own = {0}, *text = syntax->ending ? &own : &writer->texts[SPRQI_SOURCE];
    if (syntax->ending)
        sprqi_builder_printf(text, SPRQI_C_NOTICE);
    for (size_t i = 0; i < mappings->frame_count; i++) {
        sprqi_builder_printf(text, "\nconst %s %s[] = {", syntax->type,
                             sprqi_writer_define(writer, NULL, name_of_frame(i).text).text);
        put_frame(writer, text, syntax, i);
    }
    char pointer[64];
    snprintf(pointer, sizeof pointer, "const %s *", syntax->type);
    define_in(writer, text, pointer, NULL, "metasprites", mappings->frame_count);
    for (size_t i = 0; i < mappings->frame_count; i++)
        sprqi_builder_printf(text, "\n    %s,",
                             sprqi_writer_symbol(writer, NULL, name_of_frame(i).text).text);
    sprqi_builder_printf(text, "\n};\n");
    if (syntax->ending)
        sprqi_write_file(writer, syntax->ending, text);
}

size_t sprqi_number_item(sprqi_writer *writer, sprqi_numbering *numbering, sprq_bytes item) {
    const char *key = item.size ? item.data : "";
    const json_t *known = json_object_getn(numbering->numbers, key, item.size);
    if (known)
        return (size_t)json_integer_value(known);
    if (!numbering->numbers)
        numbering->numbers = json_object();
    sprqi_builder_append(&numbering->kept, key, item.size);
    if (json_object_setn_new_nocheck(numbering->numbers, key, item.size,
                                     json_integer((json_int_t)numbering->count)) != 0 ||
        numbering->kept.failed)
        sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
    return numbering->count++;
}

void sprqi_numbering_release(sprqi_numbering *numbering) {
    json_decref(numbering->numbers);
    sprqi_free(numbering->kept.data);
}

/* Arrays and constants, in the syntax of the writer's format. */
#include "base/bytes.h"
#include "io/asset/parts.h"
#include "io/asset/writer.h"
#include "sprq/lz.h"

#include <stdio.h>

static void put_text(sprqi_builder *text, const char *string) {
    if (string)
        sprqi_builder_append(text, string, strlen(string));
}

static bool take_placeholder(const char **pattern, const char *placeholder) {
    size_t length = strlen(placeholder);
    bool found = strncmp(*pattern, placeholder, length) == 0;
    *pattern += found ? length : 0;
    return found;
}

void sprqi_write_pattern(sprqi_writer *writer, sprqi_builder *text, const char *pattern,
                         sprqi_fields fields) {
    while (pattern && *pattern) {
        if (take_placeholder(&pattern, "${symbol}")) {
            put_text(text, fields.symbol);
        } else if (take_placeholder(&pattern, "${value}")) {
            sprqi_builder_printf(text, "%lld", fields.value);
        } else if (take_placeholder(&pattern, "${type}")) {
            put_text(text, fields.type);
        } else if (take_placeholder(&pattern, "${file}")) {
            put_text(text, fields.file);
        } else if (take_placeholder(&pattern, "${stem}")) {
            put_text(text, writer->stem.text);
        } else if (take_placeholder(&pattern, "${STEM}")) {
            for (const char *c = writer->stem.text; *c; c++)
                sprqi_builder_printf(text, "%c", *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        } else {
            size_t length = 1 + strcspn(pattern + 1, "$");
            sprqi_builder_append(text, pattern, length);
            pattern += length;
        }
    }
}

static bool has_symbols(const sprqi_writer *writer) {
    return writer->format->texts[SPRQI_SOURCE].ending != NULL;
}

void sprqi_write_constant(sprqi_writer *writer, const char *owner, const char *name,
                          long long value) {
    if (!has_symbols(writer))
        return;
    sprqi_symbol symbol = sprqi_writer_define(writer, owner, name);
    for (int i = 0; i < SPRQI_TEXT_COUNT; i++)
        sprqi_write_pattern(writer, &writer->texts[i], writer->format->texts[i].constant,
                            (sprqi_fields){.symbol = symbol.text, .value = value});
}

void sprqi_write_counts(sprqi_writer *writer) {
    const sprqi_asset *asset = &writer->asset;
    sprqi_write_constant(writer, NULL, "tile.base", asset->tile_base);
    sprqi_write_constant(writer, NULL, "tile.count", asset->tiles);
    sprqi_write_constant(writer, NULL, "palette.base", asset->palette_base);
    sprqi_write_constant(writer, NULL, "palette.count", asset->palettes);
    if (!asset->sheet)
        return;
    sprqi_write_constant(writer, NULL, "frame.width", asset->width);
    sprqi_write_constant(writer, NULL, "frame.height", asset->height);
    sprqi_write_constant(writer, NULL, "pivot.x", asset->cut.pivot_x);
    sprqi_write_constant(writer, NULL, "pivot.y", asset->cut.pivot_y);
}

/* A name with a word joined to it. It is longer than any symbol, so a cut one is refused. */
typedef struct joined_name {
    char text[2 * sizeof(sprqi_symbol)];
} joined_name;

static joined_name join(const char *name, const char *word) {
    joined_name joined;
    snprintf(joined.text, sizeof joined.text, "%.300s.%s", name, word);
    return joined;
}

static void put_property(sprqi_writer *writer, const sprqi_part *part, const char *property,
                         size_t value) {
    sprqi_write_constant(writer, part->owner, join(part->name, property).text, (long long)value);
}

/* The size of a ROM bank. Only WLA-DX builds for consoles whose banks are not 16 KiB. */
static size_t bank_size(const sprqi_writer *writer) {
    sprq_system system = writer->asset.system;
    if (writer->desc.format != SPRQ_OUTPUT_WLADX)
        return 16384;
    return system == SPRQ_SYSTEM_SNES ? 32768 : system == SPRQ_SYSTEM_PCE ? 8192 : 16384;
}

void sprqi_writer_reserve(sprqi_writer *writer, const sprqi_part *part, size_t size) {
    enum { BANK_AT_POWER_ON = 2 }; /* in the Master System's slot for data */
    size_t room = writer->bank ? bank_size(writer) : SIZE_MAX;
    if (writer->format->spills && size <= room && size > room - writer->bank_used)
        sprqi_writer_next_bank(writer);
    if (size > room - writer->bank_used)
        SPRQI_WRITER_FAIL(
            writer, SPRQ_ERROR_DATA,
            "with the %s the data takes %zu bytes, but a bank holds %zu; compress it, "
            "or convert less at once",
            part->name, writer->bank_used + size, room);
    else
        writer->bank_used += size;
    if (writer->format->spills)
        put_property(writer, part, "bank", writer->bank ? writer->bank : BANK_AT_POWER_ON);
}

static void put_size(sprqi_writer *writer, const sprqi_part *part, const char *kind, size_t size) {
    const char *word = writer->format->size_name ? writer->format->size_name : "size";
    put_property(writer, part, kind ? join(kind, word).text : word, size);
}

/* Lines of 16 bytes, as numbers of `unit` bytes. A last number that is short gets zeros. */
static void put_numbers(sprqi_builder *text, const sprqi_text_syntax *syntax, sprq_bytes content,
                        size_t unit, bool big_endian) {
    enum { BYTES_IN_LINE = 16 };
    const uint8_t *bytes = content.data;
    for (size_t start = 0; start < content.size; start += BYTES_IN_LINE) {
        uint8_t row[BYTES_IN_LINE] = {0};
        size_t size = SPRQI_MIN(sizeof row, content.size - start);
        memcpy(row, bytes + start, size);
        char line[128], *end = stpcpy(line, syntax->line_start);
        for (size_t number = 0; number < size; number += unit) {
            for (const char *c = syntax->hex; *c; c++)
                *end++ = *c;
            for (size_t i = 0; i < unit; i++) {
                uint8_t byte = row[number + (big_endian ? i : unit - 1 - i)];
                *end++ = "0123456789ABCDEF"[byte >> 4];
                *end++ = "0123456789ABCDEF"[byte & 15];
            }
            *end++ = ',';
        }
        sprqi_builder_append(text, line, (size_t)(stpcpy(end - 1, syntax->line_end) - line));
    }
}

static void put_array(sprqi_writer *writer, const sprqi_part *part, const char *file) {
    const sprqi_format *format = writer->format;
    sprqi_symbol symbol = sprqi_writer_define(writer, part->owner, part->name);
    sprqi_writer_define(writer, part->owner, join(part->name, "end").text);
    size_t padding = SPRQI_MAX(format->padding, 1);
    size_t size = (part->content.size + padding - 1) / padding * padding;
    put_size(writer, part, NULL, size);
    sprqi_writer_reserve(writer, part, size);

    /* C has no empty arrays, so an empty part holds one zero there. */
    size_t unit = (size_t)SPRQI_MAX(part->unit, 1);
    size_t length = SPRQI_MAX((size + unit - 1) / unit, 1);
    sprq_bytes content = part->content.size || !format->typed ? part->content : sprqi_bytes("", 1);
    sprqi_fields fields = {.symbol = symbol.text,
                           .type = format->types[unit],
                           .file = file,
                           .value = (long long)length};
    for (int i = 0; i < SPRQI_TEXT_COUNT; i++) {
        const sprqi_text_syntax *syntax = &format->texts[i];
        const sprqi_role_rule *rule = &format->roles[part->role];
        const char *special = i == SPRQI_SOURCE ? rule->definition : rule->declaration;
        sprqi_write_pattern(writer, &writer->texts[i], special ? special : syntax->array, fields);
        if (syntax->hex)
            put_numbers(&writer->texts[i], syntax, content, format->typed ? unit : 1,
                        writer->asset.system == SPRQ_SYSTEM_MD);
        sprqi_write_pattern(writer, &writer->texts[i], syntax->array_end, fields);
    }
}

/* The whole gets no label, so that a program that knows nothing of the pieces does not link. */
static void put_pieces(sprqi_writer *writer, const sprqi_part *whole) {
    size_t bank = bank_size(writer), count = (whole->content.size + bank - 1) / bank;
    put_size(writer, whole, NULL, whole->content.size);
    put_property(writer, whole, "pieces", count);
    for (size_t i = 0; i < count; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        joined_name name = join(whole->name, number);
        sprqi_part piece = *whole;
        piece.name = name.text;
        piece.content = sprqi_bytes((const uint8_t *)whole->content.data + i * bank,
                                    SPRQI_MIN(bank, whole->content.size - i * bank));
        put_array(writer, &piece, NULL);
    }
}

/* One that is cut short here makes a path that is too long. */
sprqi_path sprqi_part_ending(const sprqi_part *part) {
    sprqi_path ending;
    sprqi_path_format(&ending, NULL, "%s%s.%s", part->owner ? "." : "",
                      part->owner ? part->owner : "", part->file ? part->file : part->name);
    return ending;
}

static const char *put_file(sprqi_writer *writer, const sprqi_part *part, const char *compression) {
    sprqi_path ending = sprqi_part_ending(part);
    sprqi_builder content = {0};
    sprqi_builder_append(&content, part->content.data, part->content.size);
    const sprqi_output_file *file = sprqi_write_file(writer, ending.text, &content);
    if (!sprqi_parts_add(writer->record, ending.text + 1, part->content, compression))
        sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
    return file ? file->path : "";
}

const char *sprqi_writer_compression(const sprqi_writer *writer, sprqi_role role) {
    bool is_map =
        role == SPRQI_ROLE_MAP || role == SPRQI_ROLE_ATTRIBUTES || role == SPRQI_ROLE_METATILES;
    const char *name = is_map && writer->desc.map_compression ? writer->desc.map_compression
                       : is_map || role == SPRQI_ROLE_TILES   ? writer->desc.compression
                                                              : NULL;
    return name && !sprqi_same_name(name, "none") ? name : NULL;
}

static sprq_status compress(const sprqi_writer *writer, const char *name, sprq_bytes content,
                            sprq_blob *stream, sprq_error *error) {
    sprq_lz_desc desc = {
        .struct_size = sizeof desc, .progress = writer->desc.progress, .user = writer->desc.user};
    SPRQI_TRY(sprq_lz_format_from_name(name, &desc.format, error));
    return sprq_lz_compress(&desc, content, stream, error);
}

void sprqi_write_array(sprqi_writer *writer, sprqi_part part) {
    if (writer->status != SPRQ_OK)
        return;
    if (part.columns != 0 || part.rows != 0) {
        put_property(writer, &part, "width", (size_t)part.columns);
        put_property(writer, &part, "height", (size_t)part.rows);
    }
    const char *compression =
        part.content.size ? sprqi_writer_compression(writer, part.role) : NULL;
    sprq_blob stream = {0};
    if (compression) {
        sprq_status status = compress(writer, compression, part.content, &stream, writer->error);
        sprqi_writer_check(writer, sprqi_error_at(writer->error, status, "the %s", part.name));
        put_size(writer, &part, "unpacked", part.content.size);
        part.content = sprqi_bytes(stream.data, stream.size);
    }
    const char *file = writer->format->binary ? put_file(writer, &part, compression) : NULL;
    bool splits = writer->format->splits || (writer->format->spills && writer->bank);
    bool too_large = splits && part.content.size > bank_size(writer);
    if (too_large && compression)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_DATA,
                          "the %s would take %zu bytes when compressed, but a bank holds %zu; "
                          "without compression it is split between banks",
                          part.name, part.content.size, bank_size(writer));
    else if (too_large)
        put_pieces(writer, &part);
    else if (has_symbols(writer))
        put_array(writer, &part, file);
    sprq_blob_free(&stream);
}

void sprqi_write_part(sprqi_writer *writer, sprqi_part part) {
    const sprqi_role_rule *rule = &writer->format->roles[part.role];
    if (writer->status != SPRQ_OK)
        return;
    part.name = rule->name ? rule->name : part.name;
    part.unit = rule->unit ? rule->unit : part.unit;
    (rule->write ? rule->write : sprqi_write_array)(writer, part);
}

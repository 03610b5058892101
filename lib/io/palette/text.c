/* GIMP, JASC and hexadecimal palettes. */
#include "base/names.h"
#include "base/span.h"
#include "io/palette/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

typedef struct line_reader {
    sprqi_span rest;
    int number;
    char text[128]; /* trimmed; whatever is cut off could only be a name or a comment */
} line_reader;

static line_reader read_lines_of(sprq_bytes content) {
    return (line_reader){.rest = sprqi_span_of_text(content)};
}

/* Moves on to the next line that is not blank. */
static bool next_line(line_reader *lines) {
    while (lines->rest.at < lines->rest.end) {
        sprqi_span line = sprqi_span_take_line(&lines->rest);
        lines->number++;
        sprqi_span_skip_blanks(&line);
        while (line.at < line.end &&
               (line.end[-1] == ' ' || line.end[-1] == '\t' || line.end[-1] == '\x1A'))
            line.end--;
        int length = (int)SPRQI_MIN(line.end - line.at, 127);
        snprintf(lines->text, sizeof lines->text, "%.*s", length, line.at);
        if (length > 0)
            return true;
    }
    lines->text[0] = '\0';
    return false;
}

static bool starts_with(const line_reader *lines, const char *words) {
    return strncasecmp(lines->text, words, strlen(words)) == 0;
}

static sprq_status expected(const line_reader *lines, const char *what, sprq_error *error) {
    if (!lines->text[0])
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the file ends before %s", what);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "line %d: expected %s, not \"%.40s\"", lines->number,
                      what, lines->text);
}

/* Returns the text after `count` decimal numbers of up to `most`, or NULL. */
static const char *read_numbers(const char *text, int count, long most, long *numbers) {
    for (int i = 0; i < count; i++) {
        text += strspn(text, BLANKS);
        size_t digits = strspn(text, "0123456789");
        numbers[i] = strtol(text, NULL, 10);
        text += digits;
        if (digits == 0 || numbers[i] > most || !strchr(BLANKS, *text))
            return NULL;
    }
    return text;
}

static void add_colour(sprqi_builder *out, const long *channels) {
    sprq_rgba colour = {.r = (uint8_t)channels[0],
                        .g = (uint8_t)channels[1],
                        .b = (uint8_t)channels[2],
                        .a = (uint8_t)channels[3]};
    sprqi_builder_append(out, &colour, sizeof colour);
}

static sprq_status read_gpl(line_reader *lines, sprqi_builder *out, sprq_error *error) {
    if (!next_line(lines) || !starts_with(lines, "GIMP Palette"))
        return expected(lines, "\"GIMP Palette\"", error);
    for (int count = 3; next_line(lines);) {
        long channels[4] = {[3] = 255};
        if (starts_with(lines, "Channels:"))
            count = strpbrk(lines->text + strlen("Channels:"), "Aa") ? 4 : 3;
        else if (read_numbers(lines->text, count, 255, channels))
            add_colour(out, channels);
        else if (!starts_with(lines, "#") && !starts_with(lines, "Name:") &&
                 !starts_with(lines, "Columns:"))
            return expected(
                lines, count == 3 ? "three numbers from 0 to 255" : "four numbers from 0 to 255",
                error);
    }
    return SPRQ_OK;
}

static sprq_status read_jasc(line_reader *lines, sprqi_builder *out, sprq_error *error) {
    long stated, count = 0;
    if (!next_line(lines) || !starts_with(lines, "JASC-PAL"))
        return expected(lines, "\"JASC-PAL\"", error);
    if (!next_line(lines) || strcmp(lines->text, "0100") != 0)
        return expected(lines, "the version 0100", error);
    const char *rest = next_line(lines) ? read_numbers(lines->text, 1, INT32_MAX, &stated) : NULL;
    if (!rest || *rest)
        return expected(lines, "the number of colours", error);
    for (; next_line(lines); count++) {
        long channels[4] = {[3] = 255};
        rest = read_numbers(lines->text, 3, 255, channels);
        if (rest && *rest) /* Aseprite adds alpha */
            rest = read_numbers(rest, 1, 255, &channels[3]);
        if (!rest || *rest)
            return expected(lines, "three numbers from 0 to 255", error);
        add_colour(out, channels);
    }
    if (count != stated)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the file states %ld colours, but has %ld",
                          stated, count);
    return SPRQ_OK;
}

static sprq_status read_hex(line_reader *lines, sprqi_builder *out, sprq_error *error) {
    while (next_line(lines)) {
        sprq_rgba colour;
        if (!sprqi_colour_parse(lines->text, false, &colour))
            return expected(lines, "a colour as rrggbb", error);
        sprqi_builder_append(out, &colour, sizeof colour);
    }
    return SPRQ_OK;
}

static bool is_utf16(sprq_bytes content) {
    const uint8_t *bytes = content.data;
    return content.size >= 8 &&
           ((memcmp(bytes, "\xFF\xFE", 2) == 0 && (bytes[3] | bytes[5] | bytes[7]) == 0) ||
            (memcmp(bytes, "\xFE\xFF", 2) == 0 && (bytes[2] | bytes[4] | bytes[6]) == 0));
}

bool sprqi_palette_is_text(sprq_bytes content) {
    sprqi_span text = sprqi_span_of_text(content);
    bool has_lines = false;
    for (; text.at < text.end; text.at++) {
        has_lines |= *text.at == '\r' || *text.at == '\n';
        if ((*text.at < ' ' || *text.at > '~') && *text.at != '\t' && *text.at != '\r' &&
            *text.at != '\n')
            return false;
    }
    /* A few bytes of palette memory may well be printable, but a line of a colour is longer. */
    return has_lines && content.size >= 6;
}

sprq_palette_format sprqi_palette_text_format(sprq_bytes content) {
    line_reader lines = read_lines_of(content);
    sprq_rgba colour;
    next_line(&lines);
    if (starts_with(&lines, "GIMP Palette"))
        return SPRQ_PALETTE_GPL;
    if (starts_with(&lines, "JASC-PAL"))
        return SPRQ_PALETTE_JASC;
    /* The reader of any text format names UTF-16 as the fault. */
    bool is_hex =
        !memchr(content.data, 0, content.size) && sprqi_colour_parse(lines.text, false, &colour);
    return is_hex || is_utf16(content) ? SPRQ_PALETTE_HEX : SPRQ_PALETTE_AUTO;
}

sprq_status sprqi_palette_read_text(sprq_bytes content, const sprq_palette_desc *desc,
                                    sprqi_builder *out, sprq_error *error) {
    line_reader lines = read_lines_of(content);
    if (is_utf16(content))
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "the text is UTF-16; save it as UTF-8");
    if (desc->format == SPRQ_PALETTE_HEX)
        return read_hex(&lines, out, error);
    return (desc->format == SPRQ_PALETTE_GPL ? read_gpl : read_jasc)(&lines, out, error);
}

sprq_status sprqi_palette_write_text(const sprq_rgba *colours, size_t count,
                                     const sprq_palette_desc *desc, sprqi_builder *out,
                                     sprq_error *error) {
    (void)error;
    if (desc->format == SPRQ_PALETTE_GPL)
        sprqi_builder_printf(out, "GIMP Palette\n#\n");
    else if (desc->format == SPRQ_PALETTE_JASC)
        sprqi_builder_printf(out, "JASC-PAL\r\n0100\r\n%zu\r\n", count);
    for (size_t i = 0; i < count; i++)
        sprqi_builder_printf(out,
                             desc->format == SPRQ_PALETTE_GPL    ? "%3d %3d %3d\tUntitled\n"
                             : desc->format == SPRQ_PALETTE_JASC ? "%d %d %d\r\n"
                                                                 : "%02x%02x%02x\n",
                             colours[i].r, colours[i].g, colours[i].b);
    return SPRQ_OK;
}

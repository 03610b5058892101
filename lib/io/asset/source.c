#include "io/asset/source.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

#define NOTICE "Made by sprq. Changes will be lost when it next runs."

/* In `opening` and `closing`, @ stands for the symbol and # for the size. Words are aligned where
 * the processor needs them to be. */
typedef struct source_dialect {
    const char *extension, *preamble, *opening, *line_start, *hex, *line_end, *closing;
} source_dialect;

static const source_dialect dialects[SPRQ_OUTPUT_FORMAT_COUNT] = {
    [SPRQ_OUTPUT_C] = {"c",
                       "/* " NOTICE " */\n\n#ifdef __GNUC__\n"
                       "#define SPRQ_DATA __attribute__((aligned(4))) const unsigned char\n"
                       "#else\n#define SPRQ_DATA const unsigned char\n#endif\n",
                       "\nSPRQ_DATA @[#] = {\n", "    ", "0x", ",\n", "};\n"},
    [SPRQ_OUTPUT_RGBDS] = {"asm", "; " NOTICE "\n", "\nSECTION \"@\", ROMX\n@::\n", "    db ", "$",
                           "\n", "@_end::\n"},
    [SPRQ_OUTPUT_CA65] = {"s", "; " NOTICE "\n\n.rodata\n", "\n.export @, @_end\n@:\n",
                          "    .byte ", "$", "\n", "@_end:\n"},
    [SPRQ_OUTPUT_GAS] = {"s", "/* " NOTICE " */\n\n.section .rodata\n",
                         "\n.balign 4\n.globl @, @_end\n@:\n", "    .byte ", "0x", "\n",
                         "@_end:\n"},
};

typedef struct source_symbol {
    char text[200];
} source_symbol;

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The underscore between stem and name keeps a symbol from being a keyword or a register. */
static source_symbol make_symbol(const char *stem, const char *name) {
    source_symbol symbol;
    snprintf(symbol.text, sizeof symbol.text, "%s%.90s_%.90s", is_letter(stem[0]) ? "" : "art_",
             stem, name);
    for (char *c = symbol.text; *c; c++)
        if (!is_letter(*c) && (*c < '0' || *c > '9'))
            *c = '_';
    return symbol;
}

static void put_pattern(sprqi_builder *text, const char *pattern, const source_symbol *symbol,
                        size_t size) {
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            sprqi_builder_printf(text, "%s", symbol->text);
        else if (*pattern == '#')
            sprqi_builder_printf(text, "%zu", size);
        else
            sprqi_builder_append(text, pattern, 1);
    }
}

static void put_bytes(sprqi_builder *text, const source_dialect *dialect, sprq_bytes content) {
    enum { BYTES_IN_LINE = 16 };
    const uint8_t *bytes = content.data;
    for (size_t start = 0; start < content.size; start += BYTES_IN_LINE) {
        char line[128], *end = stpcpy(line, dialect->line_start);
        for (size_t i = start; i < SPRQI_MIN(start + BYTES_IN_LINE, content.size); i++) {
            for (const char *c = dialect->hex; *c; c++)
                *end++ = *c;
            *end++ = "0123456789ABCDEF"[bytes[i] >> 4];
            *end++ = "0123456789ABCDEF"[bytes[i] & 15];
            *end++ = ',';
        }
        sprqi_builder_append(text, line, (size_t)(stpcpy(end - 1, dialect->line_end) - line));
    }
}

const char *sprqi_source_extension(sprq_output_format format) {
    return dialects[format].extension;
}

sprq_status sprqi_source_check(const sprqi_source *source, sprq_error *error) {
    for (size_t i = 0; i < source->count; i++) {
        source_symbol symbol = make_symbol(source->stem, source->parts[i].name);
        for (size_t j = 0; j < i; j++)
            if (strcmp(symbol.text, make_symbol(source->stem, source->parts[j].name).text) == 0)
                return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                                  "\"%s\" and \"%s\" would both be the symbol %s",
                                  source->parts[j].name, source->parts[i].name, symbol.text);
    }
    return SPRQ_OK;
}

/* C has no empty arrays, so an empty part holds one zero there; its _size is still 0. */
static sprq_bytes defined_content(const sprqi_source *source, size_t part) {
    sprq_bytes content = source->parts[part].content;
    return content.size == 0 && source->format == SPRQ_OUTPUT_C ? (sprq_bytes){"", 1} : content;
}

void sprqi_source_define(const sprqi_source *source, sprqi_builder *text) {
    const source_dialect *dialect = &dialects[source->format];
    sprqi_builder_printf(text, "%s", dialect->preamble);
    for (size_t i = 0; i < source->count; i++) {
        source_symbol symbol = make_symbol(source->stem, source->parts[i].name);
        sprq_bytes content = defined_content(source, i);
        put_pattern(text, dialect->opening, &symbol, content.size);
        put_bytes(text, dialect, content);
        put_pattern(text, dialect->closing, &symbol, content.size);
    }
}

void sprqi_source_declare(const sprqi_source *source, sprqi_builder *text) {
    source_symbol guard = make_symbol(source->stem, "included");
    sprqi_builder_printf(text, "/* " NOTICE " */\n#ifndef %s\n#define %s\n\n", guard.text,
                         guard.text);
    for (size_t i = 0; i < source->count; i++) {
        source_symbol symbol = make_symbol(source->stem, source->parts[i].name);
        sprqi_builder_printf(text, "#define %s_size %zu\nextern const unsigned char %s[%zu];\n\n",
                             symbol.text, source->parts[i].content.size, symbol.text,
                             defined_content(source, i).size);
    }
    sprqi_builder_printf(text, "#endif\n");
}

/* Users' names as identifiers. */
#include "io/asset/writer.h"

#include <stdio.h>

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Names in other scripts must stay apart, so their bytes are spelled out. */
static void append_text(sprqi_writer *writer, sprqi_symbol *symbol, const char *text) {
    size_t length = strlen(symbol->text);
    for (const char *c = text; *c; c++) {
        if (length + 2 >= sizeof symbol->text) {
            SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_LIMIT,
                              "\"%.100s\" makes a symbol of more than %zu characters; shorten it, "
                              "or give a shorter --symbol",
                              text, sizeof symbol->text - 2);
            break;
        }
        if ((uint8_t)*c >= 0x80)
            length += (size_t)snprintf(symbol->text + length, 3, "%02X", (uint8_t)*c);
        else
            symbol->text[length++] = (char)(is_letter(*c) || (*c >= '0' && *c <= '9') ? *c : '_');
    }
    symbol->text[length] = '\0';
}

sprqi_symbol sprqi_writer_stem(sprqi_writer *writer, const char *text) {
    sprqi_symbol stem = {""};
    append_text(writer, &stem, is_letter(text[0]) ? "" : "art_");
    append_text(writer, &stem, text);
    return stem;
}

/* What is joined to the stem keeps a symbol from being a keyword or a register. */
sprqi_symbol sprqi_writer_symbol(sprqi_writer *writer, const char *owner, const char *name) {
    sprqi_symbol symbol = writer->stem;
    const char *words[] = {owner, name};
    for (size_t i = 0; i < SPRQI_COUNT(words); i++) {
        if (!words[i])
            continue;
        append_text(writer, &symbol, "_");
        append_text(writer, &symbol, words[i]);
    }
    return symbol;
}

sprqi_symbol sprqi_writer_claim(sprqi_writer *writer, const char *owner, const char *name) {
    sprqi_symbol symbol = sprqi_writer_symbol(writer, owner, name);
    char source[sizeof symbol.text];
    snprintf(source, sizeof source, "%s%s%s", owner ? owner : "", owner && name ? "." : "",
             name ? name : "");
    const char *earlier = json_string_value(json_object_get(writer->symbols, symbol.text));
    if (earlier)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_ARGUMENT,
                          "\"%s\" and \"%s\" would both be the symbol %s", earlier, source,
                          symbol.text);
    else if (json_object_set_new_nocheck(writer->symbols, symbol.text, json_string_nocheck(source)))
        sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
    return symbol;
}

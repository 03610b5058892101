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

static void append_words(sprqi_writer *writer, sprqi_symbol *symbol, const char *words) {
    if (!writer->format->camel_case) {
        append_text(writer, symbol, "_");
        append_text(writer, symbol, words);
        return;
    }
    for (const char *c = words; *c; c++) {
        bool capital = (c == words || c[-1] == '.') && *c >= 'a' && *c <= 'z';
        if (*c != '.')
            append_text(writer, symbol, (char[]){(char)(capital ? *c - 'a' + 'A' : *c), '\0'});
    }
}

static bool is_reserved_in_c(const char *name) {
    static const char words[] =
        " alignas alignof asm auto bool break case char const constexpr continue default do double "
        "else enum extern false float for goto if inline int long main nullptr register restrict "
        "return short signed sizeof static static_assert struct switch thread_local true typedef "
        "typeof union unsigned void volatile while ";
    char word[sizeof(sprqi_symbol) + 2];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(words, word) != NULL;
}

/* Words that are joined to the stem keep a symbol from being a keyword or a register. */
sprqi_symbol sprqi_writer_symbol(sprqi_writer *writer, const char *owner, const char *name) {
    sprqi_symbol symbol = writer->stem;
    if (owner)
        append_words(writer, &symbol, owner);
    if (name)
        append_words(writer, &symbol, name);
    else if (is_reserved_in_c(symbol.text))
        append_text(writer, &symbol, "_");
    return symbol;
}

sprqi_symbol sprqi_writer_define(sprqi_writer *writer, const char *owner, const char *name) {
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

#include "mod/encoding.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/span.h"

#include <stdlib.h>

enum { TABLE_MAX_SIZE = 16 << 20 };

typedef struct sprqi_table_row {
    const char *text;
    size_t length, line;
    sprqi_code code;
} sprqi_table_row;

static int table_compare_text(const void *left, const void *right) {
    const sprqi_table_row *a = (const sprqi_table_row *)left, *b = (const sprqi_table_row *)right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

static int table_compare_rows(const void *left, const void *right) {
    const sprqi_table_row *a = (const sprqi_table_row *)left, *b = (const sprqi_table_row *)right;
    int order = table_compare_text(a, b);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

/* Sorts the rows. Of those with one text, the first in the file stays. */
static void table_sort(sprqi_encoding *table) {
    size_t kept = 0;
    qsort(table->rows, table->row_count, sizeof *table->rows, table_compare_rows);
    for (size_t i = 0; i < table->row_count; i++)
        if (kept == 0 || table_compare_text(&table->rows[kept - 1], &table->rows[i]) != 0)
            table->rows[kept++] = table->rows[i];
    table->row_count = kept;
    table->longest_text = table->rows[kept - 1].length;
}

/* Reads "HEX=" or a last "HEX". */
static sprq_status table_take_code(sprqi_span *line, sprqi_code *code, sprq_error *error) {
    int digits;
    code->size = 0;
    for (unsigned byte; (digits = sprqi_span_take_hex(line, 2, &byte)) == 2;) {
        if (code->size == ENCODING_MAX_CODE)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the code is longer than %d bytes",
                              ENCODING_MAX_CODE);
        code->bytes[code->size++] = (uint8_t)byte;
    }
    if (digits == 1 || code->size == 0 || (sprqi_span_skip_blanks(line) && *line->at++ != '='))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "expected pairs of hexadecimal digits and then text, as in 41=A");
    return SPRQ_OK;
}

/* A \n by itself is a newline. After other text, it only lays out a script that is dumped. */
static void table_set_text(sprqi_table_row *row, sprqi_span text, bool is_newline) {
    while (text.end - text.at >= 2 && memcmp(text.end - 2, "\\n", 2) == 0) {
        text.end -= 2;
        is_newline |= text.at == text.end;
    }
    row->text = is_newline ? "\n" : text.at;
    row->length = is_newline ? 1 : (size_t)(text.end - text.at);
}

/* Leaves the row's length at 0 if the line has no text to encode. */
static sprq_status table_read_line(sprqi_encoding *table, sprqi_span line, sprqi_table_row *row,
                                   sprq_error *error) {
    uint32_t character;
    row->length = 0;
    for (size_t at = 0, length; line.at + at < line.end; at += length)
        if ((length = sprqi_utf8_read(line.at + at, &character)) == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the text is not UTF-8");
    /* Comments, the table's own name, and hex editors' bookmarks. */
    if (!sprqi_span_skip_blanks(&line) || strchr("#;@([{", *line.at) ||
        strncmp(line.at, "//", 2) == 0)
        return SPRQ_OK;
    char kind = *line.at;
    if (kind == '!')
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "switching tables is not supported");
    line.at += kind == '/' || kind == '*' || kind == '$';
    SPRQI_TRY(table_take_code(&line, &row->code, error));
    if (kind == '/' && table->terminator.size == 0)
        table->terminator = row->code;
    table_set_text(row, line, kind == '*');
    if (row->length > ENCODING_MAX_TEXT)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the text is longer than %d bytes",
                          ENCODING_MAX_TEXT);
    return SPRQ_OK;
}

static sprq_status table_read(sprqi_encoding *table, sprq_bytes file, sprq_error *error) {
    sprqi_span text = sprqi_span_of_text(file);
    size_t capacity = 0;
    for (size_t line = 1; text.at < text.end; line++) {
        if (!sprqi_reserve(&table->rows, &capacity, table->row_count + 1, sizeof *table->rows))
            return SPRQI_NO_MEMORY(error);
        sprqi_table_row *row = &table->rows[table->row_count];
        row->line = line;
        sprq_status status = table_read_line(table, sprqi_span_take_line(&text), row, error);
        SPRQI_TRY(sprqi_error_at(error, status, "line %zu", line));
        table->row_count += row->length > 0;
    }
    if (table->row_count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the table has no lines such as 41=A");
    if (table->terminator.size == 0)
        table->terminator.size = 1;
    table_sort(table);
    return SPRQ_OK;
}

sprq_status sprqi_encoding_from_table(sprq_bytes table, sprqi_encoding *encoding,
                                      sprq_error *error) {
    memset(encoding, 0, sizeof *encoding);
    SPRQI_TRY(sprqi_check_size("table", table.data, table.size, 0, error));
    if (table.size > TABLE_MAX_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the table is larger than %d bytes",
                          TABLE_MAX_SIZE);
    encoding->file = SPRQI_NEW(char, table.size + 1);
    if (!encoding->file)
        return SPRQI_NO_MEMORY(error);
    if (table.size > 0)
        memcpy(encoding->file, table.data, table.size);
    table.data = encoding->file;
    sprq_status status = table_read(encoding, table, error);
    if (status != SPRQ_OK)
        sprqi_encoding_free(encoding);
    return status;
}

void sprqi_encoding_free(sprqi_encoding *encoding) {
    sprqi_free(encoding->rows);
    sprqi_free(encoding->file);
    memset(encoding, 0, sizeof *encoding);
}

static const sprqi_table_row *table_longest_match(const sprqi_encoding *table, const char *text) {
    sprqi_table_row key;
    const void *row = NULL;
    key.text = text;
    for (key.length = 0; key.length < table->longest_text && text[key.length];)
        key.length++;
    for (; !row && key.length > 0; key.length--)
        row = bsearch(&key, table->rows, table->row_count, sizeof key, table_compare_text);
    return (const sprqi_table_row *)row;
}

/* A space after a table's text counts, as in "80=e ", but may have been left there by accident. */
static sprq_status encoding_fail(const sprqi_encoding *encoding, const char *text, size_t length,
                                 uint32_t character, sprq_error *error) {
    for (size_t i = 0; error && i < encoding->row_count; i++) {
        const sprqi_table_row *row = &encoding->rows[i];
        if (row->length > length && memcmp(row->text, text, length) == 0 &&
            strspn(row->text + length, " \t") >= row->length - length)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the table has \"%.*s\" only with a space after it, on line %zu",
                              (int)length, text, row->line);
    }
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the encoding has no code for \"%.*s\" (U+%04X)",
                      character < ' ' ? 0 : (int)length, text, (unsigned)character);
}

sprq_status sprqi_encoding_take(const sprqi_encoding *encoding, const char **text, sprqi_code *code,
                                sprq_error *error) {
    uint32_t character;
    size_t length = sprqi_utf8_read(*text, &character);
    if (length == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the text is not UTF-8");
    const sprqi_table_row *row = table_longest_match(encoding, *text);
    int byte = encoding->encoder ? encoding->encoder(character, encoding->user) : -1;
    if (row) {
        *code = row->code;
        length = row->length;
    } else if (byte >= 0 && byte < SPRQ_TEXT_CANNOT_ENCODE) {
        code->size = 1;
        code->bytes[0] = (uint8_t)byte;
    } else {
        return encoding_fail(encoding, *text, length, character, error);
    }
    *text += length;
    return SPRQ_OK;
}

sprq_status sprqi_encoding_encode(const sprqi_encoding *encoding, const char *text, bool terminated,
                                  sprq_blob *bytes, sprq_error *error) {
    sprqi_builder builder = {0};
    while (*text) {
        sprqi_code code = {0, {0}};
        sprq_status status = sprqi_encoding_take(encoding, &text, &code, error);
        if (status != SPRQ_OK) {
            sprqi_free(builder.data);
            return status;
        }
        sprqi_builder_append(&builder, code.bytes, code.size);
    }
    if (terminated)
        sprqi_builder_append(&builder, encoding->terminator.bytes, encoding->terminator.size);
    return sprqi_builder_finish(&builder, bytes, error);
}

/* The first pass over assembly: its labels, and the operation and size of each line. */
#include "sprite/assembly/assembly.h"

enum { PARSE_QUOTED = 40 }; /* the most characters that a message repeats */

static bool parse_is_local(sprqi_span name) {
    return *name.at == '.';
}

static bool parse_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool parse_is_in_name(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || parse_is_digit(c) || c == '_' || c == '.';
}

static sprqi_span parse_take_word(sprqi_span *line) {
    sprqi_span word = {.at = line->at, .end = line->at};
    while (word.end < line->end && parse_is_in_name(*word.end))
        word.end++;
    line->at = word.end;
    return word;
}

static bool parse_take(sprqi_span *line, char wanted) {
    bool found = line->at < line->end && *line->at == wanted;
    line->at += found;
    return found;
}

/* Operations may be in any letter case. */
static bool parse_word_is(sprqi_span word, const char *name) {
    if (!name || (size_t)sprqi_span_length(word) != strlen(name))
        return false;
    for (; *name; name++)
        if ((*word.at++ | 0x20) != (*name | 0x20))
            return false;
    return true;
}

static sprq_status parse_fail_at(sprqi_span rest, const char *expected, sprq_error *error) {
    if (rest.at == rest.end)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "expected %s, but the line ends", expected);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "expected %s, not \"%.*s\"", expected,
                      SPRQI_MIN(sprqi_span_length(rest), (int)PARSE_QUOTED), rest.at);
}

/* Labels */

/* The slot that holds a label, or the empty one where it would go. */
static uint32_t *parse_slot(const sprqi_assembly *assembly, int scope, sprqi_span name) {
    uint64_t key = (uint64_t)scope;
    for (const char *c = name.at; c < name.end; c++)
        key = (key ^ (uint8_t)*c) * 0x100000001B3U;
    size_t mask = ((size_t)1 << assembly->index_bits) - 1;
    for (size_t at = (size_t)sprqi_hash(key, assembly->index_bits);; at = (at + 1) & mask) {
        if (assembly->index[at] == 0)
            return &assembly->index[at];
        const sprqi_asm_label *label = &assembly->labels[assembly->index[at] - 1];
        if (label->scope == scope && sprqi_span_length(label->name) == sprqi_span_length(name) &&
            memcmp(label->name.at, name.at, (size_t)sprqi_span_length(name)) == 0)
            return &assembly->index[at];
    }
}

int sprqi_assembly_find(const sprqi_assembly *assembly, int scope, sprqi_span name) {
    if (!assembly->index || name.at == name.end)
        return SPRQI_ASM_NO_LABEL;
    return (int)*parse_slot(assembly, parse_is_local(name) ? scope : SPRQI_ASM_NO_LABEL, name) - 1;
}

static bool parse_grow_index(sprqi_assembly *assembly) {
    if (assembly->index && assembly->label_count < (size_t)1 << (assembly->index_bits - 1))
        return true;
    sprqi_free(assembly->index);
    assembly->index_bits = SPRQI_MAX(assembly->index_bits + 2, 8);
    assembly->index = SPRQI_NEW(uint32_t, (size_t)1 << assembly->index_bits);
    for (uint32_t i = 0; assembly->index && i < assembly->label_count; i++)
        *parse_slot(assembly, assembly->labels[i].scope, assembly->labels[i].name) = i + 1;
    return assembly->index != NULL;
}

/* Makes `name` the statement's label, and its scope too unless the name is local. */
static sprq_status parse_define(sprqi_assembly *assembly, sprqi_asm_statement *statement,
                                sprqi_span name, int32_t value, sprq_error *error) {
    if (parse_is_digit(*name.at))
        return parse_fail_at(name, "a label", error);
    if (sprqi_span_length(name) > SPRQI_ASM_LONGEST_NAME)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "a label has over %d characters",
                          SPRQI_ASM_LONGEST_NAME);
    if (!parse_grow_index(assembly) ||
        !sprqi_reserve(&assembly->labels, &assembly->label_capacity, assembly->label_count + 1,
                       sizeof *assembly->labels))
        return SPRQI_NO_MEMORY(error);
    int scope = parse_is_local(name) ? statement->scope : SPRQI_ASM_NO_LABEL;
    uint32_t *slot = parse_slot(assembly, scope, name);
    if (*slot)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the label %.*s is already on line %d",
                          SPRQI_SPAN_TEXT(name), assembly->labels[*slot - 1].line);
    statement->label = (int)assembly->label_count++;
    *slot = (uint32_t)assembly->label_count;
    sprqi_asm_label *label = &assembly->labels[statement->label];
    memset(label, 0, sizeof *label);
    label->name = name;
    label->scope = scope;
    label->line = statement->line;
    label->value = value;
    if (!parse_is_local(name))
        statement->scope = statement->label;
    return SPRQ_OK;
}

/* Operands */

static sprq_status parse_take_term(const sprqi_assembly *assembly,
                                   const sprqi_asm_statement *statement, sprqi_span *operands,
                                   int64_t *value, int *label, sprq_error *error) {
    sprqi_span start = *operands;
    if (parse_take(operands, '*')) {
        *value = statement->address;
    } else if (parse_take(operands, '$')) {
        unsigned number;
        if (sprqi_span_take_hex(operands, 8, &number) == 0)
            return parse_fail_at(start, "a number", error);
        *value = number;
    } else if (operands->at < operands->end && parse_is_digit(*operands->at)) {
        for (*value = 0;
             operands->at < operands->end && parse_is_digit(*operands->at) && *value <= INT32_MAX;)
            *value = *value * 10 + (*operands->at++ - '0');
    } else {
        sprqi_span name = parse_take_word(operands);
        if (name.at == name.end)
            return parse_fail_at(start, "a number or a label", error);
        *label = sprqi_assembly_find(assembly, statement->scope, name);
        if (*label == SPRQI_ASM_NO_LABEL)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the label %.*s is not defined in this file",
                              SPRQI_MIN(sprqi_span_length(name), (int)SPRQI_ASM_LONGEST_NAME),
                              name.at);
        *value = assembly->labels[*label].value;
    }
    return SPRQ_OK;
}

sprq_status sprqi_assembly_take_sum(const sprqi_assembly *assembly,
                                    const sprqi_asm_statement *statement, sprqi_span *operands,
                                    sprqi_asm_sum *sum, sprq_error *error) {
    int64_t total = 0;
    sum->added = sum->subtracted = SPRQI_ASM_NO_LABEL;
    do {
        bool negative = false;
        while (sprqi_span_skip_blanks(operands) && (*operands->at == '-' || *operands->at == '+'))
            negative ^= *operands->at++ == '-';
        int64_t term = 0;
        SPRQI_TRY(parse_take_term(assembly, statement, operands, &term,
                                  negative ? &sum->subtracted : &sum->added, error));
        total += negative ? -term : term;
        if (term > INT32_MAX || total > INT32_MAX || total < INT32_MIN)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "a number is too large");
    } while (sprqi_span_skip_blanks(operands) && (*operands->at == '-' || *operands->at == '+'));
    sum->value = (int32_t)total;
    if (operands->at < operands->end && !parse_take(operands, ','))
        return parse_fail_at(*operands, "+, - or a comma", error);
    return SPRQ_OK;
}

/* Statements */

static sprq_status parse_refuse_operation(const sprqi_frames_kind *kind, sprqi_span word,
                                          sprq_error *error) {
    const sprqi_frames_kind *other =
        kind == sprqi_dplc_kind() ? sprqi_mappings_kind() : sprqi_dplc_kind();
    if (parse_word_is(word, other->header_macro) || parse_word_is(word, other->item_macros[0].name))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%.*s is for %s, not for %s",
                          SPRQI_SPAN_TEXT(word), other->name, kind->name);
    return SPRQI_FAIL(
        error, SPRQ_ERROR_DATA,
        "cannot read \"%.*s\"; only dc.b, dc.w, even, EQU and the macros for %s are read",
        SPRQI_MIN(sprqi_span_length(word), (int)PARSE_QUOTED), word.at, kind->name);
}

/* Fills in the operation and the size. */
static sprq_status parse_operation(const sprqi_assembly *assembly, sprqi_span word,
                                   sprqi_asm_statement *statement, sprq_error *error) {
    const sprqi_frames_kind *kind = assembly->kind;
    int count = statement->operand_count, some = SPRQI_MAX(count, 1);
    const struct {
        const char *name;
        sprqi_asm_operation operation;
        int operands, size;
    } rows[] = {
        {.name = "dc.b", .operation = SPRQI_ASM_BYTES, .operands = some, .size = count},
        {.name = "dc.w", .operation = SPRQI_ASM_WORDS, .operands = some, .size = 2 * count},
        {.name = kind->item_macros[0].name,
         .operation = SPRQI_ASM_ITEM,
         .operands = kind->item_macros[0].operands,
         .size = assembly->layout->item_size},
        {.name = kind->item_macros[1].name,
         .operation = SPRQI_ASM_ITEM,
         .operands = kind->item_macros[1].operands,
         .size = assembly->layout->item_size},
        {.name = kind->header_macro,
         .operation = SPRQI_ASM_HEADER,
         .size = assembly->layout->count_size},
        {.name = "mappingsTableEntry.w", .operation = SPRQI_ASM_ENTRY, .operands = 1, .size = 2},
        {.name = "mappingsTable", .operation = SPRQI_ASM_TABLE},
        {.name = "even", .operation = SPRQI_ASM_EVEN, .size = (int)(statement->address % 2)},
    };
    for (size_t i = 0; i < SPRQI_COUNT(rows); i++) {
        if (!parse_word_is(word, rows[i].name))
            continue;
        if (count != rows[i].operands)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s takes %d operand%s, not %d", rows[i].name,
                              rows[i].operands, rows[i].operands == 1 ? "" : "s", count);
        statement->operation = rows[i].operation;
        statement->size = (uint32_t)rows[i].size;
        return SPRQ_OK;
    }
    return parse_refuse_operation(kind, word, error);
}

static sprq_status parse_constant(sprqi_assembly *assembly, sprqi_asm_statement *statement,
                                  sprqi_span name, sprq_error *error) {
    sprqi_asm_sum sum;
    if (name.at == name.end || statement->operand_count != 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "EQU takes a label before it and one operand");
    SPRQI_TRY(sprqi_assembly_take_sum(assembly, statement, &statement->operands, &sum, error));
    SPRQI_TRY(parse_define(assembly, statement, name, sum.value, error));
    assembly->labels[statement->label].is_constant = true;
    return SPRQ_OK;
}

/* A label is a word in the first column, or one that has a colon. */
static sprqi_span parse_take_label(sprqi_span *line) {
    sprqi_span rest = *line, none = {line->at, line->at};
    sprqi_span_skip_blanks(&rest);
    sprqi_span name = parse_take_word(&rest);
    if (name.at == name.end || (!parse_take(&rest, ':') && name.at != line->at))
        return none;
    *line = rest;
    return name;
}

static sprq_status parse_line(sprqi_assembly *assembly, sprqi_span line,
                              sprqi_asm_statement *statement, sprq_error *error) {
    const char *comment = (const char *)memchr(line.at, ';', (size_t)sprqi_span_length(line));
    line.end = comment ? comment : line.end;
    while (line.end > line.at && (line.end[-1] == ' ' || line.end[-1] == '\t'))
        line.end--;
    sprqi_span name = parse_take_label(&line);
    bool has_operation = sprqi_span_skip_blanks(&line);
    sprqi_span word = parse_take_word(&line);
    statement->code = word.at;
    statement->operand_count = sprqi_span_skip_blanks(&line);
    statement->operands = line;
    for (const char *c = line.at; c < line.end; c++)
        statement->operand_count += *c == ',';

    if (parse_word_is(word, "equ"))
        return parse_constant(assembly, statement, name, error);
    if (parse_word_is(name, "dc.b") || parse_word_is(name, "dc.w") || parse_word_is(name, "even"))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%.*s is in the labels' column; indent it",
                          SPRQI_SPAN_TEXT(name));
    if (name.at < name.end)
        SPRQI_TRY(parse_define(assembly, statement, name, (int32_t)statement->address, error));
    if (!has_operation)
        return SPRQ_OK;
    SPRQI_TRY(parse_operation(assembly, word.at < word.end ? word : line, statement, error));
    if (!sprqi_reserve(&assembly->statements, &assembly->statement_capacity,
                       assembly->statement_count + 1, sizeof *statement))
        return SPRQI_NO_MEMORY(error);
    assembly->statements[assembly->statement_count++] = *statement;
    assembly->size += statement->size;
    return SPRQ_OK;
}

sprq_status sprqi_assembly_parse(sprqi_assembly *assembly, sprq_error *error) {
    if (assembly->text.size > SPRQ_MAPPINGS_MAX_TEXT)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "assembly of %zu bytes is past the limit of %d",
                          assembly->text.size, SPRQ_MAPPINGS_MAX_TEXT);
    sprqi_asm_statement statement;
    memset(&statement, 0, sizeof statement);
    statement.scope = SPRQI_ASM_NO_LABEL;
    for (sprqi_span text = sprqi_span_of_text(assembly->text); text.at < text.end;) {
        sprqi_span line = sprqi_span_take_line(&text);
        statement.whole.at = line.at;
        statement.whole.end = text.at;
        statement.line++;
        statement.label = SPRQI_ASM_NO_LABEL;
        statement.address = assembly->size;
        sprq_status status = parse_line(assembly, line, &statement, error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "line %d", statement.line);
    }
    return SPRQ_OK;
}

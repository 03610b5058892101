/* The second pass over assembly: its bytes, and the tables among them. */
#include "sprite/assembly/assembly.h"

static sprq_status assemble_start_table(sprqi_assembly *assembly, int label, bool in_macros,
                                        sprq_error *error) {
    if (assembly->table_count == SPRQ_MAPPINGS_MAX_TABLES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the file has over %d tables",
                          SPRQ_MAPPINGS_MAX_TABLES);
    if (!sprqi_reserve(&assembly->tables, &assembly->table_capacity, assembly->table_count + 1,
                       sizeof *assembly->tables))
        return SPRQI_NO_MEMORY(error);
    sprqi_asm_table *table = &assembly->tables[assembly->table_count++];
    table->label = label;
    table->address = (uint32_t)assembly->labels[label].value;
    table->first_entry = assembly->entry_count;
    table->entry_count = 0;
    table->in_macros = in_macros;
    assembly->marks[table->address] |= SPRQI_MARK_TABLE;
    return SPRQ_OK;
}

/* Adds the word at `address` to the last table. `base` is what its offset counts from. */
static sprq_status assemble_entry(sprqi_assembly *assembly, sprqi_asm_entry entry, uint32_t address,
                                  int64_t base, int64_t offset, sprq_error *error) {
    sprqi_asm_table *table =
        assembly->table_count ? &assembly->tables[assembly->table_count - 1] : NULL;
    if (!table || table->address != base || address != base + 2 * (int64_t)table->entry_count)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "this entry does not follow the label of its table, or that table's other entries");
    if (offset < INT16_MIN || offset > INT16_MAX)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the frame is %lld bytes from its table, which reaches only %d",
                          (long long)offset, INT16_MAX);
    if (base + offset < 0 || base + offset >= assembly->size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "this entry points outside the file's data");
    if (!sprqi_reserve(&assembly->entries, &assembly->entry_capacity, assembly->entry_count + 1,
                       sizeof entry))
        return SPRQI_NO_MEMORY(error);
    entry.target = (uint32_t)(base + offset);
    if (entry.label != SPRQI_ASM_NO_LABEL && assembly->labels[entry.label].value != base + offset)
        entry.label = SPRQI_ASM_NO_LABEL;
    if (entry.label != SPRQI_ASM_NO_LABEL)
        assembly->labels[entry.label].is_named = true;
    uint8_t *mark = &assembly->marks[entry.target];
    *mark |= *mark & SPRQI_MARK_TARGET ? SPRQI_MARK_SHARED : SPRQI_MARK_TARGET;
    assembly->entries[assembly->entry_count++] = entry;
    table->entry_count++;
    sprqi_store_be16(assembly->bytes + address, (uint16_t)offset);
    return SPRQ_OK;
}

/* A line of dc.b or dc.w, or an entry's macro. A word that subtracts a place is an entry too. */
static sprq_status assemble_data(sprqi_assembly *assembly, size_t number, sprq_error *error) {
    const sprqi_asm_statement *statement = &assembly->statements[number];
    sprqi_span operands = statement->operands;
    uint32_t step = statement->operation == SPRQI_ASM_BYTES ? 1 : 2;
    for (uint32_t at = statement->address; at < statement->address + statement->size; at += step) {
        sprqi_asm_sum sum;
        sprqi_span_skip_blanks(&operands);
        sprqi_span operand = operands;
        SPRQI_TRY(sprqi_assembly_take_sum(assembly, statement, &operands, &sum, error));
        operand.end = operands.at - (operands.at[-1] == ',');
        sprqi_asm_entry entry = {.operand = operand, .statement = number, .label = sum.added};
        if (statement->operation == SPRQI_ASM_ENTRY) {
            int64_t base =
                assembly->table_count ? assembly->tables[assembly->table_count - 1].address : 0;
            SPRQI_TRY(assemble_entry(assembly, entry, at, base, sum.value - base, error));
        } else if (step == 2 && sum.subtracted != SPRQI_ASM_NO_LABEL &&
                   !assembly->labels[sum.subtracted].is_constant) {
            uint32_t base = (uint32_t)assembly->labels[sum.subtracted].value;
            if (base == at && !(assembly->marks[at] & SPRQI_MARK_TABLE))
                SPRQI_TRY(assemble_start_table(assembly, sum.subtracted, false, error));
            SPRQI_TRY(assemble_entry(assembly, entry, at, base, sum.value, error));
        } else if (step == 2) {
            SPRQI_TRY(sprqi_check_range("a word", sum.value, INT16_MIN, UINT16_MAX, error));
            sprqi_store_be16(assembly->bytes + at, (uint16_t)sum.value);
        } else {
            SPRQI_TRY(sprqi_check_range("a byte", sum.value, INT8_MIN, UINT8_MAX, error));
            assembly->bytes[at] = (uint8_t)sum.value;
        }
    }
    return SPRQ_OK;
}

/* The header of a frame F counts the items up to the label F_End. */
static sprq_status assemble_header(sprqi_assembly *assembly, const sprqi_asm_statement *statement,
                                   sprq_error *error) {
    const sprqi_frames_layout *layout = assembly->layout;
    sprqi_span name = assembly->labels[statement->label].name;
    char text[SPRQI_ASM_LONGEST_NAME + sizeof "_End"];
    memcpy(text, name.at, (size_t)sprqi_span_length(name));
    memcpy(text + sprqi_span_length(name), "_End", sizeof "_End");
    sprqi_span end_name = {.at = text, .end = text + strlen(text)};
    int end = sprqi_assembly_find(assembly, statement->scope, end_name);
    int64_t size = end == SPRQI_ASM_NO_LABEL ? -1
                                             : (int64_t)assembly->labels[end].value -
                                                   statement->address - statement->size;
    if (size < 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the label %s must follow this frame", text);
    assembly->labels[end].ends_body = true;
    assembly->marks[statement->address] |= SPRQI_MARK_HEADER;
    uint8_t *stored = assembly->bytes + statement->address;
    int64_t count = size / layout->item_size;
    if (layout->count_size == 1)
        *stored = (uint8_t)count;
    else
        sprqi_store_be16(stored, (uint16_t)(count - layout->count_bias));
    if (size % layout->item_size || sprqi_frames_item_count(layout, stored) != (uint64_t)count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the %lld bytes up to %s are not a number of %ss that %s can count",
                          (long long)size, text, assembly->kind->item_name, layout->name);
    return SPRQ_OK;
}

static sprq_status assemble_item(sprqi_assembly *assembly, const sprqi_asm_statement *statement,
                                 sprq_error *error) {
    int32_t values[SPRQI_FRAMES_MOST_OPERANDS];
    sprqi_span operands = statement->operands;
    for (int i = 0; i < statement->operand_count; i++) {
        sprqi_asm_sum sum;
        SPRQI_TRY(sprqi_assembly_take_sum(assembly, statement, &operands, &sum, error));
        values[i] = sum.value;
    }
    return assembly->kind->expand(assembly->layout, values, statement->operand_count,
                                  assembly->bytes + statement->address, error);
}

static sprq_status assemble_statement(sprqi_assembly *assembly, size_t number, sprq_error *error) {
    const sprqi_asm_statement *statement = &assembly->statements[number];
    switch (statement->operation) {
    case SPRQI_ASM_EVEN:
        assembly->marks[statement->address] |= SPRQI_MARK_BREAK;
        return SPRQ_OK;
    case SPRQI_ASM_ITEM:
        return assemble_item(assembly, statement, error);
    case SPRQI_ASM_TABLE:
    case SPRQI_ASM_HEADER:
        if (statement->label == SPRQI_ASM_NO_LABEL)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "this macro needs a label on its line");
        return statement->operation == SPRQI_ASM_HEADER
                   ? assemble_header(assembly, statement, error)
                   : assemble_start_table(assembly, statement->label, true, error);
    default:
        return assemble_data(assembly, number, error);
    }
}

size_t sprqi_assembly_body_end(const sprqi_assembly *assembly, const sprqi_frames_layout *layout,
                               size_t address) {
    return address + (size_t)layout->count_size +
           (size_t)layout->item_size * sprqi_frames_item_count(layout, assembly->bytes + address);
}

static void assemble_finish_marks(sprqi_assembly *assembly) {
    assembly->marks[assembly->size] |= SPRQI_MARK_BREAK;
    for (size_t i = 0; i < assembly->label_count; i++)
        if (!assembly->labels[i].is_constant)
            assembly->marks[assembly->labels[i].value] |= SPRQI_MARK_BREAK;
    for (size_t at = 0, reach = 0; at < assembly->size; at++) {
        if (!(assembly->marks[at] & SPRQI_MARK_TARGET))
            continue;
        assembly->marks[at] |= at < reach ? SPRQI_MARK_SHARED : 0;
        reach = SPRQI_MAX(reach, sprqi_assembly_body_end(assembly, assembly->layout, at));
    }
}

sprq_status sprqi_assemble(sprqi_assembly *assembly, sprq_error *error) {
    SPRQI_TRY(sprqi_assembly_parse(assembly, error));
    assembly->bytes = SPRQI_NEW(uint8_t, assembly->size + 1);
    assembly->marks = SPRQI_NEW(uint8_t, assembly->size + 1);
    if (!assembly->bytes || !assembly->marks)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < assembly->statement_count; i++) {
        sprq_status status = assemble_statement(assembly, i, error);
        if (status == SPRQ_ERROR_ARGUMENT)
            status = sprqi_error_in_data(error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "line %d", assembly->statements[i].line);
    }
    if (assembly->table_count == 0)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "this text has no table: neither a mappingsTable nor lines of dc.w Frame-Table");
    assemble_finish_marks(assembly);
    return SPRQ_OK;
}

void sprqi_assembly_free(sprqi_assembly *assembly) {
    sprqi_free(assembly->labels);
    sprqi_free(assembly->statements);
    sprqi_free(assembly->entries);
    sprqi_free(assembly->tables);
    sprqi_free(assembly->index);
    sprqi_free(assembly->bytes);
    sprqi_free(assembly->marks);
    memset(assembly, 0, sizeof *assembly);
}

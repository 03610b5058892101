/* A file of mappings or DPLCs, whether it is bytes or assembly: reading a set, and converting. */
#include "sprite/assembly/assembly.h"

enum { DOCUMENT_SURELY_TEXT = 16 };

/* No set is without a byte below a tab, as its counts and sizes are small. */
static size_t document_text_size(sprq_bytes data) {
    size_t size = 0;
    while (size < data.size && ((const uint8_t *)data.data)[size] >= '\t')
        size++;
    return size;
}

/* How many of a table's frames would end just where their lines do. */
static size_t document_count_fits(const sprqi_assembly *assembly, const sprqi_asm_table *table,
                                  const sprqi_frames_layout *layout) {
    size_t fits = 0;
    for (size_t i = 0; i < table->entry_count; i++) {
        size_t end = sprqi_assembly_body_end(assembly, layout,
                                             assembly->entries[table->first_entry + i].target);
        fits += end <= assembly->size && (assembly->marks[end] & SPRQI_MARK_BREAK);
    }
    return fits;
}

/* Plain data does not name its format, but its counts agree with its lines in only one. */
static sprq_status document_rule_out(const sprqi_assembly *assembly, const sprqi_asm_table *table,
                                     sprq_error *error) {
    const sprqi_frames_kind *kinds[] = {sprqi_mappings_kind(), sprqi_dplc_kind()},
                            *best_kind = NULL;
    const sprqi_frames_layout *best = NULL;
    size_t fits = document_count_fits(assembly, table, assembly->layout), most = fits;
    for (int i = 0; i < 2 * SPRQI_FRAMES_FORMATS && most < table->entry_count; i++) {
        const sprqi_frames_layout *other = kinds[i % 2]->layouts[i / 2];
        size_t other_fits = document_count_fits(assembly, table, other);
        if (other_fits > most) {
            most = other_fits;
            best = other;
            best_kind = kinds[i % 2];
        }
    }
    if (!best)
        return SPRQ_OK;
    return SPRQI_FAIL(
        error, SPRQ_ERROR_DATA,
        "as %s %s, %zu of this table's %zu frames match their counts, but as %s %s %zu do; %s",
        assembly->layout->name, assembly->kind->name, fits, table->entry_count, best->name,
        best_kind->name, most,
        best_kind != assembly->kind && assembly->table_count > 1
            ? "choose one table with --table"
            : "check --from, or give the number of frames with --frames");
}

sprq_status sprqi_document_read_table(const sprqi_document *document, size_t number, size_t frames,
                                      sprqi_frames_read_set *set, sprq_error *error) {
    const sprqi_assembly *assembly = &document->assembly;
    const sprqi_asm_table *table = &assembly->tables[number];
    sprqi_frames_file file = {.layout = assembly->layout,
                              .data = {assembly->bytes, assembly->size},
                              .start = table->address};
    int line = assembly->labels[table->label].line;
    memset(set, 0, sizeof *set);
    if (table->entry_count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "line %d: the table has no entries", line);
    if (frames > table->entry_count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "line %d: the table has only %zu frames", line,
                          table->entry_count);
    if (frames == 0)
        SPRQI_TRY(
            sprqi_error_at(error, document_rule_out(assembly, table, error), "line %d", line));
    sprq_status status =
        sprqi_frames_read(assembly->kind, &file, frames ? frames : table->entry_count, set, error);
    if (status == SPRQ_ERROR_ARGUMENT)
        status = sprqi_error_in_data(error);
    size_t entry = table->first_entry + SPRQI_MAX(set->frames_begun, (size_t)1) - 1;
    return sprqi_error_at(error, status, "line %d",
                          assembly->statements[assembly->entries[entry].statement].line);
}

static sprq_status document_choose_table(sprqi_document *document, const sprq_frames_desc *choice,
                                         sprq_error *error) {
    const sprqi_assembly *assembly = &document->assembly;
    if (!choice->table && choice->offset == 0)
        return SPRQ_OK;
    int64_t address = choice->table ? -1 : (int64_t)choice->offset;
    for (size_t i = assembly->label_count; choice->table && i-- > 0;) {
        sprqi_span name = assembly->labels[i].name;
        if (strlen(choice->table) == (size_t)sprqi_span_length(name) &&
            memcmp(choice->table, name.at, strlen(choice->table)) == 0)
            address = assembly->labels[i].value;
    }
    for (; document->table < assembly->table_count; document->table++)
        if (assembly->tables[document->table].address == address)
            return SPRQ_OK;

    sprqi_builder names = {.data = NULL};
    for (size_t i = 0; i < assembly->table_count; i++)
        sprqi_builder_printf(&names, "%s%.*s (offset %u)", i ? ", " : "",
                             SPRQI_SPAN_TEXT(assembly->labels[assembly->tables[i].label].name),
                             assembly->tables[i].address);
    sprq_status status = names.failed ? SPRQI_NO_MEMORY(error)
                                      : SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                                   "there is no such table; the file has %.*s",
                                                   (int)names.size, (const char *)names.data);
    sprqi_free(names.data);
    return status;
}

static sprq_status document_read_bytes(sprqi_document *document, const sprq_frames_desc *choice,
                                       sprq_error *error) {
    const sprqi_assembly *assembly = &document->assembly;
    sprqi_frames_file file = {
        .layout = assembly->layout, .data = assembly->text, .start = choice->offset};
    if (choice->offset == 0 && file.data.size >= 2 &&
        (memcmp(file.data.data, "\xFF\xFE", 2) == 0 || memcmp(file.data.data, "\xFE\xFF", 2) == 0))
        return SPRQI_FAIL(
            error, SPRQ_ERROR_UNSUPPORTED,
            "this is UTF-16 text, which the assembler cannot read either; save it as UTF-8");
    if (choice->table)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "only assembly has labels to choose a table by");
    for (int other = 0; other < SPRQI_FRAMES_FORMATS && choice->frames == 0; other++)
        SPRQI_TRY(sprqi_frames_rule_out(&file, assembly->kind->layouts[other], error));
    return sprqi_frames_read(assembly->kind, &file, choice->frames, &document->set, error);
}

sprq_status sprqi_document_open(sprqi_document *document, const sprqi_frames_kind *kind, int format,
                                sprq_bytes data, const sprq_frames_desc *choice,
                                sprq_error *error) {
    memset(document, 0, sizeof *document);
    SPRQI_TRY(sprqi_check_range("format", format, 0, SPRQI_FRAMES_FORMATS - 1, error));
    SPRQI_TRY(sprqi_check_size("data", data.data, data.size, 0, error));
    document->format = format;
    document->assembly.kind = kind;
    document->assembly.layout = kind->layouts[format];
    document->assembly.text = data;
    size_t text_size = document_text_size(data);
    if (text_size < data.size || data.size <= 2) {
        sprq_status status = document_read_bytes(document, choice, error);
        if (status == SPRQ_ERROR_DATA && choice->offset == 0 && text_size >= DOCUMENT_SURELY_TEXT)
            return SPRQI_FAIL(error, status,
                              "this starts as text, but has a control character at offset %zu",
                              text_size);
        return status;
    }
    SPRQI_TRY(sprqi_assemble(&document->assembly, error));
    SPRQI_TRY(document_choose_table(document, choice, error));
    return sprqi_document_read_table(document, document->table, choice->frames, &document->set,
                                     error);
}

void sprqi_document_close(sprqi_document *document) {
    sprqi_assembly_free(&document->assembly);
    sprqi_frames_free(&document->set);
}

sprq_status sprqi_document_read(const sprqi_frames_kind *kind, int format, sprq_bytes data,
                                size_t offset, size_t frames, sprqi_frames_read_set *set,
                                sprq_error *error) {
    sprq_frames_desc choice;
    memset(&choice, 0, sizeof choice);
    choice.offset = offset;
    choice.frames = frames;
    sprqi_document document;
    sprq_status status = sprqi_document_open(&document, kind, format, data, &choice, error);
    sprqi_assembly_free(&document.assembly);
    *set = document.set;
    return status;
}

/* Converting */

static sprq_status document_copy_bytes(const sprqi_assembly *assembly, sprq_blob *copy,
                                       sprq_error *error) {
    sprqi_builder bytes = {.data = NULL};
    sprqi_builder_append(&bytes, assembly->bytes, assembly->size);
    return sprqi_builder_finish(&bytes, copy, error);
}

/* What is printed is assembled again, which gives its bytes and proves that its offsets reach. */
static sprq_status document_convert_text(sprqi_document *document, int new_format,
                                         const sprq_frames_desc *desc, sprq_blob *converted,
                                         sprq_error *error) {
    sprqi_assembly *assembly = &document->assembly;
    bool whole = !desc->table && desc->offset == 0 && desc->frames == 0;
    bool as_bytes = desc->dialect == SPRQ_DIALECT_BYTES;
    if (whole && as_bytes && new_format == document->format)
        return document_copy_bytes(assembly, converted, error);
    for (size_t i = 1, items = document->set.item_count; whole && i < assembly->table_count; i++) {
        sprqi_frames_read_set set;
        SPRQI_TRY(sprqi_document_read_table(document, i, 0, &set, error));
        sprqi_frames_free(&set);
        items += set.item_count;
        SPRQI_TRY(sprqi_document_check_items(items, error));
    }
    assembly->tables[document->table].entry_count = document->set.frame_count;
    sprq_blob text;
    SPRQI_TRY(sprqi_assembly_print(assembly, document->table, whole ? assembly->table_count : 1,
                                   new_format, as_bytes ? SPRQ_DIALECT_PLAIN : desc->dialect,
                                   desc->label, &text, error));
    sprqi_assembly again;
    memset(&again, 0, sizeof again);
    again.kind = assembly->kind;
    again.layout = assembly->kind->layouts[new_format];
    again.text = sprqi_bytes(text.data, text.size);
    sprq_status status = sprqi_error_at(error, sprqi_assemble(&again, error), "once converted");
    if (status == SPRQ_OK && as_bytes)
        status = document_copy_bytes(&again, converted, error);
    sprqi_assembly_free(&again);
    if (status == SPRQ_OK && !as_bytes)
        *converted = text;
    else
        sprq_blob_free(&text);
    return status;
}

static sprq_status document_convert_bytes(const sprqi_document *document, int new_format,
                                          const sprq_frames_desc *desc, sprq_blob *converted,
                                          sprq_error *error) {
    const sprqi_frames_read_set *set = &document->set;
    const sprqi_frames_kind *kind = document->assembly.kind;
    sprqi_frames_source source = {.kind = kind,
                                  .format = new_format,
                                  .frames = set->frames,
                                  .items = set->items,
                                  .frame_count = set->frame_count,
                                  .item_count = set->item_count};
    if (desc->dialect == SPRQ_DIALECT_BYTES)
        return sprqi_frames_write(&source, converted, error);
    return sprqi_assembly_write(&source, desc->dialect,
                                desc->label ? desc->label : kind->usual_label, converted, error);
}

sprq_status sprqi_document_convert(const sprqi_frames_kind *kind, int format, int new_format,
                                   const sprq_frames_desc *desc, sprq_bytes data,
                                   sprq_blob *converted, sprq_error *error) {
    sprq_frames_desc wanted;
    SPRQI_REQUIRE(converted, error);
    memset(converted, 0, sizeof *converted);
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    SPRQI_TRY(sprqi_check_range("new_format", new_format, 0, SPRQI_FRAMES_FORMATS - 1, error));
    SPRQI_TRY(sprqi_check_range("dialect", wanted.dialect, 0, SPRQ_DIALECT_PLAIN, error));
    sprqi_document document;
    sprq_status status = sprqi_document_open(&document, kind, format, data, &wanted, error);
    if (status == SPRQ_OK)
        status = document.assembly.table_count > 0
                     ? document_convert_text(&document, new_format, &wanted, converted, error)
                     : document_convert_bytes(&document, new_format, &wanted, converted, error);
    sprqi_document_close(&document);
    return status;
}

/* Printing tables and frames as assembly, in the order of their addresses and under their labels.
 */
#include "sprite/assembly/assembly.h"

#include <stdio.h>
#include <stdlib.h>

enum { PRINT_LONGEST_LABEL = 64 };

/* Lines */

void sprqi_assembly_print_entry(bool in_macros, sprqi_span frame, sprqi_span table,
                                sprqi_builder *text) {
    if (in_macros)
        sprqi_builder_printf(text, "\tmappingsTableEntry.w\t%.*s\n", SPRQI_SPAN_TEXT(frame));
    else
        sprqi_builder_printf(text, "\t\tdc.w %.*s-%.*s\n", SPRQI_SPAN_TEXT(frame),
                             SPRQI_SPAN_TEXT(table));
}

void sprqi_assembly_print_count(const sprqi_frames_layout *layout, const uint8_t *body,
                                sprqi_builder *text) {
    unsigned count = layout->count_size == 1 ? *body : sprqi_load_be16(body);
    sprqi_builder_printf(text, count < 10 ? "dc.%c %u" : "dc.%c $%X",
                         layout->count_size == 1 ? 'b' : 'w', count);
}

/* As skdisasm has them: in columns, with a dollar sign only where a number needs one. */
static void print_bytes(const uint8_t *bytes, int count, sprqi_builder *text) {
    static const char digits[] = "0123456789ABCDEF";
    sprqi_builder_append(text, "\t\tdc.b ", 7);
    for (int i = 0; i < count; i++) {
        char column[] = {' ', ' ', ' ', digits[bytes[i] & 15], i + 1 < count ? ',' : '\n'};
        if (bytes[i] > 15)
            column[2] = digits[bytes[i] >> 4];
        if (bytes[i] > 9)
            column[bytes[i] > 15 ? 1 : 2] = '$';
        sprqi_builder_append(text, column, sizeof column);
    }
}

void sprqi_assembly_print_items(const sprqi_frames_source *source, bool in_macros,
                                const uint8_t *body, sprqi_builder *text) {
    const sprqi_frames_layout *layout = source->kind->layouts[source->format];
    const uint8_t *stored = body + layout->count_size;
    for (size_t left = sprqi_frames_item_count(layout, body); left > 0;
         left--, stored += layout->item_size) {
        if (in_macros)
            source->kind->print(layout, stored, text);
        else if (layout->item_size == 2)
            sprqi_builder_printf(text, "\t\tdc.w $%04X\n", sprqi_load_be16(stored));
        else
            print_bytes(stored, layout->item_size, text);
    }
}

void sprqi_assembly_print_body(const sprqi_frames_source *source, bool in_macros, sprqi_span label,
                               const uint8_t *body, sprqi_builder *text) {
    sprqi_builder_printf(text, "%.*s:\t%s", SPRQI_SPAN_TEXT(label),
                         in_macros ? source->kind->header_macro : "");
    if (!in_macros)
        sprqi_assembly_print_count(source->kind->layouts[source->format], body, text);
    sprqi_builder_append(text, "\n", 1);
    sprqi_assembly_print_items(source, in_macros, body, text);
    if (in_macros)
        sprqi_builder_printf(text, "%.*s_End\n", SPRQI_SPAN_TEXT(label));
}

/* Files */

typedef struct print_job {
    const sprqi_assembly *assembly;
    int format;
    bool in_macros;
    sprqi_asm_label *labels; /* those that may be printed, in order of address */
    size_t label_count, item_count;
    uint8_t *has_body; /* for each address */
    sprqi_builder items, body, text;
    char made_name[SPRQI_ASM_LONGEST_NAME + 16];
} print_job;

static int print_compare_labels(const void *first, const void *second) {
    const sprqi_asm_label *a = (const sprqi_asm_label *)first, *b = (const sprqi_asm_label *)second;
    return a->value != b->value ? (a->value < b->value ? -1 : 1) : a->line - b->line;
}

static bool print_keeps_label(const sprqi_asm_label *label) {
    return !label->ends_body && (!label->is_constant || label->is_named);
}

/* How many labels are at an address or before it. */
static size_t print_labels_up_to(const print_job *job, uint32_t address) {
    size_t low = 0, high = job->label_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (job->labels[middle].value <= (int32_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The last label at an address. Without one, a name is made from the label before, which keeps it
 * local if that one is. */
static sprqi_span print_name_at(print_job *job, uint32_t address) {
    size_t count = print_labels_up_to(job, address);
    const sprqi_asm_label *label = &job->labels[count ? count - 1 : 0];
    if (label->value == (int32_t)address)
        return label->name;
    int length = snprintf(job->made_name, sizeof job->made_name, "%.*s_%04X",
                          SPRQI_SPAN_TEXT(label->name), (unsigned)address);
    sprqi_span name = {.at = job->made_name, .end = job->made_name + length};
    return name;
}

/* Starts a table or a frame with the labels that it has besides `own`. */
static void print_other_labels(print_job *job, uint32_t address, sprqi_span own) {
    size_t end = print_labels_up_to(job, address), first = end;
    while (first > 0 && job->labels[first - 1].value == (int32_t)address)
        first--;
    for (; first < end; first++)
        if (job->labels[first].name.at != own.at)
            sprqi_builder_printf(&job->text, "%.*s:\n", SPRQI_SPAN_TEXT(job->labels[first].name));
}

static void print_table(print_job *job, const sprqi_asm_table *table, const char *label) {
    const sprqi_assembly *assembly = job->assembly;
    sprqi_span name = assembly->labels[table->label].name;
    print_other_labels(job, table->address, name);
    if (label) {
        name.at = label;
        name.end = label + strlen(label);
    }
    sprqi_builder_printf(&job->text, "%.*s:%s\n", SPRQI_SPAN_TEXT(name),
                         job->in_macros ? "\tmappingsTable" : "");
    for (size_t i = 0; i < table->entry_count; i++) {
        const sprqi_asm_entry *entry = &assembly->entries[table->first_entry + i];
        sprqi_span frame = name; /* an empty frame may be the table's own first word */
        if (entry->target != table->address)
            frame = entry->label != SPRQI_ASM_NO_LABEL &&
                            print_keeps_label(&assembly->labels[entry->label])
                        ? assembly->labels[entry->label].name
                        : print_name_at(job, entry->target);
        sprqi_assembly_print_entry(job->in_macros, frame, name, &job->text);
    }
}

static sprq_status print_frame(print_job *job, uint32_t address, sprqi_span name,
                               sprq_error *error) {
    const sprqi_frames_kind *kind = job->assembly->kind;
    const sprqi_frames_layout *layout = job->assembly->layout;
    const uint8_t *stored = job->assembly->bytes + address;
    sprq_frame frame = {.count = (uint32_t)sprqi_frames_item_count(layout, stored)};
    job->item_count += frame.count;
    SPRQI_TRY(sprqi_document_check_items(job->item_count, error));
    job->items.size = job->body.size = 0;
    uint8_t *items = sprqi_builder_extend(&job->items, (frame.count + 1) * kind->item_size);
    if (!items)
        return SPRQI_NO_MEMORY(error);
    stored += layout->count_size;
    for (size_t i = 0; i < frame.count; i++, stored += layout->item_size)
        SPRQI_TRY(kind->read(layout, stored, items + i * kind->item_size, error));
    sprqi_frames_source source = {.kind = kind,
                                  .format = job->format,
                                  .frames = &frame,
                                  .items = items,
                                  .frame_count = 1,
                                  .item_count = frame.count};
    SPRQI_TRY(sprqi_frames_write_body(&source, frame, &job->body, error));
    if (job->in_macros)
        sprqi_builder_append(&job->text, "\n", 1);
    print_other_labels(job, address, name);
    sprqi_assembly_print_body(&source, job->in_macros, name, job->body.data, &job->text);
    return SPRQ_OK;
}

/* Frames that no table names may still be named by the game's code. One is taken to be wherever a
 * label outside all other frames has a count that ends at a label. */
static void print_find_spare_frames(print_job *job) {
    const sprqi_assembly *assembly = job->assembly;
    size_t reach = 0, table = 0;
    for (size_t at = 0; at < assembly->size; at++) {
        uint8_t mark = assembly->marks[at];
        size_t end = sprqi_assembly_body_end(assembly, assembly->layout, at);
        for (; table < assembly->table_count && assembly->tables[table].address == at; table++)
            reach = SPRQI_MAX(reach, at + 2 * assembly->tables[table].entry_count);
        if (at >= reach && !job->has_body[at] && (mark & SPRQI_MARK_BREAK) &&
            end <= assembly->size && (assembly->marks[end] & SPRQI_MARK_BREAK)) {
            size_t labels = print_labels_up_to(job, (uint32_t)at);
            job->has_body[at] = labels > 0 && job->labels[labels - 1].value == (int32_t)at;
        }
        if (job->has_body[at])
            reach = SPRQI_MAX(reach, end);
    }
}

static sprq_status print_file(print_job *job, const sprqi_asm_table *tables, size_t table_count,
                              const char *label, sprq_error *error) {
    const sprqi_assembly *assembly = job->assembly;
    const sprqi_frames_kind *kind = assembly->kind;
    bool may_be_odd = kind->layouts[job->format]->count_size == 1;
    const char *even = job->in_macros ? "\n\teven\n" : may_be_odd ? "\t\teven\n" : "";
    for (size_t i = 0; i < assembly->label_count; i++)
        if (print_keeps_label(&assembly->labels[i]) || (int)i == tables->label)
            job->labels[job->label_count++] = assembly->labels[i];
    qsort(job->labels, job->label_count, sizeof *job->labels, print_compare_labels);
    for (const sprqi_asm_table *table = tables; table < tables + table_count; table++)
        for (size_t i = 0; i < table->entry_count; i++) {
            uint32_t target = assembly->entries[table->first_entry + i].target;
            job->has_body[target] |= target != table->address;
        }
    if (assembly->marks && table_count == assembly->table_count &&
        tables[table_count - 1].first_entry + tables[table_count - 1].entry_count ==
            assembly->entry_count)
        print_find_spare_frames(job);

    if (job->in_macros)
        sprqi_builder_printf(&job->text, "; For %s = %d\n", kind->version_symbol, job->format + 1);
    const sprqi_asm_table *table = tables;
    for (uint32_t at = 0; at < assembly->size; at++) {
        if (table < tables + table_count && table->address == at) {
            if (job->body.size > 0)
                sprqi_builder_printf(&job->text, "%s",
                                     may_be_odd       ? even
                                     : job->in_macros ? "\n"
                                                      : "");
            print_table(job, table, table == tables ? label : NULL);
            table++;
        }
        if (job->has_body[at]) {
            sprqi_span name = print_name_at(job, at);
            SPRQI_TRY(sprqi_error_at(error, print_frame(job, at, name, error), "%.*s",
                                     SPRQI_SPAN_TEXT(name)));
        }
    }
    sprqi_builder_printf(&job->text, "%s", even);
    return SPRQ_OK;
}

static bool print_is_label(const char *label) {
    size_t length =
        strspn(label, "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return length > 0 && length <= PRINT_LONGEST_LABEL && label[length] == '\0' && label[0] > '9';
}

sprq_status sprqi_assembly_print(const sprqi_assembly *assembly, size_t first_table,
                                 size_t table_count, int new_format, sprq_dialect dialect,
                                 const char *label, sprq_blob *text, sprq_error *error) {
    if (label && !print_is_label(label))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "a label is 1 to %d letters, digits and underscores, with no digit first",
                          PRINT_LONGEST_LABEL);
    print_job job;
    memset(&job, 0, sizeof job);
    job.assembly = assembly;
    job.format = new_format;
    job.in_macros = dialect == SPRQ_DIALECT_MACROS;
    job.labels = SPRQI_NEW(sprqi_asm_label, assembly->label_count);
    job.has_body = SPRQI_NEW(uint8_t, assembly->size);
    sprq_status status =
        job.labels && job.has_body
            ? print_file(&job, assembly->tables + first_table, table_count, label, error)
            : SPRQI_NO_MEMORY(error);
    sprqi_free(job.labels);
    sprqi_free(job.has_body);
    sprqi_free(job.items.data);
    sprqi_free(job.body.data);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&job.text, text, error);
    sprqi_free(job.text.data);
    return status;
}

/* Printed from the bytes, so that the two cannot differ. Frames are named after their offsets. */
sprq_status sprqi_assembly_write(const sprqi_frames_source *source, sprq_dialect dialect,
                                 const char *label, sprq_blob *text, sprq_error *error) {
    SPRQI_REQUIRE(label, error);
    SPRQI_REQUIRE(text, error);
    sprq_blob data;
    SPRQI_TRY(sprqi_frames_write(source, &data, error));
    sprqi_asm_label name;
    sprqi_asm_table table;
    sprqi_assembly assembly;
    memset(&name, 0, sizeof name);
    memset(&table, 0, sizeof table);
    memset(&assembly, 0, sizeof assembly);
    name.name.at = label;
    name.name.end = label + strlen(label);
    table.entry_count = source->frame_count;
    assembly.kind = source->kind;
    assembly.layout = source->kind->layouts[source->format];
    assembly.bytes = data.data;
    assembly.size = (uint32_t)data.size;
    assembly.labels = &name;
    assembly.tables = &table;
    assembly.label_count = assembly.table_count = 1;
    assembly.entries = SPRQI_NEW(sprqi_asm_entry, source->frame_count);
    for (size_t i = 0; assembly.entries && i < source->frame_count; i++) {
        assembly.entries[i].label = SPRQI_ASM_NO_LABEL;
        assembly.entries[i].target = sprqi_load_be16(data.data + 2 * i);
    }
    sprq_status status = assembly.entries ? sprqi_assembly_print(&assembly, 0, 1, source->format,
                                                                 dialect, label, text, error)
                                          : SPRQI_NO_MEMORY(error);
    sprqi_free(assembly.entries);
    sprq_blob_free(&data);
    return status;
}

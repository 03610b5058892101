/* Putting changed frames into a file, and leaving every other line of its assembly as it was. */
#include "sprite/assembly/assembly.h"

#include <stdio.h>
#include <stdlib.h>

/* Text to put in the place of some old text, which may be none. */
typedef struct edit_splice {
    sprqi_span old;
    size_t start, end; /* in the job's `lines` */
} edit_splice;

typedef struct edit_job {
    const sprqi_assembly *assembly;
    const sprqi_asm_table *table;
    const sprqi_frames_source *source;
    bool is_local;      /* new labels must have a dot, or they would end the table's scope */
    size_t added_size;  /* of the new bodies */
    sprqi_builder body; /* the frame in hand, as stored */
    sprqi_builder splices, lines;
    sprqi_builder entries, bodies; /* the lines of new ones */
} edit_job;

/* Puts what has been added to `lines` since `start` in the place of `from` up to `to`. */
static void edit_add_splice(edit_job *job, const char *from, const char *to, size_t start) {
    edit_splice splice = {.old = {from, to}, .start = start, .end = job->lines.size};
    sprqi_builder_append(&job->splices, &splice, sizeof splice);
}

static void edit_insert(edit_job *job, const char *at, const sprqi_builder *lines) {
    size_t start = job->lines.size;
    job->lines.failed |= lines->failed;
    sprqi_builder_append(&job->lines, lines->data, lines->size);
    if (lines->size > 0)
        edit_add_splice(job, at, at, start);
}

/* The statement that gives the byte at an address. */
static const sprqi_asm_statement *edit_statement_at(const sprqi_assembly *assembly,
                                                    size_t address) {
    size_t low = 0, high = assembly->statement_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(assembly->statements[middle].address <= address ? &low : &high) = middle;
    }
    return &assembly->statements[low];
}

static bool edit_table_follows(const edit_job *job, size_t address) {
    return job->assembly->tables[job->assembly->table_count - 1].address > address;
}

/* Rewrites a body under its own label, if it has lines of its own that nothing else points into. */
static bool edit_in_place(edit_job *job, size_t address) {
    const sprqi_assembly *assembly = job->assembly;
    size_t end = sprqi_assembly_body_end(assembly, assembly->layout, address);
    const sprqi_asm_statement *count = edit_statement_at(assembly, address),
                              *last = edit_statement_at(assembly, end - 1);
    bool in_macros = count->operation == SPRQI_ASM_HEADER;
    bool makes_table_odd = (end - address + job->body.size) % 2 && edit_table_follows(job, address);
    if ((assembly->marks[address] & (SPRQI_MARK_SHARED | SPRQI_MARK_TABLE)) || makes_table_odd ||
        count->address != address || count->size != (uint32_t)assembly->layout->count_size ||
        (!in_macros && count->operation > SPRQI_ASM_WORDS) || last->address + last->size != end)
        return false;
    for (size_t at = address + 1; at < end; at++)
        if (assembly->marks[at])
            return false;
    size_t start = job->lines.size;
    if (!in_macros) {
        sprqi_assembly_print_count(assembly->layout, job->body.data, &job->lines);
        edit_add_splice(job, count->code, count->operands.end, start);
    }
    start = job->lines.size;
    sprqi_assembly_print_items(job->source, in_macros, job->body.data, &job->lines);
    edit_add_splice(job, count->whole.end, last->whole.end, start);
    return true;
}

/* Adds a body under a new label, and points the frame's entry at it. */
static void edit_add_body(edit_job *job, size_t frame) {
    const sprqi_assembly *assembly = job->assembly;
    const sprqi_asm_table *table = job->table;
    const sprqi_asm_entry *entries = assembly->entries + table->first_entry;
    sprqi_span table_name = assembly->labels[table->label].name;
    char text[SPRQI_ASM_LONGEST_NAME + 64];
    sprqi_span name = {.at = text, .end = text};
    int scope = assembly->statements[entries->statement].scope;
    for (int tries = 0;
         name.at == name.end || sprqi_assembly_find(assembly, scope, name) != SPRQI_ASM_NO_LABEL;
         tries++) {
        int length = job->is_local ? snprintf(text, sizeof text, ".frame%zu", frame)
                                   : snprintf(text, sizeof text, "%.*s%sFrame%zu",
                                              SPRQI_SPAN_TEXT(table_name),
                                              table_name.end[-1] == '_' ? "" : "_", frame);
        if (tries > 0)
            length += snprintf(text + length, sizeof text - (size_t)length, "_%d", tries + 1);
        name.end = text + length;
    }
    sprqi_assembly_print_body(job->source, table->in_macros, name, job->body.data, &job->bodies);
    if (table->in_macros)
        sprqi_builder_append(&job->bodies, "\n", 1);
    job->added_size += job->body.size;
    if (frame >= table->entry_count) {
        sprqi_assembly_print_entry(table->in_macros, name, table_name, &job->entries);
        return;
    }
    size_t start = job->lines.size;
    sprqi_builder_printf(&job->lines, "%s", text);
    if (assembly->statements[entries[frame].statement].operation != SPRQI_ASM_ENTRY)
        sprqi_builder_printf(&job->lines, "-%.*s", SPRQI_SPAN_TEXT(table_name));
    edit_add_splice(job, entries[frame].operand.at, entries[frame].operand.end, start);
}

/* New bodies go at the end of the file, but local ones must stay beside their table. */
static void edit_insert_new_lines(edit_job *job) {
    const sprqi_assembly *assembly = job->assembly;
    const sprqi_asm_table *table = job->table;
    const sprqi_asm_statement *last = &assembly->statements[assembly->statement_count - 1];
    size_t last_entry = table->first_entry + table->entry_count - 1;
    const char *after_table =
        assembly->statements[assembly->entries[last_entry].statement].whole.end;
    const char *end = (const char *)assembly->text.data + assembly->text.size;
    bool ends_even = last->operation == SPRQI_ASM_EVEN && last->label == SPRQI_ASM_NO_LABEL;
    edit_insert(job, after_table, &job->entries);
    if (job->is_local && job->added_size % 2 && edit_table_follows(job, table->address))
        sprqi_builder_printf(&job->bodies, "\tdc.b 0\t; keeps the next table even\n");
    edit_insert(job, job->is_local ? after_table : ends_even ? last->whole.at : end, &job->bodies);
    if (!ends_even && assembly->layout->count_size == 1) {
        size_t start = job->lines.size;
        sprqi_builder_printf(&job->lines, "\teven\n");
        edit_add_splice(job, end, end, start);
    }
}

static int edit_compare_splices(const void *first, const void *second) {
    const edit_splice *a = (const edit_splice *)first, *b = (const edit_splice *)second;
    if (a->old.at != b->old.at)
        return a->old.at < b->old.at ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

/* New lines end as the file's first line does. */
static void edit_apply_splices(const edit_job *job, sprqi_builder *text) {
    edit_splice *splices = (edit_splice *)job->splices.data;
    size_t count = job->splices.size / sizeof *splices;
    const char *at = (const char *)job->assembly->text.data, *end = at + job->assembly->text.size;
    sprqi_span rest = {.at = at, .end = end}, line_break;
    line_break.at = sprqi_span_take_line(&rest).end;
    line_break.end = rest.at;
    qsort(splices, count, sizeof *splices, edit_compare_splices);
    for (size_t i = 0; i < count; i++) {
        if (splices[i].old.at > at)
            sprqi_builder_append(text, at, (size_t)(splices[i].old.at - at));
        at = SPRQI_MAX(at, splices[i].old.end);
        bool adds_lines =
            splices[i].end > splices[i].start && job->lines.data[splices[i].end - 1] == '\n';
        if (adds_lines && text->size > 0 && text->data[text->size - 1] != '\n' &&
            text->data[text->size - 1] != '\r')
            sprqi_builder_append(text, line_break.at, (size_t)sprqi_span_length(line_break));
        for (const uint8_t *c = job->lines.data + splices[i].start;
             c < job->lines.data + splices[i].end; c++)
            if (*c == '\n')
                sprqi_builder_append(text, line_break.at, (size_t)sprqi_span_length(line_break));
            else
                sprqi_builder_append(text, c, 1);
    }
    sprqi_builder_append(text, at, (size_t)(end - at));
}

static bool edit_changes_frame(const sprqi_document *document, const sprqi_frames_source *source,
                               size_t number) {
    if (number >= document->set.frame_count)
        return true;
    sprq_frame old = document->set.frames[number], frame = source->frames[number];
    size_t size = source->kind->item_size;
    return old.count != frame.count ||
           (old.count > 0 &&
            memcmp((const uint8_t *)document->set.items + old.first * size,
                   (const uint8_t *)source->items + frame.first * size, old.count * size) != 0);
}

static sprq_status edit_text(edit_job *job, const sprqi_document *document, sprq_blob *edited,
                             sprq_error *error) {
    const sprqi_assembly *assembly = job->assembly;
    const sprqi_asm_entry *entries = assembly->entries + job->table->first_entry;
    job->is_local = *assembly->labels[job->table->label].name.at == '.';
    for (size_t i = 0; i < job->table->entry_count; i++)
        job->is_local |= *entries[i].operand.at == '.';
    for (size_t i = 0; i < job->source->frame_count; i++) {
        if (!edit_changes_frame(document, job->source, i))
            continue;
        job->body.size = 0;
        SPRQI_TRY(sprqi_error_at(
            error, sprqi_frames_write_body(job->source, job->source->frames[i], &job->body, error),
            "frame %zu", i));
        if (i >= job->table->entry_count || !edit_in_place(job, entries[i].target))
            edit_add_body(job, i);
    }
    edit_insert_new_lines(job);
    if (job->splices.failed || job->lines.failed)
        return SPRQI_NO_MEMORY(error);
    sprqi_builder text = {.data = NULL};
    edit_apply_splices(job, &text);
    return sprqi_builder_finish(&text, edited, error);
}

sprq_status sprqi_document_edit(const sprqi_document *document, const sprqi_frames_source *source,
                                sprq_blob *edited, sprq_error *error) {
    const sprqi_assembly *assembly = &document->assembly;
    bool changes = false;
    for (size_t i = 0; i < source->frame_count; i++)
        changes |= edit_changes_frame(document, source, i);
    if (!changes) {
        sprqi_builder copy = {.data = NULL};
        sprqi_builder_append(&copy, assembly->text.data, assembly->text.size);
        return sprqi_builder_finish(&copy, edited, error);
    }
    if (assembly->table_count == 0) {
        sprqi_frames_file file = {.layout = assembly->layout, .data = assembly->text};
        if (!sprqi_frames_fill_file(&file))
            return SPRQI_FAIL(
                error, SPRQ_ERROR_UNSUPPORTED,
                "the file has bytes besides its first set, which writing it would lose");
        return sprqi_frames_write(source, edited, error);
    }
    edit_job job;
    memset(&job, 0, sizeof job);
    job.assembly = assembly;
    job.table = &assembly->tables[document->table];
    job.source = source;
    sprq_status status = edit_text(&job, document, edited, error);
    sprqi_builder *builders[] = {&job.body, &job.splices, &job.lines, &job.entries, &job.bodies};
    for (size_t i = 0; i < SPRQI_COUNT(builders); i++)
        sprqi_free(builders[i]->data);
    return status;
}

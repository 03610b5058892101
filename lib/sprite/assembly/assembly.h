/* Mappings and DPLCs as the disassemblies' assembly: reading, printing and editing it. */
#ifndef SPRQI_ASSEMBLY_H
#define SPRQI_ASSEMBLY_H

#include "base/span.h"
#include "sprite/frames.h"

enum { SPRQI_ASM_NO_LABEL = -1, SPRQI_ASM_LONGEST_NAME = 255 };

typedef struct sprqi_asm_label {
    sprqi_span name;
    int scope; /* the label that a name with a dot belongs to */
    int line;
    int32_t value;
    bool is_constant; /* defined by EQU */
    bool ends_body;   /* the F_End of a header macro */
    bool is_named;    /* by an entry of a table */
} sprqi_asm_label;

typedef enum sprqi_asm_operation {
    SPRQI_ASM_BYTES,
    SPRQI_ASM_WORDS,
    SPRQI_ASM_EVEN,
    SPRQI_ASM_TABLE, /* this and the rest are macros */
    SPRQI_ASM_ENTRY,
    SPRQI_ASM_HEADER,
    SPRQI_ASM_ITEM
} sprqi_asm_operation;

/* A line that has an operation. */
typedef struct sprqi_asm_statement {
    sprqi_span whole;    /* with its line break */
    const char *code;    /* where the operation starts */
    sprqi_span operands; /* without blanks or a comment after them */
    sprqi_asm_operation operation;
    int line, label, scope, operand_count;
    uint32_t address, size;
} sprqi_asm_statement;

typedef struct sprqi_asm_entry {
    sprqi_span operand;
    size_t statement;
    int label; /* of its frame, unless a number is added to that */
    uint32_t target;
} sprqi_asm_entry;

typedef struct sprqi_asm_table {
    int label;
    uint32_t address;
    size_t first_entry, entry_count;
    bool in_macros;
} sprqi_asm_table;

/* What there is at an address. */
enum {
    SPRQI_MARK_BREAK = 1, /* a label, an `even` or the end: somewhere that a body may stop */
    SPRQI_MARK_TABLE = 2,
    SPRQI_MARK_HEADER = 4,
    SPRQI_MARK_TARGET = 8, /* an entry points here */
    SPRQI_MARK_SHARED = 16 /* so does another, or an earlier body runs on into this one */
};

/* Assembly that has been read. It points into the text. Start from zeros and the first three. */
typedef struct sprqi_assembly {
    const sprqi_frames_kind *kind;
    const sprqi_frames_layout *layout;
    sprq_bytes text;

    sprqi_asm_label *labels;
    sprqi_asm_statement *statements;
    sprqi_asm_entry *entries;
    sprqi_asm_table *tables;
    size_t label_count, statement_count, entry_count, table_count;
    size_t label_capacity, statement_capacity, entry_capacity, table_capacity;
    uint32_t *index; /* open addressing: a label's number plus 1, or 0 */
    int index_bits;

    uint32_t size;
    uint8_t *bytes, *marks; /* each has one more than `size` */
} sprqi_assembly;

SPRQI_INLINE int sprqi_span_length(sprqi_span span) {
    return (int)(span.end - span.at);
}

/* The two arguments of "%.*s". */
#define SPRQI_SPAN_TEXT(span) sprqi_span_length(span), (span).at

/* A sum of numbers and labels. */
typedef struct sprqi_asm_sum {
    int32_t value;
    int added, subtracted; /* the last label of each sign */
} sprqi_asm_sum;

/* parse.c: the first pass, which finds the labels and the statements. */
SPRQI_PRIVATE sprq_status sprqi_assembly_parse(sprqi_assembly *assembly, sprq_error *error);
SPRQI_PRIVATE int sprqi_assembly_find(const sprqi_assembly *assembly, int scope, sprqi_span name);
/* Takes one operand and its comma from the front of `operands`. */
SPRQI_PRIVATE sprq_status sprqi_assembly_take_sum(const sprqi_assembly *assembly,
                                                  const sprqi_asm_statement *statement,
                                                  sprqi_span *operands, sprqi_asm_sum *sum,
                                                  sprq_error *error);

/* assemble.c: both passes. Free the assembly even if this fails. */
SPRQI_PRIVATE sprq_status sprqi_assemble(sprqi_assembly *assembly, sprq_error *error);
SPRQI_PRIVATE void sprqi_assembly_free(sprqi_assembly *assembly);
/* Where a body at `address` would end in a layout, which may be past the last byte. */
SPRQI_PRIVATE size_t sprqi_assembly_body_end(const sprqi_assembly *assembly,
                                             const sprqi_frames_layout *layout, size_t address);

/* document.c: a file of bytes or of assembly, and one set that has been read from it. */
typedef struct sprqi_document {
    sprqi_assembly assembly; /* for bytes, it has no tables */
    int format;
    size_t table;
    sprqi_frames_read_set set;
} sprqi_document;

/* Tables can share large frames, so the work on a whole file is bounded by their items together. */
SPRQI_INLINE sprq_status sprqi_document_check_items(size_t count, sprq_error *error) {
    if (count > SPRQ_MAPPINGS_MAX_ITEMS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the file's tables have over %d pieces or runs",
                          SPRQ_MAPPINGS_MAX_ITEMS);
    return SPRQ_OK;
}

/* Uses the table, offset and frames of `choice`. Close the document even if this fails. */
SPRQI_PRIVATE sprq_status sprqi_document_open(sprqi_document *document,
                                              const sprqi_frames_kind *kind, int format,
                                              sprq_bytes data, const sprq_frames_desc *choice,
                                              sprq_error *error);
SPRQI_PRIVATE void sprqi_document_close(sprqi_document *document);
/* Reads any table of a document of assembly. */
SPRQI_PRIVATE sprq_status sprqi_document_read_table(const sprqi_document *document, size_t number,
                                                    size_t frames, sprqi_frames_read_set *set,
                                                    sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_document_read(const sprqi_frames_kind *kind, int format,
                                              sprq_bytes data, size_t offset, size_t frames,
                                              sprqi_frames_read_set *set, sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_document_convert(const sprqi_frames_kind *kind, int format,
                                                 int new_format, const sprq_frames_desc *desc,
                                                 sprq_bytes data, sprq_blob *converted,
                                                 sprq_error *error);

/* print.c */
SPRQI_PRIVATE void sprqi_assembly_print_entry(bool in_macros, sprqi_span frame, sprqi_span table,
                                              sprqi_builder *text);
/* These two print a stored body: its count without a label or line break, and its items' lines. */
SPRQI_PRIVATE void sprqi_assembly_print_count(const sprqi_frames_layout *layout,
                                              const uint8_t *body, sprqi_builder *text);
SPRQI_PRIVATE void sprqi_assembly_print_items(const sprqi_frames_source *source, bool in_macros,
                                              const uint8_t *body, sprqi_builder *text);
SPRQI_PRIVATE void sprqi_assembly_print_body(const sprqi_frames_source *source, bool in_macros,
                                             sprqi_span label, const uint8_t *body,
                                             sprqi_builder *text);
/* Prints `table_count` tables from `first_table` on, which have been read without a fault. */
SPRQI_PRIVATE sprq_status sprqi_assembly_print(const sprqi_assembly *assembly, size_t first_table,
                                               size_t table_count, int new_format,
                                               sprq_dialect dialect, const char *label,
                                               sprq_blob *text, sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_assembly_write(const sprqi_frames_source *source,
                                               sprq_dialect dialect, const char *label,
                                               sprq_blob *text, sprq_error *error);

/* edit.c: gives the file with the document's set replaced by `source`, which has at least as many
 * frames. Assembly changes only where a frame differs. */
SPRQI_PRIVATE sprq_status sprqi_document_edit(const sprqi_document *document,
                                              const sprqi_frames_source *source, sprq_blob *edited,
                                              sprq_error *error);

#endif

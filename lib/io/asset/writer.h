/* Turning parts and constants into the texts and files of an output format.
 *
 * A writer keeps its first failure, and sprqi_writer_finish reports it, so that the calls in
 * between need no checks. Nothing reaches the disk before then.
 */
#ifndef SPRQI_WRITER_H
#define SPRQI_WRITER_H

#include "base/error.h"
#include "base/memory.h"
#include "io/asset/format.h"
#include "io/file/path.h"
#include "io/json/json.h"
#include "sprq/convert.h"
#include "sprq/sheet.h"

/* SDCC and WLA-DX take names of 255 characters, and patterns add a few. */
typedef struct sprqi_symbol {
    char text[240];
} sprqi_symbol;

typedef struct sprqi_output_file {
    char *path;
    sprqi_builder content;
    bool is_side_file;
} sprqi_output_file;

/* What is being written. */
typedef struct sprqi_asset {
    sprq_system system;
    sprq_toolchain toolchain; /* that it was made for */
    int tiles, palettes;
    int tile_base, palette_base;
    int width, height; /* of a frame or of the first picture, in pixels */
    const sprq_art *art;
    sprq_convert_desc form; /* of the art */
    const sprq_sheet *sheet;
    sprq_sheet_info cut; /* of the sheet */
} sprqi_asset;

struct sprqi_writer {
    sprq_output_desc desc;
    const sprqi_format *format;
    sprqi_asset asset;
    sprqi_path prefix; /* without a source file's ending */
    sprqi_symbol stem;
    sprqi_builder texts[SPRQI_TEXT_COUNT];
    sprqi_builder files;    /* of sprqi_output_file */
    json_t *symbols;        /* each, with the name that it was made from */
    json_t *record;         /* of the binary parts; see parts.h */
    size_t bank, bank_used; /* the bank that is being filled, and its bytes so far */
    sprq_status status;
    sprq_error *error; /* NULL once it holds a message */
};

/* What a pattern's placeholders stand for. */
typedef struct sprqi_fields {
    const char *symbol, *type, *file;
    long long value;
} sprqi_fields;

/* Call sprqi_writer_finish unless this fails. */
sprq_status sprqi_writer_begin(sprqi_writer *writer, const sprq_output_desc *desc,
                               const sprqi_asset *asset, sprq_error *error);

/* Adds the descriptor's own parts and constants, writes the files, and releases the writer. */
sprq_status sprqi_writer_finish(sprqi_writer *writer);

/* Takes the status of a call that was given writer->error. Returns whether all is still well. */
bool sprqi_writer_check(sprqi_writer *writer, sprq_status status);
#define SPRQI_WRITER_FAIL(writer, status, ...)                                                     \
    sprqi_writer_check(writer, SPRQI_FAIL((writer)->error, status, __VA_ARGS__))

/* The start of every symbol, from any text. */
sprqi_symbol sprqi_writer_stem(sprqi_writer *writer, const char *text);

/* The symbol for a name, which may be any text. `owner` is as in sprqi_part. */
sprqi_symbol sprqi_writer_symbol(sprqi_writer *writer, const char *owner, const char *name);

/* The same for something that is about to be defined. It fails if the symbol is taken. */
sprqi_symbol sprqi_writer_define(sprqi_writer *writer, const char *owner, const char *name);

/* Appends a pattern, which may be NULL, to a text. */
void sprqi_write_pattern(sprqi_writer *writer, sprqi_builder *text, const char *pattern,
                         sprqi_fields fields);

void sprqi_write_constant(sprqi_writer *writer, const char *owner, const char *name,
                          long long value);

/* Writes the numbers of tiles and palettes, and of the first of each. */
void sprqi_write_counts(sprqi_writer *writer);

/* What follows the prefix in the name of a part's file, such as ".title.map". */
sprqi_path sprqi_part_ending(const sprqi_part *part);

/* Writes a part as the format's rule for its role says. */
void sprqi_write_part(sprqi_writer *writer, sprqi_part part);

/* Writes a part as an array with its constants, compressed as the next function says. */
void sprqi_write_array(sprqi_writer *writer, sprqi_part part);

/* The name of the compression for a role, or NULL. */
const char *sprqi_writer_compression(const sprqi_writer *writer, sprqi_role role);

/* Makes room in the bank for what is about to be defined, and writes the constant for its bank. */
void sprqi_writer_reserve(sprqi_writer *writer, const sprqi_part *part, size_t size);

/* Puts the source so far in its file, and starts another for the next bank. */
void sprqi_writer_next_bank(sprqi_writer *writer);

/* Adds the file PREFIX`ending`, which takes over the content. Returns NULL after a failure. */
sprqi_output_file *sprqi_write_file(sprqi_writer *writer, const char *ending,
                                    sprqi_builder *content);

/* commit.c: writes all the files or none. */
sprq_status sprqi_writer_commit(const sprqi_writer *writer, sprq_error *error);

/* commit.c: the ending of the source file for the bank that is `more` after the first. */
sprqi_symbol sprqi_bank_ending(size_t more);

SPRQI_INLINE sprqi_output_file *sprqi_writer_files(const sprqi_writer *writer, size_t *count) {
    *count = writer->files.size / sizeof(sprqi_output_file);
    return (sprqi_output_file *)writer->files.data;
}

SPRQI_INLINE bool sprqi_writer_has_binary_files(const sprqi_writer *writer) {
    return writer->format->binary && !sprqi_path_is_standard(writer->prefix.text);
}

#endif

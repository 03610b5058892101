/* A writer's beginning and end: checking its arguments, and opening and closing its texts. */
#include "io/asset/writer.h"

#include "asset/toolchains.h"
#include "base/bytes.h"
#include "io/asset/parts.h"

bool sprqi_writer_check(sprqi_writer *writer, sprq_status status) {
    if (status != SPRQ_OK && writer->status == SPRQ_OK) {
        writer->status = status;
        writer->error = NULL;
    }
    return writer->status == SPRQ_OK;
}

static sprq_status check_parts(const sprq_output_part *parts, size_t count, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("parts", parts, count, 0, error));
    for (size_t i = 0; i < count; i++) {
        const sprq_output_part *part = &parts[i];
        SPRQI_REQUIRE(part->name, error);
        SPRQI_TRY(sprqi_check_size(part->name, part->content.data, part->content.size, 0, error));
        SPRQI_TRY(sprqi_check_range("unit", part->unit, 0, 2, error));
        SPRQI_TRY(sprqi_check_range("columns", part->columns, 0, INT32_MAX, error));
        SPRQI_TRY(sprqi_check_range("rows", part->rows, 0, INT32_MAX, error));
    }
    return SPRQ_OK;
}

static sprq_status check_desc(sprq_output_desc *desc, sprq_error *error) {
    SPRQI_REQUIRE(desc->prefix, error);
    SPRQI_TRY(sprqi_check_range("format", desc->format, 0, SPRQ_OUTPUT_FORMAT_COUNT - 1, error));
    SPRQI_TRY(sprqi_compression_check(&desc->compression, error));
    SPRQI_TRY(sprqi_compression_check(&desc->map_compression, error));
    SPRQI_TRY(check_parts(desc->parts, desc->part_count, error));
    SPRQI_TRY(sprqi_check_size("constants", desc->constants, desc->constant_count, 0, error));
    for (size_t i = 0; i < desc->constant_count; i++)
        SPRQI_REQUIRE(desc->constants[i].name, error);
    SPRQI_TRY(sprqi_check_size("extras", desc->extras, desc->extra_count, 0, error));
    for (size_t i = 0; i < desc->extra_count; i++)
        SPRQI_REQUIRE(desc->extras[i].path, error);
    SPRQI_TRY(sprqi_check_size("inputs", desc->inputs, desc->input_count, 0, error));
    for (size_t i = 0; i < desc->input_count; i++)
        SPRQI_TRY(sprq_file_protect(desc->inputs[i], error));
    return SPRQ_OK;
}

/* For C, "title.c" means title.c and title.h, and not title.c.c. */
static sprq_status read_prefix(sprqi_writer *writer, const char **name, sprq_error *error) {
    char *prefix = writer->prefix.text;
    SPRQI_TRY(sprqi_path_format(&writer->prefix, error, "%s", writer->desc.prefix));
    const char *ending = writer->format->texts[SPRQI_SOURCE].ending;
    char *dot = strrchr(prefix, '.');
    if (dot && ending && strcmp(dot, ending) == 0)
        *dot = '\0';
    *name = sprqi_path_is_standard(prefix) ? "art" : sprqi_path_file_name(prefix);
    if (!**name || strcmp(*name, ".") == 0 || strcmp(*name, "..") == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the prefix \"%s\" must end in a file name, as in \"%s%sart\"", prefix,
                          prefix, **name ? "/" : "");
    return SPRQ_OK;
}

static sprq_status check_toolchain(sprqi_writer *writer, sprq_error *error) {
    sprq_toolchain toolchain = writer->format->toolchain;
    const sprqi_toolchain *rules = &sprqi_toolchains[toolchain];
    sprqi_asset *asset = &writer->asset;
    const char *name = sprq_output_format_name(writer->desc.format);
    if (writer->desc.bank != 0 && !writer->format->bank_pragma)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "a bank is for the formats gbdk and devkitsms, not for %s", name);
    if (writer->desc.bank > UINT8_MAX)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the bank is %zu, but the last is 255",
                          writer->desc.bank);
    if (toolchain == SPRQ_TOOLCHAIN_NONE)
        return SPRQ_OK;
    if (!asset->art && !asset->sheet)
        asset->system = (sprq_system)sprqi_lowest_bit(rules->systems);
    SPRQI_TRY(sprqi_toolchain_check(toolchain, asset->system, error));
    bool shaped = asset->art ? rules->shapes_art : asset->sheet && rules->shapes_sheets;
    if (shaped && asset->toolchain != toolchain)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_ARGUMENT,
            "%s needs data that was made for it; give the toolchain \"%s\" when you %s", name, name,
            asset->art ? "convert the picture" : "cut the sheet");
    return SPRQ_OK;
}

static void open_text(sprqi_writer *writer, sprqi_text text) {
    if (text == SPRQI_SOURCE && writer->bank)
        sprqi_write_pattern(writer, &writer->texts[text], writer->format->bank_pragma,
                            (sprqi_fields){.value = (long long)writer->bank});
    sprqi_write_pattern(writer, &writer->texts[text], writer->format->texts[text].opening,
                        (sprqi_fields){0});
}

sprq_status sprqi_writer_begin(sprqi_writer *writer, const sprq_output_desc *desc,
                               const sprqi_asset *asset, sprq_error *error) {
    *writer = (sprqi_writer){.asset = *asset, .error = error};
    SPRQI_TRY(sprqi_read_desc(&writer->desc, sizeof writer->desc, desc, error));
    SPRQI_TRY(check_desc(&writer->desc, error));
    const sprqi_format *format = writer->format = sprqi_format_get(writer->desc.format);
    SPRQI_TRY(check_toolchain(writer, error));
    writer->bank = writer->desc.bank;
    const char *name;
    SPRQI_TRY(read_prefix(writer, &name, error));
    if (format->texts[SPRQI_SOURCE].ending)
        writer->stem = sprqi_writer_stem(writer, writer->desc.symbol ? writer->desc.symbol : name);
    writer->symbols = json_object();
    writer->record = sprqi_parts_create(asset->tile_base);
    if (!writer->symbols || !writer->record)
        sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
    for (int i = 0; i < SPRQI_TEXT_COUNT; i++)
        open_text(writer, (sprqi_text)i);
    if (asset->art || asset->sheet)
        (format->begin ? format->begin : sprqi_write_counts)(writer);
    return SPRQ_OK;
}

static sprqi_output_file *add_file(sprqi_writer *writer, const char *path, sprqi_builder *content) {
    sprqi_output_file file = {.path = sprqi_copy_string(path), .content = *content};
    *content = (sprqi_builder){0};
    if (file.path && !file.content.failed)
        sprqi_builder_append(&writer->files, &file, sizeof file);
    if (!file.path || file.content.failed || writer->files.failed) {
        sprqi_free(file.path);
        sprqi_free(file.content.data);
        sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
        return NULL;
    }
    size_t count;
    sprqi_output_file *files = sprqi_writer_files(writer, &count);
    return &files[count - 1];
}

sprqi_output_file *sprqi_write_file(sprqi_writer *writer, const char *ending,
                                    sprqi_builder *content) {
    sprqi_path path;
    bool streamed = sprqi_path_is_standard(writer->prefix.text);
    if (streamed && writer->files.size > 0)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_ARGUMENT,
                          "this format is several files, so it cannot go to standard output; give "
                          "a prefix, or a format that is one file");
    sprqi_writer_check(writer, sprqi_path_format(&path, writer->error, "%s%s", writer->prefix.text,
                                                 streamed ? "" : ending));
    return add_file(writer, path.text, content);
}

static void write_given_parts(sprqi_writer *writer, const sprq_output_part *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        sprqi_write_part(writer, (sprqi_part){.name = parts[i].name,
                                              .content = parts[i].content,
                                              .unit = parts[i].unit,
                                              .columns = parts[i].columns,
                                              .rows = parts[i].rows});
}

static void close_text(sprqi_writer *writer, sprqi_text text) {
    const sprqi_text_syntax *syntax = &writer->format->texts[text];
    if (!syntax->ending || (text != SPRQI_SOURCE && sprqi_path_is_standard(writer->prefix.text)))
        return;
    size_t more = text == SPRQI_SOURCE ? writer->bank - writer->desc.bank : 0;
    sprqi_symbol further = sprqi_bank_ending(more);
    sprqi_write_pattern(writer, &writer->texts[text], syntax->closing, (sprqi_fields){0});
    sprqi_output_file *file =
        sprqi_write_file(writer, more ? further.text : syntax->ending, &writer->texts[text]);
    if (file)
        file->is_side_file = syntax->is_side_file || more > 0;
}

void sprqi_writer_next_bank(sprqi_writer *writer) {
    close_text(writer, SPRQI_SOURCE);
    if (++writer->bank > UINT8_MAX)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_DATA, "the data runs past bank 255");
    writer->bank_used = 0;
    open_text(writer, SPRQI_SOURCE);
}

/* Without a record, readers take parts to be uncompressed, and the PC Engine's to be 1.0.0's. */
static bool needs_record(const sprqi_writer *writer) {
    return writer->desc.compression || writer->desc.map_compression ||
           (writer->asset.system == SPRQ_SYSTEM_PCE && writer->asset.tile_base != 0) ||
           sprqi_parts_need_record(writer->prefix.text, writer->record);
}

static void close_record(sprqi_writer *writer) {
    sprq_blob text = {0};
    sprqi_builder content = {0};
    sprqi_path path;
    if (!sprqi_writer_check(writer, sprqi_parts_path(writer->prefix.text, &path, writer->error)) ||
        !sprqi_writer_check(writer, sprqi_json_format(writer->record, &text, writer->error)))
        return;
    sprqi_builder_append(&content, text.data, text.size);
    add_file(writer, path.text, &content);
    sprq_blob_free(&text);
}

sprq_status sprqi_writer_finish(sprqi_writer *writer) {
    const sprq_output_desc *desc = &writer->desc;
    for (size_t i = 0; i < desc->constant_count; i++)
        sprqi_write_constant(writer, NULL, desc->constants[i].name, desc->constants[i].value);
    write_given_parts(writer, desc->parts, desc->part_count);
    for (int i = 0; i < SPRQI_TEXT_COUNT; i++)
        close_text(writer, (sprqi_text)i);
    if (sprqi_writer_has_binary_files(writer) && needs_record(writer))
        close_record(writer);
    if (writer->status == SPRQ_OK)
        writer->status = sprqi_writer_commit(writer, writer->error);
    size_t count;
    sprqi_output_file *files = sprqi_writer_files(writer, &count);
    for (size_t i = 0; i < count; i++) {
        sprqi_free(files[i].path);
        sprqi_free(files[i].content.data);
    }
    for (int i = 0; i < SPRQI_TEXT_COUNT; i++)
        sprqi_free(writer->texts[i].data);
    sprqi_free(files);
    json_decref(writer->symbols);
    json_decref(writer->record);
    return writer->status;
}

sprq_status sprq_output_write(const sprq_output_desc *desc, const sprq_output_part *parts,
                              size_t count, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("parts", parts, count, 1, error));
    SPRQI_TRY(check_parts(parts, count, error));
    sprqi_writer writer;
    SPRQI_TRY(sprqi_writer_begin(&writer, desc, &(sprqi_asset){0}, error));
    write_given_parts(&writer, parts, count);
    return sprqi_writer_finish(&writer);
}

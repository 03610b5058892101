/* Telling palette files apart, and what reading and writing all of them share. */
#include "base/bytes.h"
#include "base/names.h"
#include "io/file/record.h"
#include "io/palette/formats.h"
#include "io/picture/kind.h"

enum { MAX_FILE_SIZE = 1 << 24 };

static const struct {
    const char *name, *ending;
    sprqi_palette_reader *read;
    sprqi_palette_writer *write;
} formats[SPRQ_PALETTE_FORMAT_COUNT] = {
    [SPRQ_PALETTE_AUTO] = {.name = "auto"},
    [SPRQ_PALETTE_GPL] = {.name = "gpl",
                          .ending = ".gpl",
                          .read = sprqi_palette_read_text,
                          .write = sprqi_palette_write_text},
    [SPRQ_PALETTE_JASC] = {.name = "jasc",
                           .read = sprqi_palette_read_text,
                           .write = sprqi_palette_write_text},
    [SPRQ_PALETTE_ACT] = {.name = "act",
                          .ending = ".act",
                          .read = sprqi_palette_read_act,
                          .write = sprqi_palette_write_act},
    [SPRQ_PALETTE_HEX] = {.name = "hex",
                          .ending = ".hex",
                          .read = sprqi_palette_read_text,
                          .write = sprqi_palette_write_text},
    [SPRQ_PALETTE_PNG] = {.name = "png",
                          .ending = ".png",
                          .read = sprqi_palette_read_png,
                          .write = sprqi_palette_write_png},
    [SPRQ_PALETTE_RIFF] = {.name = "riff",
                           .read = sprqi_palette_read_riff,
                           .write = sprqi_palette_write_riff},
    [SPRQ_PALETTE_NATIVE] = {.name = "native",
                             .read = sprqi_palette_read_native,
                             .write = sprqi_palette_write_native},
    [SPRQ_PALETTE_SWATCHES] = {.name = "swatches",
                               .read = sprqi_palette_read_png,
                               .write = sprqi_palette_write_png},
};

SPRQI_DEFINE_NAMES(sprq_palette_format, format, formats, "palette format")

static sprq_palette_format format_by_name(const char *path) {
    for (sprq_palette_format format = 0; format < SPRQ_PALETTE_FORMAT_COUNT; format++)
        if (formats[format].ending && sprqi_ends_with(path, formats[format].ending))
            return format;
    return SPRQ_PALETTE_AUTO;
}

static bool starts_with(sprq_bytes content, const char *signature) {
    return content.size >= strlen(signature) &&
           memcmp(content.data, signature, strlen(signature)) == 0;
}

static sprq_palette_format format_by_signature(sprq_bytes content) {
    if (sprqi_picture_kind_of(content) != SPRQI_NO_PICTURE)
        return SPRQ_PALETTE_PNG;
    return starts_with(content, "RIFF") ? SPRQ_PALETTE_RIFF : sprqi_palette_text_format(content);
}

static bool is_named_native(const char *path) {
    static const char *const endings[] = {"pal", ".bin", ".cram", ".cgram"};
    bool found = false;
    for (size_t i = 0; i < SPRQI_COUNT(endings); i++)
        found |= sprqi_ends_with(path, endings[i]);
    return found;
}

/* Other programs' .pal files are bare RGB, so the name alone does not settle it. */
static sprq_status check_is_native(sprq_bytes content, const sprq_palette_desc *desc,
                                   sprq_error *error) {
    if (content.size == 768 || content.size == 772)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "%zu bytes could be an act or a native palette; give the format with --palette-format",
            content.size);
    if (desc->colour_format == SPRQ_COLOURS_BGR555 && !desc->has_colour_format)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a native palette does not say which console it is for; give its colour "
                          "format with --colours (colour_format)");
    return SPRQ_OK;
}

static sprq_status find_format(sprq_bytes content, const char *path, sprq_palette_desc *desc,
                               sprq_error *error) {
    if (starts_with(content, "ASEF") || sprqi_ends_with(path, ".aco"))
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "Adobe's %s swatches are not supported; save them as ACT or GPL",
                          starts_with(content, "ASEF") ? "ASE" : "ACO");
    desc->format = format_by_signature(content);
    if (desc->format == SPRQ_PALETTE_AUTO)
        desc->format = format_by_name(path);
    if (desc->format != SPRQ_PALETTE_AUTO)
        return SPRQ_OK;
    if (!is_named_native(path) || sprqi_palette_is_text(content))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s says what kind of palette this is; give the format with "
                          "--palette-format, such as native or act",
                          is_named_native(path) ? "it is text, and no signature"
                                                : "no signature or name");
    desc->format = SPRQ_PALETTE_NATIVE;
    return check_is_native(content, desc, error);
}

static sprq_status read_desc(const sprq_palette_desc *given, sprq_palette_desc *desc,
                             sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(desc, sizeof *desc, given, error));
    SPRQI_TRY(sprqi_check_range("format", desc->format, 0, SPRQ_PALETTE_FORMAT_COUNT - 1, error));
    return sprqi_check_range("colour_format", desc->colour_format, 0, SPRQ_COLOUR_FORMAT_COUNT - 1,
                             error);
}

static sprq_status check_count(size_t count, sprq_error *error) {
    if (count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the palette has no colours");
    if (count > SPRQ_PALETTE_MAX_COLOURS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu colours are past the limit of %d", count,
                          SPRQ_PALETTE_MAX_COLOURS);
    return SPRQ_OK;
}

static sprq_status finish(sprq_status status, sprqi_builder *built, sprq_blob *result,
                          sprq_error *error) {
    if (status == SPRQ_OK)
        return sprqi_builder_finish(built, result, error);
    sprqi_free(built->data);
    return status;
}

static sprq_status decode(sprq_bytes content, const char *path, const sprq_palette_desc *given,
                          sprq_blob *colours, sprq_error *error) {
    sprq_palette_desc desc;
    SPRQI_TRY(read_desc(given, &desc, error));
    SPRQI_TRY(sprqi_check_size("content", content.data, content.size, 0, error));
    SPRQI_TRY(check_count(content.size > 0, error));
    if (desc.format == SPRQ_PALETTE_AUTO)
        SPRQI_TRY(find_format(content, path, &desc, error));
    sprqi_builder built = {0};
    sprq_status status = formats[desc.format].read(content, &desc, &built, error);
    if (status == SPRQ_OK && !built.failed)
        status = check_count(built.size / sizeof(sprq_rgba), error);
    return finish(status, &built, colours, error);
}

sprq_status sprq_palette_decode(const sprq_palette_desc *desc, sprq_bytes content,
                                sprq_blob *colours, sprq_error *error) {
    SPRQI_REQUIRE(colours, error);
    *colours = (sprq_blob){0};
    return decode(content, "", desc, colours, error);
}

sprq_status sprq_palette_load(const char *path, const sprq_palette_desc *desc, sprq_blob *colours,
                              sprq_error *error) {
    SPRQI_REQUIRE(colours, error);
    *colours = (sprq_blob){0};
    sprq_blob file;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_PALETTE, path, MAX_FILE_SIZE, &file, error));
    sprq_status status = decode(sprqi_bytes(file.data, file.size), path, desc, colours, error);
    sprq_blob_free(&file);
    return sprqi_error_at(error, status, "%s", path);
}

static sprq_status encode(sprq_bytes colours, const char *path, const sprq_palette_desc *given,
                          sprq_blob *content, sprq_error *error) {
    sprq_palette_desc desc;
    size_t count = colours.size / sizeof(sprq_rgba);
    SPRQI_TRY(read_desc(given, &desc, error));
    if (desc.format == SPRQ_PALETTE_AUTO)
        desc.format = format_by_name(path);
    if (desc.format == SPRQ_PALETTE_AUTO)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "give the format to write: gpl, jasc, act, hex, png, riff or native");
    if (!colours.data || colours.size % sizeof(sprq_rgba) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "colours must be entries of 4 bytes");
    SPRQI_TRY(check_count(count, error));
    sprqi_builder built = {0};
    return finish(formats[desc.format].write(colours.data, count, &desc, &built, error), &built,
                  content, error);
}

sprq_status sprq_palette_encode(const sprq_palette_desc *desc, sprq_bytes colours,
                                sprq_blob *content, sprq_error *error) {
    SPRQI_REQUIRE(content, error);
    *content = (sprq_blob){0};
    return encode(colours, "", desc, content, error);
}

sprq_status sprq_palette_save(const char *path, const sprq_palette_desc *desc, sprq_bytes colours,
                              sprq_error *error) {
    sprq_blob content = {0};
    SPRQI_REQUIRE(path, error);
    SPRQI_TRY(sprqi_error_at(error, encode(colours, path, desc, &content, error), "%s", path));
    sprq_file file = {.path = path, .content = sprqi_bytes(content.data, content.size)};
    sprq_status status = sprqi_files_write_as(SPRQI_FILE_PALETTE, &file, 1, error);
    sprq_blob_free(&content);
    return status;
}

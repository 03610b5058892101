#include "sprq/io/output.h"

#include "base/error.h"
#include "base/names.h"
#include "io/asset/source.h"
#include "io/file/path.h"
#include "io/file/record.h"

#include <string.h>

static const char *const output_format_names[] = {"bin", "c", "rgbds", "ca65", "gas"};

SPRQI_DEFINE_NAMES(sprq_output_format, format, output_format_names, "output format")

/* The files to write, and the memory that their paths and text lie in. */
typedef struct output_plan {
    sprq_file *files;
    sprqi_path *paths;
    size_t count;
    sprq_blob code, header, rule;
    sprqi_builder inputs; /* their names, each with its zero */
} output_plan;

static sprq_status plan_file(output_plan *plan, const char *prefix, const char *ending,
                             sprq_bytes content, sprq_error *error) {
    sprqi_path *path = &plan->paths[plan->count];
    plan->files[plan->count++] = (sprq_file){path->text, content};
    if (!sprqi_path_is_standard(prefix))
        return sprqi_path_format(path, error, "%s.%s", prefix, ending);
    if (plan->count > 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "this format is several files, so it cannot go to standard output; give "
                          "a prefix, or a format that is one file");
    return sprqi_path_format(path, error, "-");
}

static sprq_status plan_source(output_plan *plan, const char *prefix, const sprqi_source *source,
                               sprq_error *error) {
    sprqi_builder text = {0};
    SPRQI_TRY(sprqi_source_check(source, error));
    sprqi_source_define(source, &text);
    SPRQI_TRY(sprqi_builder_finish(&text, &plan->code, error));
    SPRQI_TRY(plan_file(plan, prefix, sprqi_source_extension(source->format),
                        (sprq_bytes){plan->code.data, plan->code.size}, error));
    if (source->format != SPRQ_OUTPUT_C)
        return SPRQ_OK;
    sprqi_source_declare(source, &text);
    SPRQI_TRY(sprqi_builder_finish(&text, &plan->header, error));
    return plan_file(plan, prefix, "h", (sprq_bytes){plan->header.data, plan->header.size}, error);
}

static sprq_status check_make_can_name(const char *path, sprq_error *error) {
    if (strpbrk(path, "\n\r\t;=|\\"))
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "a make rule cannot name \"%s\"; rename it without ; = | \\ or control "
                          "characters",
                          path);
    return SPRQ_OK;
}

static void put_make_name(sprqi_builder *rule, const char *path, bool is_target) {
    for (; *path; path++) {
        if (*path == '$')
            sprqi_builder_append(rule, "$", 1);
        else if (strchr(" #:*?[", *path) || (*path == '%' && is_target))
            sprqi_builder_append(rule, "\\", 1);
        sprqi_builder_append(rule, path, 1);
    }
}

/* Each input also gets an empty rule, so that make goes on when one is renamed. */
static sprq_status plan_rule(output_plan *plan, const sprq_output_desc *desc, sprq_error *error) {
    for (size_t i = 0; i < plan->count; i++)
        SPRQI_TRY(check_make_can_name(plan->files[i].path, error));
    SPRQI_TRY(sprqi_record_list(plan->files, plan->count, &plan->inputs, error));
    const char *inputs = (const char *)plan->inputs.data;
    for (size_t at = 0; at < plan->inputs.size; at += strlen(inputs + at) + 1)
        SPRQI_TRY(check_make_can_name(inputs + at, error));
    sprqi_builder rule = {0};
    for (size_t i = 0; i < plan->count; i++) {
        put_make_name(&rule, plan->files[i].path, true);
        sprqi_builder_append(&rule, i + 1 < plan->count ? " " : ":", 1);
    }
    for (size_t at = 0; at < plan->inputs.size; at += strlen(inputs + at) + 1) {
        sprqi_builder_append(&rule, " ", 1);
        put_make_name(&rule, inputs + at, false);
    }
    sprqi_builder_append(&rule, "\n", 1);
    for (size_t at = 0; at < plan->inputs.size; at += strlen(inputs + at) + 1) {
        put_make_name(&rule, inputs + at, true);
        sprqi_builder_append(&rule, ":\n", 2);
    }
    SPRQI_TRY(sprqi_builder_finish(&rule, &plan->rule, error));
    plan->files[plan->count++] =
        (sprq_file){desc->dependencies, {plan->rule.data, plan->rule.size}};
    return SPRQ_OK;
}

static sprq_status read_desc(const sprq_output_desc *desc, sprq_output_desc *copy,
                             sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(copy, sizeof *copy, desc, error));
    SPRQI_TRY(sprqi_check_size("inputs", copy->inputs, copy->input_count, 0, error));
    for (size_t i = 0; i < copy->input_count; i++)
        SPRQI_TRY(sprq_file_protect(copy->inputs[i], error));
    return SPRQ_OK;
}

static sprq_status plan_and_write(output_plan *plan, const sprq_output_desc *desc,
                                  const sprqi_source *source, sprq_error *error) {
    if (desc->format != SPRQ_OUTPUT_BIN)
        SPRQI_TRY(plan_source(plan, desc->prefix, source, error));
    for (size_t i = 0; desc->format == SPRQ_OUTPUT_BIN && i < source->count; i++)
        SPRQI_TRY(
            plan_file(plan, desc->prefix, source->parts[i].name, source->parts[i].content, error));
    for (size_t i = 0; i < desc->extra_count; i++)
        plan->files[plan->count++] = desc->extras[i];
    if (desc->dependencies)
        SPRQI_TRY(plan_rule(plan, desc, error));
    return sprqi_files_write_as(SPRQI_FILE_OUTPUT, plan->files, plan->count, error);
}

static sprq_status check_arguments(const sprq_output_desc *desc, const sprq_output_part *parts,
                                   size_t count, sprq_error *error) {
    SPRQI_REQUIRE(desc->prefix, error);
    SPRQI_TRY(sprqi_check_range("format", desc->format, 0, SPRQ_OUTPUT_FORMAT_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_size("parts", parts, count, 1, error));
    SPRQI_TRY(sprqi_check_size("extras", desc->extras, desc->extra_count, 0, error));
    for (size_t i = 0; i < count; i++) {
        SPRQI_REQUIRE(parts[i].name, error);
        SPRQI_TRY(sprqi_check_size(parts[i].name, parts[i].content.data, parts[i].content.size, 0,
                                   error));
    }
    for (size_t i = 0; i < desc->extra_count; i++)
        SPRQI_REQUIRE(desc->extras[i].path, error);
    return SPRQ_OK;
}

/* For C, "title.c" means title.c and title.h, and not title.c.c. */
static sprq_status bare_prefix(const sprq_output_desc *desc, sprqi_path *bare, sprq_error *error) {
    SPRQI_TRY(sprqi_path_format(bare, error, "%s", desc->prefix));
    char *dot = strrchr(bare->text, '.');
    if (dot && desc->format != SPRQ_OUTPUT_BIN &&
        strcmp(dot + 1, sprqi_source_extension(desc->format)) == 0)
        *dot = '\0';
    return SPRQ_OK;
}

sprq_status sprq_output_write(const sprq_output_desc *desc, const sprq_output_part *parts,
                              size_t count, sprq_error *error) {
    enum { SOURCE_FILES = 2 };
    sprq_output_desc wanted;
    SPRQI_TRY(read_desc(desc, &wanted, error));
    SPRQI_TRY(check_arguments(&wanted, parts, count, error));
    sprqi_path prefix;
    SPRQI_TRY(bare_prefix(&wanted, &prefix, error));
    wanted.prefix = prefix.text;
    const char *slash = strrchr(wanted.prefix, '/'), *stem = slash ? slash + 1 : wanted.prefix;
    if (!*stem || strcmp(stem, ".") == 0 || strcmp(stem, "..") == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the prefix \"%s\" must end in a file name, as in \"%s%sart\"",
                          wanted.prefix, wanted.prefix, *stem ? "/" : "");
    if (sprqi_path_is_standard(wanted.prefix))
        stem = "art";
    sprqi_source source = {wanted.format, wanted.symbol ? wanted.symbol : stem, parts, count};
    output_plan plan = {.files =
                            SPRQI_NEW(sprq_file, count + SOURCE_FILES + wanted.extra_count + 1),
                        .paths = SPRQI_NEW(sprqi_path, count + SOURCE_FILES)};
    sprq_status status = plan.files && plan.paths ? plan_and_write(&plan, &wanted, &source, error)
                                                  : SPRQI_NO_MEMORY(error);
    sprqi_free(plan.files);
    sprqi_free(plan.paths);
    sprqi_free(plan.inputs.data);
    sprq_blob_free(&plan.code);
    sprq_blob_free(&plan.header);
    sprq_blob_free(&plan.rule);
    return status;
}

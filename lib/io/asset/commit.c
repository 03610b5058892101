/* Putting a writer's files on the disk, and removing those that they make stale. */
#include "io/asset/make_rule.h"
#include "io/asset/parts.h"
#include "io/asset/writer.h"

#include <stdio.h>
#include <sys/stat.h>

sprqi_symbol sprqi_bank_ending(size_t more) {
    sprqi_symbol ending;
    snprintf(ending.text, sizeof ending.text, ".more%zu.c", more);
    return ending;
}

static bool has_notice(const char *path) {
    char start[128] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = fread(start, 1, sizeof start - 1, file) > 0 && strstr(start, SPRQI_NOTICE);
    fclose(file);
    return found;
}

/* Fails if the file has content, and the library did not write it. */
static sprq_status check_replaceable(const char *path, sprq_error *error) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0 ||
        has_notice(path))
        return SPRQ_OK;
    return SPRQI_FAIL(
        error, SPRQ_ERROR_ARGUMENT,
        "the output would replace %s, which sprq did not write; move or delete it, or "
        "choose another prefix",
        path);
}

static sprq_status write_files(const sprqi_writer *writer, sprq_file *list, sprqi_builder *rule,
                               sprq_error *error) {
    size_t count;
    const sprqi_output_file *files = sprqi_writer_files(writer, &count);
    for (size_t i = 0; i < count; i++) {
        if (files[i].is_side_file)
            SPRQI_TRY(check_replaceable(files[i].path, error));
        list[i] = (sprq_file){.path = files[i].path,
                              .content = {files[i].content.data, files[i].content.size}};
    }
    for (size_t i = 0; i < writer->desc.extra_count; i++)
        list[count++] = writer->desc.extras[i];
    if (writer->desc.dependencies) {
        SPRQI_TRY(sprqi_make_rule(list, count, rule, error));
        list[count++] =
            (sprq_file){.path = writer->desc.dependencies, .content = {rule->data, rule->size}};
    }
    return sprqi_files_write_as(SPRQI_FILE_OUTPUT, list, count, error);
}

/* A note of transparency that was not written now no longer holds. */
static sprq_status remove_old_clear_note(const sprqi_writer *writer, sprq_error *error) {
    sprqi_parts parts = {.prefix = writer->prefix.text};
    sprqi_path path;
    bool found;
    if (json_object_get(json_object_get(writer->record, "parts"), "clear"))
        return SPRQ_OK;
    SPRQI_TRY(sprqi_parts_find_clear_note(&parts, SPRQI_FILE_UPKEEP, &found, error));
    SPRQI_TRY(sprqi_path_format(&path, error, "%s.clear", parts.prefix));
    return found && remove(path.text) != 0 ? sprqi_path_fail("remove", path.text, error) : SPRQ_OK;
}

/* A makefile that compiles every source file would link the banks that are no longer needed. */
static sprq_status remove_old_banks(const sprqi_writer *writer, sprq_error *error) {
    for (size_t more = writer->bank - writer->desc.bank + 1;; more++) {
        sprqi_path path;
        SPRQI_TRY(sprqi_path_format(&path, error, "%s%s", writer->prefix.text,
                                    sprqi_bank_ending(more).text));
        if (!has_notice(path.text))
            return SPRQ_OK;
        if (remove(path.text) != 0)
            return sprqi_path_fail("remove", path.text, error);
    }
}

sprq_status sprqi_writer_commit(const sprqi_writer *writer, sprq_error *error) {
    size_t count;
    sprqi_writer_files(writer, &count);
    sprq_file *list = SPRQI_NEW(sprq_file, count + writer->desc.extra_count + 1);
    sprqi_builder rule = {0};
    sprq_status status = list ? write_files(writer, list, &rule, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(rule.data);
    sprqi_free(list);
    SPRQI_TRY(status);
    if (sprqi_writer_has_binary_files(writer))
        SPRQI_TRY(remove_old_clear_note(writer, error));
    return writer->format->spills ? remove_old_banks(writer, error) : SPRQ_OK;
}

/* Function sharing from files: the recompiler's functions, and the game's settings. */
#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"
#include "sprq/io/mod.h"
#include "sprq/mod_functions.h"

#include <errno.h>
#include <unistd.h>

typedef struct sharing {
    json_t *listing, *settings;
    sprq_functions_desc desc;
    sprq_function *functions;
    sprq_function_rule *rules;
    size_t function_count, rule_count, rule_capacity;
    sprq_blob code, report;
} sharing;

static sprq_status read_place(const json_t *object, int *bank, int *address, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(object, "the entry", JSON_OBJECT, error));
    *bank = -1;
    if (sprqi_json_get(object, "bank"))
        SPRQI_TRY(sprqi_json_get_int(object, "bank", INT32_MIN, INT32_MAX, bank, error));
    return sprqi_json_get_int(object, "addr", 0, 0xFFFF, address, error);
}

static sprq_status read_function(const json_t *object, sprq_function *function, sprq_error *error) {
    SPRQI_TRY(read_place(object, &function->bank, &function->address, error));
    SPRQI_TRY(sprqi_json_get_switch(object, "pinned", &function->pinned, error));
    return sprqi_json_get_string(object, "text", &function->text, error);
}

static sprq_status read_listing(sharing *job, sprq_error *error) {
    const json_t *functions = sprqi_json_get(job->listing, "functions");
    SPRQI_TRY(sprqi_json_expect(functions, "functions", JSON_ARRAY, error));
    SPRQI_TRY(sprqi_json_get_int(job->listing, "bank_count", 1, SPRQ_FUNCTIONS_MAX_BANKS,
                                 &job->desc.bank_count, error));
    if (sprqi_json_get(job->listing, "prologue"))
        SPRQI_TRY(sprqi_json_get_string(job->listing, "prologue", &job->desc.prologue, error));
    job->function_count = json_array_size(functions);
    if (!(job->functions = SPRQI_NEW(sprq_function, job->function_count)))
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < job->function_count; i++) {
        sprq_status status = read_function(json_array_get(functions, i), &job->functions[i], error);
        SPRQI_TRY(sprqi_error_at(error, status, "functions[%zu]", i));
    }
    return SPRQ_OK;
}

static sprq_status read_rule(const json_t *object, bool replaces, sprq_function_rule *rule,
                             sprq_error *error) {
    static const char *const scopes[] = {[SPRQ_FUNCTION_REPLACE_MEMBER] = "member",
                                         [SPRQ_FUNCTION_REPLACE_GROUP] = "group"};
    int action = replaces ? SPRQ_FUNCTION_REPLACE_MEMBER : SPRQ_FUNCTION_EXCLUDE;
    const json_t *scope = sprqi_json_get(object, "scope");
    if (replaces && scope)
        SPRQI_TRY(sprqi_json_choice(scope, "scope", SPRQI_NAMES(scopes), &action, error));
    rule->action = (sprq_function_action)action;
    return read_place(object, &rule->bank, &rule->address, error);
}

static sprq_status read_rules(sharing *job, const char *key, bool replaces, sprq_error *error) {
    const json_t *list = sprqi_json_get(job->settings, key);
    if (list)
        SPRQI_TRY(sprqi_json_expect(list, key, JSON_ARRAY, error));
    if (!sprqi_reserve(&job->rules, &job->rule_capacity, job->rule_count + json_array_size(list),
                       sizeof *job->rules))
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        sprq_function_rule *rule = &job->rules[job->rule_count++];
        SPRQI_TRY(sprqi_error_at(error, read_rule(json_array_get(list, i), replaces, rule, error),
                                 "%s[%zu]", key, i));
    }
    return SPRQ_OK;
}

static sprq_status read_settings(sharing *job, sprq_bytes text, sprq_error *error) {
    SPRQI_TRY(sprqi_json_parse(text, &job->settings, error));
    SPRQI_TRY(sprqi_json_expect(job->settings, "the top level", JSON_OBJECT, error));
    SPRQI_TRY(sprqi_json_get_switch(sprqi_json_get(job->settings, "game"), "deduplicate_functions",
                                    &job->desc.deduplicate, error));
    SPRQI_TRY(read_rules(job, "replace_func", true, error));
    return read_rules(job, "dedup_exclude", false, error);
}

static sprq_status write_results(const sharing *job, const char *folder, const char *prefix,
                                 sprq_error *error) {
    sprqi_path code, report;
    SPRQI_TRY(sprqi_path_format(&code, error, "%s/%s_functions.c", folder, prefix));
    SPRQI_TRY(sprqi_path_format(&report, error, "%s/%s_function_groups.json", folder, prefix));
    SPRQI_TRY(sprqi_path_make_folder(folder, error));
    sprq_file files[] = {{code.text, {job->code.data, job->code.size}},
                         {report.text, {job->report.data, job->report.size}}};
    SPRQI_TRY(sprqi_record_check(SPRQI_FILE_OUTPUT, report.text, error));
    SPRQI_TRY(sprqi_files_write_as(SPRQI_FILE_OUTPUT, files, job->desc.deduplicate ? 2 : 1, error));
    if (!job->desc.deduplicate && unlink(report.text) != 0 && errno != ENOENT)
        return sprqi_path_fail("delete", report.text, error);
    return SPRQ_OK;
}

static sprq_status share(sharing *job, const char *path, sprq_bytes settings, sprq_error *error) {
    SPRQI_TRY(sprqi_error_at(error, read_settings(job, settings, error), "the settings"));
    SPRQI_TRY(sprqi_json_load(path, &job->listing, error));
    SPRQI_TRY(sprqi_error_at(error, read_listing(job, error), "%s", path));
    return sprq_functions_share(&job->desc, job->functions, job->function_count, job->rules,
                                job->rule_count, &job->code, &job->report, error);
}

sprq_status sprq_functions_share_files(const char *functions_path, sprq_bytes settings,
                                       const char *folder, const char *prefix, sprq_error *error) {
    SPRQI_REQUIRE(functions_path, error);
    SPRQI_REQUIRE(settings.data, error);
    SPRQI_REQUIRE(folder, error);
    SPRQI_REQUIRE(prefix, error);
    if (!*prefix || strpbrk(prefix, "/\\"))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the prefix is \"%s\", but must be the start of a file's name", prefix);
    sharing job = {.desc.struct_size = sizeof job.desc};
    sprq_status status = share(&job, functions_path, settings, error);
    if (status == SPRQ_OK)
        status = write_results(&job, folder, prefix, error);
    sprq_blob_free(&job.code);
    sprq_blob_free(&job.report);
    sprqi_free(job.functions);
    sprqi_free(job.rules);
    json_decref(job.listing);
    json_decref(job.settings);
    return status;
}

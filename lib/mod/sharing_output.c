/* The C of shared functions, and the report of their groups. */
#include "base/memory.h"
#include "mod/sharing.h"

#include <string.h>

static void share_write_lines(sprqi_builder *code, const char *text) {
    size_t length = strlen(text);
    sprqi_builder_append(code, text, length);
    sprqi_builder_append(code, "\n\n", length > 0 && text[length - 1] == '\n' ? 1 : 2);
}

sprq_status sprqi_share_write_code(const share_job *job, sprq_blob *text, sprq_error *error) {
    sprqi_builder code = {0};
    if (job->desc.prologue)
        share_write_lines(&code, job->desc.prologue);
    for (size_t i = 0; i < job->count; i++)
        sprqi_builder_printf(&code, "void %s(void);\n", job->functions[i].symbol);
    sprqi_builder_append(&code, "\n", 1);
    for (size_t i = 0; i < job->count; i++) {
        const share_function *function = &job->functions[i];
        if (function->representative && function->representative != function)
            sprqi_builder_printf(&code, "void %s(void) { %s(); }\n\n", function->symbol,
                                 function->representative->symbol);
        else if (!function->supplied_by_user)
            share_write_lines(&code, function->text);
    }
    return sprqi_builder_finish(&code, text, error);
}

static void share_report_group(sprqi_builder *report, share_function *const *members,
                               size_t count) {
    const share_function *representative = members[0]->representative;
    size_t source_bytes = 0;
    for (size_t i = 0; i < count; i++)
        source_bytes += strlen(members[i]->text);
    sprqi_builder_printf(report,
                         "\n    {\n      \"representative\": \"%s\",\n"
                         "      \"external_replacement\": %s,\n"
                         "      \"proof_hash\": \"%016llx\",\n"
                         "      \"source_bytes\": %zu,\n"
                         "      \"estimated_saved_body_bytes\": %zu,\n      \"members\": [",
                         representative->symbol,
                         representative->supplied_by_user ? "true" : "false",
                         (unsigned long long)representative->hash, source_bytes,
                         source_bytes - strlen(representative->text));
    for (size_t i = 0; i < count; i++)
        sprqi_builder_printf(
            report, "%s\n        {\"symbol\": \"%s\", \"bank\": %d, \"addr\": \"0x%04X\"}",
            i > 0 ? "," : "", members[i]->symbol, members[i]->bank, (unsigned)members[i]->address);
    sprqi_builder_printf(report, "\n      ]\n    }");
}

sprq_status sprqi_share_write_report(const share_job *job, sprq_blob *text, sprq_error *error) {
    sprqi_builder report = {0};
    size_t listed = 0, count = job->candidate_count;
    sprqi_builder_printf(&report, "{\n  \"schema_version\": 1,\n"
                                  "  \"proof\": \"exact-generated-c-self-normalized\",\n"
                                  "  \"groups\": [");
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count &&
               job->sorted[end]->representative == job->sorted[start]->representative)
            end++;
        if (job->sorted[start]->representative) {
            sprqi_builder_append(&report, ",", listed++ > 0);
            share_report_group(&report, job->sorted + start, end - start);
        }
    }
    sprqi_builder_printf(&report, "\n  ],\n  \"exclusions\": [");
    listed = 0;
    for (size_t i = 0; i < job->rule_count; i++) {
        const sprq_function_rule *rule = &job->rules[i];
        if (rule->action == SPRQ_FUNCTION_EXCLUDE)
            sprqi_builder_printf(
                &report, "%s\n    {\"bank\": %d, \"addr\": \"0x%04X\"}", listed++ > 0 ? "," : "",
                rule->bank < 0 ? job->desc.bank_count - 1 : rule->bank, (unsigned)rule->address);
    }
    sprqi_builder_printf(&report, "\n  ]\n}\n");
    return sprqi_builder_finish(&report, text, error);
}

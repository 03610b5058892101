/* Proving which generated functions are the same. */
#include "mod/sharing.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char share_self[] = "__NESRECOMP_DEDUP_SELF__";

static sprq_status share_place(const share_job *job, int bank, int address,
                               share_function *function, sprq_error *error) {
    int last = job->desc.bank_count - 1;
    if (bank > last)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "there is no bank %d: the last is %d", bank,
                          last);
    SPRQI_TRY(sprqi_check_range("address", address, 0, 0xFFFF, error));
    function->bank = bank < 0 ? last : bank;
    function->address = address;
    snprintf(function->symbol, sizeof function->symbol,
             function->bank == last && address >= 0xC000 ? "func_%04X" : "func_%04X_b%d",
             (unsigned)address, function->bank);
    return SPRQ_OK;
}

static int share_compare_places(const void *left, const void *right) {
    const share_function *a = *(share_function *const *)left, *b = *(share_function *const *)right;
    return a->bank != b->bank ? a->bank - b->bank : a->address - b->address;
}

static int share_compare_texts(const share_function *a, const share_function *b) {
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return strcmp((const char *)a->normalised.data, (const char *)b->normalised.data);
}

static int share_compare_candidates(const void *left, const void *right) {
    int order =
        share_compare_texts(*(share_function *const *)left, *(share_function *const *)right);
    return order != 0 ? order : share_compare_places(left, right);
}

static bool share_is_identifier(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static sprq_status share_normalise(share_function *function, sprq_error *error) {
    sprqi_builder builder = {0};
    const char *text = function->text, *copied = text;
    size_t length = strlen(function->symbol);
    for (const char *at = text; (at = strstr(at, function->symbol)) != NULL; at += length) {
        if ((at > text && share_is_identifier(at[-1])) || share_is_identifier(at[length]))
            continue;
        sprqi_builder_append(&builder, copied, (size_t)(at - copied));
        sprqi_builder_append(&builder, share_self, sizeof share_self - 1);
        copied = at + length;
    }
    if (copied == text)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the text of %s does not define it",
                          function->symbol);
    sprqi_builder_append(&builder, copied, strlen(copied));
    SPRQI_TRY(sprqi_builder_finish(&builder, &function->normalised, error));
    function->hash = 0x14650FB0739D0383U; /* FNV-1a, from the basis that the report is defined by */
    for (size_t i = 0; i < function->normalised.size; i++)
        function->hash = (function->hash ^ function->normalised.data[i]) * 0x100000001B3U;
    return SPRQ_OK;
}

static sprq_status share_take_functions(share_job *job, const sprq_function *given,
                                        sprq_error *error) {
    for (size_t i = 0; i < job->count; i++) {
        share_function *function = job->sorted[i] = &job->functions[i];
        sprq_status status = share_place(job, given[i].bank, given[i].address, function, error);
        SPRQI_TRY(sprqi_error_at(error, status, "functions[%zu]", i));
        SPRQI_REQUIRE(given[i].text, error);
        function->text = given[i].text;
        /* A text that has the placeholder already would compare equal to one that differs. */
        function->candidate = job->desc.deduplicate && !given[i].pinned &&
                              function->address >= 0x8000 && !strstr(function->text, share_self);
    }
    qsort(job->sorted, job->count, sizeof(share_function *), share_compare_places);
    for (size_t i = 1; i < job->count; i++)
        if (share_compare_places(&job->sorted[i - 1], &job->sorted[i]) == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is given twice", job->sorted[i]->symbol);
    return SPRQ_OK;
}

static sprq_status share_apply_rule(share_job *job, const sprq_function_rule *rule,
                                    sprq_error *error) {
    share_function place, *key = &place;
    SPRQI_TRY(sprqi_check_range("action", rule->action, 0, SPRQ_FUNCTION_ACTION_COUNT - 1, error));
    SPRQI_TRY(share_place(job, rule->bank, rule->address, &place, error));
    share_function **found = (share_function **)bsearch(
        &key, job->sorted, job->count, sizeof(share_function *), share_compare_places);
    bool whole_group = rule->action == SPRQ_FUNCTION_REPLACE_GROUP;
    if (whole_group && (!found || !job->desc.deduplicate))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "cannot replace the group of %s: %s",
                          place.symbol,
                          found ? "deduplicate_functions is off" : "there is no such function");
    if (found) {
        (*found)->candidate &= whole_group;
        (*found)->group_replacements += whole_group;
        (*found)->supplied_by_user |= rule->action != SPRQ_FUNCTION_EXCLUDE;
    }
    return SPRQ_OK;
}

/* Takes equal functions, in order of bank and address. */
static sprq_status share_form_group(share_function **members, size_t count, sprq_error *error) {
    const share_function *replaced = NULL;
    if (members[0]->bank == members[count - 1]->bank)
        return SPRQ_OK;
    for (size_t i = 0; i < count; i++)
        for (int rule = 0; rule < members[i]->group_replacements; rule++) {
            if (replaced)
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s and %s both replace one group",
                                  replaced->symbol, members[i]->symbol);
            replaced = members[i];
        }
    for (size_t i = 0; i < count; i++)
        members[i]->representative = replaced ? replaced : members[0];
    return SPRQ_OK;
}

static sprq_status share_form_groups(share_job *job, sprq_error *error) {
    share_function **sorted = job->sorted;
    size_t count = 0;
    for (size_t i = 0; i < job->count; i++)
        if (job->functions[i].candidate) {
            SPRQI_TRY(share_normalise(&job->functions[i], error));
            sorted[count++] = &job->functions[i];
        }
    job->candidate_count = count;
    qsort(sorted, count, sizeof(share_function *), share_compare_candidates);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && share_compare_texts(sorted[start], sorted[end]) == 0)
            end++;
        SPRQI_TRY(share_form_group(sorted + start, end - start, error));
    }
    for (size_t i = 0; i < job->count; i++)
        if (job->functions[i].group_replacements > 0 && !job->functions[i].representative)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "cannot replace the group of %s: it is shared with no other bank",
                              job->functions[i].symbol);
    return SPRQ_OK;
}

static sprq_status share_run(share_job *job, const sprq_function *functions, sprq_blob *code,
                             sprq_blob *report, sprq_error *error) {
    if (!job->functions || !job->sorted)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(share_take_functions(job, functions, error));
    for (size_t i = 0; i < job->rule_count; i++)
        SPRQI_TRY(sprqi_error_at(error, share_apply_rule(job, &job->rules[i], error),
                                 "the rule for 0x%04X", (unsigned)job->rules[i].address));
    SPRQI_TRY(share_form_groups(job, error));
    SPRQI_TRY(sprqi_share_write_code(job, code, error));
    return job->desc.deduplicate ? sprqi_share_write_report(job, report, error) : SPRQ_OK;
}

sprq_status sprq_functions_share(const sprq_functions_desc *desc, const sprq_function *functions,
                                 size_t function_count, const sprq_function_rule *rules,
                                 size_t rule_count, sprq_blob *code, sprq_blob *report,
                                 sprq_error *error) {
    share_job job;
    SPRQI_REQUIRE(code, error);
    SPRQI_REQUIRE(report, error);
    memset(code, 0, sizeof *code);
    memset(report, 0, sizeof *report);
    SPRQI_TRY(sprqi_read_desc(&job.desc, sizeof job.desc, desc, error));
    SPRQI_TRY(
        sprqi_check_range("bank_count", job.desc.bank_count, 1, SPRQ_FUNCTIONS_MAX_BANKS, error));
    SPRQI_TRY(sprqi_check_size("functions", functions, function_count, 0, error));
    SPRQI_TRY(sprqi_check_size("rules", rules, rule_count, 0, error));
    job.rules = rules;
    job.rule_count = rule_count;
    job.count = function_count;
    job.functions = SPRQI_NEW(share_function, function_count);
    job.sorted = SPRQI_NEW(share_function *, function_count);
    sprq_status status = share_run(&job, functions, code, report, error);
    if (status != SPRQ_OK)
        sprq_blob_free(code);
    for (size_t i = 0; job.functions && i < function_count; i++)
        sprq_blob_free(&job.functions[i].normalised);
    sprqi_free(job.functions);
    sprqi_free(job.sorted);
    return status;
}

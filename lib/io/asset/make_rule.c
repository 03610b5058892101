#include "io/asset/make_rule.h"

#include "base/error.h"
#include "io/file/record.h"

#include <string.h>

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
static sprq_status put_rule(const sprq_file *outputs, size_t count, const sprqi_builder *inputs,
                            sprqi_builder *rule, sprq_error *error) {
    const char *names = (const char *)inputs->data;
    for (size_t i = 0; i < count; i++) {
        SPRQI_TRY(check_make_can_name(outputs[i].path, error));
        put_make_name(rule, outputs[i].path, true);
        sprqi_builder_append(rule, i + 1 < count ? " " : ":", 1);
    }
    for (size_t at = 0; at < inputs->size; at += strlen(names + at) + 1) {
        SPRQI_TRY(check_make_can_name(names + at, error));
        sprqi_builder_append(rule, " ", 1);
        put_make_name(rule, names + at, false);
    }
    sprqi_builder_append(rule, "\n", 1);
    for (size_t at = 0; at < inputs->size; at += strlen(names + at) + 1) {
        put_make_name(rule, names + at, true);
        sprqi_builder_append(rule, ":\n", 2);
    }
    return rule->failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

sprq_status sprqi_make_rule(const sprq_file *outputs, size_t count, sprqi_builder *rule,
                            sprq_error *error) {
    sprqi_builder inputs = {0};
    sprq_status status = sprqi_record_list(outputs, count, &inputs, error);
    if (status == SPRQ_OK)
        status = put_rule(outputs, count, &inputs, rule, error);
    sprqi_free(inputs.data);
    return status;
}

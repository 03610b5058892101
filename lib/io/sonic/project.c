#include "io/sonic/project.h"

#include "base/bytes.h"
#include "base/span.h"
#include "io/file/path.h"
#include "io/file/record.h"

#include <stdio.h>

/* Ends the text at `end`, and drops the blanks around it. */
static char *trim(char *start, char *end) {
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return start + strspn(start, " \t");
}

/* In the name of a section, a backslash escapes the next character. */
static void unescape(char *name) {
    char *to = name;
    for (; *name; name++) {
        name += name[0] == '\\' && name[1] && strchr("\\=[];", name[1]);
        *to++ = *name;
    }
    *to = '\0';
}

static sprq_status read_line(sonic_project *project, char *text, int line, sprq_error *error) {
    char *end = text + strcspn(text, ";"), *equals = memchr(text, '=', (size_t)(end - text));
    text = trim(text, end);
    end = text + strlen(text);
    sonic_setting setting = {.line = line};
    if (text == end || text[0] == '#')
        return SPRQ_OK;
    if (text[0] == '[' && end[-1] == ']') {
        setting.name = trim(text + 1, end - 1);
        unescape(setting.name);
    } else if (equals) {
        setting.value = trim(equals + 1, end);
        setting.name = trim(text, equals);
    } else {
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "line %d is neither a [level] nor a name=value",
                          line);
    }
    if (!sprqi_reserve(&project->settings, &project->capacity, project->count + 1, sizeof setting))
        return SPRQI_NO_MEMORY(error);
    project->settings[project->count++] = setting;
    return SPRQ_OK;
}

sprq_status sprqi_project_read(sonic_project *project, const char *path, sprq_error *error) {
    *project = (sonic_project){.path = path};
    SPRQI_REQUIRE(path, error);
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path, SPRQ_SONIC_LEVEL_MAX_SIZE, &project->text,
                                 error));
    if (memchr(project->text.data, 0, project->text.size))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is not text in UTF-8; if it is UTF-16, save it again", path);
    sprqi_span text = sprqi_span_of_text(sprqi_bytes(project->text.data, project->text.size));
    for (int number = 1; text.at < text.end; number++) {
        sprqi_span line = sprqi_span_take_line(&text);
        SPRQI_TRY(sprqi_error_at(
            error, read_line(project, trim((char *)line.at, (char *)line.end), number, error), "%s",
            path));
    }
    project->level = project->count;
    if (!sprqi_project_find(project, "version"))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is not a SonLVL project, as it gives no version", path);
    return SPRQ_OK;
}

void sprqi_project_free(sonic_project *project) {
    sprq_blob_free(&project->text);
    sprqi_free(project->settings);
}

sprq_status sprqi_project_choose_level(sonic_project *project, const char *name,
                                       sprq_error *error) {
    SPRQI_REQUIRE(name, error);
    int matches = 0;
    for (size_t i = 0; i < project->count; i++) {
        const sonic_setting *section = &project->settings[i];
        const char *group_end = strrchr(section->name, '\\');
        bool is_whole = !section->value && sprqi_same_name(section->name, name);
        if (is_whole || (!section->value && group_end && sprqi_same_name(group_end + 1, name))) {
            project->level = i;
            matches++;
        }
        if (is_whole)
            return SPRQ_OK;
    }
    if (matches == 1)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                      "%s has %s called \"%s\"; list its levels to see their whole names",
                      project->path, matches ? "several levels" : "no level", name);
}

static const sonic_setting *find_from(const sonic_project *project, size_t first,
                                      const char *name) {
    const sonic_setting *found = NULL;
    for (size_t i = first; i < project->count && project->settings[i].value; i++)
        found = sprqi_same_name(project->settings[i].name, name) ? &project->settings[i] : found;
    return found;
}

const sonic_setting *sprqi_project_find(const sonic_project *project, const char *name) {
    const sonic_setting *own = find_from(project, project->level + 1, name);
    return own ? own : find_from(project, 0, name);
}

static sprq_status take_numbers(const char **text, sonic_member *member, sprq_error *error) {
    for (; **text == ':'; member->number_count++) {
        const char *digits = *text + 1;
        char *end;
        long number = strtol(digits, &end, digits[0] == '0' && (digits[1] | 0x20) == 'x' ? 16 : 10);
        if (end == digits || !strchr(":|", *end) || number < 0 ||
            number > SPRQ_SONIC_LEVEL_MAX_SIZE ||
            member->number_count == SPRQI_COUNT(member->numbers))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "%s may be followed only by up to three numbers from 0 to %d",
                              member->name, SPRQ_SONIC_LEVEL_MAX_SIZE);
        member->numbers[member->number_count] = number;
        *text = end;
    }
    return SPRQ_OK;
}

sprq_status sprqi_project_take_member(const sonic_project *project, const char **list,
                                      sonic_member *member, sprq_error *error) {
    size_t length = strcspn(*list, ":|");
    sprqi_path name, path;
    *member = (sonic_member){0};
    snprintf(member->name, sizeof member->name, "%.*s", (int)length, *list);
    SPRQI_TRY(sprqi_path_format(&name, error, "%.*s", (int)length, *list));
    for (char *slash = name.text; (slash = strchr(slash, '\\'));) /* projects are made on Windows */
        *slash = '/';
    *list += length;
    SPRQI_TRY(take_numbers(list, member, error));
    *list = **list ? *list + 1 : NULL;
    SPRQI_TRY(sprqi_path_beside(project->path, name.text, &path, error));
    return sprqi_file_read_as(SPRQI_FILE_MEMBER, path.text, SPRQ_SONIC_LEVEL_MAX_SIZE,
                              &member->content, error);
}

sprq_status sprq_sonic_levels_list(const char *path, sprq_blob *names, sprq_error *error) {
    SPRQI_REQUIRE(names, error);
    sonic_project project;
    sprqi_builder text = {0};
    sprq_status status = sprqi_project_read(&project, path, error);
    for (size_t i = 0; i < project.count && status == SPRQ_OK; i++) {
        if (project.settings[i].value)
            continue;
        sprqi_make_printable(project.settings[i].name);
        sprqi_builder_printf(&text, "%s\n", project.settings[i].name);
    }
    sprqi_project_free(&project);
    return status == SPRQ_OK ? sprqi_builder_finish(&text, names, error) : status;
}

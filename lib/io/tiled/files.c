/* The files that make up a map. Each is read once, however often it is named. */
#include "base/bytes.h"
#include "base/span.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"
#include "io/tiled/reader.h"
#include "io/tiled/xml.h"
#include "sprq/io/picture.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* What tells a file from others, by whatever path it is reached. */
typedef struct file_identity {
    char text[64];
} file_identity;

static file_identity file_identify(tiled_reader *reader, const char *path, sprq_rgba variant) {
    file_identity identity = {""};
    struct stat about;
    if (TILED_FAILED(reader) || (reader->content.data && strcmp(path, "-") == 0))
        return identity;
    if (stat(path, &about) != 0)
        reader->status = sprqi_path_fail("read", path, reader->error);
    else if (reader->path && !S_ISREG(about.st_mode)) /* a map must not make us wait on a pipe */
        TILED_FAIL(reader, SPRQ_ERROR_FILE, "cannot read %s: it is not an ordinary file", path);
    else
        snprintf(identity.text, sizeof identity.text, "%jx %jx %02x%02x%02x%02x",
                 (uintmax_t)about.st_dev, (uintmax_t)about.st_ino, variant.r, variant.g, variant.b,
                 variant.a);
    return identity;
}

/* Turns a URL such as file:///my%20art/a.png into a path, and leaves any other name alone. */
static void path_from_url(sprqi_path *name) {
    static const char *const openings[] = {"file://localhost/", "file:///", "file:/"};
    for (size_t i = 0; i < SPRQI_COUNT(openings); i++) {
        if (strncasecmp(name->text, openings[i], strlen(openings[i])) != 0)
            continue;
        char *to = name->text;
        for (const char *from = to + strlen(openings[i]) - 1; *from; from++) {
            sprqi_span digits = {from + 1, from + 1 + strnlen(from + 1, 2)};
            unsigned code = 0;
            bool escaped = *from == '%' && sprqi_span_take_hex(&digits, 2, &code) == 2 && code != 0;
            *to++ = (char)(escaped ? code : (unsigned char)*from);
            from += escaped ? 2 : 0;
        }
        *to = 0;
        return;
    }
}

const char *sprqi_tiled_locate(tiled_reader *reader, const char *name) {
    sprqi_path given, path;
    if (!*name || !TILED_TRY(reader, sprqi_path_format(&given, reader->error, "%s", name)))
        return "";
    path_from_url(&given);
    if (!TILED_TRY(reader, sprqi_path_beside(reader->path, given.text, &path, reader->error)))
        return "";
    return sprqi_tiled_keep(reader, json_string_nocheck(path.text));
}

static bool file_read(tiled_reader *reader, const char *path, size_t max_size, sprq_blob *file) {
    const char *kept = sprqi_tiled_keep(reader, json_string_nocheck(path));
    if (!TILED_ADD(reader, files, SPRQ_TILED_MAX_ITEMS, kept))
        return false;
    *file = reader->content;
    reader->content = (sprq_blob){0};
    return file->data || TILED_TRY(reader, sprqi_file_read_as(SPRQI_FILE_MEMBER, path, max_size,
                                                              file, reader->error));
}

static void keys_fold(tiled_reader *reader, json_t *node);

static void key_fold(tiled_reader *reader, json_t *object, const char *key, json_t *value) {
    char small[32] = ""; /* longer than any key of Tiled's */
    for (size_t i = 0; key[i] && i + 1 < sizeof small; i++)
        small[i] = (char)(key[i] >= 'A' && key[i] <= 'Z' ? key[i] - 'A' + 'a' : key[i]);
    if (!json_is_object(value) || strcmp(small, "value") != 0) /* a class's keys are the user's */
        keys_fold(reader, value);
    if (strcmp(small, key) == 0 || strlen(key) >= sizeof small)
        return;
    if (json_object_get(object, small))
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "\"%s\" and \"%s\" are the same key", small, key);
    else if (json_object_set(object, small, value) != 0)
        TILED_NO_MEMORY(reader);
}

/* Gives each key with capitals a twin in small letters, so that it is not passed over unread. */
static void keys_fold(tiled_reader *reader, json_t *node) {
    const char *key;
    json_t *value;
    for (size_t i = 0; i < json_array_size(node); i++)
        keys_fold(reader, json_array_get(node, i));
    if (json_is_object(node))
        sprqi_tiled_update_json(reader, node);
    size_t left = json_object_size(node); /* the twins come last */
    json_object_foreach(node, key, value) {
        if (left-- == 0)
            break;
        key_fold(reader, node, key, value);
    }
}

/* The content decides, since Tiled saves either form under several endings. */
static json_t *document_load(tiled_reader *reader, const char *path) {
    sprq_blob file;
    if (!file_read(reader, path, SPRQI_JSON_MAX_SIZE, &file))
        return NULL;
    sprq_bytes text = sprqi_bytes(file.data, file.size);
    bool is_json = file.data[strspn((const char *)file.data, "\xEF\xBB\xBF \t\r\n")] == '{';
    json_t *root;
    reader->status = is_json ? sprqi_json_parse(text, &root, reader->error)
                             : sprqi_tiled_parse_xml(text, &root, reader->error);
    sprq_blob_free(&file);
    keys_fold(reader, root);
    TILED_ERROR_AT(reader, "%s", path);
    return root;
}

json_t *sprqi_tiled_open(tiled_reader *reader, const char *path, const char *type) {
    file_identity identity = file_identify(reader, path, (sprq_rgba){0});
    json_t *root = json_object_get(reader->documents, identity.text);
    if (!root) {
        root = document_load(reader, path);
        if (json_object_set_new(reader->documents, identity.text, root) != 0)
            TILED_NO_MEMORY(reader);
    }
    if (TILED_FAILED(reader))
        return NULL;
    const char *found = json_string_value(json_object_get(root, "type"));
    if (found && !sprqi_same_name(found, type))
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s is a %.40s, not a %s", path, found, type);
    return TILED_FAILED(reader) ? NULL : root;
}

/* Tiled shows the first frame of an animated picture. */
static int image_decode(tiled_reader *reader, sprq_blob file, const char *name, sprq_rgba key) {
    sprq_image image = {0};
    sprq_load_desc desc = {.struct_size = sizeof desc,
                           .has_frame = true,
                           .max_pixels =
                               (size_t)SPRQI_MAX(SPRQ_IMAGE_MAX_PIXELS - reader->pixels, 1)};
    if (TILED_TRY(reader, sprq_image_decode(sprqi_bytes(file.data, file.size), &desc, &image,
                                            reader->error)))
        sprqi_tiled_allow_pixels(reader, (uint64_t)image.width * image.height);
    else if (reader->status == SPRQ_ERROR_LIMIT && reader->pixels > 0)
        TILED_ERROR_AT(reader, "a map's images may not have more than %d pixels in all",
                       SPRQ_IMAGE_MAX_PIXELS);
    TILED_ERROR_AT(reader, "%s", name);
    sprq_blob_free(&file);
    return sprqi_tiled_add_image(reader, image, key);
}

static int image_load(tiled_reader *reader, const char *path, sprq_rgba key) {
    file_identity identity = file_identify(reader, path, key);
    const json_t *known = json_object_get(reader->image_numbers, identity.text);
    if (known)
        return (int)json_integer_value(known);
    sprq_blob file;
    if (!file_read(reader, path, 0, &file))
        return -1;
    int index = image_decode(reader, file, path, key);
    if (json_object_set_new(reader->image_numbers, identity.text, json_integer(index)) != 0)
        TILED_NO_MEMORY(reader);
    return index;
}

int sprqi_tiled_read_image(tiled_reader *reader, const json_t *owner) {
    sprq_rgba key = sprqi_tiled_colour(reader, owner, "transparentcolor", (sprq_rgba){0});
    const char *path = sprqi_tiled_locate(reader, sprqi_tiled_text(reader, owner, "image"));
    const json_t *embedded = json_object_get(owner, "imagedata");
    sprq_blob file;
    if (*path)
        return image_load(reader, path, key);
    if (embedded && sprqi_tiled_decode_base64(reader, embedded, &file))
        return image_decode(reader, file, "the embedded image", key);
    return -1;
}

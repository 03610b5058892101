#include "io/picture/kind.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/span.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct signature {
    const char *bytes; /* a question mark stands for any byte */
    size_t size;
    sprqi_picture_kind kind;
    const char *name;
} signature;

#define SIGNED(text) .bytes = (text), .size = sizeof(text) - 1
#define FOREIGN(text, format) {SIGNED(text), .kind = SPRQI_PICTURE_FOREIGN, .name = (format)}

static const signature signatures[] = {
    {SIGNED("\x89PNG"), .kind = SPRQI_PICTURE_PNG},
    {SIGNED("GIF87a"), .kind = SPRQI_PICTURE_GIF},
    {SIGNED("GIF89a"), .kind = SPRQI_PICTURE_GIF},
    {SIGNED("BM??????????\0\0?\0\0\0"), .kind = SPRQI_PICTURE_BMP},
    {SIGNED("????\xE0\xA5??????\x08\0?\0\0\0"), .kind = SPRQI_PICTURE_ASEPRITE},
    {SIGNED("????\xE0\xA5??????\x10\0?\0\0\0"), .kind = SPRQI_PICTURE_ASEPRITE},
    {SIGNED("????\xE0\xA5??????\x20\0?\0\0\0"), .kind = SPRQI_PICTURE_ASEPRITE},
    {SIGNED("\xFF\xFE<\0?\0?\0"), .kind = SPRQI_PICTURE_TILED}, /* XML in UTF-16 */
    {SIGNED("\xFE\xFF\0<\0?\0?"), .kind = SPRQI_PICTURE_TILED},
    FOREIGN("\xFF\xD8\xFF\xE0", "JPEG"),
    FOREIGN("\xFF\xD8\xFF\xE1", "JPEG"),
    FOREIGN("\xFF\xD8\xFF\xE2", "JPEG"),
    FOREIGN("\xFF\xD8\xFF\xEE", "JPEG"),
    FOREIGN("\xFF\xD8\xFF\xDB", "JPEG"),
    FOREIGN("\0\0\0\x0CJXL ", "JPEG XL"),
    FOREIGN("RIFF????WEBP", "WebP"),
    FOREIGN("II*\0", "TIFF"),
    FOREIGN("MM\0*", "TIFF"),
    FOREIGN("????ftypavif", "AVIF"),
    FOREIGN("????ftypheic", "HEIC"),
    FOREIGN("8BPS\0", "Photoshop"),
    FOREIGN("gimp xcf ", "GIMP XCF"),
    FOREIGN("FORM????ILBM", "IFF ILBM"),
    FOREIGN("\x0A\x05\x01?\0\0\0\0", "PCX"),
    FOREIGN("qoif", "QOI"),
};

static const signature *find_signature(sprq_bytes file) {
    const char *start = file.data;
    for (const signature *row = signatures; row < signatures + SPRQI_COUNT(signatures); row++) {
        size_t same = 0;
        while (same < SPRQI_MIN(row->size, file.size) &&
               (row->bytes[same] == '?' || row->bytes[same] == start[same]))
            same++;
        if (same == row->size)
            return row;
    }
    return NULL;
}

static sprqi_span trimmed_text(sprq_bytes file) {
    sprqi_span text = sprqi_span_of_text(file);
    while (text.at < text.end && *text.at && strchr(" \t\r\n", *text.at))
        text.at++;
    return text;
}

/* Every map states its tilewidth, and no other JSON of ours does. */
static bool is_tiled_text(sprq_bytes file) {
    char word[] = "tilewidth";
    sprqi_span text = trimmed_text(file);
    if (text.at == text.end || (*text.at != '<' && *text.at != '{'))
        return false;
    if (text.end - text.at >= 4 && memcmp(text.at, "<map", 4) == 0)
        return true;
    for (; (size_t)(text.end - text.at) >= sizeof word; text.at++)
        if ((*text.at == 't' || *text.at == 'T') &&
            sprqi_same_name(memcpy(word, text.at, sizeof word - 1), "tilewidth"))
            return true;
    return false;
}

/* Every frame of an exported sheet has this key. */
static bool is_sheet_text(sprq_bytes file) {
    static const char key[] = "\"spriteSourceSize\"";
    sprqi_span text = trimmed_text(file);
    if (text.at == text.end || *text.at != '{')
        return false;
    for (; (size_t)(text.end - text.at) >= sizeof key; text.at++)
        if (memcmp(text.at, key, sizeof key - 1) == 0)
            return true;
    return false;
}

sprqi_picture_kind sprqi_picture_kind_of(sprq_bytes file) {
    const signature *found = find_signature(file);
    if (found)
        return found->kind;
    if (is_tiled_text(file))
        return SPRQI_PICTURE_TILED;
    return is_sheet_text(file) ? SPRQI_PICTURE_ASEPRITE_JSON : SPRQI_NO_PICTURE;
}

sprq_status sprqi_picture_kind_at(const char *path, sprqi_picture_kind *kind, sprq_error *error) {
    struct stat about;
    *kind = SPRQI_NO_PICTURE;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return SPRQ_OK;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return sprqi_path_fail("read", path, error);
    char opening[32];
    ssize_t size = read(descriptor, opening, sizeof opening);
    close(descriptor);
    *kind = sprqi_picture_kind_of(sprqi_bytes(opening, (size_t)SPRQI_MAX(size, 0)));
    if (*kind != SPRQI_NO_PICTURE)
        return SPRQ_OK;
    sprq_blob text;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_UPKEEP, path, SPRQI_JSON_MAX_SIZE, &text, error));
    *kind = sprqi_picture_kind_of(sprqi_bytes(text.data, text.size));
    sprq_blob_free(&text);
    return SPRQ_OK;
}

const char *sprqi_foreign_picture_name(sprq_bytes file) {
    const signature *found = find_signature(file);
    return found ? found->name : NULL;
}

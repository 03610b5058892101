/* Noticing edits to the files that cannot be put back. */
#include "io/course/course.h"
#include "sprq/io/picture.h"

#include <zlib.h>

static int add_to_crc(const char *bytes, size_t size, void *crc) {
    *(uint32_t *)crc = (uint32_t)crc32_z(*(uint32_t *)crc, (const Bytef *)bytes, size);
    return 0;
}

sprq_status sprqi_course_fingerprint(const char *name, sprq_bytes content, uint32_t *fingerprint,
                                     sprq_error *error) {
    *fingerprint = 0;
    if (sprqi_ends_with(name, ".png")) {
        sprq_image image;
        sprq_load_desc desc = {.struct_size = sizeof desc, .true_colour = true};
        SPRQI_TRY(sprq_image_decode(content, &desc, &image, error));
        add_to_crc(image.pixels.data, image.pixels.size, fingerprint);
        sprq_image_free(&image);
    } else if (sprqi_ends_with(name, ".bin")) {
        add_to_crc(content.data, content.size, fingerprint);
    } else {
        json_t *root;
        SPRQI_TRY(sprqi_json_parse(content, &root, error));
        int failed = json_dump_callback(root, add_to_crc, fingerprint,
                                        JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
        json_decref(root);
        return failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
    }
    return SPRQ_OK;
}

/* PNG and palette files. */
#include "base/bytes.h"
#include "fuzz/target.h"

#include <zlib.h>

/* Mends each chunk's CRC, which would stop nearly every changed file at the door. Says whether the
 * picture is small enough. */
static bool mend_png(sprq_buffer file) {
    uint8_t *data = file.data;
    if (file.size < 24 || memcmp(data, "\x89PNG", 4) != 0)
        return true;
    for (size_t at = 8, size; at + 12 <= file.size; at += size + 12) {
        size = sprqi_load_be32(data + at);
        if (size > file.size - at - 12)
            break;
        sprqi_store_be32(data + at + 8 + size, (uint32_t)crc32_z(0, data + at + 4, size + 4));
    }
    uint64_t pixels = (uint64_t)sprqi_load_be32(data + 16) * sprqi_load_be32(data + 20);
    return pixels <= MOST_PIXELS || pixels > SPRQ_IMAGE_MAX_PIXELS;
}

static void read_png(trial *t, sprq_bytes file, sprq_png_mode mode) {
    sprq_image image;
    sprq_blob png;
    if (!ok(t, sprq_png_decode(file, mode, &image, &t->error)))
        return;
    if (ok(t, sprq_png_encode(&image, &png, &t->error)))
        keep_blob(t, &png);
    keep_image(t, &image);
}

static void read_sheet(trial *t, sprq_bytes file) {
    sprq_image image;
    sprq_blob palette;
    put_file(t, "sheet", file);
    if (!ok(t, sprq_png_load_sheet(path_of(t, "sheet").text, &image, &palette, &t->error)))
        return;
    keep_blob(t, &palette);
    ok(t, sprq_png_save_sheet(path_of(t, "copy").text, &image, &t->error));
    keep_image(t, &image);
}

static void read_palette(trial *t, sprq_bytes file, unsigned format, unsigned options) {
    sprq_palette_desc desc = {sizeof desc, format % SPRQ_PALETTE_FORMAT_COUNT,
                              .colour_format = options / 8 % SPRQ_COLOUR_FORMAT_COUNT};
    sprq_blob colours, content;
    if (!ok(t, sprq_palette_decode(&desc, file, &colours, &t->error)))
        return;
    desc.format = options % SPRQ_PALETTE_FORMAT_COUNT;
    if (ok(t, sprq_palette_encode(&desc, BYTES(colours), &content, &t->error)))
        keep_blob(t, &content);
    keep_blob(t, &colours);
}

void fuzz_pictures(trial *t) {
    unsigned kind = take_byte(t), options = take_byte(t);
    sprq_buffer file = take_rest(t);
    bool small = mend_png(file);
    if (small && kind < SPRQ_PALETTE_FORMAT_COUNT)
        read_palette(t, BYTES(file), kind, options);
    else if (small && options % 4 == 3)
        read_sheet(t, BYTES(file));
    else if (small)
        read_png(t, BYTES(file), options % 4);
    free(file.data);
}

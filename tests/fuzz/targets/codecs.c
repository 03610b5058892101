/* Streams with a signature, textures, tiles and maps. */
#include "fuzz/target.h"

static void decompress(trial *t, sprq_bytes data) {
    sprq_lz_stream streams[4], measured;
    size_t count, size;
    sprq_blob output;
    ok(t, sprq_lz_find(data, streams, SPRQI_COUNT(streams), &count, &t->error));
    bool whole = ok(t, sprq_lz_measure(data, &measured, &t->error));
    if (!ok(t, sprq_lz_decoded_size(data, &size, &t->error)) || size > MOST_BYTES)
        return;
    sprq_buffer room = spare(size);
    REQUIRE(ok(t, sprq_lz_decompress_into(data, room, &t->error)) == whole);
    free(room.data);
    if (ok(t, sprq_lz_decompress(data, &output, &t->error)))
        keep_blob(t, &output);
}

static void decode_texture(trial *t, sprq_bytes data, unsigned options, int width, int height) {
    sprq_texture_desc desc = {.struct_size = sizeof desc,
                              .format = options & 15,
                              .width = width,
                              .height = height,
                              .tlut_format = options & 16 ? SPRQ_TEXTURE_IA16 : SPRQ_TEXTURE_RGBA16,
                              .mirror_x = options & 32,
                              .mirror_y = options & 64,
                              .hardware = options & 128,
                              .indexed = options & 256};
    sprq_bytes tlut = {data.data, SPRQI_MIN(data.size, 512)};
    sprq_image image;
    sprq_blob texels, colours;
    if (!ok(t, sprq_texture_decode(&desc, data, tlut, &image, &t->error)))
        return;
    if (ok(t, sprq_texture_encode(&desc, &image, &texels, &colours, &t->error))) {
        keep_blob(t, &texels);
        keep_blob(t, &colours);
    }
    if ((desc.format == SPRQ_TEXTURE_CI4 || desc.format == SPRQ_TEXTURE_CI8) &&
        ok(t, sprq_texture_encode_for_tlut(&desc, &image, tlut, &texels, &t->error)))
        keep_blob(t, &texels);
    keep_image(t, &image);
}

static void decode_tiles(trial *t, sprq_buffer data, unsigned options, int width, int height) {
    sprq_tiles_desc desc = {.struct_size = sizeof desc,
                            .format = options & 15,
                            .block_width = width % 16,
                            .block_height = height % 16,
                            .column_order = options & 16,
                            .columns = (int)(options >> 8) % 32};
    sprq_image picture;
    sprq_blob tiles;
    size_t changed;
    if (!ok(t, sprq_tiles_to_image(&desc, BYTES(data), &picture, &t->error)))
        return;
    if (ok(t, sprq_tiles_from_image(&desc, &picture, &tiles, &t->error)))
        keep_blob(t, &tiles);
    if (ok(t, sprq_tiles_patch(&desc, &picture, data, &changed, &t->error)))
        REQUIRE(changed == 0);
    keep_image(t, &picture);
}

static void unpack_map(trial *t, sprq_bytes data, sprq_map_format format, int width, int height) {
    size_t count = (size_t)width * height;
    sprq_buffer entries = spare(count * sizeof(sprq_map_entry));
    sprq_buffer map = spare(sprq_map_size(format, count));
    sprq_buffer attributes = spare(sprq_map_attributes_size(format, count, width));
    sprq_bytes stored_map = {data.data, SPRQI_MIN(data.size, map.size)};
    sprq_bytes stored_attributes = {data.data, SPRQI_MIN(data.size, attributes.size)};
    if (ok(t, sprq_map_unpack(format, stored_map, stored_attributes, width, entries.data, count,
                              &t->error)) &&
        ok(t, sprq_map_pack(format, entries.data, count, width, map, attributes, &t->error)))
        keep(t, map.data, map.size);
    free(entries.data), free(map.data), free(attributes.data);
}

void fuzz_codecs(trial *t) {
    unsigned kind = take_byte(t), options = take_word(t);
    int width = (int)take_byte(t), height = (int)take_byte(t);
    sprq_buffer data = take_rest(t);
    if (kind == 1)
        decode_texture(t, BYTES(data), options, width, height);
    else if (kind == 2)
        decode_tiles(t, data, options, width, height);
    else if (kind == 4)
        unpack_map(t, BYTES(data), options & 15, width, height);
    else
        decompress(t, BYTES(data));
    free(data.data);
}

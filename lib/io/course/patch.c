/* Putting edits in the ROM, and finding room for what has grown. */
#include "io/course/course.h"
#include "sprq/lz.h"

enum {
    BLOCK_ALIGNMENT = 16,
    ROM_STEP = 1 << 20,    /* a ROM grows by whole mebibytes */
    PADDING_GUARD = 0x1000 /* padding that is left alone, in case real data ends like it */
};

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static sprq_status pad(sprqi_builder *builder, size_t size, uint8_t byte, sprq_error *error) {
    size_t more = size - SPRQI_MIN(size, builder->size);
    uint8_t *room = sprqi_builder_extend(builder, more);
    if (!room)
        return SPRQI_NO_MEMORY(error);
    memset(room, byte, more);
    return SPRQ_OK;
}

static size_t size_before_padding(const sprqi_builder *rom) {
    uint8_t padding[256];
    memset(padding, 0xFF, sizeof padding);
    size_t size = rom->size;
    while (size >= sizeof padding &&
           memcmp(rom->data + size - sizeof padding, padding, sizeof padding) == 0)
        size -= sizeof padding;
    while (size > 0 && rom->data[size - 1] == 0xFF)
        size--;
    return size;
}

/* Copies `content` into the FF bytes that pad the ROM's end, or past them, and gives its offset. */
static sprq_status place(course_patch *patch, sprq_bytes content, size_t *offset,
                         sprq_error *error) {
    sprqi_builder *rom = &patch->game->rom;
    if (patch->free == 0)
        patch->free = SPRQI_MAX(SPRQI_MIN(size_before_padding(rom) + PADDING_GUARD, rom->size),
                                GAME_TEXTURES);
    *offset = round_up(patch->free, BLOCK_ALIGNMENT);
    patch->free = *offset + round_up(content.size, BLOCK_ALIGNMENT);
    if (patch->free > rom->size)
        SPRQI_TRY(pad(rom, round_up(patch->free, ROM_STEP), 0xFF, error));
    memcpy(rom->data + *offset, content.data, content.size);
    return SPRQ_OK;
}

/* Uses the optimal parse only if the usual one would not fit in `room`. */
static sprq_status compress(sprq_bytes content, size_t room, sprq_blob *stream, sprq_error *error) {
    sprq_lz_desc desc = {.struct_size = sizeof desc, .format = SPRQ_LZ_MIO0};
    SPRQI_TRY(sprq_lz_compress(&desc, content, stream, error));
    if (stream->size <= room)
        return SPRQ_OK;
    sprq_blob_free(stream);
    desc.optimal = true;
    return sprq_lz_compress(&desc, content, stream, error);
}

static sprq_status place_texture(course_patch *patch, const sprq_blob *stream, uint32_t *pointer,
                                 sprq_error *error) {
    size_t offset;
    SPRQI_TRY(place(patch, sprqi_bytes(stream->data, stream->size), &offset, error));
    *pointer = address_in(SEGMENT_ROM, offset - GAME_TEXTURES);
    if (offset - GAME_TEXTURES != offset_of(*pointer))
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the ROM's free space, at 0x%zX, is beyond a texture pointer's reach",
                          offset);
    return SPRQ_OK;
}

/* Courses share listed textures, so an edited one always gets a place of its own. */
static sprq_status store_listed_texture(course_patch *patch, const course_texture *texture,
                                        sprq_bytes texels, sprq_blob *stream, sprq_error *error) {
    uint32_t pointer;
    SPRQI_TRY(compress(texels, SIZE_MAX, stream, error));
    SPRQI_TRY(place_texture(patch, stream, &pointer, error));
    uint8_t *listed = game_texture_row(patch->game, (size_t)texture->row);
    sprqi_store_be32(listed, pointer);
    sprqi_store_be32(listed + 4, (uint32_t)stream->size);
    patch->tables_changed = true;
    return SPRQ_OK;
}

static sprq_status store_loaded_texture(course_patch *patch, const course_texture *texture,
                                        sprq_bytes texels, sprq_blob *stream, sprq_error *error) {
    const sprqi_builder *rom = &patch->game->rom;
    sprq_lz_stream old;
    SPRQI_TRY(sprq_lz_measure(sprqi_bytes(rom->data + texture->stream, rom->size - texture->stream),
                              &old, error));
    SPRQI_TRY(compress(texels, old.size, stream, error));
    if (stream->size <= old.size) {
        memcpy(rom->data + texture->stream, stream->data, stream->size);
        return SPRQ_OK;
    }
    uint8_t header[MOVED_TEXTURE_HEADER];
    uint32_t pointer;
    size_t offset;
    moved_texture_header(texture->first_pointer, header);
    SPRQI_TRY(place(patch, SPRQ_BYTES(header), &offset, error));
    SPRQI_TRY(place_texture(patch, stream, &pointer, error));
    return sprqi_site_repoint_texture(patch->game,
                                      address_in(SEGMENT_ROM, texture->stream - GAME_TEXTURES),
                                      pointer, stream->size, error);
}

sprq_status sprqi_patch_texture(course_patch *patch, const course_texture *texture,
                                sprq_bytes texels, sprq_error *error) {
    patch->changed = true;
    if (texture->row < 0 && !texture->stream) {
        memcpy(patch->game->segments[SEGMENT_DATA].data + offset_of(texture->shape.address),
               texels.data, texels.size);
        patch->data_changed = true;
        return SPRQ_OK;
    }
    sprq_blob stream = {0};
    sprq_status status = texture->stream
                             ? store_loaded_texture(patch, texture, texels, &stream, error)
                             : store_listed_texture(patch, texture, texels, &stream, error);
    sprq_blob_free(&stream);
    return status;
}

/* A list that has grown goes to the end of segment 6, so that nothing else there moves. */
sprq_status sprqi_patch_list(course_patch *patch, const course_list *list, sprq_bytes records,
                             sprq_error *error) {
    course_game *game = patch->game;
    sprqi_builder *segment = &game->segments[segment_of(list->address)];
    size_t offset = offset_of(list->address), old_size = list->count * list->record_size;
    size_t old_end = offset + old_size;
    size_t end_mark_size = list->profile->kind == LIST_SECTIONS ? 0 : list->record_size;
    if (records.size > old_size) {
        offset = round_up(segment->size, 8);
        SPRQI_TRY(sprqi_site_skip_used(game, &offset, error));
        SPRQI_TRY(pad(segment, round_up(offset + records.size + end_mark_size, 8), 0, error));
        SPRQI_TRY(sprqi_site_repoint(game, list->profile, address_in(SEGMENT_DATA, offset), error));
    }
    memmove(segment->data + offset + records.size, segment->data + old_end, end_mark_size);
    memcpy(segment->data + offset, records.data, records.size);
    patch->changed = true;
    *(segment_of(list->address) == SEGMENT_DATA ? &patch->data_changed : &patch->tables_changed) =
        true;
    return SPRQ_OK;
}

/* The bytes that a block may take where it is: none if another course has the same one. */
static size_t block_room(const course_game *game, int field) {
    for (int other = 0; other < SPRQ_COURSE_COUNT; other++)
        if (other != game->number &&
            sprqi_load_be32(game_entry(game, other, field)) == game_field(game, field))
            return 0;
    return game_field(game, field + 4) - game_field(game, field);
}

static sprq_status store_block(course_patch *patch, int field, sprq_bytes content,
                               sprq_error *error) {
    course_game *game = patch->game;
    size_t start = game_field(game, field);
    if (content.size <= block_room(game, field)) {
        memcpy(game->rom.data + start, content.data, content.size);
        return SPRQ_OK;
    }
    SPRQI_TRY(place(patch, content, &start, error));
    sprqi_store_be32(game_entry(game, game->number, field), (uint32_t)start);
    sprqi_store_be32(game_entry(game, game->number, field + 4), (uint32_t)patch->free);
    return SPRQ_OK;
}

sprq_status sprqi_patch_finish(course_patch *patch, sprq_blob *rom, sprq_error *error) {
    enum { GAME_CHIP = 6102 };
    course_game *game = patch->game;
    const sprqi_builder *data = &game->segments[SEGMENT_DATA];
    const sprqi_builder *tables = &game->segments[SEGMENT_TABLES];
    if (patch->data_changed) {
        sprq_blob stream;
        SPRQI_TRY(compress(sprqi_bytes(data->data, data->size), block_room(game, ENTRY_DATA),
                           &stream, error));
        sprq_status status =
            store_block(patch, ENTRY_DATA, sprqi_bytes(stream.data, stream.size), error);
        sprq_blob_free(&stream);
        SPRQI_TRY(status);
    }
    if (patch->tables_changed)
        SPRQI_TRY(store_block(patch, ENTRY_TABLES, sprqi_bytes(tables->data, tables->size), error));
    sprq_buffer image = {game->rom.data, game->rom.size};
    if (patch->changed)
        SPRQI_TRY(
            sprq_rom_fix_checksum(image, game->info.chip ? game->info.chip : GAME_CHIP, error));
    SPRQI_TRY(sprq_rom_reorder(image, game->info.order, error));
    return sprqi_builder_finish(&game->rom, rom, error);
}

#include "n64/segments.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

sprq_status sprq_segments_create(sprq_segments **segments, sprq_error *error) {
    SPRQI_REQUIRE(segments, error);
    *segments = SPRQI_NEW(sprq_segments, 1);
    return *segments ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

void sprq_segments_destroy(sprq_segments *segments) {
    for (int number = 0; segments && number < SEGMENTS_COUNT; number++)
        sprq_blob_free(&segments->contents[number]);
    sprqi_free(segments);
}

sprq_status sprq_segments_set(sprq_segments *segments, int number, sprq_bytes content,
                              sprq_error *error) {
    SPRQI_REQUIRE(segments, error);
    SPRQI_TRY(sprqi_check_range("the segment", number, 0, SEGMENTS_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_size("the content", content.data, content.size, 0, error));
    if (content.size > SEGMENTS_MAX_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "segment %X has %zu bytes, past the limit of %d",
                          (unsigned)number, content.size, SEGMENTS_MAX_SIZE);
    sprqi_builder builder = {0};
    sprq_blob copy;
    sprqi_builder_append(&builder, content.data, content.size);
    SPRQI_TRY(sprqi_builder_finish(&builder, &copy, error));
    sprq_blob_free(&segments->contents[number]);
    segments->contents[number] = copy;
    return SPRQ_OK;
}

sprq_status sprqi_segments_find(const sprq_segments *segments, uint32_t address, size_t size,
                                const uint8_t **bytes, sprq_error *error) {
    unsigned number = address / SEGMENTS_MAX_SIZE;
    size_t offset = address % SEGMENTS_MAX_SIZE;
    if (number >= SEGMENTS_COUNT || !segments->contents[number].data)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "address 0x%08X is in no loaded segment",
                          (unsigned)address);
    const sprq_blob *content = &segments->contents[number];
    if (offset > content->size || size > content->size - offset)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%zu bytes at 0x%08X pass the end of segment %X, at offset 0x%zX", size,
                          (unsigned)address, number, content->size);
    *bytes = content->data + offset;
    return SPRQ_OK;
}

sprq_status sprq_segments_read(const sprq_segments *segments, uint32_t address, sprq_buffer output,
                               sprq_error *error) {
    const uint8_t *bytes;
    SPRQI_REQUIRE(segments, error);
    SPRQI_REQUIRE(output.data, error);
    SPRQI_TRY(sprqi_segments_find(segments, address, output.size, &bytes, error));
    memcpy(output.data, bytes, output.size);
    return SPRQ_OK;
}

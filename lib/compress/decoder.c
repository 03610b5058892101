#include "compress/decoder.h"

sprq_status sprqi_decompression_reserve(sprqi_decompression *job, size_t size) {
    sprqi_builder *output = &job->output;
    if (size > job->max_size)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_LIMIT,
                          "the header at offset 0 gives %zu bytes, past the limit of %zu", size,
                          job->max_size);
    if (!sprqi_reserve(&output->data, &output->capacity, size + LZ_SPARE, 1))
        return SPRQI_NO_MEMORY(job->error);
    job->room = SPRQI_MIN(output->capacity - LZ_SPARE, job->max_size);
    return SPRQ_OK;
}

void sprqi_decompression_report(const sprqi_decompression *job, size_t read, size_t offset,
                                const char *fault) {
    const char *name = sprq_lz_format_name(job->format);
    if (read > job->stream.size)
        sprqi_error_set(job->error, SPRQ_ERROR_DATA,
                        "the %s stream ends at offset 0x%zX, before it is complete", name,
                        job->stream.size);
    else
        sprqi_error_set(job->error, SPRQ_ERROR_DATA, "at offset 0x%zX the %s stream %s", offset,
                        name, fault);
}

sprq_status sprqi_decompression_grow(sprqi_decompression *job, size_t read, size_t size) {
    if (read > job->stream.size) {
        sprqi_decompression_report(job, read, read, "");
        return SPRQ_ERROR_DATA;
    }
    if (size > job->max_size)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_LIMIT,
                          "by offset 0x%zX the %s stream decodes past the limit of %zu bytes", read,
                          sprq_lz_format_name(job->format), job->max_size);
    /* Most streams decode to under four times their size, but a whole ROM may follow this one. */
    size_t likely = 4 * SPRQI_MIN(job->stream.size, (size_t)16384);
    return sprqi_decompression_reserve(job, SPRQI_MAX(size, SPRQI_MIN(likely, job->max_size)));
}

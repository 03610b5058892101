/* The table of compression formats, and the calls that go through it. */
#include "compress/formats.h"

#include "base/names.h"
#include "base/progress.h"
#include "base/tier.h"

typedef struct compression_format {
    const char *name;
    sprq_status (*decode)(sprqi_decoding *job);
} compression_format;

/* In the order of sprq_lz_format. */
static const compression_format compression_formats[SPRQ_LZ_FORMAT_COUNT] = {
    {.name = "mio0", .decode = sprqi_n64_decode},
    {.name = "yay0", .decode = sprqi_n64_decode},
    {.name = "yaz0", .decode = sprqi_n64_decode},
    {.name = "nemesis", .decode = sprqi_nemesis_decode},
    {.name = "kosinski", .decode = sprqi_kosinski_decode},
    {.name = "kosinski-m", .decode = sprqi_kosinski_m_decode},
    {.name = "enigma", .decode = sprqi_enigma_decode},
    {.name = "gba-lz77", .decode = sprqi_gba_lz77_decode},
    {.name = "gba-rle", .decode = sprqi_gba_rle_decode},
    {.name = "gba-huffman", .decode = sprqi_gba_huffman_decode},
    {.name = "zx0", .decode = sprqi_zx0_decode},
    {.name = "zx0-classic", .decode = sprqi_zx0_decode},
    {.name = "aplib", .decode = sprqi_aplib_decode},
    {.name = "lz4w", .decode = sprqi_lz4w_decode},
    {.name = "neslib-rle", .decode = sprqi_neslib_rle_decode},
    {.name = "gbdk", .decode = sprqi_gbdk_decode},
};

SPRQI_DEFINE_NAMES(sprq_lz_format, format, compression_formats, "compression format")

static sprq_status compression_read_desc(sprq_lz_desc *copy, const sprq_lz_desc *desc,
                                         sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(copy, sizeof *copy, desc, error));
    SPRQI_TRY(sprqi_check_range("the format", copy->format, 0, SPRQ_LZ_FORMAT_COUNT - 1, error));
    if (copy->max_size == 0)
        copy->max_size = copy->format <= SPRQ_LZ_YAZ0 ? SPRQ_LZ_MAX_SIZE : SPRQ_LZ_CONSOLE_MAX_SIZE;
    copy->max_size = SPRQI_MIN(copy->max_size, (size_t)SPRQ_LZ_MAX_SIZE);
    return SPRQ_OK;
}

sprq_status sprq_lz_decode(const sprq_lz_desc *desc, sprq_bytes stream, sprq_blob *output,
                           size_t *bytes_read, sprq_error *error) {
    sprq_lz_desc how;
    SPRQI_REQUIRE(output, error);
    memset(output, 0, sizeof *output);
    SPRQI_TRY(compression_read_desc(&how, desc, error));
    SPRQI_TRY(sprqi_check_size("the stream", stream.data, stream.size, 0, error));
    sprqi_decoding job = {
        .format = how.format, .stream = stream, .max_size = how.max_size, .error = error};
    sprq_status status = compression_formats[how.format].decode(&job);
    if (status != SPRQ_OK) {
        sprqi_free(job.output.data);
        return status;
    }
    if (bytes_read)
        *bytes_read = job.bytes_read;
    return sprqi_builder_finish(&job.output, output, error);
}

sprq_status sprq_lz_compress(const sprq_lz_desc *desc, sprq_bytes input, sprq_blob *stream,
                             sprq_error *error) {
    sprq_lz_desc how;
    SPRQI_REQUIRE(stream, error);
    memset(stream, 0, sizeof *stream);
    SPRQI_TRY(compression_read_desc(&how, desc, error));
    SPRQI_TRY(sprqi_tier_resolve(&how.tier, error));
    SPRQI_TRY(sprqi_check_size("the input", input.data, input.size, 0, error));
    if (input.size > SPRQ_LZ_MAX_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the input has %zu bytes, past the limit of %d",
                          input.size, SPRQ_LZ_MAX_SIZE);
    sprqi_progress progress = sprqi_progress_begin(how.progress, how.user);
    sprqi_progress_step(&progress, 0, 1);
    SPRQI_TRY(sprqi_progress_status(&progress, error));
    if (how.format > SPRQ_LZ_YAZ0)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "%s can only be decoded",
                          sprq_lz_format_name(how.format));
    return sprqi_n64_encode(&how, input, stream, error);
}

/* The table of compression formats, and the calls that go through it. */
#include "compress/formats.h"

#include "base/names.h"
#include "base/tier.h"
#include "compress/nemesis.h"
#include "compress/parse.h"

typedef struct compression_format {
    const char *name;
    sprq_status (*decode)(sprqi_decompression *job);
    sprq_status (*encode)(sprqi_compression *job);
    /* The sizes of input that it can hold, where it has rules of its own. */
    bool needs_input;
    int largest, multiple;
} compression_format;

/* In the order of sprq_lz_format. */
static const compression_format compression_formats[SPRQ_LZ_FORMAT_COUNT] = {
    {.name = "mio0", .decode = sprqi_n64_decode, .encode = sprqi_n64_encode},
    {.name = "yay0", .decode = sprqi_n64_decode, .encode = sprqi_n64_encode},
    {.name = "yaz0", .decode = sprqi_n64_decode, .encode = sprqi_n64_encode},
    {.name = "nemesis",
     .decode = sprqi_nemesis_decode,
     .encode = sprqi_nemesis_encode,
     .needs_input = true,
     .largest = NEMESIS_MOST_TILES * NEMESIS_TILE_SIZE,
     .multiple = NEMESIS_TILE_SIZE},
    {.name = "kosinski", .decode = sprqi_kosinski_decode, .encode = sprqi_kosinski_encode},
    {.name = "kosinski-m",
     .decode = sprqi_kosinski_m_decode,
     .encode = sprqi_kosinski_m_encode,
     .needs_input = true,
     .largest = 0xFFFE,
     .multiple = 2},
    {.name = "enigma", .decode = sprqi_enigma_decode, .encode = sprqi_enigma_encode, .multiple = 2},
    {.name = "gba-lz77", .decode = sprqi_gba_lz77_decode, .encode = sprqi_gba_lz77_encode},
    {.name = "gba-rle", .decode = sprqi_gba_rle_decode, .encode = sprqi_gba_rle_encode},
    {.name = "gba-huffman",
     .decode = sprqi_gba_huffman_decode,
     .encode = sprqi_gba_huffman_encode,
     .multiple = 4},
    {.name = "zx0", .decode = sprqi_zx0_decode, .encode = sprqi_zx0_encode, .needs_input = true},
    {.name = "zx0-classic",
     .decode = sprqi_zx0_decode,
     .encode = sprqi_zx0_encode,
     .needs_input = true},
    {.name = "aplib",
     .decode = sprqi_aplib_decode,
     .encode = sprqi_aplib_encode,
     .needs_input = true},
    {.name = "lz4w", .decode = sprqi_lz4w_decode, .encode = sprqi_lz4w_encode},
    {.name = "neslib-rle", .decode = sprqi_neslib_rle_decode, .encode = sprqi_neslib_rle_encode},
    {.name = "gbdk", .decode = sprqi_gbdk_decode, .encode = sprqi_gbdk_encode},
};

SPRQI_DEFINE_NAMES(sprq_lz_format, format, compression_formats, "compression format")

static size_t compression_max_size(sprq_lz_format format) {
    return format <= SPRQ_LZ_YAZ0 ? SPRQ_LZ_MAX_SIZE : SPRQ_LZ_CONSOLE_MAX_SIZE;
}

static sprq_status compression_read_desc(sprq_lz_desc *copy, const sprq_lz_desc *desc,
                                         sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(copy, sizeof *copy, desc, error));
    SPRQI_TRY(sprqi_check_range("the format", copy->format, 0, SPRQ_LZ_FORMAT_COUNT - 1, error));
    if (copy->max_size == 0)
        copy->max_size = compression_max_size(copy->format);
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
    sprqi_decompression job = {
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

static sprq_status compression_check_size(sprq_lz_format format, size_t size, sprq_error *error) {
    const compression_format *rules = &compression_formats[format];
    size_t largest = rules->largest ? (size_t)rules->largest : compression_max_size(format);
    if (size > largest)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the input has %zu bytes, past the limit of %zu for %s", size, largest,
                          rules->name);
    if (size == 0 && rules->needs_input)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s cannot hold empty input", rules->name);
    if (rules->multiple && size % (size_t)rules->multiple != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s needs a multiple of %d bytes, and the input has %zu", rules->name,
                          rules->multiple, size);
    return SPRQ_OK;
}

sprq_status sprq_lz_compress(const sprq_lz_desc *desc, sprq_bytes input, sprq_blob *stream,
                             sprq_error *error) {
    enum { NARROWEST_WINDOW = 16 };
    sprqi_compression job;
    memset(&job, 0, sizeof job);
    SPRQI_REQUIRE(stream, error);
    memset(stream, 0, sizeof *stream);
    SPRQI_TRY(compression_read_desc(&job.desc, desc, error));
    SPRQI_TRY(sprqi_tier_resolve(&job.desc.tier, error));
    int window = job.desc.window ? job.desc.window : (int)LZ_WIDEST_WINDOW;
    SPRQI_TRY(sprqi_check_range("the window", window, NARROWEST_WINDOW, SPRQ_LZ_MAX_SIZE, error));
    SPRQI_TRY(sprqi_check_size("the input", input.data, input.size, 0, error));
    SPRQI_TRY(compression_check_size(job.desc.format, input.size, error));
    job.desc.window = window / 4 * 4; /* the match finder indexes four positions at a time */
    job.input = (const uint8_t *)(input.size > 0 ? input.data : "");
    job.size = input.size;
    job.progress = sprqi_progress_begin(job.desc.progress, job.desc.user);
    job.error = error;

    sprq_status status = sprqi_progress_step(&job.progress, 0, 1)
                             ? compression_formats[job.desc.format].encode(&job)
                             : sprqi_progress_status(&job.progress, error);
    sprqi_free(job.scratch.data);
    sprqi_free(job.items);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&job.stream, stream, error);
    sprqi_free(job.stream.data);
    return status;
}

#include "codec/texels.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"

enum { TEXTURE_RUN = 256, TLUT_SLOTS = 1024 };

/* A TLUT, with a hash table from each word to its first index. */
typedef struct texture_tlut {
    uint8_t words[256 * 2];
    unsigned count, capacity;
    bool fixed, keeps_indices;
    uint16_t slots[TLUT_SLOTS]; /* index + 1, or 0 */
} texture_tlut;

static unsigned tlut_word(const texture_tlut *tlut, unsigned index) {
    return sprqi_load_be16(tlut->words + 2 * index);
}

SPRQI_INLINE uint16_t *tlut_slot(texture_tlut *tlut, unsigned word) {
    unsigned slot = (word * 0x9E3779B1U >> 22) % TLUT_SLOTS;
    while (tlut->slots[slot] && tlut_word(tlut, tlut->slots[slot] - 1U) != word)
        slot = (slot + 1) % TLUT_SLOTS;
    return &tlut->slots[slot];
}

static void tlut_append(texture_tlut *tlut, unsigned word) {
    uint16_t *slot = tlut_slot(tlut, word);
    sprqi_store_be16(tlut->words + 2 * tlut->count++, word);
    if (!*slot)
        *slot = (uint16_t)tlut->count;
}

static void tlut_fix(texture_tlut *tlut, const uint8_t *words, size_t count) {
    tlut->fixed = true;
    for (size_t i = 0; i < count && i < tlut->capacity; i++)
        tlut_append(tlut, sprqi_load_be16(words + 2 * i));
}

/* For a word that the TLUT lacks: a new index, a stand-in, or -1. */
static int tlut_admit(texture_tlut *tlut, unsigned word, sprqi_field alpha) {
    if (!tlut->fixed && tlut->count < tlut->capacity) {
        tlut_append(tlut, word);
        return (int)tlut->count - 1;
    }
    for (unsigned index = 0; tlut->fixed && index < tlut->count; index++)
        if (sprqi_field_get(alpha, word | tlut_word(tlut, index)) == 0)
            return (int)index;
    return -1;
}

/* Up to TEXTURE_RUN pixels of one row, on their way to the texture. */
typedef struct texture_run {
    int x, y, count;
    const uint8_t *rgba, *indices; /* the second is NULL unless the image has them */
    uint8_t looked_up[TEXTURE_RUN * 4], words[TEXTURE_RUN * 2];
} texture_run;

static sprq_status texture_fetch(const sprq_image *image, texture_run *run, sprq_error *error) {
    const uint8_t *row = sprqi_image_row(image, run->y);
    run->indices = image->format == SPRQ_PIXEL_INDEX8 ? row + run->x : NULL;
    run->rgba = run->indices ? run->looked_up : row + 4 * run->x;
    for (int i = 0; run->indices && i < run->count; i++) {
        size_t offset = 4 * (size_t)run->indices[i];
        if (offset >= image->palette.size)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "pixel (%d, %d) has index %d, but the palette has %zu colours",
                              run->x + i, run->y, run->indices[i], image->palette.size / 4);
        memcpy(run->looked_up + 4 * i, (const uint8_t *)image->palette.data + offset, 4);
    }
    return SPRQ_OK;
}

/* Puts each word's index in its low byte. */
static sprq_status texture_index(const sprq_texture_desc *how, texture_tlut *tlut, texture_run *run,
                                 sprq_error *error) {
    bool may_keep = tlut->fixed && run->indices;
    for (int i = 0; i < run->count; i++) {
        unsigned word = sprqi_load_be16(run->words + 2 * i);
        bool keeps =
            may_keep && run->indices[i] < tlut->count && tlut_word(tlut, run->indices[i]) == word;
        if (tlut->keeps_indices && !keeps)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_DATA,
                "pixel (%d, %d) cannot keep its index, as the TLUT has another colour there",
                run->x + i, run->y);
        int index = keeps ? run->indices[i] : *tlut_slot(tlut, word) - 1;
        if (index < 0)
            index = tlut_admit(tlut, word, sprqi_texture_layouts[how->tlut_format].alpha);
        if (index < 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              tlut->fixed ? "pixel (%d, %d) is #%08X, which none of the TLUT's %u "
                                            "colours matches"
                                          : "pixel (%d, %d) is #%08X, one colour more than the %u "
                                            "that a TLUT holds",
                              run->x + i, run->y, (unsigned)sprqi_load_be32(run->rgba + 4 * i),
                              tlut->count);
        run->words[2 * i + 1] = (uint8_t)index;
    }
    return SPRQ_OK;
}

/* Stores the low `bits` of each word, from texel `at`. */
static void texture_pack(const uint8_t *words, size_t count, int bits, uint8_t *texels, size_t at) {
    if (bits == 16) {
        memcpy(texels + 2 * at, words, 2 * count);
    } else if (bits == 8) {
        SPRQI_UNROLL
        for (size_t i = 0; i < count; i++)
            texels[at + i] = words[2 * i + 1];
    } else {
        if (at % 2)
            texels[at / 2] |= words[1];
        for (size_t i = at % 2; i < count; i += 2)
            texels[(at + i) / 2] =
                (uint8_t)(words[2 * i + 1] << 4 | (i + 1 < count ? words[2 * i + 3] : 0));
    }
}

static sprq_status texture_convert(const sprq_texture_desc *how, const sprq_image *image,
                                   texture_tlut *tlut, uint8_t *texels, sprq_error *error) {
    int bits = sprqi_texture_layouts[how->format].bits;
    texture_run run;
    for (run.y = 0; run.y < how->height; run.y++)
        for (run.x = 0; run.x < how->width; run.x += TEXTURE_RUN) {
            size_t at = (size_t)run.y * how->width + run.x;
            run.count = SPRQI_MIN(how->width - run.x, (int)TEXTURE_RUN);
            SPRQI_TRY(texture_fetch(image, &run, error));
            if (bits == 32) {
                memcpy(texels + 4 * at, run.rgba, 4 * (size_t)run.count);
                continue;
            }
            sprqi_texels_narrow(how, run.rgba, (size_t)run.count, run.words);
            if (tlut->capacity > 0)
                SPRQI_TRY(texture_index(how, tlut, &run, error));
            texture_pack(run.words, (size_t)run.count, bits, texels, at);
        }
    return SPRQ_OK;
}

static sprq_status texture_check_symmetry(const sprq_texture_desc *how, const sprq_image *image,
                                          sprq_error *error) {
    size_t size = (size_t)sprqi_pixel_size(image->format);
    for (int y = 0; y < image->height; y++)
        for (int x = y < how->height ? how->width : 0; x < image->width; x++) {
            int stored_x = x < how->width ? x : image->width - 1 - x;
            int stored_y = y < how->height ? y : image->height - 1 - y;
            if (memcmp(sprqi_image_row(image, y) + x * size,
                       sprqi_image_row(image, stored_y) + stored_x * size, size) != 0)
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                  "pixel (%d, %d) differs from (%d, %d), which it mirrors", x, y,
                                  stored_x, stored_y);
        }
    return SPRQ_OK;
}

/* Fills in the stored size, and starts an empty TLUT. */
static sprq_status texture_prepare(const sprq_texture_desc *desc, const sprq_image *image,
                                   sprq_texture_desc *how, texture_tlut *tlut, sprq_error *error) {
    SPRQI_TRY(sprqi_texture_read_desc(desc, how, error));
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_RGBA32 && image->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the image must be rgba32 or index8");
    how->width = how->width ? how->width : (image->width + how->mirror_x) >> how->mirror_x;
    how->height = how->height ? how->height : (image->height + how->mirror_y) >> how->mirror_y;
    long long width = how->width * (1LL + how->mirror_x);
    long long height = how->height * (1LL + how->mirror_y);
    if (image->width != width || image->height != height)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the image is %dx%d, but must be %lldx%lld",
                          image->width, image->height, width, height);
    memset(tlut, 0, sizeof *tlut);
    if (sprqi_texture_has_tlut(how->format))
        tlut->capacity = 1U << sprqi_texture_layouts[how->format].bits;
    return texture_check_symmetry(how, image, error);
}

static sprq_status texture_finish(const sprq_texture_desc *how, const sprq_image *image,
                                  texture_tlut *tlut, sprq_blob *texels, sprq_error *error) {
    sprqi_builder builder = {.data = NULL};
    sprqi_builder_extend(&builder, sprq_texture_size(how->format, how->width, how->height));
    SPRQI_TRY(sprqi_builder_finish(&builder, texels, error));
    sprq_status status = texture_convert(how, image, tlut, texels->data, error);
    if (status != SPRQ_OK)
        sprq_blob_free(texels);
    return status;
}

sprq_status sprq_texture_encode(const sprq_texture_desc *desc, const sprq_image *image,
                                sprq_blob *texels, sprq_blob *tlut, sprq_error *error) {
    SPRQI_REQUIRE(texels, error);
    SPRQI_REQUIRE(tlut, error);
    memset(texels, 0, sizeof *texels);
    memset(tlut, 0, sizeof *tlut);
    sprq_texture_desc how;
    texture_tlut colours;
    SPRQI_TRY(texture_prepare(desc, image, &how, &colours, error));
    if (how.indexed) {
        uint8_t words[256 * 2];
        if (image->format != SPRQ_PIXEL_INDEX8 || image->palette.size == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the image has no palette to keep");
        sprqi_texels_narrow(&how, (const uint8_t *)image->palette.data, image->palette.size / 4,
                            words);
        tlut_fix(&colours, words, image->palette.size / 4);
    }
    SPRQI_TRY(texture_finish(&how, image, &colours, texels, error));
    sprqi_builder builder = {.data = NULL};
    sprqi_builder_append(&builder, colours.words, 2 * (size_t)colours.capacity);
    sprq_status status = sprqi_builder_finish(&builder, tlut, error);
    if (status != SPRQ_OK)
        sprq_blob_free(texels);
    return status;
}

sprq_status sprq_texture_encode_for_tlut(const sprq_texture_desc *desc, const sprq_image *image,
                                         sprq_bytes tlut, sprq_blob *texels, sprq_error *error) {
    SPRQI_REQUIRE(texels, error);
    memset(texels, 0, sizeof *texels);
    sprq_texture_desc how;
    texture_tlut colours;
    SPRQI_REQUIRE(tlut.data, error);
    SPRQI_TRY(texture_prepare(desc, image, &how, &colours, error));
    if (colours.capacity == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "only ci4 and ci8 textures have a TLUT");
    tlut_fix(&colours, (const uint8_t *)tlut.data, tlut.size / 2);
    if (how.indexed && image->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the image has no indices to keep");
    colours.keeps_indices = how.indexed;
    return texture_finish(&how, image, &colours, texels, error);
}

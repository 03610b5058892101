/* BMP files of Windows and OS/2, plain or run-length encoded. */
#include "io/picture/readers.h"
#include "io/png/decoded.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, WITH_ALPHA = 56 };
enum { BI_RGB, BI_RLE8, BI_RLE4, BI_BITFIELDS, BI_JPEG, BI_PNG, BI_ALPHABITFIELDS };

typedef struct bmp_file {
    const uint8_t *info, *pixels, *end;
    uint32_t info_size, compression, colour_count;
    int64_t width, height;
    int depth;
    bool is_top_down;
    uint32_t masks[4]; /* red, green, blue and alpha */
} bmp_file;

#define BAD_BMP(error, ...) SPRQI_FAIL(error, SPRQ_ERROR_DATA, "bad BMP: " __VA_ARGS__)

static bool is_packed(const bmp_file *bmp) {
    return bmp->compression == BI_RLE8 || bmp->compression == BI_RLE4;
}

static size_t row_size(const bmp_file *bmp) {
    return ((size_t)bmp->width * bmp->depth + 31) / 32 * 4;
}

static uint8_t *stored_row(const bmp_file *bmp, const sprq_image *image, int row) {
    return sprqi_image_row(image, bmp->is_top_down ? row : image->height - 1 - row);
}

static sprq_status read_header(sprq_bytes file, bmp_file *bmp, sprq_error *error) {
    const uint8_t *start = file.data, *info = start + FILE_HEADER;
    uint32_t offset = sprqi_load_le32(start + 10), size = sprqi_load_le32(info);
    if (size != CORE_HEADER && size < 16)
        return BAD_BMP(error, "no version has a header of %u bytes", size);
    if (offset > file.size || FILE_HEADER + size > file.size)
        return BAD_BMP(error, "the file ends early");
    if (offset < FILE_HEADER + size)
        return BAD_BMP(error, "the pixels start inside the header");
    *bmp = (bmp_file){
        .info = info, .info_size = size, .pixels = start + offset, .end = start + file.size};
    bool is_core = size == CORE_HEADER;
    bmp->width = is_core ? sprqi_load_le16(info + 4) : (int32_t)sprqi_load_le32(info + 4);
    bmp->height = is_core ? sprqi_load_le16(info + 6) : (int32_t)sprqi_load_le32(info + 8);
    bmp->depth = sprqi_load_le16(info + (is_core ? 10 : 14));
    bmp->compression = size >= INFO_HEADER ? sprqi_load_le32(info + 16) : BI_RGB;
    bmp->colour_count = size >= INFO_HEADER ? sprqi_load_le32(info + 32) : 0;
    bmp->is_top_down = bmp->height < 0;
    bmp->height = bmp->is_top_down ? -bmp->height : bmp->height;
    return SPRQ_OK;
}

static sprq_status check_form(const bmp_file *bmp, sprq_error *error) {
    int depth = bmp->depth;
    uint32_t method = bmp->compression;
    if (method == BI_JPEG || method == BI_PNG)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "a BMP that wraps a %s is not supported",
                          method == BI_PNG ? "PNG" : "JPEG");
    bool has_masks = method == BI_BITFIELDS || method == BI_ALPHABITFIELDS;
    bool is_known = has_masks           ? depth == 16 || depth == 32
                    : method == BI_RLE8 ? depth == 8
                    : method == BI_RLE4 ? depth == 4
                                        : method == BI_RGB && depth >= 1 && depth <= 32 &&
                                              (depth == 24 || (depth & (depth - 1)) == 0);
    if (!is_known)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "a BMP of %d bits a pixel with compression %u is not supported", depth,
                          method);
    return SPRQ_OK;
}

/* Plain runs of 1, 2, 4 or 8 bits, leftmost in the top bits. */
static void unpack_indices(const uint8_t *from, int depth, uint8_t *to, int count) {
    if (depth == 8) {
        memcpy(to, from, (size_t)count);
        return;
    }
    for (int x = 0; x < count; x++)
        to[x] = (uint8_t)(from[x * depth / 8] << x * depth % 8) >> (8 - depth);
}

/* Pixels that the runs pass over keep index 0. Some writers run on into a row's padding. */
static sprq_status unpack_runs(const bmp_file *bmp, const sprq_image *image, sprq_error *error) {
    enum { END_OF_ROW, END_OF_PICTURE, MOVE };
    const uint8_t *at = bmp->pixels;
    for (int x = 0, y = 0; y < image->height; x = SPRQI_MIN(x, image->width)) {
        if (bmp->end - at < 2)
            return BAD_BMP(error, "the file ends early");
        int count = *at++, code = *at++, room = image->width - x;
        uint8_t *to = stored_row(bmp, image, y) + x;
        if (count > 0) {
            for (int i = 0; i < SPRQI_MIN(count, room); i++)
                to[i] = (uint8_t)(bmp->depth == 8 ? code : i % 2 ? code & 15 : code >> 4);
            x += count;
        } else if (code == END_OF_ROW) {
            x = 0;
            y++;
        } else if (code == END_OF_PICTURE) {
            break;
        } else {
            int size = code == MOVE ? 2 : (code * bmp->depth + 15) / 16 * 2;
            if (bmp->end - at < size)
                return BAD_BMP(error, "the file ends early");
            if (code != MOVE)
                unpack_indices(at, bmp->depth, to, SPRQI_MIN(code, room));
            x += code == MOVE ? at[0] : code;
            y += code == MOVE ? at[1] : 0;
            at += size;
        }
    }
    return SPRQ_OK;
}

static sprq_status read_indexed(sprqi_picture_job *job, const bmp_file *bmp) {
    const uint8_t *entry = bmp->info + bmp->info_size;
    size_t entry_size = bmp->info_size == CORE_HEADER ? 3 : 4, most = (size_t)1 << bmp->depth;
    size_t count = SPRQI_MIN((size_t)(bmp->pixels - entry) / entry_size, most);
    if (bmp->colour_count > 0)
        count = SPRQI_MIN(count, bmp->colour_count);
    if (count == 0)
        return BAD_BMP(job->error, "the palette is missing");
    sprq_rgba palette[256];
    for (size_t i = 0; i < count; i++, entry += entry_size)
        palette[i] = (sprq_rgba){.r = entry[2], .g = entry[1], .b = entry[0], .a = 255};
    SPRQI_TRY(sprqi_flipbook_make_image(job, palette, count));
    const sprq_image *image = &job->flipbook->image;
    if (is_packed(bmp))
        SPRQI_TRY(unpack_runs(bmp, image, job->error));
    for (int y = 0; !is_packed(bmp) && y < image->height; y++)
        unpack_indices(bmp->pixels + y * row_size(bmp), bmp->depth, stored_row(bmp, image, y),
                       image->width);
    if (count == most)
        return SPRQ_OK;
    return sprqi_error_at(job->error, sprqi_check_indices(image, job->error), "bad BMP");
}

static sprq_status read_masks(bmp_file *bmp, sprq_error *error) {
    static const uint32_t in_16[] = {0x7C00, 0x03E0, 0x001F, 0};
    static const uint32_t in_32[] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    if (bmp->compression == BI_RGB) {
        memcpy(bmp->masks, bmp->depth == 16 ? in_16 : in_32, sizeof bmp->masks);
        return SPRQ_OK;
    }
    int count = bmp->compression == BI_ALPHABITFIELDS || bmp->info_size >= WITH_ALPHA ? 4 : 3;
    if (bmp->pixels - bmp->info < INFO_HEADER + 4 * count)
        return BAD_BMP(error, "the masks are missing");
    for (int i = 0; i < count; i++)
        bmp->masks[i] = sprqi_load_le32(bmp->info + INFO_HEADER + 4 * i);
    return SPRQ_OK;
}

/* A masked run of bits, of which the top 8 count. */
typedef struct bmp_channel {
    uint32_t mask;
    int shift;
    uint8_t levels[256];
} bmp_channel;

static void channel_prepare(bmp_channel *channel, uint32_t mask, uint8_t if_absent) {
    channel->mask = mask;
    channel->shift = mask ? SPRQI_MAX(sprqi_lowest_bit(mask), sprqi_highest_bit(mask) - 7) : 0;
    uint32_t top = mask >> channel->shift;
    for (uint32_t value = 0; value <= top; value++)
        channel->levels[value] = top ? (uint8_t)((value * 255 + top / 2) / top) : if_absent;
}

static void read_masked_row(const bmp_channel channels[4], const uint8_t *from, int depth,
                            uint8_t *to, int width) {
    for (int x = 0; x < width; x++) {
        uint32_t word = depth == 16 ? sprqi_load_le16(from + 2 * x) : sprqi_load_le32(from + 4 * x);
        for (const bmp_channel *channel = channels; channel < channels + 4; channel++)
            *to++ = channel->levels[(word & channel->mask) >> channel->shift];
    }
}

/* The fourth byte of a plain pixel is padding by the rules, yet writers keep alpha there. If it is
 * always 0, it is padding. */
static bool has_alpha(const bmp_file *bmp) {
    for (size_t i = 3; i < row_size(bmp) * (size_t)bmp->height; i += 4)
        if (bmp->pixels[i] != 0)
            return true;
    return false;
}

static sprq_status read_true_colour(sprqi_picture_job *job, bmp_file *bmp) {
    SPRQI_TRY(read_masks(bmp, job->error));
    if (bmp->depth == 32 && bmp->compression == BI_RGB && !has_alpha(bmp))
        bmp->masks[3] = 0;
    bmp_channel channels[4];
    for (int i = 0; i < 4; i++)
        channel_prepare(&channels[i], bmp->masks[i], i == 3 ? 255 : 0);
    SPRQI_TRY(sprqi_flipbook_make_image(job, NULL, 0));
    const sprq_image *image = &job->flipbook->image;
    for (int y = 0, width = image->width; y < image->height; y++) {
        const uint8_t *from = bmp->pixels + y * row_size(bmp);
        uint8_t *to = stored_row(bmp, image, y);
        if (bmp->depth != 24) {
            read_masked_row(channels, from, bmp->depth, to, width);
            continue;
        }
        /* Blue, green and red, after one byte that is always there, read as a big-endian word. */
        for (int x = 0; x < width; x++)
            sprqi_store_le32(to + 4 * x, sprqi_load_be32(from + 3 * x - 1) | 0xFF000000U);
    }
    return SPRQ_OK;
}

sprq_status sprqi_bmp_read(sprqi_picture_job *job, sprq_bytes file) {
    bmp_file bmp;
    SPRQI_TRY(read_header(file, &bmp, job->error));
    SPRQI_TRY(check_form(&bmp, job->error));
    SPRQI_TRY(sprqi_flipbook_plan(job, bmp.width, bmp.height, 1));
    /* The last row need not be padded. */
    uint64_t needed = (uint64_t)row_size(&bmp) * (bmp.height - 1) + (bmp.width * bmp.depth + 7) / 8;
    if (!is_packed(&bmp) && needed > (uint64_t)(bmp.end - bmp.pixels))
        return BAD_BMP(job->error, "the file ends early");
    return bmp.depth <= 8 ? read_indexed(job, &bmp) : read_true_colour(job, &bmp);
}

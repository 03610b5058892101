/* GIF files. giflib unpacks each frame's rectangle, and this lays them over one another as browsers
 * do. A first pass counts the frames, and finds whether one palette can serve them all. */
#include "io/picture/readers.h"
#include "io/png/decoded.h"

#include <errno.h>
#include <gif_lib.h>

typedef struct gif_reader {
    sprqi_picture_job *job;
    sprq_bytes file;
    size_t position;
    GifFileType *gif;
    int frame;                    /* the one in hand */
    GraphicsControlBlock control; /* of that frame */
    bool loops;
} gif_reader;

/* What the frames have in common. */
typedef struct gif_summary {
    int width, height, frames;
    sprq_rgba palette[256];
    int colour_count;
    bool has_several_palettes;
    int clear_index;     /* the first that a frame calls transparent, or -1 */
    bool may_show_clear; /* a frame may leave part of an empty screen uncovered */
} gif_summary;

static int take_bytes(GifFileType *gif, GifByteType *into, int size) {
    gif_reader *reader = gif->UserData;
    size_t count = SPRQI_MIN((size_t)size, reader->file.size - reader->position);
    memcpy(into, (const uint8_t *)reader->file.data + reader->position, count);
    reader->position += count;
    return (int)count;
}

static sprq_status gif_fail(const gif_reader *reader, int code) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return SPRQI_NO_MEMORY(reader->job->error);
    const char *cause = reader->position == reader->file.size ? "the file ends early"
                        : GifErrorString(code)                ? GifErrorString(code)
                                                              : "it is damaged";
    return SPRQI_FAIL(reader->job->error, SPRQ_ERROR_DATA, "bad GIF: frame %d: %s", reader->frame,
                      cause);
}

#define GIF_TRY(reader, call)                                                                      \
    SPRQI_TRY((call) == GIF_OK ? SPRQ_OK : gif_fail(reader, (reader)->gif->Error))

static void gif_close(gif_reader *reader) {
    if (reader->gif)
        DGifCloseFile(reader->gif, NULL);
    reader->gif = NULL;
}

static sprq_status gif_rewind(gif_reader *reader) {
    int code = 0;
    gif_close(reader);
    reader->position = 0;
    reader->frame = 0;
    errno = 0;
    reader->gif = DGifOpen(reader, take_bytes, &code);
    return reader->gif ? SPRQ_OK
                       : gif_fail(reader, errno == ENOMEM ? D_GIF_ERR_NOT_ENOUGH_MEM : code);
}

static sprq_status read_extension(gif_reader *reader) {
    int code;
    GifByteType *block;
    GIF_TRY(reader, DGifGetExtension(reader->gif, &code, &block));
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        GIF_TRY(reader, DGifExtensionToGCB(block[0], block + 1, &reader->control));
    if (block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11)
        reader->loops |= memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block)
        GIF_TRY(reader, DGifGetExtensionNext(reader->gif, &block));
    return SPRQ_OK;
}

/* Reads up to the pixels of the next frame, and gives its colours, or NULL after the last. */
static sprq_status next_frame(gif_reader *reader, const ColorMapObject **colours) {
    GifFileType *gif = reader->gif;
    GifRecordType record = EXTENSION_RECORD_TYPE;
    reader->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
    *colours = NULL;
    if (reader->frame > 0 && reader->position == reader->file.size)
        return SPRQ_OK; /* some writers leave out the trailer */
    while (record == EXTENSION_RECORD_TYPE) {
        GIF_TRY(reader, DGifGetRecordType(gif, &record));
        if (record == EXTENSION_RECORD_TYPE)
            SPRQI_TRY(read_extension(reader));
    }
    if (record != IMAGE_DESC_RECORD_TYPE)
        return SPRQ_OK;
    GIF_TRY(reader, DGifGetImageHeader(gif));
    *colours = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    return *colours ? SPRQ_OK : gif_fail(reader, D_GIF_ERR_NO_COLOR_MAP);
}

static sprq_status skip_pixels(gif_reader *reader) {
    int code_size;
    GifByteType *block;
    GIF_TRY(reader, DGifGetCode(reader->gif, &code_size, &block));
    while (block)
        GIF_TRY(reader, DGifGetCodeNext(reader->gif, &block));
    return SPRQ_OK;
}

static void read_palette(const ColorMapObject *colours, sprq_rgba palette[256]) {
    for (int i = 0; i < colours->ColorCount; i++) {
        GifColorType colour = colours->Colors[i];
        palette[i] = (sprq_rgba){.r = colour.Red, .g = colour.Green, .b = colour.Blue, .a = 255};
    }
}

static void summarise_colours(gif_summary *summary, const ColorMapObject *colours) {
    sprq_rgba palette[256];
    read_palette(colours, palette);
    size_t shared = (size_t)SPRQI_MIN(colours->ColorCount, summary->colour_count);
    summary->has_several_palettes |=
        memcmp(palette, summary->palette, shared * sizeof *palette) != 0;
    if (colours->ColorCount > summary->colour_count) {
        summary->colour_count = colours->ColorCount;
        read_palette(colours, summary->palette);
    }
}

static sprq_status summarise(gif_reader *reader, gif_summary *summary) {
    SPRQI_TRY(gif_rewind(reader));
    const GifFileType *gif = reader->gif;
    *summary = (gif_summary){.width = gif->SWidth, .height = gif->SHeight, .clear_index = -1};
    for (bool may_be_empty = true;; summary->frames = ++reader->frame) {
        const ColorMapObject *colours;
        SPRQI_TRY(next_frame(reader, &colours));
        if (!colours)
            return SPRQ_OK;
        if (reader->frame == SPRQ_FLIPBOOK_MAX_FRAMES)
            return SPRQI_FAIL(reader->job->error, SPRQ_ERROR_LIMIT, "it has more than %d frames",
                              SPRQ_FLIPBOOK_MAX_FRAMES);
        const GifImageDesc *box = &gif->Image;
        if (box->Left + box->Width > gif->SWidth || box->Top + box->Height > gif->SHeight)
            return SPRQI_FAIL(reader->job->error, SPRQ_ERROR_DATA,
                              "bad GIF: frame %d reaches past the picture's %dx%d pixels",
                              reader->frame, gif->SWidth, gif->SHeight);
        summarise_colours(summary, colours);
        int clear = reader->control.TransparentColor, disposal = reader->control.DisposalMode;
        if (summary->clear_index < 0)
            summary->clear_index = clear;
        bool covers = clear < 0 && box->Width == gif->SWidth && box->Height == gif->SHeight;
        summary->may_show_clear |= may_be_empty && !covers;
        may_be_empty = disposal == DISPOSE_BACKGROUND ||
                       (may_be_empty && (disposal == DISPOSE_PREVIOUS || !covers));
        SPRQI_TRY(skip_pixels(reader));
    }
}

/* The screen between frames, in the flipbook's pixel format. */
typedef struct gif_screen {
    sprq_image image;
    uint8_t *row;    /* of indices */
    int clear_index; /* or -1 */
    bool has_clash;  /* a frame draws the clear index as a colour */
} gif_screen;

static void copy_box(const sprq_image *from, const sprq_image *to, const GifImageDesc *box) {
    for (int y = box->Top; y < box->Top + box->Height; y++)
        memcpy(sprqi_pixel_at(to, box->Left, y), sprqi_pixel_at(from, box->Left, y),
               (size_t)box->Width * sprqi_pixel_size(to->format));
}

static void clear_box(const gif_screen *screen, const sprq_image *image, const GifImageDesc *box) {
    for (int y = box->Top; y < box->Top + box->Height; y++)
        memset(sprqi_pixel_at(image, box->Left, y), SPRQI_MAX(screen->clear_index, 0),
               (size_t)box->Width * sprqi_pixel_size(image->format));
}

static void draw_row(gif_screen *screen, const sprq_rgba *palette, int transparent, uint8_t *to,
                     int width) {
    const uint8_t *row = screen->row;
    if (screen->image.format == SPRQ_PIXEL_RGBA32) {
        for (int x = 0; x < width; x++)
            if (row[x] != transparent)
                memcpy(to + 4 * x, &palette[row[x]], sizeof *palette);
        return;
    }
    if (screen->clear_index >= 0 && screen->clear_index != transparent)
        screen->has_clash |= memchr(row, screen->clear_index, (size_t)width) != NULL;
    if (transparent < 0)
        memcpy(to, row, (size_t)width);
    for (int x = 0; transparent >= 0 && x < width; x++)
        to[x] = row[x] == transparent ? to[x] : row[x];
}

static sprq_status draw_pixels(gif_reader *reader, gif_screen *screen,
                               const ColorMapObject *colours, const sprq_image *target) {
    static const struct {
        int first, step;
    } passes[] = {
        {.first = 0, .step = 1}, /* a plain frame has this pass, an interlaced one the rest */
        {.first = 0, .step = 8},
        {.first = 4, .step = 8},
        {.first = 2, .step = 4},
        {.first = 1, .step = 2}};
    const GifImageDesc *box = &reader->gif->Image;
    int transparent = reader->control.TransparentColor;
    sprq_rgba palette[256];
    read_palette(colours, palette);
    if (box->Width == 0 || box->Height == 0)
        return skip_pixels(reader);
    for (int pass = box->Interlace; pass < (box->Interlace ? 5 : 1); pass++)
        for (int y = passes[pass].first; y < box->Height; y += passes[pass].step) {
            GIF_TRY(reader, DGifGetLine(reader->gif, screen->row, box->Width));
            size_t stray = sprqi_find_stray_index(screen->row, (size_t)box->Width,
                                                  colours->ColorCount, transparent);
            if (stray < (size_t)box->Width)
                return SPRQI_FAIL(reader->job->error, SPRQ_ERROR_DATA,
                                  "bad GIF: frame %d has index %d, but %d colours", reader->frame,
                                  screen->row[stray], colours->ColorCount);
            draw_row(screen, palette, transparent, sprqi_pixel_at(target, box->Left, box->Top + y),
                     box->Width);
        }
    return SPRQ_OK;
}

/* A frame that is wanted is drawn in the flipbook, and what outlasts it is copied back. */
static sprq_status draw_frame(gif_reader *reader, gif_screen *screen) {
    enum { UNSTATED_DELAY = 100 };
    const sprq_flipbook *flipbook = reader->job->flipbook;
    const GifImageDesc *box = &reader->gif->Image;
    const ColorMapObject *colours;
    SPRQI_TRY(next_frame(reader, &colours));
    if (!colours) /* the first pass found it, so unpacking has lost its place */
        return gif_fail(reader, D_GIF_ERR_IMAGE_DEFECT);
    int place = reader->frame - reader->job->desc.frame, disposal = reader->control.DisposalMode;
    bool lasts = disposal != DISPOSE_BACKGROUND && disposal != DISPOSE_PREVIOUS;
    if (place < 0) {
        SPRQI_TRY(lasts ? draw_pixels(reader, screen, colours, &screen->image)
                        : skip_pixels(reader));
    } else {
        sprq_image view = sprqi_flipbook_view(flipbook, place);
        copy_box(&screen->image, &view,
                 &(GifImageDesc){.Width = view.width, .Height = view.height});
        SPRQI_TRY(draw_pixels(reader, screen, colours, &view));
        if (lasts && (size_t)place + 1 < flipbook->frame_count)
            copy_box(&view, &screen->image, box);
        int delay = 10 * reader->control.DelayTime;
        sprqi_flipbook_frame(flipbook, place)->duration = delay ? delay : UNSTATED_DELAY;
    }
    if (disposal == DISPOSE_BACKGROUND)
        clear_box(screen, &screen->image, box);
    return SPRQ_OK;
}

/* With no colours in `palette`, the frames are drawn in true colour. */
static sprq_status draw_frames(gif_reader *reader, gif_screen *screen, const sprq_rgba *palette,
                               int colour_count) {
    sprqi_picture_job *job = reader->job;
    const sprq_flipbook *flipbook = job->flipbook;
    GifImageDesc whole = {.Width = flipbook->frame_width, .Height = flipbook->frame_height};
    SPRQI_TRY(gif_rewind(reader));
    SPRQI_TRY(sprqi_flipbook_make_image(job, palette, (size_t)colour_count));
    if (screen->clear_index > 0) /* for the rest of the last row of frames */
        memset(flipbook->image.pixels.data, screen->clear_index, flipbook->image.pixels.size);
    SPRQI_TRY(sprq_image_create(whole.Width, whole.Height, flipbook->image.format, (sprq_bytes){0},
                                &screen->image, job->error));
    clear_box(screen, &screen->image, &whole);
    screen->row = SPRQI_NEW(uint8_t, whole.Width);
    sprq_status status = screen->row ? SPRQ_OK : SPRQI_NO_MEMORY(job->error);
    int end = job->desc.frame + (int)flipbook->frame_count;
    for (; status == SPRQ_OK && !screen->has_clash && reader->frame < end; reader->frame++)
        status = draw_frame(reader, screen);
    sprqi_free(screen->row);
    sprq_image_free(&screen->image);
    return status;
}

/* Gives the palette an entry for clear pixels if it needs one, and says whether it has room. */
static bool settle_clear_index(gif_summary *summary) {
    if (!summary->may_show_clear) {
        summary->clear_index = -1;
        return true;
    }
    if (summary->clear_index < 0)
        summary->clear_index = summary->colour_count;
    if (summary->clear_index > 255)
        return false;
    summary->colour_count = SPRQI_MAX(summary->colour_count, summary->clear_index + 1);
    summary->palette[summary->clear_index].a = 0;
    return true;
}

static sprq_status read_frames(gif_reader *reader) {
    sprqi_picture_job *job = reader->job;
    gif_summary summary;
    SPRQI_TRY(summarise(reader, &summary));
    SPRQI_TRY(sprqi_flipbook_plan(job, summary.width, summary.height, summary.frames));
    /* The frames before a chosen one are drawn too. */
    SPRQI_TRY(sprqi_picture_check_work(job, (uint64_t)summary.width * summary.height *
                                                ((uint64_t)job->desc.frame + 1)));
    bool is_indexed = !summary.has_several_palettes && settle_clear_index(&summary);
    gif_screen screen = {.clear_index = summary.clear_index};
    if (is_indexed)
        SPRQI_TRY(draw_frames(reader, &screen, summary.palette, summary.colour_count));
    if (!is_indexed || screen.has_clash)
        SPRQI_TRY(draw_frames(reader, &(gif_screen){.clear_index = -1}, NULL, 0));
    if (summary.frames == 1)
        sprqi_flipbook_frame(job->flipbook, 0)->duration = 0;
    return sprqi_flipbook_play_all(job, reader->loops);
}

sprq_status sprqi_gif_read(sprqi_picture_job *job, sprq_bytes file) {
    gif_reader reader = {.job = job, .file = file};
    sprq_status status = read_frames(&reader);
    gif_close(&reader);
    return status;
}

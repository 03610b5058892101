/* Laying text out in lines, as the pieces of one sprite. */
#include "base/span.h"
#include "stage/stage.h"

#include <stdlib.h>

typedef struct text_layout {
    const sprqi_stage_picture *picture;
    const sprqi_font *font;
    sprq_stage_text style;
    const char *text;
    sprq_stage_piece *pieces; /* NULL when only measuring */
    uint32_t count;
    sprqi_area bounds;
} text_layout;

/* A line's characters stop at `end`. `next` is the start of the next line, or NULL if none. */
typedef struct text_line {
    const char *end, *next;
    int64_t width;
} text_line;

/* Reads the character at `*at`, and steps past it. */
static sprq_status text_take_glyph(const text_layout *layout, const char **at,
                                   const sprqi_glyph **glyph, sprq_error *error) {
    const sprqi_font *font = layout->font;
    uint32_t character;
    size_t length = sprqi_utf8_read(*at, &character);
    if (length == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the text is not UTF-8 at byte %zu",
                          (size_t)(*at - layout->text));
    const sprqi_glyph *found = sprqi_font_find(layout->picture, character);
    if (!found && character != ' ' && !font->fallback.picture)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the font has no \"%.*s\" (U+%04lX); add it, or give the font a fallback",
                          (int)length, *at, (unsigned long)character);
    *glyph = character == ' ' ? &font->space : found ? found : &font->fallback;
    *at += length;
    return SPRQ_OK;
}

static sprq_status text_find_line(const text_layout *layout, const char *start, text_line *line,
                                  sprq_error *error) {
    text_line whole = {.end = start};
    text_line words = whole; /* it ends before the last spaces */
    for (const char *at = start; *at && *at != '\n' && *at != '\r'; whole.end = at) {
        const sprqi_glyph *glyph = NULL;
        bool is_space = *at == ' ', is_first = at == start;
        if (is_space && !is_first && at[-1] != ' ')
            words = whole;
        SPRQI_TRY(text_take_glyph(layout, &at, &glyph, error));
        int64_t width = whole.width + (is_first ? 0 : layout->font->gap) + glyph->advance;
        if (layout->style.width > 0 && width > layout->style.width && !is_space && !is_first) {
            *line = words.end > start ? words : whole;
            line->next = line->end + strspn(line->end, " ");
            return SPRQ_OK;
        }
        whole.width = width;
    }
    *line = whole;
    if (*whole.end)
        line->next = whole.end + (whole.end[0] == '\r' && whole.end[1] == '\n' ? 2 : 1);
    return SPRQ_OK;
}

static sprq_status text_place_line(text_layout *layout, const char *at, const text_line *line,
                                   sprq_error *error) {
    sprqi_area *bounds = &layout->bounds;
    int64_t x = -(int64_t)((double)line->width * layout->style.align);
    int y = bounds->bottom;
    bounds->bottom += layout->font->line_height;
    while (at < line->end && bounds->bottom <= SPRQ_IMAGE_MAX_SIDE &&
           llabs(x) <= SPRQ_IMAGE_MAX_SIDE) {
        const sprqi_glyph *glyph = NULL;
        SPRQI_TRY(text_take_glyph(layout, &at, &glyph, error));
        sprq_stage_piece piece = {.cell = glyph->picture, .x = (int32_t)x - glyph->left, .y = y};
        if (layout->pieces && glyph->picture)
            layout->pieces[layout->count++] = piece;
        bounds->left = SPRQI_MIN(bounds->left, (int)x);
        bounds->right = SPRQI_MAX(bounds->right, (int)x + glyph->advance);
        x += glyph->advance + layout->font->gap;
    }
    if (at < line->end || bounds->bottom > SPRQ_IMAGE_MAX_SIDE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the text reaches over %d pixels from its origin", SPRQ_IMAGE_MAX_SIDE);
    return SPRQ_OK;
}

static sprq_status text_lay_out(text_layout *layout, sprq_error *error) {
    for (const char *at = layout->text; at;) {
        text_line line = {0};
        SPRQI_TRY(text_find_line(layout, at, &line, error));
        SPRQI_TRY(text_place_line(layout, at, &line, error));
        at = line.next;
    }
    return SPRQ_OK;
}

static sprq_status text_begin(const sprq_stage *stage, uint32_t font, const char *text,
                              const sprq_stage_text *style, text_layout *layout,
                              sprq_error *error) {
    memset(layout, 0, sizeof *layout);
    SPRQI_REQUIRE(text, error);
    SPRQI_TRY(sprqi_stage_check_picture(stage, font, error));
    layout->picture = &stage->pictures.items[font];
    if (layout->picture->kind != SPRQI_FONT)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "picture %lu is not a font",
                          (unsigned long)font);
    layout->font = (const sprqi_font *)layout->picture->parts;
    layout->text = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    SPRQI_TRY(sprqi_read_desc(&layout->style, sizeof layout->style, style, error));
    if (!(layout->style.align >= 0 && layout->style.align <= 1))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "align is %g, but must be from 0 to 1",
                          (double)layout->style.align);
    return sprqi_check_range("width", layout->style.width, 0, SPRQ_IMAGE_MAX_SIDE, error);
}

sprq_status sprq_stage_measure_text(const sprq_stage *stage, uint32_t font, const char *text,
                                    const sprq_stage_text *layout, sprq_stage_rect *bounds,
                                    sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    SPRQI_REQUIRE(bounds, error);
    text_layout laid;
    SPRQI_TRY(text_begin(stage, font & SPRQ_CELL_PICTURE, text, layout, &laid, error));
    SPRQI_TRY(text_lay_out(&laid, error));
    bounds->x = laid.bounds.left;
    bounds->y = 0;
    bounds->width = laid.bounds.right - laid.bounds.left;
    bounds->height = laid.bounds.bottom;
    return SPRQ_OK;
}

sprq_status sprq_stage_push_text(sprq_stage *stage, const sprq_stage_sprite *sprite,
                                 const char *text, const sprq_stage_text *layout,
                                 sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_REQUIRE(sprite, error);
    SPRQI_TRY(sprqi_stage_check_sprite(stage, sprite, true, error));
    text_layout laid;
    SPRQI_TRY(text_begin(stage, sprite->cell & SPRQ_CELL_PICTURE, text, layout, &laid, error));
    size_t first = stage->text_pieces.count;
    if (!SPRQI_LIST_RESERVE(stage->text_pieces, first + strlen(text) + 1) ||
        !SPRQI_LIST_RESERVE(stage->texts, stage->texts.count + 1))
        return SPRQI_NO_MEMORY(error);
    laid.pieces = stage->text_pieces.items + first;
    SPRQI_TRY(text_lay_out(&laid, error));
    unsigned flips = sprite->cell >> SPRQI_FLIP_SHIFT;
    for (uint32_t i = 0; flips && i < laid.count; i++)
        SPRQI_TRY(sprqi_stage_flip(stage, laid.pieces[i].cell, flips, error));

    sprq_stage_sprite queued = *sprite;
    queued.start_time = (uint32_t)stage->texts.count;
    SPRQI_TRY(sprqi_stage_enqueue(stage, &queued, 1, laid.count, error));
    sprqi_text glyphs = {(uint32_t)first, laid.count};
    stage->texts.items[stage->texts.count++] = glyphs;
    stage->text_pieces.count += laid.count;
    return SPRQ_OK;
}

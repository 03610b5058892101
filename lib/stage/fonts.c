/* Bitmap fonts: which picture shows each character, and how wide it is. */
#include "base/span.h"
#include "stage/stage.h"

#include <stdlib.h>

static bool font_column_is_clear(const sprqi_block *block, int x) {
    const uint8_t *byte = block->pixels + (block->true_colour ? 4 * x + 3 : x);
    for (int y = 0; y < block->rows; y++)
        if (byte[y * block->pitch] != 0)
            return false;
    return true;
}

static sprqi_glyph font_glyph(const sprq_stage *stage, const sprq_stage_font *desc,
                              uint32_t character, uint32_t picture) {
    sprqi_block block =
        sprqi_atlas_block(&stage->atlas, stage->pictures.items[picture].surfaces[0], 0);
    int left = 0, right = block.width;
    while (desc->proportional && left < right && font_column_is_clear(&block, left))
        left++;
    while (desc->proportional && left < right && font_column_is_clear(&block, right - 1))
        right--;
    sprqi_glyph glyph = {.character = character,
                         .picture = picture,
                         .left = left,
                         .advance = left < right ? right - left : block.width / 2};
    return glyph;
}

static sprq_status font_list_glyphs(const sprq_stage *stage, const sprq_stage_font *desc,
                                    uint32_t first, uint32_t count, sprqi_stage_picture *made,
                                    sprq_error *error) {
    sprqi_glyph *glyphs = ((sprqi_font *)made->parts)->glyphs;
    for (; !desc->characters && made->count < count; made->count++)
        glyphs[made->count] = font_glyph(stage, desc, ' ' + made->count, first + made->count);
    for (const char *at = desc->characters; at && *at;) {
        uint32_t character;
        size_t length = sprqi_utf8_read(at, &character);
        if (length == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "characters is not UTF-8 at byte %zu",
                              (size_t)(at - desc->characters));
        at += length;
        if (character == '\n' || character == '\r')
            continue;
        if (made->count == count)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "there are more characters than the %lu pictures",
                              (unsigned long)count);
        glyphs[made->count] = font_glyph(stage, desc, character, first + made->count);
        made->count++;
    }
    return made->count ? SPRQ_OK : SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "characters is empty");
}

static int font_compare_glyphs(const void *first, const void *second) {
    const sprqi_glyph *a = (const sprqi_glyph *)first, *b = (const sprqi_glyph *)second;
    if (a->character != b->character)
        return a->character < b->character ? -1 : 1;
    return (a->picture > b->picture) - (a->picture < b->picture);
}

const sprqi_glyph *sprqi_font_find(const sprqi_stage_picture *font, uint32_t character) {
    const sprqi_glyph *glyphs = ((const sprqi_font *)font->parts)->glyphs;
    size_t low = 0, high = font->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (character <= glyphs[middle].character)
            high = middle;
        else
            low = middle + 1;
    }
    return glyphs[low].character == character ? &glyphs[low] : NULL;
}

static sprq_status font_fill(const sprq_stage *stage, const sprq_stage_font *desc, uint32_t first,
                             uint32_t count, sprqi_stage_picture *made, sprq_error *error) {
    sprqi_font *font = (sprqi_font *)made->parts;
    font->glyphs = (sprqi_glyph *)(font + 1);
    SPRQI_TRY(font_list_glyphs(stage, desc, first, count, made, error));
    qsort(font->glyphs, made->count, sizeof *font->glyphs, font_compare_glyphs);

    const sprqi_surface *surfaces = stage->atlas.surfaces;
    const sprqi_stage_picture *pictures = stage->pictures.items;
    font->gap = desc->spacing + desc->proportional;
    font->line_height = desc->line_height;
    for (uint32_t i = first; desc->line_height == 0 && i < first + made->count; i++)
        font->line_height = SPRQI_MAX(font->line_height, surfaces[pictures[i].surfaces[0]].height);
    const sprqi_glyph *space = sprqi_font_find(made, ' ');
    if (space)
        font->space = *space;
    else
        font->space.advance = surfaces[pictures[first].surfaces[0]].width >> desc->proportional;
    font->space.advance = desc->space_width ? desc->space_width : font->space.advance;
    if (!desc->fallback)
        return SPRQ_OK;
    uint32_t character = 0;
    size_t length = sprqi_utf8_read(desc->fallback, &character);
    const sprqi_glyph *fallback = sprqi_font_find(made, character);
    if (length == 0 || desc->fallback[length] || !fallback)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "fallback is \"%.40s\", but must be one character of the font",
                          desc->fallback);
    font->fallback = *fallback;
    return SPRQ_OK;
}

sprq_status sprq_stage_add_font(sprq_stage *stage, uint32_t first, uint32_t count,
                                const sprq_stage_font *font, uint32_t *picture, sprq_error *error) {
    const int most = SPRQ_IMAGE_MAX_SIDE;
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_REQUIRE(picture, error);
    sprq_stage_font desc;
    SPRQI_TRY(sprqi_read_desc(&desc, sizeof desc, font, error));
    SPRQI_TRY(sprqi_check_range("spacing", desc.spacing, -most, most, error));
    SPRQI_TRY(sprqi_check_range("line_height", desc.line_height, 0, most, error));
    SPRQI_TRY(sprqi_check_range("space_width", desc.space_width, 0, most, error));
    SPRQI_TRY(sprqi_check_range("count", count, 1, SPRQ_STAGE_MAX_PICTURES, error));
    for (uint32_t i = 0; i < count; i++)
        SPRQI_TRY(sprqi_stage_check_still(stage, first + i, error));
    uint32_t number;
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, 1, &number, error));

    sprqi_stage_picture made = {
        .parts = sprqi_alloc(1, sizeof(sprqi_font) + count * sizeof(sprqi_glyph)),
        .kind = SPRQI_FONT};
    sprq_status status =
        made.parts ? font_fill(stage, &desc, first, count, &made, error) : SPRQI_NO_MEMORY(error);
    if (status != SPRQ_OK) {
        sprqi_free(made.parts);
        return status;
    }
    sprqi_stage_put_picture(stage, number, &made);
    *picture = number;
    return SPRQ_OK;
}

#include "base/error.h"
#include "base/pixels.h"
#include "sprite/sat_rules.h"
#include "sprq/budget.h"

/* Sizes are in the picture's pixels. */
enum { CHART_SCALE = 2, CHART_GAP = 8, CHART_LIMIT = 80, CHART_BARS = 2 * CHART_LIMIT };

/* The first colours are those of the reasons for a drop. */
enum {
    CHART_SCREEN = SPRQ_DROP_REASON_COUNT,
    CHART_BACKGROUND,
    CHART_SPRITE,
    CHART_OUTLINE,
    CHART_WITHIN,
    CHART_COLOURS
};

/* In that order, as red, green, blue and alpha. */
static const sprq_rgba chart_palette[CHART_COLOURS] = {
    {232, 56, 56, 255},   /* too many */
    {248, 144, 32, 255},  /* over budget */
    {248, 224, 64, 255},  /* cut */
    {168, 104, 248, 255}, /* masked */
    {248, 152, 200, 255}, /* table full */
    {248, 248, 248, 255}, /* at an edge */
    {0, 0, 0, 255},       /* level full, which is never drawn */
    {16, 20, 32, 255},    /* screen */
    {44, 48, 60, 255},    /* background */
    {40, 72, 128, 255},   /* sprite */
    {136, 184, 248, 255}, /* outline */
    {72, 176, 120, 255},  /* a load within the limit */
};

static void chart_fill(const sprq_image *area, int left, int top, int width, int height,
                       int colour) {
    int right = SPRQI_MIN(left + width, area->width);
    int bottom = SPRQI_MIN(top + height, area->height);
    left = SPRQI_MAX(left, 0);
    for (int y = SPRQI_MAX(top, 0); y < bottom && left < right; y++)
        memset(sprqi_image_row(area, y) + left, colour, (size_t)(right - left));
}

static void chart_sprite(const sprq_image *screen, sprq_system system, const sprq_sprite *sprite,
                         bool outline) {
    int x = sprite->x * CHART_SCALE;
    int width = sprqi_sat_extent(system, sprite, sprite->width) * CHART_SCALE;
    int y = sprite->y * CHART_SCALE;
    int height = sprqi_sat_extent(system, sprite, sprite->height) * CHART_SCALE;
    if (!outline) {
        chart_fill(screen, x, y, width, height, CHART_SPRITE);
        return;
    }
    chart_fill(screen, x, y, width, 1, CHART_OUTLINE);
    chart_fill(screen, x, y + height - 1, width, 1, CHART_OUTLINE);
    chart_fill(screen, x, y, 1, height, CHART_OUTLINE);
    chart_fill(screen, x + width - 1, y, 1, height, CHART_OUTLINE);
}

static void chart_screen(const sprq_image *screen, sprq_system system, const sprq_sprite *sprites,
                         size_t count, const sprq_budget *budget) {
    chart_fill(screen, 0, 0, screen->width, screen->height, CHART_SCREEN);
    for (size_t i = 0; i < count; i++)
        chart_sprite(screen, system, &sprites[i], false);
    for (size_t i = budget->drop_count; i-- > 0;) {
        sprq_drop drop = budget->drops[i];
        const sprq_sprite *sprite = &sprites[drop.sprite];
        chart_fill(screen, sprite->x * CHART_SCALE, drop.first_line * CHART_SCALE,
                   sprqi_sat_extent(system, sprite, sprite->width) * CHART_SCALE,
                   (drop.last_line - drop.first_line + 1) * CHART_SCALE, drop.reason);
    }
    for (size_t i = 0; i < count; i++)
        chart_sprite(screen, system, &sprites[i], true);
}

/* Rounded up, so that any excess shows. */
static int chart_bar(int load, int limit) {
    return limit ? (load * CHART_LIMIT + limit - 1) / limit : 0;
}

static void chart_bars(const sprq_image *picture, int left, const sprq_budget *budget) {
    const sprq_sat_info *info = &budget->info;
    for (int line = 0; line < info->height; line++) {
        int sprites = chart_bar(budget->lines[line].sprites,
                                info->line_sprites ? info->line_sprites : info->entries);
        int cost = chart_bar(budget->lines[line].cost, info->line_budget);
        int bar = SPRQI_MAX(sprites, cost);
        chart_fill(picture, left, line * CHART_SCALE, bar, CHART_SCALE,
                   sprites > cost ? SPRQ_DROP_TOO_MANY : SPRQ_DROP_OVER_BUDGET);
        chart_fill(picture, left, line * CHART_SCALE, SPRQI_MIN(bar, (int)CHART_LIMIT), CHART_SCALE,
                   CHART_WITHIN);
    }
    chart_fill(picture, left + CHART_LIMIT, 0, 1, picture->height, CHART_OUTLINE);
}

sprq_status sprq_budget_draw(const sprq_sat_desc *desc, const sprq_sprite *sprites, size_t count,
                             sprq_image *image, sprq_error *error) {
    sprqi_sat_rules rules;
    sprq_budget budget;
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    SPRQI_TRY(sprq_budget_report(desc, sprites, count, &budget, error));
    int width = rules.width * CHART_SCALE;
    sprq_status status = sprq_image_create(
        width + CHART_GAP + CHART_BARS, rules.height * CHART_SCALE, SPRQ_PIXEL_INDEX8,
        sprqi_bytes(chart_palette, sizeof chart_palette), image, error);
    if (status == SPRQ_OK) {
        sprq_image screen = *image;
        screen.width = width;
        screen.pitch = sprqi_image_pitch(image);
        chart_fill(image, 0, 0, image->width, image->height, CHART_BACKGROUND);
        chart_screen(&screen, rules.system, sprites, count, &budget);
        chart_bars(image, width + CHART_GAP, &budget);
    }
    sprq_budget_free(&budget);
    return status;
}

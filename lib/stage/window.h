/* Cutting an area into the rectangles that a layer's window, or the mask, lets through. */
#ifndef SPRQI_STAGE_WINDOW_H
#define SPRQI_STAGE_WINDOW_H

#include "stage/stage.h"

typedef struct stage_window {
    sprqi_area rect;
    const sprqi_stage_layer *table; /* the layer whose table replaces `rect`, or NULL */
    bool invert;
    sprqi_area rest, beside; /* still to yield: the lines below, and the right of the last ones */
} stage_window;

static inline stage_window stage_window_of(const sprqi_stage_layer *layer, sprqi_area area) {
    stage_window window = {.rect = sprqi_rect_is_zero(&layer->settings.window)
                                       ? area
                                       : sprqi_area_of(&layer->settings.window),
                           .table = layer->tables[SPRQ_TABLE_WINDOW].count ? layer : NULL,
                           .invert = layer->settings.invert_window,
                           .rest = area};
    return window;
}

/* The part between the window's edges, for as many of the next lines as share those edges. */
static inline sprqi_area stage_window_lines(const stage_window *window) {
    sprqi_area part = window->rest;
    int64_t left = 0, right = 0;
    if (window->table) {
        const int32_t *edges = sprqi_stage_entry(window->table, SPRQ_TABLE_WINDOW, 2, part.top);
        int bottom = part.top + 1;
        while (bottom < part.bottom &&
               memcmp(edges, sprqi_stage_entry(window->table, SPRQ_TABLE_WINDOW, 2, bottom),
                      2 * sizeof *edges) == 0)
            bottom++;
        part.bottom = bottom;
        left = edges[0];
        right = left + edges[1];
    } else if (part.top < window->rect.top) {
        part.bottom = SPRQI_MIN(part.bottom, window->rect.top);
    } else if (part.top < window->rect.bottom) {
        part.bottom = SPRQI_MIN(part.bottom, window->rect.bottom);
        left = window->rect.left;
        right = window->rect.right;
    }
    part.left = (int)SPRQI_MIN(SPRQI_MAX(left, part.left), part.right);
    part.right = (int)SPRQI_MIN(SPRQI_MAX(right, part.left), part.right);
    return part;
}

/* Gives the next rectangle, or returns false after the last. */
static inline bool stage_window_next(stage_window *window, sprqi_area *clip) {
    do {
        *clip = window->beside;
        window->beside.right = window->beside.left;
        if (!sprqi_area_is_empty(*clip))
            break;
        if (sprqi_area_is_empty(window->rest))
            return false;
        *clip = stage_window_lines(window);
        window->rest.top = clip->bottom;
        if (window->invert) {
            sprqi_area beside = {.left = clip->right,
                                 .top = clip->top,
                                 .right = window->rest.right,
                                 .bottom = clip->bottom};
            window->beside = beside;
            clip->right = clip->left;
            clip->left = window->rest.left;
        }
    } while (sprqi_area_is_empty(*clip));
    return true;
}

#endif

/* SDL's software blits, from art that is already in the screen's format. */
#include "stage_scene.h"

#include <SDL.h>

typedef struct blitter {
    const scene *drawn;
    SDL_Surface *screen, *layers[SCENE_MOST_LAYERS], *shapes[SCENE_SHAPES];
    SDL_Surface *tiles[2][SCENE_TILES]; /* opaque, and blended */
} blitter;

/* Takes over `pixels`. A surface with clear pixels gets a colour key and run-length encoding. */
static SDL_Surface *surface_of(uint32_t *pixels, int width, int height, bool solid, bool blended) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_XRGB8888);
    SDL_memcpy(surface->pixels, pixels, (size_t)width * height * 4);
    free(pixels);
    SDL_SetColorKey(surface, !solid, 0);
    SDL_SetSurfaceRLE(surface, !solid);
    SDL_SetSurfaceBlendMode(surface, blended ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_SetSurfaceAlphaMod(surface, blended ? 255 - SCENE_TRANSPARENCY : 255);
    return surface;
}

static SDL_Surface *square_of(const scene *drawn, const void *indices, int side, bool blended) {
    size_t count = (size_t)side * side;
    return surface_of(scene_colour(drawn, indices, count), side, side, !memchr(indices, 0, count),
                      blended);
}

static bool is_blended(const scene *drawn, int layer) {
    return drawn->kind.blended && layer == drawn->kind.layers - 1;
}

static void *open_blitter(const scene *drawn) {
    if (drawn->kind.affine)
        return NULL;
    blitter *way = calloc(1, sizeof *way);
    way->drawn = drawn;
    way->screen = SDL_CreateRGBSurfaceWithFormatFrom(drawn->screen, drawn->width, drawn->height, 32,
                                                     drawn->width * 4, SDL_PIXELFORMAT_XRGB8888);
    for (int i = 0; i < drawn->kind.layers; i++)
        way->layers[i] = surface_of(scene_colour_layer(drawn, i), SCENE_MAP_WIDTH, SCENE_MAP_HEIGHT,
                                    scene_is_solid(drawn, i), is_blended(drawn, i));
    for (int i = 0; i < SCENE_SHAPES; i++)
        way->shapes[i] = square_of(drawn, drawn->shapes[i], SCENE_SPRITE, false);
    for (int i = 0; i < 2 * SCENE_TILES; i++)
        way->tiles[i % 2][i / 2] = square_of(drawn, drawn->tiles[i / 2], SCENE_TILE, i % 2);
    return way;
}

static void close_blitter(void *context) {
    blitter *way = context;
    for (int i = 0; i < SCENE_MOST_LAYERS; i++)
        SDL_FreeSurface(way->layers[i]);
    for (int i = 0; i < SCENE_SHAPES; i++)
        SDL_FreeSurface(way->shapes[i]);
    for (int i = 0; i < 2 * SCENE_TILES; i++)
        SDL_FreeSurface(way->tiles[i % 2][i / 2]);
    SDL_FreeSurface(way->screen);
    free(way);
}

static void blit(const blitter *way, SDL_Surface *surface, int x, int y) {
    SDL_BlitSurface(surface, NULL, way->screen, &(SDL_Rect){x, y, 0, 0});
}

static void blit_tiles(const blitter *way, int layer, int left, int top) {
    const scene *drawn = way->drawn;
    for (int y = -(top % SCENE_TILE); y < drawn->height; y += SCENE_TILE) {
        const uint32_t *row = drawn->maps[layer][(top + y) / SCENE_TILE % SCENE_ROWS];
        for (int x = -(left % SCENE_TILE); x < drawn->width; x += SCENE_TILE) {
            uint32_t cell = row[(left + x) / SCENE_TILE % SCENE_COLUMNS];
            if (cell)
                blit(way, way->tiles[is_blended(drawn, layer)][cell - 1], x, y);
        }
    }
}

static void blit_layer(const blitter *way, int layer, int left, int top) {
    for (int y = -top; y < way->drawn->height; y += SCENE_MAP_HEIGHT)
        for (int x = -left; x < way->drawn->width; x += SCENE_MAP_WIDTH)
            blit(way, way->layers[layer], x, y);
}

static void draw(const blitter *way, int frame,
                 void (*draw_layer)(const blitter *, int, int, int)) {
    const scene *drawn = way->drawn;
    if (!scene_is_solid(drawn, 0))
        SDL_FillRect(way->screen, NULL, 0);
    for (int i = 0; i < drawn->kind.layers; i++)
        draw_layer(way, i, scene_scroll_x(i, frame), scene_scroll_y(i, frame));
    const struct scene_sprite *placed = drawn->sprites + frame * drawn->kind.sprites;
    for (int i = 0; i < drawn->kind.sprites; i++)
        blit(way, way->shapes[placed[i].shape], placed[i].x, placed[i].y);
}

static void draw_tiles(void *context, int frame) {
    draw(context, frame, blit_tiles);
}

static void draw_layers(void *context, int frame) {
    draw(context, frame, blit_layer);
}

const scene_way scene_sdl_tiles = {"SDL, a blit a tile", open_blitter, draw_tiles, close_blitter};
const scene_way scene_sdl_layers = {"SDL, run-length layers drawn beforehand", open_blitter,
                                    draw_layers, close_blitter};

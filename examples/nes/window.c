#include "fail.h"
#include "player.h"

#include <SDL.h>

static const double frames_a_second = 60.0988;

static uint8_t read_buttons(void) {
    static const SDL_Scancode keys[BUTTON_COUNT] = {
        SDL_SCANCODE_X,  SDL_SCANCODE_Z,    SDL_SCANCODE_RSHIFT, SDL_SCANCODE_RETURN,
        SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,   SDL_SCANCODE_RIGHT};
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    uint8_t buttons = 0;
    for (int button = 0; button < BUTTON_COUNT; button++)
        buttons |= held[keys[button]] << button;
    return buttons;
}

/* Returns false when the user wants to stop. */
static bool handle_events(player *p, const char *save_path) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
        sprq_error fault;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key != SDLK_F5 && key != SDLK_F7)
            continue;
        if ((key == SDLK_F5 ? player_save : player_load)(p, save_path, &fault) == SPRQ_OK)
            fprintf(stderr, "%s %s\n", key == SDLK_F5 ? "saved" : "loaded", save_path);
        else
            fprintf(stderr, "fault: %s\n", fault.message);
    }
    return true;
}

static sprq_status show_frames(player *p, const char *save_path, SDL_Renderer *renderer,
                               SDL_Texture *texture, sprq_error *error) {
    for (double due = 0; handle_events(p, save_path);) {
        p->nes.buttons = read_buttons();
        TRY(player_run_frame(p, error));
        SDL_UpdateTexture(texture, NULL, p->nes.screen.pixels.data, (int)p->nes.screen.pitch);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        double now = (double)SDL_GetTicks64();
        due = SDL_max(due + 1000 / frames_a_second, now);
        SDL_Delay((Uint32)(due - now));
    }
    return SPRQ_OK;
}

sprq_status window_play(player *p, const char *save_path, sprq_error *error) {
    enum { SCALE = 3 };
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    sprq_status status;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(SCALE * SCREEN_WIDTH, SCALE * SCREEN_HEIGHT,
                                    SDL_WINDOW_RESIZABLE, &window, &renderer) == 0 &&
        (texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                     SCREEN_WIDTH, SCREEN_HEIGHT))) {
        SDL_SetWindowTitle(window, "libsprq NES player");
        SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
        status = show_frames(p, save_path, renderer, texture, error);
        SDL_DestroyRenderer(renderer);
    } else {
        status = FAIL(error, SPRQ_ERROR_UNSUPPORTED, "cannot open a window: %s", SDL_GetError());
    }
    SDL_Quit();
    return status;
}

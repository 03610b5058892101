#include "player.h"

#include <SDL.h>

static unsigned read_buttons(void) {
    /* In mGBA's order: A, B, Select, Start, right, left, up, down, R and L. */
    static const SDL_Scancode keys[] = {
        SDL_SCANCODE_X,     SDL_SCANCODE_Z,    SDL_SCANCODE_RSHIFT, SDL_SCANCODE_RETURN,
        SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT, SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN,
        SDL_SCANCODE_S,     SDL_SCANCODE_A};
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    unsigned buttons = 0;
    for (size_t button = 0; button < SDL_arraysize(keys); button++)
        buttons |= (unsigned)held[keys[button]] << button;
    return buttons;
}

static bool wants_to_stop(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

/* Gives 0 on a machine without sound, where the game plays silently. */
static SDL_AudioDeviceID open_speakers(void) {
    SDL_AudioSpec wanted = {
        .freq = SAMPLES_A_SECOND, .format = AUDIO_S16SYS, .channels = 2, .samples = 1024};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;
    SDL_AudioDeviceID speakers = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    SDL_PauseAudioDevice(speakers, 0);
    return speakers;
}

static void show_frames(player *p, SDL_Renderer *display, SDL_Texture *texture) {
    double frame_ms = 1000.0 * p->core->frameCycles(p->core) / p->core->frequency(p->core);
    SDL_AudioDeviceID speakers = open_speakers();
    for (double due = 0; !wants_to_stop();) {
        player_run_frame(p, read_buttons());
        if (speakers && SDL_GetQueuedAudioSize(speakers) < 2 * sizeof p->sound)
            SDL_QueueAudio(speakers, p->sound, (Uint32)p->samples * sizeof p->sound[0]);
        SDL_UpdateTexture(texture, NULL, p->screen.pixels.data, 4 * p->screen.width);
        SDL_RenderClear(display);
        SDL_RenderCopy(display, texture, NULL, NULL);
        SDL_RenderPresent(display);
        double now = (double)SDL_GetTicks64();
        due = SDL_max(due + frame_ms, now);
        SDL_Delay((Uint32)(due - now));
    }
}

sprq_status window_play(player *p, sprq_error *error) {
    enum { SCALE = 4 };
    int width = p->screen.width, height = p->screen.height;
    SDL_Window *window;
    SDL_Renderer *display;
    SDL_Texture *texture;
    sprq_status status = SPRQ_OK;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(SCALE * width, SCALE * height, SDL_WINDOW_RESIZABLE, &window,
                                    &display) == 0 &&
        (texture = SDL_CreateTexture(display, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                     width, height))) {
        SDL_SetWindowTitle(window, "libsprq in mGBA");
        SDL_RenderSetLogicalSize(display, width, height);
        show_frames(p, display, texture);
        SDL_DestroyRenderer(display);
    } else {
        status = FAIL(error, SPRQ_ERROR_UNSUPPORTED, "cannot open a window: %s", SDL_GetError());
    }
    SDL_Quit();
    return status;
}

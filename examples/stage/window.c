#include "window.h"

#include <sprq/io/png.h>

#include <SDL.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

sprq_error failure;

typedef struct options {
    int frames; /* 0 is until the window closes */
    const char *output;
    unsigned keys;
} options;

void give_up(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static _Noreturn void show_usage(const example *program, const char *name, int status) {
    fprintf(status ? stderr : stdout,
            "Usage: %s [--frames N] [--hold left|right|action]... [--output FILE.png]\n"
            "%s. %s\n"
            "With --output no window opens, and frame N is saved.\n",
            name, program->title, program->controls);
    exit(status);
}

static unsigned key_named(const char *name) {
    return SDL_strcasecmp(name, "left") == 0     ? KEY_LEFT
           : SDL_strcasecmp(name, "right") == 0  ? KEY_RIGHT
           : SDL_strcasecmp(name, "action") == 0 ? KEY_ACTION
                                                 : 0;
}

static options read_options(const example *program, int count, char **arguments) {
    static const struct option known[] = {{"frames", required_argument, NULL, 'f'},
                                          {"hold", required_argument, NULL, 'k'},
                                          {"output", required_argument, NULL, 'o'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    options chosen = {.keys = KEY_AUTOPILOT};
    for (int letter; (letter = getopt_long(count, arguments, "o:h", known, NULL)) != -1;) {
        char *end = NULL;
        long number = letter == 'f' ? strtol(optarg, &end, 10) : 0;
        if (number > 0 && number <= INT_MAX && !*end)
            chosen.frames = (int)number;
        else if (letter == 'k' && key_named(optarg))
            chosen.keys = (chosen.keys & ~KEY_AUTOPILOT) | key_named(optarg);
        else if (letter == 'o')
            chosen.output = optarg;
        else
            show_usage(program, arguments[0], letter == 'h' ? 0 : 2);
    }
    if (optind < count)
        show_usage(program, arguments[0], 2);
    return chosen;
}

static void step(const example *program, sprq_stage *stage, int frame, unsigned keys) {
    MUST(sprq_stage_set_time(stage, (uint32_t)frame, &failure));
    sprq_stage_clear_sprites(stage);
    program->step(stage, frame, keys);
}

static void run_headless(const example *program, sprq_stage *stage, options chosen) {
    for (int frame = 0; frame < SDL_max(chosen.frames, 1); frame++)
        step(program, stage, frame, chosen.keys);
    static sprq_rgba pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    sprq_image screen = {SPRQ_BUFFER(pixels), .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    MUST(sprq_stage_draw(stage, &screen, &failure));
    MUST(sprq_png_save(chosen.output, &screen, &failure));
}

static unsigned keys_down(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (down[SDL_SCANCODE_LEFT] || down[SDL_SCANCODE_A] ? KEY_LEFT : 0) |
           (down[SDL_SCANCODE_RIGHT] || down[SDL_SCANCODE_D] ? KEY_RIGHT : 0) |
           (down[SDL_SCANCODE_SPACE] || down[SDL_SCANCODE_UP] ? KEY_ACTION : 0);
}

static bool wants_to_stop(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

/* The stage draws straight into the texture. */
static void present(sprq_stage *stage, SDL_Renderer *renderer, SDL_Texture *texture) {
    void *pixels;
    int pitch;
    if (SDL_LockTexture(texture, NULL, &pixels, &pitch) != 0)
        give_up(SDL_GetError());
    sprq_image screen = {.pixels = {pixels, (size_t)pitch * SCREEN_HEIGHT},
                         .width = SCREEN_WIDTH,
                         .height = SCREEN_HEIGHT,
                         .format = SPRQ_PIXEL_BGRA32,
                         .pitch = (size_t)pitch};
    MUST(sprq_stage_draw(stage, &screen, &failure));
    SDL_UnlockTexture(texture);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
}

static void play(const example *program, sprq_stage *stage, options chosen, SDL_Renderer *renderer,
                 SDL_Texture *texture) {
    enum { MOST_STEPS_A_FRAME = 5 };
    Uint64 start = SDL_GetTicks64(), ticks_done = 0;
    int frame = 0;
    while (!wants_to_stop() && (chosen.frames == 0 || frame < chosen.frames)) {
        if (keys_down())
            chosen.keys &= ~KEY_AUTOPILOT;
        Uint64 ticks = (SDL_GetTicks64() - start) * FRAMES_A_SECOND / 1000 + 1;
        for (Uint64 i = 0; i < SDL_min(ticks - ticks_done, MOST_STEPS_A_FRAME); i++)
            step(program, stage, frame++, chosen.keys | keys_down());
        if (ticks > ticks_done)
            present(stage, renderer, texture);
        else
            SDL_Delay(1);
        ticks_done = ticks;
    }
}

static void run_in_window(const example *program, sprq_stage *stage, options chosen) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(4 * SCREEN_WIDTH, 4 * SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE,
                                    &window, &renderer) != 0)
        give_up(SDL_GetError());
    SDL_SetWindowTitle(window, program->title);
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_Texture *texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING, SCREEN_WIDTH, SCREEN_HEIGHT);
    if (!texture)
        give_up(SDL_GetError());
    puts(program->controls);
    play(program, stage, chosen, renderer, texture);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

int run_example(const example *program, int argument_count, char **arguments) {
    options chosen = read_options(program, argument_count, arguments);
    sprq_stage_desc desc = {
        .struct_size = sizeof desc, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    sprq_stage *stage;
    MUST(sprq_stage_create(&desc, &stage, &failure));
    program->start(stage);
    if (chosen.output)
        run_headless(program, stage, chosen);
    else
        run_in_window(program, stage, chosen);
    sprq_stage_destroy(stage);
    return 0;
}

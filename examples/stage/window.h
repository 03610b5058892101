/* Runs an example in an SDL2 window, or without one. */
#ifndef WINDOW_H
#define WINDOW_H

#include <sprq/stage.h>

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 180, FRAMES_A_SECOND = 60 };

/* KEY_AUTOPILOT is down until the player presses a key. */
enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_ACTION = 4, KEY_AUTOPILOT = 8 };

typedef struct example {
    const char *title, *controls;
    void (*start)(sprq_stage *stage);
    /* The stage's clock counts frames. */
    void (*step)(sprq_stage *stage, int frame, unsigned keys);
} example;

int run_example(const example *program, int argument_count, char **arguments);

/* For the last argument of a call in MUST, which ends the program if the call fails. */
extern sprq_error failure;
#define MUST(call) ((call) == SPRQ_OK ? (void)0 : give_up(failure.message))
_Noreturn void give_up(const char *message);

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#endif

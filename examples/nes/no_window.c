/* Takes the place of window.c in a build without SDL2. */
#include "fail.h"
#include "player.h"

sprq_status window_play(player *p, const char *save_path, sprq_error *error) {
    (void)p, (void)save_path;
    return FAIL(error, SPRQ_ERROR_UNSUPPORTED, "this build has no SDL2; use --frames or --script");
}

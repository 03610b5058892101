/** Drawing a console's picture from its video memory.
 *
 * Make a console with sprq_md_create, sprq_nes_create, sprq_gb_create or sprq_jcap_create. It reads
 * your memory in place, so that must outlive it. Each call draws memory as it is at that moment:
 * there is nothing to invalidate, any bytes are safe, and drawing allocates nothing.
 *
 * Frames, bands, lines and parts of lines give the same pixels. Draw a frame from top to bottom,
 * since the hardware carries a little state from each line to the next.
 */
#ifndef SPRQ_CONSOLE_H
#define SPRQ_CONSOLE_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** The largest factor of sprq_console_set_scale. */
#define SPRQ_CONSOLE_MAX_SCALE 16

/** The bytes that sprq_console_save_state writes. */
#define SPRQ_CONSOLE_STATE_SIZE 32

/** A console's video chip. */
typedef struct sprq_console sprq_console;

/** What the sprites have done in the lines drawn since the flags were cleared. */
typedef struct sprq_console_flags {
    bool overflow;  /**< The console's own overflow flag; on the Game Boy, an object was dropped. */
    bool collision; /**< Mega Drive and JCAP: opaque pixels of two sprites met on the screen. */
    bool hit;       /**< NES: sprite 0 met the background, first at hit_x on hit_line. */
    int hit_x, hit_line;
} sprq_console_flags;

/** Says whether to hide the sprite in a slot of the table, whose top left corner is at x, y. */
typedef bool (*sprq_sprite_filter)(int slot, int x, int y, void *user);

/** Releases a console. */
SPRQ_API void sprq_console_destroy(sprq_console *console);

/** Returns the size of the picture. An image to draw it in is this times the scale, or larger. */
SPRQ_API sprq_size sprq_console_size(const sprq_console *console);

/** Draws a whole frame. */
SPRQ_API sprq_status sprq_console_draw_frame(sprq_console *console,
                                             const sprq_image *image SPRQ_IN_OUT, sprq_error *error)
    SPRQ_SLOW;

/** Draws `count` lines from `first`, each in its own row of the image.
 *
 * The image need only hold those rows, if its `top` says where it starts.
 */
SPRQ_API sprq_status sprq_console_draw_lines(sprq_console *console,
                                             const sprq_image *image SPRQ_IN_OUT, int first,
                                             int count, sprq_error *error);

/** Draws the pixels of one line from `x_begin` to before `x_end`. */
SPRQ_API sprq_status sprq_console_draw_part(sprq_console *console,
                                            const sprq_image *image SPRQ_IN_OUT, int line,
                                            int x_begin, int x_end, sprq_error *error);

/** Makes sprq_console_draw_until start again from the top of the picture. */
SPRQ_API void sprq_console_begin_frame(sprq_console *console);

/** Catches up: draws from where drawing last stopped to just before pixel `x` of `line`.
 *
 * Call it before each write that changes the picture, and after the last line. A place past the
 * right or bottom edge stands for that edge, and one that is already drawn draws nothing.
 */
SPRQ_API sprq_status sprq_console_draw_until(sprq_console *console,
                                             const sprq_image *image SPRQ_IN_OUT, int line, int x,
                                             sprq_error *error);

/** Returns the sprite flags. */
SPRQ_API sprq_console_flags sprq_console_get_flags(const sprq_console *console);

/** Clears the sprite flags, as reading the Mega Drive's status does. On the other consoles,
 * starting a frame clears them too. */
SPRQ_API void sprq_console_clear_flags(sprq_console *console);

/** Chooses the SIMD tier. A new console has the best. */
SPRQ_API sprq_status sprq_console_set_tier(sprq_console *console, sprq_tier tier,
                                           sprq_error *error);

/** Draws each pixel as a square of `scale`, from 1 to SPRQ_CONSOLE_MAX_SCALE. */
SPRQ_API sprq_status sprq_console_set_scale(sprq_console *console, int scale, sprq_error *error);

/** Shows the sprites that a crowded line would drop. The flags stay as on the hardware. */
SPRQ_API void sprq_console_lift_limits(sprq_console *console, bool lifted);

/** Hides the pixels of the sprites that `filter` picks, or of none if it is NULL.
 *
 * The flags and the per-line limits still count them. The filter is asked about each sprite on a
 * line of the picture once a frame, and again if the table changes within one.
 */
SPRQ_API void sprq_console_filter_sprites(sprq_console *console, sprq_sprite_filter filter,
                                          void *user) SPRQ_KEEPS;

/** Returns to the state at power-on and forgets everything worked out before. Settings stay. */
SPRQ_API void sprq_console_reset(sprq_console *console);

/** Writes the state that the chip keeps beside your memory, in bytes that any machine can load. */
SPRQ_API sprq_status sprq_console_save_state(const sprq_console *console, sprq_buffer state,
                                             sprq_error *error);

/** Restores a state saved from the same kind of console. */
SPRQ_API sprq_status sprq_console_load_state(sprq_console *console, sprq_bytes state,
                                             sprq_error *error);

SPRQ_END_DECLS

#endif

/** Drawing a console's picture from its video memory.
 *
 * Each console's header has a function that makes one, such as sprq_md_create. A console reads your
 * memory in place, so that must outlive it. Each call draws memory as it is at that moment: there
 * is nothing to invalidate, any bytes are safe, and drawing allocates nothing. The exception is the
 * sprite table of the Mega Drive, NES, SNES and GBA. Those chips prepare a line's sprites during
 * the line above, so a table that you change between two lines shows one line later.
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

/** The fewest bytes in a saved state. The SNES and GBA need more: see sprq_console_state_size. */
#define SPRQ_CONSOLE_STATE_SIZE 32

/** A console's video chip. */
typedef struct sprq_console sprq_console;

/** What the sprites have done in the lines drawn since the flags were cleared. */
typedef struct sprq_console_flags {
    bool overflow;  /**< The console's own overflow flag; on the Game Boy, an object was dropped. */
    bool collision; /**< Opaque pixels of two sprites met, on consoles that notice. */
    bool hit;       /**< NES: sprite 0 met the background, first at hit_x on hit_line. */
    int hit_x, hit_line;
    uint32_t status; /**< Every flag that the console has, at its bit of the status register. */
} sprq_console_flags;

/** The bits of sprq_console_hide_layers. Each console's header says which its layers are. */
typedef enum sprq_hide {
    SPRQ_HIDE_LAYER_1 = 1,
    SPRQ_HIDE_LAYER_2 = 2,
    SPRQ_HIDE_LAYER_3 = 4,
    SPRQ_HIDE_LAYER_4 = 8,
    SPRQ_HIDE_SPRITES = 16
} sprq_hide;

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

/** Reports a write to a register that the chip acts on even if the value stays the same.
 *
 * Those are the PC Engine's BYR, given by its number, and the GBA's reference points, given by any
 * of their offsets. Other writes are ignored, so you may report them all.
 */
SPRQ_API void sprq_console_note_write(sprq_console *console, unsigned address);

/** Returns the sprite flags. */
SPRQ_API sprq_console_flags sprq_console_get_flags(const sprq_console *console);

/** Clears the sprite flags, as reading the status does on Sega's consoles and the PC Engine. On the
 * others, starting a frame clears them too. */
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

/** Hides the layers whose sprq_hide bits are set. The flags stay as on the hardware. */
SPRQ_API void sprq_console_hide_layers(sprq_console *console, unsigned layers);

/** Gives the RGB formats your own colours: a sprq_rgba for each native code, in their order.
 *
 * They are copied, and their alpha is ignored. An empty table brings the usual colours back.
 */
SPRQ_API sprq_status sprq_console_set_colours(sprq_console *console,
                                              sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                              sprq_error *error);

/** Returns to the state at power-on and forgets everything worked out before. Settings stay. */
SPRQ_API void sprq_console_reset(sprq_console *console);

/** Returns the bytes in the console's whole state. It is the same throughout the console's life. */
SPRQ_API size_t sprq_console_state_size(const sprq_console *console);

/** Writes the state that the chip keeps beside your memory, in bytes that any machine can load.
 *
 * Given less than sprq_console_state_size, it leaves out the sprites that are prepared for the next
 * line, and the NES's pattern latches.
 */
SPRQ_API sprq_status sprq_console_save_state(const sprq_console *console, sprq_buffer state,
                                             sprq_error *error);

/** Restores a state saved from the same kind of console. */
SPRQ_API sprq_status sprq_console_load_state(sprq_console *console, sprq_bytes state,
                                             sprq_error *error);

SPRQ_END_DECLS

#endif

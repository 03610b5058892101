/** Drawing a console's picture from its video memory.
 *
 * Each console's header has a function that creates one, such as sprq_md_create. The console reads
 * your memory in place, so the memory must outlive it. Each call draws the memory as it is at that
 * moment: there is no cache to invalidate, any bytes are safe, and drawing allocates nothing.
 *
 * The sprite tables of the Mega Drive, NES, SNES and GBA are an exception. Those chips prepare a
 * line's sprites during the line above, so a change that you make between two lines shows one line
 * later.
 *
 * You get the same pixels whether you draw whole frames, bands, lines or parts of lines. Draw each
 * frame from top to bottom, since the hardware carries a little state from one line to the next.
 *
 * The image may receive RGB, native codes (the console's own colour values) or indices (the numbers
 * of palette entries). Each console's header defines its codes and indices.
 */
#ifndef SPRQ_CONSOLE_H
#define SPRQ_CONSOLE_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** The largest scale that sprq_console_set_scale accepts. */
#define SPRQ_CONSOLE_MAX_SCALE 16

/** The smallest size of a saved state. The SNES and GBA need more: see sprq_console_state_size. */
#define SPRQ_CONSOLE_STATE_SIZE 32

/** A console's video chip. */
typedef struct sprq_console sprq_console;

/** The sprite flags, which cover the lines drawn since they were last cleared. */
typedef struct sprq_console_flags {
    bool overflow;  /**< The console's own overflow flag; on the Game Boy, an object was dropped. */
    bool collision; /**< Opaque pixels of two sprites met, on consoles that detect this. */
    bool hit;       /**< NES: sprite 0 met the background, first at hit_x on hit_line. */
    int hit_x, hit_line;
    uint32_t status; /**< Every flag that the console has, at its bit of the status register. */
} sprq_console_flags;

/** The bits for sprq_console_hide_layers. Each console's header says how its layers are
 * numbered. */
typedef enum sprq_hide {
    SPRQ_HIDE_LAYER_1 = 1,
    SPRQ_HIDE_LAYER_2 = 2,
    SPRQ_HIDE_LAYER_3 = 4,
    SPRQ_HIDE_LAYER_4 = 8,
    SPRQ_HIDE_SPRITES = 16
} sprq_hide;

/** Returns true to hide a sprite. `slot` is the sprite's entry in the sprite table, and `x` and `y`
 * are its top left corner. */
typedef bool (*sprq_sprite_filter)(int slot, int x, int y, void *user);

/** Releases a console. */
SPRQ_API void sprq_console_destroy(sprq_console *console);

/** Returns the size of the picture, before scaling. An image for a whole frame must be at least
 * this size times the scale. */
SPRQ_API sprq_size sprq_console_size(const sprq_console *console);

/** Draws a whole frame at the top left of the image.
 *
 * The call fails if the image is too small, or if the console's codes or indices do not fit its
 * pixel format. The same holds for the other functions that draw.
 */
SPRQ_API sprq_status sprq_console_draw_frame(sprq_console *console,
                                             const sprq_image *image SPRQ_IN_OUT, sprq_error *error)
    SPRQ_SLOW;

/** Draws `count` lines, starting with line `first`, each at its own place in the image.
 *
 * The lines must lie within the picture. The image may hold just those rows, if its `top` says
 * which row it starts at.
 */
SPRQ_API sprq_status sprq_console_draw_lines(sprq_console *console,
                                             const sprq_image *image SPRQ_IN_OUT, int first,
                                             int count, sprq_error *error);

/** Draws part of one line: the pixels from `x_begin` up to, but not including, `x_end`. */
SPRQ_API sprq_status sprq_console_draw_part(sprq_console *console,
                                            const sprq_image *image SPRQ_IN_OUT, int line,
                                            int x_begin, int x_end, sprq_error *error);

/** Makes sprq_console_draw_until start again from the top of the picture. */
SPRQ_API void sprq_console_begin_frame(sprq_console *console);

/** Draws from where drawing last stopped to just before pixel `x` of `line`.
 *
 * Call it to catch up with the beam before each write that changes the picture, and after the last
 * line. A position beyond the right or bottom edge counts as that edge. A position that is already
 * drawn draws nothing.
 */
SPRQ_API sprq_status sprq_console_draw_until(sprq_console *console,
                                             const sprq_image *image SPRQ_IN_OUT, int line, int x,
                                             sprq_error *error);

/** Tells the console of a register write that has an effect even if the value stays the same.
 *
 * On the PC Engine that register is BYR, and `address` is its number. On the GBA they are the
 * affine reference points, and `address` is the offset of any of their bytes. Other addresses are
 * ignored, so you may report every write.
 */
SPRQ_API void sprq_console_note_write(sprq_console *console, unsigned address);

/** Returns the sprite flags. */
SPRQ_API sprq_console_flags sprq_console_get_flags(const sprq_console *console);

/** Clears the sprite flags, as reading the status register does on Sega's consoles and the PC
 * Engine. On the other consoles, starting a frame also clears them. */
SPRQ_API void sprq_console_clear_flags(sprq_console *console);

/** Chooses the SIMD tier, or fails if it is not available. A new console uses the best one. */
SPRQ_API sprq_status sprq_console_set_tier(sprq_console *console, sprq_tier tier,
                                           sprq_error *error);

/** Makes each pixel a square of `scale` by `scale`, from 1 to SPRQ_CONSOLE_MAX_SCALE. */
SPRQ_API sprq_status sprq_console_set_scale(sprq_console *console, int scale, sprq_error *error);

/** Lifts or restores the limits on sprites in a line. While they are lifted, the sprites that a
 * crowded line would drop are shown. The flags stay as on the hardware. */
SPRQ_API void sprq_console_lift_limits(sprq_console *console, bool lifted);

/** Hides the sprites for which `filter` returns true. A NULL filter hides none.
 *
 * Hidden sprites still count towards the flags and the limits of each line. The filter is called
 * once a frame for each sprite that lies on a line of the picture, and again if the sprite table
 * changes during the frame.
 */
SPRQ_API void sprq_console_filter_sprites(sprq_console *console, sprq_sprite_filter filter,
                                          void *user) SPRQ_KEEPS;

/** Hides the layers whose sprq_hide bits are set. The flags stay as on the hardware. */
SPRQ_API void sprq_console_hide_layers(sprq_console *console, unsigned layers);

/** Replaces the colours that the RGB pixel formats use.
 *
 * `colours` must hold a sprq_rgba for each native code, in order of code. They are copied, and
 * their alpha is ignored. An empty table restores the default colours.
 */
SPRQ_API sprq_status sprq_console_set_colours(sprq_console *console,
                                              sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                              sprq_error *error);

/** Returns the chip to its state at power-on, and discards all that it has cached. Settings such as
 * the scale are kept. */
SPRQ_API void sprq_console_reset(sprq_console *console);

/** Returns the size of a complete saved state in bytes. It never changes for one console. */
SPRQ_API size_t sprq_console_state_size(const sprq_console *console);

/** Saves the chip's internal state, in a form that any machine can load.
 *
 * Your video memory is not included. If `state` is smaller than sprq_console_state_size, the
 * sprites prepared for the next line and the NES's pattern latches are left out. If it is too small
 * for the rest, the call fails.
 */
SPRQ_API sprq_status sprq_console_save_state(const sprq_console *console, sprq_buffer state,
                                             sprq_error *error);

/** Restores a saved state. Bytes that are not a state of the same kind of console fail with
 * SPRQ_ERROR_DATA, and change nothing. */
SPRQ_API sprq_status sprq_console_load_state(sprq_console *console, sprq_bytes state,
                                             sprq_error *error);

SPRQ_END_DECLS

#endif

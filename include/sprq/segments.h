/** Nintendo 64 segmented memory, and the triangles that its F3DEX display lists draw.
 *
 * A segmented address has a segment's number in its top byte, and an offset in the other three.
 */
#ifndef SPRQ_SEGMENTS_H
#define SPRQ_SEGMENTS_H

#include "sprq/texture.h"

SPRQ_BEGIN_DECLS

/** The limits on one call of sprq_segments_draw: how deep lists may nest, and how many commands may
 * run in all. */
#define SPRQ_F3DEX_MAX_DEPTH 18
#define SPRQ_F3DEX_MAX_COMMANDS (1 << 22)

/** Sixteen segments, all empty at first. */
typedef struct sprq_segments sprq_segments;

/** What lies beyond the edge of a texture. */
typedef enum sprq_f3dex_wrap {
    SPRQ_F3DEX_REPEAT,
    SPRQ_F3DEX_MIRROR,
    SPRQ_F3DEX_CLAMP
} sprq_f3dex_wrap;

/** A corner of a triangle. Matrices are not applied. */
typedef struct sprq_f3dex_vertex {
    int16_t x, y, z;
    uint16_t flag;
    float s, t;       /**< In texels from the texture's top left corner. */
    sprq_rgba colour; /**< White if lighting is on, or if the colour combiner ignores it. */
} sprq_f3dex_vertex;

/** The texture that a triangle is drawn with. Its width is 0 if the triangle has none. */
typedef struct sprq_f3dex_texture {
    /** The addresses of the texels and the palette. Each is 0 if the lists did not load it. */
    uint32_t address, tlut;
    sprq_texture_format format, tlut_format;
    int width, height;
    sprq_f3dex_wrap wrap_s, wrap_t;
} sprq_f3dex_texture;

/** A triangle. Seen from the front, its corners run anticlockwise. */
typedef struct sprq_f3dex_triangle {
    sprq_f3dex_vertex a, b, c;
    sprq_f3dex_texture texture;
    uint32_t root;        /**< Which of the caller's lists led to it, from 0. */
    uint32_t list;        /**< The address of the innermost list. */
    uint32_t render_mode; /**< The second word of the last B900031D command, or 0. */
} sprq_f3dex_triangle;

/** Makes an empty set of segments. */
SPRQ_API sprq_status sprq_segments_create(sprq_segments **segments, sprq_error *error);

/** Releases a set of segments. */
SPRQ_API void sprq_segments_destroy(sprq_segments *segments);

/** Replaces segment `number`, from 0 to 15, with a copy of `content`, which may be up to 16 MiB. */
SPRQ_API sprq_status sprq_segments_set(sprq_segments *segments, int number, sprq_bytes content,
                                       sprq_error *error);

/** Fills `output` with the bytes at a segmented address. It fails unless the segment holds them
 * all. */
SPRQ_API sprq_status sprq_segments_read(const sprq_segments *segments, uint32_t address,
                                        sprq_buffer output, sprq_error *error);

/** Runs display lists of F3DEX version 1, and lists each triangle once, as it is first drawn.
 *
 * `lists` holds segmented addresses. Each list starts from a fresh state with texturing on, and its
 * state carries through the lists that it calls. The first `capacity` triangles are stored, and
 * `count` receives how many there are in all. An invalid address, an unknown command or a loop is
 * an error that gives the address of the command.
 */
SPRQ_API sprq_status sprq_segments_draw(const sprq_segments *segments, const uint32_t *lists,
                                        size_t list_count, sprq_f3dex_triangle *triangles,
                                        size_t capacity, size_t *count, sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif

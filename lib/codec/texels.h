/* What decoding and encoding textures share: texels of up to 16 bits, as big-endian words. */
#ifndef SPRQI_TEXELS_H
#define SPRQI_TEXELS_H

#include "codec/texture_layouts.h"

/* Copies and checks a descriptor, all but its size, and resolves its tier. */
SPRQI_PRIVATE sprq_status sprqi_texture_read_desc(const sprq_texture_desc *desc,
                                                  sprq_texture_desc *how, sprq_error *error);

/* Both take the colour format from `how`: its own, or that of its TLUT. */
SPRQI_PRIVATE void sprqi_texels_widen(const sprq_texture_desc *how, const uint8_t *words,
                                      size_t count, uint8_t *rgba);
SPRQI_PRIVATE void sprqi_texels_narrow(const sprq_texture_desc *how, const uint8_t *rgba,
                                       size_t count, uint8_t *words);

#endif

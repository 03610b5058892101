/* The parse of Nintendo's reference encoder: take the best match, unless the next byte starts one
 * that is at least two longer. */
#ifndef SPRQI_COMPRESS_PARSE_LAZILY_H
#define SPRQI_COMPRESS_PARSE_LAZILY_H

#include "compress/encoder.h"
#include "compress/match.h"

enum { LZ_LAZY_ITEMS = 256 };

/* Parses a stretch of the input from `at`, and returns where the next stretch starts. `items` has
 * room for LZ_LAZY_ITEMS, and gets the stretch's matches and then an item of no length. */
SPRQI_PRIVATE size_t sprqi_lz_parse_lazily(sprqi_lz_finder *finder, size_t at,
                                           sprqi_lz_item *items);

#endif

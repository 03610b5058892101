/* Enigma, Sega's format for Mega Drive map entries, which are big-endian words.
 *
 * The header has a byte with the bits of an inline value, a byte that says which of the top five
 * bits of an entry are stored before those, a word that starts a counter, and a common word. Each
 * item is then a mode, 4 bits of count - 1, and any inline values. */
#ifndef SPRQI_COMPRESS_ENIGMA_H
#define SPRQI_COMPRESS_ENIGMA_H

/* Modes take three bits, but the first two leave out the last. */
typedef enum enigma_mode {
    ENIGMA_COUNTER = 0, /* rises by one an entry, and keeps its value for the next time */
    ENIGMA_COMMON = 2,
    ENIGMA_SAME = 4, /* these three start from one inline value */
    ENIGMA_RISING,
    ENIGMA_FALLING,
    ENIGMA_INLINE /* the greatest count ends the stream */
} enigma_mode;

enum { ENIGMA_HEADER_SIZE = 6, ENIGMA_LONGEST = 16, ENIGMA_FLAGS = 5, ENIGMA_FLAG_SHIFT = 11 };

#endif

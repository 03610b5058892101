/* Reading a number as a user types it. */
#ifndef SPRQI_NUMBERS_H
#define SPRQI_NUMBERS_H

#include "base/compiler.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

/* The number is decimal, or hexadecimal after 0x or $. Returns the text that follows it, or NULL if
 * there is no number from `least` to `most`. */
SPRQI_INLINE const char *sprqi_number_read(const char *text, long long least, long long most,
                                           long long *number) {
    const char *digits = text + (text[0] == '$');
    bool hexadecimal = text[0] == '$' || (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'));
    char *end;
    errno = 0;
    *number = strtoll(digits, &end, hexadecimal ? 16 : 10);
    return end == digits || errno || *number < least || *number > most ? NULL : end;
}

#endif

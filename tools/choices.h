/* The names that an option's value may be, which follow from what its table calls the value. */
#ifndef SPRQ_CHOICES_H
#define SPRQ_CHOICES_H

/* Returns one of the names, from 0, for a value such as "SYSTEM". It is NULL past the last, and
 * for a value that is not a name. */
const char *choices_name(const char *value, int number);

#endif

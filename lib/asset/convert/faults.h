/* Saying and showing which areas keep a picture from converting. */
#ifndef SPRQI_FAULTS_H
#define SPRQI_FAULTS_H

#include "asset/convert/conversion.h"

/* Marks an area as faulty. Returns `error` for the first, whose cause the message gives, and NULL
 * for the rest. */
SPRQI_PRIVATE sprq_error *sprqi_fault_mark(sprqi_conversion *job, sprqi_input *input, int area,
                                           sprq_error *error);

/* Puts the first faulty area before the message, and their number after it. */
SPRQI_PRIVATE sprq_status sprqi_fault_report(const sprqi_conversion *job, sprq_error *error);

/* Marks the first area of each pattern that `left_over` flags, and clears the flag. Adds them to
 * the message while they fit. */
SPRQI_PRIVATE void sprqi_fault_list(sprqi_conversion *job, bool *left_over, sprq_error *error);

SPRQI_PRIVATE sprq_status sprqi_fault_draw(const sprqi_conversion *job, sprq_image *marked,
                                           sprq_error *error);

/* Says why no palette can hold a set of colours, if that is so. */
typedef sprq_status sprqi_set_check(const sprqi_conversion *job, sprqi_cset set, sprq_error *error);

/* Marks each area whose set fails a check, and reports the faults so far. */
SPRQI_PRIVATE sprq_status sprqi_fault_check_sets(sprqi_conversion *job, sprqi_set_check *check,
                                                 sprq_error *error);

#endif

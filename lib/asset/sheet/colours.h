/* The colours of a sheet, numbered in the order that they are met. */
#ifndef SPRQI_SHEET_COLOURS_H
#define SPRQI_SHEET_COLOURS_H

#include "asset/kept_indices.h"
#include "asset/pack/job.h"
#include "asset/sheet/cutting.h"

/* A pixel that was met lately, so that the next one like it need not be looked up. */
typedef struct sheet_pixel {
    uint32_t bytes;
    uint8_t number;
    bool known;
} sheet_pixel;

typedef struct sheet_colours {
    sprqi_cutting *job;
    sprq_colour_format format;
    int count;                      /* of the colours, with number 0, which is transparent */
    int room;                       /* for opaque colours in one palette */
    sprq_rgba seen[256];            /* by number */
    int first_x[256], first_y[256]; /* where each was first met */
    sprq_rgba entries[256];         /* of all the palettes */
    uint8_t number_of_code[1 << 15];
    sheet_pixel recent[256];
    sprqi_kept_indices kept;
    sprqi_catalogue sets;
    bool split; /* some set was more than a palette */
    sprqi_packing packing;
} sheet_colours;

/* Fills in job->numbers. Unless the number of frames was given, it leaves out blank ones at the
 * end. */
SPRQI_PRIVATE sprq_status sprqi_sheet_number_colours(sheet_colours *colours, sprq_error *error);

#endif

/* How far a lui is followed, for the library's scan and for those who size a list of its pairs. */
#ifndef SPRQI_MIPS_REACH_H
#define SPRQI_MIPS_REACH_H

enum { SPRQI_MIPS_REACH = 1024 }; /* in instructions */

#endif

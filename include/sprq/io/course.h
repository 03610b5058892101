/** Extracting Mario Kart 64 courses from the US ROM into a folder of files, and putting them back.
 *
 * The ROM may be in any byte order, and is never changed. Its course table locates the geometry and
 * textures of every course. Paths, objects, surfaces, sections and signs are located only by the
 * game's code, so they need a profile: a file that says where they are for one course. The profile
 * of Mario Raceway is built in.
 */
#ifndef SPRQ_IO_COURSE_H
#define SPRQ_IO_COURSE_H

#include "sprq/segments.h"

SPRQ_BEGIN_DECLS

/** How many courses the game has. */
#define SPRQ_COURSE_COUNT 20

/** Returns the name of a course, such as "mario_raceway". Courses are numbered from 0, and a number
 * past the last gives NULL. */
SPRQ_API const char *sprq_course_name(int number) SPRQ_OPTIONAL;

/** Writes a course's files in `folder`, which is created if necessary.
 *
 * `course` is a course's name. If it is NULL, the profile's course is taken, or else Mario Raceway.
 * `profile` is the path of a profile. If it is NULL, the built-in one is used, if the course has
 * one. An existing file with other content is never replaced: the call fails before it writes
 * anything.
 */
SPRQ_API sprq_status sprq_course_extract(sprq_bytes rom, const char *course SPRQ_OPTIONAL,
                                         const char *profile SPRQ_OPTIONAL, const char *folder,
                                         sprq_error *error) SPRQ_SLOW;

/** Makes a copy of a ROM, in the same byte order, with the edits made in an extracted folder.
 *
 * The call fails if an edit cannot be put back, or if a place in the code does not hold what the
 * profile expects. The error names the edit or the place. Release the result with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_course_build(sprq_bytes rom, const char *profile SPRQ_OPTIONAL,
                                       const char *folder, sprq_blob *new_rom, sprq_error *error)
    SPRQ_SLOW;

/** Loads segments 4, 5, 6, 7, 9 and D of a course, decompressed and unpacked as the game has them.
 *
 * Release them with sprq_segments_destroy.
 */
SPRQ_API sprq_status sprq_course_segments(sprq_bytes rom, const char *course,
                                          sprq_segments **segments, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif

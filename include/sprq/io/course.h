/** Mario Kart 64 courses: out of the US ROM into a folder of files, and back in.
 *
 * A ROM may be in any byte order, and is only read. The course table locates every course's
 * geometry and textures. Paths, objects, surfaces, sections and signs are known only to the game's
 * code, so they need a profile of the course; that of Mario Raceway is built in.
 */
#ifndef SPRQ_IO_COURSE_H
#define SPRQ_IO_COURSE_H

#include "sprq/segments.h"

SPRQ_BEGIN_DECLS

/** How many courses the game has. */
#define SPRQ_COURSE_COUNT 20

/** Returns the name of a course, from 0, such as "mario_raceway", or NULL past the last. */
SPRQ_API const char *sprq_course_name(int number) SPRQ_OPTIONAL;

/** Writes a course's files in `folder`, which is made if need be.
 *
 * `course` is a name, or NULL for the profile's course or else Mario Raceway. `profile` is the path
 * of a profile, or NULL for the built-in one, if any. A file that is there already and differs is
 * never replaced: the call fails before it writes anything.
 */
SPRQ_API sprq_status sprq_course_extract(sprq_bytes rom, const char *course SPRQ_OPTIONAL,
                                         const char *profile SPRQ_OPTIONAL, const char *folder,
                                         sprq_error *error) SPRQ_SLOW;

/** Makes a copy of a ROM, in the same byte order, with the edits in a folder that was extracted.
 *
 * An edit that cannot be put back fails the call and is named, as is a site in the code that does
 * not hold what the profile expects. Release the result with sprq_blob_free.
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

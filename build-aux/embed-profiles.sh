#!/bin/sh
# Prints C that holds the course profiles as one JSON list, so that the library finds them wherever
# it is installed.
set -e
echo '#include "io/course/profile.h"'
echo 'const unsigned char sprqi_course_profiles[] = {'
{
    printf '['
    for profile in "$(dirname "$0")"/../data/courses/*.json; do
        cat "$profile" && printf ,
    done
    printf 'null]'
} | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'

#include "sprq/io/course.h"
#include "commands/byte_input.h"

#include <stdio.h>

static sprq_status run_extract(const cli_call *call, sprq_error *error) {
    sprq_blob file = {0};
    sprq_bytes rom;
    sprq_status status = byte_input_read(call, &file, &rom, error);
    if (status == SPRQ_OK)
        status = sprq_course_extract(rom, cli_value(call, "course"), cli_value(call, "profile"),
                                     cli_value(call, "output"), error);
    sprq_blob_free(&file);
    return status;
}

static sprq_status run_build(const cli_call *call, sprq_error *error) {
    sprq_blob file = {0}, built = {0};
    sprq_bytes rom;
    sprq_status status = byte_input_read(call, &file, &rom, error);
    if (status == SPRQ_OK)
        status =
            sprq_course_build(rom, cli_value(call, "profile"), call->operands[1], &built, error);
    return byte_output_write(call, status, &file, &built, error);
}

static sprq_status run_list(const cli_call *call, sprq_error *error) {
    (void)call, (void)error;
    for (int number = 0; number < SPRQ_COURSE_COUNT; number++)
        puts(sprq_course_name(number));
    return SPRQ_OK;
}

#define PROFILE_OPTION                                                                             \
    CLI_OPTION("profile", "FILE",                                                                  \
               "a file that says where the game's code keeps the course's lists and signs")

CLI_COMMAND(course_extract) = {
    .name = "course extract",
    .summary = "Write a Mario Kart 64 course as PNGs, JSON, a model and a map",
    .operands = "ROM",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "DIR", "the folder to write", .letter = 'o', .required = true),
            CLI_OPTION("course", "COURSE", "the course to extract; mario_raceway by default",
                       .letter = 'c'),
            PROFILE_OPTION,
            {0},
        },
    .example = "sprq course extract mk64.z64 -o raceway",
    .run = run_extract,
};

CLI_COMMAND(course_build) = {
    .name = "course build",
    .summary = "Copy a Mario Kart 64 ROM with the edits in a course's folder",
    .operands = "ROM DIR",
    .least_operands = 2,
    .most_operands = 2,
    .options = (const cli_option[]){CLI_OPTION("output", "FILE", "the ROM to write", .letter = 'o',
                                               .required = true),
                                    PROFILE_OPTION,
                                    {0}},
    .example = "sprq course build mk64.z64 raceway -o hack.z64",
    .run = run_build,
};

CLI_COMMAND(course_list) = {
    .name = "course list",
    .summary = "List the courses of Mario Kart 64",
    .example = "sprq course list",
    .run = run_list,
};

#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const char *shown_job;
static int shown_length;
static double next_showing;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool show(double done, void *user) {
    (void)user;
    if (seconds_now() >= next_showing) {
        shown_length = fprintf(stderr, "\r%s... %d%%", shown_job, (int)(done * 100));
        next_showing = seconds_now() + 0.2;
    }
    return true;
}

sprq_progress progress_begin(const char *job) {
    shown_job = job;
    next_showing = seconds_now() + 1;
    return isatty(STDERR_FILENO) ? show : NULL;
}

void progress_end(void) {
    if (shown_length > 0)
        fprintf(stderr, "\r%*s\r", shown_length, "");
    shown_length = 0;
}

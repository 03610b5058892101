/* A timer does the counting, so the library's calls need know nothing of it. */
#include "progress.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static char line[80];
static size_t line_length;
static volatile sig_atomic_t seconds;

static void show(const char *text, size_t length) {
    if (write(STDERR_FILENO, text, length) < 0)
        alarm(0);
}

/* A signal handler may not call printf, so this fills in the line's last "mm:ss" itself. */
static void tick(int signal_number) {
    (void)signal_number;
    int now = ++seconds;
    char *end = line + line_length;
    end[-5] = (char)('0' + now / 600 % 10);
    end[-4] = (char)('0' + now / 60 % 10);
    end[-2] = (char)('0' + now % 60 / 10);
    end[-1] = (char)('0' + now % 10);
    alarm(1);
    show(line, line_length);
}

void progress_begin(const char *job) {
    if (!isatty(STDERR_FILENO))
        return;
    line_length = (size_t)snprintf(line, sizeof line, "\r%.60s... 00:00", job);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    alarm(1);
}

void progress_end(void) {
    if (line_length > 0)
        alarm(0);
    if (seconds > 0)
        fprintf(stderr, "\r%*s\r", (int)line_length, "");
    line_length = 0;
    seconds = 0;
}

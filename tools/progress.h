/* Showing that a long job is alive. */
#ifndef SPRQ_PROGRESS_H
#define SPRQ_PROGRESS_H

/* If standard error is a terminal, counts the seconds there, from the first. Print nothing until
 * progress_end has wiped the line. */
void progress_begin(const char *job);
void progress_end(void);

#endif

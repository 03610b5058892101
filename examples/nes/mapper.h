/* The cartridge's logic, which picks the banks that the processor and the picture unit see. */
#ifndef MAPPER_H
#define MAPPER_H

#include "machine.h"

/* Sets the registers as at power-on. */
void mapper_reset(machine *nes);

/* Maps the banks and nametables that the registers name. */
void mapper_map(machine *nes);

/* Applies a CPU write from $8000 up. */
void mapper_write(machine *nes, uint16_t address, uint8_t value);

/* Reports that the picture unit's address has moved to the second pattern table, which MMC3 counts
 * as a line. */
void mapper_count_line(machine *nes);

#endif

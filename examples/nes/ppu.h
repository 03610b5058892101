/* The picture unit as the CPU sees it: its clock and its eight ports. */
#ifndef PPU_H
#define PPU_H

#include "machine.h"

enum { PPU_OAMDATA = 0x2004 };

void ppu_tick(machine *nes);
/* Draws up to now. It must come before anything that changes the picture. */
void ppu_catch_up(machine *nes);
bool ppu_wants_nmi(const machine *nes);
uint8_t ppu_read(machine *nes, uint16_t address);
void ppu_write(machine *nes, uint16_t address, uint8_t value);

#endif

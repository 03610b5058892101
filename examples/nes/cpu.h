/* The 6502 of the NES. Each of its cycles is one read or write, so the bus keeps the time. */
#ifndef CPU_H
#define CPU_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cpu {
    uint16_t pc;
    uint8_t a, x, y, s, p;
    bool nmi_raised; /* set by the bus */
    bool nmi_seen;   /* it was raised before the last cycle began */
    bool irq_seen;   /* the same for an IRQ that is not masked */
} cpu;

typedef struct machine machine;
uint8_t bus_read(machine *nes, uint16_t address);
void bus_write(machine *nes, uint16_t address, uint8_t value);

/* Looks at the interrupt lines, as each cycle begins. */
void cpu_poll(cpu *c, bool irq);

void cpu_reset(cpu *c, machine *bus);

/* Runs one instruction. Returns false at one that halts the processor or is unstable on it. */
bool cpu_step(cpu *c, machine *bus);

#endif

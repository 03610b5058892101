#include "cpu.h"

enum {
    CARRY = 1,
    ZERO = 2,
    NO_IRQ = 4,
    DECIMAL = 8,
    BREAK = 16,
    ONE = 32,
    OVERFLOW = 64,
    SIGN = 128
};
enum { STACK = 0x100, NMI_VECTOR = 0xFFFA, RESET_VECTOR = 0xFFFC, IRQ_VECTOR = 0xFFFE };

/* clang-format off */
typedef enum operation {
    /* These read an operand, */
    ORA, AND, EOR, ADC, SBC, CMP, CPX, CPY, BIT, LDA, LDX, LDY, LAX, ANC, ALR, ARR, AXS, NOP,
    /* write one, */
    STA, STX, STY, SAX,
    /* change one, and in the second row then use it, */
    ASL, ROL, LSR, ROR, DEC, INC,
    SLO, RLA, SRE, RRA, DCP, ISC,
    /* have none, */
    TAX, TAY, TXA, TYA, TSX, TXS, INX, INY, DEX, DEY, CLC, SEC, CLI, SEI, CLV, CLD, SED,
    PHA, PHP, PLA, PLP, RTS, RTI,
    /* or jump. BRA is any branch. */
    BRA, JMP, JMI, JSR, BRK, JAM
} operation;

static const uint8_t operations[256] = {
    BRK, ORA, JAM, SLO, NOP, ORA, ASL, SLO, PHP, ORA, ASL, ANC, NOP, ORA, ASL, SLO,
    BRA, ORA, JAM, SLO, NOP, ORA, ASL, SLO, CLC, ORA, NOP, SLO, NOP, ORA, ASL, SLO,
    JSR, AND, JAM, RLA, BIT, AND, ROL, RLA, PLP, AND, ROL, ANC, BIT, AND, ROL, RLA,
    BRA, AND, JAM, RLA, NOP, AND, ROL, RLA, SEC, AND, NOP, RLA, NOP, AND, ROL, RLA,
    RTI, EOR, JAM, SRE, NOP, EOR, LSR, SRE, PHA, EOR, LSR, ALR, JMP, EOR, LSR, SRE,
    BRA, EOR, JAM, SRE, NOP, EOR, LSR, SRE, CLI, EOR, NOP, SRE, NOP, EOR, LSR, SRE,
    RTS, ADC, JAM, RRA, NOP, ADC, ROR, RRA, PLA, ADC, ROR, ARR, JMI, ADC, ROR, RRA,
    BRA, ADC, JAM, RRA, NOP, ADC, ROR, RRA, SEI, ADC, NOP, RRA, NOP, ADC, ROR, RRA,
    NOP, STA, NOP, SAX, STY, STA, STX, SAX, DEY, NOP, TXA, JAM, STY, STA, STX, SAX,
    BRA, STA, JAM, JAM, STY, STA, STX, SAX, TYA, STA, TXS, JAM, JAM, STA, JAM, JAM,
    LDY, LDA, LDX, LAX, LDY, LDA, LDX, LAX, TAY, LDA, TAX, LAX, LDY, LDA, LDX, LAX,
    BRA, LDA, JAM, LAX, LDY, LDA, LDX, LAX, CLV, LDA, TSX, JAM, LDY, LDA, LDX, LAX,
    CPY, CMP, NOP, DCP, CPY, CMP, DEC, DCP, INY, CMP, DEX, AXS, CPY, CMP, DEC, DCP,
    BRA, CMP, JAM, DCP, NOP, CMP, DEC, DCP, CLD, CMP, NOP, DCP, NOP, CMP, DEC, DCP,
    CPX, SBC, NOP, ISC, CPX, SBC, INC, ISC, INX, SBC, NOP, SBC, CPX, SBC, INC, ISC,
    BRA, SBC, JAM, ISC, NOP, SBC, INC, ISC, SED, SBC, NOP, ISC, NOP, SBC, INC, ISC};

/* None, #n, n, n+X, nn, nn+X, nn+Y, (n+X) and (n)+Y. The low five bits of an opcode choose. */
typedef enum mode { IMP, IMM, ZPG, ZPX, ABS, ABX, ABY, IZX, IZY } mode;

static const uint8_t modes[32] = {
    IMM, IZX, IMM, IZX, ZPG, ZPG, ZPG, ZPG, IMP, IMM, IMP, IMM, ABS, ABS, ABS, ABS,
    IMM, IZY, IMP, IZY, ZPX, ZPX, ZPX, ZPX, IMP, ABY, IMP, ABY, ABX, ABX, ABX, ABX};
/* clang-format on */

static void set_flag(cpu *c, uint8_t flag, bool on) {
    c->p = on ? c->p | flag : c->p & ~flag;
}

static uint8_t result(cpu *c, uint8_t value) {
    set_flag(c, ZERO, value == 0);
    set_flag(c, SIGN, value & 0x80);
    return value;
}

static void push(cpu *c, machine *bus, uint8_t value) {
    bus_write(bus, STACK + c->s--, value);
}

static uint8_t pull(cpu *c, machine *bus) {
    return bus_read(bus, STACK + ++c->s);
}

/* Both bytes of a pointer come from one page. */
static uint16_t read_pointer(machine *bus, uint16_t at) {
    uint8_t low = bus_read(bus, at);
    return low | bus_read(bus, (at & 0xFF00) | ((at + 1) & 0xFF)) << 8;
}

static uint16_t fetch_word(cpu *c, machine *bus) {
    uint8_t low = bus_read(bus, c->pc++);
    return low | bus_read(bus, c->pc++) << 8;
}

/* The carry into the page takes a cycle, which reads the wrong page. Writes always spend it. */
static uint16_t add_index(machine *bus, uint16_t base, int index, bool writes) {
    uint16_t address = base + index;
    if (writes || (address ^ base) > 0xFF)
        bus_read(bus, (base & 0xFF00) | (address & 0xFF));
    return address;
}

static uint8_t fetch_indexed(cpu *c, machine *bus, uint8_t index) {
    uint8_t base = bus_read(bus, c->pc++);
    bus_read(bus, base);
    return base + index;
}

/* clang-format off */
static uint16_t find_operand(cpu *c, machine *bus, uint8_t opcode) {
    operation op = operations[opcode];
    bool writes = op >= STA && op <= ISC;
    uint8_t x = op == LDX || op == STX || op == LAX || op == SAX ? c->y : c->x;
    switch ((mode)modes[opcode & 31]) {
    case IMM: return c->pc++;
    case ZPG: return bus_read(bus, c->pc++);
    case ZPX: return fetch_indexed(c, bus, x);
    case ABS: return fetch_word(c, bus);
    case ABX: return add_index(bus, fetch_word(c, bus), x, writes);
    case ABY: return add_index(bus, fetch_word(c, bus), c->y, writes);
    case IZX: return read_pointer(bus, fetch_indexed(c, bus, c->x));
    case IZY: return add_index(bus, read_pointer(bus, bus_read(bus, c->pc++)), c->y, writes);
    default: return c->pc;
    }
}
/* clang-format on */

static void add(cpu *c, uint8_t value) {
    int sum = c->a + value + (c->p & CARRY);
    set_flag(c, CARRY, sum > 0xFF);
    set_flag(c, OVERFLOW, (c->a ^ sum) & (value ^ sum) & 0x80);
    c->a = result(c, sum);
}

static uint8_t compare(cpu *c, uint8_t left, uint8_t right) {
    set_flag(c, CARRY, left >= right);
    return result(c, left - right);
}

static uint8_t change(cpu *c, operation op, uint8_t value) {
    if (op == DEC || op == INC)
        return result(c, op == INC ? value + 1 : value - 1);
    bool left = op == ASL || op == ROL, carry_in = (op == ROL || op == ROR) && c->p & CARRY;
    set_flag(c, CARRY, value & (left ? 0x80 : 1));
    return result(c, left ? value << 1 | carry_in : value >> 1 | carry_in << 7);
}

/* clang-format off */
static void use(cpu *c, operation op, uint8_t value) {
    switch (op) {
    case ORA: c->a = result(c, c->a | value); break;
    case AND: c->a = result(c, c->a & value); break;
    case EOR: c->a = result(c, c->a ^ value); break;
    case ADC: add(c, value); break;
    case SBC: add(c, ~value); break;
    case CMP: compare(c, c->a, value); break;
    case CPX: compare(c, c->x, value); break;
    case CPY: compare(c, c->y, value); break;
    case LDA: c->a = result(c, value); break;
    case LDX: c->x = result(c, value); break;
    case LDY: c->y = result(c, value); break;
    case LAX: c->a = c->x = result(c, value); break;
    case AXS: c->x = compare(c, c->a & c->x, value); break;
    case ALR: c->a = change(c, LSR, c->a & value); break;
    case ANC:
        c->a = result(c, c->a & value);
        set_flag(c, CARRY, c->a & 0x80);
        break;
    case ARR:
        c->a = change(c, ROR, c->a & value);
        set_flag(c, CARRY, c->a & 0x40);
        set_flag(c, OVERFLOW, (c->a ^ c->a << 1) & 0x40);
        break;
    case BIT:
        c->p = (c->p & ~(SIGN | OVERFLOW)) | (value & (SIGN | OVERFLOW));
        set_flag(c, ZERO, !(c->a & value));
        break;
    default: break;
    }
}

static void run_implied(cpu *c, machine *bus, operation op) {
    bus_read(bus, c->pc);
    if (op >= PLA)
        bus_read(bus, STACK + c->s);
    switch (op) {
    case TAX: c->x = result(c, c->a); break;
    case TAY: c->y = result(c, c->a); break;
    case TXA: c->a = result(c, c->x); break;
    case TYA: c->a = result(c, c->y); break;
    case TSX: c->x = result(c, c->s); break;
    case TXS: c->s = c->x; break;
    case INX: c->x = result(c, c->x + 1); break;
    case INY: c->y = result(c, c->y + 1); break;
    case DEX: c->x = result(c, c->x - 1); break;
    case DEY: c->y = result(c, c->y - 1); break;
    case CLC: case SEC: set_flag(c, CARRY, op == SEC); break;
    case CLI: case SEI: set_flag(c, NO_IRQ, op == SEI); break;
    case CLD: case SED: set_flag(c, DECIMAL, op == SED); break;
    case CLV: set_flag(c, OVERFLOW, false); break;
    case PHA: push(c, bus, c->a); break;
    case PHP: push(c, bus, c->p | BREAK | ONE); break;
    case PLA: c->a = result(c, pull(c, bus)); break;
    case PLP: case RTI: c->p = pull(c, bus) & ~BREAK; break;
    default: break;
    }
    if (op == RTS || op == RTI) {
        c->pc = pull(c, bus);
        c->pc |= pull(c, bus) << 8;
    }
    if (op == RTS)
        bus_read(bus, c->pc++);
}
/* clang-format on */

static void run_with_operand(cpu *c, machine *bus, uint8_t opcode) {
    static const uint8_t uses_after_change[] = {ORA, AND, EOR, ADC, CMP, SBC};
    operation op = operations[opcode];
    uint16_t address = find_operand(c, bus, opcode);
    if (op >= STA && op <= SAX) {
        const uint8_t stored[] = {c->a, c->x, c->y, c->a & c->x};
        bus_write(bus, address, stored[op - STA]);
        return;
    }
    uint8_t value = bus_read(bus, address);
    if (op <= NOP) {
        use(c, op, value);
    } else if (modes[opcode & 31] == IMP) {
        c->a = change(c, op, c->a);
    } else {
        bus_write(bus, address, value);
        value = change(c, op >= SLO ? op - SLO + ASL : op, value);
        bus_write(bus, address, value);
        if (op >= SLO)
            use(c, uses_after_change[op - SLO], value);
    }
}

static void branch(cpu *c, machine *bus, uint8_t opcode) {
    static const uint8_t tested[] = {SIGN, OVERFLOW, CARRY, ZERO};
    int offset = (bus_read(bus, c->pc++) ^ 0x80) - 0x80;
    if (!(c->p & tested[opcode >> 6]) != !(opcode & 0x20))
        return;
    cpu before = *c; /* this cycle does not look for interrupts */
    bus_read(bus, c->pc);
    c->nmi_seen = before.nmi_seen;
    c->irq_seen = before.irq_seen;
    c->pc = add_index(bus, c->pc, offset, false);
}

static void push_pc(cpu *c, machine *bus) {
    push(c, bus, c->pc >> 8);
    push(c, bus, c->pc & 0xFF);
}

static void call(cpu *c, machine *bus) {
    uint8_t low = bus_read(bus, c->pc++);
    bus_read(bus, STACK + c->s);
    push_pc(c, bus);
    c->pc = low | bus_read(bus, c->pc) << 8;
}

static void interrupt(cpu *c, machine *bus, uint16_t vector, uint8_t flags) {
    push_pc(c, bus);
    push(c, bus, c->p | flags);
    c->p |= NO_IRQ;
    c->pc = read_pointer(bus, vector);
}

void cpu_poll(cpu *c, bool irq) {
    c->nmi_seen = c->nmi_raised;
    c->irq_seen = irq && !(c->p & NO_IRQ);
}

void cpu_reset(cpu *c, machine *bus) {
    *c = (cpu){.s = 0xFD, .p = NO_IRQ};
    c->pc = read_pointer(bus, RESET_VECTOR);
}

bool cpu_step(cpu *c, machine *bus) {
    uint8_t opcode = bus_read(bus, c->pc++);
    operation op = operations[opcode];
    if (op <= ISC) {
        run_with_operand(c, bus, opcode);
    } else if (op <= RTI) {
        run_implied(c, bus, op);
    } else if (op == BRA) {
        branch(c, bus, opcode);
    } else if (op == JMP || op == JMI) {
        uint16_t target = fetch_word(c, bus);
        c->pc = op == JMI ? read_pointer(bus, target) : target;
    } else if (op == JSR) {
        call(c, bus);
    } else if (op == BRK) {
        bus_read(bus, c->pc++);
        interrupt(c, bus, IRQ_VECTOR, BREAK | ONE);
    } else {
        c->pc--;
        return false;
    }
    if (c->nmi_seen || c->irq_seen) {
        bool nmi = c->nmi_seen;
        c->nmi_raised &= !nmi;
        bus_read(bus, c->pc);
        bus_read(bus, c->pc);
        interrupt(c, bus, nmi ? NMI_VECTOR : IRQ_VECTOR, ONE);
    }
    return true;
}

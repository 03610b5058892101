#include "nes_model.h"

static unsigned read_name(const nes_model *m, unsigned address) {
    return m->nametables[address >> 10 & 3][address & 0x3FF];
}

static unsigned read_pattern(nes_model *m, unsigned address, bool for_sprite) {
    unsigned table = address >> 12, within = address & 0xFFF;
    if (m->attributes && !for_sprite) {
        size_t bank = m->attributes[m->name_at & 0x3FF] & 63;
        return (
            (const uint8_t *)m->attribute_chr.data)[(bank << 12 | within) % m->attribute_chr.size];
    }
    if (!m->latched[table][0])
        return m->pages[8 * for_sprite + (address >> 10)][address & 0x3FF];
    unsigned value = m->latched[table][m->saw_fd[table]][within];
    unsigned trigger = m->top_row_only[table] ? within : within & ~7U;
    if (trigger == 0xFD8 || trigger == 0xFE8)
        m->saw_fd[table] = trigger == 0xFD8;
    return value;
}

static void fetch_cell(nes_model *m, model_tile *cell, int step) {
    unsigned v = m->registers.v;
    if (step == 1) {
        m->name_at = v & 0xFFF;
    } else if (step == 2) {
        cell->address =
            (m->registers.control & 0x10) << 8 | read_name(m, m->name_at) << 4 | v >> 12;
    } else if (step == 3) {
        m->area_at = 0x3C0 | (v & 0xC00) | (v >> 4 & 0x38) | (v >> 2 & 7);
    } else if (step == 4) {
        cell->attributes = m->attributes ? m->attributes[m->name_at & 0x3FF] >> 6
                                         : read_name(m, m->area_at) >> ((v >> 4 & 4) | (v & 2));
    } else if (step == 6) {
        cell->low = read_pattern(m, cell->address, false);
    } else if (step == 0) {
        cell->high = read_pattern(m, cell->address + 8, false);
        m->registers.v = (uint16_t)((v & 31) == 31 ? v ^ 0x41F : v + 1);
    }
}

static void move_down(nes_model *m) {
    unsigned v = m->registers.v, row = v >> 5 & 31;
    if (v >> 12 < 7)
        v += 0x1000;
    else
        v = row == 29 ? v ^ 0x7BA0 : row == 31 ? v ^ 0x73E0 : (v ^ 0x7000) + 32;
    m->registers.v = (uint16_t)v;
}

/* Until its patterns are fetched, a sprite's address holds its name and row. */
static void find_sprites(nes_model *m) {
    m->tall = m->registers.control & 0x20;
    m->sprite_count = 0;
    for (const uint8_t *entry = m->oam; entry < m->oam + 256 && m->sprite_count < 8; entry += 4) {
        unsigned height = m->tall ? 16 : 8, row = (unsigned)(m->line - entry[0]);
        if (row < height)
            m->sprites[m->sprite_count++] = (model_tile){
                .address = (unsigned)entry[1] << 4 | (entry[2] & 0x80 ? height - 1 - row : row),
                .attributes = entry[2],
                .x = entry[3]};
    }
}

static void fetch_sprite(nes_model *m, model_tile *sprite, int step) {
    unsigned name = sprite->address >> 4, row = sprite->address & 15;
    unsigned address = m->tall ? (name & 1) << 12 | ((name & 0xFE) + row / 8) << 4 | row % 8
                               : (m->registers.control & 8U) << 9 | name << 4 | row;
    if (step == 6)
        sprite->low = read_pattern(m, address, true);
    else if (step == 0)
        sprite->high = read_pattern(m, address + 8, true);
}

static unsigned entry_of(const model_tile *tile, unsigned column) {
    unsigned value = (tile->low >> (7 - column) & 1) | (tile->high >> (7 - column) & 1) << 1;
    return value ? (tile->attributes & 3) << 2 | value : 0;
}

static unsigned pixel_at(const nes_model *m, unsigned x) {
    unsigned scrolled = x + m->registers.fine_x;
    unsigned background = entry_of(&m->cells[scrolled / 8], scrolled % 8);
    for (const model_tile *sprite = m->sprites; sprite < m->sprites + m->sprite_count; sprite++) {
        unsigned column = x - sprite->x;
        unsigned entry =
            column < 8 ? entry_of(sprite, sprite->attributes & 0x40 ? 7 - column : column) : 0;
        if (entry)
            return background && sprite->attributes & 0x20 ? background : 16 + entry;
    }
    return background;
}

static void run_dot(nes_model *m) {
    sprq_nes_registers *registers = &m->registers;
    int dot = m->dot;
    if (dot >= 1 && dot <= 256 && m->line >= 0)
        m->pixels[m->line][dot - 1] = (uint8_t)pixel_at(m, (unsigned)dot - 1);
    if (dot >= 1 && dot <= 256)
        fetch_cell(m, &m->cells[2 + (dot - 1) / 8], dot % 8);
    else if (dot > 256 && dot <= 256 + 8 * m->sprite_count)
        fetch_sprite(m, &m->sprites[(dot - 257) / 8], dot % 8);
    else if (dot > 320 && dot <= 336)
        fetch_cell(m, &m->cells[(dot - 321) / 8], dot % 8);
    if (dot == 256) {
        move_down(m);
        find_sprites(m);
    } else if (dot == 257 && m->line >= 0) {
        registers->v = (uint16_t)((registers->v & ~0x41F) | (registers->t & 0x41F));
    } else if (dot == 304 && m->line < 0) {
        registers->v = registers->t;
    }
}

void nes_model_run_until(nes_model *model, int line, int dot) {
    while (model->line < line || (model->line == line && model->dot < dot)) {
        if (++model->dot > 340)
            model->dot = 0, model->line++;
        run_dot(model);
    }
}

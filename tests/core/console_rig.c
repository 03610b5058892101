#include "console_rig.h"

#include "sprq/sprq.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

enum { REGISTERS, VRAM, SPRITES, COLOURS, MORE_COLOURS, TABLE, MORE_TILES };

static int jcap_columns(const rig *machine) {
    return machine->options & 1 ? 56 : 1 + (int)(machine->options >> 8) % 90;
}

static sprq_bytes block(const rig *machine, int index) {
    return (sprq_bytes){machine->blocks[index].data, machine->blocks[index].size};
}

/* Random bytes seldom make a long chain of sprites on the screen. */
static void crowd_md_sprites(rig *machine) {
    const uint8_t *registers = machine->blocks[REGISTERS].data;
    uint8_t *sat = (uint8_t *)machine->blocks[VRAM].data + (registers[5] & 0x7E) * 512;
    for (int slot = 0; slot < 79; slot++, sat += 8) {
        sat[0] &= (registers[12] & 6) == 6;
        sat[1] = machine->options & 0x10 ? 0x80 | (sat[1] & 0x3F) : sat[1];
        sat[3] = (uint8_t)(slot + 1);
        if (random_next(&machine->seed) % 16 == 0)
            sat[6] = sat[7] = 0;
    }
    memcpy(machine->blocks[SPRITES].data, sat - 79 * 8, 640);
}

rig rig_create(rig_kind kind, uint64_t seed) {
    rig machine = {.kind = kind, .seed = seed};
    machine.options = random_next(&machine.seed);
    const size_t sizes[RIG_KINDS][7] = {
        [RIG_MD] = {24, 65536, 640, 128, 80},
        [RIG_NES] = {4, 8192, 256, 32, 1024, 4096},
        [RIG_DMG] = {12, 8192, 160, 64, 64},
        [RIG_CGB] = {12, 16384, 160, 64, 64},
        [RIG_DMG_ON_CGB] = {12, 8192, 160, 64, 64},
        [RIG_JCAP] = {232, 8192, 256, 4096, 128, (size_t)jcap_columns(&machine) * 34 * 2, 8736}};
    for (int i = 0; i <= SPRITES || (i < 7 && sizes[kind][i] > 0); i++, machine.block_count++) {
        machine.blocks[i] = (sprq_buffer){malloc(sizes[kind][i]), sizes[kind][i]};
        random_fill(&machine.seed, machine.blocks[i].data, sizes[kind][i]);
    }
    uint8_t *registers = machine.blocks[REGISTERS].data;
    if (kind == RIG_MD) {
        registers[1] |= 0x40;
        registers[18] &= 0x07;
        if (machine.options & 0x30)
            crowd_md_sprites(&machine);
    } else if (kind == RIG_NES) {
        registers[1] |= 0x18;
    } else if (kind != RIG_JCAP) {
        registers[SPRQ_GB_LCDC] |= 0x82;
    }
    for (int slot = 0; kind != RIG_MD && kind != RIG_JCAP && slot < 40; slot += 2)
        ((uint8_t *)machine.blocks[SPRITES].data)[4 * slot] &= 0x27; /* crowds some lines */
    return machine;
}

void rig_destroy(rig *machine) {
    for (int i = 0; i < machine->block_count; i++)
        free(machine->blocks[i].data);
}

static sprq_status create_md(const rig *machine, sprq_console **console) {
    sprq_md_desc desc = {.struct_size = sizeof desc,
                         .vram = block(machine, VRAM),
                         .cram = block(machine, COLOURS),
                         .vsram = block(machine, MORE_COLOURS),
                         .registers = block(machine, REGISTERS)};
    if (machine->options & 1)
        desc.sprite_cache = block(machine, SPRITES);
    return sprq_md_create(&desc, console, &test_error);
}

static sprq_status create_nes(const rig *machine, sprq_console **console) {
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .chr = block(machine, VRAM),
                          .nametables = block(machine, TABLE),
                          .palette = block(machine, COLOURS),
                          .oam = block(machine, SPRITES),
                          .mirroring = (sprq_mirroring)(machine->options % 5)};
    static const unsigned ports[4] = {SPRQ_PPUCTRL, SPRQ_PPUMASK, SPRQ_PPUSCROLL, SPRQ_PPUSCROLL};
    ASSERT_OK(sprq_nes_create(&desc, console, &test_error));
    for (int i = 0; i < 4; i++)
        sprq_nes_write(*console, ports[i], ((const uint8_t *)machine->blocks[REGISTERS].data)[i]);
    return sprq_nes_map_chr(*console, (int)(machine->options >> 8) % 8,
                            block(machine, MORE_COLOURS), &test_error);
}

static sprq_status create_gb(const rig *machine, sprq_console **console) {
    sprq_gb_desc desc = {.struct_size = sizeof desc,
                         .model = (sprq_gb_model)(machine->kind - RIG_DMG),
                         .vram = block(machine, VRAM),
                         .oam = block(machine, SPRITES),
                         .registers = block(machine, REGISTERS),
                         .background_palettes = block(machine, COLOURS),
                         .object_palettes = block(machine, MORE_COLOURS)};
    return sprq_gb_create(&desc, console, &test_error);
}

static sprq_status create_jcap(const rig *machine, sprq_console **console) {
    sprq_jcap_desc desc = {.struct_size = sizeof desc,
                           .tiles = block(machine, VRAM),
                           .cells = block(machine, MORE_TILES),
                           .map = block(machine, TABLE),
                           .sat = block(machine, SPRITES),
                           .tile_palettes = block(machine, COLOURS),
                           .sprite_palettes = block(machine, MORE_COLOURS),
                           .parallax = block(machine, REGISTERS),
                           .map_columns = jcap_columns(machine),
                           .width =
                               machine->options & 2 ? 1 + (int)(machine->options >> 16) % 640 : 0};
    return sprq_jcap_create(&desc, console, &test_error);
}

sprq_console *rig_console(const rig *machine, sprq_tier tier) {
    static sprq_status (*const create[RIG_KINDS])(const rig *, sprq_console **) = {
        create_md, create_nes, create_gb, create_gb, create_gb, create_jcap};
    sprq_console *console = NULL;
    ASSERT_OK(create[machine->kind](machine, &console));
    ASSERT_OK(sprq_console_set_tier(console, tier, &test_error));
    return console;
}

void rig_disturb(rig *machine, sprq_console *const *consoles, int count) {
    uint64_t *seed = &machine->seed;
    uint8_t *registers = machine->blocks[REGISTERS].data, before[24] = {0};
    memcpy(before, registers, machine->kind == RIG_MD ? sizeof before : 0);
    int which = random_between(seed, 0, machine->block_count - 1),
        size = (int)machine->blocks[which].size;
    int first = random_between(seed, 0, size - 1);
    if (machine->kind == RIG_MD && which == VRAM && random_next(seed) % 2)
        first = (registers[5] & 0x7E) * 512 + random_between(seed, 0, 639);
    int length = which != REGISTERS && random_next(seed) % 4 == 0
                     ? random_between(seed, 1, size - first)
                     : 1;
    random_fill(seed, (uint8_t *)machine->blocks[which].data + first, (size_t)length);
    if (machine->kind == RIG_MD) {
        registers[1] = (registers[1] & ~0x08) | (before[1] & 0x08);
        registers[12] = (registers[12] & ~0x87) | (before[12] & 0x87);
    }
    uint32_t write = random_next(seed);
    for (int i = 0; i < count && machine->kind == RIG_NES && which == REGISTERS; i++)
        sprq_nes_write(consoles[i], 0x2000 + (write >> 8) % 8, (uint8_t)write);
}

void rig_scatter(rig *machine, int bytes) {
    for (int i = 0; i < bytes; i++) {
        int which = random_between(&machine->seed, 0, machine->block_count - 1);
        sprq_buffer block = machine->blocks[which];
        if (which != REGISTERS)
            random_fill(&machine->seed,
                        (uint8_t *)block.data + random_next(&machine->seed) % block.size, 1);
    }
}

#include "console_rig.h"

#include "sprq/sprq.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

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

static bool in_mode_4(rig_kind kind) {
    return kind >= RIG_SMS && kind <= RIG_MD_MODE_4;
}

/* Of the kinds after JCAP, whose registers would otherwise blank the picture or change its size. */
static void keep_picture(rig *machine) {
    uint8_t *registers = machine->blocks[REGISTERS].data;
    unsigned options = machine->options;
    if (in_mode_4(machine->kind)) {
        registers[0] = (registers[0] & ~0x02) | 0x04 | (options & 0x02);
        registers[1] = (registers[1] & ~0x1C) | 0x40 | (options & 0x18);
        registers[12 % machine->blocks[REGISTERS].size] &= machine->kind == RIG_MD_MODE_4 ? 0 : 255;
    } else if (machine->kind == RIG_PCE) {
        registers[2 * SPRQ_PCE_CR] |= 0x40;
        registers[2 * SPRQ_PCE_HDR] = (uint8_t)(20 + (options >> 8) % 50);
        registers[2 * SPRQ_PCE_VDW] = (uint8_t)(100 + (options >> 16) % 140);
        registers[2 * SPRQ_PCE_VDW + 1] = 0;
    } else if (machine->kind == RIG_SNES) {
        registers[2 * SPRQ_SNES_INIDISP] = (registers[2 * SPRQ_SNES_INIDISP] & 15) | 4;
        registers[2 * SPRQ_SNES_TM] |= 0x11;
        registers[2 * SPRQ_SNES_SETINI] =
            (registers[2 * SPRQ_SNES_SETINI] & ~5) | (options >> 8 & 5);
        if (!(options & 1)) { /* its lines have one width only if it is made wide */
            registers[2 * SPRQ_SNES_SETINI] &= ~8;
            registers[2 * SPRQ_SNES_BGMODE] &=
                (registers[2 * SPRQ_SNES_BGMODE] & 7) == 7 ? 255 : ~4;
        }
    } else if (machine->kind == RIG_GBA) {
        registers[0] = (uint8_t)((registers[0] & 0x78) | (registers[0] & 7) % 6);
        registers[1] |= 0x14;
        for (int at = SPRQ_GBA_BG2PA; options & 2 && at < SPRQ_GBA_WIN0H; at += 2)
            registers[at + 1] &= at & 8 ? 0 : 1, registers[at] *= (at & 10) != 10;
    }
}

static void crowd_some_lines(rig *machine) {
    uint8_t *table = machine->blocks[SPRITES].data;
    const uint8_t *registers = machine->blocks[REGISTERS].data;
    for (int slot = 0; slot < 64; slot++) {
        if (in_mode_4(machine->kind)) {
            uint8_t *y = (uint8_t *)machine->blocks[VRAM].data + (registers[5] & 0x7E) * 128 + slot;
            *y = *y % (slot % 2 ? 200 : 24) + 30 * (slot % 2 == 0);
        } else if (machine->kind == RIG_PCE) {
            table[8 * slot + 1] = 0, table[8 * slot + 3] &= 1;
        } else if (machine->kind == RIG_SNES) {
            table[8 * slot + 1] &= 0x1F;
        } else if (machine->kind == RIG_GBA) {
            table[16 * slot] &= 0x1F, table[16 * slot + 3] &= 0xFE;
        } else if (machine->kind != RIG_MD && machine->kind != RIG_JCAP && slot < 20) {
            table[8 * slot] &= 0x27;
        }
    }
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
        [RIG_JCAP] = {232, 8192, 256, 4096, 128, (size_t)jcap_columns(&machine) * 34 * 2, 8736},
        [RIG_SMS] = {11, 16384, 1, 32},
        [RIG_GG] = {11, 16384, 1, 64},
        [RIG_MD_MODE_4] = {24, 65536, 640, 128, 80},
        [RIG_PCE] = {40, 65536, 512, 1024, 1},
        [RIG_SNES] = {2 * (SPRQ_SNES_M7VOFS + 1), 65536, 544, 512},
        [RIG_GBA] = {SPRQ_GBA_REGISTERS_SIZE, 98304, 1024, 1024}};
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
    } else if (kind < RIG_JCAP) {
        registers[SPRQ_GB_LCDC] |= 0x82;
    }
    keep_picture(&machine);
    crowd_some_lines(&machine);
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
                         .registers = block(machine, REGISTERS),
                         .mode_4 = machine->kind == RIG_MD_MODE_4};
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

static sprq_status create_sms(const rig *machine, sprq_console **console) {
    sprq_sms_desc desc = {.struct_size = sizeof desc,
                          .game_gear = machine->kind == RIG_GG,
                          .vram = block(machine, VRAM),
                          .cram = block(machine, COLOURS),
                          .registers = block(machine, REGISTERS)};
    return sprq_sms_create(&desc, console, &test_error);
}

static sprq_status create_pce(const rig *machine, sprq_console **console) {
    sprq_pce_desc desc = {.struct_size = sizeof desc,
                          .vram = block(machine, VRAM),
                          .sat = block(machine, SPRITES),
                          .palette = block(machine, COLOURS),
                          .registers = block(machine, REGISTERS),
                          .vce_control = block(machine, MORE_COLOURS)};
    return sprq_pce_create(&desc, console, &test_error);
}

static void set_snes_register(const rig *machine, sprq_console *console, int name) {
    const uint8_t *word = (const uint8_t *)machine->blocks[REGISTERS].data + 2 * name;
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): other numbers must be safe */
    sprq_snes_set_register(console, (sprq_snes_register)name, word[0] | word[1] << 8);
}

static sprq_status create_snes(const rig *machine, sprq_console **console) {
    sprq_snes_desc desc = {.struct_size = sizeof desc,
                           .wide = machine->options & 1,
                           .sharp_affine = machine->sharp_affine,
                           .vram = machine->blocks[VRAM],
                           .cgram = machine->blocks[COLOURS],
                           .oam = machine->blocks[SPRITES]};
    ASSERT_OK(sprq_snes_create(&desc, console, &test_error));
    for (int name = 0; name <= SPRQ_SNES_M7VOFS; name++)
        set_snes_register(machine, *console, name);
    return SPRQ_OK;
}

static sprq_status create_gba(const rig *machine, sprq_console **console) {
    sprq_gba_desc desc = {.struct_size = sizeof desc,
                          .truncates = machine->options & 1,
                          .lcd_colours = machine->lcd_colours,
                          .sharp_affine = machine->sharp_affine,
                          .vram = block(machine, VRAM),
                          .palette = block(machine, COLOURS),
                          .oam = block(machine, SPRITES),
                          .registers = block(machine, REGISTERS)};
    return sprq_gba_create(&desc, console, &test_error);
}

sprq_console *rig_console(const rig *machine, sprq_tier tier) {
    static sprq_status (*const create[RIG_KINDS])(const rig *, sprq_console **) = {
        create_md,  create_nes, create_gb, create_gb,  create_gb,   create_jcap,
        create_sms, create_sms, create_md, create_pce, create_snes, create_gba};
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
    keep_picture(machine);
    uint32_t write = random_next(seed);
    for (int i = 0; i < count && which == REGISTERS; i++) {
        sprq_console_note_write(consoles[i], (unsigned)first >> (machine->kind == RIG_PCE));
        if (machine->kind == RIG_NES)
            sprq_nes_write(consoles[i], 0x2000 + (write >> 8) % 8, (uint8_t)write);
        else if (machine->kind == RIG_SNES)
            set_snes_register(machine, consoles[i], first / 2);
    }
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

sprq_image rig_image(const sprq_console *console, sprq_pixel_format format, int scale) {
    sprq_size size = sprq_console_size(console);
    sprq_image image;
    ASSERT_OK(sprq_image_create(size.width * scale, size.height * scale, format, (sprq_bytes){0},
                                &image, &test_error));
    return image;
}

sprq_image rig_frame(sprq_console *console, sprq_pixel_format format, int scale) {
    sprq_image image = rig_image(console, format, scale);
    ASSERT_OK(sprq_console_set_scale(console, scale, &test_error));
    ASSERT_OK(sprq_console_draw_frame(console, &image, &test_error));
    return image;
}

bool same_pixels(const sprq_image *a, const sprq_image *b) {
    return memcmp(a->pixels.data, b->pixels.data, a->pixels.size) == 0;
}

void for_each_rig(int seeds, void (*check)(rig *machine)) {
    for (rig_kind kind = RIG_MD; kind < RIG_KINDS; kind++) {
        for (int seed = 0; seed < (kind == RIG_MD ? 3 * seeds : seeds); seed++) {
            rig machine = rig_create(kind, (uint64_t)seed * 6 + kind);
            check(&machine);
            rig_destroy(&machine);
        }
    }
}

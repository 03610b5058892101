#include <stdint.h>

typedef volatile uint16_t vu16;

#define REG_DISPCNT (*(vu16 *)0x4000000)
#define REG_VCOUNT (*(vu16 *)0x4000006)
#define REG_BG0CNT (*(vu16 *)0x4000008)
#define pal_bg_mem ((vu16 *)0x5000000)
#define pal_obj_mem ((vu16 *)0x5000200)
#define tile_mem ((vu16(*)[0x2000])0x6000000)
#define se_mem ((vu16(*)[0x400])0x6000000)
#define oam_mem ((vu16 *)0x7000000)

#define BG_CBB(block) ((block) << 2)
#define BG_SBB(block) ((block) << 8)
#define ATTR2_PALBANK(palette) ((palette) << 12)
enum { DCNT_OBJ_1D = 0x40, DCNT_BG0 = 0x100, DCNT_OBJ = 0x1000 };
enum { ATTR0_SQUARE = 0, ATTR0_HIDE = 0x200, ATTR1_SIZE_32 = 0x8000 };

#define GRIT_CPY(to, name) copy_words(to, name, name##Len)

/* Words of 32 bits need the arrays' alignment and padding. */
static void copy_words(volatile void *to, const void *from, unsigned size) {
    for (unsigned i = 0; i < size / 4; i++)
        ((volatile uint32_t *)to)[i] = ((const uint32_t *)from)[i];
}

static void obj_set_attr(vu16 *entry, uint16_t first, uint16_t second, uint16_t third) {
    entry[0] = first;
    entry[1] = second;
    entry[2] = third;
}

static void oam_init(vu16 *entry, unsigned count) {
    for (; count > 0; count--, entry += 4)
        obj_set_attr(entry, ATTR0_HIDE, 0, 0);
}

static void vid_vsync(void) {
    while (REG_VCOUNT >= 160) {
    }
    while (REG_VCOUNT < 160) {
    }
}

/* devkitSMS, with the names that assets2banks gives the binary parts. */
#include "io/toolchain/toolchains.h"

static void put_item(sprqi_writer *writer, sprqi_builder *text, sprq_piece piece) {
    sprqi_builder_printf(text, "%d, %d, %d", (uint8_t)piece.x, (uint8_t)piece.y,
                         sprqi_tile_byte(writer, piece));
}

static void write_frames(sprqi_writer *writer, sprqi_part frames) {
    (void)frames;
    sprqi_write_metasprites(writer, &(sprqi_metasprite_syntax){.type = "unsigned char",
                                                               .terminator = "0x80",
                                                               .item_size = 3,
                                                               .put_item = put_item});
}

const sprqi_format sprqi_devkitsms_format = {
    .texts = {{SPRQI_C_DATA, .opening = SPRQI_C_NOTICE,
               .array = "\nconst ${type} ${symbol}[${value}] = {\n"},
              {.ending = ".h", .opening = SPRQI_C_NOTICE SPRQI_C_GUARD, SPRQI_C_DECLARATIONS}},
    .types = SPRQI_C_TYPES,
    .typed = true,
    .toolchain = SPRQ_TOOLCHAIN_DEVKITSMS,
    .roles = {[SPRQI_ROLE_FRAMES] = {.write = write_frames}},
    .bank_pragma = "#pragma constseg BANK${value}\n",
    .spills = true,
};

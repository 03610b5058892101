#include "sprq/rom.h"
#include "base/memory.h"
#include "commands/byte_input.h"
#include "n64/mips_reach.h"
#include "sprq/lz.h"
#include "sprq/mips.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A ROM that has been read and made big-endian. `info.order` is the order to write it in. */
typedef struct loaded_rom {
    sprq_bytes bytes;
    sprq_buffer buffer;
    sprq_rom_info info;
} loaded_rom;

typedef sprq_status rom_work(const cli_call *call, loaded_rom *rom, sprq_error *error);

static sprq_status with_rom(const cli_call *call, rom_work *work, sprq_error *error) {
    sprq_blob file = {0};
    loaded_rom rom;
    sprq_status status = byte_input_read(call, &file, &rom.bytes, error);
    rom.buffer = sprqi_buffer(file.data, file.size);
    if (status == SPRQ_OK)
        status = byte_input_failure(call, sprq_rom_inspect(rom.bytes, &rom.info, error), error);
    if (status == SPRQ_OK)
        status = sprq_rom_reorder(rom.buffer, SPRQ_ROM_Z64, error);
    if (status == SPRQ_OK)
        status = work(call, &rom, error);
    sprq_blob_free(&file);
    return status;
}

#define ROM_RUNNER(work)                                                                           \
    static sprq_status run_##work(const cli_call *call, sprq_error *error) {                       \
        return with_rom(call, work, error);                                                        \
    }

static sprq_status describe(const cli_call *call, loaded_rom *rom, sprq_error *error) {
    (void)call, (void)error;
    const sprq_rom_info *info = &rom->info;
    printf("name      %s\ncode      %s\nrevision  %d\norder     %s\nsize      0x%zX\n", info->name,
           info->code, info->revision, sprq_rom_order_name(info->order), rom->bytes.size);
    printf("checksum  %016" PRIX64, info->checksum);
    if (info->chip == 0)
        printf(", for an unknown chip\n");
    else if (info->checksum == info->expected)
        printf(", right for chip %d\n", info->chip);
    else
        printf(", but chip %d expects %016" PRIX64 "\n", info->chip, info->expected);
    return SPRQ_OK;
}

static sprq_status list_streams(const cli_call *call, loaded_rom *rom, sprq_error *error) {
    size_t count;
    SPRQI_TRY(byte_input_failure(call, sprq_lz_find(rom->bytes, NULL, 0, &count, error), error));
    sprq_lz_stream *streams = SPRQI_NEW(sprq_lz_stream, count);
    sprq_status status =
        streams ? sprq_lz_find(rom->bytes, streams, count, &count, error) : SPRQI_NO_MEMORY(error);
    for (size_t i = 0; status == SPRQ_OK && i < count; i++)
        printf("0x%06zX  %s  %zu bytes, %zu decoded\n", streams[i].offset,
               sprq_lz_format_name(streams[i].format), streams[i].size, streams[i].decoded_size);
    sprqi_free(streams);
    return status;
}

/* Reads whichever of --value and --float was given, as bits. */
static sprq_status read_value(const cli_call *call, uint32_t *value, sprq_error *error) {
    const char *text = cli_value(call, "float");
    if (!text == !cli_value(call, "value"))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "give either --value or --float");
    long long number = 0;
    SPRQI_TRY(cli_number(call, "value", 0, UINT32_MAX, &number, error));
    *value = (uint32_t)number;
    if (!text)
        return SPRQ_OK;
    char *end;
    float real = strtof(text, &end);
    memcpy(value, &real, sizeof real);
    if (end == text || *end)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "--float is \"%s\", not a number", text);
    return SPRQ_OK;
}

static sprq_status find_pairs(const cli_call *call, loaded_rom *rom, sprq_error *error) {
    uint32_t least;
    size_t count;
    SPRQI_TRY(read_value(call, &least, error));
    long long most = least;
    SPRQI_TRY(cli_number(call, "up-to", least, UINT32_MAX, &most, error));
    SPRQI_TRY(sprq_mips_find(rom->bytes, least, (uint32_t)most, NULL, 0, &count, error));
    sprq_mips_constant *pairs = SPRQI_NEW(sprq_mips_constant, count);
    sprq_status status =
        pairs ? sprq_mips_find(rom->bytes, least, (uint32_t)most, pairs, count, &count, error)
              : SPRQI_NO_MEMORY(error);
    for (size_t i = 0; status == SPRQ_OK && i < count; i++)
        printf("0x%zX,0x%zX  0x%08" PRIX32 "  %s, register %d\n", pairs[i].high, pairs[i].low,
               pairs[i].value, sprq_mips_kind_name(pairs[i].kind), pairs[i].target);
    sprqi_free(pairs);
    return status;
}

static sprq_status save(const cli_call *call, loaded_rom *rom, sprq_error *error) {
    const char *order = cli_value(call, "order");
    if (order)
        SPRQI_TRY(sprq_rom_order_from_name(order, &rom->info.order, error));
    SPRQI_TRY(cli_int(call, "chip", 6101, 6106, &rom->info.chip, error));
    SPRQI_TRY(sprq_rom_fix_checksum(rom->buffer, rom->info.chip, error));
    SPRQI_TRY(sprq_rom_reorder(rom->buffer, rom->info.order, error));
    return sprq_file_write(cli_value(call, "output"), rom->bytes, error);
}

/* Moves every constant that the lui of `moved` serves by as much as that one. */
static sprq_status move_sharers(loaded_rom *rom, sprq_mips_constant moved, uint32_t value,
                                sprq_error *error) {
    sprq_mips_constant found[SPRQI_MIPS_REACH + 1];
    size_t count, kept = 0;
    sprq_bytes after = {(const uint8_t *)rom->bytes.data + moved.high,
                        SPRQI_MIN(rom->bytes.size - moved.high, 4 * (SPRQI_MIPS_REACH + 1))};
    SPRQI_TRY(sprq_mips_find(after, 0, UINT32_MAX, found, SPRQI_MIPS_REACH, &count, error));
    for (size_t i = 0; i < count; i++)
        if (found[i].high == 0)
            found[kept++] = (sprq_mips_constant){.high = moved.high,
                                                 .low = moved.high + found[i].low,
                                                 .value = found[i].value + (value - moved.value)};
    moved.value = value;
    found[kept++] = moved;
    return sprq_mips_write_all(rom->buffer, found, kept, error);
}

static sprq_status patch(const cli_call *call, loaded_rom *rom, sprq_error *error) {
    int high = 0, low = 0;
    uint32_t value;
    float real;
    sprq_mips_constant old;
    SPRQI_TRY(cli_pair(call, "at", 0, SPRQ_FILE_MAX_SIZE, &high, &low, error));
    SPRQI_TRY(read_value(call, &value, error));
    memcpy(&real, &value, sizeof real);
    SPRQI_TRY(sprq_mips_read(rom->bytes, high, low, &old, error));
    if (cli_value(call, "float"))
        SPRQI_TRY(sprq_mips_write_float(rom->buffer, high, low, real, error));
    else if (cli_value(call, "shared"))
        SPRQI_TRY(move_sharers(rom, old, value, error));
    else
        SPRQI_TRY(sprq_mips_write(rom->buffer, high, low, value, error));
    return save(call, rom, error);
}

/* clang-format off */
ROM_RUNNER(describe)
ROM_RUNNER(list_streams)
ROM_RUNNER(find_pairs)
ROM_RUNNER(save)
ROM_RUNNER(patch)
/* clang-format on */

#define ROM_OPERAND .operands = "ROM", .least_operands = 1, .most_operands = 1
#define VALUE_OPTIONS                                                                              \
    CLI_OPTION("value", "N", "the value, as a pointer or other 32-bit word"),                      \
        CLI_OPTION("float", "X", "the value as a float, instead of --value")
#define SAVE_OPTIONS                                                                               \
    CLI_OPTION("output", "FILE", "the ROM to write", .letter = 'o', .required = true),             \
        CLI_OPTION("order", "ORDER", "the byte order; by default that of the input"),              \
        CLI_OPTION("chip", "N", "the boot chip, such as 6102, if it is not recognised")

CLI_COMMAND(rom_info) = {
    .name = "rom info",
    .summary = "Describe a Nintendo 64 ROM, and check its checksum",
    ROM_OPERAND,
    .example = "sprq rom info game.v64",
    .run = run_describe,
};

CLI_COMMAND(rom_streams) = {
    .name = "rom streams",
    .summary = "List the MIO0, Yay0 and Yaz0 streams in a ROM",
    ROM_OPERAND,
    .example = "sprq rom streams game.z64",
    .run = run_list_streams,
};

CLI_COMMAND(rom_find) = {
    .name = "rom find",
    .summary = "List the pairs of instructions that hold a value",
    ROM_OPERAND,
    .options =
        (const cli_option[]){
            VALUE_OPTIONS,
            CLI_OPTION("up-to", "N", "also list the pairs with greater values, up to this one"),
            {0},
        },
    .example = "sprq rom find game.z64 --value 0x06009570",
    .run = run_find_pairs,
};

CLI_COMMAND(rom_fix) = {
    .name = "rom fix",
    .summary = "Copy a ROM with the right checksum, in any byte order",
    ROM_OPERAND,
    .options = (const cli_option[]){SAVE_OPTIONS, {0}},
    .example = "sprq rom fix game.v64 --order z64 -o game.z64",
    .run = run_save,
};

CLI_COMMAND(rom_patch) = {
    .name = "rom patch",
    .summary = "Copy a ROM with a new value in a pair of instructions",
    ROM_OPERAND,
    .options =
        (const cli_option[]){
            CLI_OPTION("at", "HIGH,LOW",
                       "the offsets of the two instructions; for a lone lui, its offset twice",
                       .required = true),
            VALUE_OPTIONS,
            CLI_SWITCH("shared",
                       "with --value, move the constants that share the lui by the same amount"),
            SAVE_OPTIONS,
            {0},
        },
    .example = "sprq rom patch game.z64 --at 0x1071F0,0x1071F4 --float -1250 -o new.z64",
    .run = run_patch,
};

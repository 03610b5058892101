/* The formats that belong to no toolchain, and the table of all. */
#include "base/names.h"
#include "io/toolchain/toolchains.h"

#define C_HEADER(as_side_file)                                                                     \
    {.ending = ".h",                                                                               \
     .opening = SPRQI_C_NOTICE SPRQI_C_GUARD,                                                      \
     SPRQI_C_DECLARATIONS,                                                                         \
     .is_side_file = (as_side_file)}
#define ASM_INCLUDE(notice, pattern)                                                               \
    .ending = ".inc", .opening = notice "\n", .constant = (pattern), .is_side_file = true

static const sprqi_format binary_format = {.binary = true};

static const sprqi_format c_format = {
    .texts = {{SPRQI_C_DATA,
               .opening = SPRQI_C_NOTICE "\n#ifdef __GNUC__\n"
                                         "#define SPRQ_DATA __attribute__((aligned(4))) const\n"
                                         "#else\n#define SPRQ_DATA const\n#endif\n",
               .array = "\nSPRQ_DATA ${type} ${symbol}[${value}] = {\n"},
              C_HEADER(false)},
    .types = SPRQI_C_TYPES,
    .typed = true,
};

static const sprqi_format rgbds_format = {
    .texts = {{.ending = ".asm",
               .opening = SPRQI_ASM_NOTICE,
               .array = "\nSECTION \"${symbol}\", ROMX\n${symbol}::\n",
               .array_end = "${symbol}_end::\n",
               .line_start = "    db ",
               .hex = "$",
               .line_end = "\n"},
              C_HEADER(true),
              {ASM_INCLUDE(SPRQI_ASM_NOTICE, "DEF ${symbol} EQU ${value}\n")}},
    .types = SPRQI_C_TYPES,
    .splits = true,
};

/* cc65 puts an underscore before each name of C. */
static const sprqi_format ca65_format = {
    .texts = {{.ending = ".s",
               .opening = SPRQI_ASM_NOTICE "\n.rodata\n",
               .array = "\n.export ${symbol}, ${symbol}_end, _${symbol}\n_${symbol}:\n${symbol}:\n",
               .array_end = "${symbol}_end:\n",
               .line_start = "    .byte ",
               .hex = "$",
               .line_end = "\n"},
              C_HEADER(true),
              {ASM_INCLUDE(SPRQI_ASM_NOTICE, "${symbol} = ${value}\n"),
               .array = ".global ${symbol}, ${symbol}_end\n\n"}},
    .types = SPRQI_C_TYPES,
};

static const sprqi_format gas_format = {
    .texts = {{.ending = ".s",
               .opening = SPRQI_C_NOTICE "\n.section .rodata\n",
               .array = "\n.balign 4\n.globl ${symbol}, ${symbol}_end\n${symbol}:\n",
               .array_end = "${symbol}_end:\n",
               .line_start = "    .byte ",
               .hex = "0x",
               .line_end = "\n"},
              C_HEADER(true),
              {ASM_INCLUDE(SPRQI_C_NOTICE, ".equ ${symbol}, ${value}\n")}},
    .types = SPRQI_C_TYPES,
};

static const sprqi_format wladx_format = {
    .texts = {{.ending = ".asm",
               .opening = SPRQI_ASM_NOTICE,
               .array = "\n.SECTION \"${symbol}\" SUPERFREE\n${symbol}:\n",
               .array_end = "${symbol}_end:\n.ENDS\n",
               .line_start = "    .DB ",
               .hex = "$",
               .line_end = "\n"},
              C_HEADER(true),
              {ASM_INCLUDE(SPRQI_ASM_NOTICE, ".DEFINE ${symbol} ${value}\n")}},
    .types = SPRQI_C_TYPES,
    .splits = true,
};

static const sprqi_format m68k_format = {
    .texts = {{.ending = ".asm",
               .opening = SPRQI_ASM_NOTICE "\n    even\n",
               .array = "\n${symbol}:\n",
               .array_end = "${symbol}_end:\n    even\n",
               .line_start = "    dc.b ",
               .hex = "$",
               .line_end = "\n"},
              C_HEADER(true),
              {ASM_INCLUDE(SPRQI_ASM_NOTICE, "${symbol} equ ${value}\n")}},
    .types = SPRQI_C_TYPES,
};

static const struct {
    const char *name;
    const sprqi_format *format;
} output_formats[SPRQ_OUTPUT_FORMAT_COUNT] = {
    [SPRQ_OUTPUT_BIN] = {"bin", &binary_format},
    [SPRQ_OUTPUT_C] = {"c", &c_format},
    [SPRQ_OUTPUT_RGBDS] = {"rgbds", &rgbds_format},
    [SPRQ_OUTPUT_CA65] = {"ca65", &ca65_format},
    [SPRQ_OUTPUT_GAS] = {"gas", &gas_format},
    [SPRQ_OUTPUT_WLADX] = {"wladx", &wladx_format},
    [SPRQ_OUTPUT_M68K] = {"m68k", &m68k_format},
    [SPRQ_OUTPUT_GBDK] = {"gbdk", &sprqi_gbdk_format},
    [SPRQ_OUTPUT_SGDK] = {"sgdk", &sprqi_sgdk_format},
    [SPRQ_OUTPUT_NESLIB] = {"neslib", &sprqi_neslib_format},
    [SPRQ_OUTPUT_TONC] = {"tonc", &sprqi_tonc_format},
    [SPRQ_OUTPUT_PVSNESLIB] = {"pvsneslib", &sprqi_pvsneslib_format},
    [SPRQ_OUTPUT_DEVKITSMS] = {"devkitsms", &sprqi_devkitsms_format},
};

SPRQI_DEFINE_NAMES(sprq_output_format, format, output_formats, "output format")

const sprqi_format *sprqi_format_get(sprq_output_format format) {
    return output_formats[format].format;
}

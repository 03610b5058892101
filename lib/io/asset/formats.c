#include "io/asset/format.h"

#include "base/error.h"
#include "base/names.h"

#define C_NOTICE "/* " SPRQI_NOTICE " */\n"
#define ASM_NOTICE "; " SPRQI_NOTICE "\n"

#define C_TYPES {[1] = "unsigned char", [2] = "unsigned short", [4] = "unsigned int"}
#define C_HEADER(is_unasked)                                                                       \
    {.ending = ".h",                                                                               \
     .opening = C_NOTICE "#ifndef ${stem}_included\n#define ${stem}_included\n\n",                 \
     .constant = "#define ${symbol} ${value}\n",                                                   \
     .array = "extern const ${type} ${symbol}[${value}];\n\n",                                     \
     .closing = "#endif\n",                                                                        \
     .unasked = (is_unasked)}
#define ASM_INCLUDE(notice, pattern)                                                               \
    .ending = ".inc", .opening = notice "\n", .constant = (pattern), .unasked = true

const sprqi_format sprqi_formats[SPRQ_OUTPUT_FORMAT_COUNT] = {
    [SPRQ_OUTPUT_BIN] = {.name = "bin", .binary = true},
    [SPRQ_OUTPUT_C] = {.name = "c",
                       .texts = {{.ending = ".c",
                                  .opening = C_NOTICE
                                  "\n#ifdef __GNUC__\n"
                                  "#define SPRQ_DATA __attribute__((aligned(4))) const\n"
                                  "#else\n#define SPRQ_DATA const\n#endif\n",
                                  .array = "\nSPRQ_DATA ${type} ${symbol}[${value}] = {\n",
                                  .array_end = "};\n",
                                  .line_start = "    ",
                                  .hex = "0x",
                                  .line_end = ",\n"},
                                 C_HEADER(false)},
                       .types = C_TYPES,
                       .typed = true},
    [SPRQ_OUTPUT_RGBDS] = {.name = "rgbds",
                           .texts = {{.ending = ".asm",
                                      .opening = ASM_NOTICE,
                                      .array = "\nSECTION \"${symbol}\", ROMX\n${symbol}::\n",
                                      .array_end = "${symbol}_end::\n",
                                      .line_start = "    db ",
                                      .hex = "$",
                                      .line_end = "\n"},
                                     C_HEADER(true),
                                     {ASM_INCLUDE(ASM_NOTICE, "DEF ${symbol} EQU ${value}\n")}},
                           .types = C_TYPES,
                           .splits = true},
    /* cc65 puts an underscore before each name of C. */
    [SPRQ_OUTPUT_CA65] = {.name = "ca65",
                          .texts = {{.ending = ".s",
                                     .opening = ASM_NOTICE "\n.rodata\n",
                                     .array = "\n.export ${symbol}, ${symbol}_end, _${symbol}\n"
                                              "_${symbol}:\n${symbol}:\n",
                                     .array_end = "${symbol}_end:\n",
                                     .line_start = "    .byte ",
                                     .hex = "$",
                                     .line_end = "\n"},
                                    C_HEADER(true),
                                    {ASM_INCLUDE(ASM_NOTICE, "${symbol} = ${value}\n"),
                                     .array = ".global ${symbol}, ${symbol}_end\n\n"}},
                          .types = C_TYPES},
    [SPRQ_OUTPUT_GAS] = {.name = "gas",
                         .texts = {{.ending = ".s",
                                    .opening = C_NOTICE "\n.section .rodata\n",
                                    .array = "\n.balign 4\n.globl ${symbol}, ${symbol}_end\n"
                                             "${symbol}:\n",
                                    .array_end = "${symbol}_end:\n",
                                    .line_start = "    .byte ",
                                    .hex = "0x",
                                    .line_end = "\n"},
                                   C_HEADER(true),
                                   {ASM_INCLUDE(C_NOTICE, ".equ ${symbol}, ${value}\n")}},
                         .types = C_TYPES},
    [SPRQ_OUTPUT_WLADX] = {.name = "wladx",
                           .texts = {{.ending = ".asm",
                                      .opening = ASM_NOTICE,
                                      .array = "\n.SECTION \"${symbol}\" SUPERFREE\n${symbol}:\n",
                                      .array_end = "${symbol}_end:\n.ENDS\n",
                                      .line_start = "    .DB ",
                                      .hex = "$",
                                      .line_end = "\n"},
                                     C_HEADER(true),
                                     {ASM_INCLUDE(ASM_NOTICE, ".DEFINE ${symbol} ${value}\n")}},
                           .types = C_TYPES,
                           .splits = true},
    [SPRQ_OUTPUT_M68K] = {.name = "m68k",
                          .texts = {{.ending = ".asm",
                                     .opening = ASM_NOTICE "\n    even\n",
                                     .array = "\n${symbol}:\n",
                                     .array_end = "${symbol}_end:\n    even\n",
                                     .line_start = "    dc.b ",
                                     .hex = "$",
                                     .line_end = "\n"},
                                    C_HEADER(true),
                                    {ASM_INCLUDE(ASM_NOTICE, "${symbol} equ ${value}\n")}},
                          .types = C_TYPES},
};

SPRQI_DEFINE_NAMES(sprq_output_format, format, sprqi_formats, "output format")

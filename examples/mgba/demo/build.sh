#!/bin/sh
# Builds demo.gba, demo.gb and demo.gbc in the current folder.
set -e
sources=$(dirname "$0")
arm-none-eabi-gcc -O1 -Wall -Werror -nostdlib -ffreestanding -Wl,-Ttext=0x8000000 \
    "$sources/gba.s" "$sources/gba.c" -lgcc -o demo.elf
arm-none-eabi-objcopy -O binary -j .text -j .rodata --pad-to 0x8080000 demo.elf demo.gba
sdcc -msm83 "$sources/gb.c" -o demo.ihx
makebin -Z demo.ihx demo.gb
makebin -Z -yC demo.ihx demo.gbc

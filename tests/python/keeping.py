"""Finds out whether C holds on to a call's memory, by searching the handle for pointers into it."""

import ctypes
import mmap
import os
import struct

MEMORY = os.open("/proc/self/mem", os.O_RDONLY)
PROBES = []  # They stay mapped, so that no address is used twice.


def words_at(address, size):
    try:
        found = os.pread(MEMORY, size, address)
    except (OSError, ValueError, OverflowError):
        return ()
    return struct.unpack(f"{len(found) // 8}Q", found[: len(found) // 8 * 8])


def block_at(address):
    """Gives the first words of what may be a block from malloc, whose size lies before it."""
    header = words_at(address - 8, 8) if address % 16 == 0 and 1 << 22 < address < 1 << 48 else ()
    size = header[0] & ~7 if header else 0
    return words_at(address, min(size - 8, 1024)) if 32 <= size < 1 << 24 else ()


def pointers_in(handle):
    """Gives the words in and after a handle, and those of the blocks that they point to."""
    pointer = ctypes.c_void_p.from_address(id(handle) + object.__basicsize__).value
    words = set(words_at(pointer, 1 << 18))
    return words.union(*map(block_at, words))


def probe(content):
    """Copies bytes to an address of their own."""
    PROBES.append(mmap.mmap(-1, len(content)))
    PROBES[-1].write(content)
    return PROBES[-1]


def is_among(memory, pointers):
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    return not pointers.isdisjoint(range(start, start + len(memory)))


def is_pinned(memory):
    try:
        memory.resize(len(memory))
    except BufferError:
        return True
    return False

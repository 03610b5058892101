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


def pointers_from(address, depth=3):
    """Gives the words of a block from malloc, and of those that it points to."""
    header = words_at(address - 8, 8) if address % 16 == 0 and 1 << 32 < address < 1 << 48 else ()
    size = header[0] & ~7 if header else 0
    if not (32 <= size < 1 << 24 and size % 16 == 0):
        size = 1 << 18 if depth == 3 else 16  # An aligned handle starts within its block.
    words = set(words_at(address, size - 16)) if size > 16 else set()
    return words.union(*(pointers_from(word, depth - 1) for word in words if depth > 1))


def probe(content):
    """Copies bytes to an address of their own."""
    PROBES.append(mmap.mmap(-1, len(content)))
    PROBES[-1].write(content)
    return PROBES[-1]


def is_kept_by_c(memory, handle):
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    pointer = ctypes.c_void_p.from_address(id(handle) + object.__basicsize__).value
    return any(start <= word < start + len(memory) for word in pointers_from(pointer))


def is_pinned(memory):
    try:
        memory.resize(len(memory))
    except BufferError:
        return True
    return False

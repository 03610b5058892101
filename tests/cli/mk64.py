"""A synthetic ROM with Mario Kart 64's documented layout, and none of its content.

It shares no code or data with the library, so that each checks the other.
"""

import random
import struct

TABLE, TEXTURES = 0x122390, 0x641F70
DATA, TABLES, GEOMETRY = 0x8284D0, 0x88CD70, 0x88FA10
LUI, ORI, ADDIU, LW = 0x0F, 0x0D, 0x09, 0x23

# value, offset of the lui, offset of the second instruction, its opcode, register
PAIRS = [
    (0x07001140, 0xFA7B4, 0xFA7B8, ORI, 24),
    (0x070008E8, 0xFA7F8, 0xFA7FC, ORI, 25),
    (0x07002D68, 0xFA81C, 0xFA820, ORI, 10),
    (0x07003240, 0xFBDDC, 0xFBDE0, ORI, 12),
    (0x070014A0, 0xFBDFC, 0xFBE00, ORI, 15),
    (0x090001F0, 0xFBE0C, 0xFBE20, ADDIU, 4),
    (0x07000450, 0xFBE88, 0xFBE8C, ORI, 14),
    (0x07000240, 0xFBEA8, 0xFBEAC, ORI, 25),
    (0x070000E0, 0xFBECC, 0xFBEE4, ORI, 24),
    (0x07000160, 0xFBF00, 0xFBF04, ORI, 13),
    (0x07001140, 0xFF44C, 0xFF454, ORI, 4),
    (0x06009650, 0xFF484, 0xFF48C, ADDIU, 4),
    (0x802BA058, 0x101A58, 0x101B7C, LW, 25),
    (0x06006990, 0x101C78, 0x101C7C, ADDIU, 15),
    (0x06006A68, 0x1028D8, 0x1028F0, ADDIU, 24),
    (0x06009570, 0x1071CC, 0x1071D4, ADDIU, 4),
    (0x06009518, 0x1071D8, 0x1071E0, ADDIU, 4),
    (0x06009498, 0x1071E4, 0x1071EC, ADDIU, 4),
    (0x06009330, 0x10C0B4, 0x10C0B8, ADDIU, 10),
    (0xC4A28000, 0x1071F0, 0x1071F4, ORI, 7),
    (0x451D8000, 0x107230, 0x107234, ORI, 5),
    (0x06009570, 0x3A00, 0x3A08, ADDIU, 4),  # the credits plant the trees too
    (0x060097F8, 0x3B00, 0x3B08, ADDIU, 4),  # a pointer of some other course
]
WORDS = {
    0x1071FC: 0x3C054316,
    0x107204: 0x3C064220,
    0x10723C: 0x24060000,
    0x107244: 0x3C07449B,
    0xDD380: 0x06005568,
    0xDD4D0: 0x060057B0,
}
PLANT_FRAMES = [0x56408, 0x5662C, 0x5688C, 0x56AD0, 0x56CF0, 0x56EC8, 0x57084, 0x57288, 0x57590]
TREE, LOADER = 0x4F45C, 0x1079C0
END = struct.pack(">4h", -32768, 0, 0, 0)


def words(*values):
    return struct.pack(f">{len(values)}I", *values)


def word(data, offset):
    return struct.unpack_from(">I", data, offset)[0]


def put(data, offset, content):
    data[offset : offset + len(content)] = content


def pointer(rom, high, low):
    """What a lui and an addiu make."""
    return (word(rom, high) << 16) + struct.unpack_from(">h", rom, low + 2)[0] & 0xFFFFFFFF


def mio0(data):
    """Refers back only to the previous two bytes."""
    flags, references, literals, at = "", b"", bytearray(), 0
    while at < len(data):
        repeats = at >= 2 and data[at : at + 18] == data[at - 2 : at + 16]
        flags += "0" if repeats else "1"
        references += b"\xf0\x01" * repeats
        literals += data[at : at + (not repeats)]
        at += 18 if repeats else 1
    size = (len(flags) + 31) // 32 * 4
    header = b"MIO0" + words(len(data), 16 + size, 16 + size + len(references))
    return header + int(flags.ljust(8 * size, "0"), 2).to_bytes(size) + references + literals


def unmio0(rom, start):
    assert rom[start : start + 4] == b"MIO0"
    size, references, literals = struct.unpack_from(">3I", rom, start + 4)
    data, item = bytearray(), 0
    while len(data) < size:
        if rom[start + 16 + item // 8] << item % 8 & 0x80:
            data.append(rom[start + literals])
            literals += 1
        else:
            length, distance = divmod(word(rom, start + references) >> 16, 4096)
            references += 2
            for _ in range(length + 3):
                data.append(data[-distance - 1])
        item += 1
    return bytes(data)


def segment_6(rom):
    return unmio0(rom, word(rom, TABLE))


def square(width):
    corners = [(-1, 2, 0, 0), (-1, 0, 0, 1), (1, 0, 1, 1), (1, 2, 1, 0)]
    return b"".join(
        struct.pack(">6hI", 15 * x, 15 * y, 0, 0, s * width * 32, t * 2048, 0xFFFFFFFF)
        for x, y, s, t in corners
    )


def records(rows):
    return b"".join(struct.pack(">4h", *row) for row in rows)


def make_segment_6():
    data = bytearray(0x97F8)
    quad = 0xB1000204, 0x00000406, 0xB8000000, 0
    wide_tile = 0xF5102000, 0x00014160, 0xF2000000, 0x000FC07C
    plant_tile = 0xF5480800, 0x00098150, 0xF2000000, 0x0007C0FC
    load = 0xF5100000, 0x07000000, 0xF3000000, 0x077FF080
    for i in range(68):  # each sets the road's texture, which its geometry relies on
        commands = *wide_tile, 0xFD100000, 0x05000800, *load, 0x06000000, 0x07000000, 0xB8000000, 0
        put(data, 0x100 * i, words(*commands))
    put(data, 0x5568, records((10 * i, 0, 50, 0) for i in range(72)) + END)
    track = records((2 * i, 1, 60, 1 + i // 30) for i in range(499))
    put(data, 0x57B0, track + struct.pack(">4h", -32768, -32768, -32768, 0))
    put(data, 0x6750, b"".join((i << 8 | (i > 0)).to_bytes(2) for i in range(256)))
    put(data, 0x6950, square(64))
    tlut = 0xFD100000, 0x06006750, 0xF0000000, 0x073FC000
    put(data, 0x6990, words(*plant_tile, *tlut, 0x0400103F, 0x06006950, *quad))
    put(data, 0x6A28, square(32))
    tree = 0xFD500000, 0x03009000, 0xF5500000, 0x07000000, 0xF3000000, 0x073FF200
    put(data, 0x6A68, words(*tree, *plant_tile, 0x0400103F, 0x06006A28, *quad))
    put(data, 0x7068, b"\x07\xc1" * 2048)
    sign = 0xF5101000, 0x00098250, 0xF2000000, 0x0007C0FC, 0xFD100000, 0x06007068, *load
    put(data, 0x9068, words(*sign, 0x0400103F, 0x06006A28, *quad))
    put(data, 0x9330, words(0x06000000, 0x06009068, 0xB8000000, 0))
    for start, count in (0x9498, 15), (0x9518, 10), (0x9570, 27):
        put(data, start, records((30 * i, 5, 10 * count, i // 5) for i in range(count)) + END)
    put(data, 0x9650, words(0x07000000, 0x01010000, 0x07000018, 0x08FF0000))
    return data


# The road, at 07000000, and then the grass, at 07000018, with a texture of its own.
BYTECODE = bytes.fromhex(
    "36 0000 58 2008 400c 2a  26 1a 5052 20 000070 28 0400 0400 30 208801 2a ff"
)


def make_vertices():
    corners = (0, 0), (0, 1), (1, 1), (1, 0)
    return b"".join(
        struct.pack(">5h4B", 1000 * x, 0, 100 * z + top, 2048 * x, 1024 * z, 0xFD, 0xFE, 0x80, 0)
        for top in (0, 400)
        for x, z in corners
    )


def add_course(rom, number, starts, data, tables, vertices, bytecode):
    """Fills in one entry of the course table, and the three blocks that it names."""
    packed = mio0(vertices)
    packed += bytes(-len(packed) % 4)
    entry = []
    for start, block in zip(starts, (mio0(data), packed + bytecode, tables), strict=True):
        put(rom, start, block)
        entry += start, start + len(block) + -len(block) % 16
    entry += 0x0F000000, len(vertices) // 14, 0x0F000000 + len(packed), 0, 0x09000000, 0
    put(rom, TABLE + 48 * number, words(*entry))


def make_rom(data=None, bytecode=BYTECODE):
    """Mario Raceway, and a Big Donut that shares its textures."""
    rom = bytearray(0x8A0000) + b"\xff" * 0x60000
    put(rom, 0, words(0x80371240))
    put(rom, 0x3B, b"NKTE")
    for value, high, low, opcode, register in PAIRS:
        top = value + (0 if opcode == ORI else 0x8000) >> 16
        put(rom, high, words(LUI << 26 | register << 16 | top))
        put(rom, low, words(opcode << 26 | register << 21 | register << 16 | value & 0xFFFF))
    for offset, value in WORDS.items():
        put(rom, offset, words(value))
    # lui a0; addiu a0; addiu a1, size; jal; addiu a2: the loader's calls for two frames
    calls = [
        (0x3C040F05, 0x24840000 + low, 0x240503E8, 0x0C0AA0F0, 0x24060800)
        for low in (0x688C, 0x6AD0)
    ]
    put(rom, LOADER, words(*calls[0], *calls[1]))
    put(rom, 0x132B50, mio0(bytes(0x4C68) + b"\x07\xc1\x03\x01" * 128))
    for i, offset in enumerate([TREE, *PLANT_FRAMES]):
        put(rom, TEXTURES + offset, mio0(bytes([i, 0] * 1024)))
    listed = b""
    for offset, texels in (0x1080, b"\xf8\x01" * 1024), (0x422C, b"\x00\x3f" * 2048):
        put(rom, TEXTURES + offset, mio0(texels))
        listed += words(0x0F000000 + offset, len(mio0(texels)), len(texels), 0)
    tables = listed.ljust(0x1F0, b"\0") + words(*range(0x06000000, 0x06004400, 0x100))
    data = data or make_segment_6()
    add_course(rom, 0, (DATA, GEOMETRY, TABLES), data, tables, make_vertices(), bytecode)
    starts = 0x700000, 0x710000, 0x720000
    data = data[:0x80] + records([(1, 2, 3, 4)]) + END
    add_course(rom, 19, starts, data, listed + bytes(16), make_vertices(), bytecode)
    return rom


def noise(size):
    return random.Random(size).randbytes(size)

"""Each format of the 8- and 16-bit consoles, beside zlib as a yardstick, called from Python."""

import sys
import zlib
from functools import partial
from pathlib import Path

import sprq
from timing import Way, compare

ROOT = Path(__file__).resolve().parent.parent
FORMATS = list(sprq.LzFormat)[3:]


def make_inputs() -> dict[str, bytes]:
    art = sprq.convert(ROOT / "docs/images/platformer.png", "md", reduce=True)
    return {"tiles": art.tiles[:16384].replace(b"\xfe", b"\xff"), "zeros": bytes(32768)}


def main() -> None:
    for name, data in make_inputs().items():
        encoders = {"zlib -9": partial(zlib.compress, data, 9)}
        decoders: dict[str, Way] = {"zlib": partial(zlib.decompress, zlib.compress(data, 9))}
        for kind in FORMATS:
            stream = sprq.compress(data, kind)
            if sprq.decode_lz(stream, kind)[0] != data:
                sys.exit(f"{kind} does not give {name} back")
            encoders[f"{kind}, to {len(stream)} bytes"] = partial(sprq.compress, data, kind)
            decoders[kind] = partial(sprq.decode_lz, stream, kind)
        compare(f"encode a byte of {name}", encoders, len(data))
        compare(f"decode a byte of {name}", decoders, len(data))


if __name__ == "__main__":
    main()

"""Every compression format, from Python."""

import pytest
import sprq


@pytest.mark.parametrize("name", list(sprq.LzFormat))
def test_a_stream_decodes_from_among_other_bytes(name):
    data = bytes(range(48)) * 20
    stream = sprq.compress(data, name)
    output, bytes_read = sprq.decode_lz(stream + b"more", name)
    assert output == data
    assert len(stream) - 4 < bytes_read <= len(stream)
    with pytest.raises(sprq.DataError, match="offset"):
        sprq.decode_lz(stream[: bytes_read - 1], name)
    with pytest.raises(sprq.LimitError):
        sprq.decode_lz(stream, name, max_size=len(data) - 1)


def test_the_guide_runs(blocks):
    exec(blocks("compression.md", "python")[0], {})

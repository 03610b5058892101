/* Each format's decoder and encoder, for the table in formats.c. */
#ifndef SPRQI_COMPRESS_FORMATS_H
#define SPRQI_COMPRESS_FORMATS_H

#include "compress/decoder.h"
#include "compress/encoder.h"

SPRQI_PRIVATE sprq_status sprqi_aplib_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_enigma_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_gba_huffman_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_gba_lz77_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_gba_rle_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_gbdk_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_kosinski_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_kosinski_m_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_lz4w_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_n64_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_nemesis_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_neslib_rle_decode(sprqi_decompression *job);
SPRQI_PRIVATE sprq_status sprqi_zx0_decode(sprqi_decompression *job);

SPRQI_PRIVATE sprq_status sprqi_aplib_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_enigma_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_gba_huffman_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_gba_lz77_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_gba_rle_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_gbdk_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_kosinski_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_kosinski_m_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_lz4w_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_n64_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_nemesis_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_neslib_rle_encode(sprqi_compression *job);
SPRQI_PRIVATE sprq_status sprqi_zx0_encode(sprqi_compression *job);

#endif

#include "compress/huffman.h"

#include "compress/formats.h"
#include "compress/gba.h"

enum { HUFFMAN_LOOKUP_BITS = 9 };

/* Where some bits lead from the root. */
typedef struct huffman_path {
    uint16_t node; /* an offset, which is past the tree if the path leaves it */
    uint8_t bits;
    bool is_symbol;
} huffman_path;

typedef struct huffman_tree {
    const uint8_t *nodes;
    size_t size;
    huffman_path lookup[1 << HUFFMAN_LOOKUP_BITS];
} huffman_tree;

SPRQI_INLINE huffman_path huffman_descend(const huffman_tree *tree, huffman_path path,
                                          unsigned bit) {
    unsigned node = tree->nodes[path.node];
    path.node = (uint16_t)(path.node / 2 * 2 + 2 * (node % HUFFMAN_REACH + 1) + bit);
    path.is_symbol = (node & HUFFMAN_IS_SYMBOL >> bit) && path.node < tree->size;
    path.bits++;
    return path;
}

/* Fills in the rows of the lookup table that start with `code`, which leads along `path`. */
static void huffman_fill_lookup(huffman_tree *tree, huffman_path path, unsigned code) {
    if (!path.is_symbol && path.node < tree->size && path.bits < HUFFMAN_LOOKUP_BITS) {
        huffman_fill_lookup(tree, huffman_descend(tree, path, 0), code << 1);
        huffman_fill_lookup(tree, huffman_descend(tree, path, 1), code << 1 | 1);
        return;
    }
    unsigned rows = 1U << (HUFFMAN_LOOKUP_BITS - path.bits);
    for (unsigned row = code * rows; row < (code + 1) * rows; row++)
        tree->lookup[row] = path;
}

/* The codes that have been fetched and not yet used, at the top of `bits`. */
typedef struct huffman_codes {
    uint64_t bits;
    unsigned count;
    size_t next; /* the offset of the word to fetch */
} huffman_codes;

SPRQI_INLINE void huffman_fetch(const sprqi_decoder *decoder, huffman_codes *codes) {
    if (codes->count >= HUFFMAN_LOOKUP_BITS)
        return;
    if (codes->next + 4 <= decoder->size)
        codes->bits |= (uint64_t)sprqi_load_le32(decoder->stream + codes->next)
                       << (32 - codes->count);
    codes->next += 4;
    codes->count += 32;
}

SPRQI_INLINE size_t huffman_bytes_read(const huffman_codes *codes) {
    return codes->next - (codes->count >= 32 ? 4 : 0);
}

SPRQI_INLINE sprq_status huffman_take_symbol(sprqi_decoder *decoder, const huffman_tree *tree,
                                             huffman_codes *codes, unsigned *symbol) {
    huffman_fetch(decoder, codes);
    huffman_path path = tree->lookup[codes->bits >> (64 - HUFFMAN_LOOKUP_BITS)];
    codes->bits <<= path.bits;
    codes->count -= path.bits;
    while (!path.is_symbol) {
        decoder->read = huffman_bytes_read(codes);
        if (path.node >= tree->size || decoder->read > decoder->size)
            return sprqi_decoder_fail(decoder, decoder->read - 4,
                                      "has a code that leads out of its tree");
        huffman_fetch(decoder, codes);
        path = huffman_descend(tree, path, (unsigned)(codes->bits >> 63));
        codes->bits <<= 1;
        codes->count--;
    }
    *symbol = tree->nodes[path.node];
    return SPRQ_OK;
}

sprq_status sprqi_gba_huffman_decode(sprqi_decompression *job) {
    size_t size;
    SPRQI_TRY(sprqi_gba_read_header(job, GBA_HUFFMAN_4, GBA_HUFFMAN_8, &size));
    SPRQI_TRY(sprqi_decompression_reserve(job, size));
    sprqi_decoder decoder = sprqi_decoder_start(job, GBA_HEADER_SIZE);
    huffman_tree tree;
    tree.nodes = decoder.stream + GBA_HEADER_SIZE;
    tree.size = 2 * ((size_t)sprqi_decoder_byte(&decoder) + 1);
    decoder.read = GBA_HEADER_SIZE + tree.size;
    SPRQI_TRY(sprqi_decoder_check(&decoder));
    if (tree.size % 4 != 0)
        return sprqi_decoder_fail(&decoder, GBA_HEADER_SIZE,
                                  "has a tree that does not end at a multiple of 4");
    const huffman_path root = {.node = HUFFMAN_ROOT};
    huffman_fill_lookup(&tree, root, 0);

    huffman_codes codes = {.next = decoder.read};
    for (const bool nibbles = decoder.stream[0] == GBA_HUFFMAN_4; decoder.done < size;) {
        unsigned byte, high;
        SPRQI_TRY(huffman_take_symbol(&decoder, &tree, &codes, &byte));
        if (nibbles) {
            SPRQI_TRY(huffman_take_symbol(&decoder, &tree, &codes, &high));
            byte = (byte & 15) | high << 4;
        }
        decoder.output[decoder.done++] = (uint8_t)byte;
    }
    decoder.read = huffman_bytes_read(&codes);
    return sprqi_decoder_finish(&decoder);
}

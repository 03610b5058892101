#include "compress/huffman.h"

#include "compress/bits.h"
#include "compress/formats.h"
#include "compress/gba.h"

#include <stdlib.h>

typedef struct huffman_node {
    uint32_t weight;
    uint16_t leaves; /* below it; 1 for a symbol */
    uint16_t children[2];
    uint16_t offset; /* in the stored tree */
    uint8_t symbol, code_bits;
    uint64_t code;
} huffman_node;

/* The symbols come first, and the root last. */
typedef struct huffman_code {
    huffman_node nodes[2 * 256 - 1];
    size_t symbols;
    size_t tree_size, stream_size;
} huffman_code;

static int huffman_compare(const void *a, const void *b) {
    const huffman_node *first = (const huffman_node *)a, *second = (const huffman_node *)b;
    if (first->weight != second->weight)
        return first->weight < second->weight ? -1 : 1;
    return first->symbol - second->symbol;
}

static void huffman_build(huffman_code *code, const uint32_t *counts, size_t alphabet) {
    huffman_node *nodes = code->nodes;
    size_t count = 0;
    for (size_t symbol = 0; symbol < alphabet; symbol++) {
        const huffman_node leaf = {
            .weight = counts[symbol], .leaves = 1, .symbol = (uint8_t)symbol};
        if (counts[symbol] > 0 || count + alphabet - symbol <= 2) /* a tree needs two leaves */
            nodes[count++] = leaf;
    }
    qsort(nodes, count, sizeof *nodes, huffman_compare);
    code->symbols = count;

    /* Joined nodes come out in order of weight too, so the lightest heads one of two queues. */
    uint64_t bits = 0;
    for (size_t leaf = 0, joined = count; count < 2 * code->symbols - 1; count++) {
        huffman_node parent = {.weight = 0};
        for (int side = 0; side < 2; side++) {
            bool takes_leaf = leaf < code->symbols &&
                              (joined == count || nodes[leaf].weight <= nodes[joined].weight);
            parent.children[side] = (uint16_t)(takes_leaf ? leaf++ : joined++);
            parent.weight += nodes[parent.children[side]].weight;
            parent.leaves = (uint16_t)(parent.leaves + nodes[parent.children[side]].leaves);
        }
        nodes[count] = parent;
        bits += parent.weight;
    }
    code->tree_size = (code->symbols + 1) / 2 * 4;
    code->stream_size = GBA_HEADER_SIZE + code->tree_size + (size_t)((bits + 31) / 32 * 4);
}

/* Chooses which waiting node has its children stored as `pair`. Taking the smallest keeps few
 * waiting, but none may wait beyond its reach, and the oldest come first in the list. */
static size_t huffman_next_parent(huffman_node *const *waiting, size_t count, size_t pair) {
    size_t smallest = 0;
    for (size_t i = 0; i < count; i++) {
        if (waiting[i]->leaves < waiting[smallest]->leaves)
            smallest = i;
        if (waiting[i]->offset / 2U + HUFFMAN_REACH <= pair + i)
            break; /* no later one may go before this */
    }
    return smallest;
}

/* Stores the tree and gives each node its code. Says whether every node reaches its children. */
static bool huffman_store_tree(huffman_code *code, uint8_t *tree) {
    huffman_node *waiting[256] = {&code->nodes[2 * code->symbols - 2]};
    waiting[0]->offset = HUFFMAN_ROOT;
    memset(tree, 0, code->tree_size);
    tree[0] = (uint8_t)(code->tree_size / 2 - 1);
    for (size_t count = 1, pair = 1; count > 0; pair++) {
        size_t chosen = huffman_next_parent(waiting, count, pair);
        const huffman_node *parent = waiting[chosen];
        for (count--; chosen < count; chosen++)
            waiting[chosen] = waiting[chosen + 1];
        size_t skipped = pair - parent->offset / 2 - 1;
        if (skipped >= HUFFMAN_REACH)
            return false;
        tree[parent->offset] = (uint8_t)skipped;
        for (unsigned side = 0; side < 2; side++) {
            huffman_node *child = &code->nodes[parent->children[side]];
            child->offset = (uint16_t)(2 * pair + side);
            child->code = parent->code << 1 | side;
            child->code_bits = (uint8_t)(parent->code_bits + 1);
            if (child->leaves > 1) {
                waiting[count++] = child;
                continue;
            }
            tree[child->offset] = child->symbol;
            tree[parent->offset] |= (uint8_t)(HUFFMAN_IS_SYMBOL >> side);
        }
    }
    return true;
}

static void huffman_write_codes(const sprqi_compression *job, const huffman_code *code,
                                bool nibbles, uint8_t *words) {
    const huffman_node *leaves[256];
    for (size_t i = 0; i < code->symbols; i++)
        leaves[code->nodes[i].symbol] = &code->nodes[i];
    sprqi_bit_writer writer = {.to = words};
    for (const uint8_t *byte = job->input, *end = byte + job->size; byte < end; byte++) {
        const huffman_node *leaf = leaves[nibbles ? *byte & 15 : *byte];
        sprqi_bits_put(&writer, leaf->code, leaf->code_bits);
        if (nibbles)
            sprqi_bits_put(&writer, leaves[*byte >> 4]->code, leaves[*byte >> 4]->code_bits);
    }
    const uint8_t *end = sprqi_bits_end(&writer);
    sprqi_bits_put(&writer, 0, 32); /* zeros fill the last word */
    for (; words < end; words += 4)
        sprqi_store_le32(words, sprqi_load_be32(words));
}

sprq_status sprqi_gba_huffman_encode(sprqi_compression *job) {
    uint32_t byte_counts[256] = {0}, nibble_counts[16] = {0};
    for (size_t at = 0; at < job->size; at++)
        byte_counts[job->input[at]]++;
    for (int byte = 0; byte < 256; byte++) {
        nibble_counts[byte & 15] += byte_counts[byte];
        nibble_counts[byte >> 4] += byte_counts[byte];
    }
    huffman_code *codes = (huffman_code *)sprqi_compression_scratch(job, 2 * sizeof *codes);
    if (!codes)
        return SPRQI_NO_MEMORY(job->error);
    huffman_build(&codes[0], byte_counts, 256);
    huffman_build(&codes[1], nibble_counts, 16);

    uint8_t *to, tree[512];
    /* A tree of nibbles is too small for any node to be out of reach. */
    bool nibbles = codes[1].stream_size < codes[0].stream_size || !huffman_store_tree(codes, tree);
    huffman_code *code = &codes[nibbles];
    if (nibbles)
        huffman_store_tree(code, tree);
    SPRQI_TRY(sprqi_compression_open(job, code->stream_size + 8, &to));
    sprqi_gba_write_header(to, nibbles ? GBA_HUFFMAN_4 : GBA_HUFFMAN_8, job->size);
    memcpy(to + GBA_HEADER_SIZE, tree, code->tree_size);
    huffman_write_codes(job, code, nibbles, to + GBA_HEADER_SIZE + code->tree_size);
    sprqi_compression_close(job, to + code->stream_size);
    return SPRQ_OK;
}

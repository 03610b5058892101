/* The GBA BIOS's Huffman coding, of bytes or of nibbles, low nibble first.
 *
 * After the header comes the tree, in pairs of bytes. The first pair holds the number of other
 * pairs, and the root. A node's two children are the pair that lies 1 more than its low six bits
 * after its own, and its top two bits say which of them are symbols. The codes follow in
 * little-endian 32-bit words, each used from the top. */
#ifndef SPRQI_COMPRESS_HUFFMAN_H
#define SPRQI_COMPRESS_HUFFMAN_H

enum {
    HUFFMAN_ROOT = 1,        /* its offset in the tree */
    HUFFMAN_REACH = 64,      /* the most pairs from a node to its children */
    HUFFMAN_IS_SYMBOL = 0x80 /* for the first child; the next bit down is for the second */
};

#endif

/* Packs sets of colours into as few palettes as it can, so that each set lies within one.
 * The result does not depend on the order of the sets, nor on repeats among them. */
#ifndef SPRQI_PACKER_H
#define SPRQI_PACKER_H

#include "asset/pack/job.h"

/* Fails only for lack of memory, or if it is cancelled. `blamed` may be NULL, or has a zeroed flag
 * for each set. It marks a few sets that cannot fit together if there is no fit, or those left over
 * on giving up. */
SPRQI_PRIVATE sprq_status sprqi_pack(const sprqi_pack_job *job, sprqi_packing *packing,
                                     bool *blamed, sprq_error *error);

#endif

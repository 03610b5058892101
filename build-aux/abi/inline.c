/* What inline functions know of a handle's insides. mk/abi.mk adds the public types to this. */
#include "sprite/queue.h"
#include "sprq/io.h"

enum queue_layout { queue_handles_offset = offsetof(sprq_queue, levels) } queue_layout;
__typeof__(*((sprq_queue *)0)->levels) queue_handle; /* NOLINT(readability-redundant-parentheses) */

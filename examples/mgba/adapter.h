/* libsprq as the renderer of an mGBA 0.10 core, for the GBA, Game Boy and Game Boy Color. */
#ifndef ADAPTER_H
#define ADAPTER_H

#include "sprq/image.h"

struct mCore;

typedef struct adapter adapter;

typedef struct adapter_desc {
    /* Where to draw. As with mGBA's own renderer, it must keep its pixels from frame to frame. */
    sprq_image screen;
    sprq_tier tier;
    bool truncates; /* as in sprq_gba_desc */
    bool by_line;   /* draw every line when mGBA reaches it, which is slower */
} adapter_desc;

/* Call this in place of core->setVideoBuffer, before core->reset. */
sprq_status adapter_attach(struct mCore *core, const adapter_desc *desc, adapter **attached,
                           sprq_error *error);

/* Call this after core->deinit. */
void adapter_destroy(adapter *a);

#endif

/* Tiled's XML files, given the shape of its JSON files so that one reader serves both. */
#ifndef SPRQI_TILED_XML_H
#define SPRQI_TILED_XML_H

#include "sprq/base.h"

#include <jansson.h>

/* Every attribute stays a string, and so do lists of cells and points. */
sprq_status sprqi_tiled_parse_xml(sprq_bytes text, json_t **root, sprq_error *error);

#endif

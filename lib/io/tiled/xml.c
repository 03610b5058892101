#include "io/tiled/xml.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/json/json.h"
#include "sprq/io/tiled.h"

#include <errno.h>
#include <expat.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

/* A class in a property takes two levels, and may sit in an object in the deepest group. */
enum { XML_MAX_DEPTH = 4 * SPRQ_TILED_MAX_DEPTH };

/* How an element joins its parent. */
typedef enum xml_attachment {
    XML_MEMBER, /* as the value of `key` */
    XML_ITEM,   /* as an item of the list at `key` */
    XML_LAYER,  /* as an item of "layers", with `key` as its type */
    XML_MERGED, /* it has no object of its own: attributes and children go to the parent */
    XML_IMAGE,  /* merged, with its attributes renamed */
    XML_POINTS, /* its list of points is the value of `key` */
    XML_CELL    /* its gid is an item of the list at `key` */
} xml_attachment;

typedef struct xml_rule {
    const char *element, *parent; /* NULL is any parent */
    xml_attachment attachment;
    const char *key;
    const char *text_key; /* where its text goes */
} xml_rule;

/* The first match counts. Other elements are skipped, as the format asks. */
static const xml_rule xml_rules[] = {
    {.element = "tileset", .parent = "map", .attachment = XML_ITEM, .key = "tilesets"},
    {.element = "tileset", .parent = "template", .attachment = XML_MEMBER, .key = "tileset"},
    {.element = "tileoffset", .parent = "tileset", .attachment = XML_MEMBER, .key = "tileoffset"},
    {.element = "tile", .parent = "tileset", .attachment = XML_ITEM, .key = "tiles"},
    {.element = "tile", .attachment = XML_CELL, .key = "data"},
    {.element = "animation", .parent = "tile", .attachment = XML_MERGED},
    {.element = "frame", .parent = "animation", .attachment = XML_ITEM, .key = "animation"},
    {.element = "objectgroup", .parent = "tile", .attachment = XML_MEMBER, .key = "objectgroup"},
    {.element = "objectgroup", .attachment = XML_LAYER, .key = "objectgroup"},
    {.element = "layer", .attachment = XML_LAYER, .key = "tilelayer"},
    {.element = "imagelayer", .attachment = XML_LAYER, .key = "imagelayer"},
    {.element = "group", .attachment = XML_LAYER, .key = "group"},
    {.element = "image", .attachment = XML_IMAGE},
    {.element = "data", .parent = "image", .attachment = XML_MERGED, .text_key = "imagedata"},
    {.element = "data", .parent = "layer", .attachment = XML_MERGED, .text_key = "data"},
    {.element = "chunk",
     .parent = "data",
     .attachment = XML_ITEM,
     .key = "chunks",
     .text_key = "data"},
    {.element = "object", .parent = "template", .attachment = XML_MEMBER, .key = "object"},
    {.element = "object", .parent = "objectgroup", .attachment = XML_ITEM, .key = "objects"},
    {.element = "ellipse", .parent = "object", .attachment = XML_MEMBER, .key = "ellipse"},
    {.element = "capsule", .parent = "object", .attachment = XML_MEMBER, .key = "capsule"},
    {.element = "point", .parent = "object", .attachment = XML_MEMBER, .key = "point"},
    {.element = "polygon", .parent = "object", .attachment = XML_POINTS, .key = "polygon"},
    {.element = "polyline", .parent = "object", .attachment = XML_POINTS, .key = "polyline"},
    {.element = "text",
     .parent = "object",
     .attachment = XML_MEMBER,
     .key = "text",
     .text_key = "text"},
    {.element = "properties", .attachment = XML_MERGED},
    {.element = "property",
     .parent = "properties",
     .attachment = XML_ITEM,
     .key = "properties",
     .text_key = "value"},
    {.element = "item", .attachment = XML_ITEM, .key = "value", .text_key = "value"},
};

typedef struct xml_level {
    const char *element, *text_key;
    json_t *node; /* NULL inside a skipped element */
} xml_level;

typedef struct xml_reader {
    XML_Parser parser;
    json_t *root;
    xml_level levels[XML_MAX_DEPTH];
    int depth;
    sprqi_json_tally tally;
    sprqi_builder text; /* since the last tag */
    char encoding[40];  /* the one that the file states, if expat lacks it */
    sprq_status status;
    sprq_error *error;
} xml_reader;

static void xml_stop(xml_reader *reader, sprq_status status, const char *message) {
    if (reader->status == SPRQ_OK)
        reader->status = SPRQI_FAIL(reader->error, status, "%s", message);
    XML_StopParser(reader->parser, XML_FALSE);
}

/* Both take the reference to `value`, and return it, or NULL on failure. */
static json_t *xml_set(xml_reader *reader, json_t *node, const char *key, json_t *value) {
    reader->tally.objects += json_is_object(value);
    reader->tally.items += 2;
    if (json_object_set_new_nocheck(node, key, value) == 0)
        return value;
    xml_stop(reader, SPRQ_ERROR_MEMORY, "out of memory");
    return NULL;
}

static json_t *xml_append(xml_reader *reader, json_t *node, const char *key, json_t *value) {
    json_t *list = json_object_get(node, key);
    if (!json_is_array(list))
        list = xml_set(reader, node, key, json_array());
    reader->tally.objects += json_is_object(value);
    reader->tally.items++;
    if (json_array_append_new(list, value) == 0)
        return value;
    xml_stop(reader, SPRQ_ERROR_MEMORY, "out of memory");
    return NULL;
}

static json_t *xml_attribute(const char **attributes, const char *name, const char *otherwise) {
    while (*attributes && !sprqi_same_name(*attributes, name))
        attributes += 2;
    return json_string_nocheck(*attributes ? attributes[1] : otherwise);
}

/* Keeps what the node already has, such as the type of a layer. */
static json_t *xml_take_attributes(xml_reader *reader, json_t *node, const char **attributes) {
    for (; *attributes; attributes += 2)
        if (!json_object_get(node, attributes[0]))
            xml_set(reader, node, attributes[0], json_string_nocheck(attributes[1]));
    return node;
}

/* Returns the node that the element's children and text belong to. */
static json_t *xml_join(xml_reader *reader, const xml_rule *rule, json_t *parent,
                        const char **attributes) {
    json_t *node = NULL;
    switch (rule->attachment) {
    case XML_MEMBER:
        node = xml_set(reader, parent, rule->key, json_object());
        break;
    case XML_ITEM:
        node = xml_append(reader, parent, rule->key, json_object());
        break;
    case XML_LAYER:
        node = xml_append(reader, parent, "layers", json_pack("{ss}", "type", rule->key));
        break;
    case XML_MERGED:
        node = parent;
        break;
    case XML_IMAGE:
        xml_set(reader, parent, "image", xml_attribute(attributes, "source", ""));
        xml_set(reader, parent, "transparentcolor", xml_attribute(attributes, "trans", ""));
        xml_set(reader, parent, "imagewidth", xml_attribute(attributes, "width", "0"));
        xml_set(reader, parent, "imageheight", xml_attribute(attributes, "height", "0"));
        return parent;
    case XML_POINTS:
        xml_set(reader, parent, rule->key, xml_attribute(attributes, "points", ""));
        return NULL;
    case XML_CELL:
        xml_append(reader, parent, rule->key, xml_attribute(attributes, "gid", "0"));
        return NULL;
    }
    return xml_take_attributes(reader, node, attributes);
}

static xml_level xml_open_root(xml_reader *reader, const char *element, const char **attributes) {
    static const char *const roots[] = {"map", "tileset", "template"};
    for (size_t i = 0; i < SPRQI_COUNT(roots); i++)
        if (sprqi_same_name(element, roots[i])) {
            reader->root = json_object();
            xml_set(reader, reader->root, "type", json_string(element));
            return (xml_level){.element = roots[i],
                               .node = xml_take_attributes(reader, reader->root, attributes)};
        }
    xml_stop(reader, SPRQ_ERROR_DATA, "this is not a Tiled map, tileset or template");
    return (xml_level){0};
}

static xml_level xml_open(xml_reader *reader, const char *element, const char **attributes) {
    if (reader->depth == 0)
        return xml_open_root(reader, element, attributes);
    const xml_level *parent = &reader->levels[reader->depth - 1];
    for (size_t i = 0; parent->node && i < SPRQI_COUNT(xml_rules); i++) {
        const xml_rule *rule = &xml_rules[i];
        if (sprqi_same_name(element, rule->element) &&
            (!rule->parent || strcmp(parent->element, rule->parent) == 0))
            return (xml_level){.element = rule->element,
                               .text_key = rule->text_key,
                               .node = xml_join(reader, rule, parent->node, attributes)};
    }
    return (xml_level){0};
}

static void xml_on_start(void *user, const char *element, const char **attributes) {
    xml_reader *reader = user;
    if (reader->depth == XML_MAX_DEPTH) {
        xml_stop(reader, SPRQ_ERROR_LIMIT, "elements are nested more than 256 deep");
        return;
    }
    xml_level level = xml_open(reader, element, attributes);
    if (reader->depth > 0) /* what lies between children is only indentation */
        reader->levels[reader->depth - 1].text_key = NULL;
    reader->levels[reader->depth++] = level;
    reader->text.size = 0;
    if (reader->status == SPRQ_OK &&
        (reader->status = sprqi_json_check_tally(reader->tally, reader->error)) != SPRQ_OK)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void xml_on_text(void *user, const char *text, int size) {
    xml_reader *reader = user;
    if (reader->status == SPRQ_OK && reader->levels[reader->depth - 1].text_key)
        sprqi_builder_append(&reader->text, text, (size_t)size);
    if (reader->text.failed)
        xml_stop(reader, SPRQ_ERROR_MEMORY, "out of memory");
}

static void xml_on_end(void *user, const char *element) {
    (void)element;
    xml_reader *reader = user;
    if (reader->status != SPRQ_OK)
        return;
    const xml_level *level = &reader->levels[--reader->depth];
    if (level->text_key && reader->text.size > 0 && !json_object_get(level->node, level->text_key))
        xml_set(reader, level->node, level->text_key,
                json_stringn_nocheck((const char *)reader->text.data, reader->text.size));
}

/* Old maps name a DTD, which is never fetched. Only one inside the file can declare entities. */
static void xml_on_doctype(void *user, const char *name, const char *system_id,
                           const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        xml_stop(user, SPRQ_ERROR_UNSUPPORTED,
                 "a DOCTYPE that declares entities or defaults is not supported");
}

static int xml_on_encoding(void *user, const char *name, XML_Encoding *encoding) {
    (void)encoding;
    xml_reader *reader = user;
    snprintf(reader->encoding, sizeof reader->encoding, "%s", name);
    return XML_STATUS_ERROR;
}

static unsigned long long xml_line(XML_Parser parser) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    return XML_GetCurrentLineNumber64(parser);
#else
    return XML_GetCurrentLineNumber(parser);
#endif
}

static sprq_status xml_parse(sprq_bytes text, const char *encoding, json_t **root,
                             sprq_error *error);

static sprq_status xml_parse_recoded(sprq_bytes text, const char *encoding, json_t **root,
                                     sprq_error *error) {
    enum { MOST_GROWTH = 3 };
    iconv_t recoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)recoder == -1)
        return errno == ENOMEM ? SPRQI_NO_MEMORY(error)
                               : SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                                            "the encoding \"%s\" is not supported", encoding);
    size_t left = text.size, room = MOST_GROWTH * text.size;
    char *from = (char *)text.data, *utf8 = SPRQI_NEW(char, room), *to = utf8;
    sprq_status status;
    if (!utf8)
        status = SPRQI_NO_MEMORY(error);
    else if (iconv(recoder, &from, &left, &to, &room) == (size_t)-1)
        status = SPRQI_FAIL(error, SPRQ_ERROR_DATA, "byte %zu is not %s text", text.size - left + 1,
                            encoding);
    else
        status = xml_parse((sprq_bytes){utf8, (size_t)(to - utf8)}, "UTF-8", root, error);
    iconv_close(recoder);
    sprqi_free(utf8);
    return status;
}

/* With no `encoding`, the file's own statement holds. */
static sprq_status xml_parse(sprq_bytes text, const char *encoding, json_t **root,
                             sprq_error *error) {
    xml_reader reader = {.parser = XML_ParserCreate(encoding), .error = error};
    if (!reader.parser)
        return SPRQI_NO_MEMORY(error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, xml_on_start, xml_on_end);
    XML_SetCharacterDataHandler(reader.parser, xml_on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, xml_on_doctype);
    XML_SetUnknownEncodingHandler(reader.parser, xml_on_encoding, &reader);
    if (XML_Parse(reader.parser, text.data, (int)text.size, XML_TRUE) != XML_STATUS_OK &&
        !reader.encoding[0]) {
        enum XML_Error fault = XML_GetErrorCode(reader.parser);
        xml_stop(&reader, fault == XML_ERROR_NO_MEMORY ? SPRQ_ERROR_MEMORY : SPRQ_ERROR_DATA,
                 XML_ErrorString(fault));
    }
    sprqi_error_at(error, reader.status, "line %llu", xml_line(reader.parser));
    XML_ParserFree(reader.parser);
    sprqi_free(reader.text.data);
    if (reader.encoding[0])
        return xml_parse_recoded(text, reader.encoding, root, error);
    if (reader.status == SPRQ_OK)
        *root = reader.root;
    else
        json_decref(reader.root);
    return reader.status;
}

sprq_status sprqi_tiled_parse_xml(sprq_bytes text, json_t **root, sprq_error *error) {
    *root = NULL;
    return xml_parse(text, NULL, root, error);
}

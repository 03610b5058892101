"""Random Tiled maps, each feature of the format turned on by name."""

import base64
import gzip
import random
import struct
import zlib
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np
from PIL import Image

ALIGNMENTS = ["topleft", "top", "topright", "left", "center", "right", "bottom", "bottomright"]
KEY = (255, 0, 255, 255)


def add(parent, tag, **attributes):
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


class RandomMap:
    def __init__(self, folder, seed, features):
        self.folder, self.features = folder, set(features)
        self.random = random.Random(seed)
        self.pick, self.between = self.random.choice, self.random.randint
        self.cell = self.pick([(8, 8), (16, 16), (12, 20), (6, 4)])
        self.size = self.between(3, 12), self.between(3, 9)
        self.tiles = {}  # the size of each gid
        self.files = 0
        self.root = Element("map", version="1.8", orientation="orthogonal")
        self.root.attrib |= {
            "renderorder": self.pick(["right-down", "right-up", "left-down", "left-up"]),
            "infinite": str(int("infinite" in features)),
            "width": str(self.size[0]),
            "height": str(self.size[1]),
            "tilewidth": str(self.cell[0]),
            "tileheight": str(self.cell[1]),
        }
        for _ in range(self.between(1, 3)):
            self.add_tileset()
        self.add_tile_layer(self.root)
        self.add_layers(self.root, depth=0)
        self.path = self.save(self.root, "tmx")

    def sometimes(self, feature):
        return feature in self.features and self.random.random() < 0.7

    def new_path(self, ending):
        self.files += 1
        return self.folder / f"{self.files}.{ending}"

    def save(self, root, ending):
        path = self.new_path(ending)
        ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)
        return path

    def add_image(self, parent, width, height):
        """Noise in a few colours or many, saved as one of the kinds of PNG."""
        noise = np.random.default_rng(self.between(0, 1 << 30))
        colours = noise.integers(0, 256, (self.pick([5, 40, 200, 2000]), 4), np.uint8)
        if not self.sometimes("alpha"):
            colours[:, 3] = 255
        keyed = self.sometimes("keys")
        colours[: len(colours) // 3] = KEY if keyed else 0
        indices = noise.integers(0, len(colours), (height, width))
        if len(colours) <= 256 and self.pick([True, False]):
            image = Image.fromarray(indices.astype(np.uint8))
            image.putpalette(colours.tobytes(), "RGBA")
        else:
            image = Image.fromarray(colours[indices])
        path = self.new_path("png")
        image.save(path)
        element = add(parent, "image", source=path.name, width=width, height=height)
        if keyed:
            element.set("trans", "ff00ff")

    def tile_size(self):
        if self.sometimes("sizes"):
            return 2 * self.between(1, 14), 2 * self.between(1, 14)
        return self.cell

    def add_tileset(self):
        first = max(self.tiles, default=0) + self.between(1, 3)
        width, height = self.tile_size()
        tileset = Element("tileset", name="set", tilewidth=str(width), tileheight=str(height))
        if self.sometimes("sizes"):
            add(tileset, "tileoffset", x=self.between(-9, 9), y=self.between(-9, 9))
        if self.sometimes("objects"):
            tileset.set("objectalignment", self.pick(ALIGNMENTS))
        if self.sometimes("collections"):
            sizes = {id: self.tile_size() for id in self.random.sample(range(20), 5)}
            notes = {id: add(tileset, "tile", id=id) for id in sizes}
            for id, size in sizes.items():
                self.add_image(notes[id], *size)
        else:
            margin, spacing = self.between(0, 3), self.between(0, 3)
            tileset.attrib |= {"margin": str(margin), "spacing": str(spacing)}
            slack = margin - spacing + self.between(0, 1)
            self.add_image(tileset, 3 * (width + spacing) + slack, 2 * (height + spacing) + slack)
            sizes = dict.fromkeys(range(6), (width, height))
            notes = {id: add(tileset, "tile", id=id) for id in sizes}
        for id, note in notes.items():
            if self.sometimes("animations"):
                animation = add(note, "animation")
                alike = [other for other in sizes if sizes[other] == sizes[id]]
                for _ in range(self.between(1, 4)):
                    duration = self.pick([0, 10, 70, 100, 250, 400])
                    add(animation, "frame", tileid=self.pick(alike), duration=duration)
        self.tiles |= {first + id: size for id, size in sizes.items()}
        if self.pick([True, False]):
            add(self.root, "tileset", firstgid=first, source=self.save(tileset, "tsx").name)
        else:
            tileset.set("firstgid", str(first))
            self.root.append(tileset)

    def add_layer(self, parent, tag):
        layer = add(parent, tag, name=tag)
        if self.sometimes("offsets"):
            layer.set("offsetx", str(self.between(-20, 20) + self.pick([0, 0.25, 0.75]) / 8))
            layer.set("offsety", str(self.between(-20, 20)))
            layer.set("parallaxx", "0.5")
            layer.set("visible", self.pick("1110"))
        if self.sometimes("opacity"):
            layer.set("opacity", str(self.between(30, 100) / 100))
        if self.sometimes("tints"):
            layer.set("tintcolor", f"#{self.between(0, 0xFFFFFF):06x}")
        return layer

    def add_layers(self, parent, depth):
        for _ in range(self.between(1, 2)):
            self.add_tile_layer(parent)
            if self.sometimes("objects"):
                self.add_objects(self.add_layer(parent, "objectgroup"))
            if self.sometimes("images"):
                layer = self.add_layer(parent, "imagelayer")
                layer.attrib |= {"repeatx": self.pick("01"), "repeaty": self.pick("01")}
                self.add_image(layer, self.between(5, 60), self.between(5, 60))
            if depth < 2 and self.sometimes("groups"):
                self.add_layers(self.add_layer(parent, "group"), depth + 1)

    def random_gid(self):
        return self.pick(list(self.tiles)) | self.between(0, 7) << 29

    def fill(self, element, count, encoding):
        gids = [self.pick([0, self.random_gid()]) for _ in range(count)]
        if encoding == "xml":
            for gid in gids:
                add(element, "tile", **({"gid": gid} if gid else {}))
        elif encoding == "csv":
            element.text = "\n" + ",".join(map(str, gids)) + "\n"
        else:
            pack = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[encoding]
            element.text = base64.b64encode(pack(struct.pack(f"<{count}I", *gids))).decode()

    def add_tile_layer(self, parent):
        layer = self.add_layer(parent, "layer")
        layer.attrib |= {"width": str(self.size[0]), "height": str(self.size[1])}
        data = add(layer, "data")
        encoding = self.pick(["xml", "csv", "base64", "zlib", "gzip"])
        if encoding != "xml":
            data.set("encoding", "csv" if encoding == "csv" else "base64")
        if encoding in ("zlib", "gzip"):
            data.set("compression", encoding)
        if "infinite" not in self.features:
            self.fill(data, self.size[0] * self.size[1], encoding)
            return
        side = self.pick([4, 16])
        for place in self.random.sample(range(9), self.between(0, 3)):
            x, y = (place % 3 - 2) * side, (place // 3 - 1) * side
            self.fill(add(data, "chunk", x=x, y=y, width=side, height=side), side * side, encoding)

    def add_objects(self, layer):
        layer.set("draworder", self.pick(["index", "topdown"]))
        for _ in range(12):
            gid = self.random_gid()
            width, height = self.tiles[gid & 0xFFFFFFF]
            x, y = (self.between(-5, self.size[axis] * self.cell[axis]) for axis in (0, 1))
            if self.sometimes("fractions"):
                x, y = x + self.pick([0.25, 0.333, 0.667]), y + self.pick([0.25, 0.75])
            if self.sometimes("scales"):
                width, height = width * self.between(1, 3), height * self.between(1, 3)
            item = add(layer, "object", gid=gid, x=x, y=y, width=width, height=height)
            item.set("visible", self.pick("11110"))
            if self.sometimes("turns"):
                item.set("rotation", self.pick(["90", "180", "270", "-90"]))

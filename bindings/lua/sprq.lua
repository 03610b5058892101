-- libsprq for Lua 5.1, 5.4 and LuaJIT. docs/lua.md is the guide.

local core = require("sprq.core")
local sprq, constants, methods = core[1], core[2], core[3]

-- sprq.stage_draw(stage, image) is also stage:draw(image), and sprq.nes_write console:nes_write.
for name, call in pairs(sprq) do
    for handle, own in pairs(methods) do
        if name:sub(1, #handle + 1) == handle .. "_" then
            own[name:sub(#handle + 2)] = call
        end
    end
    local subject = name:match("^%w+")
    if sprq[subject .. "_create"] and not methods[subject] then
        methods.console[name] = call
    end
end

for name, value in pairs(constants) do
    sprq[name] = value
end

--- Makes bytes that C can write to: that many zeros, or a copy of a string, list or buffer.
function sprq.buffer(size_or_content)
    return sprq.array("uint8", size_or_content)
end

--- Makes an image of zeros, by default in "rgba32".
sprq.image = sprq.image_create

local function size_of(content)
    if type(content) == "userdata" then
        return #content * #content:read(0, math.min(#content, 1))
    elseif type(content) ~= "string" then
        error("sprq: tiles and pixels must be a string or a buffer, not " .. type(content), 3)
    end
    return #content
end

--- Returns whole tiles as a string of one index a pixel.
function sprq.decode_tiles(tiles, format)
    local count = math.floor(size_of(tiles) / sprq.tile_size(format))
    local pixels = sprq.buffer(count * sprq.tile_side(format) ^ 2)
    sprq.tiles_decode(format, "best", tiles, pixels)
    return pixels:read()
end

--- Returns pixels of one index each as a string of whole tiles.
function sprq.encode_tiles(pixels, format)
    local count = math.floor(size_of(pixels) / sprq.tile_side(format) ^ 2)
    local tiles = sprq.buffer(count * sprq.tile_size(format))
    sprq.tiles_encode(format, "best", pixels, tiles)
    return tiles:read()
end

return sprq

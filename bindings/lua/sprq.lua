-- libsprq for Lua 5.1, 5.4 and LuaJIT. docs/lua.md is the guide.

-- Every SWIG module sets these two globals, and we need neither.
local swig_type, swig_equals = rawget(_G, "swig_type"), rawget(_G, "swig_equals")
local core = require("sprq.core")
rawset(_G, "swig_type", swig_type)
rawset(_G, "swig_equals", swig_equals)

local sprq = core.api

-- A setter changes the fields that it is given, and leaves the rest.
for name, keys in pairs({ stage_set_layer = 2, nes_set_registers = 1 }) do
    local set, get = sprq[name], sprq[name:gsub("_set_", "_get_")]
    sprq[name] = function(...)
        local arguments = { ... }
        local changes = arguments[keys + 1]
        if type(changes) ~= "table" or select("#", ...) > keys + 1 or changes[1] ~= nil then
            return set(...)
        end
        local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
        arguments[keys + 1] = get(unpack(arguments, 1, keys))
        for field, value in pairs(changes) do
            arguments[keys + 1][field] = value
        end
        return set(unpack(arguments, 1, keys + 1))
    end
end

-- sprq.stage_draw(stage, image) is also stage:draw(image).
for name, call in pairs(sprq) do
    if type(call) == "function" then
        for handle, methods in pairs(core.methods) do
            local method = name:match("^" .. handle .. "_(.*)")
            if method then
                methods[method] = call
            end
        end
        if name:match("^nes_") then
            core.methods.console[name] = call
        end
    end
end

for name in core.missing:gmatch("sprq_([%w_]+)") do
    sprq[name] = function()
        error("sprq." .. name .. ": this rock was built without file support; install libpng, "
            .. "jansson, expat, zlib and zstd (Debian: pkg-config libpng-dev libjansson-dev "
            .. "libexpat1-dev zlib1g-dev libzstd-dev), and run luarocks make again", 2)
    end
end

--- Makes bytes that C can write to: that many zeros, or a copy of a string, list or buffer.
function sprq.buffer(size_or_content)
    return sprq.array("uint8", size_or_content)
end

--- Makes an image of zeros, by default in "rgba32".
function sprq.image(width, height, format, palette)
    return sprq.image_create(width, height, format or "rgba32", palette)
end

local function as_bytes(content)
    if type(content) == "userdata" then
        return content:read()
    elseif type(content) ~= "string" then
        error("sprq: tiles and pixels must be a string or a buffer, not " .. type(content), 3)
    end
    return content
end

--- Returns whole tiles as a string of one index a pixel.
function sprq.decode_tiles(tiles, format)
    tiles = as_bytes(tiles)
    local count = math.floor(#tiles / sprq.tile_size(format))
    local pixels = sprq.buffer(count * sprq.tile_side(format) ^ 2)
    sprq.tiles_decode(format, "best", tiles, pixels)
    return pixels:read()
end

--- Returns pixels of one index each as a string of whole tiles.
function sprq.encode_tiles(pixels, format)
    pixels = as_bytes(pixels)
    local count = math.floor(#pixels / sprq.tile_side(format) ^ 2)
    local tiles = sprq.buffer(count * sprq.tile_size(format))
    sprq.tiles_encode(format, "best", pixels, tiles)
    return tiles:read()
end

return sprq

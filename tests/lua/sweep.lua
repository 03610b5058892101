-- Calls every function well, and then with each argument and each field spoiled in every way.
-- None may crash, and a value of the wrong type must be refused by name. A new function needs no
-- entry in examples.lua unless it ends up among the unreached.
local sprq = require("sprq")
local api = require("api") -- written from the headers by conftest.py
local examples = require("examples")
local support = require("support")

local closed = sprq.queue_create()
closed:close()
local sonic = examples.make("sonic")
local orphan = sonic:queue()
sonic:close()

local NIL = {}
local never_right = { io.stdout, coroutine.create(function() end), closed, orphan }
local sometimes_right = {
    NIL, true, 1.5, 3e38, 0 / 0, 1 / 0, function() end,
    {}, { {} }, { 1, "a" }, { [0] = 1 }, "a", "a\0b", "%s%n\255",
    sprq.buffer(0), sprq.buffer(3), sprq.array("sprite", 1), examples.make("segments"),
    -2 ^ 31, -32768, -1, 0, 1, 3, 255, 65535, 2 ^ 31 - 1, 2 ^ 32 - 1, 2 ^ 53 - 1, 2 ^ 63,
}

--- Says whether a parameter or field must refuse a value.
local function is_wrong(variable, value)
    local kind, name = type(value), variable.type
    if value == nil then
        return api.handles[name] and variable.parameter
    elseif variable.list or api.records[name] or name == "bytes" or name == "blob" then
        return kind == "number" or kind == "boolean" or kind == "function"
    elseif api.enums[name] or name == "text" then
        return true
    elseif name:find("^u?int") or name == "size_t" or name == "unsigned" then
        return kind ~= "number" or name == "size_t" and value % 1 ~= 0 or value ~= value
            or value > 2 ^ 53
    end
    local wanted = { bool = "boolean", float = "number", double = "number", string = "string" }
    return kind ~= (wanted[name] or api.callbacks[name] and "function" or "userdata")
end

local screen, small_screen = sprq.image(320, 240), sprq.image(16, 16)
local calls, unreached = 0, {}

--- Draws with what a call made or changed, since a bad value may do its harm only then.
local function draw(value)
    local kind = type(value) == "userdata" and tostring(value):match("^sprq%.(%w+)")
    if kind == "stage" then
        pcall(value.draw, value, small_screen)
    elseif kind == "console" then
        pcall(value.draw_frame, value, screen)
    end
end

--- Tries every value at holder[key], and within the good value that is there.
local function spoil(holder, key, variable, try)
    local good = holder[key]
    for _, value in ipairs(never_right) do
        holder[key] = value
        try(variable, value, true)
    end
    for _, value in ipairs(sometimes_right) do
        if value == NIL then
            value = nil
        end
        holder[key] = value
        try(variable, value, is_wrong(variable, value))
    end
    if variable.type == "bytes" and type(good) == "string" then
        holder[key] = good:sub(1, -2)
        try(variable, "a byte short", false)
    elseif type(good) == "userdata" and tostring(good):find("uint8") and #good > 0 then
        holder[key] = sprq.buffer(good:slice(0, #good - 1))
        try(variable, "a byte short", false)
    elseif type(good) == "table" then
        local function try_within(...)
            holder[key] = good -- Scheduling flicker replaces a list's items.
            try(...)
        end
        if variable.list then
            spoil(good, 1, { name = variable.name, type = variable.type }, try_within)
        end
        for _, field in ipairs(not variable.list and api.records[variable.type] or {}) do
            spoil(good, field.name, field, try_within)
        end
    end
    holder[key] = good
end

local function sweep(name, parameters)
    local call, arguments = assert(sprq[name], "it is not bound"), {}
    for i, parameter in ipairs(parameters) do
        arguments[i] = examples.argument(name, parameter)
    end
    local reached, why = pcall(call, support.unpack(arguments, 1, #parameters))
    if not reached then
        unreached[#unreached + 1] = why
    end
    arguments[#parameters + 1] = 1
    support.fails("too many arguments", call, support.unpack(arguments, 1, #parameters + 1))

    local function try(variable, value, must_fail)
        calls = calls + 1
        local worked, result = pcall(call, support.unpack(arguments, 1, #parameters))
        if must_fail and (worked or reached and not result:find(variable.name, 1, true)) then
            error(variable.name .. " = " .. tostring(value) .. " gave " .. tostring(result))
        elseif worked then
            draw(arguments[1])
            draw(result)
            if type(result) == "userdata" and result.close then
                result:close()
            end
        end
    end
    for i, parameter in ipairs(parameters) do
        spoil(arguments, i, parameter, try)
    end
    if reached and parameters[1] and api.handles[parameters[1].type] then
        arguments[1]:close()
        try(parameters[1], "closed", true)
    end
end

for _, entry in ipairs(api.functions) do
    support.test(entry.name, function() sweep(entry.name, entry.parameters) end)
end

-- The methods of arrays, which no header declares.
for _, content in ipairs({ { "uint8", 4 }, { "sprite", 2 }, { "rgba", 0 } }) do
    local array = sprq.array(content[1], content[2])
    local methods = { array.get, array.set, array.read, array.write, array.slice, array.fill }
    for _, method in ipairs(methods) do
        for _, first in ipairs(sometimes_right) do
            pcall(method, first)
            pcall(sprq.array, content[1], first)
            pcall(method, array, first)
            for _, second in ipairs(sometimes_right) do
                pcall(method, array, first, second)
            end
        end
    end
end

print(#api.functions .. " functions, " .. calls .. " calls, " .. #unreached .. " unreached")
print(table.concat(unreached, "\n"))

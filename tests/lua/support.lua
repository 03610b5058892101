-- What the Lua tests share. Each is run by test_lua.py in a folder of sample files.
local support = { unpack = rawget(table, "unpack") or rawget(_G, "unpack") }

local function show(value)
    return type(value) == "string" and string.format("%q", value:sub(1, 200)) or tostring(value)
end

--- Checks a value, or those keys of a table that `expected` has and the length of a list.
function support.same(actual, expected, where)
    where = where or "value"
    if type(actual) == "table" and type(expected) == "table" then
        support.same(#actual, #expected, "#" .. where)
        for key, value in pairs(expected) do
            support.same(actual[key], value, where .. "." .. key)
        end
    elseif actual ~= expected then
        error(where .. " is " .. show(actual) .. ", not " .. show(expected), 2)
    end
end

--- Checks that a call raises an error with `text` in it.
function support.fails(text, call, ...)
    local worked, message = pcall(call, ...)
    if worked or not tostring(message):find(text, 1, true) then
        error("expected " .. show(text) .. ", got " .. (worked and "success" or show(message)), 2)
    end
end

--- Collects all garbage, and writes over the memory that it had.
function support.collect()
    collectgarbage()
    collectgarbage()
    for power = 4, 17 do
        local _ = ("\255"):rep(2 ^ power)
    end
end

--- Runs a test. Anything on standard error fails the whole program.
function support.test(name, body)
    local passed, trace = xpcall(body, debug.traceback)
    if not passed then
        io.stderr:write(name, ": ", tostring(trace), "\n")
    end
end

return support

#pragma once

#include <string_view>

namespace troupe::detail::lua {

/// The globals that are written in Lua, and the guarded forms of the standard ones.
inline constexpr std::string_view Prelude = R"lua(
local env, base, write, isOverBudget, charge, trusted = ...
local _ENV = base

function env.print(...)
    local line = ""
    for i = 1, select("#", ...) do
        line = line .. (i > 1 and "\t" or "") .. tostring((select(i, ...)))
    end
    write(line)
end

local WaitNextFrame = env.WaitNextFrame
function env.WaitUntil(condition)
    while not condition() do WaitNextFrame() end
end
function env.WaitFor(task)
    while task:IsActive() do WaitNextFrame() end
end

-- The instruction limit cannot see into a finalizer, or into a handler that its own error has called.
function env.xpcall(body, handler, ...)
    return xpcall(body, function(fault)
        if isOverBudget() then return fault end
        return handler(fault)
    end, ...)
end

if trusted then return end

for _, name in ipairs {"_VERSION", "assert", "error", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget", "rawlen",
                       "rawset", "select", "tonumber", "tostring", "type"} do
    env[name] = base[name]
end
env._G = env

for _, name in ipairs {"create", "wrap"} do
    local make = env.coroutine[name]
    env.coroutine[name] = function(body)
        if type(body) ~= "function" then error("coroutine." .. name .. ": expected a function.", 2) end
        charge()
        return make(body)
    end
end

-- Lua 5.5 would jump straight out of the coroutine, past any C++ frames in it.
local close, running = env.coroutine.close, env.coroutine.running
function env.coroutine.close(thread)
    if type(thread) ~= "thread" or thread == running() then
        error("coroutine.close: expected a coroutine that is not running.", 2)
    end
    return close(thread)
end

function env.setmetatable(target, metatable)
    if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
        error("setmetatable: a script cannot have a __gc.", 2)
    end
    return setmetatable(target, metatable)
end

-- That of strings is shared with the game.
function env.getmetatable(value)
    if type(value) == "table" then return getmetatable(value) end
end

function env.load(text, name, _, globals)
    return load(text, name, "t", globals or env)
end

function env.collectgarbage(what)
    if what ~= "count" then error('collectgarbage: a script may only ask for "count".', 2) end
    return collectgarbage(what)
end
)lua";

} // namespace troupe::detail::lua

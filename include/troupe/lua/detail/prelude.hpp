#pragma once

#include <string_view>

namespace troupe::detail::lua {

/// The globals that are written in Lua, and the guarded forms of the standard ones.
inline constexpr std::string_view Prelude = R"lua(
local env, base, table, forLists, isReference, fillerOf, write, isOverBudget, charge, trusted, typeOf = ...
local _ENV = base

function env.print(...)
    local line = ""
    for i = 1, select("#", ...) do
        line = line .. (i > 1 and "\t" or "") .. tostring((select(i, ...)))
    end
    write(line)
end

-- The instruction limit cannot see into a finalizer, or into a handler that its own error has called.
function env.xpcall(body, handler, ...)
    return xpcall(body, function(fault)
        if isOverBudget() then return fault end
        return handler(fault)
    end, ...)
end

-- A list's item is a reference to a position, so these must copy items before they move others over them.
local ToTable, insert, remove, sort = env.ToTable, table.insert, table.remove, table.sort
local lists = {}
local function copy(item) return isReference(item) and ToTable(item) or item end
function lists.insert(list, ...)
    if select("#", ...) ~= 2 then return insert(list, ...) end
    local position, item = ...
    return insert(list, position, copy(item))
end
function lists.remove(list, position)
    if #list == 0 and (position or 0) == 0 then return nil end
    local item = copy(list[position or #list])
    remove(list, position)
    return item
end
function lists.sort(list, before)
    local items = ToTable(list)
    sort(items, before)
    for i = 1, #items do list[i] = items[i] end
end

local games = trusted and rawget(trusted, "table")
if games then
    env.table = setmetatable({}, {__index = games, __newindex = games, __pairs = function() return pairs(games) end})
end
for name, careful in pairs(env.table and lists or {}) do
    rawset(env.table, name, forLists(table[name], careful))
end

-- A null entity reads as nil, which must not end a loop over its list.
local function items(list)
    local filler = fillerOf(list)
    if not filler then return ipairs(list) end
    return function(_, i)
        if i < #list then return i + 1, list[i + 1] or filler end
    end, list, 0
end
if not trusted or rawget(trusted, "ipairs") == ipairs then env.ipairs = forLists(ipairs, items) end

if not trusted or rawget(trusted, "type") == type then env.type = typeOf end
if trusted then return end

for _, name in ipairs {"_VERSION", "assert", "error", "next", "pairs", "pcall", "rawequal", "rawget", "rawlen", "rawset",
                       "select", "tonumber", "tostring"} do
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
    if typeOf(value) == "table" then return getmetatable(value) end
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

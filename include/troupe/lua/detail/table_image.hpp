#pragma once

#include "../../core/detail/override.hpp"
#include "handles.hpp"
#include "runtime.hpp"
#include "shared_tables.hpp"

#include <cstddef>
#include <span>

namespace troupe::detail::lua {

/// A snapshot of tables, which puts their contents back in place, so that each keeps its identity. It is one list in
/// Lua: the values that it was given, and then for each table itself, its metatable, its size, and its keys and values.
class TableImage {
public:
    explicit TableImage(Runtime& runtime) noexcept : runtime_(runtime) {}

    /// Keeps the values in `roots`. The first `selves` are tables, which it copies with all the data that they reach.
    /// Sets the fault on a failure.
    bool Capture(const SceneCell& cell, std::span<const int> roots, std::size_t selves) {
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        int slot = list_.Slot();
        const bool captured = runtime_.Protect([&](lua_State* L) {
            if (slot == 0) {
                lua_newtable(L);
                slot = runtime_.Keep(L);
            }
            Vm::Push(L, slot);
            Fill(L, cell, roots, selves);
            lua_settop(L, 0);
        });
        if (!list_) {
            list_ = Anchor(runtime_, slot);
        }
        return captured;
    }

    /// Sets the fault on a failure.
    [[nodiscard]] bool Restore() const {
        return runtime_.Protect([this](lua_State* L) {
            Vm::Push(L, list_.Slot());
            for (lua_Integer at = given_ + 1; at <= size_;) {
                at = PutBack(L, at);
            }
            lua_settop(L, 0);
        });
    }

    /// Keeps anew the value of one of the roots that it was given. Empty if memory has run out.
    [[nodiscard]] Anchor Keep(std::size_t number) const {
        int slot = 0;
        runtime_.Protect([&](lua_State* L) {
            Vm::Push(L, list_.Slot());
            lua_rawgeti(L, List, static_cast<lua_Integer>(number) + 1);
            slot = runtime_.Keep(L);
            lua_settop(L, 0);
        });
        return {runtime_, slot};
    }

private:
    // The stack. All that follows raises.
    static constexpr int List = 1, Seen = 2, Queue = 3;

    void Fill(lua_State* L, const SceneCell& cell, std::span<const int> roots, std::size_t selves) {
        const lua_Integer oldSize = size_;
        size_ = queued_ = 0;
        knowsShared_ = false;
        lua_newtable(L);
        lua_createtable(L, static_cast<int>(selves), 0);
        for (std::size_t i = 0; i < roots.size(); ++i) {
            Vm::Push(L, roots[i]);
            i < selves ? (See(L), Enqueue(L)) : void();
            lua_rawseti(L, List, ++size_);
        }
        given_ = size_;
        Vm::Push(L, cell.slot);
        PushCache(L, lua_gettop(L)); // an entity that comes back must have the handle that tables have as a key
        Record(L);
        for (lua_Integer next = 1; next <= queued_; ++next) {
            lua_rawgeti(L, Queue, next);
            Record(L);
        }
        for (lua_Integer unused = size_ + 1; unused <= oldSize; ++unused) {
            lua_pushnil(L);
            lua_rawseti(L, List, unused);
        }
    }

    static void See(lua_State* L) {
        lua_pushvalue(L, -1);
        lua_pushboolean(L, 1);
        lua_rawset(L, Seen);
    }

    void Enqueue(lua_State* L) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, Queue, ++queued_);
    }

    /// Pops a value onto the list, and queues it if it is a table of data that has not been seen.
    void Append(lua_State* L) {
        if (IsDataTable(L, -1)) {
            lua_pushvalue(L, -1);
            const bool isNew = lua_rawget(L, Seen) == LUA_TNIL;
            lua_pop(L, 1);
            isNew ? Meet(L) : void();
        }
        lua_rawseti(L, List, ++size_);
    }

    void Meet(lua_State* L) {
        if (IsClass(L, lua_gettop(L)) || runtime_.instances.contains(lua_topointer(L, -1))) {
            return See(L);
        }
        if (!std::exchange(knowsShared_, true)) {
            ForEachModuleOrGlobal(L, runtime_, [L] { See(L); });
        }
        lua_pushvalue(L, -1);
        const bool isShared = lua_rawget(L, Seen) != LUA_TNIL;
        lua_pop(L, 1);
        isShared ? void() : (See(L), Enqueue(L));
    }

    /// Pops a table.
    void Record(lua_State* L) {
        const int table = lua_gettop(L);
        lua_pushvalue(L, table);
        lua_rawseti(L, List, ++size_);
        lua_getmetatable(L, table) == 0 ? lua_pushboolean(L, 0) : void();
        Append(L);
        lua_pushinteger(L, 0);
        lua_rawseti(L, List, ++size_);
        const lua_Integer header = size_;
        for (lua_pushnil(L); lua_next(L, table) != 0;) {
            lua_pushvalue(L, -2);
            Append(L);
            Append(L);
        }
        lua_pushinteger(L, size_ - header);
        lua_rawseti(L, List, header);
        lua_pop(L, 1);
    }

    /// Returns where the next table is. One that still has the same keys keeps their order.
    [[nodiscard]] lua_Integer PutBack(lua_State* L, lua_Integer at) const {
        constexpr int table = List + 1;
        lua_rawgeti(L, List, at);
        lua_rawgeti(L, List, at + 2);
        const lua_Integer first = at + 3;
        const lua_Integer end = first + lua_tointeger(L, -1);
        const bool isCache = at == given_ + 1; // the handles that have been made since stay good
        if (!isCache && !HasKeys(L, table, first, end)) {
            ClearTable(L, table);
        }
        for (lua_Integer i = first; i < end; i += 2) {
            lua_rawgeti(L, List, i);
            lua_rawgeti(L, List, i + 1);
            lua_rawset(L, table);
        }
        lua_rawgeti(L, List, at + 1) != LUA_TTABLE ? lua_pushnil(L) : void();
        lua_setmetatable(L, table);
        lua_settop(L, List);
        return end;
    }

    [[nodiscard]] static bool HasKeys(lua_State* L, int table, lua_Integer first, lua_Integer end) {
        const int top = lua_gettop(L);
        bool same = true;
        for (lua_pushnil(L); same && lua_next(L, table) != 0; lua_pop(L, 2), first += 2) {
            lua_rawgeti(L, List, first);
            same = first < end && lua_rawequal(L, -1, -3) != 0;
        }
        lua_settop(L, top);
        return same && first == end;
    }

    Runtime& runtime_;
    Anchor list_;
    lua_Integer given_ = 0;
    lua_Integer size_ = 0;
    lua_Integer queued_ = 0;
    bool knowsShared_ = false;
};

} // namespace troupe::detail::lua

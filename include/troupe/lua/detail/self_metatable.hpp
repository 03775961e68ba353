#pragma once

#include "api_function.hpp"
#include "entity_identity.hpp"
#include "members.hpp"
#include "runtime.hpp"
#include "script_hooks.hpp"

#include <string_view>

// The metatable of a script's `self`. A name is looked for in `self`, then in its class and the bases of that, and last
// among troupe's methods. The bases may be a library's, so they are never changed. Everything here raises.
namespace troupe::detail::lua {

inline int PushRawField(lua_State* L, int table, const char* key) {
    lua_pushstring(L, key);
    return lua_rawget(L, table);
}

/// Pushes the table that holds the methods of a class's instances, which for most is the class itself.
inline void PushMembers(lua_State* L, int theClass) {
    if (PushRawField(L, theClass, InstanceMembers) != LUA_TTABLE) {
        lua_copy(L, theClass, -1);
    }
}

inline int ReturnAll(lua_State* L, int /*status*/, lua_KContext /*context*/) {
    return lua_gettop(L);
}

/// A `CallApi` that gives way to a method that the class has gained since it was loaded. The class's members and the
/// method's name follow the usual upvalues.
inline int CallUnlessOverridden(lua_State* L) {
    lua_pushvalue(L, lua_upvalueindex(ApiUpvalues + 2));
    if (lua_gettable(L, lua_upvalueindex(ApiUpvalues + 1)) == LUA_TNIL) {
        lua_pop(L, 1);
        return CallApi(L);
    }
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, &ReturnAll);
    return lua_gettop(L);
}

/// An `__index`. Its upvalues are the class's members; what troupe adds to those; the names that the class's own
/// `__index` function is not asked for, each with any method of troupe's; and that function, or nil.
inline int IndexSelf(lua_State* L) {
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(3)) == LUA_TNIL && lua_isfunction(L, lua_upvalueindex(4))) {
        lua_pushvalue(L, lua_upvalueindex(4));
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
        if (!lua_isnil(L, -1)) {
            return 1;
        }
    }
    lua_pushvalue(L, 2);
    const int type = lua_gettable(L, lua_upvalueindex(1));
    if (type == LUA_TNIL || (type == LUA_TFUNCTION && lua_rawequal(L, -1, 3) != 0)) { // a plain base has troupe's
        lua_pushvalue(L, 2);
        lua_rawget(L, lua_upvalueindex(2));
    }
    return 1;
}

/// Makes the metatable, with the quickest `__index` that is right for the class.
class SelfMetatable {
public:
    /// The stack holds only the class.
    SelfMetatable(lua_State* L, const Runtime& runtime, const DataValue& properties) noexcept
        : L_(L), runtime_(runtime), properties_(properties) {}

    /// Leaves it above the class.
    void Push() const {
        lua_newtable(L_);
        PushMembers(L_, Class);
        Vm::Push(L_, runtime_.scriptBase.slot);
        lua_newtable(L_);
        const int index = PushRawField(L_, Members, "__index");
        const bool hasBase = lua_getmetatable(L_, Class) != 0;
        lua_settop(L_, OwnIndex);
        if (lua_getfield(L_, Members, "__index") != LUA_TNIL) {
            lua_pushvalue(L_, Members);
            lua_setfield(L_, Made, "__metatable"); // which is what `getmetatable(self)` gives
        }
        lua_pop(L_, 1);
        lua_pushboolean(L_, 1);
        lua_rawsetp(L_, Made, &selfKey);
        CopyMetamethods();
        if (index == LUA_TFUNCTION || HidesMethod()) {
            PushFunctionIndex();
        } else if (hasBase || index != LUA_TNIL) {
            PushTableIndex();
        } else {
            PushPlainIndex();
        }
        lua_setfield(L_, Made, "__index");
        lua_settop(L_, Made);
    }

private:
    // The stack. `Added` is what `self` has beside its class's members.
    static constexpr int Class = 1, Made = 2, Members = 3, Methods = 4, Added = 5, OwnIndex = 6;

    /// A finalizer would escape the limits, and a weak `self` would lose its entity.
    void CopyMetamethods() const {
        for (lua_pushnil(L_); lua_next(L_, Members) != 0; lua_pop(L_, 1)) {
            if (const std::string_view key = TextAt(L_, -2);
                key.starts_with("__") && key != "__gc" && key != "__mode") {
                lua_pushvalue(L_, -2);
                lua_pushvalue(L_, -2);
                if (key == "__eq") {
                    lua_rawgetp(L_, LUA_REGISTRYINDEX, &boxKey);
                    lua_insert(L_, -2);
                    lua_pushcclosure(L_, &CompareSelf, 2);
                }
                lua_rawset(L_, Made);
            }
        }
    }

    /// A property that is nil must read as nil, even if troupe has a method of that name.
    [[nodiscard]] bool HidesMethod() const {
        bool hides = false;
        for (const DataMember& property : properties_.AsObject()) {
            hides = PushRawField(L_, Methods, property.key.c_str()) != LUA_TNIL || hides;
            lua_pop(L_, 1);
        }
        return hides;
    }

    /// Makes `table` inherit from `base`, and pushes it.
    void PushAsHeir(int table, int base) const {
        lua_createtable(L_, 0, 1);
        lua_pushvalue(L_, base);
        lua_setfield(L_, -2, "__index");
        lua_setmetatable(L_, table);
        lua_pushvalue(L_, table);
    }

    /// A table with no base and no instances of its own is only a script, and inherits troupe's methods itself.
    void PushPlainIndex() const { PushAsHeir(Class, Methods); }

    /// The methods of troupe's that the class lacks, in a table that inherits from the class.
    void PushTableIndex() const {
        for (lua_pushnil(L_); lua_next(L_, Methods) != 0; lua_pop(L_, 2)) {
            const int method = lua_gettop(L_);
            lua_pushvalue(L_, method - 1);
            if (lua_gettable(L_, Members) == LUA_TNIL) {
                lua_pushvalue(L_, method - 1);
                for (int i = 1; i <= ApiUpvalues; ++i) {
                    lua_getupvalue(L_, method, i);
                }
                lua_pushvalue(L_, Members);
                lua_pushvalue(L_, method - 1);
                lua_pushcclosure(L_, &CallUnlessOverridden, ApiUpvalues + 2);
                lua_rawset(L_, Added);
            }
        }
        FinishAdded();
        PushAsHeir(Added, Members);
    }

    void PushFunctionIndex() const {
        lua_pushvalue(L_, Members);
        lua_pushvalue(L_, Added);
        lua_newtable(L_);
        const int reserved = lua_gettop(L_);
        const auto reserve = [&](const char* name) { lua_pushboolean(L_, 1), lua_setfield(L_, reserved, name); };
        for (lua_pushnil(L_); lua_next(L_, Methods) != 0; lua_pop(L_, 1)) {
            for (const int table : {reserved, Added}) {
                if (table == reserved || properties_.Find(TextAt(L_, -2)) == nullptr) {
                    lua_pushvalue(L_, -2);
                    lua_pushvalue(L_, -2);
                    lua_rawset(L_, table);
                }
            }
        }
        for (const char* hook : HookNames) {
            reserve(hook);
        }
        for (const EventHook& hook : runtime_.eventHooks) {
            reserve(hook.method.c_str());
        }
        if (FinishAdded()) {
            reserve("class");
        }
        lua_pushvalue(L_, OwnIndex);
        lua_pushcclosure(L_, &IndexSelf, 4);
    }

    /// Returns whether `self` has a `class`, as an instance does in middleclass. It is here so that a reload changes
    /// it.
    bool FinishAdded() const { // NOLINT(modernize-use-nodiscard)
        lua_createtable(L_, 2, 0);
        lua_pushvalue(L_, Members);
        lua_rawseti(L_, -2, 1);
        lua_pushvalue(L_, Added);
        lua_rawseti(L_, -2, 2);
        lua_rawsetp(L_, Made, &ancestorsKey);
        const bool isApart = lua_rawequal(L_, Class, Members) == 0;
        if (isApart) {
            lua_pushvalue(L_, Class);
            lua_setfield(L_, Added, "class");
        }
        return isApart;
    }

    lua_State* L_;
    const Runtime& runtime_;
    const DataValue& properties_;
};

/// The index is absolute.
inline void ClearTable(lua_State* L, int table) {
    for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
}

/// Gives one table the contents of another, and no others. The indices are absolute.
inline void CopyOver(lua_State* L, int from, int to) {
    ClearTable(L, to);
    for (lua_pushnil(L); lua_next(L, from) != 0; lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, to);
    }
}

} // namespace troupe::detail::lua

#pragma once

#include "anchor.hpp"
#include "vm.hpp"

namespace troupe::detail::lua {

/// A list of Lua values, for code that must not raise and so cannot fill a table itself.
class Shelf {
public:
    explicit Shelf(Vm& vm) noexcept : vm_(vm) {}

    /// Returns the place of the value at `index`. If memory has run out, that place holds nil.
    lua_Integer Put(int index) {
        int slot = list_.Slot();
        const auto put = [&](lua_State* L) {
            if (slot == 0) {
                lua_newtable(L);
                slot = vm_.Keep(L);
            }
            Vm::Push(L, slot);
            lua_pushvalue(L, 1);
            lua_rawseti(L, 2, size_);
            lua_settop(L, 1);
        };
        ++size_;
        failed = !vm_.Protect(put, index) || failed;
        if (!list_) {
            list_ = Anchor(vm_, slot);
        }
        return size_;
    }

    /// It needs room for two values.
    void Push(lua_Integer place) const noexcept {
        Vm::Push(vm_.current, list_.Slot());
        if (list_) {
            lua_rawgeti(vm_.current, -1, place);
            lua_remove(vm_.current, -2);
        }
    }

    bool failed = false;

private:
    Vm& vm_;
    Anchor list_;
    lua_Integer size_ = 0;
};

} // namespace troupe::detail::lua

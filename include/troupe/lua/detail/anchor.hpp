#pragma once

#include "vm.hpp"

#include <utility>

namespace troupe::detail::lua {

/// Keeps a Lua value from being collected. The `Vm` outlives it, but may have closed.
class Anchor {
public:
    Anchor() = default;
    Anchor(Vm& vm, int slot) noexcept : vm_(&vm), slot_(slot) {}
    Anchor(Anchor&& other) noexcept : vm_(other.vm_), slot_(std::exchange(other.slot_, 0)) {}
    Anchor& operator=(Anchor other) noexcept {
        std::swap(vm_, other.vm_);
        std::swap(slot_, other.slot_);
        return *this;
    }
    ~Anchor() {
        if (slot_ != 0) {
            vm_->Drop(slot_);
        }
    }

    /// Keeps the value at `index`. Empty if memory has run out.
    static Anchor Of(Vm& vm, int index) {
        int slot = 0;
        vm.Protect([&](lua_State* L) { lua_pushvalue(L, 1), slot = vm.Keep(L); }, index);
        return {vm, slot};
    }

    explicit operator bool() const noexcept { return slot_ != 0; }
    [[nodiscard]] int Slot() const noexcept { return slot_; }

private:
    Vm* vm_ = nullptr;
    int slot_ = 0;
};

} // namespace troupe::detail::lua

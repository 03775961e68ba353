#pragma once

#include "../../core/detail/pinned.hpp"
#include "lua_api.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace troupe::detail::lua {

/// Counts a state's memory, by wrapping its allocator. It keeps itself alive for as long as anything may call it, which
/// may be long after the host has gone.
class MemoryMeter : Pinned {
public:
    static std::shared_ptr<MemoryMeter> Install(lua_State* L) {
        auto meter = std::make_shared<MemoryMeter>();
        meter->inner_ = lua_getallocf(L, &meter->innerData_);
        meter->state_ = reinterpret_cast<std::uintptr_t>(L);
        meter->bytes =
            static_cast<std::size_t>(lua_gc(L, LUA_GCCOUNT)) * 1024 + static_cast<std::size_t>(lua_gc(L, LUA_GCCOUNTB));
        meter->self_ = meter;
        lua_setallocf(L, &Allocate, meter.get());
        return meter;
    }

    /// Prepares for `Remove`, before the state makes any string. Raises.
    void OutliveStrings([[maybe_unused]] lua_State* L) {
#if LUA_VERSION_NUM >= 505
        // A large string keeps the address of the allocator that made it. A closing state frees the newest strings
        // first, so this one goes after all those.
        static constexpr char text[] = "troupe's memory meter lives for as long as this string does";
        forStrings_ = self_;
        lua_pushexternalstring(L, text, sizeof text - 1, &OnStringsFreed, this);
        lua_rawsetp(L, LUA_REGISTRYINDEX, this);
#endif
    }

    /// Gives the state its allocator back. If the game has wrapped the meter in turn, that has to stay in between.
    void Remove(lua_State* L) noexcept {
        void* data = nullptr;
        const lua_Alloc present = lua_getallocf(L, &data);
        if ((present == &Allocate && data == this) || (present == inner_ && data == innerData_)) {
            lua_setallocf(L, inner_, innerData_);
            self_.reset();
        }
    }

    std::size_t bytes = 0;
    std::size_t limit = 0; ///< Zero except while a script runs, so that the host's own work does not fail.

private:
    static void* Allocate(void* data, void* block, std::size_t oldSize, std::size_t size) noexcept {
        MemoryMeter& meter = *static_cast<MemoryMeter*>(data);
        const std::size_t held = block != nullptr ? oldSize : 0;
        if (size > held && meter.limit != 0 && (meter.bytes > meter.limit || size - held > meter.limit - meter.bytes)) {
            return nullptr;
        }
        const bool last = size == 0 && meter.state_ - reinterpret_cast<std::uintptr_t>(block) < held;
        void* const moved = meter.inner_(meter.innerData_, block, oldSize, size);
        if (moved != nullptr || size == 0) {
            meter.bytes = meter.bytes + size - (held < meter.bytes ? held : meter.bytes);
        }
        if (last) {
            const std::shared_ptr<MemoryMeter> released = std::move(meter.self_);
        }
        return moved;
    }

    static void* OnStringsFreed(void* data, void* /*text*/, std::size_t /*oldSize*/, std::size_t /*size*/) noexcept {
        const std::shared_ptr<MemoryMeter> released = std::move(static_cast<MemoryMeter*>(data)->forStrings_);
        return nullptr;
    }

    lua_Alloc inner_ = nullptr;
    void* innerData_ = nullptr;
    std::uintptr_t state_ = 0;          ///< The block that holds this address is the last to be freed.
    std::shared_ptr<MemoryMeter> self_; ///< While it is one of the state's allocators.
    std::shared_ptr<MemoryMeter> forStrings_;
};

} // namespace troupe::detail::lua

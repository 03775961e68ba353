#pragma once

#include "../../core/detail/pinned.hpp"
#include "lua_api.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace troupe::detail::lua {

/// Counts a state's memory, by wrapping its allocator. It lives as long as the state, even past the host, since Lua 5.5
/// keeps the allocator's address inside large strings.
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

    lua_Alloc inner_ = nullptr;
    void* innerData_ = nullptr;
    std::uintptr_t state_ = 0; ///< The block that holds this address is the last to be freed.
    std::shared_ptr<MemoryMeter> self_;
};

} // namespace troupe::detail::lua

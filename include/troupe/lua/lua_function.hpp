#pragma once

#include "../core/result.hpp"
#include "detail/runtime.hpp"

#include <memory>
#include <utility>

namespace troupe {

namespace detail::lua {

struct KeptFunction {
    std::shared_ptr<Runtime> runtime;
    Anchor function;
};

class Marshal;

} // namespace detail::lua

/// A Lua function that C++ keeps, such as a callback. Copies share it. It may outlive the coroutine that made it, the
/// host and the state: calling it then gives an error.
class LuaFunction {
public:
    LuaFunction() = default;

    /// Whether it holds a function that can still be called.
    explicit operator bool() const noexcept { return kept_ != nullptr && kept_->runtime->IsOpen(); }

    /// As `LuaHost::Call`.
    template <class... Results, class... Args>
    auto Call(Args&&... args) const;

private:
    friend class detail::lua::Marshal;

    std::shared_ptr<const detail::lua::KeptFunction> kept_;
};

} // namespace troupe

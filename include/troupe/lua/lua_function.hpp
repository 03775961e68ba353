/// @file
/// `LuaFunction`, a Lua function that C++ keeps. Include `<troupe/lua.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "detail/marshal.hpp"

#include <memory>

namespace troupe {

/// A Lua function that C++ keeps, such as a callback. Get one as an argument of a registered function, as the result
/// of a call, or from `LuaHost::GetGlobal`.
///
/// ```cpp
/// LuaFunction onWin;
/// lua.Register("OnWin", [&](LuaFunction function) { onWin = function; });
/// Result<> told = onWin.Call("gold");
/// ```
///
/// Copies share the function. It may outlive the coroutine that made it. It may also outlive the host and the state,
/// and calling it then returns an error. Given to a host that it did not come from, it is nil.
class LuaFunction {
public:
    /// Makes an empty one. Calling it returns an error.
    LuaFunction() = default;

    /// Returns whether it can be called: it is not empty, and its host and its state are still there.
    explicit operator bool() const noexcept;

    /// Calls the function with `args`, and returns its results or its error. The return type is `Result<>` for no
    /// `Results`, `Result<T>` for one, and `Result<std::tuple<Results...>>` for more. `LuaHost` lists the types that
    /// arguments and results may have.
    template <class... Results, class... Args>
    detail::lua::ResultOf<Results...> Call(Args&&... args) const {
        return detail::lua::Collect<Results...>(
            [&](detail::lua::IncomingList results) { return CallUntyped({detail::lua::Send(args)...}, results); });
    }

private:
    friend struct detail::lua::FunctionAccess;

    Result<> CallUntyped(detail::lua::OutgoingList args, detail::lua::IncomingList results) const;

    std::shared_ptr<const detail::lua::KeptFunction> kept_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/lua_function.ipp"
#endif

#pragma once

#include "../lua_function.hpp"

#include "lua_api.hpp"

#ifndef TROUPE_DETAIL_LUA_REFUSED

#include "marshal.hpp"
#include "runtime.hpp"

#include <memory>

namespace troupe {

TROUPE_DETAIL_ONCE LuaFunction::operator bool() const noexcept {
    return kept_ != nullptr && kept_->runtime->IsOpen();
}

TROUPE_DETAIL_ONCE Result<> LuaFunction::CallUntyped(detail::lua::OutgoingList args,
                                                     detail::lua::IncomingList results) const {
    if (!*this) {
        return kept_ != nullptr ? detail::lua::ClosedError() : DataError{"", 0, "", "this LuaFunction is empty."};
    }
    const std::shared_ptr<detail::lua::Runtime> runtime = kept_->runtime; // the call may reassign this
    const detail::lua::StackMark mark(runtime->current);
    return detail::lua::PushFunction(*runtime, kept_.get())
               ? detail::lua::CallPushed(*runtime, mark.First(), "", args, results)
               : runtime->Failure();
}

} // namespace troupe

#endif

#pragma once

#include "coroutine_frame.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/misuse.hpp"

#include <exception>

namespace troupe::detail {

TROUPE_DETAIL_ONCE Frame::~Frame() = default;

TROUPE_DETAIL_ONCE void Frame::unhandled_exception() noexcept {
    exception = std::current_exception();
}

TROUPE_DETAIL_ONCE void Frame::Rethrow() const {
    if (exception != nullptr) {
        std::rethrow_exception(exception);
    }
}

TROUPE_DETAIL_ONCE bool Frame::HasLostScript() const noexcept {
    return script != nullptr && !(scriptWatch.IsActive() && Scene::IsScriptAlive(*script));
}

TROUPE_DETAIL_ONCE EventChannel* Frame::BelongTo(const ScriptableEntity& watched) {
    SceneState& state = SceneOf(ScriptTraits<const ScriptableEntity>::LinkOf(watched), "calling a Coroutine");
    script = &watched;
    return Scene::IsScriptAlive(watched) ? &state.events : nullptr;
}

TROUPE_DETAIL_ONCE OwnedFrame& OwnedFrame::operator=(OwnedFrame other) noexcept {
    other.frame_ = Exchange(frame_, other.frame_);
    return *this;
}

TROUPE_DETAIL_ONCE OwnedFrame::~OwnedFrame() {
    if (frame_ != nullptr) {
        frame_->handle.destroy();
    }
}

TROUPE_DETAIL_ONCE Frame* OwnedFrame::Take() noexcept {
    return Exchange(frame_, nullptr);
}

TROUPE_DETAIL_ONCE Frame& OwnedFrame::Require(const char* operation) const {
    if (frame_ == nullptr) {
        Misuse({operation, ": this Coroutine has been started or awaited already. Call the function again."});
    }
    return *frame_;
}

} // namespace troupe::detail

#pragma once

#include "../../core/detail/call_watch.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/birth_span.hpp"
#include "../../ecs/detail/world.hpp"
#include "../../events/event_channel.hpp"

#include <cstdint>

namespace troupe::detail {

/// What a `Clear` that has to wait will leave: all that its caller makes between that call and its own return. A later
/// `Clear` takes the place of an earlier one.
///
/// Entities are known by when they were created. Queued events and tasks carry the *tag* of their `Clear`.
class Survivors : Pinned {
public:
    Survivors(World& world, EventChannel& events) noexcept
        : entities(world.entities), calls_(world.gate.calls), events_(events) {
        calls_.owner = this;
        calls_.onEnd = [](void* self) noexcept {
            static_cast<Survivors*>(self)->entities.Close();
            static_cast<Survivors*>(self)->events_.queue_.HoldTagged(); // they are for the new level
        };
    }

    /// For each `Clear`. It advances the clock, which is what makes a loop of hooks look up when this one returns.
    void Begin() noexcept {
        tag_ += 2;
        calls_.Watch();
        entities.Open();
        events_.queue_.SetTag(tag_);
    }

    /// For when the `Clear` has been carried out.
    void Release() noexcept {
        entities.Reset();
        events_.queue_.SetTag(0);
    }

    /// For a `Clear` that need not wait.
    void Forget() noexcept {
        calls_.End();
        Release();
        tag_ += 2;
    }

    /// Whether the caller of a `Clear` that is waiting has yet to return.
    [[nodiscard]] bool IsBuilding() const noexcept { return calls_.IsWatching(); }

    /// Whether, for that caller, this living entity is as good as gone.
    [[nodiscard]] bool IsLeftBehind(std::uint32_t index) const noexcept {
        return IsBuilding() && !entities.Contains(index);
    }

    /// For something that is being made. Zero is no tag.
    [[nodiscard]] std::uint32_t TagForNew() const noexcept { return IsBuilding() ? tag_ : 0; }

    /// That of the things which stay.
    [[nodiscard]] std::uint32_t SparedTag() const noexcept { return tag_; }

    BirthSpan entities;

private:
    CallWatch& calls_;
    EventChannel& events_;
    std::uint32_t tag_ = 1; ///< Odd, so that it is never zero.
};

} // namespace troupe::detail

#pragma once

#include "../../core/detail/override.hpp"
#include "event_test.hpp"
#include "keyed_list.hpp"
#include "ring.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The event conditions of a scene's graphs that wait for one type of event, or one name.
///
/// The first few each have a general listener, which serves all their machines. But every such event visits those,
/// whatever its address. So the rest share one listener for the events that have none, and each of their machines has a
/// listener at its entity's address. One listener could find any machine, but would not keep each graph's turn among
/// the game's listeners, and those can stop an event.
class EventAudience : EventSink {
public:
    static constexpr std::size_t MaxGeneral = 16;

    /// One condition of one graph. If it shares the listener, it is linked at least while it is awake.
    class Member : public Ring, public EventSink {
    public:
        Member() = default;

        ~Member() {
            if (audience_ != nullptr) {
                --(shares_ ? audience_->sharing_ : audience_->general_);
            }
        }

        [[nodiscard]] bool Shares() const noexcept { return shares_; }

        /// Its own, or the one that it shares.
        [[nodiscard]] const Subscription& GetListener() const noexcept {
            return shares_ ? audience_->listener_ : listener_;
        }

        /// It has a machine that can hear, or no longer has.
        void SetAwake(bool awake) noexcept {
            awake_ = awake;
            if (awake && shares_ && IsAlone()) {
                audience_->linked_.Append(*this);
            }
        }

    private:
        friend class EventAudience;

        EventAudience* audience_ = nullptr;
        Subscription listener_;
        bool shares_ = false;
        bool awake_ = false;
    };

    explicit EventAudience(const EventTest& test) noexcept : key_(KeyOf(test)) { TakeOver(); }

    [[nodiscard]] static ListKey KeyOf(const EventTest& test) noexcept {
        return {reinterpret_cast<std::uintptr_t>(test.subscribe), test.topic.GetIndex()};
    }

    [[nodiscard]] ListKey GetKey() const noexcept { return key_; }
    [[nodiscard]] bool IsEmpty() const noexcept { return general_ + sharing_ == 0; }

    void Admit(Member& member, const EventTest& test, EventChannel& events) {
        member.shares_ = general_ == MaxGeneral;
        if (!member.shares_) {
            member.listener_ = test.subscribe(events, test.topic, member);
        } else if (!listener_.IsActive()) {
            listener_ = test.subscribe(events, test.topic, *this);
        }
        member.audience_ = this;
        ++(member.shares_ ? sharing_ : general_);
    }

    /// Has the shared listener run this module's code.
    void TakeOver() noexcept {
        hear = [](EventSink& self, EntityId target, const void* event) {
            if (!target) {
                static_cast<EventAudience&>(self).TellAll(event);
            }
        };
    }

private:
    /// A filter may publish, or switch entities. So only the outermost walk unlinks those that it finds asleep.
    void TellAll(const void* event) {
        const bool outermost = !telling_;
        const Override telling(telling_, true);
        for (Ring* at = &linked_.Next(); at != &linked_;) {
            auto& member = static_cast<Member&>(*at);
            member.hear(member, {}, event);
            at = &at->Next();
            if (outermost && !member.awake_) {
                member.Unlink();
            }
        }
    }

    ListKey key_;
    Ring linked_;
    Subscription listener_;
    std::size_t general_ = 0;
    std::size_t sharing_ = 0;
    bool telling_ = false;
};

} // namespace troupe::detail

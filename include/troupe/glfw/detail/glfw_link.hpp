#pragma once

#include "../../core/detail/override.hpp"
#include "glfw_api.hpp"

#include <array>
#include <cstddef>
#include <tuple>

namespace troupe::detail {

/// How many different callbacks of one kind troupe can stand in front of, on one window.
inline constexpr std::size_t GlfwSlotCount = 16;

/// troupe's place in the chain of one kind of callback of one window.
///
/// GLFW does not say whether a callback that has replaced troupe's chains to it. So troupe goes in front of any that
/// it does not know, and steps back once an event shows that it does chain. troupe may thus be in the chain several
/// times, and others may restore any callback that they once saw. For that it has several functions, called slots, each
/// of which always passes events to the same callback. The first passes them to none.
template <class... Args>
class GlfwLink {
public:
    using Callback = void (*)(GLFWwindow*, Args...);
    using Setter = Callback (*)(GLFWwindow*, Callback);
    using Slots = std::array<Callback, GlfwSlotCount>;

    GlfwLink(Setter set, const Slots& ours) noexcept : set_(set), slots_(ours) {}

    /// Goes in front. With no slot to spare, it takes the one that has had its callback longest.
    void Install(GLFWwindow* window) noexcept {
        chaining_ = nullptr;
        if (const Callback front = Front(window); !IsOurs(front)) {
            std::size_t slot = Find(next_, front);
            if (slot == GlfwSlotCount) {
                slot = 1 + taken_++ % (GlfwSlotCount - 1);
                next_[slot] = front;
            }
            set_(window, slots_[slot]);
        }
    }

    /// Behind another's callback there is no way out of the chain, so the link stays, and only passes events on.
    void Uninstall(GLFWwindow* window) noexcept {
        if (const std::size_t slot = Find(slots_, Front(window)); slot != GlfwSlotCount) {
            set_(window, next_[slot]);
        }
    }

    /// Whether the callback in front may be keeping events from troupe.
    [[nodiscard]] bool IsInDoubt(GLFWwindow* window) const noexcept {
        const Callback front = Front(window);
        return !IsOurs(front) && (front == nullptr || front != chaining_);
    }

    /// Takes the callback in front to be one that chains.
    void Trust(GLFWwindow* window) noexcept { chaining_ = Front(window); }

    /// Goes in front or steps back, as need be, and returns whether it went in front. It takes no slot that is in use,
    /// so two that both want to be in front soon stop.
    bool Repair(GLFWwindow* window) noexcept {
        const Callback front = Front(window);
        if (IsInDoubt(window)) {
            const bool hasSlot = taken_ < GlfwSlotCount - 1 || Find(next_, front) != GlfwSlotCount;
            return hasSlot && (Install(window), true);
        }
        if (const std::size_t slot = Find(slots_, front); slot != GlfwSlotCount && chaining_ != nullptr) {
            chaining_ == next_[slot] ? void(set_(window, chaining_)) : void(chaining_ = nullptr);
        }
        return false;
    }

    /// Calls `hear`, unless the event has come round again, and passes it on. A callback may also raise another event,
    /// which is new.
    template <class Hear>
    void Receive(std::size_t slot, GLFWwindow* window, const Hear& hear, Args... args) {
        const bool isNew = passing_.visited == 0 || passing_.event != std::tuple(args...);
        const unsigned bit = 1U << slot;
        if (isNew) {
            hear();
        } else if ((passing_.visited & bit) != 0) {
            return; // the chain is a ring
        } else {
            chaining_ = next_[passing_.first];
        }
        const Override passing(passing_, isNew ? Passing{{args...}, slot, bit}
                                               : Passing{passing_.event, passing_.first, passing_.visited | bit});
        if (next_[slot] != nullptr) {
            next_[slot](window, args...);
        }
    }

private:
    /// The event that is on its way down the chain.
    struct Passing {
        std::tuple<Args...> event;
        std::size_t first = 0; ///< The slot that heard it.
        unsigned visited = 0;  ///< A bit for each slot that it has been through.
    };

    /// `GlfwSlotCount` if it is not there.
    static std::size_t Find(const Slots& among, Callback wanted) noexcept {
        std::size_t slot = 0;
        while (slot < GlfwSlotCount && among[slot] != wanted) {
            ++slot;
        }
        return slot;
    }

    [[nodiscard]] bool IsOurs(Callback callback) const noexcept { return Find(slots_, callback) != GlfwSlotCount; }

    [[nodiscard]] Callback Front(GLFWwindow* window) const noexcept {
        const Callback front = set_(window, nullptr); // GLFW has no getter
        set_(window, front);
        return front;
    }

    Setter set_;
    Slots slots_;
    Slots next_{};
    std::size_t taken_ = 0;
    Callback chaining_ = nullptr; ///< Another's callback that is known to pass events to troupe.
    Passing passing_;
};

} // namespace troupe::detail

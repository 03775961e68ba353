#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/loan.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "lifeline.hpp"

#include <coroutine>
#include <exception>
#include <type_traits>

namespace troupe::detail {

class CoroutineTask;

/// The untyped part of a coroutine's promise.
struct Frame : Pinned {
    Frame() = default;
    ~Frame();

    /// The compiler passes the coroutine's arguments, after the object if it is a member.
    template <class First, class... Rest>
    explicit Frame([[maybe_unused]] First& first, Rest&... /*rest*/) {
        if constexpr (std::is_convertible_v<First*, const ScriptableEntity*>) {
            Watch<>(first);
        }
    }

    [[nodiscard]] std::suspend_always initial_suspend() const noexcept { return {}; }
    [[nodiscard]] std::suspend_always final_suspend() const noexcept { return {}; }
    void unhandled_exception() noexcept;

    void Rethrow() const;

    /// Once this is true, `script` may point at freed memory, or at another script.
    [[nodiscard]] bool HasLostScript() const noexcept;

    std::coroutine_handle<> handle;
    CoroutineTask* task = nullptr;
    Frame* caller = nullptr;
    const ScriptableEntity* script = nullptr; ///< Whose member it is, or its first argument.
    Lifeline scriptWatch;
    std::exception_ptr exception;
    const Loan* loans = nullptr; ///< Null, or a list that ends with one that has no address.

private:
    /// From the call on, since the script may end before the coroutine begins. It is a template so that the listener
    /// belongs to the coroutine's module.
    template <class = void>
    void Watch(const ScriptableEntity& watched) {
        if (EventChannel* const events = BelongTo(watched)) {
            const auto listener = [this](const Scene::LifecycleEvent& event) {
                if (event.script == script) {
                    scriptWatch.Cut();
                }
            };
            scriptWatch.Subscribe<Scene::LifecycleEvent>(*events, watched.GetEntity().GetId(), listener);
        }
    }

    /// Returns the channel that will tell of the script's end, or null if it has ended.
    EventChannel* BelongTo(const ScriptableEntity& watched);
};

/// Owns a coroutine's memory.
class OwnedFrame {
public:
    explicit OwnedFrame(Frame* frame) noexcept : frame_(frame) {}
    OwnedFrame(OwnedFrame&& other) noexcept : frame_(other.Take()) {}
    OwnedFrame& operator=(OwnedFrame other) noexcept;
    ~OwnedFrame();

    [[nodiscard]] Frame* Take() noexcept;

    /// Misuse if the frame has been taken.
    [[nodiscard]] Frame& Require(const char* operation) const;

private:
    Frame* frame_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "coroutine_frame.ipp"
#endif

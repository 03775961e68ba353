#pragma once

#include "../../core/config.hpp"
#include "../../scene.hpp"
#include "machine_chunk.hpp"

#include <cstddef>
#include <memory>
#include <utility>

// Machines that are in one state are run together: an action or a condition costs one indirect call for a batch, into
// a loop with the game's function inlined.
namespace troupe::detail {

struct MachineBatch {
    /// The seats whose entities pass.
    template <class Test>
    [[nodiscard]] TROUPE_DETAIL_INLINE SeatSet Sift(const Test& test) const {
        SeatSet passed = 0;
        ForEachSeat(seats, live, [&passed, &test, ids = chunk.ids](std::size_t seat) {
            passed |= SeatSet{static_cast<bool>(test(ids[seat]))} << seat;
        });
        return passed;
    }

    Scene& scene;
    MachineChunk& chunk;
    SeatSet seats;
    const SeatSet& live;
    Timestep dt;
    // Only for a condition:
    double now = 0;
    std::size_t depth = 0; ///< Of the innermost state.
};

/// An immutable callable that copies share.
template <class Signature>
class SharedFunction;

template <class R, class... Args>
class SharedFunction<R(Args...)> {
public:
    SharedFunction() = default;

    template <class F>
    static SharedFunction Of(F function) {
        SharedFunction made;
        made.object_ = std::make_shared<const F>(std::move(function));
        made.call_ = [](const void* object, Args... args) -> R {
            return static_cast<R>((*static_cast<const F*>(object))(std::forward<Args>(args)...));
        };
        return made;
    }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    R operator()(Args... args) const { return call_(object_.get(), std::forward<Args>(args)...); }

private:
    std::shared_ptr<const void> object_;
    R (*call_)(const void*, Args...) = nullptr;
};

using BatchAction = SharedFunction<void(const MachineBatch&)>;

/// Gives the seats for which a condition holds. Those outside the batch do not matter.
using BatchTest = SharedFunction<SeatSet(const MachineBatch&)>;

} // namespace troupe::detail

#pragma once

#include "../../core/config.hpp"
#include "input_change.hpp"
#include "input_snapshot.hpp"
#include "plain_vector.hpp"

#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// When each edge last happened, and running totals of the rest: enough to tell what is new since any moment.
struct InputHistory {
    struct Moment {
        std::uint64_t run = 0; ///< Each replay begins a new one.
        std::uint64_t polls = 0;
        std::uint64_t changes = 0;
        std::uint64_t flips = 0;
        std::uint64_t textBytes = 0;
        double mouseX = 0;
        double mouseY = 0;
        double scrollX = 0;
        double scrollY = 0;
    };

    const InputHistory* origin = this; ///< A copy has that of its original. It is only ever compared.
    Moment now;
    Moment frameStart;
    std::uint64_t pressedAt[ButtonCodeCount] = {};
    std::uint64_t releasedAt[ButtonCodeCount] = {};
};

/// The changes that lead from one standing of things to another.
PlainVector<InputChange> Differences(const InputLevels& from, const InputLevels& to);

/// Turns changes into the snapshot that queries read.
class InputFrame {
public:
    void Begin() noexcept;

    /// As `Begin`, and no scene will hear of what came before.
    void BeginAfresh() noexcept;

    /// Releases everything and centres every axis.
    void LetGo();

    /// Ignores a change that makes no difference, or whose value is not finite.
    void Apply(const InputChange& change);

    InputSnapshot snapshot;
    InputLevels before; ///< As this frame began.
    InputHistory history;
    PlainVector<InputChange> changes; ///< This frame's.

private:
    using Kind = InputChange::Kind;

    bool Take(const InputChange& change);

    bool SetButton(ButtonCode code, bool down) noexcept;

    bool Move(InputVector to) noexcept;

    bool Place(InputVector at) noexcept;

    bool SetAxis(std::uint32_t axis, float value) noexcept;

    bool Type(std::string_view character) noexcept;

    /// Refuses an amount that would make the frame's sum infinite.
    static bool Accumulate(InputVector& frame, double& totalX, double& totalY, InputVector amount) noexcept;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "input_frame.ipp"
#endif

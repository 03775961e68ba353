#pragma once

#include "../../core/detail/buffer.hpp"
#include "../input_binding.hpp"
#include "button_lookup.hpp"
#include "input_snapshot.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Works an action out from a snapshot. It keeps nothing between frames, so it is right in a fixed tick, in a replay,
/// and straight after rebinding.
struct ActionState {
    [[nodiscard]] bool IsHeld(const ButtonSet& held) const noexcept {
        for (const InputBinding& binding : bindings) {
            bool any = false;
            bool all = true;
            for (const InputButton button : binding.buttons) {
                any = any || static_cast<bool>(button);
                all = all && (!button || held.Has(CodeOf(button, pad)));
            }
            if (any && all) {
                return true;
            }
        }
        return false;
    }

    /// Whether the action became held, or ceased to be, at any of the presses and releases in the snapshot's edges.
    /// It undoes them one by one, since a chord depends on their order.
    [[nodiscard]] bool Became(bool wanted, const InputSnapshot& snapshot) const noexcept {
        const std::uint64_t flips = Lesser<std::uint64_t>(snapshot.edges.flips, FlipLog::Capacity);
        ButtonSet held = snapshot.held;
        bool after = flips != 0 && IsHeld(held);
        for (std::uint64_t age = 0; age < flips; ++age) {
            const ButtonCode code = snapshot.log.Back(age);
            held.Set(code, !held.Has(code));
            const bool before = IsHeld(held);
            if (after == wanted && before != wanted) {
                return true;
            }
            after = before;
        }
        return false;
    }

    /// The strongest push each way, with opposite ones cancelling.
    [[nodiscard]] InputVector Push(const InputSnapshot& snapshot) const noexcept {
        float strongest[4] = {};
        for (const InputBinding& binding : bindings) {
            float strength = 2; // above any button's, and so a mark of having none
            for (const InputButton button : binding.buttons) {
                strength = button ? Lesser(strength, Strength(CodeOf(button, pad), snapshot)) : strength;
            }
            float& way = strongest[static_cast<std::size_t>(binding.direction) % 4];
            way = strength <= 1 ? Greater(way, strength) : way;
        }
        return {strongest[0] - strongest[1], strongest[2] - strongest[3]};
    }

    /// From 0 to 1: how far a stick or trigger is pushed, or whether a button is held.
    static float Strength(ButtonCode code, const InputSnapshot& snapshot) noexcept {
        if (code < FirstPadCode || PadButtonOf(code) < RealPadButtonCount) {
            return snapshot.held.Has(code) ? 1.0F : 0.0F;
        }
        const HalfAxis half = HalfAxisOf(PadButtonOf(code));
        return Greater(0.0F,
                       snapshot.axes[static_cast<std::uint32_t>(PadOf(code)) * PadAxisCount + half.axis] * half.sign);
    }

    struct Bindings {
        [[nodiscard]] const InputBinding* begin() const noexcept { return first; }
        [[nodiscard]] const InputBinding* end() const noexcept { return first + count; }

        const InputBinding* first;
        std::size_t count;
    };

    Bindings bindings;
    int pad;
};

} // namespace troupe::detail

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/fwd.hpp"
#include "input_frame.hpp"
#include "input_snapshot.hpp"

#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// Saves up input edges for a scene's next fixed tick, so that each is seen by exactly one.
class TickInput {
public:
    /// A scene that has not looked for more polls than this was set aside, as under a menu. What was pressed
    /// meanwhile was not meant for it.
    static constexpr std::uint64_t MaxPollsBehind = 64;

    /// Takes in what is new since the last call.
    void Collect() noexcept;

    void Drop() noexcept;

    [[nodiscard]] const InputEdges& Saved() const noexcept { return saved_; }

    /// Takes these edges in place of its own, and will add to them only from the frame at which it next looks.
    void Load(const InputEdges& edges) noexcept {
        saved_ = edges;
        source_ = nullptr;
        restored_ = true;
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(saved_, source_, seen_);
        restored_ = tape.Pass(restored_) || tape.IsRestoring();
    }

    /// Shows the saved edges to `Input` for its lifetime, and uses them up.
    class Tick : Pinned {
    public:
        explicit Tick(TickInput& input) noexcept;

    private:
        InputSnapshot snapshot_;
        Override<const InputSnapshot*> current_;
    };

private:
    void Merge(const InputHistory& history, std::string_view text) noexcept;

    InputEdges saved_;
    const InputHistory* source_ = nullptr; ///< The origin of the history that it last saw.
    InputHistory::Moment seen_;
    bool restored_ = false; ///< Since it last looked.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "tick_input.ipp"
#endif

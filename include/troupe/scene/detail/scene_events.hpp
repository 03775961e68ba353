#pragma once

#include "../../core/entity_id.hpp"
#include "../../core/fwd.hpp"
#include "../phase.hpp"

#include <cstddef>
#include <string_view>

// Public as members of Scene, where they cannot clash with a game's own names.
namespace troupe::detail {

struct LifecycleEvent {
    enum class Kind { Enabled, Disabled, ScriptEnded };

    Kind kind = Kind::Enabled;
    const ScriptableEntity* script = nullptr; ///< The one whose run has ended.
};

struct SwitchedEvent {
    EntityId entity;
    bool enabled = false;
};

struct StoppingEvent {};

struct ClearedEvent {};

struct RestoredEvent {
    bool fromFile = false;
};

struct ProfileMark {
    std::string_view name; ///< Of the script type or the system. Good only during the call.
    Phase phase = Phase::Update;
    std::size_t scripts = 0; ///< How many the type has. Zero for a system.
    bool isEnd = false;
};

} // namespace troupe::detail

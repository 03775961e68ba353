#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/timestep.hpp"
#include "scene_events.hpp"
#include "script_type.hpp"
#include "system_list.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace troupe::detail {

/// The game's profiler, and the marking of each turn for it.
///
/// A turn is marked through a pointer that only `Set` fills in, so that a game with no profiler compiles none of that.
/// Invariant: the pointers are followed only while there is a profiler, so they never outlast the module that set it.
class Profiler : Pinned {
public:
    [[nodiscard]] bool IsSet() const noexcept { return static_cast<bool>(report_); }

    /// Where the profiler's code is.
    [[nodiscard]] const void* Module() const noexcept { return module_; }

    void Set(Function<void(const ProfileMark&)>&& report, const void* module) noexcept {
        report_ = static_cast<Function<void(const ProfileMark&)>&&>(report);
        module_ = module;
        runSystem_ = &Profiler::MarkSystem;
        runScripts_ = &Profiler::MarkScripts;
    }

    void Remove() noexcept { report_ = {}; }

    /// These give a turn between two marks. There must be a profiler.
    void Run(SystemList::System& system, Scene& scene, Timestep dt) { (this->*runSystem_)(system, scene, dt); }
    void Run(ScriptType& type, World& world, Phase phase, Timestep dt) { (this->*runScripts_)(type, world, phase, dt); }

private:
    /// Marks the end even if the turn throws.
    class Turn : Pinned {
    public:
        Turn(Profiler& profiler, const ProfileMark& mark) : report_(profiler.report_), mark_(mark) { report_(mark_); }

        ~Turn() {
            mark_.isEnd = true;
            report_ ? report_(mark_) : void(); // the turn may have removed it
        }

    private:
        Function<void(const ProfileMark&)>& report_;
        ProfileMark mark_;
    };

    TROUPE_DETAIL_COLD void MarkSystem(SystemList::System& system, Scene& scene, Timestep dt) {
        const std::string name = !system.name.Empty()
                                     ? std::string(system.name.begin(), system.name.Size())
                                     : Join({"system ", std::to_string(static_cast<std::uint64_t>(system.id))});
        const Turn turn(*this, {name, system.phase});
        system.run(scene, dt);
    }

    TROUPE_DETAIL_COLD void MarkScripts(ScriptType& type, World& world, Phase phase, Timestep dt) {
        const auto number = static_cast<std::size_t>(phase);
        const std::string name = DisplayName(*type.pool.Type().info);
        const Turn turn(*this, {name, phase, type.pool.Count()});
        type.hooks->update[number](world, type, type.loops[number], dt);
    }

    Function<void(const ProfileMark&)> report_;
    const void* module_ = nullptr;
    void (Profiler::*runSystem_)(SystemList::System&, Scene&, Timestep) = nullptr;
    void (Profiler::*runScripts_)(ScriptType&, World&, Phase, Timestep) = nullptr;
};

} // namespace troupe::detail

#pragma once

#include "../core/detail/buffer.hpp"
#include "../core/detail/containers.hpp"
#include "../core/detail/function.hpp"
#include "../core/fwd.hpp"
#include "../core/timestep.hpp"
#include "phase.hpp"

#include <cstddef>
#include <cstdint>
#include <list>
#include <utility>

namespace troupe {

/// Names a system within its scene. `SystemId{}` is null.
enum class SystemId : std::uint64_t {};

namespace detail {

/// A scene's systems, in running order. The list may change while it is being walked.
class SystemList {
public:
    struct System {
        Function<void(Scene&, Timestep)> run;
        SystemId id;
        Phase phase;
        int order;
        bool removed;
        const void* module; ///< Where its code is.
        Buffer<char> name;
    };

    using List = std::list<System, HeapAllocator<System>>;
    using Iterator = List::iterator;

    explicit SystemList(const Heap& heap) : heap_(heap), systems_(heap), swept_(heap) {}

    SystemId Add(Phase phase, Function<void(Scene&, Timestep)> run, int order, const void* module) {
        auto place = systems_.begin();
        while (place != systems_.end() && place->order <= order) {
            ++place;
        }
        latest_ = SystemId{static_cast<std::uint64_t>(latest_) + 1};
        return systems_
            .insert(place, System{std::move(run), latest_, phase, order, false, module, Buffer<char>(heap_)})
            ->id;
    }

    /// Null if there is none.
    [[nodiscard]] System* Find(SystemId id) noexcept {
        for (System& system : systems_) {
            if (system.id == id && !system.removed) {
                return &system;
            }
        }
        return nullptr;
    }

    /// It stays in memory until `Sweep`, since it may be running.
    bool Remove(SystemId id) noexcept {
        System* const system = Find(id);
        return system != nullptr && (anyRemoved_ = system->removed = true);
    }

    void RemoveAll() noexcept {
        for (System& system : systems_) {
            anyRemoved_ = system.removed = true;
        }
    }

    void Sweep() noexcept {
        if (std::exchange(anyRemoved_, false)) {
            // Set aside first, since a capture's destructor may add or remove systems.
            for (auto at = systems_.begin(); at != systems_.end();) {
                const auto system = at++;
                if (system->removed) {
                    swept_.splice(swept_.end(), systems_, system);
                }
            }
            while (!swept_.empty()) {
                const System last = std::move(swept_.front());
                swept_.pop_front();
            }
        }
    }

    [[nodiscard]] SystemId Latest() const noexcept { return latest_; }
    [[nodiscard]] Iterator begin() noexcept { return systems_.begin(); }
    [[nodiscard]] Iterator end() noexcept { return systems_.end(); }

private:
    const Heap& heap_;
    List systems_;
    List swept_;
    SystemId latest_{};
    bool anyRemoved_ = false;
};

} // namespace detail
} // namespace troupe

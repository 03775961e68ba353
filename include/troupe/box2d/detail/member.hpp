#pragma once

#include "../../scene.hpp"
#include "body.hpp"
#include "transforms.hpp"
#include "type_lists.hpp"
#include "watch.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::box2d_detail {

/// What is wrong with which part of an entity. Both texts are literals.
struct Fault {
    explicit operator bool() const noexcept { return !cause.empty(); }

    std::string_view part;
    std::string_view cause;
};

/// What physics keeps for an enabled entity that has one of its components.
struct Member {
    EntityId id;
    WatchPlace rigidPlace = 0;
    WatchPlace transformPlace = 0;
    PhysicsPose seen;         ///< Where its transforms last put its body.
    std::size_t nesting = 0;  ///< If its body is under another that the step may move, how many ancestors it has.
    bool hasMoved = false;    ///< The step has moved it, and its transform has yet to be written.
    bool started = false;     ///< It was there as a tick began, so its scripts have started.
    bool interrupted = false; ///< It has been switched off since its shapes were made.
    std::optional<Body> body; ///< Empty if it is part of an ancestor's, or is out of the simulation.
    Part part;
    Fault fault;          ///< What keeps it out of the simulation.
    std::string reported; ///< The cause that was last reported, until it is mended.
    std::array<WatchPlace, SettingTypes::Count> places{};
};

/// The members, in the order of their entities' indexes, which does not depend on how pools are arranged.
class Members {
public:
    /// The one at that index, which may be of an entity that has died.
    [[nodiscard]] Member* At(EntityId id) noexcept {
        const auto found = all_.find(id.GetIndex());
        return found != all_.end() ? &found->second : nullptr;
    }

    [[nodiscard]] Member* Find(EntityId id) noexcept {
        Member* const member = At(id);
        return member != nullptr && member->id == id ? member : nullptr;
    }

    /// The index must be free.
    Member& Add(EntityId id) {
        Member& member = all_.try_emplace(all_.end(), id.GetIndex())->second;
        member.id = member.part.id = id;
        return member;
    }

    void Remove(const Member& member) { all_.erase(member.id.GetIndex()); }
    void Clear() noexcept { all_.clear(); }

    template <class Visit>
    void Each(const Visit& visit) {
        for (auto& [index, member] : all_) {
            visit(member);
        }
    }

private:
    std::map<std::uint32_t, Member> all_;
};

} // namespace troupe::box2d_detail

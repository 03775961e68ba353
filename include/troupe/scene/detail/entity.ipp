#pragma once

#include "../entity.hpp"

#include "../../core/detail/finally.hpp"
#include "../../core/detail/report.hpp"
#include "scene_parts.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE const std::string& Entity::GetName() const {
    return Living("GetName").names.Get(id_.GetIndex());
}

TROUPE_DETAIL_ONCE void Entity::SetName(std::string_view name) const {
    State("SetName").RequireChangeable("SetName", id_);
    state_->SetName(id_, name);
    if (!state_->GetWorld().gate.IsHeld()) {
        state_->names.Sweep();
    }
}

TROUPE_DETAIL_ONCE void Entity::DestroyLater() const {
    if (!IsAlive()) {
        return;
    }
    if (const detail::Gate& gate = state_->GetWorld().gate; gate.recorder != nullptr) {
        gate.RequireRecorder("DestroyLater").Push<Registry>([self = *this](Registry&) { self.DestroyLater(); });
    } else {
        state_->RequireChangeable("DestroyLater", id_);
        state_->parts->condemned.Push(id_);
    }
}

TROUPE_DETAIL_ONCE void Entity::SetParent(Entity parent) const {
    if (parent.state_ != nullptr && parent.state_ != &Living("SetParent")) {
        state_->GetWorld().checks.Report("SetParent", nullptr, id_, "cannot have a parent in another scene.");
    }
    State("SetParent").SetParent(id_, parent.id_);
}

TROUPE_DETAIL_ONCE Entity Entity::GetParent() const {
    return At(Living("GetParent").hierarchy.Parent(id_.GetIndex()));
}

TROUPE_DETAIL_ONCE std::vector<Entity> Entity::GetChildren() const {
    const detail::Hierarchy& hierarchy = Living("GetChildren").hierarchy;
    std::vector<Entity> children(hierarchy.ChildCount(id_.GetIndex())); // `push_back` is slow to compile
    std::uint32_t child = hierarchy.FirstChild(id_.GetIndex());
    for (std::size_t i = 0; child != detail::Absent; child = hierarchy.NextSibling(child)) {
        children[i++] = At(child);
    }
    return children;
}

TROUPE_DETAIL_ONCE std::size_t Entity::GetChildCount() const {
    return Living("GetChildCount").hierarchy.ChildCount(id_.GetIndex());
}

TROUPE_DETAIL_ONCE std::size_t Entity::GetSiblingIndex() const {
    return Living("GetSiblingIndex").hierarchy.SiblingIndex(id_.GetIndex());
}

TROUPE_DETAIL_ONCE void Entity::SetSiblingIndex(std::size_t index) const {
    State("SetSiblingIndex").RequireChangeable("SetSiblingIndex", id_);
    state_->hierarchy.SetSiblingIndex(id_.GetIndex(), index);
}

TROUPE_DETAIL_ONCE void Entity::EachBelow(const char* operation, bool deep, void (*call)(const void*, Entity),
                                          const void* visit) const {
    const Entity self = *this; // the body may assign to this handle
    const detail::Hierarchy& hierarchy = Living(operation).hierarchy;
    detail::World& world = state_->GetWorld();
    const std::uint32_t root = id_.GetIndex();
    const auto walk = [&](const auto& take) {
        const auto enter = [&](std::uint32_t index) {
            if (index != root) {
                take(index);
            }
            return deep || index == root;
        };
        hierarchy.Walk(root, enter, [](std::uint32_t) {});
    };
    if (world.gate.frozen != nullptr) { // nothing can change, and other threads may be here too
        return walk([&](std::uint32_t index) { call(visit, self.At(index)); });
    }
    const detail::Hold hold(world.gate);
    detail::Buffer<std::uint32_t>& listed = state_->parts->relatives;
    const std::size_t first = listed.Size();
    const detail::Finally unlist([&] { listed.Truncate(first); });
    walk([&](std::uint32_t index) { listed.Push(index); });
    const std::uint64_t moves = hierarchy.Moves();
    for (std::size_t i = first, end = listed.Size(); i < end; ++i) {
        const std::uint32_t index = listed[i];
        if (world.entities.IsAlive(index) &&
            (deep ? hierarchy.Moves() == moves || hierarchy.IsWithin(index, root, world.work.steps)
                  : hierarchy.Parent(index) == root)) {
            call(visit, self.At(index));
        }
    }
}

TROUPE_DETAIL_ONCE void Entity::SetEnabled(bool enabled) const {
    State("SetEnabled").SetEnabled(id_, enabled);
}

TROUPE_DETAIL_ONCE bool Entity::IsEnabledSelf() const noexcept {
    return IsAlive() && !state_->hierarchy.IsSwitchedOff(id_.GetIndex());
}

TROUPE_DETAIL_ONCE Entity Entity::At(std::uint32_t index) const noexcept {
    return index != detail::Absent ? Entity(state_, state_->GetWorld().entities.IdAt(index)) : Entity();
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void Entity::ReportNull(const char* operation, const detail::TypeInfo* type) {
    detail::Misuse({detail::Spell(operation, type), ": the entity is null. Test IsAlive first if it may be."});
}

TROUPE_DETAIL_ONCE detail::SceneState& Entity::Living(const char* operation) const {
    State(operation).GetWorld().checks.RequireAlive(operation, nullptr, id_);
    return *state_;
}

} // namespace troupe

#pragma once

#include "../entity.hpp"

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
    if (IsAlive()) {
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
    const std::uint32_t first = hierarchy.FirstChild(id_.GetIndex());
    std::size_t count = 0;
    for (std::uint32_t child = first; child != detail::Absent; child = hierarchy.NextSibling(child)) {
        ++count;
    }
    std::vector<Entity> children(count); // counted first, since `push_back` is slow to compile
    count = 0;
    for (std::uint32_t child = first; child != detail::Absent; child = hierarchy.NextSibling(child)) {
        children[count++] = At(child);
    }
    return children;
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

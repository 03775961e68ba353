#pragma once

#include "../../core/detail/exchange.hpp"
#include "../../core/entity_id.hpp"
#include "../data_value.hpp"
#include "blueprint.hpp"
#include "part.hpp"
#include "prefab_share.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

// Components that remember what an entity's file said, so that saving it again loses nothing.
namespace troupe::detail {

/// Parts that this build does not know, or knows only some fields of, as they were loaded.
struct KeptParts {
    std::vector<Part> parts;
};

/// On the root of a prefab's instance. After `SavePrefab`, that may itself be a member of another instance.
/// It belongs to one scene, and so do its copies.
class PrefabLink {
public:
    /// `members` has one id for each of the prefab's records. If it is empty, they are all null.
    PrefabLink(Scene& scene, const std::shared_ptr<const Blueprint>& prefab, std::span<const EntityId> members = {})
        : PrefabLink(PrefabShare::Join(scene, prefab)) {
        SetMembers(members);
    }

    PrefabLink(const PrefabLink& other) : PrefabLink(other.share_->Join()) {
        SetMembers(other.Members());
        if (other.orphans_ != nullptr) {
            SetOrphans(*other.orphans_);
        }
    }

    /// Leaves `other` fit only to be destroyed.
    PrefabLink(PrefabLink&& other) noexcept
        : share_(Exchange(other.share_, nullptr)), list_(Exchange(other.list_, nullptr)), only_(other.only_),
          orphans_(std::move(other.orphans_)) {}

    PrefabLink& operator=(const PrefabLink&) = delete;

    ~PrefabLink() {
        if (list_ != nullptr) {
            share_->GiveBack(list_);
        }
        if (share_ != nullptr) {
            share_->Leave();
        }
    }

    [[nodiscard]] const std::shared_ptr<const Blueprint>& GetPrefab() const noexcept { return share_->GetPrefab(); }

    /// @{
    /// The entity for each of the prefab's records.
    [[nodiscard]] std::span<EntityId> Members() noexcept { return {list_ != nullptr ? list_ : &only_, share_->Size()}; }
    [[nodiscard]] std::span<const EntityId> Members() const noexcept {
        return {list_ != nullptr ? list_ : &only_, share_->Size()};
    }
    /// @}

    /// See `Blueprint::Instance::orphans`.
    [[nodiscard]] DataValue::Object GetOrphans() const { return orphans_ != nullptr ? *orphans_ : DataValue::Object(); }

    void SetOrphans(DataValue::Object orphans) {
        orphans_ = orphans.empty() ? nullptr : std::make_unique<DataValue::Object>(std::move(orphans));
    }

private:
    /// The others begin with this one, so that the share is left again if they throw.
    explicit PrefabLink(PrefabShare& joined) noexcept : share_(&joined) {}

    void SetMembers(std::span<const EntityId> members) {
        if (share_->Size() == 1) {
            only_ = members.empty() ? EntityId() : members.front();
            return;
        }
        list_ = share_->TakeList();
        for (std::size_t i = 0; i < share_->Size(); ++i) {
            list_[i] = members.empty() ? EntityId() : members[i];
        }
    }

    PrefabShare* share_;
    EntityId* list_ = nullptr; ///< The members, or null if the prefab has only one.
    EntityId only_;
    std::unique_ptr<DataValue::Object> orphans_; ///< Null if there are none.
};

} // namespace troupe::detail

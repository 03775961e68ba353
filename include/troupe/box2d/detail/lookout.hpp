#pragma once

#include "../../scene.hpp"
#include "../components.hpp"
#include "faults.hpp"
#include "member.hpp"
#include "transforms.hpp"
#include "type_lists.hpp"
#include "watch.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Finds the members whose components or transforms the game has changed since they were taken in.
class Lookout {
public:
    Lookout(Scene& scene, const Transforms& transforms) noexcept : scene_(scene), transforms_(transforms) {}

    /// Notes a member's components as they now are. Its `RigidBody` is yet to be given to `EachDriven`.
    void Note(Member& member, Members& members) {
        const Entity entity = scene_.GetEntity(member.id);
        SettingTypes::Each([&]<class T>(std::size_t kind) {
            Watch<T>& watch = std::get<Watch<T>>(settings_);
            const T* const component = entity.TryGetComponent<T>();
            if (component != nullptr) {
                watch.Set(member.places[kind], member.id, *component);
            } else {
                watch.Drop(member.places[kind]);
            }
        });
        const bool isRigid = entity.HasComponent<RigidBody>();
        if (isRigid) {
            rigids_.Set(member.rigidPlace, member.id, {&member, true, {}});
        } else {
            rigids_.Drop(member.rigidPlace);
        }
        isDriven_ = isDriven_ || isRigid;
        placings_.Set(member.transformPlace, member.id, PlacingOf(entity));
        Entity above = transforms_.ParentOf(entity);
        for (std::size_t depth = 0; above && depth <= Transforms::Deepest; above = above.GetParent(), ++depth) {
            if (members.Find(above) == nullptr) {
                placings_.Set(ancestors_[above], above, PlacingOf(above));
            }
        }
    }

    void Forget(Member& member) {
        SettingTypes::Each([&]<class T>(std::size_t kind) { std::get<Watch<T>>(settings_).Drop(member.places[kind]); });
        rigids_.Drop(member.rigidPlace);
        placings_.Drop(member.transformPlace);
    }

    /// Stops watching an entity as an ancestor. Noting a descendant begins that again, if it is still wanted.
    void ForgetAncestor(EntityId id) {
        if (const auto found = ancestors_.find(id); found != ancestors_.end()) {
            placings_.Drop(found->second);
            ancestors_.erase(found);
        }
    }

    /// For when the members have all been destroyed.
    void Clear() {
        std::apply([](auto&... each) { (each.Clear(), ...); }, settings_);
        rigids_.Clear();
        placings_.Clear();
        ancestors_.clear();
    }

    /// Adds to `changed` each entity that must be taken in again, and each ancestor that has moved.
    void Scan(std::vector<EntityId>& changed) {
        const Registry& registry = scene_.GetRegistry();
        SettingTypes::Each([&]<class T>(std::size_t /*kind*/) {
            for (const auto& entry : std::get<Watch<T>>(settings_)) {
                if (const T* const now = registry.TryGet<T>(entry.id); now == nullptr || !IsSame(*now, entry.value)) {
                    changed.push_back(entry.id);
                }
            }
        });
        for (auto& [id, place, rigid] : rigids_) {
            const RigidBody* const now = registry.TryGet<RigidBody>(id);
            if (now != nullptr && IsSame(*now, rigid.seen)) {
                continue;
            }
            isDriven_ = rigid.isDriven = true;
            const std::optional<Body>& body = rigid.member->body;
            if (now == nullptr || !body || now->type != body->type || now->fixedRotation != body->fixedRotation ||
                !FaultOf(*now).empty()) {
                changed.push_back(id);
            }
        }
        transforms_.Compare(scene_, placings_.Entries(), changed);
    }

    /// After `Scan`, calls `drive(member, rigidBody)` for each `RigidBody` that has been written, and then notes it.
    template <class Drive>
    void EachDriven(const Drive& drive) {
        if (!std::exchange(isDriven_, false)) {
            return;
        }
        for (auto& [id, place, rigid] : rigids_) {
            if (std::exchange(rigid.isDriven, false)) {
                auto& now = scene_.GetRegistry().Get<RigidBody>(id);
                drive(*rigid.member, now);
                CopyExactly(rigid.seen, now);
            }
        }
    }

    /// Writes a member's velocity, which is then no change.
    void WriteVelocity(const Member& member, const Motion& motion) {
        for (RigidBody* const rigid :
             {&scene_.GetRegistry().Get<RigidBody>(member.id), &rigids_.At(member.rigidPlace).seen}) {
            rigid->velocity = motion.velocity;
            rigid->angularVelocity = motion.angularVelocity;
        }
    }

    /// Writes a member's transform, which is then no change.
    void WritePose(Member& member, const PhysicsPose& pose) {
        member.seen = transforms_.Write(scene_.GetEntity(member.id), pose, placings_.At(member.transformPlace).pose);
    }

private:
    struct Rigid {
        Member* member;
        bool isDriven;
        RigidBody seen;
    };

    template <class... Ts>
    using Watches = std::tuple<Watch<Ts>...>;

    [[nodiscard]] Placing PlacingOf(Entity entity) const {
        const std::optional<PhysicsPose> own = transforms_.ReadOwn(entity);
        return {own.value_or(PhysicsPose()), own.has_value(), transforms_.ParentOf(entity)};
    }

    Scene& scene_;
    const Transforms& transforms_;
    SettingTypes::In<Watches> settings_;
    Watch<Rigid> rigids_;
    Watch<Placing> placings_;
    std::map<EntityId, WatchPlace> ancestors_; ///< Those that are not members.
    bool isDriven_ = false;                    ///< Whether any of `rigids_` is.
};

} // namespace troupe::box2d_detail

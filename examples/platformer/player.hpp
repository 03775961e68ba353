#pragma once

#include "game.hpp"
#include "props.hpp"

#include <troupe/box2d.hpp>

#include <algorithm>

namespace platformer {

class Player : public troupe::ScriptableEntity {
public:
    void OnStart() {
        if (const Transform* const at = TryGetComponent<Transform>()) {
            home_ = *at;
        }
    }

    void OnFixedUpdate(troupe::Timestep dt, const Transform& at, troupe::RigidBody& body,
                       const troupe::BoxCollider& box, Sprite& sprite) {
        const Status* const status = GetScene().GetRegistry().TryGetResource<Status>();
        if (status == nullptr) { // the scene has not been prepared
            return;
        }
        const troupe::ActionMap& actions = GetResource<troupe::ActionMap>();
        const troupe::Entity ground = FindGround(at, box);
        const float move = status->finished ? 0 : actions.GetValue("Move");
        sprite.facesLeft = move == 0 ? sprite.facesLeft : move < 0;

        const auto* const platform =
            ground.HasScript<Shuttle>() ? ground.TryGetComponent<troupe::RigidBody>() : nullptr;
        const float wanted = move * speed + (platform != nullptr ? platform->velocity.x : 0);
        const float grip = (ground ? 70.0F : 40.0F) * dt;
        body.velocity.x += std::clamp(wanted - body.velocity.x, -grip, grip);

        // A jump is granted a moment after running off a ledge, and remembered for a moment before landing.
        rising_ = rising_ && body.velocity.y > 0;
        footing_ = ground && body.velocity.y < jumpSpeed / 2 ? Grace : footing_ - dt;
        wish_ = actions.IsJustPressed("Jump") && !status->finished ? Grace : wish_ - dt;
        if (footing_ > 0 && wish_ > 0) {
            Launch(jumpSpeed);
            rising_ = true;
        } else if (rising_ && !actions.IsPressed("Jump")) {
            body.velocity.y /= 2;
            rising_ = false;
        }
        if (at.y < Abyss) {
            Die();
        }
    }

    void OnCollisionEnter(const troupe::CollisionEnter& hit) {
        auto& status = GetResource<Status>();
        const troupe::Entity other = hit.other;
        const bool fromAbove = hit.normal.y > 0.5F;
        if (status.finished) {
            return;
        }
        if (other.HasComponent<Coin>()) {
            ++status.coins;
            other.Destroy();
        } else if (other.HasComponent<Enemy>() && fromAbove) {
            Launch(0.8F * jumpSpeed);
        } else if (other.HasComponent<Enemy>() || other.HasComponent<Hazard>()) {
            Die();
        } else if (other.HasComponent<Spring>() && fromAbove) {
            Launch(other.GetComponent<Spring>().speed);
        } else if (other.HasComponent<Checkpoint, Transform, Sprite>()) {
            home_ = other.GetComponent<Transform>();
            other.GetComponent<Sprite>().colour = {0.3F, 0.85F, 0.45F};
        } else if (const Goal* const goal = other.TryGetComponent<Goal>()) {
            status.finished = true;
            if (!goal->next.empty()) {
                status.nextLevel = GetResource<DataFolder>().path / goal->next;
            }
        }
    }

    float speed = 7;
    float jumpSpeed = 13.5F;

private:
    static constexpr float Grace = 0.1F;
    static constexpr float Abyss = -6;

    /// What is under either foot, or null.
    [[nodiscard]] troupe::Entity FindGround(const Transform& at, const troupe::BoxCollider& box) const {
        for (const float x : {at.x - box.width / 2, at.x + box.width / 2}) {
            if (const auto hit = GetResource<troupe::Physics>().RayCast({x, at.y}, {x, at.y - box.height / 2 - 0.08F},
                                                                        {.mask = Terrain})) {
                return hit->entity;
            }
        }
        return {};
    }

    void Launch(float upwards) {
        if (auto* const body = TryGetComponent<troupe::RigidBody>()) {
            body->velocity.y = upwards;
        }
        footing_ = wish_ = 0;
        rising_ = false;
    }

    void Die() {
        ++GetResource<Status>().deaths;
        if (GetEntity().HasComponent<Transform, troupe::RigidBody>()) {
            GetComponent<Transform>() = {home_.x, home_.y};
            GetComponent<troupe::RigidBody>().velocity = {};
        }
    }

    Transform home_;
    float footing_ = 0;   ///< Seconds for which it may still jump.
    float wish_ = 0;      ///< Seconds for which it still wants to.
    bool rising_ = false; ///< In a jump that letting go would cut short.
};

} // namespace platformer

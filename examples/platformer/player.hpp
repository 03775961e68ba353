#pragma once

#include "game.hpp"
#include "props.hpp"

#include <troupe/physics.hpp>

#include <algorithm>
#include <optional>

namespace platformer {

class Player : public troupe::ScriptableEntity {
public:
    void OnStart() { home_ = InWorld(GetEntity()); }

    void OnFixedUpdate(troupe::Timestep dt, const Transform&, troupe::RigidBody& body, const troupe::BoxCollider& box,
                       Sprite& sprite) {
        const Status* const status = GetScene().GetRegistry().TryGetResource<Status>();
        if (status == nullptr) { // the scene has not been prepared
            return;
        }
        const Transform at = InWorld(GetEntity());
        const troupe::ActionMap& actions = GetResource<troupe::ActionMap>();
        const float move = status->finished ? 0 : actions.GetValue("Move");
        sprite.facesLeft = move == 0 ? sprite.facesLeft : move < 0;

        Run(dt, move, FindGround(at, body, box), body);

        // A jump is granted a moment after running off a ledge, and remembered for a moment before landing.
        rising_ = rising_ && body.velocity.y > 0;
        footing_ = grounded_ ? Grace : footing_ - dt;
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
            home_ = InWorld(other);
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
    static constexpr float Skin = 0.02F; ///< Bodies that touch may be this far apart.

    struct Ground {
        troupe::PhysicsVector normal;
        troupe::PhysicsVector velocity;
        float gap = 0; ///< Below the feet.
    };

    static float Dot(troupe::PhysicsVector a, troupe::PhysicsVector b) { return a.x * b.x + a.y * b.y; }

    /// Lowers a sole from above the feet. It goes further while they are on the ground, to follow that over a
    /// crest.
    [[nodiscard]] std::optional<Ground> FindGround(const Transform& at, const troupe::RigidBody& body,
                                                   const troupe::BoxCollider& box) const {
        const float feet = at.y - box.height / 2;
        const float from = feet + 0.3F;
        const float to = feet - (grounded_ ? 0.25F : 2 * Skin);
        const auto hit = GetResource<troupe::Physics>().ShapeCast({.width = box.width - 2 * Skin}, {at.x, from},
                                                                  {at.x, to}, {.mask = Terrain});
        if (!hit || hit->normal.y < 0.7F) { // too steep
            return std::nullopt;
        }
        const auto* const other = hit->entity.TryGetComponent<const troupe::RigidBody>();
        const Ground ground{hit->normal, other != nullptr ? other->velocity : troupe::PhysicsVector(),
                            feet - from + hit->fraction * (from - to)};
        const bool leaving = !grounded_ && Dot(body.velocity, ground.normal) > Dot(ground.velocity, ground.normal) + 2;
        const bool inside = ground.gap < -2 * Skin && hit->entity.HasComponent<troupe::OneWayPlatform>();
        return leaving || inside ? std::nullopt : std::optional(ground);
    }

    /// On the ground, the player moves along it, and its weight presses straight into it. So it does not slide.
    void Run(float dt, float move, const std::optional<Ground>& ground, troupe::RigidBody& body) {
        const troupe::PhysicsVector up = ground ? ground->normal : troupe::PhysicsVector{0, 1};
        const troupe::PhysicsVector along{up.y, -up.x};
        if (grounded_ || !ground) { // a wall takes speed away, but landing on a slope adds none
            pace_ = Dot(body.velocity, along) - Dot(carried_, along);
        }
        const float grip = (ground ? 70.0F : 40.0F) * dt;
        pace_ += std::clamp(move * speed - pace_, -grip, grip);
        grounded_ = ground.has_value();
        body.gravityScale = ground ? 0 : 1;
        if (ground) {
            const float weight = -GetResource<troupe::Physics>().GetGravity().y * dt;
            const float press = weight + std::max(ground->gap - Skin, 0.0F) * up.y / dt;
            carried_ = ground->velocity;
            body.velocity.y = carried_.y + pace_ * along.y - press * up.y;
            body.velocity.x = carried_.x + pace_ * along.x - press * up.x;
        } else {
            body.velocity.x = carried_.x + pace_;
        }
    }

    void Launch(float upwards) {
        if (auto* const body = TryGetComponent<troupe::RigidBody>()) {
            body->velocity = {carried_.x + pace_, upwards};
            body->gravityScale = 1;
        }
        footing_ = wish_ = 0;
        rising_ = grounded_ = false;
    }

    void Die() {
        ++GetResource<Status>().deaths;
        if (GetEntity().HasComponent<Transform, troupe::RigidBody>()) {
            GetEntity().SetParent({}); // home is a place in the world
            GetComponent<Transform>() = {home_.x, home_.y};
            GetComponent<troupe::RigidBody>().velocity = {};
        }
        carried_ = {};
        pace_ = 0;
    }

    Transform home_;
    troupe::PhysicsVector carried_; ///< The velocity of what it last stood on.
    float pace_ = 0;                ///< Its own speed, on top of that.
    bool grounded_ = false;
    float footing_ = 0;   ///< Seconds for which it may still jump.
    float wish_ = 0;      ///< Seconds for which it still wants to.
    bool rising_ = false; ///< In a jump that letting go would cut short.
};

} // namespace platformer

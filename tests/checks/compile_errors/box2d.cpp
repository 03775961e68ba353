#include <troupe/box2d/detail/collision_hooks.hpp>
#include <troupe/scene.hpp>

using namespace troupe;

// clang-format off
struct Bumper : ScriptableEntity {
#ifdef COLLISION_HOOK_OF_WRONG_EVENT // OnCollisionExit cannot be called
    void OnCollisionExit(const CollisionEnter&) {}
#endif
#ifdef MISSPELT_COLLISION_HOOK // Spell it OnCollisionEnter
    void onCollisionEnter(const CollisionEnter&) {}
#endif
#ifdef PRIVATE_COLLISION_HOOK // OnCollisionEnter cannot be called
private:
    void OnCollisionEnter(const CollisionEnter&) {}
#endif
};

void UseBumper(Entity entity) { entity.AddScript<Bumper>(); }
// clang-format on

#include <troupe/changes.hpp>
#include <troupe/hierarchy.hpp>
#ifndef LINK_WITHOUT_HEADER // links need #include <troupe/links.hpp>
#include <troupe/links.hpp>
#endif

#include <string>
#include <utility>

using namespace troupe;

struct Place {
    float x = 0;
};

struct Label {
    std::string text;
};

// clang-format off
struct Likes {
#ifdef LINK_OPTION_NOT_CONSTANT // OneTarget must be a public `static constexpr bool`
    bool OneTarget = true;
#endif
#ifdef LINK_OPTION_PRIVATE // DiesWithTarget must be a public `static constexpr bool`
private: static constexpr bool DiesWithTarget = true;
#endif
};

struct Boid : ScriptableEntity {
#ifdef PARALLEL_NOT_CONSTANT // RunInParallel must be a public `static constexpr bool`
    bool RunInParallel = true;
    void OnUpdate() {}
#endif
#ifdef BUFFER_WHEN_NOT_PARALLEL // only a script whose RunInParallel is true is given a CommandBuffer
    static constexpr bool RunInParallel = false;
    void OnUpdate(CommandBuffer&) {}
#endif
#ifdef FROM_PARENT_IN_HOOK // Only a scene's Each takes FromParent
    void OnUpdate(const FromParent<Place>&) {}
#endif
};

void Use(Entity entity, Scene& scene) {
    entity.AddScript<Boid>();
    entity.Link<Likes>(entity);
    scene.Each([](Place&, FromParent<const Place>) {});
#ifdef FROM_PARENT_IN_REGISTRY // a registry has no hierarchy
    scene.GetRegistry().Each([](Place&, FromParent<Place>) {});
#endif
#ifdef WRITE_TO_CONST_PARENT // a const registry or scene gives only const components
    std::as_const(scene).Each([](const Place&, FromParent<Place>) {});
#endif
#ifdef LINK_LOOP_WITHOUT_ENTITY // a loop over links takes a function of an Entity
    entity.EachTarget<Likes>([](Likes&) {});
#endif
#ifdef TRACK_WITHOUT_EQUALITY // must have an == of its own or be trivially copyable
    const ChangeTracker<Label> tracker(scene);
#endif
#ifdef TRACK_WITH_INHERITED_EQUALITY // must have an == of its own
    struct Titled : std::string { int rank; };
    const ChangeTracker<Titled> tracker(scene);
#endif
#ifdef TRACK_BY_ENTITY // a tracker's Each takes a function of .EntityId
    ChangeTracker<Place>(scene).Each([](Entity, const Place*, const Place*) {});
#endif
}
// clang-format on

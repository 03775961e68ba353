// One scene, used from a program and from a shared library built with hidden visibility.
#include "../support/support.hpp"
#include "shared.hpp"

using namespace troupe;

namespace {

struct Private {
    int value = 0;
};

} // namespace

TEST_CASE("a named type is one pool across libraries, and same-named anonymous types are two") {
    InputState state;
    const Input::Scope scope(state);
    state.PressKey(Key::P);
    Scene scene;
    const Entity entity = scene.CreateEntity();
    SUBCASE("met first by the program") {
        scene.GetRegistry().Reserve<Shared, Private>(1);
    }
    SUBCASE("met first by the library") {}
    CHECK(PlugIn(GetModuleContext(), &entity));
    scene.Update(0);
    scene.GetEvents().Publish(Shared{10});
    CHECK(entity.GetComponent<Shared>().value == 18);
    CHECK(scene.View<Shared>().Count() == 1);
    CHECK_FALSE(entity.HasComponent<Private>());
    CHECK_MISUSE("already has a Shared", PlugIn(GetModuleContext(), &entity));
}

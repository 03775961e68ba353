#include "model.hpp"

using namespace troupe;
using namespace test;

TEST_CASE("scripts that do random things from every hook keep the rules of their lifecycle") {
    std::size_t updates = 0;
    for (std::uint64_t seed = 0; seed < Seeds(10); ++seed) {
        scene_model::Model model(seed);
        for (int frame = 0; frame < 150; ++frame) {
            model.Step();
        }
        model.End();
        CAPTURE(seed);
        REQUIRE(model.failure == "");
        updates += model.updates;
    }
    CHECK(updates > 10'000);
}

TEST_CASE("a script that destroys its entity while it is being removed hears no more events") {
    struct Quitter : ScriptableEntity {
        explicit Quitter(int& count) : heard(count) {}
        void OnCreate() {
            Subscribe<Tag>([this](const Tag&) { ++heard; });
        }
        void OnDestroy() {
            GetScene().GetEvents().Publish(Tag{});
            GetEntity().Destroy();
            GetScene().GetEvents().Publish(Tag{});
        }

        int& heard;
    };

    int heard = 0;
    Scene scene;
    const Entity entity = scene.CreateEntity();
    entity.AddScript<Quitter>(heard);
    scene.Update(0.02);
    entity.RemoveScript<Quitter>();
    CHECK(heard == 1);
}

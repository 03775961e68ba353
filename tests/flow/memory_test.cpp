#include "../support/support.hpp"
#include "../support/test_memory.hpp"
#include "busy_game.hpp"

using namespace troupe;
using namespace test;

TEST_CASE("timers, coroutines and machines outlast a refusal of any one allocation, or of all from there on") {
    for (const std::size_t refused : {std::size_t{1}, std::size_t{100'000}}) {
        std::size_t granted = 0;
        for (bool hit = true; hit; ++granted) {
            CAPTURE(granted);
            TestMemory memory;
            busy::Score score;
            const StateGraph graph = busy::MakeGraph(score);
            {
                Scene scene(memory);
                scene.GetRegistry().BindResource(score);
                memory.RefuseAfter(granted, refused);
                busy::Play(scene, graph, 3, [](auto action) { (void)Succeeds(action); });
                hit = memory.refusals != 0;

                memory.GrantAll();
                int calls = 0;
                After(scene, 0.1, [&calls] { ++calls; });
                scene.Update(0.2);
                CHECK(calls == 1);
                memory.RefuseAfter(0);
            }
            CHECK(score.starts == score.stops);
            CHECK(memory.bytesHeld == 0);
            CHECK(memory.mismatches == 0);
        }
        CHECK(granted > 100);
    }
}

TEST_CASE("a handle outlives a scene that has an allocator of its own") {
    TestMemory memory;
    TaskHandle handle;
    {
        Scene scene(memory);
        handle = After(scene, 1, [] {});
    }
    CHECK_FALSE(handle.IsActive());
    handle = {};
    CHECK(memory.bytesHeld == 0);
}

TEST_CASE("a game state gives its scene an allocator") {
    struct Level : GameState {
        explicit Level(TestMemory& memory) : GameState(memory) {}
    };
    TestMemory memory;
    StateStack stack;
    stack.Push<Level>(memory);
    CHECK(memory.bytesHeld > 0);
}

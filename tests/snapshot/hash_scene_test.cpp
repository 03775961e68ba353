#include "../support/support.hpp"

#include <troupe/flow.hpp>
#include <troupe/links.hpp>
#include <troupe/reflect.hpp>
#include <troupe/snapshot.hpp>

#include <cstring>
#include <functional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Padded {
    char small = 0;
    double large = 0;
    const void* address = nullptr;
};

struct Purse {
    std::unordered_map<int, int> coins;
    std::vector<int> order;
};

struct Hashed {
    explicit Hashed(bool reversed = false) {
        const auto padded = [this] {
            catalog.AddComponent<Padded>("Padded").Field("small", &Padded::small).Field("large", &Padded::large);
        };
        reversed ? void() : padded();
        catalog.AddComponent<Purse>("Purse").Field("coins", &Purse::coins).Field("order", &Purse::order);
        catalog.AddLink<Tag>("Tag");
        catalog.AddResource<Number>("Number").Field("value", &Number::value);
        catalog.AddEvent<Position>("Position").Field("x", &Position::x);
        reversed ? padded() : void();
    }

    [[nodiscard]] std::uint64_t Hash() const { return HashScene(scene, catalog); }

    TypeCatalog catalog;
    Scene scene;
    Entity first = scene.CreateEntity();
    Entity second = scene.CreateEntity();
    Entity third = scene.CreateEntity();
};

} // namespace

TEST_CASE("no padding, address, random id or order of description is in a hash") {
    Hashed runs[] = {Hashed(false), Hashed(true)};
    for (int run = 0; run < 2; ++run) {
        Padded& padded = runs[run].first.AddComponent<Padded>();
        std::memset(static_cast<void*>(&padded), run, sizeof padded);
        padded.small = 1;
        padded.large = 2;
        padded.address = &runs[run];
        Purse& purse = runs[run].second.AddComponent<Purse>();
        for (int coin = 0; coin < 40; ++coin) {
            purse.coins[run == 0 ? coin : 39 - coin] = 1;
        }
        (void)GetStableId(runs[run].first);
    }
    runs[1].third.AddComponent<Velocity>();
    After(runs[1].scene, 1, [] {}).MarkAsEffect();
    CHECK(runs[0].Hash() == runs[1].Hash());
}

TEST_CASE_FIXTURE(Hashed, "each kind of described state is in the hash") {
    const StateGraph graph = StateGraph::Build({.states = {{.name = "On"}, {.name = "Off"}}}).Value();
    const std::function<void()> changes[] = {[&] {
                                                 scene.CreateEntity().Destroy();
                                                 (void)scene.CreateEntity();
                                             },
                                             [&] { first.SetName("First"); },
                                             [&] { first.SetEnabled(false); },
                                             [&] { second.SetParent(first); },
                                             [&] { third.SetParent(first); },
                                             [&] { third.SetSiblingIndex(0); },
                                             [&] { first.AddComponent<Padded>(); },
                                             [&] { first.GetComponent<Padded>().large = -0.0; },
                                             [&] { first.AddComponent<Purse>().order = {1, 2}; },
                                             [&] { first.GetComponent<Purse>().order = {2, 1}; },
                                             [&] { first.GetComponent<Purse>().coins[1] = 2; },
                                             [&] { first.Link<Tag>(second); },
                                             [&] { scene.EmplaceResource<Number>(); },
                                             [&] { scene.GetResource<Number>().value = 1; },
                                             [&] { scene.GetEvents().Enqueue(Position{}); },
                                             [&] { After(scene, 1, [] {}); },
                                             [&] { scene.Update(0.001); },
                                             [&] { scene.Update(0.001); },
                                             [&] { first.AddScript<StateMachine>(graph); },
                                             [&] { first.GetComponent<StateMachine>().GoTo("Off"); }};
    std::set<std::uint64_t> seen{Hash()};
    for (const std::function<void()>& change : changes) {
        change();
        CHECK_MESSAGE(seen.insert(Hash()).second, seen.size());
    }
}

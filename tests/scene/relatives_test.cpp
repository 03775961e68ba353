#include "../support/support.hpp"

#include <troupe/scene.hpp>

#include <algorithm>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// r has the children a, b, c and d. a has e and f, and e has g.
struct Family {
    Family() {
        for (const char* pair : {"ar", "br", "cr", "dr", "ea", "fa", "ge"}) {
            scene.CreateEntity({pair, 1}).SetParent((*this)[pair[1]]);
        }
    }

    Entity operator[](char name) const { return scene.FindEntityByName({&name, 1}); }

    template <class Action>
    std::string Children(Action action) const {
        std::string names;
        root.EachChild([&](Entity child) { names += child.GetName(), action(names.back()); });
        return names;
    }

    template <class Action>
    std::string Descendants(Action action) const {
        std::string names;
        root.EachDescendant([&](Entity entity) { names += entity.GetName(), action(names.back()); });
        return names;
    }

    static void Nothing(char /*name*/) {}

    Scene scene;
    Entity root = scene.CreateEntity("r");
};

} // namespace

TEST_CASE("children come in order, and descendants after their parents, enabled or not") {
    const Family family;
    family['a'].SetEnabled(false);
    CHECK(family.Children(Family::Nothing) == "abcd");
    CHECK(family.Descendants(Family::Nothing) == "aegfbcd");
    CHECK(family.root.GetChildCount() == 4);
    CHECK(family['g'].GetChildCount() == 0);
    family['b'].Destroy();
    family['c'].SetParent({});
    CHECK(family.root.GetChildCount() == 2);
}

TEST_CASE("a walk passes over what leaves before its turn, and what arrives") {
    Family family;
    const auto meddle = [&](char name) {
        if (name == 'a') {
            family['a'].SetSiblingIndex(9);
            family['b'].Destroy();
            family['c'].SetParent(family['d']);
            family['e'].SetParent({});
            family.scene.CreateEntity("x").SetParent(family.root);
        }
    };
    SUBCASE("of children") {
        CHECK(family.Children(meddle) == "ad");
    }
    SUBCASE("of descendants") {
        CHECK(family.Descendants(meddle) == "afcd");
    }
    CHECK(family.Descendants(Family::Nothing) == "dcafx");
}

TEST_CASE("walks nest, and a body may throw or destroy the root") {
    const Family family;
    CHECK(family.Children([&](char) { CHECK(family.Descendants(Family::Nothing) == "aegfbcd"); }) == "abcd");
    CHECK_THROWS_AS(family.Descendants([](char) { throw Accident(); }), Accident);
    CHECK(family.Descendants([&](char) { family.root.Destroy(); }) == "a");
    CHECK_MISUSE("not alive", family.Children(Family::Nothing));
    CHECK_MISUSE("not alive", family.root.GetChildCount());
    CHECK_MISUSE("not alive", family.root.SetSiblingIndex(0));
}

TEST_CASE("a child moves to any place among its siblings") {
    Scene scene;
    const Entity parent = scene.CreateEntity();
    std::vector<Entity> children;
    Random random(1);
    for (int step = 0; step < 300; ++step) {
        if (step % 30 == 0) {
            children.emplace_back(scene.CreateEntity()).SetParent(parent);
        }
        const Entity child = children[random.Below(children.size())];
        const std::size_t index = random.Below(children.size() + 2);
        child.SetSiblingIndex(index);
        std::erase(children, child);
        children.insert(children.begin() + static_cast<std::ptrdiff_t>(std::min(index, children.size())), child);
        REQUIRE(parent.GetChildren() == children);
        for (std::size_t i = 0; i < children.size(); ++i) {
            REQUIRE(children[i].GetSiblingIndex() == i);
        }
    }
    parent.SetSiblingIndex(3);
    CHECK(parent.GetSiblingIndex() == 0);
}

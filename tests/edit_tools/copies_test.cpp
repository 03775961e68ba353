#include "../reflect/link_types.hpp"
#include "../support/support.hpp"

#include <troupe/edit_tools.hpp>

#include <cstddef>
#include <vector>

using namespace troupe;
using namespace sample;

TEST_CASE("the topmost of some entities are those with no ancestor among them, each once") {
    Scene scene;
    std::vector<Entity> chain{scene.CreateEntity()};
    for (std::size_t i = 0; i < 4; ++i) {
        const Entity child = scene.CreateEntity();
        child.SetParent(chain.back());
        chain.push_back(child);
    }
    const Entity other = scene.CreateEntity();
    CHECK(edit_tools::ListTopmost(std::vector{chain[4], other, Entity(), chain[1], chain[3], other}) ==
          std::vector{other, chain[1]});
}

TEST_CASE("pasted entities refer to each other, and to whatever has an outsider's stable id") {
    const LinkCatalog catalog;
    edit_tools::Clipboard clipboard(catalog);
    Scene twin;
    {
        Scene scene;
        const Entity hero = scene.CreateEntity("hero");
        (void)CopyScene(scene, twin, catalog);
        const Entity cat = scene.CreateEntity("cat");
        const Entity dog = scene.CreateEntity("dog");
        cat.SetParent(hero);
        cat.AddScript<Follower>().target = hero;
        dog.AddScript<Follower>().target = cat;
        dog.Link<Likes>(hero);
        dog.Link<Likes>(cat);
        CHECK(clipboard.IsEmpty());
        CHECK(clipboard.Copy(std::vector{cat, dog}).skipped.empty());
    }
    const std::vector<Entity> pasted = clipboard.Paste(twin).roots;
    REQUIRE(pasted.size() == 2);
    const Entity hero = twin.FindEntityByName("hero");
    CHECK((pasted[0].GetParent() == hero && pasted[0].GetScript<Follower>().target == hero));
    CHECK(pasted[1].GetScript<Follower>().target == pasted[0]);
    CHECK(LinksIn<Likes>(twin) == "dog>hero dog>cat");

    Scene strange;
    (void)strange.CreateEntity("stranger");
    const Entity cat = clipboard.Paste(strange).roots.at(0);
    CHECK((!cat.GetParent() && !cat.GetScript<Follower>().target));
    CHECK(LinksIn<Likes>(strange) == "dog>cat");
    CHECK(strange.GetRegistry().Size() == 3);
}

TEST_CASE("the doomed are descendants and whatever dies with them, each once") {
    Scene scene;
    const Entity hero = scene.CreateEntity();
    const Entity hand = scene.CreateEntity();
    const Entity sword = scene.CreateEntity();
    hand.SetParent(hero);
    sword.Link<OwnedBy>(hand);
    hero.Link<OwnedBy>(sword);
    scene.CreateEntity("admirer").Link<Likes>(hero);
    CHECK(edit_tools::ListDoomed(std::vector{hero, Entity(), hero}) == std::vector{hero, hand, sword});
}

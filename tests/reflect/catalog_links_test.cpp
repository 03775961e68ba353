#include "../support/support.hpp"
#include "link_types.hpp"

#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

using Object = DataValue::Object;
using Entities = std::vector<Entity>;

struct RopeLink {
    explicit RopeLink(int start) : length(start) {}
    int length;
};

struct People {
    LinkCatalog catalog;
    Scene scene;
    Entity ann = scene.CreateEntity("ann");
    Entity bob = scene.CreateEntity("bob");
    Entity cat = scene.CreateEntity("cat");
};

} // namespace

TEST_CASE_FIXTURE(People, "a kind of link is described with its rules, and is no component") {
    const TypeDescription& owned = *catalog.Find<OwnedBy>();
    CHECK((owned.role == TypeDescription::Role::Link && owned.oneTarget && owned.diesWithTarget));
    CHECK_FALSE((catalog.Find("Likes")->oneTarget || catalog.Find("Likes")->diesWithTarget));
    CHECK(catalog.GetNames(TypeDescription::Role::Link) == std::vector<std::string>{"Likes", "OwnedBy", "Stance"});
    CHECK_ERROR("unknown component or script", catalog.Add(ann, "Likes"));
    CHECK_ERROR("unknown kind of link", catalog.Link(ann, "Health", bob));
    ann.AddComponent<Likes>();
    CHECK_FALSE(catalog.Has(ann, "Likes"));
    CHECK(catalog.List(ann).empty());
}

TEST_CASE_FIXTURE(People, "links are made, read, changed and removed by name") {
    CHECK(catalog.GetTargets(ann, "Likes").empty());
    REQUIRE(catalog.Link(ann, "Likes", cat, Object{{"amount", 2}, {"since", DataValue(bob)}}));
    REQUIRE(catalog.Link(ann, "Loves", bob));
    bob.Link<Likes>(cat);
    const Likes* const likes = ann.TryGetLink<Likes>(cat);
    REQUIRE(catalog.Link(ann, "Likes", cat, Object{{"degree", 3}}));
    REQUIRE(catalog.Link(ann, "Likes", cat));
    CHECK((likes->amount == 3 && likes->since == bob));
    CHECK(catalog.GetLink(ann, "Likes", cat).Value() == Object{{"amount", 3.0F}, {"since", DataValue(bob)}});
    CHECK(catalog.GetTargets(ann, "Likes") == Entities{cat, bob});
    CHECK(catalog.GetSources(cat, "Likes") == Entities{ann, bob});
    REQUIRE(catalog.Unlink(ann, "Likes", cat));
    CHECK(LinksIn<Likes>(scene) == "ann>bob bob>cat");

    REQUIRE(catalog.Link(ann, "Stance", bob));
    CHECK(catalog.GetLink(ann, "Stance", bob).Value() == "Wary");
    REQUIRE(catalog.Link(ann, "Stance", bob, "Friendly"));
    CHECK(*ann.TryGetLink<Stance>(bob) == Stance::Friendly);
}

TEST_CASE_FIXTURE(People, "a link made by name obeys its kind, and is built from the catalog's arguments") {
    catalog.AddLink<RopeLink>("Rope", 7).Field("length", &RopeLink::length);
    REQUIRE(catalog.Link(ann, "Rope", bob));
    CHECK(ann.TryGetLink<RopeLink>(bob)->length == 7);
    REQUIRE(catalog.Link(cat, "OwnedBy", ann));
    REQUIRE(catalog.Link(cat, "OwnedBy", bob));
    CHECK(LinksIn<OwnedBy>(scene) == "cat>bob");
    bob.Destroy();
    CHECK_FALSE(cat.IsAlive());
}

TEST_CASE_FIXTURE(People, "a mistake in linking by name is an error, and changes nothing") {
    ann.Link<Likes>(bob, 1.0F);
    CHECK_ERROR("Did you mean \"Likes\"?", catalog.Link(ann, "Liks", bob));
    CHECK_ERROR("Likes.amont: unknown field", catalog.Link(ann, "Likes", cat, Object{{"amont", 2}}));
    CHECK_ERROR("nobody is that disliked", catalog.Link(ann, "Likes", bob, Object{{"amount", -200}}));
    CHECK_ERROR("has none to", catalog.GetLink(bob, "Likes", ann));
    CHECK_ERROR("has none to", catalog.Unlink(ann, "OwnedBy", bob));
    CHECK_ERROR("the source is dead or null", catalog.Link({}, "Likes", bob));
    Scene other;
    const Entity stranger = other.CreateEntity();
    CHECK_MISUSE("TypeCatalog::Link", catalog.Link(ann, "Likes", stranger));
    CHECK_MISUSE("another scene", catalog.Link(ann, "Likes", bob, Object{{"since", DataValue(stranger)}}));

    std::string whileDying;
    cat.AddComponent<Marker>();
    const Subscription watch = scene.GetRegistry().OnRemove<Marker>(
        [&](EntityId, Marker&) { whileDying = test::ErrorOf(catalog.Link(ann, "Likes", cat)); });
    cat.Destroy();
    CHECK(test::Mentions(whileDying, "is being destroyed"));
    CHECK_ERROR("the target is dead or null", catalog.Link(ann, "Likes", cat));
    CHECK(catalog.GetSources(cat, "Likes").empty());
    CHECK(catalog.GetTargets(ann, "Liks").empty());
    CHECK(LinksIn<Likes>(scene) == "ann>bob");
    CHECK(ann.TryGetLink<Likes>(bob)->amount == 1);
}

#include "../support/support.hpp"
#include "link_types.hpp"

#include <memory>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct LeashLink {
    std::unique_ptr<int> clasp;
};

struct Brittle {
    Brittle() = default;
    Brittle(const Brittle& /*other*/) { throw test::Accident(); }
    Brittle& operator=(const Brittle&) = delete;
};

struct Family {
    Family() {
        kid.SetParent(mum);
        kid.Link<Likes>(friendOfKid, 1.0F, mum);
        friendOfKid.Link<Likes>(kid);
        mum.Link<Likes>(kid, 2.0F, friendOfKid);
        kid.Link<Likes>(mum);
    }

    LinkCatalog catalog;
    Scene scene;
    Scene other;
    Entity mum = scene.CreateEntity("mum");
    Entity kid = scene.CreateEntity("kid");
    Entity friendOfKid = scene.CreateEntity("pal");
};

} // namespace

TEST_CASE_FIXTURE(Family, "a copy has the links from its original, which lead to copies where there are any") {
    const Entity mum2 = CopyEntity(mum, scene, catalog).roots[0];
    const Entity kid2 = mum2.GetChildren()[0];
    CHECK(catalog.GetTargets(kid2, "Likes") == std::vector{friendOfKid, mum2});
    CHECK(catalog.GetSources(kid2, "Likes") == std::vector{mum2});
    CHECK(kid2.TryGetLink<Likes>(friendOfKid)->since == mum2);
    CHECK(mum2.TryGetLink<Likes>(kid2)->since == friendOfKid);
    CHECK(mum2.TryGetLink<Likes>(kid2)->amount == 2);
}

TEST_CASE_FIXTURE(Family, "in another scene, a link to what was left behind is left out") {
    const Entity mum2 = CopyEntity(mum, other, catalog).roots[0];
    CHECK(LinksIn<Likes>(other) == "mum>kid kid>mum");
    CHECK(mum2.TryGetLink<Likes>(mum2.GetChildren()[0])->since == Entity());
}

TEST_CASE_FIXTURE(Family, "a copied scene has its links in their order, and reports the kinds that it lacks") {
    catalog.AddLink<LeashLink>("Leash");
    mum.Link<LeashLink>(kid);
    mum.Link<Secret>(kid);
    CHECK(CopyScene(scene, other, catalog).skipped == std::vector<std::string>{"sample::Secret", "Leash"});
    CHECK(LinksIn<Likes>(other) == "kid>pal pal>kid mum>kid kid>mum");
    CHECK(CopyEntity(kid, scene, catalog).skipped.empty());
    catalog.Ignore<LeashLink>();
    catalog.Ignore<Secret>();
    CHECK(CopyEntity(mum, scene, catalog).skipped.empty());
}

TEST_CASE_FIXTURE(Family, "a copy that throws leaves the scene's entities and links as they were") {
    catalog.AddLink<Brittle>("Wobbles");
    kid.Link<OwnedBy>(friendOfKid);
    kid.Link<Brittle>(mum);
    CHECK_THROWS_AS((void)CopyEntity(mum, scene, catalog), test::Accident);
    CHECK(scene.GetRegistry().Size() == 3);
    CHECK(LinksIn<Likes>(scene) == "kid>pal pal>kid mum>kid kid>mum");
    CHECK(LinksIn<OwnedBy>(scene) == "kid>pal");
}

TEST_CASE_FIXTURE(Family, "a copy gets no link to an entity that is being destroyed") {
    Entity kid2;
    friendOfKid.AddComponent<Marker>();
    const Subscription watch = scene.GetRegistry().OnRemove<Marker>(
        [&](EntityId, Marker&) { kid2 = CopyEntity(kid, scene, catalog).roots[0]; });
    friendOfKid.Destroy();
    CHECK(catalog.GetTargets(kid2, "Likes") == std::vector{mum});
}

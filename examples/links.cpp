// Who likes whom, and who owns what. A link is found from both ends, and never names a dead entity.
#include <troupe/links.hpp>

#include <cstdio>

using namespace troupe;

struct Likes {
    double amount = 0;
};

struct OwnedBy {
    static constexpr bool OneTarget = true;
    static constexpr bool DiesWithTarget = true;
};

int main() {
    Scene scene;
    const Entity ann = scene.CreateEntity("Ann");
    const Entity bob = scene.CreateEntity("Bob");
    ann.Link<Likes>(bob, 0.5);
    scene.CreateEntity("sword").Link<OwnedBy>(bob);
    const Entity shield = scene.CreateEntity("shield");
    shield.Link<OwnedBy>(ann);
    shield.Link<OwnedBy>(bob); // in place of Ann

    ann.EachTarget<Likes>([](Entity target, const Likes& likes) {
        std::printf("Ann likes %s by %.1f\n", target.GetName().c_str(), likes.amount);
    });
    bob.EachSource<OwnedBy>([](Entity item) { std::printf("Bob owns %s\n", item.GetName().c_str()); });

    bob.Destroy(); // his things go with him, and Ann loses only her link
    int links = 0;
    scene.EachLink<Likes>([&links](Entity /*source*/, Entity /*target*/) { ++links; });
    std::printf("%zu entity and %d links are left\n", scene.GetRegistry().Size(), links);
}

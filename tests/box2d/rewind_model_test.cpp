#include "rewind_fixture.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

constexpr std::size_t Frames = 100;

float Between(Random& random, float low, float high) {
    return low + (high - low) * static_cast<float>(random.Below(1000)) / 1000;
}

void Furnish(Yard& yard) {
    yard.Stack(-1, 4);
    yard.Stack(1, 2);
    yard.Place(0, 1).AddComponent<CircleCollider>({.radius = 1, .sensor = true});
    yard.Place(-2, 2).AddComponent<ChainCollider>({.points = {{-3, 2}, {0, 0}, {0.5F, 0}}});
    const Entity ledge = yard.Place(2, 2.5F);
    ledge.AddComponent<PolygonCollider>({.points = {{-1, 0}, {0, 0.2F}, {1, 0}, {1, 0.4F}, {-1, 0.4F}}});
    ledge.AddComponent<OneWayPlatform>();
}

void Spawn(Yard& yard, Random& random) {
    const float x = Between(random, -3, 3);
    const Entity made = yard.Crate(x, Between(random, 0.5F, 4));
    auto& body = made.GetComponent<RigidBody>();
    body.velocity = {Between(random, -4, 4), Between(random, -30, 2)};
    body.bullet = random.OneIn(4);
    body.type = random.OneIn(8) ? BodyType::Kinematic : BodyType::Dynamic;
    if (random.OneIn(2)) {
        made.AddComponent<CircleCollider>({.offset = {0.4F, 0.1F}, .restitution = 0.5F, .sensor = random.OneIn(3)});
    }
}

void AddPart(Yard& yard, Entity body) {
    const Entity part = yard.Place(0.5F, 0.5F);
    part.AddComponent<PolygonCollider>();
    part.AddScript<Feeler>();
    part.SetParent(body);
}

/// One change, which depends only on `random` and on the scene.
void Meddle(Yard& yard, Random& random) {
    std::vector<Entity> all;
    for (std::uint64_t index = 1; index < 24; ++index) {
        for (std::uint64_t generation = 1; generation < 12; generation += 2) {
            const Entity entity = yard.scene.GetEntity(EntityId::FromInteger(generation << 32U | index));
            if (entity.IsAlive() && entity.HasComponent<RigidBody>()) {
                all.push_back(entity);
            }
        }
    }
    if (all.empty()) {
        return Spawn(yard, random);
    }
    const Entity one = all[random.Below(all.size())];
    switch (random.Below(32)) {
    case 0:
    case 1: Spawn(yard, random); break;
    case 2: one.Destroy(); break;
    case 3: one.SetEnabled(!one.IsEnabled()); break;
    case 4: one.GetComponent<Coarse>().x += 700; break;
    case 5: one.GetComponent<RigidBody>().impulse = {Between(random, -3, 3), 2}; break;
    case 6: one.GetComponent<BoxCollider>().width = Between(random, 0.5F, 2); break;
    case 7: one.GetComponent<RigidBody>().gravityScale = Between(random, 0, 2); break;
    case 8: yard.GetPhysics().SetGravity({Between(random, -1, 1), -10}).Value(); break;
    case 11: one.SetComponent<CapsuleCollider>({.height = Between(random, 1, 2)}); break;
    case 12: one.SetComponent<RevoluteJoint>({.other = all[0], .motor = JointMotor{1, 5}, .breakForce = 300}); break;
    case 13: one.SetComponent<DistanceJoint>({.toWorld = true, .otherAnchor = {0, 5}, .spring = {2, 0.5F}}); break;
    case 14: AddPart(yard, one); break;
    case 15:
        one.SetEnabled(false);
        one.SetEnabled(true);
        break;
    case 16: one.SetParent(all[0] != one && !all[0].GetParent() && random.OneIn(2) ? all[0] : Entity()); break;
    case 9:
    case 10: yard.GetPhysics().Sync(); break;
    default: break;
    }
}

/// Plays a frame, and returns what was heard and seen in it. Changes come on both sides of the step, so that a capture
/// finds some that physics has not taken in.
std::string Play(Yard& yard, std::uint64_t seed, std::size_t frame) {
    Random random(seed * 1000 + frame);
    yard.heard.text.clear();
    if (const std::optional<RayHit> hit = yard.GetPhysics().RayCast({-9, 0.5F}, {9, 0.6F})) {
        yard.heard.text.append(std::to_string(hit->entity.GetId().GetIndex()))
            .append(" at ")
            .append(std::to_string(hit->fraction))
            .append(" ");
    }
    Meddle(yard, random);
    yard.scene.Step();
    Meddle(yard, random);
    Meddle(yard, random);
    return yard.heard.text;
}

using History = std::vector<std::pair<std::string, std::uint64_t>>;

History PlayOn(Yard& yard, std::uint64_t seed, std::size_t from, std::size_t to) {
    History history;
    for (std::size_t frame = from; frame < to; ++frame) {
        std::string heard = Play(yard, seed, frame);
        history.emplace_back(std::move(heard), yard.Hash());
    }
    return history;
}

} // namespace

TEST_CASE("under exactRewind, a game that is rewound and loaded at random is the game that never was") {
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        CAPTURE(seed);
        Yard straight(true);
        Furnish(straight);
        const History history = PlayOn(straight, seed, 0, Frames);

        Yard yard(true);
        Furnish(yard);
        Random random(seed);
        std::vector<std::pair<std::size_t, Moment>> moments;
        for (std::size_t frame = 0, returns = 0; frame < Frames; ++frame) {
            if (random.OneIn(10)) {
                moments.emplace_back(frame, Moment(yard));
            }
            if (!moments.empty() && returns < 8 && random.OneIn(15)) {
                const auto& [then, moment] = moments[random.Below(moments.size())];
                moment.Return(yard, ++returns % 2 == 0);
                frame = then;
            }
            CAPTURE(frame);
            REQUIRE(Play(yard, seed, frame) == history[frame].first);
            REQUIRE(yard.Hash() == history[frame].second);
        }

        REQUIRE(!moments.empty());
        const auto& [then, moment] = moments[moments.size() / 2];
        Yard other(true);
        moment.Return(other, true);
        PlayOn(other, seed, then, Frames);
        CHECK(other.Hash() == straight.Hash());
    }
}

TEST_CASE("by default, every return to one moment plays on alike") {
    for (std::uint64_t seed = 0; seed < Seeds(3); ++seed) {
        CAPTURE(seed);
        Yard yard(false);
        Furnish(yard);
        for (std::size_t frame = 0; frame < Frames; frame += 20) {
            const Moment moment(yard);
            PlayOn(yard, seed + 1, frame, frame + 5);
            moment.Return(yard, false);
            const History history = PlayOn(yard, seed, frame, frame + 20);
            for (const bool byFile : {false, true}) {
                moment.Return(yard, byFile);
                REQUIRE(PlayOn(yard, seed, frame, frame + 20) == history);
            }
        }
    }
}

TEST_CASE("each exit follows its enter, however often the game goes back") {
    for (std::uint64_t seed = 0; seed < Seeds(4); ++seed) {
        CAPTURE(seed);
        Yard yard(seed % 2 == 0);
        Furnish(yard);
        std::multiset<std::pair<EntityId, bool>> open; // whom the contacts are with
        auto& events = yard.scene.GetEvents();
        const Subscription enters =
            events.Subscribe<CollisionEnter>([&](const CollisionEnter& hit) { open.emplace(hit.other, hit.sensor); });
        const Subscription exits = events.Subscribe<CollisionExit>([&](const CollisionExit& hit) {
            const auto found = open.find({hit.other, hit.sensor});
            REQUIRE(found != open.end());
            open.erase(found);
        });
        for (std::size_t frame = 0; frame < Frames; frame += 10) {
            const Moment moment(yard);
            const auto then = open;
            PlayOn(yard, seed + 1, frame, frame + 5);
            moment.Return(yard, frame % 20 == 0);
            open = then;
            PlayOn(yard, seed, frame, frame + 10);
        }
        yard.scene.Each([](BoxCollider& box) { box.mask = 0; });
        yard.scene.Each([](CircleCollider& circle) { circle.mask = 0; });
        yard.scene.RemoveAllComponents<CapsuleCollider, PolygonCollider>();
        yard.Ticks(1);
        CHECK(open.empty());
    }
}

TEST_CASE("capturing, hashing and saving do not change the game") {
    for (const bool exact : {false, true}) {
        Yard watched(exact);
        Yard alone(exact);
        Furnish(watched);
        Furnish(alone);
        Snapshot snapshot;
        for (std::size_t frame = 0; frame < Frames; ++frame) {
            REQUIRE(Play(watched, 7, frame) == Play(alone, 7, frame));
            snapshot.Capture(watched.scene, watched.catalog).Value();
            (void)watched.Hash();
            frame % 10 == 0 ? void(watched.Save()) : void();
        }
        CHECK(watched.Hash() == alone.Hash());
    }
}

TEST_CASE("DesyncCheck passes under exactRewind, and not without it") {
    for (const bool exact : {false, true}) {
        Yard yard(exact);
        Furnish(yard);
        DesyncCheck check(yard.scene, yard.catalog, 4);
        Result<> same;
        for (std::size_t frame = 0; frame < Frames && same; ++frame) {
            same = check.Run([&yard, frame] { Play(yard, 11, frame); });
        }
        CAPTURE(ErrorOf(same));
        CHECK(static_cast<bool>(same) == exact);
    }
}

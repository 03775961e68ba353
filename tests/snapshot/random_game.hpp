#pragma once

// A game that does everything at random. Each thing that happens, and its order, goes into a described trace, so two
// games have one hash only if all their loops, hooks, timers and listeners ran alike.

#include "../support/support.hpp"

#include <troupe/flow.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/links.hpp>
#include <troupe/named_events.hpp>
#include <troupe/reflect.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/troupe.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace game {

using namespace troupe;

struct Fate {
    std::uint32_t Below(std::size_t limit) {
        dice = dice * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>((dice >> 33U) % limit);
    }
    bool OneIn(std::size_t times) { return Below(times) == 0; }
    void Note(std::uint64_t what, EntityId id = {}) { trace = ((trace ^ id.ToInteger()) * 0x100000001B3U + what) * 31; }

    std::uint64_t dice = 0;
    std::uint64_t trace = 0;
    bool lambdas = false; ///< A saved game cannot have them.
};

struct Diary {
    std::vector<std::string> lines;
};
struct Place {
    float x = 0;
};
struct Speed {
    double x = 0;
    char padded = 0;
};
struct Label {
    std::string text;
    Entity about;
};
struct Flag {};
struct Rooted {
    int depth = 0;
};
struct Mesh {
    std::string path;
}; ///< Ignored.
template <int N>
struct Filler {};

struct Likes {
    int amount = 0;
};
struct OwnedBy {
    static constexpr bool OneTarget = true;
    static constexpr bool DiesWithTarget = true;
};
struct Follows {
    static constexpr bool DiesWithTarget = true;
    std::string why;
};

struct Ping {
    int value = 0;
};
struct Letter {
    std::string text;
};

} // namespace game

template <>
inline constexpr bool troupe::StableAddress<game::Rooted> = true;

namespace game {

inline Fate& FateOf(Entity entity) {
    return entity.GetScene().GetResource<Fate>();
}

/// It has no destructor.
struct Walker : ScriptableEntity {
    void OnCreate() {
        GetResource<Fate>().Note(1, GetEntity());
        Subscribe<&Walker::OnPing>(GetEntity(), *this);
    }
    void OnStart() {
        Fate& fate = GetResource<Fate>();
        fate.Note(2, GetEntity());
        if (fate.OneIn(3)) {
            Every<&Walker::Beat>(*this, fate.Below(4) * 0.03, static_cast<Phase>(fate.Below(3)));
        }
        if (fate.lambdas && fate.OneIn(4)) {
            Every(*this, 0.05, [this, calls = 0U]() mutable { GetResource<Fate>().Note(++calls, GetEntity()); });
        }
    }
    void OnFixedUpdate(Timestep dt, Place& place) {
        place.x += Input::IsKeyJustPressed(Key::Space) ? 1 : dt.GetSeconds();
        GetResource<Fate>().Note(3, GetEntity());
    }
    void OnEnable() { GetResource<Fate>().Note(4, GetEntity()); }
    void OnDestroy() { GetResource<Fate>().Note(5, GetEntity()); }
    void OnPing(const Ping& ping) {
        steps += ping.value;
        GetResource<Fate>().Note(6, GetEntity());
    }
    void Beat() {
        ++steps;
        GetResource<Fate>().Note(7, GetEntity());
    }

    int steps = 0;
};

/// It has one, and owns memory.
struct Talker : ScriptableEntity {
    void OnStart() {
        Fate& fate = GetResource<Fate>();
        After<&Talker::Leave>(*this, fate.Below(40) * 0.02, fate.OneIn(2) ? Scene::UnscaledTime : Phase::Update);
        if (fate.OneIn(8)) {
            Subscribe<&Talker::OnLetter>(*this);
        }
        if (fate.lambdas && fate.OneIn(8)) {
            Subscribe<Ping>(
                [this, heard = 0U](const Ping&) mutable { GetResource<Fate>().Note(++heard, GetEntity()); });
            Subscribe<Ping>(GetEntity(), [this, word = std::string(30, 'w')](const Ping&) { said += word[0]; });
            After(GetEntity(), 0.2,
                  [entity = GetEntity(), word = std::string(30, 'w')] { FateOf(entity).Note(word.size(), entity); });
        }
    }
    void OnUpdate() { GetResource<Fate>().Note(8, GetEntity()); }
    Propagation OnLetter(EntityId to, const Letter& letter) {
        said = letter.text;
        GetResource<Fate>().Note(to.GetIndex(), GetEntity());
        return GetResource<Fate>().OneIn(3) ? Propagation::Stop : Propagation::Continue;
    }
    void Leave() {
        GetResource<Fate>().OneIn(2) ? GetEntity().DestroyLater() : void(GetEntity().RemoveScript<Talker>());
    }

    std::string said = "nothing has been said so far";
};

struct Late : ScriptableEntity {
    void OnUpdate() { GetResource<Fate>().Note(9, GetEntity()); }
};

struct Second;
using OtherMachine = BasicStateMachine<Second>;

inline StateGraph MakeGraph(Phase phase) {
    const auto note = [](std::uint64_t what) { return [what](Entity self) { FateOf(self).Note(what, self); }; };
    return StateGraph::Build({.name = "Moods",
                              .phase = phase,
                              .states = {{.name = "Calm", .start = note(10), .tick = note(11)},
                                         {.name = "Roused", .stop = note(12)},
                                         {.name = "Angry", .parent = "Roused", .tick = note(13)},
                                         {.name = "Weary", .parent = "Roused", .start = note(14)}},
                              .transitions = {{"Calm", "Roused", {When::Event<Ping>([](Entity self, const Ping&) {
                                                   return FateOf(self).OneIn(2);
                                               })}},
                                              {"Calm", "Weary", {When::After(0.4)}},
                                              {"Angry", "Weary", {When::After(0.07)}},
                                              {"Roused", "Calm", {When::After(0.2)}}}})
        .Value();
}

class Game {
public:
    /// `quirk` changes only what must not matter, such as the numbers of the pools.
    Game(std::uint64_t seed, bool lambdas, std::uint64_t quirk = 0) {
        Describe();
        if (quirk % 2 != 0) {
            LookAt(std::make_integer_sequence<int, 24>());
            scene.Each([](const Rooted&, const Flag&, const Speed&) {});
        }
        scene.EmplaceResource<Fate>(seed, 0U, lambdas);
        names
            .Declare("Bell", {{"loud", false},
                              {"times", std::int64_t{0}},
                              {"pitch", 0.0},
                              {"word", std::string()},
                              {"by", EntityId()}})
            .Value();
        scene.GetEvents()
            .Subscribe<NamedEvent>([this](const NamedEvent& bell) {
                scene.GetResource<Fate>().Note(
                    static_cast<std::uint64_t>(bell.Get<std::int64_t>("times") +
                                               static_cast<std::int64_t>(bell.Get<double>("pitch"))),
                    bell.Get<EntityId>("by"));
            })
            .Detach();
        scene.AddSystem(Phase::Update, [this](Scene&, Timestep) { Meddle(); });
    }

    /// A frame depends only on the scene, its number and the player.
    void Play(std::uint64_t player = 0) {
        test::Random hand(scene.GetFrameCount() * 7 + player);
        scene.GetResource<Fate>().dice += player;
        const Input::Scope scope(input_);
        ScriptedInput keys;
        hand.OneIn(4) ? void(keys.Tap(Key::Space)) : void();
        Input::Poll(keys);
        BetweenFrames();
        scene.Update(0.004 + 0.005 * static_cast<double>(hand.Below(6)));
        Read();
    }

    [[nodiscard]] std::uint64_t Hash() const { return HashScene(scene, catalog); }

    void Validate() const {
        detail::StateOf(scene).Validate();
        if (const detail::LinkSet* const links = detail::LinkSet::Of(detail::StateOf(scene))) {
            links->Validate();
        }
    }

    const StateGraph graph = MakeGraph(Phase::Update);
    const StateGraph otherGraph = MakeGraph(Phase::FixedUpdate);
    TypeCatalog catalog;
    NamedEvents names;
    Scene scene;

private:
    template <int... Ns>
    void LookAt(std::integer_sequence<int, Ns...> /*numbers*/) {
        ((void)detail::WorldOf(scene.GetRegistry()).pools.Assure<Filler<Ns>>(), ...);
    }

    void Describe() {
        catalog.AddResource<Fate>("Fate").Field("dice", &Fate::dice).Field("trace", &Fate::trace);
        catalog.AddResource<Diary>("Diary").Field("lines", &Diary::lines);
        catalog.AddComponent<Place>("Place").Field("x", &Place::x);
        catalog.AddComponent<Speed>("Speed").Field("x", &Speed::x);
        catalog.AddComponent<Label>("Label").Field("text", &Label::text).Field("about", &Label::about);
        catalog.AddComponent<Flag>("Flag");
        catalog.AddComponent<Rooted>("Rooted").Field("depth", &Rooted::depth);
        catalog.AddLink<Likes>("Likes").Field("amount", &Likes::amount);
        catalog.AddLink<OwnedBy>("OwnedBy");
        catalog.AddLink<Follows>("Follows").Field("why", &Follows::why);
        catalog.AddEvent<Ping>("Ping").Field("value", &Ping::value);
        catalog.AddEvent<Letter>("Letter").Field("text", &Letter::text);
        catalog.AddScript<Walker>("Walker")
            .Field("steps", &Walker::steps)
            .Method<&Walker::OnPing>("OnPing")
            .Method<&Walker::Beat>("Beat");
        catalog.AddScript<Talker>("Talker")
            .Field("said", &Talker::said)
            .Method<&Talker::OnLetter>("OnLetter")
            .Method<&Talker::Leave>("Leave");
        catalog.AddScript<Late>("Late");
        catalog.AddScript<StateMachine>("Moods", graph);
        catalog.AddScript<OtherMachine>("OtherMoods", otherGraph);
        catalog.Ignore<Mesh>();
    }

    /// It may be null.
    Entity Any() {
        Registry& registry = scene.GetRegistry();
        return scene.GetEntity(registry.FindByIndex(scene.GetResource<Fate>().Below(registry.Size() + 20)));
    }

    void Spawn(Fate& fate, std::uint32_t kind) {
        const Entity entity = scene.CreateEntity(fate.OneIn(6) ? "Name " + std::to_string(fate.Below(5)) : "");
        fate.Note(15, entity);
        entity.AddComponent<Place>();
        kind % 2 == 0 ? void(entity.AddComponent<Speed>(fate.Below(9))) : void();
        kind % 3 == 0 ? void(entity.AddComponent<Label>(std::string(fate.Below(40), 'x'), Any())) : void();
        kind == 1 ? void(entity.AddScript<Walker>()) : void();
        kind == 2 ? void(entity.AddComponent<NativeScriptComponent>().Bind<Talker>()) : void();
        kind == 3 ? void(entity.AddScript<StateMachine>(graph)) : void();
        kind == 4 ? void(entity.AddComponent<Rooted>()) : void();
    }

    template <class T, class... Args>
    static void Toggle(Entity entity, const Args&... args) {
        if constexpr (std::is_base_of_v<ScriptableEntity, T>) {
            entity.RemoveScript<T>() ? void() : void(entity.AddScript<T>(args...));
        } else {
            entity.RemoveComponent<T>() ? void() : void(entity.AddComponent<T>(args...));
        }
    }

    void Change(Fate& fate, Entity entity, Entity other) {
        switch (fate.Below(22)) {
        case 0:
        case 1: return entity.Destroy();
        case 2: return entity.DestroyLater();
        case 3: return Spawn(fate, fate.Below(6));
        case 4: return Toggle<Flag>(entity);
        case 5: return Toggle<Speed>(entity);
        case 6: return Toggle<Walker>(entity);
        case 7: return fate.OneIn(9) ? Toggle<Late>(entity) : Toggle<Talker>(entity);
        case 8: return fate.OneIn(5) ? Toggle<OtherMachine>(entity, otherGraph) : Toggle<StateMachine>(entity, graph);
        case 9: return entity.SetEnabled(fate.OneIn(2));
        case 10:
            return other.GetId() < entity.GetId() && !other.GetParent() && entity.GetChildCount() == 0
                       ? entity.SetParent(other)
                       : entity.SetSiblingIndex(0);
        case 11: return entity.SetName("Name " + std::to_string(fate.Below(8)));
        case 12: return void(entity.Link<Likes>(other, static_cast<int>(fate.Below(9))));
        case 13:
            return fate.OneIn(2) ? void(entity.Link<OwnedBy>(other))
                                 : void(entity.Link<Follows>(other, std::string(25, 'f')));
        case 14: return void(entity.Unlink<Likes>(entity.GetTarget<Likes>()));
        case 15: return scene.GetEvents().Enqueue(entity, Ping{2});
        case 16:
            return scene.GetEvents().Enqueue(fate.OneIn(2) ? entity.GetId() : EntityId(),
                                             Letter{std::string(fate.Below(50), 'l')});
        case 17: return fate.OneIn(4) ? scene.GetEvents().Enqueue(Ping{1}) : void();
        case 18:
            return names
                .Enqueue(scene.GetEvents(), "Bell",
                         {{"times", std::int64_t{fate.Below(5)}}, {"pitch", 2.0}, {"by", other.GetId()}})
                .Value();
        case 19: return entity.HasScript<StateMachine>() ? entity.GetComponent<StateMachine>().GoTo("Angry") : void();
        case 20:
            return entity.HasScript<Walker>() ? TaskHandle::Find<&Walker::Beat>(entity.GetComponent<Walker>()).Cancel()
                                              : void();
        default:
            return fate.OneIn(3) ? void(scene.RemoveResource<Diary>())
                   : scene.TryGetResource<Diary>() != nullptr
                       ? scene.GetResource<Diary>().lines.emplace_back(20, 'd').push_back('!')
                       : void(scene.EmplaceResource<Diary>());
        }
    }

    void Meddle() {
        Fate& fate = scene.GetResource<Fate>();
        for (std::uint32_t left = fate.Below(3); left != 0; --left) {
            const Entity entity = Any();
            const Entity other = Any();
            entity.IsAlive() && other.IsAlive() ? Change(fate, entity, other) : Spawn(fate, fate.Below(6));
        }
    }

    void BetweenFrames() {
        Fate& fate = scene.GetResource<Fate>();
        if (fate.OneIn(scene.GetRegistry().Size() < 80 ? 6 : 90)) {
            for (std::uint32_t left = fate.Below(300), kinds = 1 + fate.Below(6); left != 0; --left) {
                Spawn(fate, fate.Below(kinds));
            }
        }
        Meddle();
        switch (fate.Below(400)) {
        case 0: return scene.Clear();
        case 1:
        case 2: return scene.GetRegistry().Compact();
        case 3:
        case 4: return scene.GetRegistry().Sort<Speed>([](const Speed& a, const Speed& b) { return a.x < b.x; });
        case 5: return scene.Stop();
        case 6:
        case 7: return scene.SetPaused(true);
        case 8: return scene.SetTimeScale(0.5F * static_cast<float>(1 + fate.Below(3)));
        case 9: return scene.SetFixedStep(0.01 * (1 + fate.Below(2)));
        default: return fate.OneIn(4) ? (scene.SetPaused(false), scene.Start()) : void();
        }
    }

    /// Puts the order of each kind of loop in the trace.
    void Read() {
        Fate& fate = scene.GetResource<Fate>();
        scene.Each([&](EntityId id, const Place&) { fate.Note(16, id); });
        scene.Each([&](EntityId id, const Speed&, const Place&) { fate.Note(17, id); });
        scene.Each([&](EntityId id, const Label& label) { fate.Note(label.about.GetId().ToInteger(), id); });
        scene.Each([&](EntityId id, const Flag&) { fate.Note(18, id); });
        scene.Each([&](EntityId id, const Rooted&, FromParent<const Place> above) { fate.Note(above ? 19 : 20, id); });
        scene.EachLink<Likes>([&](Entity source, Entity target) { fate.Note(target.GetId().GetIndex(), source); });
        fate.Note(21, scene.FindEntityByName("Name 1"));
    }

    InputState input_;
};

} // namespace game

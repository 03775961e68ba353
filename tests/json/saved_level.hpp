#pragma once

// A small game with one of each thing that a saved game holds. Its file of version 1 is among the samples.

#include <troupe/flow.hpp>
#include <troupe/links.hpp>
#include <troupe/named_events.hpp>
#include <troupe/reflect.hpp>
#include <troupe/save_game.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/troupe.hpp>

#include <limits>
#include <string>

namespace keep {

using namespace troupe;

struct Spot {
    float x = 0;
};
struct Score {
    int points = 0;
};
struct Alarm {};
struct Hit {
    int damage = 0;
};
struct Guards {
    Entity since;
};

/// All that has happened, which is no part of the game.
struct Diary {
    std::string text;
};

struct Bomb : ScriptableEntity {
    void OnCreate() {
        Note("create");
        Subscribe<&Bomb::OnHit>(GetEntity(), *this);
    }
    void OnStart() {
        Note("start");
        After<&Bomb::Explode>(*this, 3);
        Every<&Bomb::Tick>(*this, 0, Phase::FixedUpdate);
    }
    void OnDestroy() { Note("destroy"); }
    void OnHit(const Hit& hit) { Note("hit" + std::to_string(hit.damage)); }
    void Explode() {
        Note("bang");
        GetResource<Score>().points += 10;
    }
    void Tick() { ++ticks; }
    void Resume() {
        fuse = TaskHandle::Find<&Bomb::Explode>(*this);
        Note("resume");
    }
    void Note(const std::string& word) const { GetResource<Diary>().text += word + " "; }

    int ticks = 0;
    Entity thrower;
    TaskHandle fuse;
};

struct Weather : Scene::Participant {
    explicit Weather(Scene& scene) : Participant(scene, "weather") {}
    Result<DataValue> Save() override { return DataValue(DataValue::Object{{"rain", rain}, {"over", over}}); }
    Result<> Check(const DataValue& data) override {
        const DataValue* const given = data.Find("rain");
        return given != nullptr && given->IsNumber() ? Result<>() : DataError{"", 0, "rain", "expected a number."};
    }
    void Load(const DataValue& data) override {
        rain = data.Is(DataValue::Kind::Null) ? 0 : data.Find("rain")->AsNumber();
        over = data.Find("over") != nullptr && data.Find("over")->Is(DataValue::Kind::Entity)
                   ? data.Find("over")->AsEntity()
                   : EntityId();
    }

    double rain = 0;
    EntityId over;
};

inline StateGraph MakeGraph(const char* alert = "Alert") {
    return StateGraph::Build(
               {.name = "Guard",
                .states = {{.name = "Idle"}, {.name = alert}},
                .transitions = {{"Idle", alert, {When::Event<Hit>()}}, {alert, "Idle", {When::After(2)}}}})
        .Value();
}

/// A scene that can load the game.
struct Host {
    explicit Host(bool described = true) {
        scene.BindResource(diary);
        names.Declare("Bell", {{"pitch", 0.0}}).Value();
        scene.BindResource(names);
        scene.GetEvents()
            .Subscribe<NamedEvent>([this](const NamedEvent& bell) { diary.text += bell.GetName() + " "; })
            .Detach();
        if (described) {
            catalog.AddComponent<Spot>("Spot").Field("x", &Spot::x);
            catalog.AddResource<Score>("Score").Field("points", &Score::points);
            catalog.AddResource<Alarm>("Alarm");
            catalog.AddEvent<Hit>("Hit").Field("damage", &Hit::damage);
            catalog.AddLink<Guards>("Guards").Field("since", &Guards::since);
            catalog.AddScript<Bomb>("Bomb")
                .Field("ticks", &Bomb::ticks)
                .Field("thrower", &Bomb::thrower)
                .Method<&Bomb::OnHit>("OnHit")
                .Method<&Bomb::Explode>("Explode")
                .Method<&Bomb::Tick>("Tick")
                .AfterLoad<&Bomb::Resume>();
            catalog.AddScript<StateMachine>("Guard", graph);
        }
    }

    /// Plays a second, and stops in the middle of everything.
    void Begin() {
        const Entity thrower = scene.CreateEntity("Thrower");
        const Entity bomb = scene.CreateEntity("Bomb");
        const Entity guard = scene.CreateEntity("Guard");
        const Entity dud = scene.CreateEntity("Bomb");
        scene.EmplaceResource<Score>(5);
        thrower.AddComponent<Spot>(1.0F);
        bomb.AddComponent<Spot>(2.5F);
        bomb.AddScript<Bomb>().thrower = thrower;
        dud.AddScript<Bomb>();
        dud.SetParent(bomb);
        guard.AddScript<StateMachine>(graph);
        guard.Link<Guards>(bomb, guard);
        scene.SetFixedStep(0.25);
        scene.Update(0.5);
        scene.GetEvents().Publish(guard, Hit{1});
        dud.SetEnabled(false);
        scene.Update(0.5);
        scene.CreateEntity("Late").AddScript<Bomb>();
        scene.CreateEntity("Doomed").DestroyLater();
        thrower.Destroy();
        scene.GetEvents().Enqueue(bomb, Hit{4});
        names.Enqueue(scene.GetEvents(), "Bell", {{"pitch", std::numeric_limits<double>::infinity()}}).Value();
        weather.rain = 0.5;
        weather.over = guard;
        diary.text.clear();
    }

    const StateGraph graph = MakeGraph();
    Diary diary;
    NamedEvents names;
    TypeCatalog catalog;
    Scene scene;
    Weather weather{scene};
};

} // namespace keep

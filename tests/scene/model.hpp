#pragma once

// Scripts that do random things from every hook, checked against the rules of their lifecycle.
#include "../support/support.hpp"

#include <troupe/scene.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace scene_model {

using namespace troupe;
using namespace test;

enum class Life { Waiting, Created, Started };

/// What the test knows of one script.
struct Record {
    Entity entity;
    Life life = Life::Waiting;
    bool awake = true;
    bool owedUpdate = false; ///< Started and enabled since the phase began.
    bool updated = false;
};

struct Model {
    /// Unless it `restarts`, it never calls `Stop` or `Clear`, which would hide whatever builds up during a run.
    explicit Model(std::uint64_t seed, bool restarts = true) : random(seed), mayRestart(restarts) {
        scene->AddSystem(Phase::Update, [this](Scene&, Timestep) { BeforeUpdates(); }, -1);
        scene->AddSystem(Phase::Update, [this](Scene&, Timestep) { AfterUpdates(); }, 1);
    }
    ~Model() { End(); }

    /// One frame.
    void Step() {
        std::erase_if(parents, [](const auto& link) { return !link.first.IsAlive(); });
        std::erase_if(off, [](Entity entity) { return !entity.IsAlive(); });
        Meddle(1);
        scene->Start();
        scene->Update(0.02);
        clearWaits = false;
    }

    void End() {
        owner.reset();
        Expect(records.empty(), "a script outlived its scene");
    }

    void BeforeUpdates() {
        for (Record* record : records) {
            Expect(record->entity.IsEnabled() == IsEnabled(record->entity), "IsEnabled");
            Expect(record->life == Life::Started || !record->entity.IsEnabled() || clearWaits, "left waiting");
            record->owedUpdate = record->life == Life::Started && record->entity.IsEnabled();
            record->updated = false;
        }
    }

    void AfterUpdates() {
        static_cast<detail::SceneState*>(detail::WorldOf(scene->GetRegistry()).Host())->Validate();
        for (const Record* record : records) {
            Expect(record->updated || !record->owedUpdate || !record->entity.IsEnabled(), "missed a turn");
        }
    }

    void Expect(bool holds, const char* what) {
        if (!holds && failure.empty()) {
            failure = what;
        }
    }

    /// By the model's own record of parents and switches.
    [[nodiscard]] bool IsEnabled(Entity entity) const {
        for (; entity != Entity{}; entity = parents.contains(entity) ? parents.at(entity) : Entity{}) {
            if (off.contains(entity)) {
                return false;
            }
        }
        return true;
    }

    void Meddle(std::size_t rarity) {
        if (depth < 4 && random.OneIn(rarity)) {
            ++depth;
            Act();
            --depth;
        }
    }

    void Act();
    void UseEverydayCalls(Entity entity);
    void Restart();
    Entity Spawn();

    Random random;
    bool mayRestart;
    std::optional<Scene> owner{std::in_place};
    Scene* scene = &*owner; ///< Hooks use it while it is being destroyed.
    std::vector<Entity> entities;
    std::map<Entity, Entity> parents;
    std::set<Entity> off;
    std::set<Record*> records;
    std::string failure;
    int depth = 0;
    int dying = 0;
    int removing = 0;
    bool clearWaits = false; ///< Or has, since the frame began.
    std::size_t updates = 0;
    std::uint64_t operations = 0; ///< Random acts. The hooks that follow from them do not count.
};

template <int Kind>
struct Actor : ScriptableEntity {
    Actor(Model& m, Entity entity) : model(m), record{entity} { model.records.insert(&record); }
    ~Actor() {
        model.Expect(record.life == Life::Waiting, "destructed without OnDestroy");
        model.records.erase(&record);
    }

    void OnCreate() {
        Hook(Life::Waiting, Life::Created, "OnCreate");
        Subscribe<Tag>([this](const Tag&) { Hook(record.life, record.life, "a listener"), model.Meddle(60); });
        model.Meddle(3);
    }
    void OnStart() {
        Hook(Life::Created, Life::Started, "OnStart");
        record.awake = true;
        model.Meddle(3);
    }
    void OnUpdate(Number& n) {
        Hook(Life::Started, Life::Started, "OnUpdate");
        model.Expect(!std::exchange(record.updated, true), "updated twice");
        model.Expect(&n == &GetComponent<Number>() && GetEntity() == record.entity, "the wrong component");
        if (HasComponent<Number, Position>()) {
            model.Expect(&std::get<1>(GetComponent<Position, Number>()) == &n, "a script's GetComponent of several");
        }
        ++model.updates;
        model.Meddle(15);
    }
    void OnEnable() { Switched(true); }
    void OnDisable() { Switched(false); }
    void OnDestroy() {
        model.Expect(record.life != Life::Waiting, "OnDestroy without OnCreate");
        model.Expect(GetEntity().IsAlive() && HasComponent<Number>(), "not whole in OnDestroy");
        model.Expect(GetEntity().IsBeingDestroyed() || model.removing != 0 || !GetScene().IsRunning(),
                     "IsBeingDestroyed");
        record.life = Life::Waiting;
        record.owedUpdate = false;
        ++model.dying;
        model.Meddle(4);
        --model.dying;
    }

    void Hook(Life from, Life to, const char* what) {
        model.Expect(record.life == from && GetEntity().IsAlive() && model.IsEnabled(record.entity), what);
        model.Expect(model.dying != 0 || !GetEntity().IsBeingDestroyed(), "being destroyed outside a destruction");
        record.life = to;
    }

    void Switched(bool on) {
        model.Expect(record.life == Life::Started && std::exchange(record.awake, on) != on, "unbalanced switching");
        model.Expect(model.IsEnabled(record.entity) == on, "told the wrong state");
        record.owedUpdate = false;
        model.Meddle(6);
    }

    Model& model;
    Record record;
};

inline Entity Model::Spawn() {
    const std::string name = "actor" + (operations % 2 == 0 ? std::to_string(operations) : ""); // new, or shared
    const Entity entity = entities.emplace_back(scene->CreateEntity(name));
    entity.AddComponent<Number>();
    random.OneIn(2) ? (void)entity.AddScript<Actor<0>>(*this, entity) : (void)entity.AddScript<Actor<1>>(*this, entity);
    return entity;
}

inline void Model::Restart() {
    clearWaits = true;
    scene->Clear();
    if (dying == 0) {
        const Entity first = Spawn();
        Expect(scene->FindEntityByName(first.GetName()) == first, "the caller of Clear found the old level");
    }
}

inline void Model::UseEverydayCalls(Entity entity) {
    const Number* const number = &entity.GetComponent<Number>();
    Expect(&entity.SetComponent<Number>(7) == number && &entity.GetOrAddComponent<Number>(8) == number &&
               number->value == 7,
           "SetComponent and GetOrAddComponent keep the object");
    entity.GetOrAddComponent<Position>();
    entity.SetComponent<Velocity>(1, 2);
    Expect(std::get<1>(entity.GetComponent<Position, Velocity>()).y == 2, "GetComponent of several");
    Expect(scene->FindEntityByIndex(entity.GetId().GetIndex()) == entity, "FindEntityByIndex");
    const auto view = scene->View<Position, const Velocity>();
    Expect(view.Contains(entity) == IsEnabled(entity), "a view contains only the enabled");
    for (const Entity other : view) {
        Expect(IsEnabled(other) && view.Get<Velocity>(other).y == 2, "a view's entities");
        Meddle(20);
    }
    if (random.OneIn(5)) {
        scene->RemoveAllComponents<Position, Velocity>();
        Expect(view.IsEmpty() && !entity.HasAnyComponent<Position, Velocity>(), "RemoveAllComponents");
    } else if (entity.IsAlive() && random.OneIn(2)) {
        const bool had = entity.HasAnyComponent<Position, Velocity>();
        Expect(entity.RemoveComponent<Position, Velocity>() == (had ? 2U : 0U), "RemoveComponent of several");
    }
    if (random.OneIn(4)) {
        scene->GetEvents().Clear();
        scene->RemoveResource<Counted>() ? void() : (void)scene->EmplaceResource<Counted>(1);
    }
}

inline void Model::Act() {
    std::erase_if(entities, [](Entity e) { return !e.IsAlive(); });
    const auto any = [this] { return entities[random.Below(entities.size())]; };
    const std::size_t choice = entities.size() < 80 && dying == 0 ? random.Below(60) : random.Below(100);
    if (choice < 40 && entities.size() >= 200) {
        return; // or listeners that spawn listeners would multiply without end
    }
    ++operations;
    if (choice < 40 || entities.empty()) {
        Spawn();
    } else if (const Entity entity = any(); choice < 50) {
        const bool on = !random.OneIn(3);
        on ? (void)off.erase(entity) : (void)off.insert(entity);
        entity.SetEnabled(on);
    } else if (choice < 58 && dying == 0) {
        if (const Entity parent = any(); parent < entity) { // so that there is never a cycle
            parents[entity] = parent;
            entity.SetParent(parent);
        }
    } else if (choice < 66 && dying == 0) {
        ++removing;
        entity.HasScript<Actor<0>>() ? (void)entity.RemoveScript<Actor<0>>()
                                     : (void)entity.AddScript<Actor<0>>(*this, entity);
        --removing;
    } else if (choice < 70 && dying == 0) {
        random.OneIn(2) ? (void)entity.AddOrReplaceComponent<Number>() : UseEverydayCalls(entity);
    } else if (choice < 73) {
        random.OneIn(2) ? scene->GetEvents().Publish(Tag{}) : scene->GetEvents().Enqueue<Tag>();
    } else if (choice < 80) {
        entity.DestroyLater();
    } else if (choice == 80 && mayRestart && random.OneIn(10)) {
        random.OneIn(3) ? Restart() : scene->Stop();
    } else {
        entity.Destroy();
    }
}

} // namespace scene_model

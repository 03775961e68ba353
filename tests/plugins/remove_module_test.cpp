// One scene, used from this program and from a library with hidden visibility that it loads and unloads.
#include "../../examples/hot_reload/library.hpp"
#include "../support/support.hpp"
#include "../support/test_memory.hpp"
#include "shared.hpp"

#include <troupe/changes.hpp>
#include <troupe/snapshot.hpp>

#include <filesystem>
#include <memory>
#include <optional>

using namespace troupe;
using namespace both;

struct Mismatched {
    char value = 0;
};

namespace {

struct Private {
    int value = 0;
};

struct Host {
    Host() { Load(); }

    void Load() {
        auto* const start = library.emplace(TROUPE_TEST_PLUGIN).Find<StartFunction>("StartPlugin");
        REQUIRE_MESSAGE((start != nullptr), Library::GetError());
        start(GetModuleContext(), plugin);
    }

    /// From here on, any pointer that is left to the library's code or constants is a crash.
    void Unload() {
        RemoveModule(scene, plugin.id);
        library.reset();
        REQUIRE_FALSE(Library::IsLoaded(TROUPE_TEST_PLUGIN));
    }

    std::optional<Library> library;
    Plugin plugin;
    Log log;
    test::TestMemory memory;
    Scene scene{memory};
    Entity entity = scene.CreateEntity();
};

} // namespace

TEST_CASE_FIXTURE(Host, "a named type is one pool across libraries, and same-named anonymous types are two") {
    SUBCASE("met first by the program") {
        scene.GetRegistry().Reserve<Shared, Private>(1);
    }
    SUBCASE("met first by the library") {}
    plugin.addBasics(entity);
    scene.Update(0);
    scene.GetEvents().Publish(Shared{10});
    CHECK(entity.GetComponent<Shared>().value == 18);
    CHECK(scene.View<Shared>().Count() == 1);
    CHECK_FALSE(entity.HasComponent<Private>());
    CHECK_MISUSE("already has a both::Shared", plugin.addBasics(entity));
}

TEST_CASE_FIXTURE(Host, "a snapshot rewinds a plug-in's types, and restoring it once they are removed is misuse") {
    const TypeCatalog catalog;
    Snapshot before;
    Snapshot after;
    before.Capture(scene, catalog).Value();
    plugin.addEverything(entity, log);
    scene.Update(0);
    before.Restore(scene);
    CHECK(scene.GetRegistry().GetComponentNames(entity).empty());
    after.Capture(scene, catalog).Value();
    Unload();
    CHECK_MISUSE("RemoveModule", before.Restore(scene));
    CHECK(after.IsEmpty());
    after.Capture(scene, catalog).Value();
    scene.Update(0);
    after.Restore(scene);
}

TEST_CASE_FIXTURE(Host, "a plug-in sees its host's input") {
    InputState state;
    const Input::Scope scope(state);
    CHECK_FALSE(plugin.isKeyPressed(Key::P));
    state.PressKey(Key::P);
    CHECK(plugin.isKeyPressed(Key::P));
}

TEST_CASE_FIXTURE(Host, "one name with two sizes is misuse") {
    scene.GetRegistry().Reserve<Mismatched>(0);
    CHECK_MISUSE("has another size or alignment in another library", plugin.addMismatched(entity));
}

TEST_CASE_FIXTURE(Host, "removing a plug-in ends all that it added: scripts first, and resources last") {
    plugin.addEverything(entity, log);
    for (int frame = 0; frame < 3; ++frame) {
        scene.Update(0);
    }
    const std::string id = GetStableId(entity);
    Unload();
    CHECK(log.words == "machine script coroutine component profiler system observer event timer listener resource ");
    CHECK(entity.RemoveComponent<NativeScriptComponent>()); // every scene uses this type
    CHECK(scene.GetRegistry().GetComponentNames(entity).empty());
    CHECK_FALSE(log.timer.IsActive());
    CHECK(GetStableId(entity) == id);
    scene.Each([](Entity) {});
    scene.Update(0);
}

TEST_CASE_FIXTURE(Host, "a plug-in's tasks and tagged machines end with it, and the host's tasks go on") {
    plugin.addFlow(entity, log);
    int calls = 0;
    Every(entity, 0, [&calls] { ++calls; });
    scene.Update(0);
    Unload();
    CHECK_FALSE(log.timer.IsActive());
    for (const char* word : {"machine ", "timer ", "coroutine "}) {
        CHECK(log.words.find(word) != std::string::npos);
    }
    scene.Update(100);
    CHECK(calls == 2);
}

TEST_CASE_FIXTURE(Host, "a plug-in's kinds of link and its executor go with it, and a kind that the host uses stays") {
    int heard = 0;
    const Subscription listener = scene.GetEvents().Subscribe<Shared>([&](const Shared& s) { heard += s.value; });
    plugin.addRelations(entity, log);
    const Entity other = scene.CreateEntity();
    other.Link<Label>(entity);
    scene.Update(0);
    CHECK(heard == 5);
    Unload();
    CHECK(log.words == "link executor ");
    CHECK(entity.TryGetLink<Label>(entity)->text.starts_with("a label"));
    other.Link<Private>(entity);
    entity.Destroy();
    CHECK_FALSE(other.GetTarget<Label>());
    scene.GetRegistry().Compact();
}

TEST_CASE_FIXTURE(Host, "a tracker follows its type from a plug-in's pool to a new one") {
    ChangeTracker<Shared> tracker(scene);
    int total = 0;
    const auto look = [&] {
        tracker.Each([&](EntityId, const Shared* before, const Shared* now) {
            total += (now != nullptr ? now->value : 0) - (before != nullptr ? before->value : 0);
        });
        return total;
    };
    plugin.addBasics(entity);
    CHECK(look() == 7);
    Unload();
    scene.CreateEntity().AddComponent<Shared>(7);
    scene.CreateEntity().AddComponent<Shared>(1);
    CHECK(look() == 8);
}

TEST_CASE_FIXTURE(Host, "what the host uses too stays, though the plug-in met it first") {
    plugin.addEverything(entity, log);
    scene.Update(0);
    int timers = 0;
    std::string heard;
    const Entity own = scene.CreateEntity();
    own.AddComponent<Label>("the host's label, too long for a small string");
    own.AddScript<Spinner>();
    const StateGraph graph = StateGraph::Build({.states = {{.name = "A"}, {.name = "B"}},
                                                .transitions = {{"A", "B", {When::Event<Shared>()}}}})
                                 .Value();
    const StateMachine& machine = own.AddScript<StateMachine>(graph);
    const Entity third = scene.CreateEntity();
    plugin.addMachine(third, graph);
    Every(scene, 0, [&timers] { ++timers; });
    const Subscription listening = scene.GetEvents().Subscribe<Label>([&](const Label& label) { heard = label.text; });
    scene.GetEvents().Enqueue(Label{}); // which shows how to destroy one
    scene.Update(0);

    Unload();
    scene.GetEvents().Publish(Shared{});
    scene.GetRegistry().Sort<Label>([](const Label& a, const Label& b) { return a.text > b.text; });
    scene.Update(0);
    CHECK(entity.GetComponent<Label>().text == "a label that is too long for a small string..");
    CHECK(own.GetComponent<Label>().text == "the host's label, too long for a small string");
    CHECK(entity.GetScript<Spinner>().turns == 3);
    CHECK(own.GetScript<Spinner>().turns == 2);
    CHECK(machine.GetState() == "B");
    CHECK(third.GetScript<StateMachine>().GetState() == "B");
    CHECK_FALSE(entity.HasScript<StateMachine>());
    CHECK(timers == 2);
    CHECK(heard == "a farewell that is too long for a small string");
}

TEST_CASE_FIXTURE(Host, "the host's listener for an entity outlasts a plug-in that listened for it first") {
    plugin.addEverything(entity, log);
    int heard = 0;
    Subscription listening = scene.GetEvents().Subscribe<Label>(entity, [&heard](const Label&) { ++heard; });
    Unload();
    scene.GetEvents().Publish(entity, Label{});
    listening.Cancel();
    scene.GetEvents().Publish(entity, Label{});
    CHECK(heard == 1);
}

TEST_CASE_FIXTURE(Host, "the host's script keeps its listeners, though the plug-in met its class first") {
    plugin.addEar(entity);
    entity.AddComponent<Shared>();
    scene.Update(0);
    const Entity own = scene.CreateEntity();
    own.AddScript<Ear>();
    const Shared& told = own.AddComponent<Shared>();
    scene.Update(0);
    Unload();
    scene.GetEvents().Publish(Shared{});
    scene.Update(0);
    CHECK(told.value == 1);
}

TEST_CASE_FIXTURE(Host, "a script that the plug-in bound stays bound if the host uses its class") {
    plugin.addEar(entity);
    scene.CreateEntity().AddScript<Ear>();
    Unload();
    CHECK(entity.HasScript<Ear>());
    entity.RemoveComponent<NativeScriptComponent>();
    CHECK_FALSE(entity.HasScript<Ear>());
}

TEST_CASE_FIXTURE(Host, "a queued event that only the plug-in could destroy is dropped, and its listeners stay") {
    plugin.addEverything(entity, log);
    std::string heard;
    const Subscription listening = scene.GetEvents().Subscribe<Label>([&](const Label& label) { heard += label.text; });
    scene.Update(0);
    Unload();
    scene.GetEvents().Enqueue(Label{"the host's"});
    scene.Update(0);
    CHECK(heard == "the host's");
}

TEST_CASE_FIXTURE(Host, "replacing a component counts as using it") {
    plugin.addBasics(entity);
    entity.AddOrReplaceComponent<Shared>(3);
    Unload();
    CHECK(entity.HasComponent<Shared>());
}

TEST_CASE_FIXTURE(Host, "the host's graphs that a plug-in started go on hearing events, and following switches") {
    int heard = 0;
    const auto build = [&heard] {
        return StateGraph::Build({.states = {{.name = "A"}, {.name = "B", .start = [&heard] { ++heard; }}},
                                  .transitions = {{"A", "B", {When::Event<Shared>()}}}})
            .Value();
    };
    Entity last;
    for (int i = 0; i < 30; ++i) {
        last = scene.CreateEntity();
        plugin.addMachine(last, build());
    }
    scene.Update(0);
    entity.AddScript<StateMachine>(build());
    Unload();
    scene.GetEvents().Publish(last, Shared{});
    scene.Update(0);
    CHECK(heard == 1);
    entity.SetEnabled(false);
    scene.GetEvents().Publish(Shared{});
    scene.Update(0);
    CHECK(heard == 30);
}

TEST_CASE_FIXTURE(Host, "the host's machines keep their turn among its systems") {
    const auto tick = [this] { log.words += "machine "; };
    entity.AddScript<StateMachine>(StateGraph::Build({.states = {{.name = "A", .tick = tick}}}).Value());
    scene.Start();
    scene.AddSystem(Phase::Update, [this](Scene&, Timestep) { log.words += "system "; });
    Unload();
    scene.Update(0);
    CHECK(log.words == "machine system ");
}

TEST_CASE_FIXTURE(Host, "what two plug-ins use passes to the second, and goes with that") {
    const char* const copy = TROUPE_TEST_PLUGIN ".copy";
    std::filesystem::remove(copy);
    std::filesystem::copy_file(TROUPE_TEST_PLUGIN, copy);
    std::optional<Library> other(copy);
    Plugin second;
    other->Find<StartFunction>("StartPlugin")(GetModuleContext(), second);
    const Entity theirs = scene.CreateEntity();
    plugin.addEverything(entity, log);
    second.addEverything(theirs, log);
    scene.Update(0);
    SUBCASE("while running") {}
    SUBCASE("while stopped") {
        scene.Stop();
    }
    SUBCASE("while disabled") {
        entity.SetEnabled(false);
        theirs.SetEnabled(false);
    }
    Unload();
    entity.SetEnabled(true);
    theirs.SetEnabled(true);
    scene.Start();
    scene.Update(0);
    CHECK(entity.GetScript<Spinner>().turns == 2);
    CHECK(entity.GetComponent<Label>().text.ends_with("string."));
    CHECK(theirs.GetComponent<Label>().text.ends_with("string.."));
    CHECK_FALSE(entity.HasScript<StateMachine>());
    CHECK(theirs.GetScript<StateMachine>().GetState() == "On");
    CHECK(log.timer.IsActive());

    RemoveModule(scene, second.id);
    other.reset();
    REQUIRE_FALSE(Library::IsLoaded(copy));
    scene.Update(0);
    CHECK_FALSE(entity.HasScript<Spinner>());
    CHECK_FALSE(entity.HasComponent<Label>());
}

TEST_CASE_FIXTURE(Host, "a type that only the plug-in used is forgotten, and may come back with another size") {
    plugin.addMismatched(entity);
    Unload();
    CHECK(entity.AddComponent<Mismatched>('a').value == 'a');
    CHECK(scene.View<Mismatched>().Count() == 1);
}

TEST_CASE_FIXTURE(Host, "a plug-in can be reloaded again and again, and memory stays flat") {
    scene.GetRegistry().Reserve<Shared>(0);
    std::size_t settled = 0;
    for (int round = 0; round < 12; ++round) {
        for (int i = 0; i < 100; ++i) {
            plugin.addBasics(scene.CreateEntity());
        }
        plugin.addEverything(scene.CreateEntity(), log);
        scene.Update(0);
        scene.Update(0);
        Unload();
        int total = 0;
        scene.Each([&total](const Shared& shared) { total += shared.value; });
        CHECK(total == 900);
        scene.Clear();
        scene.Update(0);
        settled = round == 3 ? memory.bytesHeld : settled;
        Load();
    }
    CHECK(memory.bytesHeld == settled);
}

TEST_CASE_FIXTURE(Host, "a plug-in can be removed from a registry or a channel that has no scene") {
    Registry registry;
    EventChannel events;
    plugin.addApart(registry, events, log);
    RemoveModule(registry, plugin.id);
    RemoveModule(events, plugin.id);
    Unload();
    CHECK(log.words == "component event listener ");
    CHECK(registry.Size() == 1);
    events.Publish(Shared{});
    events.Dispatch();
}

TEST_CASE_FIXTURE(Host, "a scene's registry and channel stand for the scene") {
    plugin.addBasics(entity);
    SUBCASE("the registry") {
        RemoveModule(scene.GetRegistry(), plugin.id);
    }
    SUBCASE("the channel") {
        RemoveModule(scene.GetEvents(), plugin.id);
    }
    library.reset();
    scene.Update(0);
    CHECK(scene.GetRegistry().GetComponentNames(entity).empty());
}

TEST_CASE_FIXTURE(Host, "a removal that cannot be safe is misuse") {
    CHECK_MISUSE("the module is null", RemoveModule(scene, ModuleId()));
    CHECK_MISUSE("cannot remove itself", RemoveModule(scene, ModuleId::Here()));
    CHECK_MISUSE("between frames", scene.Each([&](Entity) { RemoveModule(scene, plugin.id); }));
    const std::unique_ptr<Scene> theirs(plugin.makeScene());
    CHECK_MISUSE("that module made this scene", RemoveModule(*theirs, plugin.id));
    bool revives = true;
    plugin.addImmortal(entity, revives);
    CHECK_MISUSE("keep adding the module's types", RemoveModule(scene, plugin.id));
    revives = false;
    scene.Clear();
}

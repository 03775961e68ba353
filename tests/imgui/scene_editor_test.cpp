#include "../reflect/game_types.hpp"
#include "../support/support.hpp"

#include <troupe/flow.hpp>
#include <troupe/imgui.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

using Object = DataValue::Object;

struct Unique {
    std::unique_ptr<int> cache;
    Entity partner;
};

struct Hoarder : ScriptableEntity {
    std::unique_ptr<int> cache;
};

struct Editing {
    /// Files are scenes that are kept by name.
    SceneEditorOptions Options() {
        using Warnings = Result<std::vector<DataError>>;
        const auto load = [this](Scene& scene, const std::filesystem::path& path) -> Warnings {
            if (!files.contains(path)) {
                return DataError{path.string(), 0, "", "no such file."};
            }
            (void)CopyScene(files[path], scene, catalog);
            return std::vector<DataError>();
        };
        const auto save = [this](Scene& scene, const std::filesystem::path& path) -> Warnings {
            files[path].Clear();
            (void)CopyScene(scene, files[path], catalog);
            return std::vector<DataError>();
        };
        return {[this](Scene&) { ++prepared; }, load, save};
    }

    Entity Named(const std::string& name) { return editor.GetScene().FindEntityByName(name); }

    /// Everything that an edit can change.
    std::string Describe() {
        std::string text;
        const auto add = [&](Entity entity, const auto& self) -> void {
            text.append(GetStableId(entity)).append(entity.GetName()).append(entity.IsEnabledSelf() ? "+" : "-");
            for (const std::string& part : catalog.List(entity)) {
                text += part;
            }
            if (const Follower* const follower = entity.TryGetScript<Follower>()) {
                text.append(std::to_string(follower->speed))
                    .append(follower->target ? GetStableId(follower->target) : "");
            }
            for (const Entity child : entity.GetChildren()) {
                text += "(";
                self(child, self);
                text += ")";
            }
        };
        for (const Entity root : GetRootEntities(editor.GetScene())) {
            add(root, add);
        }
        return text;
    }

    Catalog catalog;
    std::map<std::filesystem::path, Scene> files;
    int prepared = 0;
    SceneEditor editor{catalog, Options()};
    EditHistory& history = editor.GetHistory();
};

} // namespace

TEST_CASE_FIXTURE(Editing, "undo of deleting a parent brings back its descendants, and references to them") {
    catalog.AddComponent<Unique>("Uncopyable").Field("partner", &Unique::partner);
    const Entity parent = editor.Create("Parent");
    const Entity grandchild = editor.Create("Grandchild", editor.Create("Child", parent));
    const Entity watcher = editor.Create("Watcher");
    watcher.AddScript<Follower>().target = grandchild;
    watcher.AddComponent<Unique>().partner = parent;
    const std::string before = Describe();
    editor.Select(parent);
    editor.Delete(parent).Value();
    CHECK(!editor.GetSelection());
    CHECK(history.GetUndoLabel() == "Delete");

    history.Undo();
    CHECK(Describe() == before);
    CHECK(Named("Watcher").GetScript<Follower>().target == Named("Grandchild"));
    CHECK(Named("Watcher").GetComponent<Unique>().partner == Named("Parent"));
    CHECK(editor.GetSelection() == Named("Parent"));
    CHECK(editor.GetNotice().empty());
    history.Redo();
    CHECK(editor.GetScene().GetRegistry().Size() == 1);
}

TEST_CASE_FIXTURE(Editing, "a duplicate has a type that cannot be copied, by its fields") {
    catalog.AddComponent<Unique>("Uncopyable").Field("partner", &Unique::partner);
    const Entity outsider = editor.Create("Outsider");
    const Entity parent = editor.Create("Parent");
    const Entity child = editor.Create("Child", parent);
    parent.AddComponent<Unique>().partner = child;
    child.AddComponent<Unique>().partner = outsider;
    editor.Duplicate(parent).Value();
    const Entity twin = editor.GetSelection();
    CHECK(twin.GetComponent<Unique>().partner == twin.GetChildren().at(0));
    CHECK(twin.GetChildren().at(0).GetComponent<Unique>().partner == outsider);
}

TEST_CASE_FIXTURE(Editing, "undo touches only the fields that changed, and an edit that changes nothing is no step") {
    const Entity hero = editor.GetScene().CreateEntity("Hero");
    Health& health = hero.AddComponent<Health>();
    editor.Set(hero, "Health", Object{{"now", 100}}).Value();
    editor.Rename(hero, hero.GetName()).Value();
    CHECK((!history.CanUndo() && !editor.IsModified()));
    editor.Set(hero, "Health", Object{{"current", 5}}).Value();
    health.lives = 9;
    history.Undo();
    CHECK((health.now == 100 && health.lives == 9));
}

TEST_CASE_FIXTURE(Editing, "one gesture may change several entities") {
    const Entity both[] = {editor.Create("Left"), editor.Create("Right")};
    const std::string before = Describe();
    for (const char* name : {"A", "B"}) {
        for (const Entity entity : both) {
            editor.Rename(entity, name, 7).Value();
        }
    }
    const std::string after = Describe();
    CHECK((history.Undo() && Describe() == before));
    CHECK((history.Redo() && Describe() == after));
}

TEST_CASE("any run of edits is undone and redone exactly") {
    for (std::uint64_t seed = 0; seed < test::Seeds(4); ++seed) {
        Editing with;
        SceneEditor& editor = with.editor;
        test::Random random(seed);
        std::vector<std::string> states{with.Describe()};
        const auto any = [&] {
            std::vector<Entity> all(1);
            editor.GetScene().Each<IncludeDisabled>([&all](Entity entity) { all.push_back(entity); });
            return all[random.Below(all.size())];
        };
        const auto edit = [&](Entity entity, Entity other) -> Result<> {
            switch (random.Below(9)) {
            case 0: return random.OneIn(2) ? editor.Delete(entity) : editor.Duplicate(entity);
            case 1: return entity && entity.GetParent() != other ? editor.Reparent(entity, other) : DataError();
            case 2: return editor.Rename(entity, std::to_string(random.Below(100)));
            case 3: return editor.SetEnabled(entity, random.OneIn(2));
            case 4: return editor.Add(entity, "Follower");
            case 5: return editor.Remove(entity, "Follower");
            case 6: return editor.Create("New", entity), Result<>();
            default:
                return editor.Set(entity, "Follower", Object{{"speed", random.Below(9)}, {"target", other.GetId()}});
            }
        };
        while (states.size() < 50) {
            const Entity entity = any();
            if (edit(entity, any()) && with.Describe() != states.back()) {
                states.push_back(with.Describe());
            }
            CHECK(with.Describe() == states.back());
        }
        for (std::size_t i = states.size() - 1; i-- != 0;) {
            CHECK((with.history.Undo() && with.Describe() == states[i]));
        }
        CHECK(!with.history.Undo());
        for (std::size_t i = 1; i < states.size(); ++i) {
            CHECK((with.history.Redo() && with.Describe() == states[i]));
        }
    }
}

TEST_CASE_FIXTURE(Editing, "Stop restores the edited scene, whatever was done during Play") {
    const Entity runner = editor.Create("Runner");
    runner.AddComponent<Transform>();
    runner.AddScript<Follower>();
    editor.Update(1);
    editor.Play();
    editor.Update(0);
    editor.Step();
    editor.Update(0);
    CHECK(prepared == 1);
    CHECK(editor.GetSelection().GetComponent<Transform>().position.x == 2);
    editor.Rename(editor.GetSelection(), "Changed").Value();
    CHECK(editor.Delete(runner).Error().cause == "the entity is dead, or of another scene.");
    editor.Stop();
    CHECK(editor.GetSelection() == runner);
    CHECK(runner.GetName() == "Runner");
    CHECK(runner.GetComponent<Transform>().position.x == 0);
    CHECK(history.GetUndoLabel() == "Create");
}

TEST_CASE_FIXTURE(Editing, "a refused edit changes nothing, and says why; so does a type that Play leaves out") {
    const Entity parent = editor.Create("Parent");
    const Entity child = editor.Create("Child", parent);
    editor.Add(child, "Health").Value();
    CHECK(!editor.Reparent(parent, child));
    CHECK(!editor.Add(child, "Health"));
    CHECK(!editor.Set(child, "Health", Object{{"lives", 300}}));
    CHECK(test::Mentions(editor.GetNotice(), "Health.lives: expected an integer from 0 to 255"));
    CHECK(history.GetUndoLabel() == "Add Health");
    child.AddComponent<test::Tag>();
    editor.Play();
    CHECK(test::Mentions(editor.GetNotice(), "does not describe: test::Tag"));
}

TEST_CASE_FIXTURE(Editing, "opening a file can be undone, and the editor knows what is not saved") {
    editor.Create("First");
    CHECK(editor.IsModified());
    editor.Save("one").Value();
    editor.Rename(Named("First"), "Second").Value();
    CHECK(editor.IsModified());
    history.Undo();
    CHECK(!editor.IsModified());
    history.Redo();
    editor.Save("two").Value();
    editor.Rename(Named("Second"), "Unsaved").Value();

    CHECK_ERROR("none: no such file", editor.Open("none"));
    editor.Open("one").Value();
    CHECK((Named("First") && !editor.IsModified()));
    history.Undo();
    CHECK((Named("Unsaved") && editor.IsModified() && editor.GetPath() == "two"));
}

TEST_CASE("the history keeps its last hundred steps, and a new edit drops what was undone") {
    EditHistory history;
    int value = 0;
    for (int i = 0; i < 150; ++i) {
        history.Record("add", [&value, i] { value = i; }, [&value, i] { value = i + 1; });
    }
    while (history.Undo()) {
    }
    CHECK(value == 50);
    history.Record("other", [] {}, [] {});
    CHECK(!history.CanRedo());
}

TEST_CASE("Play keeps the entities and timers that prepare makes") {
    const Catalog catalog;
    int waves = 0;
    SceneEditor editor(catalog, {.prepare = [&waves](Scene& scene) {
                           scene.CreateEntity("Camera");
                           Every(scene, 0.1, [&waves] { ++waves; });
                       }});
    editor.Create("Runner");
    editor.Play();
    editor.Update(0.125F);
    editor.Update(0.125F);
    CHECK(waves == 2);
    CHECK((editor.GetScene().FindEntityByName("Camera") && editor.GetScene().FindEntityByName("Runner")));
    editor.Stop();
    CHECK(!editor.GetScene().FindEntityByName("Camera"));
}

TEST_CASE("Play tells a copy from an entity of prepare's that has its stable id") {
    Catalog catalog;
    catalog.AddComponent<Unique>("Uncopyable");
    Scene hud;
    SceneEditor editor(catalog, {.prepare = [&](Scene& scene) { (void)CopyScene(hud, scene, catalog); }});
    const Entity level = editor.Create("Hud");
    (void)CopyScene(editor.GetScene(), hud, catalog);
    level.SetName("Level");
    level.AddComponent<Unique>();
    editor.Play();
    CHECK(editor.GetScene().FindEntityByName("Level").HasComponent<Unique>());
    CHECK(!editor.GetScene().FindEntityByName("Hud").HasComponent<Unique>());
}

TEST_CASE_FIXTURE(Editing, "a bound script stays bound through Play, Duplicate and undo, even if it cannot be copied") {
    catalog.AddScript<Hoarder>("Hoarder");
    editor.Create("a").AddComponent<NativeScriptComponent>().Bind<Hoarder>();
    const auto unbinds = [&] {
        const Entity entity = editor.GetSelection();
        CHECK(editor.GetNotice().empty());
        CHECK(catalog.List(entity) == std::vector<std::string>{"Hoarder"});
        entity.GetComponent<NativeScriptComponent>().Unbind();
        return !entity.HasScript<Hoarder>();
    };
    editor.Play();
    CHECK(unbinds());
    editor.Stop();
    CHECK(editor.Duplicate(Named("a")));
    CHECK(unbinds());
    editor.GetHistory().Undo();
    CHECK(unbinds());
}

TEST_CASE_FIXTURE(Editing, "the game that is playing may stop the editor, and finishes its frame") {
    (void)editor.Create("a");
    editor.Play();
    std::size_t lateEntities = 0;
    editor.GetScene().AddSystem(Phase::Update, [&](Scene&, Timestep) { editor.Stop(); });
    editor.GetScene().AddSystem(Phase::LateUpdate,
                                [&](Scene& scene, Timestep) { lateEntities = scene.GetRegistry().Size(); });
    SUBCASE("Update") {
        editor.Update(0.01F);
    }
    SUBCASE("Step") {
        editor.Step();
    }
    CHECK(lateEntities == 1);
    CHECK(!editor.IsPlaying());
    CHECK(editor.GetSelection() == Named("a"));
}

#include "studio.hpp"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;
using edit_tools::Override;
using test::Studio;

namespace {

using Object = DataValue::Object;

struct Aims {
    static constexpr bool OneTarget = true;
};

/// Makes any edit that the editor has.
class Monkey {
public:
    Monkey(Studio& studio, std::uint64_t seed) : studio_(studio), random_(seed) {}

    void Edit() {
        const Entity a = Any();
        const Entity b = Any();
        editor_.SetSelected(std::vector{Any(), Any(), a});
        const std::string parts[] = {"Health", "Follower", "pet.lua", "Everything", "Team"};
        const std::string& part = parts[random_.Below(5)];
        const std::string kind = random_.OneIn(3) ? "OwnedBy" : "Likes";
        const std::vector<Override> overrides = edit_tools::ListOverrides(a, studio_.catalog);
        const Override some = overrides.empty() ? Override() : overrides[random_.Below(overrides.size())];
        const std::vector<Entity> liked = studio_.catalog.GetTargets(a, kind);
        const auto number = static_cast<int>(random_.Below(50));
        const DataValue properties[] = {Object{{"friend", b.GetId()}}, Object{{"toys", Object{{"bone", number}}}}};
        const DataValue since = Object{{"since", Any().GetId()}};
        const DataValue nothing = Object();
        const std::filesystem::path prefab = studio_.folder / ("prefabs/" + std::to_string(number) + ".json");
        switch (random_.Below(30)) {
        case 0: return void(editor_.Create("New", a));
        case 1: return void(editor_.Duplicate(a));
        case 2:
            return editor_.GetScene().GetRegistry().Size() < 60 ? editor_.DuplicateSelected()
                                                                : editor_.DeleteSelected();
        case 3: return void(editor_.Delete(a));
        case 4: return void(editor_.Reparent(a, b));
        case 5:
        case 6: return void(editor_.Move(editor_.GetSelected(), b && random_.OneIn(2) ? b.GetParent() : b, b));
        case 7: return void(editor_.SetSiblingIndex(a, random_.Below(3)));
        case 8: return void(editor_.Rename(a, std::to_string(number)));
        case 9: return void(editor_.SetEnabled(a, random_.OneIn(2)));
        case 10: return void(editor_.Add(a, part));
        case 11: return void(editor_.Remove(a, part));
        case 12: return void(editor_.Set(a, "Health", Object{{"now", number}}));
        case 13: return void(editor_.Set(a, "Follower", Object{{"target", b.GetId()}}));
        case 14: return void(editor_.Set(a, "pet.lua", properties[random_.Below(2)]));
        case 15:
        case 16: return void(editor_.Link(a, kind, b, kind == "Likes" ? since : nothing));
        case 17:
            return void(liked.empty() || (random_.OneIn(2) ? editor_.Unlink(a, kind, liked[0])
                                                           : editor_.Retarget(a, kind, liked[0], b)));
        case 18: return editor_.GroupSelected("Group");
        case 28: return void(editor_.UpdateInstances());
        case 29:
        case 25:
        case 19:
            return random_.OneIn(2)   ? editor_.Paste()
                   : random_.OneIn(2) ? editor_.CopySelected()
                                      : editor_.CutSelected();
        case 20: return void(editor_.PlacePrefab(studio_.folder / "prefabs/guard.json", b));
        case 21: return void(editor_.Revert(a, some));
        case 22: return void(editor_.Apply(a, some));
        case 23: return void(random_.OneIn(2) ? editor_.Unpack(a) : editor_.MakePrefab(prefab));
        case 24: return void(random_.OneIn(4) && editor_.Open(studio_.one));
        default: return a && b ? RunLua(a, b) : void();
        }
    }

private:
    Entity Any() {
        std::vector<Entity> all(1);
        editor_.GetScene().Each<IncludeDisabled>([&all](Entity entity) { all.push_back(entity); });
        return all[random_.Below(all.size())];
    }

    void RunLua(Entity a, Entity b) {
        const char* const lines[] = {"a:Destroy() scene:CreateEntity('Lua')", "a:SetName('Lua') b:SetSiblingIndex(0)",
                                     "a:GetScript('pet.lua').friend = b", "b:SetEnabled(false) error('halfway')",
                                     "return 1"};
        studio_.lua.SetGlobal("scene", editor_.GetScene()).Value();
        studio_.lua.SetGlobal("a", a).Value();
        studio_.lua.SetGlobal("b", b).Value();
        (void)editor_.ChangeAnything("Lua", [&] { return studio_.lua.RunString(lines[random_.Below(5)]); });
    }

    Studio& studio_;
    SceneEditor& editor_ = *studio_.editor;
    test::Random random_;
};

} // namespace

TEST_CASE("random edits of every kind are undone to the first file's bytes, and redone to the last") {
    for (std::uint64_t seed = 0; seed < test::Seeds(8); ++seed) {
        CAPTURE(seed);
        Studio studio;
        EditHistory& history = studio.editor->GetHistory();
        studio.editor->Save(studio.one).Value();
        const std::string first = studio.Bytes("levels/one.json");
        const auto prefabs = [&] { return studio.Bytes("prefabs/guard.json") + studio.Bytes("prefabs/hat.json"); };
        const auto state = [&] { return studio.Level() + prefabs(); };
        std::vector<std::string> states{state()};
        Monkey monkey(studio, seed);
        for (test::Random random(seed + 1000); states.size() < 70;) {
            const std::uint64_t revision = history.GetRevision();
            monkey.Edit();
            CAPTURE(history.GetUndoLabel());
            if (history.GetRevision() == revision) {
                REQUIRE(state() == states.back());
            } else {
                const std::string level = studio.Level();
                states.push_back(level + prefabs());
                Scene loaded;
                const auto reopened = SceneFromJson(loaded, studio.catalog, level, studio.one);
                REQUIRE_MESSAGE(reopened, test::ErrorOf(reopened));
            }
            for (; random.OneIn(8) && history.Undo(); states.pop_back()) {
                REQUIRE(state() == states[states.size() - 2]);
            }
        }
        for (int round = 0; round < 2; ++round) {
            for (std::size_t i = states.size() - 1; i-- != 0;) {
                CAPTURE(history.GetUndoLabel());
                REQUIRE(history.Undo());
                REQUIRE(state() == states[i]);
            }
            CHECK(!history.CanUndo());
            studio.editor->Save(studio.one).Value();
            CHECK(studio.Bytes("levels/one.json") == first);
            for (std::size_t i = 1; round == 0 && i < states.size(); ++i) {
                CAPTURE(history.GetRedoLabel());
                REQUIRE(history.Redo());
                REQUIRE(state() == states[i]);
            }
        }
    }
}

TEST_CASE_FIXTURE(Studio, "the overrides are what the level's file has, and each can be reverted alone") {
    const std::string before = Level();
    const Entity bob = Id("bob");
    editor->Set(bob, "Health", Object{{"now", 1}}).Value();
    editor->Set(bob, "pet.lua", Object{{"speed", 9}, {"friend", bob.GetId()}}).Value();
    editor->Remove(bob, "Follower").Value();
    editor->Add(bob, "Marker").Value();
    editor->SetEnabled(bob, false).Value();
    const std::vector<Override> made{{"", "enabled"},       {"Health", "now"},    {"Marker", ""},
                                     {"pet.lua", "friend"}, {"pet.lua", "speed"}, {"Follower", ""}};
    for (std::size_t i = 0; i < made.size(); ++i) {
        std::vector<Override> expected{{"", "name"}};
        expected.insert(expected.end(), made.begin() + static_cast<std::ptrdiff_t>(i), made.end());
        CHECK(edit_tools::ListOverrides(bob, catalog) == expected);
        CHECK(editor->Revert(bob, made[i]));
    }
    CHECK(Level() == before);
    CHECK_ERROR("no such override", editor->Revert(bob, {"Health", "now"}));
    CHECK((edit_tools::GetInstanceRoot(Id("bob/cap")) == bob && !edit_tools::GetInstanceRoot(Id("hero"))));
}

TEST_CASE_FIXTURE(Studio, "applying writes one override to the prefab, which other instances follow") {
    const std::string prefab = Bytes("prefabs/guard.json");
    const std::string hat = Bytes("prefabs/hat.json");
    editor->Set(Id("ann/cap"), "Health", Object{{"now", 6}, {"lives", 8}}).Value();
    editor->Select(Id("ann/cap"));
    REQUIRE(editor->Apply(Id("ann/cap"), {"Health", "now"}));
    CHECK(editor->GetSelection() == Id("ann/cap"));
    CHECK((Id("bob/cap").GetComponent<Health>().now == 6 && Id("bob/cap").GetComponent<Health>().lives == 3));
    CHECK(edit_tools::ListOverrides(Id("ann/cap"), catalog) == std::vector<Override>{{"Health", "lives"}});
    CHECK((test::Mentions(Bytes("prefabs/guard.json"), "hat.json") && Bytes("prefabs/hat.json") == hat));
    editor->GetHistory().Undo();
    CHECK((Bytes("prefabs/guard.json") == prefab && Id("bob/cap").GetComponent<Health>().now == 5));

    editor->Set(Id("ann"), "Follower", Object{{"target", Id("hero").GetId()}}).Value();
    CHECK_ERROR("outside the instance", editor->Apply(Id("ann"), {"Follower", "target"}));
    editor->Set(Id("ann"), "Follower", Object{{"target", Id("ann/spear").GetId()}}).Value();
    REQUIRE(editor->Apply(Id("ann"), {"Follower", "target"}));
    CHECK(Id("bob").GetScript<Follower>().target == Id("bob/spear"));

    folder.Write("prefabs/guard.json", prefab + " ");
    editor->GetHistory().Undo();
    CHECK(Bytes("prefabs/guard.json") == prefab + " ");
    CHECK(test::Mentions(editor->GetProblems().GetAll().back().text, "has changed since"));
}

TEST_CASE_FIXTURE(Studio, "an entity that an instance has deleted is an override, to revert or to apply") {
    const std::string before = Level();
    const Override spear{"", "Spear", "spear"};
    editor->Delete(Id("bob/spear")).Value();
    CHECK(edit_tools::ListOverrides(Id("bob"), catalog).back() == spear);
    CHECK(edit_tools::ListMembers(Id("bob")) == std::vector{Id("bob"), Id("bob/cap")});
    REQUIRE(editor->Revert(Id("bob"), spear));
    CHECK(Level() == before);
    editor->GetHistory().Undo();
    REQUIRE(editor->Apply(Id("bob"), spear));
    CHECK((Id("ann/cap") && !Id("ann/spear")));
}

TEST_CASE_FIXTURE(Studio, "an entity that is cut and pasted is still the one that others refer and link to") {
    editor->Set(Id("bob"), "Follower", Object{{"target", Id("ann").GetId()}}).Value();
    editor->Link(Id("hero"), "Likes", Id("ann/cap"), Object{{"amount", 2}}).Value();
    editor->Select(Id("ann"));
    editor->CutSelected();
    CHECK(!Id("ann"));
    editor->Paste();
    CHECK((editor->GetSelection() == Id("ann") && Id("bob").GetScript<Follower>().target.GetName() == "Ann"));
    CHECK(catalog.GetLink(Id("hero"), "Likes", Id("ann/cap")).Value().Find("amount")->AsNumber() == 2);
    editor->Paste();
    CHECK((editor->GetSelection().GetName() == "Ann (2)" && Id("ann").GetName() == "Ann"));
}

TEST_CASE_FIXTURE(Studio, "what would die with a cut entity is cut with it, and comes back when it is pasted") {
    const Entity purse = editor->Create("Purse");
    editor->Link(purse, "OwnedBy", Id("ann")).Value();
    editor->Select(Id("ann"));
    editor->CutSelected();
    CHECK(!purse);
    editor->Paste();
    CHECK(catalog.GetTargets(purse, "OwnedBy") == std::vector{Id("ann")});
}

TEST_CASE_FIXTURE(Studio, "a paste does not take the one link of a source that has found another target") {
    catalog.AddLink<Aims>("Aims");
    editor->Link(Id("hero"), "Aims", Id("ann")).Value();
    editor->Select(Id("ann"));
    editor->CutSelected();
    editor->Link(Id("hero"), "Aims", Id("bob")).Value();
    editor->Paste();
    CHECK(catalog.GetTargets(Id("hero"), "Aims") == std::vector{Id("bob")});
}

TEST_CASE_FIXTURE(Studio, "a paste makes no entity a member of two instances") {
    editor->Select(Id("ann"));
    editor->CutSelected();
    editor->GetHistory().Undo();
    const Entity cap = Id("ann/cap");
    SUBCASE("when only a part of what was cut is dead") {
        editor->Delete(cap).Value();
    }
    SUBCASE("when a part has joined another prefab") {
        const Entity stand = editor->Create("Stand");
        editor->Reparent(cap, stand).Value();
        editor->MakePrefab(folder / "prefabs/stand.json").Value();
        editor->Delete(cap).Value();
        editor->Delete(Id("ann")).Value();
    }
    editor->Paste();
    CHECK((!cap && editor->GetSelection().GetChildCount() == 2));
    editor->Save(one).Value();
    CHECK(editor->Open(one));
}

TEST_CASE_FIXTURE(Studio, "applying keeps handles good, and the references and links to what has been cut") {
    const Entity bob = Id("bob");
    editor->Set(bob, "Follower", Object{{"target", Id("ann").GetId()}}).Value();
    editor->Link(bob, "Likes", Id("ann/cap")).Value();
    editor->Select(Id("ann"));
    editor->CutSelected();
    editor->Set(bob, "Health", Object{{"now", 77}}).Value();
    editor->Apply(bob, {"Health", "now"}).Value();
    CHECK((bob == Id("bob") && !Id("ann")));
    editor->Paste();
    CHECK((Id("ann") && bob.GetScript<Follower>().target == Id("ann")));
    CHECK(catalog.GetTargets(bob, "Likes") == std::vector{Id("ann/cap")});
}

TEST_CASE_FIXTURE(Studio, "an instance that is cut and pasted keeps a part that was not under its root") {
    editor->Reparent(Id("ann/cap"), Id("hero")).Value();
    editor->Select(Id("ann"));
    editor->CutSelected();
    editor->Paste();
    CHECK(edit_tools::GetInstanceRoot(Id("ann/cap")) == Id("ann"));
}

TEST_CASE_FIXTURE(Studio, "an instance that is cut from one level is whole in the one that undo goes back to") {
    editor->Open(folder / "levels/two.json").Value();
    editor->Open(one).Value();
    editor->Select(Id("hero"));
    editor->CutSelected();
    editor->GetHistory().Undo();
    editor->GetHistory().Undo();
    editor->Paste();
    CHECK(edit_tools::ListMembers(editor->GetSelection().GetChildren().at(0)).size() == 3);
    CHECK(editor->GetScene().GetRegistry().Size() == 5);
}

TEST_CASE_FIXTURE(Studio, "a deleted part that is reverted is a member of the instances within too") {
    editor->Select(Id("hero"));
    editor->MakePrefab(folder / "prefabs/party.json").Value();
    editor->Select(Id("bob/spear"));
    editor->CutSelected();
    editor->Revert(Id("hero"), edit_tools::ListOverrides(Id("hero"), catalog).back()).Value();
    editor->Paste();
    editor->Unpack(Id("hero")).Value();
    CHECK(edit_tools::ListMembers(Id("bob")) == std::vector{Id("bob"), Id("bob/cap"), Id("hero/bob/spear")});
}

TEST_CASE_FIXTURE(Studio, "a part of an instance that is cut and pasted is that part still, with its name") {
    editor->Select(Id("ann/spear"));
    editor->CutSelected();
    editor->Paste();
    CHECK(edit_tools::GetInstanceRoot(editor->GetSelection()) == Id("ann"));
    CHECK(edit_tools::ListOverrides(editor->GetSelection(), catalog).empty());
}

TEST_CASE_FIXTURE(Studio, "instances whose prefab has changed are found, and updated from the toolbar") {
    ToolbarPanel toolbar;
    test::Screen screen;
    screen.draw = [&] { toolbar.Draw(*editor); };
    CHECK(screen.Count("Prefabs have changed") == 0);
    const std::filesystem::path hat = folder / "prefabs/hat.json";
    const std::filesystem::file_time_type later = std::filesystem::last_write_time(hat) + std::chrono::seconds(2);
    SUBCASE("by something else") {
        folder.Write("prefabs/hat.json", Wrap(R"({"id": "hat", "components": {"Health": {"now": 9}}})"));
    }
    SUBCASE("in the editor, which then went back to the level") {
        editor->Open(hat).Value();
        editor->Set(Id("hat"), "Health", Object{{"now", 9}}).Value();
        editor->Save(hat).Value();
        editor->RequestUndo();
        editor->RequestUndo();
        editor->Answer(SceneEditor::Choice::Discard).Value();
    }
    SUBCASE("since they were copied") {
        editor->Select(Id("ann"));
        editor->CopySelected();
        editor->Set(Id("ann"), "Health", Object{{"now", 9}}).Value();
        editor->Apply(Id("ann"), {"Health", "now"}).Value();
        folder.Write("prefabs/hat.json", Wrap(R"({"id": "hat", "components": {"Health": {"now": 9}}})"));
        editor->UpdateInstances().Value();
        CHECK(editor->ListChangedPrefabs().empty());
        editor->Paste();
    }
    std::filesystem::last_write_time(hat, later);
    REQUIRE(editor->ListChangedPrefabs().size() == 1);
    CHECK(editor->ListChangedPrefabs().front().ends_with("guard.json"));
    screen.Frames(30);
    screen.Click("Prefabs have changed: update");
    CHECK((editor->ListChangedPrefabs().empty() && screen.Count("Prefabs have changed") == 0));
    CHECK((Id("ann/cap").GetComponent<Health>().now == 9 && Id("ann").GetComponent<Health>().lives == 1));
}

TEST_CASE_FIXTURE(Studio, "an instance with a placeholder is not unpacked, and is whole once its prefab is back") {
    std::string name;
    SUBCASE("its own") {
        name = "prefabs/guard.json";
    }
    SUBCASE("one within") {
        name = "prefabs/hat.json";
    }
    std::filesystem::rename(folder / name, folder / "away");
    editor->Open(one).Value();
    CHECK(test::Mentions(edit_tools::ListFaults(Id("ann"), catalog).at(0).text, "placeholder"));
    CHECK_ERROR("could not be loaded", editor->Unpack(Id("ann")));
    CHECK(editor->ListChangedPrefabs().empty());
    std::filesystem::rename(folder / "away", folder / name);
    CHECK(editor->ListChangedPrefabs().size() == 1);
    editor->UpdateInstances().Value();
    CHECK(Id("ann/cap").GetComponent<Health>().now == 5);
    CHECK(editor->Unpack(Id("ann")));
}

TEST_CASE_FIXTURE(Studio, "an override that cannot be applied changes neither the level nor the file") {
    const std::string before = Level() + Bytes("prefabs/guard.json");
    SceneEditorOptions options = UseJsonFiles(catalog);
    options.load = [this, load = options.load](Scene& scene, const std::filesystem::path& path) {
        return path == one ? load(scene, path) : DataError{"", 0, "", "the disk is on fire."};
    };
    editor = std::make_unique<SceneEditor>(catalog, options);
    editor->Open(one).Value();
    CHECK_ERROR("on fire", editor->Apply(Id("ann"), {"Health", "lives"}));
    CHECK((Level() + Bytes("prefabs/guard.json") == before && !editor->GetHistory().CanUndo()));
}

TEST_CASE_FIXTURE(Studio, "the notice has the warnings of every edit of a step, until the next step") {
    Id("bob").AddComponent<test::Tag>(); // which is not described
    SUBCASE("while editing") {}
    SUBCASE("during Play") {
        editor->Play();
        Id("bob").AddComponent<test::Tag>();
    }
    editor->GetHistory().Group("Both", [this] {
        editor->Duplicate(Id("bob")).Value();
        CHECK(!editor->Add(Id("ann"), "Nonsense"));
        editor->Create("Last");
    });
    CHECK((test::Mentions(editor->GetNotice(), "Tag") && test::Mentions(editor->GetNotice(), "Nonsense")));
    editor->GetHistory().Group("Next", [this] { editor->Create("Next"); });
    CHECK(editor->GetNotice().empty());
}

TEST_CASE_FIXTURE(Studio, "applying gives the warnings of writing the prefab and of making the level again") {
    SceneEditorOptions options = UseJsonFiles(catalog);
    const auto warning = [](const auto& function, const char* cause) {
        return [function, cause](auto&& subject, const std::filesystem::path& path) {
            Result<std::vector<DataError>> warnings = function(subject, path);
            warnings.Value().push_back({"", 0, "", cause});
            return warnings;
        };
    };
    options.load = warning(options.load, "from loading");
    options.savePrefab = warning(options.savePrefab, "from saving");
    editor = std::make_unique<SceneEditor>(catalog, options);
    editor->Open(one).Value();
    REQUIRE(editor->Apply(Id("ann"), {"Health", "lives"}));
    CHECK((test::Mentions(editor->GetNotice(), "from loading") && test::Mentions(editor->GetNotice(), "from saving")));
    CHECK(!test::Mentions(editor->GetNotice(), "troupe-tmp"));
}

TEST_CASE_FIXTURE(Studio, "a prefab that cannot be written leaves the level as it was") {
    const std::string before = Level();
    editor->SetSelected(std::vector{Id("hero"), Id("ann")});
    CHECK_ERROR("cannot write", editor->MakePrefab(folder / "prefabs/hat.json/squad.json"));
    CHECK(test::Mentions(editor->GetNotice(), "cannot write"));
    CHECK((Level() == before && !editor->IsModified()));
    CHECK((!editor->GetHistory().CanUndo() && !editor->GetHistory().CanRedo()));
    CHECK(editor->GetSelected() == std::vector{Id("hero"), Id("ann")});
}

TEST_CASE_FIXTURE(Studio, "a selection becomes a prefab and its first instance") {
    editor->SetSelected(std::vector{Id("hero"), Id("ann")});
    CHECK_ERROR("exists", editor->MakePrefab(folder / "prefabs/hat.json"));
    REQUIRE(editor->MakePrefab(folder / "prefabs/teams/squad.json"));
    CHECK(test::Mentions(GetPrefabPath(editor->GetSelection()), "squad.json"));
    CHECK((edit_tools::ListOverrides(Id("ann"), catalog).empty() && editor->ListChangedPrefabs().empty()));
    const Entity second = editor->PlacePrefab(folder / "prefabs/teams/squad.json").Value();
    CHECK(second.GetName() == "squad (2)");
    editor->Save(one).Value();
    editor->Open(one).Value();
    CHECK(editor->GetScene().GetRegistry().Size() == 16);

    editor->Open(folder / "prefabs/hat.json").Value();
    editor->Create("Second root");
    CHECK_ERROR("a prefab has one entity without a parent", editor->Save(editor->GetPath()));
}

TEST_CASE_FIXTURE(Studio, "a level opens with a broken script, keeps its properties, and gets it when it is mended") {
    folder.Write("scripts/late.lua", "return {");
    folder.Write("levels/late.json", Wrap(R"({"id": "it", "name": "Sleeper", "scripts": {"late.lua": {"speed": 4}}})"));
    REQUIRE(editor->Open(folder / "levels/late.json"));
    CHECK(test::Mentions(edit_tools::ListFaults(Id("it"), catalog).at(0).text, "late.lua is broken"));
    CHECK(test::Mentions(Level(), R"("speed": 4)"));
    editor->Delete(Id("it")).Value();
    editor->GetHistory().Undo();
    folder.Write("scripts/late.lua", "return {Properties = {speed = 1}}");
    editor->Update(0.1F);
    CHECK(catalog.Get(Id("it"), "late.lua").Value() == Object{{"speed", 4}});
    CHECK((edit_tools::ListFaults(Id("it"), catalog).empty() && !editor->IsModified()));
}

TEST_CASE_FIXTURE(Studio, "the panels list files, place a prefab, and revert and apply its fields") {
    FilesPanel files;
    HierarchyPanel hierarchy;
    InspectorPanel inspector;
    test::Screen screen;
    screen.draw = [&] {
        const auto child = [](const char* name, const auto& draw) {
            ImGui::BeginChild(name, {0, 250}), draw(), ImGui::EndChild();
        };
        child("files", [&] { files.Draw(*editor); });
        child("tree", [&] { hierarchy.Draw(*editor); });
        inspector.Draw(*editor);
    };
    screen.Click("two");
    screen.Drag(screen.Find("hat"), screen.Find("Heroine"));
    REQUIRE(Id("hero").GetChildCount() == 1);
    screen.Enter(screen.Beside("lives"), "9");
    screen.Enter(screen.Beside("now"), "8");
    screen.RightClick(screen.Find("lives"));
    screen.Click("Revert");
    CHECK(editor->GetSelection().GetComponent<Health>().lives == 3);
    screen.Click("1 override");
    screen.Click("Apply");
    CHECK((screen.Count("0 overrides") == 1 && test::Mentions(Bytes("prefabs/hat.json"), R"("now": 8)")));
}

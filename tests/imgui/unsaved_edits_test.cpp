#include "studio.hpp"

#include <troupe/flow.hpp>
#include <troupe/machine_files.hpp>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

struct Rules {
    int gold = 0;
};

struct Office : test::Studio {
    Office() {
        Equip();
        screen.draw = [this] {
            editor->Update(ImGui::GetIO().DeltaTime);
            toolbar.Draw(*editor);
            ImGui::BeginChild("console", {0, 100});
            prompt.Draw(console, *editor);
            ImGui::EndChild();
            machine->Draw(*editor);
        };
    }

    void Equip() {
        toolbar = {};
        machine.emplace(MachineDefinition{.name = "mind", .states = {{"Idle"}}}, library,
                        MachinePanelOptions{
                            .save = [this](const auto& edited) { return SaveMachine(edited, folder / "mind.json"); },
                            .writeCopy = [](const auto& edited, const auto& path) { return SaveMachine(edited, path); },
                            .readCopy = [](const auto& path) { return LoadMachine(path); }});
    }

    void Crash() {
        screen.Frames(30);
        Restart();
        Equip();
    }

    /// The dialog is drawn last.
    void Choose(const std::string& button) { screen.Click(button, static_cast<std::size_t>(screen.Count(button) - 1)); }

    [[nodiscard]] bool IsSaved(const std::string& text) const { return test::Mentions(Bytes("levels/one.json"), text); }

    MachineLibrary library;
    LuaConsole console{lua};
    ToolbarPanel toolbar;
    ConsolePanel prompt;
    std::optional<MachinePanel> machine;
    test::Screen screen;
};

} // namespace

TEST_CASE_FIXTURE(Office, "each way out asks, and does what the answer says") {
    std::function<void()> leave;
    SUBCASE("open") {
        leave = [this] { editor->RequestOpen(folder / "levels/two.json"); };
    }
    SUBCASE("new") {
        leave = [this] { screen.Press('N', true); };
    }
    SUBCASE("quit") {
        leave = [this] { editor->RequestQuit(); };
    }
    const auto hasLeft = [this] { return editor->ShouldQuit() || editor->GetPath() != one; };
    for (const std::string answer : {"Cancel", "Discard", "Save"}) {
        Restart();
        editor->Open(one).Value();
        editor->Create("Precious");
        leave();
        CHECK((screen.Count("There are edits to one.json") == 1 && !hasLeft()));
        Choose(answer);
        CHECK(screen.Count("There are edits") == 0);
        CHECK(hasLeft() == (answer != "Cancel"));
        CHECK(IsSaved("Precious") == (answer == "Save"));
        editor->GetHistory().Undo();
        editor->RequestQuit();
        editor->Answer(SceneEditor::Choice::Discard).Value();
        CHECK(edit_tools::UnsavedWork(folder / "recovery").GetLeftovers().empty());
    }
}

TEST_CASE_FIXTURE(Office, "a save that fails keeps the question, and a new level is asked for its name") {
    editor->Create("Bad \xFF");
    editor->RequestQuit();
    Choose("Save");
    CHECK((screen.Count("UTF-8") >= 1 && !editor->ShouldQuit()));
    Choose("Cancel");
    editor->GetHistory().Undo();
    screen.Press('N', true);
    editor->Create("Precious");
    editor->RequestQuit();
    screen.Frames();
    screen.Type("two");
    screen.Press(ImGuiKey_Enter);
    CHECK((screen.Count("has that name already") == 1 && !editor->ShouldQuit()));
    screen.Enter(screen.Find("two", 1), "three");
    CHECK((editor->ShouldQuit() && test::Mentions(Bytes("levels/three.json"), "Precious")));
}

TEST_CASE_FIXTURE(Office,
                  "a line of the console is an edit if it changes the level, and Ctrl+S saves the machine too") {
    lua.SetGlobal("hero", Id("hero")).Value();
    screen.Enter(screen.Find("Lua, or /help"), "hero:GetName()");
    CHECK(!editor->IsModified());
    screen.Type("hero:GetComponent('Health').now = 77");
    screen.Press(ImGuiKey_Enter);
    CHECK(editor->IsModified());
    screen.Click("Add a state");
    editor->RequestQuit();
    CHECK(editor->GetQuestion() == std::vector<std::string>{"one.json", "the machine mind"});
    Choose("Cancel");
    screen.Press('S', true);
    CHECK((IsSaved(R"("now": 77)") && test::Mentions(Bytes("mind.json"), "State 2")));
    editor->RequestQuit();
    CHECK(editor->ShouldQuit());
}

TEST_CASE_FIXTURE(Office, "after a crash the level and the machine are recovered, and are still not saved") {
    editor->Create("Precious");
    screen.Click("Add a state");
    const std::string edited = Level();
    Crash();
    editor->Open(one).Value();
    screen.draw = [draw = screen.draw] { // a window of the game's appears in the same frame as the dialog
        draw();
        ImGui::SetNextWindowPos({800, 1300});
        ImGui::Begin("game"), ImGui::End();
    };
    CHECK((screen.Count("the level one.json") == 1 && screen.Count("Discard the machine mind") == 1));
    screen.Click("Recover");
    screen.Click("Recover");
    CHECK((Level() == edited && editor->IsModified() && editor->GetPath() == one && !IsSaved("Precious")));
    CHECK((machine->GetDefinition().states.size() == 2 && machine->IsModified()));
    Crash();
    CHECK(editor->GetUnsavedWork().GetLeftovers().size() == 2);
}

TEST_CASE_FIXTURE(Office, "edits that are replaced without a question are offered for recovery") {
    editor->Create("Precious");
    editor->Open(folder / "levels/two.json").Value();
    screen.Click("Recover");
    CHECK((editor->GetScene().FindEntityByName("Precious") && editor->GetPath() == one));
    editor->RequestOpen(folder / "levels/absent.json");
    Choose("Discard");
    Crash(); // it could not be opened, so the edits are still there
    CHECK(editor->GetUnsavedWork().GetLeftovers().size() == 1);
}

TEST_CASE_FIXTURE(Office, "undoing a recovery asks, as any other way out of a level does") {
    editor->Create("Precious");
    Crash();
    editor->Open(folder / "levels/two.json").Value();
    screen.Click("Recover");
    screen.Press('Z', true);
    CHECK(screen.Count("There are edits to one.json") == 1);
    Choose("Save");
    CHECK((IsSaved("Precious") && screen.Count("Now editing two.json") == 1 && !editor->IsModified()));
}

TEST_CASE_FIXTURE(Office, "undo asks if the step opened a level, whatever its label") {
    EditHistory& history = editor->GetHistory();
    history.Group("Open", [this] { editor->Create("Door"); });
    editor->RequestUndo();
    CHECK((editor->GetQuestion().empty() && !history.CanUndo()));

    history.Group("Next chapter", [this] {
        editor->Open(folder / "levels/two.json").Value();
        editor->Create("Precious");
    });
    editor->RequestUndo();
    CHECK(editor->GetQuestion() == std::vector<std::string>{"two.json"});
}

TEST_CASE_FIXTURE(Office, "saving asks before it replaces what something else has written") {
    editor->Create("Mine");
    folder.Write("levels/one.json", Wrap(R"({"name": "Theirs"})"));
    std::filesystem::last_write_time(one, std::filesystem::last_write_time(one) + std::chrono::seconds(2));
    screen.Press('S', true);
    CHECK((screen.Count("has changed since it was opened") == 1 && IsSaved("Theirs")));
    screen.Click("Replace it");
    CHECK((IsSaved("Mine") && !editor->HasFileChanged()));
}

TEST_CASE_FIXTURE(Office, "leaving during Play asks about the values that were changed, and keeps only those") {
    editor->Play();
    screen.Frames();
    lua.SetGlobal("ann", Id("ann")).Value();
    screen.Enter(screen.Find("Lua, or /help"), "ann:GetComponent('Transform').position.y = 8");
    editor->Create("Passing");
    CHECK(editor->ListPlayEdits() == std::vector<std::string>{"Ann: Transform.position.y = 8"});
    editor->RequestQuit();
    Choose("Save");
    CHECK((editor->ShouldQuit() && IsSaved(R"("position": {"y": 8.0})")));
}

TEST_CASE_FIXTURE(Office, "the toolbar offers to keep the values that were changed during Play") {
    editor->Play();
    editor->Set(Id("ann"), "Follower", DataValue::Object{{"speed", 3}, {"target", Id("hero").GetId()}}).Value();
    editor->Create("Passing");
    screen.Click("Stop");
    CHECK(test::Mentions(editor->GetNotice(), "during Play has ended with it"));
    CHECK((screen.Count("dropped 2 values") == 1 && !editor->IsModified()));
    screen.Click("Keep them");
    CHECK((Id("ann").GetScript<Follower>().speed == 3 && Id("ann").GetScript<Follower>().target == Id("hero")));
    CHECK((Id("ann").GetComponent<Transform>().position.x == 0 && screen.Count("dropped") == 0));
    editor->GetHistory().Undo();
    CHECK(!editor->IsModified());
}

TEST_CASE_FIXTURE(Office, "names, switches, links and resources that were changed during Play can be kept too") {
    catalog.AddResource<Rules>("Rules").Field("gold", &Rules::gold);
    editor->SetResource("Rules").Value();
    editor->Play();
    editor->SetResource("Rules", DataValue::Object{{"gold", 9}}).Value();
    editor->Rename(Id("ann"), "Anne").Value();
    editor->SetEnabled(Id("ann"), false).Value();
    editor->Link(Id("ann"), "Likes", Id("hero"), DataValue::Object{{"amount", 4}}).Value();
    CHECK(editor->ListPlayEdits() == std::vector<std::string>{"Rules.gold = 9", "Ann: enabled = false",
                                                              "Ann: name = Anne", "Ann to Hero: Likes.amount = 4"});
    editor->RequestQuit();
    Choose("Save");
    for (const char* kept : {R"("gold": 9)", "Anne", R"("enabled": false)", R"("amount": 4)"}) {
        CHECK_MESSAGE(IsSaved(kept), kept);
    }
}

TEST_CASE_FIXTURE(Office, "a reference to an entity that was made during Play is not kept in place of the level's") {
    editor->Play();
    editor->Set(Id("ann"), "Follower", DataValue::Object{{"target", editor->Create("Passing").GetId()}}).Value();
    editor->KeepPlayEdits();
    CHECK(Id("ann").GetScript<Follower>().target == Id("ann/cap"));
}

TEST_CASE_FIXTURE(Office, "the warnings of a save on the way out are seen") {
    editor->Create("Odd").AddComponent<test::Tag>(); // which is not described
    SUBCASE("in the next level") {
        editor->RequestOpen(folder / "levels/two.json");
        Choose("Save");
        CHECK((editor->GetPath() != one && test::Mentions(editor->GetNotice(), "one.json")));
    }
    SUBCASE("before quitting") {
        editor->RequestQuit();
        Choose("Save");
        CHECK((!editor->ShouldQuit() && test::Mentions(editor->GetNotice(), "Tag")));
        editor->RequestQuit();
        CHECK(editor->ShouldQuit());
    }
    CHECK(IsSaved("Odd"));
}

TEST_CASE_FIXTURE(Office, "Ctrl+S saves the open file, and not under a name that was typed and left") {
    screen.Enter(screen.Find("one.json"), "other");
    editor->Create("Precious");
    screen.Press('S', true);
    CHECK((IsSaved("Precious") && !std::filesystem::exists(folder / "levels/other.json")));
}

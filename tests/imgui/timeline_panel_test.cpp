#include "studio.hpp"

#include <cstddef>
#include <memory>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

struct Cinema : test::Studio {
    Cinema() {
        Heal("1");
        editor->Add(Id("hero"), "heal.lua").Value();
    }

    void Heal(const std::string& amount) {
        folder.Write("scripts/heal.lua", "return {OnUpdate = function(self) local health = self:GetComponent 'Health' "
                                         "health.now = health.now + (" +
                                             amount + ") end}");
    }

    void Run(int frames) const {
        editor->Play();
        for (int i = 0; i < frames; ++i) {
            editor->Update(0.25F);
        }
    }

    [[nodiscard]] int Now() const { return Id("hero").GetComponent<Health>().now; }
};

struct Hoard {
    std::unique_ptr<int> gold;
};

} // namespace

TEST_CASE_FIXTURE(Cinema, "the timeline keeps ten seconds, goes to any frame, and plays on with changed Lua") {
    TimelinePanel timeline(*editor);
    Run(60);
    CHECK((timeline.GetFrameCount() == 41 && Now() == 160));
    for (const std::size_t frame : {0U, 40U, 10U}) {
        timeline.Seek(frame);
        editor->Update(0.25F);
        CHECK((Now() == 120 + static_cast<int>(frame) && timeline.GetFrameCount() == 41));
    }
    Heal("1000");
    editor->Update(0.25F);
    timeline.Seek(5);
    Run(2);
    CHECK((Now() == 2125 && timeline.GetFrameCount() == 8));
    editor->Stop();
    CHECK((timeline.GetFrameCount() == 0 && Now() == 100));
}

TEST_CASE_FIXTURE(Cinema, "dragging the timeline brings back an entity that has died, for the inspector") {
    TimelinePanel timeline(*editor, {.entities = 5000});
    test::Screen screen;
    screen.draw = [&] { timeline.Draw(); };
    editor->Select(Id("ann"));
    Run(20);
    Id("ann").Destroy();
    Run(2);
    CHECK((timeline.GetFrameCount() == 10 && !editor->GetSelection()));
    const float y = screen.Find("<").y;
    screen.Drag({850, y}, {10, y});
    CHECK((Now() == 113 && editor->GetScene().IsPaused() && editor->GetSelection().GetName() == "Ann"));
    screen.Click(">");
    CHECK(Now() == 114);

    editor->GetSelection().AddComponent<Hoard>();
    editor->Step();
    CHECK((screen.Count("Not recorded") == 1 && test::Mentions(timeline.GetFault(), "Hoard")));
}

TEST_CASE_FIXTURE(Cinema, "a game that stops the editor from inside its frame empties the timeline") {
    const TimelinePanel timeline(*editor);
    Run(3);
    editor->GetScene().AddSystem(Phase::Update, [this](Scene&, Timestep) { editor->Stop(); });
    editor->Update(0.25F);
    CHECK((!editor->IsPlaying() && timeline.GetFrameCount() == 0));
}

TEST_CASE_FIXTURE(Cinema, "a script's error shows in the toolbar and on its entity, until the script is mended") {
    ToolbarPanel toolbar;
    HierarchyPanel hierarchy;
    test::Screen screen;
    screen.draw = [&] { toolbar.Draw(*editor), hierarchy.Draw(*editor); };
    const float below = screen.Find("Duplicate").y;
    Heal("error('ouch')");
    Run(2);
    editor->Stop();
    editor->Update(0.25F);
    CHECK((screen.Count("1 error") == 1 && screen.Count("Hero: heal.lua:1: ouch") == 1));
    CHECK(test::Mentions(editor->GetProblems().ListFor(Id("hero")).at(0).text, "ouch"));
    CHECK((screen.Count("! Hero") == 1 && screen.Find("Duplicate").y == below));
    screen.Click("1 error");
    screen.Click("Select");
    CHECK(editor->GetSelection() == Id("hero"));
    Heal("2");
    editor->Update(0.25F);
    CHECK(editor->GetProblems().GetAll().empty());
}

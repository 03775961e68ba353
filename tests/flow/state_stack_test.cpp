#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

using namespace troupe;
using namespace test;

namespace {

/// Logs `+` for enter, `-` exit, `v` cover, `^` uncover, `u` update and `d` draw, each before its name.
struct Screen : GameState {
    Screen(std::string& journal, std::string label) : log(journal), name(std::move(label)) {}

    void OnEnter() override { Note('+'); }
    void OnExit() override { Note('-'); }
    void OnCover() override { Note('v'); }
    void OnUncover() override { Note('^'); }
    void OnUpdate(Timestep /*dt*/) override { Note('u'); }
    void OnDraw() override { Note('d'); }
    [[nodiscard]] bool UpdatesBelow() const override { return updatesBelow; }
    [[nodiscard]] bool DrawsBelow() const override { return drawsBelow; }

    void Note(char hook) {
        if (const auto found = on.find(hook); found != on.end()) {
            found->second();
        }
        log += std::string(log.empty() ? "" : " ") + hook + name; // last, to show that it is still in memory
    }

    std::string& log;
    std::string name;
    std::map<char, std::function<void()>> on;
    bool updatesBelow = false;
    bool drawsBelow = false;
};

struct Screens {
    Screen& Push(const char* name) { return stack.Push<Screen>(log, name); }

    std::string Frame() {
        stack.Update(1);
        stack.Draw();
        return std::exchange(log, "");
    }

    std::string log;
    std::optional<StateStack> owner{std::in_place};
    StateStack& stack = *owner;
};

} // namespace

TEST_CASE_FIXTURE(Screens, "push, replace, pop and clear take effect in order, as Update begins") {
    Push("A");
    Screen& b = Push("B");
    CHECK((log.empty() && stack.GetSize() == 2 && stack.GetTop() == nullptr));
    CHECK(Frame() == "+A vA +B uB dB");
    CHECK((stack.GetTop() == &b && stack.Find<Screen>() == &b));
    stack.Replace<Screen>(log, "C");
    CHECK(Frame() == "-B +C uC dC");
    stack.Pop();
    CHECK(Frame() == "-C ^A uA dA");
    Push("D");
    stack.Clear();
    CHECK(stack.IsEmpty());
    CHECK(Frame() == "vA +D -D -A");
    CHECK_MISUSE("no state is left to pop", stack.Pop());
}

TEST_CASE_FIXTURE(Screens, "a state chooses whether those below it update and draw") {
    Push("A");
    Screen& b = Push("B");
    Screen& c = Push("C");
    Frame();
    c.drawsBelow = true;
    CHECK(Frame() == "uC dB dC");
    c.updatesBelow = b.updatesBelow = true;
    CHECK(Frame() == "uA uB uC dB dC");
}

TEST_CASE_FIXTURE(Screens, "a state that pops itself in its own update lives until the update returns") {
    Push("A");
    Push("B").on['u'] = [&] { stack.Pop(); };
    CHECK(Frame() == "+A vA +B uB -B ^A dA");
}

TEST_CASE_FIXTURE(Screens, "a script switches the level, and the old scene ends while its state is whole") {
    struct Door : ScriptableEntity {
        void OnUpdate() { GetResource<StateStack>().Replace<Screen>(level->log, "Two"); }
        void OnDestroy() const { level->log += " door of " + level->name; }
        Screen* level;
    };
    Screen& one = Push("One");
    one.GetScene().CreateEntity().AddScript<Door>(&one);
    CHECK(Frame() == "+One uOne -One door of One +Two dTwo");
}

TEST_CASE_FIXTURE(Screens, "states that ask for each other for ever do not hang the frame") {
    std::function<void()> again = [&] { stack.Replace<Screen>(log, "").on['+'] = again; };
    again();
    CHECK(Frame().size() < 5000);
    CHECK(stack.GetSize() == 1);
}

TEST_CASE_FIXTURE(Screens, "a covered scene stands still, and never sees the press that closed the menu") {
    InputState state;
    const Input::Scope scope(state);
    ScriptedInput input;
    Scene& game = Push("Game").GetScene();
    int presses = 0;
    game.AddSystem(Phase::FixedUpdate,
                   [&](Scene&, Timestep) { presses += Input::IsKeyJustPressed(Key::Space) ? 1 : 0; });
    const auto frame = [&] {
        Input::Poll(input);
        Frame();
    };
    frame();
    Push("Menu").on['u'] = [&] { Input::IsKeyJustPressed(Key::Space) ? stack.Pop() : void(); };
    frame();
    input.Tap(Key::Space);
    frame();
    CHECK((game.GetTime() == 1 && stack.GetSize() == 1));
    frame();
    CHECK((game.GetTime() == 2 && presses == 0));
    input.Tap(Key::Space);
    frame();
    CHECK(presses == 1);

    Push("Menu"); // covered again, and more deeply
    Push("Options").on['u'] = [&] { Input::IsKeyJustPressed(Key::Space) ? (stack.Pop(), stack.Pop()) : void(); };
    frame();
    input.Tap(Key::Space);
    frame();
    frame();
    CHECK((game.GetTime() == 4 && presses == 1));
}

TEST_CASE_FIXTURE(Screens, "a scene that the game paused stays paused when it is uncovered") {
    Scene& game = Push("Game").GetScene();
    game.SetPaused(true);
    Push("Menu");
    Frame();
    stack.Pop();
    Frame();
    CHECK(game.IsPaused());
}

TEST_CASE_FIXTURE(Screens, "a hook that throws loses no request") {
    Push("A").on['v'] = [] { throw Accident(); };
    Push("B").on['+'] = [] { throw Accident(); };
    Push("C");
    CHECK_THROWS_AS(stack.Update(1), Accident);
    CHECK_THROWS_AS(stack.Update(1), Accident);
    CHECK(Frame() == "+A vB +C uC dC");
}

TEST_CASE_FIXTURE(Screens, "the stack's end exits its states from the top, whatever they ask for") {
    Push("A").on['-'] = [&] { Push("Late"); };
    Push("B").on['-'] = [&] { stack.Clear(), stack.Pop(); };
    Frame();
    owner.reset();
    CHECK(log == "-B -A");
}

TEST_CASE_FIXTURE(Screens, "running the stack from a state, or reaching it from a constructor, is misuse") {
    struct Hasty : GameState {
        Hasty() { GetStack().Pop(); }
    };
    CHECK_MISUSE("Do this in OnEnter", stack.Push<Hasty>());
    Push("A").on['u'] = [&] { stack.Update(1); };
    CHECK_MISUSE("Only the game's loop", stack.Update(1));
}

TEST_CASE_FIXTURE(Screens, "a fixed tick sees a press in the first frame after a menu has closed") {
    InputState state;
    const Input::Scope scope(state);
    ScriptedInput input;
    int presses = 0;
    Push("Game").GetScene().AddSystem(Phase::FixedUpdate,
                                      [&](Scene&, Timestep) { presses += Input::IsKeyJustPressed(Key::W) ? 1 : 0; });
    Push("Menu").on['u'] = [&] { stack.Pop(); };
    Input::Poll(input);
    Frame();
    input.Tap(Key::W);
    Input::Poll(input);
    Frame();
    CHECK(presses == 1);
}

TEST_CASE_FIXTURE(Screens, "a scene that the game pauses while it is covered stays paused") {
    Scene& game = Push("Game").GetScene();
    Push("Menu");
    Frame();
    game.SetPaused(true);
    stack.Pop();
    Frame();
    CHECK((game.IsPaused() && game.GetTime() == 0));
}

TEST_CASE_FIXTURE(Screens, "the scene of a state that never enters is cleared while the state is whole") {
    struct Early : GameState {
        explicit Early(int& seen) {
            GetScene().CreateEntity().AddComponent<Tag>();
            GetScene().GetRegistry().OnRemove<Tag>([this, &seen](EntityId, Tag&) { seen = member.Value(); }).Detach();
        }
        Counted member{7};
    };
    int seen = 0;
    stack.Push<Early>(seen);
    owner.reset();
    CHECK(seen == 7);
}

TEST_CASE_FIXTURE(Screens, "more requests than one update makes are made in order by the next") {
    constexpr int Count = 700;
    int entered = 0;
    for (int i = 0; i < Count; ++i) {
        Push("A").on['+'] = [&entered, i] { CHECK(entered++ == i); };
    }
    Frame();
    CHECK(entered == 512);
    Push("B");
    Frame();
    CHECK(entered == Count);
    CHECK(Frame() == "uB dB");
    stack.Clear();
    Push("C");
    Frame();
    CHECK(Frame() == "uC dC");
}

#include "polled.hpp"

#include <troupe/scene.hpp>

using namespace troupe;
using namespace test;

namespace {

struct Actions : Polled {
    Actions() {
        actions.Add("Jump", {Key::Space, GamepadButton::South});
        actions.Add("Orbit", {{Key::LeftAlt, MouseButton::Left}});
        actions.Add("Move");
        actions.BindDirections("Move", Key::W, Key::A, Key::S, Key::D);
        actions.BindStick("Move", GamepadStick::Left);
        state.SetDeadZones(0, 0);
    }

    /// Held, Pressed, Released.
    [[nodiscard]] std::string Spell(const ActionName& name) const {
        return {actions.IsPressed(name) ? 'H' : '-', actions.IsJustPressed(name) ? 'P' : '-',
                actions.IsJustReleased(name) ? 'R' : '-'};
    }

    std::string After(ScriptedInput& input, const ActionName& name) const {
        Input::Poll(input);
        return Spell(name);
    }

    ActionMap actions;
};

} // namespace

TEST_CASE_FIXTURE(Actions, "an action is held while any of its bindings is, and has one press and one release") {
    CHECK(After(source.Press(Key::Space), "Jump") == "HP-");
    CHECK(After(source.Press(GamepadButton::South), "Jump") == "H--");
    CHECK(After(source.Release(Key::Space), "Jump") == "H--");
    CHECK(After(source.Release(GamepadButton::South), "Jump") == "--R");
    CHECK(After(source.Tap(Key::Space), "Jump") == "-PR");
    CHECK(After(source.Tap(GamepadButton::South, 1), "Jump") == "---");
    actions.SetGamepad(1);
    CHECK(Spell("Jump") == "-PR");
}

TEST_CASE_FIXTURE(Actions, "a chord needs its buttons held together, even within one frame") {
    CHECK(After(source.Tap(Key::LeftAlt).Tap(MouseButton::Left), "Orbit") == "---");
    CHECK(After(source.Press(Key::LeftAlt).Tap(MouseButton::Left).Release(Key::LeftAlt), "Orbit") == "-PR");
    CHECK(After(source.Press(MouseButton::Left), "Orbit") == "---");
    CHECK(After(source.Press(Key::LeftAlt), "Orbit") == "HP-");
    CHECK(After(source.SetFocused(false), "Orbit") == "--R");
}

TEST_CASE_FIXTURE(Actions, "a 2D action takes keys and a stick, and is never longer than 1") {
    Input::Poll(source.Press(Key::W));
    CHECK(actions.GetVector("Move") == InputVector{0, 1});
    Input::Poll(source.Press(Key::A));
    CHECK(actions.GetVector("Move").x == doctest::Approx(-0.7071));
    CHECK(actions.GetValue("Move") == -1);
    Input::Poll(source.Press(Key::D).Release(Key::W));
    CHECK(actions.GetVector("Move") == InputVector{});
    source.Release(Key::A).Release(Key::D);
    Input::Poll(source.MoveGamepadAxis(GamepadAxis::LeftX, 0.25F).MoveGamepadAxis(GamepadAxis::LeftY, -0.125F));
    CHECK(actions.GetVector("Move").x == doctest::Approx(0.25));
    CHECK(actions.GetVector("Move").y == doctest::Approx(-0.125));
}

TEST_CASE_FIXTURE(Actions, "a trigger gives an action a value and edges") {
    actions.Add("Throttle");
    actions.BindAxis("Throttle", GamepadButton::LeftTrigger, GamepadButton::RightTrigger);
    CHECK(After(source.MoveGamepadAxis(GamepadAxis::LeftTrigger, 0.25F), "Throttle") == "---");
    CHECK(After(source.MoveGamepadAxis(GamepadAxis::RightTrigger, 1), "Throttle") == "HP-");
    CHECK(actions.GetValue("Throttle") == 0.75F);
}

TEST_CASE_FIXTURE(Actions, "exactly one fixed tick sees an action's edge, and typed text") {
    Scene scene;
    scene.SetFixedStep(1);
    std::string seen;
    scene.AddSystem(Phase::FixedUpdate,
                    [&](Scene&, Timestep) { seen += Spell("Orbit") + std::string(Input::GetTypedText()) + ' '; });
    source.Press(Key::LeftAlt)
        .TypeText("a")
        .Wait()
        .Press(MouseButton::Left)
        .TypeText("b")
        .Wait(2)
        .Release(Key::LeftAlt);
    source.Wait().Release(MouseButton::Left).Wait().Press(Key::LeftAlt);
    for (const int ticks : {0, 0, 2, 3, 0, 1}) {
        Input::Poll(source);
        scene.Update(ticks);
    }
    CHECK(seen == "HP-ab H-- --R --- --- --- ");
}

TEST_CASE_FIXTURE(Actions, "rebinding takes effect at once") {
    Input::Poll(source.Press(Key::J));
    actions.SetBindings("Jump", {Input::GetJustPressedButton(), InputBinding{}});
    CHECK(actions.GetBindings("Jump").at(0).ToText() == "J");
    CHECK(After(source.Press(Key::Space), "Jump") == "H--");
    CHECK(After(source.Release(Key::J), "Jump") == "--R");
    CHECK(actions.GetValue("Jump") == 0);
}

TEST_CASE_FIXTURE(Actions, "an unknown action is misuse that suggests the nearest name") {
    CHECK_MISUSE("ActionMap::IsPressed: unknown action \"Jmup\". Did you mean \"Jump\"?", actions.IsPressed("Jmup"));
    const ActionName kept(std::string("orbit"));
    CHECK_MISUSE("\"orbit\". Did you mean \"Orbit\"?", actions.Bind(kept, Key::O));
    CHECK_MISUSE("\"Jump\" is taken", actions.Add("Jump"));
    CHECK(actions.Has(ActionName(actions.GetNames().at(2))));
    CHECK_FALSE(actions.Has(kept));
}

TEST_CASE_FIXTURE(Actions, "bindings go to text and back, and bad text is an error with its cause") {
    for (const std::string& name : actions.GetNames()) {
        for (const InputBinding& binding : actions.GetBindings(ActionName(name))) {
            CHECK(InputBinding::FromText(binding.ToText()).Value() == binding);
        }
    }
    CHECK(InputBinding::FromText(" leftalt + MOUSEleft : up ").Value().ToText() == "LeftAlt+MouseLeft:Up");
    const auto fault = [](std::string_view text) { return InputBinding::FromText(text).Error().ToString(); };
    CHECK(fault("Spcae") == "\"Spcae\": unknown key or button \"Spcae\". Did you mean \"Space\"?");
    CHECK(Mentions(fault("A+"), "is missing"));
    CHECK(Mentions(fault(""), "is missing"));
    CHECK(Mentions(fault("A:Upp"), "Did you mean \"Up\"?"));
    CHECK(Mentions(fault("A+B+C+D+E"), "at most four"));
}

TEST_CASE_FIXTURE(Actions, "rebinding an action changes no other action, and no copy of the map") {
    using Bindings = std::vector<InputBinding>;
    ActionMap copy;
    copy.Add("Old", {Key::O});
    copy = actions;
    for (const Bindings& bindings : {Bindings{}, Bindings(40, Key::J), Bindings{Key::K}}) {
        actions.SetBindings("Jump", bindings);
        actions.Bind("Orbit", Key::O);
        CHECK(actions.GetBindings("Jump") == bindings);
        CHECK(actions.GetBindings("Orbit").front() == InputBinding(Key::LeftAlt, MouseButton::Left));
        CHECK(actions.GetBindings("Orbit").back() == InputBinding(Key::O));
        CHECK(actions.GetBindings("Move") == copy.GetBindings("Move"));
    }
    const ActionMap moved = std::move(copy);
    CHECK(moved.GetNames() == std::vector<std::string>{"Jump", "Orbit", "Move"});
    CHECK(moved.GetBindings("Jump") == Bindings{Key::Space, GamepadButton::South});
}

#include "../window/desk.hpp"

#include <troupe/glfw.hpp>

#include <map>
#include <optional>

// From glfw3native.h, which would bring in Xlib.
extern "C" unsigned long glfwGetX11Window(GLFWwindow* window);

using namespace troupe;
using namespace test;

namespace {

std::array<GLFWwindow*, 2> windows;
std::array<std::optional<GlfwInput>, 2> sources;
std::map<int, GLFWgamepadstate> pads;
int marks = 0;

void GameOnKey(GLFWwindow* window, int key, int /*scancode*/, int action, int /*mods*/) {
    *static_cast<int*>(glfwGetWindowUserPointer(window)) += key == GLFW_KEY_F12 && action == GLFW_RELEASE ? 1 : 0;
}

/// Chains and restores as Dear ImGui's back end does.
struct Overlay {
    static void Attach() { previous = glfwSetKeyCallback(windows[0], &OnKey); }
    static void Detach() { glfwSetKeyCallback(windows[0], std::exchange(previous, nullptr)); }
    static void OnKey(GLFWwindow* window, int key, int scancode, int action, int mods) {
        presses += key == GLFW_KEY_A && action == GLFW_PRESS ? 1 : 0;
        previous(window, key, scancode, action, mods);
    }

    static inline GLFWkeyfun previous = nullptr;
    static inline int presses = 0;
};

/// One of the callbacks of a UI that takes them all, and when it shuts down puts back those that it found.
template <auto Set, class... Args>
struct UiCallback {
    static void Run(bool start) {
        running = start;
        start ? void(previous = Set(windows[0], &Receive)) : void(Set(windows[0], previous));
    }

    static void Receive(GLFWwindow* window, Args... args) {
        CHECK_MESSAGE(running, "the UI was called after it shut down");
        previous != nullptr ? previous(window, args...) : void();
    }

    static inline void (*previous)(GLFWwindow*, Args...) = nullptr;
    static inline bool running = false;
};

using UiScroll = UiCallback<&glfwSetScrollCallback, double, double>;

void RunUi(bool start) {
    UiCallback<&glfwSetWindowFocusCallback, int>::Run(start);
    UiCallback<&glfwSetCursorEnterCallback, int>::Run(start);
    UiCallback<&glfwSetCursorPosCallback, double, double>::Run(start);
    UiCallback<&glfwSetMouseButtonCallback, int, int, int>::Run(start);
    UiCallback<&glfwSetKeyCallback, int, int, int, int>::Run(start);
    UiCallback<&glfwSetCharCallback, unsigned>::Run(start);
    UiScroll::Run(start);
}

} // namespace

/// GLFW has no virtual joystick, so this one function stands in for the library's.
int glfwGetGamepadState(int jid, GLFWgamepadstate* state) {
    if (pads.contains(jid)) {
        *state = pads[jid];
    }
    return pads.contains(jid) ? GLFW_TRUE : GLFW_FALSE;
}

void backend::Open() {
    glfwSetErrorCallback([](int, const char* message) { FAIL_CHECK(std::string(message)); });
    REQUIRE(glfwInit() == GLFW_TRUE);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    for (std::size_t i = 0; i < windows.size(); ++i) {
        windows[i] = glfwCreateWindow(300, 300, "test", nullptr, nullptr);
        glfwSetWindowPos(windows[i], 320 * static_cast<int>(i), 0);
        glfwSetWindowUserPointer(windows[i], &marks);
        glfwSetKeyCallback(windows[i], &GameOnKey);
        sources[i].emplace(windows[i]);
    }
    glfwPollEvents();
}

void backend::Close() {
    glfwTerminate(); // before the sources go, as a game's main may well do
    sources[0].reset();
    sources[1].reset();
    pads.clear();
}

void backend::Restart() {
    glfwTerminate();
    pads.clear();
    Open();
}

void backend::GrabCursor(bool grabbed) {
    glfwSetInputMode(windows[0], GLFW_CURSOR, grabbed ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

void backend::WarpCursor(int x, int y) {
    glfwSetCursorPos(windows[0], x, y);
}

void backend::RenewSource() {
    sources[0].emplace(windows[0]);
}

void backend::Pump() {
    glfwPollEvents();
}
InputSource& backend::Source(int window) {
    return *sources.at(static_cast<std::size_t>(window));
}
std::uint64_t backend::X11Window(int window) {
    return glfwGetX11Window(windows.at(static_cast<std::size_t>(window)));
}
int backend::MarksHeard() {
    return marks;
}
void backend::PlugPad(int device) {
    pads[device + 3] = {{}, {0, 0, 0, 0, -1, -1}};
}
void backend::UnplugPad(int device) {
    pads.erase(device + 3);
}

void backend::SetPadButton(int device, GamepadButton button, bool down) {
    constexpr std::array tokens{GLFW_GAMEPAD_BUTTON_A,
                                GLFW_GAMEPAD_BUTTON_B,
                                GLFW_GAMEPAD_BUTTON_X,
                                GLFW_GAMEPAD_BUTTON_Y,
                                GLFW_GAMEPAD_BUTTON_BACK,
                                GLFW_GAMEPAD_BUTTON_GUIDE,
                                GLFW_GAMEPAD_BUTTON_START,
                                GLFW_GAMEPAD_BUTTON_LEFT_THUMB,
                                GLFW_GAMEPAD_BUTTON_RIGHT_THUMB,
                                GLFW_GAMEPAD_BUTTON_LEFT_BUMPER,
                                GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER,
                                GLFW_GAMEPAD_BUTTON_DPAD_UP,
                                GLFW_GAMEPAD_BUTTON_DPAD_DOWN,
                                GLFW_GAMEPAD_BUTTON_DPAD_LEFT,
                                GLFW_GAMEPAD_BUTTON_DPAD_RIGHT};
    pads.at(device + 3).buttons[tokens.at(static_cast<std::size_t>(button))] = down ? GLFW_PRESS : GLFW_RELEASE;
}

void backend::SetPadAxis(int device, GamepadAxis axis, float value) {
    pads.at(device + 3).axes[static_cast<int>(axis)] = axis >= GamepadAxis::LeftTrigger ? 2 * value - 1 : value;
}

TEST_CASE("unknown GLFW tokens map to nothing, and a null window is misuse") {
    CHECK(KeyFromGlfw(GLFW_KEY_UNKNOWN) == Key::Unknown);
    CHECK(KeyFromGlfw(100'000) == Key::Unknown);
    CHECK(KeyFromGlfw(GLFW_KEY_F25) == Key::Unknown);
    CHECK(KeyFromGlfw(GLFW_KEY_F24) == Key::F24);
    CHECK_FALSE(MouseButtonFromGlfw(GLFW_MOUSE_BUTTON_6));
    CHECK_MISUSE("the window is null", GlfwInput(nullptr));
}

TEST_CASE_FIXTURE(Desk, "Detach gives the callbacks back, and releases what was held") {
    CHECK(Do("keydown Left") == "Left +Left");
    sources[0]->Detach();
    CHECK(Do("keyup Left key a") == "-Left");
    CHECK((glfwSetKeyCallback(windows[0], nullptr) == &GameOnKey));
    CHECK((glfwSetScrollCallback(windows[0], nullptr) == nullptr));
}

// In each of these, Do fails unless the game's own callback still fires.
TEST_CASE_FIXTURE(Desk, "troupe and another library may attach and detach in any order") {
    Overlay::presses = 0;
    SUBCASE("troupe leaves from underneath, and comes back on top") {
        Overlay::Attach();
        sources[0]->Detach();
        CHECK(Do("key a").empty());
        sources[0].emplace(windows[0]);
        const int before = marks;
        CHECK(Do("key a") == "+A -A text a");
        CHECK(marks == before + 1);
        CHECK(Overlay::presses == 2);
    }
    SUBCASE("the other leaves from underneath, and takes troupe's callback with it") {
        sources[0]->Detach();
        Overlay::Attach();
        sources[0].emplace(windows[0]);
        Overlay::Detach();
        CHECK(Do("keydown Left") == "Left +Left");
        CHECK(Do("keyup Left key a") == "+A -A -Left text a");
        CHECK(Overlay::presses == 0);
    }
    SUBCASE("the other comes and goes on top") {
        Overlay::Attach();
        CHECK(Do("keydown Left") == "Left +Left");
        Overlay::Detach();
        CHECK(Do("keyup Left key a") == "+A -A -Left text a");
        CHECK(Overlay::presses == 0);
    }
}

TEST_CASE_FIXTURE(Desk, "an event raised inside the game's callback is heard, and a trigger that is absent rests") {
    static GLFWscrollfun troupes = nullptr;
    sources[0]->Detach();
    glfwSetScrollCallback(windows[0],
                          [](GLFWwindow* window, double x, double) { x == 0 ? troupes(window, -1, 0) : void(); });
    backend::RenewSource();
    troupes = glfwSetScrollCallback(windows[0], nullptr);
    glfwSetScrollCallback(windows[0], troupes);
    pads[0] = {};
    CHECK(Do("click 4") == "+pad0 scroll 1,1");
}

TEST_CASE_FIXTURE(Desk, "every kind of input goes on after a UI shuts down, whichever attached first") {
    const auto checkAll = [this] {
        CHECK(Frame().empty());
        const int before = marks;
        CHECK(Do("key a click 1 click 4 mousemove_relative 3 2") ==
              "+A -A +MouseLeft -MouseLeft move 3,2 scroll 0,1 text a");
        CHECK(marks == before + 1);
    };
    SUBCASE("the UI") {
        sources[0]->Detach();
        RunUi(true);
        backend::RenewSource();
    }
    SUBCASE("the UI, and the modes are sticky") {
        glfwSetInputMode(windows[0], GLFW_STICKY_KEYS, GLFW_TRUE);
        glfwSetInputMode(windows[0], GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
        sources[0]->Detach();
        RunUi(true);
        backend::RenewSource();
    }
    SUBCASE("troupe, and the UI goes before any event") {
        RunUi(true);
        CHECK(Frame().empty());
        RunUi(false);
        checkAll();
        RunUi(true);
    }
    for (int round = 0; round < 2; ++round) {
        checkAll();
        RunUi(false);
        checkAll();
        RunUi(true);
    }
    RunUi(false);
}

TEST_CASE_FIXTURE(Desk, "what changed while troupe's callbacks were away is caught up") {
    sources[0]->Detach();
    RunUi(true);
    backend::RenewSource();
    CHECK(Do("keydown Left mousemove_relative 1 1") == "Left +Left move 1,1");
    RunUi(false);
    SUBCASE("keys and movement") {
        CHECK(Do("keyup Left mousemove_relative 3 2") == "-Left move 3,2");
    }
    SUBCASE("the focus") {
        CHECK(Do("keyup Left " + Focus(1)) == "-Left unfocused");
    }
}

TEST_CASE_FIXTURE(Desk, "a callback that the game sets later fires, and one that chains is left on top") {
    static int scrolls = 0;
    scrolls = 0;
    glfwSetScrollCallback(windows[0], [](GLFWwindow*, double, double) { ++scrolls; });
    Frame();
    CHECK((Do("click 4") == "scroll 0,1" && scrolls == 1));
    UiScroll::Run(true);
    Frame();
    CHECK((Do("click 4") == "scroll 0,1" && scrolls == 2));
    CHECK((glfwSetScrollCallback(windows[0], nullptr) == &UiScroll::Receive));
}

TEST_CASE_FIXTURE(Desk, "a warp by code that does not include troupe is noticed at the next poll") {
    const auto warp = &glfwSetCursorPos;
    for (const bool grabbed : {false, true}) {
        CAPTURE(grabbed);
        backend::GrabCursor(grabbed);
        Do("");
        warp(windows[0], 20, 30);
        CHECK(Do("").empty());
        CHECK(Do("mousemove_relative 7 3") == "move 7,3");
        Send("mousemove_relative 1 2");
        warp(windows[0], 150, 150);
        CHECK(Frame() == "move 1,2");
        CHECK(Do("mousemove_relative 7 3") == "move 7,3");
    }
}

TEST_CASE_FIXTURE(Desk, "the troupe of a plug-in stays in front, so that it can detach before it is unloaded") {
    using Maximize = UiCallback<&glfwSetWindowMaximizeCallback, int>;
    RunUi(true);
    Maximize::Run(true);
    Frame();
    CHECK((glfwSetScrollCallback(windows[0], &UiScroll::Receive) == &UiScroll::Receive));
    CHECK(Do("key a click 4") == "+A -A scroll 0,1 text a");
}

TEST_CASE_FIXTURE(Desk, "a disabled cursor has not moved when its window gets the focus back") {
    backend::GrabCursor(true);
    Do("");
    CHECK(Do("mousemove_relative 90 0") == "move 90,0");
    CHECK(Do(Focus(1) + " mousemove 400 100") == "unfocused");
    CHECK(Do(Focus(0)).empty());
    CHECK(Do("mousemove_relative 7 3") == "move 7,3");
}

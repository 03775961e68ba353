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

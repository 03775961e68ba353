// Built twice: with SDL2 and with SDL3.
#include "../window/desk.hpp"

#include <troupe/sdl.hpp>

#include <cstdio>
#include <map>
#include <memory>

using namespace troupe;
using namespace test;

namespace {

std::array<SDL_Window*, 2> windows;
std::array<std::unique_ptr<SdlInput>, 2> sources;
std::map<int, SDL_Joystick*> pads;
int marks = 0;

std::string Title(std::size_t window) {
    return "troupe-window-" + std::to_string(window);
}

} // namespace

#if SDL_MAJOR_VERSION == 3

namespace {

SDL_Window* OpenWindow(std::size_t i) {
    SDL_Window* const window = SDL_CreateWindow(Title(i).c_str(), 300, 300, 0);
    SDL_StartTextInput(window);
    return window;
}

SDL_Joystick* AttachPad() {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = 6;
    description.nbuttons = 15;
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&description));
}

void SetAxis(SDL_Joystick* pad, int axis, Sint16 value) {
    SDL_SetJoystickVirtualAxis(pad, axis, value);
}

} // namespace

void backend::GrabCursor(bool grabbed) {
    SDL_SetWindowRelativeMouseMode(windows[0], grabbed);
}
void backend::WarpCursor(int x, int y) {
    SDL_WarpMouseInWindow(windows[0], static_cast<float>(x), static_cast<float>(y));
}
void backend::UnplugPad(int device) {
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(pads.at(device)));
}
void backend::SetPadButton(int device, GamepadButton button, bool down) {
    SDL_SetJoystickVirtualButton(pads.at(device), static_cast<int>(button), down);
}

#else

namespace {

SDL_Window* OpenWindow(std::size_t i) {
    return SDL_CreateWindow(Title(i).c_str(), 0, 0, 300, 300, 0);
}
SDL_Joystick* AttachPad() {
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0));
}
void SetAxis(SDL_Joystick* pad, int axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
}

} // namespace

void backend::GrabCursor(bool grabbed) {
    SDL_SetRelativeMouseMode(grabbed ? SDL_TRUE : SDL_FALSE);
}
void backend::WarpCursor(int x, int y) {
    SDL_WarpMouseInWindow(windows[0], x, y);
}

void backend::UnplugPad(int device) {
    for (int index = SDL_NumJoysticks() - 1; index >= 0; --index) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pads.at(device))) {
            SDL_JoystickDetachVirtual(index);
        }
    }
}

void backend::SetPadButton(int device, GamepadButton button, bool down) {
    SDL_JoystickSetVirtualButton(pads.at(device), static_cast<int>(button), down ? 1 : 0);
}

#endif

void backend::Open() {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); // or a click just after the focus arrives is swallowed
    SDL_Init(SDL_INIT_VIDEO);
    for (std::size_t i = 0; i < windows.size(); ++i) {
        windows[i] = OpenWindow(i);
        REQUIRE_MESSAGE(windows[i] != nullptr, std::string(SDL_GetError()));
        SDL_SetWindowPosition(windows[i], 320 * static_cast<int>(i), 0);
        sources[i] = std::make_unique<SdlInput>(windows[i]);
    }
    Pump();
}

void backend::Close() {
    sources[0].reset(); // one before SDL_Quit and one after, since a game may do either
    SDL_Quit();
    sources[1].reset();
    pads.clear();
}

void backend::Restart() {
    SDL_Quit();
    pads.clear();
    Open();
}

void backend::RenewSource() {
    sources[0] = std::make_unique<SdlInput>(windows[0]);
}

void backend::Pump() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        marks += event.type == detail::sdl::KeyUp && detail::sdl::Scancode(event) == SDL_SCANCODE_F12 ? 1 : 0;
        sources[0]->HandleEvent(event);
        sources[1]->HandleEvent(event);
    }
}

InputSource& backend::Source(int window) {
    return *sources.at(static_cast<std::size_t>(window));
}
int backend::MarksHeard() {
    return marks;
}

std::uint64_t backend::X11Window(int window) {
    std::FILE* const search = popen(("xdotool search --name " + Title(static_cast<std::size_t>(window))).c_str(), "r");
    std::array<char, 32> id{};
    REQUIRE(std::fgets(id.data(), id.size(), search) != nullptr);
    pclose(search);
    return std::stoull(id.data());
}

void backend::PlugPad(int device) {
    pads[device] = AttachPad();
    REQUIRE(pads[device] != nullptr);
    SetPadAxis(device, GamepadAxis::LeftTrigger, 0);
    SetPadAxis(device, GamepadAxis::RightTrigger, 0);
}

void backend::SetPadAxis(int device, GamepadAxis axis, float value) {
    const float whole = axis >= GamepadAxis::LeftTrigger ? 2 * value - 1 : value; // a joystick's trigger rests at -1
    SetAxis(pads.at(device), static_cast<int>(axis), static_cast<Sint16>(whole * (whole < 0 ? 32768.0F : 32767.0F)));
}

TEST_CASE("unknown SDL codes map to nothing") {
    CHECK(KeyFromSdl(-1) == Key::Unknown);
    CHECK(KeyFromSdl(100'000) == Key::Unknown);
    CHECK(KeyFromSdl(SDL_SCANCODE_F24) == Key::F24);
    CHECK_FALSE(MouseButtonFromSdl(6));
}

TEST_CASE_FIXTURE(Desk, "a pad that was plugged in and held before the source was made is found") {
    backend::PlugPad(0);
    backend::SetPadButton(0, GamepadButton::North, true);
    backend::Pump();
    backend::RenewSource();
    CHECK(Frame() == "+pad0 PadNorth0 +PadNorth0");
}

TEST_CASE_FIXTURE(Desk, "a flipped wheel is taken as it comes, and in relative mode movement goes on past the edge") {
    SDL_Event wheel{};
    wheel.type = detail::sdl::Wheel;
    wheel.wheel.y = 2;
    wheel.wheel.direction = SDL_MOUSEWHEEL_FLIPPED;
    sources[0]->HandleEvent(wheel);
    backend::GrabCursor(true);
    SDL_Event motion{};
    motion.type = detail::sdl::MouseMotion;
    motion.motion.windowID = SDL_GetWindowID(windows[0]);
    motion.motion.x = 299;
    motion.motion.xrel = 40;
    sources[0]->HandleEvent(motion);
    sources[0]->HandleEvent(motion);
    CHECK(Frame() == "move 80,0 scroll 0,2");
}

TEST_CASE("pads work after SDL is started again, whenever the old source goes") {
    InputState state;
    const Input::Scope scope(state);
    SDL_Init(SDL_INIT_EVENTS);
    auto source = std::make_unique<SdlInput>();
    const auto frame = [&] {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            source->HandleEvent(event);
        }
        Input::Poll(*source);
        return DescribeInput();
    };
    backend::PlugPad(0);
    CHECK(frame() == "+pad0");
    SDL_Quit();
    SUBCASE("before the new one is made, and it leaves the game's own pads running") {
        SDL_Init(detail::sdl::PadSubsystem);
        source.reset();
        CHECK(SDL_WasInit(detail::sdl::PadSubsystem) != 0);
        source = std::make_unique<SdlInput>();
    }
    SUBCASE("after the new one is made") {
        SDL_Init(SDL_INIT_EVENTS);
        source = std::make_unique<SdlInput>();
    }
    SUBCASE("never") {
        SDL_Init(SDL_INIT_EVENTS);
    }
    CHECK(frame() == "-pad0");
    backend::PlugPad(0);
    backend::SetPadButton(0, GamepadButton::West, true);
    CHECK(frame() == "+pad0 PadWest0 +PadWest0");
    SDL_Quit();
    CHECK(frame() == "-pad0 -PadWest0");
    CHECK(SDL_WasInit(0) == 0);
}

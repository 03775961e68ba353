// Input from a GLFW window. WASD or a stick moves, Space jumps, Escape quits.
// GLFW draws nothing without a graphics API, so the hero lives in the title.
#include "hero.hpp"

#include <troupe/glfw.hpp>

#include <string>

using namespace troupe;

int main() {
    glfwSetErrorCallback([](int, const char* message) { (void)std::fprintf(stderr, "GLFW: %s\n", message); });
    if (glfwInit() == GLFW_FALSE) {
        return 1;
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* const window = glfwCreateWindow(640, 480, "troupe", nullptr, nullptr);
    GlfwInput input(window); // the one line that connects it

    Scene scene;
    const Entity hero = AddHero(scene);
    std::string shown;
    for (double last = glfwGetTime();
         glfwWindowShouldClose(window) == GLFW_FALSE && !Input::IsKeyJustPressed(Key::Escape);) {
        glfwWaitEventsTimeout(1.0 / 60);
        Input::Poll(input);
        const double now = glfwGetTime();
        scene.Update(now - std::exchange(last, now));

        const auto [x, y] = hero.GetComponent<Position>();
        const std::string title = "troupe: at " + std::to_string(static_cast<int>(x)) + ", " +
                                  std::to_string(static_cast<int>(y)) + " after " +
                                  std::to_string(hero.GetScript<Hero>().jumps) + " jumps";
        if (title != std::exchange(shown, title)) {
            glfwSetWindowTitle(window, title.c_str());
        }
    }
    glfwTerminate();
}

// Links only if the integrations' targets bring their libraries.
#include <troupe/glfw.hpp>
#include <troupe/sdl.hpp>

int main() {
    return *glfwGetVersionString() != 0 && SDL_WasInit(SDL_INIT_VIDEO) == 0 ? 0 : 1;
}

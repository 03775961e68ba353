// Input from an SDL2 window. WASD or a stick moves, Space jumps, Escape quits. With SDL3, troupe's lines are the same.
#include "hero.hpp"

#define SDL_MAIN_HANDLED
#include <troupe/sdl.hpp>

using namespace troupe;

int main() {
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // no OpenGL
    SDL_Window* const window = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("troupe", SDL_WINDOWPOS_CENTERED,
                                                                                SDL_WINDOWPOS_CENTERED, 640, 480, 0)
                                                             : nullptr;
    if (window == nullptr || SDL_GetWindowSurface(window) == nullptr) {
        (void)std::fprintf(stderr, "SDL: %s\n", SDL_GetError());
        return 1;
    }
    SdlInput input(window);

    Scene scene;
    AddHero(scene);
    bool running = true;
    for (Uint32 last = SDL_GetTicks(); running && !Input::IsKeyJustPressed(Key::Escape); SDL_Delay(10)) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            input.HandleEvent(event); // the queue stays yours
            running = running && event.type != SDL_QUIT;
        }
        Input::Poll(input);
        const Uint32 now = SDL_GetTicks();
        scene.Update((now - std::exchange(last, now)) / 1000.0);

        SDL_Surface* const screen = SDL_GetWindowSurface(window);
        SDL_FillRect(screen, nullptr, SDL_MapRGB(screen->format, 24, 28, 40));
        scene.Each([&](const Position& p, const Hero& hero) {
            const SDL_Rect square{300 + static_cast<int>(p.x), 220 - static_cast<int>(p.y), 40, 40};
            SDL_FillRect(screen, &square, SDL_MapRGB(screen->format, hero.jumps % 2 == 0 ? 80 : 255, 200, 120));
        });
        SDL_UpdateWindowSurface(window);
    }
    SDL_Quit();
}

#pragma once

// Shows the battle, and how long each script and system takes. T switches between one thread and two.

#include "../canvas.hpp"
#include "../two_threads.hpp"
#include "swarm.hpp"

#include <chrono>
#include <cstdio>
#include <map>
#include <string>

namespace swarm {

/// The milliseconds of each turn, smoothed.
struct Stopwatch {
    void Mark(std::string_view name, bool isEnd) {
        const auto now = std::chrono::steady_clock::now();
        if (isEnd) {
            double& shown = times[std::string(name.substr(name.rfind(':') + 1))];
            shown += 0.05 * (std::chrono::duration<double, std::milli>(now - began).count() - shown);
        }
        began = now;
    }

    std::map<std::string, double> times;
    std::chrono::steady_clock::time_point began;
};

/// Fades the last picture, and adds a dot for each soldier and each weapon that is out.
inline void Paint(const Scene& scene, std::vector<SDL_Color>& pixels) {
    for (SDL_Color& pixel : pixels) {
        const auto fade = [](Uint8 level) { return static_cast<Uint8>(level * 3 / 4); };
        pixel = {fade(pixel.r), fade(pixel.g), fade(pixel.b), 255};
    }
    const auto dot = [&](const Place& place, SDL_Color colour) {
        if (place.x >= 0 && place.x < Width && place.y >= 0 && place.y < Height) {
            pixels[static_cast<std::size_t>(place.y) * Width + static_cast<std::size_t>(place.x)] = colour;
        }
    };
    constexpr SDL_Color colours[] = {{70, 170, 255, 255}, {255, 90, 80, 255}};
    scene.Each([&](const Soldier& soldier, const Place& place) { dot(place, colours[soldier.army]); });
    scene.Each([&](const Weapon& weapon, const Place& place) {
        if (weapon.swing > 0.35F) {
            dot(place, {255, 240, 170, 255});
        }
    });
}

/// False if there is no display.
inline bool Show(std::size_t agents, std::size_t frames) {
    Canvas canvas("troupe swarm", Width, Height);
    if (canvas.renderer == nullptr) {
        return false;
    }
    SDL_Texture* const texture =
        SDL_CreateTexture(canvas.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, Width, Height);
    std::vector<SDL_Color> pixels(std::size_t{Width} * Height);
    SdlInput input(canvas.window);
    Stopwatch stopwatch;
    Battle battle(agents);
    battle.scene.SetProfiler([&](const Scene::ProfileMark& mark) { stopwatch.Mark(mark.name, mark.isEnd); });

    for (bool threaded = true, open = true; open && battle.scene.GetFrameCount() < frames; canvas.Present()) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            input.HandleEvent(event);
            open = open && event.type != SDL_QUIT;
        }
        Input::Poll(input);
        open = open && !Input::IsKeyJustPressed(Key::Escape);
        threaded = threaded != Input::IsKeyJustPressed(Key::T);
        threaded ? battle.scene.SetExecutor(OnTwoThreads) : battle.scene.RemoveExecutor();
        battle.scene.Step();

        Paint(battle.scene, pixels);
        SDL_UpdateTexture(texture, nullptr, pixels.data(), Width * 4);
        SDL_RenderCopy(canvas.renderer, texture, nullptr, nullptr);
        canvas.Box({8, 8, 300, 212}, {0, 0, 0, 200});
        float y = -4;
        const auto line = [&](const std::string& text) { canvas.Write(text, {20, y += 24}, 3, {235, 235, 235, 255}); };
        line(std::to_string(agents) + (threaded ? " agents, 2 threads" : " agents, 1 thread"));
        line(std::to_string(battle.fallen[0] + battle.fallen[1]) + " fallen");
        for (const auto& [name, milliseconds] : stopwatch.times) {
            char text[40];
            (void)std::snprintf(text, sizeof text, "%-12.12s %7.2f ms", name.c_str(), milliseconds);
            line(text);
        }
    }
    std::printf("%d fallen\n", battle.fallen[0] + battle.fallen[1]);
    return true;
}

} // namespace swarm

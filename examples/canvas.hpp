#pragma once

// A window and flat shapes, on SDL2's 2D renderer, for the windowed games.

#define SDL_MAIN_HANDLED
#include <troupe/sdl.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

class Canvas {
public:
    Canvas(const char* title, int width, int height) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // no OpenGL
        if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0) {
            window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_RESIZABLE);
            renderer = window != nullptr ? SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE) : nullptr;
        }
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() {
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
        SDL_Quit();
    }

    [[nodiscard]] SDL_Rect GetArea() const {
        SDL_Rect area{};
        SDL_GetWindowSize(window, &area.w, &area.h);
        return area;
    }

    /// Shows the frame, waits out the rest of a sixtieth of a second, and returns how long the frame took.
    float Present() {
        SDL_RenderPresent(renderer);
        const Uint32 taken = SDL_GetTicks() - last_;
        SDL_Delay(taken < 16 ? 16 - taken : 0);
        const Uint32 before = last_;
        last_ = SDL_GetTicks();
        return static_cast<float>(last_ - before) / 1000;
    }

    void Box(SDL_FRect box, SDL_Color colour) const {
        SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
        SDL_RenderFillRectF(renderer, &box);
    }

    /// It must be convex.
    void Polygon(const std::vector<SDL_FPoint>& corners, SDL_Color colour) const {
        std::vector<SDL_Vertex> triangles;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            triangles.insert(triangles.end(),
                             {{corners[0], colour, {}}, {corners[i - 1], colour, {}}, {corners[i], colour, {}}});
        }
        SDL_RenderGeometry(renderer, nullptr, triangles.data(), static_cast<int>(triangles.size()), nullptr, 0);
    }

    /// The corners of a regular polygon, with one at the top.
    static std::vector<SDL_FPoint> Ring(SDL_FPoint centre, float across, float down, int sides = 20) {
        std::vector<SDL_FPoint> corners;
        for (int i = 0; i < sides; ++i) {
            const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(sides);
            corners.push_back({centre.x + across * std::sin(angle), centre.y - down * std::cos(angle)});
        }
        return corners;
    }

    /// Capitals of three dots by five. `align` is how much of the text is left of `at`.
    void Write(std::string_view text, SDL_FPoint at, float dot, SDL_Color colour, float align = 0) const {
        // An octal digit for each row.
        constexpr std::string_view known = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-.:!,";
        constexpr std::uint16_t shapes[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757,
                                            075717, 025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755,
                                            072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563,
                                            065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
                                            000700, 000002, 002020, 022202, 000024};
        at.x -= align * dot * static_cast<float>(4 * text.size());
        for (const char c : text) {
            const std::size_t which = known.find(static_cast<char>(SDL_toupper(c)));
            for (unsigned bit = 0; which != known.npos && bit < 15; ++bit) {
                if (const unsigned row = bit / 3; (shapes[which] & 040000U >> bit) != 0) {
                    Box({at.x + dot * static_cast<float>(bit % 3), at.y + dot * static_cast<float>(row), dot, dot},
                        colour);
                }
            }
            at.x += 4 * dot;
        }
    }

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr; ///< Null if there is no display.

private:
    Uint32 last_ = SDL_GetTicks();
};

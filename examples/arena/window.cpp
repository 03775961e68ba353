// arena in an SDL2 window, with the rules and the content of the terminal version. Escape quits.
#include "../canvas.hpp"
#include "content.hpp"
#include "rules.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

namespace {

using namespace troupe;
using namespace arena;

struct Style {
    SDL_Color colour;
    float radius; ///< In cells.
    int sides;
};

/// In the order of Look.
constexpr Style Styles[] = {{{110, 231, 140, 255}, 0.5F, 20}, {{255, 255, 255, 150}, 0.5F, 20},
                            {{255, 224, 102, 255}, 0.18F, 8}, {{240, 98, 98, 255}, 0.5F, 5},
                            {{222, 122, 240, 255}, 0.55F, 3}, {{98, 140, 250, 255}, 0.7F, 6},
                            {{90, 220, 230, 255}, 0.55F, 4},  {{255, 170, 70, 255}, 0.1F, 4}};
constexpr SDL_Color Chalk{232, 234, 244, 255};
constexpr const char* Help = "WASD moves, arrows shoot, P pauses, hold Z to rewind, K saves, L loads";

void Draw(const Canvas& canvas, const Game& game) {
    const auto width = static_cast<float>(canvas.GetArea().w);
    const auto height = static_cast<float>(canvas.GetArea().h);
    const float cell = std::max(std::floor(std::min(width / (Width + 1), height / (Height + 3))), 1.0F);
    const SDL_FRect field{std::floor((width - cell * Width) / 2), 2 * cell, cell * Width, cell * Height};
    canvas.Box({0, 0, width, height}, {14, 15, 24, 255});
    for (int i = 0; i < Width * Height; ++i) {
        const int row = i / Width;
        canvas.Box({field.x + cell * static_cast<float>(i % Width), field.y + cell * static_cast<float>(row), cell - 1,
                    cell - 1},
                   {27, 30, 46, 255});
    }
    game.GetScene().Each([&](const Position& p, const Look& look) {
        const Style& style = Styles[static_cast<std::size_t>(look)];
        const SDL_FPoint at{field.x + cell * static_cast<float>(p.x) / Cell,
                            field.y + cell * static_cast<float>(p.y) / Cell};
        if (p.x >= 0 && p.y >= 0 && p.x < Width * Cell && p.y < Height * Cell) {
            canvas.Polygon(Canvas::Ring(at, cell * style.radius, cell * style.radius, style.sides), style.colour);
        }
    });
    const Status& status = game.GetStatus();
    const float dot = std::ceil(cell / 8);
    canvas.Write("score " + std::to_string(status.score), {field.x, cell * 0.7F}, dot, Chalk);
    canvas.Write("wave " + std::to_string(status.wave), {width / 2, cell * 0.7F}, dot, Chalk, 0.5F);
    canvas.Write("lives " + std::to_string(status.lives), {field.x + field.w, cell * 0.7F}, dot, Chalk, 1);
    const std::string notice = game.GetNotice();
    canvas.Write(notice.empty() ? Help : notice.substr(0, notice.find('\n')), {field.x, field.y + field.h + cell / 4},
                 2, {140, 146, 170, 255});
    if (const std::string banner = game.GetBanner(); !banner.empty()) {
        canvas.Box({field.x, field.y + 5 * cell, field.w, 3 * cell}, {0, 0, 0, 170});
        canvas.Write(banner, {width / 2, field.y + 6 * cell}, 1.5F * dot, Chalk, 0.5F);
    }
}

} // namespace

int main() {
    Content content;
    const Result<> loaded = LoadContent(content, {});
    Canvas canvas("troupe arena", 930, 690);
    if (!loaded || canvas.renderer == nullptr) {
        (void)std::fprintf(stderr, "arena: %s\n", loaded ? SDL_GetError() : loaded.Error().ToString().c_str());
        return 1;
    }
    SdlInput input(canvas.window);
    Game game(content, DefaultSaveFile);
    for (bool open = true; open && !Input::IsKeyJustPressed(Key::Escape);) {
        const float dt = canvas.Present();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            input.HandleEvent(event);
            open = open && event.type != SDL_QUIT;
        }
        Input::Poll(input);
        if (content.scripts != nullptr) {
            content.scripts->ReloadChanged();
        }
        game.Update(dt);
        Draw(canvas, game);
    }
    const Position& player = game.GetScene().FindEntityByName("Player").GetComponent<Position>();
    std::printf("%s. The player is at x = %d.\n", game.Summary().c_str(), player.x);
}

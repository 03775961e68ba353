#pragma once

#include "../canvas.hpp"
#include "game.hpp"
#include "props.hpp"

#include <troupe/level_editor.hpp>
#include <troupe/physics.hpp>
#include <troupe/scene.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace platformer {

/// Draws a scene into part of the window.
class Viewport {
public:
    explicit Viewport(const Canvas& canvas) : canvas_(canvas) {}

    /// Returns a camera on the player that keeps the level's left end at the edge; or with no player, the frame's own.
    [[nodiscard]] static troupe::ViewCamera Follow(troupe::Scene& scene, const troupe::ViewFrame& frame) {
        constexpr float Metres = 13.5F;
        const auto at = PhysicsOf(scene).GetInterpolatedPose(scene.FindEntityByName(PlayerName));
        if (!at || !(std::abs(at->x) + std::abs(at->y) < 1e6F)) {
            return frame.camera;
        }
        const float halfWidth = Metres / 2 * (frame.high.x - frame.low.x) / (frame.high.y - frame.low.y);
        return {{std::max(at->x, halfWidth), std::max(at->y - 3, 4.75F)}, Metres};
    }

    /// Draws the frame's entities, in their order. An editor can type any number, so absurd ones are left out.
    void Draw(troupe::Scene& scene, const troupe::ViewFrame& frame) {
        frame_ = frame;
        const SDL_Rect area{static_cast<int>(frame.low.x), static_cast<int>(frame.low.y),
                            static_cast<int>(frame.high.x - frame.low.x), static_cast<int>(frame.high.y - frame.low.y)};
        SDL_RenderSetClipRect(canvas_.renderer, &area);
        for (int band = 0; band < 32; ++band) {
            const auto mix = [band](int top, int bottom) {
                return static_cast<Uint8>(top + (bottom - top) * band / 31);
            };
            const int top = area.y + area.h * band / 32;
            const int height = area.h / 32 + 1;
            canvas_.Box({frame.low.x, static_cast<float>(top), static_cast<float>(area.w), static_cast<float>(height)},
                        {mix(92, 206), mix(164, 232), mix(232, 248), 255});
        }
        const troupe::Physics& physics = PhysicsOf(scene);
        for (const troupe::Entity entity : frame.visible) {
            const auto at = physics.GetInterpolatedPose(entity);
            if (const Sprite* const sprite = entity.TryGetComponent<const Sprite>();
                at && sprite != nullptr &&
                (std::abs(sprite->width) + std::abs(sprite->height)) * frame.GetScale() < 30'000) {
                DrawItem({entity, *at, *sprite});
            }
        }
        SDL_RenderSetClipRect(canvas_.renderer, nullptr);
    }

    /// For the game alone, where no editor lists what is in sight.
    void DrawAll(troupe::Scene& scene, troupe::ViewFrame frame, bool outlines) {
        const troupe::Physics& physics = PhysicsOf(scene);
        std::vector<troupe::Entity> visible;
        scene.Each([&](troupe::Entity entity, const Transform&, const Sprite& sprite) {
            const troupe::PhysicsPose at = physics.GetPose(entity).value_or(troupe::PhysicsPose());
            if (std::abs(at.x - frame.camera.centre.x) + std::abs(at.y - frame.camera.centre.y) <
                std::abs(sprite.width) + std::abs(sprite.height) + 4 * frame.camera.height) {
                visible.push_back(entity);
            }
        });
        std::ranges::sort(visible, {},
                          [](troupe::Entity entity) { return std::pair(entity.GetComponent<Sprite>().layer, entity); });
        frame.visible = visible;
        Draw(scene, frame);
        if (outlines) {
            DrawOutlines(physics);
        }
    }

private:
    using Corners = std::vector<SDL_FPoint>;

    struct Item {
        troupe::Entity entity;
        troupe::PhysicsPose at; ///< In the world.
        Sprite sprite;
    };

    static constexpr SDL_Color Grass{96, 186, 84, 255};

    static Corners Rectangle(float left, float bottom, float right, float top) {
        return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    }

    /// From metres around a pose to a whole pixel, so that shapes which meet leave no crack.
    [[nodiscard]] SDL_FPoint ToPixel(float x, float y, const troupe::PhysicsPose& at = {}) const {
        const troupe::ViewPoint pixel = frame_.ToPixel({at.x + x * std::cos(at.angle) - y * std::sin(at.angle),
                                                        at.y + x * std::sin(at.angle) + y * std::cos(at.angle)});
        return {std::round(pixel.x), std::round(pixel.y)};
    }

    /// From the sprite's own square, of side 1 around zero, to pixels.
    [[nodiscard]] Corners Place(const Item& item, Corners corners) const {
        const float width = item.sprite.facesLeft ? -item.sprite.width : item.sprite.width;
        for (SDL_FPoint& corner : corners) {
            corner = ToPixel(corner.x * width, corner.y * item.sprite.height, item.at);
        }
        return corners;
    }

    void DrawOutlines(const troupe::Physics& physics) const {
        constexpr SDL_Color Inks[] = {{255, 255, 255, 255}, {255, 0, 200, 255}, {0, 60, 255, 255}, {255, 0, 0, 255}};
        for (const troupe::Outline& outline : physics.GetOutlines(true)) {
            Corners line;
            for (const troupe::PhysicsVector point : outline.points) {
                line.push_back(ToPixel(point.x, point.y));
            }
            if (outline.closed) {
                line.push_back(line.front());
            }
            const SDL_Color ink = Inks[static_cast<int>(outline.kind)];
            SDL_SetRenderDrawColor(canvas_.renderer, ink.r, ink.g, ink.b, ink.a);
            SDL_RenderDrawLinesF(canvas_.renderer, line.data(), static_cast<int>(line.size()));
        }
    }

    /// Grass grows on the edges that run to the right, which are the top of a chain or a clockwise polygon.
    void DrawSlope(const Item& item, SDL_Color earth) const {
        const auto fill = [&](Corners corners, troupe::PhysicsVector offset, SDL_Color colour) {
            for (SDL_FPoint& corner : corners) {
                corner = ToPixel(corner.x + offset.x, corner.y + offset.y, item.at);
            }
            canvas_.Polygon(corners, colour);
        };
        const auto eachTop = [&](const auto& collider, const auto& below, SDL_Color colour) {
            for (std::size_t i = 1; i < collider.points.size(); ++i) {
                if (const auto a = collider.points[i - 1], b = collider.points[i]; a.x < b.x) {
                    fill({{a.x, a.y}, {b.x, b.y}, {b.x, below(b.y)}, {a.x, below(a.y)}}, collider.offset, colour);
                }
            }
        };
        const auto roots = [](float y) { return y - 0.25F; };
        if (const auto* const chain = item.entity.TryGetComponent<const troupe::ChainCollider>()) {
            eachTop(*chain, [&](float) { return -item.sprite.height / 2; }, earth);
            eachTop(*chain, roots, Grass);
        }
        if (const auto* const polygon = item.entity.TryGetComponent<const troupe::PolygonCollider>()) {
            Corners corners;
            for (const troupe::PhysicsVector point : polygon->points) {
                corners.push_back({point.x, point.y});
            }
            fill(corners, polygon->offset, earth);
            eachTop(*polygon, roots, Grass);
        }
    }

    void DrawItem(const Item& item) const {
        const auto shade = [&colour = item.sprite.colour](float light) {
            const auto byte = [light](float part) {
                return static_cast<Uint8>(part * light > 0 ? std::min(part * light, 1.0F) * 255 : 0);
            };
            return SDL_Color{byte(colour.r), byte(colour.g), byte(colour.b), 255};
        };
        const auto fill = [&](Corners corners, SDL_Color colour) {
            canvas_.Polygon(Place(item, std::move(corners)), colour);
        };
        const float metre = 1 / std::max(item.sprite.height, 0.1F);
        switch (item.sprite.shape) {
        case Shape::Circle:
            fill(Canvas::Ring({0, 0}, 0.5F, 0.5F), shade(item.sprite.layer < 0 ? 1 : 0.8F));
            return fill(Canvas::Ring({0, 0}, 0.36F, 0.36F), shade(1));
        case Shape::Hill: return fill({{-0.5F, -0.5F}, {0.5F, -0.5F}, {0, 0.5F}}, shade(1));
        case Shape::Slope: return DrawSlope(item, shade(1));
        case Shape::Flag:
            fill({{-0.4F, 0.5F}, {0.5F, 0.33F}, {-0.4F, 0.16F}}, shade(1));
            return fill(Rectangle(-0.5F, -0.5F, -0.4F, 0.5F), {245, 245, 245, 255});
        case Shape::Spikes:
            for (int teeth = std::max(static_cast<int>(item.sprite.width * metre), 1), i = 0; i < teeth; ++i) {
                const float tooth = 1 / static_cast<float>(teeth);
                const float left = static_cast<float>(i) * tooth - 0.5F;
                fill({{left, -0.5F}, {left + tooth, -0.5F}, {left + tooth / 2, 0.5F}}, shade(1));
            }
            return;
        default: fill(Rectangle(-0.5F, -0.5F, 0.5F, 0.5F), shade(1));
        }
        if (item.sprite.shape == Shape::Ground) {
            fill(Rectangle(-0.5F, 0.5F - std::min(0.25F * metre, 0.5F), 0.5F, 0.5F), Grass);
        }
        for (const float eye :
             item.sprite.shape == Shape::Creature ? std::vector{-0.12F, 0.2F} : std::vector<float>()) {
            fill(Rectangle(eye, 0.05F, eye + 0.22F, 0.32F), {255, 255, 255, 255});
            fill(Rectangle(eye + 0.1F, 0.08F, eye + 0.22F, 0.24F), {20, 20, 30, 255});
        }
    }

    const Canvas& canvas_;
    troupe::ViewFrame frame_; ///< The one that is being drawn.
};

} // namespace platformer

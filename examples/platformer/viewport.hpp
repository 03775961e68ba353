#pragma once

#include "../canvas.hpp"
#include "game.hpp"
#include "props.hpp"

#include <troupe/physics.hpp>
#include <troupe/scene.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace platformer {

/// Draws a scene into part of the window, and says what is under the mouse.
class Viewport {
public:
    explicit Viewport(const Canvas& canvas) : canvas_(canvas) {}

    /// Keeps the level's left end at the edge.
    void Follow(troupe::Scene& scene, troupe::Entity entity) {
        if (const auto at = PhysicsOf(scene).GetInterpolatedPose(entity);
            at && std::abs(at->x) + std::abs(at->y) < 1e6F) {
            centre = {std::max(at->x, static_cast<float>(area.w) / 2 / Scale()), std::max(at->y - 3, 4.75F)};
        }
    }

    [[nodiscard]] float Scale() const { return std::max(static_cast<float>(area.h), 1.0F) / metres; }

    void Draw(troupe::Scene& scene, troupe::Entity selection) const {
        SDL_RenderSetClipRect(canvas_.renderer, &area);
        for (int band = 0; band < 32; ++band) {
            const auto mix = [band](int top, int bottom) {
                return static_cast<Uint8>(top + (bottom - top) * band / 31);
            };
            const int top = area.y + area.h * band / 32;
            canvas_.Box({static_cast<float>(area.x), static_cast<float>(top), static_cast<float>(area.w),
                         static_cast<float>(area.h)},
                        {mix(92, 206), mix(164, 232), mix(232, 248), 255});
        }
        const std::vector<Item> items = List(scene);
        for (const Item& item : items) {
            DrawItem(item);
        }
        if (outlines) {
            DrawOutlines(scene);
        }
        if (const auto selected = std::ranges::find(items, selection, &Item::entity); selected != items.end()) {
            Corners frame = Place(*selected, Rectangle(-0.55F, -0.55F, 0.55F, 0.55F));
            frame.push_back(frame.front());
            SDL_SetRenderDrawColor(canvas_.renderer, 255, 130, 0, 255);
            SDL_RenderDrawLinesF(canvas_.renderer, frame.data(), 5);
        }
        SDL_RenderSetClipRect(canvas_.renderer, nullptr);
    }

    /// The frontmost sprite at a pixel, or null.
    [[nodiscard]] troupe::Entity Pick(troupe::Scene& scene, SDL_FPoint pixel) const {
        troupe::Entity found;
        for (const Item& item : List(scene)) {
            const SDL_FPoint at = Place(item, {{0, 0}})[0];
            const bool over = std::abs(pixel.x - at.x) <= item.sprite.width * Scale() / 2 &&
                              std::abs(pixel.y - at.y) <= item.sprite.height * Scale() / 2;
            found = over ? item.entity : found;
        }
        return found;
    }

    SDL_Rect area{};
    SDL_FPoint centre{12, 4.75F};
    float metres = 13.5F;  ///< From top to bottom.
    bool outlines = false; ///< Whether to draw colliders and joints.

private:
    using Corners = std::vector<SDL_FPoint>;

    struct Item {
        troupe::Entity entity;
        troupe::PhysicsPose at; ///< In the world.
        Sprite sprite;
    };

    static constexpr SDL_Color Grass{96, 186, 84, 255};

    /// A scene that is being edited is given physics too. That takes no step, but knows the poses and the outlines.
    static const troupe::Physics& PhysicsOf(troupe::Scene& scene) {
        const auto* const physics = scene.GetRegistry().TryGetResource<troupe::Physics>();
        return physics != nullptr ? *physics : troupe::AddPhysics<Transform>(scene, {.followHierarchy = true});
    }

    /// Those in sight, from the back. An editor can type any number, so those that are absurd are left out.
    [[nodiscard]] std::vector<Item> List(troupe::Scene& scene) const {
        const troupe::Physics& physics = PhysicsOf(scene);
        std::vector<Item> items;
        scene.Each([&](troupe::Entity entity, const Transform&, const Sprite& sprite) {
            const troupe::PhysicsPose at = physics.GetInterpolatedPose(entity).value_or(troupe::PhysicsPose());
            const float size = std::abs(sprite.width) + std::abs(sprite.height);
            if (size < 300 && std::abs(at.x - centre.x) + std::abs(at.y - centre.y) < size + 4 * metres &&
                std::abs(at.angle) < 1e6F) {
                items.push_back({entity, at, sprite});
            }
        });
        std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
            return a.sprite.layer != b.sprite.layer ? a.sprite.layer < b.sprite.layer : a.entity < b.entity;
        });
        return items;
    }

    static Corners Rectangle(float left, float bottom, float right, float top) {
        return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    }

    /// From metres around a pose to a whole pixel, so that shapes which meet leave no crack.
    [[nodiscard]] SDL_FPoint ToPixel(float x, float y, const troupe::PhysicsPose& at = {}) const {
        const float across = at.x + x * std::cos(at.angle) - y * std::sin(at.angle) - centre.x;
        const float up = at.y + x * std::sin(at.angle) + y * std::cos(at.angle) - centre.y;
        return {static_cast<float>(area.x) + static_cast<float>(area.w) / 2 + std::round(across * Scale()),
                static_cast<float>(area.y) + static_cast<float>(area.h) / 2 - std::round(up * Scale())};
    }

    /// From the sprite's own square, of side 1 around zero, to pixels.
    [[nodiscard]] Corners Place(const Item& item, Corners corners) const {
        const float width = item.sprite.facesLeft ? -item.sprite.width : item.sprite.width;
        for (SDL_FPoint& corner : corners) {
            corner = ToPixel(corner.x * width, corner.y * item.sprite.height, item.at);
        }
        return corners;
    }

    void DrawOutlines(troupe::Scene& scene) const {
        constexpr SDL_Color Inks[] = {{255, 255, 255, 255}, {255, 0, 200, 255}, {0, 60, 255, 255}, {255, 0, 0, 255}};
        FitColliders(scene, 0); // nothing else does, in a scene that is being edited
        for (const troupe::Outline& outline : PhysicsOf(scene).GetOutlines(true)) {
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
};

} // namespace platformer

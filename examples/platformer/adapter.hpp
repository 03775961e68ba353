#pragma once

#include "game.hpp"
#include "props.hpp"
#include "viewport.hpp"

#include <troupe/level_editor.hpp>
#include <troupe/physics.hpp>

#include <optional>
#include <vector>

// How the editor's view sees the platformer.
namespace platformer {

/// A slope looks as its collider does.
inline std::vector<troupe::ViewPoint> SlopeOf(troupe::Entity entity, const Sprite& sprite) {
    std::vector<troupe::ViewPoint> corners;
    const auto add = [&corners](const auto& collider) {
        for (const troupe::PhysicsVector point : collider.points) {
            corners.push_back({point.x + collider.offset.x, point.y + collider.offset.y});
        }
    };
    if (const auto* const polygon = entity.TryGetComponent<const troupe::PolygonCollider>()) {
        add(*polygon);
    } else if (const auto* const chain = entity.TryGetComponent<const troupe::ChainCollider>();
               chain != nullptr && !chain->points.empty()) {
        add(*chain);
        corners.insert(corners.end(),
                       {{corners.back().x, -sprite.height / 2}, {corners.front().x, -sprite.height / 2}});
    }
    return corners;
}

inline std::vector<troupe::ViewPoint> ShapeOf(troupe::Entity entity) {
    const Sprite* const sprite = entity.TryGetComponent<const Sprite>();
    if (sprite == nullptr) {
        return {};
    }
    const float x = sprite->width / 2;
    const float y = sprite->height / 2;
    std::vector<troupe::ViewPoint> ring;
    switch (sprite->shape) {
    case Shape::Slope: return SlopeOf(entity, *sprite);
    case Shape::Hill: return {{-x, -y}, {x, -y}, {0, y}};
    case Shape::Circle:
        for (const SDL_FPoint corner : Canvas::Ring({0, 0}, x, y)) {
            ring.push_back({corner.x, corner.y});
        }
        return ring;
    default: return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    }
}

/// A box that follows its sprite is fitted only in play, so here it is fitted for a moment.
inline std::vector<troupe::ViewLine> LinesOf(troupe::Entity entity) {
    const troupe::Physics& physics = PhysicsOf(entity.GetScene());
    if (!entity.HasComponent<FitCollider, Sprite, troupe::BoxCollider>()) {
        return troupe::ViewAdapter::LinesOf(physics.GetOutlinesOf(entity, true));
    }
    auto& box = entity.GetComponent<troupe::BoxCollider>();
    const troupe::BoxCollider saved = box;
    Fit(entity.GetComponent<FitCollider>(), entity.GetComponent<Sprite>(), box);
    const std::vector<troupe::Outline> outlines = physics.GetOutlinesOf(entity, true);
    box = saved;
    return troupe::ViewAdapter::LinesOf(outlines);
}

inline troupe::ViewAdapter MakeAdapter(Viewport& viewport) {
    using troupe::Entity;
    troupe::ViewAdapter adapter = troupe::ViewAdapter::For<Transform>();
    adapter.getShape = &ShapeOf;
    adapter.getLines = &LinesOf;
    adapter.getLayer = [](Entity entity) {
        return entity.HasComponent<Sprite>() ? static_cast<float>(entity.GetComponent<Sprite>().layer) : 0;
    };
    adapter.getSize =
        [](Entity entity) -> std::optional<troupe::ViewPoint> { // only if no collider would be left behind
        const Sprite* const sprite = entity.TryGetComponent<const Sprite>();
        if (sprite == nullptr || (!entity.HasComponent<FitCollider>() && !LinesOf(entity).empty())) {
            return std::nullopt;
        }
        return troupe::ViewPoint{sprite->width, sprite->height};
    };
    adapter.setSize = [](Entity entity, troupe::ViewPoint size) {
        entity.GetComponent<Sprite>().width = size.x;
        entity.GetComponent<Sprite>().height = size.y;
    };
    adapter.draw = [&viewport](troupe::Scene& scene, const troupe::ViewFrame& frame) { viewport.Draw(scene, frame); };
    return adapter;
}

} // namespace platformer

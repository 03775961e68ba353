#pragma once

#include "../core/detail/text.hpp"
#include "../core/misuse.hpp"
#include "../named_events.hpp"
#include "../scene.hpp"
#include "detail/machine_batch.hpp"
#include "machine_definition.hpp"
#include "state_condition.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

/// Values by name, in the order they were added.
template <class Value>
struct NamedList {
    struct Item {
        std::string name;
        Value value;
    };

    [[nodiscard]] const Value* Find(std::string_view name) const noexcept {
        for (const Item& item : items) {
            if (item.name == name) {
                return &item.value;
            }
        }
        return nullptr;
    }

    void Add(const char* operation, std::string_view name, Value value) {
        if (name.empty() || Find(name) != nullptr) {
            Misuse({operation, ": the name ", Quote(name), " is empty or taken. Choose another."});
        }
        items.push_back({std::string(name), std::move(value)});
    }

    [[nodiscard]] std::vector<std::string> Names() const {
        std::vector<std::string> names;
        names.reserve(items.size());
        for (const Item& item : items) {
            names.push_back(item.name);
        }
        return names;
    }

    std::vector<Item> items;
};

using TargetFinder = SharedFunction<EntityId(Scene&, EntityId)>;

/// The test for a `Near` or `Inside` condition. `locate(scene, id)` gives an optional point.
template <class Locate>
BatchTest PlaceTest(const Locate& locate, const StateCondition& condition, const TargetFinder& finder) {
    if (condition.kind == StateCondition::Kind::Inside) {
        return BatchTest::Of([locate, low = condition.low, high = condition.high](const MachineBatch& batch) {
            return batch.Sift([&](EntityId id) {
                const std::optional<MachinePoint> p = locate(batch.scene, id);
                return p && p->x >= low.x && p->x <= high.x && p->y >= low.y && p->y <= high.y && p->z >= low.z &&
                       p->z <= high.z;
            });
        });
    }
    const double limit = condition.amount * condition.amount;
    return BatchTest::Of([locate, finder, name = condition.name, limit](const MachineBatch& batch) {
        Scene& scene = batch.scene;
        const auto isNear = [&locate, &scene, limit](EntityId id, const std::optional<MachinePoint>& q) {
            const std::optional<MachinePoint> p = locate(scene, id);
            const auto square = [](double side) { return side * side; };
            return p && q && square(p->x - q->x) + square(p->y - q->y) + square(p->z - q->z) <= limit;
        };
        if (finder) {
            return batch.Sift([&](EntityId id) { return isNear(id, locate(scene, finder(scene, id))); });
        }
        const std::optional<MachinePoint> other = locate(scene, scene.FindEntityByName(name));
        return batch.Sift([&](EntityId id) { return isNear(id, other); });
    });
}

} // namespace detail

/// What the names in a `MachineDefinition` mean in this game. A graph copies what it uses, so this need not outlive it.
class MachineLibrary {
public:
    template <detail::HasOneSignature Function>
    MachineLibrary& AddAction(std::string_view name, Function function) {
        actions_.Add("AddAction", name, std::move(function));
        return *this;
    }

    /// A predicate, or anything from `When` but another name.
    MachineLibrary& AddCondition(std::string_view name, StateCondition condition) {
        if (condition.kind == StateCondition::Kind::Named) {
            detail::Misuse(
                {"AddCondition: ", detail::Quote(name), " is only another name. Give the condition itself."});
        }
        conditions_.Add("AddCondition", name, std::move(condition));
        return *this;
    }

    /// An entity for `When::Near` that differs from machine to machine: `[](const Hunter& h) { return h.prey; }`.
    template <detail::HasOneSignature Function>
    MachineLibrary& AddTarget(std::string_view name, Function function) {
        targets_.Add("AddTarget", name, detail::TargetFinder::Of(detail::ForEntities<EntityId>(std::move(function))));
        return *this;
    }

    /// Where entities are, for `Near` and `Inside`: `[](const Transform& t) { return MachinePoint{t.x, t.y}; }`.
    template <detail::HasOneSignature Function>
    MachineLibrary& UsePosition(Function function) {
        placeTest_ =
            decltype(placeTest_)::Of([locate = detail::ForEntities<std::optional<MachinePoint>>(std::move(function))](
                                         const StateCondition& condition, const detail::TargetFinder& finder) {
                return detail::PlaceTest(locate, condition, finder);
            });
        return *this;
    }

    /// The same for a component with members `x`, `y`, and perhaps `z`.
    template <detail::Component T>
        requires requires(const T& p) { p.x + p.y; }
    MachineLibrary& UsePosition() {
        return UsePosition([](const T& p) {
            MachinePoint point{static_cast<double>(p.x), static_cast<double>(p.y)};
            if constexpr (requires { p.z; }) {
                point.z = static_cast<double>(p.z);
            }
            return point;
        });
    }

    /// Lends the map, so that rebinding takes effect. It must outlive the graphs that use its actions.
    MachineLibrary& UseActions(const ActionMap& actions) noexcept {
        input_ = &actions;
        return *this;
    }
    void UseActions(const ActionMap&& temporary) = delete;

    /// Lends the names for `When::Event(name)`. They are read as a graph is built.
    MachineLibrary& UseEvents(const NamedEvents& events) noexcept {
        events_ = &events;
        return *this;
    }
    void UseEvents(const NamedEvents&& temporary) = delete;

    [[nodiscard]] std::vector<std::string> GetActionNames() const { return actions_.Names(); }
    [[nodiscard]] std::vector<std::string> GetConditionNames() const { return conditions_.Names(); }
    [[nodiscard]] std::vector<std::string> GetTargetNames() const { return targets_.Names(); }

private:
    friend class detail::GraphBuilder;

    detail::NamedList<StateAction> actions_;
    detail::NamedList<StateCondition> conditions_;
    detail::NamedList<detail::TargetFinder> targets_;
    detail::SharedFunction<detail::BatchTest(const StateCondition&, const detail::TargetFinder&)> placeTest_;
    const ActionMap* input_ = nullptr;
    const NamedEvents* events_ = nullptr;
};

} // namespace troupe

#pragma once

#include "../../core/detail/call_watch.hpp"
#include "../../core/detail/contains.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/life_token.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/result.hpp"
#include "attachment.hpp"
#include "blueprint.hpp"
#include "compiled_value.hpp"
#include "construction.hpp"
#include "instance_set_up.hpp"
#include "instance_table.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A blueprint, with what can be worked out once for all its instances. Nothing changes it, so threads may share it.
class CompiledPrefab : Pinned {
public:
    CompiledPrefab(Blueprint&& loaded, std::vector<DataError> found, const LifeToken& catalog)
        : blueprint(std::move(loaded)), warnings(std::move(found)), recipes_(blueprint.records.size()) {
        needs_.push_back({LifeToken::Watch(catalog), "the TypeCatalog that it was loaded with"});
        std::vector<const ScriptProvider*> providers;
        for (const std::uint32_t number : blueprint.order) {
            Recipe& recipe = recipes_[number];
            recipe.record = &blueprint.records[number];
            for (const Part& part : recipe.record->parts) {
                recipe.steps.emplace_back(part);
                recipe.hasUnknown = recipe.hasUnknown || !part.IsKnown() || part.hasUnknown;
                if (part.provider != nullptr && !Contains(providers, part.provider)) {
                    providers.push_back(part.provider);
                    needs_.push_back({LifeToken::Watch(part.provider->troupeLife_),
                                      Join({"the LuaHost or other provider of its script ", Quote(part.name)})});
                }
            }
        }
        for (const LinkRecord& link : blueprint.links) {
            links_.emplace_back(link.part);
        }
    }

    /// Makes instances, and returns the root of the last. `self` points at the blueprint, and owns this object.
    /// User code may destroy that pointer: the scene has a copy by then.
    EntityId Instantiate(Scene& scene, const std::shared_ptr<const Blueprint>& self, EntityId parent, std::size_t count,
                         InstanceSetUp setUp) const {
        SceneState& state = StateOf(scene);
        World& world = state.GetWorld();
        world.gate.RequireThawed("Prefab::Instantiate");
        const Hold hold(world.gate);
        const InstanceTable::Batch batch(InstanceTable::Of(scene), self);
        EntityId root;
        for (std::size_t i = 0; i < count && (!parent || world.entities.IsAlive(parent)); ++i) {
            RequireUsable();
            if (i == 0) {
                RegisterScripts(scene, blueprint);
            }
            const std::span<EntityId> made = batch.Next();
            Construction site(scene, made);
            site.CreateAll(blueprint, parent);
            root = made[blueprint.Root()];
            batch.Add(root);
            const auto fillLink = [&](std::size_t number, void* at) { links_[number].value.Fill(at, &state, made); };
            site.Furnish(blueprint, fillLink, [&](Entity entity, std::uint32_t number) {
                GiveParts(state, entity, recipes_[number], made);
            });
            if (setUp.call != nullptr && world.entities.IsAlive(root)) {
                const InHook inHook(state.hookDepth);
                const WatchedCall call(world.gate.calls);
                setUp.call(setUp.callable, HandleMaker<Entity>::Make(&state, root), i);
            }
            site.Keep();
        }
        return root;
    }

    const Blueprint blueprint;
    const std::vector<DataError> warnings;

private:
    /// Something that the blueprint points into.
    struct Need {
        LifeToken::Watch life;
        std::string what;
    };

    /// How to give one part. With no type, there is nothing to work out in advance.
    struct Step {
        explicit Step(const Part& given) : part(&given) {
            if (given.type != nullptr && !ScriptBinding::Is(given)) {
                type = given.type;
                plain = type->internal.component != nullptr && IsPlain(*type) ? type->internal.component : nullptr;
                value = CompiledValue(*type, given.value);
            }
        }

        const Part* part;
        const TypeDescription* type = nullptr;
        const ComponentType* plain = nullptr; ///< Null unless it is a component that `IsPlain`.
        CompiledValue value;
    };

    /// How to give a record's parts.
    struct Recipe {
        const Blueprint::Record* record = nullptr;
        std::vector<Step> steps;
        bool hasUnknown = false;
    };

    void RequireUsable() const {
        for (const Need& need : needs_) {
            if (need.life.HasEnded()) {
                Misuse({"Prefab::Instantiate: ", need.what, " has been destroyed. Load the prefab again."});
            }
        }
    }

    static void GiveParts(SceneState& state, EntityId id, const Recipe& recipe, std::span<const EntityId> made) {
        for (const Step& step : recipe.steps) {
            if (TROUPE_DETAIL_RARELY(!state.GetWorld().entities.IsAlive(id))) { // an observer has destroyed it
                return;
            }
            if (step.plain != nullptr) {
                AttachPlain(state, id, *step.plain, [&](void* at) {
                    step.type->internal.construct(at);
                    step.value.Fill(at, &state, made);
                });
            } else if (step.type != nullptr) {
                AttachTo(state.scene, id, *step.type, nullptr,
                         [&step, &state, made](void* at) { step.value.Fill(at, &state, made); });
            } else {
                GivePart(state.scene.GetEntity(id), *step.part, *recipe.record, made);
            }
        }
        if (TROUPE_DETAIL_RARELY(recipe.hasUnknown)) {
            KeepUnknownParts(state.scene.GetEntity(id), *recipe.record, made);
        }
    }

    std::vector<Recipe> recipes_; ///< For each record.
    std::vector<Step> links_;     ///< For each link.
    std::vector<Need> needs_;
};

} // namespace troupe::detail

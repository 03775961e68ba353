#pragma once

#include "../../core/detail/call_watch.hpp"
#include "../../core/detail/contains.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/life_token.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/result.hpp"
#include "../prefab.hpp"
#include "attachment.hpp"
#include "blueprint.hpp"
#include "compiled_value.hpp"
#include "construction.hpp"
#include "origin_components.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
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
            for (const Part& part : blueprint.records[number].parts) {
                const bool isDescribed = part.type != nullptr && !ScriptBinding::Is(part);
                recipe.steps.push_back(isDescribed ? Step{&part, part.type, {*part.type, part.value}} : Step{&part});
                recipe.hasUnknown = recipe.hasUnknown || !part.IsKnown() || part.hasUnknown;
                if (part.provider != nullptr && !Contains(providers, part.provider)) {
                    providers.push_back(part.provider);
                    needs_.push_back({LifeToken::Watch(part.provider->troupeLife_),
                                      Join({"the LuaHost or other provider of its script ", Quote(part.name)})});
                }
            }
        }
    }

    /// Makes instances, and returns the root of the last. `self` is the blueprint, and need not outlast a callback.
    EntityId Instantiate(Scene& scene, const std::shared_ptr<const Blueprint>& self, EntityId parent, std::size_t count,
                         InstanceSetUp setUp) const {
        SceneState& state = StateOf(scene);
        World& world = state.GetWorld();
        world.gate.RequireThawed("Prefab::Instantiate");
        const Hold hold(world.gate);
        PrefabLink link(scene, self); // also keeps this object, whatever becomes of the `Prefab`
        const std::span<EntityId> made = link.Members();
        EntityId root;
        for (std::size_t i = 0; i < count && (!parent || world.entities.IsAlive(parent)); ++i) {
            RequireUsable();
            if (i == 0) {
                RegisterScripts(scene, blueprint);
            }
            Construction site(scene, made);
            site.CreateAll(blueprint, parent);
            root = made[blueprint.Root()];
            AddLink(world, root, link);
            site.Furnish(blueprint,
                         [&](Entity entity, std::uint32_t number) { GiveParts(scene, entity, number, made); });
            if (setUp.call != nullptr && world.entities.IsAlive(root)) {
                const InHook inHook(state.hookDepth);
                const WatchedCall call(world.gate.calls);
                setUp.call(setUp.callable, HandleMaker<Entity>::Make(&state, root), i);
            }
            site.Keep();
            for (EntityId& id : made) {
                id = {};
            }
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
        const Part* part;
        const TypeDescription* type = nullptr;
        CompiledValue value{};
    };

    /// How to give a record's parts.
    struct Recipe {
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

    /// Nobody observes a link, and moving one runs no user code, so it can be added as a plain value is.
    TROUPE_DETAIL_HOT static void AddLink(World& world, EntityId root, PrefabLink link) {
        Pool& pool = world.pools.Assure<PrefabLink>();
        world.deferred.MakeRoomToExpect();
        void* const quickly = world.TryAttach(pool, root);
        void* const at =
            quickly != nullptr ? quickly : world.inserter.Attach("Add", typeInfoOf<PrefabLink>, pool, root);
        ::new (at) PrefabLink(std::move(link));
        world.deferred.Expect(pool);
    }

    void GiveParts(Scene& scene, EntityId id, std::uint32_t number, std::span<const EntityId> made) const {
        SceneState& state = StateOf(scene);
        for (const Step& step : recipes_[number].steps) {
            if (TROUPE_DETAIL_RARELY(step.type == nullptr)) {
                GivePart(scene.GetEntity(id), *step.part, blueprint.records[number], made);
            } else if (state.GetWorld().entities.IsAlive(id)) { // an observer may have destroyed it
                AttachTo(scene, id, *step.type, nullptr, [&](void* at) { step.value.Fill(at, &state, made); });
            }
        }
        if (TROUPE_DETAIL_RARELY(recipes_[number].hasUnknown)) {
            KeepUnknownParts(scene.GetEntity(id), blueprint.records[number], made);
        }
    }

    std::vector<Recipe> recipes_; ///< For each record.
    std::vector<Need> needs_;
};

/// What a `Prefab` holds.
struct LoadedPrefab {
    LoadedPrefab(Blueprint&& loaded, std::vector<DataError> warnings, const LifeToken& catalog) {
        const auto whole = std::make_shared<const CompiledPrefab>(std::move(loaded), std::move(warnings), catalog);
        compiled = whole.get();
        blueprint = {whole, &whole->blueprint};
    }

    const CompiledPrefab* compiled = nullptr;
    std::shared_ptr<const Blueprint> blueprint; ///< Owns all of `compiled`, and so does each instance.
};

} // namespace troupe::detail

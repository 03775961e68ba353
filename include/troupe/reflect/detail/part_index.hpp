#pragma once

#include "../../core/detail/life_token.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/type_map.hpp"
#include "../script_provider.hpp"
#include "link_record.hpp"
#include "origin_components.hpp"
#include "part.hpp"
#include "script_binding.hpp"
#include "type_table.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Everything that a catalog can put on an entity: its own types, and its providers' scripts.
class PartIndex : Pinned {
    using Role = TypeDescription::Role;

public:
    PartIndex() {
        Ignore(typeInfoOf<KeptParts>);
        Ignore(typeInfoOf<KeptLinks>);
    }

    /// A part with no value. It is unknown if there is no such component or script.
    [[nodiscard]] Part Resolve(std::string_view name) const {
        if (const TypeDescription* const type = types.Find(name);
            type != nullptr && type->internal.component != nullptr) {
            return PartOf(*type);
        }
        for (ScriptProvider* provider : providers) {
            if (provider->Provides(name)) {
                return {std::string(name), nullptr, provider, true};
            }
        }
        return {std::string(name)};
    }

    /// The same for a name in a file, which may also be that of a `NativeScriptComponent`.
    [[nodiscard]] Part ResolveSaved(std::string_view name) const {
        Part part = Resolve(name);
        if (part.type != nullptr ? part.type->internal.isBinding : name == ScriptBinding::Name) {
            part = PartOf(binding.type);
        }
        return part;
    }

    /// The same for a kind of link.
    [[nodiscard]] Part ResolveLink(std::string_view name) const {
        const TypeDescription* const type = types.Find(name);
        return type != nullptr && type->role == Role::Link ? PartOf(*type) : Part{std::string(name)};
    }

    /// Null if the entity has none, or it is ignored.
    [[nodiscard]] const NativeScriptComponent* BindingOn(Entity entity) const noexcept {
        const auto* const component = entity.TryGetComponent<const NativeScriptComponent>();
        return component != nullptr && ignored_.Find(typeInfoOf<NativeScriptComponent>) == nullptr ? component
                                                                                                   : nullptr;
    }

    /// Null unless it is bound to a script that is described, and is not ignored.
    [[nodiscard]] const TypeDescription* BoundBy(const NativeScriptComponent& component) const noexcept {
        const TypeInfo* const info = ScriptBinding::BoundBy(component);
        const TypeDescription* const type =
            info != nullptr && ignored_.Find(*info) == nullptr ? types.Find(*info) : nullptr;
        return type != nullptr && type->internal.script != nullptr ? type : nullptr;
    }

    [[nodiscard]] std::vector<std::string> NamesOf(Role role) const {
        std::vector<std::string> names;
        for (const TypeDescription* type : types.named) {
            if (type->role == role) {
                names.push_back(type->name);
            }
        }
        for (ScriptProvider* provider : providers) {
            for (std::string& name : role == Role::Script ? provider->GetNames() : std::vector<std::string>()) {
                names.push_back(std::move(name));
            }
        }
        return names;
    }

    /// Calls `visit(type)` for each described type on a living entity, in the catalog's order, and `other(info)` for
    /// each type that is neither described nor ignored, apart from `NativeScriptComponent`.
    template <class Visit, class Other>
    void ForEachTypeOn(Entity entity, const Visit& visit, const Other& other) const {
        const World& world = WorldOf(entity.GetScene().GetRegistry());
        std::vector<const TypeDescription*> found;
        world.entities.ForEachPool(entity.GetId().GetIndex(), [&](std::uint32_t number) {
            const TypeInfo& info = *world.pools[number].Type().info;
            if (ignored_.Find(info) != nullptr || ProviderOf(info) != nullptr) {
                return;
            }
            const TypeDescription* const type = types.Find(info);
            if (type != nullptr && type->internal.component != nullptr) {
                found.push_back(type);
            } else if (!ScriptBinding::IsComponent(info)) {
                other(info);
            }
        });
        SortList(found, [](const auto* a, const auto* b) { return a->internalOrder < b->internalOrder; });
        for (const TypeDescription* type : found) {
            visit(*type);
        }
    }

    /// Null unless the type was made at run time, for one of a provider's scripts.
    [[nodiscard]] ScriptProvider* ProviderOf(const TypeInfo& info) const {
        return info.module == nullptr ? Resolve(info.name).provider : nullptr;
    }

    [[nodiscard]] bool IsIgnored(const TypeInfo& info) const noexcept { return ignored_.Find(info) != nullptr; }

    void Ignore(const TypeInfo& info) {
        if (!IsIgnored(info)) {

            ignored_.Insert(info, this);
            ignored.push_back(&info);
        }
    }

    TypeTable types;
    ScriptBinding binding;
    std::vector<ScriptProvider*> providers;
    std::vector<const TypeInfo*> ignored;
    LifeToken life;

private:
    TypeMap<1> ignored_;
};

} // namespace troupe::detail

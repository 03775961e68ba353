#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../scene.hpp"
#include "../type_description.hpp"
#include "attachment.hpp"
#include "describing.hpp"
#include "part.hpp"
#include "type_shape.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// How copies and files carry a `NativeScriptComponent`, which no game need describe. Its script is carried as any
/// other is, so all that is left is which one that is.
class ScriptBinding : Pinned {
public:
    static constexpr std::string_view Name = "troupe::NativeScriptComponent";
    static constexpr std::string_view Key = "script";

    ScriptBinding() {
        DescribeShape<std::string>(text_);
        DescribeShape<Saved>(type);
        DescribeLifetime<Saved>(type.internal);
        type.internal.info = &typeInfoOf<Saved>;
        type.internal.isBinding = true;
        type.name = Name;
        type.role = TypeDescription::Role::Component;
        type.fields.push_back({std::string(Key), {}, &text_, 0});
    }

    static bool IsComponent(const TypeInfo& info) noexcept {
        return IsSameType(info, typeInfoOf<NativeScriptComponent>);
    }

    /// For a part of a file or a blueprint.
    static bool Is(const Part& part) noexcept { return part.type != nullptr && part.type->internal.isBinding; }

    /// Null if it is unbound.
    static const TypeInfo* BoundBy(const NativeScriptComponent& component) noexcept {
        return component.bound_ != nullptr ? component.bound_->Type().info : nullptr;
    }

    /// The script among an entity's `parts` that one of them binds, or null.
    static const Part* BoundBy(const Part& binding, const std::vector<Part>& parts) {
        const DataValue* const name = binding.value.Find(Key);
        return name != nullptr ? FindPart(parts, {name->AsString(), nullptr, nullptr, true}) : nullptr;
    }

    /// Adds the component, bound to a type of script that the entity may not have yet. An observer may bind a script as
    /// the component is added: that stands only if `script` is null.
    static void Give(Entity entity, const TypeDescription* script) {
        if (entity.IsAlive() && !entity.HasComponent<NativeScriptComponent>()) {
            entity.AddComponent<NativeScriptComponent>();
        }
        auto* const component = entity.TryGetComponent<NativeScriptComponent>();
        if (component != nullptr) { // its observer is silent while a saved game is loaded
            component->entity_ = entity;
            component->registry_ = &entity.GetScene().GetRegistry();
        }
        if (component != nullptr && script != nullptr) {
            if (Pool* const pool = &PoolOf(entity.GetScene(), *script); component->bound_ != pool) {
                component->Unbind();
                component->bound_ = pool;
            }
        }
    }

    /// Describes what a file holds. If the game describes the component, this takes the name and the place of that.
    TypeDescription type;

private:
    struct Saved {
        std::string script; ///< Empty if there is none.
    };

    TypeDescription text_;
};

} // namespace troupe::detail

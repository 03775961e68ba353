#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/type_map.hpp"
#include "../../core/misuse.hpp"
#include "../type_description.hpp"
#include "type_shape.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// Owns a catalog's descriptions, and finds them by type and by name.
class TypeTable : Pinned {
public:
    [[nodiscard]] const TypeDescription* Find(const TypeInfo& info) const noexcept {
        return static_cast<const TypeDescription*>(byType_.Find(info));
    }

    [[nodiscard]] const TypeDescription* Find(std::string_view name) const {
        const auto found = byName_.find(name);
        return found != byName_.end() ? found->second : nullptr;
    }

    TypeDescription& AddNamed(const char* operation, const TypeShape& shape, std::string_view name) {
        const TypeInfo& info = *shape.info;
        if (const TypeDescription* const old = Find(info)) {
            Misuse({Spell(operation, &info), ": the type is described already, as ", Quote(old->name), "."});
        }
        RequireFree(operation, info, name);
        TypeDescription& type = Add(shape);
        type.name = name;
        type.internalOrder = named.size();
        byName_.emplace(Keep(name), &type);
        named.push_back(&type);
        return type;
    }

    void AddFormerName(TypeDescription& type, std::string_view name) {
        RequireFree("Formerly", *type.internal.info, name);
        type.formerNames.emplace_back(name);
        byName_.emplace(Keep(name), &type);
    }

    /// The type of a field. Built-in ones are described on first use.
    const TypeDescription& ForField(const TypeShape& shape, const TypeDescription& owner, std::string_view field) {
        if (const TypeDescription* const known = Find(*shape.info)) {
            return *known;
        }
        if (shape.kind == TypeDescription::Kind::Enum || shape.kind == TypeDescription::Kind::Object) {
            Misuse({"Field: ", owner.name, ".", field, " holds a ", DisplayName(*shape.info),
                    ", which is not in the catalog. Describe that type first, with AddType."});
        }
        const TypeDescription* const element =
            shape.element != nullptr ? &ForField(*shape.element, owner, field) : nullptr;
        TypeDescription& type = Add(shape);
        type.element = element;
        return type;
    }

    std::vector<const TypeDescription*> named;

private:
    void RequireFree(const char* operation, const TypeInfo& info, std::string_view name) const {
        if (name.empty() || Find(name) != nullptr) {
            Misuse({Spell(operation, &info), ": the name ", Quote(name), " is empty or taken. Choose another."});
        }
    }

    TypeDescription& Add(const TypeShape& shape) {
        TypeDescription& type = types_.Emplace();
        type.internal.info = shape.info;
        shape.CopyTo(type);
        byType_.Insert(*shape.info, &type);
        return type;
    }

    std::string_view Keep(std::string_view name) { return names_.Emplace(name); }

    OwningList<TypeDescription> types_;
    OwningList<std::string> names_;
    TypeMap<1> byType_;
    std::unordered_map<std::string_view, const TypeDescription*> byName_;
};

} // namespace troupe::detail

#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/type_map.hpp"
#include "../../core/misuse.hpp"
#include "../type_description.hpp"
#include "../type_shape.hpp"

#include <string>
#include <string_view>
#include <type_traits>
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

    TypeDescription& AddNamed(const char* operation, const TypeInfo& info, std::string_view name) {
        if (const TypeDescription* const old = Find(info)) {
            Misuse({Spell(operation, &info), ": the type is described already, as ", Quote(old->name), "."});
        }
        RequireFree(operation, info, name);
        TypeDescription& type = Add(info);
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
    template <class T>
    const TypeDescription& ForField(const TypeDescription& owner, std::string_view field) {
        static_assert(
            !std::is_const_v<T> && (IsBuiltIn<T> || Describable<T>),
            "troupe: a field is a bool, an integer, a float or double, a std::string, an Entity or EntityId, a "
            "described enum or class, or an array, std::vector or std::optional of those. It is not const.");
        if (const TypeDescription* const known = Find(typeInfoOf<T>)) {
            return *known;
        }
        if constexpr (IsBuiltIn<T>) {
            const TypeDescription* element = nullptr;
            if constexpr (IsContainer<T>) {
                element = &ForField<typename ContainerOf<T>::Element>(owner, field);
            }
            TypeDescription& type = Add(typeInfoOf<T>);
            DescribeShape<T>(type);
            type.element = element;
            return type;
        } else {
            Misuse({"Field: ", owner.name, ".", field, " holds a ", DisplayName(typeInfoOf<T>),
                    ", which is not in the catalog. Describe that type first, with AddType."});
        }
    }

    std::vector<const TypeDescription*> named;

private:
    void RequireFree(const char* operation, const TypeInfo& info, std::string_view name) const {
        if (name.empty() || Find(name) != nullptr) {
            Misuse({Spell(operation, &info), ": the name ", Quote(name), " is empty or taken. Choose another."});
        }
    }

    TypeDescription& Add(const TypeInfo& info) {
        TypeDescription& type = types_.Emplace();
        type.internal.info = &info;
        byType_.Insert(info, &type);
        return type;
    }

    std::string_view Keep(std::string_view name) { return names_.Emplace(name); }

    OwningList<TypeDescription> types_;
    OwningList<std::string> names_;
    TypeMap<1> byType_;
    std::unordered_map<std::string_view, const TypeDescription*> byName_;
};

} // namespace troupe::detail

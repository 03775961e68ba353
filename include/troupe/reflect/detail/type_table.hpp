#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/detail/type_map.hpp"
#include "../../core/misuse.hpp"
#include "../type_description.hpp"
#include "text_map.hpp"
#include "type_shape.hpp"

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Owns a catalog's descriptions, and finds them by type and by name.
class TypeTable : Pinned {
public:
    /// With `outer`, it holds only the types that need no name and that `outer` lacks.
    explicit TypeTable(const TypeTable* outer = nullptr) noexcept : outer_(outer) {}

    [[nodiscard]] const TypeDescription* Find(const TypeInfo& info) const noexcept { return FindOwn(info); }

    [[nodiscard]] const TypeDescription* Find(std::string_view name) const {
        const TypeDescription* const* const found = byName_.Find(name);
        return found != nullptr ? *found : nullptr;
    }

    TypeDescription& AddNamed(const char* operation, const TypeShape& shape, std::string_view name) {
        const TypeInfo& info = *shape.info;
        TypeDescription* const old = FindOwn(info);
        if (old != nullptr && !old->name.empty()) {
            Misuse({Spell(operation, &info), ": the type is described already, as ", Quote(old->name), "."});
        }
        RequireFree(operation, info, name);
        TypeDescription& type = old != nullptr ? *old : Add(shape);
        type.name = name;
        type.internalOrder = named.size();
        byName_.Add(name, &type);
        named.push_back(&type);
        (void)Describe(shape);
        return type;
    }

    void AddFormerName(TypeDescription& type, std::string_view name) {
        RequireFree("Formerly", *type.internal.info, name);
        type.formerNames.emplace_back(name);
        byName_.Add(name, &type);
    }

    /// The type of a field or a parameter. Those that need no name are described on first use. If the game has not
    /// described a type that it needs, that is misuse, and `holder` begins the message.
    const TypeDescription& Require(const TypeShape& shape, std::initializer_list<std::string_view> holder) {
        const TypeDescription* const type = Describe(shape);
        if (type == nullptr) {
            Misuse({Join(holder), " a ", DisplayName(*missing_), ", which is not in the catalog. Describe that type ",
                    "first: give AddType its fields, or store it As another type."});
        }
        return *type;
    }

    /// A description that no type finds, for a field's getter and setter.
    TypeDescription& AddUnlisted() { return types_.Emplace(); }

    std::vector<const TypeDescription*> named;

private:
    [[nodiscard]] TypeDescription* FindOwn(const TypeInfo& info) const noexcept {
        return static_cast<TypeDescription*>(byType_.Find(info));
    }

    /// Null if it needs a type that is missing. A container that the game has named stays a class with no fields until
    /// all its parts are described.
    const TypeDescription* Describe(const TypeShape& shape) {
        if (const TypeDescription* const shared = outer_ != nullptr ? outer_->Find(*shape.info) : nullptr) {
            return shared;
        }
        TypeDescription* type = FindOwn(*shape.info);
        if (type != nullptr &&
            (shape.equip == nullptr || type->kind != TypeDescription::Kind::Object || !type->fields.empty())) {
            return type;
        }
        if (shape.needsName) {
            missing_ = shape.info;
            return nullptr;
        }
        std::vector<const TypeDescription*> parts;
        for (const TypeShape* const* part = shape.parts; part != nullptr && *part != nullptr; ++part) {
            const TypeDescription* const described = Describe(**part);
            if (described == nullptr) {
                return type;
            }
            parts.push_back(described);
        }
        type = type != nullptr ? type : &Add(shape);
        if (shape.equip != nullptr) {
            shape.equip(*type, parts);
        } else if (!parts.empty()) {
            type->element = parts.front();
        }
        return type;
    }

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

    const TypeTable* outer_;
    const TypeInfo* missing_ = nullptr; ///< For lack of which `Describe` last failed.
    OwningList<TypeDescription> types_;
    TypeMap<1> byType_;
    TextMap<const TypeDescription*> byName_;
};

} // namespace troupe::detail

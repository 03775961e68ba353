#pragma once

#include "../core/result.hpp"
#include "../scene.hpp"
#include "data_value.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Scripts that are not C++ types, such as a script language's. Given to a `TypeCatalog`, they are listed, copied,
/// saved and loaded as its own are. A script's data is an object with a member for each of its properties.
class ScriptProvider {
public:
    virtual ~ScriptProvider() = default;

    /// Whether the name is one of its scripts, sound or not.
    [[nodiscard]] virtual bool Provides(std::string_view name) = 0;

    /// For editors and suggestions.
    [[nodiscard]] virtual std::vector<std::string> GetNames() = 0;

    /// Each default also gives its property's type: a bool, a number, a string, an entity, or any list or object.
    virtual Result<DataValue> GetDefaults(std::string_view name) = 0;

    [[nodiscard]] virtual std::vector<std::string> List(Entity entity) = 0;

    /// For a script that `List` gave.
    virtual Result<DataValue> Get(Entity entity, std::string_view name) = 0;

    /// Adds the script if it is not there. `properties` has every one, as `Get` gave it or else checked against the
    /// defaults. It may also have members that the defaults lack, which are to be passed over.
    virtual void Set(Entity entity, std::string_view name, const DataValue& properties) = 0;

    /// Gives the script its place in a scene's running order before any entity has it, so that a copy of a scene runs
    /// as the original does.
    virtual void Reserve(Scene& /*scene*/, std::string_view /*name*/) {}

    /// False if it was not there.
    virtual bool Remove(Entity entity, std::string_view name) = 0;

private:
    friend class TypeCatalog;

    /// `Set`, for a script whose properties `Get` has just given as `present`. It is not for games to override.
    virtual void InternalChange(Entity entity, std::string_view name, const DataValue& properties,
                                const DataValue& /*present*/) {
        Set(entity, name, properties);
    }
};

} // namespace troupe

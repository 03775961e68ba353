#pragma once

/// @file
/// `ScriptProvider`, which adds a script language's scripts to a catalog. Include `<troupe/reflect.hpp>`.

#include "../core/detail/life_token.hpp"
#include "../core/result.hpp"
#include "../scene.hpp"
#include "data_value.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class TypeCatalog;

namespace detail {
class CompiledPrefab;
class SettingsKeeper;
} // namespace detail

/// An interface for scripts that are not C++ types, such as a script language's. After `TypeCatalog::AddProvider`, they
/// are listed, added, copied, saved and loaded as the catalog's own are. A script's data is an object with a member for
/// each of its properties.
///
/// If the provider keeps its scripts in a component, pass that to `TypeCatalog::Ignore`.
class ScriptProvider {
public:
    /// Does not take the provider out of a catalog: call `TypeCatalog::RemoveProvider` first.
    virtual ~ScriptProvider() = default;

    /// Returns whether the name is one of the provider's scripts, even one that has errors. The catalog's own names
    /// come first.
    [[nodiscard]] virtual bool Provides(std::string_view name) = 0;

    /// Returns the names of all its scripts, for editors and for suggestions in errors.
    [[nodiscard]] virtual std::vector<std::string> GetNames() = 0;

    /// Returns an object with the default of each of a script's properties. A default also sets its property's type: a
    /// bool, a number, a string, an entity, or any list or object. An error here refuses the file that uses the script.
    virtual Result<DataValue> GetDefaults(std::string_view name) = 0;

    /// Returns the names of the provider's scripts that are on a living entity.
    [[nodiscard]] virtual std::vector<std::string> List(Entity entity) = 0;

    /// Returns an object with the properties of a script that `List` named.
    virtual Result<DataValue> Get(Entity entity, std::string_view name) = 0;

    /// Sets a script's properties, and adds the script if it is not there. `properties` has every one, either as `Get`
    /// gave it or checked against its default. It may also have members that the defaults lack: pass over those.
    virtual void Set(Entity entity, std::string_view name, const DataValue& properties) = 0;

    /// Gives a script its place in a scene's running order before any entity has it, so that a copy of a scene runs as
    /// the original does. By default it does nothing.
    virtual void Reserve(Scene& /*scene*/, std::string_view /*name*/) {}

    /// Removes a script from an entity. Returns false if it was not there.
    virtual bool Remove(Entity entity, std::string_view name) = 0;

private:
    friend class detail::CompiledPrefab;
    friend class detail::SettingsKeeper;

    /// It is not for games to override.
    virtual detail::SettingsKeeper* InternalKeeper() noexcept { return nullptr; }

    detail::LifeToken troupeLife_;
};

} // namespace troupe

#pragma once

#include "../../core/result.hpp"
#include "../../scene.hpp"
#include "../data_value.hpp"
#include "../script_provider.hpp"
#include "settings.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace troupe::detail {

struct Part;

/// A provider whose scripts can be reloaded, and which therefore keeps each one's settings. Files, prefabs and copies
/// carry those, and no defaults.
class SettingsKeeper : public ScriptProvider {
public:
    /// Null for null, and for any other sort of provider.
    static SettingsKeeper* Of(ScriptProvider* provider) noexcept {
        return provider != nullptr ? provider->InternalKeeper() : nullptr;
    }

    /// The one that will add a missing script to its entities once it is written, or null.
    static SettingsKeeper* Awaiting(const std::vector<ScriptProvider*>& providers, std::string_view name) {
        for (ScriptProvider* provider : providers) {
            if (SettingsKeeper* const keeper = Of(provider); keeper != nullptr && keeper->MayProvide(name)) {
                return keeper;
            }
        }
        return nullptr;
    }

    /// Whether a script of this name would be the provider's, once someone has written it.
    [[nodiscard]] virtual bool MayProvide(std::string_view name) = 0;

    /// `GetDefaults`, with no copy. They last until the script is reloaded. Null if there is no such script yet.
    virtual Result<const DataValue*> FindDefaults(std::string_view name) = 0;

    /// For a script that `List` named. What the running script has changed is set from now on.
    virtual Result<Settings> GetSettings(Entity entity, std::string_view name) = 0;

    /// `PutSettings`, for a checked part. With `entities`, a reference's index is a place in that list.
    virtual void Add(Entity entity, const Part& part, std::span<const EntityId> entities) = 0;

    /// Replaces the settings that `GetSettings` has just given, or adds the script. An entity keeps a script that does
    /// not exist among its `KeptParts`, and gets it when it does.
    virtual void PutSettings(Entity entity, std::string_view name, Settings settings) = 0;

    /// Sets some properties, which have been checked, of a script that `Get` has just given as `present`.
    virtual void Change(Entity entity, std::string_view name, const DataValue& changes, const DataValue& present) = 0;

    /// Joins a scene as a `Scene::Participant`, unless it has. The scene is about to be captured, saved or loaded.
    virtual void Join(Scene& /*scene*/) {}

private:
    SettingsKeeper* InternalKeeper() noexcept final { return this; }
};

} // namespace troupe::detail

#pragma once

/// @file
/// `Scene::Participant`, by which a service takes part in snapshots and saved games. Include `<troupe/snapshot.hpp>`.

#include "../core/config.hpp"
#include "../core/detail/open_scope.hpp"
#include "../core/result.hpp"
#include "../reflect/data_value.hpp"
#include "../scene/scene.hpp"

#include <memory>
#include <string>
#include <vector>

namespace troupe {

namespace detail {
class Participants;
struct SavedClaims;
} // namespace detail

/// The base of a service that has state of its own outside a scene, and takes part in that scene's snapshots, saved
/// games and hash. Physics and Lua do so in this way. Write `Save` and `Load`, which serve all three.
///
/// ```cpp
/// struct Weather : Scene::Participant {
///     explicit Weather(Scene& scene) : Participant(scene, "weather") {}
///     Result<DataValue> Save() override { return DataValue(rain); }
///     Result<> Check(const DataValue& data) override {
///         return data.IsNumber() ? Result<>() : DataError{"", data.GetLine(), "", "expected a number."};
///     }
///     void Load(const DataValue& data) override { rain = data.IsNumber() ? data.AsNumber() : 0; }
///     double rain = 0;
/// };
/// ```
///
/// Participants are called in the order in which they joined. One and its scene may be destroyed in either order. It
/// may be one of the scene's resources, and then needs no description.
class Scene::Participant : detail::OpenScope {
public:
    /// The base of what `Capture` gives to a snapshot.
    struct Memento {
        /// Runs when the snapshot lets go of it, or the participant leaves.
        virtual ~Memento() = default;
    };

    /// Says that a resource of this class is not copied as others are. Any class of resource may declare the same.
    static constexpr bool LeftOutOfSnapshots = true;

    /// Joins a scene. Its data has `name` in saved games. Misuse if another participant of that scene has the name.
    Participant(Scene& scene, std::string name);

    /// Leaves the scene.
    TROUPE_DETAIL_ONCE virtual ~Participant();

    /// Returns the name that it joined with.
    [[nodiscard]] const std::string& GetName() const noexcept { return name_; }

    /// Takes no more part, and destroys its mementos. Harmless if it has left, or the scene has gone.
    void Leave() noexcept;

    /// Returns its state, in which an entity is a value of that kind. An error makes `SaveGame` fail.
    [[nodiscard]] virtual Result<DataValue> Save() = 0;

    /// Says what is wrong with data from a file, before anything is loaded. By default nothing is. A file may have been
    /// edited, so check all that `Load` relies on. A `Float` comes back from a file as a `Double`.
    [[nodiscard]] TROUPE_DETAIL_ONCE virtual Result<> Check(const DataValue& data);

    /// Takes back what `Save` gave, once the scene's contents are there. `data` is null if the snapshot or the file has
    /// nothing of this participant.
    virtual void Load(const DataValue& data) = 0;

    /// Puts its state in `memento`, which is null, or is one that it has made before and may fill again. An error makes
    /// `Snapshot::Capture` fail. By default it keeps what `Save` gives: override this and `Restore` to be quicker, or
    /// to keep what a file cannot hold.
    [[nodiscard]] TROUPE_DETAIL_ONCE virtual Result<> Capture(std::unique_ptr<Memento>& memento);

    /// Takes back what `Capture` kept, once the scene's contents are there. `memento` is null if the participant joined
    /// after that. By default it calls `Load`.
    TROUPE_DETAIL_ONCE virtual void Restore(const Memento* memento);

    /// Returns the state that `HashScene` and `DesyncCheck` look at. By default that is what `Save` gives, or null.
    [[nodiscard]] TROUPE_DETAIL_ONCE virtual DataValue Describe();

private:
    friend class detail::Participants;

    struct Kept {
        const void* snapshot;
        std::unique_ptr<Memento> memento;
    };

    std::string name_;
    std::vector<Kept> kept_;
    std::unique_ptr<Memento> spare_; ///< It is captured into, so that a failure leaves the snapshot as it was.
    detail::SavedClaims* claims_ = nullptr;
    bool demolishing_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/participant.ipp"
#endif

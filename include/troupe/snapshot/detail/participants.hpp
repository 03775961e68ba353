#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../flow/task_handle.hpp"
#include "../../scene/detail/scene_state.hpp"
#include "../participant.hpp"

#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// The timers and subscriptions that a participant will make again when a game is loaded. It lists them as it saves,
/// and lists the new ones in the same order as it loads, with a null for any that it cannot make. The file has their
/// times and their turns.
struct SavedClaims {
    std::vector<TaskHandle> timers;
    std::vector<const Subscription*> subscriptions;
};

/// A member of what a participant's `Describe` gives: a list of `[entity, name, data]`, each a fact of that entity.
inline constexpr std::string_view EntityFactsKey = "$facts";

/// What troupe does with a scene's participants. Each keeps its own mementos, by the address of the snapshot.
class Participants {
    using Participant = Scene::Participant;

public:
    /// Calls `visit(participant)` for each, oldest first. It must not destroy any.
    template <class Visit>
    static void ForEach(const SceneState& state, const Visit& visit) {
        VisitFrom(state.participants, visit);
    }

    /// Null unless `SaveGame` or `LoadGame` is calling it.
    [[nodiscard]] static SavedClaims* ClaimsOf(const Participant& participant) noexcept { return participant.claims_; }

    template <class Work>
    static decltype(auto) WithClaims(Participant& participant, SavedClaims& claims, const Work& work) {
        const Override lent(participant.claims_, &claims);
        return work();
    }

    /// Whether the scene's objects are being destroyed to make way for a snapshot or a saved game.
    [[nodiscard]] static bool IsDemolishing(const Participant& participant) noexcept {
        return participant.demolishing_;
    }

    static void SetDemolishing(const SceneState& state, bool demolishing) noexcept {
        ForEach(state, [demolishing](Participant& participant) { participant.demolishing_ = demolishing; });
    }

    /// Null unless the handle is active.
    [[nodiscard]] static Task* TaskOf(const TaskHandle& handle) noexcept {
        return handle.IsActive() ? handle.task_.Get() : nullptr;
    }

    /// An error of a participant's, with its name in the place.
    [[nodiscard]] static DataError Blame(const Participant& participant, DataError error) {
        error.place = Join({participant.GetName(), error.place.empty() ? "" : ": ", error.place});
        return error;
    }

    /// The step that can fail. `Commit` follows.
    [[nodiscard]] static Result<> Capture(const SceneState& state) {
        Result<> captured;
        ForEach(state, [&captured](Participant& participant) {
            if (const Result<> own = captured ? participant.Capture(participant.spare_) : Result<>(); !own) {
                captured = Blame(participant, own.Error());
            }
        });
        return captured;
    }

    static void Commit(const SceneState& state, const void* snapshot) {
        ForEach(state, [snapshot](Participant& participant) {
            Participant::Kept* const kept = Find(participant, snapshot);
            std::swap((kept != nullptr ? *kept : participant.kept_.emplace_back(Participant::Kept{snapshot, nullptr}))
                          .memento,
                      participant.spare_);
        });
    }

    static void Restore(Participant& participant, const void* snapshot) {
        const Participant::Kept* const kept = Find(participant, snapshot);
        participant.Restore(kept != nullptr ? kept->memento.get() : nullptr);
    }

    static void Release(const SceneState& state, const void* snapshot) noexcept {
        ForEach(state, [snapshot](Participant& participant) {
            EraseIf(participant.kept_, [snapshot](const Participant::Kept& kept) { return kept.snapshot == snapshot; });
            participant.spare_.reset();
        });
    }

private:
    template <class Visit>
    static void VisitFrom(OpenScope* newest, const Visit& visit) {
        if (auto* const participant = static_cast<Participant*>(newest)) {
            VisitFrom(participant->NextListed(), visit);
            visit(*participant);
        }
    }

    [[nodiscard]] static Participant::Kept* Find(Participant& participant, const void* snapshot) noexcept {
        for (Participant::Kept& kept : participant.kept_) {
            if (kept.snapshot == snapshot) {
                return &kept;
            }
        }
        return nullptr;
    }
};

} // namespace troupe::detail

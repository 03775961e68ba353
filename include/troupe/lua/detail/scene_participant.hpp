#pragma once

#include "../../snapshot/detail/participants.hpp"
#include "scene_memento.hpp"
#include "state_checker.hpp"
#include "state_loader.hpp"
#include "state_writer.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

namespace troupe::detail::lua {

/// A host's part in the snapshots, saved games and hash of one scene. The host owns it, and destroys it as it closes.
class SceneParticipant final : public Scene::Participant {
public:
    SceneParticipant(Runtime& runtime, SceneCell& cell, std::string name)
        : Participant(*cell.scene, std::move(name)), runtime_(runtime), cell_(cell) {}

    /// The first host is "lua", and the next is "lua 2".
    static std::unique_ptr<Scene::Participant> Join(Runtime& runtime, SceneCell& cell) {
        for (std::size_t number = runtime.number;; ++number) {
            std::string name = number == 1 ? "lua" : "lua " + std::to_string(number);
            bool taken = false;
            Participants::ForEach(StateOf(*cell.scene),
                                  [&](const Participant& other) { taken = taken || other.GetName() == name; });
            if (!taken) {
                return std::make_unique<SceneParticipant>(runtime, cell, std::move(name));
            }
        }
    }

    Result<> Capture(std::unique_ptr<Memento>& memento) override {
        if (memento == nullptr) {
            memento = std::make_unique<SceneMemento>(runtime_, cell_);
        }
        return static_cast<SceneMemento&>(*memento).Capture();
    }

    void Restore(const Memento* memento) override {
        Aftermath aftermath;
        memento != nullptr ? static_cast<const SceneMemento*>(memento)->Restore(aftermath) : Empty();
        Await(std::move(aftermath));
    }

    Result<DataValue> Save() override { return StateWriter(runtime_, cell_, Participants::ClaimsOf(*this)).Save(); }

    DataValue Describe() override { return StateWriter(runtime_, cell_, nullptr).Describe(); }

    /// It runs the files whose tables are named, so that whatever those do to the scene is replaced with the rest.
    Result<> Check(const DataValue& data) override {
        StateChecker checker;
        Result<> checked = checker.Check(data);
        for (const auto& [name, uses] : checker.files) {
            checked&& IsScriptName(name) && IsPresent(runtime_, name) ? void(Require(runtime_, name)) : void();
        }
        return checked;
    }

    void Load(const DataValue& data) override {
        Empty();
        Aftermath aftermath;
        StateLoader(runtime_, cell_, aftermath).Load(data, *Participants::ClaimsOf(*this));
        Await(std::move(aftermath));
    }

private:
    /// Leaves only the scene's own effects.
    void Empty() {
        SceneLink& link = runtime_.scenes[cell_.scene];
        EndSpared(link);
        EndSceneJobs(runtime_, link, [](JobId) { return false; });
        link.absent.clear();
    }

    void Await(Aftermath aftermath) {
        restored_.Cancel();
        if (aftermath.messages.empty() && aftermath.renewed.empty()) {
            return;
        }
        SortList(aftermath.renewed);
        restored_ = cell_.scene->GetEvents().Subscribe<Scene::RestoredEvent>(
            [this, left = std::move(aftermath)](const Scene::RestoredEvent&) {
                restored_.Cancel();
                Finish(runtime_.shared_from_this(), *cell_.scene, left);
            });
    }

    /// The game's code may destroy the host meanwhile.
    static void Finish(const std::shared_ptr<Runtime>& runtime, Scene& scene, const Aftermath& aftermath) {
        for (const std::string& message : aftermath.messages) {
            runtime->SetFault(message);
            runtime->Report();
        }
        for (const auto& [entity, name] : aftermath.renewed) {
            Instance* const script = FindInstance(*runtime, scene.GetEntity(entity), name);
            script != nullptr ? RenewHooks(*script) : void();
        }
    }

    Runtime& runtime_;
    SceneCell& cell_;
    Subscription restored_;
};

} // namespace troupe::detail::lua

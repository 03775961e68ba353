#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../snapshot/detail/listener_pins.hpp"
#include "reload.hpp"
#include "scene_contents.hpp"
#include "table_image.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// What a snapshot has of one host. The scene copies each `Instance` and rewinds each timer, and this does the rest.
/// Its participant destroys it before either the scene or the host has gone.
class SceneMemento final : public Scene::Participant::Memento, Pinned {
public:
    SceneMemento(Runtime& runtime, SceneCell& cell) noexcept
        : runtime_(runtime), cell_(cell), scene_(*cell.scene), tables_(runtime) {}

    ~SceneMemento() override { LetGo(); }

    [[nodiscard]] Result<> Capture() {
        LetGo();
        const SceneLink& link = runtime_.scenes[&scene_];
        const std::vector<Instance*> scripts = ScriptsIn(runtime_, cell_);
        std::vector<int> roots;
        for (const Instance* const script : scripts) {
            scripts_.push_back({script->GetEntity(), NoteVersion(*script->file)});
            roots.push_back(script->self.Slot());
        }
        absent_ = link.absent;
        for (const auto& script : absent_) {
            roots.push_back(script->self.Slot());
        }
        const std::size_t selves = roots.size();
        const Job* coroutine = nullptr;
        JobId oldest = ~JobId{0};
        for (std::size_t owner = 0; owner <= scripts.size(); ++owner) {
            ForEachGameJob(runtime_, owner < scripts.size() ? scripts[owner]->jobs : link.jobs,
                           [&](JobId id, const Job& job) {
                               if (!IsCoroutine(job)) {
                                   Keep(id, job, owner, roots.size());
                                   roots.push_back(job.callee.Slot());
                               } else if (id < oldest) {
                                   oldest = id;
                                   coroutine = &job;
                               }
                           });
        }
        if (coroutine != nullptr) {
            return LetGo(), RefuseCoroutine(runtime_, *coroutine, "rewound");
        }
        SortList(jobs_, [](const KeptJob& a, const KeptJob& b) { return a.id < b.id; });
        for (const auto& [name, tried] : runtime_.awaited) {
            awaited_.push_back(name);
        }
        random_ = runtime_.generator.Get();
        return tables_.Capture(cell_, roots, selves) ? Result<>() : runtime_.Failure();
    }

    void Restore(Aftermath& aftermath) const {
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        SceneLink& link = runtime_.scenes[&scene_];
        if (!tables_.Restore()) {
            aftermath.messages.push_back(runtime_.fault.message);
        }
        std::vector<Instance*> scripts(scripts_.size());
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            scripts[i] = GiveSelf(i);
        }
        RestoreJobs(link, scripts);
        link.absent = absent_;
        for (const std::string& name : awaited_) {
            runtime_.awaited[name];
        }
        runtime_.generator.Set(random_);
        CatchUp(scripts, aftermath);
    }

private:
    struct Script {
        EntityId entity;
        std::size_t version; ///< Of its file, among those that are noted.
    };

    struct Version {
        const SourceFile* file;
        std::uint64_t number;
        DataValue defaults;
    };

    struct KeptJob {
        JobId id;
        std::size_t owner; ///< Among the scripts. The scene comes after those.
        std::size_t callee;
        SourceFile* file;
        Scene::TaskClock clock;
        TaskHandle timer;
        PinnedListener pinned;
        std::string event;
        std::string fault;
        bool isEventHook;
        bool mayLackMethod;
    };

    void LetGo() noexcept {
        for (const KeptJob& job : jobs_) {
            job.pinned.listener != nullptr ? ListenerPins::Unpin(scene_.GetEvents(), *job.pinned.listener) : void();
        }
        jobs_.clear();
        scripts_.clear();
        absent_.clear();
        awaited_.clear();
    }

    /// Returns its place. The defaults are copied again only after a reload.
    std::size_t NoteVersion(const SourceFile& file) {
        std::size_t place = 0;
        while (place < versions_.size() && versions_[place].file != &file) {
            ++place;
        }
        if (place == versions_.size()) {
            versions_.push_back({&file, file.version, file.defaults});
        } else if (versions_[place].number != file.version) {
            versions_[place] = {&file, file.version, file.defaults};
        }
        return place;
    }

    void Keep(JobId id, const Job& job, std::size_t owner, std::size_t callee) {
        jobs_.push_back({id,
                         owner,
                         callee,
                         job.file,
                         job.clock,
                         job.timer,
                         {},
                         job.event,
                         job.fault,
                         job.isEventHook,
                         job.mayLackMethod});
        if (Listener* const listener = ListenerIn(job.subscription)) {
            jobs_.back().pinned = ListenerPins::Pin(*listener);
        }
    }

    [[nodiscard]] bool Has(JobId id) const noexcept {
        const auto found = std::lower_bound(jobs_.begin(), jobs_.end(), id,
                                            [](const KeptJob& job, JobId wanted) { return job.id < wanted; });
        return found != jobs_.end() && found->id == id;
    }

    /// Null if the scene could not copy the script back.
    [[nodiscard]] Instance* GiveSelf(std::size_t number) const {
        auto* const script = static_cast<Instance*>(
            FindOn(scene_, scripts_[number].entity, versions_[scripts_[number].version].file->type->description));
        Anchor self = tables_.Keep(number);
        if (script == nullptr || !self) {
            return nullptr;
        }
        script->self = std::move(self);
        return runtime_.instances[script->footprint.self] = script;
    }

    void RestoreJobs(SceneLink& link, const std::vector<Instance*>& scripts) const {
        EraseIf(link.spared, [this](SparedJob& spared) {
            const auto owner = runtime_.instances.find(spared.self);
            if (owner == runtime_.instances.end() || owner->second != spared.job.script ||
                (!spared.job.isEffect && !Has(spared.id))) {
                return false;
            }
            runtime_.jobs.emplace(spared.id, std::move(spared.job));
            owner->second->jobs.push_back(spared.id);
            return true;
        });
        EndSpared(link);
        EndSceneJobs(runtime_, link, [this](JobId id) { return Has(id); });
        for (const KeptJob& kept : jobs_) {
            Instance* const script = kept.owner < scripts.size() ? scripts[kept.owner] : nullptr;
            script != nullptr || kept.owner == scripts.size() ? Revive(kept, script, link) : kept.timer.Cancel();
        }
        SortList(link.jobs);
        for (Instance* const script : scripts) {
            script != nullptr ? SortList(script->jobs) : void();
        }
    }

    void Revive(const KeptJob& kept, Instance* script, SceneLink& link) const {
        const auto [entry, isNew] = runtime_.jobs.try_emplace(kept.id);
        Job& job = entry->second;
        if (isNew) {
            job.script = script;
            job.file = kept.file;
            job.cell = &cell_;
            job.callee = tables_.Keep(kept.callee);
            job.clock = kept.clock;
            job.event = kept.event;
            job.isEventHook = kept.isEventHook;
            job.mayLackMethod = kept.mayLackMethod;
            (script != nullptr ? script->jobs : link.jobs).push_back(kept.id);
            if (kept.file != nullptr && !Contains(kept.file->jobs, kept.id)) {
                kept.file->jobs.push_back(kept.id);
            }
        }
        job.isEffect = job.called = false;
        job.fault = kept.fault;
        if (Participants::TaskOf(job.timer) != Participants::TaskOf(kept.timer)) {
            job.timer.Cancel();
        }
        job.timer = kept.timer;
        if (Task* const task = Participants::TaskOf(job.timer)) {
            task->isEffect = false;
        }
        if (kept.pinned.listener != nullptr && ListenerPins::Revive(scene_.GetEvents(), kept.pinned)) {
            job.subscription = Subscription(*kept.pinned.listener);
        }
    }

    /// A script whose file has been reloaded since ends as if that happened now.
    void CatchUp(const std::vector<Instance*>& scripts, Aftermath& aftermath) const {
        std::optional<PrefabOrigins> origins;
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            const Version& then = versions_[scripts_[i].version];
            if (scripts[i] != nullptr && then.number != then.file->version) {
                RenewProperties(*scripts[i], &cell_, then.defaults, origins ? *origins : origins.emplace(scene_),
                                aftermath.messages);
                aftermath.renewed.emplace_back(scripts_[i].entity, then.file->name);
            }
        }
    }

    Runtime& runtime_;
    SceneCell& cell_;
    Scene& scene_;
    TableImage tables_; ///< It was given the scripts' selves, those of the absent, and the jobs' callees.
    std::vector<Script> scripts_;
    AbsentScripts absent_;
    std::vector<KeptJob> jobs_; ///< Oldest first.
    std::vector<Version> versions_;
    std::vector<std::string> awaited_;
    Generator::State random_{};
};

} // namespace troupe::detail::lua

#pragma once

#include "../../reflect/detail/data_editing.hpp"
#include "instances.hpp"
#include "scene_contents.hpp"
#include "state_checker.hpp"
#include "table_loader.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Gives the scripts that a saved game has just made their state, from data that has been checked. No hook runs.
class StateLoader {
public:
    StateLoader(Runtime& runtime, SceneCell& cell, Aftermath& aftermath) noexcept
        : runtime_(runtime), cell_(cell), scene_(*cell.scene), aftermath_(aftermath),
          unlimited_(runtime.memory->limit, 0), tables_(runtime, cell, aftermath.messages) {}

    void Load(const DataValue& state, SavedClaims& claims) {
        for (Instance* const script : ScriptsIn(runtime_, cell_)) {
            const ScriptLink& link = ScriptTraits<ScriptableEntity>::LinkOf(*script);
            script->created = link.Is(ScriptLink::Created);
            script->started = link.Is(ScriptLink::Started);
        }
        if (lua_checkstack(runtime_.current, 2 * LUA_MINSTACK) == 0) {
            return tables_.Tell("stack overflow");
        }
        for (const DataValue& entry : saved::ListIn(state, "scripts")) {
            AddScript(entry, *state.Find("files")->Find(entry.Find("script")->AsString()));
        }
        for (const Script& script : scripts_) {
            for (const DataMember& table : saved::MembersIn(*script.entry, "tables")) {
                tables_.AddTable(table);
            }
        }
        for (const Script& script : scripts_) {
            tables_.FillSelf(*script.self, *script.entry->Find("self"));
            for (const DataMember& table : saved::MembersIn(*script.entry, "tables")) {
                tables_.FillTable(table);
            }
        }
        for (const Script& script : scripts_) {
            script.instance != nullptr ? CatchUp(script) : void();
        }
        Claim(claims);
        LoadRandom(saved::ListIn(state, "random"));
    }

private:
    struct Script {
        const DataValue* entry;
        const DataValue* file;
        Instance* instance; ///< Null if it is absent.
        const Anchor* self;
        std::vector<Result<DataValue>> given; ///< Its properties, as a level would have them.
    };

    void AddScript(const DataValue& entry, const DataValue& file) {
        const Entity entity = scene_.GetEntity(entry.Find("entity")->AsEntity());
        const std::string& name = entry.Find("script")->AsString();
        Instance* const found = FindInstance(runtime_, entity, name);
        Script script{&entry, &file, found != nullptr && found->self ? found : nullptr, nullptr, {}};
        AbsentScript* const absent = script.instance == nullptr ? &KeepAbsent(entity, entry, file) : nullptr;
        script.self = absent != nullptr ? &absent->self : &found->self;
        tables_.AddSelf(entity, name, *script.self);
        for (const DataValue& task : saved::ListIn(entry, "tasks")) {
            const JobId id =
                absent != nullptr ? absent->tasks.emplace_back(++runtime_.lastJob) : StartTask(*found, task);
            tables_.AddTask(id);
            (task.Find("event") != nullptr ? subscriptions_ : timers_).push_back(id);
        }
        for (std::size_t i = 0; absent == nullptr && i < found->file->defaults.AsObject().size(); ++i) {
            script.given.push_back(ReadProperty(*found, &cell_, found->file->defaults.AsObject()[i].key));
        }
        scripts_.push_back(std::move(script));
    }

    AbsentScript& KeepAbsent(Entity entity, const DataValue& entry, const DataValue& file) {
        int slot = 0;
        runtime_.Protect([&](lua_State* L) { lua_newtable(L), slot = runtime_.Keep(L); });
        const auto absent = std::make_shared<AbsentScript>(AbsentScript{
            entity, entry.Find("script")->AsString(), Anchor(runtime_, slot), DataValue::Object(), file, {}});
        for (const DataMember& member : entry.AsObject()) {
            member.key != "self" && member.key != "tables" ? absent->entry.Set(member.key, member.value) : void();
        }
        slot != 0 ? runtime_.scenes[&scene_].absent.push_back(absent) : void();
        return *absent_.emplace_back(absent);
    }

    /// Returns zero if this build cannot.
    JobId StartTask(Instance& script, const DataValue& task) {
        const std::string method = saved::ReadText(*task.Find("method"));
        const std::string event = task.Find("event") != nullptr ? saved::ReadText(*task.Find("event")) : "";
        const EntityId to = task.Find("to") != nullptr ? task.Find("to")->AsEntity() : EntityId();
        const bool isHook = task.Find("hook") != nullptr && task.Find("hook")->AsBool();
        if ((to && !scene_.GetRegistry().IsAlive(to)) || (isHook && !TakeHook(script, method, event))) {
            return 0;
        }
        int slot = 0;
        if (!runtime_.Protect([&](lua_State* L) { PushText(L, method), slot = runtime_.Keep(L); })) {
            return 0;
        }
        const JobId id = OpenJob(runtime_, &script, &cell_, Anchor(runtime_, slot));
        Job& job = runtime_.jobs[id];
        job.isEventHook = job.mayLackMethod = isHook;
        if (task.Find("event") == nullptr) {
            const std::size_t clock = FindClock(task.Find("clock")->AsString());
            const DataValue* const every = task.Find("every");
            job.clock = clock < PhaseCount ? Scene::TaskClock(static_cast<Phase>(clock)) : Scene::UnscaledTime;
            ArmTimer(runtime_, id, task.Find("remaining")->AsNumber(), every != nullptr);
            if (auto* const timer = static_cast<TimerTask*>(Participants::TaskOf(job.timer)); timer && every) {
                timer->Reset(Greater(every->AsNumber(), 0.0), true);
            }
        } else if (const Result<> subscribed = SubscribeJob(runtime_, id, event, to); !subscribed) {
            tables_.Tell(Join({"a subscription of ", script.file->name, " in the saved game is left out: ",
                               subscribed.Error().cause, " Declare events at the top level of a file."}));
            return runtime_.Cancel(id), 0;
        }
        return id;
    }

    /// Returns whether the host has this event hook, and the script has not subscribed to it yet.
    bool TakeHook(Instance& script, const std::string& method, const std::string& event) const {
        for (std::size_t i = 0; i < runtime_.eventHooks.size(); ++i) {
            if (runtime_.eventHooks[i].method == method && runtime_.eventHooks[i].event == event) {
                return (std::exchange(script.eventHooks, script.eventHooks | std::uint64_t{1} << i) >> i & 1U) == 0;
            }
        }
        return false;
    }

    /// Makes up for whatever has changed in the script since the game was saved.
    void CatchUp(const Script& script) {
        Instance& instance = *script.instance;
        CatchUpProperties(script);
        for (const JobId id : JobList(instance.jobs)) {
            LookForMethod(instance, id);
        }
        instance.created ? SubscribeEventHooks(instance) : void();
        NoteReferences(instance);
        if (const DataValue* const stopped = script.entry->Find("stopped")) {
            instance.stopped = true;
            instance.created = stopped->AsList()[0].AsBool();
            instance.started = stopped->AsList()[1].AsBool();
            if (script.file->Find("source")->AsInteger() != SourceHashOf(runtime_, instance.file->name)) {
                aftermath_.renewed.emplace_back(instance.GetEntity(), instance.file->name);
            }
        }
    }

    void CatchUpProperties(const Script& script) {
        Instance& instance = *script.instance;
        const DataValue& defaults = instance.file->defaults;
        std::vector<std::string> former;
        for (const DataValue& name : saved::ListIn(*script.file, "properties")) {
            if (defaults.Find(former.emplace_back(saved::ReadText(name))) == nullptr) {
                WriteProperty(instance, &cell_, former.back(), {});
            }
        }
        for (std::size_t i = 0; i < script.given.size(); ++i) {
            const std::string& key = defaults.AsObject()[i].key;
            const bool isSet = IsSetInSelf(instance, i) || FindSetting(instance.settings, key) != nullptr;
            if (script.given[i] && !Contains(former, key)) {
                WriteProperty(instance, &cell_, key, script.given[i].Value(), !isSet);
            } else if (script.given[i] && (!isSet || script.given[i].Value().GetKind() < DataValue::Kind::List)) {
                // Its default may have changed, or `entities` have been edited. Only `self` has all of a table.
                const Result<DataValue> live = ReadProperty(instance, &cell_, key);
                if (live && ChangesFrom(script.given[i].Value(), live.Value())) {
                    WriteProperty(instance, &cell_, key, script.given[i].Value());
                }
            }
        }
    }

    void LookForMethod(const Instance& script, JobId id) {
        const Job* const job = FindJob(runtime_, id);
        if (job == nullptr || job->isEventHook) {
            return;
        }
        Callee callee = Callee::Method;
        runtime_.Run(
            [&, slot = job->callee.Slot()](lua_State* L) { callee = PushCallee(L, slot, &script), lua_settop(L, 0); });
        if (Job* const lacking = callee == Callee::MissingMethod ? FindJob(runtime_, id) : nullptr) {
            lacking->mayLackMethod = true;
            tables_.Tell(
                Join({"a task of the saved game calls the method ", NameCallee(runtime_, *lacking), ", which ",
                      script.file->name, " does not have. It is kept, and calls nothing until there is one."}));
        }
    }

    void Claim(SavedClaims& claims) const {
        for (const JobId id : timers_) {
            const Job* const job = FindJob(runtime_, id);
            claims.timers.push_back(job != nullptr ? job->timer : TaskHandle());
        }
        for (const JobId id : subscriptions_) {
            const Job* const job = FindJob(runtime_, id);
            claims.subscriptions.push_back(job != nullptr ? &job->subscription : nullptr);
        }
    }

    void LoadRandom(const DataValue::List& words) const {
        Generator::State random{};
        for (std::size_t i = 0; i < words.size(); ++i) {
            random[i] = static_cast<std::uint64_t>(words[i].AsInteger());
        }
        words.empty() ? runtime_.generator.MakeUntouched() : runtime_.generator.Set(random);
    }

    Runtime& runtime_;
    SceneCell& cell_;
    Scene& scene_;
    Aftermath& aftermath_;
    Override<std::size_t> unlimited_;
    TableLoader tables_;
    std::vector<Script> scripts_;
    std::vector<std::shared_ptr<AbsentScript>> absent_;
    JobList timers_; ///< In the file's order.
    JobList subscriptions_;
};

} // namespace troupe::detail::lua

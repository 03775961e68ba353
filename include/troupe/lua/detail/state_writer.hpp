#pragma once

#include "../../flow/detail/timer_task.hpp"
#include "../../snapshot/detail/listener_pins.hpp"
#include "graph_writer.hpp"
#include "job_api.hpp"
#include "scene_contents.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Writes what a host has in a scene, for a saved game or for the hash. See saved_form.hpp.
class StateWriter {
public:
    /// `claims` is null for the hash, which takes anything, and leaves out what only a later build needs.
    StateWriter(Runtime& runtime, SceneCell& cell, SavedClaims* claims) noexcept
        : runtime_(runtime), cell_(cell), claims_(claims), unlimited_(runtime.memory->limit, 0) {}

    [[nodiscard]] Result<DataValue> Save() {
        Write();
        if (error_) {
            return *error_;
        }
        DataValue::Object state = WriteRandom();
        if (!scripts_.empty()) {
            state.push_back({"files", WriteFiles()});
            state.push_back({"scripts", std::move(entries_)});
        }
        return state.empty() ? DataValue() : DataValue(std::move(state));
    }

    /// The generator is the host's, so it counts only for a scene in which Lua is at work.
    [[nodiscard]] DataValue Describe() {
        Write();
        if (scripts_.empty() && sceneTasks_.empty()) {
            return {};
        }
        DataValue::List facts;
        for (std::size_t i = 0; i < scripts_.size(); ++i) {
            DataValue::List fact{scripts_[i].entity, *scripts_[i].name};
            fact.push_back(std::move(entries_[i]));
            facts.emplace_back(std::move(fact));
        }
        DataValue::Object state = WriteRandom();
        state.push_back({"tasks", std::move(sceneTasks_)});
        state.push_back({std::string(EntityFactsKey), std::move(facts)});
        return state;
    }

private:
    struct Script {
        EntityId entity;
        const std::string* name;
        const Instance* instance; ///< Null if it is absent.
        const AbsentScript* absent;
    };

    void Fail(DataError error) {
        if (!error_) {
            error_ = std::move(error);
        }
    }

    void ListScripts(const SceneLink& link) {
        for (const Instance* const script : ScriptsIn(runtime_, cell_)) {
            scripts_.push_back({script->GetEntity(), &script->file->name, script, nullptr});
        }
        for (const auto& script : link.absent) {
            if (Awaits(cell_.scene->GetEntity(script->entity), script->name)) {
                scripts_.push_back({script->entity, &script->name, nullptr, script.get()});
            }
        }
        SortList(scripts_, [](const Script& a, const Script& b) {
            return std::tie(a.entity, *a.name) < std::tie(b.entity, *b.name);
        });
    }

    void Write() {
        if (lua_checkstack(runtime_.current, 2 * LUA_MINSTACK) == 0) {
            return Fail({"", 0, "", "stack overflow"});
        }
        const SceneLink& link = runtime_.scenes[cell_.scene];
        ListScripts(link);
        TableGraph graph(runtime_, cell_);
        std::vector<TableGraph::Node*> selves;
        for (const Script& script : scripts_) {
            const Anchor& self = script.instance != nullptr ? script.instance->self : script.absent->self;
            selves.push_back(&graph.AddSelf(self, script.entity, *script.name));
            entries_.push_back(script.instance != nullptr ? WriteScript(script) : WriteAbsent(*script.absent));
        }
        sceneTasks_ = WriteTasks(link.jobs);
        if (!graph.Read()) {
            return Fail(runtime_.Failure());
        }
        GraphWriter writer(runtime_, tasks_, claims_ != nullptr);
        writer.Write(selves, entries_);
        if (writer.fault) {
            const Script& script = scripts_[writer.fault->script];
            Fail({"", 0, NameScript(cell_, script.entity, *script.name),
                  Join({Legible(writer.fault->place), " is ", writer.fault->what,
                        ", which cannot be saved. Keep data there, such as a name to look it up by."})});
        }
    }

    [[nodiscard]] DataValue WriteScript(const Script& script) {
        DataValue::Object entry{{"entity", script.entity}, {"script", *script.name}};
        if (script.instance->stopped) {
            entry.push_back({"stopped", DataValue::List{script.instance->created, script.instance->started}});
        }
        if (DataValue::List tasks = WriteTasks(script.instance->jobs); !tasks.empty()) {
            entry.push_back({"tasks", std::move(tasks)});
        }
        return entry;
    }

    [[nodiscard]] DataValue WriteAbsent(const AbsentScript& script) {
        for (std::size_t i = 0; i < script.tasks.size(); ++i) {
            tasks_[script.tasks[i]] = taskCount_++;
            if (claims_ != nullptr) {
                saved::ListIn(script.entry, "tasks")[i].Find("event") != nullptr
                    ? claims_->subscriptions.push_back(nullptr)
                    : void(claims_->timers.emplace_back());
            }
        }
        return script.entry;
    }

    [[nodiscard]] DataValue::List WriteTasks(const JobList& jobs) {
        DataValue::List tasks;
        ForEachGameJob(runtime_, jobs, [&](JobId id, const Job& job) {
            tasks_[id] = taskCount_++;
            tasks.push_back(WriteTask(job));
        });
        return tasks;
    }

    [[nodiscard]] DataValue WriteTask(const Job& job) {
        if (IsCoroutine(job)) {
            return Fail(RefuseCoroutine(runtime_, job, "saved")), "coroutine";
        }
        const StackMark mark(runtime_.current);
        Vm::Push(runtime_.current, job.callee.Slot());
        const Listener* const listener = ListenerIn(job.subscription);
        if (lua_isfunction(runtime_.current, -1) && claims_ != nullptr) {
            Fail({"", 0, NameOwnerOf(job),
                  Join({listener != nullptr ? "a subscription to " + job.event : "a timer", " calls ",
                        NameCallee(runtime_, job), ", which is not a method of a script, and so cannot be saved. Give ",
                        listener != nullptr ? "a method, as in self:Subscribe(name, self.OnHit)"
                                            : "a method, as in self:After(3, self.Explode)",
                        EffectAdvice})});
        }
        DataValue::Object task{{"method", saved::SpellText(TextAt(runtime_.current, -1))}};
        if (listener != nullptr) {
            task.push_back({"event", saved::SpellText(job.event)});
            if (const EntityId to = ListenerPins::EntityOf(*listener)) {
                task.push_back({"to", to});
            }
            if (job.isEventHook) {
                task.push_back({"hook", true});
            }
            claims_ != nullptr ? claims_->subscriptions.push_back(&job.subscription) : void();
        } else if (claims_ != nullptr) {
            // The scene has the exact times. These serve a script that has been absent in between.
            const auto& timer = static_cast<const TimerTask&>(*Participants::TaskOf(job.timer));
            task.push_back({"clock", detail::NameOf(job.clock)});
            task.push_back({"remaining", timer.GetRemaining()});
            timer.Repeats() ? task.push_back({"every", timer.GetPeriod()}) : void();
            claims_->timers.push_back(job.timer);
        }
        return task;
    }

    [[nodiscard]] DataValue::Object WriteRandom() const {
        DataValue::List words;
        for (const std::uint64_t word : runtime_.generator.Get()) {
            words.emplace_back(static_cast<std::int64_t>(word));
        }
        return runtime_.generator.IsUntouched() ? DataValue::Object() : DataValue::Object{{"random", std::move(words)}};
    }

    [[nodiscard]] DataValue WriteFiles() const {
        DataValue files = DataValue::Object();
        for (const Script& script : scripts_) {
            if (files.Find(*script.name) != nullptr) {
                continue;
            }
            if (script.instance == nullptr) {
                files.Set(*script.name, script.absent->file);
                continue;
            }
            std::vector<std::string> names;
            for (const DataMember& property : script.instance->file->defaults.AsObject()) {
                names.push_back(property.key);
            }
            SortList(names);
            DataValue::List properties;
            for (const std::string& name : names) {
                properties.push_back(saved::SpellText(name));
            }
            files.Set(*script.name, DataValue::Object{{"source", SourceHashOf(runtime_, *script.name)},
                                                      {"properties", std::move(properties)}});
        }
        return files;
    }

    Runtime& runtime_;
    SceneCell& cell_;
    SavedClaims* claims_;
    Override<std::size_t> unlimited_;
    std::vector<Script> scripts_;
    DataValue::List entries_; ///< For each script.
    DataValue::List sceneTasks_;
    ByNumber tasks_;
    std::uint64_t taskCount_ = 0;
    std::optional<DataError> error_;
};

} // namespace troupe::detail::lua

#pragma once

#include "../../core/detail/function_ref.hpp"
#include "../../flow/detail/clock_names.hpp"
#include "../../flow/detail/machine_control.hpp"
#include "../../flow/detail/timer_task.hpp"
#include "../../reflect/detail/value_writer.hpp"
#include "left_out.hpp"
#include "link_images.hpp"
#include "participants.hpp"
#include "queued_events.hpp"

#include <string_view>
#include <variant>
#include <vector>

namespace troupe::detail {

/// One piece of a scene's described state: an object of a described type, or some data. No two have one entity and
/// name.
struct Fact {
    EntityId entity; ///< Null if it is the scene's.
    std::string_view name;
    const TypeDescription* type; ///< Null if `value` is a `DataValue`.
    const void* value;
};

[[nodiscard]] inline DataValue DataOf(const NamedEvent& event) {
    DataValue::Object arguments;
    for (const EventArgument& argument : event.GetArguments()) {
        arguments.push_back(
            {argument.key, std::visit([](const auto& value) { return DataValue(value); }, argument.value)});
    }
    return arguments;
}

/// Lists a scene's described state, in no particular order: what `HashScene` hashes, and `DesyncCheck` compares.
class FactFinder {
public:
    using Visitor = FunctionRef<void(const Fact&)>;

    FactFinder(const Scene& scene, const PartIndex& index, Visitor visit) noexcept
        : state_(StateOf(scene)), world_(state_.GetWorld()), index_(index), visit_(visit) {}

    void Run() {
        Tell({}, "fixed ticks", state_.scene.GetFixedTickCount());
        Tell({}, "fixed step", state_.scene.GetFixedStep());
        Tell({}, "time scale", state_.scene.GetTimeScale());
        Tell({}, "paused", state_.scene.IsPaused());
        for (std::uint32_t index = 0; index < world_.entities.SlotCount(); ++index) {
            world_.entities.IsAlive(index) ? FindEntity(index) : void();
        }
        for (const Pool* const pool : world_.pools) {
            FindObjects(*pool);
        }
        LinkImages::ForEachTable(state_, [this](const LinkTable& table) { FindLinks(table); });
        for (const ResourceTable::Entry& entry : world_.resources.Entries()) {
            if (const TypeDescription* const type = entry.owned != nullptr && !entry.owned->leftOut && !entry.removed
                                                        ? Described(*entry.type)
                                                        : nullptr) {
                visit_({{}, type->name, type, entry.object});
            }
        }
        FindTimers();
        FindEvents();
        Participants::ForEach(state_, [this](Scene::Participant& participant) { FindService(participant); });
    }

private:
    void Tell(EntityId id, std::string_view name, const DataValue& data) const { visit_({id, name, nullptr, &data}); }

    [[nodiscard]] const TypeDescription* Described(const TypeInfo& info) const noexcept {
        return index_.IsIgnored(info) ? nullptr : index_.types.Find(info);
    }

    [[nodiscard]] DataValue Reference(std::uint32_t index) const {
        return index != Absent ? DataValue(world_.entities.IdAt(index)) : DataValue();
    }

    void FindEntity(std::uint32_t index) const {
        const EntityId id = world_.entities.IdAt(index);
        const Hierarchy& hierarchy = state_.hierarchy;
        Tell(id, "enabled", !hierarchy.IsSwitchedOff(index));
        if (!state_.names.Get(index).empty()) {
            Tell(id, "name", state_.names.Get(index));
        }
        if (hierarchy.Parent(index) != Absent) {
            Tell(id, "parent", Reference(hierarchy.Parent(index)));
            Tell(id, "next sibling", Reference(hierarchy.NextSibling(index)));
        }
        for (ScriptProvider* const provider : index_.providers) {
            // A keeper is also a participant, which knows more of its scripts.
            for (const std::string& name : SettingsKeeper::Of(provider) == nullptr
                                               ? provider->List(state_.scene.GetEntity(id))
                                               : std::vector<std::string>()) {
                const Result<DataValue> properties = provider->Get(state_.scene.GetEntity(id), name);
                Tell(id, name, properties ? properties.Value() : DataValue());
            }
        }
    }

    void FindObjects(const Pool& pool) const {
        const TypeInfo& info = *pool.Type().info;
        const TypeDescription* const type = Described(info);
        const ScriptType* const scripts = state_.scripts.TypeOf(pool);
        const MachineClass* const machines =
            scripts != nullptr && !index_.IsIgnored(info) ? scripts->hooks->machine : nullptr;
        const std::string name = type != nullptr ? type->name : machines != nullptr ? DisplayName(info) : "";
        for (std::uint32_t position = 0; !name.empty() && position < pool.Extent(); ++position) {
            if (pool.IsLiving(position)) {
                const EntityId id = world_.entities.IdAt(pool.OwnerOf(position).Index());
                void* const object = pool.Address(position);
                machines != nullptr ? Tell(id, name, DataOfMachine(machines->graph(object), machines->state(object)))
                                    : visit_({id, name, type, object});
            }
        }
    }

    [[nodiscard]] static DataValue DataOfMachine(const StateGraph& graph, const MachineState& machine) {
        return DataValue::Object{
            {"state", std::string(MachineControl::GetState(graph, machine))},
            {"time", MachineControl::GetTimeInState(graph, machine)},
            {"requests", DataValue::List(machine.requests, machine.requests + machine.requestCount)}};
    }

    void FindLinks(const LinkTable& table) const {
        if (const TypeDescription* const type = Described(*table.type.data->info)) {
            table.Each([&](std::uint32_t first) {
                if (table.First(LinkTable::From, table.Source(first)) == first) {
                    DataValue::List links;
                    for (std::uint32_t link = first; link != Absent; link = table.Next(LinkTable::From, link)) {
                        links.emplace_back(
                            DataValue::Object{{"to", Reference(table.Target(link))},
                                              {"data", DataOf(*type, table.Data().Address(link), &state_)}});
                    }
                    Tell(world_.entities.IdAt(table.Source(first)), type->name, std::move(links));
                }
            });
        }
    }

    void FindTimers() const {
        LeftOut leftOut;
        leftOut.Learn(index_, state_);
        std::vector<const TimerTask*> timers;
        ForEachTask(state_, [&](Task& task) {
            task.GetCallback().shape != nullptr && !leftOut.Has(task) ? timers.push_back(&static_cast<TimerTask&>(task))
                                                                      : void();
        });
        SortList(timers, [](const Task* a, const Task* b) {
            return a->GetEntityId() != b->GetEntityId() ? a->GetEntityId() < b->GetEntityId()
                                                        : a->GetKeeper()->serial < b->GetKeeper()->serial;
        });
        DataValue::List own;
        for (std::size_t i = 0; i < timers.size(); ++i) {
            own.emplace_back(
                DataValue::Object{{"clock", std::string(NameOf(timers[i]->GetLane().clock))},
                                  {"remaining", timers[i]->GetRemaining()},
                                  {"every", timers[i]->Repeats() ? DataValue(timers[i]->GetPeriod()) : DataValue()}});
            if (i + 1 == timers.size() || timers[i + 1]->GetEntityId() != timers[i]->GetEntityId()) {
                Tell(timers[i]->GetEntityId(), "timers", std::exchange(own, {}));
            }
        }
    }

    void FindService(Scene::Participant& participant) const {
        DataValue data = participant.Describe();
        if (DataValue* const facts = data.Find(EntityFactsKey)) {
            for (const DataValue& fact : facts->AsList()) {
                Tell(fact.AsList()[0].AsEntity(), fact.AsList()[1].AsString(), fact.AsList()[2]);
            }
            *facts = {};
        }
        data.Is(DataValue::Kind::Null) ? void() : Tell({}, "service " + participant.GetName(), data);
    }

    void FindEvents() const {
        DataValue::List events;
        QueuedEvents::ForEach(state_.events, [&](const TypeInfo& info, const EventQueue::Batch& batch,
                                                 const void* event) {
            const auto add = [&](const std::string& name, DataValue data) {
                events.emplace_back(DataValue::Object{
                    {"event", name}, {"to", QueuedEvents::TargetOf(batch)}, {"data", std::move(data)}});
            };
            if (IsSameType(info, typeInfoOf<NamedEvent>)) {
                add(static_cast<const NamedEvent*>(event)->GetName(), DataOf(*static_cast<const NamedEvent*>(event)));
            } else if (const TypeDescription* const type = Described(info)) {
                add(type->name, DataOf(*type, event, &state_));
            }
        });
        Tell({}, "queued events", std::move(events));
    }

    SceneState& state_;
    const World& world_;
    const PartIndex& index_;
    Visitor visit_;
};

} // namespace troupe::detail

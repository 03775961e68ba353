#pragma once

#include "../../snapshot/detail/callback_images.hpp"
#include "../../snapshot/detail/machine_image.hpp"
#include "../../snapshot/detail/participants.hpp"
#include "game_record.hpp"
#include "order_capture.hpp"

#include <unordered_map>

namespace troupe::detail {

/// Writes down what a scene is in the middle of: its timers, subscriptions, machines and waiting scripts. What a file
/// cannot hold is a fault.
class FlowCapture {
public:
    FlowCapture(SceneState& state, const PartIndex& index, GameRecord& record, Findings& findings)
        : state_(state), index_(index), record_(record), findings_(findings) {
        leftOut_.Learn(index, state);
    }

    /// Before `Run`.
    void Claim(const std::string& service, const SavedClaims& claims) {
        for (std::uint32_t number = 0; number < claims.timers.size(); ++number) {
            claimed_[Participants::TaskOf(claims.timers[number])] = {{}, "", "", service, number};
        }
        for (std::uint32_t number = 0; number < claims.subscriptions.size(); ++number) {
            const Listener* const listener =
                claims.subscriptions[number] != nullptr ? ListenerIn(*claims.subscriptions[number]) : nullptr;
            listener != nullptr ? Add(*listener, {{{}, "", "", service, number}, {}}) : void();
        }
    }

    void Run() {
        for (const ScriptType* type = state_.scripts.FirstType(); type != nullptr; type = type->next) {
            if (const std::string name(SavedNameOf(index_, *type->pool.Type().info)); !name.empty()) {
                ListWaiting(*type, name);
                type->hooks->machine != nullptr ? ListMachines(*type, *index_.types.Find(name)) : void();
            }
        }
        ListTimers();
        ListSubscriptions();
        ListenerPins::ForEach(state_.events, [this](const Listener& listener) {
            listener.handle == nullptr&& ListenerPins::EntityOf(listener) ? WarnOfDetached(listener) : void();
        });
    }

private:
    void Fail(std::string owner, std::initializer_list<std::string_view> cause) {
        findings_.Fail({findings_.file, 0, std::move(owner), Join(cause)});
    }

    /// It is as good as a part of its entity, and a snapshot treats it so.
    void WarnOfDetached(const Listener& listener) {
        const std::string event = DisplayName(ListenerPins::EventOf(state_.events, listener));
        const std::string owner = NameOwner(state_.scene, ListenerPins::EntityOf(listener));
        findings_.Warn({nullptr, owner}, 0, "detached", event, [&event] {
            return Join({"its detached listener for ", event,
                         " is not saved. Use a script's described method, or subscribe again after loading."});
        });
    }

    void Add(const Listener& listener, GameRecord::Listener entry) {
        listeners_.emplace_back(listener.serial, std::move(entry));
    }

    /// Those in the queue come first, in its order.
    void ListWaiting(const ScriptType& type, const std::string& name) {
        const EntityTable& entities = state_.GetWorld().entities;
        SparseIndex listed(globalHeap);
        const auto add = [&](EntityId id, bool queued) {
            void* const script = entities.IsAlive(id) ? type.Find(id.GetIndex()) : nullptr;
            if (script != nullptr && !type.hooks->link(script).Is(ScriptLink::Started) &&
                Exchange(listed.Assure(id.GetIndex()), 0U) == Absent) {
                record_.waiting.push_back({id, name, type.hooks->link(script).Is(ScriptLink::Created),
                                           queued || !entities.Is(id.GetIndex(), EntityTable::Disabled)});
            }
        };
        type.waiting.ForEach([&add](EntityId id) { add(id, true); });
        for (std::uint32_t position = 0; position < type.pool.Extent(); ++position) {
            const Owner owner = type.pool.OwnerOf(position);
            owner.IsLiving() && owner.Has(Owner::Dormant) ? add(entities.IdAt(owner.Index()), false) : void();
        }
    }

    void ListMachines(const ScriptType& type, const TypeDescription& described) {
        if (!described.internal.construct) {
            return;
        }
        const MachineClass& machines = *type.hooks->machine;
        const StateGraph graph = GraphOf(described);
        const CompiledGraph& compiled = GraphAccess::Of(graph);
        const MachineRunner* const runner = machines.runner(state_.scene, false);
        GraphBinding* const binding = runner != nullptr ? runner->Bindings().Find(compiled) : nullptr;
        GameRecord::Machines all{described.name, {}, {}, runner != nullptr && runner->Bindings().roster.oversized, {}};
        const auto add = [&](EntityId id) -> GameRecord::Machine& {
            const MachineState& machine = machines.state(type.Find(id.GetIndex()));
            GameRecord::Machine& entry = all.machines.emplace_back();
            entry.entity = id;
            entry.state = MachineControl::GetState(graph, machine);
            for (std::size_t i = 0; i < machine.requestCount; ++i) {
                entry.requests.push_back(compiled.definition.states[machine.requests[i] - 1U].name);
            }
            return entry;
        };
        if (binding != nullptr) {
            const GraphImage image(*binding);
            all.clock = image.clock;
            all.roomy = image.roomy;
            for (std::size_t i = 0; i < image.seats.size(); ++i) {
                GameRecord::Machine& entry = add(image.seats[i].id);
                entry.seat = image.seats[i].number;
                entry.heard = image.seats[i].heard != 0 ? std::optional(image.seats[i].heard) : std::nullopt;
                entry.since.assign(&image.since[i * compiled.depth],
                                   &image.since[i * compiled.depth] +
                                       compiled.states[compiled.Find(entry.state)].depth);
            }
            std::uint32_t number = 0;
            binding->ForEachListener(
                [&](const Listener& listener) { Add(listener, {{{}, described.name, "", "", number++}, {}}); });
        }
        for (std::uint32_t position = 0; position < type.pool.Extent(); ++position) {
            const MachineState* const machine =
                type.pool.IsLiving(position) ? &machines.state(type.pool.Address(position)) : nullptr;
            if (machine != nullptr && machine->binding == nullptr && machine->requestCount != 0) {
                add(state_.GetWorld().entities.IdAt(type.pool.OwnerOf(position).Index()));
            }
        }
        all.clock || !all.machines.empty() ? record_.machines.push_back(std::move(all)) : void();
    }

    /// With no method if the catalog does not describe it.
    [[nodiscard]] GameRecord::Callee CalleeOf(const ScriptLink& script, const CallbackShape& shape) const {
        const TypeInfo& info = *TypeOfScript(state_, script).pool.Type().info;
        GameRecord::Callee callee{
            state_.GetWorld().entities.IdAt(script.Index()), std::string(SavedNameOf(index_, info)), "", "", {}};
        const TypeDescription* const type = shape.method != nullptr ? index_.types.Find(info) : nullptr;
        for (std::size_t i = 0; type != nullptr && i < type->methods.size(); ++i) {
            callee.method = IsSameType(*type->methods[i].internal->callback->method, *shape.method)
                                ? type->methods[i].name
                                : callee.method;
        }
        return callee;
    }

    /// `Bomb::Explode`, from the name of its key.
    [[nodiscard]] static std::string NameOfMethod(const CallbackShape& shape) {
        const std::string key = DisplayName(*shape.method);
        const std::size_t start = key.find('<') + (key[key.find('<') + 1] == '&' ? 2 : 1);
        return key.substr(start, key.rfind('>') - start);
    }

    void ListTimers() {
        std::vector<std::pair<std::uint64_t, GameRecord::Timer>> timers;
        std::uint32_t turns[std::size(ClockNames)] = {};
        ForEachTask(state_, [&](Task& task) {
            if (findings_.error || leftOut_.Has(task)) {
                return;
            }
            GameRecord::Timer entry{CalleeOf(task), ClockOf(task.GetLane().clock), {}, {}, {}, {}};
            if (findings_.error) {
                return;
            }
            const Task::Schedule schedule = task.GetSchedule();
            if (schedule.wait == Task::Wait::Time) {
                (schedule.resting ? entry.remaining : entry.due) = schedule.due;
            } else if (!schedule.resting) {
                entry.turn = turns[static_cast<std::size_t>(entry.clock)]++;
            }
            const auto& timer = static_cast<const TimerTask&>(task);
            entry.every = timer.Repeats() ? std::optional(timer.GetPeriod()) : std::nullopt;
            entry.startedNow = schedule.since == task.GetLane().turn;
            timers.emplace_back(task.GetKeeper()->serial, std::move(entry));
        });
        MoveInOrder(timers, record_.timers);
    }

    [[nodiscard]] GameRecord::Callee CalleeOf(Task& task) {
        const CallbackShape* const shape = task.GetCallback().shape;
        if (const auto claim = claimed_.find(&task); claim != claimed_.end() && shape != nullptr) {
            return claim->second;
        }
        GameRecord::Callee callee = shape != nullptr && shape->method != nullptr
                                        ? CalleeOf(LeftOut::LinkOf(*task.GetScript()), *shape)
                                        : GameRecord::Callee();
        if (shape == nullptr) {
            Fail(NameOwner(task), {"a coroutine is running, and cannot be saved. Use timers or a state machine",
                                   CallbackImages::AsEffect});
        } else if (shape->method == nullptr) {
            Fail(NameOwner(task), {"a timer calls a lambda, which cannot be saved. Have it call a script's described "
                                   "method, as in After<&Bomb::Explode>(*this, 3)",
                                   CallbackImages::AsEffect});
        } else if (callee.method.empty()) {
            Fail(NameOwner(task),
                 {"a timer calls ", NameOfMethod(*shape), ", which the catalog does not name. Describe it with Method",
                  CallbackImages::AsEffect});
        }
        return callee;
    }

    void ListSubscriptions() {
        const ScriptLink* last = nullptr;
        std::vector<std::size_t> extensions; // of one script
        const auto numberExtensions = [&] {
            SortList(extensions,
                     [this](std::size_t a, std::size_t b) { return listeners_[a].first < listeners_[b].first; });
            for (std::uint32_t i = 0; i < extensions.size(); ++i) {
                listeners_[extensions[i]].second.number = i;
            }
            extensions.clear();
        };
        state_.parts->subscriptions.ForEach(
            [&](const ScriptLink& script, const Listener& listener, const CallbackShape& shape) {
                if (findings_.error || leftOut_.Has(script)) {
                    return;
                }
                Exchange(last, &script) != &script ? numberExtensions() : void();
                GameRecord::Listener entry{CalleeOf(script, shape), ListenerPins::EntityOf(listener)};
                if (listener.role == Listener::Role::Extension) {
                    entry.method.clear();
                    entry.to = {};
                    extensions.push_back(listeners_.size());
                } else {
                    CheckSubscription(script, listener, shape, entry);
                }
                Add(listener, std::move(entry));
            });
        numberExtensions();
        MoveInOrder(listeners_, record_.subscriptions);
    }

    void CheckSubscription(const ScriptLink& script, const Listener& listener, const CallbackShape& shape,
                           const GameRecord::Callee& callee) {
        const TypeInfo& event = ListenerPins::EventOf(state_.events, listener);
        if (shape.method == nullptr) {
            Fail(NameOwner(state_, script),
                 {"its listener for ", DisplayName(event),
                  " is a lambda, or belongs to another object, and so cannot be saved. Subscribe one of the script's "
                  "own described methods, as in Subscribe<&Player::OnHit>(*this)."});
        } else if (callee.method.empty()) {
            Fail(NameOwner(state_, script), {"it listens with ", NameOfMethod(shape),
                                             ", which the catalog does not name. Describe its event with AddEvent, "
                                             "and then it with Method."});
        } else if (!CanListen(*index_.types.Find(callee.script)->FindMethod(callee.method))) {
            Fail(NameOwner(state_, script),
                 {"it listens for ", DisplayName(event),
                  ", which the catalog does not know as an event. Describe it with AddEvent."});
        }
    }

    template <class Entry>
    static void MoveInOrder(std::vector<std::pair<std::uint64_t, Entry>>& found, std::vector<Entry>& to) {
        for (const std::uint32_t place : SortedPlaces(
                 found.size(), [&found](std::size_t a, std::size_t b) { return found[a].first < found[b].first; })) {
            to.push_back(std::move(found[place].second));
        }
    }

    SceneState& state_;
    const PartIndex& index_;
    GameRecord& record_;
    Findings& findings_;
    LeftOut leftOut_;
    std::unordered_map<const Task*, GameRecord::Callee> claimed_;
    std::vector<std::pair<std::uint64_t, GameRecord::Listener>> listeners_; ///< With their serials.
};

} // namespace troupe::detail

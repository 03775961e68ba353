#pragma once

#include "../../flow/timer.hpp"
#include "../../snapshot/detail/machine_image.hpp"
#include "game_reader.hpp"
#include "order_capture.hpp"

#include <map>
#include <unordered_map>

namespace troupe::detail {

/// The action of a timer that a saved game has brought back.
struct DescribedCall {
    void operator()() const {
        (void)method->call(object, [](void* const* /*arguments*/) { return true; }, [](const void* /*result*/) {});
    }

    [[nodiscard]] const CallbackShape& TroupeShape() const noexcept { return *method->callback; }

    const MethodShape* method;
    void* object;
};

/// The second half of loading a saved game: once the entities hold all that they did, it puts the game back in the
/// middle of what it was doing.
class FlowBuilder {
public:
    FlowBuilder(SceneState& state, const PartIndex& index, const CheckedGame& game) noexcept
        : state_(state), scene_(state.scene), index_(index), game_(game), record_(game.record) {}

    void Run() {
        StartScripts();
        for (const GameRecord::Machines& machines : record_.machines) {
            SeatMachines(machines);
        }
        ForEachScript([this](ScriptType& type, std::uint32_t index) { Resume(type, index); });
        Participants::ForEach(state_, [this](Scene::Participant& participant) {
            const DataValue* const data = game_.services.Find(participant.GetName());
            Participants::WithClaims(participant, claims_[participant.GetName()],
                                     [&] { data != nullptr ? participant.Load(*data) : participant.Load({}); });
        });
        StartTimers();
        Subscribe();
        for (const CheckedGame::Event& event : game_.events) {
            Enqueue(event);
        }
        for (const EntityId id : record_.destroyLater) {
            state_.parts->condemned.Push(id);
        }
        PlaceSystems();
    }

private:
    template <class Visit>
    void ForEachScript(const Visit& visit) const {
        for (ScriptType* type = state_.scripts.FirstType(); type != nullptr; type = type->next) {
            for (RuntimeQuery query(state_.GetWorld(), type->pool); query.Next();) {
                visit(*type, query.Index());
            }
        }
    }

    /// Null if the scene has no such type.
    [[nodiscard]] ScriptType* TypeNamed(const std::string& name) {
        return types_.FindOrAdd(name, [&] {
            const std::string present = index_.Resolve(name).name;
            ScriptType* type = state_.scripts.FirstType();
            while (type != nullptr && SavedNameOf(index_, *type->pool.Type().info) != present) {
                type = type->next;
            }
            return type;
        });
    }

    /// Null if it is not there, as when a constructor has destroyed its entity.
    [[nodiscard]] void* FindScript(EntityId id, const std::string& name) {
        const ScriptType* const type = TypeNamed(name);
        return type != nullptr && scene_.GetRegistry().IsAlive(id) ? type->Find(id.GetIndex()) : nullptr;
    }

    void SetStage(ScriptType& type, std::uint32_t index, bool created, bool started) const {
        ScriptLink& link = type.hooks->link(type.Find(index));
        link.Set(ScriptLink::Created, created);
        link.Set(ScriptLink::Started, started);
        link.Set(ScriptLink::Awake, started && !state_.GetWorld().entities.Is(index, EntityTable::Disabled));
        type.pool.SetFlag(type.pool.Find(index), Owner::Dormant, !started);
    }

    void StartScripts() {
        const bool running = record_.time.state == GameRecord::Run::Running;
        state_.lifecycle.Reset(running, record_.time.state == GameRecord::Run::Stopped);
        ForEachScript(
            [this, running](ScriptType& type, std::uint32_t index) { SetStage(type, index, running, running); });
        for (const GameRecord::Waiting& waiting : record_.waiting) {
            if (FindScript(waiting.entity, waiting.script) != nullptr) {
                SetStage(*TypeNamed(waiting.script), waiting.entity.GetIndex(), running && waiting.created, false);
                if (waiting.queued || scene_.GetEntity(waiting.entity).IsEnabled()) {
                    state_.lifecycle.Queue(*TypeNamed(waiting.script), waiting.entity.GetIndex());
                }
            }
        }
    }

    /// A machine that has no seat starts again, and extensions attach their hooks.
    void Resume(ScriptType& type, std::uint32_t index) const {
        void* const script = type.Find(index);
        const ScriptLink& link = type.hooks->link(script);
        if (type.hooks->machine != nullptr && link.Is(ScriptLink::Started) &&
            type.hooks->machine->state(script).binding == nullptr) {
            SetStage(type, index, true, false);
            state_.lifecycle.Queue(type, index);
        }
        if (type.hooks->extend != nullptr && link.Is(ScriptLink::Created)) {
            type.hooks->extend(script);
        }
    }

    void SeatMachines(const GameRecord::Machines& all) {
        const TypeDescription& described = *index_.types.Find(all.script);
        const ScriptType& type = *state_.scripts.TypeOf(PoolOf(scene_, described));
        GraphImage image(GraphOf(described));
        const CompiledGraph& graph = GraphAccess::Of(image.graph);
        image.clock = all.clock.value_or(0);
        image.chunks = all.roomy.size();
        for (const GameRecord::Machine& entry : all.machines) {
            void* const script =
                scene_.GetRegistry().IsAlive(entry.entity) ? type.Find(entry.entity.GetIndex()) : nullptr;
            if (script == nullptr) {
                continue;
            }
            MachineState& machine = type.hooks->machine->state(script);
            for (const std::string& request : entry.requests) {
                machine.requests[machine.requestCount++] = graph.Find(request);
            }
            if (!entry.state.empty() && type.hooks->link(script).Is(ScriptLink::Started)) {
                machine.current = graph.Find(entry.state);
                image.seats.push_back({entry.entity, *entry.seat, 0, entry.heard.value_or(0)});
                image.chunks = Greater(image.chunks, *entry.seat / MachineChunk::Seats + 1);
                for (std::size_t level = 0; level < graph.depth; ++level) {
                    image.since.push_back(level < entry.since.size() ? entry.since[level]
                                          : entry.since.empty()      ? 0
                                                                     : entry.since.back());
                }
            }
        }
        if (all.clock || !image.seats.empty()) {
            ListRoomy(all.roomy, image);
            image.Restore(scene_, type).ForEachListener([&](Listener& listener) {
                machineListeners_[&type].push_back(&listener);
            });
            type.hooks->machine->runner(scene_, true)->Bindings().roster.oversized = all.oversized;
        }
    }

    /// Each chunk that has room, in the file's order as far as that names them.
    static void ListRoomy(const std::vector<std::uint32_t>& given, GraphImage& image) {
        for (const std::uint32_t chunk : given) {
            image.chunks = Greater<std::size_t>(
                image.chunks, Lesser<std::size_t>(chunk, given.size() + image.seats.size() / MachineChunk::Seats) + 1);
        }
        std::vector<std::size_t> taken(image.chunks);
        for (const GraphImage::Seat& seat : image.seats) {
            ++taken[seat.number / MachineChunk::Seats];
        }
        const auto offer = [&](std::uint32_t chunk) {
            chunk < taken.size() && Exchange(taken[chunk], MachineChunk::Seats) != MachineChunk::Seats
                ? image.roomy.push_back(chunk)
                : void();
        };
        for (const std::uint32_t chunk : given) {
            offer(chunk);
        }
        for (std::uint32_t chunk = 0; chunk < taken.size(); ++chunk) {
            offer(chunk);
        }
    }

    /// The `number`th of a list, or null. It is given out once.
    template <class T>
    [[nodiscard]] static T Take(std::vector<T>& list, const std::optional<std::uint32_t>& number) {
        return number && *number < list.size() ? std::exchange(list[*number], T()) : T();
    }

    [[nodiscard]] TaskHandle StartTimer(const GameRecord::Timer& entry) {
        if (!entry.service.empty()) {
            return Take(claims_[entry.service].timers, entry.number);
        }
        void* const script = FindScript(entry.entity, entry.script);
        if (script == nullptr) {
            return {};
        }
        const TypeDescription& type = *index_.types.Find(entry.script);
        // The link is the base's only member, so they share an address.
        const auto& owner = reinterpret_cast<const ScriptableEntity&>(type.internal.script->link(script));
        return After(owner, 0, DescribedCall{type.FindMethod(entry.method)->internal, script}, ClockOf(entry.clock));
    }

    void StartTimers() {
        std::vector<std::pair<std::uint32_t, Task*>> turns;
        for (const GameRecord::Timer& entry : record_.timers) {
            auto* const timer = static_cast<TimerTask*>(Participants::TaskOf(StartTimer(entry)));
            if (timer == nullptr) {
                continue;
            }
            timer->Reset(entry.every.value_or(0), entry.every.has_value());
            timer->MoveLast();
            ListenerPins::MoveLast(state_.events, *timer->GetKeeper());
            timer->SetSchedule({entry.due.value_or(entry.remaining.value_or(0)),
                                entry.startedNow ? timer->GetLane().turn : Task::Schedule().since,
                                entry.due || entry.remaining ? Task::Wait::Time : Task::Wait::Turn,
                                !entry.due && !entry.turn});
            timer->FollowOwner();
            entry.turn ? void(turns.emplace_back(*entry.turn, timer)) : void();
        }
        SortList(turns, [](const auto& a, const auto& b) { return a.first < b.first; });
        for (const auto& [turn, timer] : turns) {
            timer->SetSchedule(timer->GetSchedule());
        }
    }

    [[nodiscard]] Listener* SubscribeMethod(const GameRecord::Listener& entry, void* script) const {
        const TypeDescription& type = *index_.types.Find(entry.script);
        const TypeDescription::Method& method = *type.FindMethod(entry.method);
        const auto hear = [state = &state_, index = entry.entity.GetIndex(), shape = method.internal,
                           script](EntityId target, const void* event) {
            const InHook inHook(state->hookDepth);
            return IsListening(*state, index) && shape->hear(script, target, event);
        };
        Subscription subscription =
            method.parameters.back()->internal.subscribe(state_.events, entry.to, TypeOperations::EventSink(hear));
        Listener* const listener = ListenerIn(subscription);
        state_.KeepSubscription(type.internal.script->link(script), std::move(subscription),
                                *method.internal->callback);
        return listener;
    }

    void Subscribe() {
        std::unordered_map<const ScriptLink*, std::vector<Listener*>> extensions;
        state_.parts->subscriptions.ForEach([&](const ScriptLink& script, Listener& listener, const CallbackShape&) {
            extensions[&script].push_back(&listener);
        });
        for (const GameRecord::Listener& entry : record_.subscriptions) {
            Listener* listener = nullptr;
            if (!entry.service.empty()) {
                const Subscription* const claimed = Take(claims_[entry.service].subscriptions, entry.number);
                listener = claimed != nullptr ? ListenerIn(*claimed) : nullptr;
            } else if (!entry.entity) {
                listener = Take(machineListeners_[TypeNamed(entry.script)], entry.number);
            } else if (void* const script = FindScript(entry.entity, entry.script);
                       script != nullptr && (!entry.to || scene_.GetRegistry().IsAlive(entry.to))) {
                listener = entry.method.empty()
                               ? Take(extensions[&TypeNamed(entry.script)->hooks->link(script)], entry.number)
                               : SubscribeMethod(entry, script);
            }
            listener != nullptr ? ListenerPins::MoveLast(state_.events, *listener) : void();
        }
    }

    void Enqueue(const CheckedGame::Event& event) const {
        if (event.named) {
            return state_.events.Enqueue(event.to, *event.named);
        }
        Scratch object(*event.type);
        Fill(*event.type, event.data, object.Get(), &state_);
        event.type->internal.send(state_.events, event.to, object.Get(), true);
    }

    void PlaceSystems() {
        SystemList& systems = state_.runner->systems;
        std::uint64_t tie = 0;
        for (const GameRecord::System& entry : record_.order.systems) {
            const TypeDescription* const type = index_.types.Find(entry.machines);
            const MachineClass* const machines =
                type != nullptr && type->internal.script != nullptr && type->internal.construct
                    ? type->internal.script->machine
                    : nullptr;
            const SystemId id = entry.timers ? Task::LaneOf(scene_, ClockOf(*entry.timers))->system
                                : machines != nullptr
                                    ? machines->runner(scene_, true)
                                          ->AssureSystem(machines->code(), GraphOf(*type).GetDefinition().phase)
                                    : SystemId{};
            if (SystemList::System* const system = systems.Find(id)) {
                const std::vector<std::uint64_t> rivals = RivalsOf(systems, *system);
                const std::size_t after = Lesser<std::size_t>(entry.after, rivals.size());
                systems.SetTurn(*system, (after != 0 ? rivals[after - 1] : 0) + ++tie);
            }
        }
    }

    SceneState& state_;
    Scene& scene_;
    const PartIndex& index_;
    const CheckedGame& game_;
    const GameRecord& record_;
    TextMap<ScriptType*> types_;
    std::map<std::string, SavedClaims> claims_;
    std::map<const ScriptType*, std::vector<Listener*>> machineListeners_;
};

} // namespace troupe::detail

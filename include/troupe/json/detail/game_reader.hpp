#pragma once

#include "../../ecs/detail/layout_record.hpp"
#include "../../events/named_events.hpp"
#include "../../flow/detail/graph_access.hpp"
#include "../../flow/detail/machine_chunk.hpp"
#include "../../reflect/detail/method_call.hpp"
#include "../../snapshot/detail/participants.hpp"
#include "game_record.hpp"
#include "json_document.hpp"
#include "scene_reader.hpp"

#include <optional>
#include <vector>

namespace troupe::detail {

/// A saved game as checked data: loading it cannot fail. What this build does not know has been set apart.
struct CheckedGame {
    struct Event {
        const TypeDescription* type; ///< Null if it is named.
        std::optional<NamedEvent> named;
        EntityId to;
        DataValue data;
    };

    struct Pool {
        Buffer<std::uint32_t> entities{globalHeap};
        Buffer<std::uint32_t> positions{globalHeap}; ///< Those of the entities, and then the holes.
    };

    /// The number of the record that has an entity's index, or `Absent`.
    [[nodiscard]] std::uint32_t RecordAt(std::uint32_t index) const noexcept {
        return index < recordOf.Size() ? recordOf[index] : Absent;
    }

    /// The record of a living entity, or null.
    [[nodiscard]] Blueprint::Record* Find(EntityId id) noexcept {
        const std::uint32_t number = RecordAt(id.GetIndex());
        return number != Absent && ids[number] == id ? &blueprint.records[number] : nullptr;
    }

    Blueprint blueprint;
    std::vector<EntityId> ids;                  ///< For each record, and then those that are gone.
    std::vector<std::string> stableIds;         ///< For each record, or for none.
    Buffer<std::uint32_t> recordOf{globalHeap}; ///< By index.
    Buffer<std::uint32_t> generations{globalHeap};
    Buffer<std::uint32_t> dead{globalHeap};
    Buffer<std::uint32_t> namesakes{globalHeap};
    std::vector<Pool> pools; ///< For each of the record's.
    LayoutRecord::Numbers tidying{globalHeap};
    GameRecord record;
    InputEdges edges;
    std::vector<Event> events;
    DataValue services = DataValue::Object();
    UnknownGame unknown;
};

/// Checks a saved game against a catalog, and touches no scene.
class GameReader {
    using Kind = DataValue::Kind;

public:
    GameReader(const Scene& scene, const PartIndex& index, CheckedGame& game, Findings& findings) noexcept
        : scene_(scene), index_(index), game_(game), record_(game.record), findings_(findings) {}

    bool Read(std::string_view text) {
        DataValue level = ReadDocument(text, GameFormat, findings_);
        if (!findings_.error) {
            ReadRecord(level);
        }
        if (!findings_.error) {
            ReadIds(level);
        }
        if (!findings_.error) {
            game_.blueprint.isGame = true;
            SceneReader(game_.blueprint, index_, false, {}, findings_).Read(level);
            CheckResourcesFor(scene_, game_.blueprint, findings_);
            game_.ids.insert(game_.ids.end(), game_.blueprint.gone.begin(), game_.blueprint.gone.end());
        }
        for (const auto step :
             {&GameReader::ReadSlots, &GameReader::ReadOrder, &GameReader::ReadServices, &GameReader::ReadCallbacks,
              &GameReader::ReadMachines, &GameReader::ReadEvents, &GameReader::ReadInput}) {
            findings_.error ? void() : (this->*step)();
        }
        return !findings_.error;
    }

private:
    /// The entities that a file may have lost by editing, with no trace in its list of the dead.
    static constexpr std::size_t MostUnlisted = 65536;

    /// Takes out of the document all that a level would not have.
    void ReadRecord(DataValue& document) {
        const FormReader form(document, top_, findings_,
                              {"format", "version", "entities", "links", "resources", "absentResources", "time",
                               "waiting", "destroyLater", "timers", "subscriptions", "machines", "input", "events",
                               "services", "order"});
        (void)form.Require("time", Kind::Object);
        (void)form.Find("events", Kind::List);
        (void)form.Find("services", Kind::Object);
        const GameSchema schema;
        EraseIf(document.AsObject(), [&](DataMember& member) {
            DataValue* const to = member.key == "events"     ? &events_
                                  : member.key == "services" ? &game_.services
                                                             : nullptr;
            if (to == nullptr && schema.Type().FindField(member.key) == nullptr) {
                return false;
            }
            ResolveReferences(member.value, top_[member.key], findings_,
                              [this](const DataValue& id, const Place& place) { return ReadId(id, place); });
            to != nullptr ? void(*to = std::move(member.value)) : rest_.AsObject().push_back(std::move(member));
            return true;
        });
        if (!findings_.error) {
            const Override strict(findings_.strict, true); // a later version of the format would say so
            ValueReader(findings_).Read(schema.Type(), rest_, &record_, top_);
        }
    }

    EntityId ReadId(const DataValue& text, const Place& place) {
        const EntityId id = findings_.Expect(place, text, Kind::String) ? ParseId(text.AsString()) : EntityId();
        if (id.GetGeneration() % 2 == 0) {
            findings_.Fail(place, text.GetLine(),
                           {R"(expected an entity's index and its generation, which is odd, as in "12:3".)"});
        }
        return id;
    }

    void ReadIds(DataValue& document) {
        DataValue* const list = FormReader(document, top_, findings_).Require("entities", Kind::List);
        const Place entities = top_["entities"];
        for (std::size_t i = 0; !findings_.error && i < list->AsList().size(); ++i) {
            DataValue& entry = list->AsList()[i];
            const Place place = entities[i];
            const FormReader form(entry, place, findings_,
                                  {"id", "stableId", "name", "parent", "enabled", "children", "components", "scripts"});
            const DataValue* const id = findings_.error ? nullptr : form.Require("id", Kind::String);
            game_.ids.push_back(id != nullptr ? ReadId(*id, place["id"]) : EntityId());
            idLines_.Push(id != nullptr ? id->GetLine() : 0);
            if (const DataValue* const stable = form.Find("stableId", Kind::String)) {
                game_.stableIds.resize(list->AsList().size());
                game_.stableIds[i] = stable->AsString();
                EraseIf(entry.AsObject(), [](const DataMember& member) { return member.key == "stableId"; });
            }
        }
    }

    /// The line of a value within what `ReadRecord` took, or of the nearest that is there.
    [[nodiscard]] std::size_t LineOf(const Place& place) const { return ValueAt(place).GetLine(); }

    [[nodiscard]] const DataValue& ValueAt(const Place& place) const {
        if (place.outer == nullptr) {
            return rest_;
        }
        const DataValue& outer = ValueAt(*place.outer);
        const DataValue* const inner = outer.Is(Kind::List) && place.index < outer.AsList().size()
                                           ? &outer.AsList()[place.index]
                                           : outer.Find(place.key);
        return inner != nullptr ? *inner : outer;
    }

    bool Fail(const Place& place, std::initializer_list<std::string_view> cause) {
        return findings_.Fail(place, LineOf(place), cause);
    }

    /// Calls `take(word)` for each in a list that is one text. That returns whether the word is what was `wanted`.
    template <class Take>
    void ReadWords(std::string_view list, const Place& place, std::string_view wanted, const Take& take) {
        for (std::size_t count = 0; !list.empty() && !findings_.error; ++count) {
            const std::string_view word = list.substr(0, list.find(' '));
            list.remove_prefix(Lesser(word.size() + 1, list.size()));
            if (count == MaxJsonValues) {
                Fail(place, {TooManyValues});
            } else if (!word.empty() && !take(word)) {
                Fail(place, {"expected ", wanted, ", but found ", Quote(word), "."});
            }
        }
    }

    template <class Number>
    void ReadNumbers(std::string_view list, const Place& place, Buffer<Number>& numbers) {
        ReadWords(list, place, "a whole number", [&numbers](std::string_view word) {
            const std::optional<Number> number = FromChars<Number>(word);
            return number && (numbers.Push(*number), true);
        });
    }

    void ReadSlots() {
        const Place order = top_["order"];
        std::vector<EntityId> dead;
        ReadWords(record_.order.dead, order["dead"],
                  R"(a slot's index and its generation, which is even, as in "12:4")", [&dead](std::string_view word) {
                      const std::optional<EntityId> slot = ParseSlot(word);
                      return slot && slot->GetGeneration() != 0 && slot->GetGeneration() % 2 == 0 &&
                             (dead.push_back(*slot), true);
                  });
        const std::size_t living = game_.blueprint.records.size();
        for (std::size_t i = 0; i < living + dead.size() && !findings_.error; ++i) {
            const EntityId slot = i < living ? game_.ids[i] : dead[i - living];
            const std::uint32_t index = slot.GetIndex();
            const bool isFar = index >= living + dead.size() + MostUnlisted;
            game_.generations.Extend(isFar ? 0 : std::size_t{index} + 1, 0);
            if (isFar || Exchange(game_.generations[index], slot.GetGeneration()) != 0) {
                const std::string cause =
                    Join({"the index ", ToChars(index),
                          isFar ? " is far beyond all the others, living and dead." : " is given twice."});
                i < living ? findings_.Fail(top_["entities"][i]["id"], idLines_[i], {cause})
                           : Fail(order["dead"], {cause});
            } else if (i < living) {
                game_.recordOf.Extend(std::size_t{index} + 1, Absent);
                game_.recordOf[index] = static_cast<std::uint32_t>(i);
            } else {
                game_.dead.Push(index);
            }
        }
        FreeUnlisted();
    }

    /// Such a slot is freed beyond each id of it that the file still mentions.
    void FreeUnlisted() {
        Buffer<std::uint32_t> highest(globalHeap);
        highest.Extend(game_.generations.Size(), record_.order.firstGeneration);
        for (const EntityId id : game_.blueprint.gone) {
            if (id.GetIndex() < highest.Size()) {
                highest[id.GetIndex()] = Greater(highest[id.GetIndex()], Lesser(id.GetGeneration() | 1U, 0xFFFFFFFDU));
            }
        }
        for (std::uint32_t index = 0; index < game_.generations.Size(); ++index) {
            if (game_.generations[index] == 0) {
                game_.generations[index] = highest[index] + 1;
                game_.dead.Push(index);
            }
        }
    }

    void ReadOrder() {
        const Place order = top_["order"];
        const Place pools = order["pools"];
        ReadNumbers(record_.order.namesakes, order["namesakes"], game_.namesakes);
        ReadNumbers(record_.order.tidying, order["tidying"], game_.tidying);
        for (const GameRecord::Pool& entry : record_.order.pools) {
            const Place place = pools[game_.pools.size()];
            CheckedGame::Pool& pool = game_.pools.emplace_back();
            Buffer<std::uint32_t> holes(globalHeap);
            ReadNumbers(entry.entities, place["entities"], pool.entities);
            ReadNumbers(entry.holes, place["holes"], holes);
            std::vector<bool> isHole(pool.entities.Size() + holes.Size());
            if (pool.entities.Size() > game_.generations.Size() + MostUnlisted) {
                Fail(place["entities"], {"there are far more of these than the file has entities."});
            }
            for (const std::uint32_t hole : holes) {
                if (hole >= isHole.size() || isHole[hole]) {
                    return void(Fail(place["holes"], {"the position ", ToChars(hole),
                                                      " is given twice, or lies beyond the pool's end."}));
                }
                isHole[hole] = true;
            }
            for (std::uint32_t position = 0; position < isHole.size(); ++position) {
                isHole[position] ? void() : pool.positions.Push(position);
            }
            pool.positions.Append(holes.begin(), holes.Size());
        }
    }

    [[nodiscard]] Scene::Participant* FindService(std::string_view name) const {
        Scene::Participant* found = nullptr;
        Participants::ForEach(StateOf(scene_), [&](Scene::Participant& participant) {
            found = participant.GetName() == name ? &participant : found;
        });
        return found;
    }

    void ReadServices() {
        const Place list = top_["services"];
        MarkNumbers(game_.services, false);
        for (const DataMember& service : game_.services.AsObject()) {
            if (Scene::Participant* const participant = FindService(service.key); participant == nullptr) {
                findings_.Warn(list[service.key], service.value.GetLine(), "services", service.key,
                               [] { return "the scene has no participant of this name. Its data is kept."; });
                game_.unknown.services.push_back(service);
            } else if (const Result<> checked = participant->Check(service.value); !checked) {
                const DataError& error = checked.Error();
                findings_.Fail({findings_.file, error.line != 0 ? error.line : service.value.GetLine(),
                                Join({list[service.key].ToString(),
                                      error.place.empty() || error.place[0] == '[' ? "" : ".", error.place}),
                                error.cause});
            }
        }
    }

    /// Keeps in a list the entries for which `examine(entry, place)` gives `Use`, and sets apart those that it would
    /// `Keep`.
    enum class Verdict : std::uint8_t { Use, Keep, Drop };

    template <class Entry, class Check>
    void Sift(std::vector<Entry>& entries, std::vector<Entry>& unknown, const Place& list, const Check& examine) {
        std::size_t number = 0;
        EraseIf(entries, [&](Entry& entry) {
            const Verdict verdict = examine(entry, list[number++]);
            verdict == Verdict::Keep ? unknown.push_back(entry) : void();
            return verdict != Verdict::Use;
        });
    }

    Verdict Warn(Verdict verdict, const Place& place, std::string_view subject,
                 std::initializer_list<std::string_view> cause) {
        findings_.Warn(place, LineOf(place), place.outer->key, subject, [&] {
            return Join({Join(cause), verdict == Verdict::Keep ? " It is kept, and saved again." : " It is left out."});
        });
        return verdict;
    }

    /// Gives the script its present name. One that is unknown has been reported with its entity.
    Verdict CheckScript(EntityId id, std::string& name, const Place& place) {
        Part part = index_.Resolve(name);
        part.isScript = true;
        name = part.name;
        const Blueprint::Record* const record = game_.Find(id);
        const Part* const found = record != nullptr ? FindPart(record->parts, part) : nullptr;
        if (found == nullptr) {
            return Warn(Verdict::Drop, place, name,
                        {"the file has no entity ", Quote(SpellId(id)), " with a script ", Quote(name), "."});
        }
        return part.IsKnown() ? Verdict::Use : Verdict::Keep;
    }

    Verdict CheckCallee(GameRecord::Callee& callee, bool listens, const Place& place) {
        if (!callee.service.empty()) {
            return FindService(callee.service) != nullptr ? Verdict::Use : Verdict::Keep;
        }
        if (listens && !callee.entity) {
            return index_.Resolve(callee.script).IsKnown() ? Verdict::Use : Verdict::Keep;
        }
        const Verdict verdict = CheckScript(callee.entity, callee.script, place);
        if (verdict != Verdict::Use || (listens && callee.method.empty())) {
            return verdict;
        }
        const TypeDescription* const type = index_.types.Find(callee.script);
        const TypeDescription::Method* const method = type != nullptr ? type->FindMethod(callee.method) : nullptr;
        if (method == nullptr) {
            return Warn(
                Verdict::Keep, place, callee.method,
                {type != nullptr ? UnknownMethod(*type, callee.method) : "only a C++ script has described methods."});
        }
        return (listens ? CanListen(*method) : method->parameters.empty())
                   ? Verdict::Use
                   : Warn(Verdict::Keep, place, callee.method,
                          {"the method ", Quote(callee.method),
                           listens ? " does not take a described event."
                                   : " takes arguments, so no timer can call it."});
    }

    void ReadCallbacks() {
        GameRecord& unknown = game_.unknown.record;
        Sift(record_.waiting, unknown.waiting, top_["waiting"], [this](GameRecord::Waiting& entry, const Place& place) {
            return CheckScript(entry.entity, entry.script, place);
        });
        Sift(record_.timers, unknown.timers, top_["timers"],
             [this](GameRecord::Timer& entry, const Place& place) { return CheckCallee(entry, false, place); });
        Sift(record_.subscriptions, unknown.subscriptions, top_["subscriptions"],
             [this](GameRecord::Listener& entry, const Place& place) {
                 return entry.to && game_.Find(entry.to) == nullptr
                            ? Verdict::Drop
                            : CheckCallee(entry, true, place); // it has ended with its address
             });
    }

    void ReadMachines() {
        TextMap<bool> seen;
        Sift(record_.machines, game_.unknown.record.machines, top_["machines"],
             [&](GameRecord::Machines& all, const Place& place) {
                 const TypeDescription* const type = index_.types.Find(all.script);
                 if (type == nullptr || type->internal.script == nullptr || type->internal.script->machine == nullptr ||
                     !type->internal.construct) {
                     return Warn(Verdict::Keep, place, all.script,
                                 {Quote(all.script), " is no state machine in the catalog."});
                 }
                 all.script = type->name;
                 seen.Add(all.script) ? CheckMachines(all, GraphOf(*type), place["machines"])
                                      : void(Fail(place, {"the machines of ", Quote(all.script), " are given twice."}));
                 return Verdict::Use;
             });
    }

    /// One whose state has gone, or has become the parent of others, starts again.
    void CheckMachines(GameRecord::Machines& all, const StateGraph& graph, const Place& list) {
        const CompiledGraph& compiled = GraphAccess::Of(graph);
        std::vector<bool> taken(
            (all.roomy.size() + all.machines.size() / MachineChunk::Seats + 1) * MachineChunk::Seats + MostUnlisted);
        SparseIndex listed(globalHeap);
        std::vector<GameRecord::Machine> none;
        Sift(all.machines, none, list, [&](GameRecord::Machine& machine, const Place& place) {
            if (CheckScript(machine.entity, all.script, place) != Verdict::Use) {
                return Verdict::Drop;
            }
            const StateIndex state = compiled.Find(machine.state);
            if (Exchange(listed.Assure(machine.entity.GetIndex()), 0U) != Absent) {
                Fail(place["entity"], {"this entity's machine is given twice."});
            } else if (!machine.state.empty() && (state == 0 || compiled.states[state].firstChild != 0)) {
                findings_.Warn(place["state"], LineOf(place), all.script, machine.state, [&] {
                    return Join({state == 0 ? compiled.Unknown(machine.state) : "this state now has others in it.",
                                 " The machine starts again."});
                });
                machine.state.clear();
            } else if (state != 0 && (machine.seat.value_or(Absent) >= taken.size() || taken[*machine.seat])) {
                Fail(place["seat"], {"a running machine needs a seat of its own, near the others."});
            } else if (state != 0) {
                taken[*machine.seat] = true;
            }
            EraseIf(machine.requests, [&](const std::string& request) {
                return compiled.Find(request) == 0 &&
                       Warn(Verdict::Drop, place["requests"], request, {compiled.Unknown(request)}) == Verdict::Drop;
            });
            return Verdict::Use;
        });
    }

    void ReadEvents() {
        const Place list = top_["events"];
        for (std::size_t i = 0; events_.Is(Kind::List) && i < events_.AsList().size() && !findings_.error; ++i) {
            DataValue& entry = events_.AsList()[i];
            const Place place = list[i];
            const FormReader form(entry, place, findings_, {"event", "named", "data", "to"});
            const bool isNamed = entry.Find("named") != nullptr;
            const DataValue* const name =
                findings_.error ? nullptr : form.Require(isNamed ? "named" : "event", Kind::String);
            const DataValue* const to = form.Find("to", Kind::Entity);
            DataValue* const data = isNamed ? form.Find("data", Kind::Object) : entry.Find("data");
            if (findings_.error) {
                return;
            }
            CheckedGame::Event event{nullptr,
                                     {},
                                     to != nullptr ? to->AsEntity() : EntityId(),
                                     data != nullptr ? *data : DataValue::Object()};
            const std::string unknown = isNamed ? ReadNamed(name->AsString(), event, place["data"])
                                                : ReadTyped(name->AsString(), event, place["data"]);
            if (unknown.empty()) {
                game_.events.push_back(std::move(event));
            } else {
                findings_.Warn(place, entry.GetLine(), "events", name->AsString(),
                               [&unknown] { return unknown + " It is kept, and saved again."; });
                game_.unknown.events.push_back(entry);
            }
        }
    }

    /// Each of these returns why this build does not know the event, or nothing.
    std::string ReadTyped(const std::string& name, CheckedGame::Event& event, const Place& place) {
        event.type = index_.types.Find(name);
        if (event.type == nullptr || event.type->internal.send == nullptr || !event.type->internal.construct) {
            return "unknown event." + SuggestNearest(name, index_.NamesOf(TypeDescription::Role::Event));
        }
        ValueReader(findings_).Read(*event.type, event.data, Scratch(*event.type).Get(), place);
        return "";
    }

    /// It is held to the scene's `NamedEvents` resource, if there is one that declares it.
    std::string ReadNamed(const std::string& name, CheckedGame::Event& event, const Place& place) {
        MarkNumbers(event.data, false);
        NamedEvents::Arguments arguments;
        for (const DataMember& member : event.data.AsObject()) {
            switch (const DataValue& value = member.value; value.GetKind()) {
            case Kind::Boolean: arguments.push_back({member.key, value.AsBool()}); break;
            case Kind::Integer: arguments.push_back({member.key, value.AsInteger()}); break;
            case Kind::Double: arguments.push_back({member.key, value.AsNumber()}); break;
            case Kind::String: arguments.push_back({member.key, value.AsString()}); break;
            case Kind::Entity: arguments.push_back({member.key, value.AsEntity()}); break;
            case Kind::Null: arguments.push_back({member.key, EntityId()}); break;
            default: findings_.Expected(place[member.key], value, "a bool, a number, a string or an entity");
            }
        }
        NamedEvents own;
        const NamedEvents* const declared = scene_.GetRegistry().TryGetResource<const NamedEvents>();
        const bool isDeclared = declared != nullptr && declared->Make(name);
        const Result<> ready = isDeclared ? Result<>() : own.Declare(name, arguments);
        Result<NamedEvent> made =
            ready ? (isDeclared ? *declared : own).Make(name, std::move(arguments)) : ready.Error();
        if (made) {
            event.named = std::move(made.Value());
        }
        return made ? "" : made.Error().cause;
    }

    void ReadInput() {
        const Place place = top_["input"];
        const GameRecord::Input& input = record_.input;
        TextMap<ButtonCode> codes;
        for (ButtonCode code = 1; input.pressed.size() + input.released.size() != 0 && code < ButtonCodeCount; ++code) {
            codes.Add(SpellButton(code), code);
        }
        for (const bool pressed : {true, false}) {
            for (const std::string& name : pressed ? input.pressed : input.released) {
                const ButtonCode* const code = codes.Find(name);
                code != nullptr ? (pressed ? game_.edges.pressed : game_.edges.released).Set(*code, true)
                                : void(Fail(place[pressed ? "pressed" : "released"], {UnknownButton(name)}));
            }
        }
        if (input.moved.size() == 4) {
            game_.edges.mouseDelta = {input.moved[0], input.moved[1]};
            game_.edges.scroll = {input.moved[2], input.moved[3]};
        } else if (!input.moved.empty()) {
            Fail(place["moved"], {"expected four numbers: two for the mouse, and two for the wheel."});
        }
        if (!game_.edges.text.Append(input.text)) {
            Fail(place["text"], {"a tick is given at most 1,024 bytes of text."});
        }
    }

    const Place top_{};
    const Scene& scene_;
    const PartIndex& index_;
    CheckedGame& game_;
    GameRecord& record_;
    Findings& findings_;
    DataValue rest_ = DataValue::Object(); ///< What the record was read from.
    DataValue events_;
    Buffer<std::uint32_t> idLines_{globalHeap};
};

} // namespace troupe::detail

#pragma once

#include "../../snapshot/detail/demolition.hpp"
#include "../scene_file.hpp"
#include "flow_capture.hpp"
#include "game_record.hpp"
#include "json_document.hpp"
#include "order_capture.hpp"
#include "scene_writer.hpp"

namespace troupe::detail {

/// Whether a scene's having no resource of this type is saved.
[[nodiscard]] inline bool IsGameResource(const PartIndex& index, const TypeDescription& type) noexcept {
    return type.internal.resource != nullptr && type.internal.construct && !index.IsIgnored(*type.internal.info) &&
           !type.internal.resource->type->leftOut;
}

/// Turns a scene into a saved game: the data of a level whose entities go by their own ids, and then the rest. It
/// changes nothing in the game.
class GameWriter {
public:
    GameWriter(Scene& scene, const TypeCatalog& catalog, Findings& findings) noexcept
        : scene_(scene), state_(StateOf(scene)), world_(state_.GetWorld()), catalog_(catalog), index_(IndexOf(catalog)),
          findings_(findings) {}

    [[nodiscard]] Result<SaveReport> Write() {
        const DeferScope keepParts = scene_.GetRegistry().Defer();
        if (const auto* const kept = scene_.TryGetResource<KeptGame>()) {
            unknown_ = static_cast<const UnknownGame*>(kept->data.get());
        }
        CheckTypes();
        FlowCapture flow(state_, index_, record_, findings_);
        DataValue services = WriteServices(flow);
        flow.Run();
        if (findings_.error) {
            return *findings_.error;
        }
        std::vector<EntityId> roots;
        for (std::uint32_t index = 0; index < world_.entities.SlotCount(); ++index) {
            world_.entities.IsAlive(index) && state_.hierarchy.Parent(index) == Absent
                ? roots.push_back(world_.entities.IdAt(index))
                : void();
        }
        SceneWriter level(scene_, roots, catalog_, nullptr, findings_);
        DataValue document = level.Write();
        level.AddResources(document);
        document.Set("format", std::string(GameFormat));
        document.Set("version", FormatVersion);
        if (!findings_.error) {
            ListResources(document);
            WriteRest(document, std::move(services));
            AddStableIds(document, level);
        }
        Result<std::string> text = ToJson(std::exchange(document, {}), 4, findings_);
        return text ? Result<SaveReport>(SaveReport{std::move(text.Value()), std::move(findings_.warnings)})
                    : level.WithEntityNamed(text.Error());
    }

private:
    /// What a level leaves out with a warning is an error here, unless it is plain data, which a snapshot needs no
    /// description of.
    void CheckType(const TypeInfo& info, bool plain, EntityId owner, std::string_view adder) {
        const TypeDescription* const type = index_.types.Find(info);
        if (index_.IsIgnored(info) || OwnCopierOf(info) != nullptr || ScriptBinding::IsComponent(info) ||
            index_.ProviderOf(info) != nullptr) {
            return;
        }
        if (type == nullptr || type->role == TypeDescription::Role::Value) {
            const std::string cause =
                Join({DisplayName(info), " is not in the catalog, so it cannot be saved. Describe it with ", adder,
                      ", or Ignore it."});
            if (!plain) {
                findings_.Fail({findings_.file, 0, NameOwner(scene_, owner), cause});
            } else if (!owner) {
                WarnOfUnsaved(DisplayName(info), "describe it with AddResource, or Ignore it.", {nullptr, "resources"},
                              findings_);
            }
        } else if (!type->internal.construct && (owner || IsSavedResource(index_, *type))) {
            findings_.Fail({findings_.file, 0, NameOwner(scene_, owner),
                            Join({type->name, " has no default constructor, so it could not be loaded. Give ", adder,
                                  " arguments for one, or Ignore it."})});
        } else if (type->internal.afterLoad == nullptr) {
            WarnOfUnlisted(*type, owner);
        }
    }

    /// Nothing can tell in general whether the fields are all of a type's state. In these cases they hardly are.
    void WarnOfUnlisted(const TypeDescription& type, EntityId owner) {
        const TypeOperations& operations = type.internal;
        const bool isBare = type.kind == TypeDescription::Kind::Object && type.fields.empty() && !operations.isEmpty;
        if (operations.script != nullptr
                ? TreatmentOf(index_, *operations.info, false, true, operations.script).kind == Treatment::Kind::Refuse
                : isBare) {
            findings_.warnings.push_back(
                {findings_.file, 0, NameOwner(scene_, owner),
                 operations.script != nullptr
                     ? Join({type.name, " has a member that cannot be copied, such as a Subscription, and it is not "
                                        "saved. Give the script an AfterLoad method that makes it again."})
                     : Join({type.name, " lists no field, so what it holds is not saved. List its fields, store it As "
                                        "another type, or give it an AfterLoad method."})});
        }
    }

    void CheckTypes() {
        for (const Pool* const pool : world_.pools) {
            if (const EntityId owner = FirstOwnerIn(world_, *pool)) {
                CheckType(*pool->Type().info, pool->Type().plain, owner,
                          pool->IsHosted() ? "AddScript" : "AddComponent");
            }
        }
        LinkImages::ForEachTable(state_, [this](const LinkTable& table) {
            bool first = true;
            table.Each([&](std::uint32_t link) {
                Exchange(first, false) ? CheckType(*table.type.data->info, table.type.data->plain,
                                                   world_.entities.IdAt(table.Source(link)), "AddLink")
                                       : void();
            });
        });
        for (const ResourceTable::Entry& entry : world_.resources.Entries()) {
            entry.owned != nullptr && !entry.owned->leftOut
                ? CheckType(*entry.type, entry.owned->plain, {}, "AddResource")
                : void();
        }
    }

    /// A level has no resource that lists no field, nor does it say which the scene lacks.
    void ListResources(DataValue& document) {
        for (const TypeDescription* const type : index_.types.named) {
            if (IsGameResource(index_, *type) && ResourceIn(scene_, *type, false) == nullptr) {
                record_.absentResources.push_back(type->name);
            } else if (IsGameResource(index_, *type) && !IsSavedResource(index_, *type) &&
                       world_.resources.Owns(*type->internal.info)) {
                document.Find("resources") == nullptr ? document.Set("resources", DataValue::Object()) : void();
                if (DataValue& resources = *document.Find("resources"); resources.Find(type->name) == nullptr) {
                    resources.Set(type->name, DataValue::Object());
                }
            }
        }
    }

    [[nodiscard]] DataValue WriteServices(FlowCapture& flow) {
        DataValue::Object services;
        Participants::ForEach(state_, [&](Scene::Participant& participant) {
            SavedClaims claims;
            Result<DataValue> saved =
                Participants::WithClaims(participant, claims, [&participant] { return participant.Save(); });
            if (!saved) {
                DataError error = Participants::Blame(participant, saved.Error());
                error.file = error.file.empty() ? findings_.file : error.file;
                findings_.Fail(std::move(error));
            } else if (!saved.Value().Is(DataValue::Kind::Null)) {
                services.push_back({participant.GetName(), std::move(saved.Value())});
                flow.Claim(participant.GetName(), claims);
            }
        });
        SortByKey(services);
        return services;
    }

    [[nodiscard]] DataValue::List WriteEvents() {
        DataValue::List events;
        const Place list{nullptr, "events"};
        QueuedEvents::ForEach(state_.events, [&](const TypeInfo& info, const EventQueue::Batch& batch,
                                                 const void* event) {
            const TypeDescription* const type = index_.types.Find(info);
            DataValue::Object entry;
            if (IsSameType(info, typeInfoOf<NamedEvent>)) {
                entry = {{"named", static_cast<const NamedEvent*>(event)->GetName()},
                         {"data", DataOf(*static_cast<const NamedEvent*>(event))}};
                MarkNumbers(entry.back().value, true);
            } else if (index_.IsIgnored(info)) {
                return;
            } else if (type == nullptr || type->internal.send == nullptr || !type->internal.construct) {
                findings_.Fail(list, 0,
                               {"a ", DisplayName(info),
                                " is queued, and cannot be saved. Describe it with AddEvent, with arguments if it has "
                                "no default constructor; or Ignore it."});
            } else {
                entry = {{"event", type->name},
                         {"data", ValueWriter(findings_, &state_).Write(*type, event, list[events.size()]["data"])}};
            }
            if (QueuedEvents::TargetOf(batch)) {
                entry.push_back({"to", QueuedEvents::TargetOf(batch)});
            }
            events.emplace_back(std::move(entry));
        });
        return events;
    }

    void ListTime() {
        const FrameRunner::Standing now = state_.runner->GetStanding();
        const Timeline& line = now.timeline;
        using Run = GameRecord::Run;
        record_.time = {scene_.IsRunning() ? Run::Running
                        : now.everStarted  ? Run::Stopped
                                           : Run::New,
                        line.frameCount,
                        line.tickCount,
                        {line.times[0], line.times[1], line.times[2]},
                        line.unscaled,
                        line.unscaledStep,
                        now.timeScale,
                        now.clock.step,
                        now.clock.saved,
                        now.clock.maxTicks,
                        now.paused,
                        ClockOf(now.lastPhase),
                        ClockOf(now.previousPhase)};
        const InputEdges& edges = state_.runner->GetInput().Saved();
        for (ButtonCode code = 1; code < ButtonCodeCount; ++code) {
            edges.pressed.Has(code) ? record_.input.pressed.push_back(SpellButton(code)) : void();
            edges.released.Has(code) ? record_.input.released.push_back(SpellButton(code)) : void();
        }
        if (edges.mouseDelta != InputVector{} || edges.scroll != InputVector{}) {
            record_.input.moved = {edges.mouseDelta.x, edges.mouseDelta.y, edges.scroll.x, edges.scroll.y};
        }
        record_.input.text = edges.text.Get();
    }

    /// What belongs to an entity goes when that does.
    void AddUnknown(DataValue::List& events, DataValue& services) {
        const auto keep = [&](const auto& kept, auto& to) {
            for (const auto& entry : kept) {
                bool stays = !entry.entity || world_.entities.IsAlive(entry.entity);
                if constexpr (requires { entry.service; }) {
                    stays = stays && services.Find(entry.service) == nullptr;
                }
                stays ? to.push_back(entry) : void();
            }
        };
        keep(unknown_->record.waiting, record_.waiting);
        keep(unknown_->record.timers, record_.timers);
        keep(unknown_->record.subscriptions, record_.subscriptions);
        for (const GameRecord::Machines& machines : unknown_->record.machines) {
            EraseIf(record_.machines.emplace_back(machines).machines,
                    [this](const GameRecord::Machine& machine) { return !world_.entities.IsAlive(machine.entity); });
        }
        events.insert(events.begin(), unknown_->events.begin(), unknown_->events.end());
        for (const DataMember& service : unknown_->services) {
            services.Find(service.key) == nullptr ? services.AsObject().push_back(service) : void();
        }
    }

    void WriteRest(DataValue& document, DataValue services) {
        ListTime();
        for (const EntityId id : state_.parts->condemned) {
            world_.entities.IsAlive(id) ? record_.destroyLater.push_back(id) : void();
        }
        OrderCapture(state_, index_, record_.order).Run();
        DataValue::List events = WriteEvents();
        unknown_ != nullptr ? AddUnknown(events, services) : void();
        MarkNumbers(services, true);
        DataValue rest = GameSchema().Write(record_);
        DataValue::Object& members = rest.AsObject();
        if (!events.empty()) {
            members.insert(members.end() - 1, {"events", std::move(events)});
        }
        if (!services.AsObject().empty()) {
            members.insert(members.end() - 1, {"services", std::move(services)});
        }
        SpellReferences(rest, {}, [](EntityId id, const Place&) { return SpellId(id); });
        for (DataMember& member : members) {
            document.AsObject().push_back(std::move(member));
        }
    }

    /// One that was made up by chance would make two runs' files differ, so it is left out unless the game has stored
    /// it.
    void AddStableIds(DataValue& document, const SceneWriter& level) const {
        const IdTable* const ids = scene_.TryGetResource<IdTable>();
        if (ids == nullptr) {
            return;
        }
        bool anyRandom = false;
        level.ForEachEntry([&](EntityId id, const PrefabLink*) {
            anyRandom = anyRandom || (!ids->Peek(id).empty() && ids->IsRandom(id));
        });
        SparseIndex mentioned(globalHeap);
        anyRandom ? FindMentions(document, *ids, mentioned) : void();
        auto entry = document.Find("entities")->AsList().begin();
        level.ForEachEntry([&](EntityId id, const PrefabLink*) {
            DataValue::Object& members = (entry++)->AsObject();
            if (!ids->Peek(id).empty() && (!ids->IsRandom(id) || mentioned.Find(id.GetIndex()) != Absent)) {
                members.insert(members.begin() + 1, {"stableId", std::string(ids->Peek(id))});
            }
        });
    }

    static void FindMentions(const DataValue& data, const IdTable& ids, SparseIndex& mentioned) {
        const auto note = [&](const std::string& text) {
            if (const EntityId id = text.size() >= IdTable::RandomSize ? ids.Find(text) : EntityId()) {
                mentioned.Assure(id.GetIndex()) = 0;
            }
        };
        if (data.Is(DataValue::Kind::String)) {
            note(data.AsString());
        } else if (data.Is(DataValue::Kind::List)) {
            for (const DataValue& item : data.AsList()) {
                FindMentions(item, ids, mentioned);
            }
        } else if (data.Is(DataValue::Kind::Object)) {
            for (const DataMember& member : data.AsObject()) {
                note(member.key);
                FindMentions(member.value, ids, mentioned);
            }
        }
    }

    Scene& scene_;
    SceneState& state_;
    World& world_;
    const TypeCatalog& catalog_;
    const PartIndex& index_;
    Findings& findings_;
    GameRecord record_;
    const UnknownGame* unknown_ = nullptr;
};

} // namespace troupe::detail

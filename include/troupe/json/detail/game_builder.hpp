#pragma once

#include "../../reflect/detail/construction.hpp"
#include "../../snapshot/detail/demolition.hpp"
#include "flow_builder.hpp"
#include "game_reader.hpp"
#include "game_writer.hpp"

namespace troupe::detail {

/// Replaces what a scene holds with a saved game that has been checked. No hook, observer or listener runs meanwhile.
class GameBuilder final : Destination {
public:
    GameBuilder(Scene& scene, const PartIndex& index, CheckedGame& game) noexcept
        : scene_(scene), state_(StateOf(scene)), world_(state_.GetWorld()), index_(index), game_(game),
          record_(game.record), blueprint_(game.blueprint) {}

    void Run() {
        state_.runner->Rewrite([this] {
            bool built = false;
            const Finally finish([&] {
                built ? void() : Empty(); // a constructor has thrown, and half a game would be worse than none
                Reconcile(state_, scratch_);
            });
            Empty();
            SetTime();
            Silence().During(state_, [this] {
                Build();
                FlowBuilder(state_, index_, game_).Run();
            });
            built = true;
        });
        CallAfterLoad();
        state_.events.Publish(RestoredEvent{true});
    }

private:
    [[nodiscard]] bool HasEntity(EntityId /*id*/) const noexcept override { return false; }

    [[nodiscard]] bool HasObject(const Pool& /*pool*/, std::uint32_t /*index*/) const noexcept override {
        return false;
    }

    /// One that the file does not mention stays, since an earlier build may have written it.
    [[nodiscard]] bool HasResource(const ResourceTable::Entry& entry) const noexcept override {
        const TypeInfo& info = *entry.type;
        bool has = OwnCopierOf(info) == nullptr && !IsSameType(info, typeInfoOf<IdTable>) &&
                   !IsSameType(info, typeInfoOf<InstanceTable>);
        const TypeDescription* const type = entry.owned != nullptr ? index_.types.Find(info) : nullptr;
        for (std::size_t i = 0; type != nullptr && IsGameResource(index_, *type) && i < record_.absentResources.size();
             ++i) {
            has = has && index_.types.Find(record_.absentResources[i]) != type;
        }
        return has;
    }

    /// Makes the scene as if it had never had an entity.
    void Empty() {
        LeftOut leftOut;
        leftOut.Learn(index_, state_);
        Silence silence;
        Demolition(state_, *this, leftOut, silence).Run();
        for (Pool* const pool : world_.pools) {
            pool->Forget();
        }
        world_.entities.Replace(Buffer<std::uint32_t>(globalHeap), Buffer<std::uint32_t>(globalHeap), 1);
        LayoutRecord::Clear(world_);
        LinkImages::ForEachTable(state_, [](LinkTable& table) { table.Forget(); });
        if (LinkSet* const links = LinkSet::Of(state_)) {
            links->ForgetEnds();
            links->Recount();
        }
        state_.hierarchy.Clear();
        state_.names.Clear();
        state_.lifecycle.Reset(false, state_.IsStopped());
        state_.scripts.Vacate();
        state_.parts->condemned.Clear();
        for (SystemList::System* const system : state_.runner->systems.All()) {
            system->isOwn ? state_.runner->systems.SetTurn(*system, SystemList::Unmet) : void();
        }
    }

    /// The scene's effects go on, with the time that they had left.
    void SetTime() {
        std::vector<Task*> effects;
        ForEachTask(state_, [&effects](Task& task) { effects.push_back(&task); });
        for (Task* const task : effects) {
            task->Suspend();
        }
        const GameRecord::Time& time = record_.time;
        state_.runner->SetStanding({{{time.phases[0], time.phases[1], time.phases[2]},
                                     time.unscaled,
                                     time.unscaledStep,
                                     time.frames,
                                     time.ticks},
                                    {time.fixedStep, time.towardTick, time.maxFixedTicks},
                                    time.scale,
                                    time.paused,
                                    !record_.order.untidied,
                                    time.state != GameRecord::Run::New,
                                    static_cast<Phase>(time.lastPhase),
                                    static_cast<Phase>(time.previousPhase)});
        state_.runner->GetInput().Load(game_.edges);
        for (Task* const task : effects) {
            task->FollowOwner();
        }
    }

    void Build() {
        const Hold hold(world_.gate);
        world_.entities.Replace(game_.generations, game_.dead, record_.order.firstGeneration);
        MeetTypes();
        ArrangeEntities();
        GiveLinks(scene_, blueprint_, game_.ids, [this](std::size_t number, void* at) {
            const Part& part = blueprint_.links[number].part;
            Fill(*part.type, part.value, at, &state_, game_.ids);
        });
        std::vector<Pool*> pools;
        bool exact = true;
        for (std::size_t i = 0; i < game_.pools.size(); ++i) {
            exact = FillPool(record_.order.pools[i], game_.pools[i], pools) && exact;
        }
        for (const std::uint32_t number : blueprint_.order) {
            exact = GiveTheRest(number) && exact;
        }
        MarkSorted();
        exact ? LayoutRecord::Read(world_, pools, game_.tidying) : void();
        for (Part& resource : blueprint_.resources) {
            Blueprint::PointAt(game_.ids, resource.value);
            resource.type != nullptr ? GiveResource(scene_, *resource.type, resource.value) : void();
            KeepResource(scene_, resource);
        }
        const UnknownGame& unknown = game_.unknown;
        if (unknown.record.waiting.size() + unknown.record.timers.size() + unknown.record.subscriptions.size() +
                unknown.record.machines.size() + unknown.events.size() + unknown.services.size() !=
            0) {
            scene_.EmplaceResource<KeptGame>(std::make_shared<const UnknownGame>(unknown));
        }
    }

    void MeetTypes() {
        for (const std::string& name : record_.order.scripts) {
            const Part part = index_.Resolve(name);
            part.provider != nullptr ? part.provider->Reserve(scene_, name)
            : part.isScript          ? void(PoolOf(scene_, *part.type))
                                     : void();
        }
        RegisterScripts(scene_, blueprint_);
        for (const std::string& name : record_.order.links) {
            const TypeDescription* const type = index_.ResolveLink(name).type;
            type != nullptr ? void(LinkSet::Assure(state_, *type->internal.link)) : void();
        }
    }

    /// Names, parents, switches and stable ids.
    void ArrangeEntities() {
        const auto name = [this](std::uint32_t number) {
            blueprint_.records[number].name.empty()
                ? void()
                : state_.SetName(game_.ids[number], blueprint_.records[number].name);
        };
        for (const std::uint32_t index : game_.namesakes) {
            if (const std::uint32_t number = game_.RecordAt(index); number != Absent) {
                name(number);
            }
        }
        game_.stableIds.empty() ? void() : IdTable::Of(scene_).Reserve(game_.stableIds.size());
        for (const std::uint32_t number : blueprint_.order) {
            const Blueprint::Record& record = blueprint_.records[number];
            const EntityId id = game_.ids[number];
            state_.names.Get(id.GetIndex()).empty() ? name(number) : void();
            record.parent != Absent ? state_.SetParent(id, game_.ids[record.parent]) : void();
            record.enabled ? void() : state_.SetEnabled(id, false);
            if (!game_.stableIds.empty() && !game_.stableIds[number].empty()) {
                IdTable::Of(scene_).Offer(id, std::move(game_.stableIds[number]));
            }
        }
    }

    /// Null if this build has no such type.
    [[nodiscard]] Pool* PoolOfPart(const Part& part) const {
        if (part.type != nullptr) {
            return ScriptBinding::Is(part) ? world_.pools.Find<NativeScriptComponent>()
                                           : &world_.pools.Assure(*part.type->internal.component);
        }
        for (const ScriptType* type = state_.scripts.FirstType(); type != nullptr; type = type->next) {
            if (const TypeInfo& info = *type->pool.Type().info; info.module == nullptr && info.name == part.name) {
                return &type->pool;
            }
        }
        return nullptr;
    }

    /// Gives out the components of one type, each at its old position. Returns false if the file does not agree with
    /// itself.
    bool FillPool(const GameRecord::Pool& entry, const CheckedGame::Pool& places, std::vector<Pool*>& pools) {
        const Part like = index_.ResolveSaved(entry.type);
        Pool* const pool = PoolOfPart(like);
        if (pool == nullptr || pool->FirstUsedAt() != Stamp{} || Contains(pools, pool)) {
            return false;
        }
        pools.push_back(pool);
        entry.sorted && !pool->IsHosted() ? void(sorted_.emplace_back(*entry.sorted, pool)) : void();
        entry.unused&& places.positions.Empty() ? void() : pool->Furnish(places.positions);
        for (const std::uint32_t index : places.entities) {
            const std::uint32_t number = game_.RecordAt(index);
            if (const Part* const part = number != Absent && pool->Find(index) == Absent
                                             ? FindPart(blueprint_.records[number].parts, like)
                                             : nullptr) {
                GivePart(scene_.GetEntity(game_.ids[number]), *part, blueprint_.records[number], game_.ids);
                ++given_[number];
            }
        }
        return pool->Count() == places.entities.Size();
    }

    /// Those that no pool listed, and those that this build does not know. Returns false if there were any of the
    /// former.
    bool GiveTheRest(std::uint32_t number) {
        Blueprint::Record& record = blueprint_.records[number];
        const Entity entity = scene_.GetEntity(game_.ids[number]);
        const bool complete = given_[number] == record.parts.size();
        for (std::size_t i = 0; !complete && i < record.parts.size(); ++i) {
            const Pool* const pool = record.parts[i].IsKnown() ? PoolOfPart(record.parts[i]) : nullptr;
            pool == nullptr || pool->Find(entity.GetId().GetIndex()) == Absent
                ? GivePart(entity, record.parts[i], record, game_.ids)
                : void();
        }
        KeepUnknownParts(entity, record, game_.ids);
        record.parts = std::vector<Part>();
        return complete;
    }

    void MarkSorted() {
        SortList(sorted_, [](const auto& a, const auto& b) { return a.first < b.first; });
        for (const auto& [rank, pool] : sorted_) {
            pool->MarkSorted(false);
        }
    }

    void CallAfterLoad() const {
        const Hold hold(world_.gate);
        const InHook inHook(state_.hookDepth);
        for (const TypeDescription* const type : index_.types.named) {
            const TypeOperations& operations = type->internal;
            if (operations.afterLoad != nullptr && operations.component != nullptr) {
                for (RuntimeQuery query(world_, world_.pools.Assure(*operations.component)); query.Next();) {
                    operations.afterLoad(query.Address());
                }
            } else if (void* const resource = operations.afterLoad != nullptr && operations.resource != nullptr
                                                  ? ResourceIn(scene_, *type, true)
                                                  : nullptr) {
                operations.afterLoad(resource);
            }
        }
    }

    Scene& scene_;
    SceneState& state_;
    World& world_;
    const PartIndex& index_;
    CheckedGame& game_;
    const GameRecord& record_;
    Blueprint& blueprint_;
    std::vector<std::uint32_t> given_ =
        std::vector<std::uint32_t>(blueprint_.records.size()); ///< How many of each record's parts.
    std::vector<std::pair<std::uint32_t, Pool*>> sorted_;
    std::vector<Listener*> scratch_;
};

} // namespace troupe::detail

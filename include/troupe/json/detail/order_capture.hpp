#pragma once

#include "../../ecs/detail/layout_record.hpp"
#include "../../flow/detail/machine_runner.hpp"
#include "../../scene/detail/frame_runner.hpp"
#include "../../snapshot/detail/link_images.hpp"
#include "game_record.hpp"

namespace troupe::detail {

/// The name that a saved game has for a pool's type, or nothing if it is not saved.
[[nodiscard]] inline std::string_view SavedNameOf(const PartIndex& index, const TypeInfo& info) {
    if (index.IsIgnored(info)) {
        return {};
    }
    const TypeDescription* const type = index.types.Find(info);
    return ScriptBinding::IsComponent(info) ? std::string_view(index.binding.type.name)
           : type != nullptr && (type->internal.component != nullptr || type->internal.link != nullptr) ? type->name
           : index.ProviderOf(info) != nullptr                                                          ? info.name
                                               : std::string_view();
}

/// The turns of the game's own systems that one of troupe's shares its phase and its order with, from the first.
[[nodiscard]] inline std::vector<std::uint64_t> RivalsOf(const SystemList& systems, const SystemList::System& own) {
    std::vector<std::uint64_t> turns;
    for (const SystemList::System* const other : systems.All()) {
        !other->isOwn && !other->removed && other->phase == own.phase && other->order == own.order
            ? turns.push_back(other->turn)
            : void();
    }
    return turns;
}

/// Writes down what decides a scene's later ids and orders.
class OrderCapture {
public:
    OrderCapture(SceneState& state, const PartIndex& index, GameRecord::Order& order)
        : state_(state), world_(state.GetWorld()), index_(index), order_(order) {}

    void Run() {
        for (const std::uint32_t index : world_.entities.ListDead()) {
            AppendWord(order_.dead, SpellId(MakeId(index, world_.entities.Slots()[index].generation)));
        }
        order_.firstGeneration = world_.entities.FirstGeneration();
        order_.untidied = !state_.runner->autoCompact;
        const auto list = [this](std::vector<std::string>& names, const TypeInfo& info) {
            const std::string_view name = SavedNameOf(index_, info);
            name.empty() ? void() : void(names.emplace_back(name));
        };
        for (const ScriptType* type = state_.scripts.FirstType(); type != nullptr; type = type->next) {
            list(order_.scripts, *type->pool.Type().info);
        }
        LinkImages::ForEachTable(
            state_, [&](const LinkTable& table) { table.isMet ? list(order_.links, *table.type.data->info) : void(); });
        ListNamesakes();
        ListSystems();
        ListPools();
    }

private:
    /// `FindEntityByName` gives the one that has had its name longest.
    void ListNamesakes() {
        const NameTable& names = state_.names;
        for (std::uint32_t first = 0; first < world_.entities.SlotCount(); ++first) {
            if (names.NextBearer(first) != Absent && names.Find(names.Get(first)) == first) {
                for (std::uint32_t index = first; index != Absent; index = names.NextBearer(index)) {
                    AppendWord(order_.namesakes, ToChars(index));
                }
            }
        }
    }

    void ListSystems() {
        std::vector<std::pair<std::pair<Phase, std::uint64_t>, GameRecord::System>> found; // by phase and turn
        const auto add = [&](SystemId id, GameRecord::System entry) {
            if (const SystemList::System* const system = state_.runner->systems.Find(id);
                system != nullptr && system->turn != SystemList::Unmet) {
                for (const std::uint64_t turn : RivalsOf(state_.runner->systems, *system)) {
                    entry.after += turn < system->turn ? 1U : 0U;
                }
                found.emplace_back(std::pair(system->phase, system->turn), std::move(entry));
            }
        };
        ForEachLane(world_, [&](const Lane& lane) { add(lane.system, {ClockOf(lane.clock), ""}); });
        for (const ScriptType* type = state_.scripts.FirstType(); type != nullptr; type = type->next) {
            const TypeDescription* const described = index_.types.Find(SavedNameOf(index_, *type->pool.Type().info));
            const MachineRunner* const runner =
                described != nullptr && described->internal.construct && type->hooks->machine != nullptr
                    ? type->hooks->machine->runner(state_.scene, false)
                    : nullptr;
            runner != nullptr
                ? add(runner->SystemOf(GraphOf(*described).GetDefinition().phase), {std::nullopt, described->name})
                : void();
        }
        SortList(found, [](const auto& a, const auto& b) { return a.first < b.first; });
        for (auto& [place, entry] : found) {
            order_.systems.push_back(std::move(entry));
        }
    }

    void ListPools() {
        std::vector<Pool*> pools;
        for (Pool* const pool : world_.pools) {
            (pool->FirstUsedAt() != Stamp{} || pool->IsSorted()) && !SavedNameOf(index_, *pool->Type().info).empty()
                ? pools.push_back(pool)
                : void();
        }
        SortList(pools, [](const Pool* a, const Pool* b) {
            return std::pair(a->FirstUsedAt(), a->SortedAt()) < std::pair(b->FirstUsedAt(), b->SortedAt());
        });
        for (const Pool* const pool : pools) {
            GameRecord::Pool& entry = order_.pools.emplace_back();
            entry.type = SavedNameOf(index_, *pool->Type().info);
            entry.unused = pool->FirstUsedAt() == Stamp{};
            for (std::uint32_t position = 0; position < pool->Extent(); ++position) {
                pool->IsLiving(position) ? AppendWord(entry.entities, ToChars(pool->OwnerOf(position).Index()))
                                         : void();
            }
            for (const std::uint32_t hole : pool->ListHoles()) {
                AppendWord(entry.holes, ToChars(hole));
            }
            for (std::size_t i = 0; pool->IsSorted() && i < pools.size(); ++i) {
                entry.sorted = entry.sorted.value_or(0) +
                               (pools[i]->IsSorted() && pools[i]->SortedAt() < pool->SortedAt() ? 1U : 0U);
            }
        }
        for (const std::uint64_t number : LayoutRecord::Write(world_, pools)) {
            AppendWord(order_.tidying, ToChars(number));
        }
    }

    SceneState& state_;
    World& world_;
    const PartIndex& index_;
    GameRecord::Order& order_;
};

} // namespace troupe::detail

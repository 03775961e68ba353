#pragma once

#include "link_set.hpp"

#include "../../core/detail/finally.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/report.hpp"
#include "../../scene/detail/hierarchy.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

[[noreturn]] TROUPE_DETAIL_COLD inline void ReportUnlinkable(const World& world, const TypeInfo* type, EntityId source,
                                                             EntityId target) {
    world.checks.RequireAlive("Link", type, source);
    world.checks.RequireChangeable("Link", type, source);
    if (!MayBeLinked(world.entities, source)) {
        world.checks.Report("Link", type, source, "is being destroyed, so it cannot be given a link.");
    }
    world.checks.Report("Link", type, target,
                        "is dead or being destroyed, so it cannot be a target. Test IsAlive first if it may be.");
}

TROUPE_DETAIL_HOT void RequireLinkable(const World& world, const LinkType& type, EntityId source, EntityId target) {
    if (TROUPE_DETAIL_RARELY(!MayBeLinked(world.entities, source) || !MayBeLinked(world.entities, target) ||
                             world.gate.frozen != nullptr)) {
        ReportUnlinkable(world, type.data->info, source, target);
    }
}

TROUPE_DETAIL_ONCE LinkSet::LinkSet(SceneState& state) noexcept
    : state_(state), world_(state.GetWorld()), tables_(state.heap), users_(state.heap), ends_(state.heap),
      byType_(state.heap) {
    TakeOver();
}

TROUPE_DETAIL_ONCE LinkSet::~LinkSet() {
    for (LinkTable* const table : tables_) {
        if (table != nullptr) {
            state_.heap.Delete(table);
        }
    }
}

TROUPE_DETAIL_ONCE LinkTable& LinkSet::Prepare(SceneState& state, const LinkType& type, EntityId source,
                                               EntityId target) {
    RequireLinkable(state.GetWorld(), type, source, target);
    return Assure(state, type);
}

TROUPE_DETAIL_ONCE LinkTable& LinkSet::Assure(SceneState& state, const LinkType& type) {
    if (TROUPE_DETAIL_RARELY(state.links == nullptr)) {
        state.links = state.heap.New<LinkSet>(state);
    }
    void* const known = Of(state)->byType_.FindExactly(*type.data->info);
    LinkTable& table = known != nullptr ? *static_cast<LinkTable*>(known) : Of(state)->Register(type);
    if (TROUPE_DETAIL_RARELY(!table.isMet)) {
        Of(state)->Meet(table);
    }
    return table;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void LinkSet::Meet(LinkTable& table) noexcept {
    std::uint32_t number = 0;
    while (number != table.number && (tables_[number] == nullptr || tables_[number]->isMet)) {
        ++number;
    }
    Renumber(table, number);
    table.isMet = true;
}

TROUPE_DETAIL_ONCE void LinkSet::Renumber(LinkTable& table, std::uint32_t number) noexcept {
    if (LinkTable* const other = tables_[table.number] = tables_[number]) {
        other->number = table.number;
    }
    tables_[number] = &table;
    table.number = number;
}

TROUPE_DETAIL_ONCE void LinkSet::Reintroduce(const LinkTable& table) {
    table.Each([&](std::uint32_t link) { MakeRoom(table, table.Source(link), table.Target(link)); });
}

TROUPE_DETAIL_ONCE void LinkSet::Recount() noexcept {
    fatalLinks = 0;
    for (const LinkTable* const table : tables_) {
        fatalLinks += table != nullptr && table->type.diesWithTarget ? table->Count() : 0;
    }
}

TROUPE_DETAIL_ONCE void* LinkSet::Attach(LinkTable& table, std::uint32_t source, std::uint32_t target) {
    std::uint32_t link = table.Find(source, target);
    if (link == Absent) {
        MakeRoom(table, source, target);
        link = table.Claim(source, target);
        Join(table, link, source, target);
    }
    return table.Data().Address(link);
}

TROUPE_DETAIL_ONCE void* LinkSet::Insert(LinkTable& table, EntityId source, EntityId target, Builder build,
                                         void* arguments, bool isNew) {
    const Hold hold(world_.gate);
    const std::uint32_t link = table.Claim(source.GetIndex(), target.GetIndex());
    bool built = false;
    bool joined = false;
    const Finally undo([&] {
        if (!joined) {
            built ? table.Retire(link) : table.Free(link);
        }
    });
    build(arguments, table.Data().Address(link));
    built = true;
    if (world_.entities.IsAlive(source) && world_.entities.IsAlive(target)) {
        MakeRoom(table, source.GetIndex(), target.GetIndex());
        if (const std::uint32_t old = isNew ? Absent : table.Find(source.GetIndex(), target.GetIndex());
            old != Absent) {
            Remove(table, old);
        }
        Join(table, link, source.GetIndex(), target.GetIndex());
        joined = true;
    }
    return table.Data().Address(link);
}

TROUPE_DETAIL_ONCE bool LinkSet::EndThoseOf(const void* module) {
    bool any = false;
    for (std::size_t number = 0; number < tables_.Size(); ++number) {
        if (LinkTable* const table = tables_[number]; table != nullptr && OtherUser(*table, module) == nullptr) {
            any = any || table->Count() != 0;
            table->Each([this, table](std::uint32_t link) { Remove(*table, link); });
        }
    }
    return any;
}

TROUPE_DETAIL_ONCE void LinkSet::ForgetTypesOf(const void* module) noexcept {
    for (LinkTable*& table : tables_) {
        if (const LinkType* const heir = table != nullptr ? OtherUser(*table, module) : nullptr) {
            table->type = *heir;
        } else if (table != nullptr) {
            state_.heap.Delete(Exchange(table, nullptr));
        }
    }
    users_.EraseIf([module](const User& user) { return user.type->data->info->module == module; });
    byType_.EraseIf([module](const TypeInfo& type) { return type.module == module; });
    TakeOver();
}

TROUPE_DETAIL_ONCE void LinkSet::Validate() const {
    std::size_t fatal = 0;
    for (const LinkTable* const table : tables_) {
        if (table != nullptr) {
            table->Validate();
            fatal += table->type.diesWithTarget ? table->Count() : 0;
            table->Each([this, table](std::uint32_t link) {
                for (const std::uint32_t index : {table->Source(link), table->Target(link)}) {
                    Ensure(world_.entities.IsAlive(index) && world_.entities.Is(index, EntityTable::Watched) &&
                               TableFrom(index, table->number) == table,
                           "a link's ends are alive, and know of it");
                }
            });
        }
    }
    Ensure(fatal == fatalLinks, "the links that can kill are counted");
}

TROUPE_DETAIL_ONCE void LinkSet::TakeOver() noexcept {
    listDoomed = [](LinkPort& self, std::uint32_t root, Buffer<std::uint32_t>& out) noexcept {
        static_cast<LinkSet&>(self).ListDoomed(root, out);
    };
    forget = [](LinkPort& self, std::uint32_t index) noexcept { static_cast<LinkSet&>(self).Forget(index); };
    releaseMemory = [](LinkPort& self, std::uint32_t slotCount) noexcept {
        static_cast<LinkSet&>(self).ReleaseMemory(slotCount);
    };
    destroy = [](LinkPort& self) noexcept {
        auto& links = static_cast<LinkSet&>(self);
        links.state_.heap.Delete(&links);
    };
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE LinkTable& LinkSet::Register(const LinkType& type) {
    byType_.MakeRoom();
    users_.MakeRoom(1);
    LinkTable* table = Find(*type.data->info);
    if (table == nullptr) {
        std::uint32_t number = 0;
        while (number < tables_.Size() && tables_[number] != nullptr) {
            ++number;
        }
        tables_.Extend(std::size_t{number} + 1, nullptr);
        table = tables_[number] = state_.heap.New<LinkTable>(type, number, world_.gate, state_.heap);
    }
    users_.Push({table, &type});
    byType_.Insert(*type.data->info, table);
    return *table;
}

TROUPE_DETAIL_ONCE const LinkType* LinkSet::OtherUser(const LinkTable& table, const void* module) const noexcept {
    for (const User& user : users_) {
        if (user.table == &table && user.type->data->info->module != module) {
            return user.type;
        }
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE void LinkSet::MakeRoom(const LinkTable& table, std::uint32_t source, std::uint32_t target) {
    for (const std::uint32_t index : {source, target}) {
        ends_.Write(index).tables |= 1U << table.number % 32;
        world_.entities.Set(index, EntityTable::Watched);
    }
    if (table.type.diesWithTarget) {
        world_.remover.ExpectDescendants(state_.hierarchy.Children() + fatalLinks + 1);
    }
}

TROUPE_DETAIL_ONCE void LinkSet::Join(LinkTable& table, std::uint32_t link, std::uint32_t source,
                                      std::uint32_t target) noexcept {
    if (table.type.oneTarget && table.First(LinkTable::From, source) != Absent) {
        Remove(table, table.First(LinkTable::From, source));
    }
    table.Join(link, source, target);
    fatalLinks += table.type.diesWithTarget ? 1U : 0U;
}

TROUPE_DETAIL_ONCE LinkTable* LinkSet::TableFrom(std::uint32_t index, std::uint32_t number) const noexcept {
    for (const std::uint32_t bits = ends_[index].tables; bits != 0 && number < tables_.Size(); ++number) {
        if ((bits >> number % 32 & 1U) != 0 && tables_[number] != nullptr) {
            return tables_[number];
        }
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE LinkSet::Place LinkSet::NextFatal(std::uint32_t target, Place after) const noexcept {
    while (const LinkTable* const table = TableFrom(target, after.table)) {
        std::uint32_t link = !table->type.diesWithTarget ? Absent
                             : after.link != Absent      ? table->Next(LinkTable::To, after.link)
                                                         : table->First(LinkTable::To, target);
        for (; link != Absent; link = table->Next(LinkTable::To, link)) {
            if (!world_.entities.Is(table->Source(link), EntityTable::Dying)) {
                return {table->number, link};
            }
        }
        after = {table->number + 1, Absent};
    }
    return {};
}

// Depth first, through an entity's children and then through the sources that die with it. The way back is kept in the
// hierarchy and in `Ends`, so this needs neither memory nor recursion. Marking each as dying is what ends a cycle.
TROUPE_DETAIL_ONCE void LinkSet::ListDoomed(std::uint32_t root, Buffer<std::uint32_t>& out) noexcept {
    const Hierarchy& hierarchy = state_.hierarchy;
    std::uint32_t at = root;
    std::uint32_t child = hierarchy.FirstChild(root);
    for (Place place;;) {
        world_.entities.Set(at, EntityTable::Dying);
        while (child != Absent && world_.entities.Is(child, EntityTable::Dying)) {
            child = hierarchy.NextSibling(child);
        }
        if (child != Absent) { // down to a child
            at = Exchange(child, hierarchy.FirstChild(child));
            continue;
        }
        place = NextFatal(at, place);
        if (place.link != Absent) { // down to a source
            at = tables_[place.table]->Source(place.link);
            ends_.Rewrite(at).doomedBy = Exchange(place, Place{});
            child = hierarchy.FirstChild(at);
            continue;
        }
        if (at == root) {
            return;
        }
        out.Push(at);
        if (ends_[at].doomedBy.link != Absent) { // back to the target
            place = Exchange(ends_.Rewrite(at).doomedBy, Place{});
            at = tables_[place.table]->Target(place.link);
        } else { // back to the parent
            child = hierarchy.NextSibling(at);
            at = hierarchy.Parent(at);
        }
    }
}

TROUPE_DETAIL_ONCE void LinkSet::Forget(std::uint32_t index) noexcept {
    for (LinkTable* table = TableFrom(index, 0); table != nullptr; table = TableFrom(index, table->number + 1)) {
        for (const LinkTable::Side side : {LinkTable::From, LinkTable::To}) {
            while (table->First(side, index) != Absent) {
                Remove(*table, table->First(side, index));
            }
        }
    }
    if (ends_[index].tables != 0) {
        ends_.Rewrite(index).tables = 0;
    }
}

TROUPE_DETAIL_ONCE void LinkSet::ReleaseMemory(std::uint32_t slotCount) noexcept {
    ends_.ReleaseFrom(slotCount);
    for (LinkTable* const table : tables_) {
        if (table != nullptr) {
            table->ReleaseMemory(slotCount, world_.snapshots != nullptr);
        }
    }
}

} // namespace troupe::detail

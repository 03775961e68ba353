#pragma once

#include "descent.hpp"

#include "../../core/detail/lesser_greater.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE Descent::Descent(const Heap& heap) noexcept
    : terms_(heap), sources_(heap), nodes_(heap), handed_(heap), indices_(heap), waves_(heap), rows_(heap), own_(heap),
      path_(heap) {}

TROUPE_DETAIL_ONCE void Descent::CatchUp(World& world, Hierarchy& hierarchy, const Shape& shape) {
    const bool wasValid = Exchange(valid_, false);
    if (!wasValid) {
        world_ = &world;
        hierarchy_ = &hierarchy;
        shape_ = shape;
        sources_.Truncate();
        sources_.Push({&hierarchy.Log(), 0});
        Bind();
    }
    const bool sameLead = Exchange(lead_, ChooseLead()) == lead_;
    const std::size_t entities = world.entities.SlotCount();
    const std::size_t positions = lead_ != nullptr ? lead_->Extent() : entities;
    nodes_.Extend(entities, Node{});
    handed_.Extend(entities * shape.width, nullptr);
    indices_.Extend(positions, Absent);
    rows_.Extend(positions * shape.spec->shape.fetchCount, nullptr);
    waves_.Extend(positions);
    if (!wasValid || !MayReplay() || !sameLead || !Replay()) {
        Rebuild(positions);
    }
    waves_.Sort();
    for (Source& source : sources_) {
        source.version = source.log->Version();
    }
    valid_ = true;
}

TROUPE_DETAIL_ONCE bool Descent::IsCurrent() const noexcept {
    bool current = true;
    for (const Source& source : sources_) {
        current = current && source.version == source.log->Version();
    }
    return current;
}

TROUPE_DETAIL_ONCE const Cell* Descent::LookUp(std::uint32_t index) noexcept {
    Cell* const row = own_.begin();
    if (Match(index, row) == Absent) {
        return nullptr;
    }
    for (std::size_t column = 0; column < shape_.width; ++column) {
        const Pool& pool = *terms_[shape_.inherited[column]].pool;
        std::uint32_t above = hierarchy_->Parent(index);
        while (above != Absent && pool.Find(above) == Absent) {
            above = hierarchy_->Parent(above);
        }
        row[shape_.inherited[column]] = above != Absent ? static_cast<Cell>(pool.Address(pool.Find(above))) : nullptr;
    }
    return row;
}

TROUPE_DETAIL_ONCE void Descent::Bind() {
    const QuerySpec& spec = *shape_.spec;
    terms_.Truncate();
    for (std::uint32_t term = 0; term < spec.shape.termCount; ++term) {
        Pool& pool = world_->pools.Assure(*spec.terms[term].type);
        terms_.Push({&pool, spec.terms[term].role});
        sources_.EraseIf([&pool](const Source& source) { return source.log == &pool.Log(); });
        sources_.Push({&pool.Log(), 0});
    }
    if (spec.shape.leader == Leader::Entities) {
        sources_.Push({&world_->entities.Log(), 0});
    }
    own_.Resize(spec.shape.termCount);
}

TROUPE_DETAIL_ONCE const Pool* Descent::ChooseLead() const noexcept {
    const Pool* lead = nullptr;
    for (const BoundTerm& term : terms_) {
        if (term.role == Role::Required && (lead == nullptr || term.pool->SortedAt() > lead->SortedAt())) {
            lead = term.pool;
        }
    }
    return lead;
}

TROUPE_DETAIL_ONCE bool Descent::MayReplay() const noexcept {
    bool reached = true;
    for (const Source& source : sources_) {
        if (!source.log->Reaches(source.version)) {
            const std::uint64_t behind = source.log->Version() - source.version;
            source.log->TryWiden(static_cast<std::size_t>(Lesser<std::uint64_t>(behind, waves_.Size() / 4)));
            reached = false;
        }
    }
    return reached;
}

TROUPE_DETAIL_ONCE bool Descent::Replay() {
    std::size_t steps = 0;
    for (const Source& source : sources_) {
        for (std::uint64_t version = source.version; version != source.log->Version(); ++version) {
            const std::uint32_t changed = (*source.log)[version].index;
            if (++steps > waves_.Size() + 16) {
                return false;
            }
            if (IsKnown(changed) || Match(changed, own_.begin()) != Absent) {
                KnowAncestors(changed);
                const auto enter = [&](std::uint32_t index) {
                    steps += index != changed ? 1U : 0U;
                    return (index == changed || IsKnown(index)) && Update(index);
                };
                hierarchy_->Walk(changed, enter, [](std::uint32_t) {});
            }
        }
    }
    world_->work.rechecked += steps;
    return true;
}

TROUPE_DETAIL_ONCE void Descent::Rebuild(std::size_t positions) {
    if (++epoch_ == 0) {
        for (Node& node : nodes_) {
            node.epoch = 0;
        }
        ++epoch_;
    }
    waves_.Clear();
    waves_.Extend(positions);
    for (std::uint32_t position = 0; position < positions; ++position) {
        if (lead_ != nullptr ? lead_->IsLiving(position) : world_->entities.IsAlive(position)) {
            if (const std::uint32_t index = lead_ != nullptr ? lead_->OwnerOf(position).Index() : position;
                !IsKnown(index)) {
                KnowAncestors(index);
                (void)Update(index);
            }
        }
    }
    if (world_->gate.frozen == nullptr) {
        world_->work.scanned += positions;
    }
}

TROUPE_DETAIL_ONCE std::uint32_t Descent::Match(std::uint32_t index, Cell* row) const noexcept {
    const EntityTable& entities = world_->entities;
    bool matches = entities.IsAlive(index) && !entities.Is(index, shape_.spec->shape.skip);
    std::uint32_t leading = index;
    for (const BoundTerm& term : terms_) {
        const std::uint32_t position = term.pool->Find(index);
        matches = matches && term.role != (position != Absent ? Role::Excluded : Role::Required);
        leading = term.pool == lead_ ? position : leading;
        *row++ = position != Absent ? static_cast<Cell>(term.pool->Address(position)) : nullptr;
    }
    return matches ? leading : Absent;
}

TROUPE_DETAIL_ONCE bool Descent::Update(std::uint32_t index) noexcept {
    const std::uint32_t position = Match(index, own_.begin());
    const std::uint32_t parent = hierarchy_->Parent(index);
    Node node = parent != Absent ? nodes_[parent] : Node{0, 0, epoch_};
    if (position != Absent) {
        node = {node.wave + (position < node.position ? 1U : 0U), position, epoch_};
    }
    const Node old = Exchange(nodes_[index], node);
    bool changed = old.epoch != epoch_ || old.wave != node.wave || old.position != node.position;
    for (std::size_t column = 0; column < shape_.width; ++column) {
        Cell const above = parent != Absent ? handed_[parent * shape_.width + column] : nullptr;
        Cell const own = Exchange(own_[shape_.inherited[column]], above);
        Cell const handed = own != nullptr ? own : above;
        changed = Exchange(handed_[index * shape_.width + column], handed) != handed || changed;
    }
    if (old.epoch == epoch_ && old.position != position && old.position < waves_.Size() &&
        indices_[old.position] == index) { // unless another has been put there already
        waves_.Set(old.position, Absent);
    }
    if (position != Absent) {
        const std::size_t cells = shape_.spec->shape.fetchCount;
        for (std::size_t cell = 0; cell < cells; ++cell) {
            rows_[position * cells + cell] = own_[cell];
        }
        indices_[position] = index;
        waves_.Set(position, node.wave);
    }
    return changed;
}

TROUPE_DETAIL_ONCE void Descent::KnowAncestors(std::uint32_t index) {
    path_.Truncate();
    while ((index = hierarchy_->Parent(index)) != Absent && !IsKnown(index)) {
        path_.Push(index);
    }
    while (!path_.Empty()) {
        (void)Update(path_.Pop());
    }
}

} // namespace troupe::detail

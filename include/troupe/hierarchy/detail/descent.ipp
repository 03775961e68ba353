#pragma once

#include "descent.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE Descent::Descent(World& world, const Hierarchy& hierarchy, const QueryShape& shape,
                                    const BoundTerm* terms, const std::uint32_t* inherited, std::size_t width)
    : world_(world), hierarchy_(hierarchy), shape_(shape), terms_(terms), inherited_(inherited), width_(width),
      // In a frozen registry other threads may be here too, so nothing that is shared is touched.
      memory_(world.gate.frozen == nullptr ? &world.spares : nullptr,
              world.gate.frozen == nullptr ? world.heap : globalHeap),
      newcomers_(world.entities), changes_(CountChanges()) {
    if (memory_->marksUsed > 1U << 31) { // a loop takes at most one for each entity
        memory_->marks.Truncate();
        memory_->marksUsed = 0;
    }
    memory_->path.Truncate();
    NewMark();
    reader_.first = reader_.latest;
    world.gate.frozen == nullptr ? newcomers_.Open() : void();
}

TROUPE_DETAIL_ONCE Descent::~Descent() {
    newcomers_.Reset();
}

TROUPE_DETAIL_ONCE std::uint32_t Descent::Next(Cell* cells) {
    Heed();
    for (Buffer<std::uint32_t>& path = memory_->path; !path.Empty();) {
        const std::uint32_t index = path[path.Size() - 1];
        const std::size_t row = std::size_t{index} + 1;
        const std::size_t parent = reader_.ParentRow(index);
        const bool due = LookUp(index, cells) && reader_.marks[row] < reader_.first;
        bool needsParent = reader_.marks[row] < reader_.first;
        for (std::size_t column = 0; column < width_; ++column) {
            needsParent = needsParent || cells[inherited_[column]] == nullptr;
        }
        if (needsParent && reader_.marks[parent] != reader_.latest) {
            path.Push(static_cast<std::uint32_t>(parent - 1));
            continue;
        }
        (void)path.Pop();
        reader_.marks[row] = reader_.latest;
        for (std::size_t column = 0; column < width_; ++column) {
            Cell& cell = cells[inherited_[column]];
            Cell const above = needsParent ? reader_.handed[parent * width_ + column] : nullptr;
            reader_.handed[row * width_ + column] = cell != nullptr ? cell : above;
            cell = above;
        }
        if (due) {
            return index;
        }
    }
    return Absent;
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void Descent::HeedChanges() {
    if (const std::uint64_t changes = CountChanges(); changes != changes_) {
        NewMark();
        changes_ = changes;
    }
    reader_.parents = hierarchy_.Parents().begin();
    reader_.parentCount = hierarchy_.Parents().Size();
    seen_ = world_.clock.now;
}

TROUPE_DETAIL_ONCE void Descent::NewMark() {
    const std::size_t rows = std::size_t{world_.entities.SlotCount()} + 1;
    memory_->marks.Extend(rows, Mark{});
    memory_->handed.Resize(rows * width_);
    reader_.marks = memory_->marks.begin();
    reader_.handed = memory_->handed.begin();
    reader_.marks[0] = reader_.latest = Mark{++memory_->marksUsed};
    for (std::size_t column = 0; column < width_; ++column) {
        reader_.handed[column] = nullptr;
    }
}

TROUPE_DETAIL_ONCE std::uint64_t Descent::CountChanges() const noexcept {
    std::uint64_t changes = hierarchy_.Moves();
    for (std::size_t column = 0; column < width_; ++column) {
        changes += terms_[inherited_[column]].pool->Log().Version();
    }
    return changes;
}

TROUPE_DETAIL_ONCE bool Descent::LookUp(std::uint32_t index, Cell* cells) const noexcept {
    const EntityTable& entities = world_.entities;
    bool matches = entities.IsAlive(index) && !entities.Is(index, shape_.skip) && !newcomers_.Contains(index);
    for (std::uint32_t term = 0; term < shape_.termCount; ++term) {
        const Pool& pool = *terms_[term].pool;
        const std::uint32_t position = pool.Find(index);
        matches = matches && terms_[term].role != (position != Absent ? Role::Excluded : Role::Required);
        cells[term] = position != Absent ? static_cast<Cell>(pool.Address(position)) : nullptr;
    }
    return matches;
}

} // namespace troupe::detail

#pragma once

#include "waves.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_ONCE Waves::Waves(const Heap& heap) noexcept
    : waves_(heap), later_(heap), chunks_(heap), starts_(heap), listed_(heap) {}

TROUPE_DETAIL_ONCE void Waves::Extend(std::size_t positions) {
    while (later_.Size() * 64 < positions) {
        sorted_ = false;
        chunks_.Truncate(later_.Size());
        chunks_.Push({0, later_.Size() * 64});
        later_.Push(0);
    }
    waves_.Extend(positions, Absent);
}

TROUPE_DETAIL_ONCE void Waves::Clear() noexcept {
    waves_.Truncate();
    later_.Truncate();
    chunks_.Truncate();
}

TROUPE_DETAIL_ONCE void Waves::Sort() {
    if (sorted_) {
        return;
    }
    const auto forEachLater = [this](const auto& visit) {
        for (std::uint32_t word = 0; word < later_.Size(); ++word) {
            for (std::uint64_t bits = later_[word]; bits != 0; bits &= bits - 1) {
                const std::uint32_t position = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
                visit(position, std::size_t{waves_[position]});
            }
        }
    };
    // There is room for every position to be in a later wave, so that reparenting does not allocate.
    const std::size_t most = later_.Size() * 64;
    listed_.Resize(most);
    chunks_.Resize(later_.Size() + most);
    starts_.Truncate();
    forEachLater([this](std::uint32_t /*position*/, std::size_t wave) {
        if (TROUPE_DETAIL_RARELY(wave >= starts_.Size())) {
            starts_.Extend(wave + 1, 0);
        }
        ++starts_[wave];
    });
    std::uint32_t count = 0;
    for (std::uint32_t& start : starts_) {
        count += Exchange(start, count);
    }
    listed_.Truncate(count);
    forEachLater([this](std::uint32_t position, std::size_t wave) { listed_[starts_[wave]++] = position; });

    // Neighbours in that list share a chunk if they can.
    Chunk* end = chunks_.begin() + later_.Size();
    std::uint64_t bits = 0;
    std::uint32_t previous = Absent;
    for (const std::uint32_t position : listed_) {
        const bool joins = position > previous && position / 64 == previous / 64;
        end += joins ? 0 : 1;
        bits = (joins ? bits : 0) | std::uint64_t{1} << position % 64;
        end[-1] = {bits, position - position % 64};
        previous = position;
    }
    chunks_.Truncate(static_cast<std::size_t>(end - chunks_.begin()));
    sorted_ = true;
}

} // namespace troupe::detail

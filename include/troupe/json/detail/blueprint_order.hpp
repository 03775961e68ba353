#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/script_binding.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

// The order in which a blueprint's things are made. The order of a file's keys has no say in it.
namespace troupe::detail {

/// Lists the records depth first. One that is in a cycle of parents, or under one that is removed, is left out.
inline void OrderRecords(Blueprint& blueprint) {
    const std::vector<Blueprint::Record>& records = blueprint.records;
    const std::size_t count = records.size();
    std::vector<std::uint32_t> byRank(count);
    for (std::size_t i = 0; i < count; ++i) {
        byRank[records[i].rank] = static_cast<std::uint32_t>(i);
    }
    // Each list is built backwards, and the stack turns it round again.
    std::vector<std::uint32_t> last(count + 1, Absent);
    std::vector<std::uint32_t> previous(count);
    for (const std::uint32_t number : byRank) {
        if (!records[number].removed) {
            const std::size_t parent = records[number].parent != Absent ? records[number].parent : count;
            previous[number] = std::exchange(last[parent], number);
        }
    }
    std::vector<std::uint32_t> stack;
    for (std::size_t parent = count;;) {
        for (std::uint32_t child = last[parent]; child != Absent; child = previous[child]) {
            stack.push_back(child);
        }
        if (stack.empty()) {
            return;
        }
        parent = blueprint.order.emplace_back(stack.back());
        stack.pop_back();
    }
}

inline std::size_t OrderOf(const TypeDescription* type) noexcept {
    return type != nullptr ? type->internalOrder : ~std::size_t{0};
}

/// A `NativeScriptComponent` that is not described, then the catalog's types in its order, then the rest by name.
inline void OrderParts(std::vector<Part>& parts) {
    SortList(parts, [](const Part& a, const Part& b) {
        if (a.type == b.type) {
            return a.name < b.name;
        }
        return OrderOf(a.type) != OrderOf(b.type) ? OrderOf(a.type) < OrderOf(b.type) : ScriptBinding::Is(a);
    });
}

inline void NoteScript(Blueprint& blueprint, const TypeDescription& script) {
    const auto place = std::ranges::lower_bound(blueprint.scripts, OrderOf(&script), {}, &OrderOf);
    if (place == blueprint.scripts.end() || *place != &script) {
        blueprint.scripts.insert(place, &script);
    }
}

} // namespace troupe::detail

#pragma once

#include "../problems.hpp"

#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/stable_id.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe::edit_tools {

TROUPE_DETAIL_ONCE void Problems::Report(std::string_view text, Entity entity) {
    const std::string id = entity ? GetStableId(entity) : "";
    for (Problem& problem : problems_) {
        if (problem.entity == id && problem.text == text) {
            ++problem.count;
            return;
        }
    }
    if (problems_.size() < MaxProblems) {
        problems_.push_back({std::string(text), id, entity ? entity.GetName() : ""});
    }
}

TROUPE_DETAIL_ONCE std::vector<Problem> Problems::ListFor(Entity entity) const {
    std::vector<Problem> found;
    const auto* const ids = entity ? entity.GetScene().TryGetResource<detail::IdTable>() : nullptr;
    const std::string_view id = ids != nullptr ? ids->Peek(entity) : std::string_view();
    for (const Problem& problem : problems_) {
        if (!id.empty() && problem.entity == id) {
            found.push_back(problem);
        }
    }
    return found;
}

} // namespace troupe::edit_tools

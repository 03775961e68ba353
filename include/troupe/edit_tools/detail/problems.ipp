#pragma once

#include "../problems.hpp"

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
    for (const Problem& problem : problems_) {
        if (entity && FindByStableId(entity.GetScene(), problem.entity) == entity) {
            found.push_back(problem);
        }
    }
    return found;
}

} // namespace troupe::edit_tools

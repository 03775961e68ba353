#pragma once

#include "../../scene.hpp"

#include <cstddef>
#include <string>

namespace troupe::imgui_detail {

/// Gives an entity a number after its name, as in `Coin (2)`, if another has that name.
inline void MakeNameUnique(Entity entity) {
    const std::string name = entity.GetName(); // NOLINT(performance-unnecessary-copy-initialization): it is renamed
    const std::size_t open = name.rfind(" (");
    const bool isNumbered = open != std::string::npos && name.ends_with(')') && open + 3 < name.size() &&
                            name.find_first_not_of("0123456789", open + 2) == name.size() - 1;
    const std::string stem = isNumbered ? name.substr(0, open) : name;
    const auto numbered = [&stem](std::size_t number) { return stem + " (" + std::to_string(number) + ")"; };
    const auto isTaken = [entity](const std::string& text) {
        return entity.GetScene().FindEntityByName(text).IsAlive();
    };
    entity.SetName("");
    if (name.empty() || !isTaken(name)) {
        return entity.SetName(name);
    }
    std::size_t taken = 1; // by doubling and then halving, so that the thousandth copy is as quick as the tenth
    std::size_t free = 2;
    for (; isTaken(numbered(free)); free *= 2) {
        taken = free;
    }
    while (free - taken > 1) {
        const std::size_t middle = (taken + free) / 2;
        (isTaken(numbered(middle)) ? taken : free) = middle;
    }
    entity.SetName(numbered(free));
}

} // namespace troupe::imgui_detail

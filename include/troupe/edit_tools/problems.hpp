#pragma once

/// @file
/// `Problems`, the errors that an editor shows. Include `<troupe/edit_tools.hpp>`.

#include "../core/config.hpp"
#include "../scene.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::edit_tools {

/// An error that the game has met, such as one in a script.
struct Problem {
    std::string text;       ///< What went wrong.
    std::string entity;     ///< The stable id of the entity that had it, which lasts through Play. It may be empty.
    std::string entityName; ///< That entity's name at the time.
    std::size_t count = 1;  ///< How often it has been reported.
};

/// The errors that an editor shows. It keeps the first 200 different ones.
class Problems {
public:
    /// Adds one, or counts it again. The entity may be null or dead.
    void Report(std::string_view text, Entity entity = {});

    /// Returns them in the order in which they were first reported.
    [[nodiscard]] std::span<const Problem> GetAll() const noexcept { return problems_; }

    /// Returns those of one entity.
    [[nodiscard]] std::vector<Problem> ListFor(Entity entity) const;

    /// Forgets them all.
    void Clear() noexcept { problems_.clear(); }

private:
    static constexpr std::size_t MaxProblems = 200;

    std::vector<Problem> problems_;
};

} // namespace troupe::edit_tools

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/problems.ipp"
#endif

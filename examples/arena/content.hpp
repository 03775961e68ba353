#pragma once

#include "rules.hpp"

#include <optional>
#include <string>

namespace arena {

/// Fills in the level and the enemies: from the files in `folder`, by default arena's own; or in a build without JSON,
/// from code.
troupe::Result<> LoadContent(Content& content, const std::optional<std::string>& folder);

} // namespace arena

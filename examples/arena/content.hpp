#pragma once

#include "rules.hpp"

#include <optional>
#include <string>

namespace arena {

/// Fills in the level and the enemies: from the files in `folder`, by default arena's own; or in a build without JSON,
/// from code. With JSON, it also sets how games are saved and loaded.
troupe::Result<> LoadContent(Content& content, const std::optional<std::string>& folder);

} // namespace arena

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/entity_id.hpp"

#include <cstdint>
#include <string_view>

// A topic is an address that stands for a name. Its listeners hear the events of that topic, whatever entity those are
// addressed to, and cost nothing for other topics. Two names may share one, so a listener still compares the name.
namespace troupe::detail {

/// True of a type of event whose first member is its topic.
template <class E>
inline constexpr bool HasTopic = false;

/// It is even, which no living entity's is.
inline constexpr std::uint32_t TopicGeneration = 0xFFFFFFFEU;

constexpr EntityId TopicOf(std::string_view name) noexcept {
    return MakeId(HashName(name), TopicGeneration);
}

TROUPE_DETAIL_INLINE constexpr bool IsTopic(EntityId id) noexcept {
    return id.GetGeneration() == TopicGeneration;
}

} // namespace troupe::detail

#pragma once

#include "../../reflect/detail/link_record.hpp"
#include "../../reflect/detail/text_index.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Finds links in a list by their kind and their ends. The list may grow.
class LinkIndex {
public:
    enum class By : std::uint8_t { Source, BothEnds };

    LinkIndex(const std::vector<LinkRecord>& links, By by) noexcept : keys_{links, by} {}

    /// `Absent` if there is none.
    [[nodiscard]] std::uint32_t Find(std::string_view kind, EntityId source, EntityId target) const {
        return index_.Find(keys_.Of(kind, source, target), keys_);
    }

    /// Returns the link that is found afterwards: this one, unless one like it was added before.
    std::uint32_t Add(std::uint32_t number) { return index_.Add(keys_(number), number, keys_); }

private:
    struct Keys {
        [[nodiscard]] std::string Of(std::string_view kind, EntityId source, EntityId target) const {
            const std::uint32_t ends[] = {source.GetIndex(), by == By::BothEnds ? target.GetIndex() : 0};
            std::string key(reinterpret_cast<const char*>(ends), sizeof ends);
            key.append(kind.data(), kind.size());
            return key;
        }

        std::string operator()(std::uint32_t number) const {
            return Of(links[number].part.name, links[number].source, links[number].target);
        }

        const std::vector<LinkRecord>& links;
        By by;
    };

    Keys keys_;
    TextIndex index_;
};

} // namespace troupe::detail

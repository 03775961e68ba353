#pragma once

#include "text_index.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// For looking up many keys in one object, in linear time however large it is. Members may be added meanwhile, and are
/// not found. `Members` is a `DataValue::Object`, whose own comparison uses this.
template <class Members>
class MemberFinder {
public:
    explicit MemberFinder(const Members& members) : members_(members), count_(members.size()) {
        for (std::uint32_t i = 0; count_ > Few && i < count_; ++i) {
            byKey_.Add(members[i].key, i, Keys{members});
        }
    }

    /// The member's place, or `Absent`.
    [[nodiscard]] std::uint32_t Find(std::string_view key) const {
        for (std::uint32_t i = 0; count_ <= Few && i < count_; ++i) {
            if (members_[i].key == key) {
                return i;
            }
        }
        return byKey_.Find(key, Keys{members_});
    }

private:
    static constexpr std::size_t Few = 32;

    struct Keys {
        std::string_view operator()(std::uint32_t i) const noexcept { return members[i].key; }

        const Members& members;
    };

    const Members& members_;
    std::size_t count_;
    TextIndex byKey_;
};

} // namespace troupe::detail

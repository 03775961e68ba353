#pragma once

#include "../../ecs/detail/index.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/text_map.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Tells an id that a change to a prefab has left behind from one that is simply wrong.
class LostMembers {
public:
    explicit LostMembers(const Blueprint& blueprint) {
        for (const Blueprint::Instance& instance : blueprint.instances) {
            const std::uint32_t root = instance.first + instance.prefab->Root();
            byRootId_.Add(blueprint.records[root].id, root);
            for (const DataMember& orphan : instance.orphans) {
                if (const DataValue* const id = orphan.value.Find("id");
                    id != nullptr && id->Is(DataValue::Kind::String)) {
                    byOwnId_.Add(id->AsString(), root);
                }
            }
        }
    }

    /// For an id that no entity has: the record of the root of the instance that it was in, or `Absent`.
    [[nodiscard]] std::uint32_t FindRoot(std::string_view id) const {
        if (const std::uint32_t* const own = byOwnId_.Find(id)) {
            return *own;
        }
        std::uint32_t root = Absent;
        std::size_t slash = id.find('/');
        for (int tried = 0; tried < MaxSlashes && slash != id.npos; ++tried, slash = id.find('/', slash + 1)) {
            const std::uint32_t* const found = byRootId_.Find(id.substr(0, slash));
            root = found != nullptr ? *found : root;
        }
        return root;
    }

private:
    static constexpr int MaxSlashes = 64; ///< A root's id may have some too. The bound keeps the search linear.

    TextMap<std::uint32_t> byRootId_;
    TextMap<std::uint32_t> byOwnId_;
};

} // namespace troupe::detail

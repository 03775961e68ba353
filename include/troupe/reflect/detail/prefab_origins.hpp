#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/index.hpp"
#include "../../scene.hpp"
#include "blueprint.hpp"
#include "instance_table.hpp"
#include "settings.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// For each entity of a scene, the record of a prefab that saving the scene would compare it with.
class PrefabOrigins : Pinned {
public:
    explicit PrefabOrigins(Scene& scene) : links_(InstanceTable::AllOf(scene)) {
        for (const PrefabLink& link : links_) {
            Claim(link, scene);
        }
    }

    /// Makes the settings of one of a living entity's scripts what saving and loading the scene would.
    void Conform(EntityId id, std::string_view script, Settings& settings, const DataValue& defaults) const {
        const Origin origin = id.GetIndex() < origins_.Size() ? origins_[id.GetIndex()] : Origin();
        if (origin.link != nullptr) {
            ConformToPrefab(settings, defaults, script, origin.link->prefab->records[origin.record],
                            origin.link->members);
        } else {
            ConformToFile(settings, defaults, nullptr);
        }
    }

private:
    struct Origin {
        const PrefabLink* link = nullptr;
        std::uint32_t record = 0;
    };

    /// Instances are apart, or one is wholly within another. Then the outer one speaks for it.
    void Claim(const PrefabLink& link, const Scene& scene) {
        if (link.root.GetIndex() < origins_.Size() && origins_[link.root.GetIndex()].link != nullptr) {
            return;
        }
        for (std::uint32_t record = 0; record < link.members.size(); ++record) {
            if (const EntityId member = link.members[record]; scene.GetRegistry().IsAlive(member)) {
                origins_.Extend(std::size_t{member.GetIndex()} + 1, {});
                origins_[member.GetIndex()] = {&link, record};
            }
        }
    }

    std::vector<PrefabLink> links_;
    Buffer<Origin> origins_{globalHeap}; ///< By entity index.
};

} // namespace troupe::detail

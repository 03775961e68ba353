#pragma once

#include "../../core/result.hpp"
#include "../../events/named_event.hpp"
#include "../../flow/detail/machine_code.hpp"
#include "../../reflect/detail/described_resources.hpp"
#include "../../reflect/detail/link_record.hpp"
#include "../../reflect/detail/origin_components.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/settings_keeper.hpp"
#include "../../scene/detail/script_class.hpp"
#include "object_store.hpp"

#include <memory>
#include <string_view>

namespace troupe::detail {

/// A resource with the timers, subscriptions, events and services of a saved game that this build does not know.
struct KeptGame {
    std::shared_ptr<const void> data;
};

/// What a snapshot does with the objects of one type.
struct Treatment {
    enum class Kind : std::uint8_t { LeaveOut, Bytes, Copy, Refuse };

    Kind kind;
    CopyFunction copy = nullptr;
};

/// Null unless it is one of these, which troupe adds and no game describes.
template <class... Ts>
[[nodiscard]] CopyFunction CopierAmong(const TypeInfo& info) noexcept {
    CopyFunction copy = nullptr;
    ((copy = IsSameType(info, typeInfoOf<Ts>)
                 ? CopyFunction([](void* to, const void* from) { ::new (to) Ts(*static_cast<const Ts*>(from)); })
                 : copy),
     ...);
    return copy;
}

[[nodiscard]] inline CopyFunction OwnCopierOf(const TypeInfo& info) noexcept {
    return CopierAmong<KeptParts, KeptLinks, KeptResources, KeptGame, NamedEvent>(info);
}

[[nodiscard]] inline bool IsLeftOut(const PartIndex& index, const TypeInfo& info) noexcept {
    return index.IsIgnored(info) && OwnCopierOf(info) == nullptr;
}

/// An object with no destructor owns nothing, and goes back to its old address. So its bytes will do, and they bring
/// back even what its copy constructor would leave out.
[[nodiscard]] inline Treatment TreatmentOf(const PartIndex& index, const TypeInfo& info, bool plain, bool hasDestructor,
                                           const ScriptClass* script = nullptr) noexcept {
    using Kind = Treatment::Kind;
    static_assert(std::is_trivially_destructible_v<NativeScriptComponent>);
    if (IsLeftOut(index, info)) {
        return {Kind::LeaveOut};
    }
    const CopyFunction own = script == nullptr            ? OwnCopierOf(info)
                             : script->machine != nullptr ? script->machine->copy
                                                          : script->copy;
    const TypeDescription* const type = index.types.Find(info);
    if (own == nullptr &&
        (type == nullptr || type->role == TypeDescription::Role::Value || ScriptBinding::IsComponent(info))) {
        return {plain || ScriptBinding::IsComponent(info) ? Kind::Bytes : Kind::Refuse};
    }
    const CopyFunction copy = own != nullptr ? own : type->internal.copy;
    return {copy == nullptr ? Kind::Refuse : hasDestructor ? Kind::Copy : Kind::Bytes, copy};
}

/// Why a type is refused. `adder` is the catalog's function that describes one like it.
[[nodiscard]] inline DataError Refusal(const PartIndex& index, const TypeInfo& info, std::string owner,
                                       std::string_view adder) {
    const TypeDescription* const type = index.types.Find(info);
    const std::string name = DisplayName(info);
    return {"", 0, std::move(owner),
            type != nullptr && type->role != TypeDescription::Role::Value
                ? Join({name, " cannot be copied, so it cannot be rewound. Make it copyable, or Ignore it. In place of "
                              "a Subscription, a script can use its own Subscribe."})
                : Join({name, " is not in the catalog. Describe it with ", adder,
                        ", which needs no field, or Ignore it."})};
}

/// A provider of scripts may have state of its own, even if it has not met the scene yet.
inline void InviteProviders(Scene& scene, const PartIndex& index) {
    for (ScriptProvider* const provider : index.providers) {
        SettingsKeeper* const keeper = SettingsKeeper::Of(provider);
        keeper != nullptr ? keeper->Join(scene) : void();
    }
}

/// For a message: the first entity in a pool, or null if it is empty.
[[nodiscard]] inline EntityId FirstOwnerIn(const World& world, const Pool& pool) noexcept {
    for (std::uint32_t position = 0; position < pool.Extent(); ++position) {
        if (pool.IsLiving(position)) {
            return world.entities.IdAt(pool.OwnerOf(position).Index());
        }
    }
    return {};
}

/// For a message: an entity, or the scene if it is null.
[[nodiscard]] inline std::string NameOwner(const Scene& scene, EntityId id) {
    return id ? WorldOf(scene.GetRegistry()).checks.Describe(id) : "the scene";
}

} // namespace troupe::detail

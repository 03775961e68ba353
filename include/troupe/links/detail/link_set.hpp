#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_map.hpp"
#include "../../core/entity_id.hpp"
#include "../../scene/detail/entity_data.hpp"
#include "../../scene/detail/link_port.hpp"
#include "../../scene/detail/scene_state.hpp"
#include "link_table.hpp"
#include "link_type.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

TROUPE_DETAIL_HOT bool MayBeLinked(const EntityTable& entities, EntityId id) noexcept {
    return entities.IsAlive(id) && !entities.Is(id.GetIndex(), EntityTable::Dying);
}

/// A scene's links: a table for each kind. It is made with the first link.
/// Invariant: both ends of a link are alive and watched, and their `Ends` name its table.
class LinkSet : public LinkPort, Pinned {
public:
    using Builder = void (*)(void* arguments, void* address);

    explicit LinkSet(SceneState& state) noexcept;
    ~LinkSet();

    /// Null if the scene has never had a link.
    [[nodiscard]] TROUPE_DETAIL_INLINE static LinkSet* Of(const SceneState& state) noexcept {
        return static_cast<LinkSet*>(state.links);
    }

    // Reading

    /// Null if there has never been a link of this kind.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE LinkTable* Find() const noexcept {
        return static_cast<LinkTable*>(byType_.Find<T>());
    }
    [[nodiscard]] LinkTable* Find(const TypeInfo& type) const noexcept {
        return static_cast<LinkTable*>(byType_.Find(type));
    }

    /// By number. The place of a kind that went with its plug-in is null.
    [[nodiscard]] const Buffer<LinkTable*>& Tables() const noexcept { return tables_; }

    /// False if a living entity has never had a link, from it or to it.
    [[nodiscard]] bool MayHaveLinks(std::uint32_t index) const noexcept { return ends_[index].tables != 0; }

    // Changing

    /// The table for a link that is about to be made. It reports misuse if these entities cannot be linked.
    static LinkTable& Prepare(SceneState& state, const LinkType& type, EntityId source, EntityId target);

    /// After `Prepare`, returns the address of the data of the link between these, which it makes if need be. The
    /// caller puts a plain value there, and runs no user code.
    void* Attach(LinkTable& table, std::uint32_t source, std::uint32_t target);

    /// After `Prepare`, makes a link in place of any between these. `build` may throw, or change the scene. With
    /// `isNew`, the caller knows that there is none, which spares a search.
    void* Insert(LinkTable& table, EntityId source, EntityId target, Builder build, void* arguments,
                 bool isNew = false);

    /// The scene must not be frozen.
    TROUPE_DETAIL_HOT void Remove(LinkTable& table, std::uint32_t link) {
        table.Leave(link);
        fatalLinks -= table.type.diesWithTarget ? 1U : 0U;
        table.Retire(link);
    }

    // Snapshots and saved games

    /// The table of a kind, which the scene has met from now on.
    static LinkTable& Assure(SceneState& state, const LinkType& type);

    /// Gives a table that has not been met the place after those that have.
    void Meet(LinkTable& table) noexcept;

    /// Puts a table at a place, and the one that was there at its own.
    void Renumber(LinkTable& table, std::uint32_t number) noexcept;

    template <class Tape>
    void Transfer(Tape& tape) {
        ends_.Transfer(tape);
    }

    void ForgetEnds() noexcept { ends_.Blank(); }

    /// Tells both ends of each link in a table of it again.
    void Reintroduce(const LinkTable& table);

    /// For when links have come or gone behind its back.
    void Recount() noexcept;

    // Plug-ins

    /// Removes the links of the kinds that no other module uses. False if there were none.
    bool EndThoseOf(const void* module);

    /// After that, forgets those kinds, and has the scene call this module's code.
    void ForgetTypesOf(const void* module) noexcept;

    void Validate() const;

private:
    /// A table and one of its links, or by default the place before the first of all.
    struct Place {
        std::uint32_t table = 0;
        std::uint32_t link = Absent;
    };

    struct Ends {
        std::uint32_t tables = 0; ///< A bit for each table in which the entity may have a link, modulo 32.
        Place doomedBy;           ///< The way back, while `ListDoomed` is at the entity or beyond it.
    };

    /// A kind as one module that uses it has it.
    struct User {
        LinkTable* table;
        const LinkType* type;
    };

    void TakeOver() noexcept;
    LinkTable& Register(const LinkType& type);
    [[nodiscard]] const LinkType* OtherUser(const LinkTable& table, const void* module) const noexcept;

    /// After this, `Join` cannot fail.
    void MakeRoom(const LinkTable& table, std::uint32_t source, std::uint32_t target);
    void Join(LinkTable& table, std::uint32_t link, std::uint32_t source, std::uint32_t target) noexcept;

    /// The first table from this number on in which the entity may have a link, or null.
    [[nodiscard]] LinkTable* TableFrom(std::uint32_t index, std::uint32_t number) const noexcept;

    /// The next link to `target` whose source dies with it, and is not dying yet. Its `link` is `Absent` at the end.
    [[nodiscard]] Place NextFatal(std::uint32_t target, Place after) const noexcept;

    void ListDoomed(std::uint32_t root, Buffer<std::uint32_t>& out) noexcept;
    void Forget(std::uint32_t index) noexcept;
    void ReleaseMemory(std::uint32_t slotCount) noexcept;

    SceneState& state_;
    World& world_;
    Buffer<LinkTable*> tables_;
    Buffer<User> users_;
    EntityData<Ends> ends_;
    TypeMap<32> byType_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "link_set.ipp"
#endif

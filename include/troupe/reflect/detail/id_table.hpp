#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "attachment.hpp"
#include "instance_table.hpp"
#include "text_index.hpp"

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A scene's stable ids, and the order of its roots. A resource, made on first use, and not a component: it costs a
/// scene nothing until it is saved, and splits no runs. A dead entity's entry goes when its slot is next listed.
class IdTable : Pinned {
public:
    static constexpr bool LeftOutOfSnapshots = true; // they call `Transfer`

    static constexpr std::size_t RandomSize = 12; ///< The length of an id that is made up.

    /// Orders the roots. To come just before another, a root takes its rank with one more tie at the end.
    struct Rank {
        friend bool operator==(const Rank&, const Rank&) = default;

        friend bool operator<(const Rank& a, const Rank& b) noexcept {
            for (std::size_t i = 0; a.number == b.number && a.TieAt(i) != Last; ++i) {
                if (a.TieAt(i) != b.TieAt(i)) {
                    return a.TieAt(i) < b.TieAt(i);
                }
            }
            return a.number < b.number;
        }

        [[nodiscard]] std::uint64_t TieAt(std::size_t i) const noexcept {
            return ties != nullptr && i < ties->size() ? (*ties)[i] : Last;
        }

        static constexpr std::uint64_t Last = ~std::uint64_t{0};

        std::uint64_t number = 0;
        std::shared_ptr<const std::vector<std::uint64_t>> ties{};
    };

    explicit IdTable(Scene& scene) noexcept : scene_(scene), entries_(HeapOf(scene)), byText_(HeapOf(scene)) {}

    static IdTable& Of(Scene& scene) { return AssureResource<IdTable>(scene, scene); }

    /// Entities are ordered by when they were first listed.
    void List(EntityId id) { (void)EntryOf(id); }

    /// Rises with each call. It orders the links that are kept as data.
    [[nodiscard]] std::uint64_t NextRank() noexcept { return ++ranks_; }

    void Reserve(std::size_t more) { byText_.Reserve(texts_ + more); }

    [[nodiscard]] EntityId Find(std::string_view text) const {
        const std::uint32_t index = byText_.Find(text, Texts{entries_});
        return index != Absent && scene_.GetRegistry().IsAlive(entries_[index].id) ? entries_[index].id : EntityId();
    }

    /// Does nothing if the entity has an id, or a living one has this. The caller of a `Clear` takes it from one that
    /// will go.
    void Offer(EntityId id, std::string text, bool isRandom = false) {
        if (!EntryOf(id).text.empty()) {
            return;
        }
        const std::uint32_t holder = byText_.Add(text, id.GetIndex(), Texts{entries_});
        if (holder == id.GetIndex()) {
            entries_.Write(holder).text = std::move(text);
            entries_.Write(holder).isRandom = isRandom;
            image_.reset();
            ++texts_;
        } else if (!scene_.GetRegistry().IsAlive(entries_[holder].id) ||
                   StateOf(scene_).parts->survivors.IsLeftBehind(holder)) {
            DropText(entries_.Write(holder));
            Offer(id, std::move(text), isRandom);
        }
    }

    /// `Offer`, for an entity that has come back to life, and so may have another id from its last.
    void Reinstate(EntityId id, std::string text, bool isRandom) {
        DropText(EntryOf(id));
        Offer(id, std::move(text), isRandom);
    }

    /// Where a listed entity comes among the roots, while it is one.
    [[nodiscard]] const Rank& RankOf(EntityId id) const noexcept { return entries_[id.GetIndex()].rank; }

    void SetRank(EntityId id, Rank rank) {
        EntryOf(id).rank = std::move(rank);
        image_.reset();
        StateOf(scene_).hierarchy.NoteReorder();
    }

    /// Puts a root just before another, or last if that is null.
    void PlaceBefore(EntityId id, EntityId next) {
        ListRoots();
        Rank rank{NextRank()};
        if (next) {
            auto ties = RankOf(next).ties != nullptr ? *RankOf(next).ties : std::vector<std::uint64_t>();
            ties.push_back(rank.number);
            rank = {RankOf(next).number, std::make_shared<const std::vector<std::uint64_t>>(std::move(ties))};
        }
        SetRank(id, std::move(rank));
    }

    /// Gives it one if it has none.
    const std::string& TextOf(EntityId id) {
        const Entry& entry = EntryOf(id);
        while (entry.text.empty()) {
            Offer(id, Invent(), true);
        }
        return entry.text;
    }

    /// Gives the members of prefab instances the ids that their files need not spell out.
    void NameMembers(std::span<const EntityId> entities) {
        const InstanceTable* const instances = InstanceTable::TryOf(scene_);
        for (const EntityId id : entities) {
            const PrefabLink link = instances != nullptr && instances->IsRoot(id) ? instances->Get(id) : PrefabLink();
            for (std::size_t i = 0; i < link.members.size(); ++i) {
                if (link.members[i] != id && scene_.GetRegistry().IsAlive(link.members[i])) {
                    std::string text = MemberId(TextOf(id), link.prefab->records[i].id);
                    Offer(link.members[i], std::move(text), IsRandom(id));
                }
            }
        }
    }

    static std::string MemberId(const std::string& root, const std::string& inPrefab) { return root + "/" + inPrefab; }

    /// Lists each root that is not listed yet, in order of index, so that entities which are listed later come after
    /// it. It looks only at what has changed since the last time, if the scene's logs reach back that far.
    void ListRoots() {
        SceneState& state = StateOf(scene_);
        EntityTable& entities = state.GetWorld().entities;
        const std::uint64_t firstRank = ranks_ + 1;
        ranks_ += entities.SlotCount();
        const auto list = [&](std::uint32_t index) {
            if (index < entities.SlotCount() && entities.IsAlive(index) && state.hierarchy.Parent(index) == Absent &&
                entries_[index].id != entities.IdAt(index)) {
                EntryOf(entities.IdAt(index), firstRank + index);
            }
            ++state.GetWorld().work.steps;
        };
        const bool births = CatchUp(entities.Log(), birthsSeen_, list);
        if (const bool moves = CatchUp(state.hierarchy.Log(), movesSeen_, list); !births || !moves) {
            for (std::uint32_t index = 0; index < entities.SlotCount(); ++index) {
                list(index);
            }
        }
        NoteRootsListed();
    }

    /// Spares the next `ListRoots` the changes so far. Every root must be listed.
    void NoteRootsListed() noexcept {
        birthsSeen_ = StateOf(scene_).GetWorld().entities.Log().Version();
        movesSeen_ = StateOf(scene_).hierarchy.Log().Version();
    }

    /// For the caller of a `Clear` that is waiting, they are those of the new level, once there are any.
    [[nodiscard]] std::vector<EntityId> Roots() {
        const SceneState& state = StateOf(scene_);
        const EntityTable& entities = state.GetWorld().entities;
        std::vector<EntityId> oldRoots;
        std::vector<EntityId> roots;
        for (std::uint32_t index = 0; index < entities.SlotCount(); ++index) {
            if (entities.IsAlive(index) && state.hierarchy.Parent(index) == Absent) {
                std::vector<EntityId>& level = state.parts->survivors.IsLeftBehind(index) ? oldRoots : roots;
                List(level.emplace_back(entities.IdAt(index)));
            }
        }
        NoteRootsListed();
        if (roots.empty()) {
            roots = std::move(oldRoots);
        }
        SortList(roots,
                 [this](EntityId a, EntityId b) { return entries_[a.GetIndex()].rank < entries_[b.GetIndex()].rank; });
        return roots;
    }

    /// The id that a living entity has been given, or nothing.
    [[nodiscard]] std::string_view Peek(EntityId id) const noexcept {
        return entries_[id.GetIndex()].id == id ? std::string_view(entries_[id.GetIndex()].text) : std::string_view();
    }

    /// Whether that was made up by chance, in whole or in part.
    [[nodiscard]] bool IsRandom(EntityId id) const noexcept { return entries_[id.GetIndex()].isRandom; }

    /// Ids seldom change while a game is played, so snapshots share one copy until they do.
    template <class Tape>
    void Transfer(Tape& tape) {
        const std::shared_ptr<const Image> present = image_.lock();
        std::shared_ptr<const Image> image = present != nullptr || tape.IsRestoring() ? present : MakeImage();
        tape.Object(image);
        if (tape.IsRestoring() && image != present) {
            Adopt(*image);
        }
        image_ = image;
    }

private:
    struct Entry {
        EntityId id;
        Rank rank;
        std::string text;
        bool isRandom = false;
    };

    using Image = std::vector<Entry>;

    [[nodiscard]] std::shared_ptr<const Image> MakeImage() const {
        const auto image = std::make_shared<Image>();
        entries_.ForEachIndex(
            [&](std::uint32_t index) { entries_[index].id ? image->push_back(entries_[index]) : void(); });
        return image;
    }

    void Adopt(const Image& image) {
        entries_.Blank();
        byText_ = TextIndex(HeapOf(scene_));
        texts_ = 0;
        for (const Entry& entry : image) {
            entries_.Write(entry.id.GetIndex()) = entry;
            if (!entry.text.empty()) {
                byText_.Add(entry.text, entry.id.GetIndex(), Texts{entries_});
                ++texts_;
            }
        }
    }

    struct Texts {
        std::string_view operator()(std::uint32_t index) const noexcept { return entries[index].text; }

        const EntityData<Entry>& entries;
    };

    void DropText(Entry& entry) {
        if (!entry.text.empty()) {
            byText_.Erase(entry.text, Texts{entries_});
            entry.text.clear();
            --texts_;
        }
    }

    /// Visits the entities that a log has had since a version, or returns false if it has lost some.
    template <class Visit>
    bool CatchUp(ChangeLog& log, std::uint64_t version, const Visit& visit) const {
        const std::uint64_t behind = log.Version() - version;
        const bool reaches = log.Reaches(version);
        for (; reaches && version < log.Version(); ++version) {
            visit(log[version].index);
        }
        // After more changes than this, looking at every entity costs little more than making them did.
        if (behind < StateOf(scene_).GetWorld().entities.SlotCount() / 32) {
            log.TryWiden(static_cast<std::size_t>(behind));
        }
        return reaches;
    }

    /// Lists it if need be, by default as the last.
    Entry& EntryOf(EntityId id, std::uint64_t rank = 0) {
        Entry& entry = entries_.Write(id.GetIndex());
        if (entry.id != id) {
            image_.reset();
            DropText(entry);
            entry.id = id;
            entry.rank = {rank != 0 ? rank : ++ranks_};
        }
        return entry;
    }

    /// Sixty random bits, so that two people who add to one level do not choose the same.
    std::string Invent() {
        if (!random_) {
            std::random_device device; // the time and the address guard against one that is not random
            const auto when = static_cast<std::uint64_t>(std::time(nullptr));
            random_.emplace((std::uint64_t{device()} << 32U | device()) ^ when << 32U ^
                            reinterpret_cast<std::uintptr_t>(this));
        }
        std::uint64_t bits = (*random_)();
        std::string text(RandomSize, '0');
        for (char& digit : text) {
            digit = "0123456789abcdefghjkmnpqrstvwxyz"[bits >> 59U];
            bits <<= 5U;
        }
        return text;
    }

    Scene& scene_;
    EntityData<Entry> entries_;
    TextIndex byText_; ///< Loading adds an id for each entity, so the file benchmarks need this table's speed.
    std::size_t texts_ = 0;
    std::uint64_t ranks_ = 0;
    std::uint64_t birthsSeen_ = 0; ///< Versions of the logs, at which every root was listed.
    std::uint64_t movesSeen_ = 0;
    std::optional<std::mt19937_64> random_;
    std::weak_ptr<const Image> image_; ///< What snapshots hold of it, if that is still so.
};

/// These entities and their descendants, depth first.
inline std::vector<EntityId> WithDescendants(const Scene& scene, std::span<const EntityId> roots) {
    const SceneState& state = StateOf(scene);
    std::vector<EntityId> all;
    for (const EntityId root : roots) {
        state.hierarchy.Walk(
            root.GetIndex(),
            [&](std::uint32_t index) { return all.push_back(state.GetWorld().entities.IdAt(index)), true; },
            [](std::uint32_t) {});
    }
    return all;
}

/// All of a scene's entities, depth first. The members of instances are given their ids.
inline std::vector<EntityId> ListNamedEntities(Scene& scene) {
    IdTable& ids = IdTable::Of(scene);
    std::vector<EntityId> all = WithDescendants(scene, ids.Roots());
    ids.NameMembers(all);
    return all;
}

} // namespace troupe::detail

#pragma once

#include "world.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace troupe::detail {

/// The state of a registry's layout as a list of numbers, so that a saved game goes on being tidied as the original
/// does. The numbers name pools by their places in a list, since another process may number its pools otherwise.
///
/// One function lists the state, for writing and for reading. What is read may be anything: it is used only if it is
/// sound.
class LayoutRecord {
public:
    using Numbers = Buffer<std::uint64_t>;

    /// Nothing if the layout depends on a pool that is not listed.
    [[nodiscard]] static Numbers Write(World& world, std::span<Pool* const> pools) {
        Numbers numbers(globalHeap);
        if (!LayoutRecord(world, pools, numbers, false).Run()) {
            numbers.Truncate();
        }
        return numbers;
    }

    /// For a layout that has been cleared, once the pools are filled. It stays so if the numbers do not fit.
    static void Read(World& world, std::span<Pool* const> pools, Numbers& numbers) {
        LayoutRecord(world, pools, numbers, true).Run() ? void() : Clear(world);
    }

    /// Makes it as in a new registry.
    static void Clear(World& world) noexcept {
        Layout& layout = world.layout;
        layout.Reset();
        layout.frame_ = layout.begunAt_ = layout.patience_ = layout.resumeAtFrame_ = layout.resumeAtChanges_ = 0;
        layout.traffic_.churning_ = layout.arrangement_.roles_.tagsDropped_ = false;
    }

private:
    using Stage = Arrangement::Stage;
    using Part = TypeRoles::Part;

    /// Raise it when the numbers, or what tidying makes of them, change. Older ones are then passed over.
    static constexpr std::uint64_t Version = 1;

    static constexpr std::uint64_t Any = ~std::uint64_t{0};

    LayoutRecord(World& world, std::span<Pool* const> pools, Numbers& numbers, bool reading)
        : world_(world), layout_(world.layout), arrangement_(layout_.arrangement_), roles_(arrangement_.roles_),
          seating_(arrangement_.seating_), pools_(pools), numbers_(numbers), reading_(reading),
          slots_(world.entities.SlotCount()) {
        places_.Extend(world.pools.Size(), Absent);
        given_.Extend(world.pools.Size(), 0);
        for (std::uint32_t place = 0; place < pools.size(); ++place) {
            places_[pools[place]->Number()] = place;
        }
    }

    [[nodiscard]] bool Run() {
        Require(Pass(Version, Any) == Version);
        ListTraffic();
        ListRoles();
        ListSettled();
        ListLayout();
        if (sound_ && arrangement_.stage_ != Stage::Off) {
            ListCensus();
        }
        if (sound_ && arrangement_.stage_ >= Stage::Sweeping) {
            ListRows();
            ListSeats();
        }
        return sound_ && (!reading_ || next_ == numbers_.Size());
    }

    // The means. Once something is unsound, they read zeros.

    bool Require(bool holds) noexcept { return sound_ = sound_ && holds; }

    /// Writes a number and returns it, or returns the next that is read.
    std::uint64_t Pass(std::uint64_t number, std::uint64_t most) {
        if (!reading_) {
            return numbers_.Push(number), number;
        }
        return Require(next_ < numbers_.Size() && numbers_[next_] <= most) ? numbers_[next_++] : 0;
    }

    template <class T>
    void Number(T& number, std::uint64_t most = Any) {
        const auto passed = static_cast<T>(Pass(static_cast<std::uint64_t>(number), most));
        if (reading_) {
            number = passed;
        }
    }

    void Flag(bool& flag) { Number(flag, 1); }

    /// A mark that is ahead of a count, which starts anew in a loaded game.
    void Ahead(std::uint64_t& mark, std::uint64_t count) {
        const std::uint64_t left = Pass(mark > count ? mark - count : 0, Any / 2);
        mark = reading_ ? count + left : mark;
    }

    /// The same for one that is behind.
    void Behind(std::uint64_t& mark, std::uint64_t count) {
        const std::uint64_t since = Pass(count - mark, Any);
        mark = reading_ ? count - since : mark;
    }

    /// Only whether it is the pool's own counts.
    void Reordered(Stamp& seen, const Pool& pool) {
        const std::uint64_t outdated = Pass(seen != pool.ReorderedAt() ? 1 : 0, 1);
        seen = reading_ ? Stamp{static_cast<std::uint64_t>(pool.ReorderedAt()) + outdated} : seen;
    }

    void PoolNumber(std::uint32_t& number) {
        Require(reading_ ? !pools_.empty() : places_[number] != Absent);
        const std::uint64_t place = Pass(reading_ ? 0 : places_[number], pools_.size() - 1);
        number = reading_ && sound_ ? pools_[static_cast<std::size_t>(place)]->Number() : number;
    }

    void Index(std::uint32_t& index) {
        Require(slots_ != 0);
        Number(index, slots_ - 1);
    }

    /// Lists a buffer's size, and calls `each(item)`.
    template <class T, class Each>
    void List(Buffer<T>& items, const Each& each) {
        items.Extend(static_cast<std::size_t>(Pass(items.Size(), numbers_.Size() - next_)), T{});
        for (T& item : items) {
            each(item);
        }
    }

    // The state

    void ListTraffic() {
        Traffic& traffic = layout_.traffic_;
        Flag(traffic.started_);
        Flag(traffic.churning_);
        Behind(traffic.lives_, world_.entities.Births() + world_.entities.Deaths());
        traffic.meters_.Extend(world_.pools.Size(), {}); // a meter that is not there counts as a new one
        for (const Pool* const pool : pools_) {
            Traffic::Meter& meter = traffic.meters_[pool->Number()];
            Behind(meter.switches, pool->Switches());
            Reordered(meter.reorderedAt, *pool);
            Number(meter.heat, 32);
            Flag(meter.restless);
        }
    }

    void ListRoles() {
        Flag(roles_.tagsDropped_);
        roles_.all_ = false; // it matters only within `Compact`
        roles_.roles_.Extend(world_.pools.Size(), {Part::Ignored, Absent, Stamp{}});
        for (const Pool* const pool : world_.pools) {
            Require(places_[pool->Number()] != Absent || roles_.PartOf(pool->Number()) == Part::Ignored);
        }
        for (const Pool* const pool : pools_) {
            TypeRoles::TypeRole& role = roles_.roles_[pool->Number()];
            Number(role.part, static_cast<std::uint64_t>(Part::Anchor));
            role.part == Part::Anchor ? Reordered(role.reorderedAt, *pool) : void();
            Require(role.part != Part::Grouped || pool->Type().relocate != nullptr);
        }
        std::uint32_t rank = 0;
        List(roles_.anchors_, [&](std::uint32_t& number) {
            PoolNumber(number);
            roles_.roles_[number].rank = rank++;
        });
    }

    /// As the lengths of runs of living entities, which are in turn settled and not.
    void ListSettled() {
        EntityTable& entities = world_.entities;
        bool settled = true;
        for (std::uint32_t index = 0, done = 0; sound_ && done < entities.Living(); settled = !settled) {
            std::uint32_t run = 0;
            for (std::uint32_t at = index; !reading_ && at < slots_ &&
                                           (!entities.IsAlive(at) || entities.Is(at, EntityTable::Settled) == settled);
                 ++at) {
                run += entities.IsAlive(at) ? 1U : 0U;
            }
            Number(run, entities.Living() - done);
            for (done += run; run != 0; ++index) {
                if (entities.IsAlive(index)) {
                    entities.Set(index, EntityTable::Settled, settled);
                    --run;
                }
            }
        }
    }

    void ListLayout() {
        for (std::uint64_t* const frame : {&layout_.frame_, &layout_.begunAt_, &layout_.resumeAtFrame_}) {
            Number(*frame);
        }
        Number(layout_.patience_, Layout::MostPatience);
        Ahead(layout_.resumeAtChanges_, Traffic::Changes(world_.entities, world_.pools));
        Flag(layout_.inStep_);
        layout_.inStep_ ? Ahead(layout_.switchLimit_, roles_.Switches()) : void();
        Number(arrangement_.stage_, static_cast<std::uint64_t>(Stage::Steady));
        if (arrangement_.stage_ != Stage::Off) {
            arrangement_.exact_ = false;
            Number(arrangement_.anchor_, roles_.anchors_.Size());
            Number(arrangement_.next_, IndexMask);
        }
        if (arrangement_.stage_ == Stage::Steady) {
            Number(arrangement_.standingAtFirst_, IndexMask);
            Number(arrangement_.livingAtFirst_, IndexMask);
        }
        if (arrangement_.stage_ >= Stage::Sweeping) {
            Number(layout_.room_, IndexMask);
            List(layout_.changed_, [this](std::uint32_t& index) { Index(index); });
            Require(layout_.room_ != 0 && layout_.changed_.Size() <= layout_.room_);
        }
    }

    void ListCensus() {
        Census& census = arrangement_.census_;
        std::uint64_t counted = 0;
        const std::uint64_t kinds = Pass(census.entries_.Size(), slots_);
        for (std::size_t number = 0; sound_ && number < kinds; ++number) {
            const auto end = static_cast<std::uint32_t>(census.types_.Size());
            Census::Entry entry = reading_ ? Census::Entry{{0, 0}, 0, end, end} : census.entries_[number];
            Number(entry.kind.anchor, Absent);
            Number(entry.members, slots_ - counted);
            counted += entry.members;
            entry.endType =
                entry.firstType + static_cast<std::uint32_t>(Pass(entry.endType - entry.firstType, pools_.size()));
            census.types_.Extend(entry.endType, 0);
            entry.kind.signature = TypeRoles::Scramble(~std::uint64_t{entry.kind.anchor});
            for (std::uint32_t at = entry.firstType; at < entry.endType; ++at) {
                PoolNumber(census.types_[at]);
                Require(roles_.PartOf(census.types_[at]) == Part::Grouped);
                entry.kind.signature += TypeRoles::Scramble(census.types_[at]);
            }
            reading_ ? census.Add(entry) : void();
        }
    }

    void ListRows() {
        for (Pool* const pool : pools_) {
            const Part part = roles_.PartOf(pool->Number());
            const auto reserved = static_cast<std::uint32_t>(
                Pass(pool->Reserved(), part == Part::Grouped && !pool->IsSorted() ? pool->Extent() : 0));
            if (reading_) {
                pool->SetTracked(part != Part::Ignored);
                reserved != 0 ? pool->ReserveFront(reserved) : void();
            }
        }
        Followers& followers = arrangement_.followers_;
        List(followers.leads_, [&](Followers::Lead& lead) {
            PoolNumber(lead.pool);
            Number(lead.rows, IndexMask);
            ListColumns(followers.columns_, lead.firstColumn, lead.endColumn, lead.rows);
        });
    }

    /// Each has the next so many of the rows that its pool has set aside; or else its pool has been sorted since.
    void ListColumns(Buffer<Column>& columns, std::uint32_t& first, std::uint32_t& end, std::uint32_t rows) {
        first = reading_ ? static_cast<std::uint32_t>(columns.Size()) : first;
        end = first + static_cast<std::uint32_t>(Pass(end - first, pools_.size()));
        columns.Extend(end, {});
        for (std::uint32_t at = first; at < end; ++at) {
            PoolNumber(columns[at].pool);
            Number(columns[at].base, Absent);
            const std::uint32_t reserved = world_.pools[columns[at].pool].Reserved();
            const std::uint32_t base = Exchange(given_[columns[at].pool], columns[at].base + rows);
            Require(reserved == 0 || (columns[at].base == base && rows <= reserved - base));
        }
    }

    void ListSeats() {
        const std::size_t kinds = arrangement_.census_.entries_.Size();
        seating_.groups_.Extend(kinds, {});
        seating_.seatOf_.Extend(slots_, Absent);
        std::uint32_t seats = 0;
        for (std::size_t number = 0; sound_ && number < kinds; ++number) {
            Seating::Group& group = seating_.groups_[number];
            const auto rows = static_cast<std::uint32_t>(Pass(
                group.endSeat - group.firstSeat, Column::WithSlack(arrangement_.census_.entries_[number].members)));
            group.freshSeat = seats + static_cast<std::uint32_t>(Pass(group.freshSeat - group.firstSeat, rows));
            group.firstSeat = seats;
            group.endSeat = seats += rows;
            ListColumns(seating_.columns_, group.firstColumn, group.endColumn, rows);
            Require(rows == 0 || group.firstColumn != group.endColumn);
            for (std::uint32_t at = group.firstColumn; at < group.endColumn; ++at) {
                Require(IsSeatedIn(arrangement_.census_.entries_[number], seating_.columns_[at].pool));
            }
            seating_.occupants_.Extend(seats, Seating::Nobody);
            seating_.vacancies_.Extend(seats, 0);
            ListOccupants(group);
        }
        Buffer<std::uint32_t> standing(globalHeap);
        for (std::uint32_t index = 0; index < slots_; ++index) {
            seating_.seatOf_[index] == Seating::NoSeat ? standing.Push(index) : void();
        }
        List(standing, [this](std::uint32_t& index) {
            Index(index);
            Claim(index, Seating::NoSeat);
        });
        seating_.standing_ = standing.Size();
        for (std::uint32_t index = 0; sound_ && reading_ && index < slots_; ++index) {
            Require(!world_.entities.IsAlive(index) || arrangement_.NeedsSeat(index) || seating_.IsInPlace(index));
        }
    }

    /// Whether a kind has this type, and it follows no anchor.
    [[nodiscard]] bool IsSeatedIn(const Census::Entry& entry, std::uint32_t pool) const noexcept {
        bool has = false;
        for (std::uint32_t at = entry.firstType; at < entry.endType; ++at) {
            has = has || arrangement_.census_.TypeAt(at) == pool;
        }
        return has && !arrangement_.followers_.Cover(entry.kind, pool);
    }

    /// Between frames a group has no vacancy: each `Reseat` closes its gaps.
    void ListOccupants(Seating::Group& group) {
        for (std::uint32_t seat = group.firstSeat; sound_ && seat < group.freshSeat; ++seat) {
            std::uint32_t index = seating_.occupants_[seat] & Seating::Nobody;
            Require(reading_ || index != Seating::Nobody);
            Index(index);
            Claim(index, seat);
            seating_.occupants_[seat] = reading_ ? index : seating_.occupants_[seat];
        }
        Require(group.vacancyCount == 0);
    }

    void Claim(std::uint32_t index, std::uint32_t seat) {
        if (reading_ && sound_) {
            Require(Exchange(seating_.seatOf_[index], seat) == Absent);
        }
    }

    World& world_;
    Layout& layout_;
    Arrangement& arrangement_;
    TypeRoles& roles_;
    Seating& seating_;
    std::span<Pool* const> pools_;
    Buffer<std::uint32_t> places_{globalHeap}; ///< In `pools_`, by number.
    Buffer<std::uint32_t> given_{globalHeap};  ///< How many of each pool's rows the columns so far have.
    Numbers& numbers_;
    std::size_t next_ = 0;
    bool reading_;
    bool sound_ = true;
    std::uint32_t slots_;
};

} // namespace troupe::detail

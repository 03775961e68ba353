#pragma once

#include "../../scene/detail/scene_parts.hpp"
#include "left_out.hpp"
#include "object_store.hpp"
#include "tape.hpp"
#include "treatment.hpp"

namespace troupe::detail {

/// A snapshot of a scene's components and scripts.
class PoolImages {
public:
    /// A component whose copy constructor has thrown. Its position is filled, but holds no object.
    struct Loss {
        Pool* pool;
        std::uint32_t index;
    };

    [[nodiscard]] Result<> Plan(const SceneState& state, const PartIndex& index) {
        plan_.Truncate();
        for (Pool* const pool : state.GetWorld().pools) {
            if (IsUnused(*pool)) {
                continue;
            }
            const ComponentType& type = pool->Type();
            const ScriptType* const scripts = state.scripts.TypeOf(*pool);
            const Treatment treatment = TreatmentOf(index, *type.info, type.plain, type.destroy != nullptr,
                                                    scripts != nullptr ? scripts->hooks : nullptr);
            if (treatment.kind == Treatment::Kind::Refuse) {
                if (const EntityId owner = FirstOwnerIn(state.GetWorld(), *pool)) {
                    return Refusal(index, *type.info, NameOwner(state.scene, owner),
                                   scripts != nullptr ? "AddScript" : "AddComponent");
                }
            }
            plan_.Push({pool, treatment});
        }
        return {};
    }

    void Capture(const SceneState& state, Tape& tape, ObjectStore& objects) {
        images_.Truncate();
        images_.Extend(state.GetWorld().pools.Size(), {});
        for (Image image : plan_) {
            Pool& pool = *image.pool;
            image.extent = pool.Extent();
            image.count = pool.Count();
            image.tracked = pool.IsTracked();
            image.words = pool.TransferPositions(tape, state.GetWorld().entities.SlotCount());
            image.history = pool.GetHistory();
            image.end = tape.Position();
            image.firstObject = objects.Size();
            if (image.treatment.kind == Treatment::Kind::Bytes) {
                pool.TransferData(tape);
            } else if (image.treatment.kind == Treatment::Kind::Copy) {
                const ComponentType& type = pool.Type();
                ForEachObject(state, pool, tape, [&](void* object, std::uint32_t) {
                    objects.Add(object, type.size, type.alignment, image.treatment.copy, type.destroy);
                });
            }
            images_[pool.Number()] = image;
        }
    }

    /// Whether a living entity had its object of this pool where it is now.
    [[nodiscard]] bool HasObject(const Pool& pool, std::uint32_t index, const Tape& tape) const noexcept {
        const Image* const image = Find(pool);
        const std::uint32_t position = pool.Find(index);
        const Owner owner = image != nullptr && position < image->extent ? tape.At<Owner>(image->words)[position]
                                                                         : Owner::Tombstone(NoLink);
        return owner.IsLiving() && owner.Index() == index;
    }

    /// After the entities and the script types. `guard(copy)` runs a copy constructor, and returns false if that threw.
    /// Returns false if the layout that was captured no longer fits.
    template <class Guard>
    [[nodiscard]] bool Restore(SceneState& state, const LeftOut& leftOut, Tape& tape, const ObjectStore& objects,
                               const Guard& guard) {
        bool fits = true;
        for (Pool* const pool : state.GetWorld().pools) {
            const Image* const image = Find(*pool);
            if (image != nullptr && image->treatment.kind != Treatment::Kind::LeaveOut) {
                (void)pool->TransferPositions(tape, state.GetWorld().entities.SlotCount());
                pool->SetHistory(image->history);
                std::size_t next = image->firstObject;
                if (image->treatment.kind == Treatment::Kind::Bytes) {
                    pool->TransferData(tape);
                } else if (image->treatment.kind == Treatment::Kind::Copy) {
                    ForEachObject(state, *pool, tape, [&](void* object, std::uint32_t index) {
                        guard([&] { image->treatment.copy(object, objects[next++]); }) ? void()
                                                                                       : losses.Push({pool, index});
                    });
                }
            } else if (image != nullptr) {
                fits = RestoreLeftOut(state.GetWorld(), *image, tape) && fits;
            } else if (pool->Count() != 0 && leftOut.Has(*pool->Type().info)) {
                Rejoin(state.GetWorld(), *pool);
            } else if (!IsUnused(*pool)) {
                pool->Forget();
            }
        }
        state.GetWorld().deferred.Recount();
        return fits;
    }

    Buffer<Loss> losses{globalHeap};

private:
    struct Image {
        Pool* pool = nullptr;
        Treatment treatment{};
        std::uint32_t extent = 0;
        std::size_t count = 0;
        bool tracked = false;
        std::size_t words = 0; ///< Where on the tape.
        std::size_t end = 0;   ///< Of its positions, on the tape.
        Pool::History history{};
        std::size_t firstObject = 0;
    };

    [[nodiscard]] static bool IsUnused(const Pool& pool) noexcept {
        return pool.FirstUsedAt() == Stamp{} && !pool.IsSorted();
    }

    [[nodiscard]] const Image* Find(const Pool& pool) const noexcept {
        return pool.Number() < images_.Size() && images_[pool.Number()].pool != nullptr ? &images_[pool.Number()]
                                                                                        : nullptr;
    }

    /// Calls `copy(object, index)` for each, and then transfers what no copy of a script has.
    template <class Copy>
    static void ForEachObject(const SceneState& state, const Pool& pool, Tape& tape, const Copy& copy) {
        const ScriptType* const scripts = state.scripts.TypeOf(pool);
        for (std::uint32_t position = 0; position < pool.Extent(); ++position) {
            if (const Owner owner = *pool.Owners(position); owner.IsLiving()) {
                void* const object = pool.Address(position);
                copy(object, owner.Index());
                if (scripts != nullptr) {
                    tape.Bytes(static_cast<void*>(&scripts->hooks->link(object)), sizeof(ScriptLink));
                    scripts->hooks->machine != nullptr ? tape(scripts->hooks->machine->state(object)) : void();
                }
            }
        }
    }

    /// Its objects stay as they are. If the same entities have them as had, they also go back to their positions, so
    /// that the layout goes on as it would have. Returns false if the layout depended on what is no longer so.
    static bool RestoreLeftOut(World& world, const Image& image, Tape& tape) {
        Pool& pool = *image.pool;
        const auto* const words = tape.At<Owner>(image.words);
        bool same = pool.Count() == image.count;
        for (std::uint32_t position = 0; position < image.extent; ++position) {
            if (words[position].IsLiving()) {
                const std::uint32_t now = pool.Find(words[position].Index());
                same = same && (pool.Type().relocate != nullptr ? now != Absent : now == position);
                world.entities.LeavePool(words[position].Index(), pool.Number());
            }
        }
        if (same) {
            pool.ReserveFront(Greater(pool.Extent(), image.extent));
            for (std::uint32_t position = 0; position < image.extent; ++position) {
                if (words[position].IsLiving() && pool.Find(words[position].Index()) != position) {
                    pool.Place(pool.Find(words[position].Index()), position, pool.Type().relocate);
                }
            }
            (void)pool.TransferPositions(tape, world.entities.SlotCount());
        }
        Rejoin(world, pool, same);
        tape.Seek(image.end);
        pool.SetHistory(image.history);
        return same || !image.tracked;
    }

    /// Tells the restored entities of the objects that they have kept.
    static void Rejoin(World& world, Pool& pool, bool keepsRows = false) {
        if (!keepsRows) {
            pool.ReleaseFront();
            pool.SetTracked(false);
        }
        for (std::uint32_t position = 0; position < pool.Extent(); ++position) {
            if (const Owner owner = pool.OwnerOf(position); owner.IsLiving()) {
                world.entities.JoinPool(owner.Index(), pool.Number());
                pool.SetFlag(position, Owner::Disabled, world.entities.Is(owner.Index(), EntityTable::Disabled));
            }
        }
    }

    Buffer<Image> plan_{globalHeap};
    Buffer<Image> images_{globalHeap}; ///< By the pool's number.
};

} // namespace troupe::detail

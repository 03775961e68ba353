#pragma once

#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "left_out.hpp"
#include "object_store.hpp"
#include "tape.hpp"
#include "treatment.hpp"

namespace troupe::detail {

/// A snapshot of the resources that a scene owns. Each goes back to its old address, since scripts keep pointers to
/// them.
class ResourceImages {
public:
    [[nodiscard]] Result<> Plan(const World& world, const PartIndex& index) {
        plan_.Truncate();
        for (const ResourceTable::Entry& entry : world.resources.Entries()) {
            if (entry.owned != nullptr && !entry.owned->leftOut) {
                const Treatment treatment =
                    TreatmentOf(index, *entry.type, entry.owned->plain, entry.owned->destroy != nullptr);
                if (treatment.kind == Treatment::Kind::Refuse) {
                    return Refusal(index, *entry.type, "the scene's resources", "AddResource");
                }
                treatment.kind != Treatment::Kind::LeaveOut ? plan_.Push({entry, treatment}) : void();
            }
        }
        return {};
    }

    void Capture(Scene& scene, Tape& tape, ObjectStore& objects) {
        images_.Truncate();
        firstObject_ = objects.Size();
        for (const Image& image : plan_) {
            const ResourceType& type = *image.entry.owned;
            WorldOf(scene.GetRegistry()).resources.Pin(image.entry);
            images_.Push(image);
            image.treatment.kind == Treatment::Kind::Bytes
                ? tape.Bytes(image.entry.object, type.size)
                : objects.Add(image.entry.object, type.size, type.alignment, image.treatment.copy, type.destroy);
        }
        hasIds_ = scene.GetRegistry().TryGetResource<IdTable>() != nullptr;
        hasInstances_ = InstanceTable::TryOf(scene) != nullptr;
        TransferTables(scene, tape);
    }

    /// Whether one of the scene's present resources is to stay.
    [[nodiscard]] bool Has(const ResourceTable::Entry& entry, const LeftOut& leftOut) const noexcept {
        for (const Image& image : images_) {
            if (IsSameType(*image.entry.type, *entry.type)) {
                return image.entry.object == entry.object;
            }
        }
        return entry.owned == nullptr || (IsSameType(*entry.type, typeInfoOf<IdTable>) ? hasIds_
                                          : IsSameType(*entry.type, typeInfoOf<InstanceTable>)
                                              ? hasInstances_
                                              : entry.owned->leftOut || leftOut.Has(*entry.type));
    }

    /// `guard(copy)` runs a copy constructor, and returns false if that threw.
    template <class Guard>
    void Restore(Scene& scene, Tape& tape, const ObjectStore& objects, const Guard& guard) const {
        ResourceTable& resources = WorldOf(scene.GetRegistry()).resources;
        std::size_t next = firstObject_;
        for (const Image& image : images_) {
            void* const object = image.entry.object;
            const bool present = resources.Owns(*image.entry.type);
            present ? void() : resources.Revive(image.entry);
            if (image.treatment.kind == Treatment::Kind::Bytes) {
                tape.Bytes(object, image.entry.owned->size);
            } else if (!guard([&] {
                           present ? image.entry.owned->destroy(object)
                                   : void(); // in place, so that they still end in their order
                           image.treatment.copy(object, objects[next++]);
                       })) {
                resources.Abandon(object);
            }
        }
        TransferTables(scene, tape);
    }

private:
    struct Image {
        ResourceTable::Entry entry;
        Treatment treatment;
    };

    void TransferTables(Scene& scene, Tape& tape) const {
        hasIds_ ? IdTable::Of(scene).Transfer(tape) : void();
        hasInstances_ ? InstanceTable::Of(scene).Transfer(tape) : void();
    }

    Buffer<Image> plan_{globalHeap};
    Buffer<Image> images_{globalHeap};
    std::size_t firstObject_ = 0;
    bool hasIds_ = false;
    bool hasInstances_ = false;
};

} // namespace troupe::detail

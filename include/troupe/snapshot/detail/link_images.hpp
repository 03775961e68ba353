#pragma once

#include "../../links/detail/link_set.hpp"
#include "left_out.hpp"
#include "object_store.hpp"
#include "tape.hpp"
#include "treatment.hpp"

namespace troupe::detail {

/// A snapshot of a scene's links.
class LinkImages {
public:
    /// A link whose data's copy constructor has thrown.
    struct Loss {
        LinkTable* table;
        std::uint32_t link;
    };

    [[nodiscard]] Result<> Plan(const SceneState& state, const PartIndex& index) {
        Result<> planned;
        plan_.Truncate();
        ForEachTable(state, [&](LinkTable& table) {
            const ComponentType& type = *table.type.data;
            const Treatment treatment = TreatmentOf(index, *type.info, type.plain, type.destroy != nullptr);
            if (treatment.kind == Treatment::Kind::Refuse) {
                table.Each([&](std::uint32_t link) {
                    planned = !planned
                                  ? planned
                                  : Refusal(index, *type.info,
                                            NameOwner(state.scene, state.GetWorld().entities.IdAt(table.Source(link))),
                                            "AddLink");
                });
            }
            table.isMet ? plan_.Push({&table, treatment, table.number}) : void();
        });
        return planned;
    }

    void Capture(const SceneState& state, Tape& tape, ObjectStore& objects) {
        images_.Truncate();
        firstObject_ = objects.Size();
        for (const Image& image : plan_) {
            const ComponentType& type = *image.table->type.data;
            images_.Push(image);
            Transfer(image, tape, [&](void* data, std::uint32_t) {
                objects.Add(data, type.size, type.alignment, image.treatment.copy, type.destroy);
            });
        }
        images_.Empty() ? void() : LinkSet::Of(state)->Transfer(tape);
    }

    /// After the entities. `guard(copy)` runs a copy constructor, and returns false if that threw.
    template <class Guard>
    void Restore(SceneState& state, const LeftOut& leftOut, Tape& tape, const ObjectStore& objects,
                 const Guard& guard) {
        LinkSet* const links = LinkSet::Of(state);
        if (links == nullptr) {
            return;
        }
        const auto isKept = [&leftOut](const LinkTable& table) {
            return table.Count() != 0 && leftOut.Has(*table.type.data->info);
        };
        ForEachTable(state, [](LinkTable& table) { table.isMet = false; });
        std::size_t next = firstObject_;
        for (const Image& image : images_) {
            links->Renumber(*image.table, image.number);
            image.table->isMet = true;
            Transfer(image, tape, [&](void* data, std::uint32_t link) {
                guard([&] { image.treatment.copy(data, objects[next++]); }) ? void() : losses.Push({image.table, link});
            });
        }
        images_.Empty() ? links->ForgetEnds() : links->Transfer(tape);
        ForEachTable(state, [&](LinkTable& table) {
            table.isMet ? void() : isKept(table) ? links->Meet(table) : table.Forget();
        });
        links->Recount();
        ForEachTable(state, [&](const LinkTable& table) { isKept(table) ? links->Reintroduce(table) : void(); });
    }

    /// Calls `visit(table)` for each, in the order of their numbers.
    template <class Visit>
    static void ForEachTable(const SceneState& state, const Visit& visit) {
        const LinkSet* const links = LinkSet::Of(state);
        for (std::size_t number = 0; links != nullptr && number < links->Tables().Size(); ++number) {
            links->Tables()[number] != nullptr ? visit(*links->Tables()[number]) : void();
        }
    }

    Buffer<Loss> losses{globalHeap};

private:
    struct Image {
        LinkTable* table;
        Treatment treatment;
        std::uint32_t number;
    };

    template <class Copy>
    static void Transfer(const Image& image, Tape& tape, const Copy& copy) {
        if (image.treatment.kind != Treatment::Kind::LeaveOut) {
            image.table->Transfer(tape, image.treatment.kind == Treatment::Kind::Bytes);
        }
        if (image.treatment.kind == Treatment::Kind::Copy) {
            image.table->Each([&](std::uint32_t link) { copy(image.table->Data().Address(link), link); });
        }
    }

    Buffer<Image> plan_{globalHeap};
    Buffer<Image> images_{globalHeap};
    std::size_t firstObject_ = 0;
};

} // namespace troupe::detail

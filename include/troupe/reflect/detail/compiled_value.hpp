#pragma once

#include "../../core/config.hpp"
#include "../../core/entity_id.hpp"
#include "../data_value.hpp"
#include "../type_description.hpp"
#include "raw_value.hpp"
#include "value_reader.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace troupe::detail {

/// Checked data as a list of stores, for filling many objects. It writes what `Fill` would, and no other byte, so
/// members that are not fields stay as their constructor left them. It points into the type and the data.
class CompiledValue {
public:
    CompiledValue() = default;
    CompiledValue(const TypeDescription& type, const DataValue& data) { Compile(type, data, 0, {nullptr, type.name}); }

    /// A reference's index is a place in `entities`.
    TROUPE_DETAIL_HOT void Fill(void* object, WorldHost* host, std::span<const EntityId> entities) const {
        for (const Store& store : stores_) {
            void* const at = Offset(object, store.offset);
            if (store.size == 8) {
                std::memcpy(at, store.bytes, 8);
            } else if (store.size == 4) {
                std::memcpy(at, store.bytes, 4);
            } else if (store.size == 1) {
                std::memcpy(at, store.bytes, 1);
            } else {
                FillOther(store, at, host, entities);
            }
        }
    }

private:
    using Kind = TypeDescription::Kind;

    /// Either `size` bytes or, if that is zero, a value that is more than bytes.
    struct Store {
        std::size_t offset = 0;
        std::size_t size = 0;
        std::byte bytes[8] = {};
        const TypeDescription* type = nullptr;
        const DataValue* data = nullptr;
    };

    void FillOther(const Store& store, void* at, WorldHost* host, std::span<const EntityId> entities) const {
        if (store.size == 2) {
            std::memcpy(at, store.bytes, 2);
        } else if (store.type->kind == Kind::Entity) {
            const EntityId id = LoadAs<EntityId>(store.bytes);
            StoreReference(*store.type, at, host, id ? entities[id.GetIndex()] : id);
        } else if (store.type->kind == Kind::String) {
            *static_cast<std::string*>(at) = store.data->AsString();
        } else {
            detail::Fill(*store.type, *store.data, at, host, entities, places_[LoadAs<std::size_t>(store.bytes)]);
        }
    }

    void Compile(const TypeDescription& type, const DataValue& data, std::size_t offset, const Place& place) {
        Store store{offset, 0, {}, &type, &data};
        switch (type.kind) {
        case Kind::Object:
            for (const DataMember& member : data.AsObject()) {
                if (const TypeDescription::Field* const field = type.FindField(member.key)) {
                    Compile(*field->type, member.value, offset + field->offset, place[member.key]);
                }
            }
            return;
        case Kind::Array:
            for (const DataValue& item : data.AsList()) {
                Compile(*type.element, item, offset, place);
                offset += type.element->size;
            }
            return;
        case Kind::Entity: StoreAs(store.bytes, data.Is(DataValue::Kind::Entity) ? data.AsEntity() : EntityId()); break;
        case Kind::Boolean:
        case Kind::Integer:
        case Kind::Float:
        case Kind::Enum:
            detail::Fill(type, data, store.bytes, nullptr);
            store.size = type.size;
            break;
        case Kind::String: break;
        default: StoreAs(store.bytes, places_.size()); places_.push_back(place.ToString());
        }
        Add(store);
    }

    /// Neighbours of one size become a store of twice the size.
    void Add(const Store& store) {
        Store* const last = stores_.empty() ? nullptr : &stores_.back();
        if (last == nullptr || store.size == 0 || store.size == sizeof store.bytes || last->size != store.size ||
            last->offset + last->size != store.offset) {
            stores_.push_back(store);
            return;
        }
        Store both = *last;
        std::memcpy(both.bytes + both.size, store.bytes, store.size);
        both.size *= 2;
        stores_.pop_back();
        Add(both);
    }

    std::vector<Store> stores_;
    std::vector<std::string> places_; ///< For a warning. The store of a container or a conversion holds its index here.
};

} // namespace troupe::detail

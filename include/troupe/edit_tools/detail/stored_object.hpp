#pragma once

#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/raw_value.hpp"
#include "../../scene.hpp"

#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A component, a C++ script, a resource or a link's data, kept outside its scene.
struct StoredObject {
    /// With `copied`, the members that are not fields are kept too, if the type can be copied.
    StoredObject(const Scene& scene, const TypeDescription& described, const void* object, bool copied = true)
        : type(&described), data(DataOf(described, object, HostOf(scene))) {
        if (copied && type->internal.copy != nullptr) {
            const std::align_val_t alignment{type->internal.alignment};
            const std::shared_ptr<void> memory(::operator new(type->size, alignment),
                                               [alignment](void* at) { ::operator delete(at, alignment); });
            type->internal.copy(memory.get(), object);
            copy = {memory.get(), [memory, destroy = type->internal.destroy](void* at) {
                        if (destroy != nullptr) {
                            destroy(at);
                        }
                    }};
        }
    }

    [[nodiscard]] bool CanBeMade() const noexcept { return copy != nullptr || type->internal.construct; }

    /// For an object that has been built from `copy`, or constructed for want of one.
    void Complete(const Scene& scene, void* object) const {
        if (copy == nullptr) {
            Fill(*type, data, object, HostOf(scene));
        }
    }

    /// Gives an object the fields in which this differs from `other`, and leaves the rest.
    void Overwrite(const Scene& scene, void* object, const StoredObject* other) const {
        DataValue fields = data;
        if (other != nullptr && AreRecords(fields, other->data)) {
            EraseIf(fields.AsObject(), [other](const DataMember& field) {
                const DataValue* const same = other->data.Find(field.key);
                return same != nullptr && *same == field.value;
            });
        }
        Fill(*type, fields, object, HostOf(scene));
    }

    friend bool operator==(const StoredObject& a, const StoredObject& b) {
        return a.type == b.type && a.data == b.data;
    }

    const TypeDescription* type;
    DataValue data;
    std::shared_ptr<void> copy;
};

/// Null if there is none of this type.
template <class Objects>
const StoredObject* FindStored(const Objects& objects, const TypeDescription* type) noexcept {
    for (const StoredObject& object : objects) {
        if (object.type == type) {
            return &object;
        }
    }
    return nullptr;
}

/// Whether two lists of what this build does not know hold the same.
inline bool AreSameParts(const std::vector<Part>& a, const std::vector<Part>& b) {
    bool same = a.size() == b.size();
    for (const Part& part : a) {
        const Part* const other = FindPart(b, part);
        same = same && other != nullptr && other->value == part.value;
    }
    return same;
}

} // namespace troupe::detail

#pragma once

#include "../../core/detail/function_ref.hpp"
#include "../data_value.hpp"
#include "../type_description.hpp"

#include <span>

namespace troupe::detail {

class ValueReader;
class ValueWriter;
struct Place;

/// The types that a container is made of: a key before its element, or a variant's alternatives.
using PartTypes = std::span<const TypeDescription* const>;

/// Is given an entity reference within an object, and returns whether it has changed it.
using ReferenceVisitor = FunctionRef<bool(const TypeDescription& type, void* at)>;

/// Reads, writes and walks a kind of value whose contents have no fixed address. Only a type of that kind names its
/// codec, so a game compiles those that it uses.
struct Codec {
    bool (*read)(ValueReader& reader, const TypeDescription& type, const DataValue& data, void* at, const Place& place);
    DataValue (*write)(ValueWriter& writer, const TypeDescription& type, const void* at, const Place& place);
    bool (*walk)(const TypeDescription& type, void* at, bool mayChange,
                 ReferenceVisitor visit); ///< `ForEachReference`.
};

} // namespace troupe::detail

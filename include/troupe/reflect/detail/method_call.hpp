#pragma once

#include "../../core/detail/gate.hpp"
#include "../../core/detail/number_text.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/result.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"
#include "findings.hpp"
#include "method_shape.hpp"
#include "value_reader.hpp"
#include "value_writer.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail {

/// Calls a described method of an object in a scene. Arguments that are left out count as null. As a hook may, the
/// method may destroy its own object, which lasts until it returns.
inline Result<DataValue> CallMethod(Scene& scene, const TypeDescription::Method& method, void* object,
                                    const DataValue::List& arguments, ValueWriter::Purpose purpose) {
    const std::size_t count = method.parameters.size();
    if (arguments.size() > count) {
        return DataError{"", 0, "",
                         Join({"it takes ", ToChars(count), " arguments, but got ", ToChars(arguments.size()), "."})};
    }
    Findings findings;
    findings.strict = true;
    const auto fill = [&](void* const* held) {
        ValueReader reader(findings, ValueReader::Trust::Nothing, HostOf(scene));
        const DataValue none;
        for (std::size_t i = 0; i < count && !findings.error; ++i) {
            const std::string name = Join({"argument ", ToChars(i + 1)});
            if (!reader.Read(*method.parameters[i], i < arguments.size() ? arguments[i] : none, held[i],
                             {nullptr, name}) ||
                !method.parameters[i]->internal.isHandle) {
                continue;
            }
            // Almost any use of a dead entity is misuse, which data must not be able to cause.
            const Entity entity = *static_cast<const Entity*>(held[i]);
            if (!entity.IsAlive() && (entity.GetId() || method.internal->needsEntity[i])) {
                findings.Fail(
                    {nullptr, name}, 0,
                    {"expected a living entity, but got ", entity.GetId() ? "one that has been destroyed." : "none."});
            }
        }
        return !findings.error;
    };
    DataValue result;
    const HoldUnlessFrozen keepObject(WorldOf(scene.GetRegistry()).gate);
    const Result<> called = method.internal->call(object, fill, [&](const void* value) {
        result = method.result != nullptr ? DataOf(*method.result, value, HostOf(scene), purpose) : DataValue();
    });
    if (findings.error) {
        return *findings.error;
    }
    return called ? Result<DataValue>(std::move(result)) : called.Error();
}

inline std::string UnknownMethod(const TypeDescription& type, std::string_view name) {
    return Join(
        {"unknown method ", Quote(name), ".", SuggestNearest(name, type.methods, &TypeDescription::Method::name)});
}

/// The same by the method's name, which an error then begins with.
inline Result<DataValue> CallNamed(Scene& scene, const TypeDescription& type, void* object, std::string_view name,
                                   const DataValue::List& arguments) {
    const TypeDescription::Method* const method = type.FindMethod(name);
    if (method == nullptr) {
        return DataError{"", 0, type.name, UnknownMethod(type, name)};
    }
    Result<DataValue> result = CallMethod(scene, *method, object, arguments, ValueWriter::Purpose::Reading);
    return result ? std::move(result)
                  : DataError{"", 0, Join({type.name, ".", method->name}), result.Error().ToString()};
}

} // namespace troupe::detail

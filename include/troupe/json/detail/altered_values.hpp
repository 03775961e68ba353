#pragma once

#include "../../core/detail/text.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/value_reader.hpp"

#include <cstddef>

namespace troupe::detail {

/// A setter and its getter may round, as when they turn degrees into radians and back.
inline bool AreClose(const DataValue& a, const DataValue& b) {
    if (!a.Is(b.GetKind()) || (!a.Is(DataValue::Kind::Float) && !a.Is(DataValue::Kind::Double))) {
        return a == b;
    }
    const auto size = [](double number) { return number < 0 ? -number : number; };
    return a == b || size(a.AsNumber() - b.AsNumber()) <= 1e-4 * (1 + size(a.AsNumber()));
}

/// Warns of each value that setters have changed on its way into a new object.
inline void WarnOfAltered(const DataValue& saved, const DataValue& loaded, const Place& place, Findings& findings) {
    if (AreObjects(saved, loaded) && saved.AsObject().size() == loaded.AsObject().size()) {
        for (std::size_t i = 0; i < saved.AsObject().size(); ++i) {
            const DataMember& member = saved.AsObject()[i];
            WarnOfAltered(member.value, loaded.AsObject()[i].value, place[member.key], findings);
        }
    } else if (saved.Is(DataValue::Kind::List) && loaded.Is(DataValue::Kind::List) &&
               saved.AsList().size() == loaded.AsList().size()) {
        for (std::size_t i = 0; i < saved.AsList().size(); ++i) {
            WarnOfAltered(saved.AsList()[i], loaded.AsList()[i], place[i], findings);
        }
    } else if (!AreClose(saved, loaded)) {
        findings.Warn(place, 0, "altered", place.key, [&] {
            return Join({"this is ", Sketch(saved), ", but the setters will make it ", Sketch(loaded),
                         " on loading. Describe a field after those that its setter depends on."});
        });
    }
}

} // namespace troupe::detail

#pragma once

#include "../../input/input_binding.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/findings.hpp"

namespace troupe::detail {

inline InputBinding ReadBinding(const DataValue& text, const Place& place, Findings& findings) {
    if (!findings.Expect(place, text, DataValue::Kind::String)) {
        return {};
    }
    const Result<InputBinding> binding = InputBinding::FromText(text.AsString());
    return binding ? binding.Value() : (findings.Fail(place, text.GetLine(), {binding.Error().cause}), InputBinding());
}

} // namespace troupe::detail

#pragma once

#include "../input_source.hpp"

namespace troupe::detail {

/// Stands for a source whose library is of the wrong version, so that the error which says so is the only one.
class RefusedSource final : public InputSource {
public:
    explicit RefusedSource(const void* window = nullptr);

    template <class Event>
    void HandleEvent(const Event& event);

    void Detach() noexcept;
    void Poll(InputState& state) override;
};

} // namespace troupe::detail

#pragma once

#include "button_code.hpp"

#include <cstdint>
#include <optional>

namespace troupe::detail {

/// Gives each of a back end's devices the lowest free pad number, and keeps it while the device stays plugged in.
class PadSlots {
public:
    /// -1, which `InputState` ignores, if the device has none.
    [[nodiscard]] int Find(std::optional<std::int64_t> device) const noexcept {
        for (int pad = 0; pad < MaxGamepads; ++pad) {
            if (devices_[pad] == device) {
                return pad;
            }
        }
        return -1;
    }

    /// -1 if every number is taken.
    int Assure(std::int64_t device) noexcept {
        const int pad = Find(device) >= 0 ? Find(device) : Find(std::nullopt);
        if (pad >= 0) {
            devices_[pad] = device;
        }
        return pad;
    }

    /// Returns the number that it had.
    int Free(std::int64_t device) noexcept {
        const int pad = Find(device);
        if (pad >= 0) {
            devices_[pad].reset();
        }
        return pad;
    }

    [[nodiscard]] std::optional<std::int64_t> DeviceOf(int pad) const noexcept { return devices_[pad]; }

private:
    std::optional<std::int64_t> devices_[MaxGamepads];
};

} // namespace troupe::detail

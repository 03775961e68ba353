#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace troupe::imgui_detail {

/// A request to leave the level or the editor, which waits for the user's answer.
class WayOut {
public:
    enum class From { Level, Editor };

    /// It replaces any that waits.
    void Request(From from, std::function<void()> leave) {
        from_ = from;
        leave_ = std::move(leave);
    }

    [[nodiscard]] bool IsWaiting() const noexcept { return static_cast<bool>(leave_); }
    [[nodiscard]] bool Quits() const noexcept { return from_ == From::Editor; }

    /// Whether `Take` is running, and so the user wants none of the edits that are still not saved.
    [[nodiscard]] bool IsBeingTaken() const noexcept { return isBeingTaken_; }

    void Cancel() noexcept { leave_ = nullptr; }

    void Take() {
        const auto end = [](WayOut* self) { self->isBeingTaken_ = false; };
        const std::unique_ptr<WayOut, decltype(end)> ender(this, end);
        isBeingTaken_ = true;
        std::exchange(leave_, nullptr)();
    }

private:
    From from_ = From::Level;
    std::function<void()> leave_;
    bool isBeingTaken_ = false;
};

} // namespace troupe::imgui_detail

#pragma once

#include "rules.hpp"

#include <troupe/input.hpp>

#include <chrono>
#include <map>
#include <string>
#include <string_view>

namespace arena {

/// The whole screen and the keyboard of a terminal, for as long as this lives.
class Terminal : public troupe::InputSource {
public:
    /// Whether a person is there: both input and output are a terminal that this program can drive.
    static bool IsAvailable();

    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() override;

    void Poll(troupe::InputState& state) override;

    /// Q, Ctrl+C, or the terminal has gone.
    [[nodiscard]] bool WantsQuit() const { return quit_; }

    /// The message's first line goes under the picture.
    void Show(std::string picture, std::string_view message);

private:
    using Clock = std::chrono::steady_clock;

    void Strike(troupe::InputState& state, troupe::Key key);

    std::map<troupe::Key, Clock::time_point> heldUntil_;
    std::string pending_; ///< The start of an escape sequence.
    std::string shown_;
    bool quit_ = false;
};

/// The game as lines of text.
std::string Draw(const Game& game, bool colour);

} // namespace arena

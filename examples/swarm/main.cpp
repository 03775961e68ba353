// swarm [--headless] [--agents N] [--frames N]
// With no window, it plays the battle on one thread and then on two, and fails unless both end the same.
#include "../two_threads.hpp"
#include "swarm.hpp"

#ifdef SWARM_WINDOW
#include "window.hpp"
#endif

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace {

std::uint32_t Play(std::size_t agents, std::size_t frames, bool threaded) {
    swarm::Battle battle(agents);
    if (threaded) {
        battle.scene.SetExecutor(OnTwoThreads);
    }
    for (std::size_t frame = 0; frame < frames; ++frame) {
        battle.scene.Step();
    }
    std::printf("%s %d fallen to %d, state %lu\n", threaded ? "2 threads:" : "1 thread: ", battle.fallen[0],
                battle.fallen[1], static_cast<unsigned long>(battle.Digest()));
    return battle.Digest();
}

bool ReadCount(std::string_view text, std::size_t& count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size() && count != 0 && count <= 1'000'000;
}

} // namespace

int main(int argc, char** argv) {
    [[maybe_unused]] bool headless = false;
    std::size_t agents = 50'000;
    std::size_t frames = 0;
    for (int i = 1; i < argc; ++i) {
        const std::string_view flag = argv[i];
        if (flag == "--headless") {
            headless = true;
        } else if ((flag == "--agents" || flag == "--frames") && i + 1 < argc &&
                   ReadCount(argv[i + 1], flag == "--agents" ? agents : frames)) {
            ++i;
        } else {
            (void)std::fputs("usage: swarm [--headless] [--agents N] [--frames N], with N from 1 to 1000000\n", stderr);
            return 2;
        }
    }
#ifdef SWARM_WINDOW
    if (!headless && swarm::Show(agents, frames != 0 ? frames : SIZE_MAX)) {
        return 0;
    }
#endif
    frames = frames != 0 ? frames : 300;
    const std::uint32_t alone = Play(agents, frames, false);
    return Play(agents, frames, true) == alone ? 0 : 1;
}

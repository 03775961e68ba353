// arena in a terminal: played with the keys, or replayed from a recording.
#include "content.hpp"
#include "rules.hpp"
#include "terminal.hpp"

#include <troupe/replay.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <optional>
#include <string_view>
#include <thread>

namespace {

using namespace troupe;
using Clock = std::chrono::steady_clock;

constexpr const char* Usage = "usage: arena [--replay FILE] [--record FILE] [--data FOLDER] [--save FILE]\n"
                              "  WASD moves, the arrow keys shoot, P pauses, Q quits.\n"
                              "  Holding Z rewinds, K saves and L loads.\n"
                              "  With no terminal and no --replay, it replays the demo.\n";

struct Options {
    std::optional<std::string> replay;
    std::optional<std::string> record;
    std::optional<std::string> data;
    std::optional<std::string> save;
};

/// Runs until Q or the replay's end: in real time if there is a terminal, and otherwise at once.
void Play(arena::Game& game, arena::Scripts* scripts, std::optional<InputReplay>& replay, InputRecording& recording) {
    std::optional<arena::Terminal> terminal;
    if (arena::Terminal::IsAvailable()) {
        terminal.emplace();
    }
    InputState unheard; // during a replay the keys can only quit
    for (Clock::time_point last = Clock::now(); !(replay && replay->IsFinished());) {
        const Clock::time_point now = Clock::now();
        Input::Poll(replay ? static_cast<InputSource&>(*replay) : terminal.value());
        const Timestep dt = replay ? replay->GetTimestep() : Timestep(std::chrono::duration<float>(now - last).count());
        last = now;
        recording.Record(dt);
        if (scripts != nullptr && !replay) {
            scripts->ReloadChanged();
        }
        game.Update(dt);
        if (terminal) {
            terminal->Show(arena::Draw(game, true), game.GetNotice());
            if (replay) {
                const Input::Scope scope(unheard);
                Input::Poll(*terminal);
            }
            if (terminal->WantsQuit()) {
                return;
            }
            std::this_thread::sleep_until(
                now + std::chrono::duration<double>(replay ? std::min(dt.GetSeconds(), 0.25F) : 1.0F / 60));
        }
    }
}

int Fail(const std::string& message) {
    (void)std::fprintf(stderr, "arena: %s\n", message.c_str());
    return 1;
}

int Run(Options options) {
    if (!options.replay && !arena::Terminal::IsAvailable()) {
        options.replay = ARENA_DEMO;
    }
    std::optional<InputReplay> replay;
    if (options.replay) {
        Result<InputRecording> loaded = InputRecording::Load(*options.replay);
        if (!loaded) {
            return Fail(loaded.Error().ToString());
        }
        replay.emplace(std::move(loaded).Value());
    }
    arena::Content content;
    if (const Result<> loaded = arena::LoadContent(content, options.data); !loaded) {
        return Fail(loaded.Error().ToString());
    }
    InputRecording recording;
    // A replay must not write over the player's own saved game.
    arena::Game game(content, options.save.value_or(replay ? "arena-replay-save.json" : arena::DefaultSaveFile));
    Play(game, content.scripts.get(), replay, recording);
    if (const std::string notice = game.GetNotice(); !notice.empty()) {
        (void)std::fprintf(stderr, "arena: %s\n", notice.c_str());
    }
    std::printf("%s%s\n", arena::Draw(game, false).c_str(), game.Summary().c_str());
    const Result<> saved = options.record ? recording.Save(*options.record) : Result<>();
    return saved ? 0 : Fail(saved.Error().ToString());
}

} // namespace

int main(int argc, char** argv) {
    Options options;
    for (int i = 1; i < argc; ++i) {
        const std::string_view flag = argv[i];
        if ((flag == "--replay" || flag == "--record") && i + 1 < argc) {
            (flag == "--replay" ? options.replay : options.record) = argv[++i];
        } else if ((flag == "--data" || flag == "--save") && i + 1 < argc) {
            (flag == "--data" ? options.data : options.save) = argv[++i];
        } else {
            (void)std::fputs(Usage, flag == "--help" ? stdout : stderr);
            return flag == "--help" ? 0 : 2;
        }
    }
    return Run(options);
}

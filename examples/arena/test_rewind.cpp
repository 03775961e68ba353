// Plays the demo under DesyncCheck, and then again with rewinding, saving and loading. Each must give the same game.
#include "content.hpp"
#include "history.hpp"
#include "rules.hpp"

#include <troupe/replay.hpp>
#include <troupe/snapshot.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace troupe;

void Expect(bool holds, const std::string& rule) {
    if (!holds) {
        (void)std::fprintf(stderr, "failed: %s\n", rule.c_str());
        std::exit(1);
    }
}

void Expect(const Result<>& result) {
    Expect(static_cast<bool>(result), result ? "" : result.Error().ToString());
}

constexpr float Tick = 1.0F / 60;

/// A frame of the demo, and how it ended.
struct Frame {
    InputState input;
    std::uint64_t ticks = 0;
    std::uint64_t hash = 0;
};

/// A game with its own content, as another process would have.
struct Session {
    explicit Session(const std::string& saveFile) {
        Expect(arena::LoadContent(content, {}));
        game.emplace(content, saveFile);
    }

    [[nodiscard]] std::uint64_t Hash() const { return HashScene(game->GetScene(), content.catalog); }
    [[nodiscard]] std::uint64_t Ticks() const { return game->GetScene().GetFixedTickCount(); }

    void Play(const std::vector<Frame>& demo, std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
            InputState input = demo[i].input;
            const Input::Scope scope(input);
            game->Update(Tick);
        }
        Expect(Hash() == demo[to - 1].hash, "the game is the demo's after frame " + std::to_string(to - 1));
    }

    /// Holds a key for some frames, apart from the demo's keys. By default it takes no time.
    void Hold(Key key, std::size_t frames = 1, float dt = 0) {
        InputState input;
        const Input::Scope scope(input);
        ScriptedInput keys;
        keys.Press(key);
        for (std::size_t i = 0; i < frames; ++i) {
            Input::Poll(keys);
            game->Update(dt);
        }
    }

    void ExpectNotice(const std::string& text) const {
        Expect(game->GetNotice().find(text) != std::string::npos, '"' + game->GetNotice() + "\" has \"" + text + '"');
    }

    arena::Content content;
    std::optional<arena::Game> game;
};

/// Returns the frames up to the game's end.
std::vector<Frame> TheDemoHasNoDesync() {
    Session session("");
    arena::Game& game = *session.game;
    DesyncCheck check(game.GetScene(), session.content.catalog, 2);
    std::vector<Frame> demo;
    for (InputReplay replay(InputRecording::Load(ARENA_DEMO).Value());
         !replay.IsFinished() && !game.GetBanner().starts_with("GAME OVER");) {
        Input::Poll(replay);
        if (game.GetBanner().empty() && game.GetStatus().lives > 0 && !Input::IsKeyJustPressed(Key::P)) {
            Expect(check.Update(Tick));
        } else { // the screens are outside the scene, so their frames cannot be played again
            game.Update(Tick);
            check.Reset();
        }
        demo.push_back({Input::GetState(), session.Ticks(), session.Hash()});
    }
    std::puts(game.Summary().c_str());
    return demo;
}

void RewindingGoesBackAndPlaysOnAlike(const std::vector<Frame>& demo) {
    Session session("");
    std::size_t next = 0;
    const auto rewind = [&](std::size_t frames, float dt, std::size_t ticks) {
        const std::uint64_t wanted = session.Ticks() - ticks;
        session.Hold(Key::Z, frames, dt);
        while (demo[next - 1].ticks > wanted) {
            --next;
        }
        Expect(session.Ticks() == wanted && session.Hash() == demo[next - 1].hash,
               "rewinding comes to the demo's tick " + std::to_string(wanted));
    };
    const auto playTo = [&](std::size_t end) { session.Play(demo, std::exchange(next, end), end); };

    playTo(200);
    rewind(200, Tick, session.Ticks() - 1); // it stops at the first tick
    playTo(400);
    rewind(100, Tick / 2, 50); // it goes by time, and not by frames
    playTo(demo.size());
    rewind(700, Tick, arena::History::Length - 1); // from the game over, for as long as the ring lasts
    playTo(next + 1);
    Expect(session.game->GetBanner().empty(), "rewinding undoes the game over");
    playTo(demo.size());
}

void ALoadedGamePlaysOnAlike(const std::vector<Frame>& demo) {
    const std::string file = "arena-test-save.json";
    const std::size_t moment = demo.size() - 300;
    Session first(file);
    if (!first.content.save) {
        return;
    }
    std::filesystem::remove(file);
    first.Play(demo, 0, moment);
    first.Hold(Key::K);
    first.ExpectNotice("Saved.");
    first.Play(demo, moment, demo.size());
    first.Hold(Key::K);
    first.ExpectNotice("Not saved: no game is under way.");

    Session second(file);
    for (Session* const session : {&first, &second}) { // from the game over, and from the title
        session->Hold(Key::L);
        session->ExpectNotice("Loaded.");
        Expect(session->Hash() == demo[moment - 1].hash, "loading gives the game that was saved");
        Expect(session->game->GetBanner().empty(), "loading closes the screen");
        session->Play(demo, moment, demo.size());
    }
    first.Hold(Key::Z, demo.size() - moment + 1, Tick);
    Expect(first.Hash() == demo.back().hash, "rewinding undoes a load");
}

} // namespace

int main() {
    const std::vector<Frame> demo = TheDemoHasNoDesync();
    RewindingGoesBackAndPlaysOnAlike(demo);
    ALoadedGamePlaysOnAlike(demo);
}

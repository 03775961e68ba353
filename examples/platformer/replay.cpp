// Plays a recording on a level of the platformer, with no window, and prints how things stand at the end.
#include "game.hpp"

#include <troupe/reflect.hpp>
#include <troupe/replay.hpp>

#include <bit>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>

namespace {

using namespace troupe;

/// Of every bit of every transform, in any order.
std::uint32_t Checksum(const Scene& scene) {
    std::uint32_t sum = 0;
    scene.Each([&](const platformer::Transform& at) {
        std::uint32_t hash = 2166136261U;
        for (const float value : {at.x, at.y, at.angle}) {
            hash = std::rotl(hash ^ std::bit_cast<std::uint32_t>(value), 13) * 16777619U;
        }
        sum += hash;
    });
    return sum;
}

int Fail(const std::string& message) {
    (void)std::fprintf(stderr, "%s\n", message.c_str());
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        return Fail("usage: platformer_replay DATA_FOLDER LEVEL RECORDING\n  LEVEL is relative to the folder.");
    }
    const std::filesystem::path folder = argv[1];
    int status = 0;
    platformer::Game game(folder, [&](const std::string& error, EntityId) { status = Fail(error); });
    Result<InputRecording> recording = InputRecording::Load(argv[3]);
    if (!recording) {
        return Fail(recording.Error().ToString());
    }
    Scene level;
    if (const Result<> loaded = game.Load(level, folder / argv[2]); !loaded) {
        return Fail(loaded.Error().ToString());
    }

    Scene scene; // a copy, as the editor plays
    for (const std::string& type : CopyScene(level, scene, game.GetCatalog()).skipped) {
        status = Fail(type + " could not be copied.");
    }
    game.Prepare(scene);
    for (InputReplay replay(std::move(recording).Value()); !replay.IsFinished();) {
        Input::Poll(replay);
        scene.Update(replay.GetTimestep());
    }

    const auto& end = scene.GetRegistry().GetResource<platformer::Status>();
    std::printf("%s: %d coins, %d deaths, %llu ticks, state %08x\n", end.finished ? "Finished" : "Not finished",
                end.coins, end.deaths, static_cast<unsigned long long>(scene.GetFixedTickCount()),
                static_cast<unsigned>(Checksum(scene)));
    if (!end.nextLevel.empty()) {
        std::printf("Next: %s\n", end.nextLevel.filename().string().c_str());
    }
    return status;
}

#pragma once

#include "../desync_check.hpp"

#include "../../core/detail/override.hpp"
#include "../../input/input.hpp"
#include "../hash_scene.hpp"
#include "fact_sheet.hpp"

#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE DesyncCheck::DesyncCheck(Scene& scene, const TypeCatalog& catalog, std::size_t frames)
    : scene_(&scene), catalog_(&catalog), frames_(frames + 1) {
    if (frames_.size() < 2) {
        detail::Misuse({"DesyncCheck: it must roll back at least one frame."});
    }
}

TROUPE_DETAIL_ONCE Result<> DesyncCheck::Update(Timestep dt) {
    return Run([scene = scene_, dt] { scene->Update(dt); });
}

TROUPE_DETAIL_ONCE Result<> DesyncCheck::Run(std::function<void()> frame) {
    // An exception leaves it to begin afresh too.
    const std::size_t number = detail::Greater<std::size_t>(count_, 1);
    Result<> result = std::exchange(count_, 0) == 0 ? At(0).after.Capture(*scene_, *catalog_) : Result<>();
    Frame& latest = At(number);
    latest.play = std::move(frame);
    latest.input = Input::GetState();
    latest.play();
    result = result ? latest.after.Capture(*scene_, *catalog_) : result;
    if (result) {
        latest.hash = HashScene(*scene_, *catalog_);
        result = Replay(number);
    }
    // The game goes on from the replay. Only a snapshot that shares that play's pointers can show them to be stale.
    result = result ? latest.after.Capture(*scene_, *catalog_) : result;
    count_ = result ? number + 1 : 0;
    return result;
}

TROUPE_DETAIL_ONCE void DesyncCheck::Reset() noexcept {
    count_ = 0;
}

TROUPE_DETAIL_ONCE Result<> DesyncCheck::Replay(std::size_t last) {
    const detail::Override replaying(replaying_, true);
    const std::size_t first = last - detail::Lesser(last, frames_.size() - 1);
    At(first).after.Restore(*scene_);
    for (std::size_t number = first + 1; number <= last; ++number) {
        InputState input = At(number).input;
        const Input::Scope scope(input);
        At(number).play();
        if (HashScene(*scene_, *catalog_) != At(number).hash) {
            DataError error = Explain(number, number - first);
            At(last).after.Restore(*scene_);
            return error;
        }
    }
    return {};
}

TROUPE_DETAIL_ONCE DataError DesyncCheck::Explain(std::size_t number, std::size_t replayed) {
    const detail::FactSheet again(*scene_, detail::IndexOf(*catalog_));
    At(number).after.Restore(*scene_);
    const auto difference = detail::FactSheet::Compare({*scene_, detail::IndexOf(*catalog_)}, again);
    const std::string when = detail::Join({" after frame ", std::to_string(scene_->GetFrameCount()), ", but "});
    const std::string rollback =
        detail::Join({" after a rollback of ", std::to_string(replayed), replayed == 1 ? " frame. " : " frames. "});
    constexpr const char* unseen = "Restoring that frame does not bring its hash back either, so a copy constructor "
                                   "leaves a field out, or a getter or a participant reads what is not rewound.";
    constexpr const char* advice = "It depends on a change between frames, or on what a snapshot does not hold: a "
                                   "global, a clock, what a pointer leads to, an ignored type, a system or listener "
                                   "that a hook added, a Lua file's local, or physics without exactRewind.";
    return difference
               ? DataError{"", 0, difference->place,
                           detail::Join({"it was ", difference->first, when, difference->second, rollback, advice})}
               : DataError{"", 0, "the scene", detail::Join({"it had one hash", when, "another", rollback, unseen})};
}

} // namespace troupe

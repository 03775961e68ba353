#pragma once

#include "../state_stack.hpp"

#include "../../core/detail/exchange.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/misuse.hpp"

#include <cstddef>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE StateStack::~StateStack() {
    RequireIdle("~StateStack");
    busy_ = closing_ = true;
    while (!layers_.empty()) {
        Leave();
    }
    while (!requests_.empty()) {
        if (const Change change = TakeRequest(); change.pushed.state != nullptr) {
            change.pushed.state->scene_.Clear();
        }
    }
}

TROUPE_DETAIL_ONCE void StateStack::Pop() {
    if (size_ == 0 && !closing_) {
        detail::Misuse({"StateStack::Pop: no state is left to pop. Test IsEmpty first."});
    }
    Ask(size_ != 0 ? 1 : 0, {});
}

TROUPE_DETAIL_ONCE void StateStack::Clear() {
    Ask(size_, {});
}

TROUPE_DETAIL_ONCE GameState* StateStack::GetTop() const noexcept {
    return layers_.empty() ? nullptr : layers_.back().state;
}

TROUPE_DETAIL_ONCE void StateStack::Update(Timestep dt) {
    RequireIdle("StateStack::Update");
    const detail::Override busy(busy_, true);
    Apply();
    const std::size_t first = Lowest(&GameState::UpdatesBelow);
    for (std::size_t i = detail::Lesser(held_, first); i < layers_.size(); ++i) {
        SetHeld(i, i < first);
        if (i >= first) {
            layers_[i].state->OnUpdate(dt);
            layers_[i].state->scene_.Update(dt);
        }
    }
    if (!requests_.empty()) {
        Apply();
        // Now, since by the next frame there would be presses that are meant for them.
        for (std::size_t i = Lowest(&GameState::UpdatesBelow); i < layers_.size(); ++i) {
            SetHeld(i, false);
        }
    }
}

TROUPE_DETAIL_ONCE void StateStack::Draw() {
    RequireIdle("StateStack::Draw");
    const detail::Override busy(busy_, true);
    for (std::size_t i = Lowest(&GameState::DrawsBelow); i < layers_.size(); ++i) {
        layers_[i].state->OnDraw();
    }
}

TROUPE_DETAIL_ONCE GameState* StateStack::FindByType(const detail::TypeInfo& type) const noexcept {
    for (std::size_t i = layers_.size(); i-- != 0;) {
        if (detail::IsSameType(*layers_[i].type, type)) {
            return layers_[i].state;
        }
    }
    return nullptr;
}

TROUPE_DETAIL_ONCE void StateStack::RequireIdle(const char* operation) const {
    if (busy_) {
        detail::Misuse({operation, ": called from inside one of the stack's states. Only the game's loop may."});
    }
}

TROUPE_DETAIL_ONCE void StateStack::Ask(std::size_t pops, Layer pushed) {
    const std::size_t size = size_ - pops + (pushed.state != nullptr ? 1 : 0);
    requests_.push_back({pops, std::move(pushed)});
    size_ = size;
}

TROUPE_DETAIL_ONCE StateStack::Change StateStack::TakeRequest() {
    Change change = std::move(requests_[taken_]);
    if (++taken_ * 2 >= requests_.size()) {
        requests_.erase(requests_.begin(), requests_.begin() + static_cast<std::ptrdiff_t>(taken_));
        taken_ = 0;
    }
    return change;
}

TROUPE_DETAIL_ONCE void StateStack::Apply() {
    for (int round = 0; round < MaxChangesInRow && !requests_.empty(); ++round) {
        for (; requests_[taken_].pops != 0; --requests_[taken_].pops) {
            Leave();
        }
        // The request is taken only after this, so that it is not lost if a hook throws or memory runs out.
        const bool pushing = requests_[taken_].pushed.state != nullptr;
        if (pushing && layers_.size() == layers_.capacity()) {
            layers_.reserve(2 * layers_.size() + 1);
        }
        if (!layers_.empty() && detail::Exchange(layers_.back().covered, pushing) != pushing) {
            pushing ? GetTop()->OnCover() : GetTop()->OnUncover();
        }
        if (Change change = TakeRequest(); pushing) {
            layers_.push_back(std::move(change.pushed));
            GetTop()->OnEnter();
        }
    }
}

TROUPE_DETAIL_ONCE void StateStack::Leave() noexcept {
    GameState& state = *GetTop();
    state.OnExit();
    state.scene_.Clear();
    const Layer gone = std::move(layers_.back());
    layers_.pop_back();
    held_ = detail::Lesser(held_, layers_.size());
}

TROUPE_DETAIL_ONCE void StateStack::SetHeld(std::size_t place, bool held) {
    held_ = held ? place + 1 : detail::Lesser(held_, place);
    Layer& layer = layers_[place];
    Scene& scene = layer.state->scene_;
    if (detail::Exchange(layer.held, held) && !held && !scene.IsPaused()) {
        scene.SetPaused(true);
        scene.SetPaused(false);
    }
}

TROUPE_DETAIL_ONCE std::size_t StateStack::Lowest(bool (GameState::*letsThrough)() const) const {
    std::size_t lowest = layers_.empty() ? 0 : layers_.size() - 1;
    while (lowest != 0 && (*layers_[lowest].state.*letsThrough)()) {
        --lowest;
    }
    return lowest;
}

} // namespace troupe

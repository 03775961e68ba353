#pragma once

#include "life_token.hpp"

#include "exchange.hpp"
#include "shared_count.hpp"

namespace troupe::detail {

struct LifeToken::State {
    SharedCount holders;
    Atomic<bool> ended;
};

TROUPE_DETAIL_ONCE LifeToken::~LifeToken() {
    if (State* const state = state_.Load()) {
        state->ended.Exchange(true);
        Drop(state);
    }
}

TROUPE_DETAIL_ONCE void LifeToken::Drop(State* state) noexcept {
    if (state != nullptr && state->holders.Drop()) {
        delete state;
    }
}

TROUPE_DETAIL_ONCE LifeToken::Watch::Watch(const LifeToken& token) {
    if (token.state_.Load() == nullptr) {
        if (auto* const made = new State(); !token.state_.Replace(nullptr, made)) {
            delete made;
        }
    }
    state_ = token.state_.Load();
    state_->holders.Add();
}

TROUPE_DETAIL_ONCE LifeToken::Watch::Watch(const Watch& other) noexcept : state_(other.state_) {
    if (state_ != nullptr) {
        state_->holders.Add();
    }
}

TROUPE_DETAIL_ONCE LifeToken::Watch& LifeToken::Watch::operator=(Watch other) noexcept {
    other.state_ = Exchange(state_, other.state_);
    return *this;
}

TROUPE_DETAIL_ONCE LifeToken::Watch::~Watch() {
    Drop(state_);
}

TROUPE_DETAIL_ONCE bool LifeToken::Watch::HasEnded() const noexcept {
    return state_ != nullptr && state_->ended.Load();
}

} // namespace troupe::detail

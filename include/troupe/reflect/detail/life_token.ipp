#pragma once

#include "life_token.hpp"

#include <atomic>
#include <cstddef>
#include <utility>

namespace troupe::detail {

struct LifeToken::State {
    std::atomic<std::size_t> watches{1};
    bool ended = false;
};

TROUPE_DETAIL_ONCE LifeToken::~LifeToken() {
    own_.state_->ended = true;
}

TROUPE_DETAIL_ONCE LifeToken::Watch::Watch() : state_(new State()) {}

TROUPE_DETAIL_ONCE LifeToken::Watch::Watch(const LifeToken& token) noexcept : Watch(token.own_) {}

TROUPE_DETAIL_ONCE LifeToken::Watch::Watch(const Watch& other) noexcept : state_(other.state_) {
    ++state_->watches;
}

TROUPE_DETAIL_ONCE LifeToken::Watch& LifeToken::Watch::operator=(Watch other) noexcept {
    std::swap(state_, other.state_);
    return *this;
}

TROUPE_DETAIL_ONCE LifeToken::Watch::~Watch() {
    if (--state_->watches == 0) {
        delete state_;
    }
}

TROUPE_DETAIL_ONCE bool LifeToken::Watch::HasEnded() const noexcept {
    return state_->ended;
}

} // namespace troupe::detail

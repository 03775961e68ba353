#pragma once

#include "lifeline.hpp"

#include "../../core/detail/exchange.hpp"
#include "task.hpp"

namespace troupe::detail {

TROUPE_DETAIL_ONCE void Lifeline::Cut() {
    Task* const task = task_;
    Drop();
    if (task != nullptr) {
        task->Cancel(); // last, since the task may own this
    }
}

TROUPE_DETAIL_ONCE void Lifeline::Drop() noexcept {
    task_ = nullptr;
    if (anchor_ != nullptr) {
        Exchange(anchor_, nullptr)->line = nullptr;
        subscription_.Cancel();
    }
}

TROUPE_DETAIL_ONCE Lifeline::Anchor::Anchor(Anchor&& other) noexcept : line(Exchange(other.line, nullptr)) {
    if (line != nullptr) {
        line->anchor_ = this;
    }
}

TROUPE_DETAIL_ONCE Lifeline::Anchor::~Anchor() {
    if (line != nullptr) {
        line->Cut();
    }
}

} // namespace troupe::detail

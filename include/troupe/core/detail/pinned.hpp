#pragma once

#include <utility>

namespace troupe::detail {

/// A base for objects that others point at, and that therefore neither copy nor move.
class Pinned {
public:
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;

protected:
    Pinned() = default;
    ~Pinned() = default;
};

/// Runs an action when the scope ends, by return or by exception.
template <class Action>
class Finally : Pinned {
public:
    explicit Finally(Action action) : action_(std::move(action)) {}
    ~Finally() { action_(); }

private:
    Action action_;
};

/// Gives a variable a value for the length of a scope.
template <class T>
class Override : Pinned {
public:
    Override(T& variable, T value) : variable_(variable), previous_(std::exchange(variable, value)) {}
    ~Override() { variable_ = previous_; }

private:
    T& variable_;
    T previous_;
};

} // namespace troupe::detail

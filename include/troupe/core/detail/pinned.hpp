#pragma once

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

} // namespace troupe::detail

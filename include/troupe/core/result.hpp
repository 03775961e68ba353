/// @file
/// `Result` and `DataError`, by which troupe refuses bad data. Include `<troupe/core.hpp>`.
#pragma once

#include "misuse.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace troupe {

/// What was wrong with some data, and where.
struct DataError {
    std::string file;     ///< The file. Empty if the data did not come from a file.
    std::size_t line = 0; ///< The line, counted from 1. Zero if no line applies.
    std::string place;    ///< A path within the data, such as `entities[3].name`. May be empty.
    std::string cause;    ///< What is wrong, and what to do about it.

    /// Returns `file:line: place: cause`, without the parts that are absent.
    [[nodiscard]] std::string ToString() const;
};

template <class T = void>
class Result;

/// Success, or the reason why some data was refused.
template <>
class [[nodiscard]] Result<void> {
public:
    /// Makes a success.
    Result() = default;

    /// Makes a failure.
    Result(DataError error) : error_(std::move(error)), failed_(true) {}

    /// True for a success.
    explicit operator bool() const noexcept { return !failed_; }

    /// Does nothing on a success, and is misuse on a failure. It is the way to say "this cannot fail".
    void Value() const {
        if (failed_) {
            detail::Misuse({"Result::Value: the result is an error. Test it first. The error: ", error_.ToString()});
        }
    }

    /// Returns what was wrong. Misuse on a success.
    [[nodiscard]] const DataError& Error() const {
        if (!failed_) {
            detail::Misuse({"Result::Error: the result is a success. Test it first."});
        }
        return error_;
    }

private:
    DataError error_; // not a std::optional, which every file would pay to compile
    bool failed_ = false;
};

/// A value, or the reason why some data was refused. A call that fails in this way has changed nothing.
///
/// ```cpp
/// Result<InputRecording> loaded = InputRecording::Load("run.input");
/// if (!loaded) {
///     std::puts(loaded.Error().ToString().c_str());
/// }
/// ```
template <class T>
class [[nodiscard]] Result {
public:
    /// Makes a success that holds `value`.
    Result(T value) : value_(std::move(value)) {}

    /// Makes a failure.
    Result(DataError error) : status_(std::move(error)) {}

    /// True for a success.
    explicit operator bool() const noexcept { return value_.has_value(); }

    /// @{
    /// Returns the value. Misuse on a failure.
    [[nodiscard]] T& Value() & {
        status_.Value();
        return *value_;
    }
    [[nodiscard]] const T& Value() const& {
        status_.Value();
        return *value_;
    }
    [[nodiscard]] T Value() && { return std::move(Value()); }
    /// @}

    /// Returns what was wrong. Misuse on a success.
    [[nodiscard]] const DataError& Error() const { return status_.Error(); }

private:
    std::optional<T> value_;
    Result<void> status_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/result.ipp"
#endif

#pragma once

#include "misuse.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace troupe {

/// What was wrong with some data, and where.
struct DataError {
    std::string file;     ///< Empty if the data did not come from a file.
    std::size_t line = 0; ///< From 1. Zero if no line applies.
    std::string place;    ///< A path within the data, such as `entities[3].name`. May be empty.
    std::string cause;

    /// `file:line: place: cause`, without the parts that are absent.
    [[nodiscard]] std::string ToString() const {
        std::string text = file;
        if (line != 0) {
            text += detail::Join({file.empty() ? "line " : ":", std::to_string(line)});
        }
        for (const std::string* part : {&place, &cause}) {
            text += detail::Join({text.empty() || part->empty() ? "" : ": ", *part});
        }
        return text;
    }
};

template <class T = void>
class Result;

/// Success, or the reason why some data was refused.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(DataError error) : error_(std::move(error)) {}

    explicit operator bool() const noexcept { return !error_.has_value(); }

    /// Misuse on a failure, which makes it the way to say "this cannot fail".
    void Value() const {
        if (error_.has_value()) {
            detail::Misuse({"Result::Value: the result is an error. Test it first. The error: ", error_->ToString()});
        }
    }

    /// Misuse on a success.
    [[nodiscard]] const DataError& Error() const {
        if (!error_.has_value()) {
            detail::Misuse({"Result::Error: the result is a success. Test it first."});
        }
        return *error_;
    }

private:
    std::optional<DataError> error_;
};

/// A value, or the reason why some data was refused.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(DataError error) : status_(std::move(error)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }

    /// Misuse on a failure.
    [[nodiscard]] T& Value() & {
        status_.Value();
        return *value_;
    }
    [[nodiscard]] const T& Value() const& {
        status_.Value();
        return *value_;
    }
    [[nodiscard]] T Value() && { return std::move(Value()); }

    /// Misuse on a success.
    [[nodiscard]] const DataError& Error() const { return status_.Error(); }

private:
    std::optional<T> value_;
    Result<void> status_;
};

} // namespace troupe

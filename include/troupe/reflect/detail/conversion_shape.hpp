#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/result.hpp"
#include "../../core/timestep.hpp"
#include "type_operations.hpp"

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// Values that are reached through functions: a type that is stored as another, a getter with its setter, and a path.
namespace troupe::detail {

template <class T>
inline constexpr bool IsResult = false;
template <class T>
inline constexpr bool IsResult<Result<T>> = true;

/// `std::invoke` for an object and further arguments, without the time that `<functional>` takes to compile.
template <class F, class Object, class... Args>
    requires std::is_invocable_v<F&, Object&, Args...>
decltype(auto) ApplyTo(F& function, Object& object, Args&&... args) {
    if constexpr (std::is_member_function_pointer_v<F>) {
        return (AsDeclarer(AddressOf(object), function)->*function)(std::forward<Args>(args)...);
    } else if constexpr (std::is_member_object_pointer_v<F>) {
        return (object.*function);
    } else {
        return function(object, std::forward<Args>(args)...);
    }
}

/// What holds a value that a function takes or returns. Text is copied, and a time is its seconds.
template <class T, class Plain = std::remove_cvref_t<T>>
using HolderOf =
    std::conditional_t<std::is_same_v<Plain, std::string_view> || std::is_same_v<std::decay_t<T>, const char*>,
                       std::string, std::conditional_t<std::is_same_v<Plain, Timestep>, float, Plain>>;

template <class F, class Held, class... Before>
inline constexpr bool Takes = std::is_invocable_v<F&, Before..., Held> ||
                              (std::is_same_v<Held, std::string> && std::is_invocable_v<F&, Before..., const char*>);

/// Gives a held value to `take`, as a C string if that is all that it accepts.
template <class Take, class Held>
decltype(auto) HandOver(const Take& take, Held& held) {
    if constexpr (std::is_same_v<Held, std::string> && !std::is_invocable_v<const Take&, Held>) {
        return take(held.c_str());
    } else {
        return take(std::move(held));
    }
}

/// The body of a `Lender`. `get()` returns the present value. `set(value)` returns why it refuses one, if it does.
template <class Stored, class Get, class Set>
std::string LendStored(bool blank, Borrower borrower, const Get& get, const Set& set) {
    Stored value = [&]() -> Stored {
        if constexpr (std::is_default_constructible_v<Stored>) {
            if (blank) {
                return Stored();
            }
        }
        return static_cast<Stored>(get());
    }();
    return borrower(AddressOf(value)) ? set(value) : std::string();
}

/// Never empty for an error, since that would mean that there was none.
inline std::string RefusalIn(const DataError& error) {
    std::string text = error.ToString();
    return text.empty() ? "the value was refused." : text;
}

/// A field that has a getter and a setter. The object that it converts is the whole of its owner.
template <class T, class Getter, class Setter>
struct Accessors {
    using Stored = HolderOf<std::invoke_result_t<Getter&, T&>>;

    auto Taker(T& owner) {
        return [this, &owner]<class V>(V&& value) -> std::invoke_result_t<Setter&, T&, V> {
            return detail::ApplyTo(setter, owner, std::forward<V>(value));
        };
    }

    std::string operator()(void* at, bool blank, Borrower borrower) {
        T& owner = *static_cast<T*>(at);
        return detail::LendStored<Stored>(
            blank, borrower, [&]() -> decltype(auto) { return detail::ApplyTo(getter, owner); },
            [&](Stored& value) {
                if constexpr (MayRefuse()) {
                    const auto result = detail::HandOver(Taker(owner), value);
                    return result ? std::string() : RefusalIn(result.Error());
                } else {
                    return (void)detail::HandOver(Taker(owner), value), std::string();
                }
            });
    }

    static constexpr bool MayRefuse() noexcept {
        return IsResult<decltype(detail::HandOver(std::declval<Accessors&>().Taker(std::declval<T&>()),
                                                  std::declval<Stored&>()))>;
    }

    Getter getter;
    Setter setter;
};

/// A type that is stored as another.
template <class T, class Stored, class To, class From>
struct Converters {
    auto Taker() {
        return [this]<class V>(V&& value) -> std::invoke_result_t<From&, V> { return from(std::forward<V>(value)); };
    }

    std::string operator()(void* at, bool blank, Borrower borrower) {
        T& object = *static_cast<T*>(at);
        return detail::LendStored<Stored>(
            blank, borrower, [&]() -> decltype(auto) { return detail::ApplyTo(to, object); },
            [&](Stored& value) {
                if constexpr (MayRefuse()) {
                    auto result = detail::HandOver(Taker(), value);
                    if (!result) {
                        return RefusalIn(result.Error());
                    }
                    object = static_cast<T>(std::move(result.Value()));
                } else {
                    object = static_cast<T>(detail::HandOver(Taker(), value));
                }
                return std::string();
            });
    }

    static constexpr bool MayRefuse() noexcept {
        return IsResult<decltype(detail::HandOver(std::declval<Converters&>().Taker(), std::declval<Stored&>()))>;
    }

    To to;
    From from;
};

/// `std::filesystem::path`, without its header.
template <class T>
concept PathLike = requires(const T& path) {
    path.generic_u8string();
    requires std::is_same_v<decltype(path.lexically_normal()), T>;
};

/// A path is UTF-8 with forward slashes, so that a file opens on any system.
template <class T>
std::string LendPath(void* at, bool blank, Borrower borrower) {
    T& path = *static_cast<T*>(at);
    const auto get = [&path] {
        const auto text = path.generic_u8string();
        return std::string(reinterpret_cast<const char*>(text.data()), text.size());
    };
    return detail::LendStored<std::string>(blank, borrower, get, [&path](const std::string& text) {
        path = T(decltype(path.generic_u8string())(text.begin(), text.end()));
        return std::string();
    });
}

} // namespace troupe::detail

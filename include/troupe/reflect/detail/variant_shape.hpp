#pragma once

#include <cstddef>
#include <utility>
#include <variant>

namespace troupe::detail {

/// What untyped code can do with a variant.
struct VariantOperations {
    struct Held {
        std::size_t index;
        void* value; ///< Null if an exception has left it with none.
    };

    Held (*held)(const void* variant) noexcept;
    void* (*emplace)(void* variant, std::size_t index); ///< Gives it a new value of that alternative, and returns that.
};

template <class T>
inline constexpr bool IsVariant = false;
template <class... Ts>
inline constexpr bool IsVariant<std::variant<Ts...>> = true;

template <class T, class = std::make_index_sequence<std::variant_size_v<T>>>
struct VariantOf;

template <class T, std::size_t... Indices>
struct VariantOf<T, std::index_sequence<Indices...>> {
    static VariantOperations::Held Held(const void* at) noexcept {
        T* const variant = static_cast<T*>(const_cast<void*>(at));
        void* const values[] = {std::get_if<Indices>(variant)...};
        return {variant->index(), variant->index() < sizeof...(Indices) ? values[variant->index()] : nullptr};
    }

    static void* Emplace(void* at, std::size_t index) {
        (void)((index == Indices && (static_cast<T*>(at)->template emplace<Indices>(), true)) || ...);
        return Held(at).value;
    }

    static constexpr VariantOperations operations{&Held, &Emplace};
};

} // namespace troupe::detail

#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../core/detail/function_ref.hpp"
#include "type_operations.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

// Maps and sets. They are known by what they can do, so that their headers need not be included, and other libraries'
// serve too.
namespace troupe::detail {

/// What untyped code can do with a map or a set. A set's values are its keys, which must not be changed.
struct KeyedOperations {
    enum class Action : std::uint8_t { Find, Insert, Erase };

    std::size_t (*count)(const void* container) noexcept;
    void (*clear)(void* container);
    void (*each)(void* container, FunctionRef<void(const void* key, void* value)> visit);

    /// Acts on the key that `fillKey` writes, unless that returns false. Returns the key's value, or null.
    void* (*lookUp)(void* container, Action action, Borrower fillKey);

    /// Lets `keep` change each key, or return false to drop its entry. Null if the keys can hold no entity.
    void (*rekey)(void* container, Borrower keep);
};

/// Not a class that derives from one, which may have more state.
template <class T>
inline constexpr bool IsSpecialisation = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool IsSpecialisation<Template<Arguments...>> = true;

template <class T>
concept KeyedLike = IsSpecialisation<T> && std::is_copy_constructible_v<typename T::key_type> &&
                    requires(T& container, const typename T::key_type& key) {
                        container.find(key) != container.end();
                        container.erase(key);
                        container.clear();
                        container.size();
                    };

template <class T>
concept MapLike = KeyedLike<T> && std::is_move_constructible_v<typename T::mapped_type> &&
                  requires(T& map, const typename T::key_type& key) { map.try_emplace(key).second; };

template <class T>
concept SetLike = KeyedLike<T> && std::is_same_v<typename T::key_type, typename T::value_type> &&
                  requires(T& set, const typename T::key_type& key) { set.insert(key).second; };

template <class T>
struct KeyedOf {
    using KeyType = typename T::key_type;

    template <class Entry>
    static const KeyType* KeyIn(const Entry& entry) noexcept {
        if constexpr (MapLike<T>) {
            return AddressOf(entry.first);
        } else {
            return AddressOf(entry);
        }
    }

    template <class Entry>
    static void* ValueIn(Entry&& entry) noexcept {
        if constexpr (MapLike<T>) {
            return AddressOf(entry.second);
        } else {
            return const_cast<KeyType*>(AddressOf(entry));
        }
    }

    static std::size_t Count(const void* container) noexcept { return static_cast<const T*>(container)->size(); }
    static void Clear(void* container) { static_cast<T*>(container)->clear(); }

    static void Each(void* container, FunctionRef<void(const void*, void*)> visit) {
        for (auto&& entry : *static_cast<T*>(container)) {
            visit(KeyIn(entry), ValueIn(entry));
        }
    }

    static void* LookUp(void* at, KeyedOperations::Action action, Borrower fillKey) {
        T& container = *static_cast<T*>(at);
        KeyType key = KeyType();
        if (!fillKey(AddressOf(key))) {
            return nullptr;
        }
        if (action == KeyedOperations::Action::Erase) {
            return container.erase(key), nullptr;
        }
        if (action == KeyedOperations::Action::Find) {
            const auto found = container.find(key);
            return found != container.end() ? ValueIn(*found) : nullptr;
        }
        if constexpr (MapLike<T>) {
            return ValueIn(*container.try_emplace(std::move(key)).first);
        } else {
            return ValueIn(*container.insert(std::move(key)).first);
        }
    }

    static void Rekey(void* at, Borrower keep) {
        T old(std::move(*static_cast<T*>(at)));
        T& container = *static_cast<T*>(at);
        container.clear();
        for (auto&& entry : old) {
            if (KeyType key = *KeyIn(entry); keep(AddressOf(key))) {
                if constexpr (MapLike<T>) {
                    container.try_emplace(std::move(key), std::move(entry.second));
                } else {
                    container.insert(std::move(key));
                }
            }
        }
    }

    static constexpr KeyedOperations operations = [] {
        KeyedOperations made{&Count, &Clear, &Each, &LookUp, nullptr};
        if constexpr (std::is_class_v<KeyType> && !std::is_same_v<KeyType, std::string>) {
            made.rekey = &Rekey;
        }
        return made;
    }();
};

} // namespace troupe::detail

#pragma once

#include "../config.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace troupe::detail {

/// A type's identity. Within a module the address of this object decides; across modules, the name.
struct TypeInfo {
    std::string_view name;
    std::uint32_t hash;
    const void* module; ///< Null for a type that was made at run time.
};

TROUPE_DETAIL_PER_MODULE inline constinit char thisModule = 0;

// g++ leaves a function's own namespace out of the names in its signature, so this one holds no type.
namespace naming {

template <class T>
constexpr const char* SignatureNaming() noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

} // namespace naming

/// Cuts the type out of a signature, by where `double` stands in a known one.
constexpr std::string_view NameWithin(std::string_view signature) noexcept {
    constexpr std::string_view known = naming::SignatureNaming<double>();
    constexpr std::string_view word = "double";
    return signature.substr(known.rfind(word), signature.size() - (known.size() - word.size()));
}

constexpr std::uint32_t HashName(std::string_view name) noexcept {
    std::uint32_t hash = 2166136261U;
    for (const char c : name) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    }
    return hash ^ (hash >> 15U);
}

template <class T>
inline constexpr std::string_view TypeName = NameWithin(naming::SignatureNaming<T>());

template <class T>
inline constexpr std::uint32_t TypeHash = HashName(TypeName<T>);

/// Not const, so that a linker that folds equal constants keeps two types of one name apart.
template <class T>
inline constinit TypeInfo typeInfoOf{TypeName<T>, TypeHash<T>, &thisModule};

/// Makes a type that no two modules share.
template <class T>
struct PerModule : T {};

/// Whether a name means the same type in every module: false for anonymous, unnamed and local types.
bool IsPortableName(std::string_view name) noexcept;

inline bool IsSameType(const TypeInfo& a, const TypeInfo& b) noexcept {
    return &a == &b || (a.hash == b.hash && a.module != b.module && a.name == b.name && IsPortableName(a.name));
}

/// The name as a person would write it.
std::string DisplayName(const TypeInfo& type);

/// `Get<Velocity>`, or just the operation if `type` is null.
std::string Spell(const char* operation, const TypeInfo* type);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "type_info.ipp"
#endif

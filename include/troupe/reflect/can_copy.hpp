#pragma once

/// @file
/// `CanCopy`, which says whether a described type may be copied. Include `<troupe/reflect.hpp>`.

#include <type_traits>

namespace troupe {

/// Whether `CopyEntity` and `CopyScene` may use a type's copy constructor. If not, they leave the type out and report
/// it. Specialise it to false for a type whose copy would share what it owns, or whose copy constructor is declared but
/// does not compile. Do that before the type is described.
///
/// ```cpp
/// struct Bag { std::vector<std::unique_ptr<int>> items; };
/// template <> inline constexpr bool troupe::CanCopy<Bag> = false;
/// ```
template <class T>
inline constexpr bool CanCopy = std::is_copy_constructible_v<T>;

} // namespace troupe

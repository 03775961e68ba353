#pragma once

#include "../../core/config.hpp"
#include "../../core/result.hpp"
#include "../../core/timestep.hpp"
#include "../../reflect.hpp"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace troupe {
class LuaFunction;
}

// C++ values to Lua and back, with their types checked as a described type's fields are. The templates only erase a
// value's type, so that a game's file need not read the runtime.
namespace troupe::detail::lua {

struct KeptFunction;
struct Runtime;

struct FunctionAccess {
    template <class Holder>
    static auto& KeptBy(Holder& function) noexcept {
        return function.kept_;
    }
};

/// Misuse if it needs a type that is not in the catalog.
const TypeDescription& DescriptionOf(Runtime& runtime, const TypeShape& shape);

template <class T>
inline constexpr bool HoldsBareId = std::is_same_v<T, EntityId>;
template <class T>
    requires IsContainer<T>
inline constexpr bool HoldsBareId<T> = HoldsBareId<typename ContainerOf<T>::Element>;

template <class T>
const TypeDescription& TypeOf(Runtime& runtime) {
    static_assert(!HoldsBareId<T>, "troupe: an EntityId does not say which scene it is of. Use an Entity.");
    static_assert(IsBuiltIn<T> || Describable<T>,
                  "troupe: Lua exchanges what a described field can hold, and LuaFunction, DataValue and Scene&.");
    return DescriptionOf(runtime, shapeOf<T>);
}

// Each of these pushes one value; or sets the fault, and returns false.
bool PushScene(Runtime& runtime, Scene& scene);
bool PushFunction(Runtime& runtime, const KeptFunction* function);
bool PushValue(Runtime& runtime, const DataValue& data);
bool PushString(Runtime& runtime, std::string text);
bool PushObject(Runtime& runtime, const TypeDescription& type, const void* object);

/// `T` may be const.
template <class T>
bool PushFrom(Runtime& runtime, const void* at) {
    using Plain = std::remove_cv_t<T>;
    [[maybe_unused]] T& value = *static_cast<T*>(const_cast<void*>(at));
    if constexpr (std::is_same_v<Plain, Scene>) {
        return PushScene(runtime, value);
    } else if constexpr (std::is_same_v<Plain, LuaFunction>) {
        return PushFunction(runtime, FunctionAccess::KeptBy(value).get());
    } else if constexpr (std::is_same_v<Plain, DataValue>) {
        return PushValue(runtime, value);
    } else if constexpr (std::is_convertible_v<T&, std::string_view>) {
        return PushString(runtime, std::string(value));
    } else if constexpr (std::is_same_v<Plain, Timestep>) {
        return PushValue(runtime, value.GetSeconds());
    } else {
        return PushObject(runtime, TypeOf<Plain>(runtime), at);
    }
}

/// A C++ value that is to go to Lua. It is borrowed.
struct Outgoing {
    bool (*push)(Runtime&, const void*);
    const void* at;
};

/// A C++ object that is to be given a value from Lua. It is borrowed.
struct Incoming {
    enum class Form : std::uint8_t { ScenePointer, Function, Data, Handle, OptionalHandle, Object };

    Form form;
    void* at;                                           ///< For a function, its pointer to a `KeptFunction`.
    const TypeDescription& (*type)(Runtime&) = nullptr; ///< For an object, or an entity's handle.
};

using OutgoingList = std::initializer_list<Outgoing>;
using IncomingList = std::initializer_list<Incoming>;

template <class T>
Outgoing Send(T& value) noexcept {
    return {&PushFrom<T>, AddressOf(value)};
}

template <class T>
Incoming Receive(T& value) noexcept {
    if constexpr (std::is_same_v<T, Scene*>) {
        return {Incoming::Form::ScenePointer, static_cast<void*>(&value)};
    } else if constexpr (std::is_same_v<T, LuaFunction>) {
        return {Incoming::Form::Function, &FunctionAccess::KeptBy(value)};
    } else if constexpr (std::is_same_v<T, DataValue>) {
        return {Incoming::Form::Data, &value};
    } else if constexpr (std::is_same_v<T, std::optional<Entity>>) {
        return {Incoming::Form::OptionalHandle, &value, &TypeOf<typename T::value_type>};
    } else {
        return {std::is_same_v<T, Entity> ? Incoming::Form::Handle : Incoming::Form::Object, AddressOf(value),
                &TypeOf<T>};
    }
}

/// `name` says in an error which value it is.
Result<> ReadValue(Runtime& runtime, int index, const Incoming& to, std::string_view name);

/// Reads the values from `first` on. Those that are missing count as nil. An error names one as `what` and its number.
Result<> ReadValues(Runtime& runtime, int first, IncomingList destinations, std::string_view what);

/// Calls the function at `function`, with everything above it and then `args`.
Result<> CallPushed(Runtime& runtime, int function, std::string_view callee, OutgoingList args, IncomingList results);

/// No result, one, or a tuple of them.
template <class... Ts>
struct Outcome {
    using Type = std::tuple<Ts...>;
};
template <class T>
struct Outcome<T> {
    using Type = T;
};
template <>
struct Outcome<> {
    using Type = void;
};

template <class... Ts>
using ResultOf = Result<typename Outcome<Ts...>::Type>;

/// Gives `fill` a destination for each of `Ts`, and returns what it put there, or its error.
template <class... Ts, class Fill>
ResultOf<Ts...> Collect(const Fill& fill) {
    if constexpr (sizeof...(Ts) == 0) {
        return fill({});
    } else {
        auto values = typename Outcome<Ts...>::Type();
        Result<> filled;
        if constexpr (sizeof...(Ts) == 1) {
            filled = fill({lua::Receive(values)});
        } else {
            filled = std::apply([&fill](Ts&... each) { return fill({lua::Receive(each)...}); }, values);
        }
        return filled ? ResultOf<Ts...>(std::move(values)) : ResultOf<Ts...>(filled.Error());
    }
}

} // namespace troupe::detail::lua

#if TROUPE_DETAIL_DEFINITIONS
#include "marshal.ipp"
#endif

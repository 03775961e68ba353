#pragma once

#include "../../reflect.hpp"
#include "../lua_function.hpp"
#include "call.hpp"
#include "values.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

// C++ values to Lua and back, with their types checked as a described type's fields are.
namespace troupe::detail::lua {

/// What a parameter is read into. Text is copied, and a scene is borrowed.
template <class T>
using Stored = std::conditional_t<
    std::is_convertible_v<T, std::string_view>, std::string,
    std::conditional_t<std::is_same_v<std::remove_cvref_t<T>, Scene>, Scene*, std::remove_cvref_t<T>>>;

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

class Marshal {
public:
    explicit Marshal(Runtime& runtime) noexcept : runtime_(runtime) {}

    /// On a failure it sets the fault.
    template <class T>
    bool Push(T&& value) {
        using Plain = std::remove_cvref_t<T>;
        if constexpr (std::is_same_v<Plain, Scene>) {
            const SceneCell* const cell = CellOf(runtime_, value);
            return cell != nullptr && runtime_.Protect([cell](lua_State* L) { Vm::Push(L, cell->slot); });
        } else if constexpr (std::is_same_v<Plain, LuaFunction>) {
            const bool ours = value.kept_ != nullptr && value.kept_->runtime.get() == &runtime_;
            return runtime_.Protect(
                [&](lua_State* L) { ours ? Vm::Push(L, value.kept_->function.Slot()) : lua_pushnil(L); });
        } else if constexpr (std::is_same_v<Plain, DataValue>) {
            return PushValue(value, nullptr);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            return PushValue(std::string(value), nullptr);
        } else if constexpr (std::is_same_v<Plain, Timestep>) {
            return PushValue(value.GetSeconds(), nullptr);
        } else {
            return PushObject(TypeOf<Plain>(), AddressOf(value));
        }
    }

    /// On a failure it sets `error`. `what` and `number` say which value it is.
    template <class T>
    bool Read(int index, T& value, std::string_view what, int number) {
        const std::string name = number != 0 ? Join({what, " ", std::to_string(number)}) : std::string(what);
        const Place place{nullptr, name};
        DataReader reader(runtime_, nullptr);
        if constexpr (std::is_same_v<T, Scene*>) {
            const auto* const cell = HandleAt<SceneCell>(runtime_.current, index, runtime_.sceneMeta);
            value = cell != nullptr ? cell->scene : nullptr;
            (void)(value != nullptr ||
                   reader.findings.Fail(place, 0, {"expected a scene that has not been destroyed."}));
        } else if constexpr (std::is_same_v<T, LuaFunction>) {
            ReadFunction(index, value, place, reader.findings);
        } else if constexpr (std::is_same_v<T, std::optional<Entity>>) {
            return lua_isnoneornil(runtime_.current, index) || Read(index, value.emplace(), what, number);
        } else if constexpr (std::is_same_v<T, DataValue>) {
            value = reader.Read(index, nullptr, place);
        } else {
            reader.ReadInto(index, TypeOf<T>(), AddressOf(value), place);
        }
        error = reader.findings.error.value_or(DataError());
        return !reader.findings.error;
    }

    /// Reads the values from `first` on. Those that are missing count as nil.
    template <class... Ts>
    bool ReadAll(int first, std::tuple<Ts...>& values, [[maybe_unused]] std::string_view what) {
        [[maybe_unused]] int number = 0;
        if (lua_checkstack(runtime_.current, LUA_MINSTACK + static_cast<int>(sizeof...(Ts))) == 0) {
            return error = {"", 0, "", "stack overflow"}, false;
        }
        return std::apply(
            [&](Ts&... each) { return ((++number, Read(first + number - 1, each, what, number)) && ...); }, values);
    }

    /// What a call left from `first` on, as its caller asked for it.
    template <class... Ts>
    ResultOf<Ts...> TakeResults(int first, std::string_view callee) {
        std::tuple<Ts...> values;
        if (!ReadAll(first, values, "result")) {
            return DataError{"", 0, Join({callee, callee.empty() ? "" : ": ", error.place}), error.cause};
        }
        if constexpr (sizeof...(Ts) == 0) {
            return {};
        } else if constexpr (sizeof...(Ts) == 1) {
            return std::move(std::get<0>(values));
        } else {
            return values;
        }
    }

    /// Calls the function at `function`, with everything above it and then `args`.
    template <class... Results, class... Args>
    ResultOf<Results...> CallWith(int function, std::string_view callee, Args&&... args) {
        if (!(Push(std::forward<Args>(args)) && ...) || !runtime_.CallFrom(function)) {
            return runtime_.Failure();
        }
        return TakeResults<Results...>(function, callee);
    }

    DataError error;

private:
    template <class T>
    const TypeDescription& TypeOf() {
        static_assert(!std::is_same_v<T, EntityId>,
                      "troupe: an EntityId does not say which scene it is of. Use an Entity.");
        static_assert(IsBuiltIn<T> || Describable<T>,
                      "troupe: Lua exchanges what a described field can hold, and LuaFunction, DataValue and Scene&.");
        if constexpr (IsBuiltIn<T>) {
            const TypeDescription* element = nullptr;
            if constexpr (IsContainer<T>) {
                element = &TypeOf<typename ContainerOf<T>::Element>();
            }
            return runtime_.BuiltIn<T>(element);
        } else {
            const TypeDescription* const type = runtime_.catalog.Find<T>();
            if (type == nullptr) {
                Misuse({"Lua cannot exchange a ", DisplayName(typeInfoOf<T>),
                        ", which is not in the catalog. Describe it first."});
            }
            return *type;
        }
    }

    bool PushValue(const DataValue& data, SceneCell* cell) {
        return runtime_.Protect([&](lua_State* L) { PushData(L, runtime_, data, cell); });
    }

    /// Its first handle says which scene its entities are of.
    bool PushObject(const TypeDescription& type, const void* object) {
        Scene* scene = nullptr;
        ForEachReference(type, const_cast<void*>(object), [&scene](const TypeDescription& reference, const void* at) {
            if (scene == nullptr && reference.internal.isHandle && LoadReference(reference, at)) {
                scene = &static_cast<const Entity*>(at)->GetScene();
            }
        });
        return PushValue(DataOf(type, object, scene != nullptr ? HostOf(*scene) : nullptr),
                         scene != nullptr ? CellOf(runtime_, *scene) : nullptr);
    }

    void ReadFunction(int index, LuaFunction& function, const Place& place, Findings& findings) {
        if (!lua_isfunction(runtime_.current, index)) {
            findings.Fail(place, 0, {"expected a function, but found ", luaL_typename(runtime_.current, index), "."});
        } else if (Anchor anchor = Anchor::Of(runtime_, index)) {
            function.kept_ =
                std::make_shared<KeptFunction>(KeptFunction{runtime_.shared_from_this(), std::move(anchor)});
        } else {
            findings.Fail(place, 0, {runtime_.fault.message});
        }
    }

    Runtime& runtime_;
};

} // namespace troupe::detail::lua

template <class... Results, class... Args>
auto troupe::LuaFunction::Call(Args&&... args) const {
    using Outcome = detail::lua::ResultOf<Results...>;
    if (!*this) {
        return Outcome(kept_ != nullptr ? detail::lua::ClosedError()
                                        : DataError{"", 0, "", "this LuaFunction is empty."});
    }
    const std::shared_ptr<detail::lua::Runtime> runtime = kept_->runtime; // the call may reassign this
    const detail::lua::StackMark mark(runtime->current);
    detail::lua::Marshal marshal(*runtime);
    return marshal.Push(*this) ? marshal.CallWith<Results...>(mark.First(), "", std::forward<Args>(args)...)
                               : Outcome(runtime->Failure());
}

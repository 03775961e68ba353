#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../core/detail/callback_shape.hpp"
#include "../../core/detail/function_ref.hpp"
#include "../../core/detail/signature.hpp"
#include "../../core/result.hpp"
#include "../../events/detail/listener_traits.hpp"
#include "conversion_shape.hpp"
#include "type_shape.hpp"

#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// What the compiler can tell of a member function, and how untyped code calls it.
struct MethodShape {
    using Filler = FunctionRef<bool(void* const* arguments)>;
    using Taker = FunctionRef<void(const void* result)>;

    const TypeShape* const* parameters; ///< The list ends with a null.
    const bool* needsEntity;            ///< For each parameter, whether it is an `Entity`, which must be alive.
    const TypeShape* result;            ///< Null if there is none.
    bool isConst;

    /// Calls the method, unless `fill` returns false. Returns the error that the method returned, if any.
    Result<> (*call)(void* object, Filler fill, Taker take);

    const CallbackShape* callback; ///< Of a timer or a listener that calls it.

    /// Null unless it can be a listener for its last parameter. Returns whether it stopped the event.
    bool (*hear)(void* object, EntityId target, const void* event) = nullptr;
};

/// An optional entity is held as one that may be null.
template <class P>
using ArgumentOf = std::conditional_t<std::is_same_v<HolderOf<P>, std::optional<Entity>>, Entity, HolderOf<P>>;

template <class R>
struct ReturnedBy {
    using Type = ArgumentOf<R>;
};
template <class R>
struct ReturnedBy<Result<R>> : ReturnedBy<R> {};

template <class R, class... Ps>
inline constexpr bool MayListen = false;

template <class R, Describable E>
inline constexpr bool MayListen<R, E> = std::is_void_v<R> || std::is_same_v<R, Propagation>;

template <class R, class E>
inline constexpr bool MayListen<R, EntityId, E> = MayListen<R, E>;

template <class T, auto Member, class Parameters = typename Signature<decltype(Member)>::Parameters>
struct MethodOf;

template <class T, auto Member, class... Ps>
struct MethodOf<T, Member, TypeList<Ps...>> {
    static_assert(
        ((!std::is_lvalue_reference_v<Ps> || std::is_const_v<std::remove_reference_t<Ps>>) && ...),
        "troupe: a described method is given copies, so changing one would do nothing. Take it by value or as "
        "const, and return what has changed; or take the Entity.");

    using Declared = std::remove_cvref_t<typename Signature<decltype(Member)>::Return>;
    using Returned = typename ReturnedBy<Declared>::Type;

    template <class P>
    static decltype(auto) Pass(ArgumentOf<P>& held) noexcept {
        if constexpr (std::is_same_v<HolderOf<P>, std::optional<Entity>>) {
            return held.GetId() ? std::optional(held) : std::nullopt;
        } else if constexpr (std::is_same_v<std::decay_t<P>, const char*>) {
            return held.c_str();
        } else {
            return std::move(held);
        }
    }

    template <class Value>
    static Result<> Give(const Value& value, MethodShape::Taker take) {
        if constexpr (std::is_same_v<Value, Result<>>) {
            return value;
        } else if constexpr (IsResult<Value>) {
            return value ? Give(value.Value(), take) : value.Error();
        } else if constexpr (std::is_same_v<Value, std::optional<Entity>>) {
            return Give(value.value_or(Entity()), take);
        } else if constexpr (!std::is_same_v<Value, Returned>) {
            return Give(static_cast<Returned>(value), take);
        } else {
            return take(AddressOf(value)), Result<>();
        }
    }

    static Result<> Call(void* object, MethodShape::Filler fill, [[maybe_unused]] MethodShape::Taker take) {
        const auto call = [&](ArgumentOf<Ps>&... held) -> Result<> {
            if (void* const arguments[] = {AddressOf(held)..., nullptr}; !fill(arguments)) {
                return {};
            }
            auto* const self = AsDeclarer(static_cast<T*>(object), Member);
            if constexpr (std::is_void_v<Declared>) {
                return (self->*Member)(Pass<Ps>(held)...), Result<>();
            } else {
                return Give((self->*Member)(Pass<Ps>(held)...), take);
            }
        };
        std::tuple<ArgumentOf<Ps>...> arguments;
        return std::apply(call, arguments);
    }

    static bool Hear(void* object, EntityId target, const void* event) {
        MemberListener<Member, T> listener{static_cast<T*>(object)};
        return Notify(listener, target, *static_cast<const EventOf<Member>*>(event));
    }

    static constexpr bool needsEntity[] = {std::is_same_v<HolderOf<Ps>, Entity>..., false};

    static constexpr MethodShape shape = [] {
        MethodShape made{ShapesOf<TypeList<ArgumentOf<Ps>...>>::list,
                         needsEntity,
                         nullptr,
                         std::is_invocable_v<decltype(Member), const T&, Ps...>,
                         &Call,
                         &methodCallbackOf<Member>};
        if constexpr (IsScript<T> && MayListen<Declared, std::remove_cvref_t<Ps>...> &&
                      std::is_invocable_v<decltype(Member), T&, const std::remove_cvref_t<Ps>&...>) {
            made.hear = &Hear;
        }
        if constexpr (!std::is_void_v<Returned>) {
            made.result = &shapeOf<Returned>;
        }
        return made;
    }();
};

} // namespace troupe::detail

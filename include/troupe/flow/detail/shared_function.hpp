#pragma once

#include "shared_object.hpp"

namespace troupe::detail {

/// An immutable callable that copies share.
template <class Signature>
class SharedFunction;

template <class R, class... Args>
class SharedFunction<R(Args...)> {
public:
    SharedFunction() = default;

    template <class F>
    static SharedFunction Of(F function) {
        SharedFunction made;
        made.object_ = SharedObject::Own(::new F(static_cast<F&&>(function)));
        made.call_ = [](const void* object, Args... args) -> R {
            return static_cast<R>((*static_cast<const F*>(object))(static_cast<Args&&>(args)...));
        };
        return made;
    }

    explicit operator bool() const noexcept { return object_.Get() != nullptr; }
    R operator()(Args... args) const { return call_(object_.Get(), static_cast<Args&&>(args)...); }

private:
    SharedObject object_;
    R (*call_)(const void*, Args...) = nullptr;
};

} // namespace troupe::detail

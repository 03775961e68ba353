#pragma once

namespace troupe::detail {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for passing a lambda down through code that is not a template.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
public:
    template <class F>
    FunctionRef(const F& callable) noexcept
        : callable_(&callable),
          call_([](const void* self, Args... args) -> R { return (*static_cast<const F*>(self))(args...); }) {}

    R operator()(Args... args) const { return call_(callable_, args...); }

private:
    const void* callable_;
    R (*call_)(const void*, Args...);
};

} // namespace troupe::detail

// 20 component types and 20 queries, to time the compiler. compile_entt.cpp is the same program.
#include <troupe/ecs.hpp>

#include <utility>

namespace {

template <int N>
struct Value {
    int n;
};

template <int... N>
int Run(std::integer_sequence<int, N...>) {
    troupe::Registry registry;
    const troupe::EntityId id = registry.Create();
    (registry.Add<Value<N>>(id, N), ...);
    (registry.Each([](Value<N>& a, const Value<(N + 1) % 20>& b) { a.n += b.n; }), ...);
    return (registry.Get<Value<N>>(id).n + ...);
}

} // namespace

int TwentyQueriesInTroupe() {
    return Run(std::make_integer_sequence<int, 20>{});
}

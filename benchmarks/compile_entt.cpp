// 20 component types and 20 queries, to time the compiler. compile_troupe.cpp is the same program.
#include <entt/entity/registry.hpp>

#include <utility>

namespace {

template <int N>
struct Value {
    int n;
};

template <int... N>
int Run(std::integer_sequence<int, N...>) {
    entt::registry registry;
    const entt::entity id = registry.create();
    (registry.emplace<Value<N>>(id, N), ...);
    (registry.view<Value<N>, const Value<(N + 1) % 20>>().each(
         [](Value<N>& a, const Value<(N + 1) % 20>& b) { a.n += b.n; }),
     ...);
    return (registry.get<Value<N>>(id).n + ...);
}

} // namespace

int TwentyQueriesInEntt() {
    return Run(std::make_integer_sequence<int, 20>{});
}

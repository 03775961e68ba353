#include <troupe/flow.hpp>

#include <coroutine>

using namespace troupe;

// clang-format off
struct Position {};

Coroutine<> UseFlow(StateDefinition& state, [[maybe_unused]] Scene& scene) {
    state.tick = [](Timestep, Position&) {};
    co_await WaitNextFrame();
#ifdef FOREIGN_AWAITABLE // a Coroutine can await WaitSeconds.*poll it with WaitUntil
    co_await std::suspend_always();
#endif
#ifdef COROUTINE_AS_TIMER // returns a Coroutine, which would never run
    After(scene, 1, []() -> Coroutine<> { co_return; });
#endif
#ifdef COROUTINE_AS_SYSTEM // returns a Coroutine, which would never run
    scene.AddSystem(Phase::Update, [](Scene&, Timestep) -> Coroutine<> { co_return; });
#endif
#ifdef COROUTINE_AS_ACTION // returns a Coroutine, which would never run
    state.start = []() -> Coroutine<> { co_return; };
#endif
#ifdef MUTABLE_ACTION // cannot be mutable. Keep what changes in a component
    state.tick = [ticks = 0]() mutable { ++ticks; };
#endif
#ifdef ACTION_PARAMETER_BY_VALUE // a state's action or condition takes an Entity, a Timestep
    state.tick = [](Position) {};
#endif
}
// clang-format on

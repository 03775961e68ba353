// The time that a hook is given, and the warnings about its components.
#include "../../support/warnings.hpp"
#include "../probe.hpp"

#include <chrono>
#include <string>

using namespace troupe;
using namespace test;

namespace {

struct Implicit {
    Implicit(float value = 0) : seconds(value) {}
    float seconds;
};

struct Explicit {
    explicit Explicit(double value) : seconds(value) {}
    double seconds;
};

struct Aggregate {
    operator float() const { return seconds; }
    float seconds;
};

struct Marked {
    float seconds;
};

struct WholeMilliseconds {
    explicit WholeMilliseconds(int /*count*/) {}
};

struct Vector {
    explicit Vector(float /*x*/, float /*y*/ = 0) {}
};

template <class Time>
struct Timed : ScriptableEntity {
    void OnUpdate(Time time, const Number* /*number*/) { given.emplace(time); }
    std::optional<std::remove_cvref_t<Time>> given;
};

template <class Time>
auto TimeGivenAs() {
    Scene scene;
    const Timed<Time>& script = scene.CreateEntity().AddScript<Timed<Time>>();
    CHECK(WarningsOf([&] { scene.Update(0.25); }).empty());
    REQUIRE(script.given.has_value());
    return *script.given;
}

struct Walker : ScriptableEntity {
    void OnUpdate(Timestep /*dt*/, Position& /*position*/, Number* /*number*/, const Velocity& /*velocity*/) {}
};

#ifdef NDEBUG
constexpr bool Warns = false;
#else
constexpr bool Warns = true;
#endif

bool Has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__)
#pragma GCC diagnostic ignored "-Woverloaded-virtual"

class Behaviour : public ScriptableEntity {
public:
    virtual ~Behaviour() = default;

private:
    friend troupe::Access;
    virtual void OnStart() {}
    virtual void OnUpdate(Timestep /*dt*/) {}
};

class Hiding : public Behaviour {
    void OnStart() override {}
    [[maybe_unused]] void OnUpdate(Timestep /*dt*/, Position& /*position*/) {}
};

TEST_CASE_FIXTURE(Stage, "a private hook with other parameters than its base's is warned of") {
    const std::string warnings = WarningsOf([&] { scene.CreateEntity().AddScript<Hiding>(); });
    CHECK(Has(warnings, "Hiding::OnUpdate is out of troupe's reach"));
    CHECK_FALSE(Has(warnings, "OnStart"));
}
#endif

} // namespace

template <>
inline constexpr bool troupe::Timestep::ConvertsTo<Marked> = true;

static_assert(!detail::TimeParameter<WholeMilliseconds> && !detail::TimeParameter<std::chrono::milliseconds>);
static_assert(!detail::TimeParameter<Vector> && !detail::TimeParameter<Position> && !detail::TimeParameter<int>);
static_assert(!detail::TimeParameter<float&> && !detail::TimeParameter<Timestep&> && !detail::TimeParameter<Marked*>);

TEST_CASE("a hook that takes the engine's time class by value is given the time") {
    CHECK(TimeGivenAs<Implicit>().seconds == 0.25F);
    CHECK(TimeGivenAs<Explicit>().seconds == 0.25);
    CHECK(TimeGivenAs<Aggregate>().seconds == 0.25F);
    CHECK(TimeGivenAs<double>() == 0.25);
    CHECK(TimeGivenAs<std::chrono::duration<float>>().count() == 0.25F);
    CHECK(TimeGivenAs<std::chrono::duration<double, std::milli>>().count() == 250);
}

TEST_CASE("a class that is marked as a time is given it by reference too") {
    CHECK(TimeGivenAs<Marked>().seconds == 0.25F);
    CHECK(TimeGivenAs<const Marked&>().seconds == 0.25F);
    CHECK(TimeGivenAs<Marked&>().seconds == 0.25F);
}

TEST_CASE_FIXTURE(Stage, "an unmarked time class is a component by reference, and the warning says how to mark it") {
    const Entity entity = scene.CreateEntity();
    const auto& script = entity.AddScript<Timed<const Implicit&>>();
    CHECK(Has(WarningsOf([&] { scene.Update(1); }), "troupe::Timestep::ConvertsTo<Implicit> = true;") == Warns);
    CHECK_FALSE(script.given.has_value());
    entity.AddComponent<Implicit>(7.0F);
    scene.Update(1);
    CHECK(script.given.value().seconds == 7);
}

TEST_CASE_FIXTURE(Stage, "a component that is taken by value, and so for the time, is warned of once") {
    const Entity entity = scene.CreateEntity();
    entity.AddScript<Timed<Implicit>>();
    entity.AddComponent<Implicit>(7.0F);
    CHECK(Has(WarningsOf([&] { scene.Update(1); }), "takes a Implicit by value, so it is given the time") == Warns);
    CHECK(WarningsOf([&] { scene.Update(1); }).empty());
}

TEST_CASE_FIXTURE(Stage, "the warning for a skipped script names its entity and the missing component, once") {
    for (const char* name : {"Whole", "Asleep", "Lame"}) {
        const Entity entity = scene.CreateEntity(name);
        entity.AddScript<Walker>();
    }
    scene.FindEntityByName("Whole").AddComponent<Position>();
    scene.FindEntityByName("Whole").AddComponent<Velocity>();
    scene.FindEntityByName("Asleep").SetEnabled(false);
    scene.FindEntityByName("Lame").AddComponent<Position>();
    const std::string warning = WarningsOf([&] { scene.Update(0); });
    CHECK(Has(warning, "entity 2 (\"Lame\") has no test::Velocity.") == Warns);
    CHECK_FALSE((Has(warning, "Position") || Has(warning, "Number") || Has(warning, "ConvertsTo")));
    scene.CreateEntity().AddScript<Walker>();
    CHECK(WarningsOf([&] { scene.Update(0); }).empty());
}

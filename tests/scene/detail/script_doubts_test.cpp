// What looks like a hook, and is never called.
#include "../../support/warnings.hpp"
#include "../probe.hpp"

#include <string>

using namespace troupe;
using namespace test;

namespace {

struct FromUnity : ScriptableEntity {
    void Start() {}
    void Update() {}
};

struct TakesSeconds final : ScriptableEntity {
    void OnCreate() {}
    void Update(float /*dt*/, Position& /*position*/) {}
};

class AllPrivate : public ScriptableEntity {
    [[maybe_unused]] void Awake() {}
    [[maybe_unused]] void Update(Timestep /*dt*/) {}
};

struct HalfRenamed : ScriptableEntity {
    void OnUpdate() {}
    void LateUpdate() {}
};

struct Delegating : ScriptableEntity {
    void OnCreate() { Start(); }
    void OnFixedUpdate(float dt) { Update(dt); }
    void Start() {}
    void Update(float /*dt*/) {}
};

struct Unrelated : ScriptableEntity {
    enum Stride { Awake };
    struct LateUpdate {};
    void Start(int /*laps*/) {}
    void Update(const std::string& /*text*/) {}
    float start = 0;
};

class PrivateData : public ScriptableEntity {
public:
    void OnUpdate() { ++start; }

private:
    float start = 0;
};

class Shy : public ScriptableEntity {
public:
    void OnCreate() {}

private:
    [[maybe_unused]] void OnUpdate() {}
};

class ShyAndFinal final : public Shy {};

template <class S>
std::string WarningsOfAdding() {
    Scene scene;
    return WarningsOf([&] { scene.CreateEntity().AddScript<S>(); });
}

bool Has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("another engine's name for a hook is warned of, once") {
    const std::string warnings = WarningsOfAdding<FromUnity>();
    CHECK(Has(warnings, "::Start is not a hook, so troupe never calls it. To make it one, spell it OnStart."));
    CHECK(Has(warnings, "spell it OnUpdate."));
    CHECK(WarningsOfAdding<FromUnity>().empty());
    CHECK(Has(WarningsOfAdding<TakesSeconds>(), "spell it OnUpdate."));
    CHECK(Has(WarningsOfAdding<HalfRenamed>(), "spell it OnLateUpdate."));
}

TEST_CASE("such a name is warned of when it is private") {
    const std::string warnings = WarningsOfAdding<AllPrivate>();
    CHECK(Has(warnings, "spell it OnCreate."));
    CHECK(Has(warnings, "spell it OnUpdate."));
}

TEST_CASE("such a name is left alone if a hook may call it, or it has no hook's shape") {
    CHECK(WarningsOfAdding<Delegating>().empty());
    CHECK(WarningsOfAdding<Unrelated>().empty());
    CHECK(WarningsOfAdding<PrivateData>().empty());
}

TEST_CASE("a private hook in the base of a final script is warned of") {
    CHECK(Has(WarningsOfAdding<ShyAndFinal>(), "::OnUpdate is out of troupe's reach, so troupe never calls it."));
}

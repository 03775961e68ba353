// An engine's base class declares virtual hooks, and its scripts override them as they please.
#include "../../support/warnings.hpp"
#include "../probe.hpp"

#include <string>

using namespace troupe;
using namespace test;

namespace {

constexpr bool CompilerListsBases = !std::is_void_v<detail::ListedBases<Number>::Type>;

class Logging : public ScriptableEntity {
public:
    virtual ~Logging() = default;

protected:
    void Note(const char* word) const { GetResource<std::string>() += word; }
};

class Behaviour : public Logging {
protected:
    friend troupe::Access;
    virtual void OnCreate() {}
    virtual void OnStart() {}
    virtual void OnFixedUpdate(Timestep /*dt*/) {}
    virtual void OnUpdate(Timestep /*dt*/) { Note("base "); }
    virtual void OnLateUpdate(Timestep /*dt*/, const Number* /*number*/) const {}

private:
    virtual void OnEnable() noexcept {}
    virtual void OnDisable() {}
    virtual void OnDestroy() {}
};

class Idle final : public Behaviour {};

class Door final : public Behaviour {
protected:
    void OnUpdate(Timestep /*dt*/) override { Note("door "); }
};

class Gate : public Behaviour {
    void OnUpdate(Timestep /*dt*/) override { Note("gate "); }
};

class Enemy : public Behaviour {
public:
    void OnCreate() override { Note("create "); }

protected:
    void OnStart() override { Note("start "); }
    void OnUpdate(Timestep /*dt*/) override { Note("enemy "); }

private:
    void OnFixedUpdate(Timestep /*dt*/) final { Note("fixed "); }
    void OnDestroy() override { Note("destroy "); }
};

class Goblin : public Enemy {
    void OnEnable() noexcept override { Note("enable "); }
    void OnDisable() override { Note("disable "); }
};

class Chief final : public Goblin {
    void OnUpdate(Timestep dt) override { Enemy::OnUpdate(dt), Note("chief "); }
    void OnLateUpdate(Timestep /*dt*/, const Number* number) const override { Note(number == nullptr ? "late " : ""); }
};

/// Its one hook is always overridden, so no script shows which class declares it.
class Ticking : public Logging {
    friend troupe::Access;
    virtual void OnUpdate(Timestep dt) = 0;
};

class Clock : public Ticking {
protected:
    void OnUpdate(Timestep /*dt*/) override { Note("clock "); }
    void OnLateUpdate() { Note("chime "); }
};

template <class Base>
class Watch final : public Base {
    void OnUpdate(Timestep /*dt*/) override { this->Note("watch "); }
};

class Announced : public Logging {
    friend troupe::Access;
    using HookBase = Announced;
    virtual void OnUpdate(Timestep dt) = 0;
};

class Left : public virtual Behaviour {};
class Right : public virtual Behaviour {};

class Diamond final : public Left, public Right {
    void OnUpdate(Timestep /*dt*/) override { Note("diamond "); }
};

/// It is no script itself.
class HooksAlone {
public:
    virtual ~HooksAlone() = default;

private:
    friend troupe::Access;
    virtual void OnStart() {}
    virtual void OnUpdate(float /*dt*/) {}
};

class Mixed final : public Logging, public HooksAlone {
    void OnUpdate(float /*dt*/) override { Note("mixed "); }
};

/// It shows a hook of its own, and hides the only one of its base.
class Alarm final : public Ticking {
public:
    void OnStart() { Note("set "); }

private:
    void OnUpdate(Timestep /*dt*/) override { Note("ring "); }
};

class Befriending final : public Ticking {
    friend troupe::Access;
    void OnUpdate(Timestep /*dt*/) override { Note("own "); }
};

/// What a script logs in one frame, on being switched off and on, and at its end.
template <class S>
std::string LifeOf() {
    Scene scene;
    scene.SetFixedStep(1);
    const std::string& log = scene.GetRegistry().EmplaceResource<std::string>();
    const Entity entity = scene.CreateEntity();
    CHECK(WarningsOf([&] { entity.AddScript<S>(); }).empty());
    scene.Update(1);
    entity.SetEnabled(false);
    entity.SetEnabled(true);
    entity.Destroy();
    return log;
}

} // namespace

TEST_CASE("an override runs whatever its access, in a final script too") {
    CHECK(LifeOf<Idle>() == "base ");
    CHECK(LifeOf<Door>() == "door ");
    CHECK(LifeOf<Gate>() == "gate ");
    CHECK(LifeOf<Diamond>() == "diamond ");
    CHECK(LifeOf<Mixed>() == "mixed ");
}

TEST_CASE("every hook may be overridden at any level") {
    CHECK(LifeOf<Enemy>() == "create start fixed enemy destroy ");
    CHECK(LifeOf<Goblin>() == "create start fixed enemy disable enable destroy ");
    CHECK(LifeOf<Chief>() == "create start fixed enemy chief late disable enable destroy ");
}

TEST_CASE("a script that overrides all of its base's hooks runs, if it can be derived from or the base is known") {
    CHECK(LifeOf<Clock>() == "clock chime ");
    CHECK(LifeOf<Watch<Announced>>() == "watch ");
    CHECK(LifeOf<Watch<std::conditional_t<CompilerListsBases, Ticking, Announced>>>() == "watch ");
}

TEST_CASE("an override that may be out of sight is either called or warned of") {
    Scene scene;
    const std::string& log = scene.GetRegistry().EmplaceResource<std::string>();
    const std::string warnings = WarningsOf([&] { scene.CreateEntity().AddScript<Alarm>(); });
    scene.Update(0);
    CHECK(log == (CompilerListsBases ? "set ring " : "set "));
    CHECK((warnings.find("using HookBase") == std::string::npos) == CompilerListsBases);
}

TEST_CASE("a final script that is seen to befriend Access itself is not doubted") {
    CHECK(LifeOf<Befriending>() == "own ");
}

TEST_CASE("a hook that no class declares has no loop") {
    const detail::ScriptClass& watch = detail::scriptClassOf<Watch<Announced>>;
    CHECK((watch.update[0] == nullptr && watch.update[2] == nullptr && watch.onCreate == nullptr));
}

// Libraries that give scripts hooks of their own, and know nothing of each other.
#include "../probe.hpp"

#include <algorithm>
#include <string>

using namespace troupe;
using namespace test;

namespace {

struct Noise {};
struct Smell {};
struct Badge {};
struct Doom {};

struct Journaling : ScriptableEntity {
    void Note(char letter) const { GetResource<std::string>() += letter; }
};

struct Dog : Journaling {
    void OnCreate() const { Note('!'); }
    void OnNoise(const Noise& /*noise*/) const { Note('N'); }
    void OnSmell(const Smell& /*smell*/) const { Note('S'); }
};

struct Deaf : Journaling {
    void OnSmell(const Smell& /*smell*/) const { Note('S'); }
};

struct Doomed : Dog {};

class Hearing : public Journaling {
public:
    virtual ~Hearing() = default;

private:
    friend troupe::Access;
    virtual void OnStart() {}
    virtual void OnNoise(const Noise& /*noise*/) {}
};

class Bat final : public Hearing {
    void OnNoise(const Noise& /*noise*/) override { Note('B'); }
};

} // namespace

template <>
struct troupe::Access::Hook<Noise> {
    template <class S>
    static constexpr auto In() -> decltype(&S::OnNoise) {
        return &S::OnNoise;
    }
};

namespace troupe {

template <class S>
    requires(!std::is_null_pointer_v<decltype(Access::FindHook<Noise, S>())>)
void TroupeExtendScript(Noise /*key*/, S& script) {
    script.Note('n');
    script.template Subscribe<Access::FindHook<Noise, S>()>(script);
}

template <class S>
    requires requires { &S::OnSmell; }
void TroupeExtendScript(const Smell& /*key*/, S& script) {
    script.Note('s');
    script.template Subscribe<&S::OnSmell>(script);
}

} // namespace troupe

namespace {

/// It fits less well than the templates do, and is in the script's namespace.
void TroupeExtendScript(Badge /*key*/, const Dog& dog) {
    dog.Note('b');
}

void TroupeExtendScript(Doom /*key*/, Doomed& script) {
    script.GetEntity().Destroy();
}

template <class S>
std::string Sensed() {
    Scene scene;
    const std::string& log = scene.GetRegistry().EmplaceResource<std::string>();
    scene.CreateEntity().AddScript<S>();
    scene.Update(0);
    scene.GetEvents().Publish(Noise{});
    scene.GetEvents().Publish(Smell{});
    return log;
}

} // namespace

template <class S>
    requires std::is_base_of_v<Dog, S>
struct troupe::Entity::ScriptExtension<S, 4> {
    static void OnCreate(S& script) { script.Note('4'); }
};

TEST_CASE("every overload that fits extends a script once, before the numbered extensions and its own OnCreate") {
    std::string log = Sensed<Dog>();
    REQUIRE(log.size() == 7);
    std::sort(log.begin(), log.begin() + 3);
    CHECK(log == "bns4!NS");
    CHECK(Sensed<Deaf>() == "sS");
    CHECK((detail::scriptClassOf<Journaling>.onCreate == nullptr));
}

TEST_CASE("nothing more runs for a script that an extension has destroyed") {
    CHECK(Sensed<Doomed>().find_first_of("4!NS") == std::string::npos);
}

TEST_CASE("an extension can reach a private override, as troupe's own hooks do") {
    CHECK(Sensed<Bat>() == "nB");
}

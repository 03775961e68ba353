// Spawning a prefab, against making the same entities by hand. Each pass makes them, places them and destroys them.
// Only one row runs a frame in between, since starting scripts costs every contender the same. An item is one instance.
#include "harness.hpp"

#include <troupe/json.hpp>

#include <string>
#include <vector>

namespace {

using namespace bench;
using troupe::Entity;
using troupe::Scene;

struct Damage {
    int amount = 1;
    bool pierces = false;
};

struct Label {
    std::string text;
};

struct Mount {
    Entity hull;
};

struct Fuse : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt) { seconds -= dt; }

    float seconds = 1;
};

Entity MakeBullet(Scene& scene, std::string_view name = {}) {
    const Entity bullet = scene.CreateEntity(name);
    bullet.AddComponent<Position>(1.0F, 2.0F);
    bullet.AddComponent<Velocity>(3.0F, 4.0F);
    bullet.AddComponent<Damage>(5, true);
    bullet.AddScript<Fuse>().seconds = 6;
    return bullet;
}

/// A bullet's entry in a file, with more keys and more components.
std::string BulletEntry(const std::string& keys = "", const std::string& components = "") {
    return R"({"id": "root", )" + keys + R"("scripts": {"Fuse": {"seconds": 6}}, "components": {)" + components +
           R"("Position": {"x": 1, "y": 2}, "Velocity": {"x": 3, "y": 4}, "Damage": {"amount": 5, "pierces": true}}})";
}

struct Plain {
    static std::string Entries() { return BulletEntry(); }
    static Entity Make(Scene& scene) { return MakeBullet(scene); }
};

struct Named {
    static std::string Entries() { return BulletEntry(R"("name": "Bullet", )"); }
    static Entity Make(Scene& scene) { return MakeBullet(scene, "Bullet"); }
};

struct Labelled {
    static std::string Entries() { return BulletEntry("", R"("Label": {"text": "tracer"}, )"); }
    static Entity Make(Scene& scene) {
        const Entity bullet = MakeBullet(scene);
        bullet.AddComponent<Label>("tracer");
        return bullet;
    }
};

struct Family {
    static constexpr int Children = 3;

    static std::string Entries() {
        std::string entries = BulletEntry();
        for (int i = 0; i < Children; ++i) {
            entries += R"(, {"parent": "root", "components": )"
                       R"({"Position": {"x": 7, "y": 8}, "Mount": {"hull": {"$ref": "root"}}}})";
        }
        return entries;
    }
    static Entity Make(Scene& scene) {
        const Entity root = MakeBullet(scene);
        for (int i = 0; i < Children; ++i) {
            const Entity child = scene.CreateEntity();
            child.SetParent(root);
            child.AddComponent<Position>(7.0F, 8.0F);
            child.AddComponent<Mount>(root);
        }
        return root;
    }
};

struct Scriptless {
    static std::string Entries() {
        return R"({"components": {"Position": {"x": 1, "y": 2}, "Velocity": {"x": 3, "y": 4},)"
               R"( "Damage": {"amount": 5, "pierces": true}}})";
    }
    static Entity Make(Scene& scene) {
        const Entity spark = scene.CreateEntity();
        spark.AddComponent<Position>(1.0F, 2.0F);
        spark.AddComponent<Velocity>(3.0F, 4.0F);
        spark.AddComponent<Damage>(5, true);
        return spark;
    }
};

troupe::Prefab Load(troupe::TypeCatalog& catalog, const std::string& entries) {
    catalog.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
    catalog.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
    catalog.AddComponent<Damage>("Damage").Field("amount", &Damage::amount).Field("pierces", &Damage::pierces);
    catalog.AddComponent<Label>("Label").Field("text", &Label::text);
    catalog.AddComponent<Mount>("Mount").Field("hull", &Mount::hull);
    catalog.AddScript<Fuse>("Fuse").Field("seconds", &Fuse::seconds);
    const auto read = [&entries](const std::filesystem::path&) -> troupe::Result<std::string> {
        return R"({"format": "troupe scene", "version": 1, "entities": [)" + entries + "]}";
    };
    return troupe::LoadPrefab(catalog, "prefab.json", {.strict = true, .readFile = read}).Value();
}

std::uint64_t DigestOf(Scene& scene) {
    std::uint64_t sum = 0;
    scene.Each([&sum](Entity entity, const Position& p, const Velocity* v, const Damage* damage, const Label* label,
                      const Mount* mount) {
        const Fuse* const fuse = entity.TryGetScript<Fuse>();
        sum += Random::Mix(Digest(p.x, p.y) + entity.GetName().size() + (v != nullptr ? Digest(v->x, v->y) : 0) +
                           (damage != nullptr ? Digest(static_cast<float>(damage->amount), damage->pierces) : 0) +
                           (label != nullptr ? label->text.size() : 0) + (fuse != nullptr ? Digest(fuse->seconds) : 0) +
                           (mount != nullptr && mount->hull == entity.GetParent() ? 1 : 0));
    });
    return sum;
}

enum class Way { ByHand, OneByOne, ManyAtOnce };

template <class Shape, Way How>
class Spawning : public Work {
public:
    Spawning(std::size_t size, bool runs) : runs_(runs), roots_(size), prefab_(Load(catalog_, Shape::Entries())) {}

    void Pass() override {
        Spawn();
        DestroyAll();
    }

    std::uint64_t Checksum() override {
        Spawn();
        const std::uint64_t sum = DigestOf(scene_);
        DestroyAll();
        return sum + scene_.GetRegistry().Size();
    }

private:
    void Spawn() {
        const auto place = [this](Entity root, std::size_t i) {
            root.GetComponent<Position>() = PositionOf(i);
            roots_[i] = root;
        };
        if constexpr (How == Way::ManyAtOnce) {
            prefab_.Instantiate(scene_, roots_.size(), place);
        } else {
            for (std::size_t i = 0; i < roots_.size(); ++i) {
                place(How == Way::ByHand ? Shape::Make(scene_) : prefab_.Instantiate(scene_), i);
            }
        }
        if (runs_) {
            scene_.Update(FrameTime);
        }
    }

    void DestroyAll() {
        for (const Entity root : roots_) {
            root.Destroy();
        }
    }

    bool runs_;
    std::vector<Entity> roots_;
    troupe::TypeCatalog catalog_;
    troupe::Prefab prefab_;
    Scene scene_;
};

template <class Shape>
void AddRow(const char* name, bool runs = false) {
    const Row row{name, 1000};
    Add<Spawning<Shape, Way::ByHand>>(row, "by hand", runs);
    Add<Spawning<Shape, Way::OneByOne>>(row, "troupe, Instantiate", runs);
    Add<Spawning<Shape, Way::ManyAtOnce>>(row, "troupe, Instantiate many", runs);
}

const Suite suite([] {
    AddRow<Plain>("spawn three components and a script");
    AddRow<Named>("spawn the same with a name");
    AddRow<Labelled>("spawn the same with a string");
    AddRow<Family>("spawn the same with three children that refer to it");
    AddRow<Scriptless>("spawn three components alone");
    AddRow<Plain>("spawn three components and a script, and run a frame", true);
});

} // namespace

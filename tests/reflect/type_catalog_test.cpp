#include "../support/support.hpp"
#include "game_types.hpp"

#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

using Object = DataValue::Object;
using List = DataValue::List;
using Names = std::vector<std::string>;

struct Padding {
    virtual ~Padding() = default;
    double unused = 0;
};

struct Base {
    int inherited = 4;
};

struct alignas(64) Awkward : Padding, Base {
    explicit Awkward(int start) : own(start) {}
    Awkward(const Awkward&) = delete;

    int own;
    char bulk[300] = {};
};

} // namespace

TEST_CASE("a description gives names, kinds and nested types") {
    const Catalog catalog;
    using Kind = TypeDescription::Kind;
    const TypeDescription& type = *catalog.Find("Everything");
    CHECK(&type == catalog.Find<Everything>());
    CHECK(type.role == TypeDescription::Role::Component);
    CHECK(type.fields.size() == 16);
    CHECK(type.FindField("small")->type->size == 2);
    CHECK(type.FindField("small")->type->isSigned);
    CHECK(type.FindField("grid")->type->element->kind == Kind::Array);
    CHECK(type.FindField("items")->type->element == catalog.Find("Item"));
    CHECK(type.FindField("goal")->type->kind == Kind::Optional);
    CHECK(type.FindField("id")->type->kind == Kind::Entity);
    CHECK(type.FindField("team")->type->FindEnumerator("Neutral")->value == -1);
    CHECK(catalog.Find("HitPoints") == catalog.Find("Health"));
    CHECK(catalog.Find("Nothing") == nullptr);
    CHECK(catalog.GetNames(TypeDescription::Role::Event) == Names{"Damage"});
}

TEST_CASE("a mistake in a description is misuse") {
    Catalog catalog;
    CHECK_MISUSE("described already", catalog.AddComponent<Health>("Again"));
    CHECK_MISUSE("empty or taken", catalog.AddComponent<test::Tag>("HitPoints"));
    CHECK_MISUSE("empty or taken", catalog.AddComponent<test::Tag>(""));
    const auto builder = catalog.AddComponent<test::Position>("Position").Field("x", &test::Position::x, {"u"});
    CHECK_MISUSE("\"u\" is empty or taken", builder.Field("u", &test::Position::y));
    CHECK_MISUSE("\"x\" is empty or taken", builder.Field("y", &test::Position::y, {"x"}));
    TypeCatalog bare;
    CHECK_MISUSE("Transform.position holds a sample::Vec2",
                 bare.AddComponent<Transform>("Transform").Field("position", &Transform::position));
}

TEST_CASE("components and scripts are added, read, changed, listed and removed by name") {
    const Catalog catalog;
    Scene scene;
    const Entity entity = scene.CreateEntity("Hero");
    catalog.Add(entity, "Follower", Object{{"speed", 3}, {"target", entity.GetId()}}).Value();
    catalog.Add(entity, "Transform").Value();
    catalog.Add(entity, "Team", "Blue").Value();
    entity.AddComponent<test::Tag>();
    CHECK(catalog.List(entity) == Names{"Team", "Transform", "Follower"});
    CHECK(entity.GetScript<Follower>().target == entity);
    CHECK(entity.GetComponent<Team>() == Team::Blue);

    scene.Update(0);
    CHECK(entity.GetScript<Follower>().created == 1);
    CHECK(entity.GetScript<Follower>().GetEntity() == entity);
    catalog.Set(entity, "Transform", Object{{"position", Object{{"y", 2.5}}}}).Value();
    CHECK(catalog.Get(entity, "Transform").Value() ==
          Object{{"angle", 0.0F}, {"position", Object{{"x", 3.0F}, {"y", 2.5F}}}});

    catalog.Remove(entity, "Follower").Value();
    CHECK(!entity.HasScript<Follower>());
    CHECK(!catalog.Has(entity, "Follower"));
    CHECK(catalog.Has(entity, "Team"));
}

TEST_CASE("a wrong name or value is an error, and changes nothing") {
    const Catalog catalog;
    Scene scene;
    const Entity entity = scene.CreateEntity("Hero");
    entity.AddComponent<Health>(7);
    CHECK_ERROR("Helth: unknown component or script. Did you mean \"Health\"?", catalog.Get(entity, "Helth"));
    CHECK_ERROR("unknown component or script", catalog.Add(entity, "Damage"));
    CHECK_ERROR("(\"Hero\") has one already", catalog.Add(entity, "Health"));
    CHECK_ERROR("(\"Hero\") has none", catalog.Remove(entity, "Marker"));
    CHECK_ERROR("dead or null", catalog.Get(Entity(), "Health"));
    CHECK_ERROR("Health.lives: expected an integer from 0 to 255, but found 300",
                catalog.Set(entity, "Health", Object{{"now", 1}, {"lives", 300}}));
    CHECK_ERROR("Health.live: unknown field. Did you mean \"lives\"?",
                catalog.Set(entity, "Health", Object{{"now", 1}, {"live", 1}}));
    CHECK_ERROR("nobody is that dead", catalog.Set(entity, "Health", Object{{"now", -2000}}));
    CHECK_ERROR("Everything.items[1].count",
                catalog.Add(entity, "Everything", Object{{"items", List{Object(), Object{{"count", 1.5}}}}}));
    CHECK(entity.GetComponent<Health>().now == 7);
    CHECK(catalog.List(entity) == Names{"Health"});
}

TEST_CASE("an observer sees a component that is added by name with its fields filled") {
    const Catalog catalog;
    Scene scene;
    int seen = 0;
    const Subscription observer =
        scene.GetRegistry().OnAdd<Health>([&](EntityId, Health& health) { seen = health.now; });
    catalog.Add(scene.CreateEntity(), "HitPoints", Object{{"current", 12}}).Value();
    CHECK(seen == 12);
}

TEST_CASE("a type may be immovable, over-aligned, polymorphic, and need arguments") {
    TypeCatalog catalog;
    catalog.AddComponent<Awkward>("Awkward", 9).Field("own", &Awkward::own).Field("inherited", &Awkward::inherited);
    Scene scene;
    const Entity entity = scene.CreateEntity();
    catalog.Add(entity, "Awkward", Object{{"inherited", 5}}).Value();
    CHECK(entity.GetComponent<Awkward>().own == 9);
    CHECK(entity.GetComponent<Awkward>().inherited == 5);

    TypeCatalog without;
    without.AddComponent<Awkward>("Awkward");
    CHECK_ERROR("no default constructor", without.Add(scene.CreateEntity(), "Awkward"));
}

TEST_CASE("data is compared by kind and bits, and asking for the wrong kind is misuse") {
    CHECK(DataValue(Object{{"a", 1}, {"b", "two"}}) == Object{{"b", "two"}, {"a", 1U}});
    CHECK(DataValue(1) != 1.0);
    CHECK(DataValue(0.0) != -0.0);
    CHECK(DataValue(~std::uint64_t{0}).AsUnsigned() == ~std::uint64_t{0});
    CHECK_MISUSE("it is a string", DataValue("text").AsInteger());
    DataValue nested = List{List{1, 2}, 3};
    nested = nested.AsList()[0];
    CHECK(nested == List{1, 2});
}

TEST_CASE("nullptr is null data, and not a string") {
    CHECK(DataValue(nullptr).Is(DataValue::Kind::Null));
}

TEST_CASE("data that was made from an entity of another scene is misuse, and changes nothing") {
    const Catalog catalog;
    Scene scene;
    Scene other;
    const Entity own = scene.CreateEntity("Own");
    const DataValue stranger(other.CreateEntity());
    const auto holding = [](const DataValue& owner) {
        return DataValue(DataValue::Object{{"items", DataValue::List{DataValue::Object{{"owner", owner}}}}});
    };
    CHECK_MISUSE("Everything for entity 0 (\"Own\") refers to an entity of another scene",
                 catalog.Add(own, "Everything", holding(stranger)));
    CHECK(catalog.Add(own, "Everything", holding(DataValue(Entity()))));
    CHECK_MISUSE("another scene", catalog.Set(own, "Everything", holding(stranger)));
    CHECK(!own.GetComponent<Everything>().items.at(0).owner);

    CHECK(catalog.Set(own, "Everything", holding(DataValue(own))));
    CHECK(own.GetComponent<Everything>().items.at(0).owner == own);
    CHECK(catalog.Set(own, "Everything", holding(stranger.AsEntity())));
    CHECK(DataValue(own) == own.GetId());
}

#include "../support/support.hpp"

#include <troupe/core.hpp>
#include <troupe/core/detail/function.hpp>
#include <troupe/core/detail/gate.hpp>
#include <troupe/core/detail/text.hpp>
#include <troupe/core/detail/type_map.hpp>

#include <array>
#include <initializer_list>
#include <memory>
#include <unordered_set>

using namespace troupe;
using namespace test;

TEST_CASE("an id is 64 bits, null by default, ordered and hashable") {
    static_assert(sizeof(EntityId) == 8);
    const EntityId a = detail::MakeId(1, 1);
    const EntityId b = detail::MakeId(1, 3);
    CHECK_FALSE(EntityId{});
    CHECK(a);
    CHECK(a < b);
    CHECK(a != b);
    CHECK(std::unordered_set<EntityId>{a, b, a}.size() == 2);
}

TEST_CASE("setting the misuse handler returns the previous one") {
    const MisuseHandler other = [](std::string_view) { throw Accident(); };
    const MisuseHandler previous = SetMisuseHandler(other);
    CHECK_THROWS_AS(detail::Misuse({"x"}), Accident);
    CHECK((SetMisuseHandler(previous) == other));
    CHECK_MISUSE("troupe: xy", detail::Misuse({"x", "y"}));
}

TEST_CASE("a result holds a value or says where the data was wrong") {
    Result<std::unique_ptr<int>> good = std::make_unique<int>(3);
    REQUIRE(good);
    CHECK_MISUSE("is a success", good.Error());
    CHECK(*std::move(good).Value() == 3);

    const Result<int> bad = DataError{"one.json", 41, "entities[3]", "unknown component"};
    CHECK_FALSE(bad);
    CHECK(bad.Error().ToString() == "one.json:41: entities[3]: unknown component");
    CHECK_MISUSE("one.json:41", bad.Value());
    CHECK(DataError{"", 2, "", "odd"}.ToString() == "line 2: odd");
    CHECK(DataError{"", 0, "", "odd"}.ToString() == "odd");
    CHECK(Result<>());
}

TEST_CASE("a small callable keeps its state, and a large one is destroyed once") {
    detail::Function<int()> small([n = 0]() mutable { return ++n; });
    CHECK(small() == 1);
    detail::Function<int()> moved = std::move(small);
    CHECK(moved() == 2);
    moved = detail::Function<int()>([counted = Counted(7)] { return counted.Value(); });
    CHECK(moved() == 7);
    moved = {};
    CHECK(Counted::living == 0);
}

TEST_CASE("types of one name in one module are distinct") {
    detail::TypeMap<4> map;
    int first = 0;
    {
        struct Local {};
        map.Insert(detail::typeInfoOf<Local>, &first);
        CHECK(map.Find<Local>() == &first);
    }
    struct Local {};
    CHECK(map.Find<Local>() == nullptr);
}

TEST_CASE("troupe's own types are named in full, so that no game's type in another module matches one") {
    CHECK(detail::DisplayName(detail::typeInfoOf<detail::Gate>) == "troupe::detail::Gate");
    CHECK_FALSE(detail::IsPortableName(detail::TypeName<detail::PerModule<detail::Deferred>>));
}

TEST_CASE("erasing any set of types leaves the rest to be found, where their places collide and wrap round too") {
    std::array<detail::TypeInfo, 6> types{};
    const std::array<std::uint32_t, 6> hashes{62, 63, 62, 0, 63, 1}; // the table has 64 places
    for (unsigned erased = 0; erased < 64; ++erased) {
        CAPTURE(erased);
        const auto isErased = [&](const detail::TypeInfo& type) {
            return (erased >> (&type - types.data()) & 1U) != 0;
        };
        detail::TypeMap<4> map;
        for (std::size_t i = 0; i < types.size(); ++i) {
            types[i].hash = hashes[i];
            map.Insert(types[i], &types[i]);
        }
        map.EraseIf(isErased);
        for (const detail::TypeInfo& type : types) {
            CHECK(map.Find(type) == (isErased(type) ? nullptr : &type));
        }
    }
}

TEST_CASE("an erased type gives its place at the front to another, or to the placeholder") {
    int placeholder = 0;
    int number = 0;
    int tag = 0;
    detail::TypeMap<1> map(detail::globalHeap, &placeholder);
    map.EraseIf([](const detail::TypeInfo&) { return true; }); // it has no table yet
    map.Insert(detail::typeInfoOf<Number>, &number);
    map.Insert(detail::typeInfoOf<Tag>, &tag);
    map.EraseIf([](const detail::TypeInfo& type) { return &type == &detail::typeInfoOf<Number>; });
    CHECK(map.Find<Number>() == nullptr);
    CHECK(map.Peek<Tag>().value == &tag);
    map.EraseIf([](const detail::TypeInfo&) { return true; });
    CHECK(map.Peek<Tag>().value == &placeholder);
}

TEST_CASE("the nearest name is suggested, and users' text is quoted safely") {
    const std::array<std::string_view, 3> names{"Speed", "Health", "Wealth2"};
    CHECK(detail::SuggestNearest("helth", names) == " Did you mean \"Health\"?");
    CHECK(detail::Quote("a\x1b%s") == "\"a\\x1b%s\"");
    CHECK(detail::Quote(std::string(1000, 'x')).size() < 70);
}

TEST_CASE("a slip or a short form gets a suggestion, and another word does not") {
    const auto suggests = [](std::string_view wrong, std::string_view name) {
        return !detail::SuggestNearest(wrong, std::array{name}).empty();
    };
    using Pairs = std::initializer_list<std::array<std::string_view, 2>>;
    for (const auto& pair : Pairs{{"HEALTH", "Health"},
                                  {"hlth", "Health"},
                                  {"Hti", "Hit"},
                                  {"di", "id"},
                                  {"Trnasfrom", "Transform"},
                                  {"Esc", "Escape"},
                                  {"Shift", "LeftShift"},
                                  {"guard", "guard.lua"},
                                  {"Health", "game::Health"},
                                  {"\xE5\x89\xA3\xE5\xA3\xAB", "\xE6\x88\xA6\xE5\xA3\xAB"}}) {
        CHECK_MESSAGE(suggests(pair[0], pair[1]), std::string(pair[0]));
    }
    for (const auto& pair : Pairs{{"remarks", "prefab"},
                                  {"notes", "roots"},
                                  {"z", "x"},
                                  {"", "id"},
                                  {"tags", "name"},
                                  {"comment", "components"},
                                  {"mat", "format"},
                                  {"FooComponent", "TagComponent"},
                                  {"npc/orc.lua", "npc/bat.lua"}}) {
        CHECK_MESSAGE(!suggests(pair[0], pair[1]), std::string(pair[0]));
    }
}

TEST_CASE("quoted text has whole characters, and stray bytes are spelt out") {
    const std::string face = "\xF0\x9F\x98\x80";
    for (std::size_t before = 57; before < 60; ++before) {
        const std::string start(before, 'x');
        CHECK(detail::Quote(start + face) == '"' + start + "...\"");
    }
    CHECK(detail::Quote(face + "\xE9") == '"' + face + "\\xe9\"");
    CHECK(detail::Legible("...\x98\x80" + face + "\xF0\x9F... \xE9") == "..." + face + "... \\xe9");
}

TEST_CASE("a type's name is shown without what MSVC adds to it") {
    const detail::TypeInfo type{"class Pair<struct `anonymous namespace'::Subclass *,enum game::Kind>", 0, nullptr};
    CHECK(detail::DisplayName(type) == "Pair<Subclass *,game::Kind>");
}

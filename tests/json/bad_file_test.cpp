#include "json_fixture.hpp"

#include <filesystem>
#include <string>
#include <utility>

using namespace troupe;
using namespace sample;

namespace {

using Case = std::pair<std::string, std::string>;

void CheckRefused(std::initializer_list<Case> cases) {
    Files files;
    const Entity old = files.scene.CreateEntity("Old");
    const std::string before = files.Save();
    for (const Case& each : cases) {
        CAPTURE(each.second);
        CHECK_ERROR(each.second, files.Load(each.first));
        CHECK(files.Save() == before);
    }
    CHECK(old.IsAlive());
}

std::string WithField(const std::string& field) {
    return WithComponents("\"Everything\": {" + field + "}");
}

} // namespace

TEST_CASE("a file that is not UTF-8 is refused as that, with the line") {
    using namespace std::string_literals;
    CheckRefused({{"\xFF\xFE{\0}\0"s, "level.json:1: the file is not UTF-8"},
                  {"\xFE\xFF\0{\0}"s, "level.json:1: the file is not UTF-8"},
                  {"\0{\0}"s, "level.json:1: the file is not UTF-8"},
                  {"{\0}\0"s, "level.json:1: the file is not UTF-8"},
                  {"{\0\0\0}\0\0\0"s, "level.json:1: the file is not UTF-8"},
                  {SceneText("") + "\n\0junk"s, "level.json:3: the file is not UTF-8"},
                  {SceneText("{\"name\": \"caf\xE9\"}"), "level.json:2: the file is not UTF-8"}});
}

TEST_CASE("the parser's message quotes only the end of a long token, and only whole characters") {
    CheckRefused(
        {{SceneText("{\"name\": \"" + std::string(5000, 'a') + "\\q\"}"), "'..." + std::string(38, 'a') + "\\q'"},
         {SceneText("{\"name\": \xE2\x80\x9Cz\xE2\x80\x9D}"), "\xE2\x80\x9C'"}});
}

TEST_CASE("text that is not JSON is refused, with the line and the cause") {
    CheckRefused({{"", "level.json:1: this is not JSON: parse error"},
                  {" \n// nothing\n", "this is not JSON"},
                  {SceneText("{},\n"), ":3: entities: this is not JSON"},
                  {WithComponents("\"Marker\": {},"), ":2: entities[0].components: this is not JSON"},
                  {SceneText("{}\r\n\r\n{}"), ":4: entities: this is not JSON"},
                  {SceneText("{} {}"), "unexpected '{'; expected ']'"},
                  {SceneText("{'id': 1}"), ":2: entities[0]: this is not JSON"},
                  {SceneText("{}").substr(0, 30), ":1: this is not JSON"},
                  {SceneText("") + "x", "this is not JSON"},
                  {WithField("\"precise\": 1e999"), "Everything.precise: this is not JSON: number overflow"},
                  {WithField("\"precise\": NaN"), "Everything.precise: this is not JSON"},
                  {WithField("\"precise\": -Infinity"), "Everything.precise: this is not JSON"},
                  {WithField("\"flag\": true,\n\"flag\": false"),
                   ":3: entities[0].components.Everything: the key \"flag\" is given twice, first on line 2"},
                  {std::string(100'000, '['), ":1: lists and objects are nested deeper than the limit of 64"}});
}

TEST_CASE("indentation changes neither the line nor the cause of an error") {
    CheckRefused({{WithField("\n    \"flag\": 1\n\t  \n    "), ":3: entities[0].components.Everything.flag: expected"},
                  {WithField("\"grid\": [[\n  1.5\n  ]]"), ":3: entities[0].components.Everything.grid[0][0]"},
                  {WithField("\"huge\": 1\n    2"), ":3: entities[0].components.Everything: this is not JSON"},
                  {SceneText("{\"name\": \"two\n    lines\"}"), ":2: entities[0].name: this is not JSON"},
                  {"{\n    ", ":2: this is not JSON"},
                  {"{/*\n    ", ":2: this is not JSON"}});
}

TEST_CASE("a file of another format or a newer version is refused as such") {
    CheckRefused({{"[]", "expected an object, but found a list"},
                  {"{}", "format: expected \"troupe scene\", but the key is missing."},
                  {R"({"format": "troupe scene", "version": "1"})", "with no quotes"},
                  {R"({"format": "troupe machine", "version": 1})", "but found \"troupe machine\""},
                  {R"({"format": "troupe scene"})", "version: expected the format's version"},
                  {R"({"format": "troupe scene", "version": 4, "worlds": []})",
                   "version 4, and this troupe reads up to version 3"},
                  {R"({"format": "troupe scene", "version": 1})", "the key \"entities\" is missing"}});
}

TEST_CASE("a wrong value is refused, with its path") {
    CheckRefused({{WithComponents(R"("Health": {"lives": 300})"),
                   ":2: entities[0].components.Health.lives: expected an integer from 0 to 255, but found 300."},
                  {WithComponents("\"Health\": {\n\n\"now\": 1.5\n}"),
                   ":4: entities[0].components.Health.now: expected an integer from"},
                  {WithComponents(R"("Health": {"now": "5"})"), "expected an integer, but found a string"},
                  {WithComponents(R"("Health": {"now": -5000})"), "Health: nobody is that dead"},
                  {WithComponents(R"("Health": null)"), "expected an object, but found null"},
                  {WithComponents(R"("Team": "Bleu")"), "unknown Team \"Bleu\". Did you mean \"Blue\"?"},
                  {WithComponents(R"("Team": 1)"), "expected the name of a Team"},
                  {WithComponents(R"("Follower": {})"), "List it under \"scripts\""},
                  {WithField(R"("huge": -1)"), "from 0 to 18446744073709551615"},
                  {WithField(R"("huge": 18446744073709551616)"), "from 0 to 18446744073709551615"},
                  {WithField(R"("large": 9223372036854775808)"), "to 9223372036854775807"},
                  {WithField(R"("large": 9007199254740993.0)"), "may have been rounded"},
                  {WithField(R"("single": 1e39)"), "too large for a float"},
                  {WithField(R"("single": "NaN:00000001")"), "expected a number"},
                  {WithField(R"("flag": 1)"), "expected true or false"},
                  {WithField("\"grid\": [[1,\n2,\n3]]"), "grid[0]: the array holds 2 items, but 3 are given"},
                  {WithField("\"grid\": [[1\n,true\n]]"), ":3: entities[0].components.Everything.grid[0][1]"},
                  {WithField(R"("handle": "a")"), R"(as {"$ref": "its id"})"}});
}

TEST_CASE("wrong ids, references and parents are refused") {
    CheckRefused(
        {{SceneText("{\"id\": \"a\"},\n{\"id\": \"a\"}"), ":3: entities[1].id: the id \"a\" is given twice"},
         {SceneText(R"({"id": 7})"), "entities[0].id: expected a string"},
         {SceneText(R"({"id": ""})"), "an id is not empty"},
         {SceneText("4"), "entities[0]: expected an object"},
         {SceneText(R"({"compnents": {}})"), "compnents: unknown key. Did you mean \"components\"?"},
         {SceneText(R"({"overrides": {}})"), "only an entity that has a \"prefab\""},
         {SceneText(R"({"id": "door"}, {"parent": "dor"})"),
          "entities[1].parent: no entity in this file has the id \"dor\". Did you mean \"door\"?"},
         {WithField(R"("handle": {"$ref": "gone"})"), "Everything.handle: no entity in this file has the id \"gone\""},
         {WithField(R"("handle": {"$ref": "a", "x": 1})"), "with no other key"},
         {SceneText(R"({"id": "a", "parent": "a"})"), R"(the parents form a cycle: "a" -> "a".)"},
         {SceneText(R"({"parent": "a"}, {"id": "a", "parent": "b"}, {"id": "b", "parent": "a"})"),
          R"(entities[1].parent: the parents form a cycle: "a" -> "b" -> "a".)"},
         {SceneText(R"({"id": "a", "children": ["b", "b"]}, {"id": "b", "parent": "a"})"), "listed twice"}});
}

TEST_CASE_FIXTURE(Files, "a file that is missing, or over the limit, is refused without being read") {
    CHECK_ERROR("none.json: cannot read the file", LoadScene(scene, catalog, folder / "none.json"));
    std::filesystem::resize_file(folder.Write("huge.json", ""), std::uintmax_t{1} << 33U);
    CHECK_ERROR("larger than the limit of 256 MiB", LoadScene(scene, catalog, folder / "huge.json"));
}

TEST_CASE_FIXTURE(Files, "a syntax error quotes whole characters, and an unrelated key gets no suggestion") {
    const std::string euro = "\xE2\x82\xAC";
    CHECK_ERROR(euro + "'", Load(SceneText(euro)));
    for (const std::string padding : {"", "a", "aa"}) {
        CHECK_ERROR("'..." + euro, Load("\"" + Replaced(std::string(30, 'e'), "e", euro) + padding));
    }
    CHECK(test::ErrorOf(Load(SceneText(R"({"remarks": 1})"))).ends_with("unknown key."));
}

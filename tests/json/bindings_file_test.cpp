#include "json_fixture.hpp"

#include <string>
#include <vector>

using namespace troupe;

namespace {

const std::filesystem::path bindingsPath = TROUPE_TEST_SAMPLES "/version1-bindings.json";

} // namespace

TEST_CASE("bindings of format version 1 open whole, and are saved as they were") {
    ActionMap map;
    CHECK(LoadBindings(map, bindingsPath).Value().empty());
    CHECK(map.GetBindings("Jump") == std::vector<InputBinding>{Key::Space, {Key::LeftAlt, MouseButton::Left}});
    CHECK(map.GetBindings("Move").at(0).direction == InputDirection::Left);
    const test::Folder folder;
    SaveBindings(map, folder / "keys.json").Value();
    CHECK(test::TextOf(folder / "keys.json") == test::TextOf(bindingsPath));
}

TEST_CASE("a file rebinds the actions that it names; one that the game lacks is reported and kept") {
    ActionMap map;
    map.Add("Jump", {Key::J});
    map.Add("Moves", {Key::M});
    const std::vector<DataError> warnings = LoadBindings(map, bindingsPath).Value();
    CHECK(test::Mentions(warnings.at(0).ToString(), ":6: actions.Move: unknown action. Did you mean \"Moves\"?"));
    CHECK(map.GetBindings("Jump").size() == 2);
    CHECK(map.GetBindings("Moves") == std::vector<InputBinding>{Key::M});
    CHECK(test::Mentions(BindingsToJson(map).Value(), "\"Unbound\": []"));
}

TEST_CASE("a bad binding changes no action") {
    ActionMap map;
    map.Add("Jump", {Key::J});
    const std::string text = test::TextOf(bindingsPath);
    CHECK_ERROR("line 6: actions.Move[0]: unknown direction",
                BindingsFromJson(map, sample::Replaced(text, "A:Left", "A:Lfet")));
    CHECK_ERROR("actions.Unbound: expected a list", BindingsFromJson(map, sample::Replaced(text, "[]", "\"Q\"")));
    CHECK_ERROR("this is not JSON", BindingsFromJson(map, ""));
    CHECK(map.GetNames().size() == 1);
    CHECK(map.GetBindings("Jump") == std::vector<InputBinding>{Key::J});
}

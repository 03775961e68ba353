#include "lua_fixture.hpp"

#include <string>

using namespace troupe;
using namespace sample;

namespace {

/// The hero has the children a, b and c. Under a is a1, and under b is b1.
struct Family : Lua {
    Family() {
        Run(R"(for _, pair in ipairs {{"a", "hero"}, {"b", "hero"}, {"c", "hero"}, {"a1", "a"}, {"b1", "b"}} do
                   _G[pair[1]] = scene:CreateEntity(pair[1])
                   _G[pair[1]]:SetParent(_G[pair[2]])
               end
               function say(entity) log(entity:GetName()) end)");
    }

    std::string Said(const std::string& code) { return Run(code), Log(); }
};

} // namespace

TEST_CASE_FIXTURE(Family, "Lua walks children and descendants in order, with for or with a function") {
    Run("b:SetEnabled(false)");
    CHECK(Said("for child in hero:EachChild() do say(child) end") == "a b c");
    CHECK(Said("hero:EachDescendant(say)") == "a a1 b b1 c");
    CHECK(Said("c:EachChild(say)").empty());
    CHECK(Show("{hero:GetChildCount(), c:GetChildCount()}") == "{3, 0}");
}

TEST_CASE_FIXTURE(Family, "a Lua loop passes over relatives that come meanwhile, or have left by their turn") {
    SUBCASE("children") {
        CHECK(Said("hero:EachChild(function(e) say(e) b:SetParent(a) a1:SetParent(hero) end)") == "a c");
    }
    SUBCASE("descendants that move within the tree, or out of it") {
        CHECK(Said("hero:EachDescendant(function(e) say(e) b:SetParent(nil) c:SetParent(a1) end)") == "a a1 c");
    }
    SUBCASE("a new entity in a dead one's slot") {
        CHECK(Said("hero:EachDescendant(function(e) say(e) c:Destroy() scene:CreateEntity():SetParent(hero) end)") ==
              "a a1 b b1");
    }
    SUBCASE("the loop's own entity") {
        CHECK(Said("for e in hero:EachDescendant() do say(e) hero:Destroy() end") == "a");
    }
}

TEST_CASE_FIXTURE(Family, "Lua's sibling indices count from 0, and a wrong one is an error") {
    CHECK(Show("{a:GetSiblingIndex(), c:GetSiblingIndex(), hero:GetSiblingIndex()}") == "{0, 2, 0}");
    CHECK(Said("c:SetSiblingIndex(0) a:SetSiblingIndex(1 << 40) hero:SetSiblingIndex(3) hero:EachChild(say)") ==
          "c b a");
    CHECK_ERROR("an integer, from 0", Try("a:SetSiblingIndex(-1)"));
    CHECK_ERROR("an integer, from 0", Try("a:SetSiblingIndex(0.5)"));
    CHECK_ERROR("expected an index, but got string", Try("a:SetSiblingIndex '1'"));
    Run("a:Destroy()");
    for (const char* call : {"SetSiblingIndex(0)", "GetSiblingIndex()", "GetChildCount()", "EachChild()"}) {
        CHECK_ERROR("has been destroyed", Try(std::string("a:") + call));
    }
}

TEST_CASE("walking the hierarchy is charged to the instruction limit") {
    Lua lua({.instructionLimit = 200'000});
    for (int i = 0; i < 2000; ++i) {
        lua.scene->CreateEntity().SetParent(lua.hero);
    }
    lua.Run("middle = hero:GetChildren()[1000]");
    for (const std::string call :
         {"hero:EachChild()", "hero:EachDescendant()", "middle:GetSiblingIndex()", "middle:SetSiblingIndex(999)"}) {
        CAPTURE(call);
        CHECK_ERROR("ran past the limit", lua.Try("n = 0 while true do n = n + 1; " + call + " end"));
        CHECK(lua.host->GetGlobal<int>("n").Value() < 400);
    }
}

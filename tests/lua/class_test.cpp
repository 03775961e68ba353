#include "../support/warnings.hpp"
#include "lua_fixture.hpp"

#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

// Each of these makes classes in the manner of a well-known library, behind one interface: `Derive(base)` makes a
// class, `IsA(object, class)` asks the library, and `Init` names the constructor.

/// A class is the metatable of its instances, and of its subclasses.
constexpr const char* Chained = R"(
    Root, Init = {new = function() end}, "new"
    Root.__index = Root
    function Root.__call(class, ...) local made = setmetatable({}, class) made:new(...) return made end
    function Root.extend(base)
        local class = setmetatable({super = base, __call = base.__call, __tostring = base.__tostring}, base)
        class.__index = class
        return class
    end
    function Root.is(value, class)
        repeat value = getmetatable(value) until value == nil or value == class
        return value ~= nil
    end
    function Derive(base) return (base or Root):extend() end
    function IsA(object, class) return object:is(class) end)";

/// A class keeps its instances' methods in a table apart, and reaches them through functions.
constexpr const char* Apart = R"(
    Init = "initialize"
    function Derive(base)
        base = base or Root
        local members = {}
        for name, value in pairs(base and base.__instanceDict or {}) do members[name] = value end
        members.__index = members
        function members.initialize(...) if base then base.initialize(...) end end
        return setmetatable({__instanceDict = members, super = base}, {
            __index = function(_, name) return members[name] end,
            __newindex = members,
            __call = function(class, ...)
                local made = setmetatable({class = class}, members)
                made:initialize(...)
                return made
            end})
    end
    Root = Derive()
    function IsA(object, class)
        local at = object.class
        while at and at ~= class do at = at.super end
        return at ~= nil
    end)";

/// A class is a copy of its base.
constexpr const char* Copied = R"(
    Root, Init = {init = function() end, kinds = {}}, "init"
    function Derive(base)
        local class = {}
        for name, value in pairs(base or Root) do class[name] = value end
        class.__index, class.kinds = class, setmetatable({[class] = true}, {__index = class.kinds})
        return setmetatable(class, {__call = function(_, ...)
            local made = setmetatable({}, class)
            made:init(...)
            return made
        end})
    end
    function IsA(object, class) return getmetatable(object).kinds[class] == true end)";

struct Classes : Lua {
    Classes() {
        SUBCASE("chained") {
            Run(Chained);
        }
        SUBCASE("apart") {
            Run(Apart);
        }
        SUBCASE("copied") {
            Run(Copied);
        }
    }

    /// Gives a script whose class is `C`.
    [[nodiscard]] Result<> Define(const std::string& name, const std::string& base, const std::string& body) {
        return host->SetSource(name + ".lua", "local Base = " + (base.empty() ? "nil" : "require '" + base + "'") +
                                                  " local C = Derive(Base) " + body + " return C");
    }
};

} // namespace

TEST_CASE_FIXTURE(Classes, "a script that is a library's class is an instance of it, with troupe's methods") {
    Define("base", "", R"(
        C.Properties = {speed = 2}
        function C:OnUpdate() log(self:Describe()) end
        function C:Describe() return self:GetName() .. self.speed end
        function C:__tostring() return "a " .. self:GetName() end)")
        .Value();
    Define("guard", "base", R"(
        function C:Describe() return Base.Describe(self) .. "!" end
        function C:Destroy() log "own" end
        function C:__call(n) return n + self.speed end
        function C.__eq(a, b) return a.speed == b.speed end)")
        .Value();
    Run(R"(Guard, Base = require "guard", require "base"
           function Shape(class) return Inspect {class, getmetatable(class), getmetatable(getmetatable(class) or {})} end
           before = Shape(Guard) .. Shape(Base) .. Shape(Root)
           me, twin = hero:AddScript "guard.lua", scene:CreateEntity("Twin"):AddScript "guard.lua")");
    CHECK(Frames() == "Hero2! Twin2!");
    CHECK(Show("{IsA(me, Guard), IsA(me, Base), IsA(me, Derive()), tostring(me), me(1), me == twin}") ==
          R"({true, true, false, "a Hero", 3, true})");
    CHECK(Try("assert(getmetatable(me) == getmetatable(Guard()) and me.class == Guard().class)"));
    CHECK(Try("assert(before == Shape(Guard) .. Shape(Base) .. Shape(Root))"));
    CHECK(Try("assert(not Root.GetName and not Base.GetName and not Guard().GetName)"));
    Run("me:Destroy() function Guard:SetName(name) log(name) end me:SetName 'late' me:CreateEntity()");
    CHECK(Log() == "own late");
    CHECK(hero.GetName() == "Hero");
    CHECK(LuaConsole(*host).Complete("me:Des") ==
          std::vector<std::string>{"me:Describe", "me:Destroy", "me:DestroyLater"});
    CHECK(LuaConsole(*host).Complete("Guard.Desc") == std::vector<std::string>{"Guard.Describe"});
}

TEST_CASE_FIXTURE(Classes, "a reload of a class or its base reaches methods, metamethods, timers and identity") {
    const auto base = [](const std::string& word) {
        return "function C:OnCreate() me = self; self:Every(0, self.Tick) end function C:Tick() log '" + word + "' end";
    };
    Define("base", "", base("old")).Value();
    Define("guard", "base", "function C:__len() return 7 end").Value();
    Spawn("guard.lua");
    CHECK_MENTIONS("old", Frames(2));
    Define("base", "", base("new")).Value();
    CHECK(Frames() == "new");
    CHECK(Show("{IsA(me, require 'guard'), IsA(me, require 'base'), #me}") == "{true, true, 7}");
    Define("guard", "base", "C.Properties = {Spawn = NoEntity} function C:Tick() log 'own' end").Value();
    CHECK(Frames() == "own");
    CHECK(Show("{IsA(me, require 'guard'), #me, me.Spawn == nil, me:IsAlive()}") == "{true, 0, true, true}");
    CHECK_ERROR("Spell it OnUpdate", Define("guard", "base", "function C:on_update() end"));
    CHECK(Frames() + Errors() == "own");
}

TEST_CASE_FIXTURE(Classes, "a misspelt hook in a base is not silent") {
    Define("base", "", "function C:onStart() end").Value();
    Define("guard", "base", "").Value();
    std::string said;
    said += test::WarningsOf([&] {
        const Result<> added = host->AddScript(hero, "guard.lua");
        said = added ? "" : added.Error().ToString();
    });
    CHECK_MENTIONS("onStart would never be called", said);
}

TEST_CASE_FIXTURE(Classes, "a constructor runs before OnCreate, and cannot undo a property") {
    const auto base = [](const std::string& rest) {
        return "C.Properties = {speed = 1} C[Init] = function(self) log(self:GetName() .. self.speed) "
               "self.speed, self.bag = 0, {} " +
               rest + " end";
    };
    Define("base", "", base("error 'slip'")).Value();
    Define("guard", "base", "function C:OnCreate() log(type(self.bag) .. self.speed) end").Value();
    host->AddScript(hero, "guard.lua", DataValue::Object{{"speed", 5}}).Value();
    CHECK(Log().empty());
    CHECK(Frames() == "Hero5");
    CHECK_MENTIONS("slip\nguard.lua has stopped", Errors());
    CHECK(catalog.Get(hero, "guard.lua").Value() == DataValue::Object{{"speed", 5}});
    Define("base", "", base("")).Value();
    CHECK(Log() == "Hero5 table5");
    Define("base", "", base("")).Value();
    CHECK(Frames().empty());
}

TEST_CASE_FIXTURE(Classes, "a constructor that takes arguments is left to OnCreate") {
    Define("base", "", "C[Init] = function(self, size) log('size' .. size) end").Value();
    Define("guard", "base", "function C:OnCreate() self[Init](self, 3) end").Value();
    CHECK(test::WarningsOf([&] { Spawn("guard.lua"); }) == "");
    CHECK_MENTIONS("base.lua: troupe does not call the constructor", test::WarningsOf([&] { Spawn("base.lua"); }));
    CHECK(Frames() + Errors() == "size3");
}

TEST_CASE_FIXTURE(Lua, "a plain table's new and init are its own business, and its base is left alone") {
    Write("base.lua", "function S:init() log 'init' end function S:new() log 'new' end");
    Write("plain.lua", "setmetatable(S, {__index = require 'base'}) function S:OnCreate() log(self:GetName()) end");
    Spawn("plain.lua", "plain");
    CHECK(Frames() == "plain");
    CHECK(Show("getmetatable((require 'base'))") == "nil");
    Write("hiding.lua", "setmetatable(S, {__index = require 'base'}) S.Properties = {Link = NoEntity}");
    Spawn("base.lua");
    CHECK(Show("hero:AddScript('hiding.lua').Link") == "nil");
}

TEST_CASE_FIXTURE(Lua, "a class's own __index and __newindex are given self, but not troupe's methods or hooks") {
    Write("getters.lua", R"(
        function S:__index(key) return key == "title" and "Sir " .. self:GetName() or error("no " .. key) end
        function S:__newindex(key, value) log(key) rawset(self, key, value) end
        function S:OnCreate() self.seen = self.title log(self.seen) end)");
    host->AddScript(hero, "getters.lua").Value();
    CHECK(Frames() + Errors() == "seen Sir Hero");
    CHECK_ERROR("no other", Try("return hero:GetScript('getters.lua').other"));
}

TEST_CASE_FIXTURE(Lua, "a property cannot take the name by which a library finds an instance's class") {
    Run(Apart);
    folder.Write("mage.lua", "local C = Derive() C.Properties = {class = 'mage'} return C");
    CHECK_ERROR("no property can be named \"class\"", host->AddScript(hero, "mage.lua"));
}

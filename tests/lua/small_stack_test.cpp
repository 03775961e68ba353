#include "lua_fixture.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include <pthread.h>

using namespace troupe;
using namespace sample;

namespace {

void OnThread(std::size_t kibibytes, std::function<void()> body) {
    pthread_attr_t attributes;
    REQUIRE(pthread_attr_init(&attributes) == 0);
    REQUIRE(pthread_attr_setstacksize(&attributes, kibibytes << 10U) == 0);
    pthread_t thread{};
    const auto start = [](void* function) -> void* {
        return (*static_cast<std::function<void()>*>(function))(), nullptr;
    };
    REQUIRE(pthread_create(&thread, &attributes, start, &body) == 0);
    CHECK(pthread_join(thread, nullptr) == 0);
    CHECK(pthread_attr_destroy(&attributes) == 0);
}

/// Each of these calls `f` once, by another way.
constexpr const char* Ways[] = {
    "f()",
    "assert(pcall(f))",
    "assert(xpcall(f, function(fault) return fault end))",
    "local _ = setmetatable({}, {__index = function() f() end}).x",
    "local _ <close> = setmetatable({}, {__close = function() f() end})",
    "string.format('%s', setmetatable({}, {__tostring = function() f() return '' end}))",
    "print(setmetatable({}, {__tostring = function() f() return '' end}))",
    "coroutine.wrap(f)()",
    "assert(coroutine.resume(coroutine.create(f)))",
    ("local c = coroutine.create(function() local _ <close> = setmetatable({}, {__close = function() f() end}) "
     "coroutine.yield() end) assert(coroutine.resume(c)) assert(coroutine.close(c))"),
    "('a'):gsub('a', function() f() end)",
    "table.sort({1, 2}, function() f() end)",
    "assert(load(function() f() end))",
    "bounce(f)",
    "heavy(f)",
    "byName()",
    "scene:Publish 'Again'",
    "scene:StartCoroutine(f)",
    "scene:StartCoroutine(function() WaitForEvent 'Wake' f() end) scene:Publish 'Wake'",
    "require(newModule())",
    "scene:CreateEntity():AddScript(newModule())",
    "local e = scene:CreateEntity() e:AddScript 'callee.lua' callScript(e)",
};

struct Recursive : Lua {
    explicit Recursive(std::uint64_t limit) : Lua({.instructionLimit = limit, .onPrint = [](std::string_view) {}}) {
        host->Register("bounce", [](const LuaFunction& function) { return function.Call(); });
        host->Register("heavy", [](const LuaFunction& function) {
            volatile char scratch[6000];
            scratch[0] = 1;
            const Result<> result = function.Call();
            return scratch[0] == 1 ? result : Result<>();
        });
        host->Register("byName", [this] { return host->Call("f"); });
        host->Register("newModule", [this] {
            const std::string name = "m" + std::to_string(++modules) + ".lua";
            folder.Write(name, "f() return {}");
            return name;
        });
        host->Register("callScript", [this](Entity entity) { return host->CallScript(entity, "callee.lua", "Go"); });
        Write("callee.lua", "function S:Go() f() end");
        Run("DeclareEvent 'Again' DeclareEvent 'Wake' scene:Subscribe('Again', function() f() end)");
    }

    std::string Outcome(const std::string& code) {
        const Result<> result = Try(code);
        return (result ? "" : result.Error().ToString()) + Errors();
    }

    int modules = 0;
};

std::string Nesting(const std::string& way, int depth, const std::string& innermost) {
    return "depth = 0 function f() depth = depth + 1 if depth > " + std::to_string(depth) + " then " + innermost +
           " else do " + way + " end end end f()";
}

} // namespace

TEST_CASE("on a small stack, endless recursion of every kind is an error, and honest nesting works") {
    OnThread(512, [] {
        for (const std::uint64_t limit : {0U, 20'000'000U}) {
            for (const std::string way : Ways) {
                CAPTURE(way);
                Recursive lua(limit);
                CHECK(lua.Outcome(Nesting(way, 12, "log 'reached'")) == "");
                CHECK(lua.Log() == "reached");
                CHECK_MENTIONS("overflow", lua.Outcome(Nesting(way, 100'000'000, "")));
                CHECK(lua.Show("1 + 1") == "2");
                CHECK(lua_gettop(lua.host->GetState()) == 0);
                CHECK((lua_gethook(lua.host->GetState()) == nullptr));
            }
        }
    });
}

TEST_CASE("on a small stack, Lua's own recursion is an error however deep troupe's calls are when it begins") {
    const std::string endless = "local function g() ('a'):gsub('a', g) end log(select(2, xpcall(g, g))) g()";
    for (const std::size_t kibibytes : {256U, 512U}) {
        OnThread(kibibytes, [&] {
            for (const std::uint64_t limit : {0U, 20'000'000U}) {
                for (int depth = 0; depth < 60; depth += 1 + depth / 4) {
                    CAPTURE(depth);
                    CHECK_MENTIONS("overflow", Recursive(limit).Outcome(Nesting("heavy(f)", depth, endless)));
                }
            }
        });
    }
}

TEST_CASE("on a small stack, a chain of scripts that each destroy the next is an error at worst") {
    OnThread(512, [] {
        Lua lua;
        lua.Write("link.lua", "function S:OnDestroy() if self.next then self.next:Destroy() end end");
        lua.Write("seed.lua", "function S:OnEnable() if self.next then self.next:SetEnabled(true) end end "
                              "function S:OnDisable() if self.next then self.next:SetEnabled(false) end end");
        lua.Run("for i = 1, 400 do local e = scene:CreateEntity() e:AddScript('link.lua').next = last "
                "e:AddScript('seed.lua').next = last last = e end");
        lua.Frames();
        lua.Run("last:SetEnabled(false) last:SetEnabled(true) last:Destroy()");
        lua.Frames();
        for (const LuaError& error : lua.errors) {
            CHECK_MENTIONS("stack overflow", error.message);
        }
    });
}

TEST_CASE("a large stack allows as much nesting as Lua does") {
    OnThread(8192, [] { CHECK(Recursive(0).Outcome(Nesting("heavy(f)", 80, "")) == ""); });
}

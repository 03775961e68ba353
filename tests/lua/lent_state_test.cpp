#include "lua_fixture.hpp"

#include <troupe/lua/detail/shared_hook.hpp>

#include <cstddef>
#include <optional>
#include <string>

using namespace troupe;
using namespace sample;

namespace {

using detail::lua::DebugHook;

constexpr int AllEvents = LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE | LUA_MASKCOUNT;

/// A game's own state, with a debugger that counts the events in scripts.
struct Lent {
    Lent() {
        luaL_openlibs(state);
        present = this;
    }
    Lent(const Lent&) = delete;
    Lent& operator=(const Lent&) = delete;
    ~Lent() {
        host.reset();
        lua_close(state);
    }

    void MakeHost() {
        host.emplace(state, catalog,
                     LuaOptions{.instructionLimit = 50'000, .trusted = true, .onError = [this](const LuaError& error) {
                                    errors += error.message;
                                }});
        host->SetGlobal("scene", scene).Value();
        host->Register("attach", [this](int mask) { lua_sethook(state, &Debug, mask, 100); });
    }

    static void Debug(lua_State* L, lua_Debug* event) {
        if (lua_getinfo(L, "S", event) != 0 && std::string(event->source) == "@string") {
            ++present->events[event->event];
            present->seen |= event->event == LUA_HOOKTAILCALL ? LUA_MASKCALL : 1 << event->event;
        }
    }

    /// The kinds of event that the debugger gets from some code.
    int SeenIn(const std::string& code) {
        seen = 0;
        host->RunString(code).Value();
        return seen;
    }

    void CheckLimitHolds(const std::string& before = "") {
        CHECK_ERROR("ran past the limit", host->RunString(before + " while true do end"));
        CHECK_ERROR("ran past the limit",
                    host->RunString(before + " coroutine.wrap(function() while true do end end)()"));
    }

    static inline Lent* present = nullptr;
    const std::string work = "local function add(n)\nreturn n + 1 end\nfor i = 1, 200 do add(i) end";
    lua_State* const state = luaL_newstate();
    Catalog catalog;
    Scene scene;
    std::optional<LuaHost> host;
    std::string errors;
    int events[5] = {};
    int seen = 0;
};

struct Allocator {
    static Allocator Of(lua_State* L) {
        Allocator allocator;
        allocator.function = lua_getallocf(L, &allocator.data);
        return allocator;
    }

    /// Passes each request on to the allocator at `inner`.
    static void* Wrap(void* inner, void* block, std::size_t oldSize, std::size_t size) {
        return static_cast<Allocator*>(inner)->function(static_cast<Allocator*>(inner)->data, block, oldSize, size);
    }

    friend bool operator==(const Allocator&, const Allocator&) = default;

    lua_Alloc function = nullptr;
    void* data = nullptr;
};

} // namespace

TEST_CASE("a debugger's hook gets just the events that it asks for, beside the instruction limit") {
    for (const int mask : {LUA_MASKCALL, LUA_MASKRET, LUA_MASKLINE, LUA_MASKCOUNT, AllEvents}) {
        for (const std::string when : {"before the host", "after the host", "in a script"}) {
            CAPTURE(mask);
            CAPTURE(when);
            Lent game;
            lua_sethook(game.state, when == "before the host" ? &Lent::Debug : nullptr, mask, 100);
            game.MakeHost();
            game.host
                ->RunString("scene:StartCoroutine(function() while true do WaitNextFrame() " + game.work + " end end)")
                .Value();
            if (when == "after the host") {
                lua_sethook(game.state, &Lent::Debug, mask, 100);
            } else if (when == "in a script") {
                CHECK(game.SeenIn("attach(" + std::to_string(mask) + ") " + game.work) == mask);
                game.CheckLimitHolds("attach(" + std::to_string(mask) + ")");
            }
            CHECK(game.SeenIn(game.work) == mask);
            game.host->RunString("function work() " + game.work + " end").Value();
            for (const char* code : {"coroutine.wrap(work)()", "scene:StartCoroutine(work)"}) {
                game.events[LUA_HOOKCALL] = game.events[LUA_HOOKRET] = game.events[LUA_HOOKLINE] = 0;
                CHECK(game.SeenIn(code) == mask);
                CHECK((mask == LUA_MASKCOUNT ||
                       game.events[LUA_HOOKCALL] + game.events[LUA_HOOKRET] + game.events[LUA_HOOKLINE] > 200));
            }
            game.seen = 0;
            game.scene.Update(1);
            CHECK(game.seen == mask);
            game.CheckLimitHolds();
            CHECK(DebugHook::Of(game.state) == DebugHook{&Lent::Debug, mask, 100});
            game.host.reset();
            CHECK(DebugHook::Of(game.state) == DebugHook{&Lent::Debug, mask, 100});
        }
    }
}

TEST_CASE_FIXTURE(Lent, "a profiler's count goes on from one short call to the next") {
    MakeHost();
    const LuaFunction brief = host->RunString<LuaFunction>("return function() for _ = 1, 96 do end end").Value();
    lua_sethook(state, &Debug, LUA_MASKCOUNT, 1000);
    for (int call = 0; call < 200; ++call) {
        brief.Call().Value();
    }
    CHECK(events[LUA_HOOKCOUNT] >= 18);
    CHECK(events[LUA_HOOKCOUNT] <= 21);
}

TEST_CASE_FIXTURE(Lent, "a debugger may change or remove its hook while a script runs") {
    MakeHost();
    DebugHook left;
    SUBCASE("it detaches") {
        lua_sethook(state, [](lua_State* L, lua_Debug*) { lua_sethook(L, nullptr, 0, 0); }, LUA_MASKLINE, 0);
    }
    SUBCASE("it begins to step") {
        lua_sethook(state, [](lua_State* L, lua_Debug*) { lua_sethook(L, &Debug, LUA_MASKLINE, 0); }, LUA_MASKCALL, 0);
        left = {&Debug, LUA_MASKLINE, 0};
    }
    SUBCASE("it sets its hook again at each line") {
        static const lua_Hook again = [](lua_State* L, lua_Debug*) { lua_sethook(L, again, LUA_MASKLINE, 0); };
        left = {again, LUA_MASKLINE, 0};
        left.SetOn(state);
    }
    SUBCASE("it changes only the mask") {
        const lua_Hook widen = [](lua_State* L, lua_Debug*) {
            lua_sethook(L, lua_gethook(L), lua_gethookmask(L) | LUA_MASKRET, lua_gethookcount(L));
        };
        lua_sethook(state, widen, LUA_MASKLINE, 0);
        left = {widen, LUA_MASKLINE | LUA_MASKRET, 0};
    }
    SUBCASE("it calls the hook that it replaced") {
        static lua_Hook replaced = nullptr;
        static const lua_Hook chained = [](lua_State* L, lua_Debug* event) { replaced(L, event); };
        host->Register("chain", [this] {
            replaced = lua_gethook(state);
            lua_sethook(state, chained, LUA_MASKLINE, 0);
        });
        host->RunString("chain()\n" + work).Value();
        left = {chained, LUA_MASKLINE, 0};
    }
    CheckLimitHolds();
    CHECK(DebugHook::Of(state) == left);
}

TEST_CASE_FIXTURE(Lent, "a debugger that is written in Lua works beside the limit, on any thread") {
    MakeHost();
    host->RunString("lines = 0 function count() lines = lines + 1 end").Value();
    host->RunString("assert(debug.gethook() == nil) debug.sethook(count, 'l') assert(debug.gethook() == count)\n" +
                    work)
        .Value();
    CHECK(host->GetGlobal<int>("lines").Value() > 200);
    CheckLimitHolds("debug.sethook(count, 'l')");
    CHECK(luaL_dostring(state, "local hook, mask = debug.gethook() assert(hook == count and mask == 'l')") == LUA_OK);
    CheckLimitHolds("debug.sethook()");
    CHECK((lua_gethook(state) == nullptr));

    host->RunString(
            "lines = 0 spin = coroutine.create(function() while true do end end) debug.sethook(spin, count, 'l')")
        .Value();
    (void)host->RunString("coroutine.resume(spin)");
    CHECK(host->RunString<bool>("return lines > 200 and coroutine.status(spin) == 'dead'").Value());
    CHECK((lua_gethook(state) == nullptr));
    CHECK(host->RunString<bool>("for name in pairs(debug) do if name == 'traceback' then return true end end").Value());
}

TEST_CASE_FIXTURE(Lent, "a script's coroutine has the debugger's hook when the game resumes it, even after the host") {
    lua_sethook(state, &Debug, LUA_MASKLINE, 0);
    MakeHost();
    host->RunString("step = coroutine.wrap(function() while true do\n coroutine.yield() end end)").Value();
    for (int turn = 0; turn < 3; ++turn) {
        seen = 0;
        CHECK(luaL_dostring(state, "step()") == LUA_OK);
        CHECK(seen == LUA_MASKLINE);
        host.reset();
    }
}

TEST_CASE_FIXTURE(Lent, "a lent state gets its allocator back, and the large strings of scripts outlive the host") {
    const Allocator original = Allocator::Of(state);
    for (int round = 0; round < 3; ++round) {
        MakeHost();
        CHECK(Allocator::Of(state) != original);
        host->RunString("kept = kept or {} kept[#kept + 1] = ('x'):rep(100000):upper() dropped = ('y'):rep(100000)")
            .Value();
        host.reset();
        CHECK(Allocator::Of(state) == original);
        CHECK(luaL_dostring(state, "dropped = nil collectgarbage() assert(#kept[1] == 100000)") == LUA_OK);
    }
}

TEST_CASE("an allocator that the game wrapped around the host's stays in place") {
    Allocator wrapped;
    Lent game;
    game.MakeHost();
    wrapped = Allocator::Of(game.state);
    lua_setallocf(game.state, &Allocator::Wrap, &wrapped);
    game.host.reset();
    CHECK(Allocator::Of(game.state) == Allocator{&Allocator::Wrap, &wrapped});
    CHECK(luaL_dostring(game.state, "kept = ('x'):rep(100000)") == LUA_OK);
    SUBCASE("until the state is closed") {}
    SUBCASE("or until the game takes it off") {
        lua_setallocf(game.state, wrapped.function, wrapped.data);
    }
}

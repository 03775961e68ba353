// A Lua script that updates two fields of one component from another: on plain tables, through a binding written by
// hand, and through troupe. All three run the same hook.
#include "harness.hpp"

#include <troupe/lua.hpp>

#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

using namespace bench;

constexpr const char* Script = R"(
    local Mover = {}
    function Mover:OnUpdate(dt)
        local p, v = self.position, self.velocity
        p.x = p.x + v.x * dt
        p.y = p.y + v.y * dt
    end
    function Mover:OnCreate()
        self.position, self.velocity = self:GetComponent "Position", self:GetComponent "Velocity"
    end
    return Mover)";

/// Exact in floats and in doubles, so that the contenders agree.
constexpr float Step = 1.0F / 64;

/// Makes the scripts by number. With `churn`, it then makes 2% of them again in each of 100 frames.
template <class Make, class EndFrame>
void Populate(std::size_t size, bool churn, Make make, EndFrame endFrame) {
    for (std::size_t i = 0; i < size; ++i) {
        make(i);
    }
    Random random;
    for (int frame = 0; churn && frame < 100; ++frame) {
        endFrame();
        for (std::size_t made = 0; made < size / 50; ++made) {
            make(random.Below(size));
        }
    }
}

/// A state with the script's table at index 1, and a list of selves at 2.
class Plain : public Work {
public:
    ~Plain() override { lua_close(L); }

protected:
    template <class PushVector>
    Plain(std::size_t size, bool churn, PushVector push) : size_(static_cast<lua_Integer>(size)) {
        Require(luaL_dostring(L, Script));
        lua_pushvalue(L, 1);
        lua_setfield(L, 1, "__index");
        lua_newtable(L);
        const auto make = [&](std::size_t i) {
            lua_createtable(L, 0, 2);
            push(L, PositionOf(i).x, PositionOf(i).y);
            lua_setfield(L, -2, "position");
            push(L, VelocityOf(i).x, VelocityOf(i).y);
            lua_setfield(L, -2, "velocity");
            lua_pushvalue(L, 1);
            lua_setmetatable(L, -2);
            lua_rawseti(L, 2, static_cast<lua_Integer>(i) + 1);
        };
        Populate(size, churn, make, [] {});
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (lua_Integer i = 1; i <= size_; ++i) {
            lua_rawgeti(L, 2, i);
            lua_getfield(L, -1, "position");
            lua_getfield(L, -1, "x");
            lua_getfield(L, -2, "y");
            sum += Digest(static_cast<float>(lua_tonumber(L, -2)), static_cast<float>(lua_tonumber(L, -1)));
            lua_pop(L, 4);
        }
        return sum;
    }

    /// The least that any limit on instructions costs.
    void CountInstructions(bool on) {
        lua_sethook(L, [](lua_State*, lua_Debug*) {}, on ? LUA_MASKCOUNT : 0, 1000);
    }

    static void Require(int status) {
        if (status != LUA_OK) {
            std::abort();
        }
    }

    lua_State* const L = luaL_newstate();
    lua_Integer size_;
};

/// Even the loop is in Lua.
class Tables : public Plain {
public:
    Tables(std::size_t size, bool limited, bool churn = false) : Plain(size, churn, &PushTable) {
        Require(luaL_dostring(L, "return function(all, dt) for i = 1, #all do all[i]:OnUpdate(dt) end end"));
        CountInstructions(limited);
    }

    void Pass() override {
        lua_pushvalue(L, 3);
        lua_pushvalue(L, 2);
        lua_pushnumber(L, Step);
        Require(lua_pcall(L, 2, 0, 0));
    }

private:
    static void PushTable(lua_State* state, float x, float y) {
        lua_createtable(state, 0, 2);
        lua_pushnumber(state, x);
        lua_setfield(state, -2, "x");
        lua_pushnumber(state, y);
        lua_setfield(state, -2, "y");
    }
};

/// Full userdata, and keys compared as strings. It holds its data in place, with no check that the entity lives.
/// `Checked` is the `luaL_checkudata` that Lua's manual gives for this.
template <bool Checked>
class HandWritten : public Plain {
public:
    HandWritten(std::size_t size, bool limited, bool churn = false) : Plain(size, churn, &PushUserdata) {
        lua_getfield(L, 1, "OnUpdate");
        CountInstructions(limited);
    }

    void Pass() override {
        for (lua_Integer i = 1; i <= size_; ++i) {
            lua_pushvalue(L, 3);
            lua_rawgeti(L, 2, i);
            lua_pushnumber(L, Step);
            Require(lua_pcall(L, 2, 0, 0));
        }
    }

private:
    static float& FieldOf(lua_State* state) {
        Position& vector =
            *static_cast<Position*>(Checked ? luaL_checkudata(state, 1, "Vector") : lua_touserdata(state, 1));
        const char* const key = luaL_checkstring(state, 2);
        if (std::strcmp(key, "x") != 0 && std::strcmp(key, "y") != 0) {
            luaL_error(state, "no field %s", key);
        }
        return *key == 'x' ? vector.x : vector.y;
    }

    static void PushUserdata(lua_State* state, float x, float y) {
        ::new (lua_newuserdatauv(state, sizeof(Position), 0)) Position{x, y};
        if (luaL_newmetatable(state, "Vector") != 0) {
            const luaL_Reg methods[] = {
                {"__index", [](lua_State* in) { return lua_pushnumber(in, FieldOf(in)), 1; }},
                {"__newindex",
                 [](lua_State* in) { return FieldOf(in) = static_cast<float>(luaL_checknumber(in, 3)), 0; }},
                {nullptr, nullptr}};
            luaL_setfuncs(state, methods, 0);
        }
        lua_setmetatable(state, -2);
    }
};

class Troupe : public Work {
public:
    Troupe(std::size_t size, bool limited, bool churn = false)
        : host_(catalog_, limited ? troupe::LuaOptions() : troupe::LuaOptions{.instructionLimit = 0}) {
        catalog_.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
        catalog_.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
        host_.SetSource("mover.lua", Script).Value();
        std::vector<troupe::Entity> entities(size);
        const auto make = [&](std::size_t i) {
            if (entities[i]) {
                entities[i].Destroy();
            }
            const troupe::Entity entity = entities[i] = scene_.CreateEntity();
            entity.AddComponent<Position>(PositionOf(i));
            entity.AddComponent<Velocity>(VelocityOf(i));
            host_.AddScript(entity, "mover.lua").Value();
        };
        Populate(size, churn, make, [this] { scene_.Update(0); });
    }

    void Pass() override { scene_.Update(Step); }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        scene_.Each([&sum](const Position& p) { sum += Digest(p.x, p.y); });
        return sum;
    }

private:
    troupe::TypeCatalog catalog_;
    troupe::LuaHost host_;
    troupe::Scene scene_;
};

const Suite suite([] {
    const Row row{"Lua scripts", 10'000, 80};
    Add<Tables>(row, "pure Lua tables", false);
    Add<Tables>(row, "pure Lua tables, hooked", true);
    Add<HandWritten<true>>(row, "hand-written binding", false);
    Add<HandWritten<false>>(row, "hand-written, unchecked", false);
    Add<HandWritten<false>>(row, "hand-written, unchecked, hooked", true);
    Add<Troupe>(row, "troupe, no instruction limit", false);
    Add<Troupe>(row, "troupe, instruction limit", true);

    const Row churned{"Lua scripts, after churn", 10'000, 80};
    Add<Tables>(churned, "pure Lua tables", false, true);
    Add<HandWritten<true>>(churned, "hand-written binding", false, true);
    Add<HandWritten<false>>(churned, "hand-written, unchecked", false, true);
    Add<Troupe>(churned, "troupe, no instruction limit", false, true);
    Add<Troupe>(churned, "troupe, instruction limit", true, true);
});

} // namespace

#pragma once

#include "lua_fixture.hpp"

#include <troupe/save_game.hpp>
#include <troupe/snapshot.hpp>

#include <cstdint>
#include <map>
#include <string>

namespace sample {

using Sources = std::map<std::string, std::string>;

/// Stands for a process. `Self()` is the hero's `a.lua`.
struct Process : Lua {
    explicit Process(const Sources& sources) {
        for (const auto& [name, text] : sources) {
            host->SetSource(name, "local S = {}; " + text + "\nreturn S").Value();
        }
        Run("function Self() return scene:FindEntityByName('Hero'):GetScript('a.lua') end");
    }

    void Start() {
        host->AddScript(hero, "a.lua").Value();
        Frames();
    }

    [[nodiscard]] std::string Save() { return troupe::GameToJson(*scene, catalog).Value().json; }
    [[nodiscard]] std::string Refusal() { return troupe::GameToJson(*scene, catalog).Error().ToString(); }
    void Load(const std::string& json) { (void)troupe::GameFromJson(*scene, catalog, json).Value(); }
    [[nodiscard]] std::uint64_t Hash() const { return troupe::HashScene(*scene, catalog); }
};

/// The scripts that samples/game1.json was saved with.
inline const Sources Varied{{"vec.lua", "S.__index = S; function S:Sum() return self.x + self.y end"},
                            {"kinds.lua", "S.orc = {hp = 5}; S.idle = {Enter = function() end}"},
                            {"b.lua", ""},
                            {"a.lua", R"(
    local Local = {}; Local.__index = Local; function Local:Name() return "local" end
    S.Properties = {speed = 1}
    function S:OnCreate()
        log "create"
        math.randomseed(3)
        local dead, friend = scene:CreateEntity(), scene:CreateEntity "Friend"
        self.numbers = {1, 1.0, -0.0, 1/0, math.mininteger, 0.1, nan = 0/0}
        self.keys = {[0] = 1, [2.5] = 2, [true] = 3, ["a b"] = 4, ["\255\0"] = "\200", ["$ref"] = 5, [dead] = 6, [friend] = 7}
        self.dead, self.none = dead, NoEntity
        dead:Destroy()
        self.one = {}; self.one.loop, self.same = self.one, self.one
        self.set = {}; for i = 1, 5 do self.set[{n = i}] = true end
        self.vec, self.own = setmetatable({x = 1, y = 2}, (require "vec")), setmetatable({}, Local)
        self.weak = setmetatable({}, {__mode = "k"})
        self.kinds = require "kinds"; self.kind, self.state = self.kinds.orc, self.kinds.idle
        for i = 1, 100 do self.chain = {self.chain} end
        self.position = self:AddComponent("Transform").position
        friend:AddScript "b.lua"; self.friend = friend:GetScript "b.lua"; self.friend.shared = self.one
        self:Link("Likes", friend); self.likes = self:TryGetLink("Likes", friend)
        self.timer, self.ended = self:Every(0.6, self.Tick, "FixedUpdate"), self:After(0, self.Tick)
        self.hearing = self:Subscribe(self.entity, "Damage", self.Tick)
    end
    function S:Tick() log(tostring(math.random(1000))) end)"}};

} // namespace sample

#include "process.hpp"

#include <troupe/save_game.hpp>
#include <troupe/snapshot.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

/// Checks what `Varied` made, and gives the hero an event.
void CheckVaried(Process& process) {
    process.Run(R"(local me, friend = Self(), scene:FindEntityByName "Friend"
        local n = me.numbers
        assert(math.type(n[1]) == "integer" and math.type(n[2]) == "float" and 1 / n[3] < 0 and n.nan ~= n.nan)
        assert(me.keys["\255\0"] == "\200" and me.keys[me.dead] == 6 and me.keys[friend] == 7 and me.keys["$ref"] == 5)
        assert(not me.dead:IsAlive() and me.none == NoEntity and me.scene == scene)
        assert(me.same.loop == me.one and me.friend.shared == me.one and rawequal(me.friend, friend:GetScript "b.lua"))
        assert(me.vec:Sum() == 3 and me.own:Name() == "local" and getmetatable(me.weak).__mode == "k")
        assert(me.kinds == require "kinds" and me.kind == me.kinds.orc and me.state == me.kinds.idle)
        me.position.x, me.likes.amount = 4, 2
        assert(me:GetComponent("Transform").position.x == 4 and me:TryGetLink("Likes", friend).amount == 2)
        assert(me.timer:IsActive() and me.hearing:IsActive() and not me.ended:IsActive()))");
    process.scene->GetEvents().Publish(process.scene->FindEntityByName("Hero"), Damage{});
}

} // namespace

TEST_CASE("a saved game has all that self holds, and plays on in another process") {
    Process first(Varied);
    first.Start();
    first.Frames(2);
    const std::string json = first.Save();
    Process twin(Varied);
    twin.Start();
    twin.Frames(2);
    CHECK(twin.Save() == json);

    Process second(Varied);
    second.Load(json);
    CHECK(second.Log() == "");
    CHECK(second.Hash() == first.Hash());
    CHECK(second.Save() == json);
    CheckVaried(first);
    CheckVaried(second);
    CHECK(second.Frames(8) == first.Frames(8));
    second.Run("Self().timer:Cancel()");
    CHECK(second.Frames(8) == "");
    CHECK(second.Errors() == "");
}

TEST_CASE("the sample of version 1 opens whole, and plays on") {
    Process played(Varied);
    played.Start();
    played.Frames(2);
    Process loaded(Varied);
    (void)LoadGame(*loaded.scene, loaded.catalog, TROUPE_TEST_SAMPLES "/game1.json", {.strict = true}).Value();
    CheckVaried(played);
    CheckVaried(loaded);
    CHECK(loaded.Frames(8) == played.Frames(8));
    CHECK(loaded.Errors() == "");
}

TEST_CASE("a saved game loads into a scene that the host has not met") {
    Process first(Varied);
    first.Start();
    Process second(Varied);
    Scene fresh;
    CHECK(GameFromJson(fresh, second.catalog, first.Save()).Value().warnings.empty());
    CHECK(HashScene(fresh, second.catalog) == first.Hash());
}

TEST_CASE("what a file cannot hold fails a save, with its owner and the way out") {
    const std::pair<const char*, const char*> cases[] = {
        {"Self().bag = {{use = print}}", "self.bag[1].use is a function"},
        {"Self().co = coroutine.create(print)", "self.co is a coroutine"},
        {"local C = {}; C.__index = C; Self().o = setmetatable({}, C)", "a class that no file or global holds"},
        {"Self():After(1, function() end)", "self:After(3, self.Explode)"},
        {"Self():Subscribe('Damage', function() end)", "a subscription to Damage"},
        {"Self():StartCoroutine(function() WaitSeconds(1) end)", "MarkAsEffect"}};
    for (const auto& [code, cause] : cases) {
        Process process(Sources{{"a.lua", ""}});
        process.Start();
        process.Run(code);
        CHECK_MENTIONS(cause, process.Refusal());
        CHECK_MENTIONS("the a.lua of entity", process.Refusal());
    }
}

TEST_CASE("effects are not saved, and the scene's run on through a load") {
    Process process(Sources{{"a.lua", ""}});
    process.Start();
    process.Run("task = scene:Every(0, function() log 'scene' end)");
    CHECK_MENTIONS("the scene", process.Refusal());
    process.Run("task:MarkAsEffect(); Self():Subscribe('Damage', function() log 'script' end):MarkAsEffect()");
    process.Load(process.Save());
    process.scene->GetEvents().Publish(Damage{});
    CHECK(process.Frames() == "scene");
}

TEST_CASE("a later build gives a saved game its properties, and survives a missing method") {
    Process first(Sources{{"a.lua", R"(S.Properties = {usual = 1, set = 1, gone = 1}
        function S:OnCreate() self.set, self.own = 5, 6; self:Every(0, self.Old) end
        function S:Old() end)"}});
    first.Start();
    Process later(Sources{{"a.lua", "S.Properties = {usual = 2, set = 2, own = 2, added = 2}"}});
    later.Load(first.Save());
    CHECK_MENTIONS("the method Old", later.Errors());
    later.Run(
        "local me = Self(); assert(me.usual == 2 and me.set == 5 and me.own == 6 and me.added == 2 and not me.gone)");
    later.Frames(2);
    CHECK(later.Errors() == "");
    CHECK_MENTIONS("Old", later.Save());
}

TEST_CASE("a property can be edited in a saved game's entities, and one that is not edited stays as it was") {
    const Sources sources{{"a.lua", R"(
        S.Properties = {gold = 1, nan = 1, foe = NoEntity, bag = {a = 1}, list = {1}, none = {1}}
        function S:OnCreate()
            local dead = scene:CreateEntity()
            self.gold, self.nan, self.foe = 64, 0/0, dead
            self.bag, self.list, self.none = {b = 0/0, c = dead, d = NoEntity, e = {}, f = 1/0}, {2.0, dead, 0/0}, {}
            self.same = {self.bag, self.list, self.none}
            dead:Destroy()
        end)"}};
    Process first(sources);
    first.Start();
    std::string json = first.Save();
    Process second(sources);
    second.Load(json);
    CHECK(second.Save() == json);
    CHECK(second.Hash() == first.Hash());
    second.Load(json.replace(json.find("\"gold\": 64"), 10, "\"gold\": 99"));
    CHECK(second.Show("Self().gold") == "99");
}

TEST_CASE("a build that lacks a script keeps its state for one that has it") {
    Process first(Varied);
    first.Start();
    first.Frames();
    Process lacking(Sources{{"b.lua", ""}});
    lacking.Load(first.Save());
    CHECK_MENTIONS("vec.lua", lacking.Errors());
    Snapshot snapshot;
    snapshot.Capture(*lacking.scene, lacking.catalog).Value();
    lacking.Frames(3);
    snapshot.Restore(*lacking.scene);
    Process again(Varied);
    again.Load(lacking.Save());
    again.Run("local me = Self(); assert(me.vec:Sum() == 3 and me.own:Name() and me.friend.shared == me.one and "
              "me.timer:IsActive())");
    CHECK(again.Frames(8) == first.Frames(8));
    CHECK(again.Errors() == "");
}

TEST_CASE("a script that had stopped stays so, unless its file has changed") {
    const Sources broken{{"a.lua", "function S:OnCreate() error 'no' end"}};
    Process first(broken);
    first.Start();
    Process same(broken);
    same.Load(first.Save());
    CHECK(same.Hash() == first.Hash());
    CHECK(!same.host->IsScriptRunning(same.scene->FindEntityByName("Hero"), "a.lua"));
    Process mended(Sources{{"a.lua", "function S:OnCreate() log 'create' end"}});
    mended.Load(first.Save());
    CHECK(mended.Log() == "create");
}

TEST_CASE("objects from before a reload are saved as of the new class") {
    Process process(Varied);
    process.Start();
    process.host->SetSource("vec.lua", "local V = {Sum = function() return 9 end}; V.__index = V; return V").Value();
    process.Load(process.Save());
    CHECK(process.Show("Self().vec:Sum()") == "9");
}

TEST_CASE("a table that a file holds too is loaded in place, unless the file has changed") {
    const std::string body =
        "local stats = {}; function S:OnCreate() self.stats = stats end function S:Get() return stats end";
    Process first(Sources{{"a.lua", body}});
    first.Start();
    first.Run("Self().stats.n = 1");
    Process same(Sources{{"a.lua", body}});
    same.Load(first.Save());
    same.Run("assert(Self().stats == Self():Get() and Self().stats.n == 1)");
    Process later(Sources{{"a.lua", body + " stats.n = 2"}});
    later.Load(first.Save());
    later.Run("assert(Self().stats == Self():Get() and Self().stats.n == 2)");
}

TEST_CASE("an event hook is saved in its turn") {
    const Sources sources{{"a.lua", "function S:OnCreate() self:Subscribe(self.entity, 'Damage', self.Hit) end "
                                    "function S:OnDamage() log 'hook' end function S:Hit() log 'hit' end"}};
    Process process(sources);
    process.host->AddEventHook("OnDamage", "Damage");
    process.Start();
    process.Load(process.Save());
    process.scene->GetEvents().Publish(process.hero, Damage{});
    CHECK(process.Log() == "hook hit");
}

TEST_CASE("a damaged saved game is refused, or loads and plays") {
    Process first(Varied);
    first.Start();
    const std::string json = first.Save();
    std::vector<std::pair<std::size_t, std::size_t>> tokens; // the strings and numbers of Lua's part
    for (std::size_t at = json.find("\"services\""), end = json.rfind("\"order\""); at < end;) {
        const std::size_t stop =
            json[at] == '"' ? json.find('"', at + 1) + 1 : json.find_first_not_of("-.0123456789", at);
        stop != at ? void(tokens.emplace_back(at, stop - at)) : void();
        at = stop != at ? stop : at + 1;
    }
    const char* const others[] = {"null",  "0", "-1", "99999999999", "[]", "{}", "true", R"({"$ref": "900:1"})",
                                  "\"_G\""};
    test::Random random(1);
    Process process(Varied);
    int refused = 0;
    for (std::uint64_t round = 0; round < test::Seeds(150); ++round) {
        const auto [at, size] = tokens[random.Below(tokens.size())];
        const auto [from, count] = tokens[random.Below(tokens.size())];
        const std::string damaged =
            std::string(json).replace(at, size, random.OneIn(2) ? json.substr(from, count) : others[random.Below(9)]);
        const std::uint64_t hash = process.Hash();
        if (!GameFromJson(*process.scene, process.catalog, damaged)) {
            ++refused;
            CHECK(process.Hash() == hash);
        }
        process.Frames();
        (void)GameToJson(*process.scene, process.catalog);
    }
    CHECK(refused > 0);
}

TEST_CASE("a random Lua game that is rewound, saved and loaded plays as one that never is") {
    const std::string player = R"(
        S.Properties = {power = 1, bag = {}}
        local Box = {}; Box.__index = Box; function Box:Grow() self.n = self.n + 0.5 end
        local function any() local all = scene:FindEntitiesWith(NAME); return all[math.random(math.max(#all, 1))] end
        local clocks = {"Update", "FixedUpdate", "LateUpdate", "UnscaledTime"}
        local acts = {
            function(self) self.power = self.power + 1; self.bag[#self.bag + 1] = math.random() end,
            function(self) self.boxes[#self.boxes + 1] = setmetatable({n = 1, last = self.boxes[#self.boxes]}, Box) end,
            function(self) for _, box in ipairs(self.boxes) do box:Grow() end; self.set[self.boxes[1] or 1] = math.random(9) end,
            function(self) local e = any(); if e then self.met[e] = (self.met[e] or 0) + 1; self.other = e:GetScript(NAME) end end,
            function(self) if self.other then self.boxes = self.other.boxes end end,
            function(self) self.task = self:After(math.random(), self.Act, clocks[math.random(4)]) end,
            function(self) self.task = self:Every(0.3 + math.random(), self.Count, clocks[math.random(4)]) end,
            function(self) self.task = self:Subscribe("Damage", self.Count) end,
            function(self) local e = any(); if e then self.task = self:Subscribe(e, "Damage", self.Count) end end,
            function(self) if self.task and self.task:IsActive() then self.task:Cancel(); self:Count() end end,
            function(self) scene:Publish("Damage", {amount = 1}) end,
            function(self) local e = any(); if e then scene:Enqueue(e, "Damage", {amount = 2}) end end,
            function(self) self.health.now = math.random(100) end,
            function(self) local e = any(); if e then e:SetEnabled(math.random(3) > 1) end end,
            function(self) if math.random(3) == 1 then self:Destroy() end end,
            function(self) if #scene:FindEntitiesWith(NAME) < 5 then scene:CreateEntity():AddScript(math.random(2) == 1 and "a.lua" or "b.lua") end end}
        function S:OnCreate() self.boxes, self.met, self.set, self.count, self.health = {}, {}, {}, 0, self:AddComponent "Health" end
        function S:Count() self.count = self.count * 31 + math.random(100) end
        function S:Act() acts[math.random(#acts)](self) end
        function S:OnUpdate() self:Act() end)";
    const Sources sources{{"a.lua", "local NAME = 'b.lua'" + player}, {"b.lua", "local NAME = 'a.lua'" + player}};
    constexpr std::size_t frames = 40;
    for (std::uint64_t seed = 0; seed < test::Seeds(3); ++seed) {
        CAPTURE(seed);
        const auto begin = [&] {
            auto process = std::make_unique<Process>(sources);
            process->Run("math.randomseed(" + std::to_string(seed) + ")");
            for (const char* script : {"a.lua", "b.lua", "a.lua", "b.lua"}) {
                process->Spawn(script);
            }
            return process;
        };
        std::vector<std::uint64_t> hashes;
        for (const auto straight = begin(); hashes.size() <= frames; straight->Frames()) {
            hashes.push_back(straight->Hash());
            REQUIRE(straight->Errors() == "");
        }
        test::Random random(seed);
        auto game = begin();
        Snapshot snapshots[3];
        std::map<std::size_t, std::size_t> taken; // the frame of each snapshot
        std::map<std::size_t, std::string> saves;
        for (std::size_t frame = 0, steps = 0; frame < frames && steps < 150; ++steps) {
            const std::size_t which = random.Below(3);
            const std::size_t choice = random.Below(16);
            if (choice < 3) {
                snapshots[which].Capture(*game->scene, game->catalog).Value();
                taken[which] = frame;
            } else if (choice == 3 && taken.contains(which)) {
                snapshots[which].Restore(*game->scene);
                frame = taken[which];
            } else if (choice == 4) {
                const std::string json = game->Save();
                saves.emplace(frame, json);
                if (random.OneIn(2)) {
                    game = std::make_unique<Process>(sources);
                    taken.clear();
                }
                game->Load(json);
            } else if (choice == 5 && !saves.empty()) {
                game->Load(saves.rbegin()->second);
                frame = saves.rbegin()->first;
            } else {
                game->Frames();
                ++frame;
            }
            CAPTURE(choice);
            REQUIRE(game->Errors() == "");
            REQUIRE(game->Hash() == hashes[frame]);
        }
    }
}

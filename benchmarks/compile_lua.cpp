// A file that makes a LuaHost and runs a script. tools/bench.py times the compiler on it.
#include <troupe/lua.hpp>

namespace {

struct Health {
    int now = 100;
};

} // namespace

int main() {
    troupe::TypeCatalog catalog;
    catalog.AddComponent<Health>("Health").Field("now", &Health::now);
    troupe::LuaHost lua(catalog);
    (void)lua.SetSource("hurt.lua", "return {OnUpdate = function(self) self:GetComponent('Health').now = 7 end}");

    troupe::Scene scene;
    const troupe::Entity troll = scene.CreateEntity("Troll");
    troll.AddComponent<Health>();
    lua.AddScript(troll, "hurt.lua").Value();
    scene.Update(0.25);
    return troll.GetComponent<Health>().now == 7 ? 0 : 1;
}

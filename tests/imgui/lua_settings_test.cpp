#include "../support/support.hpp"

#include <troupe/imgui.hpp>
#include <troupe/lua.hpp>

#include <string>

using namespace troupe;

namespace {

using Object = DataValue::Object;

struct EditingLua {
    EditingLua() {
        Declare("speed = 1, size = 1");
        editor.Add(editor.Create("It"), "s.lua").Value();
    }

    void Declare(const std::string& properties) {
        host.SetSource("s.lua", "return {Properties = {" + properties + "}}").Value();
    }

    Entity It() { return editor.GetScene().FindEntityByName("It"); }
    DataValue Properties(Entity entity) const { return catalog.Get(entity, "s.lua").Value(); }

    TypeCatalog catalog;
    LuaHost host{catalog};
    SceneEditor editor{catalog};
};

} // namespace

TEST_CASE_FIXTURE(EditingLua, "an edit sets one Lua property, and undo unsets it") {
    editor.Set(It(), "s.lua", Object{{"speed", 5}}, 1).Value();
    editor.Set(It(), "s.lua", Object{{"speed", 1}}, 1).Value();
    Declare("speed = 2, size = 2");
    CHECK(Properties(It()) == Object{{"speed", 1}, {"size", 2}});
    CHECK(editor.GetHistory().Undo());
    Declare("speed = 3, size = 3");
    CHECK(Properties(It()) == Object{{"speed", 3}, {"size", 3}});

    Declare("sped = 4");
    CHECK(editor.GetHistory().Redo());
    CHECK(editor.GetNotice().empty());
    Declare("speed = 5");
    CHECK(Properties(It()) == Object{{"speed", 1}});
}

TEST_CASE_FIXTURE(EditingLua, "Duplicate, undoing Delete and Play keep what is set, and what a reload has renamed") {
    editor.Set(It(), "s.lua", Object{{"speed", 7}}).Value();
    Declare("sped = 1, size = 1");
    editor.Duplicate(It()).Value();
    editor.Delete(It()).Value();
    Declare("sped = 1, size = 2");
    CHECK(editor.GetHistory().Undo());
    editor.Play();
    Declare("speed = 1, size = 3");
    for (int scene = 0; scene < 2; ++scene) {
        CHECK(GetRootEntities(editor.GetScene()).size() == 2);
        for (const Entity entity : GetRootEntities(editor.GetScene())) {
            CHECK(Properties(entity) == Object{{"speed", 7}, {"size", 3}});
        }
        editor.Stop();
    }
}

TEST_CASE_FIXTURE(EditingLua, "the editor says why a copy lacks a Lua script") {
    host.SetGlobal("it", It()).Value();
    host.RunString("it:GetScript('s.lua').size = print").Value();
    editor.Duplicate(It()).Value();
    CHECK(test::Mentions(editor.GetNotice(), "size: a function is not data"));
    editor.Play();
    CHECK(test::Mentions(editor.GetNotice(), "size: a function is not data"));
}

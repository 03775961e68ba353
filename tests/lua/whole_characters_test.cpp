#include "lua_fixture.hpp"

#include <troupe/core/detail/utf8.hpp>

#include <string>

using namespace troupe;
using namespace sample;

namespace {

bool IsWhole(const std::string& text) {
    return detail::DecodeText(text, "") && !test::Mentions(text, "\\x") && !test::Mentions(text, "\\2");
}

} // namespace

TEST_CASE_FIXTURE(Lua, "text that Lua or troupe cuts short keeps whole characters") {
    LuaConsole console(*host);
    for (const std::string padding : {"", "a", "aa"}) {
        CAPTURE(padding);
        std::string euros = padding;
        for (int i = 0; i < 40; ++i) {
            euros += "\xE2\x82\xAC";
        }
        host->SetGlobal("euros", euros).Value();
        CHECK(IsWhole(Show("euros:sub(1, -121) .. euros:sub(-3):rep(1000)")));
        CHECK(IsWhole(console.Submit("print(euros:sub(1, -121) .. euros:sub(-3):rep(400000))").text));
        CHECK(IsWhole(test::ErrorOf(Try("hero:GetComponent(euros)"))));
        CHECK(IsWhole(test::ErrorOf(Try("load('error(\"no\") --' .. euros)()")) + host->GetTraceback()));
        CHECK(IsWhole(test::ErrorOf(Try("assert(load('end --' .. euros))"))));
        const std::string name = euros + padding + ".lua";
        CHECK(test::ErrorOf(host->RunString("error 'no'", name)) == name + ":1: no");
        CHECK(IsWhole(host->GetTraceback()));
        CHECK(IsWhole(test::ErrorOf(host->RunString("error(select(2, pcall(function() error 'no' end)))", name))));
        CHECK(IsWhole(test::ErrorOf(
            host->LoadVariables(folder.Write("save", "-- troupe saved variables, version 1\n{x = " + euros + "}")))));
    }
    CHECK(detail::DecodeText(test::ErrorOf(Try("x = '\\\xE2\x82\xAC'")), ""));
}

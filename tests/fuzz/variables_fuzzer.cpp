// Gives any bytes to the reader of Lua's saved variables. What it accepts must save, and load again as an equal table.
// It goes beneath LoadVariables and SaveVariables, which would wait for the disk on each input.
#include "require.hpp"

#include <troupe/lua.hpp>
#include <troupe/lua/detail/saved_variables.hpp>

#include <string>

namespace {

using namespace fuzz;
using namespace troupe;
using namespace troupe::detail::lua;

// It tells 1 from 1.0, and 0.0 from -0.0.
constexpr std::string_view Comparison = R"(
    function AreEqual(a, b)
        if type(a) ~= "table" or type(b) ~= "table" then
            return math.type(a) == math.type(b) and (a == b and (a ~= 0 or 1 / a == 1 / b) or a ~= a and b ~= b)
        end
        for key, value in pairs(a) do
            if not AreEqual(value, b[key]) then return false end
        end
        for key in pairs(b) do
            if a[key] == nil then return false end
        end
        return true
    end)";

/// Reads the text into a global, and returns that as it would be saved. Nothing, if the text is refused.
std::optional<std::string> LoadAndSave(LuaHost& host, std::string_view text, std::string_view global) {
    detail::Findings findings;
    const DataValue table = VariablesReader(text, findings).Read();
    if (findings.error) {
        Require(!findings.error->cause.empty() && findings.error->line <= text.size() + 1, "an error says why");
        return std::nullopt;
    }
    Runtime& runtime = RuntimeOf(host);
    const StackMark mark(runtime.current);
    Require(runtime.Protect([&](lua_State* L) { PushVariable(L, runtime, table); }), "what was read fits in a table");
    std::string saved = VariablesWriter(runtime.current, findings).Write(mark.First());
    Require(!findings.error && SetGlobal(runtime, global), "what was loaded can be saved");
    return saved;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static TypeCatalog catalog;
    static LuaHost host(catalog);
    [[maybe_unused]] static const bool defined = (host.RunString(Comparison).Value(), true);
    if (const auto saved = LoadAndSave(host, {reinterpret_cast<const char*>(bytes), size}, "first")) {
        Require(LoadAndSave(host, *saved, "second") == saved, "saved variables load, and save the same again");
        Require(host.RunString<bool>("return AreEqual(first, second)").Value(), "saved variables come back equal");
    }
    return 0;
}

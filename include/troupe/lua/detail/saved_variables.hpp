#pragma once

#include "../../core/detail/replacement.hpp"
#include "../../core/detail/text_file.hpp"
#include "../../platform/detail/durable_file.hpp"
#include "globals.hpp"
#include "variables_reader.hpp"
#include "variables_writer.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::detail::lua {

/// Raises.
inline void PushVariable(lua_State* L, const Runtime& runtime, const DataValue& data) {
    if (!data.Is(DataValue::Kind::List)) {
        return PushData(L, runtime, data, nullptr);
    }
    luaL_checkstack(L, 4, nullptr);
    lua_newtable(L);
    for (std::size_t i = 0; i < data.AsList().size(); i += 2) {
        PushVariable(L, runtime, data.AsList()[i]);
        PushVariable(L, runtime, data.AsList()[i + 1]);
        lua_rawset(L, -3);
    }
}

inline Result<DataValue> ParseVariables(std::string_view text, const std::filesystem::path& path) {
    Findings findings;
    findings.file = DisplayPath(path);
    DataValue table = VariablesReader(text, findings).Read();
    return findings.error ? Result<DataValue>(*findings.error) : std::move(table);
}

/// Nothing, for a file that is not there.
inline Result<DataValue> ReadVariables(const std::filesystem::path& path) {
    if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
        return DataValue();
    }
    const Result<std::string> text = ReadFile(path, MaxVariablesBytes);
    return text ? ParseVariables(text.Value(), path) : text.Error();
}

/// A file that cannot be read as variables is kept beside the new one: it may be all that is left of a player's
/// progress. It is read once, since another process may replace it at any time.
inline Result<> KeepIfUnreadable(const std::filesystem::path& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
        return {};
    }
    const Result<std::string> text = ReadFile(path, ~std::size_t{0});
    if (text && ParseVariables(text.Value(), path)) {
        return {};
    }
    const Result<> kept = text ? ReplaceFileDurably(WithSuffix(path, ".unread"), text.Value(), path) : text.Error();
    if (!kept) {
        return DataError{DisplayPath(path), 0, "",
                         "the file cannot be read as variables, or copied aside: " + kept.Error().cause};
    }
    return {};
}

/// The table stays the same one, since scripts may have it in a local.
inline Result<> LoadVariables(Runtime& runtime, const std::filesystem::path& path) {
    const Result<DataValue> table = runtime.IsOpen() ? ReadVariables(path) : ClosedError();
    if (!table || table.Value().Is(DataValue::Kind::Null)) {
        return table ? Result<>() : table.Error();
    }
    const StackMark mark(runtime.current);
    const auto refill = [&](lua_State* L) {
        PushVariable(L, runtime, table.Value());
        if (!lua_istable(L, 1)) {
            return;
        }
        for (lua_pushnil(L); lua_next(L, 1) != 0; lua_rawset(L, 1)) {
            lua_pop(L, 1);
            lua_pushvalue(L, -1);
            lua_pushnil(L);
        }
        for (lua_pushnil(L); lua_next(L, 2) != 0; lua_rawset(L, 1)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
        lua_copy(L, 1, 2);
    };
    return PushGlobal(runtime, "Saved") && runtime.Protect(refill, -1) && SetGlobal(runtime, "Saved")
               ? Result<>()
               : runtime.Failure();
}

inline Result<> SaveVariables(Runtime& runtime, const std::filesystem::path& path) {
    if (!runtime.IsOpen()) {
        return ClosedError();
    }
    const StackMark mark(runtime.current);
    if (!PushGlobal(runtime, "Saved") || !lua_istable(runtime.current, -1)) {
        return DataError{DisplayPath(path), 0, "Saved", "it is not a table."};
    }
    Findings findings;
    findings.file = DisplayPath(path);
    const std::string text = VariablesWriter(runtime.current, findings).Write(mark.First());
    if (findings.error) {
        return *findings.error;
    }
    const Result<> kept = KeepIfUnreadable(path);
    return kept ? ReplaceFileDurably(path, text) : kept;
}

} // namespace troupe::detail::lua

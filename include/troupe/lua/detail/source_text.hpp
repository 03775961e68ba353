#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../core/detail/text_file.hpp"
#include "encoding.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>

// Finding, reading and compiling Lua text.
namespace troupe::detail::lua {

inline constexpr std::size_t MaxSourceBytes = std::size_t{16} << 20U;

/// A path within the folder, in the one way that it can be spelt.
inline bool IsScriptName(std::string_view name) {
    const std::string framed = Join({"/", name});
    return name.ends_with(".lua") && name.size() <= 255 && framed.find("/.") == std::string::npos &&
           framed.find("//") == std::string::npos &&
           std::ranges::none_of(name, [](char c) { return c == '\\' || c == ':' || (c >= 0 && c < ' '); });
}

/// Whether one canonical path is the other, or below it.
inline bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// Empty if there is no such file, or a link takes it out of the folder.
inline std::filesystem::path PathOf(const Runtime& runtime, std::string_view name) {
    if (runtime.options.folder.empty() || !IsScriptName(name)) {
        return {};
    }
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::canonical(runtime.options.folder, error);
    std::filesystem::path path = error ? folder : std::filesystem::canonical(folder / PathFromUtf8(name), error);
    return !error && IsWithin(path, folder) && std::filesystem::is_regular_file(path, error) ? path
                                                                                             : std::filesystem::path();
}

/// For a name that has no `PathOf`. Says which symbolic link is to blame for that; or nothing, if none is.
inline std::string BlameLink(const Runtime& runtime, std::string_view name) {
    if (runtime.options.folder.empty() || !IsScriptName(name)) {
        return {};
    }
    const std::filesystem::path& given = runtime.options.folder;
    const std::filesystem::path whole = given / PathFromUtf8(name);
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::canonical(given, error);
    auto ownParts = std::distance(given.begin(), given.end()) - (given.has_filename() ? 0 : 1);
    std::filesystem::path at;
    for (const std::filesystem::path& part : whole) {
        at /= part;
        --ownParts;
        if (!std::filesystem::is_symlink(at, error)) {
            continue;
        }
        const std::filesystem::path target = std::filesystem::canonical(at, error);
        const bool broken = static_cast<bool>(error);
        if (broken || (ownParts < 0 && !IsWithin(target, folder))) {
            return Join({Quote(name), " is not inside the script folder: ", DisplayPath(at), " is a symbolic link to ",
                         DisplayPath(std::filesystem::read_symlink(at, error)),
                         broken ? ", which leads nowhere." : ", and no link is followed out of the folder."});
        }
    }
    return {};
}

inline Result<std::string> ReadSource(const std::filesystem::path& path) {
    Result<std::string> text = ReadFile(path, MaxSourceBytes);
    if (text && text.Value().size() > MaxSourceBytes) {
        return FileError(path, "the file is larger than the limit of 16 MiB", {});
    }
    return text;
}

/// Notes the file's time and size, and returns whether its text may have changed since it was last asked.
inline bool LooksChanged(SourceFile& file) {
    const std::filesystem::path path = file.runtime->options.folder / PathFromUtf8(file.name);
    std::error_code missing;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(path, missing);
    const std::uintmax_t size = missing ? 0 : std::filesystem::file_size(path, missing);
    if (missing) { // some editors save by removing the file first
        return false;
    }
    const bool changed = file.recent || written != file.written || size != file.size;
    const auto age = std::filesystem::file_time_type::clock::now() - written;
    file.recent =
        age < std::chrono::seconds(2) && age > -std::chrono::seconds(2); // some file systems keep only so fine a time
    file.written = written;
    file.size = size;
    return changed;
}

/// Pushes the text as a function that sees the scripts' globals; or sets the fault.
inline bool Compile(Runtime& runtime, std::string_view text, const std::string& name) {
    text = WithoutByteOrderMark(text);
    text.remove_prefix(text.starts_with("#!") ? Lesser(text.find('\n'), text.size()) : 0); // its line still counts
    const bool binary = text.starts_with(LUA_SIGNATURE[0]);
    const std::string chunk = "@" + name;
    int status = LUA_OK;
    const auto load = [&](lua_State* L) {
        status = luaL_loadbufferx(L, text.empty() ? "" : text.data(), text.size(), chunk.c_str(), binary ? "b" : "t");
        if (status == LUA_OK) {
            Vm::Push(L, runtime.globals.slot);
            lua_setupvalue(L, -2, 1) != nullptr ? void() : lua_pop(L, 1);
        }
    };
    if (binary && !runtime.options.allowBytecode) {
        runtime.SetFault("this is bytecode, which is loaded only with allowBytecode.");
    } else if (runtime.Run(load) && status == LUA_OK) {
        return true;
    } else if (status != LUA_OK) {
        runtime.SetFault(std::string(TextAt(runtime.current, -1)));
        lua_pop(runtime.current, 1);
    }
    // Lua begins its message with the end of the name, and the line.
    std::string& message = runtime.fault.message;
    const std::string tail = name.substr(name.size() - Lesser<std::size_t>(name.size(), 40)) + ':';
    if (const std::size_t at = message.find(tail); at < LUA_IDSIZE) {
        const std::size_t end = message.find(": ", at + tail.size());
        runtime.fault.line =
            FromChars<std::size_t>(std::string_view(message).substr(at + tail.size(), end - at - tail.size()))
                .value_or(0);
        message.erase(0, runtime.fault.line != 0 ? end + 2 : 0);
    }
    if (status == LUA_ERRSYNTAX && !binary) {
        message = BlameEncoding(text, runtime.fault.line, message);
    }
    runtime.fault.file = name;
    return false;
}

inline Result<std::string> ToBytecode(Runtime& runtime, std::string_view text, const std::string& name) {
    const StackMark mark(runtime.current);
    std::string bytes;
    const lua_Writer append = [](lua_State*, const void* block, std::size_t size, void* to) noexcept {
        static_cast<std::string*>(to)->append(size != 0 ? static_cast<const char*>(block) : "", size);
        return 0;
    };
    const auto dump = [&](lua_State* L) { lua_dump(L, append, &bytes, 0); };
    return Compile(runtime, text, name) && runtime.Protect(dump, -1) ? Result<std::string>(std::move(bytes))
                                                                     : runtime.Failure();
}

} // namespace troupe::detail::lua

#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "runtime.hpp"
#include "script_class.hpp"
#include "source_text.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Running the files of scripts and modules.
namespace troupe::detail::lua {

inline std::shared_ptr<SourceFile> AddFile(Runtime& runtime, std::string_view name) {
    std::shared_ptr<SourceFile>& file = runtime.files[std::string(name)];
    if (file == nullptr) {
        file = std::make_shared<SourceFile>();
        file->runtime = runtime.shared_from_this();
        file->name = name;
    }
    return file;
}

/// Those in the folder and those that were given as text, in order.
inline std::vector<std::string> ListFiles(const Runtime& runtime) {
    std::vector<std::string> names;
    names.reserve(runtime.files.size());
    for (const auto& [name, file] : runtime.files) {
        names.push_back(name);
    }
    std::error_code error;
    const std::filesystem::path& folder = runtime.options.folder;
    int left = 20'000; // a folder that was set by mistake may be a whole disk
    for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end && --left != 0;
         at.increment(error)) {
        std::string name = PortablePath(at->path().lexically_relative(folder));
        std::error_code unknown;
        if (IsScriptName(name) && !runtime.files.contains(name) &&
            (!at->is_symlink(unknown) || !PathOf(runtime, name).empty())) {
            names.push_back(std::move(name));
        }
    }
    SortList(names);
    return names;
}

inline bool IsPresent(const Runtime& runtime, std::string_view name) {
    return runtime.files.contains(name) || !PathOf(runtime, name).empty();
}

/// Also true of a name that a bad link stands in the way of, so that whoever loads it is told of the link.
inline bool Exists(const Runtime& runtime, std::string_view name) {
    return IsPresent(runtime, name) || !BlameLink(runtime, name).empty();
}

/// Whether any of the files that were missing can now be loaded.
inline bool Exists(const Runtime& runtime, const std::vector<std::string>& missing) {
    bool found = false;
    for (const std::string& name : missing) {
        found = found || IsPresent(runtime, name);
    }
    return found;
}

/// The file that is loading, if any, is reloaded once this one is there.
inline void NoteMissing(const Runtime& runtime, std::string_view name) {
    if (runtime.loadingFile != nullptr && !Contains(runtime.loadingFile->missing, name)) {
        runtime.loadingFile->missing.emplace_back(name);
    }
}

/// `ai/paths.lua` is `ai.paths`.
inline std::string ModuleNameOf(std::string_view file) {
    std::string name(file.substr(0, file.rfind('.')));
    std::replace(name.begin(), name.end(), '/', '.');
    return name;
}

/// Pushes `package.loaded[name]`, which only a trusted script can see; or nil. Raises.
inline void PushLoaded(lua_State* L, const Runtime& runtime, std::string_view name) {
    if (runtime.options.trusted) {
        luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        PushText(L, name);
        lua_rawget(L, -2);
        lua_remove(L, -2);
    } else {
        lua_pushnil(L);
    }
}

/// Calls the file's text as `require` does, and pushes one result; or sets the fault. If the file returns nothing, the
/// result is what it has put in `package.loaded`.
inline bool CallFile(const SourceFile& file) {
    Runtime& runtime = *file.runtime;
    lua_State* const L = runtime.current;
    const int before = lua_gettop(L) + 1;
    const int result = before + 1;
    const auto loaded = [&](lua_State* in) { PushLoaded(in, runtime, file.module); };
    const auto arguments = [&](lua_State* in) { PushText(in, file.module), PushText(in, file.name); };
    if (!runtime.Protect(loaded) || !Compile(runtime, file.text, file.name) || !runtime.Protect(arguments) ||
        !runtime.CallFrom(result)) {
        return false;
    }
    lua_settop(L, result);
    const bool stored = lua_isnil(L, result) && runtime.Protect(loaded) && lua_rawequal(L, before, -1) == 0;
    lua_copy(L, stored ? -1 : result, before);
    lua_settop(L, before);
    return true;
}

/// An editor empties a file before it writes it, and what it has written so far may well compile.
inline bool LooksWhole(const SourceFile& file, int value) {
    Runtime& runtime = *file.runtime;
    if (!file.value) {
        return true;
    }
    const StackMark mark(runtime.current);
    Vm::Push(runtime.current, file.value.Slot());
    const bool whole =
        !Trim(file.text).empty() && (!lua_isnil(runtime.current, value) || lua_isboolean(runtime.current, -1));
    if (!whole) {
        runtime.SetFault(Trim(file.text).empty() ? "the file is empty."
                                                 : "the file no longer ends by returning a value.");
    }
    return whole;
}

/// Runs the file's text. On a failure it sets the fault, and the version before stays.
inline bool RunFile(const std::shared_ptr<SourceFile>& file) {
    Runtime& runtime = *file->runtime;
    lua_State* const L = runtime.current;
    const StackMark mark(L);
    JobList older = std::exchange(file->jobs, {});
    file->missing.clear();
    bool sound = false;
    {
        const Override loading(file->loading, true);
        const Override<SourceFile*> current(runtime.loadingFile, file.get());
        const Override<SourceFile*> owning(runtime.owningFile, file.get());
        const Override<JobList*> listing(runtime.opened, nullptr); // a file runs once, whichever hook requires it
        sound = CallFile(*file) && LooksWhole(*file, mark.First()) &&
                (file->type == nullptr || AdoptClass(file, mark.First()));
    }
    if (sound) {
        lua_isnil(L, mark.First()) ? lua_pushboolean(L, 1) : lua_pushvalue(L, mark.First());
        const Override<std::size_t> unlimited(runtime.memory->limit, 0);
        file->value = Anchor::Of(runtime, -1);
    } else {
        std::swap(older, file->jobs);
        runtime.fault.file = runtime.fault.file.empty() ? file->name : runtime.fault.file;
    }
    runtime.Cancel(older);
    return sound;
}

/// Reads the file again if it may have changed. Returns whether its text has.
inline bool Refresh(SourceFile& file) {
    if (!file.onDisk || file.loading || !LooksChanged(file)) {
        return false;
    }
    Result<std::string> text = ReadSource(PathOf(*file.runtime, file.name));
    const bool changed = text && text.Value() != file.text;
    if (changed) {
        file.text = std::move(text.Value());
    }
    return changed;
}

/// The file, run if it never has been. `module` is the name that `require` was given, if that is not the file's own.
inline Result<std::shared_ptr<SourceFile>> Require(Runtime& runtime, std::string_view name,
                                                   std::string_view module = {}) {
    if (!runtime.IsOpen()) {
        return ClosedError();
    }
    const auto known = runtime.files.find(name);
    std::shared_ptr<SourceFile> file = known != runtime.files.end() ? known->second : nullptr;
    if (file == nullptr) {
        const std::filesystem::path path = PathOf(runtime, name);
        if (path.empty()) {
            NoteMissing(runtime, name);
            const std::string link = BlameLink(runtime, name);
            return DataError{"", 0, "",
                             !link.empty() ? link
                                           : Join({"there is no ", Quote(name), " inside the script folder.",
                                                   SuggestNearest(name, ListFiles(runtime))})};
        }
        Result<std::string> text = ReadSource(path);
        if (!text) {
            return text.Error();
        }
        file = AddFile(runtime, name);
        file->text = std::move(text.Value());
        file->onDisk = file->recent = true;
    }
    if (const SourceFile* const user = runtime.loadingFile; user != nullptr && !Contains(file->users, user->name)) {
        file->users.push_back(user->name);
    }
    if (file->loading) {
        return DataError{
            "", 0, "",
            Join({Quote(name), " is needed again while it is still loading: files require each other in a circle."})};
    }
    if (!file->value) {
        file->module = module.empty() ? ModuleNameOf(name) : std::string(module);
        Refresh(*file);
        if (!RunFile(file)) {
            return runtime.Failure();
        }
    }
    return file;
}

inline Result<std::shared_ptr<SourceFile>> RequireScript(Runtime& runtime, std::string_view name) {
    Result<std::shared_ptr<SourceFile>> file = Require(runtime, name);
    if (file && file.Value()->type == nullptr) {
        const StackMark mark(runtime.current);
        if (Refresh(*file.Value()) && !RunFile(file.Value())) { // it may have been refused before, and mended
            return runtime.Failure();
        }
        Vm::Push(runtime.current, file.Value()->value.Slot());
        if (!AdoptClass(file.Value(), mark.First())) {
            runtime.fault.file = name;
            return runtime.Failure();
        }
    }
    return file;
}

} // namespace troupe::detail::lua

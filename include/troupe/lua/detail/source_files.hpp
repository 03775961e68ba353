#pragma once

#include "../../core/detail/contains.hpp"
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
        if (IsScriptName(name) && !runtime.files.contains(name)) {
            names.push_back(std::move(name));
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

inline bool Exists(const Runtime& runtime, std::string_view name) {
    return runtime.files.contains(name) || !PathOf(runtime, name).empty();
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
        sound = Compile(runtime, file->text, file->name) && runtime.CallFrom(mark.First()) &&
                (lua_settop(L, mark.First()), true) && LooksWhole(*file, mark.First()) &&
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

/// The file, run if it never has been.
inline Result<std::shared_ptr<SourceFile>> Require(Runtime& runtime, std::string_view name) {
    if (!runtime.IsOpen()) {
        return ClosedError();
    }
    const auto known = runtime.files.find(name);
    std::shared_ptr<SourceFile> file = known != runtime.files.end() ? known->second : nullptr;
    if (file == nullptr) {
        const std::filesystem::path path = PathOf(runtime, name);
        if (path.empty()) {
            if (runtime.loadingFile != nullptr) {
                runtime.loadingFile->missing = name;
            }
            return DataError{"", 0, "",
                             Join({"there is no ", Quote(name), " inside the script folder.",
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
    if (!file->value && (Refresh(*file), !RunFile(file))) {
        return runtime.Failure();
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

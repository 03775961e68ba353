#pragma once

#include <filesystem>
#include <string>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

/// A shared library, loaded for as long as this lives.
class Library {
public:
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

#ifdef _WIN32
    explicit Library(const std::filesystem::path& file) : handle_(LoadLibraryW(file.c_str())) {}
    ~Library() { (void)(handle_ != nullptr && FreeLibrary(handle_) != 0); }

    static bool IsLoaded(const std::filesystem::path& file) {
        return GetModuleHandleW(file.filename().c_str()) != nullptr;
    }
    static std::string GetError() { return "error " + std::to_string(GetLastError()); }

    /// Null if there is none, or the library did not load.
    template <class Function>
    [[nodiscard]] Function* Find(const char* name) const {
        return reinterpret_cast<Function*>(
            reinterpret_cast<void (*)()>(handle_ != nullptr ? GetProcAddress(handle_, name) : nullptr));
    }

private:
    HMODULE handle_;
#else
    explicit Library(const std::filesystem::path& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {}
    ~Library() { (void)(handle_ != nullptr && dlclose(handle_) != 0); }

    static bool IsLoaded(const std::filesystem::path& file) {
        void* const handle = dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD);
        return handle != nullptr && dlclose(handle) == 0;
    }

    static std::string GetError() {
        const char* const error = dlerror(); // NOLINT(concurrency-mt-unsafe)
        return error != nullptr ? error : "";
    }

    /// Null if there is none, or the library did not load.
    template <class Function>
    [[nodiscard]] Function* Find(const char* name) const {
        return reinterpret_cast<Function*>(handle_ != nullptr ? dlsym(handle_, name) : nullptr);
    }

private:
    void* handle_;
#endif
};

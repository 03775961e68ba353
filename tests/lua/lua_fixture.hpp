#pragma once

#include "../reflect/link_types.hpp"
#include "../support/folder.hpp"
#include "../support/support.hpp"

#include <troupe/lua.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sample {

/// Fails the test on misuse. The tests' handler throws, and Lua would turn that into an ordinary error.
class NoMisuse {
public:
    NoMisuse() {
        if (depth++ == 0) {
            usual = troupe::SetMisuseHandler([](std::string_view message) {
                FAIL_CHECK(std::string(message));
                usual(message);
            });
        }
    }
    NoMisuse(const NoMisuse&) = delete;
    NoMisuse& operator=(const NoMisuse&) = delete;
    ~NoMisuse() {
        if (--depth == 0) {
            troupe::SetMisuseHandler(usual);
        }
    }

private:
    static inline int depth = 0;
    static inline void (*usual)(std::string_view) = nullptr;
};

/// A host with a scene, which Lua knows as `scene`; and an entity, `hero`. Lua's `log` adds a word to `Log()`.
struct Lua {
    explicit Lua(troupe::LuaOptions options = {}) {
        options.folder = folder.path;
        options.actions = &actions;
        options.onError = [this](const troupe::LuaError& error) { errors.push_back(error); };
        host.emplace(catalog, std::move(options));
        host->Register("log", [this](const std::string& word) { words += (words.empty() ? "" : " ") + word; });
        host->SetGlobal("scene", *scene).Value();
        host->SetGlobal("hero", hero).Value();
    }

    /// Writes a script whose table is `S`. Its body begins on the first line.
    void Write(const std::string& name, const std::string& body) const {
        folder.Write(name, "local S = {}; " + body + "\nreturn S");
    }

    Entity Spawn(const std::string& script, const std::string& name = "") {
        const Entity entity = scene->CreateEntity(name);
        host->AddScript(entity, script).Value();
        return entity;
    }

    troupe::Result<> Try(const std::string& code) {
        const NoMisuse guard;
        return host->RunString(code);
    }
    void Run(const std::string& code) { Try(code).Value(); }
    std::string Show(const std::string& expression) {
        return host->RunString<std::string>("return Inspect(" + expression + ")").Value();
    }

    /// What has been logged since it was last asked.
    std::string Log() { return std::exchange(words, ""); }

    std::string Frames(int count = 1, float dt = 0.25F) {
        const NoMisuse guard;
        for (int i = 0; i < count; ++i) {
            scene->Update(dt);
        }
        return Log();
    }

    /// The errors since it was last asked.
    std::string Errors() {
        std::string text;
        for (const troupe::LuaError& error : std::exchange(errors, {})) {
            text += error.ToString() + "\n";
        }
        return text;
    }

    test::Folder folder;
    LinkCatalog catalog;
    troupe::ActionMap actions;
    std::vector<troupe::LuaError> errors;
    std::string words;
    std::optional<troupe::LuaHost> host;
    std::optional<troupe::Scene> scene{std::in_place};
    Entity hero = scene->CreateEntity("Hero");
};

/// Checks that some text includes `part`.
#define CHECK_MENTIONS(part, ...)                                                                                      \
    do {                                                                                                               \
        const std::string& mentioning = __VA_ARGS__;                                                                   \
        CHECK_MESSAGE(test::Mentions(mentioning, part), mentioning);                                                   \
    } while (false)

} // namespace sample

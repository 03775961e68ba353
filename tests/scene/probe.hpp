#pragma once

#include "../support/support.hpp"

#include <troupe/scene.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace test {

/// Logs its name with a letter for each hook: Create, Start, Fixed, Update, Late, Enable, disablE (X), Destroy.
template <int Kind = 0, int RunOrder = 0>
struct Probe : troupe::ScriptableEntity {
    static constexpr int Order = RunOrder;

    Probe(std::string& journal, std::string label) : log(journal), name(std::move(label)) {}

    void OnCreate() { Note('C'); }
    void OnStart() { Note('S'); }
    void OnFixedUpdate() { Note('F'); }
    void OnUpdate() { Note('U'); }
    void OnLateUpdate() { Note('L'); }
    void OnEnable() { Note('E'); }
    void OnDisable() { Note('X'); }
    void OnDestroy() { Note('D'); }

    /// Runs an action after a hook is logged.
    Probe& On(char hook, std::function<void()> action) {
        actions[hook] = std::move(action);
        return *this;
    }

    void Note(char hook) {
        log += name + hook + ' ';
        if (const auto found = actions.find(hook); found != actions.end()) {
            found->second();
        }
        CHECK(counted.Value() == 1); // still in memory, whatever the action did
    }

    std::string& log;
    std::string name;
    std::map<char, std::function<void()>> actions;
    Counted counted{1};
};

/// A scene with a log, whose fixed step is one second.
struct Stage {
    Stage() { scene.SetFixedStep(1); }
    ~Stage() {
        owner.reset();
        CHECK(Counted::living == 0);
    }

    template <class S = Probe<>>
    S& Spawn(const std::string& name) {
        return scene.CreateEntity(name).AddScript<S>(log, name);
    }

    /// The log since the last call, of the given hooks only.
    std::string Take(std::string_view hooks = "CSFULEXD") {
        std::string taken;
        for (std::size_t begin = 0, end = 0; (end = log.find(' ', begin)) != std::string::npos; begin = end + 1) {
            if (hooks.find(log[end - 1]) != std::string_view::npos) {
                taken += (taken.empty() ? "" : " ") + log.substr(begin, end - begin);
            }
        }
        log.clear();
        return taken;
    }

    std::string log;
    std::optional<troupe::Scene> owner{std::in_place};
    troupe::Scene& scene = *owner;
};

} // namespace test

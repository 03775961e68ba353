#pragma once

// What the test program and its plug-in both know.

#include <troupe/flow.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/links.hpp>
#include <troupe/plugins.hpp>
#include <troupe/reflect.hpp>

#include <string>
#include <vector>

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C" [[gnu::visibility("default")]]
#endif

namespace both {

struct Shared {
    int value = 0;
};

/// Its destructor and its move are code, of whichever module met it first.
struct Label {
    std::string text;
};

struct Spinner : troupe::ScriptableEntity {
    void OnUpdate() { ++turns; }
    int turns = 0;
};

/// What its hook subscribes is code, of whichever module runs the hook.
struct Ear : troupe::ScriptableEntity {
    void OnCreate() {
        Subscribe<Shared>([this](const Shared&) { ++heard; });
    }
    void OnUpdate(Shared& shared) const { shared.value = heard; }
    int heard = 0;
};

struct Log {
    std::string words;
    troupe::TaskHandle timer;
};

/// What the plug-in can be asked to do.
struct Plugin {
    troupe::ModuleId id;
    bool (*isKeyPressed)(troupe::Key key) = nullptr;
    void (*addBasics)(troupe::Entity entity) = nullptr;
    void (*addEverything)(troupe::Entity entity, Log& log) = nullptr;
    void (*addMachine)(troupe::Entity entity, const troupe::StateGraph& graph) = nullptr;
    void (*addFlow)(troupe::Entity entity, Log& log) = nullptr;
    void (*addEar)(troupe::Entity entity) = nullptr;
    void (*addMismatched)(troupe::Entity entity) = nullptr;
    void (*addImmortal)(troupe::Entity entity, const bool& revives) = nullptr;
    void (*addApart)(troupe::Registry& registry, troupe::EventChannel& events, Log& log) = nullptr;
    troupe::Scene* (*makeScene)() = nullptr;
    void (*addRelations)(troupe::Entity entity, Log& log) = nullptr;
};

using StartFunction = void(const troupe::ModuleContext& host, Plugin& plugin);

} // namespace both

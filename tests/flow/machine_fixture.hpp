#pragma once

#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <functional>
#include <map>
#include <string>
#include <utility>

namespace test {

/// One entity, and states that log `+A` as they start, `A` as they tick and `-A` as they stop.
struct Machines {
    troupe::StateDefinition State(const std::string& name, const std::string& parent = "") {
        const auto note = [this](const std::string& word) {
            return [this, word] {
                log += log.empty() ? word : " " + word;
                if (const auto found = on.find(word); found != on.end()) {
                    found->second();
                }
            };
        };
        return {name, parent, note("+" + name), note(name), note("-" + name)};
    }

    troupe::StateMachine& Start(troupe::MachineDefinition definition) {
        entity.AddScript<troupe::StateMachine>(troupe::StateGraph::Build(std::move(definition), library).Value());
        scene.Start();
        return Machine();
    }

    [[nodiscard]] troupe::StateMachine& Machine() const { return entity.GetScript<troupe::StateMachine>(); }

    std::string Take() { return std::exchange(log, ""); }

    std::string Tick(double dt = 1) {
        log.clear();
        scene.Update(dt);
        return Take();
    }

    std::string log;
    std::map<std::string, std::function<void()>> on;
    troupe::MachineLibrary library;
    troupe::Scene scene;
    troupe::Entity entity = scene.CreateEntity();
};

} // namespace test

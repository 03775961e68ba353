#pragma once

#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <functional>
#include <string>
#include <utility>

namespace theatre {

/// Logs its end, which shows when a coroutine's locals go.
struct Local {
    Local(std::string& journal, std::string label) : log(journal), name(std::move(label)) {}
    Local(const Local&) = delete;
    Local& operator=(const Local&) = delete;
    ~Local() { log += name; }

    std::string& log;
    std::string name;
};

struct Actor : troupe::ScriptableEntity {
    explicit Actor(std::string& journal) : log(journal), end(journal, "~script ") {}

    troupe::Coroutine<> Outer(std::function<void()> inside) {
        const Local local(log, "~outer ");
        co_await Inner(std::move(inside));
        log += "after ";
    }

    troupe::Coroutine<> Inner(std::function<void()> inside) {
        const Local local(log, "~inner ");
        co_await troupe::WaitSeconds(1);
        inside();
        log += std::to_string(counted.Value()) + " ";
        co_await troupe::WaitUntil([] { return true; });
        log += "more ";
    }

    std::string& log;
    Local end;
    test::Counted counted{7};
};

struct Theatre {
    std::string Take() { return std::exchange(log, ""); }

    std::string log;
    troupe::Scene scene;
    troupe::Entity entity = scene.CreateEntity();
    Actor& actor = entity.AddScript<Actor>(log);
};

} // namespace theatre

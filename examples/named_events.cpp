// Named events: for events that data defines, where a C++ type cannot. A typo is an error that names the nearest.
#include <troupe/named_events.hpp>

#include <cstdio>
#include <string>

using namespace troupe;

int main() {
    NamedEvents names;
    names.Declare("DoorOpened", {{"room", ""}, {"loud", false}}).Value(); // each default gives its argument's type

    EventChannel events;
    const auto report = [](const NamedEvent& event) {
        std::printf("%s opened%s\n", event.Get<std::string>("room").c_str(), event.Get<bool>("loud") ? " loudly" : "");
    };
    const Subscription log = names.Subscribe(events, "DoorOpened", report).Value();

    if (const Result<> sent = names.Publish(events, "DoorOpend"); !sent) {
        std::puts(sent.Error().ToString().c_str());
    }

    names.Enqueue(events, "DoorOpened", {{"room", "attic"}, {"loud", true}}).Value(); // at the next Dispatch
    names.Publish(events, "DoorOpened", {{"room", "cellar"}}).Value();                // now
    events.Dispatch();
}

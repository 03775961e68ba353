#pragma once

#include "../../input/detail/button_lookup.hpp"
#include "../../reflect/detail/data_walk.hpp"
#include "../../reflect/detail/special_numbers.hpp"
#include "../../reflect/detail/value_reader.hpp"
#include "../../reflect/detail/value_writer.hpp"
#include "../../reflect/type_catalog.hpp"
#include "../../scene/detail/fixed_clock.hpp"
#include "../../snapshot/detail/facts.hpp"
#include "json_limits.hpp"
#include "scene_syntax.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::detail {

// What the reader and the writer of saved games must agree on.

inline constexpr std::string_view GameFormat = "troupe saved game";

/// What a saved game has besides its entities, links, resources, events and services. Each member is a key of the file,
/// and is left out while it is empty, false or null.
struct GameRecord {
    enum class Clock : std::uint8_t { FixedUpdate, Update, LateUpdate, UnscaledTime };
    enum class Run : std::uint8_t { New, Running, Stopped };

    struct Time {
        Run state = Run::New;
        std::uint64_t frames = 0;
        std::uint64_t ticks = 0;
        double phases[PhaseCount] = {};
        double unscaled = 0;
        float unscaledStep = 0;
        float scale = 1;
        double fixedStep = FixedClock().step;
        double towardTick = 0;
        int maxFixedTicks = FixedClock().maxTicks;
        bool paused = false;
        Clock lastPhase = Clock::FixedUpdate;
        Clock previousPhase = Clock::LateUpdate;
    };

    /// What a timer or a subscription calls: a script's method, or the `number`th that its `service` claims.
    struct Callee {
        EntityId entity;
        std::string script;
        std::string method;
        std::string service;
        std::optional<std::uint32_t> number;
    };

    /// It is `due` at a time, or waits for the next `turn`. With neither, its owner is disabled.
    struct Timer : Callee {
        Clock clock = Clock::Update;
        std::optional<double> due;
        std::optional<double> remaining;
        std::optional<std::uint32_t> turn;
        std::optional<double> every;
        bool startedNow = false;
    };

    /// With no method, it is the `number`th that a `script`'s extensions make, or that its graph does if it is a
    /// machine.
    struct Listener : Callee {
        EntityId to;
    };

    /// A script that has yet to start.
    struct Waiting {
        EntityId entity;
        std::string script;
        bool created = false;
        bool queued = false;
    };

    struct Machine {
        EntityId entity;
        std::string state; ///< Empty if it is not running.
        std::vector<double> since;
        std::optional<std::uint32_t> seat;
        std::optional<std::uint64_t> heard;
        std::vector<std::string> requests;
    };

    /// Those of one type of script.
    struct Machines {
        std::string script;
        std::optional<double> clock; ///< Empty if their graph has no binding.
        std::vector<std::uint32_t> roomy;
        bool oversized = false;
        std::vector<Machine> machines;
    };

    /// The edges that wait for a tick.
    struct Input {
        std::vector<std::string> pressed;
        std::vector<std::string> released;
        std::vector<float> moved; ///< The mouse's two axes, and the wheel's.
        std::string text;
    };

    /// One of troupe's own.
    struct System {
        std::optional<Clock> timers;
        std::string machines;
        std::uint32_t after = 0; ///< How many of the game's systems of its phase and order come first.
    };

    /// A long list of numbers is one text, with spaces between them.
    struct Pool {
        std::string type;
        std::string entities; ///< Their indices, in the order of loops.
        std::string holes;
        std::optional<std::uint32_t> sorted; ///< The higher, the later.
        bool unused = false;
    };

    /// All that decides the ids of new entities, and the order of loops.
    struct Order {
        std::string dead; ///< The slots, each with its generation.
        std::uint32_t firstGeneration = 1;
        std::string namesakes;
        std::vector<std::string> scripts;
        std::vector<std::string> links;
        std::vector<System> systems;
        std::vector<Pool> pools; ///< In the order of first use.
        bool untidied = false;
        std::string tidying; ///< See `LayoutRecord`.
    };

    std::vector<std::string> absentResources;
    Time time;
    std::vector<Waiting> waiting;
    std::vector<EntityId> destroyLater;
    std::vector<Timer> timers;
    std::vector<Listener> subscriptions;
    std::vector<Machines> machines;
    Input input;
    Order order;
};

/// What a game that was loaded had, and this build does not know. It is saved again.
struct UnknownGame {
    GameRecord record;
    DataValue::List events;
    DataValue::Object services;
};

/// Describes a `GameRecord`, so that it is written and checked as a game's own types are.
class GameSchema {
    using Record = GameRecord;

public:
    GameSchema() {
        const auto clock = catalog_.AddType<Record::Clock>("clock");
        for (std::size_t i = 0; i < std::size(ClockNames); ++i) {
            clock.Value(ClockNames[i], static_cast<Record::Clock>(i));
        }
        catalog_.AddType<Record::Run>("state")
            .Value("new", Record::Run::New)
            .Value("running", Record::Run::Running)
            .Value("stopped", Record::Run::Stopped);
        DescribeTime();
        DescribeCallbacks();
        DescribeOrder();
        catalog_.AddType<Record::Waiting>("waiting")
            .Field("entity", &Record::Waiting::entity)
            .Field("script", &Record::Waiting::script)
            .Field("created", &Record::Waiting::created)
            .Field("queued", &Record::Waiting::queued);
        catalog_.AddType<Record::Machine>("machine")
            .Field("entity", &Record::Machine::entity)
            .Field("state", &Record::Machine::state)
            .Field("since", &Record::Machine::since)
            .Field("seat", &Record::Machine::seat)
            .Field("heard", &Record::Machine::heard)
            .Field("requests", &Record::Machine::requests)
            .Check([](const Record::Machine& machine) {
                return machine.requests.size() > MachineState::MaxRequests ? "at most four requests can wait."
                       : AreFinite(machine.since)                          ? ""
                                                                           : NotFinite;
            });
        catalog_.AddType<Record::Machines>("machines")
            .Field("script", &Record::Machines::script)
            .Field("clock", &Record::Machines::clock)
            .Field("roomy", &Record::Machines::roomy)
            .Field("oversized", &Record::Machines::oversized)
            .Field("machines", &Record::Machines::machines)
            .Check(
                [](const Record::Machines& machines) { return IsFinite(machines.clock.value_or(0)) ? "" : NotFinite; });
        catalog_.AddType<Record::Input>("input")
            .Field("pressed", &Record::Input::pressed)
            .Field("released", &Record::Input::released)
            .Field("moved", &Record::Input::moved)
            .Field("text", &Record::Input::text)
            .Check([](const Record::Input& input) { return AreFinite(input.moved) ? "" : NotFinite; });
        catalog_.AddType<Record>("game")
            .Field("absentResources", &Record::absentResources)
            .Field("time", &Record::time)
            .Field("waiting", &Record::waiting)
            .Field("destroyLater", &Record::destroyLater)
            .Field("timers", &Record::timers)
            .Field("subscriptions", &Record::subscriptions)
            .Field("machines", &Record::machines)
            .Field("input", &Record::input)
            .Field("order", &Record::order);
    }

    [[nodiscard]] const TypeDescription& Type() const noexcept { return *catalog_.Find<Record>(); }

    [[nodiscard]] DataValue Write(const Record& record) const {
        DataValue data = DataOf(Type(), &record, nullptr);
        Prune(data);
        return data;
    }

private:
    static constexpr const char* NotFinite = "each of its numbers must be finite.";

    template <class Numbers>
    [[nodiscard]] static bool AreFinite(const Numbers& numbers) noexcept {
        bool finite = true;
        for (const auto number : numbers) {
            finite = finite && IsFinite(number);
        }
        return finite;
    }

    static void Prune(DataValue& data) {
        using Kind = DataValue::Kind;
        if (data.Is(Kind::List)) {
            for (DataValue& item : data.AsList()) {
                Prune(item);
            }
        } else if (data.Is(Kind::Object)) {
            for (DataMember& member : data.AsObject()) {
                Prune(member.value);
            }
            EraseIf(data.AsObject(), [](const DataMember& member) {
                const DataValue& value = member.value;
                return value.Is(Kind::Null) || (value.Is(Kind::Boolean) && !value.AsBool()) ||
                       (value.Is(Kind::String) && value.AsString().empty()) ||
                       (value.Is(Kind::List) && value.AsList().empty()) ||
                       (value.Is(Kind::Object) && value.AsObject().empty());
            });
        }
    }

    void DescribeTime() {
        using Time = Record::Time;
        catalog_.AddType<Time>("time")
            .Field("state", &Time::state)
            .Field("frames", &Time::frames)
            .Field("ticks", &Time::ticks)
            .Field("phases", &Time::phases)
            .Field("unscaled", &Time::unscaled)
            .Field("unscaledStep", &Time::unscaledStep)
            .Field("scale", &Time::scale)
            .Field("fixedStep", &Time::fixedStep)
            .Field("towardTick", &Time::towardTick)
            .Field("maxFixedTicks", &Time::maxFixedTicks)
            .Field("paused", &Time::paused)
            .Field("lastPhase", &Time::lastPhase)
            .Field("previousPhase", &Time::previousPhase)
            .Check([](const Time& time) {
                bool sound = time.fixedStep > 0 && time.maxFixedTicks >= 1;
                for (const double number :
                     {time.phases[0], time.phases[1], time.phases[2], time.unscaled, double{time.unscaledStep},
                      double{time.scale}, time.fixedStep, time.towardTick}) {
                    sound = sound && IsFinite(number) && number >= 0;
                }
                return !sound ? "each of its numbers must be finite and not negative, and fixedStep and maxFixedTicks "
                                "above zero."
                       : time.lastPhase == Record::Clock::UnscaledTime ||
                               time.previousPhase == Record::Clock::UnscaledTime
                           ? "UnscaledTime is no phase."
                           : "";
            });
    }

    template <class T>
    static TypeBuilder<T> DescribeCallee(TypeBuilder<T> type) {
        using Callee = Record::Callee;
        return type.Field("entity", &Callee::entity)
            .Field("script", &Callee::script)
            .Field("method", &Callee::method)
            .Field("service", &Callee::service)
            .Field("number", &Callee::number);
    }

    void DescribeCallbacks() {
        using Timer = Record::Timer;
        DescribeCallee(catalog_.AddType<Timer>("timer"))
            .Field("clock", &Timer::clock)
            .Field("due", &Timer::due)
            .Field("remaining", &Timer::remaining)
            .Field("turn", &Timer::turn)
            .Field("every", &Timer::every)
            .Field("startedNow", &Timer::startedNow)
            .Check([](const Timer& timer) {
                const auto isTime = [](double time) { return IsFinite(time) || time > 0; };
                return !isTime(timer.due.value_or(0)) || !isTime(timer.remaining.value_or(0)) ||
                               !(timer.every.value_or(0) >= 0)
                           ? "a time cannot be NaN or minus infinity, nor a period negative."
                       : (timer.due ? 1 : 0) + (timer.remaining ? 1 : 0) + (timer.turn ? 1 : 0) > 1
                           ? "a timer has at most one of due, remaining and turn."
                           : "";
            });
        DescribeCallee(catalog_.AddType<Record::Listener>("subscription")).Field("to", &Record::Listener::to);
    }

    void DescribeOrder() {
        using Order = Record::Order;
        catalog_.AddType<Record::System>("system")
            .Field("timers", &Record::System::timers)
            .Field("machines", &Record::System::machines)
            .Field("after", &Record::System::after);
        catalog_.AddType<Record::Pool>("pool")
            .Field("type", &Record::Pool::type)
            .Field("entities", &Record::Pool::entities)
            .Field("holes", &Record::Pool::holes)
            .Field("sorted", &Record::Pool::sorted)
            .Field("unused", &Record::Pool::unused);
        catalog_.AddType<Order>("order")
            .Field("dead", &Order::dead)
            .Field("firstGeneration", &Order::firstGeneration)
            .Field("namesakes", &Order::namesakes)
            .Field("scripts", &Order::scripts)
            .Field("links", &Order::links)
            .Field("systems", &Order::systems)
            .Field("pools", &Order::pools)
            .Field("untidied", &Order::untidied)
            .Field("tidying", &Order::tidying)
            .Check([](const Order& order) {
                return order.firstGeneration % 2 == 0 || order.firstGeneration > 0x80000000U
                           ? "firstGeneration must be odd, and below 2,147,483,648."
                       : order.systems.size() > MaxEntityParts ? "there are at most 1,024 systems."
                                                               : "";
            });
    }

    TypeCatalog catalog_;
};

[[nodiscard]] inline Scene::TaskClock ClockOf(GameRecord::Clock clock) noexcept {
    return clock == GameRecord::Clock::UnscaledTime ? Scene::UnscaledTime : static_cast<Phase>(clock);
}

[[nodiscard]] inline GameRecord::Clock ClockOf(Scene::TaskClock clock) noexcept {
    return clock.IsUnscaled() ? GameRecord::Clock::UnscaledTime : static_cast<GameRecord::Clock>(clock.GetPhase());
}

/// The graph that the catalog gives a described machine. A saved game's machines of that type all run it.
[[nodiscard]] inline StateGraph GraphOf(const TypeDescription& machine) {
    return machine.internal.script->machine->graph(Scratch(machine).Get());
}

[[nodiscard]] inline bool CanListen(const TypeDescription::Method& method) noexcept {
    return method.internal->hear != nullptr && method.parameters.back()->internal.subscribe != nullptr;
}

/// Adds a word to a list that is one text.
inline void AppendWord(std::string& list, std::string_view word) {
    list.append(list.empty() ? 0 : 1, ' ').append(word);
}

[[nodiscard]] inline std::string SpellButton(ButtonCode code) {
    if (!ButtonOf(code)) {
        return code == UnfocusedCode ? "Unfocused" : Join({"Connected ", ToChars(code - FirstConnectionCode)});
    }
    return code < FirstPadCode ? ButtonOf(code).GetName() : Join({ButtonOf(code).GetName(), " ", ToChars(PadOf(code))});
}

/// For data that has no description, in which nothing else tells NaN or an infinity from a text.
inline void MarkNumbers(DataValue& data, bool marked) {
    const DataValue* const mark =
        !marked && data.Is(DataValue::Kind::Object) && data.AsObject().size() == 1 ? data.Find(NumberKey) : nullptr;
    if (marked && data.IsNumber() && !IsFinite(data.AsNumber())) {
        data = DataValue::Object{{std::string(NumberKey), SpecialDoubles::Spell(data.AsNumber())}};
    } else if (const auto number = mark != nullptr && mark->Is(DataValue::Kind::String)
                                       ? SpecialDoubles::Read(mark->AsString())
                                       : std::nullopt) {
        data = *number;
    } else if (data.Is(DataValue::Kind::List)) {
        for (DataValue& item : data.AsList()) {
            MarkNumbers(item, marked);
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (DataMember& member : data.AsObject()) {
            MarkNumbers(member.value, marked);
        }
    }
}

} // namespace troupe::detail

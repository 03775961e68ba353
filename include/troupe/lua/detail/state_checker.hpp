#pragma once

#include "../../core/detail/contains.hpp"
#include "../../reflect/detail/findings.hpp"
#include "job_api.hpp"
#include "saved_form.hpp"
#include "table_names.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail::lua {

/// The clock of a name, by its place in `ClockNames`; or the number of clocks.
inline std::size_t FindClock(std::string_view name) noexcept {
    std::size_t place = 0;
    while (place < std::size(ClockNames) && name != ClockNames[place]) {
        ++place;
    }
    return place;
}

/// Checks all that a `StateLoader` relies on. See saved_form.hpp. It does not touch Lua.
class StateChecker {
    using Kind = DataValue::Kind;

public:
    [[nodiscard]] Result<> Check(const DataValue& state) {
        const Place top;
        if (!state.Is(Kind::Null) && HasOnly(state, top, {"random", "files", "scripts"})) {
            CheckRandom(state, top);
            if (const DataValue* const all = Member(state, "files", Kind::Object, top, false)) {
                for (const DataMember& file : all->AsObject()) {
                    CheckFile(file.value, top["files"][file.key]);
                }
            }
            const DataValue* const scripts = Member(state, "scripts", Kind::List, top, false);
            for (std::size_t i = 0; scripts != nullptr && i < scripts->AsList().size(); ++i) {
                ListScript(state, scripts->AsList()[i], top["scripts"][i]);
            }
            for (std::size_t i = 0; scripts != nullptr && i < scripts->AsList().size() && !findings_.error; ++i) {
                const Place list = top["scripts"];
                const Place place = list[i];
                CheckTable(*scripts->AsList()[i].Find("self"), place["self"], 0);
                for (const DataMember& table : saved::MembersIn(scripts->AsList()[i], "tables")) {
                    CheckTable(table.value, place["tables"][table.key], 0);
                }
            }
        }
        return findings_.error ? Result<>(*findings_.error) : Result<>();
    }

    ByName files; ///< Those that the names of tables begin with.

private:
    static constexpr std::size_t MaxDepth = 64;

    void NoteFileOf(std::string_view name) { ++files[std::string(TableNames::RootOf(name))]; }

    bool Require(bool sound, const DataValue& value, const Place& place, std::string_view expected) {
        return sound || findings_.Fail(place, value.GetLine(), {"expected ", expected, "."});
    }

    bool HasOnly(const DataValue& object, const Place& place, std::initializer_list<std::string_view> keys) {
        if (!findings_.Expect(place, object, Kind::Object)) {
            return false;
        }
        for (const DataMember& member : object.AsObject()) {
            if (!Contains(keys, member.key)) {
                return findings_.Fail(place, member.value.GetLine(), {"unknown key ", Quote(member.key), "."});
            }
        }
        return true;
    }

    /// Null if it is missing or wrong.
    const DataValue* Member(const DataValue& object, std::string_view key, Kind kind, const Place& place,
                            bool required = true) {
        const DataValue* const member = object.Find(key);
        if (member == nullptr && required) {
            findings_.Fail(place, object.GetLine(), {"it needs ", Quote(key), "."});
        }
        return member != nullptr && findings_.Expect(place[key], *member, kind) ? member : nullptr;
    }

    void CheckRandom(const DataValue& state, const Place& top) {
        if (const DataValue* const random = Member(state, "random", Kind::List, top, false)) {
            bool sound = random->AsList().size() == Generator::State().size();
            bool any = false;
            for (const DataValue& word : random->AsList()) {
                sound = sound && word.Is(Kind::Integer);
                any = any || (sound && word.AsInteger() != 0);
            }
            Require(sound && any, *random, top["random"], "four integers that are not all zero");
        }
    }

    void CheckFile(const DataValue& file, const Place& place) {
        if (HasOnly(file, place, {"source", "properties"}) && Member(file, "source", Kind::Integer, place) != nullptr &&
            Member(file, "properties", Kind::List, place) != nullptr) {
            for (const DataValue& name : saved::ListIn(file, "properties")) {
                Require(saved::IsText(name), name, place["properties"], "the name of a property");
            }
        }
    }

    /// Checks all but its values, and notes what those may refer to.
    void ListScript(const DataValue& state, const DataValue& script, const Place& place) {
        if (!HasOnly(script, place, {"entity", "script", "stopped", "tasks", "self", "tables"})) {
            return;
        }
        const DataValue* const entity = Member(script, "entity", Kind::Entity, place);
        const DataValue* const name = Member(script, "script", Kind::String, place);
        if (entity != nullptr && name != nullptr) {
            Require(scripts_[KeyOfScript(entity->AsEntity(), name->AsString())]++ == 0, script, place,
                    "each script of an entity only once");
            Require(state.Find("files") != nullptr && state.Find("files")->Find(name->AsString()) != nullptr, *name,
                    place["script"], R"(one of the "files")");
        }
        Require(script.Find("self") != nullptr, script, place, R"(a "self")");
        if (const DataValue* const stopped = Member(script, "stopped", Kind::List, place, false)) {
            const DataValue::List& flags = stopped->AsList();
            Require(flags.size() == 2 && flags[0].Is(Kind::Boolean) && flags[1].Is(Kind::Boolean), *stopped,
                    place["stopped"], "two booleans");
        }
        const DataValue* const tasks = Member(script, "tasks", Kind::List, place, false);
        for (std::size_t i = 0; tasks != nullptr && i < tasks->AsList().size(); ++i, ++tasks_) {
            CheckTask(tasks->AsList()[i], place["tasks"][i]);
        }
        if (const DataValue* const tables = Member(script, "tables", Kind::Object, place, false)) {
            for (const DataMember& table : tables->AsObject()) {
                Require(tables_[std::string(table.key)]++ == 0, table.value, place["tables"][table.key],
                        "each table's number only once");
            }
        }
    }

    void CheckTask(const DataValue& task, const Place& place) {
        const auto checkText = [&](std::string_view key) {
            const DataValue* const text = task.Find(key);
            Require(text != nullptr && saved::IsText(*text), task, place[key], "a name");
        };
        const auto checkTime = [&](std::string_view key) {
            const DataValue* const time = task.Find(key);
            Require(time != nullptr && time->IsNumber() && IsFinite(time->AsNumber()), task, place[key],
                    "a finite number of seconds");
        };
        checkText("method");
        if (task.Find("event") != nullptr) {
            HasOnly(task, place, {"method", "event", "to", "hook"});
            checkText("event");
            Member(task, "to", Kind::Entity, place, false);
            Member(task, "hook", Kind::Boolean, place, false);
        } else if (HasOnly(task, place, {"method", "clock", "remaining", "every"})) {
            if (const DataValue* const clock = Member(task, "clock", Kind::String, place)) {
                Require(FindClock(clock->AsString()) < std::size(ClockNames), *clock, place["clock"], "a clock");
            }
            checkTime("remaining");
            task.Find("every") != nullptr ? checkTime("every") : void();
        }
    }

    void CheckValue(const DataValue& value, const Place& place, std::size_t depth) {
        if (const std::string_view tag = saved::TagOf(value); !tag.empty()) {
            Require(IsSound(tag, value), value, place[tag], "what a saved game has there");
        } else if (value.GetKind() >= Kind::List) {
            CheckTable(value, place, depth + 1);
        } else {
            Require(!value.Is(Kind::Null) && !value.Is(Kind::Unsigned), value, place, "a value that Lua can hold");
        }
    }

    bool IsSound(std::string_view tag, const DataValue& value) {
        const DataValue& held = *value.Find(tag);
        const std::size_t size = held.Is(Kind::List) ? held.AsList().size() : 0;
        const auto is = [&held](std::size_t i, Kind kind) { return held.AsList()[i].Is(kind); };
        if (tag == saved::Table) {
            return held.Is(Kind::Integer) && tables_.contains(std::to_string(held.AsInteger()));
        }
        if (tag == saved::Shared) {
            return held.Is(Kind::String) && (NoteFileOf(held.AsString()), true);
        }
        if (tag == saved::Self) {
            return size == 2 && is(0, Kind::Entity) && is(1, Kind::String) &&
                   scripts_.contains(KeyOfScript(held.AsList()[0].AsEntity(), held.AsList()[1].AsString()));
        }
        if (tag == saved::Task) {
            return held.Is(Kind::Null) ||
                   (held.Is(Kind::Integer) && held.AsInteger() >= 0 && held.AsInteger() < tasks_);
        }
        if (tag == saved::Constant) {
            return held.Is(Kind::String) && (held.AsString() == saved::TheScene || held.AsString() == saved::NoEntity ||
                                             held.AsString() == saved::NullEntity);
        }
        if (tag == saved::Component) {
            return size >= 3 && size <= MaxDepth && is(0, Kind::String) &&
                   (is(1, Kind::Entity) ? is(2, Kind::Entity) || is(2, Kind::Null)
                                        : is(1, Kind::Null) && is(2, Kind::Null));
        }
        return saved::IsText(value);
    }

    void CheckItems(const DataValue& items, const Place& place, std::size_t depth) {
        for (std::size_t i = 0; i < items.AsList().size(); ++i) {
            CheckValue(items.AsList()[i], place[i], depth);
        }
    }

    void CheckTable(const DataValue& table, const Place& place, std::size_t depth) {
        if (!Require(table.GetKind() >= Kind::List && depth < MaxDepth, table, place, "a table")) {
            return;
        }
        if (table.Is(Kind::List)) {
            return CheckItems(table, place, depth);
        }
        for (const auto& [key, value] : table.AsObject()) {
            const Place at = place[key];
            if (key == saved::Items) {
                findings_.Expect(at, value, Kind::List) ? CheckItems(value, at, depth) : void();
            } else if (key == saved::Pairs) {
                for (std::size_t i = 0; findings_.Expect(at, value, Kind::List) && i < value.AsList().size(); ++i) {
                    CheckPair(value.AsList()[i], at[i], depth);
                }
            } else if (key == saved::Name) {
                if (findings_.Expect(at, value, Kind::String) &&
                    Member(table, saved::Source, Kind::Integer, place) != nullptr) {
                    NoteFileOf(value.AsString());
                }
            } else if (key != saved::Source) {
                Require(IsWord(key) || key == saved::Metatable, value, at, "a key of letters, digits and _");
                CheckValue(value, at, depth);
            }
        }
    }

    void CheckPair(const DataValue& pair, const Place& place, std::size_t depth) {
        if (Require(pair.Is(Kind::List) && pair.AsList().size() == 2, pair, place, "a key and a value")) {
            const DataValue& key = pair.AsList().front();
            Require(!key.IsNumber() || !IsNotANumber(key.AsNumber()), key, place, "a key that is not NaN");
            CheckItems(pair, place, depth);
        }
    }

    Findings findings_;
    ByName scripts_;
    ByName tables_;
    std::int64_t tasks_ = 0;
};

} // namespace troupe::detail::lua

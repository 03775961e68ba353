#pragma once

#include "call.hpp"
#include "event_data.hpp"
#include "job_api.hpp"
#include "modules.hpp"
#include "reference_api.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// The functions that scripts call by name alone.
namespace troupe::detail::lua {

/// Is given the line by `print`, which is in the prelude.
inline int WriteLine(Call& call) {
    const Runtime& runtime = call.runtime;
    const std::string_view line = TextAt(call.L, 1);
    if (runtime.capture != nullptr) {
        constexpr std::size_t longest = std::size_t{1} << 20U;
        runtime.capture->append(runtime.capture->size() < longest ? Join({CutShort(line, longest), "\n"}) : "");
    } else if (runtime.options.onPrint) {
        runtime.options.onPrint(line);
    } else {
        (void)std::fwrite(line.data(), 1, line.size(), stdout);
        (void)std::fputc('\n', stdout);
    }
    return 0;
}

inline int IsOverBudget(Call& call) {
    return call.ReturnBool(call.runtime.IsOverBudget() || call.runtime.IsOutOfStack());
}

inline int DeclareEvent(Call& call) {
    const std::string_view name = call.Text(1);
    Result<NamedEvents::Arguments> defaults = ToArguments(call.Data(2, nullptr, nullptr, name), name);
    if (const TypeDescription* const type = call.runtime.catalog.Find(name);
        type != nullptr && type->internal.send != nullptr) {
        call.Fail({Quote(name), " is a typed event already."});
    }
    if (call.failed || !defaults) {
        return call.failed ? Call::Failed : call.Fail(defaults.Error());
    }
    return call.Finish(call.runtime.Events().Declare(name, std::move(defaults.Value())));
}

inline bool IsCommandName(std::string_view name) {
    return !name.empty() && name != "help" &&
           std::ranges::all_of(name, [](char c) { return IsNameCharacter(c) || c == '-'; });
}

inline int AddCommand(Call& call) {
    const std::string_view name = call.Text(1);
    const std::string_view help = call.Text(2, "a line of help");
    if (!IsCommandName(name)) {
        call.Fail({"a command's name is letters, digits, - and _, and is not \"help\"."});
    }
    if (!call.Expect(3, LUA_TFUNCTION, "a function") || call.failed) {
        return Call::Failed;
    }
    const auto function = std::make_shared<Anchor>(Anchor::Of(call.runtime, 3));
    if (!*function) {
        return call.Fail({call.runtime.fault.message});
    }
    const auto run = [&runtime = call.runtime, function](std::string_view text) -> Result<std::string> {
        const StackMark mark(runtime.current);
        if (!runtime.Run([&](lua_State* L) { Vm::Push(L, function->Slot()), PushText(L, text), lua_call(L, 1, 1); })) {
            return runtime.Failure();
        }
        const int type = lua_type(runtime.current, -1);
        return type == LUA_TSTRING || type == LUA_TNIL ? std::string(TextAt(runtime.current, -1))
                                                       : Inspector(runtime).Show(-1);
    };
    call.runtime.commands[std::string(name)] = {std::string(help), run};
    return 0;
}

inline std::span<const ApiFunction> GlobalFunctions() {
    static constexpr ApiFunction functions[] = {
        {"require", &Bound<RequireModule>},
        {"WaitSeconds", &Bound<WaitSeconds>, "(seconds: number)"},
        {"WaitNextFrame", &Bound<WaitNextFrame>, "(): number"},
        {"WaitForEvent", &Bound<WaitForEvent>, "(name: string): table, Entity?", ApiFunction::Prefix::Address},
        {"WaitUntil", &WaitUntil, "(condition: function)"},
        {"WaitFor", &Bound<WaitFor>, "(task: Task)"},
        {"DeclareEvent", &Bound<DeclareEvent>, "(name: string, defaults?: table)"},
        {"AddCommand", &Bound<AddCommand>, "(name: string, help: string, run: function)"},
        {"ToTable", &Bound<ToTable>, "(component: any): table"},
        {"Inspect", &Bound<Inspect>, "(value: any): string"}};
    return functions;
}

} // namespace troupe::detail::lua

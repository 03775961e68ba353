#pragma once

#include "../lua_console.hpp"

#include "lua_api.hpp"

#ifndef TROUPE_DETAIL_LUA_REFUSED

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/text.hpp"
#include "completion.hpp"
#include "inspect.hpp"
#include "source_text.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE LuaConsole::LuaConsole(const LuaHost& host)
    : runtime_(detail::lua::RuntimeOf(host).shared_from_this()) {}

TROUPE_DETAIL_ONCE LuaConsole::Reply LuaConsole::Submit(std::string_view line) {
    std::string input = IsContinuing() ? detail::Join({std::exchange(pending_, ""), "\n", line}) : std::string(line);
    if (!runtime_->IsOpen() || detail::Trim(input).empty()) {
        return runtime_->IsOpen() ? Reply() : Reply{detail::lua::ClosedError().cause, true};
    }
    std::string printed;
    const detail::Override<std::string*> capture(runtime_->capture, &printed);
    const Result<std::string> result =
        detail::Trim(input).starts_with('/') ? RunCommand(detail::Trim(input).substr(1)) : Evaluate(input);
    if (!IsContinuing() && (history_.empty() || history_.back() != input)) {
        history_.erase(history_.begin(), history_.begin() + (history_.size() == MaxHistory ? 1 : 0));
        history_.push_back(std::move(input));
    }
    printed += result ? result.Value() : result.Error().ToString();
    printed.resize(printed.size() - (printed.ends_with('\n') ? 1 : 0));
    return {std::move(printed), !result};
}

TROUPE_DETAIL_ONCE std::vector<std::string> LuaConsole::Complete(std::string_view line) const {
    const auto startOf = [line](std::string_view also) {
        std::size_t at = line.size();
        while (at != 0 && (detail::lua::IsNameCharacter(line[at - 1]) || also.find(line[at - 1]) != also.npos)) {
            --at;
        }
        return at;
    };
    const bool isCommand = line.starts_with('/');
    const std::size_t word = isCommand ? 1 : startOf("");
    const std::size_t dots = line.substr(0, word).rfind("..");
    const std::size_t path = detail::Greater(startOf(".:"), dots != line.npos ? dots + 2 : 0);
    std::vector<std::string> names = isCommand             ? CommandNames()
                                     : !runtime_->IsOpen() ? std::vector<std::string>()
                                     : detail::lua::OpensKind(line.substr(0, word))
                                         ? runtime_->catalog.GetNames(TypeDescription::Role::Link)
                                         : detail::lua::MembersAfter(*runtime_, line.substr(path, word - path));
    detail::EraseIf(names, [&](const std::string& name) { return !name.starts_with(line.substr(word)); });
    detail::SortList(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    for (std::string& name : names) {
        name.insert(0, line.substr(0, word));
    }
    return names;
}

TROUPE_DETAIL_ONCE std::vector<std::string> LuaConsole::CommandNames() const {
    std::vector<std::string> names{"help"};
    for (const auto& [name, command] : runtime_->commands) {
        names.push_back(name);
    }
    return names;
}

TROUPE_DETAIL_ONCE Result<std::string> LuaConsole::RunCommand(std::string_view line) const {
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    if (name == "help") {
        std::string help = "/help  lists the commands";
        for (const auto& [each, command] : runtime_->commands) {
            help += detail::Join({"\n/", each, "  ", command.help});
        }
        return help;
    }
    const auto found = runtime_->commands.find(name);
    if (found == runtime_->commands.end()) {
        return DataError{
            "", 0, "",
            detail::Join({"unknown command ", detail::Quote(name), ".", detail::SuggestNearest(name, CommandNames())})};
    }
    const auto run = found->second.run; // it may replace itself
    return run(detail::Trim(line.substr(name.size())));
}

TROUPE_DETAIL_ONCE Result<std::string> LuaConsole::Evaluate(const std::string& input) {
    detail::lua::Runtime& runtime = *runtime_;
    const detail::lua::StackMark mark(runtime.current);
    if (!detail::lua::Compile(runtime, "return " + input, "console")) {
        const bool unfinished = runtime.fault.message.ends_with("<eof>");
        if (!detail::lua::Compile(runtime, input, "console")) {
            pending_ = unfinished || runtime.fault.message.ends_with("<eof>") ? input : "";
            return IsContinuing() ? Result<std::string>(std::string()) : runtime.Failure();
        }
    }
    if (!runtime.CallFrom(mark.First())) {
        return runtime.Failure();
    }
    std::string shown;
    detail::lua::Inspector inspector(runtime);
    for (int i = 0; i < detail::Lesser(mark.Count(), 100); ++i) {
        shown += detail::Join({i != 0 ? ", " : "", inspector.Show(mark.First() + i)});
    }
    return shown;
}

} // namespace troupe

#endif

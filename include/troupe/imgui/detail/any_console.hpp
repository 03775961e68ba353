#pragma once

#include <string>
#include <vector>

namespace troupe::imgui_detail {

/// A `LuaConsole`, reached without its type so that the editor does not need Lua.
class AnyConsole {
public:
    struct Reply {
        std::string text;
        bool isError;
    };

    AnyConsole() = default;
    AnyConsole(const AnyConsole&) = delete;
    AnyConsole& operator=(const AnyConsole&) = delete;
    virtual ~AnyConsole() = default;

    virtual std::string GetPrompt() = 0;
    virtual std::vector<std::string> GetHistory() = 0;
    virtual std::vector<std::string> Complete(const char* line) = 0;
    virtual Reply Submit(const std::string& line) = 0;
};

template <class Console>
class ConsoleOf final : public AnyConsole {
public:
    explicit ConsoleOf(Console& console) noexcept : console_(console) {}

    std::string GetPrompt() override { return std::string(console_.GetPrompt()); }
    std::vector<std::string> GetHistory() override { return console_.GetHistory(); }
    std::vector<std::string> Complete(const char* line) override { return console_.Complete(line); }

    Reply Submit(const std::string& line) override {
        const auto reply = console_.Submit(line);
        return {std::string(reply.text), reply.isError};
    }

private:
    Console& console_;
};

} // namespace troupe::imgui_detail

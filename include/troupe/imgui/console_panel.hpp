/// @file
/// `ConsolePanel`, a prompt for Lua. Include `<troupe/imgui.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "detail/any_console.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class SceneEditor;

/// A screen and a prompt for a `LuaConsole`. Up and Down go through the history, and Tab completes.
/// It keeps the last 500 entries.
class ConsolePanel {
public:
    /// Adds an entry to the screen, such as what `LuaOptions::onPrint` or `LuaOptions::onError` was given. Empty text
    /// is ignored, and long text is cut at 8,000 bytes.
    void Write(std::string_view text, bool isError = false);

    /// Draws the panel into the current window, and gives `console` each line that is entered. `Console` is
    /// `LuaConsole`: this is a template so that the editor does not need Lua.
    template <class Console>
    void Draw(Console& console) {
        imgui_detail::ConsoleOf<Console> any(console);
        DrawAny(any, nullptr);
    }

    /// Does the same, and makes whatever a line changes in the editor's scene a step, which can be undone and must be
    /// saved.
    template <class Console>
    void Draw(Console& console, SceneEditor& editor) {
        imgui_detail::ConsoleOf<Console> any(console);
        DrawAny(any, &editor);
    }

private:
    static constexpr std::size_t MaxEntries = 500;

    enum class Tone { Echo, Reply, Error };

    struct Entry {
        std::string text;
        Tone tone;
    };

    void DrawAny(imgui_detail::AnyConsole& console, SceneEditor* editor);
    void Add(std::string_view text, Tone tone);
    void DrawEntries();
    std::string Recall(const std::vector<std::string>& history, bool older);

    /// As far as the choices agree. If they are several, it lists them.
    std::string Complete(std::string_view line, const std::vector<std::string>& choices);

    std::vector<Entry> entries_;
    std::string line_;
    std::size_t back_ = 0; ///< How far into the history the line is from.
    bool fresh_ = false;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/console_panel.ipp"
#endif

#pragma once

#include "../console_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../scene_editor.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE void ConsolePanel::Write(std::string_view text, bool isError) {
    Add(text, isError ? Tone::Error : Tone::Reply);
}

TROUPE_DETAIL_ONCE void ConsolePanel::DrawAny(imgui_detail::AnyConsole& console, SceneEditor* editor) {
    namespace ui = imgui_detail;
    const ui::IdScope id("console");
    DrawEntries();
    ImGui::AlignTextToFramePadding();
    ui::Show(console.GetPrompt());
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
                                      ImGuiInputTextFlags_CallbackHistory;
    const bool entered = ui::EditText("Lua, or /help", line_, flags, [&](ImGuiInputTextCallbackData& box) {
        const std::string text = box.EventFlag == ImGuiInputTextFlags_CallbackHistory
                                     ? Recall(console.GetHistory(), box.EventKey == ImGuiKey_UpArrow)
                                     : Complete(box.Buf, console.Complete(box.Buf));
        box.DeleteChars(0, box.BufTextLen);
        box.InsertChars(0, text.c_str());
    });
    if (entered) {
        Add(console.GetPrompt() + line_, Tone::Echo);
        const auto submit = [&] {
            const ui::AnyConsole::Reply reply = console.Submit(line_);
            return Write(reply.text, reply.isError), Result<>();
        };
        (editor != nullptr ? editor->ChangeAnything("A line of the console", submit) : submit()).Value();
        line_.clear();
        back_ = 0;
        ImGui::SetKeyboardFocusHere(-1);
    }
}

TROUPE_DETAIL_ONCE void ConsolePanel::Add(std::string_view text, Tone tone) {
    if (!text.empty()) {
        if (entries_.size() == MaxEntries) {
            entries_.erase(entries_.begin());
        }
        std::size_t size = 8000;
        while (size > 7997 && size < text.size() && (text[size] & 0xC0) == 0x80) { // within a character
            --size;
        }
        entries_.push_back({std::string(text.substr(0, size)), tone});
        fresh_ = true;
    }
}

TROUPE_DETAIL_ONCE void ConsolePanel::DrawEntries() {
    ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing()});
    for (const Entry& entry : entries_) {
        ImGui::PushTextWrapPos();
        if (entry.tone == Tone::Reply) {
            imgui_detail::Show(entry.text);
        } else {
            imgui_detail::ShowNote(entry.text, entry.tone == Tone::Error);
        }
        ImGui::PopTextWrapPos();
    }
    if (std::exchange(fresh_, false)) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

TROUPE_DETAIL_ONCE std::string ConsolePanel::Recall(const std::vector<std::string>& history, bool older) {
    back_ = (std::min)(older ? back_ + 1 : back_ - (back_ != 0 ? 1 : 0), history.size());
    return back_ != 0 ? history[history.size() - back_] : "";
}

TROUPE_DETAIL_ONCE std::string ConsolePanel::Complete(std::string_view line, const std::vector<std::string>& choices) {
    std::string_view common = choices.empty() ? line : choices.front();
    std::string listed;
    for (const std::string& choice : choices) {
        common = common.substr(0, static_cast<std::size_t>(std::ranges::mismatch(common, choice).in1 - common.begin()));
        listed.append(choice, choice.find_last_of(".: (") + 1).append("  ");
    }
    while (choices.size() > 1 && !common.empty() && (choices.front()[common.size()] & 0xC0) == 0x80) {
        common.remove_suffix(1); // the choices part within a character
    }
    Add(choices.size() > 1 ? listed : "", Tone::Echo);
    return std::string(common);
}

} // namespace troupe

#endif

#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/contains.hpp"
#include "../../core/detail/lists.hpp"
#include "handles.hpp"
#include "spelling.hpp"
#include "values.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Shows a value to a person. It runs none of a script's code, and cuts short what is large or deep.
class Inspector {
public:
    explicit Inspector(Runtime& runtime) noexcept : runtime_(runtime), L_(runtime.current) {}

    std::string Show(int index) {
        switch (lua_type(L_, index)) {
        case LUA_TBOOLEAN: return lua_toboolean(L_, index) != 0 ? "true" : "false";
        case LUA_TNUMBER: return SpellNumber(L_, index);
        case LUA_TSTRING:
            return Literal(CutShort(TextAt(L_, index), 2000)) + (TextAt(L_, index).size() > 2000 ? "..." : "");
        case LUA_TTABLE: return IsEntityTable(L_, index) ? ShowHandle(index) : ShowTable(lua_absindex(L_, index));
        case LUA_TUSERDATA: return ShowHandle(index);
        default: return lua_touserdata(L_, index) == &noEntity ? "NoEntity" : luaL_typename(L_, index);
        }
    }

private:
    static constexpr std::size_t MaxDepth = 6;

    std::string ShowHandle(int index) {
        if (const auto* const entity = HandleAt<EntityHandle>(L_, index, runtime_.entityMeta)) {
            return Describe(*entity->cell, entity->id);
        }
        auto* const reference = HandleAt<Reference>(L_, index, runtime_.referenceMeta);
        if (reference == nullptr) {
            return HandleAt<SceneCell>(L_, index, runtime_.sceneMeta) != nullptr ? "scene"
                   : HandleAt<JobId>(L_, index, runtime_.jobMeta) != nullptr     ? "task"
                                                                                 : "userdata";
        }
        DataValue data;
        const auto look = [&](void* at) {
            return data = ScriptDataOf(*reference->type, at, HostOf(*reference->cell->scene)), false;
        };
        if (!DataReader(runtime_, reference->cell).Reach(index, {}, look)) {
            return Join({"a ", NounFor(*reference), " that is gone"});
        }
        const StackMark mark(L_);
        const bool pushed = runtime_.Protect([&](lua_State* L) { PushData(L, runtime_, data, reference->cell); });
        return Join({reference->type->name, reference->type->name.empty() ? "" : " ", pushed ? Show(-1) : "..."});
    }

    std::string ShowTable(int table) {
        const void* const address = lua_topointer(L_, table);
        if (Contains(open_, address)) {
            return "<cycle>";
        }
        if (open_.Size() == MaxDepth || lua_checkstack(L_, LUA_MINSTACK) == 0) {
            return "{...}";
        }
        open_.Push(address);
        const StackMark mark(L_);
        std::vector<std::pair<SortedKey, std::string>> entries;
        bool more = false;
        for (lua_pushnil(L_); !more && lua_next(L_, table) != 0; lua_pop(L_, 1)) {
            more = left_ == 0;
            if (!more) {
                --left_;
                const std::string_view name = TextAt(L_, -2);
                SortedKey key(L_, -2, IsIdentifier(name) ? std::string(name) : Join({"[", Show(-2), "]"}));
                entries.emplace_back(std::move(key), Show(-1));
            }
        }
        open_.Pop();
        SortList(entries, [](const auto& a, const auto& b) { return a.first < b.first; });
        return Lay(entries, more);
    }

    [[nodiscard]] std::string Lay(const std::vector<std::pair<SortedKey, std::string>>& entries, bool more) const {
        std::vector<std::string> lines;
        std::size_t width = 0;
        std::size_t next = 1;
        for (const auto& [key, value] : entries) {
            const bool inList = key.isNumber && key.number == static_cast<double>(next);
            next += inList ? 1 : 0;
            width += lines.emplace_back(inList ? value : Join({key.text, " = ", value})).size() + 2;
        }
        if (more) {
            lines.emplace_back("...");
        }
        const std::string indent = width > 72 ? '\n' + std::string(2 * open_.Size(), ' ') : "";
        std::string text;
        for (const std::string& line : lines) {
            text += Join({text.empty() ? "" : indent.empty() ? ", " : ",", indent, indent.empty() ? "" : "  ", line});
        }
        return Join({"{", text, indent, "}"});
    }

    Runtime& runtime_;
    lua_State* L_;
    Buffer<const void*> open_{globalHeap};
    std::size_t left_ = 500;
};

} // namespace troupe::detail::lua

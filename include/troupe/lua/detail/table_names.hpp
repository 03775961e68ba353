#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "indices.hpp"
#include "runtime.hpp"
#include "shared_tables.hpp"
#include "shelf.hpp"

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Letters, digits and `_`.
inline bool IsWord(std::string_view text) noexcept {
    bool is = !text.empty();
    for (const char c : text) {
        is = is && ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_');
    }
    return is;
}

/// Names by which another process can find the tables that files and globals hold. A name is a file or `_G`, and then
/// any steps from there: `vec.lua`, `_G:Kinds.orc`, `guard.lua:OnCreate.(local Path)`. It runs none of a script's code.
class TableNames {
public:
    static constexpr std::string_view Globals = "_G";
    static constexpr std::string_view SelfStep = "(self)"; ///< To the metatable of a script's `self`.

    explicit TableNames(Runtime& runtime) noexcept : runtime_(runtime), L_(runtime.current), shelf_(runtime) {}

    /// The file, or `Globals`.
    [[nodiscard]] static std::string_view RootOf(std::string_view name) noexcept {
        return name.substr(0, name.find(':'));
    }

    /// Empty if it has none.
    [[nodiscard]] std::string_view Of(const void* table) {
        Survey();
        const auto found = found_.find(NumberOf(table));
        return found != found_.end() ? std::string_view(named_[static_cast<std::size_t>(found->second)].name)
                                     : std::string_view();
    }

    /// What `Remember` or `PushStandIn` knew a table by, or nothing. It lasts as long as the table.
    [[nodiscard]] std::string_view FormerOf(int index) const noexcept {
        const StackMark mark(L_);
        lua_pushvalue(L_, index);
        Vm::Push(L_, runtime_.formerNames.slot);
        lua_pushvalue(L_, -2);
        lua_rawget(L_, -2);
        return TextAt(L_, -1);
    }

    [[nodiscard]] bool IsModuleOrGlobal(const void* table) {
        Survey();
        return roots_.contains(NumberOf(table));
    }

    /// Before a reload, so that objects of the old classes can still be saved.
    void Remember() {
        Survey();
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        runtime_.Protect([this](lua_State* L) {
            Vm::Push(L, runtime_.formerNames.slot);
            for (const Named& table : named_) {
                shelf_.Push(table.place);
                PushText(L, table.name);
                lua_rawset(L, 1);
            }
            lua_settop(L, 0);
        });
    }

    /// Pushes the table and returns true, or pushes nothing. A local is found even if other functions use it now.
    bool Push(std::string_view name) {
        if (Follow(name)) {
            return true;
        }
        if (const std::size_t local = name.rfind(LocalStep); local != name.npos) {
            Survey();
            for (const Named& table : named_) {
                if (RootOf(table.name) == RootOf(name) && table.name.ends_with(name.substr(local))) {
                    return shelf_.Push(table.place), true;
                }
            }
        }
        return false;
    }

    /// Pushes an empty class, which is saved by the name of one that this build lacks. Raises.
    static void PushStandIn(lua_State* L, const Runtime& runtime, std::string_view name) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
        Vm::Push(L, runtime.formerNames.slot);
        lua_pushvalue(L, -2);
        PushText(L, name);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }

    [[nodiscard]] bool HasFailed() const noexcept { return shelf_.failed; }

private:
    static constexpr std::string_view LocalStep = "(local ";
    static constexpr std::string_view ItemStep = "(item ";
    static constexpr std::string_view MetatableStep = "(metatable)";
    static constexpr std::size_t MaxNameSize = 512;

    struct Named {
        lua_Integer place;
        std::string name;
    };

    [[nodiscard]] static std::string Step(std::string_view name, std::string_view step) {
        return Join({name, name.find(':') == name.npos ? ":" : ".", step});
    }

    /// For the value on top. An entity or a `self` is not a name's to give.
    [[nodiscard]] bool IsNameable() const noexcept {
        const StackMark mark(L_);
        return IsDataTable(L_, -1) && !runtime_.instances.contains(lua_topointer(L_, -1)) &&
               (lua_getmetatable(L_, -1) == 0 || lua_rawgetp(L_, -1, &selfKey) == LUA_TNIL);
    }

    /// For the value on top. The upvalues of troupe's own functions are not for scripts to have.
    [[nodiscard]] bool HasLocals() const noexcept {
        if (!lua_isfunction(L_, -1) || lua_iscfunction(L_, -1) != 0) {
            return false;
        }
        lua_Debug function;
        lua_pushvalue(L_, -1);
        lua_getinfo(L_, ">S", &function);
        return std::string_view(function.source) != OwnSource;
    }

    /// The plainest names are given first, so that they depend little on which scripts happen to be loaded.
    void Survey() {
        if (std::exchange(surveyed_, true) || lua_checkstack(L_, LUA_MINSTACK) == 0) {
            return;
        }
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        const StackMark mark(L_);
        ForEachModuleOrGlobal(L_, runtime_, [this] { roots_[NumberOf(lua_topointer(L_, -1))] = 1; });
        std::vector<std::size_t> groups[3]; // modules, globals and scripts
        const auto addRoot = [&](std::string name, std::size_t group) {
            Add(std::move(name)) ? groups[group].push_back(named_.size() - 1) : void();
        };
        ForEachGlobalTable(L_, runtime_, [&] { addRoot(std::string(Globals), 1); });
        for (const auto& [name, file] : runtime_.files) {
            Vm::Push(L_, file->value.Slot());
            addRoot(name, file->type == nullptr ? 0 : 2);
            Vm::Push(L_, file->metatable.Slot());
            Add(Step(name, SelfStep));
            lua_pop(L_, 2);
        }
        for (const std::vector<std::size_t>& group : groups) {
            const std::size_t first = named_.size();
            for (const std::size_t root : group) {
                AddMembers(root);
            }
            Spread(first);
        }
        for (std::size_t i = 0; i < later_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
            const std::size_t first = named_.size();
            AddHidden(Named(later_[i]));
            Spread(first);
        }
    }

    /// For the value on top. Returns whether it is a table that had no name.
    bool Add(std::string name) {
        const std::uint64_t address = NumberOf(lua_topointer(L_, -1));
        if (name.size() > MaxNameSize || found_.contains(address)) {
            return false;
        }
        if (IsNameable()) {
            found_[address] = named_.size();
            named_.push_back({shelf_.Put(-1), std::move(name)});
            return true;
        }
        if (HasLocals() && functions_[address]++ == 0) {
            later_.push_back({shelf_.Put(-1), std::move(name)});
        }
        return false;
    }

    void Spread(std::size_t first) {
        for (std::size_t i = first; i < named_.size(); ++i) {
            AddMembers(i);
        }
    }

    void AddMembers(std::size_t number) {
        const Named holder = named_[number];
        const StackMark mark(L_);
        shelf_.Push(holder.place);
        if (!lua_istable(L_, -1)) {
            return;
        }
        std::vector<Named> members;
        for (lua_pushnil(L_); lua_next(L_, mark.First()) != 0; lua_pop(L_, 1)) {
            if ((lua_istable(L_, -1) || HasLocals()) && IsWord(TextAt(L_, -2))) {
                members.push_back({shelf_.Put(-1), std::string(TextAt(L_, -2))});
            }
        }
        SortList(members, [](const Named& a, const Named& b) { return a.name < b.name; });
        for (const Named& member : members) {
            shelf_.Push(member.place);
            Add(Step(holder.name, member.name));
            lua_pop(L_, 1);
        }
        for (lua_Integer i = 1; lua_rawgeti(L_, mark.First(), i) != LUA_TNIL; ++i, lua_pop(L_, 1)) {
            if (IsNameable() || HasLocals()) {
                later_.push_back({shelf_.Put(-1), Step(holder.name, Join({ItemStep, std::to_string(i), ")"}))});
            }
        }
        if (lua_getmetatable(L_, mark.First()) != 0) {
            later_.push_back({shelf_.Put(-1), Step(holder.name, MetatableStep)});
        }
    }

    /// A metatable, an item of a list, or the upvalues of a function.
    void AddHidden(const Named& hidden) {
        const StackMark mark(L_);
        shelf_.Push(hidden.place);
        if (!lua_isfunction(L_, -1)) {
            Add(hidden.name);
            return;
        }
        for (int i = 1; const char* const local = lua_getupvalue(L_, mark.First(), i); ++i, lua_pop(L_, 1)) {
            if (IsWord(local)) {
                Add(Step(hidden.name, Join({LocalStep, local, ")"})));
            }
        }
    }

    bool Follow(std::string_view name) {
        const std::string_view root = RootOf(name);
        const std::string_view steps = name.substr(Lesser(name.size(), root.size() + 1));
        const int top = lua_gettop(L_);
        if (lua_checkstack(L_, LUA_MINSTACK) == 0) {
            return false;
        }
        if (const auto file = runtime_.files.find(root); file != runtime_.files.end()) {
            Vm::Push(L_, (steps == SelfStep ? file->second->metatable : file->second->value).Slot());
            return FollowFrom(top, steps == SelfStep ? "" : steps);
        }
        if (root != Globals) {
            return false;
        }
        Vm::Push(L_, runtime_.globals.slot);
        return FollowFrom(top, steps) ||
               (runtime_.options.trusted && (lua_pushglobaltable(L_), FollowFrom(top, steps)));
    }

    /// From the value above `top`, which it replaces or pops.
    bool FollowFrom(int top, std::string_view steps) {
        bool going = true;
        while (going && !steps.empty()) {
            const std::string_view step = steps.substr(0, steps.find('.'));
            steps.remove_prefix(Lesser(steps.size(), step.size() + 1));
            going = TakeStep(step);
            going ? lua_replace(L_, top + 1) : void();
        }
        going = going && IsNameable();
        lua_settop(L_, going ? top + 1 : top);
        return going;
    }

    /// Pushes where it leads from the value on top, unless it returns false.
    bool TakeStep(std::string_view step) {
        if (step.starts_with(LocalStep) && HasLocals()) {
            for (int i = 1; const char* const local = lua_getupvalue(L_, -1, i); ++i, lua_pop(L_, 1)) {
                if (step == Join({LocalStep, local, ")"})) {
                    return true;
                }
            }
            return false;
        }
        if (step.starts_with(ItemStep) && IsNameable()) {
            lua_Integer item = 0;
            std::from_chars(step.data() + ItemStep.size(), step.data() + step.size(), item);
            return lua_rawgeti(L_, -1, item), true;
        }
        const auto member = [step](lua_State* L) { PushText(L, step), lua_rawget(L, 1); };
        return IsNameable() && (step == MetatableStep ? lua_getmetatable(L_, -1) != 0 : runtime_.Protect(member, -1));
    }

    Runtime& runtime_;
    lua_State* L_;
    Shelf shelf_;
    bool surveyed_ = false;
    std::vector<Named> named_;
    std::vector<Named> later_; ///< Functions, items and metatables, which are looked into last.
    ByNumber found_;
    ByNumber functions_;
    ByNumber roots_;
};

} // namespace troupe::detail::lua

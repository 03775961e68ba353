#pragma once

#include "../../core/detail/contains.hpp"
#include "graph_writer.hpp"
#include "member_access.hpp"
#include "saved_form.hpp"
#include "shelf.hpp"
#include "table_names.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Makes Lua's values from their saved form, which has been checked. It runs no metamethod, and never raises. What
/// this build lacks is added to `messages`.
class TableLoader {
    using Kind = DataValue::Kind;

public:
    TableLoader(Runtime& runtime, SceneCell& cell, std::vector<std::string>& messages) noexcept
        : runtime_(runtime), cell_(cell), L_(runtime.current), messages_(messages), shelf_(runtime), names_(runtime) {}

    // Whatever values may refer to is added before any table is filled.

    void AddSelf(EntityId entity, const std::string& script, const Anchor& self) {
        const StackMark mark(L_);
        Vm::Push(L_, self.Slot());
        selves_[KeyOfScript(entity, script)] = shelf_.Put(-1);
    }

    void AddTask(JobId id) {
        const StackMark mark(L_);
        Make([&](lua_State* L) { PushHandle(L, id, runtime_.jobMeta, 0); });
        tasks_.push_back(shelf_.Put(-1));
    }

    void AddTable(const DataMember& table) {
        const StackMark mark(L_);
        const bool fills = PushEmpty(table.value);
        tables_[std::string(table.key)] = fills ? shelf_.Put(-1) : -shelf_.Put(-1);
    }

    void FillSelf(const Anchor& self, const DataValue& data) {
        const StackMark mark(L_);
        Vm::Push(L_, self.Slot());
        Do([](lua_State* L) { ClearTable(L, 1); }, -1);
        Fill(data);
    }

    void FillTable(const DataMember& table) {
        const StackMark mark(L_);
        if (const std::int64_t place = tables_[std::string(table.key)]; place > 0) {
            shelf_.Push(place);
            Fill(table.value);
        }
    }

    /// Once for each text.
    void Tell(std::string message) { Contains(messages_, message) ? void() : messages_.push_back(std::move(message)); }

private:
    template <class Body, class... Indices>
    bool Do(const Body& body, Indices... indices) {
        return runtime_.Protect(body, indices...) || (Tell(runtime_.fault.message), false);
    }

    /// Pushes what the body does, or nil.
    template <class Body, class... Indices>
    void Make(const Body& body, Indices... indices) {
        Do(body, indices...) ? void() : lua_pushnil(L_);
    }

    /// Pushes the table of a name, unless there is none, or it has been taken by another name.
    bool Take(const std::string& name) {
        return names_.Push(name) && (taken_[NumberOf(lua_topointer(L_, -1))]++ == 0 || (lua_pop(L_, 1), false));
    }

    /// Pushes the table that `data` is to be. Returns false if that is to stay as it is: it is a part of a file that
    /// has changed since, or is no longer mere data.
    bool PushEmpty(const DataValue& data) {
        if (const DataValue* const name = data.Find(saved::Name); name != nullptr && Take(name->AsString())) {
            bool fills =
                !names_.IsModuleOrGlobal(lua_topointer(L_, -1)) &&
                data.Find(saved::Source)->AsInteger() == SourceHashOf(runtime_, TableNames::RootOf(name->AsString()));
            const auto empty = [&fills](lua_State* L) {
                fills = fills && !IsClass(L, 1);
                for (lua_pushnil(L); fills && lua_next(L, 1) != 0; lua_pop(L, 1)) {
                    fills = !lua_isfunction(L, -1);
                }
                fills ? (ClearTable(L, 1), lua_pushnil(L), void(lua_setmetatable(L, 1))) : void();
                lua_settop(L, 1);
            };
            return Do(empty, -1) && fills;
        }
        const std::size_t items = (data.Is(Kind::List) ? data.AsList() : saved::ListIn(data, saved::Items)).size();
        Make([items](lua_State* L) { lua_createtable(L, static_cast<int>(items), 0); });
        return true;
    }

    /// For the table on top.
    void Fill(const DataValue& data) {
        if (!lua_istable(L_, -1) || lua_checkstack(L_, LUA_MINSTACK) == 0) {
            return;
        }
        const auto set = [this](const DataValue& key, const DataValue& value) {
            Push(key);
            Push(value);
            if (!lua_isnil(L_, -2)) {
                Do([](lua_State* L) { lua_pushvalue(L, 2), lua_pushvalue(L, 3), lua_rawset(L, 1); }, -3, -2, -1);
            }
            lua_pop(L_, 2);
        };
        std::int64_t last = 0;
        for (const DataValue& item : data.Is(Kind::List) ? data.AsList() : saved::ListIn(data, saved::Items)) {
            set(++last, item);
        }
        for (std::size_t i = 0; data.Is(Kind::Object) && i < data.AsObject().size(); ++i) {
            const DataMember& member = data.AsObject()[i];
            IsWord(member.key) ? set(member.key, member.value) : void();
        }
        for (const DataValue& pair : saved::ListIn(data, saved::Pairs)) {
            set(pair.AsList().front(), pair.AsList().back());
        }
        if (const DataValue* const metatable = data.Find(saved::Metatable)) {
            Push(*metatable);
            const auto give = [trusted = runtime_.options.trusted](lua_State* L) {
                const bool fit = IsDataTable(L, 2) && (trusted || PushRawField(L, 2, "__gc") == LUA_TNIL);
                fit ? lua_pushvalue(L, 2) : lua_pushnil(L);
                lua_setmetatable(L, 1);
                lua_settop(L, 2);
            };
            Do(give, -2, -1);
            lua_pop(L_, 1);
        }
    }

    /// Pushes one value, which is nil if this build cannot make it.
    void Push(const DataValue& value) {
        const std::string_view tag = saved::TagOf(value);
        if (value.Is(Kind::String) || tag == saved::Bytes) {
            const std::string text = saved::ReadText(value);
            Make([&text](lua_State* L) { PushText(L, text); });
        } else if (!tag.empty()) {
            PushTagged(tag, *value.Find(tag));
        } else if (value.GetKind() >= Kind::List) {
            PushEmpty(value) ? Fill(value) : void();
        } else if (value.Is(Kind::Entity)) {
            // Even a dead entity has one handle, since it may be a key.
            PushOnce(entities_[KeyOfScript(value.AsEntity(), "")],
                     [&] { Make([&](lua_State* L) { PushEntity(L, runtime_, &cell_, value.AsEntity()); }); });
        } else if (value.Is(Kind::Boolean)) {
            lua_pushboolean(L_, value.AsBool() ? 1 : 0);
        } else {
            value.Is(Kind::Integer) ? lua_pushinteger(L_, value.AsInteger())
                                    : lua_pushnumber(L_, static_cast<lua_Number>(value.AsNumber()));
        }
    }

    template <class First>
    void PushOnce(std::int64_t& place, const First& first) {
        place != 0 ? shelf_.Push(place) : (first(), void(place = shelf_.Put(-1)));
    }

    void PushTagged(std::string_view tag, const DataValue& held) {
        if (tag == saved::Table) {
            const std::int64_t place = tables_[std::to_string(held.AsInteger())];
            shelf_.Push(Greater(place, -place));
        } else if (tag == saved::Self) {
            shelf_.Push(selves_[KeyOfScript(held.AsList()[0].AsEntity(), held.AsList()[1].AsString())]);
        } else if (tag == saved::Task) {
            held.Is(Kind::Null) ? Make([this](lua_State* L) { PushHandle(L, JobId{0}, runtime_.jobMeta, 0); })
                                : shelf_.Push(tasks_[static_cast<std::size_t>(held.AsInteger())]);
        } else if (tag == saved::Shared) {
            PushOnce(shared_[std::string(held.AsString())], [&] { PushShared(held.AsString()); });
        } else if (tag == saved::Component) {
            PushComponent(held.AsList());
        } else if (held.AsString() == saved::TheScene) {
            Vm::Push(L_, cell_.slot);
        } else if (held.AsString() == saved::NoEntity) {
            lua_pushlightuserdata(L_, &noEntity);
        } else {
            Make([this](lua_State* L) { PushNewEntity(L, runtime_, &cell_, {}); });
        }
    }

    void PushShared(const std::string& name) {
        if (!names_.Push(name)) {
            Tell(Join({"the saved game refers to the table ", name,
                       ", which is not there. An empty one stands in for "
                       "it. Have the top level of a file make it."}));
            Make([&](lua_State* L) { TableNames::PushStandIn(L, runtime_, name); });
        }
    }

    /// It goes by types alone, since what the reference led to may have gone.
    void PushComponent(const DataValue::List& path) {
        const TypeDescription* const type = runtime_.catalog.Find(path[0].AsString());
        const EntityId id = path[1].Is(Kind::Entity) ? path[1].AsEntity() : EntityId();
        const bool isLink = path[2].Is(Kind::Entity);
        const bool fits = type != nullptr && (isLink ? type->internal.link != nullptr
                                              : id   ? type->internal.component != nullptr
                                                     : type->internal.resource != nullptr);
        !fits ? lua_pushnil(L_) : Make([&](lua_State* L) {
            isLink ? PushLink(L, runtime_, &cell_, *type, {id, path[2].AsEntity()})
                   : PushPart(L, runtime_, &cell_, id, *type);
        });
        for (std::size_t i = 3; i < path.size() && !lua_isnil(L_, -1); ++i) {
            Reference& outer = *static_cast<Reference*>(lua_touserdata(L_, -1));
            const Member member = MemberAt(outer, path[i]);
            member.slot != nullptr ? Make([&](lua_State* L) { PushInner(L, runtime_, outer, member); }, -1)
                                   : lua_pushnil(L_);
            lua_remove(L_, -2);
        }
        if (lua_isnil(L_, -1)) {
            Tell(Join({"a script of the saved game held a ", path[0].AsString(),
                       ", or a part of one, which the catalog does not have. It is nil now."}));
        }
    }

    /// With no slot if there is none, or if a script would be given its value and not a reference.
    [[nodiscard]] static Member MemberAt(const Reference& outer, const DataValue& key) {
        const TypeDescription& type = *outer.type;
        const std::string_view name = key.Is(Kind::String) ? std::string_view(key.AsString()) : std::string_view();
        Member member;
        if (IsList(type) && key.Is(Kind::Integer) && key.AsInteger() >= 0 && key.AsInteger() < INT32_MAX) {
            member = {type.element, static_cast<std::size_t>(key.AsInteger())};
        } else if (type.kind == TypeDescription::Kind::Map) {
            member = {type.element, 0, 0, {}, key};
        } else if (const TypeDescription::Field* const field = type.FindField(name)) {
            member = {field->type, field->offset,
                      outer.fields.ValueAt(static_cast<std::size_t>(field - type.fields.data()))};
        } else if (const TypeDescription::Field* const held = type.FindAlternative(name)) {
            member = {held->type, static_cast<std::size_t>(held - type.alternatives.data())};
        }
        return member.slot != nullptr && Unwrapped(*member.slot).kind > TypeDescription::Kind::Entity ? member
                                                                                                      : Member();
    }

    Runtime& runtime_;
    SceneCell& cell_;
    lua_State* L_;
    std::vector<std::string>& messages_;
    Shelf shelf_;
    TableNames names_;
    ByNumber taken_;

    // Places on the shelf
    ByName selves_;
    ByName tables_; ///< Negated for one that is to stay as it is.
    ByName shared_;
    ByName entities_;
    std::vector<lua_Integer> tasks_;
};

} // namespace troupe::detail::lua

#pragma once

#include "../../core/detail/owning_list.hpp"
#include "indices.hpp"
#include "reference.hpp"
#include "saved_form.hpp"
#include "shelf.hpp"
#include "table_names.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// A copy of all that some scripts' selves reach, read with no recursion and no metamethod.
class TableGraph {
public:
    struct Node;

    struct Value {
        DataValue data{}; ///< In its saved form, unless it is one of the following.
        Node* table = nullptr;
        JobId task = 0;
        std::string_view opaque{}; ///< What it is, if no file can hold it.
    };

    struct Entry {
        Value key;
        Value value;
    };

    struct Node {
        lua_Integer place = 0; ///< On the shelf.
        std::vector<Entry> entries;
        Value metatable; ///< Its data is null if there is none.
        std::string_view name;
        bool nameIsFormer = false;
        DataValue owner;            ///< Null unless it is a `self`.
        std::vector<Node*> holders; ///< Once for each time that they hold it.
        bool isOpaque = false;      ///< It holds what no file can. If it has a name, that stands for it.
        std::size_t number = 0;     ///< For the writer.
    };

    TableGraph(Runtime& runtime, const SceneCell& cell) noexcept
        : runtime_(runtime), cell_(cell), L_(runtime.current), shelf_(runtime), names_(runtime) {}

    /// Before `Read`.
    Node& AddSelf(const Anchor& self, EntityId entity, const std::string& script) {
        const StackMark mark(L_);
        Vm::Push(L_, self.Slot());
        Node& node = Add(mark.First());
        node.owner = saved::Tagged(saved::Self, DataValue::List{entity, script});
        return node;
    }

    /// Returns false if memory has run out.
    [[nodiscard]] bool Read() {
        std::vector<Node*> opaque;
        for (std::size_t i = 0; i < nodes_.Size() && !shelf_.failed; ++i) { // it grows
            ReadNode(nodes_[i]);
            nodes_[i].isOpaque ? opaque.push_back(&nodes_[i]) : void();
        }
        while (!opaque.empty()) {
            const Node& node = *opaque.back();
            opaque.pop_back();
            for (std::size_t i = 0; node.name.empty() && i < node.holders.size(); ++i) {
                std::exchange(node.holders[i]->isOpaque, true) ? void() : opaque.push_back(node.holders[i]);
            }
        }
        return !shelf_.failed && !names_.HasFailed();
    }

private:
    Value Know(const void* table, Value value) {
        known_[NumberOf(table)] = values_.size();
        values_.push_back(value);
        return value;
    }

    Node& Add(int index) {
        Node& node = nodes_.Emplace();
        node.place = shelf_.Put(index);
        Know(lua_topointer(L_, index), {.table = &node});
        return node;
    }

    void ReadNode(Node& node) {
        const StackMark mark(L_);
        const auto hold = [&](int index) {
            Value value = ValueAt(index);
            value.table != nullptr ? value.table->holders.push_back(&node) : void();
            node.isOpaque = node.isOpaque || !value.opaque.empty();
            return value;
        };
        const int table = mark.First();
        shelf_.Push(node.place);
        for (lua_pushnil(L_); lua_next(L_, table) != 0; lua_pop(L_, 1)) {
            node.entries.push_back({hold(table + 1), hold(table + 2)});
        }
        if (lua_getmetatable(L_, table) != 0) {
            const auto script = runtime_.instances.find(lua_topointer(L_, table));
            Vm::Push(L_, script != runtime_.instances.end() ? script->second->file->metatable.Slot() : 0);
            node.metatable = lua_rawequal(L_, -1, -2) != 0 ? Value() : hold(table + 1);
        } else if (runtime_.instances.contains(lua_topointer(L_, table))) {
            node.metatable.data = false;
        }
    }

    static Value Constant(std::string_view name) { return {saved::Tagged(saved::Constant, std::string(name))}; }

    Value ValueAt(int index) {
        switch (lua_type(L_, index)) {
        case LUA_TBOOLEAN: return {lua_toboolean(L_, index) != 0};
        case LUA_TNUMBER:
            return {lua_isinteger(L_, index) != 0 ? DataValue(lua_tointeger(L_, index))
                                                  : DataValue(static_cast<double>(lua_tonumber(L_, index)))};
        case LUA_TSTRING: return {saved::SpellText(TextAt(L_, index))};
        case LUA_TFUNCTION: return {.opaque = "a function"};
        case LUA_TTHREAD: return {.opaque = "a coroutine"};
        default: return IsDataTable(L_, index) ? TableAt(index) : HandleValueAt(index);
        }
    }

    Value TableAt(int index) {
        const void* const address = lua_topointer(L_, index);
        if (const auto known = known_.find(NumberOf(address)); known != known_.end()) {
            const Value& value = values_[static_cast<std::size_t>(known->second)];
            const Node* const node = value.table;
            return node != nullptr && !node->owner.Is(DataValue::Kind::Null) ? Value{node->owner} : value;
        }
        if (runtime_.instances.contains(address)) {
            return {.opaque = "a script of another scene"};
        }
        bool isClass = false;
        shelf_.failed = !runtime_.Protect([&](lua_State* L) { isClass = IsClass(L, 1); }, index) || shelf_.failed;
        const std::string_view present = names_.Of(address);
        const std::string_view name = !present.empty() ? present : names_.FormerOf(index);
        if (isClass || (!present.empty() && names_.IsModuleOrGlobal(address))) {
            shelf_.Put(index); // so that its address stays its own
            return Know(address, name.empty() ? Value{.opaque = "a class that no file or global holds"}
                                              : Value{saved::Tagged(saved::Shared, std::string(name))});
        }
        Node& node = Add(index);
        node.name = name;
        node.nameIsFormer = present.empty();
        return {.table = &node};
    }

    Value HandleValueAt(int index) {
        if (const auto* const entity = HandleAt<EntityHandle>(L_, index, runtime_.entityMeta)) {
            return entity->cell != &cell_ ? Value{.opaque = "an entity of another scene"}
                   : entity->id           ? Value{entity->id}
                                          : Constant(saved::NullEntity);
        }
        if (const auto* const scene = HandleAt<SceneCell>(L_, index, runtime_.sceneMeta)) {
            return scene == &cell_ ? Constant(saved::TheScene) : Value{.opaque = "another scene"};
        }
        if (const auto* const task = HandleAt<JobId>(L_, index, runtime_.jobMeta)) {
            return {saved::Tagged(saved::Task, {}), nullptr, *task};
        }
        if (const auto* const reference = HandleAt<Reference>(L_, index, runtime_.referenceMeta)) {
            return reference->cell == &cell_ ? Value{saved::Tagged(saved::Component, PathTo(index))}
                                             : Value{.opaque = "a component of another scene"};
        }
        return lua_touserdata(L_, index) == &noEntity ? Constant(saved::NoEntity) : Value{.opaque = "a userdata"};
    }

    DataValue::List PathTo(int index) {
        const StackMark mark(L_);
        DataValue::List keys; // innermost first
        lua_pushvalue(L_, index);
        const auto* at = static_cast<const Reference*>(lua_touserdata(L_, -1));
        for (; at->outer != nullptr; at = at->outer) {
            keys.push_back(KeyOf(*at));
            lua_getiuservalue(L_, mark.First(), OwnerValue);
            lua_replace(L_, mark.First());
        }
        const auto orNull = [](EntityId id) { return id ? DataValue(id) : DataValue(); };
        DataValue::List path{at->slot->name, orNull(at->link.target ? at->link.source : at->id),
                             orNull(at->link.target)};
        path.insert(path.end(), keys.rbegin(), keys.rend());
        return path;
    }

    /// For the reference on top, which is within another.
    DataValue KeyOf(const Reference& inner) {
        const TypeDescription& outer = *inner.outer->type;
        if (outer.kind == TypeDescription::Kind::Map) {
            const StackMark mark(L_);
            lua_getiuservalue(L_, -1, KeyValueOf(inner));
            return WithNulls(DataReader(runtime_, inner.cell).Read(-1, outer.key, {}));
        }
        if (outer.kind == TypeDescription::Kind::Variant) {
            return outer.alternatives[inner.step].name;
        }
        for (const TypeDescription::Field& field : outer.fields) {
            if (field.type == inner.slot && field.offset == inner.step) {
                return field.name;
            }
        }
        return inner.step;
    }

    Runtime& runtime_;
    const SceneCell& cell_;
    lua_State* L_;
    Shelf shelf_;
    TableNames names_;
    OwningList<Node> nodes_;
    std::vector<Value> values_; ///< Of the tables that have been met.
    ByNumber known_;            ///< Places in that list, by address.
};

} // namespace troupe::detail::lua

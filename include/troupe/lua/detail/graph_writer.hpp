#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/findings.hpp"
#include "saved_form.hpp"
#include "table_graph.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace troupe::detail::lua {

/// Tells a saved game whether a file is the one that it was saved with. It is zero for what is not a file.
inline std::int64_t SourceHashOf(const Runtime& runtime, std::string_view name) {
    const auto file = runtime.files.find(name);
    return file != runtime.files.end() ? HashName(file->second->text) : 0;
}

/// Puts tables in their saved form. The result depends on no address, and not on the order of `pairs`.
class GraphWriter {
    using Node = TableGraph::Node;
    using Value = TableGraph::Value;
    using Kind = DataValue::Kind;

public:
    /// A value that no file can hold.
    struct Fault {
        std::size_t script;
        std::string place;
        std::string_view what;
    };

    /// `tasks` has the number of each task that is saved.
    GraphWriter(const Runtime& runtime, const ByNumber& tasks, bool forFile) noexcept
        : runtime_(runtime), tasks_(tasks), forFile_(forFile) {}

    /// Gives each script's entry its "self" and its "tables".
    void Write(const std::vector<Node*>& selves, DataValue::List& entries) {
        std::vector<DataValue::Object> tables(selves.size());
        const auto drain = [&](std::vector<Waiting>& queue, std::size_t& next) {
            const Waiting waiting = std::move(queue[next++]);
            script_ = waiting.script;
            DataValue table = WriteTable(*waiting.node, 0, {nullptr, waiting.place});
            tables[script_].push_back({std::to_string(waiting.node->number), std::move(table)});
        };
        std::size_t nextSoon = 0;
        for (std::size_t i = 0; i < selves.size(); ++i) {
            script_ = i;
            entries[i].Set("self", WriteTable(*selves[i], 0, {nullptr, "self"}));
            while (nextSoon < soon_.size()) {
                drain(soon_, nextSoon);
            }
        }
        for (std::size_t nextLate = 0; nextSoon < soon_.size() || nextLate < late_.size();) {
            nextSoon < soon_.size() ? drain(soon_, nextSoon) : drain(late_, nextLate);
        }
        for (std::size_t i = 0; i < selves.size(); ++i) {
            tables[i].empty() ? void() : entries[i].Set("tables", std::move(tables[i]));
        }
    }

    std::optional<Fault> fault; ///< The first.

private:
    /// A deeper table is written apart, which bounds the recursion and the nesting of the file.
    static constexpr std::size_t MaxInlineDepth = 12;
    /// How far the contents of a table that is a key are looked at, to put it in order.
    static constexpr int KeyDepth = 4;
    static constexpr std::size_t MaxPlaceSize = 200;

    struct Waiting {
        Node* node;
        std::size_t script;
        std::string place;
    };

    /// Integers come first, then strings, entities and the rest.
    struct Sorted {
        int rank;
        std::int64_t number;
        std::string_view text;
        std::uint64_t print;
        const TableGraph::Entry* entry;
    };

    [[nodiscard]] static bool GoesByName(const Node& node) noexcept { return node.isOpaque && !node.name.empty(); }

    [[nodiscard]] static bool HasTableKeys(const Node& node) noexcept {
        bool has = false;
        for (const TableGraph::Entry& entry : node.entries) {
            has = has || entry.key.table != nullptr;
        }
        return has;
    }

    DataValue WriteValue(const Value& value, std::size_t depth, const Place& place) {
        if (!value.opaque.empty()) {
            if (!fault) {
                fault = {script_, place.ToString(), value.opaque};
            }
            return std::string(value.opaque);
        }
        if (const auto task = value.task != 0 ? tasks_.find(value.task) : tasks_.end(); task != tasks_.end()) {
            return saved::Tagged(saved::Task, task->second);
        }
        if (value.table == nullptr) {
            return value.data;
        }
        Node& node = *value.table;
        if (GoesByName(node)) {
            return saved::Tagged(saved::Shared, std::string(node.name));
        }
        if (node.number == 0) {
            // Tables that are keys are easier to put in order once the rest of the scene has numbered them.
            const bool isLate = HasTableKeys(node);
            if (node.holders.size() == 1 && depth < MaxInlineDepth && !isLate) {
                return WriteTable(node, depth + 1, place);
            }
            node.number = ++numbered_;
            std::string text = place.ToString();
            if (text.size() > MaxPlaceSize) {
                text = "self..." + text.substr(text.size() - MaxPlaceSize / 2);
            }
            (isLate ? late_ : soon_).push_back({&node, script_, std::move(text)});
        }
        return saved::Tagged(saved::Table, node.number);
    }

    DataValue WriteTable(const Node& node, std::size_t depth, const Place& place) {
        DataValue::Object members;
        DataValue::List items;
        DataValue::List pairs;
        for (const Sorted& sorted : Sort(node)) {
            const auto& [key, value] = *sorted.entry;
            if (sorted.rank == 0 && sorted.number == static_cast<std::int64_t>(items.size()) + 1) {
                items.push_back(WriteValue(value, depth, place[items.size() + 1]));
            } else if (IsWord(sorted.text)) {
                members.push_back({std::string(sorted.text), WriteValue(value, depth, place[sorted.text])});
            } else {
                DataValue::List pair;
                pair.push_back(WriteValue(key, depth, place["(key)"]));
                pair.push_back(WriteValue(value, depth,
                                          sorted.rank == 0 && sorted.number >= 0
                                              ? place[static_cast<std::size_t>(sorted.number)]
                                              : place[sorted.rank == 1 ? sorted.text : "(value)"]));
                pairs.emplace_back(std::move(pair));
            }
        }
        if (!pairs.empty()) {
            members.push_back({std::string(saved::Pairs), std::move(pairs)});
        }
        if (DataValue metatable = WriteValue(node.metatable, depth, place["(metatable)"]); !metatable.Is(Kind::Null)) {
            members.push_back({std::string(saved::Metatable), std::move(metatable)});
        }
        if (forFile_ && !node.name.empty() && !node.nameIsFormer) {
            members.push_back({std::string(saved::Name), std::string(node.name)});
            members.push_back({std::string(saved::Source), SourceHashOf(runtime_, TableNames::RootOf(node.name))});
        }
        if (members.empty()) {
            return items;
        }
        if (!items.empty()) {
            members.push_back({std::string(saved::Items), std::move(items)});
        }
        return members;
    }

    std::vector<Sorted> Sort(const Node& node) {
        std::vector<Sorted> all;
        all.reserve(node.entries.size());
        prints_.empty() ? void() : void(prints_ = ByNumber());
        for (const TableGraph::Entry& entry : node.entries) {
            const DataValue& key = entry.key.data;
            if (key.Is(Kind::Integer)) {
                all.push_back({0, key.AsInteger(), {}, 0, &entry});
            } else if (key.Is(Kind::String)) {
                all.push_back({1, 0, key.AsString(), 0, &entry});
            } else {
                const bool isEntity = key.Is(Kind::Entity);
                const std::uint64_t order = isEntity ? key.AsEntity().ToInteger() : PrintOf(entry.key, KeyDepth);
                all.push_back(
                    {isEntity ? 2 : 3, static_cast<std::int64_t>(order), {}, PrintOf(entry.value, KeyDepth), &entry});
            }
        }
        SortList(all, [](const Sorted& a, const Sorted& b) {
            return std::tie(a.rank, a.number, a.text, a.print) < std::tie(b.rank, b.number, b.text, b.print);
        });
        return all;
    }

    [[nodiscard]] static std::uint64_t Mix(std::uint64_t a, std::uint64_t b) noexcept {
        a = (a * 0xD6E8FEB86659FD93U + b + 1) * 0x9E3779B97F4A7C15U;
        return a ^ a >> 31U;
    }

    [[nodiscard]] static std::uint64_t PrintOfText(std::string_view text) noexcept {
        std::uint64_t print = 0;
        for (const char c : text) {
            print = Mix(print, static_cast<unsigned char>(c));
        }
        return print;
    }

    [[nodiscard]] static std::uint64_t PrintOfData(const DataValue& data) {
        std::uint64_t print = static_cast<std::uint64_t>(data.GetKind());
        switch (data.GetKind()) {
        case Kind::Null: return print;
        case Kind::Boolean: return Mix(print, data.AsBool() ? 1U : 0U);
        case Kind::Integer: return Mix(print, static_cast<std::uint64_t>(data.AsInteger()));
        case Kind::Entity: return Mix(print, data.AsEntity().ToInteger());
        case Kind::String: return Mix(print, PrintOfText(data.AsString()));
        case Kind::List:
            for (const DataValue& item : data.AsList()) {
                print = Mix(print, PrintOfData(item));
            }
            return print;
        case Kind::Object:
            for (const DataMember& member : data.AsObject()) {
                print += Mix(PrintOfText(member.key), PrintOfData(member.value));
            }
            return print;
        default:
            return IsNotANumber(data.AsNumber()) ? print : Mix(print, std::bit_cast<std::uint64_t>(data.AsNumber()));
        }
    }

    /// A hash of what a value holds, down to some depth.
    std::uint64_t PrintOf(const Value& value, int depth) {
        const Node* const node = value.table;
        if (node == nullptr) {
            const auto task = tasks_.find(value.task);
            return task != tasks_.end() ? Mix(1, task->second) : PrintOfData(value.data) + PrintOfText(value.opaque);
        }
        if (GoesByName(*node) || node->number != 0 || depth == 0) {
            return GoesByName(*node) ? PrintOfText(node->name) : Mix(2, node->number);
        }
        std::uint64_t& print = prints_[NumberOf(node) + static_cast<std::uint64_t>(depth)];
        if (print == 0) {
            print = Mix(node->holders.size(), PrintOf(node->metatable, depth - 1));
            for (const TableGraph::Entry& entry : node->entries) {
                print += Mix(PrintOf(entry.key, depth - 1), PrintOf(entry.value, depth - 1));
            }
        }
        return print;
    }

    const Runtime& runtime_;
    const ByNumber& tasks_;
    bool forFile_;
    std::size_t script_ = 0;
    std::size_t numbered_ = 0;
    std::vector<Waiting> soon_;
    std::vector<Waiting> late_;
    ByNumber prints_; ///< By the address of a node, plus the depth.
};

} // namespace troupe::detail::lua

#pragma once

#include "../../core/detail/containers.hpp"
#include "../../ecs/detail/index.hpp"
#include "entity_data.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Entities' names. Each text is stored once, so a thousand entities named "Bullet" allocate nothing for it.
class NameTable {
public:
    explicit NameTable(const Heap& heap) : names_(heap), links_(heap) {}

    [[nodiscard]] const std::string& Get(std::uint32_t index) const noexcept {
        return links_[index].name != nullptr ? links_[index].name->first : unnamed_;
    }

    /// The entity that has borne the name longest, or `Absent`.
    [[nodiscard]] std::uint32_t Find(std::string_view name) const {
        const auto found = names_.find(name);
        return found != names_.end() ? found->second.first : Absent;
    }

    /// Before many are named at once. For a few it does nothing, so that the table still grows by doubling.
    void Expect(std::size_t more) {
        if (more > names_.bucket_count()) {
            names_.reserve(names_.size() + more);
        }
    }

    void Set(std::uint32_t index, std::string_view text) {
        Link& link = links_.Write(index);
        Name* const name = text.empty() ? nullptr : &Intern(text);
        if (name == link.name) {
            return;
        }
        Erase(index);
        if (name != nullptr) {
            Bearers& bearers = name->second;
            unused_ -= bearers.first == Absent ? 1 : 0;
            link = {name, bearers.last, Absent};
            (bearers.last != Absent ? links_.Write(bearers.last).next : bearers.first) = index;
            bearers.last = index;
        }
    }

    /// The text stays until `Sweep`, since a hook may still be reading it.
    void Erase(std::uint32_t index) {
        if (const Link link = links_[index]; link.name != nullptr) {
            Bearers& bearers = link.name->second;
            (link.previous != Absent ? links_.Write(link.previous).next : bearers.first) = link.next;
            (link.next != Absent ? links_.Write(link.next).previous : bearers.last) = link.previous;
            unused_ += bearers.first == Absent ? 1 : 0;
            links_.Write(index) = {};
        }
    }

    /// Frees the texts that nobody bears, once they are many.
    void Sweep() {
        if (unused_ > 256 && unused_ > names_.size() / 2) {
            std::erase_if(names_, [](const Name& name) { return name.second.first == Absent; });
            unused_ = 0;
        }
    }

    /// No entity may have an index from `slotCount` on.
    void ReleaseMemory(std::uint32_t slotCount) noexcept {
        links_.ReleaseFrom(slotCount);
        Sweep();
        ShrinkIfSparse(names_);
    }

private:
    struct Bearers {
        std::uint32_t first = Absent;
        std::uint32_t last = Absent;
    };

    using Name = std::pair<const std::string, Bearers>;

    struct Link {
        Name* name = nullptr;
        std::uint32_t previous = Absent;
        std::uint32_t next = Absent;
    };

    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    struct Equal {
        using is_transparent = void;
        bool operator()(std::string_view a, std::string_view b) const noexcept { return a == b; }
    };

    Name& Intern(std::string_view text) {
        auto found = names_.find(text);
        if (found == names_.end()) {
            found = names_.emplace(text, Bearers{}).first;
            ++unused_;
        }
        return *found;
    }

    HeapMap<std::string, Bearers, Hash, Equal> names_;
    EntityData<Link> links_;
    std::size_t unused_ = 0;
    std::string unnamed_;
};

} // namespace troupe::detail

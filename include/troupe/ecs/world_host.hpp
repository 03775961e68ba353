#pragma once

#include "../core/buffer.hpp"
#include "../core/pinned.hpp"

#include <cstdint>
#include <string_view>

namespace troupe::detail {

struct ScriptType;

/// What a scene adds to its registry, so that destroying through either does the same.
/// None of this is reached for an entity that has no script, name, relative or addressed listener.
class WorldHost : Pinned {
public:
    /// Appends those descendants that are not dying already, children first. `out` has room for them.
    virtual void ListDescendants(std::uint32_t index, Buffer<std::uint32_t>& out) noexcept = 0;
    virtual void EndScripts(std::uint32_t index) noexcept = 0;
    virtual void EndScript(ScriptType& type, std::uint32_t index) noexcept = 0;
    /// A watched entity is about to go. No user code may run.
    virtual void Forget(std::uint32_t index) noexcept = 0;
    /// The last loop, hook or listener has returned.
    virtual void OnSettled() = 0;
    [[nodiscard]] virtual bool HasParent(std::uint32_t index) const noexcept = 0;
    [[nodiscard]] virtual std::string_view NameOf(std::uint32_t index) const noexcept = 0;

protected:
    ~WorldHost() = default;
};

} // namespace troupe::detail

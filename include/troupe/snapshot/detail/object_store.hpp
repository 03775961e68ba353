#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

using CopyFunction = void (*)(void* to, const void* from);

/// A snapshot's copies of objects that have destructors, in order. They never move, and their memory is used again.
class ObjectStore : Pinned {
public:
    using Destroyer = void (*)(void*) noexcept;

    ObjectStore() = default;

    ~ObjectStore() {
        Clear();
        for (const Block& block : blocks_) {
            globalHeap.Free(block.bytes, block.size, 1);
        }
    }

    void Add(const void* original, std::size_t size, std::size_t alignment, CopyFunction copy, Destroyer destroy) {
        objects_.MakeRoom(1);
        void* const at = Allocate(size, alignment);
        copy(at, original);
        objects_.Push({at, destroy});
    }

    [[nodiscard]] std::size_t Size() const noexcept { return objects_.Size(); }

    [[nodiscard]] const void* operator[](std::size_t number) const noexcept { return objects_[number].at; }

    void Clear() noexcept {
        for (const Object& object : objects_) {
            object.destroy(object.at);
        }
        objects_.Truncate();
        block_ = used_ = 0;
    }

private:
    static constexpr std::size_t SmallestBlock = 4096;

    struct Block {
        std::byte* bytes;
        std::size_t size;
    };

    struct Object {
        void* at;
        Destroyer destroy;
    };

    [[nodiscard]] void* Allocate(std::size_t size, std::size_t alignment) {
        for (; block_ < blocks_.Size() && blocks_[block_].size - used_ < size + alignment; ++block_) {
            used_ = 0;
        }
        if (block_ == blocks_.Size()) {
            const std::size_t bytes = Greater(size + alignment, SmallestBlock << Lesser<std::size_t>(block_, 8));
            blocks_.MakeRoom(1);
            blocks_.Push({static_cast<std::byte*>(globalHeap.Allocate(bytes, 1)), bytes});
        }
        used_ += (0 - reinterpret_cast<std::uintptr_t>(blocks_[block_].bytes + used_)) & (alignment - 1);
        return blocks_[block_].bytes + Exchange(used_, used_ + size);
    }

    Buffer<Block> blocks_{globalHeap};
    Buffer<Object> objects_{globalHeap};
    std::size_t block_ = 0;
    std::size_t used_ = 0; ///< Of that block.
};

} // namespace troupe::detail

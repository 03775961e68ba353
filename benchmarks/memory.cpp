// The bytes held for each entity with two eight-byte components, after one loop over them.
#include "../tests/support/counting_allocator.hpp"
#include "libraries.hpp"

#include <troupe/scene.hpp>

namespace {

using namespace bench;

template <class Library, class Owner = typename Library::Registry>
class Memory : public Work {
public:
    explicit Memory(std::size_t size) : before_(heap::bytesHeld), owner_(std::make_unique<Owner>()) {
        for (std::size_t i = 0; i < size; ++i) {
            CreateMover<Library>(GetRegistry(), i);
        }
        if constexpr (IsScene) {
            for (int frame = 0; frame < 60; ++frame) {
                owner_->Update(FrameTime);
            }
        }
        checksum_ = SumOf<Library>(GetRegistry());
        bytes_ = heap::bytesHeld - before_;
    }

    void Pass() override { checksum_ = SumOf<Library>(GetRegistry()); }
    std::uint64_t Checksum() override { return checksum_; }
    double Amount() override { return static_cast<double>(bytes_); }

private:
    static constexpr bool IsScene = std::is_same_v<Owner, troupe::Scene>;

    typename Library::Registry& GetRegistry() {
        if constexpr (IsScene) {
            return owner_->GetRegistry();
        } else {
            return *owner_;
        }
    }

    std::size_t before_;
    std::unique_ptr<Owner> owner_;
    std::size_t bytes_ = 0;
    std::uint64_t checksum_ = 0;
};

const Suite suite([] {
    for (const std::size_t size : Sizes) {
        const Row row{"memory", size, 1, "bytes"};
        Add<Memory<Entt>>(row, "EnTT");
        Add<Memory<Troupe>>(row, "troupe");
        Add<Memory<Troupe, troupe::Scene>>(row, "troupe, in a running scene");
    }
});

} // namespace

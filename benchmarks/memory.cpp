// The bytes held for each entity with two eight-byte components, after a few loops over both.
#include "../tests/support/counting_allocator.hpp"
#include "libraries.hpp"

#include <troupe/scene.hpp>

namespace {

using namespace bench;

template <class Library, class Owner = typename Library::Registry>
class Memory : public Work {
public:
    Memory(std::size_t size, bool shuffled) : before_(heap::bytesHeld), owner_(std::make_unique<Owner>()) {
        Populate(size, shuffled);
        if constexpr (IsScene) {
            for (int frame = 0; frame < 60; ++frame) {
                owner_->Update(FrameTime);
            }
        }
        for (int pass = 0; pass < 3; ++pass) {
            const auto move = [](Position& p, const Velocity& v) { p.x += v.x; };
            if constexpr (std::is_same_v<Library, Entt>) {
                GetRegistry().template view<Position, const Velocity>().each(move);
            } else {
                GetRegistry().Each(move);
            }
        }
        bytes_ = heap::bytesHeld - before_;
    }

    void Pass() override { checksum_ = SumOf<Library>(GetRegistry()); }
    std::uint64_t Checksum() override { return checksum_; }
    std::optional<double> Amount() override { return static_cast<double>(bytes_); }

private:
    static constexpr bool IsScene = std::is_same_v<Owner, troupe::Scene>;

    void Populate(std::size_t size, bool shuffled) {
        std::vector<typename Library::Id> ids(size);
        for (std::size_t i = 0; i < size; ++i) {
            ids[i] = Library::Create(GetRegistry());
            Library::Add(GetRegistry(), ids[i], PositionOf(i));
        }
        const std::vector<std::size_t> order = Shuffled(size);
        for (std::size_t n = 0; n < size; ++n) {
            const std::size_t i = shuffled ? order[n] : n;
            Library::Add(GetRegistry(), ids[i], VelocityOf(i));
        }
    }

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
        Add<Memory<Entt>>(row, "EnTT", false);
        Add<Memory<Troupe>>(row, "troupe", false);
        Add<Memory<Troupe>>(row, "troupe, shuffled", true);
        Add<Memory<Troupe, troupe::Scene>>(row, "troupe, in a running scene", true);
    }
});

} // namespace

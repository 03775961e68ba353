// The most bytes held at once while a scene is loaded, the result included.
#include "../tests/support/counting_allocator.hpp"
#include "level.hpp"

namespace {

using namespace bench;

template <class Measured>
class Peak : public Measured {
public:
    using Measured::Measured;

    void Pass() override {
        const std::size_t before = heap::mostBytesHeld = heap::bytesHeld;
        Measured::Pass();
        bytes_ = heap::mostBytesHeld - before;
    }

    std::optional<double> Amount() override { return static_cast<double>(bytes_); }

private:
    std::size_t bytes_ = 0;
};

const Suite suite([] {
    for (const std::size_t size : {10'000U, 100'000U}) {
        const Row row{"peak memory to load", size, 1, "bytes", 1};
        Add<Peak<Parsing>>(row, "nlohmann parse");
        Add<Peak<Loading>>(row, "troupe");
    }
});

} // namespace

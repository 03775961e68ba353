// The end of a level: clearing a registry, and destroying one.
#include "libraries.hpp"

namespace {

using namespace bench;

struct Size {
    float x, y;
};

template <class Library>
void Fill(typename Library::Registry& registry, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        Library::Add(registry, CreateMover<Library>(registry, i), Size{1, 2});
    }
}

template <class Library>
std::uint64_t SumOfAll(typename Library::Registry& registry) {
    return SumOf<Library>(registry) + SumOf<Library, Velocity>(registry) + SumOf<Library, Size>(registry);
}

template <class Library>
class Clear : public Work {
public:
    explicit Clear(std::size_t size) : size_(size) {}

    void Prepare() override { Fill<Library>(registry_, size_); }

    void Pass() override {
        if constexpr (std::is_same_v<Library, Entt>) {
            registry_.clear();
        } else {
            registry_.Clear();
        }
    }

    /// Of one more filling, with anything that the passes left behind.
    std::uint64_t Checksum() override {
        Prepare();
        const std::uint64_t sum = SumOfAll<Library>(registry_);
        Pass();
        return sum;
    }

private:
    std::size_t size_;
    typename Library::Registry registry_;
};

template <class Library>
class FillAndDestroy : public Work {
public:
    explicit FillAndDestroy(std::size_t size) : size_(size) {}

    void Pass() override { Filled().reset(); }
    std::uint64_t Checksum() override { return SumOfAll<Library>(*Filled()); }

private:
    [[nodiscard]] std::unique_ptr<typename Library::Registry> Filled() const {
        auto registry = std::make_unique<typename Library::Registry>();
        Fill<Library>(*registry, size_);
        return registry;
    }

    std::size_t size_;
};

template <template <class> class W>
void AddTeardown(const char* name) {
    Row row = GameRow(name);
    row.passes = 20; // every pass is alike
    Add<W<Entt>>(row, "EnTT");
    Add<W<Troupe>>(row, "troupe");
}

const Suite suite([] {
    AddTeardown<Clear>("Clear");
    AddTeardown<FillAndDestroy>("fill and destroy a registry");
});

} // namespace

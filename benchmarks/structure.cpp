// Creating, destroying, adding, removing and looking up, one entity at a time.
#include "libraries.hpp"

namespace {

using namespace bench;

/// Into an empty registry, with nothing reserved.
template <class Library>
class Create : public Work {
public:
    explicit Create(std::size_t size) : size_(size) {}

    void Prepare() override { registry_ = std::make_unique<typename Library::Registry>(); }

    void Pass() override {
        typename Library::Registry& registry = *registry_;
        for (std::size_t i = 0; i < size_; ++i) {
            CreateMover<Library>(registry, i);
        }
    }

    std::uint64_t Checksum() override { return SumOf<Library>(*registry_) + SumOf<Library, Velocity>(*registry_); }

private:
    std::size_t size_;
    std::unique_ptr<typename Library::Registry> registry_;
};

/// Entities with a Position each, listed in a random order or in the order of their creation.
template <class Library>
class Populated : public Work {
public:
    Populated(std::size_t size, bool random) : ids(size) {
        const std::vector<std::size_t> shuffled = Shuffled(size);
        for (std::size_t n = 0; n < size; ++n) {
            const std::size_t i = random ? shuffled[n] : n;
            ids[i] = Library::Create(registry);
            Library::Add(registry, ids[i], PositionOf(i));
        }
    }

    typename Library::Registry registry;
    std::vector<typename Library::Id> ids;
};

/// Adds a component to every entity and then removes it from every one, leaving it on the last for the checksum.
template <class Library>
class AddAndRemove : public Populated<Library> {
public:
    using Populated<Library>::Populated;

    void Prepare() override {
        if (std::exchange(passed_, true)) {
            Library::template Remove<Velocity>(this->registry, this->ids.back());
        }
    }

    void Pass() override {
        for (std::size_t i = 0; i < this->ids.size(); ++i) {
            Library::Add(this->registry, this->ids[i], VelocityOf(i));
        }
        for (std::size_t i = 0; i + 1 < this->ids.size(); ++i) {
            Library::template Remove<Velocity>(this->registry, this->ids[i]);
        }
    }

    std::uint64_t Checksum() override { return SumOf<Library, Velocity>(this->registry); }

private:
    bool passed_ = false;
};

template <class Library>
class RandomGet : public Populated<Library> {
public:
    using Populated<Library>::Populated;

    void Pass() override {
        for (const typename Library::Id id : this->ids) {
            Library::template Get<Position>(this->registry, id).x += 1;
        }
    }

    std::uint64_t Checksum() override { return SumOf<Library>(this->registry); }
};

/// EnTT's advice for many look-ups of one type: get its storage once.
class EnttStorageGet : public RandomGet<Entt> {
public:
    using RandomGet::RandomGet;

    void Pass() override {
        auto& storage = registry.storage<Position>();
        for (const entt::entity id : ids) {
            storage.get(id).x += 1;
        }
    }
};

template <std::size_t N>
struct Extra {
    int value;
};

/// Each entity has a Position, a Velocity and one of 30 other types. All but one are destroyed, in a random order.
template <class Library>
class Destroy : public Work {
public:
    explicit Destroy(std::size_t size) : order_(Shuffled(size)), ids_(size) {}

    void Prepare() override {
        registry_ = std::make_unique<typename Library::Registry>();
        for (const std::size_t i : order_) {
            ids_[i] = CreateMover<Library>(*registry_, i);
            [&]<std::size_t... N>(std::index_sequence<N...>) {
                ((i % sizeof...(N) == N ? Library::Add(*registry_, ids_[i], Extra<N>{1}) : void()), ...);
            }(std::make_index_sequence<30>{});
        }
    }

    void Pass() override {
        typename Library::Registry& registry = *registry_;
        for (std::size_t i = 1; i < ids_.size(); ++i) {
            Library::Destroy(registry, ids_[i]);
        }
    }

    std::uint64_t Checksum() override { return SumOf<Library>(*registry_); }

private:
    std::vector<std::size_t> order_;
    std::vector<typename Library::Id> ids_;
    std::unique_ptr<typename Library::Registry> registry_;
};

template <template <class> class W, class... Args>
void AddBoth(const Row& row, Args... args) {
    Add<W<Entt>>(row, "EnTT", args...);
    Add<W<Troupe>>(row, "troupe", args...);
}

const Suite suite([] {
    for (const std::size_t size : Sizes) {
        AddBoth<Create>({"create with two components", size});
        AddBoth<AddAndRemove>({"add and remove, in order", size}, false);
        AddBoth<AddAndRemove>({"add and remove, at random", size}, true);
        AddBoth<RandomGet>({"random Get", size}, true);
        Add<EnttStorageGet>({"random Get", size}, "EnTT, storage kept", true);
        AddBoth<Destroy>({"destroy among 32 types", size, 1});
    }
});

} // namespace

// Sprites that drift in depth, are sorted again in each frame, and may then be drawn in that order.
#include "libraries.hpp"

#include <troupe/scene.hpp>

namespace {

using namespace bench;

constexpr std::size_t SpriteCount = 10'000;

struct Sprite {
    float depth, speed;
    std::uint32_t image, tint;
};

/// There is a sprite for each unit of depth, and each moves up to two units, so it passes one or two others.
constexpr auto Drift = [](Sprite& s) {
    s.depth += s.speed;
    if (s.depth < 0 || s.depth > static_cast<float>(SpriteCount)) {
        s.speed = -s.speed;
    }
};
constexpr auto Nearer = [](const Sprite& a, const Sprite& b) { return a.depth < b.depth; };

template <class Library>
void Populate(typename Library::Registry& registry, std::size_t size) {
    Random random{2};
    for (const std::size_t place : Shuffled(size)) {
        const typename Library::Id id = Library::Create(registry);
        const float speed = static_cast<float>(random.Below(4097)) / 1024 - 2;
        Library::Add(registry, id, PositionOf(place));
        Library::Add(registry, id, Sprite{static_cast<float>(place), speed, static_cast<std::uint32_t>(place), 0});
    }
}

/// What a draw loop writes.
class Batch {
public:
    explicit Batch(std::size_t size) : quads_(size) {}

    /// The body of one loop.
    auto Writer() {
        next_ = quads_.data();
        return [this](const Sprite& s, const Position& p) { *next_++ = {p.x, p.y, s.depth, s.image}; };
    }

    /// It depends on the order, but not on that of equal depths.
    [[nodiscard]] std::uint64_t Checksum() const {
        std::uint64_t sum = 0;
        float rank = 0;
        for (const Quad& quad : quads_) {
            sum += Digest(quad.depth, ++rank) + Digest(quad.x + quad.depth, quad.y) * (quad.image + 1);
        }
        return sum;
    }

private:
    struct Quad {
        float x, y, depth;
        std::uint32_t image;
    };

    std::vector<Quad> quads_;
    Quad* next_ = nullptr;
};

class EnttSprites : public Work {
public:
    EnttSprites(std::size_t size, bool drawn) : drawn_(drawn), batch_(size) {
        Populate<Entt>(registry_, size);
        registry_.sort<Sprite>(Nearer);
    }

    void Pass() override {
        registry_.view<Sprite>().each(Drift);
        registry_.sort<Sprite>(Nearer, entt::insertion_sort{});
        if (drawn_) {
            Draw();
        }
    }

    std::uint64_t Checksum() override {
        if (!drawn_) {
            Draw();
        }
        return batch_.Checksum();
    }

private:
    void Draw() {
        auto view = registry_.view<const Sprite, const Position>();
        view.use<const Sprite>();
        view.each(batch_.Writer());
    }

    bool drawn_;
    Batch batch_;
    entt::registry registry_;
};

class SortedRegistry : public Work {
public:
    explicit SortedRegistry(std::size_t size) : batch_(size) { Populate<Troupe>(registry_, size); }

    void Pass() override {
        registry_.Each(Drift);
        registry_.Sort<Sprite>(Nearer);
    }

    std::uint64_t Checksum() override {
        registry_.Each(batch_.Writer());
        return batch_.Checksum();
    }

private:
    Batch batch_;
    troupe::Registry registry_;
};

class DrawnScene : public Work {
public:
    DrawnScene(std::size_t size, bool tidying) : batch_(size) {
        scene_.SetAutoCompact(tidying);
        Populate<Troupe>(scene_.GetRegistry(), size);
        scene_.AddSystem(troupe::Phase::Update, [](troupe::Scene& scene, troupe::Timestep) { scene.Each(Drift); });
    }

    void Pass() override {
        scene_.Update(FrameTime);
        scene_.GetRegistry().Sort<Sprite>(Nearer);
        scene_.Each(batch_.Writer());
    }

    std::uint64_t Checksum() override { return batch_.Checksum(); }

private:
    Batch batch_;
    troupe::Scene scene_;
};

const Suite suite([] {
    const Row sorted = GameRow("move and sort sprites", SpriteCount);
    Add<EnttSprites>(sorted, "EnTT insertion sort", false);
    Add<SortedRegistry>(sorted, "troupe");

    const Row drawn = GameRow("move, sort and draw sprites", SpriteCount);
    Add<EnttSprites>(drawn, "EnTT insertion sort", true);
    AddScene<DrawnScene>(drawn);
});

} // namespace

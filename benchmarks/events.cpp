// Member-function listeners of one small event, called at once and through the queue.
#include "harness.hpp"

#include <entt/signal/dispatcher.hpp>
#include <troupe/events.hpp>

namespace {

struct Hit {
    std::uint32_t damage;
};

struct Tally {
    void OnHit(const Hit& hit) { total += hit.damage; }

    std::uint64_t total = 0;
};

class Events : public bench::Work {
public:
    Events(std::size_t size, std::size_t listeners) : count(static_cast<std::uint32_t>(size)), tallies(listeners) {}

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (const Tally& tally : tallies) {
            sum += bench::Random::Mix(tally.total);
        }
        return sum;
    }

    std::uint32_t count;
    std::vector<Tally> tallies;
};

template <bool Queued>
class Troupe : public Events {
public:
    Troupe(std::size_t size, std::size_t listeners) : Events(size, listeners) {
        for (Tally& tally : tallies) {
            channel_.Subscribe<&Tally::OnHit>(tally).Detach();
        }
    }

    void Pass() override {
        for (std::uint32_t i = 0; i < count; ++i) {
            Queued ? channel_.Enqueue(Hit{i}) : channel_.Publish(Hit{i});
        }
        channel_.Dispatch();
    }

private:
    troupe::EventChannel channel_;
};

template <bool Queued>
class Entt : public Events {
public:
    Entt(std::size_t size, std::size_t listeners) : Events(size, listeners) {
        for (Tally& tally : tallies) {
            dispatcher_.sink<Hit>().connect<&Tally::OnHit>(tally);
        }
    }

    void Pass() override {
        for (std::uint32_t i = 0; i < count; ++i) {
            Queued ? dispatcher_.enqueue(Hit{i}) : dispatcher_.trigger(Hit{i});
        }
        dispatcher_.update();
    }

private:
    entt::dispatcher dispatcher_;
};

template <bool Queued>
void AddBoth(const std::string& name, std::size_t listeners) {
    const bench::Row row{name + (listeners == 1 ? ", 1 listener" : ", 4 listeners"), 10'000};
    bench::Add<Entt<Queued>>(row, "EnTT", listeners);
    bench::Add<Troupe<Queued>>(row, "troupe", listeners);
}

const bench::Suite suite([] {
    for (const std::size_t listeners : {1U, 4U}) {
        AddBoth<false>("publish", listeners);
        AddBoth<true>("queue and dispatch", listeners);
    }
});

} // namespace

// Each of many entities links to a random one of a few, with a number as data.
#include "harness.hpp"

#include <troupe/links.hpp>

#ifdef TROUPE_BENCH_FLECS
#include <flecs.h>
#endif

#include <unordered_map>

namespace {

using namespace bench;

struct Likes {
    float amount;
};

// Each of these names its entities by their indices. `SumSources` adds up those of one target's sources.

class Multimaps {
public:
    explicit Multimaps(std::size_t size) {
        targets_.reserve(size);
        sources_.reserve(size);
    }

    void Link(std::uint32_t source, std::uint32_t target) {
        targets_.emplace(source, std::pair{target, Likes{1}});
        sources_.emplace(target, source);
    }

    void Unlink(std::uint32_t source, std::uint32_t target) {
        auto from = targets_.find(source);
        for (; from->second.first != target; ++from) {
        }
        targets_.erase(from);
        auto to = sources_.find(target);
        for (; to->second != source; ++to) {
        }
        sources_.erase(to);
    }

    [[nodiscard]] std::uint64_t SumSources(std::uint32_t target) const {
        std::uint64_t sum = 0;
        for (auto to = sources_.find(target); to != sources_.end() && to->first == target; ++to) {
            sum += to->second;
        }
        return sum;
    }

private:
    std::unordered_multimap<std::uint32_t, std::pair<std::uint32_t, Likes>> targets_;
    std::unordered_multimap<std::uint32_t, std::uint32_t> sources_;
};

class Troupe {
public:
    explicit Troupe(std::size_t size) : ids_(size) { scene_.GetRegistry().Create(ids_); }

    void Link(std::uint32_t source, std::uint32_t target) { At(source).Link<Likes>(ids_[target], 1.0F); }
    void Unlink(std::uint32_t source, std::uint32_t target) { At(source).Unlink<Likes>(ids_[target]); }

    [[nodiscard]] std::uint64_t SumSources(std::uint32_t target) const {
        std::uint64_t sum = 0;
        At(target).EachSource<Likes>([&sum](troupe::Entity source) { sum += source.GetId().GetIndex(); });
        return sum;
    }

private:
    [[nodiscard]] troupe::Entity At(std::uint32_t index) const { return scene_.GetEntity(ids_[index]); }

    troupe::Scene scene_;
    std::vector<troupe::EntityId> ids_;
};

#ifdef TROUPE_BENCH_FLECS
/// The pairs are plain ones. With DontFragment, linking and unlinking take several times as long.
class Flecs {
public:
    explicit Flecs(std::size_t size) : first_(world_.entity().id() + 1) {
        for (std::size_t i = 0; i < size; ++i) {
            (void)world_.entity();
        }
    }

    void Link(std::uint32_t source, std::uint32_t target) {
        const Likes likes{1};
        ecs_set_id(world_, first_ + source, ecs_pair(likes_, first_ + target), sizeof likes, &likes);
    }
    void Unlink(std::uint32_t source, std::uint32_t target) {
        ecs_remove_id(world_, first_ + source, ecs_pair(likes_, first_ + target));
    }

    [[nodiscard]] std::uint64_t SumSources(std::uint32_t target) const {
        std::uint64_t sum = 0;
        for (ecs_iter_t it = ecs_each_id(world_, ecs_pair(likes_, first_ + target)); ecs_each_next(&it);) {
            for (std::int32_t i = 0; i < it.count; ++i) {
                sum += it.entities[i] - first_;
            }
        }
        return sum;
    }

private:
    flecs::world world_;
    flecs::entity_t likes_ = world_.component<Likes>();
    flecs::entity_t first_;
};
#endif

enum class Job { LinkAndUnlink, Walk, All };

template <class Links>
class Graph : public Work {
public:
    Graph(std::size_t size, Job job, std::size_t sourcesEach)
        : links_(size), job_(job), targetCount_(static_cast<std::uint32_t>(size / sourcesEach)) {
        Random random;
        for (std::size_t source = 0; source < size; ++source) {
            targets_.push_back(static_cast<std::uint32_t>(random.Below(targetCount_)));
        }
        for (const std::size_t source : Shuffled(size)) {
            unlinkOrder_.push_back(static_cast<std::uint32_t>(source));
        }
        LinkAll();
    }

    void Pass() override {
        if (job_ != Job::Walk) {
            for (const std::uint32_t source : unlinkOrder_) {
                links_.Unlink(source, targets_[source]);
            }
            LinkAll();
        }
        if (job_ != Job::LinkAndUnlink) {
            Walk();
        }
    }

    std::uint64_t Checksum() override {
        Walk();
        return sum_;
    }

private:
    void LinkAll() {
        for (std::uint32_t source = 0; source < targets_.size(); ++source) {
            links_.Link(source, targets_[source]);
        }
    }

    void Walk() {
        for (std::uint32_t target = 0; target < targetCount_; ++target) {
            sum_ += links_.SumSources(target) * (target + 1);
        }
    }

    Links links_;
    Job job_;
    std::uint32_t targetCount_;
    std::vector<std::uint32_t> targets_;
    std::vector<std::uint32_t> unlinkOrder_;
    std::uint64_t sum_ = 0;
};

void AddRow(const char* name, Job job, std::size_t sourcesEach) {
    const Row row{.name = name, .size = 100'000, .rounds = 7};
    Add<Graph<Multimaps>>(row, "two unordered_multimaps", job, sourcesEach);
    Add<Graph<Troupe>>(row, "troupe", job, sourcesEach);
#ifdef TROUPE_BENCH_FLECS
    Add<Graph<Flecs>>(row, "flecs", job, sourcesEach);
#endif
}

const Suite suite([] {
    AddRow("link, unlink and walk sources", Job::All, 10);
    AddRow("link and unlink", Job::LinkAndUnlink, 10);
    AddRow("walk 10 sources each", Job::Walk, 10);
    AddRow("walk 1000 sources each", Job::Walk, 1000);
});

} // namespace

// Finding the few components that have changed, and what a tracker costs a loop that writes.
#include "harness.hpp"

#include <troupe/changes.hpp>
#include <troupe/ecs.hpp>

namespace {

using namespace bench;

struct Health {
    int now, most;
    bool operator==(const Health&) const = default;
};

/// In each pass one entity in a thousand is hurt; and with churn, as many are replaced.
template <class Hurt, class Replace>
void Change(Random& random, std::size_t size, bool churn, const Hurt& hurt, const Replace& replace) {
    for (std::size_t i = 0; i < size / 1000; ++i) {
        hurt(random.Below(size));
        if (churn) {
            replace(random.Below(size));
        }
    }
}

std::uint64_t DigestOf(const Health* before, const Health* now) {
    return Digest(before != nullptr ? static_cast<float>(before->now) : -1,
                  now != nullptr ? static_cast<float>(now->now) : -1);
}

/// With churn it compares generations too, to tell a new entity from the old.
template <bool Churn>
class ByHand : public Work {
public:
    explicit ByHand(std::size_t size) : now_(size, {100, 100}), before_(now_), lives_(size), livesBefore_(size) {}

    void Pass() override {
        Change(
            random_, now_.size(), Churn, [this](std::size_t i) { --now_[i].now; },
            [this](std::size_t i) { now_[i] = {100, 100}, ++lives_[i]; });
        const Health* const now = now_.data();
        Health* const before = before_.data();
        for (std::size_t i = 0, size = now_.size(); i < size; ++i) {
            if (Churn && lives_[i] != livesBefore_[i]) [[unlikely]] {
                sum_ += DigestOf(&before[i], nullptr) + DigestOf(nullptr, &now[i]);
                before[i] = now[i];
                livesBefore_[i] = lives_[i];
            } else if (now[i] != before[i]) [[unlikely]] {
                sum_ += DigestOf(&before[i], &now[i]);
                before[i] = now[i];
            }
        }
    }

    std::uint64_t Checksum() override { return sum_; }

private:
    std::vector<Health> now_, before_;
    std::vector<std::uint32_t> lives_, livesBefore_;
    Random random_;
    std::uint64_t sum_ = 0;
};

class Tracked : public Work {
public:
    Tracked(std::size_t size, bool churn) : ids_(size), churn_(churn) {
        registry_.Create(ids_, Health{100, 100});
        tracker_.Each([](troupe::EntityId, const Health*, const Health*) {});
    }

    void Pass() override {
        Change(
            random_, ids_.size(), churn_, [this](std::size_t i) { --registry_.Get<Health>(ids_[i]).now; },
            [this](std::size_t i) {
                registry_.Destroy(ids_[i]);
                registry_.Add<Health>(ids_[i] = registry_.Create(), 100, 100);
            });
        tracker_.Each(
            [this](troupe::EntityId, const Health* before, const Health* now) { sum_ += DigestOf(before, now); });
    }

    std::uint64_t Checksum() override { return sum_; }

private:
    troupe::Registry registry_;
    troupe::ChangeTracker<Health> tracker_{registry_};
    std::vector<troupe::EntityId> ids_;
    bool churn_;
    Random random_;
    std::uint64_t sum_ = 0;
};

class Writer : public Work {
public:
    Writer(std::size_t size, bool tracked) {
        std::vector<troupe::EntityId> ids(size);
        registry_.Create(ids, Health{100, 100});
        if (tracked) {
            tracker_.emplace(registry_).Each([](troupe::EntityId, const Health*, const Health*) {});
        }
    }

    void Pass() override {
        registry_.Each([](Health& health) { health.now ^= health.most + 1; });
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        registry_.Each([&](const Health& health) { sum += DigestOf(nullptr, &health); });
        return sum;
    }

private:
    troupe::Registry registry_;
    std::optional<troupe::ChangeTracker<Health>> tracker_;
};

const Suite suite([] {
    Row row{"find the 0.1% that changed", 100'000, 51};
    Add<ByHand<false>>(row, "hand-written loop");
    Add<Tracked>(row, "troupe", false);
    row.name = "find changes, with 0.1% churn";
    Add<ByHand<true>>(row, "hand-written loop");
    Add<Tracked>(row, "troupe", true);
    row.name = "write each component";
    Add<Writer>(row, "troupe, no tracker", false);
    Add<Writer>(row, "troupe", true);
});

} // namespace

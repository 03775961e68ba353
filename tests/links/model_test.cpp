// Random links, parents and deaths, from inside loops and hooks too, against a plain list.
#include "../support/support.hpp"

#include <troupe/links.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

template <int N>
struct Kind {
    static constexpr bool OneTarget = N % 2 == 1;
    static constexpr bool DiesWithTarget = N >= 2;

    int value = 0;
};

/// It has a destructor, and so takes the other way through `Link`.
template <>
struct Kind<0> {
    static constexpr bool OneTarget = false;
    static constexpr bool DiesWithTarget = false;

    int value = 0;
    std::vector<int> ballast{1, 2, 3};
};

class Web {
public:
    explicit Web(std::uint64_t seed) : random_(seed) {
        observer_ = scene_.GetRegistry().OnRemove<Tag>(
            [this](EntityId id, Tag&) { doomedRight_ = doomed_.erase(scene_.GetEntity(id)) == 1 && doomedRight_; });
    }

    void Act() {
        while (entities_.size() < 25) {
            entities_.emplace_back(scene_.CreateEntity()).AddComponent<Tag>();
        }
        const std::size_t choice = random_.Below(100);
        if (choice < 4) {
            Destroy(Any());
        } else if (choice < 7) {
            Adopt(Any(), Any());
        } else if (choice < 8) {
            depth_ == 0 ? Validate() : scene_.GetRegistry().Compact();
        } else {
            choice < 55 ? ActOn<0>() : choice < 80 ? ActOn<1>() : choice < 88 ? ActOn<2>() : ActOn<3>();
        }
    }

    std::size_t visits = 0;

private:
    struct Record {
        int kind;
        bool fatal;
        Entity source, target;
        int value;
    };

    Entity Any() { return entities_[random_.Below(entities_.size())]; }

    auto Find(int kind, Entity source, Entity target) {
        return std::find_if(links_.begin(), links_.end(), [&](const auto& link) {
            return link.second.kind == kind && link.second.source == source &&
                   (!target || link.second.target == target);
        });
    }

    template <int N>
    void ActOn() {
        const Entity source = Any();
        const Entity target = Any();
        const auto known = Find(N, source, target);
        const Kind<N>* const data = source.TryGetLink<Kind<N>>(target);
        REQUIRE((data != nullptr ? data->value : -1) == (known != links_.end() ? known->second.value : -1));
        const auto first = Find(N, source, {});
        REQUIRE(source.GetTarget<Kind<N>>() == (first != links_.end() ? first->second.target : Entity()));
        if (const std::size_t choice = random_.Below(10); choice < 6) {
            source.Link<Kind<N>>(target, ++made_);
            if (known != links_.end()) {
                known->second.value = made_;
            } else {
                if (Kind<N>::OneTarget && first != links_.end()) {
                    links_.erase(first);
                }
                links_[made_] = {N, Kind<N>::DiesWithTarget, source, target, made_};
            }
        } else if (choice < 8) {
            const auto gone = choice == 6 ? known : first;
            const Entity end = gone != links_.end() ? gone->second.target : target;
            REQUIRE(source.Unlink<Kind<N>>(end) == (gone != links_.end()));
            if (gone != links_.end()) {
                links_.erase(gone);
            }
        } else if (depth_ < 2) {
            Loop<N>(random_.Below(3), source);
        }
    }

    /// Goes through an entity's targets, or its sources, or all the links.
    template <int N>
    void Loop(std::size_t way, Entity entity) {
        const int last = made_;
        int previous = 0;
        const auto next = [&] {
            return std::find_if(links_.upper_bound(previous), links_.end(), [&](const auto& link) {
                const Record& record = link.second;
                return link.first <= last && record.kind == N &&
                       (way == 2 || (way == 0 ? record.source : record.target) == entity);
            });
        };
        const auto visit = [&](Entity source, Entity target, const Kind<N>& data) {
            const auto expected = next();
            REQUIRE((expected != links_.end()));
            REQUIRE((expected->second.source == source && expected->second.target == target));
            REQUIRE(expected->second.value == data.value);
            previous = expected->first;
            ++visits;
            for (std::size_t left = random_.Below(3); left != 0; --left) {
                Act();
            }
            REQUIRE(data.value > 0); // still in memory
        };
        ++depth_;
        if (way == 0) {
            entity.EachTarget<Kind<N>>([&](Entity target, Kind<N>& data) { visit(entity, target, data); });
        } else if (way == 1) {
            entity.EachSource<Kind<N>>([&](Entity source, Kind<N>& data) { visit(source, entity, data); });
        } else {
            scene_.EachLink<Kind<N>>(visit);
        }
        --depth_;
        REQUIRE((next() == links_.end()));
    }

    void Adopt(Entity child, Entity parent) {
        for (Entity above = parent; above; above = above.GetParent()) {
            if (above == child) {
                return;
            }
        }
        child.SetParent(parent);
    }

    void Destroy(Entity root) {
        doomed_ = {root};
        for (std::size_t known = 0; known != doomed_.size();) {
            known = doomed_.size();
            for (const Entity entity : entities_) {
                if (doomed_.contains(entity.GetParent())) {
                    doomed_.insert(entity);
                }
            }
            for (const auto& [serial, link] : links_) {
                if (link.fatal && doomed_.contains(link.target)) {
                    doomed_.insert(link.source);
                }
            }
        }
        std::erase_if(links_, [&](const auto& link) {
            return doomed_.contains(link.second.source) || doomed_.contains(link.second.target);
        });
        std::erase_if(entities_, [&](Entity entity) { return doomed_.contains(entity); });
        root.Destroy();
        REQUIRE((doomedRight_ && doomed_.empty()));
        REQUIRE(scene_.GetRegistry().Size() == entities_.size());
    }

    void Validate() {
        const auto& state = *static_cast<detail::SceneState*>(detail::WorldOf(scene_.GetRegistry()).Host());
        state.Validate();
        if (state.links != nullptr) {
            detail::LinkSet::Of(state)->Validate();
        }
    }

    Random random_;
    Scene scene_;
    Subscription observer_;
    std::vector<Entity> entities_;
    std::map<int, Record> links_; ///< In the order of making.
    std::set<Entity> doomed_;
    bool doomedRight_ = true; ///< Each that died was expected to, and died once.
    int made_ = 0;
    int depth_ = 0;
};

} // namespace

TEST_CASE("links agree with a plain list, whatever their loops change and whatever dies") {
    std::size_t visits = 0;
    for (std::uint64_t seed = 0; seed < Seeds(5); ++seed) {
        CAPTURE(seed);
        Web web(seed);
        for (int step = 0; step < 1500; ++step) {
            web.Act();
        }
        visits += web.visits;
    }
    CHECK(visits > 5000);
}

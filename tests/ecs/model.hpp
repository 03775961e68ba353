#pragma once

// Random operations, inside nested loops too, against a model made of maps.
#include "../support/support.hpp"

#include <troupe/ecs.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace registry_model {

using namespace troupe;
using namespace test;

struct Plain {
    [[nodiscard]] int Value() const { return value; }
    int value;
};

/// Sixty-four to a page, so that runs meet page ends.
struct Wide {
    explicit Wide(int value) { values.fill(value); }
    [[nodiscard]] int Value() const { return values.back(); }
    std::array<int, 100> values{};
};

struct Fixed : Counted {
    using Counted::Counted;
    Fixed(Fixed&&) = delete;
};

template <int N>
struct Filler {};

/// The value of each type, or zero.
using Values = std::array<int, 4>;

template <class T>
constexpr std::size_t Slot = std::is_same_v<T, Plain>     ? 0
                             : std::is_same_v<T, Counted> ? 1
                             : std::is_same_v<T, Wide>    ? 2
                                                          : 3;

class Model {
public:
    /// Unless it `rearranges`, it never calls `Compact` or `Sort`, which would hide a build-up of holes.
    explicit Model(std::uint64_t seed, bool rearranges = true)
        : random_(seed), calm_(std::size_t{4} << seed % 6), tidy_(seed % 2 == 0), rearranges_(rearranges) {
        if (seed % 3 == 0) { // push some types past those that have a bit in the entity's own word
            [&]<int... N>(std::integer_sequence<int, N...>) {
                registry_.Reserve<Filler<N>...>(0);
            }(std::make_integer_sequence<int, 25>{});
        }
        registry_.OnRemove<Counted>([this](EntityId, Counted&) { --observed_; }).Detach();
        registry_.OnAdd<Counted>([this](EntityId, Counted&) { ++observed_; }).Detach();
    }

    void Step() {
        const std::size_t choice = random_.Below(20);
        if (choice == 0) {
            const std::size_t kind = random_.Below(16);
            for (std::size_t left = model_.size() < 300 ? random_.Below(200) : 0; left != 0; --left) {
                Spawn(kind);
            }
        } else if (choice == 1 && random_.OneIn(10)) {
            for (std::size_t left = model_.size(); left != 0; --left) {
                Destroy(std::next(model_.begin(), static_cast<std::ptrdiff_t>(random_.Below(model_.size())))->first);
                left -= left > 1 && random_.OneIn(10) ? 1U : 0U;
            }
        } else if (choice < 8) {
            AnyLoop();
        } else {
            Change(EntityId{});
        }
        if (tidy_) {
            detail::WorldOf(registry_).Tidy();
        }
        if (steps_++ % 10 == 0) {
            CheckAll();
        }
    }

    std::string failure;
    std::size_t visits = 0;
    std::uint64_t operations = 0; ///< Spawns, destructions, changes of one component, rearrangements and whole loops.

private:
    struct Loop {
        bool (*matches)(const Values&);
        std::set<EntityId> allowed; ///< Alive when it began, and not yet visited.
        std::set<EntityId> owed;    ///< Matching all along, and not yet visited.
    };

    void CheckAll() {
        detail::WorldOf(registry_).Validate();
        Expect(registry_.Size() == model_.size(), "size");
        std::array<std::size_t, 4> counts{};
        for (const auto& [id, values] : model_) {
            Expect(Read(id) == values, "values");
            for (std::size_t i = 0; i < values.size(); ++i) {
                counts[i] += values[i] != 0 ? 1U : 0U;
            }
        }
        Expect(counts == std::array{registry_.Count<Plain>(), registry_.Count<Counted>(), registry_.Count<Wide>(),
                                    registry_.Count<Fixed>()},
               "counts");
        Expect(static_cast<std::size_t>(Counted::living) == counts[1] + counts[3], "living objects");
        Expect(observed_ == counts[1], "observers");
    }

    void Expect(bool holds, const char* what) {
        if (!holds && failure.empty()) {
            failure = what;
        }
    }

    template <class T>
    static int ValueOf(const T* component) {
        return component != nullptr ? component->Value() : 0;
    }

    Values Read(EntityId id) {
        return {ValueOf(registry_.TryGet<Plain>(id)), ValueOf(registry_.TryGet<Counted>(id)),
                ValueOf(registry_.TryGet<Wide>(id)), ValueOf(registry_.TryGet<Fixed>(id))};
    }

    void Changed(EntityId id) {
        const auto found = model_.find(id);
        Expect(registry_.IsAlive(id) == (found != model_.end()), "IsAlive");
        Expect(Read(id) == (found != model_.end() ? found->second : Values{}), "a change is visible at once");
        const Values values = found != model_.end() ? found->second : Values{};
        Expect(registry_.HasAny<Plain, Fixed>(id) == (values[0] != 0 || values[3] != 0), "HasAny");
        Expect((registry_.FindByIndex(id.GetIndex()) == id) == (found != model_.end()), "FindByIndex");
        Expect(EntityId::FromInteger(id.ToInteger()) == id, "an id as an integer");
        if (values[0] != 0 && values[2] != 0) {
            const auto [plain, wide] = std::as_const(registry_).Get<Plain, Wide>(id);
            Expect(plain.Value() == values[0] && wide.Value() == values[2], "Get of several");
        }
        for (Loop* loop : loops_) {
            if (found == model_.end() || !loop->matches(found->second)) {
                loop->owed.erase(id);
            }
        }
    }

    template <class T>
    void Set(EntityId id, bool present) {
        int& value = model_.at(id)[Slot<T>];
        if (!present) {
            Expect(registry_.Remove<T>(id) == (value != 0), "Remove's result");
        } else if (random_.OneIn(4)) {
            const T* const before = registry_.TryGet<T>(id);
            const T& got = registry_.GetOrAdd<T>(id, next_);
            Expect(before != nullptr ? &got == before : got.Value() == next_, "GetOrAdd's result");
            if (before != nullptr) {
                return Changed(id);
            }
        } else if (std::is_move_assignable_v<T> && !Changing(id) && random_.OneIn(3)) {
            if constexpr (std::is_move_assignable_v<T>) {
                const T* const before = registry_.TryGet<T>(id);
                const T& set = registry_.Set<T>(id, next_);
                Expect(set.Value() == next_ && (before == nullptr || &set == before), "Set assigns in place");
            }
        } else if (value != 0 || random_.OneIn(4)) {
            Expect(registry_.AddOrReplace<T>(id, next_).Value() == next_, "AddOrReplace's result");
        } else {
            Expect(registry_.Add<T>(id, next_).Value() == next_, "Add's result");
        }
        value = present ? std::exchange(next_, next_ % 1'000'000'000 + 1) : 0;
        Changed(id);
    }

    /// Whether a visit holds references to its components, and will check their values.
    [[nodiscard]] bool Changing(EntityId id) const { return std::ranges::find(visiting_, id) != visiting_.end(); }

    void RemoveTwo(EntityId id) {
        Values& values = model_.at(id);
        const std::size_t had =
            (std::exchange(values[1], 0) != 0 ? 1U : 0U) + (std::exchange(values[2], 0) != 0 ? 1U : 0U);
        Expect(registry_.Remove<Counted, Wide>(id) == had, "the count that Remove gives");
        Changed(id);
    }

    template <class T>
    void RemoveAll() {
        std::size_t removed = registry_.RemoveAll<T>();
        for (auto& [id, values] : model_) {
            removed -= std::exchange(values[Slot<T>], 0) != 0 ? 1U : 0U;
            Changed(id);
        }
        Expect(removed == 0, "the count that RemoveAll gives");
    }

    /// The comparator's local is gone before the loop that may be running ends.
    void SortByLocal() {
        const std::vector<int> modulus{3 + static_cast<int>(random_.Below(9))};
        registry_.Sort<Plain>(
            [&](const Plain& a, const Plain& b) { return a.value % modulus[0] < b.value % modulus[0]; });
    }

    void Set(EntityId id, std::size_t slot, bool present) {
        constexpr std::array setters{&Model::Set<Plain>, &Model::Set<Counted>, &Model::Set<Wide>, &Model::Set<Fixed>};
        (this->*setters[slot])(id, present);
    }

    void Spawn(std::size_t kind) {
        if (model_.size() == 400) {
            return; // or a longer run would meet a larger crowd by chance, and that would pass for a leak
        }
        ++operations;
        const EntityId id = registry_.Create();
        Expect(std::exchange(generations_[id.GetIndex()], id.GetGeneration()) < id.GetGeneration(), "an id came back");
        model_[id] = {};
        for (std::size_t slot = 0; slot < 4; ++slot) {
            Set(id, slot, (kind >> slot & 1U) != 0);
        }
    }

    void Destroy(EntityId id) {
        ++operations;
        registry_.Destroy(id);
        model_.erase(id);
        Changed(id);
    }

    void Change(EntityId current) {
        if (model_.empty()) {
            return Spawn(15);
        }
        const EntityId id =
            model_.contains(current) && random_.OneIn(3)
                ? current
                : std::next(model_.begin(), static_cast<std::ptrdiff_t>(random_.Below(model_.size())))->first;
        const std::size_t choice = random_.Below(100);
        if (choice < 20) {
            return Spawn(random_.Below(16));
        }
        if (choice < 42) {
            return Destroy(id);
        }
        ++operations;
        if (choice < 46) {
            RemoveTwo(id);
        } else if (choice == 46 && random_.OneIn(10)) {
            random_.OneIn(2) ? RemoveAll<Plain>() : RemoveAll<Counted>();
        } else if (choice < 96 || !rearranges_) {
            Set(id, random_.Below(4), !random_.OneIn(3));
        } else if (choice == 96) {
            SortByLocal();
        } else if (choice < 99) {
            registry_.Compact();
        } else {
            registry_.Sort<Wide>([](const Wide& a, const Wide& b) { return a.Value() % 7 < b.Value() % 7; });
        }
    }

    template <class T>
    static const T* AddressOf(const T& component) {
        return &component;
    }
    template <class T>
    static const T* AddressOf(T* component) {
        return component;
    }

    template <class... Ts>
    void Visit(Loop& loop, EntityId id, bool mayChange, const Ts*... components) {
        ++visits;
        Expect(loop.allowed.erase(id) == 1, "visited twice, or created during the loop");
        Expect(model_.contains(id) && loop.matches(model_[id]), "visited without matching");
        Expect(((components == registry_.TryGet<Ts>(id)) && ...), "given the wrong component");
        loop.owed.erase(id);
        if (mayChange && random_.OneIn(calm_)) {
            const std::vector<int> before{ValueOf(components)...};
            visiting_.push_back(id);
            do {
                Change(id);
            } while (random_.OneIn(2));
            if (loops_.size() < 3 && random_.OneIn(40)) {
                AnyLoop();
            }
            Expect(before == std::vector<int>{ValueOf(components)...}, "a reference went stale in a loop");
            visiting_.pop_back();
        }
    }

    template <class... Ts>
    void RunLoop(bool (*matches)(const Values&)) {
        Loop loop{matches, {}, {}};
        for (const auto& [id, values] : model_) {
            loop.allowed.insert(loop.allowed.end(), id);
            if (matches(values)) {
                loop.owed.insert(loop.owed.end(), id);
            }
        }
        loops_.push_back(&loop);
        const bool mayChange = !random_.OneIn(4);
        const auto view = registry_.View<Ts...>();
        const auto visit = [&](EntityId id, auto&&... components) {
            Visit(loop, id, mayChange, AddressOf(components)...);
        };
        const auto visitRow = [&]<class... Parts>(const std::tuple<Parts...>& row) { std::apply(visit, row); };
        Expect(view.IsEmpty() == loop.owed.empty() &&
                   (view.IsEmpty() ? !view.First() : loop.owed.contains(view.First())),
               "First and IsEmpty");
        for (const EntityId id : loop.allowed) {
            Expect(view.Contains(id) == loop.owed.contains(id), "Contains");
        }
        if (const std::size_t way = random_.Below(4); way == 0) {
            view.Each(visit);
        } else if (way == 3) { // each step is taken by a copy
            for (auto at = view.begin(); at != view.end(); at = std::next(at)) {
                visitRow(*at);
            }
        } else if (way == 1) {
            for (const auto& row : view) {
                visitRow(row);
                if (random_.OneIn(500)) {
                    loop.owed.clear();
                    break;
                }
            }
        } else {
            view.EachSpan([&](std::span<const EntityId> ids, auto... spans) {
                for (std::size_t i = 0; i < ids.size(); ++i) {
                    Visit(loop, ids[i], mayChange && i + 1 == ids.size(), spans.empty() ? nullptr : &spans[i]...);
                }
            });
        }
        Expect(loop.owed.empty(), "an entity that matched throughout was not visited");
        loops_.pop_back();
        if (!mayChange) { // its plan is then up to date, and so is checked too
            detail::WorldOf(registry_).Validate();
        }
    }

    void AnyLoop() {
        ++operations;
        switch (random_.Below(5)) {
        case 0: return RunLoop<Plain>([](const Values& v) { return v[0] != 0; });
        case 1: return RunLoop<Plain, Counted>([](const Values& v) { return v[0] != 0 && v[1] != 0; });
        case 2: return RunLoop<Wide, Counted*, Without<Fixed>>([](const Values& v) { return v[2] != 0 && v[3] == 0; });
        case 3:
            return RunLoop<Fixed, Wide, With<Plain>>(
                [](const Values& v) { return v[3] != 0 && v[2] != 0 && v[0] != 0; });
        default: return RunLoop<Plain*, Without<Counted>>([](const Values& v) { return v[1] == 0; });
        }
    }

    Random random_;
    std::size_t calm_; ///< One visit in this many changes something.
    bool tidy_;
    bool rearranges_;
    std::uint64_t steps_ = 0;
    int next_ = 1;
    std::size_t observed_ = 0;
    std::map<EntityId, Values> model_;
    std::map<std::uint32_t, std::uint32_t> generations_; ///< The latest of each slot.
    std::vector<Loop*> loops_;
    std::vector<EntityId> visiting_;
    Registry registry_;
};

} // namespace registry_model

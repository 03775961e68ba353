#include "../support/support.hpp"

#include <troupe/events.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

constexpr EntityId Alice = detail::MakeId(0, 1);
constexpr EntityId Bob = detail::MakeId(1, 1);

struct Hud {
    void OnNumber(const Number& n) { total += n.value; }
    [[nodiscard]] Propagation Swallow(EntityId id, Number n) const noexcept {
        return id == Bob && n.value == total ? Propagation::Stop : Propagation::Continue;
    }

    int total = 0;
};

struct alignas(128) Bulky {
    std::array<int, 10'000> values{};
};

struct Channel {
    /// Logs a letter for each Number.
    Subscription Note(char letter) {
        return events.Subscribe<Number>([this, letter](const Number&) { log += letter; });
    }
    Subscription Note(EntityId id, char letter) {
        return events.Subscribe<Number>(id, [this, letter](const Number&) { log += letter; });
    }

    std::string log;
    EventChannel events;
};

} // namespace

static_assert(!std::is_move_constructible_v<EventChannel>);

TEST_CASE_FIXTURE(Channel, "listeners run in the order of subscription, general and addressed alike") {
    const std::array subscriptions{Note('a'), Note(Alice, 'b'), Note(Bob, 'x'), Note('c'), Note(Alice, 'd')};
    events.Publish(Number{});
    log += ' ';
    events.Publish(Alice, Number{});
    log += ' ';
    events.Enqueue(Bob, Number{});
    events.Publish(Tag{});
    events.Dispatch();
    CHECK(log == "ac abcd axc");
    CHECK_MISUSE("null entity", Note(EntityId{}, 'n'));
}

TEST_CASE_FIXTURE(Channel, "a member listener may take the address, and may stop the event") {
    Hud hud;
    const std::array subscriptions{events.Subscribe<&Hud::OnNumber>(Bob, hud),
                                   events.Subscribe<&Hud::Swallow>(std::as_const(hud)), Note('z')};
    events.Publish(Bob, Number{3});
    CHECK(log.empty());
    events.Publish(Alice, Number{3});
    CHECK(log == "z");
    CHECK(hud.total == 3);
    const Subscription stop = events.Subscribe<int>([](int) { return Propagation::Stop; });
    const Subscription never = events.Subscribe<int>([this](int) { log += '?'; });
    events.Publish(1);
    CHECK(log == "z");
}

TEST_CASE_FIXTURE(Channel, "a subscription ends with its handle, follows a move, and stays if detached") {
    Note('k').Detach();
    (void)Note('x');
    Subscription moved = Note('m');
    Subscription holder = Note('o');
    holder = std::move(moved);
    events.Publish(Number{});
    holder.Cancel();
    holder.Cancel();
    events.Publish(Number{});
    CHECK(log == "kmk");
}

TEST_CASE_FIXTURE(Channel, "queued events arrive in order across types") {
    events.Subscribe<Number>([this](EntityId id, const Number& n) { log += std::to_string(n.value) + (id ? "!" : ""); })
        .Detach();
    events.Subscribe<std::string>([this](const std::string& s) { log += s; }).Detach();
    events.Enqueue(Number{1});
    events.Enqueue(Number{2});
    events.Enqueue(std::string("a"));
    events.Enqueue(Alice, Number{3});
    const Number four{4};
    events.Enqueue(four);
    CHECK(log.empty());
    events.Dispatch();
    events.Dispatch();
    CHECK(log == "12a3!4");
}

TEST_CASE_FIXTURE(Channel, "a listener that queues its own event keeps a valid argument, and the copies wait") {
    int delivered = 0;
    const Subscription echo = events.Subscribe<Counted>([&](const Counted& event) {
        for (int i = 0; delivered == 0 && i < 5000; ++i) {
            events.Enqueue(event);
        }
        delivered += event.Value();
    });
    events.Enqueue(Counted(1));
    events.Dispatch();
    CHECK(delivered == 1);
    events.Dispatch();
    CHECK(delivered == 5001);
    CHECK(Counted::living == 0);
}

TEST_CASE_FIXTURE(Channel, "a listener may cancel itself or the next, or subscribe, inside a nested publish") {
    for (const EntityId address : {EntityId{}, Alice}) {
        log.clear();
        Subscription self;
        Subscription next;
        Subscription late;
        self = events.Subscribe<Number>([&, capture = Counted(7)](const Number& n) {
            if (n.value == 0) {
                events.Publish(address, Number{1});
            } else {
                self.Cancel();
                next.Cancel();
                late = Note('L');
            }
            log += std::to_string(capture.Value());
        });
        next = address ? Note(address, 'n') : Note('n');
        const Subscription last = Note('z');
        events.Publish(address, Number{0});
        CHECK(Counted::living == 0);
        events.Publish(address, Number{0});
        CHECK(log == "7z7zzL");
    }
}

TEST_CASE_FIXTURE(Channel, "a listener that calls Dispatch causes no event to be lost or repeated") {
    const Subscription s = events.Subscribe<Number>([this](const Number& n) {
        log += std::to_string(n.value);
        if (n.value == 1) {
            events.Enqueue(Number{4});
        }
        events.Dispatch();
    });
    for (const int value : {1, 2, 3}) {
        events.Enqueue(Number{value});
    }
    events.Dispatch();
    CHECK(log == "123");
    events.Dispatch();
    CHECK(log == "1234");
}

TEST_CASE_FIXTURE(Channel, "when a listener throws, the rest of the queue is still there") {
    const Subscription s = events.Subscribe<Counted>([this](const Counted& c) {
        log += std::to_string(c.Value());
        if (c.Value() == 2) {
            throw Accident();
        }
    });
    for (const int value : {1, 2, 3}) {
        events.Enqueue(Counted(value));
    }
    CHECK_THROWS_AS(events.Dispatch(), Accident);
    CHECK(Counted::living == 1);
    events.Enqueue(Counted(4));
    events.Dispatch();
    CHECK(log == "1234");
}

TEST_CASE_FIXTURE(Channel, "an event whose copy throws is not queued") {
    struct Fragile {
        Fragile() = default;
        Fragile(const Fragile& /*other*/) { throw Accident(); }
    };
    const Subscription s = Note('n');
    const Subscription never = events.Subscribe<Fragile>([this](const Fragile&) { log += '?'; });
    const Fragile fragile;
    events.Enqueue(Number{});
    CHECK_THROWS_AS(events.Enqueue(fragile), Accident);
    events.Enqueue(Number{});
    events.Dispatch();
    CHECK(log == "nn");
}

TEST_CASE("subscriptions stay safe after their channel has gone") {
    std::optional<Channel> channel(std::in_place);
    Subscription general = channel->Note('a');
    const Subscription addressed = channel->Note(Alice, 'b');
    channel->events.Subscribe<Tag>([owned = channel->Note(Bob, 'c'), counted = Counted()](const Tag&) {}).Detach();
    CHECK(general.IsActive());
    channel.reset();
    CHECK_FALSE(general.IsActive());
    CHECK_FALSE(addressed.IsActive());
    general.Cancel();
    CHECK(Counted::living == 0);
}

TEST_CASE("move-only, large and over-aligned events arrive intact, or are destroyed once") {
    int intact = 0;
    {
        EventChannel events;
        events.Subscribe<std::unique_ptr<Counted>>([&](const std::unique_ptr<Counted>& p) { intact += p->Value(); })
            .Detach();
        events
            .Subscribe<Bulky>([&](const Bulky& b) {
                intact += reinterpret_cast<std::uintptr_t>(&b) % alignof(Bulky) == 0 ? b.values.back() : 0;
            })
            .Detach();
        Bulky bulky;
        bulky.values.back() = 10;
        for (int i = 0; i < 7; ++i) {
            events.Enqueue('x');
            events.Enqueue(bulky);
            events.Enqueue(std::make_unique<Counted>(1));
            if (i == 2 || i == 4) {
                events.Dispatch();
            }
        }
        CHECK(Counted::living == 2);
    }
    CHECK(intact == 55);
    CHECK(Counted::living == 0);
}

TEST_CASE("random queueing, from listeners too, keeps one order") {
    EventChannel events;
    Random random(3);
    int queued = 0;
    int delivered = 0;
    int outOfOrder = 0;
    const auto queue = [&] {
        const EntityId address = random.OneIn(5) ? Alice : EntityId{};
        random.OneIn(3) ? events.Enqueue(address, Counted(queued)) : events.Enqueue(address, Number{queued});
        ++queued;
    };
    const auto take = [&](int value) {
        outOfOrder += value == delivered++ ? 0 : 1;
        if (random.OneIn(2)) {
            queue();
        }
    };
    events.Subscribe<Number>([&](const Number& n) { take(n.value); }).Detach();
    events.Subscribe<Counted>([&](const Counted& c) { take(c.Value()); }).Detach();
    for (int round = 0; round < 100; ++round) {
        for (std::size_t left = round < 60 ? random.Below(1000) : 0; left != 0; --left) {
            queue();
        }
        const int due = queued;
        events.Dispatch();
        REQUIRE(delivered == due);
    }
    CHECK(outOfOrder == 0);
    CHECK(delivered == queued);
}

TEST_CASE("a listener may hold the last reference to its channel") {
    auto channel = std::make_shared<EventChannel>();
    const std::weak_ptr<EventChannel> watch = channel;
    const Number number{1};
    channel->Enqueue<Number>(number);
    channel->Enqueue<Number>(Alice, {2});
    Subscription subscription = channel->Subscribe<Number>([channel](const Number&) {});
    channel.reset();
    subscription.Cancel();
    CHECK(watch.expired());
}

TEST_CASE("listening for an event does not need its destructor") {
    struct Undefined;
    struct Loaded {
        std::unique_ptr<Undefined> mesh;
    };
    EventChannel events;
    CHECK(events.Subscribe<Loaded>([](const Loaded&) {}).IsActive());
}

TEST_CASE("an addressed event reaches only its entity while many others come and go") {
    constexpr std::uint32_t count = 5000;
    const auto idOf = [](std::uint32_t i) { return detail::MakeId(i / 2 * 64, 1 + i % 2); };
    EventChannel events;
    std::vector<int> heard(count);
    std::vector<Subscription> subscriptions(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        subscriptions[i] = events.Subscribe<Number>(idOf(i), [&heard, i](const Number& n) { heard[i] += n.value; });
    }
    std::vector<int> expected(count, 1);
    for (std::uint32_t i = 0; i < count; ++i) {
        events.Publish(idOf(i), Number{1});
        if (i % 100 != 0) {
            subscriptions[i].Cancel();
        }
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        events.Publish(idOf(i), Number{10});
        expected[i] += i % 100 == 0 ? 10 : 0;
    }
    CHECK(heard == expected);
}

TEST_CASE("an event can be built from arguments, after an optional address") {
    struct Scored {
        int player;
        float points;
    };
    struct Met {
        EntityId other;
    };
    EventChannel events;
    std::vector<float> points;
    std::vector<EntityId> addresses;
    const Subscription scores = events.Subscribe<Scored>([&](EntityId id, const Scored& scored) {
        points.push_back(scored.points);
        addresses.push_back(id);
    });
    const Subscription meetings =
        events.Subscribe<Met>([&](EntityId id, const Met& met) { addresses.insert(addresses.end(), {id, met.other}); });
    events.Enqueue<Scored>(1, 3);
    events.Enqueue<Scored>(Bob, 1, 4);
    events.Publish<Scored>(1, 5);
    events.Dispatch();
    events.Publish<Met>(Alice);
    events.Publish<Met>(Bob, Alice);
    CHECK(points == std::vector<float>{5, 3, 4});
    CHECK(addresses == std::vector<EntityId>{{}, {}, Bob, {}, Alice, Bob, Alice});
}

TEST_CASE("Clear destroys the queued events, even during a Dispatch, and keeps the listeners") {
    EventChannel events;
    int heard = 0;
    const Subscription listener = events.Subscribe<Counted>([&](const Counted& event) {
        events.Clear();
        heard += event.Value();
    });
    events.Enqueue<Counted>(100);
    events.Clear();
    CHECK(Counted::living == 0);
    events.Enqueue<Counted>(1);
    events.Enqueue<Counted>(10);
    events.Dispatch();
    events.Dispatch();
    CHECK(heard == 1);
    CHECK(Counted::living == 0);
}

#include "../../support/support.hpp"

#include <troupe/changes/detail/same_value.hpp>

#include <array>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <new>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

using troupe::detail::SameValue;

namespace {

constexpr float NotANumber = std::numeric_limits<float>::quiet_NaN();

struct Padded {
    char tag;
    double size;
    bool on;
};

struct Nested {
    Padded parts[2];
    std::optional<Padded> spare;
    std::array<Padded, 1> boxed;
    unsigned flag : 1;
    const char* name;
};

template <class T>
struct Pair {
    T key, cache;
};

template <class T>
bool operator==(const Pair<T>& a, const Pair<T>& b) {
    return a.key == b.key;
}

/// Builds a T over memory that is full of `litter`, which stays in its padding.
template <class T>
struct Littered {
    explicit Littered(int litter) {
        std::memset(bytes, litter, sizeof bytes);
        value = std::launder(reinterpret_cast<T*>(bytes));
    }

    alignas(T) unsigned char bytes[sizeof(T)] = {};
    T* value;
};

void Fill(Padded& padded) {
    padded.tag = 'a';
    padded.size = 2;
    padded.on = true;
}

} // namespace

TEST_CASE("padding is no difference, however deep it lies") {
    const Littered<Nested> one(0x00);
    const Littered<Nested> other(0x5A);
    for (Nested* nested : {one.value, other.value}) {
        Fill(nested->parts[0]);
        Fill(nested->parts[1]);
        Fill(nested->boxed[0]);
        ::new (&nested->spare) std::optional<Padded>();
        nested->flag = 1;
        nested->name = nullptr;
    }
    CHECK(SameValue(*one.value, *other.value));
    for (void (*change)(Nested&) :
         {+[](Nested& n) { n.parts[1].on = false; }, +[](Nested& n) { n.spare = Padded{}; },
          +[](Nested& n) { n.boxed[0].size = 3; }, +[](Nested& n) { n.flag = 0; }, +[](Nested& n) { n.name = ""; }}) {
        Nested changed = *other.value;
        change(changed);
        CHECK_FALSE(SameValue(*one.value, changed));
    }
}

TEST_CASE("a NaN is the same as any NaN, and hides no change beside it") {
    struct Plain {
        float a, b;
    };
    CHECK(SameValue(Plain{NotANumber, 1}, Plain{-NotANumber, 1}));
    CHECK_FALSE(SameValue(Plain{NotANumber, 1}, Plain{NotANumber, 2}));
    CHECK_FALSE(SameValue(Plain{NotANumber, 1}, Plain{0, 1}));

    struct Rich {
        std::string name;
        std::vector<float> weights;
        std::map<int, double> table;
        bool operator==(const Rich&) const = default;
    };
    const Rich rich{"a", {1, NotANumber}, {{1, NotANumber}}};
    CHECK(SameValue(rich, Rich(rich)));
    CHECK_FALSE(SameValue(rich, Rich{"b", rich.weights, rich.table}));
    CHECK_FALSE(SameValue(rich, Rich{"a", {1, NotANumber, 2}, rich.table}));
    CHECK_FALSE(SameValue(rich, Rich{"a", rich.weights, {{2, NotANumber}}}));
}

TEST_CASE("a type's own == decides") {
    struct Cached {
        int value, cache;
        bool operator==(const Cached& other) const { return value == other.value; }
    };
    CHECK(SameValue(Cached{1, 2}, Cached{1, 3}));
    CHECK_FALSE(SameValue(Cached{1, 2}, Cached{2, 2}));
}

TEST_CASE("an == that comes from a conversion or a base hides nothing") {
    struct Health {
        int now;
        operator bool() const { return now > 0; }
    };
    struct Turned : Pair<float> {
        float angle;
    };
    struct Base {
        int a;
        bool operator==(const Base&) const = default;
    };
    struct Derived : Base {
        int b;
    };
    struct Title : std::string {};
    CHECK_FALSE(SameValue(Health{5}, Health{3}));
    CHECK_FALSE(SameValue(Turned{{1, 2}, 3}, Turned{{1, 2}, 4}));
    CHECK_FALSE(SameValue(Derived{{1}, 2}, Derived{{1}, 3}));
    CHECK(SameValue(Pair<float>{1, 2}, Pair<float>{1, 3}));
    CHECK(SameValue(Title{"a"}, Title{"a"}));
    CHECK_FALSE(SameValue(Title{"a"}, Title{"b"}));
}

TEST_CASE("a type with == may hold what has none") {
    struct Bag {
        int version = 0;
        std::vector<Padded> items;
        std::map<int, Padded> named;
        std::variant<int, Padded> held;
        std::tuple<Padded> boxed;
        std::function<void()> action;
        bool operator==(const Bag& other) const { return version == other.version; }
    };
    Bag bag;
    bag.items.resize(1);
    CHECK(SameValue(bag, Bag()));
    bag.version = 1;
    CHECK_FALSE(SameValue(bag, Bag()));
}

TEST_CASE("a type whose members cannot be reached is compared as bytes") {
    struct Base {
        int a;
    };
    struct Derived : Base {
        int b;
    };
    struct Mixed {
        int kind;
        union {
            int whole;
            float part;
        };
    };
    struct Needy {
        explicit Needy(int number) : value(number) {}
        int value;
    };
    struct Holder {
        int first = 0;
        Needy second{0};
    };
    struct Long {
        char a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q;
    };
    CHECK(SameValue(Derived{{1}, 2}, Derived{{1}, 2}));
    CHECK_FALSE(SameValue(Derived{{1}, 2}, Derived{{2}, 2}));
    CHECK_FALSE(SameValue(Mixed{1, {2}}, Mixed{1, {3}}));
    CHECK_FALSE(SameValue(Holder{1, Needy(2)}, Holder{1, Needy(3)}));
    Long changed{};
    changed.q = 1;
    CHECK_FALSE(SameValue(Long{}, changed));
}

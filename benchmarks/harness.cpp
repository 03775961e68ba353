// Times each contender with Google Benchmark, checks that those of a row agree, and ends with a table.
#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <deque>
#include <numeric>
#include <optional>

namespace bench {
namespace {

constexpr double SecondsEach = 0.012;

struct Entry {
    Row row;
    std::string contender;
    std::function<std::unique_ptr<Work>()> make;
    std::optional<std::uint64_t> checksum;
    std::unique_ptr<Work> work;
    std::vector<double> samples;

    [[nodiscard]] std::string Name() const { return row.name + "/" + std::to_string(row.size) + "/" + contender; }
    [[nodiscard]] double Best() const { return *std::min_element(samples.begin(), samples.end()); }
    [[nodiscard]] bool SharesRowWith(const Entry& other) const {
        return row.name == other.row.name && row.size == other.row.size;
    }
};

std::deque<Entry>& Entries() {
    static std::deque<Entry> entries;
    return entries;
}

std::vector<void (*)()>& Suites() {
    static std::vector<void (*)()> suites;
    return suites;
}

/// Builds a contender's world once for all its rounds, and holds only one row's worlds at a time.
Work& WorkFor(Entry& entry) {
    if (entry.work == nullptr) {
        for (Entry& other : Entries()) {
            if (!other.SharesRowWith(entry)) {
                other.work.reset();
            }
        }
        entry.work = entry.make();
        for (int pass = 0; pass < entry.row.warmUpPasses; ++pass) {
            entry.work->Prepare();
            entry.work->Pass();
        }
        entry.checksum = entry.work->Checksum();
    }
    return *entry.work;
}

void Measure(benchmark::State& state, Entry& entry) {
    using Clock = std::chrono::steady_clock;
    Work& work = WorkFor(entry);
    // Short passes are timed several at once, so that reading the clock does not count.
    const std::size_t passes = std::max<std::size_t>(1, 10000 / entry.row.size);
    double seconds = 0;
    for ([[maybe_unused]] auto iteration : state) {
        work.Prepare();
        const Clock::time_point start = Clock::now();
        for (std::size_t pass = 0; pass < passes; ++pass) {
            work.Pass();
            benchmark::ClobberMemory();
        }
        const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
        state.SetIterationTime(elapsed);
        seconds += elapsed;
    }
    const double nanoseconds = seconds * 1e9 / static_cast<double>(passes) / static_cast<double>(state.iterations());
    const std::size_t items = entry.row.total ? 1 : entry.row.size;
    state.counters["each"] = work.Amount().value_or(nanoseconds) / static_cast<double>(items);
}

/// A row's contenders take turns, so that a machine whose speed drifts treats them alike.
void RegisterInTurns() {
    for (auto first = Entries().begin(); first != Entries().end();) {
        const auto end = std::find_if(first, Entries().end(), [&](const Entry& e) { return !e.SharesRowWith(*first); });
        for (int round = 0; round < first->row.Rounds(); ++round) {
            std::for_each(first, end, [](Entry& entry) {
                const auto measure = [&entry](benchmark::State& state) { Measure(state, entry); };
                auto* const added = benchmark::RegisterBenchmark(entry.Name().c_str(), measure)->UseManualTime();
                if (entry.row.passes != 0) {
                    added->Iterations(entry.row.passes);
                } else {
                    added->MinTime(SecondsEach);
                }
            });
        }
        first = end;
    }
}

class Progress : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        std::size_t number = 0;
        for (Entry& entry : Entries()) {
            ++number;
            if (runs.front().run_name.function_name == entry.Name()) {
                entry.samples.push_back(runs.front().counters.at("each"));
                if (entry.samples.size() == 1) {
                    (void)std::fprintf(stderr, "[%zu/%zu] %s\n", number, Entries().size(), entry.Name().c_str());
                }
            }
        }
    }
};

/// Returns whether every row's contenders reached the same state.
bool PrintTable() {
    bool agreed = true;
    const Entry* first = nullptr;
    for (const Entry& entry : Entries()) {
        if (!entry.checksum) {
            continue;
        }
        if (first == nullptr || !first->SharesRowWith(entry)) {
            first = &entry;
            std::printf("\n%s, %zu\n  %-34s %10s %-6s times %s\n", entry.row.name.c_str(), entry.row.size, "",
                        entry.row.unit, entry.row.total ? "in all" : "each", entry.contender.c_str());
        }
        const bool same = entry.checksum == first->checksum;
        const double times = entry.Best() == first->Best() ? 1 : entry.Best() / first->Best();
        std::printf("  %-34s %15.2f %8.2f%s\n", entry.contender.c_str(), entry.Best(), times,
                    same ? "" : "   WRONG RESULT");
        agreed = agreed && same;
    }
    return agreed;
}

} // namespace

Suite::Suite(void (*addRows)()) noexcept {
    Suites().push_back(addRows);
}

void AddWork(const Row& row, const std::string& contender, std::function<std::unique_ptr<Work>()> make) {
    Entries().push_back({row, contender, std::move(make), {}, {}, {}});
}

std::vector<std::size_t> Shuffled(std::size_t size) {
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), std::size_t{0});
    Random random;
    for (std::size_t i = size; i > 1; --i) {
        std::swap(order[i - 1], order[random.Below(i)]);
    }
    return order;
}

} // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    for (void (*addRows)() : bench::Suites()) {
        addRows();
    }
    bench::RegisterInTurns();
    bench::Progress progress;
    const std::size_t count = benchmark::RunSpecifiedBenchmarks(&progress);
    benchmark::Shutdown();
    return bench::PrintTable() && count != 0 ? 0 : 1;
}

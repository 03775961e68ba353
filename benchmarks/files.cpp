// Loading a scene, against only parsing its file; and saving it.
#include "level.hpp"

namespace {

using namespace bench;

class Saving : public Work {
public:
    explicit Saving(std::size_t size) : level_(size) {}

    void Pass() override { level_.Save(); }
    std::uint64_t Checksum() override { return Level::Checksum(nlohmann::json::parse(level_.json)); }

private:
    Level level_;
};

const Suite suite([] {
    for (const std::size_t size : {10'000U, 100'000U}) {
        const Row loading{"load a scene", size, 1, "ns", 5};
        Add<Parsing>(loading, "nlohmann parse");
        Add<Loading>(loading, "troupe");
        Add<Saving>({"save a scene", size, 1, "ns", 5}, "troupe");
    }
});

} // namespace

#define DOCTEST_CONFIG_IMPLEMENT
#include "support.hpp"

int main(int argc, char** argv) {
    troupe::SetMisuseHandler([](std::string_view message) { throw test::MisuseError(std::string(message)); });
    return doctest::Context(argc, argv).run();
}

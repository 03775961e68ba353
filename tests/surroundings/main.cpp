#include "play.hpp"

int main() {
    PlayCore();
#ifdef TROUPE_TEST_INTEGRATIONS
    PlayIntegrations();
#endif
}

#include "../support/support.hpp"

#include <troupe/core.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

using namespace troupe;

TEST_CASE("a timestep scales glm's vectors, matrices and quaternions") {
    const Timestep dt = 0.5;
    const glm::vec3 velocity(2, 4, 6);
    CHECK((velocity * dt == glm::vec3(1, 2, 3)));
    CHECK((dt * velocity == glm::vec3(1, 2, 3)));
    CHECK((velocity / dt == glm::vec3(4, 8, 12)));
    CHECK((glm::vec2(2, 4) * 2.0F * dt * dt == glm::vec2(1, 2)));
    CHECK((dt * glm::dvec4(2) * dt == glm::dvec4(0.5)));
    CHECK((glm::mat3(2) * dt == glm::mat3(1)));
    CHECK((glm::quat(2, 0, 0, 0) * dt == glm::quat(1, 0, 0, 0)));

    glm::vec3 place(0);
    place += velocity * dt;
    place *= dt;
    CHECK((place == glm::vec3(0.5, 1, 1.5)));
    place /= dt;
    CHECK((place == glm::vec3(1, 2, 3)));
}

#include "../support/support.hpp"

#include <troupe/reflect.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>

using namespace troupe;

namespace {

struct Bone {
    glm::vec3 position{0};
    glm::mat4 pose{1};
};

using Numbers = std::array<float, 16>;

Numbers NumbersOf(const glm::mat4& matrix) {
    Numbers numbers{};
    std::copy_n(glm::value_ptr(matrix), numbers.size(), numbers.begin());
    return numbers;
}

} // namespace

TEST_CASE("glm's vectors have fields, and its matrices are stored as arrays") {
    TypeCatalog catalog;
    catalog.AddType<glm::vec3>("Vec3").Field("x", &glm::vec3::x).Field("y", &glm::vec3::y).Field("z", &glm::vec3::z);
    catalog.AddType<glm::mat4>("Mat4").As<Numbers>(NumbersOf,
                                                   [](const Numbers& n) { return glm::make_mat4(n.data()); });
    catalog.AddComponent<Bone>("Bone").Field("position", &Bone::position).Field("pose", &Bone::pose);
    Scene scene;
    const Entity entity = scene.CreateEntity();
    REQUIRE(catalog.Add(entity, "Bone",
                        DataValue::Object{{"position", DataValue::Object{{"z", 3}}}, {"pose", DataValue::List{2, 7}}}));
    glm::mat4 expected(1);
    expected[0] = {2, 7, 0, 0};
    CHECK((entity.GetComponent<Bone>().pose == expected));
    CHECK((entity.GetComponent<Bone>().position == glm::vec3(0, 0, 3)));
}

#include <troupe/reflect.hpp>

#include <optional>
#include <vector>

using namespace troupe;

// clang-format off
struct Base : ScriptableEntity {};

struct Fields {
    void Change(int& number);
    std::optional<int> sound;
    int* pointer;
    const int constant;
    std::vector<bool> bits;
    std::optional<Entity> maybe;
};

void UseCatalog(TypeCatalog& catalog) {
    const auto fields = catalog.AddComponent<Fields>("Fields");
    fields.Field("sound", &Fields::sound);
#ifdef SCRIPT_DESCRIBED_AS_COMPONENT // this type is a script. Describe it with AddScript
    catalog.AddComponent<Base>("Base");
#endif
#ifdef POINTER_FIELD // a field is a bool, an integer
    fields.Field("pointer", &Fields::pointer);
#endif
#ifdef CONST_FIELD // a field is a bool, an integer.*It is not const
    fields.Field("constant", &Fields::constant);
#endif
#ifdef VECTOR_OF_BOOL_FIELD // has no elements to point at. Use a std::vector<std::uint8_t>
    fields.Field("bits", &Fields::bits);
#endif
#ifdef OPTIONAL_ENTITY_FIELD // can be null already.*Leave out the std::optional
    fields.Field("maybe", &Fields::maybe);
#endif
#ifdef SETTER_OF_ANOTHER_TYPE // the setter must take what the getter returns
    fields.Field("other", [](const Fields&) { return 1; }, [](Fields&, const Base&) {});
#endif
#ifdef CONVERSION_OF_ANOTHER_TYPE // the second function of As must take the stored type
    catalog.AddType<Base>("Base").As<int>([](const Base&) { return 1; }, [](const Base& base) { return base; });
#endif
#ifdef METHOD_THAT_CHANGES_ITS_ARGUMENT // a described method is given copies
    fields.Method<&Fields::Change>("Change");
#endif
}
// clang-format on

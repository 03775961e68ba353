#pragma once

/// @file
/// `TypeCatalog`, which gives a game's types stable names and named fields. Include `<troupe/reflect.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../scene.hpp"
#include "data_value.hpp"
#include "detail/describing.hpp"
#include "detail/link_operations.hpp"
#include "script_provider.hpp"
#include "type_builder.hpp"
#include "type_description.hpp"

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

class TypeCatalog;

namespace detail {
class PartIndex;
struct Part;
const PartIndex& IndexOf(const TypeCatalog& catalog) noexcept;
} // namespace detail

/// Stable names for a game's types and their fields. This one description serves files, copies, Lua and editors, and
/// needs no change to the types.
///
/// ```cpp
/// TypeCatalog catalog;
/// catalog.AddComponent<Health>("Health").Field("now", &Health::now);
/// catalog.AddScript<Patrol>("Patrol").Field("prey", &Patrol::prey);
///
/// Result<> added = catalog.Add(entity, "Health", DataValue::Object{{"now", 40}});
/// ```
///
/// Once a catalog is filled, any number of scenes and threads may share it. It cannot be copied or moved.
///
/// A type to describe is a class or an enum that is not `const`. The types that a field can have without being
/// described, such as `std::string` and `Entity`, cannot be described: `TypeBuilder::Field` lists them.
///
/// Wherever a type or a field is given by name, a former name works too. Names often come from data, so the functions
/// that return a `Result` report a wrong one as an error, and then change nothing.
class TypeCatalog {
public:
    /// Makes a catalog that describes no types.
    TypeCatalog();
    TypeCatalog(const TypeCatalog&) = delete;
    TypeCatalog& operator=(const TypeCatalog&) = delete;
    /// Frees the descriptions. A `Prefab` that was loaded with the catalog must not be instantiated afterwards.
    ~TypeCatalog();

    /// Describes a component, and returns the builder that names its fields. Misuse if the type is described already,
    /// or if the name is empty or taken.
    ///
    /// A new component is built from copies of `args`, which gives its fields their defaults. With no default
    /// constructor and no `args`, it can be listed, read and copied, but not added, set, saved or loaded. A file does
    /// not hold `args`, so if `T` has a member `bool WasBuiltFrom(args...) const`, saving refuses an object for which
    /// that is false.
    template <detail::Describable T, class... Args>
    TypeBuilder<T> AddComponent(std::string_view name, Args&&... args) {
        static_assert(!detail::IsScript<T>, "troupe: this type is a script. Describe it with AddScript.");
        TypeDescription& type =
            AddBuildable<T>("AddComponent", name, TypeDescription::Role::Component, std::forward<Args>(args)...);
        type.internal.component = &detail::componentTypeOf<T>;
        return {Table(), type};
    }

    /// Describes a script, which is a class that derives from `ScriptableEntity`, and returns the builder that names
    /// its fields. `args` and misuse are as for `AddComponent`.
    template <detail::Script S, class... Args>
    TypeBuilder<S> AddScript(std::string_view name, Args&&... args) {
        TypeDescription& type =
            AddBuildable<S>("AddScript", name, TypeDescription::Role::Script, std::forward<Args>(args)...);
        type.internal.component = &detail::componentTypeOf<S>;
        type.internal.script = &detail::scriptClassOf<S>;
        type.internal.forEachNeed = &detail::ScriptTraits<S>::ForEachNeed;
        return {Table(), type};
    }

    /// Describes an event, so that a script language can send it and listen for it. Returns the builder that names its
    /// fields. `args` and misuse are as for `AddComponent`.
    template <detail::Describable E, class... Args>
    TypeBuilder<E> AddEvent(std::string_view name, Args&&... args) {
        TypeDescription& type =
            AddBuildable<E>("AddEvent", name, TypeDescription::Role::Event, std::forward<Args>(args)...);
        detail::DescribeEvent<E>(type.internal);
        return {Table(), type};
    }

    /// Describes a kind of link, which is a class or an enum, and returns the builder that names its fields. `args` and
    /// misuse are as for `AddComponent`.
    template <detail::Describable T, class... Args>
    TypeBuilder<T> AddLink(std::string_view name, Args&&... args) {
        TypeDescription& type =
            AddBuildable<T>("AddLink", name, TypeDescription::Role::Link, std::forward<Args>(args)...);
        detail::DescribeLinking(type, detail::linkTypeOf<T>);
        return {Table(), type};
    }

    /// Describes a resource, and returns the builder that names its fields and methods. A scene's resource that has
    /// fields is saved and copied with it, unless it is ignored or was bound as const. `args` and misuse are as for
    /// `AddComponent`.
    template <detail::Describable T, class... Args>
    TypeBuilder<T> AddResource(std::string_view name, Args&&... args) {
        TypeDescription& type =
            AddBuildable<T>("AddResource", name, TypeDescription::Role::Resource, std::forward<Args>(args)...);
        type.internal.resource = &detail::resourceOperationsOf<T>;
        return {Table(), type};
    }

    /// Describes an enum or a class that is only ever a field, and returns the builder that names its values or fields.
    /// Add it before the types that hold it. Misuse is as for `AddComponent`.
    template <detail::Describable T>
    TypeBuilder<T> AddType(std::string_view name) {
        TypeDescription& type = AddNamed("AddType", detail::shapeOf<T>, name, TypeDescription::Role::Value);
        detail::DescribeLifetime<T>(type.internal);
        return {Table(), type};
    }

    /// Marks a component, script, resource or kind of link that belongs to one run, such as a handle to a mesh. Saving,
    /// copying, snapshots, hashes and `List` leave it out, and do not report it.
    template <detail::Component T>
    void Ignore() {
        IgnoreType(detail::typeInfoOf<T>);
    }

    /// Makes a provider's scripts known to the catalog. The provider must live until `RemoveProvider`, and for as long
    /// as a `Prefab` that uses its scripts is instantiated. Adding it again does nothing.
    void AddProvider(ScriptProvider& provider);

    /// Forgets a provider. Does nothing if it was not added.
    void RemoveProvider(ScriptProvider& provider) noexcept;

    /// Returns the description of the type that has this name, or null if there is none.
    [[nodiscard]] const TypeDescription* Find(std::string_view name) const;

    /// Returns the description of `T`, or null if it is not described.
    template <detail::Describable T>
    [[nodiscard]] const TypeDescription* Find() const noexcept {
        return FindType(detail::typeInfoOf<T>);
    }

    /// Returns every described type, in the order in which they were added. The span lasts until another is added.
    [[nodiscard]] std::span<const TypeDescription* const> GetTypes() const noexcept;

    /// Returns the names of the types in one role. For `Script`, the providers' scripts follow the catalog's own.
    [[nodiscard]] std::vector<std::string> GetNames(TypeDescription::Role role) const;

    /// Returns the data of a new value of any type, such as a field's, for an editor to start from. An enum has its
    /// first value, and a class that cannot be constructed has no fields.
    [[nodiscard]] static DataValue GetDefault(const TypeDescription& type);

    /// Returns the names of the entity's components and scripts that the catalog knows. A dead entity has none.
    [[nodiscard]] std::vector<std::string> List(Entity entity) const;

    /// Returns whether the entity has this component or script. It is false for a dead entity or an unknown name.
    [[nodiscard]] bool Has(Entity entity, std::string_view name) const;

    /// Returns the entity's component or script as an object with every field, or for an enum as its value's name. It
    /// is an error if the name is unknown, or the entity is dead or has none.
    Result<DataValue> Get(Entity entity, std::string_view name) const;

    /// Adds a component or script. Fields that are left out, or all if `fields` is null, take their defaults. Observers
    /// hear of it once its fields are filled. It is an error if the name or a field is unknown, a value is wrong, or
    /// the entity is dead or has one already. Misuse if `fields` holds an `Entity` of another scene.
    Result<> Add(Entity entity, std::string_view name, DataValue fields = {}) const;

    /// Changes the given fields in place, and leaves the others. A vector, a map, a set or a variant that is given is
    /// made anew. It is an error if the name or a field is unknown, a value is wrong, or the entity is dead or has
    /// none. Misuse if `fields` holds an `Entity` of another scene.
    Result<> Set(Entity entity, std::string_view name, const DataValue& fields) const;

    /// Returns what an editor's undo needs to bring a component or script back to its present state. For a Lua script,
    /// that is an object with a member for each property that is set, whose value is only for `RestoreSettings`. For
    /// anything else it is what `Get` returns. Errors are as for `Get`.
    Result<DataValue> GetSettings(Entity entity, std::string_view name) const;

    /// Brings back some or all of the members that `GetSettings` gave, and leaves the others. For a Lua script, a
    /// member that is null unsets its property, which then follows its default. For anything else this is `Set`. Errors
    /// and misuse are as for `Set`.
    Result<> RestoreSettings(Entity entity, std::string_view name, const DataValue& settings) const;

    /// Removes a component or script. It is an error if the name is unknown, or the entity is dead or has none.
    Result<> Remove(Entity entity, std::string_view name) const;

    /// Calls a described method of the entity's component or script, and returns its result, or null if it has none. It
    /// is an error if the name or the method is unknown, an argument is wrong, the entity is dead or has none, or the
    /// method returns an error. Misuse if an argument holds an `Entity` of another scene.
    Result<DataValue> Call(Entity entity, std::string_view name, std::string_view method,
                           const DataValue::List& arguments = {}) const;

    /// Returns whether the scene has this resource. It is false for an unknown name.
    [[nodiscard]] bool HasResource(const Scene& scene, std::string_view name) const;

    /// Returns a resource as `Get` does a component. It is an error if the name is unknown, or the scene has none.
    Result<DataValue> GetResource(const Scene& scene, std::string_view name) const;

    /// Changes a resource's given fields in place, or if the scene has none, adds one as `Add` does a component. It is
    /// an error if the name or a field is unknown, a value is wrong, or the resource was bound as const. Misuse if
    /// `fields` holds an `Entity` of another scene.
    Result<> SetResource(Scene& scene, std::string_view name, DataValue fields = {}) const;

    /// Removes a resource, as `Scene::RemoveResource` does. It is an error if the name is unknown, or the scene has
    /// none.
    Result<> RemoveResource(Scene& scene, std::string_view name) const;

    /// Returns whether the scene has this resource as a part of its level: the scene owns it, and saves it.
    [[nodiscard]] bool IsLevelResource(const Scene& scene, std::string_view name) const;

    /// Removes those resources, and any that a file gave and this build does not know. `Scene::Clear` leaves them, so
    /// call this too before you load another level that you will save.
    void RemoveLevelResources(Scene& scene) const;

    /// Calls a described method of a resource, as `Call` does a script's.
    Result<DataValue> CallResource(Scene& scene, std::string_view name, std::string_view method,
                                   const DataValue::List& arguments = {}) const;

    /// Returns the targets of the entity's links of this kind, in the order in which the links were made. There are
    /// none for a dead entity or an unknown kind.
    [[nodiscard]] std::vector<Entity> GetTargets(Entity source, std::string_view kind) const;

    /// Returns the sources of the links of this kind to the entity, by the rules of `GetTargets`.
    [[nodiscard]] std::vector<Entity> GetSources(Entity target, std::string_view kind) const;

    /// Returns a link's data as `Get` does a component's. It is an error if the kind is unknown, either entity is dead,
    /// or they have no such link. Misuse if they are of different scenes.
    Result<DataValue> GetLink(Entity source, std::string_view kind, Entity target) const;

    /// Makes a link, whose fields that are left out take their defaults. If the two have that link already, it changes
    /// only the given fields. It is an error if the kind or a field is unknown, a value is wrong, or either entity is
    /// dead or is being destroyed. Misuse if `target`, or an `Entity` in `fields`, is of another scene than `source`.
    Result<> Link(Entity source, std::string_view kind, Entity target, DataValue fields = {}) const;

    /// Removes a link. Errors and misuse are as for `GetLink`.
    Result<> Unlink(Entity source, std::string_view kind, Entity target) const;

private:
    friend const detail::PartIndex& detail::IndexOf(const TypeCatalog&) noexcept;

    /// For a type of which untyped code makes objects and copies.
    template <class T, class... Args>
    TypeDescription& AddBuildable(const char* operation, std::string_view name, TypeDescription::Role role,
                                  Args&&... args) {
        TypeDescription& type = AddNamed(operation, detail::shapeOf<T>, name, role);
        detail::DescribeLifetime<T>(type.internal, std::forward<Args>(args)...);
        detail::DescribeCopying<T>(type.internal);
        return type;
    }

    TypeDescription& AddNamed(const char* operation, const detail::TypeShape& shape, std::string_view name,
                              TypeDescription::Role role);
    [[nodiscard]] detail::TypeTable& Table() noexcept;
    void IgnoreType(const detail::TypeInfo& info);
    [[nodiscard]] const TypeDescription* FindType(const detail::TypeInfo& info) const noexcept;

    static bool Has(Entity entity, const detail::Part& part);
    Result<> Expect(Entity entity, const detail::Part& part, bool present) const;
    Result<> ExpectLink(const char* operation, Entity source, const detail::Part& part, Entity target,
                        bool present) const;
    static Result<> Check(detail::Part& part, DataValue fields);
    static Result<> SetProperties(Entity entity, detail::Part& part, const DataValue& given);

    detail::PartIndex* index_; ///< Owned.
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/catalog_links.ipp"
#include "detail/catalog_resources.ipp"
#include "detail/type_catalog.ipp"
#endif

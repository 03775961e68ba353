#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/owning_list.hpp"
#include "../../flow/detail/task.hpp"
#include "../../flow/task_handle.hpp"
#include "../../reflect.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../snapshot/detail/participants.hpp"
#include "anchor.hpp"
#include "footprint.hpp"
#include "generator.hpp"
#include "vm.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

// All that a host holds. What is done with it is in the other files of this folder.
namespace troupe::detail::lua {

class Call;
struct Instance;
struct Runtime;
struct SourceFile;

using JobId = std::uint64_t;
using JobList = std::vector<JobId>;

/// A scene, as the userdata that scripts hold. Entities and references keep it in memory after the scene has gone.
struct SceneCell {
    Scene* scene;     ///< Null once it has gone.
    const Stamp* now; ///< The registry's clock, or `never`.
    Stamp never;
    int slot;
};

/// What a job calls. Only a method is changed by a reload.
enum class Callee : std::uint8_t { Function, Method, MissingMethod };

/// A subscription, a timer or a coroutine that Lua started.
struct Job {
    /// Each looks for itself, at its next turn, whether the job has ended.
    void WakeWaiters() const noexcept {
        for (const TaskRef& waiter : waiters) {
            if (Task* const task = waiter.Get()) {
                task->Signal();
            }
        }
    }

    Instance* script = nullptr; ///< Null if it belongs to the scene.
    SourceFile* file = nullptr; ///< The file whose reload ends it, if any.
    SceneCell* cell = nullptr;
    Anchor callee; ///< A function, or the name of a method.
    Scene::TaskClock clock = Phase::Update;
    TaskHandle timer;
    Subscription subscription;
    std::string event;            ///< What a subscription hears.
    std::vector<TaskRef> waiters; ///< Of the coroutines that wait for its end.
    bool isEventHook = false;
    bool mayLackMethod = false; ///< Then it calls nothing.
    bool isEffect = false;      ///< It is no part of snapshots or saved games.
    bool called = false;        ///< Its timer is calling it, and so is not active.
    std::string fault;          ///< With which it last stopped its script.

    // As a coroutine:
    Anchor arguments; ///< A list, kept so that it can begin again. Empty if there are none.
    int argumentCount = 0;
    JobList opened; ///< Since it began.
    Anchor threadAnchor;
    lua_State* thread = nullptr;
    Callee began = Callee::Function;
    double since = 0; ///< When it began to wait for a frame.
    bool running = false;
    bool everyFrame = false;
};

/// The job of a script that a snapshot or a saved game is replacing. It waits here to learn whether that comes back.
struct SparedJob {
    JobId id;
    Job job;
    const void* self;
};

/// What a saved game says of a script that this build lacks. It is kept, and saved again.
struct AbsentScript {
    EntityId entity;
    std::string name;
    Anchor self;
    DataValue entry; ///< Without its tables.
    DataValue file;
    JobList tasks; ///< What the handles of its tasks hold. There are no such jobs.
};

using AbsentScripts = std::vector<std::shared_ptr<const AbsentScript>>;

struct SceneLink {
    SceneCell* cell = nullptr;
    Anchor anchor;
    JobList jobs;
    std::set<const SourceFile*> types; ///< The scripts that it has a pool for, even if it has since forgotten the type.
    std::vector<SparedJob> spared;
    AbsentScripts absent;
    std::unique_ptr<Scene::Participant> participant;
};

/// A file of Lua: a script, a module, or both.
struct SourceFile : Pinned {
    /// What lets a scene treat the script as a type of its own, with a pool and a place in the running order.
    struct Type : ScriptClass {
        SourceFile* file = nullptr;
        TypeInfo info{};
        ComponentType component{};
        TypeDescription description;
    };

    std::shared_ptr<Runtime> runtime;
    std::string name;
    std::string module; ///< The name by which it was first required, which it is given each time that it runs.
    std::string text;   ///< The latest that was tried, sound or not.
    bool onDisk = false;
    std::filesystem::file_time_type written{};
    std::uintmax_t size = 0;
    bool recent = false; ///< It was read so soon after `written` that a change might not show there.
    bool loading = false;
    std::uint64_t version = 0;        ///< How many times it has been reloaded.
    Anchor value;                     ///< What it returned. Empty if it has never run to its end.
    JobList jobs;                     ///< What it started as it ran, and what those have started.
    std::vector<std::string> users;   ///< The files that required it.
    std::vector<std::string> missing; ///< The files that it looked for, and that were not there.

    // As a script:
    std::unique_ptr<Type> type;
    Anchor metatable;
    Anchor constructor; ///< Of its class, if troupe is to call that.
    Anchor updates[PhaseCount];
    DataValue defaults;
    Anchor classedDefaults;           ///< Its `Properties`, if any default has a metatable.
    std::vector<std::string> misfits; ///< The properties whose change of type this version has reported.
};

/// One Lua script on one entity.
struct Instance : ScriptableEntity, Pinned {
    explicit Instance(std::shared_ptr<SourceFile> source) noexcept : file(std::move(source)) {}
    inline ~Instance();

    /// For a snapshot, in either direction. The scene's participant brings back `self` and the jobs.
    static void Copy(void* to, const void* from) {
        const Instance& original = *static_cast<const Instance*>(from);
        Settings copied = original.settings;
        Instance& copy = *::new (to) Instance(original.file);
        copy.stopped = original.stopped;
        copy.created = original.created;
        copy.started = original.started;
        copy.footprint = original.footprint;
        copy.eventHooks = original.eventHooks;
        copy.settings = std::move(copied);
        copy.setInSelf = original.setInSelf;
    }

    bool stopped = false;
    bool created = false; ///< Each of these hooks has returned, in this run.
    bool started = false;
    Anchor self;
    Footprint footprint;
    std::shared_ptr<SourceFile> file;
    JobList jobs;
    std::uint64_t eventHooks = 0; ///< A bit for each that it has subscribed to.
    Settings settings;
    std::uint64_t setInSelf = 0; ///< A bit for each property that is set, and whose value only `self` holds so far.
};

/// What the copies of a `LuaFunction` share.
struct KeptFunction {
    std::shared_ptr<Runtime> runtime;
    Anchor function;
};

struct Command {
    std::string help;
    std::function<Result<std::string>(std::string_view)> run;
};

struct EventHook {
    std::string method;
    std::string event;
};

struct Runtime : Vm, std::enable_shared_from_this<Runtime> {
    /// A value that is made once.
    struct Fixture {
        int slot = 0;
        const void* address = nullptr;
    };

    Runtime(const TypeCatalog& types, LuaOptions given) : Vm(std::move(given)), catalog(types) {}

    [[nodiscard]] NamedEvents& Events() noexcept { return options.events != nullptr ? *options.events : ownEvents; }

    [[nodiscard]] bool HasWarnedOf(std::string_view subject) const noexcept { return Contains(warnedOf, subject); }

    /// Notes that the caller is about to warn of the subject, unless it returns false.
    bool IsFirstWarningOf(std::string_view subject) {
        return !HasWarnedOf(subject) && (warnedOf.emplace_back(subject), true);
    }

    void Cancel(JobId id) {
        if (const auto node = jobs.extract(id)) {
            node.mapped().WakeWaiters();
            node.mapped().timer.Cancel();
        }
    }

    void Cancel(JobList& list) {
        for (const JobId id : std::exchange(list, {})) {
            Cancel(id);
        }
    }

    /// Sets a script's job aside, and returns true, if a snapshot or a saved game is replacing the script.
    bool Spare(JobId id, const void* self) {
        const auto job = jobs.find(id);
        const auto link = job != jobs.end() ? scenes.find(job->second.cell->scene) : scenes.end();
        if (link == scenes.end() || !Participants::IsDemolishing(*link->second.participant)) {
            return false;
        }
        link->second.spared.push_back({id, std::move(job->second), self});
        jobs.erase(job);
        return true;
    }

    void Forget(const Scene* scene) {
        if (const auto node = scenes.extract(scene)) {
            node.mapped().cell->scene = nullptr;
            node.mapped().cell->now = &node.mapped().cell->never;
            Cancel(node.mapped().jobs);
        }
    }

    /// Lets go of everything, without calling Lua. What still points here finds it closed.
    void Close() {
        current = nullptr;
        box->vm = nullptr;
        while (!scenes.empty()) {
            Forget(scenes.begin()->first);
        }
        while (!jobs.empty()) {
            Cancel(jobs.begin()->first);
        }
        files.clear();
        awaited.clear();
        commands.clear();
        functions.Clear();
        prefabs.clear();
        options.onError = nullptr;
        options.onPrint = nullptr;
    }

    const TypeCatalog& catalog;
    TypeTable builtInTypes{
        &IndexOf(catalog).types}; ///< Of arguments and results, where the catalog has no need of them.
    NamedEvents ownEvents;
    Box* box = nullptr;
    Fixture globals, entityKey, scriptBase, entityMeta, sceneMeta, referenceMeta, jobMeta;
    Fixture formerNames; ///< Of tables that have lost theirs, as by a reload. Its keys are weak.
    Generator generator;
    std::size_t number = 1; ///< Among the hosts of its catalog.
    std::unique_ptr<Scene::Participant> (*join)(Runtime&, SceneCell&) = nullptr;

    std::unordered_map<const Scene*, SceneLink> scenes;
    std::map<std::string, std::shared_ptr<SourceFile>, std::less<>> files;
    decltype(files) awaited; ///< The missing scripts that entities keep. One has a file if that has proved broken.
    std::unordered_map<const void*, Instance*> instances;
    std::unordered_map<JobId, Job> jobs;
    JobId lastJob = 0;
    JobId runningJob = 0;
    SourceFile* loadingFile = nullptr;
    SourceFile* owningFile = nullptr; ///< Of the jobs that a scene is given now.
    JobList* opened = nullptr; ///< Lists the jobs that the running code opens, if it would be run again on failing.

    OwningList<Function<int(Call&)>> functions;
    std::map<std::string, Command, std::less<>> commands;
    std::map<std::string, Prefab, std::less<>> prefabs;
    std::vector<EventHook> eventHooks;
    std::string* capture = nullptr; ///< Where `print` goes while a console runs a line.
    std::string raised;             ///< The message of the error that a bound function is about to raise.
    std::vector<std::string> warnedOf;
    bool warnedOfLostEntity = false;
};

inline Instance::~Instance() {
    Runtime& runtime = *file->runtime;
    if (self) {
        runtime.instances.erase(footprint.self);
    }
    for (const JobId id : std::exchange(jobs, {})) {
        runtime.Spare(id, footprint.self) ? void() : runtime.Cancel(id);
    }
}

inline DataError ClosedError() {
    return {"", 0, "", "the Lua state, or its host, has been closed."};
}

} // namespace troupe::detail::lua

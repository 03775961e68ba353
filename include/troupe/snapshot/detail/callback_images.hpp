#pragma once

#include "../../flow/detail/timer_task.hpp"
#include "../../reflect/detail/raw_value.hpp"
#include "left_out.hpp"
#include "listener_pins.hpp"
#include "tape.hpp"

namespace troupe::detail {

/// A snapshot of a scene's timers, of its scripts' subscriptions, and of the listeners that only their entity's death
/// can end. It shares their closures with the scene, and copies the bytes of those that may change.
class CallbackImages {
public:
    [[nodiscard]] static Result<> Check(const SceneState& state, const LeftOut& leftOut) {
        Result<> checked;
        ForEachTask(state, [&](Task& task) {
            const CallbackShape* const shape = task.GetCallback().shape;
            if (checked && (shape == nullptr || !shape->rewinds) && !leftOut.Has(task)) {
                checked =
                    DataError{"", 0, NameOwner(task),
                              Join({shape == nullptr
                                        ? "a coroutine is running, and cannot be rewound. Use timers or a state machine"
                                        : "a timer's lambda is mutable, and owns what it captures, so it cannot be "
                                          "rewound. Keep that state in the script",
                                    AsEffect})};
            }
        });
        state.parts->subscriptions.ForEach(
            [&](const ScriptLink& script, const Listener& listener, const CallbackShape& shape) {
                if (checked && !shape.rewinds && !leftOut.Has(script)) {
                    checked =
                        DataError{"", 0, NameOwner(state, script),
                                  Join({"its listener for ", DisplayName(ListenerPins::EventOf(state.events, listener)),
                                        " is mutable, and owns what it captures, so it cannot be rewound. Keep that "
                                        "state in the script."})};
                }
            });
        return checked;
    }

    static constexpr std::string_view AsEffect = "; or if it is only for show, call MarkAsEffect on its TaskHandle.";

    /// It must be empty.
    void Capture(const SceneState& state, const LeftOut& leftOut, Tape& tape) {
        ForEachTask(state, [&](Task& task) {
            if (!leftOut.Has(task)) {
                timers_.Push({&static_cast<TimerTask&>(task), task.GetSchedule(), task.GetKeeper()->serial});
                task.Pin();
                TransferClosure(task, tape);
                task.GetEntityId() ? FindHandles(state.GetWorld(), leftOut, task) : void();
            }
        });
        state.parts->subscriptions.ForEach([&](ScriptLink& script, Listener& listener, const CallbackShape& shape) {
            if (!leftOut.Has(script)) {
                listeners_.MakeRoom(1);
                listeners_.Push({ListenerPins::Pin(listener), &script, &shape});
                tape.Bytes(listener.Function(), shape.bytes);
            }
        });
        ListenerPins::ForEach(state.events, [this](Listener& listener) {
            if (listener.handle == nullptr && ListenerPins::EntityOf(listener)) {
                listeners_.MakeRoom(1);
                listeners_.Push({ListenerPins::Pin(listener), nullptr, nullptr});
            }
        });
    }

    /// Says which of the scene's present ones a `Demolition` must leave.
    void SetMarks(bool marked) const noexcept {
        for (const Timer& timer : timers_) {
            if (Listener* const keeper = timer.task->GetKeeper()) {
                keeper->marked = marked;
            }
        }
        for (const Kept& kept : listeners_) {
            kept.pinned.listener->marked = marked;
        }
    }

    /// After the scripts.
    void Restore(SceneState& state, Tape& tape) const {
        for (const Timer& timer : timers_) {
            TimerTask& task = *timer.task;
            task.Revive();
            task.Reset(task.GetPeriod(), task.Repeats());
            task.SetSchedule(timer.schedule);
            task.GetKeeper()->serial = timer.serial;
            TransferClosure(task, tape);
        }
        for (const Handle& handle : handles_) {
            if (LoadAs<const void*>(handle.at) == nullptr) {
                *static_cast<TaskRef*>(handle.at) = handle.task->GetRef();
            }
        }
        for (const Kept& kept : listeners_) {
            Listener& listener = *kept.pinned.listener;
            if (ListenerPins::Revive(state.events, kept.pinned) && kept.script != nullptr) {
                state.parts->subscriptions.Add(*kept.script, Subscription(listener), *kept.shape);
            }
            tape.Bytes(listener.Function(), kept.script != nullptr ? kept.shape->bytes : 0);
        }
    }

    void Release(const SceneState& state) noexcept {
        handles_.Truncate();
        while (!timers_.Empty()) {
            timers_.Pop().task->Unpin();
        }
        while (!listeners_.Empty()) {
            ListenerPins::Unpin(state.events, *listeners_.Pop().pinned.listener);
        }
    }

private:
    struct Timer {
        TimerTask* task;
        Task::Schedule schedule;
        std::uint64_t serial; ///< Its keeper's, which orders the timers of an entity that is enabled again.
    };

    struct Kept {
        PinnedListener pinned;
        ScriptLink* script; ///< Null if it is not a script's.
        const CallbackShape* shape;
    };

    struct Handle {
        void* at;
        const Task* task;
    };

    /// A type that is ever copied to another entity has reason to leave its `TaskHandle` out of its copy constructor.
    /// So the handles in the objects of a timer's own entity are noted, and any that comes back empty is filled again.
    void FindHandles(const World& world, const LeftOut& leftOut, const Task& task) {
        static_assert(sizeof(TaskHandle) == sizeof(void*));
        const std::uint32_t index = task.GetEntityId().GetIndex();
        world.entities.ForEachPool(index, [&](std::uint32_t number) {
            const Pool& pool = world.pools[number];
            const bool looks = pool.Type().destroy != nullptr && pool.Type().alignment >= alignof(TaskRef) &&
                               !leftOut.Has(*pool.Type().info);
            for (std::size_t offset = 0; looks && offset < pool.Type().size; offset += sizeof(TaskRef)) {
                void* const at = Offset(pool.Address(pool.Find(index)), offset);
                LoadAs<const void*>(at) == LoadAs<const void*>(&task.GetRef()) ? handles_.Push({at, &task}) : void();
            }
        });
    }

    static void TransferClosure(Task& task, Tape& tape) {
        const Task::Callback callback = task.GetCallback();
        tape.Bytes(callback.address, callback.shape->bytes);
    }

    Buffer<Timer> timers_{globalHeap};
    Buffer<Handle> handles_{globalHeap};
    Buffer<Kept> listeners_{globalHeap};
};

} // namespace troupe::detail

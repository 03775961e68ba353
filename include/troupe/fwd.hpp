#pragma once

/// @file
/// Declares troupe's classes, and defines `EntityId`. It is for a game's own headers, and costs next to nothing.

#include "core/entity_id.hpp"
#include "core/fwd.hpp"

namespace troupe {

class ActionMap;
class DataValue;
class DeferScope;
class GameState;
class Input;
class InputRecording;
class InputReplay;
class LuaHost;
class MachineLibrary;
class NamedEvent;
class NamedEvents;
class NativeScriptComponent;
class Prefab;
class ScriptedInput;
class StateGraph;
class StateStack;
class TaskHandle;
class TaskOwner;
class TypeCatalog;
struct DataError;
struct MachineDefinition;

template <class T>
class ChangeTracker;
template <class T>
class FromParent;
template <class... Ts>
class View;

} // namespace troupe

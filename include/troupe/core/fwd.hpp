/// @file
/// Declares the main classes ahead of their definitions. Include `<troupe/core.hpp>`.
#pragma once

namespace troupe {

class CommandBuffer;
class Entity;
class EntityId;
class EventChannel;
class InputSource;
class InputState;
class Registry;
class Scene;
class ScriptableEntity;
class Subscription;
class Timestep;

} // namespace troupe

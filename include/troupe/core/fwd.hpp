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

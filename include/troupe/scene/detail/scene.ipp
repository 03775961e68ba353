#pragma once

#include "../scene.hpp"

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/number.hpp"
#include "../../core/detail/report.hpp"
#include "frame_runner.hpp"
#include "scene_parts.hpp"

#include <cstdint>
#include <string_view>

namespace troupe {

TROUPE_DETAIL_ONCE Scene::Scene(const detail::Heap& heap)
    : state_(*this, heap), runner_(state_.heap, state_.heap.New<detail::FrameRunner>(state_, timeline_)) {
    NativeScriptComponent::ObserveIn(state_);
}

TROUPE_DETAIL_ONCE Scene::~Scene() {
    runner_->Shutdown();
}

TROUPE_DETAIL_ONCE Entity Scene::CreateEntity(std::string_view name) {
    const EntityId id = state_.GetWorld().Create();
    if (!name.empty()) {
        state_.NameNewEntity(id, name);
    }
    return detail::HandleMaker<Entity>::Make(&state_, id);
}

TROUPE_DETAIL_ONCE Entity Scene::FindEntityByName(std::string_view name) const {
    const std::uint32_t index = state_.FindByName(name);
    return index != detail::Absent ? GetEntity(state_.GetWorld().entities.IdAt(index)) : Entity();
}

TROUPE_DETAIL_ONCE void Scene::Update(Timestep dt) {
    runner_->Update(dt);
}

TROUPE_DETAIL_ONCE void Scene::Step() {
    runner_->Step();
}

TROUPE_DETAIL_ONCE void Scene::RunPhase(Phase phase, Timestep dt) {
    RequirePhase("RunPhase", phase);
    runner_->RunPhase(phase, dt);
}

TROUPE_DETAIL_ONCE void Scene::Start() {
    runner_->Start();
}

TROUPE_DETAIL_ONCE void Scene::Stop() {
    runner_->Stop();
}

TROUPE_DETAIL_ONCE void Scene::Clear() {
    runner_->Clear();
}

TROUPE_DETAIL_ONCE bool Scene::IsRunning() const noexcept {
    return runner_->IsRunning();
}

TROUPE_DETAIL_ONCE void Scene::SetPaused(bool paused) {
    runner_->SetPaused(paused);
}

TROUPE_DETAIL_ONCE bool Scene::IsPaused() const noexcept {
    return runner_->paused;
}

TROUPE_DETAIL_ONCE void Scene::SetAutoCompact(bool on) {
    state_.GetWorld().gate.RequireThawed("SetAutoCompact");
    runner_->autoCompact = on;
    if (!on) {
        state_.GetWorld().layout.Stop();
    }
}

TROUPE_DETAIL_ONCE void Scene::SetTimeScale(float scale) {
    state_.GetWorld().gate.RequireThawed("SetTimeScale");
    if (!detail::IsFinite(scale) || scale < 0) {
        detail::Misuse({"SetTimeScale: the scale must be finite, and zero or more."});
    }
    runner_->timeScale = scale;
}

TROUPE_DETAIL_ONCE float Scene::GetTimeScale() const noexcept {
    return runner_->timeScale;
}

TROUPE_DETAIL_ONCE void Scene::SetFixedStep(double seconds) {
    state_.GetWorld().gate.RequireThawed("SetFixedStep");
    if (!detail::IsFinite(seconds) || seconds <= 0) {
        detail::Misuse({"SetFixedStep: the step must be a finite number of seconds above zero."});
    }
    runner_->clock.step = seconds;
}

TROUPE_DETAIL_ONCE double Scene::GetFixedStep() const noexcept {
    return runner_->clock.step;
}

TROUPE_DETAIL_ONCE void Scene::SetMaxFixedTicks(int ticks) {
    state_.GetWorld().gate.RequireThawed("SetMaxFixedTicks");
    if (ticks < 1) {
        detail::Misuse({"SetMaxFixedTicks: the limit must be at least 1. To stop ticks, use SetPaused."});
    }
    runner_->clock.maxTicks = ticks;
}

TROUPE_DETAIL_ONCE float Scene::GetFixedAlpha() const noexcept {
    return runner_->clock.Alpha();
}

TROUPE_DETAIL_ONCE SystemId Scene::InsertSystem(Phase phase, SystemFunction&& system, int order, const void* module) {
    return runner_->systems.Add(phase, static_cast<SystemFunction&&>(system), order, module);
}

TROUPE_DETAIL_ONCE void Scene::RunWhenPaused(SystemId system) noexcept {
    runner_->systems.Find(system)->runsWhenPaused = true;
}

TROUPE_DETAIL_ONCE bool Scene::RemoveSystem(SystemId id) {
    return runner_->RemoveSystem(id);
}

TROUPE_DETAIL_ONCE bool Scene::SetSystemName(SystemId id, std::string_view name) {
    state_.GetWorld().gate.RequireThawed("SetSystemName");
    detail::SystemList::System* const system = runner_->systems.Find(id);
    if (system != nullptr) {
        detail::Buffer<char> text(state_.heap);
        text.Append(name.data(), name.size());
        system->name.Swap(text);
    }
    return system != nullptr;
}

TROUPE_DETAIL_ONCE void Scene::RemoveExecutor() {
    state_.GetWorld().gate.RequireThawed("RemoveExecutor");
    state_.executor = {};
}

TROUPE_DETAIL_ONCE void Scene::InstallProfiler(ProfilerFunction&& profiler, const void* module) {
    runner_->profiler.Set(static_cast<ProfilerFunction&&>(profiler), module);
}

TROUPE_DETAIL_ONCE void Scene::RemoveProfiler() {
    state_.GetWorld().gate.RequireThawed("RemoveProfiler");
    runner_->profiler.Remove();
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void Scene::ReportUnknownPhase(const char* operation) {
    detail::Misuse({operation, ": the phase is none of FixedUpdate, Update and LateUpdate."});
}

} // namespace troupe

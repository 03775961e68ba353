#pragma once

#include "../participant.hpp"

#include "../../core/detail/text.hpp"
#include "../../scene/detail/scene_access.hpp"

#include <utility>

namespace troupe {

namespace detail {
struct DataMemento final : Scene::Participant::Memento {
    explicit DataMemento(DataValue saved) noexcept : data(std::move(saved)) {}
    DataValue data;
};
} // namespace detail

TROUPE_DETAIL_ONCE Scene::Participant::Participant(Scene& scene, std::string name) : name_(std::move(name)) {
    OpenScope*& first = detail::StateOf(scene).participants;
    for (OpenScope* other = first; other != nullptr; other = static_cast<Participant*>(other)->NextListed()) {
        if (static_cast<Participant*>(other)->name_ == name_) {
            detail::Misuse({"Scene::Participant: the scene has one named ", detail::Quote(name_),
                            " already. Choose another name."});
        }
    }
    ListIn(first, [](OpenScope& self) noexcept { return static_cast<Participant&>(self).Leave(), true; });
}

TROUPE_DETAIL_ONCE Scene::Participant::~Participant() {
    Leave();
}

TROUPE_DETAIL_ONCE void Scene::Participant::Leave() noexcept {
    Unlist();
    kept_.clear();
    spare_.reset();
}

TROUPE_DETAIL_ONCE Result<> Scene::Participant::Check(const DataValue& /*data*/) {
    return {};
}

TROUPE_DETAIL_ONCE Result<> Scene::Participant::Capture(std::unique_ptr<Memento>& memento) {
    Result<DataValue> saved = Save();
    if (!saved) {
        return saved.Error();
    }
    memento = std::make_unique<detail::DataMemento>(std::move(saved.Value()));
    return {};
}

TROUPE_DETAIL_ONCE void Scene::Participant::Restore(const Memento* memento) {
    memento != nullptr ? Load(static_cast<const detail::DataMemento*>(memento)->data) : Load({});
}

TROUPE_DETAIL_ONCE DataValue Scene::Participant::Describe() {
    Result<DataValue> saved = Save();
    return saved ? std::move(saved.Value()) : DataValue();
}

} // namespace troupe

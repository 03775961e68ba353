#pragma once

#include "../core/detail/pinned.hpp"
#include "../core/detail/type_info.hpp"
#include "../core/misuse.hpp"
#include "../scene.hpp"
#include "game_state.hpp"

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace troupe {

/// The game's screens and levels. A change is only a request: `Update` makes them, in order, as it begins and as it
/// ends. So they are safe from anywhere, and a state that pops itself lives until its update has returned.
class StateStack : detail::Pinned {
public:
    StateStack() = default;

    ~StateStack() {
        RequireIdle("~StateStack");
        busy_ = closing_ = true;
        while (!layers_.empty()) {
            Leave();
        }
        while (!requests_.empty()) {
            if (const Change change = TakeRequest(); change.pushed.state != nullptr) {
                change.pushed.state->scene_.Clear();
            }
        }
    }

    /// Builds the state now, from `args`. Its `OnEnter` comes when the change is made.
    template <std::derived_from<GameState> S, class... Args>
    S& Push(Args&&... args) {
        return Request<S>(false, std::forward<Args>(args)...);
    }

    /// Takes the top's place, without uncovering the state below.
    template <std::derived_from<GameState> S, class... Args>
    S& Replace(Args&&... args) {
        return Request<S>(true, std::forward<Args>(args)...);
    }

    /// Misuse if the changes already asked for leave nothing to pop.
    void Pop() {
        if (size_ == 0 && !closing_) {
            detail::Misuse({"StateStack::Pop: no state is left to pop. Test IsEmpty first."});
        }
        Ask(size_ != 0 ? 1 : 0, {});
    }

    /// Pops them all, uncovering none.
    void Clear() { Ask(size_, {}); }

    /// Both count the changes that have been asked for.
    [[nodiscard]] std::size_t GetSize() const noexcept { return size_; }
    [[nodiscard]] bool IsEmpty() const noexcept { return size_ == 0; }

    /// Of the states that have entered. Null if there is none.
    [[nodiscard]] GameState* GetTop() const noexcept { return layers_.empty() ? nullptr : layers_.back().state.get(); }

    /// The highest that has entered and was pushed as exactly an S; or null.
    template <std::derived_from<GameState> S>
    [[nodiscard]] S* Find() const noexcept {
        for (std::size_t i = layers_.size(); i-- != 0;) {
            if (detail::IsSameType(*layers_[i].type, detail::typeInfoOf<S>)) {
                return static_cast<S*>(layers_[i].state.get());
            }
        }
        return nullptr;
    }

    /// Updates the states that the top lets through, and their scenes, from the lowest up.
    void Update(Timestep dt) {
        RequireIdle("StateStack::Update");
        const detail::Override busy(busy_, true);
        Apply();
        const std::size_t first = Lowest(&GameState::UpdatesBelow);
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            SetHeld(layers_[i], i < first);
            if (i >= first) {
                layers_[i].state->OnUpdate(dt);
                layers_[i].state->scene_.Update(dt);
            }
        }
        if (!requests_.empty()) {
            Apply();
            // Now, since by the next frame there would be presses that are meant for them.
            for (std::size_t i = Lowest(&GameState::UpdatesBelow); i < layers_.size(); ++i) {
                SetHeld(layers_[i], false);
            }
        }
    }

    /// Calls `OnDraw` on the states that the top lets show, from the lowest up.
    void Draw() {
        RequireIdle("StateStack::Draw");
        const detail::Override busy(busy_, true);
        for (std::size_t i = Lowest(&GameState::DrawsBelow); i < layers_.size(); ++i) {
            layers_[i].state->OnDraw();
        }
    }

private:
    /// More in a row than this are states asking for each other for ever. The rest wait.
    static constexpr int MaxChangesInRow = 256;

    struct Layer {
        std::unique_ptr<GameState> state;
        const detail::TypeInfo* type = nullptr;
        bool covered = false;
        bool held = false; ///< Its scene is missing frames.
    };

    struct Change {
        std::size_t pops;
        Layer pushed;
    };

    void RequireIdle(const char* operation) const {
        if (busy_) {
            detail::Misuse({operation, ": called from inside one of the stack's states. Only the game's loop may."});
        }
    }

    template <class S, class... Args>
    S& Request(bool replace, Args&&... args) {
        auto state = std::make_unique<S>(std::forward<Args>(args)...);
        S& made = *state;
        GameState& base = made;
        base.stack_ = this;
        base.scene_.GetRegistry().BindResource(*this);
        Ask(replace && size_ != 0 ? 1 : 0, {std::move(state), &detail::typeInfoOf<S>});
        return made;
    }

    void Ask(std::size_t pops, Layer pushed) {
        const std::size_t size = size_ - pops + (pushed.state != nullptr ? 1 : 0);
        requests_.push_back({pops, std::move(pushed)});
        size_ = size;
    }

    Change TakeRequest() {
        Change change = std::move(requests_.front());
        requests_.erase(requests_.begin());
        return change;
    }

    void Apply() {
        for (int round = 0; round < MaxChangesInRow && !requests_.empty(); ++round) {
            for (; requests_.front().pops != 0; --requests_.front().pops) {
                Leave();
            }
            // The request is taken only after this, so that it is not lost if a hook throws or memory runs out.
            const bool pushing = requests_.front().pushed.state != nullptr;
            layers_.reserve(layers_.size() + (pushing ? 1 : 0));
            if (!layers_.empty() && std::exchange(layers_.back().covered, pushing) != pushing) {
                pushing ? GetTop()->OnCover() : GetTop()->OnUncover();
            }
            if (Change change = TakeRequest(); pushing) {
                layers_.push_back(std::move(change.pushed));
                GetTop()->OnEnter();
            }
        }
    }

    /// The scene is emptied while the state is whole, since its scripts may use the state's members.
    void Leave() noexcept {
        GameState& state = *GetTop();
        state.OnExit();
        state.scene_.Clear();
        const Layer gone = std::move(layers_.back());
        layers_.pop_back();
    }

    /// A moment's pause drops the presses that a scene has missed, such as the one that closed the menu above it.
    static void SetHeld(Layer& layer, bool held) {
        Scene& scene = layer.state->scene_;
        if (std::exchange(layer.held, held) && !held && !scene.IsPaused()) {
            scene.SetPaused(true);
            scene.SetPaused(false);
        }
    }

    [[nodiscard]] std::size_t Lowest(bool (GameState::*letsThrough)() const) const {
        std::size_t lowest = layers_.empty() ? 0 : layers_.size() - 1;
        while (lowest != 0 && (*layers_[lowest].state.*letsThrough)()) {
            --lowest;
        }
        return lowest;
    }

    std::vector<Layer> layers_;
    std::vector<Change> requests_;
    std::size_t size_ = 0;
    bool busy_ = false;
    bool closing_ = false;
};

} // namespace troupe

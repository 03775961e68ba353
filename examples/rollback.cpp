// Rollback netcode: two peers play a duel, and each hears the other's moves late. A peer never waits. It guesses, and
// when a guess proves wrong, it restores a snapshot and plays the ticks since then again.
#include <troupe/flow.hpp>
#include <troupe/snapshot.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <random>

using namespace troupe;

// The game knows nothing of the network. It uses whole numbers, so that all machines agree.

enum class Move { Stay, Left, Right, Fire };
using Moves = std::array<Move, 2>; // of both players, in one tick

struct Fighter : ScriptableEntity {
    void Play(Move move);
    void Reload() { loaded = true; }

    int x = 0, wounds = 0;
    bool loaded = true;
    Entity foe;
};

struct Missile : ScriptableEntity {
    void OnCreate() { After<&Missile::Explode>(*this, 0.25, Phase::FixedUpdate); }

    void Explode() const {
        Fighter& fighter = target.GetComponent<Fighter>();
        fighter.wounds += std::abs(fighter.x - x) < 4 ? 1 : 0;
        GetEntity().Destroy();
    }

    int x = 0;
    Entity target;
};

void Fighter::Play(Move move) {
    x += move == Move::Left ? -1 : move == Move::Right ? 1 : 0;
    if (move == Move::Fire && loaded) {
        Missile& missile = GetScene().CreateEntity().AddScript<Missile>();
        missile.x = foe.GetComponent<Fighter>().x;
        missile.target = foe;
        loaded = false;
        After<&Fighter::Reload>(*this, 0.5, Phase::FixedUpdate);
    }
}

struct Duel {
    Duel() {
        // A snapshot copies whole scripts, but the hash sees only the fields that are described.
        catalog.AddScript<Fighter>("Fighter")
            .Field("x", &Fighter::x)
            .Field("wounds", &Fighter::wounds)
            .Field("loaded", &Fighter::loaded)
            .Field("foe", &Fighter::foe);
        catalog.AddScript<Missile>("Missile").Field("x", &Missile::x).Field("target", &Missile::target);
        fighters[0].AddScript<Fighter>().foe = fighters[1];
        fighters[1].AddScript<Fighter>().foe = fighters[0];
        scene.Start();
    }

    void Tick(Moves moves) {
        fighters[0].GetComponent<Fighter>().Play(moves[0]);
        fighters[1].GetComponent<Fighter>().Play(moves[1]);
        scene.Step();
    }

    [[nodiscard]] std::uint64_t Hash() const { return HashScene(scene, catalog); }

    TypeCatalog catalog;
    Scene scene;
    std::array<Entity, 2> fighters{scene.CreateEntity(), scene.CreateEntity()}; // handles outlast a restore
};

// The netcode knows nothing of the game.

constexpr std::size_t MaxDelay = 8; // in ticks; on a real network, a peer that gets this far ahead must wait

class Peer {
public:
    explicit Peer(std::size_t player) : me_(player), other_(1 - player) {}

    /// Plays a tick at once, guessing that the other player goes on as before.
    void Advance(Move mine) {
        At(now_).moves[me_] = mine;
        Play(now_++);
    }

    /// Takes the other player's next move, which may be of a tick that is past or one that is to come.
    void Receive(Move theirs) {
        Move& guess = At(heard_).moves[other_];
        if (heard_ < now_ && guess != theirs) {
            wrong_ = std::min(wrong_, heard_);
        }
        guess = latest_ = theirs;
        ++heard_;
    }

    /// Goes back to the first wrong guess, if there is one, and catches up.
    void Correct() {
        if (wrong_ != None) {
            At(wrong_).before.Restore(duel.scene);
            for (std::size_t tick = wrong_; tick < now_; ++tick) {
                Play(tick);
            }
            wrong_ = None;
            ++rollbacks;
        }
    }

    Duel duel;
    int rollbacks = 0;

private:
    static constexpr std::size_t None = SIZE_MAX;

    struct Frame {
        Snapshot before;
        Moves moves{};
    };

    Frame& At(std::size_t tick) { return frames_[tick % frames_.size()]; }

    void Play(std::size_t tick) {
        Frame& frame = At(tick);
        if (tick >= heard_) {
            frame.moves[other_] = latest_;
        }
        frame.before.Capture(duel.scene, duel.catalog).Value();
        duel.Tick(frame.moves);
    }

    std::array<Frame, 2 * MaxDelay + 1> frames_; // a ring, since either peer may be ahead
    std::size_t me_, other_;
    std::size_t now_ = 0;      // the next tick to play
    std::size_t heard_ = 0;    // the first tick for which the other's move is a guess
    std::size_t wrong_ = None; // the first tick that was played with a wrong guess
    Move latest_ = Move::Stay;
};

struct Packet {
    std::size_t arrival;
    Move move;
};

int main() {
    constexpr std::size_t ticks = 600;
    std::minstd_rand random;
    std::array<Peer, 2> peers{Peer(0), Peer(1)};
    std::array<std::deque<Packet>, 2> inboxes; // they keep the order of sending
    Duel undelayed;
    Moves moves{};

    for (std::size_t tick = 0; tick < ticks + MaxDelay; ++tick) { // at the end, the last packets come in
        for (std::size_t player = 0; player < 2; ++player) {
            Peer& peer = peers[player];
            for (auto& inbox = inboxes[player]; !inbox.empty() && inbox.front().arrival <= tick; inbox.pop_front()) {
                peer.Receive(inbox.front().move);
            }
            peer.Correct();
            if (tick < ticks) {
                moves[player] = random() % 8 == 0 ? static_cast<Move>(random() % 4) : moves[player];
                peer.Advance(moves[player]);
                inboxes[1 - player].push_back({tick + random() % (MaxDelay + 1), moves[player]});
            }
        }
        if (tick < ticks) {
            undelayed.Tick(moves);
        }
    }

    const bool same = peers[0].duel.Hash() == undelayed.Hash() && peers[1].duel.Hash() == undelayed.Hash();
    std::printf("%d and %d wounds, after %d and %d rollbacks\n", undelayed.fighters[0].GetComponent<Fighter>().wounds,
                undelayed.fighters[1].GetComponent<Fighter>().wounds, peers[0].rollbacks, peers[1].rollbacks);
    std::puts(same ? "both peers have the hash of the game with no delay" : "the hashes differ");
    return same ? 0 : 1;
}

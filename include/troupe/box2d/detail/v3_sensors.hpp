#pragma once

#include "version.hpp"

#if TROUPE_BOX2D_MAJOR == 3

#include "body.hpp"
#include "contact_ledger.hpp"
#include "hull.hpp"
#include "v3_contacts.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace troupe::box2d_detail {

/// Finds what overlaps each sensor. Box2D 3.1.1's own test misses a round shape whose centre is within half a
/// millimetre of the other's surface, so that a coin would be left and entered again on the way through it.
class Sensors {
public:
    explicit Sensors(ContactLedger& ledger) noexcept : ledger_(ledger) {}

    void Add(const Piece& piece) { all_.emplace(b2StoreShapeId(piece.handle), &piece); }
    void Remove(const Piece& piece) { all_.erase(b2StoreShapeId(piece.handle)); }

    /// After a step. `query(bounds, onlyDynamic, visit)` calls `visit(piece)` for what may be there.
    template <class Query>
    void Collect(const Query& query) {
        before_.swap(now_);
        now_.clear();
        for (const auto& [key, piece] : all_) {
            const Piece& sensor = *piece;
            query(b2Shape_GetAABB(sensor.handle), !sensor.part->body->IsDynamic(), [&](const Piece& other) {
                if (MayMeet(sensor, other) &&
                    GapBetween(sensor.form.shape.In(FrameOf(sensor)), other.form.shape.In(FrameOf(other))).distance <=
                        0) {
                    now_.emplace_back(sensor.part->id, other.part->id);
                }
            });
        }
        std::sort(now_.begin(), now_.end());
        now_.erase(std::unique(now_.begin(), now_.end()), now_.end());
        for (const Pair& pair : before_) {
            if (!std::binary_search(now_.begin(), now_.end(), pair)) {
                ledger_.End(pair.first, pair.second, true);
            }
        }
        for (const Pair& pair : now_) {
            if (!std::binary_search(before_.begin(), before_.end(), pair)) {
                ledger_.Begin(pair.first, pair.second, true);
            }
        }
    }

private:
    using Pair = std::pair<EntityId, EntityId>;

    ContactLedger& ledger_;
    std::map<std::uint64_t, const Piece*> all_;
    std::vector<Pair> now_; ///< In order, with the sensor's entity first.
    std::vector<Pair> before_;
};

} // namespace troupe::box2d_detail

#endif

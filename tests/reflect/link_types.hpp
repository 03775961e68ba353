#pragma once

#include "game_types.hpp"

#include <troupe/links.hpp>

#include <string>

/// The small game's kinds of link.
namespace sample {

struct Likes {
    float amount = 0;
    Entity since{};
};

struct OwnedBy {
    static constexpr bool OneTarget = true;
    static constexpr bool DiesWithTarget = true;
};

enum class Stance { Wary, Friendly };

struct Secret {}; // not described

inline void DescribeLinks(troupe::TypeCatalog& catalog) {
    catalog.AddLink<Likes>("Likes")
        .Formerly("Loves")
        .Field("amount", &Likes::amount, {"degree"})
        .Field("since", &Likes::since)
        .Check([](const Likes& likes) { return likes.amount < -100 ? "nobody is that disliked." : ""; });
    catalog.AddLink<OwnedBy>("OwnedBy");
    catalog.AddLink<Stance>("Stance").Value("Wary", Stance::Wary).Value("Friendly", Stance::Friendly);
}

struct LinkCatalog : Catalog {
    LinkCatalog() { DescribeLinks(*this); }
};

/// The links of one kind in their order, by their entities' names: `ann>bob bob>ann`.
template <class Kind>
std::string LinksIn(troupe::Scene& scene) {
    std::string text;
    scene.EachLink<Kind>([&](Entity source, Entity target) {
        text.append(text.empty() ? "" : " ").append(source.GetName()).append(">").append(target.GetName());
    });
    return text;
}

} // namespace sample

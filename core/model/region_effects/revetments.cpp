#include "region_effects/revetments.h"

namespace thalweg {
namespace {

using WeldedPoint = std::pair<long long, long long>;

WeldedPoint weldedOf(Point point) {
    constexpr double weldMetres = 1e-3;
    return {std::llround(point.x / weldMetres), std::llround(point.y / weldMetres)};
}

/// The last node that was brushed at a place has it.
const Wattle* wattleAt(const Water& water, Point point) {
    const auto found =
        std::find_if(water.wattles.rbegin(), water.wattles.rend(),
                     [&](const auto& wattle) { return revetmentAt(wattle->dabs, point) > 0; });
    return found == water.wattles.rend() ? nullptr : found->get();
}

/// The edges of the shore that one node holds, by their starts.
std::map<WeldedPoint, ShoreEdge> revettedEdgesOf(const Water& water, const Wattle& wattle,
                                                 Caches& caches) {
    std::set<const Cell*> seen;
    std::map<WeldedPoint, ShoreEdge> edges;
    for (const ChannelDab& dab : wattle.dabs) {
        for (const WaterCell& cell : water.cellsTouching(dab.bounds())) {
            if (!seen.insert(&cell.cell()).second) {
                continue;
            }
            const auto surface = surfaceOf(cell, caches.shapes);
            for (const auto* shore : {&surface->shore, &surface->keptShore}) {
                for (const ShoreEdge& edge : *shore) {
                    if (edge.form.revetment > 0 && wattleAt(water, edge.edge.at(0.5)) == &wattle) {
                        edges.emplace(weldedOf(edge.edge.start), edge);
                    }
                }
            }
        }
    }
    return edges;
}

/// Takes the edges that follow one another from a start out of `edges`.
std::vector<Revetment::Post> postsFrom(WeldedPoint start, std::map<WeldedPoint, ShoreEdge>& edges) {
    std::vector<Revetment::Post> posts;
    for (auto next = edges.extract(start); next;
         next = edges.extract(weldedOf(posts.back().position))) {
        const auto& [edge, levels, form] = next.mapped();
        const Point offshore = leftOf(unit(edge.vector()));
        if (posts.empty()) {
            posts.push_back({edge.start, offshore, levels[0]});
        }
        posts.back().offshore = unit(posts.back().offshore + offshore);
        posts.push_back({edge.end, offshore, levels[1], posts.back().along + edge.length()});
    }
    return posts;
}

} // namespace

std::array<Revetment::Rail, 4> Revetment::rails() const {
    const double depth = wattle->stitch * VolumeElement::thickness;
    const double top = wattle->height;
    std::array<Rail, 4> rails{{{depth + 0.04, -0.6},
                               {depth - 0.1, top},
                               {0.4 * depth - 0.2, top + 0.7 * depth},
                               {-0.62, top - 0.1}}};
    for (std::size_t rail = 1; rail < rails.size(); ++rail) {
        const Rail& below = rails[rail - 1];
        rails[rail].up = below.up + std::hypot(rails[rail].offshore - below.offshore,
                                               rails[rail].height - below.height);
    }
    return rails;
}

Revetment::Corner Revetment::cornerAt(const Post& post, std::size_t rail) const {
    const auto all = rails();
    const auto directionBelow = [&](std::size_t upper) {
        return unit(Point{all.at(upper).offshore - all.at(upper - 1).offshore,
                          all.at(upper).height - all.at(upper - 1).height});
    };
    // The face is flat, and only the fold is rounded.
    const Point rising =
        rail < 2 ? directionBelow(1) : unit(directionBelow(rail) + directionBelow(all.size() - 1));
    const Rail& own = all.at(rail);
    // The weave tapers at its ends, where the bank falls back to its own height.
    const double fromEnd = std::min(post.along, posts.back().along - post.along);
    const double cut =
        std::max(own.height, 0.0) * 0.75 * std::max(1 - fromEnd / (1.5 * wattle->height), 0.0);
    return {post.position + post.offshore * own.offshore, post.level + own.height - cut,
            Point{post.along, own.up - cut} / wattle->stitch, post.offshore * rising.y, -rising.x};
}

std::vector<Revetment> revetmentsOf(const Water& water, Caches& caches) {
    std::vector<Revetment> all;
    if (!water.levels) {
        return all;
    }
    for (const auto& wattle : water.wattles) {
        auto edges = revettedEdgesOf(water, *wattle, caches);
        std::set<WeldedPoint> starts;
        for (const auto& [start, edge] : edges) {
            starts.insert(start);
        }
        for (const auto& [start, edge] : edges) {
            starts.erase(weldedOf(edge.edge.end));
        }
        // What is left after the open stretches runs all round an island or a pond.
        while (!edges.empty()) {
            const WeldedPoint start =
                starts.empty() ? edges.begin()->first : starts.extract(starts.begin()).value();
            all.push_back({wattle, postsFrom(start, edges)});
        }
    }
    return all;
}

} // namespace thalweg

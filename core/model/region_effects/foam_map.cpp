#include "region_effects/foam_map.h"

#include "base/angles.h"
#include "base/memory.h"
#include "bed/bed_locator.h"
#include "channel/boulders.h"
#include "foam/foam_sources.h"
#include "foam/white_water.h"
#include "region_effects/shockwaves.h"

namespace thalweg {
namespace {

/// Obstacles make foam whether or not there is a waves node.
WaveTrains wavesOrFlat(const Water& water) {
    return water.waves.value_or(WaveTrains{{{.amplitude = 0}}});
}

/// The water over a ledge is smooth until it falls.
void gatherAtFoot(const Ledge& ledge, std::span<FoamSource> sources) {
    for (FoamSource& source : sources) {
        if (ledge.bounds.contains(source.position)) {
            source.position = ledge.foot.nearestPoint(source.position);
        }
    }
}

/// Reads the flow along trails, and solves only the cells that they reach.
class TrailProbe {
public:
    TrailProbe(const WaterSource& source, const WaterCell& home, const Box& range)
        : source_(source) {
        entries_.push_back({home});
        for (const WaterCell& cell : source.cellsTouching(range)) {
            if (&cell.cell() != &home.cell()) {
                entries_.push_back({cell});
            }
        }
    }

    /// Starts a trail. False if the point is not in the water of the home cell.
    bool beginAt(Point point) {
        last_ = 0;
        return read(entries_.front(), point).has_value();
    }

    std::optional<Point> velocityAt(Point point) {
        for (std::size_t step = 0; step < entries_.size(); ++step) {
            const std::size_t next = (last_ + step) % entries_.size();
            if (const auto velocity = read(entries_[next], point)) {
                last_ = next;
                return velocity;
            }
        }
        return std::nullopt;
    }

private:
    struct Entry {
        WaterCell cell;
        CellFlow flow;
        std::optional<BedLocator> locator;
    };

    std::optional<Point> read(Entry& entry, Point point) const {
        if (!entry.cell.cell().bounds.contains(point)) {
            return std::nullopt;
        }
        if (!entry.locator) {
            entry.flow = source_.fieldFor(entry.cell).flow(entry.cell.index, source_.stop);
            entry.locator.emplace(*entry.flow.bed);
        }
        const auto place = entry.locator->find(point);
        if (!place) {
            return std::nullopt;
        }
        return entry.flow.velocityAt(place->triangle, place->at);
    }

    const WaterSource& source_;
    std::vector<Entry> entries_;
    std::size_t last_ = 0;
};

/// A dab whose middle is on a rock or a bank becomes a ring of smaller ones.
void spreadDryDabs(FoamSources& sources, TrailProbe& probe) {
    constexpr int count = 8;
    FoamSources parts;
    for (const FoamSource& dab : sources) {
        const bool isDry = dab.order > 0 && !probe.velocityAt(dab.position);
        for (int part = 0; isDry && part < count; ++part) {
            const Point place =
                dab.position + directionAt(fullTurn * part / count) * (0.65 * dab.radius);
            parts.push_back({place, dab.radius / 2, dab.strength / 2, dab.lasting, dab.order});
        }
    }
    sources.insert(sources.end(), parts.begin(), parts.end());
}

/// One node's foam in a window. Each cell's trails are traced once, and cached.
class FoamMap {
public:
    FoamMap(const WaterSource& source, const Foam& foam, const Window& window, double leastWidth);

    Key key() const { return key_; }
    Raster draw() const;

private:
    /// A cell that has sources.
    struct Origin {
        WaterCell cell;
        std::vector<FoamSource> sources; ///< All but those of its obstacles.
        std::vector<FoamDab> erasers;
        Key key = 0;
    };
    struct Trails;

    std::vector<FoamDab> dabsTouching(const Box& box, bool areErasers) const;
    void addOrigin(const WaterCell& cell);
    Trails trace(const Origin& origin) const;

    const WaterSource& source_;
    const Foam& foam_;
    Window window_;
    std::vector<Origin> origins_;
    std::vector<const Eddies*> eddies_;
    std::vector<FoamDab> erasers_;
    Key key_ = 0;
};

struct FoamMap::Trails {
    struct Trail {
        Box bounds;
        std::vector<FoamPuff> puffs;
    };

    std::vector<Trail> all;

    std::size_t bytes() const {
        std::size_t total = bytesOf(all) + sizeof(Trails);
        for (const Trail& trail : all) {
            total += bytesOf(trail.puffs);
        }
        return total;
    }
};

FoamMap::FoamMap(const WaterSource& source, const Foam& foam, const Window& window,
                 double leastWidth)
    : source_(source), foam_(foam), window_(window) {
    const Box near = window.bounds().grown(foam_.settings.range() + window.pixelSize);
    for (const WaterCell& cell : source_.cellsTouching(near)) {
        if (cell.cell().widest >= leastWidth) {
            addOrigin(cell);
        }
    }
    erasers_ = dabsTouching(window.bounds(), true);
    for (const auto& eddies : source_.water.eddies) {
        if (eddies->bounds().touches(window.bounds())) {
            eddies_.push_back(eddies.get());
            key_ = hashOf(key_, eddies->key(), foam_.settings.eddies);
        }
    }
    key_ = origins_.empty() && eddies_.empty() ? 0 : hashOf(key_, erasers_);
}

std::vector<FoamDab> FoamMap::dabsTouching(const Box& box, bool areErasers) const {

    std::vector<FoamDab> dabs;
    for (const int number : foam_.dabBounds.touching(box)) {
        if ((foam_.dabs[number].strength < 0) == areErasers) {
            dabs.push_back(foam_.dabs[number]);
        }
    }
    return dabs;
}

void FoamMap::addOrigin(const WaterCell& cell) {
    const FoamSettings& settings = foam_.settings;
    Origin origin{cell};
    for (const Span& span : cell.cell().spans) {
        addShearSources(cell.layout(), span, settings, origin.sources);
        addStepSources(cell.layout().courses[span.course], span, settings, origin.sources);
        if (const WaterLevels* levels = cell.levels) {
            const std::size_t first = origin.sources.size();
            const auto stations = cell.layout().stations(span);
            if (levels->flows.empty()) {
                addDropSources(stations,
                               std::span(levels->ofStations[span.course]).subspan(span.first),
                               settings, origin.sources);
            } else {
                addWhiteWaterSources(stations,
                                     std::span(levels->flows[span.course]).subspan(span.first),
                                     settings, origin.sources);
            }
            for (const Ledge& ledge : levels->ledgesTouching(cell.cell().bounds)) {
                gatherAtFoot(ledge, std::span(origin.sources).subspan(first));
            }
        }
    }
    for (const FoamDab& dab : dabsTouching(cell.cell().bounds, false)) {
        origin.sources.push_back({dab.position, dab.radius, dab.strength, 1, dab.order});
    }
    if (origin.sources.empty() && cell.cell().obstacles.empty() &&
        !mayHaveBoulders(cell.layout(), cell.cell())) {
        return;
    }
    const WaveTrains waves = wavesOrFlat(source_.water);
    double range = settings.range();
    for (const auto& obstacle : cell.cell().obstacles) {
        range = std::max(range, waves.rangeRadii() * obstacle->radius);
        origin.key = hashOf(origin.key, obstacle->key);
    }
    origin.erasers = dabsTouching(cell.cell().bounds.grown(range), true);
    origin.key =
        hashOf("foam trails", origin.key, cell.cell().key, settings, waves.key(), origin.sources,
               origin.erasers, source_.flowKeyOver(cell.cell().bounds.grown(range)));
    key_ = hashOf(key_, origin.key);
    origins_.push_back(std::move(origin));
}

FoamMap::Trails FoamMap::trace(const Origin& origin) const {
    const FoamSettings& settings = foam_.settings;
    const WaveTrains waves = wavesOrFlat(source_.water);
    FoamSources sources = origin.sources;
    for (const auto& obstacle : origin.cell.cell().obstacles) {
        const auto flow = nearFlowOf(source_, *obstacle, waves.rangeRadii());
        Crests crests;
        waves.trace(*flow, {}, crests);
        addObstacleSources(*flow, crests, settings, sources);
    }
    if (const auto wakes =
            source_.fieldFor(origin.cell).flow(origin.cell.index, source_.stop).wakes) {
        for (const Wake& wake : wakes->all) {
            addBoulderSource(wake.boulder, wake.velocity, settings, sources);
        }
    }
    TrailProbe probe(source_, origin.cell, origin.cell.cell().bounds.grown(settings.range()));
    Trails trails;
    spreadDryDabs(sources, probe);
    for (const FoamSource& source : sources) {
        // A dab lies in the bounds of several cells, and belongs to the one whose water holds it.
        if (!probe.beginAt(source.position) && source.order > 0) {
            continue;
        }
        Trails::Trail trail{.puffs = traceFoam(
                                source, [&](Point point) { return probe.velocityAt(point); },
                                settings, origin.erasers)};
        for (const FoamPuff& puff : trail.puffs) {
            trail.bounds.add(boxAround(puff.position, puff.radius));
        }
        trails.all.push_back(std::move(trail));
    }
    return trails;
}

Raster FoamMap::draw() const {
    const Box near = window_.bounds().grown(2 * window_.pixelSize);
    std::vector<FoamPuff> puffs;
    for (const Origin& origin : origins_) {
        const auto trails = source_.caches.shapes.make(origin.key, [&] { return trace(origin); });
        for (const auto& [bounds, own] : trails->all) {
            if (bounds.touches(near)) {
                std::ranges::copy_if(own, std::back_inserter(puffs), [&](const FoamPuff& puff) {
                    return near.grown(puff.radius).contains(puff.position);
                });
            }
        }
    }
    Raster amounts(window_.columns, window_.rows);
    for (const Eddies* eddies : eddies_) {
        eddies->addMap("foam", foam_.settings.eddies, window_, amounts);
    }
    return drawFoam(std::move(puffs), erasers_, window_, std::move(amounts));
}

} // namespace

Key foamKeyIn(const WaterSource& source, const Window& window, double leastWidth) {
    Key key = 0;
    for (const auto& foam : source.water.foams) {
        key += FoamMap(source, *foam, window, leastWidth).key();
    }
    return key;
}

Raster foamIn(const WaterSource& source, const Window& window, double leastWidth) {
    Raster most(window.columns, window.rows);
    for (const auto& foam : source.water.foams) {
        std::ranges::transform(most.values,
                               FoamMap(source, *foam, window, leastWidth).draw().values,
                               most.values.begin(), std::ranges::max);
    }
    return most;
}

} // namespace thalweg

#include "setups/excerpt.h"

#include "setups/draft_windows.h"
#include "setups/river_changes.h"

#include <atomic>
#include <set>

namespace thalweg {
namespace {

struct Margin {
    double widths = 0; ///< The cut is this far from the edit,
    int junctions = 0; ///< and then this much further along every reach.
};

constexpr std::array<Margin, 4> margins{{{25, 0}, {25, 1}, {35, 2}, {100, 1}}};
constexpr std::size_t mostPlaces = 200;

/// The steps of a drag start from the margin that last worked.
struct MarginHint {
    std::shared_ptr<std::atomic<std::size_t>> first = std::make_shared<std::atomic<std::size_t>>();
    static std::size_t bytes() { return sizeof(MarginHint); }
};

bool isConnectedAlike(const ReachGraph& first, const ReachGraph& second) {
    std::set<std::pair<int, int>> pairs;
    for (std::size_t reach = 0; reach < first.starts.size(); ++reach) {
        pairs.emplace(first.starts[reach], second.starts[reach]);
        pairs.emplace(first.ends[reach], second.ends[reach]);
    }
    return pairs.size() == first.junctions.size() && pairs.size() == second.junctions.size();
}

std::vector<int> cellsMissingFrom(const Water& other, const Water& water) {
    std::set<Key> keys;
    for (int cell = 0; cell < std::ssize(other.field.layout().cells); ++cell) {
        keys.insert(other.field.flowKey(cell));
    }
    std::vector<int> missing;
    for (int cell = 0; cell < std::ssize(water.field.layout().cells); ++cell) {
        if (!keys.contains(water.field.flowKey(cell))) {
            missing.push_back(cell);
        }
    }
    return missing;
}

Box regionAround(const Box& place, const Water& water, double widths) {
    constexpr double leastWidthMetres = 5;
    const BankLayout& layout = water.field.layout();
    double width = leastWidthMetres;
    for (const int cell : layout.cellBounds.touching(place)) {
        for (const Span& span : layout.cells[cell].spans) {
            width = std::max(width, layout.station(span.course, span.first).width);
        }
    }
    return place.grown(widths * width);
}

std::vector<int> reachesIn(const Water& water, const std::vector<Box>& regions,
                           std::vector<int> reaches) {
    const BankLayout& layout = water.field.layout();
    const Hydraulics& whole = *water.hydraulics;
    std::set<int> found(reaches.begin(), reaches.end());
    for (const Box& region : regions) {
        for (const int cell : layout.cellBounds.touching(region)) {
            for (const Span& span : layout.cells[cell].spans) {
                for (const Station& station : layout.stations(span)) {
                    found.insert(station.reach);
                }
            }
        }
    }
    // Culverts have no cells, but bring water.
    reaches.assign(found.begin(), found.end());
    for (const int reach : reaches) {
        for (const int junction : {whole.graph.starts[reach], whole.graph.ends[reach]}) {
            std::ranges::copy_if(whole.graph.reachesAt(junction), std::inserter(found, found.end()),
                                 [&](int other) { return whole.network.reaches[other]->culvert; });
        }
    }
    return {found.begin(), found.end()};
}

Hydraulics cutOut(const Water& water, const RiverNetwork& network, const std::vector<int>& reaches,
                  const std::vector<Box>& regions) {
    Hydraulics excerpt = partOf(*water.hydraulics, network, reaches);
    for (const auto& area : network.areas) {
        const Box bounds = boundsOf(area->polygon.front());
        if (std::ranges::any_of(regions, [&](const Box& box) { return box.touches(bounds); })) {
            excerpt.network.areas.push_back(area);
        }
    }
    return excerpt;
}

/// The same rivers, with only the reaches that a focus lays out, at the positions that it gives
/// them.
Rivers narrowed(Rivers rivers, const Focus* focus) {
    if (focus != nullptr) {
        const auto network = std::make_shared<RiverNetwork>(
            RiverNetwork{{}, rivers.network->areas, rivers.network->structures});
        for (const int reach : focus->reaches()) {
            network->reaches.push_back(rivers.network->reaches[reach]);
        }
        rivers.network = network;
    }
    return rivers;
}

/// Gives the changed reaches those positions. It fails if one of them is not laid out.
bool narrow(Changes& changes, const Focus& focus) {
    for (int& reach : changes.reaches) {
        const auto found = std::ranges::lower_bound(focus.reaches(), reach);
        if (found == focus.reaches().end() || *found != reach) {
            return false;
        }
        reach = static_cast<int>(found - focus.reaches().begin());
    }
    return true;
}

/// Pins go along with a line that moves.
bool hasSameSupply(const Rivers& before, const Rivers& after) {
    return std::ranges::equal(
        before.pins, after.pins, [&](const FlowPin& first, const FlowPin& second) {
            return first.kind == second.kind && first.value == second.value &&
                   (before.network != after.network || first.position == second.position);
        });
}

std::shared_ptr<Water> excerptAt(Margin margin, const Changes& changes, const Rivers& before,
                                 const Rivers& after, const NodeContext& context) {
    const auto& whole = context.outputBefore<Water>();
    Excerpt excerpt;
    std::vector<Box> regions;
    for (const Box& place : changes.places) {
        regions.push_back(regionAround(place, whole, margin.widths));
        excerpt.regions.push_back(regionAround(place, whole, margin.widths / 2));
    }
    excerpt.reaches = reachesIn(whole, regions, changes.reaches);
    for (int step = 0; step < margin.junctions; ++step) {
        excerpt.reaches = withNeighbours(whole.hydraulics->graph, excerpt.reaches);
    }
    Hydraulics oldPart = cutOut(whole, *before.network, excerpt.reaches, regions);
    Hydraulics newPart = cutOut(whole, *after.network, excerpt.reaches, regions);
    if (!isConnectedAlike(oldPart.graph, newPart.graph)) {
        return nullptr;
    }
    const auto layOut = [&](Hydraulics& cut, const Rivers& rivers) {
        const auto layout = std::make_shared<BankLayout>(
            layOutBanks(cut, rivers.banks, context.stop, rivers.obstacles));
        return Water(std::make_shared<Hydraulics>(std::move(cut)), whole.field.withLayout(layout));
    };
    Key key = hashOf("unedited excerpt", context.before->output.key, excerpt.reaches);
    for (const auto& area : oldPart.network.areas) {
        key = hashOf(key, area->id);
    }
    const auto unedited = context.caches.shapes.make(key, [&] { return layOut(oldPart, before); });
    auto water = std::make_shared<Water>(layOut(newPart, after));
    for (const int cell : cellsMissingFrom(*water, *unedited)) {
        excerpt.removed.push_back(whole.twinOf(unedited->cell(cell)));
        if (excerpt.removed.back() < 0) {
            return nullptr;
        }
    }
    std::ranges::sort(excerpt.removed);
    excerpt.added = cellsMissingFrom(*unedited, *water);
    water->excerpt = std::move(excerpt);
    draftAmongObstacles(*water, whole);
    water->ripples = whole.ripples;
    water->meshes = whole.meshes;
    return water;
}

} // namespace

std::shared_ptr<const NodeValue> waterNearEdit(const NodeContext& context) {
    const auto& before = dynamic_cast<const Rivers&>(*context.before->inputs.at("rivers").value);
    const auto after = context.input<Rivers>("rivers");
    auto changes = changesBetween(*before.network, *after->network);
    const auto brushed = changesBetween(before.banks.design.get(), after->banks.design.get());
    const Focus* focus = context.outputBefore<Water>().focus.get();
    if (!changes || !brushed || !hasSameSupply(before, *after) ||
        (focus != nullptr && !narrow(*changes, *focus))) {
        return nullptr;
    }
    std::ranges::copy(*brushed, std::back_inserter(changes->places));
    std::ranges::copy(changesBetween(*before.obstacles, *after->obstacles),
                      std::back_inserter(changes->places));
    if (changes->places.empty() || changes->places.size() > mostPlaces) {
        return changes->places.empty() ? context.before->output.value : nullptr;
    }
    const auto hint =
        context.caches.shapes.make(hashOf("margin", context.before->output.key, changes->reaches),
                                   [] { return MarginHint(); });
    for (std::size_t attempt = *hint->first; attempt < margins.size(); ++attempt) {
        if (auto water = excerptAt(margins[attempt], *changes, narrowed(before, focus),
                                   narrowed(*after, focus), context)) {
            *hint->first = attempt;
            return water;
        }
    }
    return nullptr;
}

} // namespace thalweg

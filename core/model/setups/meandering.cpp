#include "setups/meandering.h"

#include "base/parallel.h"
#include "editing/reach_surgery.h"
#include "geometry/segment_index.h"
#include "meander/oxbows.h"

namespace thalweg {
namespace {

/// What the lines must keep clear of, as it was before any moved.
struct MeanderBounds {
    std::vector<ReachFlow> flows;
    SegmentIndex lines;
    std::vector<int> owners; ///< The reach of each of those segments.
    SegmentIndex shores;
    BoxIndex areaBounds;
    std::vector<SegmentIndex> areas;

    std::size_t bytes() const {
        return bytesOf(flows, owners) + lines.bytes() + 2 * shores.bytes();
    }
};

MeanderBounds meanderBoundsOf(const Rivers& rivers) {
    MeanderBounds bounds{solveHydraulics(*rivers.network, rivers.pins, rivers.sizes).flows};
    std::vector<Segment> segments;
    for (int index = 0; index < std::ssize(rivers.network->reaches); ++index) {
        std::ranges::copy(segmentsOf(rivers.network->reaches[index]->points),
                          std::back_inserter(segments));
        bounds.owners.resize(segments.size(), index);
    }
    bounds.lines = SegmentIndex(std::exchange(segments, {}));
    std::vector<Box> boxes;
    for (const auto& area : rivers.network->areas) {
        boxes.push_back(bounds.areas.emplace_back(edgesOf(area->polygon)).bounds());
        std::ranges::copy(bounds.areas.back().segments(), std::back_inserter(segments));
    }
    bounds.shores = SegmentIndex(std::move(segments));
    bounds.areaBounds = BoxIndex(boxes);
    return bounds;
}

/// Says how freely the points of one reach may move. It is for one thread.
class Confinement {
public:
    Confinement(const MeanderBounds& bounds, int reach, const Box& extent, const Terrain* terrain)
        : bounds_(bounds), reach_(reach), width_(bounds.flows[reach].width), extent_(extent) {
        if (terrain != nullptr) {
            heightAt_ = TerrainTiles::Sampler(terrain->ground);
        }
    }

    double operator()(Point origin, Point place) const {
        const auto holdsOrigin = [&](int area) {
            return bounds_.areas[area].encloses(origin);
        };
        if (!extent_.contains(origin) ||
            std::ranges::any_of(bounds_.areaBounds.touching({origin, origin}), holdsOrigin)) {
            return 0;
        }
        return std::min(clearanceAt(origin, place), valleyAt(origin, place));
    }

private:
    /// Other lines move too, so each takes no more than half the land between them.
    double clearanceAt(Point origin, Point place) const {
        const double moved = distance(origin, place);
        double own = moved;
        double others = infinity;
        for (const int segment : bounds_.lines.touching(boxAround(place, moved + 6 * width_))) {
            const double apart = bounds_.lines[segment].distanceTo(place);
            if (const int other = bounds_.owners[segment]; other != reach_) {
                others = std::min(others, apart - bounds_.flows[other].width / 2);
            } else {
                own = std::min(own, apart);
            }
        }
        double room = (others - own) / 2;
        for (const int edge : bounds_.shores.touching(boxAround(place, 2 * width_))) {
            room = std::min(room, bounds_.shores[edge].distanceTo(place));
        }
        return smootherStep(room / width_ - 0.7);
    }

    /// A river cuts into its flood plain, and not into the hills. The ground is compared with that
    /// where the point began, less the valley's own fall.
    double valleyAt(Point origin, Point place) const {
        constexpr double valleySlope = 0.01;
        const double bank =
            1.2 + 2 * bounds_.flows[reach_].depth + valleySlope * distance(origin, place);
        const double rise = heightAt_ ? heightAt_(place) - heightAt_(origin) : 0;
        return std::isnan(rise) ? 0 : smootherStep(2 - 2 * std::abs(rise) / bank);
    }

    const MeanderBounds& bounds_;
    int reach_;
    double width_;
    Box extent_;
    HeightAt heightAt_;
};

struct MovedReach {
    MigratedLine line;
    std::vector<Polygon> oxbows;

    /// The metres along the new line of the place that was so far along the old.
    double alongFor(const MeasuredLine& measured, double origin) const {
        const auto after =
            std::ranges::lower_bound(line.origins.begin() + 1, line.origins.end() - 1, origin);
        const double* ends = &measured.distances()[after - line.origins.begin() - 1];
        return mix(ends[0], ends[1], (origin - after[-1]) / std::max(*after - after[-1], 1e-9));
    }

    std::size_t bytes() const {
        return bytesOf(line.points, line.origins, oxbows) + sizeof(MovedReach);
    }
};

class Meanderer {
public:
    Meanderer(const NodeContext& context, const MeanderSettings& settings)
        : context_(context), settings_(settings), terrain_(context.input<Terrain>("terrain")) {
        const NodeContext::Input& whole =
            (context.before ? context.before->inputs : context.inputs).at("rivers");
        bounds_ = context.caches.shapes.make(hashOf("meander bounds", whole.key), [&] {
            return meanderBoundsOf(dynamic_cast<const Rivers&>(*whole.value));
        });
    }

    /// It is null for a reach that stays.
    std::shared_ptr<const MovedReach> move(const Reach& reach, int index) const {
        constexpr double shortestWidths = 4;
        const ReachFlow& flow = bounds_->flows[index];
        const Box box = boundsOf(reach.points);
        if (reach.culvert || flow.isSurveyed || reach.channelType == ChannelType::Plain ||
            !box.touches(settings_.extent) ||
            (settings_.reaches && !settings_.reaches->contains(reach.id)) ||
            lengthOf(reach.points) < shortestWidths * flow.width) {
            return nullptr;
        }
        return context_.caches.shapes.make(
            keyOf(reach, flow, box.grown((8 + 6 * settings_.amount) * flow.width)), [&] {
                MovedReach moved{
                    migrate(reach.points,
                            {flow.width, settings_.amount, settings_.seed,
                             Confinement(*bounds_, index, settings_.extent, terrain_.get())},
                            context_.stop)};
                moved.oxbows = oxbowsOf(moved.line, flow.width);
                moved.line.cutoffs.clear();
                return moved;
            });
    }

    /// Where a point that marks a place on a river goes.
    Point carry(Point position, const RiverNetwork& network) const {
        const SegmentHit hit = bounds_->lines.nearest(position);
        const int index = hit ? bounds_->owners[hit.segment] : -1;
        const auto moved = index >= 0 && hit.distance < pinRange(bounds_->flows[index].width)
                               ? move(*network.reaches[index], index)
                               : nullptr;
        if (!moved) {
            return position;
        }
        const MeasuredLine line(moved->line.points);
        return line.pointAt(moved->alongFor(
            line, MeasuredLine(network.reaches[index]->points).alongNearest(position)));
    }

private:
    Key keyOf(const Reach& reach, const ReachFlow& flow, const Box& near) const {
        Key key = hashOf("meander", reach.points, flow.width, flow.depth, settings_.amount,
                         settings_.seed, settings_.extent,
                         terrain_ ? terrain_->ground.keyWithin(near) : 0);
        for (const int segment : bounds_->lines.touching(near)) {
            key += hashOf(bounds_->lines[segment], bounds_->flows[bounds_->owners[segment]].width);
        }
        for (const int edge : bounds_->shores.touching(near)) {
            key += hashOf(bounds_->shores[edge]);
        }
        return key;
    }

    const NodeContext& context_;
    const MeanderSettings& settings_;
    std::shared_ptr<const Terrain> terrain_;
    std::shared_ptr<const MeanderBounds> bounds_;
};

std::shared_ptr<const Reach> alongMovedLine(Reach reach, const MovedReach& moved) {
    const MeasuredLine line(moved.line.points);
    for (BankOffset& offset : reach.bankOffsets) {
        offset.along = moved.alongFor(line, offset.along);
    }
    reach.points = moved.line.points;
    return std::make_shared<const Reach>(std::move(reach));
}

/// During a drag the oxbows stay as they were, and so does each line that is not edited.
bool keepUnedited(const NodeContext& context, const Meanderer& meanderer, RiverNetwork& network) {
    const RiverNetwork& before =
        *dynamic_cast<const Rivers&>(*context.before->inputs.at("rivers").value).network;
    const RiverNetwork& result = *context.outputBefore<Rivers>().network;
    if (before.reaches.size() != network.reaches.size()) {
        return false;
    }
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        auto& reach = network.reaches[index];
        if (reach == before.reaches[index]) {
            reach = result.reaches[index];
        } else if (const auto moved = meanderer.move(*reach, index)) {
            reach = alongMovedLine(*reach, *moved);
        }
    }
    network.areas.insert(network.areas.end(), result.areas.begin() + std::ssize(before.areas),
                         result.areas.end());
    return true;
}

void moveAll(const NodeContext& context, const Meanderer& meanderer, bool keepsOxbows,
             RiverNetwork& network) {
    int id = unusedAreaId(network);
    parallelInOrder(network.reaches.size(), context.stop, [&](std::size_t index) {
        return [&, index,
                moved = meanderer.move(*network.reaches[index], static_cast<int>(index))] {
            if (!moved) {
                return;
            }
            network.reaches[index] = alongMovedLine(*network.reaches[index], *moved);
            for (const Polygon& oxbow :
                 keepsOxbows ? std::span(moved->oxbows) : std::span<const Polygon>()) {
                network.areas.push_back(
                    std::make_shared<const WaterArea>(WaterArea{id++, "", oxbow, AreaKind::Lake}));
            }
        };
    });
}

} // namespace

std::shared_ptr<Rivers> meandered(const NodeContext& context, const MeanderSettings& settings) {
    const auto input = context.input<Rivers>("rivers");
    auto rivers = std::make_shared<Rivers>(*input);
    if (settings.amount == 0 || input->network->reaches.empty()) {
        return rivers;
    }
    const Meanderer meanderer(context, settings);
    auto network = std::make_shared<RiverNetwork>(*input->network);
    if (!context.before) {
        moveAll(context, meanderer, settings.keepsOxbows, *network);
    } else if (!keepUnedited(context, meanderer, *network)) {
        return nullptr;
    }
    for (FlowPin& pin : rivers->pins) {
        pin.position = meanderer.carry(pin.position, *input->network);
    }
    for (Structure& structure : network->structures) {
        structure.position = meanderer.carry(structure.position, *input->network);
    }
    rivers->network = std::move(network);
    return rivers;
}

} // namespace thalweg

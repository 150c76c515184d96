#include "setups/fall_site.h"

#include "base/angles.h"
#include "base/dilation.h"
#include "base/error.h"
#include "free_surface/solids.h"
#include "setups/falls.h"
#include "setups/mesh_solids.h"
#include "values/obstacle_height.h"

namespace thalweg {
namespace {

constexpr std::array fallLengths{1.0, 500.0};

/// A branch with less than this fraction of the water is left out.
constexpr double leastBranchInFall = 0.03;

/// It runs downstream, whichever way it was drawn.
Segment fallLineOf(const Node& node, const Water& water) {
    if (const auto& ends = node.get<Numbers>("line"); !ends.empty()) {
        const Segment line{{ends[0], ends[1]}, {ends[2], ends[3]}};
        const BankLayout& layout = water.field.layout();
        const auto start = layout.nearestInterval(line.start, 1);
        const bool isBackwards =
            start &&
            cross(line.vector(), layout.station(start->course, start->station).leftward) < 0;
        return isBackwards ? Segment{line.end, line.start} : line;
    }
    if (const std::vector<Drop> drops = freeDropsOf(water); !drops.empty()) {
        return drops.front().line;
    }
    throw Error("Node {} found no unused drop of 1.5 m or more on any river. Give it a line, or "
                "make a drop by pinning two levels.",
                node.id);
}

/// Returns the bounds, in a box's own axes, of the river that runs through it from a station on.
Box banksBelow(StationRef start, const BankLayout& layout, const FallBox& box) {
    Box banks;
    double travelled = 0;
    for (std::optional<StationRef> from = start; from; from = layout.courses[from->course].joins) {
        const auto stations =
            std::span(layout.courses[from->course].stations).subspan(from->station);
        for (const Station& station : stations) {
            banks.add(box.toOwn(station.left()));
            banks.add(box.toOwn(station.right()));
            if (box.toOwn(station.centre).x > box.size[0] ||
                travelled + station.along - stations.front().along > 2 * box.size[0]) {
                return banks;
            }
        }
        travelled += stations.back().along - stations.front().along;
    }
    return banks;
}

/// Raises the land that lies some way from the water into a wall, so that no water runs off over
/// a low bank. The levels are `noValue` on land.
void wallOffLand(const Raster& levels, double step, Raster& ground) {
    constexpr double splashMetres = 0.4;
    constexpr float wallMetres = 1.5F;
    Raster near = levels;
    dilate({&near}, static_cast<int>(std::ceil(splashMetres / step)));
    Raster all = near;
    dilate({&all}, levels.columns + levels.rows);
    for (std::size_t sample = 0; sample < ground.values.size(); ++sample) {
        if (std::isnan(near.values[sample])) {
            ground.values[sample] =
                std::fmax(ground.values[sample], all.values[sample] + wallMetres);
        }
    }
}

/// Between the pixels round a point that have a value.
float knownValueAt(const Raster& raster, Point pixel) {
    double sum = 0;
    double weights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int column = static_cast<int>(pixel.x) + corner % 2;
        const int row = static_cast<int>(pixel.y) + corner / 2;
        const double weight = (1 - std::abs(pixel.x - column)) * (1 - std::abs(pixel.y - row));
        if (!std::isnan(raster.at(column, row))) {
            sum += weight * raster.at(column, row);
            weights += weight;
        }
    }
    return weights > 0.5 ? static_cast<float>(sum / weights) : noValue;
}

} // namespace

FallSite::FallSite(const NodeContext& context)
    : context_(context),
      water_(context.input<Water>("water")),
      terrain_(context.input<Terrain>("terrain")) {
    if (!terrain_ || !terrain_->carving || !water_->levels) {
        throw Error("Node {} needs ground to fall over. Wire a carve node to its terrain, and put "
                    "it after the level node.",
                    context.node.id);
    }
    fitPlanTo(fallLineOf(context.node, *water_));
    constexpr double roughSamples = 64;
    rough_ = surveyAt(std::max(plan_.size[0], plan_.size[1]) / roughSamples, plan_);
    double lowestLevel = infinity;
    for (std::size_t sample = 0; sample < rough_.ground.values.size(); ++sample) {
        const double ground = rough_.ground.values[sample];
        const double level = rough_.levels.values[sample];
        if (std::isnan(ground)) {
            throw Error("The terrain has no height under part of node {}. Make its box smaller.",
                        context.node.id);
        }
        if (!std::isnan(level)) {
            waterVolume_ += std::max(level - ground, 0.0) * rough_.step * rough_.step;
            surfaceArea_ += rough_.step * rough_.step;
            lowestGround_ = std::min(lowestGround_, ground);
            lowestLevel = std::min(lowestLevel, level);
            highestLevel_ = std::max(highestLevel_, level);
        }
    }
    if (waterVolume_ == 0) {
        throw Error("There is no water in the box of node {}. Put its line along a river.",
                    context.node.id);
    }
    // A sheet has two sides.
    surfaceArea_ += 2 * (highestLevel_ - lowestLevel) * surfaceArea_ / plan_.size[0];
}

void FallSite::fitPlanTo(const Segment& line) {
    const std::string& id = context_.node.id;
    const BankLayout& layout = water_->field.layout();
    if (!(line.length() >= fallLengths[0] && line.length() <= fallLengths[1])) {
        throw Error("The line of node {} must be {:g} to {:g} m long.", id, fallLengths[0],
                    fallLengths[1]);
    }
    const auto start = layout.nearestInterval(line.at(0), 1);
    if (!start) {
        throw Error("The line of node {} does not start in a river. Move it, or clear it to take "
                    "the highest drop.",
                    id);
    }
    const Station& inlet = layout.station(start->course, start->station);
    plan_ = {line.at(0), unit(line.vector()), 0, {line.length(), 0, 0}};
    discharge_ = inlet.discharge;
    if (const double width = context_.number("width"); width > 0 && width < inlet.span()) {
        throw Error("Node {} is narrower than its river of {:.1f} m. Raise its width.", id,
                    inlet.span());
    }
    Box banks = banksBelow(*start, layout, plan_);
    const double asked = context_.number("width");
    banks = asked > 0 ? boxAround({}, asked / 2) : banks.grown(0.5 + 0.05 * banks.size().y);
    plan_.corner = plan_.toMap(0, banks.low.y);
    plan_.size[1] = banks.size().y;
    gaugeSides();
}

void FallSite::gaugeSides() {
    const auto acrossLine = [&](Point from, Point to) {
        const Segment line{plan_.toMap(from.x, from.y), plan_.toMap(to.x, to.y)};
        double sum = 0;
        for (const int cell : water_->field.layout().cellBounds.touching(line.bounds())) {
            sum += water_->field.flow(cell, context_.stop).dischargeAcross(line);
        }
        return sum;
    };
    const auto [length, width, height] = plan_.size;
    if (const double entering = acrossLine({0, width}, {});
        entering > (1 + leastBranchInFall) * discharge_) {
        discharge_ = entering;
    }
    sideDischarges_ = {acrossLine({}, {length, 0}), acrossLine({length, width}, {0, width})};
    for (double& side : sideDischarges_) {
        side = std::abs(side) > leastBranchInFall * discharge_ ? side : 0;
    }
    if (discharge_ + sideDischarges_[0] + sideDischarges_[1] < leastBranchInFall * discharge_) {
        throw Error("The water of node {} leaves through the sides of its box. Aim its line down "
                    "the river, or raise its width.",
                    context_.node.id);
    }
}

FallSite::Survey FallSite::surveyAt(double step, const FallBox& box) const {
    const PixelGrid grid{{}, step};
    const PixelRect rect = grid.cover(box.bounds()).grown(3);
    const Water& seated = *terrain_->carving->water;
    const Raster ground = terrain_->ground.heights(grid, rect, Sampling::Centres, context_.stop);
    const Raster levels =
        SurfaceTiles(seated.cells(), grid, context_.caches).levels(rect, context_.stop);
    const FlowPixels flow =
        FlowTiles(seated.field, grid, context_.caches.tiles).pixels(rect, context_.stop);

    const Raster blank(static_cast<int>(std::lround(box.size[0] / step)),
                       std::max(1, static_cast<int>(std::lround(box.size[1] / step))));
    Survey survey{step, blank, blank, blank, blank};
    for (int row = 0; row < blank.rows; ++row) {
        for (int column = 0; column < blank.columns; ++column) {
            const Point pixel =
                grid.window(rect).toPixels(box.toMap((column + 0.5) * step, (row + 0.5) * step));
            const Point velocity{knownValueAt(flow.east, pixel), knownValueAt(flow.north, pixel)};
            survey.ground.at(column, row) = knownValueAt(ground, pixel);
            survey.levels.at(column, row) = knownValueAt(levels, pixel);
            survey.ahead.at(column, row) = static_cast<float>(dot(box.axis, velocity));
            survey.leftward.at(column, row) = static_cast<float>(cross(box.axis, velocity));
        }
    }
    return survey;
}

Key FallSite::key() const {
    Key hash = hashOf(plan_, discharge_, rough_.ground.values, rough_.levels.values);
    hash = sideDischarges_ == std::array<double, 2>() ? hash : hashOf(hash, sideDischarges_);
    for (const auto& obstacle : water_->field.layout().obstacles->touching(plan_.bounds())) {
        hash = hashOf(hash, obstacle->key);
    }
    for (const PlacedMesh& mesh : water_->meshes->scene) {
        hash = mesh.bounds().plan.touches(plan_.bounds()) ? hashOf(hash, mesh.key()) : hash;
    }
    return hash;
}

double FallSite::levelNear(Point own) const {
    double nearest = infinity;
    double level = highestLevel_;
    for (int row = 0; row < rough_.levels.rows; ++row) {
        for (int column = 0; column < rough_.levels.columns; ++column) {
            const double apart = distance(own, Point{column + 0.5, row + 0.5} * rough_.step);
            if (!std::isnan(rough_.levels.at(column, row)) && apart < nearest) {
                nearest = apart;
                level = rough_.levels.at(column, row);
            }
        }
    }
    return level;
}

void FallSite::addRocks(const FallBox& box, SimulationDomain& domain) const {
    const WaterSource source(*water_, context_.caches, context_.stop);
    for (const PlacedMesh& mesh : water_->meshes->scene) {
        if (mesh.bounds().plan.touches(box.bounds())) {
            addMeshSolid(mesh, box, domain, context_.stop);
        }
    }
    for (const auto& obstacle : water_->field.layout().obstacles->touching(box.bounds())) {
        if (obstacle->mesh) {
            PlacedMesh mesh = *obstacle->mesh;
            mesh.height += standingHeightOf(*obstacle, source, terrain_.get());
            addMeshSolid(mesh, box, domain, context_.stop);
        }
        if (obstacle->isSection) {
            continue;
        }
        const SolidGrid grid = gridOf(obstacle->solid, 2);
        const double height = standingHeightOf(*obstacle, source, terrain_.get()) - box.floor;
        const Point heading = directionOfHeading(obstacle->heading);
        const Point turn{dot(box.axis, heading), cross(box.axis, heading)};
        const auto turned = [&](const SolidGrid::Vector& own, Point offset, double up) {
            const Point flat = turnedTo(turn, {own[0], own[1]}) + offset;
            return Vector3{static_cast<float>(flat.x), static_cast<float>(flat.y),
                           static_cast<float>(own[2] + up)};
        };
        std::vector<SurfacePoint> points;
        points.reserve(grid.positions.size());
        for (std::size_t vertex = 0; vertex < grid.positions.size(); ++vertex) {
            points.push_back({turned(grid.positions[vertex], box.toOwn(obstacle->position), height),
                              turned(grid.normals[vertex], {}, 0)});
        }
        addSolid(points, domain, context_.stop);
    }
}

SimulationDomain FallSite::domainIn(const FallBox& box, double cellSize) const {
    const auto count = [&](int axis) {
        return static_cast<int>(std::lround(box.size[axis] / cellSize));
    };
    SimulationDomain domain({count(0), count(1), count(2)}, static_cast<float>(cellSize));
    domain.discharge = static_cast<float>(discharge_);
    domain.sideDischarges = {static_cast<float>(sideDischarges_[0]),
                             static_cast<float>(sideDischarges_[1])};
    Survey fine = surveyAt(cellSize / 2, box);
    wallOffLand(fine.levels, fine.step, fine.ground);
    for (float& height : fine.ground.values) {
        height = static_cast<float>(std::fmin(height - box.floor, box.size[2] + 1));
    }
    setGround(fine.ground, domain, context_.stop);
    domain.cells.forEachInLayer(0, [&](int column, Voxel voxel) {
        const int x = 2 * std::clamp(voxel[0], SimulationDomain::leadCells,
                                     count(0) - 1 - SimulationDomain::leadCells);
        const int y = 2 * domain.ledRowOf(voxel[1]);
        if (const double level = fine.levels.at(x, y); !std::isnan(level)) {
            domain.columns[column] = {static_cast<float>(level - box.floor),
                                      {fine.ahead.at(x, y), fine.leftward.at(x, y), 0}};
        }
    });
    addRocks(box, domain);
    for (const int end : {0, count(0) - 1}) {
        if (domain.wetCellsAt(end).empty()) {
            throw Error("At the {} end of node {}, the water is less than one cell ({:.2g} m) "
                        "deep. Move its line, or choose a smaller cell_size.",
                        end == 0 ? "upper" : "lower", context_.node.id, cellSize);
        }
    }
    return domain;
}

} // namespace thalweg

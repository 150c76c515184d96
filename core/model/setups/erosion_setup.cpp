#include "setups/erosion_setup.h"

#include "base/easing.h"
#include "base/text.h"
#include "geometry/polyline.h"
#include "gis/dem.h"
#include "network/hydraulic_geometry.h"
#include "node_data/erosion_marks.h"
#include "setups/ground_grid.h"
#include "values/values.h"

namespace thalweg {
namespace {

constexpr double perHour = 1.0 / 3600;
constexpr GridLimits erosionLimits{1.1e6, ErosionSetup::mostCells, 5e4};

struct Physics {
    const char* name;
    double ErosionSettings::* member;
    const char* unit;
    double toSi;
    double least;
    double greatest;
    const char* help;
};

constexpr std::array<Physics, 15> allPhysics{{
    {"rain", &ErosionSettings::rain, "mm/h", 1e-3 * perHour, 0.01, 1e4,
     "This much rain falls evenly over the ground."},
    {"raindrops", &ErosionSettings::dropRain, "mm/h", 1e-3 * perHour, 0.01, 1e4,
     "This much rain falls as single drops in random places."},
    {"drop_depth", &ErosionSettings::dropDepth, "m", 1, 1e-3, 10,
     "Each raindrop leaves this depth of water on its cell."},
    {"evaporation", &ErosionSettings::evaporation, "1/h", perHour, 1e-6, 1000,
     "Higher values dry the water up sooner. At 1, a third of it is left after an hour."},
    {"roughness", &ErosionSettings::roughness, "", 1, 0.01, 0.3,
     "Rougher ground slows the running water. The value is Manning's n."},
    {"capacity", &ErosionSettings::capacity, "s", 1, 1e-6, 1e4,
     "Higher values let water carry more soil, so it cuts deeper. Faster and steeper water also "
     "carries more."},
    {"thin_depth", &ErosionSettings::thinDepth, "m", 1, 1e-3, 100,
     "Water this shallow carries half as much soil as deep water does."},
    {"erosion_rate", &ErosionSettings::erosionRate, "1/h", perHour, 1e-6, 1e4,
     "Higher values make water pick up soil sooner."},
    {"deposition_rate", &ErosionSettings::depositionRate, "1/h", perHour, 1e-6, 1e4,
     "Higher values make water drop the soil that it cannot carry sooner."},
    {"talus", &ErosionSettings::talusDegrees, "°", 1, 1, 89,
     "Soft ground slides where it is steeper than this angle. Hard rock can stand steeper."},
    {"wet_talus", &ErosionSettings::wetTalusDegrees, "°", 1, 1, 89,
     "Ground at the water's edge slides where it is steeper than this angle. Lower values let a "
     "river cut wider banks."},
    {"slumping", &ErosionSettings::slumping, "m²/s", 1, 1e-9, 1000,
     "Higher values make ground that is too steep slide faster."},
    {"creep", &ErosionSettings::creep, "m²/s", 1, 1e-9, 1000,
     "Higher values round off all the ground faster."},
    {"wash", &ErosionSettings::wash, "m²/s", 1, 1e-9, 1000,
     "Higher values round off the ground under water faster, which widens gullies."},
    {"unevenness", &ErosionSettings::unevenness, "", 1, 1e-3, 1,
     "Higher values make the rock's hardness vary more from place to place."},
}};

bool takesWaterFrom(const Node& node, const std::string& source) {
    const std::vector<std::string> chosen = splitAtCommas(node.get<std::string>("sources"));
    const bool isOfRivers = node.get<std::string>("preset") == "rivers";
    const bool isOfPreset = source != "springs" && (source == "rivers") == isOfRivers;
    return std::ranges::count(chosen, source) > 0 ||
           (isOfPreset && std::ranges::count(chosen, "preset") > 0);
}

ErosionSettings erosionSettingsOf(const Node& node, double cellSize) {
    ErosionSettings settings = erosionPreset(node.get<std::string>("preset"), cellSize);
    for (const Physics& physics : allPhysics) {
        if (const double given = node.get<double>(physics.name); given > 0) {
            settings.*physics.member = given * physics.toSi;
        }
    }
    settings.rain = takesWaterFrom(node, "rain") ? settings.rain : 0;
    settings.dropRain = takesWaterFrom(node, "raindrops") ? settings.dropRain : 0;
    return settings;
}

/// Calls `visit(column, row, share)`, with the cell's distance as a share of the radius.
template <typename Visit>
void forEachCellNear(const Window& window, Point centre, double radius, Visit visit) {
    const PixelRect rect = window.pixelsIn(boxAround(centre, radius));
    for (auto row = rect.row; row < rect.row + rect.rows; ++row) {
        for (auto column = rect.column; column < rect.column + rect.columns; ++column) {
            if (const double fraction = distance(window.toMap(column, row), centre) / radius;
                fraction < 1) {
                visit(column, row, fraction);
            }
        }
    }
}

/// Over the cells that have ground, so that none of it is lost.
void pour(ErosionSetup& setup, const Window& window, const Spring& spring, double width) {
    const double radius = std::max(width / 2, 1.5 * window.pixelSize);
    std::vector<float*> cells;
    forEachCellNear(window, spring.position, radius, [&](int column, int row, double) {
        if (!std::isnan(setup.heights.at(column, row))) {
            cells.push_back(&setup.inflow.at(column, row));
        }
    });
    for (float* inflow : cells) {
        *inflow += static_cast<float>(spring.discharge / static_cast<double>(cells.size()));
    }
}

/// A river is poured in where it rises or comes onto the grid, and then what it gains on its way.
void pourRivers(ErosionSetup& setup, const Window& window, const Rivers& rivers) {
    const Hydraulics hydraulics = solveHydraulics(*rivers.network, rivers.pins, rivers.sizes);
    const Box inner = window.bounds().grown(-2 * window.pixelSize);
    const auto isOnGround = [&](Point point) {
        const Point pixel = window.toPixels(point);
        return inner.contains(point) &&
               !std::isnan(setup.heights.at(std::lround(pixel.x), std::lround(pixel.y)));
    };
    for (int index = 0; index < std::ssize(hydraulics.flows); ++index) {
        const ReachFlow& flow = hydraulics.flows[index];
        const MeasuredLine line(hydraulics.network.reaches[index]->points);
        const bool isFed =
            !hydraulics.graph.above(index).inflows.empty() && isOnGround(line.pointAt(0));
        double carried = isFed ? flow.discharge.in : 0;
        const double steps = std::ceil(line.length() / window.pixelSize);
        for (int step = 0; step <= steps && boundsOf(line.points()).touches(inner); ++step) {
            const Point point = line.pointAt(line.length() * step / steps);
            const double due =
                isOnGround(point) ? mix(flow.discharge.in, flow.discharge.out, step / steps) : 0;
            if (const double gain = due - std::exchange(carried, due); gain > 0) {
                pour(setup, window, {point, gain}, flow.width);
            }
        }
    }
}

Raster protectionOf(const NodeContext& context, const Window& window, const TerrainTiles& ground) {
    const std::optional<GroundMask> mask = maskOf(context, ground.bounds());
    if (!mask) {
        return {window.columns, window.rows};
    }
    Raster fractions = heightsIn(mask->values, mask->placeOf(window), context.stop);
    for (float& fraction : fractions.values) {
        fraction = std::fmin(std::fmax(fraction, 0.0F), 1.0F);
    }
    return fractions;
}

/// The ground beyond an extent is not eroded, so it must not be left at the top of a cliff.
void protectRim(Raster& protection, const Window& window, const Box& terrain) {
    const Box box = window.bounds();
    const double band = std::min(24 * window.pixelSize, std::min(box.size().x, box.size().y) / 8);
    const Box beyond = box.grown(window.pixelSize);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            const Point point = window.toMap(column, row);
            for (const Point edge : {Point{beyond.low.x, point.y}, Point{beyond.high.x, point.y},
                                     Point{point.x, beyond.low.y}, Point{point.x, beyond.high.y}}) {
                if (terrain.contains(edge)) {
                    const auto fraction =
                        static_cast<float>(1 - smootherStep(distance(point, edge) / band));
                    protection.at(column, row) = std::max(protection.at(column, row), fraction);
                }
            }
        }
    }
}

} // namespace

std::vector<Parameter> erosionPhysicsParameters() {
    std::vector<Parameter> parameters;
    parameters.reserve(allPhysics.size());
    for (const Physics& physics : allPhysics) {
        parameters.push_back({physics.name, 0.0, physics.unit, physics.least, physics.greatest,
                              physics.help, false, "the preset's"});
    }
    return parameters;
}

bool erodesWithRivers(const Node& node) {
    return node.inputs.contains("rivers") && takesWaterFrom(node, "rivers");
}

Window erosionWindowOf(const NodeContext& context) {
    return groundWindowOf(context.node, context.input<Terrain>("terrain")->ground, erosionLimits);
}

ErosionSetup erosionSetupOf(const NodeContext& context) {
    const TerrainTiles& ground = context.input<Terrain>("terrain")->ground;
    const Window window = erosionWindowOf(context);
    ErosionSetup setup{.cellSize = window.pixelSize,
                       .heights = heightsIn(ground, window, context.stop),
                       .settings = erosionSettingsOf(context.node, window.pixelSize),
                       .isClosed = context.text("edges") == "walls",
                       .inflow = {window.columns, window.rows},
                       .protection = protectionOf(context, window, ground)};
    if (std::ranges::all_of(setup.heights.values,
                            [](float height) { return std::isnan(height); })) {
        throw Error(
            "No cell of node {} has a height. Check the terrain, its extent and its cell_size.",
            context.node.id);
    }
    const auto& marks = context.data<ErosionMarks>();
    for (const Spring& spring : marks.springs) {
        if (takesWaterFrom(context.node, "springs")) {
            pour(setup, window, spring, widthForDischarge(spring.discharge));
        }
    }
    if (erodesWithRivers(context.node)) {
        pourRivers(setup, window, *context.input<Rivers>("rivers"));
    }
    for (const ProtectedDisc& guard : marks.guards) {
        forEachCellNear(
            window, guard.position, guard.radius, [&](int column, int row, double fraction) {
                float& protection = setup.protection.at(column, row);
                protection =
                    std::max(protection, static_cast<float>(smootherStep(3 * (1 - fraction))));
            });
    }
    if (extentOf(context.node)) {
        protectRim(setup.protection, window, ground.bounds());
    }
    return setup;
}

} // namespace thalweg

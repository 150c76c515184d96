#include "preview/world.h"

#include "base/error.h"
#include "base/parallel.h"
#include "nodes/node_types.h"
#include "project/wiring.h"

#include <algorithm>

namespace thalweg {
namespace {

/// A plain has no edge worth framing.
constexpr double widestDemMetres = 1e7;

/// The document's rivers and ground in the usual graph, for while its own is broken.
Document rewired(const Document& document) {
    const auto rivers = std::ranges::find(document.nodes, &riversNode(), &Node::type);
    Document usual =
        makeDocument(document.crs, rivers == document.nodes.end() ? nullptr : rivers->data);
    for (const Node& node : document.nodes) {
        if (node.type == &terrainNode() || node.type == &plainNode() ||
            (node.type == &fractalNode() && node.inputs.empty())) {
            return withGround(std::move(usual), {"ground", node.type, node.parameters});
        }
    }
    return usual;
}

void keepFirstError(World& world, const Error& error) {
    if (world.error.empty()) {
        world.error = error.what();
    }
}

void addScene(World& world, const Document& document, const std::optional<Box>& focus,
              const std::stop_token& stop) {
    for (const Document& attempt :
         {document, withoutTerrain(document), rewired(document), makeDocument("", {})}) {
        try {
            world.evaluation = std::make_shared<Evaluation>(world.evaluator->evaluateAll(
                attempt, attempt.nodeOfType(exportNode()), stop, focus));
            world.scene = std::dynamic_pointer_cast<const Scene>(
                world.evaluation->values.at(world.evaluation->last).value);
            world.water = world.scene->water;
            world.terrain = world.scene->terrain;
            return;
        } catch (const Error& error) {
            keepFirstError(world, error);
        }
    }
}

void addPictures(World& world, const Document& document) {
    for (const Node& node : document.nodes) {
        if (node.type != &imageNode() || node.get<Paths>("file").empty()) {
            continue;
        }
        try {
            world.pictures.push_back(world.evaluator->evaluate<Backdrop>(document, node));
        } catch (const Error& error) {
            keepFirstError(world, error);
        }
    }
}

/// Adds what a local edit can change without laying out any water again.
void addDetails(World& world, const std::stop_token& stop) {
    world.waveTextures.clear();
    for (const Ripples& ripples : world.water->ripples) {
        world.waveTextures.push_back(ripples.texture());
    }
    world.falls = joinedFallsOf(world.source(stop));
    world.revetments = std::make_shared<std::vector<Revetment>>(
        revetmentsOf(*world.water, world.evaluator->caches()));
}

void measureHeights(World& world) {
    constexpr int samples = 48;
    constexpr double spareMetres = 30;
    std::vector<double> heights;
    if (!world.bounds.empty()) {
        const double side = std::max({world.bounds.size().x, world.bounds.size().y, 1.0});
        const Window window{
            {world.bounds.low.x, world.bounds.high.y}, side / samples, samples, samples};
        std::ranges::copy_if(world.terrain->uncarved().heights(window).values,
                             std::back_inserter(heights),
                             [](float height) { return !std::isnan(height); });
    }
    if (heights.empty()) {
        heights.push_back(std::fmax(TerrainTiles::Sampler(world.terrain->uncarved())({}), 0));
    }
    // Peaks and pits lie between the samples.
    const auto [lowest, highest] = std::ranges::minmax(heights);
    const double margin = spareMetres + 0.15 * (highest - lowest);
    world.lowest = lowest - margin;
    world.highest = highest + margin;
}

} // namespace

CellSource World::cells() const {
    CellSource all = shownWater().cells();
    all.fieldFor = [this](const WaterCell& cell) {
        const bool isRough =
            beforeDraft && &beforeDraft->field != cell.field && beforeDraft->twinOf(cell) < 0;
        return isRough ? cell.field->withSolver(Solver::Idw) : *cell.field;
    };
    return all;
}

WaterSource World::source(const std::stop_token& stop) const {
    WaterSource steady(shownWater(), evaluator->caches(), stop);
    steady.fieldFor = [fieldFor = cells().fieldFor](const WaterCell& cell) {
        return fieldFor(cell).steady();
    };
    return steady;
}

void World::solveEditedCells(const std::stop_token& stop) const {
    std::vector<int> bodies = excerpt ? excerpt->excerpt->added : std::vector<int>();
    std::erase_if(bodies, [&](int cell) { return excerpt->cell(cell).cell().isOverlap; });
    parallelFor(bodies.size(), stop, [&](std::size_t index) {
        cells().fieldFor(excerpt->cell(bodies[index])).flow(bodies[index], stop);
    });
}

const std::shared_ptr<const Water>& World::waterAt(Point point) const {
    const auto holdsIt = [&](const Box& region) {
        return region.contains(point);
    };
    return excerpt && std::ranges::any_of(excerpt->excerpt->regions, holdsIt) ? excerpt : water;
}

double World::dischargeAcross(const Segment& line, const std::stop_token& stop) const {
    const CellSource all = cells();
    double discharge = 0;
    for (const WaterCell& cell : all.cellsTouching(line.bounds())) {
        const Box& box = cell.cell().bounds;
        if (line.distanceTo(box.centre()) <= norm(box.size()) / 2) {
            discharge += all.fieldFor(cell).flow(cell.index, stop).dischargeAcross(line);
        }
    }
    return discharge;
}

World evaluateWorld(const std::shared_ptr<Evaluator>& evaluator, const Document& document,
                    const std::stop_token& stop, const std::optional<Box>& focus) {
    World world{evaluator};
    addScene(world, document, focus, stop);
    addPictures(world, document);
    world.masonry =
        std::make_shared<std::vector<Masonry>>(masonryOf(*world.water, world.terrain.get()));
    addDetails(world, stop);
    world.bounds =
        world.water->focus ? world.water->focus->bounds() : world.water->field.layout().bounds();
    if (world.terrain) {
        const Box dem = world.terrain->ground.bounds();
        world.bounds.add(dem.size().x < widestDemMetres ? dem : Box());
        measureHeights(world);
    }
    return world;
}

std::optional<World> afterLocalEdit(World world, const Document& edited,
                                    const std::stop_token& stop) {
    const Node* last = activeNode(edited, exportNode());
    const auto scene = last == nullptr || last->id != world.evaluation->last
                           ? nullptr
                           : std::dynamic_pointer_cast<const Scene>(
                                 world.evaluator->evaluateLocally(*world.evaluation, edited, stop));
    if (!scene) {
        return std::nullopt;
    }
    world.terrain = scene->terrain;
    world.scene = scene->water->excerpt ? world.scene : scene;
    if (scene->water->excerpt) {
        world.excerpt = scene->water;
    } else if (scene->water != world.water) {
        const auto water = scene->water->derived();
        water->problems = world.water->problems;
        world.water = water;
        addDetails(world, stop);
    }
    return world;
}

} // namespace thalweg

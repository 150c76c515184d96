#include "setups/mesh_obstacles.h"

#include "base/angles.h"
#include "base/parallel.h"
#include "base/text.h"
#include "level/station_index.h"
#include "meshes/section.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// The sections of a scene are numbered from here, clear of the project's own obstacles.
constexpr int firstSectionId = 1'000'000;
constexpr double dryWaterline = -1e4;

struct MeshCut {
    std::vector<Ring> outlines;
    std::shared_ptr<const Shoal> shoal;

    std::size_t bytes() const { return bytesOf(edgesOf(outlines)) + (shoal ? shoal->bytes() : 0); }
};

Obstacles sectionsOfAsset(const Obstacle& obstacle, const PlacedMesh& asset, ResultCache& cache) {
    const Solid& solid = obstacle.solid;
    const Vector3 size{static_cast<float>(solid.length), static_cast<float>(solid.width),
                       static_cast<float>(solid.height)};
    const double bottom = -solid.sunk * solid.height;
    const PlacedMesh atRest = asset.fittedTo(size, {1, 0}, {}, bottom);
    std::vector<Ring> outlines =
        cache
            .make(hashOf("asset's section", atRest.key()),
                  [&] { return MeshCut{sectionOf(atRest, [](Point) { return 0.0; })}; })
            ->outlines;
    if (outlines.empty()) {
        // Something must carry the mesh, even if it has a gap at that height.
        outlines.push_back(ringOf(boxAround({}, 0.05)));
    }
    std::ranges::sort(outlines, {}, [](const Ring& ring) { return norm(boundsOf(ring).centre()); });
    Obstacles sections;
    for (Ring& outline : outlines) {
        for (Point& point : outline) {
            point = obstacle.toMap(point);
        }
        PlacedObstacle section = sectionObstacle(std::move(outline), obstacle.id, obstacle.asset);
        if (sections.empty()) {
            section.mesh = asset.fittedTo(size, directionOfHeading(obstacle.heading),
                                          obstacle.position, bottom);
            section.key = hashOf(section.key, section.mesh->key());
        }
        sections.push_back(std::make_shared<PlacedObstacle>(std::move(section)));
    }
    return sections;
}

/// The level of the nearest water over a box. It is rounded, so that a slight change of the river
/// leaves the sections as they are.
class LevelOver {
public:
    LevelOver(const Box& box, const HeightAt& level) : low_(box.low) {
        constexpr double stepMetres = 3;
        constexpr double mostSteps = 96;
        constexpr double roundingMetres = 0.02;
        const double side = std::max({box.size().x, box.size().y, 0.01}) * 1.001;
        const double steps = std::min(std::ceil(side / stepMetres), mostSteps);
        step_ = side / steps;
        count_ = static_cast<int>(steps) + 1;
        for (int row = 0; row < count_; ++row) {
            for (int column = 0; column < count_; ++column) {
                const double own = level(low_ + Point{column * step_, row * step_});
                levels_.push_back(
                    {static_cast<float>(roundingMetres * std::round(own / roundingMetres))});
            }
        }
    }

    double operator()(Point point) const {
        const Point place = (point - low_) / step_;
        const double last = count_ - 1.0001;
        return interpolated(levels_.data(), count_,
                            {std::clamp(place.x, 0.0, last), std::clamp(place.y, 0.0, last)})[0];
    }
    Key key() const { return hashOf(levels_); }

private:
    Point low_;
    double step_ = 1;
    int count_ = 0;
    std::vector<std::array<float, 1>> levels_;
};

HeightAt nearestLevelOf(const BankLayout& layout, const WaterLevels& levels) {
    return [&layout, &levels, stations = StationIndex(layout)](Point point) {
        if (const int pool = levels.poolAt(point, true); pool >= 0 || layout.courses.empty()) {
            return levels.pools[pool >= 0 ? pool : levels.poolBounds.nearest(point)].level;
        }
        const auto [interval, fraction, apart] = stations.nearest(point);
        const std::vector<double>& course = levels.ofStations[interval.course];
        return mix(course[interval.station], course[interval.station + 1], fraction);
    };
}

/// No water is deeper than half its width.
bool isOverBed(const Shoal& shoal, const BankLayout& layout, const Box& box) {
    double deepest = 0;
    for (const int cell : layout.cellBounds.touching(box)) {
        deepest = std::max(deepest, layout.cells[cell].widest / 2);
    }
    return std::ranges::any_of(shoal.depths.values, [&](float depth) { return depth < deepest; });
}

Problem drySceneProblem(const PlacedMesh& mesh, const BankLayout& layout, const HeightAt& level) {
    const MeshBounds bounds = mesh.bounds();
    const Point place = bounds.plan.centre();
    return {"dry-meshes",
            fmt::format("No mesh of {} stands in the water. Its first lies at x {:.0f}, y {:.0f} "
                        "and from {:.1f} to {:.1f} m high. "
                        "The rivers lie round x {:.0f}, y {:.0f}, and the nearest is {:.1f} m "
                        "high. Check the axes, and that the project's origin "
                        "(--origin) is the level's own. A rock that is to be placed or scattered "
                        "is added as an asset.",
                        mesh.asset->fileName, place.x, place.y, bounds.bottom, bounds.top,
                        layout.bounds().centre().x, layout.bounds().centre().y, level(place)),
            place};
}

} // namespace

std::shared_ptr<const ObstacleSet> withAssets(const std::shared_ptr<const ObstacleSet>& obstacles,
                                              const UserMeshes& meshes, ResultCache& cache,
                                              Problems& problems) {
    if (std::ranges::all_of(obstacles->all(),
                            [](const auto& each) { return each->asset.empty(); })) {
        return obstacles;
    }
    Obstacles all;
    for (const auto& obstacle : obstacles->all()) {
        if (const PlacedMesh* asset = meshes.assetNamed(obstacle->asset)) {
            std::ranges::move(sectionsOfAsset(*obstacle, *asset, cache), std::back_inserter(all));
            continue;
        }
        all.push_back(obstacle);
        if (!obstacle->asset.empty()) {
            problems.push_back({"missing-asset",
                                fmt::format("Obstacle {} uses the asset \"{}\", which no earlier "
                                            "meshes node provides. A plain rock stands in.",
                                            obstacle->id, printable(obstacle->asset)),
                                obstacle->position});
        }
    }
    return std::make_shared<ObstacleSet>(std::move(all));
}

MeshesInWater meshesInWater(const UserMeshes& meshes, const BankLayout& layout,
                            const WaterLevels& levels, ResultCache& cache,
                            const std::stop_token& stop) {
    MeshesInWater found{.waterlines = std::vector(meshes.scene.size(), dryWaterline)};
    const HeightAt nearest = meshes.scene.empty() ? HeightAt() : nearestLevelOf(layout, levels);
    std::vector<std::shared_ptr<const MeshCut>> cuts(meshes.scene.size());
    parallelFor(cuts.size(), stop, [&](std::size_t index) {
        const PlacedMesh& mesh = meshes.scene[index];
        const Box box = mesh.bounds().plan;
        if (layout.cellBounds.touching(box).empty()) {
            return;
        }
        const LevelOver level(box, nearest);
        found.waterlines[index] = level(box.centre());
        cuts[index] = cache.make(hashOf("mesh in water", mesh.key(), level.key()), [&] {
            MeshCut cut{sectionOf(mesh, std::cref(level))};
            cut.shoal = std::make_shared<Shoal>(shoalOf(mesh, std::cref(level), cut.outlines));
            return cut;
        });
    });
    for (int index = 0; index < std::ssize(cuts); ++index) {
        if (!cuts[index]) {
            continue;
        }
        for (const Ring& outline : cuts[index]->outlines) {
            found.sections.push_back(std::make_shared<PlacedObstacle>(
                sectionObstacle(outline, firstSectionId + index, meshes.scene[index].asset->name)));
        }
        if (isOverBed(*cuts[index]->shoal, layout, meshes.scene[index].bounds().plan)) {
            found.shoals.push_back(cuts[index]->shoal);
        }
    }
    if (!meshes.scene.empty() && !layout.cells.empty() && found.empty()) {
        found.problems = {drySceneProblem(meshes.scene.front(), layout, nearest)};
    }
    return found;
}

} // namespace thalweg

#include "bake/export_densities.h"

#include "bake/scatter_budget.h"
#include "region_effects/scatter_density.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// The real props of this many squares show what a kind looks like, and how tightly pebbles pack.
constexpr std::size_t sampledSquares = 8;
constexpr std::size_t mostVariants = 128;

ExportInstance variantOf(const Prop& prop, const DensityCell& cell) {
    const Point ahead = cell.axis == Point() ? Point{1, 0} : unit(cell.axis);
    ExportInstance variant{
        .height = prop.kind == PropKind::Pebble ? 0.15 * prop.scales[2] / cell.size : 0,
        .axis = {dot(ahead, prop.axis), cross(ahead, prop.axis)},
        .scales = prop.scales,
        .colour = prop.colour};
    for (float& scale : variant.scales) {
        scale /= static_cast<float>(cell.size);
    }
    return variant;
}

/// Takes a kind's variants from the squares that hold most of it, and scales its counts to theirs.
void calibrate(PropKind kind, std::vector<std::pair<double, GridIndex>> counts,
               const RegionScatter& scatter, const ScatterSettings& settings, ExportJob& job,
               ExportProps& props) {
    std::ranges::sort(counts, std::greater());
    const std::size_t fuller = (counts.size() + 1) / 2;
    const std::size_t sampled = std::min(sampledSquares, fuller);
    double expected = 0;
    std::vector<ExportInstance> found;
    job.forEach(sampled, [&](std::size_t index) {
        const auto [count, square] = counts[index * fuller / sampled];
        std::vector<DensityCell> cells = densitiesIn(scatter, settings, square, props.cellMetres);
        std::erase_if(cells, [&](const DensityCell& cell) { return cell.kind != kind; });
        std::vector<ExportInstance> own;
        for (const auto real = kind == PropKind::Pebble ? scatter.pebblesIn(square)
                                                        : scatter.plantsIn(square);
             const Prop& prop : real->all) {
            if (prop.kind == kind) {
                own.push_back(
                    variantOf(prop, std::ranges::min(cells, {}, [&](const DensityCell& cell) {
                                  return distance(cell.centre, prop.position);
                              })));
            }
        }
        return [&, own, more = count] {
            expected += more;
            found.insert(found.end(), own.begin(), own.end());
        };
    });
    const std::size_t kept = std::min(found.size(), mostVariants);
    for (std::size_t index = 0; index < kept; ++index) {
        props.variants.push_back(found[index * found.size() / kept]);
    }
    for (ExportDensity& cell : props.cells) {
        cell.count *= static_cast<double>(found.size()) / expected;
    }
    props.cells.resize(found.empty() ? 0 : props.cells.size());
}

ScatterSquares dressedSquaresOf(const ScatterSettings& settings, const RegionScatter& scatter,
                                const Box& box, Point origin) {
    std::vector<ScatterDensity> nodes;
    nodes.reserve(settings.pebbles.size() + settings.plants.size());
    for (const PebbleSettings& node : settings.pebbles) {
        nodes.push_back({node.extent, 1});
    }
    for (const PlantSettings& node : settings.plants) {
        nodes.push_back({node.extent, 1});
    }
    return scatterSquaresOf(nodes, scatter, box, origin, 0);
}

} // namespace

double addDensities(const Scene& scene, const Box& box, ExportJob& job,
                    std::vector<ExportProps>& all, const std::stop_token& stop) {
    constexpr std::size_t mostFineSquares = 15'000;
    const ScatterSettings& settings = scene.water->scatter;
    const RegionScatter scatter(*scene.water, scene.terrain.get(), *scene.caches, stop);
    const auto [squares, expected, range] =
        dressedSquaresOf(settings, scatter, box, {job.origin()[0], job.origin()[1]});
    if (range) {
        job.warn(fmt::format(
            "Pebbles and plants are exported only within {:.0f} m of the origin. For those of "
            "another place, export its extent.",
            *range));
    }
    const double cellMetres = squares.size() > mostFineSquares ? 1 : 0.5;
    std::map<PropKind, std::vector<std::pair<double, GridIndex>>> counts;
    job.forEach(squares.size(), [&, &places = squares](std::size_t index) {
        return [&, square = places[index],
                cells = densitiesIn(scatter, settings, places[index], cellMetres)] {
            std::map<PropKind, double> sums;
            for (const auto& [kind, centre, count, size, axis, height, slope, overWater] : cells) {
                sums[kind] += count;
                if (box.contains(centre)) {
                    all[static_cast<int>(kind)].cells.push_back(
                        {centre, count, size, axis, height, slope, overWater});
                }
            }
            for (const auto& [kind, sum] : sums) {
                counts[kind].emplace_back(sum, square);
            }
        };
    });
    double total = 0;
    for (auto& [kind, ofSquares] : counts) {
        ExportProps& props = all[static_cast<int>(kind)];
        props.cellMetres = cellMetres;
        calibrate(kind, std::move(ofSquares), scatter, settings, job, props);
        for (const ExportDensity& cell : props.cells) {
            total += cell.count;
        }
    }
    return total;
}

} // namespace thalweg

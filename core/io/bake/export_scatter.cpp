#include "bake/export_scatter.h"

#include "bake/export_assets.h"
#include "bake/export_densities.h"
#include "bake/scatter_budget.h"
#include "free_surface/isosurface.h"
#include "region_effects/joined_fall.h"
#include "region_effects/region_woods.h"
#include "scatter/bed_picture.h"
#include "scatter/pebble_scatter.h"

namespace thalweg {
namespace {

constexpr double mostExportedProps = 5e6;
/// Past that, pebbles are thinned to this many, and so are plants.
constexpr double mostThinnedProps = 2e6;
constexpr double mostExportedTracks = 300'000;

ExportFallFrame exportFrameOf(const Isosurface& isosurface) {
    ExportFallFrame frame{.quads = isosurface.quads};
    const auto joined = [](Vector3 vector, float fourth) {
        return std::array{vector.x, vector.y, vector.z, fourth};
    };
    for (const Isosurface::Vertex& vertex : isosurface.vertices) {
        frame.positions.push_back(joined(vertex.position, vertex.froth));
        frame.normals.push_back(joined(vertex.normal, vertex.thickness));
        frame.velocities.push_back(joined(vertex.velocity, 1));
    }
    return frame;
}

ExportEmitter exportEmitterOf(const Emitter& emitter) {
    const auto& [shape, forces, lifetime, scatter, sizes, colours] = emitter.style;
    ExportEmitter exported{.name = emitter.name,
                           .shape = static_cast<int>(shape),
                           .rate = emitter.rate,
                           .radius = emitter.radius,
                           .lifetime = lifetime,
                           .scatter = scatter,
                           .gravity = forces.gravity,
                           .drag = forces.drag,
                           .wind = forces.wind,
                           .floats = forces.floats,
                           .sizes = sizes,
                           .colours = colours};
    for (const auto& [position, height, velocity, rise] : emitter.sources) {
        exported.sources.push_back({position.x, position.y, height, velocity.x, velocity.y, rise});
    }
    return exported;
}

Point originOf(const ExportJob& job) {
    return {job.origin()[0], job.origin()[1]};
}

struct PropSquares {
    PropSquares(const Scene& scene, const Box& box, Point origin, const std::stop_token& stop) {
        const RegionScatter scatter(*scene.water, scene.terrain.get(), *scene.caches, stop);
        std::vector<ScatterDensity> nodes;
        for (const PebbleSettings& node : scene.water->scatter.pebbles) {
            nodes.push_back({node.extent, 1 / (node.size * node.size)});
        }
        pebbled = scatterSquaresOf(nodes, scatter, box, origin, mostExportedProps);
        nodes.clear();
        for (const PlantSettings& node : scene.water->scatter.plants) {
            // Plants keep to a band along each bank.
            nodes.push_back(
                {node.extent,
                 node.density * std::min(2 * node.band / RegionScatter::squares.pixelSize, 1.0)});
        }
        planted = scatterSquaresOf(nodes, scatter, box, origin, mostExportedProps);
    }

    bool areTooMany() const {
        return pebbled.expected + planted.expected > mostExportedProps || pebbled.range ||
               planted.range;
    }
    /// How many to export of those in `pebbled` or `planted`.
    double fractionOf(const ScatterSquares& derived) const {
        return areTooMany() ? mostThinnedProps / std::max(derived.expected, mostThinnedProps) : 1;
    }

    ScatterSquares pebbled;
    ScatterSquares planted;
};

/// Gives the particles of some squares and of the falls in a box, with their births scaled by
/// `fraction`. It counts all their tracks, but keeps no more than an export takes.
std::pair<ExportParticles, double> thinnedParticles(const Scene& scene, const Box& box,
                                                    const std::vector<GridIndex>& squares,
                                                    double fraction, ExportJob& job,
                                                    const std::stop_token& stop) {
    Water water = *scene.water;
    for (ParticleSettings& node : water.scatter.particles) {
        for (double* births : {&node.atFalls, &node.inRapids, &node.atRocks, &node.onWater}) {
            *births *= fraction;
        }
    }
    const RegionScatter scatter(water, scene.terrain.get(), *scene.caches, stop);
    ExportParticles particles{.origin = box.centre()};
    double tracks = 0;
    const auto add = [&](const Emission& emission) {
        tracks += static_cast<double>(emission.tracks.size());
        if (tracks <= mostExportedTracks) {
            std::ranges::transform(emission.emitters, std::back_inserter(particles.emitters),
                                   exportEmitterOf);
            std::ranges::copy(packTracks(emission.tracks, particles.origin, 0),
                              std::back_inserter(particles.tracks));
        }
    };
    if (!squares.empty()) {
        job.forEach(squares.size(), [&](std::size_t index) {
            return [&add, emission = scatter.emissionIn(squares[index])] {
                add(*emission);
            };
        });
    }
    for (const auto& fall : water.falls) {
        if (fall->frameCount() > 0 && box.contains(fall->facts().box.centre())) {
            add(*scatter.emissionAt(*fall));
        }
    }
    return {std::move(particles), tracks};
}

ExportProps modelsOf(PropKind kind) {
    ExportProps props{propNames.at(static_cast<int>(kind))};
    for (int level = 0; level < propDetailLevels; ++level) {
        const PropModel& model = modelOf(kind, level);
        props.levels.push_back({model.positions, model.normals, model.colours, model.triangles});
    }
    return props;
}

void addInstance(const Prop& prop, std::vector<ExportProps>& all) {
    all[static_cast<int>(prop.kind)].instances.push_back(
        {prop.position, prop.height, prop.axis, prop.scales, prop.colour, prop.overWater});
}

/// On a large network, only the squares that are nearest to the origin have woods.
void addWoods(const Scene& scene, const Box& box, ExportJob& job, std::vector<ExportProps>& all,
              const std::stop_token& stop) {
    constexpr std::size_t mostSquares = 2500;
    const RiverLook& look = *scene.water->look;
    if (!scene.terrain || look.isStandIn || look.woods == 0) {
        return;
    }
    const RegionWoods woods(*scene.water, *scene.terrain, *scene.caches, stop);
    std::vector<GridIndex> squares = woods.squaresNearWater(box);
    if (squares.size() > mostSquares) {
        std::ranges::stable_sort(squares, {}, [&](GridIndex square) {
            return distance(RegionWoods::boundsOf(square).centre(), originOf(job));
        });
        squares.resize(mostSquares);
        job.warn(
            fmt::format("Trees and shrubs are exported only within {:.0f} m of the origin. For "
                        "those of another place, export its extent.",
                        distance(RegionWoods::boundsOf(squares.back()).centre(), originOf(job))));
    }
    job.forEach(squares.size(), [&](std::size_t index) {
        return [&all, &box, plants = woods.plantsIn(squares[index])] {
            for (const Prop& plant : plants->all) {
                if (box.contains(plant.position)) {
                    addInstance(plant, all);
                }
            }
        };
    });
}

void addPebblesAndPlants(const Scene& scene, const Box& box, ExportJob& job,
                         std::vector<ExportProps>& all, const std::stop_token& stop) {
    const PropSquares derived(scene, box, originOf(job), stop);
    const std::vector<GridIndex>& pebbled = derived.pebbled.squares;
    const std::vector<GridIndex>& planted = derived.planted.squares;

    double pebbleFraction = derived.fractionOf(derived.pebbled);
    if (pebbleFraction < 1 || derived.pebbled.range) {
        pebbleFraction = std::min(pebbleFraction, densestPebbleScatter);
        job.warn(describeThinning("pebbles", pebbleFraction, derived.pebbled));
    }
    const double plantFraction = derived.fractionOf(derived.planted);
    if (plantFraction < 1 || derived.planted.range) {
        job.warn(describeThinning("plants", plantFraction, derived.planted));
    }
    Water water = *scene.water;
    for (PlantSettings& node : water.scatter.plants) {
        node.density *= plantFraction;
    }
    const RegionScatter scatter(water, scene.terrain.get(), *scene.caches, stop);

    job.forEach(pebbled.size() + planted.size(), [&](std::size_t index) {
        const auto props = index < pebbled.size()
                               ? scatter.pebblesIn(pebbled[index], pebbleFraction)
                               : scatter.plantsIn(planted[index - pebbled.size()]);
        return [&all, &box, props] {
            for (const Prop& prop : props->all) {
                if (box.contains(prop.position)) {
                    addInstance(prop, all);
                }
            }
        };
    });
}

} // namespace

std::vector<ExportFall> exportFalls(const WaterSource& source, const Box& box) {
    std::vector<ExportFall> falls;
    for (const auto& joined : joinedFallsOf(source)) {
        const Waterfall& fall = joined->fall();
        const FallFacts& facts = fall.facts();
        if (facts.box.bounds().touches(box)) {
            falls.push_back({fall.id(), facts.box.corner, facts.box.axis, facts.box.floor,
                             facts.box.size, facts.margin, facts.topLevel, facts.framesInSecond,
                             fall.frameCount(), joined->key(),
                             [joined](int number) { return exportFrameOf(joined->frame(number)); },
                             joined->looks()});
        }
    }
    return falls;
}

ExportParticles exportParticles(const Scene& scene, const Box& box, ExportJob& job,
                                const std::stop_token& stop) {
    std::vector<ScatterDensity> nodes;
    for (const ParticleSettings& node : scene.water->scatter.particles) {
        nodes.push_back({node.extent, node.onWater * node.style.lifetime});
    }
    const ScatterSquares derived = scatterSquaresOf(
        nodes, RegionScatter(*scene.water, scene.terrain.get(), *scene.caches, stop), box,
        originOf(job), mostExportedTracks);
    // How many are born at rocks and in rapids is not known until they are traced.
    constexpr double headroom = 0.9;
    for (double fraction = mostExportedTracks / std::max(derived.expected, mostExportedTracks);;) {
        auto [particles, tracks] =
            thinnedParticles(scene, box, derived.squares, fraction, job, stop);
        if (tracks <= mostExportedTracks) {
            if (fraction < 1 || derived.range) {
                job.warn(describeThinning("particles", fraction, derived));
            }
            return std::move(particles);
        }
        fraction *= headroom * mostExportedTracks / tracks;
    }
}

bool hasTooManyProps(const Scene& scene, const Box& box, const std::stop_token& stop) {
    return PropSquares(scene, box, box.centre(), stop).areTooMany();
}

std::vector<ExportProps> exportProps(const Scene& scene, const Box& box, PropForm form,
                                     ExportJob& job, const std::stop_token& stop) {
    constexpr double mostAutomaticInstances = 150'000;
    std::vector<ExportProps> all;
    all.reserve(propNames.size());
    for (std::size_t kind = 0; kind < propNames.size(); ++kind) {
        all.push_back(modelsOf(static_cast<PropKind>(kind)));
    }
    const bool isDressed = job.hasBedPicture();
    job.expect(ExportStage::Props, isDressed ? 0.05 : 0.3);
    for (const Prop& boulder : scene.water->meshes->boulders.empty()
                                   ? exportBoulders(scene, box, job)
                                   : std::vector<Prop>()) {
        addInstance(boulder, all);
    }
    job.expect(ExportStage::Props, isDressed ? 0.15 : 0.7);
    addWoods(scene, box, job, all, stop);
    job.expect(ExportStage::Props, isDressed ? 0.8 : 0);
    const double count =
        form == PropForm::Instances || !isDressed ? 0 : addDensities(scene, box, job, all, stop);
    if (form != PropForm::Densities && count <= mostAutomaticInstances) {
        for (ExportProps& props : all) {
            props.cells.clear();
        }
        addPebblesAndPlants(scene, box, job, all, stop);
    }
    std::erase_if(all, [](const ExportProps& props) {
        return props.instances.empty() && props.cells.empty();
    });
    return all;
}

std::vector<Raster> exportBedPicture(const Scene& scene, const Window& window,
                                     const std::stop_token& stop) {
    constexpr double widestPropMetres = 3;
    const RegionScatter scatter(*scene.water, scene.terrain.get(), *scene.caches, stop);
    const Box near = window.bounds().grown(widestPropMetres);
    std::vector<Prop> all;
    for (const GridIndex square : scatter.squaresIn(near)) {
        for (const auto& props : {scatter.pebblesIn(square), scatter.plantsIn(square)}) {
            std::ranges::copy_if(props->all, std::back_inserter(all),
                                 [&](const Prop& prop) { return near.contains(prop.position); });
        }
    }
    return pictureOf(all, window);
}

} // namespace thalweg

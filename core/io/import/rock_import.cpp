#include "import/rock_import.h"

#include "base/error.h"
#include "base/text.h"
#include "geometry/overlay.h"
#include "gis/longitudes.h"
#include "gis/vector_file.h"
#include "import/numbers.h"
#include "node_data/geometry_json.h"
#include "project/obstacle_edits.h"
#include "project/river_edits.h"

namespace thalweg {
namespace {

struct SizeColumn {
    std::string name;
    double toRadius = 1;
    std::optional<Unit> unit;
};

/// From what follows the quantity in a column's name, such as "_cm" or " (ft)".
std::optional<Unit> unitOfEnding(std::string ending) {
    std::erase_if(ending, [](char letter) { return letter < 'a' || letter > 'z'; });
    if (ending == "mm") {
        return Unit{"mm", 1e-3};
    }
    return ending.empty() ? standardUnit(Quantity::Width) : unitNamed(Quantity::Width, ending);
}

std::string kindColumnOf(const LayerInfo& layer) {
    const auto found = std::ranges::find(layer.columns, "kind", lowered);
    return found == layer.columns.end() ? "" : *found;
}

/// Such as "Radius" or "diameter_cm". Its name is empty if there is none.
SizeColumn sizeColumnOf(const LayerInfo& layer) {
    for (const auto& [start, toRadius] : {std::pair("radius", 1.0), std::pair("diameter", 0.5)}) {
        for (const std::string& column : layer.columns) {
            if (const std::string name = lowered(trimmed(column)); name.starts_with(start)) {
                return {column, toRadius,
                        unitOfEnding(name.substr(std::string_view(start).size()))};
            }
        }
    }
    return {};
}

/// The rocks of one layer.
class RockLayer {
public:
    RockLayer(VectorFile& file, std::size_t number, std::string label)
        : info_(file.layers()[number]), size_(sizeColumnOf(info_)), label_(std::move(label)) {
        file.read(number, {size_.name, kindColumnOf(info_)}, [&](Feature feature) {
            if (features_.size() == mostObstacles) {
                throw Error("{}: it holds over {} rocks. Cut it down.", label_, mostObstacles);
            }
            if (!feature.points.empty() || !feature.polygons.empty()) {
                features_.push_back(std::move(feature));
            } else if (feature.lines.empty() && !feature.values.front().empty()) {
                throw Error("{}: feature {} has no position that can be read. Mend or delete it.",
                            label_, feature.id);
            }
        });
    }

    void moveTo(const Crs& project, const ImportOptions& options) {
        const Crs own = crsOf(project, options);
        const Reprojection toProject(own, project);
        const Reprojection toLonLat(project, project.geographic());
        std::erase_if(features_, [&](Feature& feature) {
            feature.forEachSequence([&](Polyline& points) { toProject.apply(points); });
            return options.clip &&
                   !options.clip->contains(nearLongitude(toLonLat(feature.bounds().centre()),
                                                         options.clip->centre().x));
        });
    }

    void addTo(std::vector<Obstacle>& rocks, const ImportOptions& options) const {
        const ReadNumbers sizes = readSizes(options);
        for (std::size_t row = 0; row < features_.size(); ++row) {
            for (const Point point : features_[row].points) {
                const double radius = radiusOf(features_[row], sizes.values[row]);
                Obstacle rock{.position = point,
                              .solid = {.length = 2 * radius, .width = 2 * radius}};
                rocks.push_back(weathered(rock, features_[row]));
            }
            for (const Polygon& polygon : unite(features_[row].polygons, 0)) {
                rocks.push_back(weathered(obstacleWithin(polygon.front()), features_[row]));
            }
        }
    }

private:
    /// GeoJSON that does not say otherwise claims longitude and latitude.
    Crs crsOf(const Crs& project, const ImportOptions& options) const {
        Box box;
        for (const Feature& feature : features_) {
            box.add(feature.bounds());
        }
        const bool fitsGlobe = fitsLonLat(box);
        if (!info_.crs.isNone() && !options.overridesCrs &&
            (fitsGlobe || !info_.crs.isGeographic())) {
            return info_.crs;
        }
        return options.crs.value_or(fitsGlobe ? Crs::lonLat() : project);
    }

    ReadNumbers readSizes(const ImportOptions& options) const {
        constexpr double largestMetres = 100;
        if (!size_.name.empty() && !size_.unit) {
            throw Error(
                "{}: the unit of column {} is not known. Name it radius, for metres, or end it "
                "in _cm, _mm or _ft.",
                label_, printable(size_.name));
        }
        TextColumn column{Quantity::Width,
                          size_.unit.value_or(Unit()),
                          {},
                          options.decimalMark,
                          [](std::size_t, double metres) {
                              return metres < largestMetres;
                          }};
        for (const Feature& feature : features_) {
            column.values.emplace_back(feature.values.front());
        }
        ReadNumbers sizes = readNumbers(column);
        if (sizes.ambiguous) {
            throw Error("{}: the comma in \"{}\" could be a decimal mark or a thousands separator. "
                        "Give --decimal-mark.",
                        label_, printable(column.values[*sizes.ambiguous]));
        }
        return sizes;
    }

    double radiusOf(const Feature& feature, std::optional<double> size) const {
        if (size_.name.empty()) {
            throw Error("{}: its points have no size. Add a column `radius`, in metres.", label_);
        }
        if (!size || *size <= 0) {
            throw Error("{}: feature {} has \"{}\" for its {}. Give it a size in metres.", label_,
                        feature.id, printable(feature.values.front()), printable(size_.name));
        }
        return *size * size_.toRadius;
    }

    /// Gives it a natural body above its waterline.
    Obstacle weathered(Obstacle rock, const Feature& feature) const {
        constexpr Key seedCount = 1'000'000;
        const Parameter& length = solidFields().front().parameter;
        if (!isOnMap(rock.position)) {
            throw Error("{}: feature {} is nowhere on the map. Check its CRS.", label_, feature.id);
        }
        const auto [least, most] = std::minmax(rock.solid.length, rock.solid.width);
        if (most > length.greatest) {
            throw Error("{}: feature {} is {:.0f} m across, and the limit is {:g}. Check its unit.",
                        label_, feature.id, most, length.greatest);
        }
        // In centimetres, so that a file gives the same rocks in whatever CRS it is saved.
        const Point place{std::round(100 * rock.position.x), std::round(100 * rock.position.y)};
        const bool isPier =
            lowered(info_.name + feature.values.back()).find("pier") != std::string::npos;
        const Solid typical = typicalSolid(isPier ? SolidKind::Pier : SolidKind::Rock,
                                           std::max(isPier ? most : least, length.least) / 2,
                                           static_cast<int>(hashOf(place) % seedCount));
        rock.solid = {.kind = typical.kind,
                      .length = std::max(rock.solid.length, length.least),
                      .width = std::max(rock.solid.width, length.least),
                      .height = std::min(typical.height, length.greatest),
                      .taper = typical.taper,
                      .roughness = typical.roughness,
                      .waterlineRoughness = 0,
                      .seed = typical.seed,
                      .footprint = rock.solid.footprint};
        return rock;
    }

    const LayerInfo& info_;
    SizeColumn size_;
    std::string label_;
    std::vector<Feature> features_;
};

void requireNearRivers(const std::vector<Obstacle>& rocks, const Document& document,
                       const std::string& label) {
    constexpr double nearMetres = 2000;
    const Box rivers = boundsOf(riversOf(document).network());
    const auto isNear = [&](const Obstacle& rock) {
        return rivers.grown(nearMetres).contains(rock.position);
    };
    if (!rivers.empty() && !rocks.empty() && std::ranges::none_of(rocks, isNear)) {
        throw Error("{}: its rocks are {:.0f} km from the rivers. Check its CRS.", label,
                    distance(rocks.front().position, rivers.centre()) / 1000);
    }
}

/// Saving a file in another CRS moves its rocks by millimetres.
void dropKnown(std::vector<Obstacle>& rocks, const Document& document) {
    constexpr double sameMetres = 0.05;
    const ObstacleSet known(obstaclesOf(document));
    std::erase_if(rocks, [&](const Obstacle& rock) {
        return std::ranges::any_of(
            known.touching({rock.position, rock.position}), [&](const auto& old) {
                return distance(old->position, rock.position) < sameMetres &&
                       std::abs(old->solid.length - rock.solid.length) < sameMetres;
            });
    });
}

} // namespace

Document importRocks(Document document, const std::filesystem::path& file,
                     const ImportOptions& options) {
    VectorFile source(file, options.codePage);
    const std::string label = printable(toText(file));
    // In a file of many layers, such as a whole project's, the rocks' must say what it is.
    const auto isOfRocks = [&](const LayerInfo& layer) {
        const std::string name = lowered(layer.name);
        return source.layers().size() == 1 || !sizeColumnOf(layer).name.empty() ||
               std::ranges::any_of(std::array{"rock", "boulder", "stone", "pier", "obstacle"},
                                   [&](const char* word) { return name.find(word) != name.npos; });
    };
    std::vector<Obstacle> rocks;
    for (std::size_t number = 0; number < source.layers().size(); ++number) {
        if (isOfRocks(source.layers()[number])) {
            RockLayer layer(source, number, label);
            layer.moveTo(Crs::parse(document.crs), options);
            layer.addTo(rocks, options);
        }
    }
    if (rocks.empty() && !options.clip) {
        throw Error(
            "{}: it holds no rocks. They are points with a `radius`, or polygons. A CSV must have "
            "the header x,y,radius. Among several layers, name theirs \"rocks\".",
            label);
    }
    requireNearRivers(rocks, document, label);
    dropKnown(rocks, document);
    return addObstacles(std::move(document), std::move(rocks));
}

} // namespace thalweg

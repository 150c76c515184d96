#include "importing/source_layer.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/file_use.h"
#include "gis/water_mask.h"

namespace thalweg {
namespace {

bool hasName(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::count(names, lowered(name), lowered) > 0;
}

std::vector<std::string> namesOf(const std::vector<LayerInfo>& layers,
                                 const std::vector<std::size_t>& chosen) {
    std::vector<std::string> names(chosen.size());
    std::ranges::transform(chosen, names.begin(),
                           [&](std::size_t layer) { return layers[layer].name; });
    return names;
}

template <typename Test>
std::vector<std::size_t> layersWhere(const std::vector<LayerInfo>& layers, Test test) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if ((layers[index].mayHaveLines || layers[index].mayHavePolygons) && test(layers[index])) {
            found.push_back(index);
        }
    }
    return found;
}

std::vector<std::size_t> chooseLayers(const VectorFile& file, const std::string& fileName,
                                      const ImportOptions& options) {
    const std::vector<LayerInfo>& layers = file.layers();
    auto all = layersWhere(layers, [](const LayerInfo&) { return true; });
    if (all.empty()) {
        throw Error(
            "{}: it has no lines and no polygons. Give river centre lines or water areas; in a "
            "CSV file, as WKT in a column that its first line names WKT.",
            fileName);
    }
    auto named = layersWhere(
        layers, [&](const LayerInfo& layer) { return hasName(options.layers, layer.name); });
    if (!named.empty()) {
        return named;
    }
    // A file of one layer is often named after its river, such as Bridge Creek.
    if (layers.size() == 1 && mentionsWater(layers.front().name)) {
        return all;
    }
    if (file.isOpenStreetMap()) {
        return layersWhere(layers, [](const LayerInfo& layer) {
            return layer.name == "lines" || layer.name == "multipolygons";
        });
    }
    auto water = layersWhere(
        layers, [](const LayerInfo& layer) { return roleOfLayer(layer.name) == LayerRole::Water; });
    const bool hasLines =
        std::ranges::any_of(water, [&](std::size_t layer) { return layers[layer].mayHaveLines; });
    auto unknown = layersWhere(layers, [&](const LayerInfo& layer) {
        return roleOfLayer(layer.name) == LayerRole::Unknown && layer.mayHaveLines && !hasLines;
    });
    if (unknown.empty() && water.empty()) {
        unknown = layersWhere(layers, [](const LayerInfo& layer) {
            return roleOfLayer(layer.name) == LayerRole::Unknown;
        });
    }
    if (unknown.size() > 1 || (unknown.empty() && water.empty())) {
        throw Error("{}: no layer is named like a river. Choose with --layer from: {}.", fileName,
                    joined(namesOf(layers, all)));
    }
    water.insert(water.end(), unknown.begin(), unknown.end());
    return water;
}

std::vector<std::size_t> chooseAndSurvey(const VectorFile& file,
                                         const std::vector<std::size_t>& all,
                                         const std::string& fileName, const ImportOptions& options,
                                         ImportSurvey& survey) {
    const std::size_t first = survey.layers.size();
    for (const std::size_t number : all) {
        survey.layers.push_back({file.layers()[number].name});
    }
    std::vector<std::size_t> chosen = chooseLayers(file, fileName, options);
    for (const std::size_t number : chosen) {
        survey.layers[first + (std::ranges::find(all, number) - all.begin())].isChosen = true;
        std::ranges::copy_if(
            file.layers()[number].columns, std::back_inserter(survey.columns),
            [&](const std::string& column) { return !hasName(survey.columns, column); });
    }
    return chosen;
}

/// The class columns, then any that may hold a name or a quantity.
std::vector<std::string> columnsToRead(const LayerInfo& info, const ImportOptions& options,
                                       bool isOpenStreetMap) {
    std::vector<std::string> available = info.columns;
    if (isOpenStreetMap) {
        available.insert(available.end(),
                         {"width", "est_width", "depth", "discharge", options.width.field,
                          options.discharge.field, options.depth.field});
    }
    std::vector<std::string> wanted{nameColumn(available), options.discharge.field,
                                    options.width.field, options.depth.field};
    for (const Quantity quantity : {Quantity::Discharge, Quantity::Width, Quantity::Depth,
                                    Quantity::DrainageArea, Quantity::StreamOrder}) {
        for (const KnownColumn& column : columnsFor(quantity, available)) {
            wanted.push_back(column.name);
        }
    }
    std::vector<std::string> columns = classColumns();
    std::ranges::copy_if(available, std::back_inserter(columns), [&](const std::string& column) {
        return !column.empty() && hasName(wanted, column);
    });
    return columns;
}

class LayerReader {
public:
    explicit LayerReader(const ImportOptions& options) : options_(options) {}

    SourceLayer read(VectorFile& file, std::size_t number, std::string label) {
        const LayerInfo& info = file.layers()[number];
        const std::vector<std::string> columns =
            columnsToRead(info, options_, file.isOpenStreetMap());
        SourceLayer layer{.label = std::move(label),
                          .crs = info.crs,
                          .columns = {columns.begin() + std::ssize(classColumns()), columns.end()},
                          .downstreamSchema = downstreamSchema(info.columns)};
        for (const std::string& column : layer.columns) {
            const auto place = std::ranges::find(info.columns, column) - info.columns.begin();
            layer.columnIsText.push_back(place == std::ssize(info.columns) ||
                                         info.columnIsText[place]);
        }
        constexpr std::size_t mostListed = 12;
        for (std::size_t column = 0; column < info.columns.size(); ++column) {
            if (!info.columnIsText[column] && layer.numberColumns.size() < mostListed) {
                layer.numberColumns.push_back(info.columns[column]);
            }
        }
        // Among OpenStreetMap's features, only those tagged as water are.
        const bool onlyKnown = file.isOpenStreetMap() || layer.downstreamSchema == "OpenStreetMap";
        file.read(number, columns,
                  [&](Feature feature) { take(layer, {std::move(feature)}, onlyKnown); });
        const AreaKind named = areaKindOfLayer(info.name);
        for (SourceFeature& feature : layer.features) {
            AreaKind& kind = feature.areaClass.areaKind;
            kind = kind == AreaKind::Unknown ? named : kind;
        }
        allColumns.insert(allColumns.end(), info.columns.begin(), info.columns.end());
        return layer;
    }

    std::vector<std::string> allColumns;

private:
    void take(SourceLayer& layer, SourceFeature feature, bool onlyKnown) {
        const auto isWanted = [&](const FeatureClass& found) {
            return found.role == LayerRole::Water ||
                   (found.role == LayerRole::Unknown && !onlyKnown);
        };
        const bool hadGeometry = !feature.lines.empty() || !feature.polygons.empty();
        layer.shapeless += feature.vertexCount() == 0 && !onlyKnown ? 1 : 0;
        feature.lineClass = classify(feature.values, true);
        feature.areaClass = classify(feature.values, false);
        feature.values.erase(feature.values.begin(),
                             feature.values.begin() + std::ssize(classColumns()));
        feature.values.shrink_to_fit();
        feature.points.clear();
        feature.lines.resize(isWanted(feature.lineClass) ? feature.lines.size() : 0);
        feature.polygons.resize(isWanted(feature.areaClass) && !feature.areaClass.isCulvert
                                    ? feature.polygons.size()
                                    : 0);
        if (feature.vertexCount() == 0) {
            layer.skipped += hadGeometry ? 1 : 0;
            return;
        }
        feature.forEachSequence([&](const Polyline& points) {
            if (!std::ranges::all_of(points, isFinite)) {
                throw Error("{}: feature {} has a coordinate that is not a finite number. Mend or "
                            "delete it.",
                            layer.label, feature.id);
            }
        });
        vertices_ += feature.vertexCount();
        if (vertices_ > mostVertices) {
            throw Error("{}: the input has more than {} vertices, which is the limit. Cut out a "
                        "region in a GIS, or simplify the lines.",
                        layer.label, mostVertices);
        }
        layer.features.push_back(std::move(feature));
    }

    const ImportOptions& options_;
    std::size_t vertices_ = 0;
};

SourceLayer maskLayer(const std::filesystem::path& path, const std::string& label) {
    WaterMask mask = readWaterMask(path);
    SourceLayer layer{.label = label, .crs = mask.crs, .features = {{}}};
    layer.features.front().polygons = std::move(mask.polygons);
    return layer;
}

void requireFields(const ImportOptions& options, const std::vector<SourceLayer>& layers,
                   const std::vector<std::string>& allColumns) {
    for (const std::string& field :
         {options.discharge.field, options.width.field, options.depth.field}) {
        if (!field.empty() && field != noColumn &&
            std::ranges::none_of(
                layers, [&](const SourceLayer& layer) { return hasName(layer.columns, field); })) {
            throw Error("{}: it has no column \"{}\". Its columns are: {}.", layers.front().label,
                        field, printable(joined(allColumns)));
        }
    }
}

} // namespace

Box SourceLayer::bounds() const {
    Box box;
    for (const SourceFeature& feature : features) {
        box.add(feature.bounds());
    }
    return box;
}

std::vector<SourceLayer> readSourceLayers(const ImportOptions& options,
                                          std::vector<std::string>& notes, ImportSurvey& survey) {
    LayerReader reader(options);
    std::vector<SourceLayer> layers;
    std::vector<std::string> allLayers;
    for (const std::filesystem::path& path : options.files) {
        const std::string fileName = printable(
            toText(path.has_filename() ? path.filename() : path.parent_path().filename()));
        if (isRasterFile(path)) {
            layers.push_back(maskLayer(path, fileName));
            continue;
        }
        VectorFile file(path);
        const auto all = layersWhere(file.layers(), [](const LayerInfo&) { return true; });
        std::ranges::copy(namesOf(file.layers(), all), std::back_inserter(allLayers));
        const std::vector<std::size_t> chosen =
            chooseAndSurvey(file, all, fileName, options, survey);
        const std::size_t before = layers.size();
        for (const std::size_t number : chosen) {
            const std::string label =
                all.size() == 1 ? fileName : fileName + ", layer " + file.layers()[number].name;
            if (SourceLayer layer = reader.read(file, number, label); !layer.features.empty()) {
                layers.push_back(std::move(layer));
            }
        }
        if (layers.size() == before) {
            throw Error("{}: layer {} is empty, or holds no rivers and no lakes. Check the export, "
                        "or choose another with --layer.",
                        fileName, joined(namesOf(file.layers(), chosen), " and "));
        }
        std::vector<std::size_t> leftOut;
        std::ranges::copy_if(all, std::back_inserter(leftOut), [&](std::size_t layer) {
            return std::ranges::count(chosen, layer) == 0;
        });
        if (!leftOut.empty() && !file.isOpenStreetMap()) {
            notes.push_back(fmt::format("{}: left out {}; --layer chooses others.", fileName,
                                        joined(namesOf(file.layers(), leftOut))));
        }
    }
    for (const std::string& name : options.layers) {
        if (!hasName(allLayers, name)) {
            throw Error("{}: there is no layer \"{}\" of lines or polygons. Choose from: {}.",
                        toText(options.files.front()), name, joined(allLayers));
        }
    }
    requireFields(options, layers, reader.allColumns);
    return layers;
}

} // namespace thalweg

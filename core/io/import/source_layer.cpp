#include "import/source_layer.h"

#include "base/error.h"
#include "base/number_words.h"
#include "base/text.h"
#include "gis/file_use.h"
#include "gis/water_mask.h"
#include "import/layer_choice.h"
#include "import/side_tables.h"
#include "import/topology.h"
#include "import/vertex_budget.h"
#include "mesh_files/mesh_file.h"
#include "meshes/from_above.h"

namespace thalweg {
namespace {

/// The class columns, then any that may hold a name, a quantity or a link.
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
    std::ranges::copy(topologyColumns(available), std::back_inserter(wanted));
    std::vector<std::string> columns = classColumns();
    std::ranges::copy_if(available, std::back_inserter(columns), [&](const std::string& column) {
        return !column.empty() && hasName(wanted, column);
    });
    return columns;
}

class LayerReader {
public:
    LayerReader(const ImportOptions& options, ImportSurvey& survey)
        : options_(options), survey_(survey) {}

    SourceLayer read(VectorFile& file, std::size_t number, std::string label) {
        JoinedLayer source(file, number);
        const LayerInfo& info = source.info();
        std::ranges::copy_if(
            info.columns, std::back_inserter(survey_.columns),
            [&](const std::string& column) { return !hasName(survey_.columns, column); });
        const std::vector<std::string> columns =
            columnsToRead(info, options_, file.isOpenStreetMap());
        SourceLayer layer{.label = std::move(label),
                          .crs = info.crs,
                          .columns = {columns.begin() + std::ssize(classColumns()), columns.end()},
                          .downstreamSchema = downstreamSchema(info.columns),
                          .hasAssumedCodePage = info.hasAssumedCodePage};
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
        const Filter filter{
            .isTagged = file.isOpenStreetMap() || layer.downstreamSchema == "OpenStreetMap",
            .schemaColumn = schemaClassColumn(info.columns),
            .takesPolygons = !namesBasins(info.name) || hasName(options_.layers, info.name),
            .areaKind = areaKindOfLayer(info.name)};
        const Crs& crs =
            options_.crs && (options_.overridesCrs || info.crs.isNone()) ? *options_.crs : info.crs;
        budget_.beginLayer(crs);
        if (survey_.sketch) {
            survey_.sketch->beginLayer(crs);
        }
        source.read(columns, [&](Feature feature) { take(layer, {std::move(feature)}, filter); });
        requireWithinLimit(layer);
        return layer;
    }

    void noteWhatMadeWay(std::vector<std::string>& notes) const {
        if (const auto degrees = budget_.keptDegrees()) {
            notes.push_back(
                fmt::format("The files are too large to read whole, so only the rivers within "
                            "{:.2g}° of the region count towards the water that enters it.",
                            *degrees));
        }
    }

private:
    struct Filter {
        bool isTagged = false; ///< As in OpenStreetMap, only what is tagged as water is water.
        std::string_view schemaColumn;
        bool takesPolygons = true;
        AreaKind areaKind =
            AreaKind::Unknown; ///< The layer's name gives this to areas of no class.
    };

    void take(SourceLayer& layer, SourceFeature feature, const Filter& filter) {
        const auto isWanted = [&](const FeatureClass& found) {
            return found.role == LayerRole::Water ||
                   (found.role == LayerRole::Unknown && !filter.isTagged);
        };
        const bool hadGeometry = !feature.lines.empty() || !feature.polygons.empty();
        layer.shapeless += feature.vertexCount() == 0 && !filter.isTagged ? 1 : 0;
        feature.lineClass = classify(feature.values, true, filter.schemaColumn);
        feature.areaClass = classify(feature.values, false, filter.schemaColumn);
        feature.values.erase(feature.values.begin(),
                             feature.values.begin() + std::ssize(classColumns()));
        feature.values.shrink_to_fit();
        if (feature.areaClass.areaKind == AreaKind::Unknown) {
            feature.areaClass.areaKind = filter.areaKind;
        }
        if (feature.lineClass.structure || feature.lineClass.isCoastline ||
            (feature.areaClass.areaKind == AreaKind::Sea && !feature.polygons.empty())) {
            layer.surroundings.push_back(std::move(feature));
            return;
        }
        feature.points.clear();
        feature.lines.resize(isWanted(feature.lineClass) ? feature.lines.size() : 0);
        feature.polygons.resize(isWanted(feature.areaClass) && !feature.areaClass.isCulvert &&
                                        filter.takesPolygons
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
        if (survey_.sketch) {
            survey_.sketch->add(feature);
        }
        isOverLimit_ = isOverLimit_ || !budget_.add(std::move(feature), layer.features);
        // A sketch needs the rest of the layer, since the user will choose a region on it.
        if (!survey_.sketch) {
            requireWithinLimit(layer);
        }
    }

    void requireWithinLimit(const SourceLayer& layer) const {
        if (isOverLimit_) {
            throw Error("{}: it has more than {} vertices, which is the limit. Choose a "
                        "{}region with --clip.",
                        layer.label, inWords(static_cast<double>(options_.mostVertices)),
                        options_.clip ? "smaller " : "");
        }
    }

    const ImportOptions& options_;
    ImportSurvey& survey_;
    VertexBudget budget_{options_};
    bool isOverLimit_ = false;
};

SourceLayer maskLayer(const std::filesystem::path& path, const std::string& label) {
    WaterMask mask = readWaterMask(path);
    SourceLayer layer{.label = label, .crs = mask.crs, .features = {{}}};
    layer.features.front().polygons = std::move(mask.polygons);
    return layer;
}

SourceLayer meshLayer(const std::filesystem::path& path, const std::string& label,
                      const MeshFrame& frame) {
    SourceLayer layer{.label = label, .features = {{}}, .isMesh = true};
    layer.features.front().polygons = coverOf(readMeshScene(path, frame));
    if (layer.features.front().polygons.empty()) {
        throw Error("{}: seen from above it covers no area, so it is no river's outline. Check "
                    "--mesh-axes.",
                    label);
    }
    return layer;
}

/// Reads the weirs and dams of a layer that is not water.
SourceLayer structuresIn(VectorFile& file, std::size_t number) {
    const LayerInfo& info = file.layers()[number];
    const std::string_view schemaColumn = schemaClassColumn(info.columns);
    const bool isNamed = !file.isOpenStreetMap() && !lowered(info.name).starts_with("nhd");
    SourceLayer layer{.crs = info.crs};
    file.read(number, classColumns(), [&](Feature read) {
        SourceFeature feature{std::move(read)};
        feature.lineClass = classify(feature.values, true, schemaColumn);
        if (isNamed && !feature.lineClass.structure) {
            feature.lineClass.structure = StructureKind::Dam;
        }
        if (feature.lineClass.structure) {
            layer.features.push_back(std::move(feature));
        }
    });
    return layer;
}

void addStructureLayers(VectorFile& file, const std::vector<std::size_t>& chosen,
                        std::vector<SourceLayer>& layers) {
    for (std::size_t number = 0; number < file.layers().size(); ++number) {
        const std::string& name = file.layers()[number].name;
        if (std::ranges::count(chosen, number) == 0 &&
            (file.isOpenStreetMap() ? name == "points" : mayHoldStructures(name))) {
            layers.push_back(structuresIn(file, number));
        }
    }
}

void noteLeftOut(const VectorFile& file, const std::string& fileName, std::vector<std::size_t> all,
                 const std::vector<std::size_t>& chosen, std::vector<std::string>& notes) {
    std::erase_if(all, [&](std::size_t layer) { return std::ranges::count(chosen, layer) > 0; });
    if (!all.empty() && !chosen.empty() && !file.isOpenStreetMap()) {
        notes.push_back(fmt::format("{}: left out {}; --layer chooses others.", fileName,
                                    joined(layerNames(file, all))));
    }
}

/// Sorts what a layer holds. Returns whether it has anything.
bool addLayerTo(SourceLayers& all, SourceLayer layer) {
    const bool isEmpty = layer.features.empty() && layer.surroundings.empty();
    if (!layer.surroundings.empty()) {
        all.surroundings.push_back({.label = layer.label,
                                    .crs = layer.crs,
                                    .features = std::exchange(layer.surroundings, {})});
    }
    if (!layer.features.empty()) {
        all.water.push_back(std::move(layer));
    }
    return !isEmpty;
}

void requireLayers(const ImportOptions& options, const std::vector<std::string>& all) {
    for (const std::string& name : options.layers) {
        if (!hasName(all, name)) {
            throw Error("{}: there is no layer \"{}\" of lines or polygons. Choose from: {}.",
                        toText(options.files.front()), name, joined(all));
        }
    }
}

/// A sea that comes with no river is read as any other water area.
void takeSeasAsWater(SourceLayers& all) {
    for (SourceLayer& layer : std::exchange(all.surroundings, {})) {
        std::erase_if(layer.features, [](const SourceFeature& feature) {
            return feature.areaClass.areaKind != AreaKind::Sea;
        });
        addLayerTo(all, std::move(layer));
    }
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

SourceLayers readSourceLayers(const ImportOptions& options, std::vector<std::string>& notes,
                              ImportSurvey& survey) {
    LayerReader reader(options, survey);
    std::string barren;
    SourceLayers found;
    std::vector<SourceLayer>& layers = found.water;
    std::vector<std::string> allLayers;
    for (const std::filesystem::path& path : options.files) {
        const std::string fileName = printable(
            toText(path.has_filename() ? path.filename() : path.parent_path().filename()));
        if (isMeshFile(path) || isRasterFile(path)) {
            layers.push_back(isMeshFile(path) ? meshLayer(path, fileName, options.meshFrame)
                                              : maskLayer(path, fileName));
            continue;
        }
        VectorFile file(path, options.codePage);
        const std::vector<std::size_t> all = shapeLayersOf(file, fileName);
        std::ranges::copy(layerNames(file, all), std::back_inserter(allLayers));
        const std::vector<std::size_t> chosen = chooseLayers(file, fileName, options, survey);
        bool hasAny = false;
        for (const std::size_t number : chosen) {
            const std::string label =
                all.size() == 1 ? fileName : fileName + ", layer " + file.layers()[number].name;
            hasAny = addLayerTo(found, reader.read(file, number, label)) || hasAny;
        }
        addStructureLayers(file, chosen, found.surroundings);
        if (!hasAny) {
            barren =
                fmt::format("{}: layer {} is empty, or holds no rivers and no lakes.", fileName,
                            joined(layerNames(file, chosen.empty() ? all : chosen), " and "));
            notes.push_back(barren);
        }
        noteLeftOut(file, fileName, all, chosen, notes);
    }
    reader.noteWhatMadeWay(notes);
    requireLayers(options, allLayers);
    if (layers.empty()) {
        takeSeasAsWater(found);
    }
    if (layers.empty()) {
        throw Error("{} Check the export, or choose another with --layer.",
                    barren.empty() ? "The files hold no rivers and no lakes." : barren);
    }
    requireFields(options, layers, survey.columns);
    return found;
}

} // namespace thalweg

#include "import/layer_choice.h"

#include "base/error.h"
#include "base/text.h"
#include "import/feature_classes.h"

namespace thalweg {
namespace {

template <typename Test>
std::vector<std::size_t> layersWhere(const VectorFile& file, Test test) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < file.layers().size(); ++index) {
        const LayerInfo& layer = file.layers()[index];
        if ((layer.mayHaveLines || layer.mayHavePolygons) && test(layer)) {
            found.push_back(index);
        }
    }
    return found;
}

std::vector<std::size_t> layersOfRole(const VectorFile& file, LayerRole role, bool needsLines) {
    return layersWhere(file, [&](const LayerInfo& layer) {
        return !layer.isEmpty && roleOfLayer(layer.name, layer.mayHaveLines) == role &&
               (layer.mayHaveLines || !needsLines);
    });
}

std::vector<std::size_t> chooseByNames(const VectorFile& file, const std::string& fileName) {
    const std::vector<LayerInfo>& layers = file.layers();
    if (file.isOpenStreetMap()) {
        return layersWhere(file, [](const LayerInfo& layer) {
            return layer.name == "lines" || layer.name == "multipolygons";
        });
    }
    auto full = layersWhere(file, [](const LayerInfo& layer) { return !layer.isEmpty; });
    // A file of one layer is often named after its river, such as Bridge Creek.
    if (full.empty() || (layers.size() == 1 && mentionsWater(layers.front().name) &&
                         (layers.front().mayHaveLines || !namesBasins(layers.front().name)))) {
        return full;
    }
    std::vector<std::size_t> water = layersOfRole(file, LayerRole::Water, false);
    std::vector<std::size_t> unknown;
    if (layersOfRole(file, LayerRole::Water, true).empty()) {
        unknown = layersOfRole(file, LayerRole::Unknown, true);
    }
    if (unknown.empty() && water.empty()) {
        unknown = layersOfRole(file, LayerRole::Unknown, false);
    }
    if (unknown.size() > 1 || (unknown.empty() && water.empty())) {
        throw Error("{}: no layer is named like a river. Choose with --layer from: {}.", fileName,
                    joined(layerNames(file, full)));
    }
    water.insert(water.end(), unknown.begin(), unknown.end());
    return water;
}

} // namespace

bool hasName(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::count(names, lowered(name), lowered) > 0;
}

std::vector<std::string> layerNames(const VectorFile& file,
                                    const std::vector<std::size_t>& layers) {
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(),
                           [&](std::size_t layer) { return file.layers()[layer].name; });
    return names;
}

std::vector<std::size_t> shapeLayersOf(const VectorFile& file, const std::string& fileName) {
    auto all = layersWhere(file, [](const LayerInfo&) { return true; });
    if (all.empty()) {
        throw Error("{}: it has no lines and no polygons. Give river centre lines or water areas; "
                    "in a CSV file, as WKT in a column named WKT.",
                    fileName);
    }
    return all;
}

std::vector<std::size_t> chooseLayers(const VectorFile& file, const std::string& fileName,
                                      const ImportOptions& options, ImportSurvey& survey) {
    const std::vector<std::size_t> all = shapeLayersOf(file, fileName);
    const std::size_t first = survey.layers.size();
    for (const std::size_t number : all) {
        survey.layers.push_back({file.layers()[number].name});
    }
    std::vector<std::size_t> chosen = layersWhere(
        file, [&](const LayerInfo& layer) { return hasName(options.layers, layer.name); });
    if (chosen.empty()) {
        chosen = chooseByNames(file, fileName);
    }
    for (const std::size_t number : chosen) {
        survey.layers[first + (std::ranges::find(all, number) - all.begin())].isChosen = true;
    }
    return chosen;
}

} // namespace thalweg

#include "gis/vector_file.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/vector_sources.h"

#include <ogrsf_frmts.h>

#include <map>

namespace thalweg {
namespace {

Polyline pointsOf(const OGRSimpleCurve& curve) {
    Polyline points(curve.getNumPoints());
    if (!points.empty()) {
        curve.getPoints(&points[0].x, sizeof(Point), &points[0].y, sizeof(Point));
    }
    return points;
}

void addLine(const OGRLineString& line, Feature& feature) {
    feature.lines.push_back(pointsOf(line));
    std::vector<double>& heights = feature.lineHeights.emplace_back();
    for (int index = 0; line.Is3D() != 0 && index < line.getNumPoints(); ++index) {
        heights.push_back(line.getZ(index));
    }
}

void addPolygon(const OGRPolygon& polygon, Feature& feature) {
    Polygon& rings = feature.polygons.emplace_back();
    for (const OGRLinearRing* ring : polygon) {
        Ring& points = rings.emplace_back(pointsOf(*ring));
        if (points.size() > 1 && points.front() == points.back()) {
            points.pop_back();
        }
    }
}

void addGeometry(const OGRGeometry* geometry, Feature& feature) {
    if (geometry == nullptr || geometry->IsEmpty() != 0) {
        return;
    }
    const OGRwkbGeometryType type = wkbFlatten(geometry->getGeometryType());
    if (geometry->hasCurveGeometry() != 0) {
        addGeometry(OGRGeometryUniquePtr(geometry->getLinearGeometry()).get(), feature);
    } else if (type == wkbPoint) {
        feature.points.push_back({geometry->toPoint()->getX(), geometry->toPoint()->getY()});
    } else if (type == wkbLineString) {
        addLine(*geometry->toLineString(), feature);
    } else if (type == wkbPolygon) {
        addPolygon(*geometry->toPolygon(), feature);
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *geometry->toGeometryCollection()) {
            addGeometry(part, feature);
        }
    }
}

/// Text that is not UTF-8 is taken to be in the code page, if one is given.
std::string recoded(std::string text, const std::string& codePage) {
    if (codePage.empty() || isUtf8(text)) {
        return text;
    }
    const std::unique_ptr<char, decltype(&VSIFree)> utf8(
        CPLRecode(text.c_str(), codePage.c_str(), CPL_ENC_UTF8), VSIFree);
    return utf8.get();
}

void requireKnownCodePage(const std::string& codePage) {
    startGdal();
    if (!codePage.empty() && CPLCanRecode("water", codePage.c_str(), CPL_ENC_UTF8) == 0) {
        throw UsageError("\"{}\" is not a known code page. Give --encoding a name such as CP1251, "
                         "ISO-8859-2 or SHIFT_JIS.",
                         printable(codePage));
    }
}

/// GDAL takes a shapefile for Latin-1 by a mark that most programs write whatever its text is.
bool hasAssumedCodePage(OGRLayer& layer) {
    const char* mark = layer.GetMetadataItem("LDID_VALUE", "SHAPEFILE");
    return mark != nullptr && std::string_view(mark) == "87" &&
           layer.GetMetadataItem("CPG_VALUE", "SHAPEFILE") == nullptr;
}

LayerInfo describe(OGRLayer& layer, const std::string& codePage) {
    LayerInfo info{printable(layer.GetName()), crsOf(layer.GetSpatialRef())};
    info.hasAssumedCodePage = codePage.empty() && hasAssumedCodePage(layer);
    OGRFeatureDefn& definition = *layer.GetLayerDefn();
    for (int field = 0; field < definition.GetFieldCount(); ++field) {
        info.columns.push_back(recoded(definition.GetFieldDefn(field)->GetNameRef(), codePage));
        info.columnIsText.push_back(definition.GetFieldDefn(field)->GetType() == OFTString);
    }
    const OGRwkbGeometryType type = wkbFlatten(layer.GetGeomType());
    const auto mayHave = [&](OGRwkbGeometryType single, OGRwkbGeometryType multiple) {
        return type == wkbUnknown || type == wkbGeometryCollection ||
               OGR_GT_IsSubClassOf(type, single) != 0 || OGR_GT_IsSubClassOf(type, multiple) != 0;
    };
    info.mayHaveLines = mayHave(wkbCurve, wkbMultiCurve);
    info.mayHavePolygons = mayHave(wkbSurface, wkbMultiSurface);
    return info;
}

/// GDAL gives a drawing as one layer, and the drawing's own layer of each entity in this column.
constexpr const char* drawingLayerColumn = "Layer";

std::vector<LayerInfo> describeDrawing(OGRLayer& entities, const std::string& codePage) {
    LayerInfo empty = describe(entities, codePage);
    empty.mayHaveLines = empty.mayHavePolygons = false;
    std::map<std::string, LayerInfo> layers;
    for (const auto& entity : entities) {
        Feature shapes;
        addGeometry(entity->GetGeometryRef(), shapes);
        const std::string name = printable(entity->GetFieldAsString(drawingLayerColumn));
        LayerInfo& layer = layers.try_emplace(name, empty).first->second;
        layer.name = name;
        layer.mayHaveLines = layer.mayHaveLines || !shapes.lines.empty();
        layer.mayHavePolygons = layer.mayHavePolygons || !shapes.polygons.empty();
    }
    std::vector<LayerInfo> list;
    std::ranges::transform(layers, std::back_inserter(list),
                           [](const auto& entry) { return entry.second; });
    return list;
}

/// A drawing has no polygons but hatches, so a lake is a closed line.
void closeOutlines(Feature& feature) {
    if (feature.lines.size() == 1 && feature.lines[0].size() > 3 &&
        feature.lines[0].front() == feature.lines[0].back()) {
        feature.lines[0].pop_back();
        feature.polygons.push_back(std::exchange(feature.lines, {}));
        feature.lineHeights.clear();
    }
}

bool isOfDriver(GDALDataset& dataset, std::string_view driver) {
    return dataset.GetDriverName() == driver;
}

/// OpenStreetMap keeps its rarer tags in one column, as "key"=>"value" pairs.
std::string tagValue(std::string_view tags, const std::string& key) {
    const std::string opening = '"' + key + "\"=>\"";
    const std::size_t found = tags.find(opening);
    if (found == std::string_view::npos) {
        return {};
    }
    tags.remove_prefix(found + opening.size());
    return std::string(tags.substr(0, tags.find('"')));
}

std::string valueOf(const OGRFeature& feature, const std::string& column, int field,
                    int tagsField) {
    if (field < 0) {
        return tagsField < 0 ? "" : tagValue(feature.GetFieldAsString(tagsField), column);
    }
    if (!feature.IsFieldSetAndNotNull(field)) {
        return {};
    }
    if (feature.GetFieldDefnRef(field)->GetType() == OFTReal) {
        return fmt::format("{}", feature.GetFieldAsDouble(field));
    }
    return std::string(trimmed(feature.GetFieldAsString(field)));
}

} // namespace

std::size_t Feature::vertexCount() const {
    std::size_t count = points.size();
    for (const Polyline& line : lines) {
        count += line.size();
    }
    for (const Polygon& polygon : polygons) {
        for (const Ring& ring : polygon) {
            count += ring.size();
        }
    }
    return count;
}

Box Feature::bounds() const {
    Box box = boundsOf(points);
    for (const Polyline& line : lines) {
        box.add(boundsOf(line));
    }
    for (const Polygon& polygon : polygons) {
        for (const Ring& ring : polygon) {
            box.add(boundsOf(ring));
        }
    }
    return box;
}

struct VectorFile::Sources : VectorSources {
    using VectorSources::VectorSources;

    std::vector<std::pair<GDALDataset*, OGRLayer*>> layers;
};

VectorFile::VectorFile(const std::filesystem::path& path, std::string codePage)
    : path_(path), codePage_(std::move(codePage)) {
    requireKnownCodePage(codePage_);
    sources_ = std::make_unique<Sources>(path, codePage_);
    for (const GDALDatasetUniquePtr& dataset : sources_->datasets) {
        for (OGRLayer* layer : dataset->GetLayers()) {
            CPLErrorReset();
            if (isOfDriver(*dataset, "DXF")) {
                std::ranges::move(describeDrawing(*layer, codePage_), std::back_inserter(layers_));
                requireNoReadError(layer->GetName());
            } else {
                layers_.push_back(describe(*layer, codePage_));
                layers_.back().isEmpty = !isOfDriver(*dataset, "OSM") &&
                                         !OGRFeatureUniquePtr(layer->GetNextFeature()) &&
                                         CPLGetLastErrorType() < CE_Failure;
            }
            sources_->layers.resize(layers_.size(), {dataset.get(), layer});
        }
    }
}

VectorFile::~VectorFile() = default;

bool VectorFile::isOpenStreetMap() const {
    return isOfDriver(*sources_->datasets.front(), "OSM");
}

void VectorFile::requireNoReadError(const std::string& layerName) const {
    if (CPLGetLastErrorType() >= CE_Failure) {
        throw Error("{}: layer {} is cut short or damaged. {} Copy or export the file again.",
                    toText(path_), layerName, gdalComplaint());
    }
}

void VectorFile::read(std::size_t layerNumber, const std::vector<std::string>& columns,
                      const std::function<void(Feature)>& take) {
    auto [dataset, layer] = sources_->layers[layerNumber];
    const LayerInfo& info = layers_[layerNumber];
    // The OpenStreetMap driver reads a file once, and holds every other layer's features in memory
    // unless it is told beforehand that they are not wanted.
    const GDALDatasetUniquePtr reopened(
        isOfDriver(*dataset, "OSM") ? GDALDataset::Open(dataset->GetDescription(), GDAL_OF_VECTOR)
                                    : nullptr);
    if (reopened) {
        reopened->ExecuteSQL(fmt::format("SET interest_layers = {}", layer->GetName()).c_str(),
                             nullptr, nullptr);
        layer = reopened->GetLayerByName(layer->GetName());
    } else {
        layer->ResetReading();
    }
    std::vector<int> fields(columns.size());
    std::ranges::transform(columns, fields.begin(), [&](const std::string& column) {
        const auto found = std::ranges::find(info.columns, lowered(column), lowered);
        return found == info.columns.end() ? -1 : static_cast<int>(found - info.columns.begin());
    });
    const int tagsField = layer->GetLayerDefn()->GetFieldIndex("other_tags");
    const bool isDrawing = isOfDriver(*dataset, "DXF");
    // An OpenStreetMap extract has broken outlines at its edges, and a table may end with a total.
    const bool mayHaveBrokenShapes = reopened || isOfDriver(*dataset, "CSV");

    for (bool more = true; more;) {
        CPLErrorReset();
        const OGRFeatureUniquePtr source(layer->GetNextFeature());
        more = source != nullptr;
        if (!more || !mayHaveBrokenShapes) {
            requireNoReadError(info.name);
        }
        if (!more ||
            (isDrawing && printable(source->GetFieldAsString(drawingLayerColumn)) != info.name)) {
            continue;
        }
        Feature feature{.id = source->GetFID()};
        addGeometry(source->GetGeometryRef(), feature);
        if (isDrawing) {
            closeOutlines(feature);
        }
        for (std::size_t index = 0; index < columns.size(); ++index) {
            feature.values.push_back(
                recoded(valueOf(*source, columns[index], fields[index], tagsField), codePage_));
        }
        take(std::move(feature));
    }
}

bool isUtf8(const std::string& text) {
    return CPLIsUTF8(text.c_str(), -1) != 0;
}

} // namespace thalweg

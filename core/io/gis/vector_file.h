#pragma once

#include "base/box.h"
#include "geometry/polygon.h"
#include "gis/crs.h"

#include <filesystem>
#include <functional>

namespace thalweg {

struct Feature {
    long long id = 0;
    std::vector<Point> points;
    std::vector<Polyline> lines;
    std::vector<std::vector<double>> lineHeights; ///< One for each line; empty where it has none.
    std::vector<Polygon> polygons;
    /// The values of the columns that were asked for, as text; empty where there is none.
    std::vector<std::string> values;

    std::size_t vertexCount() const;
    Box bounds() const;

    /// Calls `visit` with each of its sequences of points.
    template <typename Visit>
    void forEachSequence(Visit visit) {
        visit(points);
        std::ranges::for_each(lines, visit);
        for (Polygon& polygon : polygons) {
            std::ranges::for_each(polygon, visit);
        }
    }
};

struct LayerInfo {
    std::string name;
    Crs crs;
    std::vector<std::string> columns;
    std::vector<bool> columnIsText;
    bool mayHaveLines = false;
    bool mayHavePolygons = false;
    bool isEmpty = false;
    /// Its text is read as Latin-1, though the file does not really say that it is.
    bool hasAssumedCodePage = false;
};

bool isUtf8(const std::string& text);

/// A file or folder of vector layers, in any usual format. Each of a drawing's own layers is a
/// layer.
class VectorFile {
public:
    /// `codePage` is that of any text for which the file declares none.
    explicit VectorFile(const std::filesystem::path& path, std::string codePage = {});
    ~VectorFile();

    const std::vector<LayerInfo>& layers() const { return layers_; }

    /// Every OpenStreetMap tag can be asked for as a column, listed or not.
    bool isOpenStreetMap() const;

    /// Hands over each feature of a layer. Throws if the file is damaged.
    void read(std::size_t layer, const std::vector<std::string>& columns,
              const std::function<void(Feature)>& take);

private:
    struct Sources;

    void requireNoReadError(const std::string& layerName) const;

    std::filesystem::path path_;
    std::string codePage_;
    std::unique_ptr<Sources> sources_;
    std::vector<LayerInfo> layers_;
};

} // namespace thalweg
